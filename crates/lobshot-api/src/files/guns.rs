//! Saved guns: one TOML file each, in the user's folder of settings.

use std::env;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::cannon::GunSpec;
use crate::text::quoted;
use crate::{Error, Result, bail, names, toml_file};

/// Escaped, a name this long still fits the 255 bytes of a file's name.
const MAX_NAME_BYTES: usize = 64;

/// Where guns are saved: `guns` in `LOBSHOT_HOME`, or in `lobshot` among the user's settings.
pub fn folder() -> Result<PathBuf> {
    let set = |name| {
        env::var_os(name)
            .filter(|value| !value.is_empty())
            .map(PathBuf::from)
    };
    let settings = || {
        set("XDG_CONFIG_HOME")
            .or(set("APPDATA"))
            .or_else(|| Some(env::home_dir()?.join(".config")))
    };
    let home = set("LOBSHOT_HOME").or_else(|| Some(settings()?.join("lobshot")));
    Ok(home
        .ok_or_else(|| Error::new("no home folder is known; set LOBSHOT_HOME"))?
        .join("guns"))
}

/// A name that ends in `.toml`, in any letter case, is itself the path of a gun's file.
pub fn is_path(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".toml")
}

/// The file of the gun called `name`.
pub fn path(name: &str) -> Result<PathBuf> {
    if is_path(name) {
        return Ok(name.into());
    }
    if name.trim().is_empty() || name.len() > MAX_NAME_BYTES {
        bail!(
            "a gun's name has 1 to {MAX_NAME_BYTES} bytes, unlike {}",
            quoted(name)
        );
    }
    Ok(folder()?.join(escaped(name) + ".toml"))
}

/// The file of a gun that exists.
pub fn find(name: &str) -> Result<PathBuf> {
    let path = path(name)?;
    if path.exists() || is_path(name) {
        return Ok(path);
    }
    match names()? {
        saved if saved.is_empty() => bail!(
            "unknown gun {}; save one with `lobshot gun save`",
            quoted(name)
        ),
        saved => Err(names::unknown(
            "gun",
            name,
            saved.iter().map(String::as_str),
        )),
    }
}

/// The gun called `name`, with the paths of its datapacks made absolute.
pub fn load(name: &str) -> Result<GunSpec> {
    let path = find(name)?;
    let text = super::read_text(&path, toml_file::MAX_BYTES)?;
    let mut gun = GunSpec::from_toml(&text).map_err(|cause| super::error(&path, cause))?;
    gun.name.get_or_insert_with(|| name_of(&path));
    let beside = std::path::absolute(&path).map_err(|cause| super::error(&path, cause))?;
    for datapack in gun.datapacks.iter_mut().flatten() {
        *datapack = beside
            .with_file_name(&*datapack)
            .to_string_lossy()
            .into_owned();
    }
    Ok(gun)
}

/// Writes `gun` to `path`, whole or not at all.
pub fn save(path: &Path, gun: &GunSpec) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(|cause| super::error(folder, cause))?;
    super::write(path, gun.to_toml()?)
}

/// The names of the saved guns, in order.
pub fn names() -> Result<Vec<String>> {
    let folder = folder()?;
    let entries = match fs::read_dir(&folder) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(|cause| super::error(&folder, cause))?,
    };
    let paths = entries.flatten().map(|entry| entry.path());
    let guns = paths.filter(|path| {
        path.extension()
            .is_some_and(|extension| extension == "toml")
    });
    let mut names: Vec<String> = guns.map(|path| name_of(&path)).collect();
    names.sort();
    Ok(names)
}

/// `name` with every byte that some file system refuses, or reads as a path, as `%XX`.
fn escaped(name: &str) -> String {
    let escape = |letter: char| match letter {
        '/' | '\\' | ':' | '*' | '?' | '"' | '<' | '>' | '|' | '%' | '\0'..='\x1f' | '\x7f' => {
            format!("%{:02X}", letter as u8)
        }
        _ => letter.into(),
    };
    name.chars().map(escape).collect()
}

fn name_of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut pieces = stem.split('%');
    let mut name = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece
            .get(..2)
            .and_then(|digits| u8::from_str_radix(digits, 16).ok())
        {
            Some(byte) => name.extend([char::from(byte)].into_iter().chain(piece[2..].chars())),
            None => name.extend(["%", piece]),
        }
    }
    name
}
