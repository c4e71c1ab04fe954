//! What a player should know of a shot before firing it, beyond the hazards of its load.

use glam::DVec3;

use crate::advice::{Advice, Scope};
use crate::cannon::Cannon;
use crate::clearance::Graze;
use crate::fuze::FuzeKind;
use crate::gearshift::Rounding;
use crate::gunner::{Gunner, Loaded};
use crate::load::Load;
use crate::mark::Mark;
use crate::shot::Shot;
use crate::turning::Steering;

/// A shot will probably miss if it is expected to end farther from the target than this, in blocks.
pub const HIT_BLOCKS: f64 = 5.0;
/// A shell that passes this near hits whatever stands at the target, wherever it would land.
pub(crate) const GRAZE_BLOCKS: f64 = 1.0;
/// Beyond this many blocks a shell may leave the chunks that its gunner keeps loaded.
const LOADED_BLOCKS: f64 = 96.0;
/// No spread needs more barrel than this to settle, in blocks.
const MAX_ADDED_BLOCKS: u32 = 200;

/// The greatest of the reasons why a shot will probably miss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MissCause {
    /// The cannon's spread. [`Gunner::cure`] finds the length that tightens it.
    Scatter,
    /// Angles that the mount cannot reach.
    Turning,
    /// Physics that no landing has measured at such a range.
    Physics,
    /// The land, a wall or water, which stops most shells. The shot's `graze` says where.
    Land,
}

/// The longer cannon with which a load scatters least.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cure {
    /// Its length.
    pub length: u32,
    /// Its blocks ahead of the shell, if the cannon's were given.
    pub barrels: Option<u32>,
}

impl Cure {
    /// Gives `cannon` this length, and tells what the charges of `load` then do.
    fn load_in(self, cannon: &mut Cannon, load: &Load) -> Load {
        (cannon.length, cannon.barrels) = (self.length, self.barrels);
        cannon.load(load.charges.unwrap_or(0))
    }
}

/// Something that may spoil a shot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Caution {
    /// The ship moves, but this release's shells do not take on its velocity.
    ShipLeftOut,
    /// The gearshifts overshoot by an amount that depends on their speed, which is not known.
    NeedsRpm,
    /// No plan ends within the tolerance.
    TurnIsOff,
    /// The way round the yaw limits is longer than one gearshift's instructions go.
    TurnIsTooLong,
    /// The fuze has no setting for this flight.
    NoSetting(FuzeKind),
    /// The fuze's best setting bursts the shell far from where it was wanted.
    BurstIsOff,
    /// Shells stall in chunks that are not loaded.
    KeepChunksLoaded,
    /// Shells load chunks themselves, but stall over land that was never generated.
    LandMustExist,
    /// Some shells scatter into what the exact path clears.
    Grazes(Graze),
    /// The barrel passes through a block or a wall at this point.
    BarrelInLand([f64; 3]),
}

impl Shot<'_> {
    /// Why it will probably miss, if it will.
    pub fn probable_miss(&self) -> Option<MissCause> {
        let miss = self.miss;
        if self.graze.is_some_and(|graze| graze.share >= 0.5) && miss.expected > HIT_BLOCKS {
            return Some(MissCause::Land);
        }
        let cause = if miss.scatter >= miss.turning.max(miss.physics) {
            MissCause::Scatter
        } else if miss.turning >= miss.physics {
            MissCause::Turning
        } else {
            MissCause::Physics
        };
        // A few shells that stop far short add much to the mean square, but the others still hit.
        let in_the_open = DVec3::new(miss.turning, miss.scatter, miss.physics).length();
        (in_the_open > HIT_BLOCKS && miss.passing > GRAZE_BLOCKS).then_some(cause)
    }
}

impl Gunner {
    /// The shortest cannon that scatters `load` least, of those in which it is safe and which the
    /// server allows.
    pub fn cure(&self, load: &Load) -> Option<Cure> {
        let (cannon, limit) = (&self.cannon, self.cannon.config.length_limit());
        // The breech is one more block. A cannon that is past the limit shows that it was raised.
        let room = limit
            .checked_sub(cannon.length)
            .map_or(u32::MAX, |room| room.saturating_sub(1));
        let grown = |added: &u32| Cure {
            length: cannon.length + added,
            barrels: cannon.barrels.map(|barrels| barrels + added),
        };
        let mut longer = cannon.clone();
        let mut with = |added: &u32| grown(added).load_in(&mut longer, load);
        // Each added block can only bring a hazard nearer and the spread lower, so both bisect.
        let added = Vec::from_iter(1..=room.min(MAX_ADDED_BLOCKS));
        let safe = &added[..added.partition_point(|added| with(added).hazards.is_empty())];
        let least = with(safe.last()?).spread;
        let added = safe.get(safe.partition_point(|added| with(added).spread > least))?;
        (least < load.spread).then(|| grown(added))
    }

    /// The blocks by which `load` scatters round `target` after `cure`. It is aimed anew, since a
    /// longer barrel may have no shot within the mount's limits or past a wall.
    pub fn scatter_after(&self, cure: Cure, load: &Load, target: &Mark) -> Option<f64> {
        let mut longer = self.cannon.clone();
        let load = cure.load_in(&mut longer, load);
        let loaded = Loaded::new(&longer, load).ok()?;
        let mut trial = Advice::default();
        self.try_load(&loaded, &self.aim_point(target), Scope::Shots, &mut trial);
        trial
            .shots
            .iter()
            .map(|shot| shot.miss.scatter)
            .reduce(f64::min)
    }

    /// The cautions that hold for every target.
    pub fn standing_cautions(&self) -> Vec<Caution> {
        let is_left_out = self.shooter.velocity != [0.0; 3] && self.cannon.game().inherit == 0.0;
        let overshoots = self.cannon.has_shafts() && self.gearing().rounding != Rounding::Exact;
        let needs_rpm = overshoots && self.steering() == Steering::Goggles;
        let cautions = [
            is_left_out.then_some(Caution::ShipLeftOut),
            needs_rpm.then_some(Caution::NeedsRpm),
        ];
        cautions.into_iter().flatten().collect()
    }

    /// The further cautions for firing `shot`.
    pub fn cautions(&self, shot: &Shot) -> Vec<Caution> {
        let turn_is_off = shot.turn.plans.is_some() && !shot.turn.within_tolerance;
        let fuze = match (self.orders.burst.map(|burst| burst.kind), shot.fuze) {
            (None | Some(FuzeKind::Impact), _) => None,
            (Some(kind), None) => Some(Caution::NoSetting(kind)),
            (_, Some(fuze)) => (!fuze.serves).then_some(Caution::BurstIsOff),
        };
        let way = DVec3::from(shot.meets) - DVec3::from(self.shooter.pivot);
        let chunks = (way.with_y(0.0).length() > LOADED_BLOCKS).then_some(
            match self.cannon.config.chunkloading {
                true => Caution::LandMustExist,
                false => Caution::KeepChunksLoaded,
            },
        );
        let is_seen = |caution: &Caution| {
            *caution == Caution::LandMustExist && self.surroundings.land.is_some()
        };
        let barrel = self.barrel_stop(&shot.flight, shot.loaded.gun.barrel());
        [
            shot.graze
                .filter(|_| shot.probable_miss() != Some(MissCause::Land))
                .map(Caution::Grazes),
            barrel.map(Caution::BarrelInLand),
            turn_is_off.then_some(if shot.turn.is_cut_short {
                Caution::TurnIsTooLong
            } else {
                Caution::TurnIsOff
            }),
            fuze,
            chunks.filter(|caution| !is_seen(caution)),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}
