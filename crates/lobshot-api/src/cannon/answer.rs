//! The advice for one target, as a front end shows it.

use glam::DVec3;
use lobshot::Target;
use lobshot_cannons::fuze::Fuze;
use lobshot_cannons::{
    Advice, Calibration, Drawing, Gunner, Hazard, Instruction, Mark, Need, PitchAndYaw, Reached,
    Refused, Ring, Scatter, Scope, Shot, Steering, TICK_SECONDS, turn_deg,
};
use serde::Serialize;

use super::checks::wrong;
use super::notes::Notes;
use super::request::CannonRequest;
use super::setup::{Assumed, Setup};
use super::spec::GunLog;
use super::warning::{Topic, Warning};
use super::words;
use crate::numbers::{short, short_vector};
use crate::world::{self, Slice};
use crate::{Result, shot};

/// One load and arc that hits.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CannonShot {
    /// The exact solution. Pitch is positive up and yaw runs from 0 (south) up to 360; on a ship,
    /// both are in the ship's frame.
    #[serde(flatten)]
    pub exact: shot::Shot,
    /// The charges to load, for a weapon that takes any.
    pub charges: Option<u32>,
    /// Degrees clockwise from the way the cannon was built, in (−180, 180].
    pub turn: f64,
    /// Whole shaft degrees from the mount's present angles, up and clockwise, where gearshifts
    /// turn by exactly their angle.
    pub shaft: Option<PitchAndYaw<i32>>,
    /// What may go wrong with the load: `burst`, `jam`, `shatter`, `misfire` or `overflow`.
    pub hazards: Vec<&'static str>,
    /// The builds with which the load is safe, unless all are. Left out in a list of targets.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<Need>,
    /// The expected blocks from a shell to the target, as a root mean square: scatter, the angles
    /// that the mount really reaches, physics that landings have left open, and the land.
    pub miss: f64,
    /// True if it will probably miss, and otherwise left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub will_miss: Option<bool>,
    /// Roughly the share of shells that scatter into the land, water or a wall well before the target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped_share: Option<f64>,
    /// Its hazards and needs, and whether it will probably miss, in a few words.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// Where a moving target will be when it is hit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meets: Option<[f64; 3]>,
    /// The ticks from reading the positions to firing, if the lead allows for the turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delay: Option<u32>,
    /// With `rpm`, what to enter in the gearshifts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gearshifts: Option<PitchAndYaw<Vec<Instruction>>>,
    /// The shot that is really fired, unless the mount is set by eye. A list has it only with
    /// `rpm` or a fixed mount.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reached: Option<Box<Reached>>,
    /// The fuze, if the shell takes one and a setting fits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fuze: Option<Fuze>,
    /// How far shells stray. Left out in a list of targets.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scatter: Option<Scatter>,
    /// What a picture needs, if the request asks for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drawing: Option<Box<Drawing>>,
    /// Its own advice and warnings, if the request asks for them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub words: Option<Box<ShotWords>>,
}

/// One shot in words.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ShotWords {
    /// What to load and set, in one line.
    pub advice: String,
    /// Its `shaft` as gearshift angles, such as `up 360+85` and `right 121`.
    pub shaft: Option<PitchAndYaw<String>>,
    /// The fuze's setting as its screen shows it, such as `3s 15t`.
    pub fuze: Option<String>,
    /// How the mount turns and what comes of it, a line each.
    pub details: Vec<String>,
    /// About this shot and the setup.
    pub warnings: Vec<Warning>,
}

/// A load or an arc that does not hit.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CannonRefused {
    /// The arc, the reason and what would work.
    #[serde(flatten)]
    pub why: shot::Refused,
    /// The load.
    pub charges: Option<u32>,
    /// If this load has no shot, one that has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub charges_that_hit: Option<u32>,
    /// For a picture: an arc that the land or a wall stops, up to there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped_path: Option<Vec<[f64; 3]>>,
}

/// What the gun's landings showed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Correction {
    /// All of it in one line.
    pub summary: String,
    /// Its figures.
    #[serde(flatten)]
    pub found: Calibration,
}

/// How to hit a target.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CannonAnswer {
    /// In order of flight time.
    pub shots: Vec<CannonShot>,
    /// Weakest load first.
    pub refused: Vec<CannonRefused>,
    /// The place in `shots` of the one to fire: the safe shot with the least expected miss, or
    /// with the fewest charges if misses are alike.
    pub recommended: Option<usize>,
    /// What to do, or why nothing hits, in one line.
    pub advice: String,
    /// About the recommended shot (without one, the shot that comes nearest to it) and the setup.
    pub warnings: Vec<Warning>,
    /// The point aimed at.
    pub target: [f64; 3],
    /// The target's own place, which lies below that point if a timed burst has a height.
    pub target_place: [f64; 3],
    /// Level blocks from the pivot to the point aimed at.
    pub distance: f64,
    /// Its blocks above the pivot.
    pub height: f64,
    /// What the gun's landings showed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub correction: Option<Correction>,
    /// The gun's `log` once the recommended shot has been fired. Give it with the next request.
    pub log: GunLog,
    /// For a picture: how far each load reaches at the target's height.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rings: Vec<Ring>,
    /// For a picture: a cut from the pivot toward the target, through any land and then each wall.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub profile: Vec<Slice>,
    /// The version, physics and place that the answer rests on.
    pub assumed: Assumed,
}

impl CannonAnswer {
    /// What the answer rests on, a line each: version, datapacks, log, correction and target.
    pub fn preamble(&self) -> Vec<String> {
        let mut lines = self.assumed.lines();
        lines.extend(
            self.correction
                .iter()
                .map(|correction| correction.summary.clone()),
        );
        let side = if self.height < 0.0 { "below" } else { "above" };
        let (distance, height) = (short(self.distance, 1), short(self.height.abs(), 1));
        let target = short_vector(&self.target, 2);
        lines.push(format!(
            "Target {target}: {distance} blocks from the pivot, {height} {side} it"
        ));
        lines
    }
}

/// Finds every load and arc that hits the target, and recommends one.
pub fn aim(request: &CannonRequest) -> Result<CannonAnswer> {
    let Some(target) = &request.target else {
        return wrong("target", "the target is missing: give it as X,Y,Z");
    };
    let (setup, gunner, log) = request.prepare()?;
    let mark = request.mark(&setup, target.point, None)?;
    Ok(answer(request, setup, &gunner, log, &mark))
}

pub(super) fn answer(
    request: &CannonRequest,
    setup: Setup,
    gunner: &Gunner,
    mut log: GunLog,
    mark: &Mark,
) -> CannonAnswer {
    let advice = gunner.advise(mark, Scope::Everything);
    let notes = Notes::new(gunner, &setup.naming, None);
    let in_words = |shot: &Shot| {
        let mut details = words::details(gunner, shot, !mark.is_still());
        let is_asked = request.choices.names_a_burst();
        let burst = shot.fuze.filter(|fuze| is_asked && fuze.serves);
        details.extend(burst.map(|fuze| format!("A fuze set to {}.", words::burst(shot, &fuze))));
        Box::new(ShotWords {
            advice: words::advice(gunner, &setup.naming, shot, mark, false),
            shaft: shot.turn.shaft.map(words::shafts),
            fuze: shot.fuze.as_ref().map(words::setting),
            details,
            warnings: setup.warnings(gunner, Some(shot)),
        })
    };
    let in_full = |shot: &Shot| CannonShot {
        needs: shot.loaded.load.needs.clone(),
        reached: (gunner.steering() != Steering::Goggles).then(|| shot.reached().into()),
        scatter: Some(shot.scatter),
        drawing: request.drawing.then(|| Box::new(shot.drawing())),
        words: request.words.then(|| in_words(shot)),
        ..CannonShot::brief(gunner, &notes, shot, mark)
    };
    let refused = refusals(&notes, &advice, request.drawing);
    let is_open = gunner.only_load().is_none();
    let headline = match (advice.leading_shot(), advice.telling_refusal()) {
        (Some(shot), _) => words::advice(gunner, &setup.naming, shot, mark, is_open),
        (_, Some(index)) => {
            let CannonRefused { why, charges, .. } = &refused[index];
            match charges.filter(|_| is_open && advice.refused[index].reason.depends_on_load()) {
                Some(charges) => {
                    let charges = words::count(charges, "charge");
                    format!("No load hits. With {charges}: {}.", why.message)
                }
                None => format!("No shot: {}.", why.message),
            }
        }
        _ => "No shot.".to_owned(),
    };
    let mut warnings = setup.warnings(gunner, advice.leading_shot());
    if let Some(index) = advice.recommended {
        log.fire(&advice.shots[index]);
    } else if request.gun.log.is_some() && advice.leading.is_some() {
        let current = setup.naming.name("current");
        let message = format!(
            "an unsafe shot is not logged; if you turn the mount for it, give {current} next time"
        );
        warnings.push(Warning::new(Topic::Turning, message));
    }
    let (pivot, target) = (gunner.shooter().pivot, advice.aim_point);
    let [x, height, z] = (DVec3::from(target) - DVec3::from(pivot)).to_array();
    let (mut rings, mut profile) = Default::default();
    if request.drawing {
        rings = gunner.rings(target);
        profile = world::profile(setup.site.as_ref(), &setup.walls, pivot, target);
    }
    CannonAnswer {
        shots: advice.shots.iter().map(in_full).collect(),
        recommended: advice.recommended,
        advice: headline,
        warnings,
        target,
        target_place: mark.position_at(0.0),
        distance: x.hypot(z),
        correction: Correction::of(gunner),
        rings,
        profile,
        assumed: setup.assumed_for(gunner),
        refused,
        height,
        log,
    }
}

/// The farthest that a cannon reaches at each height, toward the target of `answer`: with the
/// recommended load, or else with the strongest safe one.
pub fn limit_of_reach(request: &CannonRequest, answer: &CannonAnswer) -> Result<Vec<[f64; 3]>> {
    let (_, gunner, _) = request.prepare()?;
    let loaded = match answer.recommended.map(|index| answer.shots[index].charges) {
        Some(charges) => gunner
            .wanted()
            .find(|loaded| loaded.load.charges == charges),
        None => gunner.strongest(),
    };
    let (game, pivot) = (gunner.cannon().game(), gunner.shooter().pivot);
    let mut side = crate::drawing::Drawing::new(&game, pivot, answer.target);
    side.target.push(answer.target);
    loaded.inspect(|loaded| side.add_reach(&loaded.gun, gunner.shooter()));
    Ok(side.reach)
}

pub(super) fn refusals(notes: &Notes, advice: &Advice, drawing: bool) -> Vec<CannonRefused> {
    let telling = advice.telling_refusal();
    let worded = |(index, refused): (usize, &Refused)| {
        let is_telling = telling == Some(index);
        let instead = advice.instead.filter(|_| is_telling);
        let after = notes.after_refusal(refused, instead);
        CannonRefused {
            why: words::refusal(refused, after.filter(|_| is_telling)),
            charges: refused.loaded.load.charges,
            charges_that_hit: instead.and_then(|loaded| loaded.load.charges),
            stopped_path: drawing.then(|| refused.stopped_path()).flatten(),
        }
    };
    advice.refused.iter().enumerate().map(worded).collect()
}

impl CannonShot {
    /// `shot` with only what a list of targets shows.
    pub(super) fn brief(gunner: &Gunner, notes: &Notes, shot: &Shot, mark: &Mark) -> Self {
        let (flight, load) = (&shot.flight, &shot.loaded.load);
        let is_turned = gunner.shooter().rotation.is_some();
        Self {
            exact: shot::Shot {
                arc: shot.arc.name(),
                pitch: shot.heading.pitch_deg,
                yaw: shot.heading.yaw_deg,
                elevation: if is_turned {
                    lobshot_cannons::ANGLES.elevation_deg(flight.direction())
                } else {
                    shot.heading.pitch_deg
                },
                origin: flight.origin(),
                velocity: flight.velocity(),
                seconds: flight.duration() * TICK_SECONDS,
                ticks: flight.duration(),
            },
            charges: load.charges,
            turn: turn_deg(gunner.cannon().facing.yaw_deg(), shot.heading.yaw_deg),
            shaft: shot.turn.shaft,
            hazards: load.hazards.iter().map(Hazard::name).collect(),
            needs: Vec::new(),
            miss: shot.miss.expected,
            stopped_share: shot.graze.map(|graze| graze.share.min(1.0)),
            will_miss: shot.probable_miss().map(|_| true),
            note: notes.of(shot),
            meets: (!mark.is_still()).then_some(shot.meets),
            delay: shot.waits,
            gearshifts: shot
                .turn
                .plans
                .as_ref()
                .map(|plans| plans.map(|plan| plan.instructions.clone())),
            reached: gunner.steering().is_coarse().then(|| shot.reached().into()),
            fuze: shot.fuze,
            scatter: None,
            drawing: None,
            words: None,
        }
    }
}

impl Correction {
    pub(super) fn of(gunner: &Gunner) -> Option<Self> {
        let found = gunner.calibration()?.clone();
        Some(Self {
            summary: words::correction(&found),
            found,
        })
    }
}
