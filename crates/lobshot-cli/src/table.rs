//! Tables as aligned text, CSV or Markdown.
//!
//! Columns are aligned here and not by comfy-table, which took 12 s to lay out the answers to a
//! million targets. Reading, solving and printing them takes a small part of that.

use std::borrow::Cow;
use std::io::{self, Write};
use std::sync::LazyLock;

use clap::{Args, ValueEnum};
use csv_core::{Writer, WriterBuilder};
use lobshot_api::numbers::push_fixed;
use lobshot_api::text::printable;
use unicode_width::UnicodeWidthStr;

/// One long name must not push every other row this far to the right, in characters.
const MAX_PADDED_WIDTH: usize = 40;

/// Knows which cells of CSV need quotes. Many spreadsheets split at semicolons too, and it quotes a
/// comment's mark.
static CSV: LazyLock<Writer> = LazyLock::new(|| WriterBuilder::new().comment(Some(b';')).build());

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Csv,
    Markdown,
}

impl Format {
    /// Writes a sentence that goes with a table. In Markdown it is an item of a list.
    pub fn write_line(self, out: &mut dyn Write, sentence: &str) -> io::Result<()> {
        let bullet = if self == Self::Markdown { "- " } else { "" };
        writeln!(out, "{bullet}{}", escaped(self, sentence))
    }
}

/// The flags that choose how results are printed.
#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Print JSON, at full precision
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
    /// How to lay out the table
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Format,
}

#[derive(Clone)]
pub struct Column {
    title: String,
    numeric: bool,
    width: usize,
}

impl Column {
    /// A column of words, aligned left.
    pub fn text(title: impl Into<String>) -> Self {
        let title = title.into();
        Self {
            width: title.width(),
            title,
            numeric: false,
        }
    }

    /// A column of numbers, aligned right.
    pub fn number(title: impl Into<String>) -> Self {
        Self {
            numeric: true,
            ..Self::text(title)
        }
    }
}

/// Rows that wait to be written. Add cells from left to right, then call `end_row`.
///
/// A long table is written in parts: `write` gives the header once, and forgets the rows.
pub struct Table {
    format: Format,
    columns: Vec<Column>,
    /// Every waiting cell, escaped for the format, with a comma or a line's end after it.
    text: Vec<u8>,
    /// Their sizes, unless the format is CSV, for which `text` is all that is needed.
    sizes: Vec<Size>,
    /// The column of the next cell.
    column: usize,
    header_written: bool,
}

#[derive(Clone, Copy)]
struct Size {
    bytes: usize,
    /// In columns of a terminal.
    width: usize,
}

impl Table {
    pub fn new(format: Format, columns: impl IntoIterator<Item = Column>) -> Self {
        Self {
            format,
            columns: columns.into_iter().collect(),
            text: Vec::new(),
            sizes: Vec::new(),
            column: 0,
            header_written: false,
        }
    }

    /// An empty table like this one, for rows that go under a header that is written elsewhere.
    pub fn continued(&self) -> Self {
        Self {
            header_written: true,
            ..Self::new(self.format, self.columns.clone())
        }
    }

    /// Adds a cell that stays text in a terminal, a spreadsheet or a Markdown page.
    pub fn text(&mut self, text: &str) -> &mut Self {
        let (text, start) = (escaped(self.format, text), self.text.len());
        if self.format == Format::Csv && CSV.should_quote(text.as_bytes()) {
            self.text.resize(start + 2 * text.len() + 2, b'"');
            let inside = &mut self.text[start + 1..];
            let (_, _, bytes) = csv_core::quote(text.as_bytes(), inside, b'"', b'"', true);
            self.text.truncate(start + bytes + 2);
        } else {
            self.text.extend_from_slice(text.as_bytes());
        }
        self.end_cell(
            start,
            |bytes| if text.is_ascii() { bytes } else { text.width() },
        )
    }

    pub fn number(&mut self, value: f64, decimals: u8) -> &mut Self {
        let start = self.text.len();
        push_fixed(&mut self.text, value, decimals);
        self.end_cell(start, |bytes| bytes)
    }

    fn end_cell(&mut self, start: usize, width_of: impl Fn(usize) -> usize) -> &mut Self {
        if self.format != Format::Csv {
            let bytes = self.text.len() - start;
            let (width, column) = (width_of(bytes), &mut self.columns[self.column]);
            column.width = column.width.max(width.min(MAX_PADDED_WIDTH));
            self.sizes.push(Size { bytes, width });
        }
        self.column += 1;
        let is_last = self.column == self.columns.len();
        self.text.push(if is_last { b'\n' } else { b',' });
        self
    }

    /// Adds a number, or an empty cell.
    pub fn optional(&mut self, value: Option<f64>, decimals: u8) -> &mut Self {
        match value {
            Some(value) => self.number(value, decimals),
            None => self.blank(),
        }
    }

    pub fn blank(&mut self) -> &mut Self {
        self.end_cell(self.text.len(), |_| 0)
    }

    /// Leaves cells empty until the row has only `count` to go.
    pub fn skip_to_last(&mut self, count: usize) -> &mut Self {
        while self.column + count < self.columns.len() {
            self.blank();
        }
        self
    }

    /// Ends the row. Cells that were not given stay empty.
    pub fn end_row(&mut self) {
        debug_assert!(self.column <= self.columns.len(), "too many cells");
        self.skip_to_last(0).column = 0;
    }

    /// Ends the row with `text` in its last column.
    pub fn end_row_with(&mut self, text: &str) {
        self.skip_to_last(1).text(text).end_row();
    }

    /// Writes the rows that were added since the last call, the first time under the header.
    pub fn write(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let mut lines = Vec::new();
        self.append_to(&mut lines);
        out.write_all(&lines)
    }

    /// The same, into memory that can be used again.
    pub fn append_to(&mut self, lines: &mut Vec<u8>) {
        if !std::mem::replace(&mut self.header_written, true) {
            self.header().append_to(lines);
        }
        match self.format {
            Format::Csv if lines.is_empty() => std::mem::swap(lines, &mut self.text),
            Format::Csv => lines.extend_from_slice(&self.text),
            Format::Text | Format::Markdown => self.align(lines),
        }
        self.text.clear();
        self.sizes.clear();
    }

    /// Makes each column at least as wide as it is in `other`.
    pub fn widen_to(&mut self, other: &Self) {
        for (column, other) in self.columns.iter_mut().zip(&other.columns) {
            column.width = column.width.max(other.width);
        }
    }

    fn header(&self) -> Self {
        let mut header = self.continued();
        for column in &self.columns {
            header.text(&column.title);
        }
        header.end_row();
        if self.format == Format::Markdown {
            for column in &self.columns {
                let end = if column.numeric { ":" } else { "-" };
                header.text(&("-".repeat(column.width.max(2) - 1) + end));
            }
            header.end_row();
        }
        header.columns.clone_from(&self.columns);
        header
    }

    /// Appends the waiting rows as text or Markdown. Each cell is copied to its place among spaces.
    fn align(&self, lines: &mut Vec<u8>) {
        let rows = self.sizes.chunks(self.columns.len());
        let row_bytes: usize = self.columns.iter().map(|column| column.width + 3).sum();
        let (mut from, mut to) = (0, lines.len());
        lines.resize(to + self.text.len() + rows.len() * (row_bytes + 2), b' ');
        let is_markdown = self.format == Format::Markdown;
        for row in rows {
            let mut end = to;
            for (column, &Size { bytes, width }) in self.columns.iter().zip(row) {
                if is_markdown {
                    lines[to] = b'|';
                    to += 2;
                }
                let padding = column.width.saturating_sub(width);
                let start = if column.numeric { to + padding } else { to };
                if bytes > 0 {
                    end = start + bytes;
                    lines[start..end].copy_from_slice(&self.text[from..from + bytes]);
                }
                from += bytes + 1;
                to += bytes + padding + if is_markdown { 1 } else { 2 };
            }
            if is_markdown {
                lines[to] = b'|';
                end = to + 1;
            }
            lines[end] = b'\n';
            to = end + 1;
        }
        lines.truncate(to);
    }
}

fn escaped(format: Format, text: &str) -> Cow<'_, str> {
    let text = printable(text);
    match format {
        // A spreadsheet runs a cell that begins like a formula, even between quotes.
        Format::Csv if text.trim_start().starts_with(['=', '+', '-', '@']) => {
            format!("'{text}").into()
        }
        Format::Text | Format::Csv => text,
        Format::Markdown => {
            let escape = |letter| r"\|`*_[]<&~".contains(letter).then_some('\\');
            text.chars()
                .flat_map(|letter| escape(letter).into_iter().chain([letter]))
                .collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(format: Format, name: &str) -> String {
        let mut table = Table::new(format, [Column::text("name"), Column::number("pitch")]);
        let mut out = Vec::new();
        table.text(name).number(-1.5, 1).end_row();
        table.write(&mut out).unwrap();
        table.text("b").end_row();
        table.write(&mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn text_is_aligned_by_width_on_screen() {
        let expected = "name    pitch\n城城城   -1.5\nb\n";
        assert_eq!(written(Format::Text, "城城城"), expected);
    }

    #[test]
    fn names_stay_text_and_numbers_stay_numbers() {
        let expected = "name,pitch\n\"'=A1,\"\"x\"\"\",-1.5\nb,\n";
        assert_eq!(written(Format::Csv, "=A1,\"x\""), expected);
        let markdown = written(Format::Markdown, "<a>|");
        assert!(markdown.contains("| ------ | ----: |\n| \\<a>\\| |  -1.5 |\n"));
        assert!(!written(Format::Text, "\x1b[2J").contains('\x1b'));
    }
}
