//! `--targets`: answers a list of any length, a chunk at a time.

use std::collections::BTreeSet;
use std::io::{self, Read, Write};
use std::path::Path;

use lobshot_api::rows::{Dimensions, Row, Rows};
use lobshot_api::text::quoted;
use lobshot_api::{Error, Result};
use rayon::prelude::*;
use serde::Serialize;

use crate::outcome::{Outcome, Status, tell, warn, write_json};
use crate::table::{Column, Output, Table};
use crate::{files, progress};

/// The rows that are written together, with the same widths of columns.
const CHUNK_ROWS: usize = 1024;

/// Enough rows to fill the batch path. With many more, the allocator hands the answers' memory back
/// to the system each time, which costs half as much again.
const BATCH_ROWS: usize = 64;

/// The most dimensions that a list's notes name.
const MAX_DIMENSIONS: usize = 16;

/// A prepared gun, as a command that takes `--targets` sees it.
pub trait Answers: Sync {
    /// What is said about one target. With `--json` its fields follow `name` and `line`.
    type Answer: Serialize;

    /// One answer for each row, in order. An error makes that row a bad row.
    fn answer(&self, rows: &[Row]) -> impl IntoIterator<Item = Result<Self::Answer>>;

    fn has_shot(answer: &Self::Answer) -> bool;

    fn columns(&self) -> Vec<Column>;

    /// Adds the table rows of one target, each closed by `end_row`.
    fn add_rows(&self, row: &Row, answer: &Self::Answer, table: &mut Table);

    /// The point that was aimed at, for JSON, unless the answer has its own `target`.
    fn target(&self, _row: &Row) -> Option<[f64; 3]> {
        None
    }

    /// The game's unit of length, into which a row's own is converted.
    fn length_unit(&self) -> &str {
        "blocks"
    }

    /// Whether `answer` takes a row's dimension into account. If not, the user is told.
    fn uses_dimension(&self) -> bool {
        false
    }

    /// Called whenever the answers so far have been printed. Nothing is sure to follow, since an
    /// open pipe usually ends in Ctrl+C.
    fn after_printing(&self) -> Outcome<()> {
        Ok(())
    }

    /// Whether each answer depends on those before it, so that one thread must give them in turn.
    fn is_ordered(&self) -> bool {
        false
    }
}

#[derive(Serialize)]
struct JsonLine<'a, A> {
    name: &'a str,
    line: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    target: Option<[f64; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dimension: Option<&'a str>,
    #[serde(flatten)]
    answer: &'a A,
}

/// The answers to one batch of rows, which a thread works out and formats by itself. Its memory
/// serves chunk after chunk.
struct Part {
    table: Table,
    text: Vec<u8>,
    errors: Vec<Error>,
    /// Whether any row has had one, in any chunk.
    has_shot: bool,
}

impl Part {
    fn new(table: Table) -> Self {
        Self {
            table,
            text: Vec::new(),
            errors: Vec::new(),
            has_shot: false,
        }
    }

    fn answer<A: Answers>(&mut self, gun: &A, rows: &[Row], as_json: bool) -> io::Result<()> {
        for (row, answer) in rows.iter().zip(gun.answer(rows)) {
            let (name, line) = (row.name.as_str(), row.line);
            self.has_shot |= answer.as_ref().is_ok_and(A::has_shot);
            match &answer {
                Ok(answer) if as_json => {
                    let (target, dimension) = (gun.target(row), row.dimension.as_deref());
                    write_json(
                        &mut self.text,
                        &JsonLine {
                            name,
                            line,
                            target,
                            dimension,
                            answer,
                        },
                    )?
                }
                Ok(answer) => gun.add_rows(row, answer, &mut self.table),
                Err(error) => self
                    .errors
                    .push(error.clone().within(format_args!("line {line}"))),
            }
        }
        Ok(())
    }
}

/// Rows that have arrived. It never waits for more, so a pipe's rows are answered as they come.
#[derive(Default)]
struct Chunk {
    rows: Vec<Row>,
    errors: Vec<Error>,
    notes: Vec<String>,
}

impl Chunk {
    /// The next rows of `list`. Those that name no dimension are in the file's `dimension`.
    fn of(list: &mut Rows<impl Read>, dimension: Option<&String>) -> Self {
        let mut chunk = Self::default();
        chunk.rows.reserve(CHUNK_ROWS);
        for row in std::iter::from_fn(|| list.next_ready()).take(CHUNK_ROWS) {
            match row {
                Ok(mut row) => {
                    row.dimension = row.dimension.or_else(|| dimension.cloned());
                    chunk.rows.push(row);
                }
                Err(error) => chunk.errors.push(error),
            }
        }
        chunk.notes = list.take_notes();
        chunk
    }

    fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.errors.is_empty() && self.notes.is_empty()
    }

    /// Notes that a row's dimension is not used, for each that has not been `told`.
    fn note_dimensions(&mut self, told: &mut BTreeSet<String>) {
        for row in &self.rows {
            if let Some(id) = &row.dimension
                && told.len() < MAX_DIMENSIONS
                && told.insert(id.clone())
            {
                let (line, name, id) = (row.line, quoted(&row.label()), quoted(id));
                self.notes.push(format!(
                    "line {line}: {name} is in {id}; the dimension of a row is not used"
                ));
            }
        }
    }
}

/// Puts the answers to `rows` into `parts` as text. Gives the table's titles, the first time that it
/// has rows.
fn answer<A: Answers>(
    gun: &A,
    rows: &[Row],
    as_json: bool,
    header: &mut Table,
    parts: &mut [Part],
) -> io::Result<Vec<u8>> {
    let batches = rows.par_chunks(if gun.is_ordered() {
        CHUNK_ROWS
    } else {
        BATCH_ROWS
    });
    parts.iter_mut().for_each(|part| part.text.clear());
    (batches.zip(&mut *parts)).try_for_each(|(rows, part)| part.answer(gun, rows, as_json))?;
    let mut titles = Vec::new();
    if !as_json && !rows.is_empty() {
        parts.iter().for_each(|part| header.widen_to(&part.table));
        header.append_to(&mut titles);
        parts.par_iter_mut().for_each(|part| {
            part.table.widen_to(header);
            part.table.append_to(&mut part.text);
        });
    }
    Ok(titles)
}

/// Answers every row of the file at `path` (`-` is standard input). Bad rows are told on standard
/// error, and make the exit status 2.
pub fn run<A: Answers>(
    gun: &A,
    path: &Path,
    dimensions: Dimensions,
    output: Output,
    out: &mut dyn Write,
) -> Outcome {
    let (file, size) = files::lists::open(path)?;
    let dimension = files::lists::dimension(path);
    let bar = progress::reading(size);
    let list = Rows::targets(bar.wrap_read(file), dimensions);
    let mut list = list
        .map_err(|error| files::error(path, error))?
        .measured_in(gun.length_unit());
    let mut header = Table::new(output.format, gun.columns());
    let (mut any_bad, mut told) = (false, BTreeSet::new());
    let mut read = |list: &mut Rows<_>| {
        let mut chunk = Chunk::of(list, dimension.as_ref());
        if !gun.uses_dimension() {
            chunk.note_dimensions(&mut told);
        }
        chunk
    };
    let mut parts = [(); CHUNK_ROWS / BATCH_ROWS].map(|()| Part::new(header.continued()));
    let mut next = read(&mut list);
    while !next.is_empty() || list.wait() {
        let Chunk {
            rows,
            mut errors,
            notes,
        } = std::mem::take(&mut next);
        let mut titles = Ok(Vec::new());
        // This thread reads on while the others answer.
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| titles = answer(gun, &rows, output.json, &mut header, &mut parts));
            next = read(&mut list);
        });
        let titles = titles?;
        errors.extend(parts.iter_mut().flat_map(|part| part.errors.drain(..)));
        any_bad |= !errors.is_empty();
        // The bar steps aside, since the results may go to the same terminal.
        bar.suspend(|| {
            let mut texts = [&titles]
                .into_iter()
                .chain(parts.iter().map(|part| &part.text));
            let written = texts
                .try_for_each(|text| out.write_all(text))
                .and_then(|()| out.flush());
            notes.iter().for_each(|note| warn(files::error(path, note)));
            errors
                .iter()
                .for_each(|error| tell("error", files::error(path, error)));
            written
        })?;
        gun.after_printing()?;
    }
    Ok(if any_bad {
        Status::BadInput
    } else {
        Status::of_shots(parts.iter().any(|part| part.has_shot))
    })
}
