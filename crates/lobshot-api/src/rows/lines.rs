//! Cuts a stream of bytes into numbered lines of text.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::cells::Delimiter;
use crate::text::{Decoder, check_is_text};
use crate::{Error, Result, bail};

/// The longest line of a list. F3+I on a full chest is about a tenth of this.
const MAX_LINE_BYTES: usize = 1 << 16;

/// A quoted cell may run over this many lines. Beyond that the quote is taken for a slip.
const MAX_CELL_LINES: usize = 20;

/// A line's number, and its text or the reason why the file ends here.
pub type Line = (u64, Result<String>);

/// The lines that are not blank. A JSON object counts as one line, however it is laid out.
pub struct Lines<R> {
    /// The lines that have arrived, and wait to be taken.
    pub ready: VecDeque<Line>,
    source: DecodeReaderBytes<R, Vec<u8>>,
    decoder: Decoder,
    buffer: Vec<u8>,
    /// The start of a line whose end has not arrived.
    partial: Vec<u8>,
    object: Option<Object>,
    count: u64,
    after_return: bool,
    ended: bool,
}

/// A JSON object whose end has not arrived.
#[derive(Default)]
struct Object {
    line: u64,
    text: String,
    depth: usize,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Self {
            ready: VecDeque::new(),
            source: DecodeReaderBytesBuilder::new()
                .utf8_passthru(true)
                .build(source),
            decoder: Decoder::default(),
            buffer: vec![0; MAX_LINE_BYTES],
            partial: Vec::new(),
            object: None,
            count: 0,
            after_return: false,
            ended: false,
        }
    }

    /// Waits for the source once, and adds the lines that it completes. False after its end.
    pub fn wait(&mut self) -> bool {
        if self.ended {
            return false;
        }
        if let Err(error) = self.read() {
            self.ended = true;
            self.ready.push_back((self.count + 1, Err(error)));
        }
        true
    }

    /// Whether the writer has stopped between two lines, as one that waits for an answer does.
    pub fn is_between_lines(&self) -> bool {
        self.partial.is_empty() && self.object.is_none()
    }

    /// If `text` ends inside a quoted cell that a following line closes, joins them.
    pub fn complete_quoted(&mut self, text: &mut String, delimiter: Delimiter) {
        if !text.contains('"') || delimiter.split(text).is_ok() {
            return;
        }
        let mut joined = text.clone();
        for index in 0..MAX_CELL_LINES {
            while self.ready.len() <= index && self.wait() {}
            let Some((_, Ok(line))) = self.ready.get(index) else {
                return;
            };
            joined.extend([" ", line]);
            // A line with its quotes in pairs is a row of its own, which must not be swallowed.
            if line.matches('"').count() % 2 == 1 && delimiter.split(&joined).is_ok() {
                self.ready.drain(..=index);
                return *text = joined;
            }
        }
    }

    fn read(&mut self) -> Result<()> {
        let arrived = match self.source.read(&mut self.buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(()),
            count => &self.buffer[..count.map_err(Error::new)?],
        };
        self.ended = arrived.is_empty();
        let last_ending = arrived.iter().rposition(|byte| b"\r\n".contains(byte));
        let (whole, rest) = arrived.split_at(last_ending.map_or(0, |index| index + 1));
        let mut bytes = Vec::new();
        if self.ended || last_ending.is_some() {
            bytes = std::mem::take(&mut self.partial);
            bytes.extend_from_slice(whole);
        }
        self.partial.extend_from_slice(rest);
        for line in self.decoder.decode(&bytes).split_inclusive(['\r', '\n']) {
            let after_return = std::mem::replace(&mut self.after_return, line.ends_with('\r'));
            if !(after_return && line == "\n") {
                check_is_text(line).and(within_limit(line.len()))?;
                self.count += 1;
                // Files joined end to end have marks inside, and DOS ended a file with Ctrl+Z.
                self.push(line.trim_matches(['\r', '\n', '\u{feff}', '\x1a']));
            }
        }
        if let Some(open) = self.object.take_if(|_| self.ended) {
            self.ready
                .push_back((open.line, Err(Error::new("a `{` is not closed"))));
        }
        within_limit(self.object.as_ref().map_or(0, |open| open.text.len()))?;
        within_limit(self.partial.len())
    }

    fn push(&mut self, mut line: &str) {
        loop {
            let start = line.trim_start_matches(['[', ',', ' ', '\t']);
            let inside = start.strip_prefix('{').map(str::trim_start);
            if self.object.is_none()
                && inside.is_some_and(|rest| rest.is_empty() || rest.starts_with('"'))
            {
                (line, self.object) = (
                    start,
                    Some(Object {
                        line: self.count,
                        ..Object::default()
                    }),
                );
            }
            let Some(mut object) = self.object.take() else {
                break;
            };
            let Some(rest) = object.extend(line) else {
                return self.object = Some(object);
            };
            self.ready.push_back((object.line, Ok(object.text)));
            line = rest;
        }
        if !line.trim().is_empty() {
            self.ready.push_back((self.count, Ok(line.to_owned())));
        }
    }
}

impl Object {
    /// Takes `line` up to the brace that closes the object, and gives what follows that brace.
    fn extend<'a>(&mut self, line: &'a str) -> Option<&'a str> {
        let (mut is_quoted, mut is_escaped) = (false, false);
        for (index, letter) in line.char_indices() {
            self.text.push(letter);
            match letter {
                '"' if !is_escaped => is_quoted = !is_quoted,
                '{' if !is_quoted => self.depth += 1,
                '}' if !is_quoted && self.depth == 1 => return Some(&line[index + 1..]),
                '}' if !is_quoted => self.depth -= 1,
                _ => {}
            }
            is_escaped = letter == '\\' && !is_escaped;
        }
        None
    }
}

fn within_limit(bytes: usize) -> Result<()> {
    if bytes > MAX_LINE_BYTES {
        let limit = MAX_LINE_BYTES / 1024;
        bail!("longer than the limit of {limit} KiB; the rest is not read");
    }
    Ok(())
}
