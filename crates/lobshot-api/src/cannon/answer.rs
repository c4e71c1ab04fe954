//! Every way to hit one target, and the one to use.

use glam::DVec3;
use lobshot::{ArcKind, Heading, Moving, Shot, State};
use lobshot_cannons::{Instruction, Scatter, turn_deg};
use serde::Serialize;

use super::battery::{Battery, Loaded};
use super::warnings::{count, hazard_name};
use super::{Assumed, CannonRequest, Correction, Drawing, Fuze, Reached, Ring, ShotWords, Warning};
use crate::numbers::{fixed, short, short_vector};
use crate::shot::Refused;
use crate::{Error, Result};

/// Something for each of a mount's two shafts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(inline))]
pub struct PitchAndYaw<T> {
    /// For the pitch shaft.
    pub pitch: T,
    /// For the yaw shaft.
    pub yaw: T,
}

impl<T> PitchAndYaw<T> {
    pub(super) fn map<U>(self, change: impl Fn(T) -> U) -> PitchAndYaw<U> {
        PitchAndYaw {
            pitch: change(self.pitch),
            yaw: change(self.yaw),
        }
    }

    pub(super) fn as_ref(&self) -> PitchAndYaw<&T> {
        PitchAndYaw {
            pitch: &self.pitch,
            yaw: &self.yaw,
        }
    }
}

/// One load and arc that hits.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CannonShot {
    /// The exact solution. Pitch is positive up and yaw runs from 0 (south) up to 360; on a ship,
    /// both are in the ship's frame.
    #[serde(flatten)]
    pub exact: crate::shot::Shot,
    /// The charges to load; `None` for a weapon that takes none.
    pub charges: Option<u32>,
    /// Degrees clockwise from the way the cannon was built, in (−180, 180].
    pub turn: f64,
    /// Shaft degrees from the mount's present angles, eight to each of its own: up, and clockwise.
    pub shaft: PitchAndYaw<f64>,
    /// What may go wrong with the load: `burst`, `jam` or `shatter`.
    pub hazards: Vec<&'static str>,
    /// Where a moving target will be when it is hit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meets: Option<[f64; 3]>,
    /// With `rpm`, what to enter in the gearshifts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gearshifts: Option<PitchAndYaw<Vec<Instruction>>>,
    /// With `rpm` or a fixed mount, the shot that is really fired.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reached: Option<Box<Reached>>,
    /// The fuze for the shot that is really fired, if the shell takes one and a setting fits.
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

/// A load or an arc that does not hit.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct CannonRefused {
    /// The arc, the reason and what would work.
    #[serde(flatten)]
    pub why: Refused,
    /// The load.
    pub charges: Option<u32>,
    /// If this load has no shot, one that has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub charges_that_hit: Option<u32>,
}

/// What hits one target, and what does not.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CannonShots {
    /// In order of flight time.
    pub shots: Vec<CannonShot>,
    /// Weakest load first.
    pub refused: Vec<CannonRefused>,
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
    /// The place in `shots` of the one to fire, which is never an unsafe load: the one that misses
    /// least if the mount cannot reach the exact angles, else the fewest charges on their low arc.
    pub recommended: Option<usize>,
    /// What to do, or why nothing hits, in one line.
    pub advice: String,
    /// About the recommended shot (without one, the shot that comes nearest to it) and the setup.
    pub warnings: Vec<Warning>,
    /// The point aimed at.
    pub target: [f64; 3],
    /// Level blocks from the pivot to it.
    pub distance: f64,
    /// Its blocks above the pivot.
    pub height: f64,
    /// What `landed` showed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub correction: Option<Correction>,
    /// For a picture: how far each load reaches at the target's height.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rings: Vec<Ring>,
    /// The version, physics and place that the answer rests on.
    pub assumed: Assumed,
}

impl CannonAnswer {
    /// What the answer rests on, a line each: version, datapacks, correction and target.
    pub fn preamble(&self) -> Vec<String> {
        let mut lines = self.assumed.lines();
        lines.extend(
            self.correction
                .iter()
                .map(|correction| correction.summary.clone()),
        );
        let side = if self.height < 0.0 { "below" } else { "above" };
        let (distance, height) = (short(self.distance, 1), short(self.height.abs(), 1));
        lines.push(format!(
            "Target {}: {distance} blocks from the pivot, {height} {side} it",
            short_vector(&self.target, 2)
        ));
        lines
    }
}

/// Finds every load and arc that hits the target, and recommends one.
pub fn aim(request: &CannonRequest) -> Result<CannonAnswer> {
    let target = request
        .target
        .as_ref()
        .ok_or_else(|| Error::new("the target is missing: give it as X,Y,Z").in_field("target"))?;
    let (battery, correction) = Battery::corrected(request)?;
    let mark = battery.mark(target.point, None)?;
    let CannonShots { mut shots, refused } = battery.every_shot(mark);
    for shot in &mut shots {
        shot.scatter = battery.scatter(shot);
        shot.drawing = request
            .drawing
            .then(|| battery.drawing(shot))
            .flatten()
            .map(Box::new);
    }
    let offset = DVec3::from(mark.position) - DVec3::from(battery.shooter.pivot);
    let distance = offset.with_y(0.0).length();
    let leading = battery.leading(&shots);
    let mut warnings = battery.standing_warnings();
    warnings.extend(battery.setup.dimension_warning(target));
    for shot in shots.iter_mut().filter(|_| request.words) {
        shot.words = Some(Box::new(battery.words(shot, &warnings, distance)));
    }
    warnings.extend(leading.map_or_else(Vec::new, |index| {
        battery.shot_warnings(&shots[index], distance)
    }));
    Ok(CannonAnswer {
        recommended: leading.filter(|&index| shots[index].hazards.is_empty()),
        advice: leading.map_or_else(
            || battery.no_shot(&refused),
            |index| advice(&shots[index], request.gun.charges.is_none()),
        ),
        rings: if request.drawing {
            battery.rings(mark.position)
        } else {
            Vec::new()
        },
        target: mark.position,
        height: offset.y,
        assumed: battery.setup.assumed,
        shots,
        refused,
        warnings,
        distance,
        correction,
    })
}

/// `best_of_all` says that every load was tried, and none is better.
pub(super) fn advice(shot: &CannonShot, best_of_all: bool) -> String {
    let angles = format!(
        "pitch {}° and yaw {}°",
        fixed(shot.exact.pitch, 2),
        fixed(shot.exact.yaw, 2)
    );
    let charges = shot.charges.map(|charges| count(charges, "charge"));
    match (charges, shot.hazards.first()) {
        (Some(charges), None) => format!("Load {charges}; set {angles}."),
        (None, None) => format!("Set {angles}."),
        (Some(charges), Some(hazard)) if best_of_all => {
            format!("No safe load hits. With {charges}, which may {hazard}, set {angles}.")
        }
        (_, Some(hazard)) => format!("This load may {hazard}. To fire it anyway, set {angles}."),
    }
}

impl Battery {
    pub fn every_shot(&self, mark: Moving) -> CannonShots {
        let mut all = CannonShots::default();
        for loaded in self.loads.iter().filter(|loaded| loaded.wanted) {
            self.add_arcs(loaded, mark, &mut all);
        }
        all.shots
            .sort_unstable_by(|a, b| a.exact.ticks.total_cmp(&b.exact.ticks));
        if all.shots.is_empty()
            && let (Some(refused), Some(other)) =
                (all.refused.first_mut(), self.load_that_hits(mark))
        {
            refused.suggest(other);
        }
        all
    }

    pub fn add_arcs(&self, loaded: &Loaded, mark: Moving, all: &mut CannonShots) {
        let aim = loaded.gun.aim(self.shooter, mark);
        all.refused.extend(
            aim.refusal()
                .map(|refusal| self.refused(loaded, None, refusal)),
        );
        // A shot is large, and a list holds many such answers.
        all.shots.reserve_exact(aim.shots().count());
        for (kind, arc) in self.wanted_arcs(&aim) {
            match arc {
                Ok(shot) => all.shots.push(self.shot(loaded, kind, shot, mark)),
                Err(refusal) => all.refused.push(self.refused(loaded, Some(kind), refusal)),
            }
        }
    }

    pub fn shot(&self, loaded: &Loaded, kind: ArcKind, shot: Shot, mark: Moving) -> CannonShot {
        let (cannon, gun) = (&self.setup.cannon, &loaded.gun);
        let mark = mark.after(self.shooter.delay);
        let exact = gun.flight(self.shooter, shot);
        let mut described = crate::shot::Shot::new(gun.rule().game(), kind, &exact);
        if self.shooter.rotation.is_some() {
            Heading {
                pitch_deg: described.pitch,
                yaw_deg: described.yaw,
            } = self.heading(exact.direction());
        }
        let heading = Heading {
            pitch_deg: described.pitch,
            yaw_deg: described.yaw,
        };
        let turn = self.turning.toward(heading);
        let fired = turn
            .as_ref()
            .map_or(Some(exact), |turn| self.fire(loaded, turn.heading));
        let (mut reached, mut fuze) = (None, None);
        if let Some(flight) = fired {
            let mut ticks = shot.time();
            if let Some(turn) = &turn {
                let found;
                (found, ticks) =
                    turn.reached(&flight, mark, ticks, exact.impact().velocity[1] < 0.0);
                reached = Some(Box::new(found));
            }
            fuze = self.fuze.set(cannon.version(), &flight, mark, ticks);
        }
        CannonShot {
            exact: described,
            charges: loaded.load.charges,
            turn: turn_deg(cannon.facing.yaw_deg(), heading.yaw_deg),
            shaft: self.turning.shaft(heading),
            hazards: loaded.load.hazards.iter().map(hazard_name).collect(),
            meets: (mark.velocity != [0.0; 3]).then(|| exact.impact().position),
            gearshifts: turn
                .and_then(|turn| turn.plans)
                .map(|plans| plans.map(|plan| plan.instructions)),
            reached,
            fuze,
            scatter: None,
            drawing: None,
            words: None,
        }
    }

    /// The whole flight of a shell that is fired at `heading`.
    pub fn fire<'a>(&self, loaded: &'a Loaded, heading: Heading) -> Option<lobshot::Flight<'a>> {
        let shot = loaded
            .gun
            .fire(self.shooter, self.direction(heading))
            .ok()?;
        Some(loaded.gun.flight(self.shooter, shot))
    }

    pub fn loaded(&self, charges: Option<u32>) -> Option<&Loaded> {
        self.loads
            .iter()
            .find(|loaded| loaded.load.charges == charges)
    }

    fn scatter(&self, shot: &CannonShot) -> Option<Scatter> {
        let Loaded { load, gun, .. } = self.loaded(shot.charges)?;
        let velocity_error = load.speed * self.setup.cannon.launch_error(load);
        Scatter::of(
            gun.rule(),
            State::launch(shot.exact.origin, shot.exact.velocity),
            shot.exact.ticks,
            velocity_error,
        )
    }

    /// The best of `shots`: a safe one if there is any, else one that at least cannot burst.
    pub fn leading(&self, shots: &[CannonShot]) -> Option<usize> {
        let rank = |shot: &CannonShot| {
            let danger = self.loaded(shot.charges).map(Loaded::danger);
            (
                danger,
                shot.reached.as_ref().map_or(0.0, |reached| reached.miss),
                shot.charges,
                shot.exact.ticks,
            )
        };
        (0..shots.len()).reduce(|best, next| {
            if rank(&shots[next]) < rank(&shots[best]) {
                next
            } else {
                best
            }
        })
    }

    /// Tells the refusal that comes nearest to a hit: an arc beyond a limit, else the strongest load.
    fn no_shot(&self, refused: &[CannonRefused]) -> String {
        let Some(nearest) = refused
            .iter()
            .find(|refused| refused.why.arc.is_some())
            .or(refused.last())
        else {
            return "No shot.".to_owned();
        };
        match nearest.charges {
            Some(charges) if self.setup.spec.charges.is_none() => {
                format!(
                    "No load hits. With {}: {}.",
                    count(charges, "charge"),
                    nearest.why.message
                )
            }
            _ => format!("No shot: {}.", nearest.why.message),
        }
    }
}
