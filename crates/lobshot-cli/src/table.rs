//! Tables as aligned text, CSV or Markdown.

use std::io::{self, Write};

use clap::{Args, ValueEnum};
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
        let mut line = String::from(if self == Self::Markdown { "- " } else { "" });
        escape(self, sentence, &mut line);
        writeln!(out, "{line}")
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
    cells: String,
    cell_ends: Vec<usize>,
    row_start: usize,
    header_written: bool,
}

impl Table {
    pub fn new(format: Format, columns: impl IntoIterator<Item = Column>) -> Self {
        Self {
            format,
            columns: columns.into_iter().collect(),
            cells: String::new(),
            cell_ends: Vec::new(),
            row_start: 0,
            header_written: false,
        }
    }

    /// Adds a cell that stays text in a terminal, a spreadsheet or a Markdown page.
    pub fn text(&mut self, text: &str) -> &mut Self {
        escape(self.format, text, &mut self.cells);
        self.blank()
    }

    pub fn number(&mut self, value: f64, decimals: u8) -> &mut Self {
        push_fixed(&mut self.cells, value, decimals);
        self.blank()
    }

    /// Adds a number, or an empty cell.
    pub fn optional(&mut self, value: Option<f64>, decimals: u8) -> &mut Self {
        match value {
            Some(value) => self.number(value, decimals),
            None => self.blank(),
        }
    }

    pub fn blank(&mut self) -> &mut Self {
        self.cell_ends.push(self.cells.len());
        self
    }

    /// Ends the row. Cells that were not given stay empty.
    pub fn end_row(&mut self) {
        self.row_start += self.columns.len();
        debug_assert!(self.cell_ends.len() <= self.row_start, "too many cells");
        self.cell_ends.resize(self.row_start, self.cells.len());
    }

    /// Ends the row with `text` in its last column.
    pub fn end_row_with(&mut self, text: &str) {
        self.cell_ends
            .resize(self.row_start + self.columns.len() - 1, self.cells.len());
        self.text(text).end_row();
    }

    /// Adds the waiting rows of a table with the same columns.
    pub fn append(&mut self, other: &Self) {
        let ends = other.cell_ends.iter().map(|end| end + self.cells.len());
        self.cell_ends.extend(ends);
        self.cells.push_str(&other.cells);
        self.row_start += other.row_start;
    }

    /// Writes the rows that were added since the last call, the first time under the header.
    pub fn write(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if self.format != Format::Csv {
            self.widen_columns();
        }
        let mut lines = String::with_capacity(2 * self.cells.len());
        if !std::mem::replace(&mut self.header_written, true) {
            self.push_header(&mut lines);
        }
        let mut cells = split(&self.cells, &self.cell_ends);
        for _ in 0..self.cell_ends.len() / self.columns.len() {
            self.push_row(&mut cells, &mut lines);
        }
        drop(cells);
        self.cells.clear();
        self.cell_ends.clear();
        self.row_start = 0;
        out.write_all(lines.as_bytes())
    }

    fn widen_columns(&mut self) {
        let count = self.columns.len();
        for (cell, index) in split(&self.cells, &self.cell_ends).zip((0..count).cycle()) {
            let column = &mut self.columns[index];
            if cell.len() > column.width {
                column.width = column.width.max(width(cell).min(MAX_PADDED_WIDTH));
            }
        }
    }

    fn push_header(&self, lines: &mut String) {
        let mut push = |cell: &dyn Fn(&Column) -> String| {
            let cells: Vec<String> = self.columns.iter().map(cell).collect();
            self.push_row(&mut cells.iter().map(String::as_str), lines);
        };
        push(&|column| {
            let mut title = String::new();
            escape(self.format, &column.title, &mut title);
            title
        });
        if self.format == Format::Markdown {
            push(&|column| {
                "-".repeat(column.width.max(2) - 1) + if column.numeric { ":" } else { "-" }
            });
        }
    }

    fn push_row<'a>(&self, cells: &mut impl Iterator<Item = &'a str>, lines: &mut String) {
        let (start, between, end) = match self.format {
            Format::Text => ("", "  ", "\n"),
            Format::Csv => ("", ",", "\n"),
            Format::Markdown => ("| ", " | ", " |\n"),
        };
        for (index, (column, cell)) in self.columns.iter().zip(cells).enumerate() {
            lines.push_str(if index == 0 { start } else { between });
            if self.format == Format::Csv {
                lines.push_str(cell);
                continue;
            }
            let padding = column.width.saturating_sub(width(cell));
            let (before, after) = if column.numeric {
                (padding, 0)
            } else {
                (0, padding)
            };
            (0..before).for_each(|_| lines.push(' '));
            lines.push_str(cell);
            (0..after).for_each(|_| lines.push(' '));
        }
        if self.format == Format::Text {
            lines.truncate(lines.trim_end_matches(' ').len());
        }
        lines.push_str(end);
    }
}

fn split<'a>(cells: &'a str, ends: &'a [usize]) -> impl Iterator<Item = &'a str> {
    let mut start = 0;
    ends.iter()
        .map(move |&end| &cells[std::mem::replace(&mut start, end)..end])
}

fn width(cell: &str) -> usize {
    if cell.is_ascii() {
        cell.len()
    } else {
        cell.width()
    }
}

fn escape(format: Format, text: &str, cells: &mut String) {
    // Most cells are a plain word or two, and a list has millions.
    if text
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || byte == b' ')
    {
        return cells.push_str(text);
    }
    let text = printable(text);
    match format {
        Format::Text => cells.push_str(&text),
        Format::Csv => {
            // A spreadsheet runs a cell that begins like a formula, even between quotes.
            let formula = text.trim_start().starts_with(['=', '+', '-', '@']);
            let guard = if formula { "'" } else { "" };
            if text.contains([',', ';', '"']) {
                cells.extend(["\"", guard, &text.replace('"', "\"\""), "\""]);
            } else {
                cells.extend([guard, &text]);
            }
        }
        Format::Markdown => {
            for letter in text.chars() {
                if matches!(
                    letter,
                    '\\' | '|' | '`' | '*' | '_' | '[' | ']' | '<' | '&' | '~'
                ) {
                    cells.push('\\');
                }
                cells.push(letter);
            }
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
