//! Places as people type them: two or three numbers, perhaps with labels and a name.

use std::ops::Range;

use super::Place;
use crate::coordinates::is_coordinate;
use crate::numbers::Per;
use crate::text::quoted;
use crate::{Coordinates, Result, bail};

/// `x: 1 y: 2 z: 3` or `X=1, Z=3`, with the labels in any order.
pub fn labelled(line: &str) -> Option<Result<Place>> {
    let (line, per) = Per::split(line).ok()?;
    let (mut words, mut count, mut span) = ([None; 3], 0, line.len()..0);
    for (start, label) in line.match_indices(['x', 'y', 'z', 'X', 'Y', 'Z']) {
        if line[..start].ends_with(char::is_alphabetic) {
            continue;
        }
        let after = line[start + 1..].trim_start();
        let value = after.trim_start_matches([':', '=', ' ']);
        let end = value.find(|letter: char| letter.is_whitespace() || ";/)]}\"".contains(letter));
        let mut word = &value[..end.unwrap_or(value.len())];
        // A comma is decimal only if a digit follows it.
        let is_separator = |&(comma, _): &(usize, &str)| {
            !word[comma + 1..].starts_with(|next: char| next.is_ascii_digit())
        };
        if let Some((comma, _)) = word.match_indices(',').find(is_separator) {
            word = &word[..comma];
        }
        if is_coordinate(word) || after.starts_with([':', '=']) {
            let axis = usize::from(label.as_bytes()[0].to_ascii_lowercase() - b'x');
            (words[axis], count) = (Some(word), count + 1);
            span = span.start.min(start)..line.len() - value.len() + word.len();
        }
        if count > 3 {
            break;
        }
    }
    let read = match (words, count) {
        ([Some(x), Some(y), Some(z)], 3) => Coordinates::from_words(&[x, y, z]),
        ([Some(x), None, Some(z)], 2) => Coordinates::from_words(&[x, "~", z]),
        ([Some(x), Some(y), None], 2) => Coordinates::from_words(&[x, y]),
        (_, 0 | 1) => return None,
        _ => Err(crate::Error::new("give x, y and z once each")),
    };
    Some(read.map(|point| Place {
        name: name_from(&[&line[..span.start], &line[span.end..]]),
        ..Coordinates { per, ..point }.into()
    }))
}

/// Numbers with or without a name before or after them.
pub fn plain(line: &str) -> Result<Place> {
    let (line, per) = Per::split(line)?;
    let runs = runs_of_numbers(line);
    let count = |run: &&Range<usize>| words(&line[(*run).clone()]).len();
    if runs.iter().filter(|run| count(run) >= 3).count() > 1 {
        bail!("this holds more than one place; give one");
    }
    let run = runs.iter().max_by_key(count).cloned().unwrap_or(0..0);
    let (mut before, after) = (&line[..run.start], &line[run.end..]);
    let mut numbers = words(&line[run.clone()]);
    let is_named = |text: &str| !name_from(&[text]).is_empty();
    if numbers.len() == 4 && is_named(before) && before.ends_with(' ') {
        // In `Tower 1, 100, 64, 300` the commas show where the name ends.
        let (last_word, rest) = line[run.clone()].split_at(numbers[0].len());
        let spaced = |comma| rest.matches(comma).count();
        if rest.starts_with([',', ';']) && [0, 3].contains(&spaced(", ")) {
            before = &line[..run.start + last_word.len()];
            numbers.remove(0);
        } else {
            let name = quoted(&format!("{before}{last_word}:"));
            bail!("expected X,Y,Z but found 4 numbers; if the name ends in one, write {name}");
        }
    }
    // Beside fewer than three numbers, a word is more likely a mistyped number than a name.
    let is_plain_name = !before.trim_end().ends_with([',', ';', '/'])
        && (before.contains(':') || !before.contains(|letter: char| letter.is_ascii_digit()));
    if numbers.len() < 2 || (numbers.len() == 2 && (is_named(after) || !is_plain_name)) {
        let whole = line.trim().trim_matches(['(', ')', '[', ']', '"', '\'']);
        return Coordinates::from_words(&words(whole)).map(Place::from);
    }
    if numbers.len() == 2 && after.trim_start().starts_with([',', ';']) {
        bail!("a number is missing");
    }
    Ok(Place {
        name: name_from(&[before, after]),
        ..Coordinates {
            per,
            ..Coordinates::from_words(&numbers)?
        }
        .into()
    })
}

/// Where the line has nothing but numbers and what stands between them.
fn runs_of_numbers(line: &str) -> Vec<Range<usize>> {
    let separates = |letter: char| letter.is_whitespace() || ",;".contains(letter);
    let (mut runs, mut start, mut is_open) = (Vec::<Range<usize>>::new(), 0, false);
    // Slashes without spaces make a date, unless the line has nothing else.
    let is_bare = !line.contains(char::is_alphabetic);
    let ends_word = |letter: char| {
        separates(letter) || ":=|()[]\"".contains(letter) || (is_bare && "/'".contains(letter))
    };
    for piece in line.split_inclusive(ends_word) {
        let word = piece.trim_end_matches(ends_word);
        let hours = line[..start].strip_suffix(':');
        let is_minutes = word.len() == 2
            && hours.is_some_and(|hours| hours.ends_with(|last: char| last.is_ascii_digit()));
        let is_number = is_coordinate(word) && !is_minutes;
        if is_number {
            match runs.last_mut() {
                Some(run) if is_open => run.end = start + word.len(),
                _ => runs.push(start..start + word.len()),
            }
        }
        let goes_on = piece[word.len()..]
            .chars()
            .all(|end| separates(end) || end == '/');
        is_open = goes_on && (is_number || (is_open && ["", "/"].contains(&word)));
        start += piece.len();
    }
    runs
}

/// Splits numbers at semicolons or slashes if there are any, since a comma may then be decimal.
fn words(text: &str) -> Vec<&str> {
    let spaced: Vec<&str> = text.split_whitespace().collect();
    let is_alone =
        |word: &&str| is_coordinate(word) && !word.ends_with(',') && !word.starts_with(',');
    if text.contains([';', '/']) {
        text.split([';', '/']).collect()
    } else if !text.contains(',') || (spaced.len() == 3 && spaced.iter().all(is_alone)) {
        spaced
    } else {
        text.split(',').collect()
    }
}

/// What stands around the numbers, without the punctuation that set it apart.
pub fn name_from(parts: &[&str]) -> String {
    let is_edge = |letter: char| letter.is_whitespace() || ",;:|=\"'()[]{}@".contains(letter);
    let parts = parts
        .iter()
        .map(|part| part.trim_matches(is_edge).trim_end_matches(" -"));
    parts
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}
