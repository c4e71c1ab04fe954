//! Minecraft worlds: the land under a shot, read from a save's region files and never written.
//!
//! A request holds a [`Save`], which is only a handle. The reader behind it needs the `world`
//! feature, so a front end that never opens a world does not carry it.

#[cfg(feature = "world")]
mod blocks;
#[cfg(feature = "world")]
mod cache;
#[cfg(feature = "world")]
mod chunk;
#[cfg(feature = "world")]
mod layout;
#[cfg(feature = "world")]
mod memory;
#[cfg(feature = "world")]
pub(crate) mod nbt;
#[cfg(feature = "world")]
mod region;
mod request;
mod site;
#[cfg(feature = "world")]
mod terrain;

use std::sync::Arc;

use lobshot_cannons::Land;

pub use self::request::{GroundRequest, ProfileRequest};
pub use self::site::{Ground, Slice};
pub(crate) use self::site::{Site, profile};
#[cfg(feature = "world")]
pub use self::{layout::is_region_file, memory::HandedFiles, region::Files};
use crate::text::quoted;
use crate::{Error, Result};

/// No chunk may inflate to more bytes than this. A usual one has about 50,000.
pub const MAX_CHUNK_BYTES: usize = 16 << 20;

/// An open world. Its clones share the chunks that have been read.
#[derive(Clone, Debug)]
pub struct Save(Arc<[Dimension]>);

#[derive(Debug)]
struct Dimension {
    /// `None` for a folder of region files whose path does not tell.
    id: Option<String>,
    land: Arc<dyn Land>,
}

impl PartialEq for Save {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Save {
    /// The dimensions that it is known to hold, such as `overworld` and `the_nether`.
    pub fn dimensions(&self) -> Vec<&str> {
        let ids = self.0.iter().map(|dimension| dimension.id.as_deref());
        ids.flatten().collect()
    }

    /// Its dimension, if it holds only one.
    pub(crate) fn only_dimension(&self) -> Option<&str> {
        match &*self.0 {
            [only] => only.id.as_deref(),
            _ => None,
        }
    }

    /// The land of `dimension`, for a shooter at `height`. By default that is its only dimension,
    /// or else the overworld.
    pub(crate) fn site(&self, dimension: Option<&str>, height: f64) -> Result<Site> {
        let id = dimension.or(self.only_dimension()).unwrap_or("overworld");
        let id = crate::place::dimension(id);
        let mut all = self.0.iter();
        let Some(found) = all.find(|one| one.id.as_ref().is_none_or(|own| *own == id)) else {
            let (id, own) = (quoted(&id), self.dimensions().join(", "));
            let message = format!("the world has no land in {id}, only in {own}");
            return Err(Error::new(message).in_field("world"));
        };
        Ok(Site {
            land: found.land.clone(),
            under_roof: (id == "the_nether").then_some(height),
        })
    }
}
