//! The log. It has a thread of its own, so that a stalled terminal never delays a reply.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use tokio::sync::oneshot;

/// Lines that may wait to be written. Later ones are counted instead.
const BACKLOG_LINES: usize = 8192;
/// How long lines gather after a write. A volley would otherwise wake the thread for every rocket.
const GATHERING: Duration = Duration::from_millis(20);

/// Takes one or more lines, each with its line feed.
pub type Writer = Box<dyn FnMut(&str) + Send>;

/// Writes through a handle of its own. A write that is stuck in a full pipe would otherwise hold the
/// lock of `io::stdout`, and the program could not flush that on its way out.
pub fn standard_output() -> io::Result<Writer> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?;
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned()?;
    let mut output = File::from(handle);
    // Rockets matter more than a log that nobody reads.
    Ok(Box::new(move |lines| {
        drop(output.write_all(lines.as_bytes()))
    }))
}

pub struct Log {
    lines: mpsc::SyncSender<String>,
    skipped: Arc<AtomicU64>,
}

impl Log {
    /// Also gives a future that ends once the log is dropped and its last line is written.
    pub fn start(mut write: Writer) -> (Self, oneshot::Receiver<()>) {
        let (lines, backlog) = mpsc::sync_channel::<String>(BACKLOG_LINES);
        let (done, drained) = oneshot::channel();
        let skipped = Arc::new(AtomicU64::new(0));
        let log = Self {
            lines,
            skipped: skipped.clone(),
        };
        std::thread::spawn(move || {
            while let Ok(first) = backlog.recv() {
                let mut text = String::new();
                for line in std::iter::once(first).chain(backlog.try_iter().take(BACKLOG_LINES)) {
                    push_without_controls(&mut text, &line);
                }
                write(&text);
                let count = skipped.swap(0, Ordering::Relaxed);
                if count > 0 {
                    write(&format!("the log fell behind and skips {count} lines\n"));
                }
                std::thread::sleep(GATHERING);
            }
            let _ = done.send(());
        });
        (log, drained)
    }

    pub fn line(&self, line: impl Display) {
        if self.lines.try_send(line.to_string()).is_err() {
            self.skipped.fetch_add(1, Ordering::Relaxed);
        }
    }
}

/// Every line passes through here, since errors may quote what a player or a peer sent.
fn push_without_controls(text: &mut String, line: &str) {
    for letter in line.chars() {
        match letter {
            ' '..='~' => text.push(letter),
            _ => text.extend(letter.escape_debug()),
        }
    }
    text.push('\n');
}
