//! From sightings of a shell: where it came from, and where it will land.

use lobshot_cannons::trace::{
    Clues, Crossing, Doubt, MAX_TICKS, ServerPhysics, Sighting, USUAL_TICK_ERROR,
};
use lobshot_cannons::{MAX_CHARGES, Matter, Stop, TICK_SECONDS};
use serde::{Deserialize, Serialize};

use super::answer::CannonAnswer;
use super::checks::{Blame, MAX_COORDINATE, named_within, within};
use super::datapacks::Datapack;
use super::reply::{reply, theirs};
use super::request::CannonRequest;
use super::setup::{Assumed, Setup};
use super::spec::GunSpec;
use super::warning::{Topic, Warning};
use crate::numbers::{fixed, short, short_vector};
use crate::rows::{Dimensions, MAX_FLIGHT_ROWS, TimeUnit, read_flight};
use crate::world::{Save, Site, Slice};
use crate::{Result, bail};

/// Minecraft's sea level.
const USUAL_GROUND: f64 = 64.0;

/// Sightings of one shell. Of `gun`, only the version, shell, physics and load matter.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TraceRequest {
    /// What is thought to have fired it.
    pub gun: GunSpec,
    /// The server's datapacks, each applied over the one before.
    pub datapacks: Vec<Datapack>,
    /// Each as `[tick, x, y, z]`, on any clock that counts ticks.
    pub sightings: Vec<[f64; 4]>,
    /// More sightings, as the text of a table of time, x, y and z.
    pub table: Option<String>,
    /// The height at which it will land; 64 by default.
    pub ground: Option<f64>,
    /// The height of the muzzle that fired it; by default `ground`.
    pub source_height: Option<f64>,
    /// How many blocks off a coordinate may be; by default half of its last digit.
    pub place_error: Option<f64>,
    /// How many ticks early or late a sighting may be; 2 by default.
    pub time_error: Option<f64>,
    /// A Minecraft world, whose land gives each of the two heights that is left out.
    #[serde(skip)]
    pub world: Option<Save>,
    /// Whether the answer should hold the path.
    pub drawing: bool,
    /// Makes `gun` your own, and aims it at the source. An autocannon aims at the shell itself.
    pub reply: bool,
    /// For a reply: the id of the sighted shell; by default your big cannon's, or else he_shell.
    pub target_shell: Option<String>,
    /// For a reply: ticks from the last sighting to firing; by default, as long as gearshifts turn.
    pub delay: Option<f64>,
    /// For a reply: your mount's present pitch and yaw.
    pub current: Option<[f64; 2]>,
    /// Whether each shot of a reply should hold its own advice and warnings.
    pub words: bool,
}

/// A shell's flight, recovered.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TraceAnswer {
    /// Where it rose through the source's height, if it did.
    pub origin: Option<Crossing>,
    /// The charges that would give its speed there.
    pub charges: Option<f64>,
    /// Where it falls through the ground's height, if it does.
    pub landing: Option<Crossing>,
    /// The server's own gravity and drag, if the sightings rule out those of `assumed`. The answer
    /// then rests on these.
    pub physics: Option<ServerPhysics>,
    /// The root mean square of `residuals`.
    pub residual: f64,
    /// Blocks from each sighting to the flight.
    pub residuals: Vec<f64>,
    /// The answer in words, a line each.
    pub summary: Vec<String>,
    /// Reasons for doubt.
    pub warnings: Vec<Warning>,
    /// Its place at each tick from origin to landing, if the request asks for a drawing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<[f64; 3]>,
    /// With a world too, a cut through the land under that path, from its start.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub profile: Vec<Slice>,
    /// How your gun answers it, if the request asks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reply: Option<CannonAnswer>,
    /// The physics that it rests on.
    pub assumed: Assumed,
}

impl TraceRequest {
    /// Reads a table of time, x, y and z as people save it. Times are ticks unless the header
    /// says seconds. With the sightings come notes on what was left out, for the user.
    pub fn read_sightings(source: impl std::io::Read) -> Result<(Vec<[f64; 4]>, Vec<String>)> {
        let recording = read_flight(source, Dimensions::Three)?;
        if recording.time_unit == Some(TimeUnit::Frames) {
            bail!("the rows have no times; give each one, in a column titled `tick` or `seconds`");
        }
        let ticks_per_unit = if recording.time_unit == Some(TimeUnit::Seconds) {
            1.0 / TICK_SECONDS
        } else {
            1.0
        };
        let sighting = |row: &crate::rows::Row| {
            let [x, y, z] = row.position.values;
            [row.time * ticks_per_unit, x, y, z]
        };
        Ok((
            recording.rows.iter().map(sighting).collect(),
            recording.notes,
        ))
    }

    /// The gun that replies, if one does.
    pub fn own_gun(&self) -> Option<CannonRequest> {
        self.reply.then(|| CannonRequest {
            gun: self.gun.clone(),
            datapacks: self.datapacks.clone(),
            target_shell: self.target_shell.clone(),
            delay: self.delay,
            current: self.current,
            words: self.words,
            world: self.world.clone(),
            ..CannonRequest::default()
        })
    }

    fn checked_sightings(&self) -> Result<(Vec<Sighting>, Vec<String>)> {
        let read = self
            .table
            .as_ref()
            .map(|text| Self::read_sightings(text.as_bytes()))
            .transpose()?;
        let (read, notes) = read.unwrap_or_default();
        let all = [self.sightings.clone(), read].concat();
        named_within("the number of sightings", all.len(), 2..=MAX_FLIGHT_ROWS)?;
        let checked = |&[tick, x, y, z]: &[f64; 4]| {
            for value in [x, y, z] {
                named_within(
                    "a sighting's coordinate",
                    value,
                    -MAX_COORDINATE..=MAX_COORDINATE,
                )?;
            }
            Ok(Sighting {
                tick: named_within("a sighting's time", tick, -1e12..=1e12)?,
                position: [x, y, z],
            })
        };
        Ok((all.iter().map(checked).collect::<Result<_>>()?, notes))
    }
}

/// Fits the shell's flight to the sightings, and follows it both ways.
pub fn trace(request: &TraceRequest) -> Result<TraceAnswer> {
    let request = &TraceRequest {
        gun: request.gun.in_world(request.world.as_ref()),
        ..request.clone()
    };
    let ours = request.own_gun();
    let setup = match &ours {
        Some(ours) => theirs(ours)?,
        None if request.target_shell.is_some()
            || request.delay.is_some()
            || request.current.is_some() =>
        {
            bail!("`target_shell`, `delay` and `current` are only for a reply")
        }
        None => Setup::of_any_length(&request.gun, &request.datapacks)?,
    };
    let (sightings, notes) = request.checked_sightings().blame("sightings")?;
    let heights = -MAX_COORDINATE..=MAX_COORDINATE;
    let ground = within(
        "ground",
        request.ground.unwrap_or(USUAL_GROUND),
        heights.clone(),
    )?;
    let source_height = within(
        "source_height",
        request.source_height.unwrap_or(ground),
        heights,
    )?;
    let site = request
        .world
        .as_ref()
        .map(|world| world.site(Some(&setup.assumed.dimension), ground));
    let site = site.transpose()?;
    let land = site.as_ref().map(|site| &*site.land);
    let clues = Clues {
        source_height,
        ground,
        source_land: land.filter(|_| request.source_height.is_none()),
        landing_land: land.filter(|_| request.ground.is_none()),
        charges: setup
            .spec
            .charges
            .map(|charges| within("gun.charges", charges, 1..=MAX_CHARGES))
            .transpose()?,
        place_error: request
            .place_error
            .map(|blocks| within("place_error", blocks, 0.0..=100.0))
            .transpose()?,
        tick_error: within(
            "time_error",
            request.time_error.unwrap_or(USUAL_TICK_ERROR),
            0.0..=100.0,
        )?,
    };
    let Some(traced) = lobshot_cannons::trace::trace(&setup.cannon, &sightings, clues) else {
        bail!("no flight fits: the sightings need different times, within {MAX_TICKS} ticks");
    };
    let mut answer = TraceAnswer {
        reply: ours.map(|ours| reply(&ours, &traced)).transpose()?,
        origin: traced.origin,
        charges: traced.charges,
        landing: traced.landing,
        physics: traced.physics,
        residual: traced.residual,
        residuals: traced.residuals,
        profile: match (&site, &traced.path[..]) {
            (Some(site), [from, .., to]) if request.drawing => site.profile(*from, *to),
            _ => Vec::new(),
        },
        summary: Vec::new(),
        warnings: setup.warnings,
        path: if request.drawing {
            traced.path
        } else {
            Vec::new()
        },
        assumed: setup.assumed,
    };
    answer.warnings.extend(
        traced
            .doubts
            .into_iter()
            .map(|doubt| warning(doubt, &clues)),
    );
    answer.warnings.extend(
        notes
            .into_iter()
            .map(|note| Warning::new(Topic::Input, note)),
    );
    answer.describe(source_height, ground);
    if request.ground.is_none() && site.is_none() {
        answer.summary.push(format!(
            "The ground is assumed to lie at y = {USUAL_GROUND}."
        ));
    }
    Ok(answer)
}

impl TraceAnswer {
    fn describe(&mut self, source_height: f64, ground: f64) {
        let charges = self.charges.map_or(String::new(), |charges| {
            format!(" (about {} charges)", fixed(charges, 1))
        });
        let when = |at: &Crossing| {
            format!(
                "{} s {} the last sighting",
                fixed(at.seconds.abs(), 1),
                if at.seconds < 0.0 { "before" } else { "after" }
            )
        };
        let place = |at: &Crossing| match at.error_radius {
            Some(radius) => format!(
                "{} (within {} blocks)",
                short_vector(&at.position, 1),
                short((radius * 10.0).ceil() / 10.0, 1)
            ),
            None => format!(
                "{} (too uncertain to give a radius)",
                short_vector(&at.position, 1)
            ),
        };
        self.summary = vec![
            self.origin.map_or(format!("It never rose through y = {source_height}; try another source height."), |at| {
                let (place, speed) = (place(&at), fixed(at.speed, 2));
                let (pitch, yaw) = (fixed(at.pitch, 2), fixed(at.yaw, 2));
                format!("Came from {place}, {}: pitch {pitch}°, yaw {yaw}°, speed {speed}{charges}.", when(&at))
            }),
            self.landing.map_or(format!("It never falls through y = {ground}; try another ground height."), |at| {
                format!("Lands at {}, {}.", place(&at), when(&at))
            }),
            format!("Residual: {} blocks over {} sightings.", fixed(self.residual, 3), self.residuals.len()),
        ];
        if let Some(own) = self.physics {
            let [gravity, drag] = [own.gravity, own.drag].map(|value| short(value, 5));
            // No error is smaller than the last digit that is shown.
            let [gravity_error, drag_error] =
                [own.gravity_error, own.drag_error].map(|error| short(error.max(1e-5), 5));
            self.summary.insert(0, format!(
                "The sightings rule out that gravity and drag. Traced with the server's own: gravity {gravity} ± {gravity_error}, and {drag} ± {drag_error} of the speed lost in a tick."
            ));
        }
    }
}

fn warning(doubt: Doubt, clues: &Clues) -> Warning {
    let off_land = |end: &str, height: f64, stop: Option<Stop>| {
        let why = match stop {
            Some(Stop {
                point,
                matter: Matter::Unknown(gap),
                ..
            }) => {
                let (place, why) = (short_vector(&point, 1), Site::why_unknown(gap));
                format!("the flight crosses unknown land at {place}, where {why}")
            }
            _ => "the flight meets no land".to_owned(),
        };
        Warning::new(
            Topic::Land,
            format!("the {end} is only assumed to lie at y = {height}: {why}"),
        )
    };
    let message = match doubt {
        Doubt::SourceOffLand(stop) => return off_land("source", clues.source_height, stop),
        Doubt::LandingOffLand(stop) => return off_land("landing", clues.ground, stop),
        Doubt::Unchecked => {
            "two sightings fit any physics and any timing; more would check both, and narrow the radius"
        }
        Doubt::WrongCharges => {
            "those charges cannot have fired this flight from that height, so they were ignored; check them and the source height"
        }
        Doubt::PoorFit => {
            "the sightings fit poorly; check the shell, the version, the times, and whether those are ticks or seconds"
        }
    };
    Warning::new(Topic::Physics, message)
}
