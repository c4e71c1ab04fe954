//! From sightings of a shell: where it came from, and where it will land.

use lobshot_cannons::trace::{
    Clues, Crossing, Doubt, MAX_TICKS, Sighting, Trace, USUAL_TICK_ERROR,
};
use lobshot_cannons::{MAX_CHARGES, Matter, Stop, TICK_SECONDS};
use serde::{Deserialize, Serialize};

use super::answer::CannonAnswer;
use super::checks::{Blame, MAX_COORDINATE, given_within, named_within};
use super::datapacks::Datapack;
#[cfg(feature = "clap")]
use super::flags::numbers;
use super::reply::{reply, theirs};
use super::request::CannonRequest;
use super::setup::{Assumed, Setup};
use super::spec::GunSpec;
use super::warning::{Topic, Warning};
use crate::names::Naming;
#[cfg(feature = "clap")]
use crate::numbers::number;
use crate::numbers::{fixed, short, short_vector};
use crate::rows::{Dimensions, MAX_FLIGHT_ROWS, TimeUnit, read_flight};
use crate::world::{Save, Site, Slice};
use crate::{Result, Wall, bail};

/// Minecraft's sea level.
const USUAL_GROUND: f64 = 64.0;

/// Sightings of one shell. Of `gun`, only the version, shell, physics and load matter.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TraceRequest {
    /// What is thought to have fired it.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub gun: GunSpec,
    /// The server's datapacks, each applied over the one before.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub datapacks: Vec<Datapack>,
    /// Each sighting, as its tick on any clock and its x, y and z. Give two or more.
    #[cfg_attr(feature = "clap", arg(long = "seen", value_name = "TICK,X,Y,Z", value_parser = numbers::<4>))]
    pub sightings: Vec<[f64; 4]>,
    /// More sightings, as the text of a table of time, x, y and z.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub table: Option<String>,
    /// The height at which it will land; 64 by default.
    #[cfg_attr(feature = "clap", arg(long, value_name = "Y", value_parser = number))]
    pub ground: Option<f64>,
    /// The height of the muzzle that fired it; by default the ground's.
    #[cfg_attr(feature = "clap", arg(long, value_name = "Y", value_parser = number))]
    pub source_height: Option<f64>,
    /// How many blocks off a coordinate may be; by default half of its last digit.
    #[cfg_attr(feature = "clap", arg(long, value_name = "BLOCKS", value_parser = number))]
    pub place_error: Option<f64>,
    /// How many ticks early or late a sighting may be; 2 by default.
    #[cfg_attr(feature = "clap", arg(long, value_name = "TICKS", value_parser = number))]
    pub time_error: Option<f64>,
    /// A Minecraft save's folder, or its region folder, whose land gives the heights that are left out.
    #[serde(skip)]
    #[cfg_attr(feature = "clap", arg(long, value_name = "PATH"))]
    pub world: Option<Save>,
    /// Whether the answer should hold the path.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub drawing: bool,
    /// Makes the gun your own, and aims it at the source. An autocannon aims at the shell itself.
    #[cfg_attr(feature = "clap", arg(long))]
    pub reply: bool,
    /// For a reply: the id of the sighted shell; by default your big cannon's, or else he_shell.
    #[cfg_attr(feature = "clap", arg(long, value_name = "SHELL", requires = "reply"))]
    pub target_shell: Option<String>,
    /// For a reply: ticks from the last sighting to firing; by default, as long as gearshifts turn.
    #[cfg_attr(feature = "clap", arg(long, value_name = "TICKS", value_parser = number, requires = "reply"))]
    pub delay: Option<f64>,
    /// For a reply: your mount's present pitch and yaw; by default those in the gun's log.
    #[cfg_attr(feature = "clap", arg(long, value_name = "PITCH,YAW", value_parser = numbers::<2>, requires = "reply"))]
    pub current: Option<[f64; 2]>,
    /// For a reply: each box that stops your shell, by two opposite corners.
    #[cfg_attr(
        feature = "clap",
        arg(long = "wall", value_name = "X,Y,Z,X,Y,Z", requires = "reply")
    )]
    pub walls: Vec<Wall>,
    /// Whether each shot of a reply should hold its own advice and warnings.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub words: bool,
    /// What advice calls these fields.
    #[cfg_attr(feature = "clap", arg(skip = Naming::flags()))]
    pub naming: Naming,
}

/// A shell's flight, recovered.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct TraceAnswer {
    /// The flight. In JSON its fields stand at the top.
    #[serde(flatten)]
    pub traced: Trace,
    /// The answer in words, a line each.
    pub summary: Vec<String>,
    /// Reasons for doubt.
    pub warnings: Vec<Warning>,
    /// For a picture with a world: a cut through the land under the path, from its start.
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
            walls: self.walls.clone(),
            words: self.words,
            naming: self.naming.clone(),
            world: self.world.clone(),
            ..CannonRequest::default()
        })
    }

    fn checked_sightings(&self) -> Result<(Vec<Sighting>, Vec<String>)> {
        let read = |text: &String| Self::read_sightings(text.as_bytes());
        let (read, notes) = (self.table.as_ref().map(read).transpose()?).unwrap_or_default();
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
    let has_orders = request.delay.is_some() || request.current.is_some();
    let mut setup = match &ours {
        Some(ours) => theirs(ours)?,
        None if has_orders || request.target_shell.is_some() || !request.walls.is_empty() => {
            bail!("`target_shell`, `delay`, `current` and `walls` are only for a reply")
        }
        None => Setup::of_any_length(&request.gun, &request.datapacks)?,
    };
    let (sightings, notes) = request.checked_sightings().blame("sightings")?;
    let height = |field, given| given_within(field, given, -MAX_COORDINATE..=MAX_COORDINATE);
    let ground = height("ground", request.ground)?.unwrap_or(USUAL_GROUND);
    let site = |world: &Save| world.site(Some(&setup.assumed.dimension), ground);
    let site = request.world.as_ref().map(site).transpose()?;
    let land = site.as_ref().map(|site| &*site.land);
    let error = |field, given| given_within(field, given, 0.0..=100.0);
    let clues = Clues {
        source_height: height("source_height", request.source_height)?.unwrap_or(ground),
        ground,
        source_land: land.filter(|_| request.source_height.is_none()),
        landing_land: land.filter(|_| request.ground.is_none()),
        charges: given_within("gun.charges", setup.spec.charges, 1..=MAX_CHARGES)?,
        place_error: error("place_error", request.place_error)?,
        tick_error: error("time_error", request.time_error)?.unwrap_or(USUAL_TICK_ERROR),
    };
    let Some(mut traced) = lobshot_cannons::trace::trace(&setup.cannon, &sightings, clues) else {
        bail!("no flight fits: the sightings need different times, within {MAX_TICKS} ticks");
    };
    if !request.drawing {
        traced.path.clear();
    }
    let doubts = traced.doubts.iter().map(|doubt| warning(*doubt, &clues));
    let notes = notes.iter().map(|note| Warning::new(Topic::Input, note));
    setup.warnings.extend(doubts.chain(notes));
    let mut summary = in_words(&traced, &clues);
    if request.ground.is_none() && site.is_none() {
        summary.push(format!("The ground is assumed to lie at y = {ground}."));
    }
    Ok(TraceAnswer {
        reply: ours.map(|ours| reply(&ours, &traced)).transpose()?,
        profile: match (&site, &traced.path[..]) {
            (Some(site), [from, .., to]) => site.profile(*from, *to),
            _ => Vec::new(),
        },
        traced,
        summary,
        warnings: setup.warnings,
        assumed: setup.assumed,
    })
}

fn in_words(traced: &Trace, clues: &Clues) -> Vec<String> {
    let when = |at: &Crossing| {
        let side = if at.seconds < 0.0 { "before" } else { "after" };
        format!("{} s {side} the last sighting", fixed(at.seconds.abs(), 1))
    };
    let place = |at: &Crossing| {
        let within = match at.error_radius {
            Some(radius) => format!("within {} blocks", short((radius * 10.0).ceil() / 10.0, 1)),
            None => "too uncertain to give a radius".to_owned(),
        };
        format!("{} ({within})", short_vector(&at.position, 1))
    };
    let physics = traced.physics.map(|own| {
        let [gravity, drag] = [own.gravity, own.drag].map(|value| short(value, 5));
        // No error is smaller than the last digit that is shown.
        let [gravity_error, drag_error] =
            [own.gravity_error, own.drag_error].map(|error| short(error.max(1e-5), 5));
        format!(
            "The sightings rule out that gravity and drag. Traced with the server's own: gravity {gravity} ± {gravity_error}, and {drag} ± {drag_error} of the speed lost in a tick."
        )
    });
    let (source, ground) = (clues.source_height, clues.ground);
    let origin = match &traced.origin {
        Some(at) => {
            let [pitch, yaw, speed] = [at.pitch, at.yaw, at.speed].map(|value| fixed(value, 2));
            let about = |charges| format!(" (about {} charges)", fixed(charges, 1));
            let charges = traced.charges.map(about).unwrap_or_default();
            let (place, when) = (place(at), when(at));
            format!(
                "Came from {place}, {when}: pitch {pitch}°, yaw {yaw}°, speed {speed}{charges}."
            )
        }
        None => format!("It never rose through y = {source}; try another source height."),
    };
    let landing = match &traced.landing {
        Some(at) => format!("Lands at {}, {}.", place(at), when(at)),
        None => format!("It never falls through y = {ground}; try another ground height."),
    };
    let (residual, count) = (fixed(traced.residual, 3), traced.residuals.len());
    let fit = format!("Residual: {residual} blocks over {count} sightings.");
    physics.into_iter().chain([origin, landing, fit]).collect()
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
