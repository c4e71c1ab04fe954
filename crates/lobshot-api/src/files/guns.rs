//! Saved guns: one TOML file each, in the user's folder of settings.

use std::env;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use percent_encoding::{percent_decode_str, percent_encode_byte};

use super::Draft;
use crate::cannon::{CannonRequest, GunLog, GunSpec};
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
    for file in gun
        .datapacks
        .iter_mut()
        .flatten()
        .chain(&mut gun.server_config)
    {
        *file = beside.with_file_name(&*file).to_string_lossy().into_owned();
    }
    Ok(gun)
}

/// A gun's file, which no other save can change until this is dropped.
pub struct Locked {
    path: PathBuf,
    _lock: File,
}

/// Waits for other saves in the same folder to end. Call it before loading a gun that will be
/// saved, so that edits made at the same time all take effect.
pub fn lock(name: &str) -> Result<Locked> {
    let path = path(name)?;
    let lock = || {
        let real = fs::canonicalize(&path).or_else(|_| std::path::absolute(&path))?;
        let folder = real.parent().unwrap_or(&real);
        fs::create_dir_all(folder)?;
        // A save replaces the gun's file, so the lock is on its folder. Windows and network drives
        // lock only files.
        let locked = |file: File| file.lock().map(|()| file);
        let on_folder = File::open(folder).and_then(locked);
        on_folder.or_else(|_| File::create(folder.join(".lobshot.lock")).and_then(locked))
    };
    let _lock = lock().map_err(|cause| super::error(&path, cause))?;
    Ok(Locked { path, _lock })
}

impl Locked {
    /// Where the gun is saved.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the file is there already.
    pub fn exists(&self) -> bool {
        self.path.exists()
    }

    /// Puts `log`, from the answer to `request`, into the file and changes nothing else there.
    pub fn save_log(&self, request: &CannonRequest, log: &GunLog) -> Result<()> {
        let text = super::read_text(&self.path, toml_file::MAX_BYTES)?;
        let mut saved =
            GunSpec::from_toml(&text).map_err(|cause| super::error(&self.path, cause))?;
        saved.log = Some(
            request
                .log_for(&saved, log)
                .map_err(|error| error.within("not saved"))?,
        );
        self.save(&saved)
    }

    /// Writes `gun` whole or not at all, and keeps the comments and the order of the file's keys.
    pub fn save(&self, gun: &GunSpec) -> Result<()> {
        let mut gun = gun.clone();
        // The file's own name serves, so that renaming the file renames the gun.
        gun.name.take_if(|name| *name == name_of(&self.path));
        let mut text = gun.to_toml()?;
        if self.exists() {
            let before = super::read_text(&self.path, toml_file::MAX_BYTES)?;
            text = super::comments::keep(&before, &text);
        }
        // A file that could not be read again must not replace one that can.
        GunSpec::from_toml(&text)
            .map_err(|cause| super::error(&self.path, cause).within("not saved"))?;
        Draft::new(&self.path, text.as_bytes())?.commit(self.exists())
    }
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

/// `name` with `%XX` for each character that some file system refuses or reads as a path. Letters
/// beyond ASCII stay as they are, which the library's own encoder does not allow.
fn escaped(name: &str) -> String {
    let escape = |letter: char| match letter.is_ascii_control() || r#"/\:*?"<>|%"#.contains(letter)
    {
        true => percent_encode_byte(letter as u8).to_owned(),
        false => letter.into(),
    };
    name.chars().map(escape).collect()
}

fn name_of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    percent_decode_str(&stem).decode_utf8_lossy().into_owned()
}
