//! Reads lists of targets and recorded flights as people save them, a row at a time.
//!
//! The first lines decide the delimiter, the decimal mark and which column is which. What they
//! leave ambiguous is an error that names the cause, never a guess.
//!
//! ```
//! use lobshot_api::rows::{Dimensions, Rows};
//!
//! let file = "Raid plan\r\nZ;Y;X;Name\r\n480;10;-800,5;north gate\r\n";
//! let row = Rows::targets(file.as_bytes(), Dimensions::Three)?.next().unwrap()?;
//! assert_eq!((row.line, row.name.as_str()), (3, "north gate"));
//! assert_eq!(row.position.values, [-800.5, 10.0, 480.0]);
//! # Ok::<(), lobshot_api::Error>(())
//! ```

mod cells;
mod header;
mod layout;
mod lines;
mod sniff;
mod units;

use std::io::Read;

use self::cells::Delimiter;
use self::header::Role;
use self::layout::Layout;
use self::lines::Lines;
use self::units::{Length, Unit};
use crate::text::quoted;
use crate::{Coordinates, Place, Result, bail};

/// The most rows that [`read_flight`] holds in memory.
pub const MAX_FLIGHT_ROWS: usize = 100_000;

/// One target or sighting.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// Its line in the file, from 1.
    pub line: u64,
    /// Its name, or nothing. This is the user's text: escape it before showing it.
    pub name: String,
    /// When it was seen, in [`Recording::time_unit`]. 0 in a list of targets.
    pub time: f64,
    /// Where it is.
    pub position: Coordinates,
    /// Its velocity, if the header names `vx`, `vy` and `vz` and the row fills them.
    pub velocity: Option<Coordinates>,
    /// Its dimension, if its line or a column names one, spelled as in a [`Place`].
    pub dimension: Option<String>,
    /// The numbers that [`read_table`] asked for, where the row has them.
    pub extra: Vec<Option<f64>>,
    /// What else its line holds.
    unused: Option<String>,
}

impl Row {
    /// Its name, or else its line, such as `line 7`.
    pub fn label(&self) -> std::borrow::Cow<'_, str> {
        match self.name.as_str() {
            "" => format!("line {}", self.line).into(),
            name => name.into(),
        }
    }
}

/// How many coordinates a row must have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimensions {
    /// X and Y.
    Two,
    /// X, Y and Z.
    Three,
    /// Whichever the file has. In a list of targets, that may be X and Z.
    Either,
}

/// The unit that the header of a time column names. Milliseconds are read as seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeUnit {
    /// `seconds`, `time (s)`, `ms`
    Seconds,
    /// `tick`, `ticks`
    Ticks,
    /// `frame`, `step`, or no time column at all, in which case the rows are numbered from 0.
    Frames,
}

/// What the caller needs of each row.
#[derive(Clone, Copy)]
struct Wanted {
    time: bool,
    extra: &'static [&'static str],
    dimensions: Dimensions,
}

impl Wanted {
    /// Whether a place alone makes a row.
    fn is_list(self) -> bool {
        !self.time && self.extra.is_empty()
    }

    /// The place on a line that was pasted from the game, if such a line can be a row.
    fn pasted(self, line: &str) -> Option<Result<Place>> {
        (self.is_list() && line.contains([':', '/', '<', '='])).then(|| Place::read_pasted(line))?
    }
}

/// The rows of a file, in flat memory. A bad row is an error that begins with its line number, and
/// the rows after it still follow.
pub struct Rows<R> {
    lines: Lines<R>,
    layout: Layout,
    notes: Vec<String>,
    has_told_unused: bool,
}

impl<R: Read> Rows<R> {
    /// Starts on a list of named coordinates. Fails if it has no rows, or its layout is ambiguous.
    pub fn targets(source: R, dimensions: Dimensions) -> Result<Self> {
        Self::new(
            source,
            Wanted {
                time: false,
                extra: &[],
                dimensions,
            },
        )
    }

    fn new(source: R, wanted: Wanted) -> Result<Self> {
        let mut lines = Lines::new(source);
        let mut tried = 0;
        let (layout, preamble) = loop {
            let is_complete = !lines.wait() || lines.ready.len() >= sniff::SAMPLE_LINES;
            // A pipe may stay open, so a list starts as soon as it has a row.
            let may_start =
                wanted.is_list() && lines.is_between_lines() && lines.ready.len() > tried;
            if is_complete || may_start {
                let sample: Vec<_> = lines.ready.iter().take(sniff::SAMPLE_LINES).collect();
                tried = sample.len();
                match sniff::layout(&sample, wanted) {
                    Err(_) if !is_complete => {}
                    found => break found?,
                }
            }
        };
        let mut notes = Vec::new();
        for (line, text) in lines.ready.drain(..preamble) {
            let text = text?;
            let said = match layout.header.as_ref() == Some(&text) {
                true => header_notes(&layout, &text),
                false => layout.why_left_out(&text).into_iter().collect(),
            };
            notes.extend(said.iter().map(|note| format!("line {line}: {note}")));
        }
        Ok(Self {
            lines,
            layout,
            notes,
            has_told_unused: false,
        })
    }

    /// Converts the lengths that name a unit into this one, such as `m`, `blocks`, `cm` or `px`.
    #[must_use]
    pub fn measured_in(mut self, unit: &str) -> Self {
        self.layout.length = Length::named(unit).or(self.layout.length);
        self
    }

    /// What has been left out or left unused since the last call. Show it to the user.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    /// Waits for more of the source. False after its end.
    pub fn wait(&mut self) -> bool {
        !self.lines.ready.is_empty() || self.lines.wait()
    }

    /// The next row among those that have already arrived.
    pub fn next_ready(&mut self) -> Option<Result<Row>> {
        loop {
            let (line, text) = self.lines.ready.pop_front()?;
            let mut note = None;
            let row = text.and_then(|mut text| {
                if self.layout.delimiter != Delimiter::SPACES {
                    self.lines.complete_quoted(&mut text, self.layout.delimiter);
                }
                let mut row = self.layout.row(&text)?;
                note = match &mut row {
                    Some(row) => row
                        .unused
                        .take()
                        .filter(|_| !std::mem::replace(&mut self.has_told_unused, true)),
                    None => self.layout.why_left_out(&text),
                };
                Ok(row)
            });
            self.notes
                .extend(note.map(|note| format!("line {line}: {note}")));
            match row {
                Ok(None) => {}
                Ok(Some(row)) => return Some(Ok(Row { line, ..row })),
                Err(error) => return Some(Err(error.within(format_args!("line {line}")))),
            }
        }
    }
}

/// Names the columns that look like a velocity and are not used, and the units that are not known.
fn header_notes(layout: &Layout, header: &str) -> Vec<String> {
    let titles = sniff::titles(header, layout.delimiter);
    let (mut notes, mut unused) = (Vec::new(), Vec::new());
    for (title, role) in titles.iter().zip(&layout.roles) {
        let unit = title.split_once(['(', '[']).map_or("", |(_, unit)| unit);
        match role {
            Role::Other if layout.wanted.is_list() && header::suggests_velocity(title) => {
                unused.push(quoted(title))
            }
            Role::Time | Role::Position(_) | Role::Velocity(_) if Unit::named(unit).is_none() => {
                notes.push(format!(
                    "the unit of {} is not known, so it is read in the game's own",
                    quoted(title)
                ));
            }
            _ => {}
        }
    }
    if !unused.is_empty() {
        let titles = unused.join(", ");
        notes.push(format!(
            "not used: {titles}; for moving targets, name the columns vx, vy and vz"
        ));
    }
    notes
}

impl<R: Read> Iterator for Rows<R> {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.wait() {
            if let Some(row) = self.next_ready() {
                return Some(row);
            }
        }
        None
    }
}

/// All the rows of a flight or another table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Recording {
    /// The rows, earliest first.
    pub rows: Vec<Row>,
    /// The unit of their times, if the file names one.
    pub time_unit: Option<TimeUnit>,
    /// The unit of their lengths, such as `cm`, if the header names one.
    pub length_unit: Option<&'static str>,
    /// What was left out or left unused. Show it to the user.
    pub notes: Vec<String>,
}

/// Reads a whole flight. Without a header, the time comes first. Fails on the first bad row, and
/// beyond [`MAX_FLIGHT_ROWS`].
pub fn read_flight(source: impl Read, dimensions: Dimensions) -> Result<Recording> {
    let mut flight = read_whole(
        source,
        Wanted {
            time: true,
            extra: &[],
            dimensions,
        },
    )?;
    flight.rows.sort_by(|a, b| a.time.total_cmp(&b.time));
    Ok(flight)
}

/// Reads a whole table of places, each with the numbers that `extra` names in lower case. Without a
/// header, those come first. It fails as [`read_flight`] does.
pub fn read_table(source: impl Read, extra: &'static [&'static str]) -> Result<Recording> {
    read_whole(
        source,
        Wanted {
            time: false,
            extra,
            dimensions: Dimensions::Three,
        },
    )
}

fn read_whole(source: impl Read, wanted: Wanted) -> Result<Recording> {
    let mut table = Rows::new(source, wanted)?;
    let mut rows = Vec::new();
    while table.wait() {
        rows.extend(table.next_ready().transpose()?);
        if rows.len() + table.notes.len() > MAX_FLIGHT_ROWS {
            bail!("more rows than the limit of {MAX_FLIGHT_ROWS}; keep one flight");
        }
    }
    if wanted.time && !table.layout.roles.contains(&Role::Time) {
        rows.iter_mut()
            .zip(0..)
            .for_each(|(row, step)| row.time = f64::from(step));
        table
            .notes
            .push("the header names no `time` column, so each row counts as one step".into());
    }
    Ok(Recording {
        rows,
        time_unit: table.layout.time_unit,
        length_unit: table.layout.length.map(|length| length.name),
        notes: table.notes,
    })
}
