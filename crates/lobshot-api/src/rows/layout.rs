//! Reads one row, once it is known which column is which.

use std::borrow::Cow;

use super::cells::{DecimalMark, Delimiter, is_number};
use super::header::Role;
use super::units::{Length, Unit};
use super::{Dimensions, Row, TimeUnit, Wanted};
use crate::numbers::finite;
use crate::place::{self, split_chat};
use crate::text::quoted;
use crate::{Coordinates, Detail, Place, Result, bail};

pub const AXES: [&str; 3] = ["x", "y", "z"];

/// What spreadsheets call the row under a table that sums it up.
const TOTALS: [&str; 9] = [
    "total",
    "totals",
    "subtotal",
    "grand total",
    "sum",
    "average",
    "summe",
    "Итого",
    "合计",
];

pub struct Layout {
    pub wanted: Wanted,
    pub delimiter: Delimiter,
    pub decimal_mark: DecimalMark,
    /// What each column holds. With no columns, each line is a place in any form.
    pub roles: Vec<Role>,
    /// The unit that each column's title names.
    pub units: Vec<Unit>,
    /// The units that rows are given in.
    pub length: Option<Length>,
    pub time_unit: Option<TimeUnit>,
    /// The header's line, if there is one.
    pub header: Option<String>,
}

impl Layout {
    pub fn new(wanted: Wanted, delimiter: Delimiter, roles: Vec<Role>) -> Self {
        Self {
            wanted,
            delimiter,
            decimal_mark: DecimalMark::Point,
            units: vec![Unit::default(); roles.len()],
            roles,
            length: None,
            time_unit: None,
            header: None,
        }
    }

    /// The row on `line`, or nothing if the line is a comment, a rule, a total or the header again.
    pub fn row(&self, line: &str) -> Result<Option<Row>> {
        if is_comment(line) || self.is_total(line) {
            return Ok(None);
        }
        let is_filler =
            || self.is_tight_comment(line) || is_rule(line) || self.header.as_deref() == Some(line);
        match self.read(line) {
            Err(_) if is_filler() => Ok(None),
            row => row.map(Some),
        }
    }

    /// What to say of a line that gives no row, if it holds a place all the same.
    pub fn why_left_out(&self, line: &str) -> Option<String> {
        let bare = line.trim_start_matches(['#', '/', ' ']);
        let holds_place =
            || self.read(bare).is_ok() || Place::read(bare).is_ok_and(|place| !place.point.flat);
        let why = match line {
            _ if self.is_total(line) => "a total",
            _ if !holds_place() => return None,
            _ if bare.len() < line.trim_start().len() => "a comment",
            _ => "a title",
        };
        Some(format!("{} is left out as {why}", quoted(line)))
    }

    fn read(&self, line: &str) -> Result<Row> {
        // Spaces would cut a pasted line into cells that seem to fit, so its own form comes first.
        let is_spaced = self.delimiter == Delimiter::SPACES;
        let pasted = || self.wanted.pasted(line).map(|place| self.row_of(place?));
        if is_spaced && let Some(row) = pasted() {
            return row;
        }
        if self.roles.is_empty() {
            return self.row_of(Place::read(line)?);
        }
        let cells = self.delimiter.split(line);
        let error = match cells.and_then(|cells| self.row_of_cells(cells)) {
            Ok(row) => return Ok(row),
            Err(error) => error,
        };
        pasted().or_else(|| self.typed(line)).unwrap_or(Err(error))
    }

    /// In a list with no header, a line that is typed in another way than the rest.
    fn typed(&self, line: &str) -> Option<Result<Row>> {
        let cells = self.delimiter.split(line).ok()?;
        let is_ambiguous =
            |cell: &Cow<'_, str>| is_number(cell) && self.decimal_mark.read(cell).is_err();
        if self.header.is_some() || !self.wanted.is_list() || cells.iter().any(is_ambiguous) {
            return None;
        }
        // A line with the table's own shape is a bad row of it.
        let is_cut = self.delimiter != Delimiter::SPACES;
        if is_cut && cells.len() > 3 && cells.len() == self.roles.len() {
            return None;
        }
        let place = match Place::read(line) {
            // With none of the table's delimiters, the line was never meant as a row of it.
            Err(error) if is_cut && cells.len() == 1 => return Some(Err(error)),
            place => place.ok()?,
        };
        if place.point.flat == self.roles.contains(&Role::Position(2)) {
            return None;
        }
        let lacks_cell = is_cut && cells.len() == 3 && self.roles.len() > 3;
        Some(check_name(if lacks_cell { &cells[0] } else { "" }).and_then(|()| self.row_of(place)))
    }

    fn row_of(&self, place: Place) -> Result<Row> {
        self.checked(Row {
            unused: place.unused("this row, or any like it", &[Detail::Dimension]),
            name: place.name,
            position: place.point,
            dimension: place.dimension,
            ..Row::default()
        })
    }

    fn checked(&self, row: Row) -> Result<Row> {
        let may_lack_height = self.wanted.dimensions == Dimensions::Either && self.wanted.is_list();
        if self.wanted.dimensions == Dimensions::Three
            || (row.position.no_height && !may_lack_height)
        {
            row.position.point()?;
        }
        Ok(row)
    }

    fn is_total(&self, line: &str) -> bool {
        let bare = line.trim_start_matches([self.delimiter.0, '"', ' ']);
        let is_spaced = self.delimiter == Delimiter::SPACES;
        let is_number = |first: char| first == '-' || first.is_ascii_digit();
        let ends_word = |letter| {
            is_number(letter)
                || matches!(letter, ':' | '"')
                || (letter == self.delimiter.0 && !is_spaced)
        };
        let (word, rest) = bare.split_at(bare.find(ends_word).unwrap_or(bare.len()));
        let (word, rest) = (
            word.trim_end_matches(' '),
            rest.trim_start_matches([':', '"', ' ']),
        );
        TOTALS.iter().any(|total| word.eq_ignore_ascii_case(total))
            && (rest.starts_with(self.delimiter.0) || (is_spaced && rest.starts_with(is_number)))
    }

    /// Whether a line that is no good row is a comment such as `#note`. A spreadsheet's `#N/A`, or a
    /// name such as `#1`, may begin a bad row too, and that must be told.
    fn is_tight_comment(&self, line: &str) -> bool {
        let Some(rest) = line.strip_prefix('#') else {
            return false;
        };
        let is_row = |cells: Vec<Cow<'_, str>>| {
            let struck_out = self.roles.first() != Some(&Role::Name)
                && cells.iter().take(1).any(|cell| is_number(cell));
            !struck_out
                && cells.len() == self.roles.len()
                && cells.iter().any(|cell| is_number(cell))
        };
        self.delimiter == Delimiter::SPACES || !self.delimiter.split(rest).is_ok_and(is_row)
    }

    fn row_of_cells(&self, mut cells: Vec<Cow<'_, str>>) -> Result<Row> {
        self.align(&mut cells)?;
        let mut row = Row {
            extra: vec![None; self.wanted.extra.len()],
            ..Row::default()
        };
        let mut axes = [false; 3];
        for (index, (role, &unit)) in self.roles.iter().zip(&self.units).enumerate() {
            let cell = cells.get(index).map_or("", |cell| cell);
            let number = |column: &str| {
                self.number(cell, unit)
                    .map_err(|error| error.within(column))
            };
            match *role {
                Role::Name if row.name.is_empty() => {
                    row.name = cell.trim_end_matches(':').to_owned()
                }
                Role::Time => row.time = self.time(number("time")?)?,
                Role::Position(axis) => {
                    let (value, is_whole, unit) = number(AXES[axis])?;
                    if unit.clock.is_some() {
                        bail!("{}: a position has no unit of time", AXES[axis]);
                    }
                    let scale = self.scale(unit)?;
                    row.position.values[axis] = finite(value * scale)?;
                    (row.position.whole[axis], axes[axis]) = (is_whole && scale == 1.0, true);
                }
                Role::Point => {
                    let place = self.row_of(cell.parse()?)?;
                    (row.position, row.unused) = (place.position, place.unused);
                    row.dimension = row.dimension.or(place.dimension);
                    let scale = self.scale(unit)?;
                    for axis in (0..3).filter(|_| scale != 1.0) {
                        row.position.values[axis] = finite(row.position.values[axis] * scale)?;
                        row.position.whole[axis] = false;
                    }
                }
                _ if cell.is_empty() => {}
                Role::Velocity(axis) => {
                    let (value, _, unit) = number("velocity")?;
                    let velocity = row.velocity.get_or_insert_with(Coordinates::default);
                    let mut scale = self.scale(unit)?;
                    if let Some(clock) = unit.clock {
                        let (per, time_unit) = clock.per();
                        if *velocity.per.get_or_insert(per) != per {
                            bail!("give the whole velocity in one unit of time");
                        }
                        scale *= clock.counts_per(time_unit)?;
                    }
                    velocity.values[axis] = finite(value * scale)?;
                }
                Role::Dimension => row.dimension = Some(place::dimension(cell)),
                Role::Extra(index) => row.extra[index] = Some(number(self.wanted.extra[index])?.0),
                Role::Name | Role::Other => {}
            }
        }
        if axes[0] {
            (row.position.no_height, row.position.flat) = (!axes[1], !axes[2]);
        }
        self.checked(row)
    }

    /// A cell's number, whether it is written as a whole one, and its own unit or else its column's.
    fn number(&self, cell: &str, column: Unit) -> Result<(f64, bool, Unit)> {
        let (number, unit) = Unit::split(cell);
        let (value, is_whole) = self.decimal_mark.read(number)?;
        Ok((value, is_whole, unit.or(column)))
    }

    fn scale(&self, unit: Unit) -> Result<f64> {
        match (
            unit.length,
            self.length.or_else(|| unit.length.and(Length::named("m"))),
        ) {
            (Some(given), Some(wanted)) => given.measured_in(wanted),
            _ => Ok(1.0),
        }
    }

    fn time(&self, (value, _, unit): (f64, bool, Unit)) -> Result<f64> {
        match (unit.clock, self.time_unit) {
            _ if unit.length.is_some() => bail!("time: this is a length"),
            (Some(clock), wanted) => {
                finite(value / clock.counts_per(wanted.unwrap_or(clock.unit))?)
            }
            (None, _) => Ok(value),
        }
    }

    /// Makes the cells line up with the columns where a name has spaces or is left out.
    fn align(&self, cells: &mut Vec<Cow<'_, str>>) -> Result<()> {
        let (found, expected) = (cells.len(), self.roles.len());
        if found == expected {
            return Ok(());
        }
        let spaced = self.delimiter == Delimiter::SPACES;
        match self.roles.iter().position(|role| *role == Role::Name) {
            Some(name) if spaced && found > expected => {
                let words = name..=name + found - expected;
                let joined = cells[words.clone()].join(" ");
                // Among rows of X and Z, one of X, Y and Z must not lose a number to its name.
                let may_have_three = self.header.is_none()
                    && self.wanted.is_list()
                    && self.wanted.dimensions == Dimensions::Either
                    && !self.roles.contains(&Role::Position(2));
                let beside_numbers = if name == 0 { found - expected } else { name };
                if may_have_three && is_number(&cells[beside_numbers]) {
                    bail!(
                        "three numbers, where other rows have two; give every row the same coordinates, and put a colon after a name that ends in a number"
                    );
                }
                cells.splice(words, [joined.into()]);
            }
            Some(name)
                if found + 1 == expected
                    && (spaced || self.header.is_none())
                    && cells.iter().all(|cell| is_number(cell)) =>
            {
                cells.insert(name, "".into());
            }
            _ if found > expected && self.delimiter == Delimiter(',') => bail!(
                "{found} cells where {expected} belong; put quotes around a name or number that has a comma"
            ),
            _ if found > expected => bail!("{found} cells where {expected} belong"),
            _ => {}
        }
        Ok(())
    }
}

/// Fails on a first cell such as `Tower 1`, whose number may be part of the name or may be X.
pub fn check_name(cell: &str) -> Result<()> {
    match cell.rsplit_once(' ') {
        Some((name, last))
            if last.parse::<u32>().is_ok() && !last.starts_with('+') && !name.ends_with(':') =>
        {
            bail!(
                "{} could be a name, or a name and X; put a colon after the name",
                quoted(cell)
            )
        }
        _ => Ok(()),
    }
}

/// Whether the line is a comment, or the fence around text that was copied from a chat.
pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    ["# ", "//", "```"]
        .iter()
        .any(|mark| line.starts_with(mark))
}

/// Whether the line cannot be meant as a row: an empty one, the rule under a header, a setting in a
/// map mod's file, or chat without two numbers.
pub fn is_rule(line: &str) -> bool {
    let settings = ["sets:", "subworlds:", "oldNorthWorlds:", "seeds:"];
    let (speaker, said) = split_chat(line);
    line.chars()
        .all(|letter| letter.is_whitespace() || "-=+:|,;\"[]".contains(letter))
        || settings.iter().any(|key| line.starts_with(key))
        || (speaker.is_some() && count_digit_groups(said) < 2)
}

pub fn count_digit_groups(text: &str) -> usize {
    text.split(|letter: char| !letter.is_ascii_digit())
        .filter(|group| !group.is_empty())
        .count()
}
