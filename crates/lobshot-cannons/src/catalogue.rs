//! A map from ids to things.

use std::collections::BTreeMap;
use std::ops::Index;

/// Things by their id, in the order of the ids. The namespaces `createbigcannons:` and `minecraft:`
/// are left off.
// A `BTreeMap<String, T>` would put the tree's code into the WebAssembly once for each `T`.
#[derive(Clone, Debug)]
pub struct Catalogue<T> {
    places: BTreeMap<String, usize>,
    things: Vec<T>,
}

impl<T> Default for Catalogue<T> {
    fn default() -> Self {
        Self {
            places: BTreeMap::new(),
            things: Vec::new(),
        }
    }
}

impl<T> Catalogue<T> {
    /// The thing called `id`.
    pub fn get(&self, id: &str) -> Option<&T> {
        self.things.get(*self.places.get(id)?)
    }

    /// The same, to change it.
    pub fn get_mut(&mut self, id: &str) -> Option<&mut T> {
        self.things.get_mut(*self.places.get(id)?)
    }

    /// Adds `thing`, and gives the one that it replaces.
    pub fn insert(&mut self, id: String, thing: T) -> Option<T> {
        if let Some(old) = self.get_mut(&id) {
            return Some(std::mem::replace(old, thing));
        }
        self.places.insert(id, self.things.len());
        self.things.push(thing);
        None
    }

    /// The thing called `id`, which is `blank` if there was none.
    pub fn get_or_insert(&mut self, id: &str, blank: T) -> &mut T {
        if !self.contains_key(id) {
            self.insert(id.to_owned(), blank);
        }
        &mut self.things[self.places[id]]
    }

    /// Whether something is called `id`.
    pub fn contains_key(&self, id: &str) -> bool {
        self.places.contains_key(id)
    }

    /// How many things there are.
    pub fn len(&self) -> usize {
        self.things.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.things.is_empty()
    }

    /// Each id with its thing.
    pub fn iter(&self) -> impl Iterator<Item = (&String, &T)> + Clone {
        (self.places.iter()).map(|(id, place)| (id, &self.things[*place]))
    }

    /// The ids.
    pub fn keys(&self) -> impl Iterator<Item = &String> + Clone {
        self.places.keys()
    }

    /// The things.
    pub fn values(&self) -> impl Iterator<Item = &T> + Clone {
        self.iter().map(|(_, thing)| thing)
    }
}

impl<T, Id: AsRef<str> + ?Sized> Index<&Id> for Catalogue<T> {
    type Output = T;

    fn index(&self, id: &Id) -> &T {
        &self.things[self.places[id.as_ref()]]
    }
}

impl<T: PartialEq> PartialEq for Catalogue<T> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}
