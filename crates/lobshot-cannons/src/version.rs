//! Versions of the mod, and of the Create mod beneath it.

use std::fmt;

/// A release of Create Big Cannons. The numbering jumps from 0.5.4.a to 5.5.0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ModVersion {
    numbers: [u16; 3],
    /// The "b" of 0.5.3.b.
    letter: Option<char>,
}

/// The order of gravity, drag and movement in a shell's tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TickRule {
    /// Up to 0.4.1: gravity, a move, then drag.
    MoveThenDrag,
    /// 0.5 to 0.5.4.a: gravity, drag, then a move at the tick's mean velocity.
    GravityThenDrag,
    /// From 5.5.0: drag, gravity, then a move at the tick's mean velocity.
    DragThenGravity,
}

/// What a version string or the name of the mod's jar tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Release {
    /// The mod's own version.
    pub version: ModVersion,
    /// The 20 of Minecraft 1.20.1, if it names a version of the game.
    pub minecraft: Option<u16>,
    /// Whether nobody named it, so that the server may well run an older one.
    pub assumed: bool,
}

/// A string that names no release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnknownVersion {
    /// No release has that number.
    Number {
        /// The release that was most likely meant.
        nearest: ModVersion,
    },
    /// It names Create, whose old numbers look just like this mod's.
    Create,
    /// It names the jar of some other mod.
    OtherMod,
}

impl fmt::Display for UnknownVersion {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whose = match self {
            Self::Number { nearest } => return write!(out, "the nearest is `{nearest}`"),
            Self::Create => "Create's",
            Self::OtherMod => "another mod's",
        };
        write!(
            out,
            "that is {whose} jar, and this mod's begins with `createbigcannons`"
        )
    }
}

impl std::error::Error for UnknownVersion {}

impl ModVersion {
    /// The newest release known. Later 5.x releases are taken to fly the same way.
    pub const NEWEST: Self = Self::new(5, 11, 7);

    pub(crate) const V0_5_0: Self = Self::new(0, 5, 0);
    pub(crate) const V0_5_1: Self = Self::new(0, 5, 1);
    pub(crate) const V0_5_2: Self = Self::new(0, 5, 2);
    pub(crate) const V0_5_2_A: Self = Self::V0_5_2.lettered('a');
    pub(crate) const V0_5_3: Self = Self::new(0, 5, 3);
    pub(crate) const V0_5_3_A: Self = Self::V0_5_3.lettered('a');
    pub(crate) const V0_5_3_B: Self = Self::V0_5_3.lettered('b');
    pub(crate) const V0_5_4: Self = Self::new(0, 5, 4);
    pub(crate) const V0_5_4_A: Self = Self::V0_5_4.lettered('a');
    pub(crate) const V5_5_0: Self = Self::new(5, 5, 0);
    pub(crate) const V5_5_1: Self = Self::new(5, 5, 1);
    pub(crate) const V5_8_0: Self = Self::new(5, 8, 0);
    pub(crate) const V5_9_0: Self = Self::new(5, 9, 0);
    pub(crate) const V5_11_0: Self = Self::new(5, 11, 0);
    pub(crate) const V5_11_2: Self = Self::new(5, 11, 2);
    pub(crate) const V5_11_4: Self = Self::new(5, 11, 4);

    /// One release from each span within which nothing that bears on aiming changed.
    pub const DISTINCT: &[Self] = &[
        Self::NEWEST,
        Self::V5_11_2,
        Self::V5_9_0,
        Self::V5_8_0,
        Self::new(5, 6, 0),
        Self::V5_5_0,
        Self::V0_5_4,
        Self::V0_5_3_B,
        Self::V0_5_3_A,
        Self::V0_5_3,
        Self::V0_5_2_A,
        Self::V0_5_2,
        Self::V0_5_1,
        Self::V0_5_0,
        Self::new(0, 4, 1),
    ];

    const fn new(major: u16, minor: u16, patch: u16) -> Self {
        Self {
            numbers: [major, minor, patch],
            letter: None,
        }
    }

    const fn lettered(self, letter: char) -> Self {
        Self {
            numbers: self.numbers,
            letter: Some(letter),
        }
    }

    /// How this release moves a shell.
    pub fn tick_rule(self) -> TickRule {
        if self >= Self::V5_5_0 {
            TickRule::DragThenGravity
        } else if self >= Self::V0_5_0 {
            TickRule::GravityThenDrag
        } else {
            TickRule::MoveThenDrag
        }
    }

    /// Whether `drag` is the fraction of speed lost in a tick (0.01), not the fraction kept (0.99).
    pub fn drag_is_loss(self) -> bool {
        self >= Self::V5_5_0
    }

    /// Whether a shell fired from a ship takes on the ship's velocity.
    pub fn inherits_ship_velocity(self) -> bool {
        self >= Self::V5_11_4
    }

    /// Whether gravity and drag depend on the dimension.
    pub fn has_dimensions(self) -> bool {
        self >= Self::V0_5_2
    }

    /// The version of Create that this release is built on.
    pub fn usual_create(self) -> CreateVersion {
        if self >= Self::V5_9_0 {
            CreateVersion::V6
        } else if self >= Self::V0_5_2 {
            CreateVersion::V0_5_1
        } else {
            CreateVersion::V0_5_0
        }
    }

    /// Reads "5.6", "0.5.3.b" or "0.5.3b".
    fn from_word(word: &str) -> Option<Self> {
        let word = word.strip_prefix('v').unwrap_or(word);
        let letter = word.chars().next_back().filter(char::is_ascii_lowercase);
        let digits = match letter {
            Some(_) => word[..word.len() - 1].trim_end_matches('.'),
            None => word,
        };
        let numbers: Result<Vec<u16>, _> = digits.split('.').map(str::parse).collect();
        let numbers = match numbers.ok()?[..] {
            [major, minor] => [major, minor, 0],
            [major, minor, patch] => [major, minor, patch],
            _ => return None,
        };
        Some(Self { numbers, letter })
    }

    fn checked(self) -> Result<Self, UnknownVersion> {
        let nearest = match self.numbers {
            [0, 1..=4, _] | [0, 5, 0..=4] | [5, 5..=u16::MAX, _] => return Ok(self),
            // The two numberings are easily mixed up.
            [0, 5, minor @ 5..=11] => Self::new(5, minor, 0),
            [5, patch @ 0..=4, _] => Self::new(0, 5, patch),
            _ => Self::NEWEST,
        };
        Err(UnknownVersion::Number { nearest })
    }
}

impl fmt::Display for ModVersion {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [major, minor, patch] = self.numbers;
        write!(out, "{major}.{minor}.{patch}")?;
        self.letter
            .map_or(Ok(()), |letter| write!(out, ".{letter}"))
    }
}

impl serde::Serialize for ModVersion {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Release {
    /// The release in a file's name, if that is the mod's own jar.
    pub fn of_jar(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let is_own = name.ends_with(".jar") && mod_name(&name).contains(OWN_NAME);
        name.parse().ok().filter(|_| is_own)
    }

    /// Whether steel and nethersteel stand two more charges. 5.11.0 raised them, but on Minecraft
    /// 1.20.1 the change took effect only in 5.11.2.
    pub(crate) fn has_stronger_steel(self) -> bool {
        let is_late = self.minecraft.is_some_and(|minor| minor <= 20);
        self.version >= ModVersion::V5_11_2 || self.version >= ModVersion::V5_11_0 && !is_late
    }

    /// Whether the server may lack the stronger steel for all that is known of it.
    pub(crate) fn may_predate_stronger_steel(self) -> bool {
        self.assumed || self.version < ModVersion::V5_11_2 && self.minecraft.is_none()
    }
}

/// What the name of the mod's jar holds, however it is punctuated.
const OWN_NAME: &str = "bigcannons";

/// The letters before the first digit of a lower-case file name.
fn mod_name(text: &str) -> String {
    let start = text.chars().take_while(|letter| !letter.is_ascii_digit());
    start.filter(char::is_ascii_lowercase).collect()
}

impl Default for Release {
    /// The newest release, as an assumption.
    fn default() -> Self {
        Self {
            assumed: true,
            ..ModVersion::NEWEST.into()
        }
    }
}

impl From<ModVersion> for Release {
    fn from(version: ModVersion) -> Self {
        Self {
            version,
            minecraft: None,
            assumed: false,
        }
    }
}

impl std::str::FromStr for Release {
    type Err = UnknownVersion;

    /// Reads a version as launchers, tags and jar names spell it: `5.6.0`, `beta-0.5`,
    /// `v5.6.0+mc.1.18.2`, `createbigcannons-forge-1.20.1-0.5.3.b.jar` or `latest`.
    fn from_str(text: &str) -> Result<Self, UnknownVersion> {
        let text = text.trim().to_ascii_lowercase();
        if text == "latest" {
            return Ok(ModVersion::NEWEST.into());
        }
        let text = text.rsplit(['/', '\\']).next().unwrap_or(&text);
        match mod_name(text).as_str() {
            "create" | "createfabric" | "createforge" | "createmc" => {
                return Err(UnknownVersion::Create);
            }
            "" | "v" | "cbc" => {}
            name if text.ends_with(".jar")
                && !text.contains(OWN_NAME)
                && !name.contains(OWN_NAME) =>
            {
                return Err(UnknownVersion::OtherMod);
            }
            _ => {}
        }
        let (minecraft, own): (Vec<_>, Vec<_>) = (text.trim_end_matches(".jar"))
            .split(['-', '+', '_', ' '])
            .map(|word| word.trim_start_matches("mc").trim_start_matches('.'))
            .filter_map(ModVersion::from_word)
            .partition(|version| version.numbers[0] == 1);
        let nearest = ModVersion::NEWEST;
        Ok(Self {
            version: (own.first().ok_or(UnknownVersion::Number { nearest })?).checked()?,
            minecraft: minecraft.first().map(|version| version.numbers[1]),
            assumed: false,
        })
    }
}

/// A version of Create, which decides how a Sequenced Gearshift rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CreateVersion {
    /// 0.5.0 and its lettered patches.
    V0_5_0,
    /// 0.5.1 and its lettered patches.
    V0_5_1,
    /// 6.0 and later.
    V6,
}

impl CreateVersion {
    /// Every version, oldest first.
    pub const ALL: [Self; 3] = [Self::V0_5_0, Self::V0_5_1, Self::V6];

    /// The version as players write it.
    pub fn name(self) -> &'static str {
        match self {
            Self::V0_5_0 => "0.5.0",
            Self::V0_5_1 => "0.5.1",
            Self::V6 => "6",
        }
    }

    /// Reads `0.5.1`, `0.5.1.j`, `6`, `6.0.8` or the name of Create's jar.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_ascii_lowercase();
        let mut words = text.trim_end_matches(".jar").split(['-', '+', '_', ' ']);
        words.find_map(
            |word| match ModVersion::from_word(word).map(|found| found.numbers) {
                Some([0, 5, 0]) => Some(Self::V0_5_0),
                Some([0, 5, 1]) => Some(Self::V0_5_1),
                Some([6, ..]) => Some(Self::V6),
                _ => matches!(word, "6" | "v6").then_some(Self::V6),
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_versions_as_they_are_published() {
        for (text, version, old_minecraft) in [
            ("5.6.0", "5.6.0", false),
            (" V5.6 ", "5.6.0", false),
            ("v5.6.0+mc.1.18.2", "5.6.0", true),
            ("beta-0.5", "0.5.0", false),
            ("beta-0.4.1", "0.4.1", false),
            ("0.5.3b", "0.5.3.b", false),
            (
                "createbigcannons-forge-1.20.1-0.5.3.b.jar",
                "0.5.3.b",
                false,
            ),
            (
                "createbigcannons-forge-1.18.2-0.5.1.a-nightly-1c78f14",
                "0.5.1.a",
                true,
            ),
            (
                "createbigcannons-5.11.4-mc.1.20.1-forge.jar",
                "5.11.4",
                false,
            ),
            ("5.12.0", "5.12.0", false),
        ] {
            let release: Release = text.parse().unwrap();
            assert_eq!(release.version.to_string(), version, "{text}");
            assert_eq!(release.minecraft == Some(18), old_minecraft, "{text}");
        }
    }

    #[test]
    fn an_unknown_version_names_the_nearest() {
        let newest = ModVersion::NEWEST.to_string();
        for (text, nearest) in [
            ("0.5.6", "5.6.0"),
            ("5.3.0", "0.5.3"),
            ("1.20.1", &newest),
            ("9.9.9", &newest),
            ("banana", &newest),
            ("é", &newest),
            ("", &newest),
        ] {
            let error = text.parse::<Release>().unwrap_err();
            assert_eq!(error.to_string(), format!("the nearest is `{nearest}`"));
        }
    }

    #[test]
    fn other_mods_jars_name_no_release() {
        for (text, error) in [
            ("create-1.20.1-0.5.1.f.jar", UnknownVersion::Create),
            (
                "mods/create-fabric-0.5.1-f-build.1417+mc1.20.1.jar",
                UnknownVersion::Create,
            ),
            ("Create 0.5.1", UnknownVersion::Create),
            ("更多炮弹-cbcmoreshells-0.2.5.jar", UnknownVersion::OtherMod),
        ] {
            assert_eq!(text.parse::<Release>(), Err(error), "{text}");
            assert_eq!(Release::of_jar(text), None);
        }
        let renamed = Release::of_jar("[火炮] CreateBigCannons-5.8.2-mc.1.20.1-forge.jar").unwrap();
        assert_eq!(renamed.version.to_string(), "5.8.2");
    }

    #[test]
    fn versions_sort_by_number_then_letter() {
        assert!(ModVersion::DISTINCT.is_sorted_by(|newer, older| newer > older));
    }

    #[test]
    fn reads_create_versions() {
        assert_eq!(CreateVersion::parse("0.5.1.j"), Some(CreateVersion::V0_5_1));
        assert_eq!(
            CreateVersion::parse("create-1.18.2-0.5.0.i.jar"),
            Some(CreateVersion::V0_5_0)
        );
        assert_eq!(CreateVersion::parse("6.0.8"), Some(CreateVersion::V6));
        assert_eq!(CreateVersion::parse("6"), Some(CreateVersion::V6));
        assert_eq!(CreateVersion::parse("0.4"), None);
    }
}
