//! Keeps each flight in a file of its own.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{SystemTime, UNIX_EPOCH};

use lobshot_missile::recording::Recording;

pub struct Recorder {
    pub folder: PathBuf,
    count: AtomicU64,
}

impl Recorder {
    /// Makes the folder, and finds out now rather than after a flight whether it takes files.
    pub fn new(folder: PathBuf) -> io::Result<Self> {
        fs::create_dir_all(&folder)?;
        let count = AtomicU64::new(0);
        let recorder = Self { folder, count };
        let (path, _) = recorder.create()?;
        fs::remove_file(path)?;
        Ok(recorder)
    }

    /// Writes the whole recording, or else leaves no file.
    pub fn save(&self, recording: &Recording) -> io::Result<()> {
        let (path, mut file) = self.create()?;
        let written = file.write_all(recording.to_string().as_bytes());
        drop(file);
        written.inspect_err(|_| drop(fs::remove_file(path)))
    }

    /// Nothing that a player or a peer chose goes into the path, and no file is ever replaced.
    fn create(&self) -> io::Result<(PathBuf, File)> {
        let now = SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .unwrap_or_default();
        let number = self.count.fetch_add(1, Ordering::Relaxed);
        let path = self
            .folder
            .join(format!("flight-{}-{number}.jsonl", now.as_millis()));
        File::create_new(&path).map(|file| (path, file))
    }
}
