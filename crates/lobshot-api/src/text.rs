//! Text as people save it, and as a terminal can safely show it.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::{Result, bail};

/// A message quotes at most this many characters of a value.
const MAX_QUOTED_CHARS: usize = 60;

/// The encoding is guessed from this much text beyond ASCII. More would only slow a long list.
const GUESS_BYTES: usize = 1 << 16;

/// Turns bytes into text, in the encoding that `chardetng` guesses from all that it has been given.
pub(crate) struct Decoder {
    detector: EncodingDetector,
    fed_bytes: usize,
}

impl Default for Decoder {
    fn default() -> Self {
        Self {
            detector: EncodingDetector::new(Iso2022JpDetection::Deny),
            fed_bytes: 0,
        }
    }
}

impl Decoder {
    /// Decodes whole lines.
    pub(crate) fn decode<'a>(&mut self, bytes: &'a [u8]) -> Cow<'a, str> {
        if self.fed_bytes < GUESS_BYTES && !bytes.is_ascii() {
            let lines = bytes.split_inclusive(|byte| *byte == b'\n');
            for line in lines.filter(|line| !line.is_ascii()) {
                self.detector.feed(line, false);
                self.fed_bytes += line.len();
            }
        }
        self.detector
            .guess(None, Utf8Detection::Allow)
            .decode(bytes)
            .0
    }
}

/// Fails on what only a workbook, an archive or UTF-16 without its mark would hold.
pub(crate) fn check_is_text(text: &str) -> Result<()> {
    if text.contains('\0') {
        bail!(
            "NUL bytes show that this is not a text file, or is UTF-16 without a byte order mark; save it as CSV or plain text in UTF-8"
        );
    }
    Ok(())
}

/// The text of a file in any usual encoding, without a byte order mark, and with every line ending
/// in `\n`. Fails on a file that is not text.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let text = Decoder::default().decode(bytes);
    check_is_text(&text)?;
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The text of a file in which only ASCII has a meaning, such as a datapack's. It does without
/// `encoding_rs`, whose tables would add 170 kB to the cannon calculator's download.
pub(crate) fn decode_unicode(bytes: &[u8]) -> String {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = rest.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest).into_owned(),
    }
}

/// `text` with everything that could drive a terminal, break the line or reorder it written as an
/// escape such as `\u{1b}`.
pub fn printable(text: &str) -> Cow<'_, str> {
    let unsafe_to_show = |letter: char| {
        letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    // Without an early exit, the bytes are checked sixteen at a time.
    let is_plain = (text.bytes()).fold(true, |all, byte| all & (b' '..=b'~').contains(&byte));
    if is_plain || !text.contains(unsafe_to_show) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len() + 8);
    for letter in text.chars() {
        if unsafe_to_show(letter) {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    shown.into()
}

/// A user's value as a message names it: between backticks, printable, and cut if it is long.
pub fn quoted(value: &str) -> String {
    match value.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((cut, _)) => format!("`{}…`", printable(&value[..cut])),
        None => format!("`{}`", printable(value)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_reads_like_the_clean_file() {
        let clean = "name = \"Café €\"\nx = 1\n";
        let windows = clean.replace('\n', "\r\n");
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        let marked = format!("\u{feff}{windows}");
        for saved in [
            marked.clone().into_bytes(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            b"name = \"Caf\xe9 \x80\"\rx = 1\r".to_vec(),
        ] {
            assert_eq!(decode(&saved).unwrap(), clean);
            assert!(decode_unicode(&saved).starts_with("name = \"Caf"));
        }
    }

    #[test]
    fn what_is_not_text_is_named() {
        let message = |bytes| decode(bytes).unwrap_err().to_string();
        assert!(message(b"PK\x03\x04\x14\0").contains("save it as CSV"));
        assert!(message(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").contains("not a text file"));
    }

    #[test]
    fn quoted_values_cannot_drive_a_terminal_or_flood_it() {
        assert_eq!(quoted("a\x1b[2J\n\u{202e}é"), r"`a\u{1b}[2J\n\u{202e}é`");
        assert_eq!(quoted(&"é".repeat(500)).chars().count(), 63);
    }
}
