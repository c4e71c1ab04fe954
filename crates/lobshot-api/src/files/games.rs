//! Game files, and telling them from the names of presets.

use std::path::Path;

use crate::games::GameSettings;
use crate::{Result, toml_file};

/// Whether `name` can only be a path, never a preset's name.
pub fn is_path(name: &str) -> bool {
    name.contains(['.', '/', '\\'])
}

/// The preset called `name`, or else the game file there.
pub fn load(name: &str) -> Result<GameSettings> {
    let (preset, path) = (GameSettings::preset(name), Path::new(name));
    if name != "-" && !is_path(name) && (preset.resolve().is_ok() || !path.is_file()) {
        return Ok(preset);
    }
    let text = super::read_text(path, toml_file::MAX_BYTES)?;
    let mut settings = GameSettings::from_toml(&text).map_err(|error| super::error(path, error))?;
    let stem = path
        .file_stem()
        .map(|stem| stem.to_string_lossy().into_owned());
    settings.name = settings.name.or(stem.filter(|_| name != "-"));
    Ok(settings)
}
