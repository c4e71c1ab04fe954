//! Enums that users choose from by a word, the same in names, on the command line and in JSON.

use strum::{EnumMessage, VariantArray};

/// Such an enum. Each variant has one line of documentation, which users see too.
pub trait Choice: Copy + VariantArray + EnumMessage + Into<&'static str> {
    /// Every choice.
    const ALL: &'static [Self] = Self::VARIANTS;

    /// The word that users choose it by.
    fn word(self) -> &'static str {
        self.into()
    }

    /// One sentence that says what it is.
    fn about(self) -> &'static str {
        self.get_documentation().unwrap_or_default()
    }
}

impl<T: Copy + VariantArray + EnumMessage + Into<&'static str>> Choice for T {}
