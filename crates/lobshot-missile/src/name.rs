//! Rocket names: a program and its options, in the syntax of a URL's query.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use glam::DVec3;

use crate::entities::entity_id;
use crate::physics::WORLD_EDGE;
use crate::{Choice, Hardware, LIFETIME_TICKS, Law, Parts, Program, Warhead, guidance};

/// The characters that an anvil takes, the prefix `m/NN/` included.
pub const ANVIL_CHARACTERS: usize = 50;
/// Commands can name an item at greater length than an anvil can.
const MAX_BYTES: usize = 256;
const DEFAULT_FUSE: f64 = 5.0;

/// A word of a name, and its one-letter form.
type Word = (&'static str, &'static str);

const HOLD: Word = ("straightWOGravity", "w");
const STRAIGHT: Word = ("straight", "s");
const COORD: Word = ("coord", "c");
const ENTITY: Word = ("entity", "e");
const GROUND: Word = ("ground", "g");
const PROGRAMS: [Word; 5] = [HOLD, STRAIGHT, COORD, ENTITY, GROUND];

const X: Word = ("x", "x");
const Y: Word = ("y", "y");
const Z: Word = ("z", "z");
const ENT: Word = ("ent", "e");
const TOP: Word = ("top", "t");
const LAW: Word = ("law", "l");
const CLIMB: Word = ("climb", "c");
const FUSE: Word = ("fuse", "f");
const BURN: Word = ("burn", "b");
const WARHEAD: Word = ("warhead", "w");
const OPTIONS: [Word; 10] = [X, Y, Z, ENT, TOP, LAW, CLIMB, FUSE, BURN, WARHEAD];

const FLAGS: [(Word, bool); 2] = [(("true", "t"), true), (("false", "f"), false)];

fn law_word(law: Law) -> Word {
    let letter = match law {
        Law::Predict => "d",
        Law::Pursuit => "p",
        Law::Sphere => "s",
        Law::Brake => "b",
        Law::Proportional => "n",
    };
    (law.word(), letter)
}

fn warhead_word(warhead: Warhead) -> Word {
    (warhead.word(), &warhead.word()[..1])
}

/// Where a rocket is to go.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Goal {
    /// `straightWOGravity`: wherever the launch heading takes it.
    Hold,
    /// `straight`: along the launch line.
    Straight,
    /// `coord`: to a point, in blocks.
    Coord(DVec3),
    /// `entity`: to what the seeker locks.
    Entity {
        /// An entity id such as `player`; empty for any living thing.
        kind: String,
        /// Where to fly and search. Without it the seeker must lock at tick 1.
        near: Option<DVec3>,
    },
    /// `ground`: to where the crosshair meets this height, in blocks.
    Ground(f64),
}

impl Goal {
    /// Whether there is something to steer for, so that a law and a fuse apply.
    pub fn has_target(&self) -> bool {
        !matches!(self, Self::Hold | Self::Straight)
    }
}

/// What a rocket's name asks for. It parses from text with or without the prefix `m/NN/`, and
/// displays in full words without it.
///
/// ```
/// use lobshot_missile::Name;
///
/// let name: Name = "e?e=pig&t".parse()?;
/// assert_eq!(name.to_string(), "entity?ent=pig&top=true");
/// assert_eq!(name.for_anvil(7)?, "m/07/entity?ent=pig&top=true");
/// # Ok::<(), lobshot_missile::NameError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Name {
    /// Where to go.
    pub goal: Goal,
    /// Whether to come down on the target from above.
    pub top: bool,
    /// How to steer.
    pub law: Law,
    /// Blocks to climb before anything else.
    pub climb: f64,
    /// Blocks from the target within which the rocket bursts at its nearest tick.
    pub fuse: f64,
    /// The first tick without thrust. The mod does not report it.
    pub burn_ticks: u32,
    /// What bursts.
    pub warhead: Warhead,
}

/// What is wrong with a name. A player's text is quoted with its control characters escaped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NameError(String);

impl Name {
    /// The name with this goal and no options.
    pub fn new(goal: Goal) -> Self {
        Self {
            goal,
            top: false,
            law: Law::Predict,
            climb: 0.0,
            fuse: DEFAULT_FUSE,
            burn_ticks: Parts::SHIPPED.burn_ticks,
            warhead: Warhead::Tnt,
        }
    }

    /// The number NN of a name that starts with `m/NN/`, and the rest of the name.
    pub fn split_prefix(text: &str) -> Option<(u8, &str)> {
        let (digits, rest) = text.strip_prefix("m/")?.split_once('/')?;
        let two_digits = digits.len() == 2 && digits.bytes().all(|byte| byte.is_ascii_digit());
        Some((digits.parse().ok().filter(|_| two_digits)?, rest))
    }

    /// What the rocket has to carry.
    pub fn hardware(&self) -> Hardware {
        Hardware {
            warhead: self.warhead,
            seeker: match &self.goal {
                Goal::Entity { kind, .. } => Some(kind.clone()),
                _ => None,
            },
        }
    }

    /// A fresh program, for one rocket.
    pub fn program(&self) -> Box<dyn Program> {
        guidance::program(self)
    }

    /// The name in one-letter forms, without the prefix.
    pub fn short(&self) -> String {
        self.spell(|(_, letter)| letter)
    }

    /// What to type into an anvil to reach guidance server number `server` (0 to 99): full words
    /// if they fit, and letters if not.
    pub fn for_anvil(&self, server: u8) -> Result<String, NameError> {
        if server > 99 {
            return Err(NameError(format!(
                "servers are numbered 0 to 99, not {server}"
            )));
        }
        let [full, short] =
            [self.to_string(), self.short()].map(|name| format!("m/{server:02}/{name}"));
        match (full.len(), short.len()) {
            (..=ANVIL_CHARACTERS, _) => Ok(full),
            (_, ..=ANVIL_CHARACTERS) => Ok(short),
            (_, length) => Err(NameError(format!(
                "even {short} has {length} characters, and an anvil takes {ANVIL_CHARACTERS}: \
                 round the coordinates or leave out an option"
            ))),
        }
    }

    fn spell(&self, form: fn(Word) -> &'static str) -> String {
        let pair = |key: Word, value: &dyn fmt::Display| format!("{}={value}", form(key));
        let point = |at: DVec3| [pair(X, &at.x), pair(Y, &at.y), pair(Z, &at.z)];
        let (program, mut options) = match &self.goal {
            Goal::Hold => (HOLD, vec![]),
            Goal::Straight => (STRAIGHT, vec![]),
            Goal::Coord(at) => (COORD, point(*at).into()),
            Goal::Ground(height) => (GROUND, vec![pair(Y, height)]),
            Goal::Entity { kind, near } => {
                let kind = (!kind.is_empty()).then(|| pair(ENT, &escaped(kind)));
                (
                    ENTITY,
                    kind.into_iter()
                        .chain(near.iter().flat_map(|at| point(*at)))
                        .collect(),
                )
            }
        };
        let plain = Self::new(Goal::Hold);
        // The mod's own guidance server needs `top=true`; among letters the bare flag will do.
        let top = if form(TOP) == TOP.0 {
            pair(TOP, &true)
        } else {
            TOP.1.into()
        };
        let extras = [
            (self.top, top),
            (self.law != plain.law, pair(LAW, &form(law_word(self.law)))),
            (self.climb != plain.climb, pair(CLIMB, &self.climb)),
            (self.fuse != plain.fuse, pair(FUSE, &self.fuse)),
            (
                self.burn_ticks != plain.burn_ticks,
                pair(BURN, &self.burn_ticks),
            ),
            (
                self.warhead != plain.warhead,
                pair(WARHEAD, &form(warhead_word(self.warhead))),
            ),
        ];
        options.extend(
            extras
                .into_iter()
                .filter_map(|(set, text)| set.then_some(text)),
        );
        let mark = if options.is_empty() { "" } else { "?" };
        format!("{}{mark}{}", form(program), options.join("&"))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.spell(|(word, _)| word))
    }
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        if text.len() > MAX_BYTES {
            return Err(NameError(format!(
                "the name is longer than {MAX_BYTES} bytes"
            )));
        }
        let text = text.trim();
        let text = Self::split_prefix(text).map_or(text, |(_, rest)| rest);
        if text.starts_with("m/") {
            return Err(NameError(
                "the prefix is m/NN/ with two digits, as in m/07/".into(),
            ));
        }
        let (program, query) = text.split_once('?').unwrap_or((text, ""));
        let program = choose("program", program, PROGRAMS.map(|word| (word, word)))?;
        let mut query = Query::new(program, query)?;

        let mut name = Self::new(query.goal()?);
        let warheads = Warhead::ALL
            .iter()
            .map(|&warhead| (warhead_word(warhead), warhead));
        name.warhead = query.choice(WARHEAD, warheads)?.unwrap_or(name.warhead);
        if name.goal.has_target() {
            let laws = Law::ALL.iter().map(|&law| (law_word(law), law));
            name.top = query.choice(TOP, FLAGS)?.unwrap_or(name.top);
            name.law = query.choice(LAW, laws)?.unwrap_or(name.law);
            name.climb = query.number(CLIMB, 0.0..=100.0)?.unwrap_or(name.climb);
            name.fuse = query.number(FUSE, 0.0..=20.0)?.unwrap_or(name.fuse);
            name.burn_ticks = query
                .number(BURN, 2..=LIFETIME_TICKS)?
                .unwrap_or(name.burn_ticks);
        }
        match query.options.first() {
            Some(((key, _), _)) => Err(NameError(format!("{} takes no {key}=", program.0))),
            None => Ok(name),
        }
    }
}

/// Escapes a value, so that it cannot pass for further options. The colon of a namespace needs no escape.
fn escaped(value: &str) -> String {
    let escaped: String = form_urlencoded::byte_serialize(value.as_bytes()).collect();
    escaped.replace("%3A", ":")
}

/// The meaning of `text`, which is one of `choices` in either form.
fn choose<T>(
    what: &str,
    text: &str,
    choices: impl IntoIterator<Item = (Word, T)>,
) -> Result<T, NameError> {
    let mut known = Vec::new();
    for ((word, letter), meaning) in choices {
        if text.eq_ignore_ascii_case(word) || text.eq_ignore_ascii_case(letter) {
            return Ok(meaning);
        }
        known.push(word);
    }
    Err(NameError(format!(
        "unknown {what} {text:?}; there are {}",
        known.join(", ")
    )))
}

/// The options of a name that have not been read yet.
struct Query {
    program: Word,
    options: Vec<(Word, String)>,
}

impl Query {
    fn new(program: Word, query: &str) -> Result<Self, NameError> {
        let mut options: Vec<(Word, String)> = Vec::new();
        for (key, value) in form_urlencoded::parse(query.as_bytes()) {
            let key = choose("option", key.trim(), OPTIONS.map(|word| (word, word)))?;
            if options.iter().any(|(earlier, _)| *earlier == key) {
                return Err(NameError(format!("{}= is given twice", key.0)));
            }
            let bare_flag = key == TOP && value.is_empty();
            options.push((key, if bare_flag { "true" } else { value.trim() }.into()));
        }
        Ok(Self { program, options })
    }

    fn take(&mut self, key: Word) -> Option<String> {
        let index = self.options.iter().position(|(given, _)| *given == key)?;
        Some(self.options.remove(index).1)
    }

    fn choice<T>(
        &mut self,
        key: Word,
        choices: impl IntoIterator<Item = (Word, T)>,
    ) -> Result<Option<T>, NameError> {
        let text = self.take(key);
        text.map(|text| choose(&format!("{}=", key.0), &text, choices))
            .transpose()
    }

    fn number<T>(&mut self, key: Word, allowed: RangeInclusive<T>) -> Result<Option<T>, NameError>
    where
        T: FromStr + PartialOrd + fmt::Display,
    {
        let Some(text) = self.take(key) else {
            return Ok(None);
        };
        let (key, low, high) = (key.0, allowed.start(), allowed.end());
        match text.parse() {
            Ok(number) if allowed.contains(&number) => Ok(Some(number)),
            _ => Err(NameError(format!(
                "{key}= takes a number from {low} to {high}, not {text:?}"
            ))),
        }
    }

    fn coordinate(&mut self, key: Word) -> Result<f64, NameError> {
        let coordinate = self.number(key, -WORLD_EDGE..=WORLD_EDGE)?;
        coordinate.ok_or_else(|| NameError(format!("{} needs {}=", self.program.0, key.0)))
    }

    fn point(&mut self) -> Result<DVec3, NameError> {
        Ok(DVec3::new(
            self.coordinate(X)?,
            self.coordinate(Y)?,
            self.coordinate(Z)?,
        ))
    }

    fn goal(&mut self) -> Result<Goal, NameError> {
        Ok(match self.program {
            HOLD => Goal::Hold,
            STRAIGHT => Goal::Straight,
            COORD => Goal::Coord(self.point()?),
            GROUND => Goal::Ground(self.coordinate(Y)?),
            _ => {
                let kind = entity_id(&self.take(ENT).unwrap_or_default()).map_err(NameError)?;
                let placed = self.options.iter().any(|(key, _)| [X, Y, Z].contains(key));
                let near = placed.then(|| self.point()).transpose()?;
                Goal::Entity { kind, near }
            }
        })
    }
}
