//! Cuts a line into cells, and reads a cell as a number.

use std::borrow::Cow;
use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::units::Unit;
use crate::numbers::{ascii_minus, may_group_thousands, number};
use crate::text::quoted;
use crate::{Result, bail};

/// What stands between cells. A space stands for any run of spaces and tabs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delimiter(pub char);

thread_local! {
    /// A reader for each delimiter. Building one takes as long as reading many lines.
    static READERS: RefCell<[Reader; 5]> = RefCell::new(
        Delimiter::ALL.map(|delimiter| ReaderBuilder::new().delimiter(delimiter.0 as u8).build()),
    );
}

impl Delimiter {
    pub const SPACES: Self = Self(' ');

    /// In order of preference.
    pub const ALL: [Self; 5] = [Self('\t'), Self(';'), Self('|'), Self(','), Self::SPACES];

    /// The cells of `line`, trimmed and without their quotes. Empty cells at the end are left out.
    pub fn split(self, line: &str) -> Result<Vec<Cow<'_, str>>> {
        let mut cells: Vec<Cow<'_, str>> = Vec::with_capacity(8);
        match self {
            _ if line.contains('"') => cells = self.split_quoted(line)?,
            Self::SPACES => cells.extend(line.split([' ', '\t']).map(Cow::from)),
            _ => cells.extend(line.split([self.0]).map(|cell| cell.trim().into())),
        }
        cells.retain(|cell| self != Self::SPACES || !cell.is_empty());
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        Ok(cells)
    }

    fn split_quoted(self, line: &str) -> Result<Vec<Cow<'static, str>>> {
        let line = match self {
            Self::SPACES => line.replace('\t', " "),
            _ => line.to_owned(),
        } + "\n";
        let (mut rest, mut cell) = (line.as_bytes(), vec![0; line.len()]);
        READERS.with_borrow_mut(|readers| {
            let reader = &mut readers[Self::ALL.iter().position(|own| *own == self).unwrap_or(0)];
            reader.reset();
            let mut cells = Vec::new();
            while !rest.is_empty() {
                // People put a space after a comma, but CSV takes a quote only at a cell's very start.
                rest = &rest[rest.iter().take_while(|byte| **byte == b' ').count()..];
                let (ReadFieldResult::Field { .. }, taken, given) =
                    reader.read_field(rest, &mut cell)
                else {
                    bail!("a quote is not closed");
                };
                cells.push(
                    String::from_utf8_lossy(&cell[..given])
                        .trim()
                        .to_owned()
                        .into(),
                );
                rest = &rest[taken..];
            }
            Ok(cells)
        })
    }
}

/// What the file's other numbers show about its decimal mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    Point,
    Comma,
    /// Nothing: `1.234` is a decimal, and `1,234` is ambiguous.
    LikelyPoint,
    /// Nothing, in a file with semicolons or with both marks: both are ambiguous.
    Unknown,
}

impl DecimalMark {
    /// The decimal mark that `cell` proves.
    pub fn shown_by(cell: &str) -> Option<char> {
        let (cell, _) = Unit::split(cell);
        let last = cell.rfind([',', '.'])?;
        let mark = char::from(cell.as_bytes()[last]);
        let proof = cell.matches(mark).count() == 1 && !may_group_thousands(cell);
        (proof && is_number(cell)).then_some(mark)
    }

    /// The number in `cell`, and whether it was written without a decimal mark.
    pub fn read(self, cell: &str) -> Result<(f64, bool)> {
        let unsure = matches!(self, Self::Comma | Self::Unknown) && may_group_thousands(cell);
        if !unsure
            && let Ok(value) = cell.parse::<f64>()
            && value.is_finite()
        {
            return Ok((value, !cell.contains('.') && value.fract() == 0.0));
        }
        let plain = self.plain(&ascii_minus(cell))?;
        let value = match plain {
            Some(ref plain) => number(plain)?,
            None if cell.is_empty() => bail!("a number is missing"),
            None => bail!("{} is not a number", quoted(cell)),
        };
        Ok((
            value,
            !plain.is_some_and(|plain| plain.contains('.')) && value.fract() == 0.0,
        ))
    }

    /// `cell` with a decimal point and no thousands separators, if it is a number.
    fn plain(self, cell: &str) -> Result<Option<String>> {
        // A spreadsheet's apostrophe marks a cell as text, and is no part of it.
        let cell = cell.trim_start_matches('\'');
        if cell.ends_with(',') {
            return Ok(None);
        }
        let last_mark = cell.matches([',', '.']).next_back().unwrap_or(".");
        let is_decimal = match (self, last_mark) {
            _ if cell.matches(last_mark).count() > 1 => false,
            _ if !may_group_thousands(cell) => true,
            (Self::Point | Self::LikelyPoint, ".") | (Self::Comma, ",") => true,
            (Self::Point, _) => false,
            _ => {
                let (grouped, decimal) = (cell.replace(last_mark, ""), cell.replace(',', "."));
                bail!(
                    "{} could be {grouped} or {decimal}; write {grouped} or {cell}0",
                    quoted(cell)
                )
            }
        };
        let split = cell.rsplit_once(last_mark).filter(|_| is_decimal);
        let (whole, fraction) = split.unwrap_or((cell, ""));
        let groups = whole.split([',', '.', ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’']);
        let grouped = groups.clone().skip(1).all(|group| group.len() == 3);
        let point = if split.is_some() { "." } else { "" };
        let plain: String = groups.chain([point, fraction]).collect();
        Ok((grouped && plain.parse::<f64>().is_ok()).then_some(plain))
    }
}

/// Whether `cell` is a finite number under some reading, with or without a unit.
pub fn is_number(cell: &str) -> bool {
    DecimalMark::Point.read(Unit::split(cell).0).is_ok()
}
