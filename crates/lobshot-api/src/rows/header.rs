//! Tells what a column holds from its title.

use super::units::{Clock, Unit, words};

/// What a column holds. Axes count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Name,
    Time,
    Position(usize),
    /// All the coordinates in one cell.
    Point,
    Velocity(usize),
    Dimension,
    /// One of the numbers that the caller asked for by name.
    Extra(usize),
    Other,
}

const NAMES: &[&str] = &["name", "label", "target", "waypoint", "place"];
const TIMES: &[&str] = &["t", "time", "timestamp", "elapsed"];
const POSITIONS: &[&str] = &[
    "pos",
    "position",
    "coord",
    "coords",
    "coordinate",
    "coordinates",
    "location",
    "xyz",
];
const VELOCITIES: &[&str] = &["v", "vel", "velocity", "motion"];
/// Words that may stand beside an axis without changing its meaning.
const FILLERS: &[&str] = &[
    "", "p", "target", "world", "global", "axis", "landed", "landing",
];

/// Whether a column that is not read as a velocity may be meant as one.
pub fn suggests_velocity(title: &str) -> bool {
    let stems = [
        "d",
        "delta",
        "speed",
        "heading",
        "moving",
        "movement",
        "dir",
        "direction",
    ];
    words(title).iter().any(|word| {
        let stem = word.trim_end_matches(['x', 'y', 'z']);
        stems.contains(&stem)
            || VELOCITIES.contains(&stem)
            || word.contains("speed")
            || word.contains("veloc")
    })
}

impl Role {
    pub fn of(title: &str, extra: &[&str]) -> Self {
        let words = words(title.split(['(', '[']).next().unwrap_or(title));
        let all_in = |lists: &[&[&str]]| {
            let listed = |word: &String| lists.iter().any(|list| list.contains(&word.as_str()));
            !words.is_empty() && words.iter().all(listed)
        };
        let is_time = |word: &String| {
            TIMES.contains(&word.as_str()) || Clock::named(word).is_some_and(|_| word != "h")
        };
        let asked = extra.iter().position(|name| words == [*name]);
        match asked.map(Self::Extra).or_else(|| Self::of_axis(&words)) {
            Some(role) => role,
            None if all_in(&[&["dim", "dimension"]]) => Self::Dimension,
            None if all_in(&[NAMES]) => Self::Name,
            None if all_in(&[POSITIONS, &["target"]]) => Self::Point,
            None if !words.is_empty() && words.iter().all(is_time) => Self::Time,
            None => Self::Other,
        }
    }

    /// Reads `x`, `pos_x`, `X coordinate`, `posX`, `vx` and the like.
    fn of_axis(words: &[String]) -> Option<Self> {
        let (mut axes, mut moving) = (Vec::new(), false);
        let known = |word: &str| {
            let lists = [POSITIONS, VELOCITIES, FILLERS];
            Unit::is_word(word) || lists.iter().any(|list| list.contains(&word))
        };
        for word in words {
            let with_axis = ['x', 'y', 'z']
                .into_iter()
                .enumerate()
                .find_map(|(axis, letter)| {
                    let rest = word
                        .strip_suffix(letter)
                        .or_else(|| word.strip_prefix(letter))?;
                    // After an axis, `px` is the unit and not a second axis.
                    (known(rest) && !Unit::is_word(rest) && (axes.is_empty() || !known(word)))
                        .then_some((axis, rest))
                });
            let rest = with_axis.map_or(word.as_str(), |(_, rest)| rest);
            if !known(rest) {
                return None;
            }
            axes.extend(with_axis.map(|(axis, _)| axis));
            moving |= VELOCITIES.contains(&rest);
        }
        match axes[..] {
            [axis] if moving => Some(Self::Velocity(axis)),
            [axis] => Some(Self::Position(axis)),
            _ => None,
        }
    }
}
