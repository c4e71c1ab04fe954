//! Lists of `key: value`, the shape that block states, entity data and waypoints all share.
//!
//! No parser for JSON or for Minecraft's SNBT takes them all: the map mods quote nothing.

/// The keys and values at the top level of a list. Nested lists stay whole, as text.
pub struct Fields<'a>(pub Vec<(&'a str, &'a str)>);

impl<'a> Fields<'a> {
    /// Reads `a:1, b:2`, up to the bracket that closes it or the end. Every item must have a key.
    pub fn read(text: &'a str) -> Option<Self> {
        let pair = |item: &'a str| {
            let (key, value) = item.split_once([':', '='])?;
            Some((key.trim().trim_matches('"'), value.trim()))
        };
        items(text)
            .into_iter()
            .map(pair)
            .collect::<Option<_>>()
            .map(Self)
    }

    /// The value of `key`, in any letter case.
    pub fn get(&self, key: &str) -> Option<&'a str> {
        let found = self.0.iter().find(|(own, _)| own.eq_ignore_ascii_case(key));
        found.map(|(_, value)| *value)
    }

    /// The items of the list that `key` holds, or its one value.
    pub fn list(&self, key: &str) -> Option<Vec<&'a str>> {
        let value = self.get(key)?;
        Some(items(value.strip_prefix('[').unwrap_or(value)))
    }
}

/// Splits at the commas that stand outside quotes and brackets.
fn items(text: &str) -> Vec<&str> {
    let (mut items, mut start, mut end) = (Vec::new(), 0, text.len());
    let (mut depth, mut quote, mut before) = (0, None, ',');
    let mut letters = text.char_indices();
    while let Some((index, letter)) = letters.next() {
        match (quote, letter) {
            (Some(_), '\\') => drop(letters.next()),
            (Some(open), _) => quote = (letter != open).then_some(open),
            // An apostrophe inside a bare name opens nothing.
            (None, '"' | '\'') if ",:=[{".contains(before) => quote = Some(letter),
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') if depth > 0 => depth -= 1,
            (None, ']' | '}') => {
                end = index;
                break;
            }
            (None, ',') if depth == 0 => {
                items.push(text[start..index].trim());
                start = index + 1;
            }
            _ => {}
        }
        if !letter.is_whitespace() {
            before = letter;
        }
    }
    items.extend(Some(text[start..end].trim()).filter(|last| !last.is_empty()));
    items
}

/// A value without its quotes and escapes.
pub fn unquoted(value: &str) -> String {
    serde_json::from_str(value).unwrap_or_else(|_| value.trim_matches('"').to_owned())
}
