//! Works out a file's layout from its first lines.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::cells::{DecimalMark, Delimiter, is_number};
use super::header::Role;
use super::layout::{AXES, Layout, check_name, count_digit_groups, is_comment, is_rule};
use super::lines::Line;
use super::units::Unit;
use super::{Dimensions, TimeUnit, Wanted};
use crate::{Coordinates, Error, Place, Result, bail};

/// How many lines, blank ones apart, decide the layout.
pub const SAMPLE_LINES: usize = 100;

type Cells<'a> = Vec<Cow<'a, str>>;

/// The first lines, each with its number.
type Sample<'a> = [(u64, &'a str)];

/// The layout, and how many lines stand above the first row.
pub fn layout(lines: &[&Line], wanted: Wanted) -> Result<(Layout, usize)> {
    let readable = lines
        .iter()
        .map_while(|(line, text)| Some((*line, text.as_deref().ok()?)));
    let sample: Vec<(u64, &str)> = readable.collect();
    // If the header is all that could be read, the cause is in the line that could not.
    let unreadable = |error| match lines.get(sample.len()) {
        Some((line, Err(cause))) if sample.len() == 1 => {
            cause.clone().within(format_args!("line {line}"))
        }
        _ => error,
    };
    let found = match with_header(&sample, wanted).map_err(unreadable)? {
        Some(found) => Some(found),
        None => without_header(&sample, wanted)?,
    };
    match (found, lines.last()) {
        (Some((mut layout, preamble)), _) => {
            layout.decimal_mark = decimal_mark(&sample[preamble..], &layout);
            layout.time_unit = time_unit(&sample[preamble..], &layout);
            layout.length = layout.units.iter().find_map(|unit| unit.length);
            Ok((layout, preamble))
        }
        (None, Some((line, Err(error)))) => Err(error.clone().within(format_args!("line {line}"))),
        (None, Some(_)) => bail!("found no rows of {}", columns(wanted, Delimiter(','))),
        (None, None) => bail!("the file is empty"),
    }
}

/// A header that works above rows with this delimiter.
fn columns(wanted: Wanted, delimiter: Delimiter) -> String {
    let first = if wanted.time {
        &["time"]
    } else if wanted.is_list() {
        &["name"]
    } else {
        wanted.extra
    };
    let axes = &AXES[..if wanted.dimensions == Dimensions::Two {
        2
    } else {
        3
    }];
    let between = match delimiter.0 {
        ' ' | '\t' => " ".to_owned(),
        mark => format!("{mark} "),
    };
    format!("`{}`", [first, axes].concat().join(&between))
}

fn cells(line: &str, delimiter: Delimiter) -> Cells<'_> {
    delimiter.split(line).unwrap_or_default()
}

fn count_numbers(cells: &Cells) -> usize {
    cells.iter().filter(|cell| is_number(cell)).count()
}

/// Looks for a line that names the axes. A title that names them too stands above it, so the last
/// such line before the first row wins.
fn with_header(sample: &Sample, wanted: Wanted) -> Result<Option<(Layout, usize)>> {
    let mut found = None;
    for (index, &(line, text)) in sample.iter().enumerate() {
        if let Some(mut layout) = as_header(text, wanted) {
            let next = sample[index + 1..]
                .iter()
                .find(|(_, text)| !is_rule(text) && !is_comment(text));
            // A comment or a title is a header only if the rows follow it.
            let own = layout.delimiter;
            let doubtful = is_comment(text) || own == Delimiter::SPACES;
            // A header that was typed above the rows need not have their delimiter.
            let is_exact = !layout.roles.contains(&Role::Other);
            let others = Delimiter::ALL.into_iter().filter(|_| is_exact);
            let fitting = [own].into_iter().chain(others).find(|&delimiter| {
                layout.delimiter = delimiter;
                next.is_some_and(|(_, row)| matches!(layout.row(row), Ok(Some(_))))
            });
            layout.delimiter = fitting.unwrap_or(own);
            if fitting.is_some() || !doubtful {
                found = Some((layout, index, line));
            }
        } else if let Some((layout, ..)) = &found
            && matches!(layout.row(text), Ok(Some(_)))
        {
            break;
        }
    }
    let Some((mut layout, index, line)) = found else {
        return Ok(None);
    };
    let above = sample[..index]
        .last()
        .filter(|(_, text)| wanted.pasted(text).is_none())
        .filter(|(_, text)| matches!(layout.row(text), Ok(Some(_))));
    if let Some((row, _)) = above {
        bail!("line {row} has coordinates, but the header is below it, on line {line}");
    }
    check_columns(&layout.roles, wanted)
        .map_err(|error| error.within(format_args!("line {line}")))?;
    let Some((_, first_row)) = sample[index + 1..].iter().find(|(_, text)| !is_rule(text)) else {
        bail!("there are no rows under the header");
    };
    if !layout.roles.contains(&Role::Name) {
        let row = cells(first_row, layout.delimiter);
        let mut columns = layout.roles.iter_mut().zip(&row);
        let worded = columns
            .find(|(role, cell)| **role == Role::Other && !cell.is_empty() && !is_number(cell));
        if let Some((role, _)) = worded {
            *role = Role::Name;
        } else if layout.roles[0] == Role::Other {
            layout.roles[0] = Role::Name;
        }
    }
    Ok(Some((layout, index + 1)))
}

fn as_header(line: &str, wanted: Wanted) -> Option<Layout> {
    if wanted.pasted(line).is_some_and(|place| place.is_ok()) {
        return None;
    }
    Delimiter::ALL.into_iter().find_map(|delimiter| {
        let titles = titles(line, delimiter);
        let mut roles: Vec<Role> = titles
            .iter()
            .map(|title| Role::of(title, wanted.extra))
            .collect();
        let axes = roles
            .iter()
            .filter(|role| matches!(role, Role::Position(_)))
            .count();
        let has_point =
            roles.len() >= 2 && roles.contains(&Role::Point) && delimiter != Delimiter::SPACES;
        if (axes < 2 && !has_point) || count_numbers(&titles) >= 2 {
            return None;
        }
        // Of several clocks, seconds serve best: a frame need not be a step.
        let times = (0..roles.len()).filter(|&index| roles[index] == Role::Time && wanted.time);
        let mut units: Vec<Unit> = titles.iter().map(|title| Unit::of_title(title)).collect();
        let time = times.min_by_key(|&index| {
            units[index]
                .clock
                .is_some_and(|clock| clock.unit != TimeUnit::Seconds)
        });
        let name = roles.iter().position(|role| *role == Role::Name);
        for (index, role) in roles.iter_mut().enumerate() {
            match role {
                Role::Time if Some(index) != time => *role = Role::Other,
                Role::Name if Some(index) != name => *role = Role::Other,
                Role::Point if axes >= 2 => *role = Role::Other,
                _ => {}
            }
        }
        // A unit that is named once holds for every axis.
        for kind in [Role::Position, Role::Velocity] {
            let is_kind = |index: &usize| (0..3).any(|axis| roles[*index] == kind(axis));
            let columns = (0..roles.len()).filter(is_kind);
            let shared = columns
                .clone()
                .fold(Unit::default(), |unit, index| unit.or(units[index]));
            columns.for_each(|index| units[index] = units[index].or(shared));
        }
        for (unit, role) in units.iter_mut().zip(&roles) {
            if matches!(role, Role::Other | Role::Name) {
                *unit = Unit::default();
            }
        }
        Some(Layout {
            units,
            header: Some(line.to_owned()),
            ..Layout::new(wanted, delimiter, roles)
        })
    })
}

/// The cells of a header. Between spaces, `time (s)` is one title.
pub fn titles(line: &str, delimiter: Delimiter) -> Cells<'_> {
    let mut titles = cells(line.strip_prefix("# ").unwrap_or(line), delimiter);
    titles.dedup_by(|unit, title| {
        let is_unit = delimiter == Delimiter::SPACES && unit.starts_with(['(', '[']);
        if is_unit {
            title.to_mut().push_str(unit);
        }
        is_unit
    });
    titles
}

fn check_columns(roles: &[Role], wanted: Wanted) -> Result<()> {
    let count = |wanted: Role| roles.iter().filter(|role| **role == wanted).count();
    for (axis, name) in AXES.into_iter().enumerate() {
        let is_needed = match wanted.dimensions {
            Dimensions::Either if wanted.is_list() => axis == 0,
            dimensions => axis < 2 || dimensions == Dimensions::Three,
        };
        match (count(Role::Position(axis)), count(Role::Velocity(axis))) {
            (0, _) if is_needed && count(Role::Point) == 0 => {
                bail!("the header names no `{name}` column")
            }
            (2.., _) => bail!("the header names two `{name}` columns"),
            (_, 2..) => bail!("the header names two `v{name}` columns"),
            _ => {}
        }
    }
    if count(Role::Point) > 1 {
        bail!("the header names two columns of coordinates");
    }
    Ok(())
}

/// A way to read the sample's lines, with the first line that it fits and how many it does.
#[derive(Clone)]
struct Vote {
    delimiter: Delimiter,
    roles: Result<Vec<Role>>,
    line: u64,
    count: usize,
}

/// Takes the layout that most lines share.
fn without_header(sample: &Sample, wanted: Wanted) -> Result<Option<(Layout, usize)>> {
    let is_row = |text: &str| !is_comment(text) && wanted.pasted(text).is_none();
    let mut votes: Vec<Vote> = Vec::new();
    for delimiter in Delimiter::ALL {
        for &(line, text) in sample.iter().filter(|(_, text)| is_row(text)) {
            let Some(roles) = guess_roles(text, delimiter, wanted) else {
                continue;
            };
            match votes
                .iter_mut()
                .find(|vote| vote.delimiter == delimiter && vote.roles == roles)
            {
                Some(vote) => vote.count += 1,
                None => votes.push(Vote {
                    delimiter,
                    roles,
                    line,
                    count: 1,
                }),
            }
        }
    }
    // Rows without a name also fit the layout that has one, and so vote for it.
    let score = |Vote {
                     delimiter,
                     roles,
                     count,
                     ..
                 }: &Vote| {
        let named = roles
            .as_ref()
            .ok()
            .filter(|roles| roles.contains(&Role::Name));
        let bare = named.map(|roles| {
            roles
                .iter()
                .copied()
                .filter(|role| *role != Role::Name)
                .collect()
        });
        let unnamed = votes.iter().find(|vote| {
            vote.delimiter == *delimiter
                && bare.is_some()
                && vote.roles.as_ref().ok() == bare.as_ref()
        });
        Reverse((count + unnamed.map_or(0, |vote| vote.count), roles.is_ok()))
    };
    let holds_place = |text: &str| {
        let is_typed = Place::read(text)
            .is_ok_and(|place| !place.point.flat || wanted.dimensions != Dimensions::Three);
        !is_rule(text) && (is_typed || wanted.pasted(text).is_some())
    };
    let layout = match votes.iter().min_by_key(|vote| score(vote)).cloned() {
        Some(Vote {
            delimiter,
            roles: Ok(roles),
            ..
        }) => Layout::new(wanted, delimiter, roles),
        Some(Vote {
            roles: Err(error),
            line,
            ..
        }) => return Err(error.within(format_args!("line {line}"))),
        None if wanted.is_list() && sample.iter().any(|(_, text)| holds_place(text)) => {
            Layout::new(wanted, Delimiter::SPACES, Vec::new())
        }
        None => return Ok(None),
    };
    let preamble = count_titles(sample, &layout)?;
    Ok(Some((layout, preamble)))
}

/// The columns that one row suggests: a run of numbers, with a name before or after it.
fn guess_roles(line: &str, delimiter: Delimiter, wanted: Wanted) -> Option<Result<Vec<Role>>> {
    let cells = &cells(line, delimiter);
    if let [time, point] = &cells[..]
        && wanted.time
        && is_number(time)
        && !is_number(point)
        && point.parse::<Coordinates>().is_ok()
    {
        return Some(Ok(vec![Role::Time, Role::Point]));
    }
    let numeric: Vec<bool> = cells.iter().map(|cell| is_number(cell)).collect();
    let run = numeric
        .chunk_by(|a, b| a == b)
        .filter(|run| run[0])
        .map(<[bool]>::len)
        .max()?;
    let start = numeric
        .windows(run)
        .position(|window| !window.contains(&false))?;
    let leading = usize::from(wanted.time) + wanted.extra.len();
    let axes = match (run.saturating_sub(leading), wanted.dimensions) {
        (..2, _) | (2, Dimensions::Three) => return None,
        // In `base 100, 64, 200` the name's cell holds X.
        (2, dimensions)
            if wanted.is_list() && Place::read(line).is_ok_and(|place| !place.point.flat) =>
        {
            match (check_name(&cells[0]), dimensions) {
                (Ok(()), _) => return None,
                (Err(_), Dimensions::Two) => 2,
                (Err(error), _) => return Some(Err(error)),
            }
        }
        (3, Dimensions::Two) | (4.., _) => {
            let commas = if delimiter == Delimiter(',') {
                ", or use semicolons if the commas are decimal"
            } else {
                ""
            };
            return Some(Err(Error::new(format_args!(
                "{run} numbers in a row, and no header to say which is which; add one, such as {}{commas}",
                columns(wanted, delimiter)
            ))));
        }
        (axes, _) => axes,
    };
    let (mut before, mut after) = (start, cells.len() - start - run);
    if delimiter == Delimiter::SPACES {
        (before, after) = (before.min(1), after.min(1));
    }
    let mut roles = vec![Role::Other; before];
    roles.extend(wanted.time.then_some(Role::Time));
    roles.extend((0..wanted.extra.len()).map(Role::Extra));
    roles.extend((0..axes).map(Role::Position));
    roles.extend(vec![Role::Other; after]);
    let name =
        (0..roles.len()).find(|&index| roles[index] == Role::Other && !cells[index].is_empty());
    if let Some(index) = name {
        roles[index] = Role::Name;
    }
    Some(Ok(roles))
}

/// How many lines at the top are titles. A line that is partly numbers is a bad row, not a title.
fn count_titles(sample: &Sample, layout: &Layout) -> Result<usize> {
    for (index, &(line, text)) in sample.iter().enumerate() {
        let cells = cells(text, layout.delimiter);
        let full = cells.len() == layout.roles.len() && layout.delimiter != Delimiter::SPACES;
        match (layout.row(text), count_numbers(&cells)) {
            (Ok(None), _) => {}
            (Ok(Some(_)), _) | (_, 2..) => return Ok(index),
            _ if layout.wanted.pasted(text).is_some() => return Ok(index),
            // A quoted name may go on in the next line.
            _ if layout.delimiter.split(text).is_err() => return Ok(index),
            _ if layout.roles.is_empty()
                && text.contains([',', ';'])
                && count_digit_groups(text) >= 2 =>
            {
                return Ok(index);
            }
            (_, 1) if full => return Ok(index),
            (_, 0) if full && cells.len() > 2 => bail!(
                "line {line} looks like a header, but its columns are not named {}",
                columns(layout.wanted, layout.delimiter)
            ),
            _ => {}
        }
    }
    Ok(0)
}

/// The unit that the time column's title names, or else its first cell that has one.
fn time_unit(rows: &Sample, layout: &Layout) -> Option<TimeUnit> {
    let Some(column) = layout.roles.iter().position(|role| *role == Role::Time) else {
        return layout.wanted.time.then_some(TimeUnit::Frames);
    };
    let in_cell = |(_, text): &(u64, &str)| {
        Unit::split(cells(text, layout.delimiter).get(column)?)
            .1
            .clock
    };
    let clock = layout.units[column]
        .clock
        .or_else(|| rows.iter().find_map(in_cell));
    clock.map(|clock| clock.unit)
}

fn decimal_mark(rows: &Sample, layout: &Layout) -> DecimalMark {
    let mut shown = Vec::new();
    for (_, text) in rows
        .iter()
        .filter(|(_, text)| layout.wanted.pasted(text).is_none())
    {
        let cells = cells(text, layout.delimiter);
        let columns = cells.iter().enumerate().filter(|(index, _)| {
            // Between spaces, a long name shifts the columns.
            layout.delimiter == Delimiter::SPACES || layout.roles.get(*index) != Some(&Role::Name)
        });
        shown.extend(columns.filter_map(|(_, cell)| DecimalMark::shown_by(cell)));
    }
    match (shown.contains(&'.'), shown.contains(&',')) {
        (true, false) => DecimalMark::Point,
        (false, true) => DecimalMark::Comma,
        (false, false) if layout.delimiter != Delimiter(';') => DecimalMark::LikelyPoint,
        _ => DecimalMark::Unknown,
    }
}
