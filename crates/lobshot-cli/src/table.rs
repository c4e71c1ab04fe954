//! Tables as aligned text, CSV or Markdown.
//!
//! Columns are aligned here and not by comfy-table, which took 12 s to lay out the answers to a
//! million targets. Reading, solving and printing them takes about a quarter of that.

use std::borrow::Cow;
use std::io::{self, Write};

use clap::{Args, ValueEnum};
use csv::StringRecord;
use lobshot_api::numbers::push_fixed;
use lobshot_api::text::printable;
use unicode_width::UnicodeWidthStr;

/// One long name must not push every other row this far to the right, in characters.
const MAX_PADDED_WIDTH: usize = 40;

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
#[derive(Clone)]
pub struct Table {
    format: Format,
    columns: Vec<Column>,
    /// Every waiting cell, escaped for the format, one after the other.
    cells: StringRecord,
    row_start: usize,
    header_written: bool,
    digits: String,
}

impl Table {
    pub fn new(format: Format, columns: impl IntoIterator<Item = Column>) -> Self {
        Self {
            format,
            columns: columns.into_iter().collect(),
            cells: StringRecord::new(),
            row_start: 0,
            header_written: false,
            digits: String::new(),
        }
    }

    /// The same table, for rows that go under a header that is written elsewhere.
    pub fn continued(&self) -> Self {
        Self {
            header_written: true,
            ..self.clone()
        }
    }

    /// Adds a cell that stays text in a terminal, a spreadsheet or a Markdown page.
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.cells.push_field(&escaped(self.format, text));
        self
    }

    pub fn number(&mut self, value: f64, decimals: u8) -> &mut Self {
        self.digits.clear();
        push_fixed(&mut self.digits, value, decimals);
        self.cells.push_field(&self.digits);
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
        self.text("")
    }

    /// Leaves cells empty until the row has only `count` to go.
    pub fn skip_to_last(&mut self, count: usize) -> &mut Self {
        while self.cells.len() + count < self.row_start + self.columns.len() {
            self.blank();
        }
        self
    }

    /// Ends the row. Cells that were not given stay empty.
    pub fn end_row(&mut self) {
        self.skip_to_last(0).row_start += self.columns.len();
        debug_assert_eq!(self.cells.len(), self.row_start, "too many cells");
    }

    /// Ends the row with `text` in its last column.
    pub fn end_row_with(&mut self, text: &str) {
        self.skip_to_last(1).text(text).end_row();
    }

    /// Writes the rows that were added since the last call, the first time under the header.
    pub fn write(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let mut lines = Vec::with_capacity(2 * self.cells.as_slice().len());
        if !std::mem::replace(&mut self.header_written, true) {
            self.fit_columns(&self.widths());
            let titles = self
                .columns
                .iter()
                .map(|column| escaped(self.format, &column.title));
            let rule = |column: &Column| {
                "-".repeat(column.width.max(2) - 1) + if column.numeric { ":" } else { "-" }
            };
            let mut header: StringRecord = titles.map(String::from).collect();
            header.extend(
                self.columns
                    .iter()
                    .filter(|_| self.format == Format::Markdown)
                    .map(rule),
            );
            self.push_rows(&header, &mut lines)?;
        }
        self.push_rows(&self.cells, &mut lines)?;
        self.cells.clear();
        self.row_start = 0;
        out.write_all(&lines)
    }

    /// How wide each column must be for its waiting cells.
    pub fn widths(&self) -> Vec<usize> {
        let mut widths: Vec<usize> = self.columns.iter().map(|column| column.width).collect();
        let cells = self.cells.iter().take_while(|_| self.format != Format::Csv);
        for (cell, index) in cells.zip((0..widths.len()).cycle()) {
            if cell.len() > widths[index] {
                widths[index] = widths[index].max(width(cell).min(MAX_PADDED_WIDTH));
            }
        }
        widths
    }

    /// Makes the columns at least this wide.
    pub fn fit_columns(&mut self, widths: &[usize]) {
        for (column, width) in self.columns.iter_mut().zip(widths) {
            column.width = column.width.max(*width);
        }
    }

    fn push_rows(&self, cells: &StringRecord, lines: &mut Vec<u8>) -> io::Result<()> {
        let (count, mut cells) = (cells.len() / self.columns.len(), cells.iter());
        let (start, between, end) = match self.format {
            Format::Text => ("", "  ", "\n"),
            Format::Markdown => ("| ", " | ", " |\n"),
            Format::Csv => {
                // Many spreadsheets split at semicolons too. The writer quotes a comment's mark.
                let mut writer = csv::WriterBuilder::new()
                    .comment(Some(b';'))
                    .from_writer(lines);
                for _ in 0..count {
                    writer.write_record(cells.by_ref().take(self.columns.len()))?;
                }
                return writer.flush();
            }
        };
        for _ in 0..count {
            for (index, (column, cell)) in self.columns.iter().zip(&mut cells).enumerate() {
                lines.extend_from_slice(if index == 0 { start } else { between }.as_bytes());
                let padding = column.width.saturating_sub(width(cell));
                let before = if column.numeric { padding } else { 0 };
                lines.resize(lines.len() + before, b' ');
                lines.extend_from_slice(cell.as_bytes());
                lines.resize(lines.len() + padding - before, b' ');
            }
            while lines
                .pop_if(|last| self.format == Format::Text && *last == b' ')
                .is_some()
            {}
            lines.extend_from_slice(end.as_bytes());
        }
        Ok(())
    }
}

fn width(cell: &str) -> usize {
    if cell.is_ascii() {
        cell.len()
    } else {
        cell.width()
    }
}

fn escaped(format: Format, text: &str) -> Cow<'_, str> {
    // Most cells are a plain word or two, and a list has millions.
    if text
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || byte == b' ')
    {
        return text.into();
    }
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
