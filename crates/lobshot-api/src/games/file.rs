//! Game files: [`GameSettings`] as TOML.

use super::resolve::Fault;
use super::{DragLaw, GameSettings};
use crate::Result;
use crate::toml_file::{self, Document};

/// The newest version of the format of game files. It added `thrust` and the constant drag law.
const VERSION: u32 = 2;

impl GameSettings {
    /// Reads and checks a game file. An error names the line at fault.
    ///
    /// ```
    /// use lobshot_api::games::GameSettings;
    ///
    /// let file = "version = 1\nbase = \"godot\"\ngravity = -20\n";
    /// let error = GameSettings::from_toml(file).unwrap_err();
    /// assert!(error.message().starts_with("line 3, `gravity = -20`: gravity must be"));
    /// ```
    pub fn from_toml(text: &str) -> Result<Self> {
        let document = Document::parse(text, VERSION)?;
        let settings: Self = document.read()?;
        match settings.check() {
            Ok(_) => Ok(settings),
            Err(Fault(key, index, error)) => Err(document.blame(key, index, error)),
        }
    }

    /// The text of a game file with these settings, in the oldest version that can hold them.
    pub fn to_toml(&self) -> Result<String> {
        let is_constant = self.drag_law == Some(DragLaw(lobshot::DragLaw::Constant));
        let needs_newest = is_constant || self.thrust.is_some();
        toml_file::write(self, if needs_newest { VERSION } else { 1 })
    }
}
