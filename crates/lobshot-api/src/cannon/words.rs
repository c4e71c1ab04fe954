//! The advice in sentences. Each is made from the typed advice, and none from another sentence.

use glam::DVec3;
use lobshot::Heading;
use lobshot_cannons::fuze::{self, Fuze, FuzeKind, on_the_dial};
use lobshot_cannons::{
    Calibration, Caution, Cure, Graze, Gunner, HIT_BLOCKS, Hazard, Instruction, Load, MAX_ANGLE,
    Mark, Matter, MissCause, Need, PitchAndYaw, Reason, Refused, Rounding, Shot, Steering,
    TRUSTED_LANDINGS, turn_deg,
};

use super::setup::Setup;
use super::warning::{Topic, Warning};
use crate::names::Naming;
use crate::numbers::{fixed, short, short_vector};
use crate::shot::{self, Units};
use crate::world::Site;

/// "1 charge", "5 charges".
pub(super) fn count(number: u32, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "bronze, steel or nethersteel".
fn either<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let names: Vec<String> = names.map(|name| name.replace('_', " ")).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// A fuze's setting as its screen shows it.
pub(super) fn setting(fuze: &Fuze) -> String {
    fuze.ticks
        .map_or_else(|| count(fuze.blocks.unwrap_or(0), "block"), on_the_dial)
}

/// Instructions as a player enters them, such as `97° ×-2 at 16 rpm, then 3° ×1 at 1 rpm`.
pub fn entries(instructions: &[Instruction]) -> String {
    let entry =
        |line: &Instruction| format!("{}° ×{} at {} rpm", line.angle, line.modifier, line.rpm);
    match instructions {
        [] => "no turn".to_owned(),
        _ => instructions
            .iter()
            .map(entry)
            .collect::<Vec<_>>()
            .join(", then "),
    }
}

/// Shaft degrees as gearshift angles, such as `up 360+85` and `right 121`.
pub(super) fn shafts(degrees: PitchAndYaw<i32>) -> PitchAndYaw<String> {
    let words = |degrees: i32, ways: [&str; 2]| {
        let whole = degrees.unsigned_abs();
        let angles = (0..whole).step_by(MAX_ANGLE as usize);
        let angles: Vec<String> = angles
            .map(|done| (whole - done).min(MAX_ANGLE).to_string())
            .collect();
        match whole {
            0 => "none".to_owned(),
            _ => format!("{} {}", ways[usize::from(degrees < 0)], angles.join("+")),
        }
    };
    PitchAndYaw {
        pitch: words(degrees.pitch, ["up", "down"]),
        yaw: words(degrees.yaw, ["right", "left"]),
    }
}

/// What `load` demands of the parts of the build that were not given, such as `needs bronze`.
pub(super) fn condition(gunner: &Gunner, load: &Load) -> Option<String> {
    // Among several alternatives, commas only separate those.
    let pause = if load.needs.len() > 1 { "" } else { "," };
    let need = |need: &Need| {
        let breeches = either(need.breeches.iter().map(|breech| breech.name()));
        let parts = [
            ("", either(need.materials.iter().map(String::as_str))),
            (
                "with",
                if breeches.is_empty() {
                    breeches
                } else {
                    format!("a {breeches} breech")
                },
            ),
            (
                "on",
                need.least_version
                    .map_or(String::new(), |least| format!("version {least} or later")),
            ),
        ];
        let parts = parts.into_iter().filter(|(_, part)| !part.is_empty());
        let joined =
            parts.reduce(|(_, all), (link, part)| ("", format!("{all}{pause} {link} {part}")));
        joined.unwrap_or_default().1
    };
    let build = load
        .needs
        .iter()
        .map(need)
        .reduce(|all, next| format!("{all}, or {next}"));
    let behind = Some(load.blocks_behind_pivot)
        .filter(|&blocks| blocks > 0 && gunner.cannon().barrels.is_none());
    let room = behind.map(|blocks| format!("{} behind the pivot", count(blocks, "chamber block")));
    let demands = build
        .into_iter()
        .chain(room)
        .reduce(|build, room| format!("{build}, and {room}"));
    demands.map(|demands| format!("needs {demands}"))
}

/// A load's hazards and conditions in a few words, for a row of a table.
pub(super) fn remarks(gunner: &Gunner, load: &Load) -> Option<String> {
    let hazards = (!load.hazards.is_empty())
        .then(|| format!("may {}", either(load.hazards.iter().map(Hazard::name))));
    hazards
        .into_iter()
        .chain(condition(gunner, load))
        .reduce(|first, second| format!("{first}; {second}"))
}

/// The settings of the cannon that scatters least.
pub(super) fn cure(naming: &Naming, cure: &Cure) -> String {
    let barrels = cure.barrels.map(|barrels| ("barrels", barrels));
    naming.settings([("length", cure.length)].into_iter().chain(barrels))
}

fn in_degrees(angles: Heading, decimals: u8) -> String {
    let [pitch, yaw] = [angles.pitch_deg, angles.yaw_deg].map(|angle| fixed(angle, decimals));
    format!("pitch {pitch}° and yaw {yaw}°")
}

/// What to load and set. `best_of_all` says that every load was tried, and none is better.
pub(super) fn advice(
    gunner: &Gunner,
    naming: &Naming,
    shot: &Shot,
    mark: &Mark,
    best_of_all: bool,
) -> String {
    let load = &shot.loaded.load;
    let angles = match (gunner.steering(), shot.turn.reached) {
        (Steering::Dial, reached) => {
            let turn = turn_deg(gunner.cannon().facing.yaw_deg(), reached.yaw_deg);
            let (pitch, yaw) = (fixed(reached.pitch_deg, 0), fixed(turn, 0));
            format!("the dials to pitch {pitch}° and yaw {yaw}°")
        }
        _ => in_degrees(shot.heading, 2),
    };
    let needs = condition(gunner, load).map_or(String::new(), |needs| format!(": {needs}"));
    let charges = load.charges.map(|charges| count(charges, "charge"));
    let orders = match (charges, load.hazards.first().map(Hazard::name)) {
        (Some(charges), None) => format!("Load {charges}{needs}; set {angles}."),
        (None, None) => format!("Set {angles}."),
        (Some(charges), Some(hazard)) if best_of_all => {
            format!("No safe load hits. With {charges}, which may {hazard}{needs}, set {angles}.")
        }
        (_, Some(hazard)) => {
            format!("This load may {hazard}{needs}. To fire it anyway, set {angles}.")
        }
    };
    match shot.probable_miss() {
        Some(cause) => format!(
            "{orders} It will probably miss: {}.",
            why_it_misses(gunner, naming, shot, mark, cause)
        ),
        None => orders,
    }
}

fn why_it_misses(
    gunner: &Gunner,
    naming: &Naming,
    shot: &Shot,
    mark: &Mark,
    cause: MissCause,
) -> String {
    let blocks = |blocks: f64| Units::MINECRAFT.distance(blocks);
    match cause {
        MissCause::Turning => format!(
            "the nearest angles that the mount reaches land it {} off",
            blocks(shot.miss.turning)
        ),
        MissCause::Physics => format!(
            "no landing has measured such a shot, which may be {} off",
            blocks(shot.miss.physics)
        ),
        MissCause::Land => shot.graze.as_ref().map(strays).unwrap_or_default(),
        MissCause::Scatter => {
            let along = shot.scatter.along.or(shot.scatter.vertical).unwrap_or(0.0);
            let load = &shot.loaded.load;
            let remedy = gunner
                .cure(load)
                .map_or("no safe length cures it".to_owned(), |longer| {
                    let settings = cure(naming, &longer);
                    match gunner.scatter_after(longer, load, mark) {
                        Some(left) if left <= HIT_BLOCKS => format!("{settings} cures it"),
                        Some(left) => format!("{settings} leaves {}", blocks(left)),
                        None => {
                            format!("with {settings} they scatter less, but this load has no shot")
                        }
                    }
                });
            let (across, along) = (short(shot.scatter.across, 0), short(along, 0));
            format!("shells scatter ±{across} by ±{along} blocks; {remedy}")
        }
    }
}

/// The share of shells that are stopped, as roughly as it is known.
pub(super) fn percent(graze: &Graze) -> String {
    format!("about {}%", (graze.share * 20.0).round() * 5.0)
}

/// How many shells are stopped, by what and where.
fn strays(graze: &Graze) -> String {
    let (share, place) = (percent(graze), short_vector(&graze.stop.point, 1));
    match graze.stop.matter {
        Matter::Solid => {
            format!("{share} of shells stray into the land or a wall, from {place} on")
        }
        Matter::Fluid => {
            format!("{share} of shells enter water or lava at {place}, which soon stops them")
        }
        Matter::Unknown(gap) => {
            let why = Site::why_unknown(gap);
            format!("{share} of shells stray over unknown land at {place}, where {why}")
        }
    }
}

/// What a map's strongest load demands of the parts of the build that were not given.
pub(super) fn map_condition(gunner: &Gunner) -> Option<Warning> {
    let load = &gunner.safe_loads().next_back()?.load;
    let (charges, remarks) = (count(load.charges?, "charge"), remarks(gunner, load)?);
    let message = format!("the map counts loads of up to {charges} ({remarks})");
    Some(Warning::new(Topic::Burst, message))
}

/// How the mount turns for `shot` and what comes of it, a line each.
pub(super) fn details(gunner: &Gunner, shot: &Shot, is_moving: bool) -> Vec<String> {
    let mut lines = Vec::new();
    lines.extend(
        is_moving.then(|| format!("Meets the target at {}.", short_vector(&shot.meets, 1))),
    );
    if let Some(PitchAndYaw { pitch, yaw }) = &shot.turn.plans {
        for (shaft, plan) in [("Pitch", pitch), ("Yaw", yaw)] {
            lines.push(format!(
                "{shaft} gearshift: {} ({})",
                entries(&plan.instructions),
                count(plan.ticks, "tick")
            ));
        }
    }
    lines.extend(shot.waits.map(|ticks| {
        format!(
            "Fire {} after reading the positions; the lead allows for that.",
            count(ticks, "tick")
        )
    }));
    let how = match gunner.steering() {
        Steering::Gearshifts => format!(
            "In {} s the mount reaches",
            short(f64::from(shot.turn.ticks()) / 20.0, 2)
        ),
        Steering::Shafts => "Whole shaft degrees give".to_owned(),
        Steering::Dial => "Whole degrees give".to_owned(),
        Steering::Goggles => return lines,
    };
    lines.push(format!("{how} {}.", in_degrees(shot.turn.reached, 3)));
    let (lands, miss) = (short_vector(&shot.lands, 1), fixed(shot.miss.turning, 2));
    lines.push(format!(
        "That shot lands at {lands}: {miss} blocks from the target."
    ));
    lines
}

/// Where a fuze bursts `shot`.
pub(super) fn burst(shot: &Shot, fuze: &Fuze) -> String {
    let [x, y, z] = (DVec3::from(fuze.burst) - DVec3::from(shot.meets)).to_array();
    let place = match fuze.ticks {
        Some(ticks) => {
            let side = if f64::from(ticks) > shot.flight.duration() {
                "past"
            } else {
                "short of"
            };
            format!("{} blocks {side} the point aimed at", fixed(fuze.off_by, 1))
        }
        None => format!(
            "{} blocks above the target and {} short of it",
            fixed(y, 1),
            fixed(x.hypot(z), 1)
        ),
    };
    format!("{} bursts the shell {place}", setting(fuze))
}

/// Why a load or an arc does not hit, and what is to be said `after` that.
pub(super) fn refusal(refused: &Refused, after: Option<&str>) -> shot::Refused {
    let units = &Units::MINECRAFT;
    let because = |reason, message| shot::Refused::because(refused.arc, reason, message);
    let mut why = match refused.reason {
        Reason::Solver(why) => shot::Refused::without_advice(refused.arc, why, units, "pitch"),
        Reason::OutOfRange(blocks) => shot::Refused {
            short_by: Some(blocks),
            ..because(
                "out_of_range",
                ["out of range by ", &units.distance(blocks)].concat(),
            )
        },
        Reason::Expires {
            flight_ticks,
            lifetime,
            distance,
        } => {
            let [takes, lasts] = [flight_ticks, lifetime].map(|ticks| units.duration(ticks));
            because(
                "expires",
                format!(
                    "takes {takes}, but expires after {lasts}, {} out",
                    units.distance(distance)
                ),
            )
        }
        Reason::InsideBarrel => because("too_close", "the target is inside the barrel".to_owned()),
        Reason::TargetGone(point) => because(
            "target_gone",
            format!(
                "would meet the target at {}, underground or outside the world",
                short_vector(&point, 0)
            ),
        ),
        Reason::Stopped {
            by,
            point,
            short_by,
            ..
        } => match by {
            Matter::Unknown(gap) => shot::Refused::unknown(refused.arc, point, gap),
            _ => {
                let (place, short_by) = (short_vector(&point, 1), units.distance(short_by));
                let message =
                    format!("would be blocked at {place}, which is {short_by} from the target");
                shot::Refused {
                    blocked_at: Some(point),
                    ..because("blocked", message)
                }
            }
        },
        Reason::Outrun => because(
            "outrun",
            "needs a faster mount than these speeds give".to_owned(),
        ),
    };
    if let Some(after) = after {
        why.message = [&why.message, "; ", after].concat();
    }
    why
}

/// Which landings there were, and the physics that they showed.
fn findings(found: &Calibration) -> String {
    let [pitch, yaw] = found.fired_at.map(|degrees| fixed(degrees, 2));
    let source = match found.landings {
        1 => format!("the shot at pitch {pitch}°, yaw {yaw}°"),
        landings => format!("{landings} landings"),
    };
    let power = found.charge_power.map_or(String::new(), |power| {
        format!(" (charge power {})", short(power, 4))
    });
    let (speed, gravity, drag) = (100.0 * found.speed_factor, found.gravity, found.drag);
    let mut parts = vec![match found.within_scatter {
        true => "the range is right within the scatter".to_owned(),
        false => format!(
            "{}% of the expected speed{power}, gravity {}, drag {}",
            short(speed, 1),
            short(gravity, 5),
            short(drag, 5)
        ),
    }];
    let side = if found.yaw_offset < 0.0 {
        "left"
    } else {
        "right"
    };
    parts.extend(
        (found.yaw_offset != 0.0)
            .then(|| format!("{}° to the {side}", fixed(found.yaw_offset.abs(), 2))),
    );
    format!("{source}: {}", parts.join(", "))
}

fn untold(found: &Calibration) -> Option<String> {
    let forces = either(found.untold.iter().map(|force| force.name()));
    (!found.untold.is_empty()).then(|| format!("cannot tell {forces} from speed"))
}

/// That the gun's landings count, for an answer that has no place for the whole correction.
pub(super) fn calibrated(gunner: &Gunner) -> Option<Warning> {
    let found = gunner.calibration()?;
    let doubt = untold(found)
        .map(|untold| format!("; that {untold}, so another arc or load may be far off"));
    let message = format!(
        "this is corrected from {}{}",
        findings(found),
        doubt.unwrap_or_default()
    );
    Some(Warning::new(Topic::Physics, message))
}

/// What the landings showed, and what they leave open.
pub(super) fn correction(found: &Calibration) -> String {
    let mut summary = format!("Corrected from {}.", findings(found));
    summary.extend(untold(found).map(|untold| format!(" This {untold}.")));
    if !found.within_scatter {
        summary += " A faster or slower shell can take the same path, so fuzes may be off.";
    }
    if found.landings < TRUSTED_LANDINGS {
        summary += " The advice keeps to the measured arc and load where it can.";
    }
    if let Some(index) = found.misfit {
        summary += &format!(" The landings disagree; check number {}.", index + 1);
    }
    summary
}

impl Setup {
    /// What may go wrong with `load`.
    pub fn hazards(&self, load: &Load) -> Vec<Warning> {
        let charges = load
            .charges
            .map_or("this load".to_owned(), |charges| count(charges, "charge"));
        let material = self
            .assumed
            .material
            .as_deref()
            .map(|id| either([id].into_iter()));
        let cannon = material.map_or("the strongest cannon".to_owned(), |material| {
            format!("this {material} cannon")
        });
        let guessed = if self.cannon.barrels.is_none() {
            " (guessed from the length)"
        } else {
            ""
        };
        let warning = |hazard: &Hazard| match *hazard {
            Hazard::Burst { safe_charges } => (
                Topic::Burst,
                format!("{charges} may burst it: {cannon} stands {safe_charges}"),
            ),
            Hazard::Surplus { most_charges } => (
                Topic::Burst,
                format!(
                    "{charges} wreck the cannon: a load of this propellant has at most {most_charges}"
                ),
            ),
            Hazard::Jam {
                safe_barrels: Some(most),
            } => {
                let has = count(load.barrels, "barrel block");
                (
                    Topic::Jam,
                    format!(
                        "with {charges}, {cannon} may jam with more than {most} of its {has}{guessed}"
                    ),
                )
            }
            Hazard::Jam { safe_barrels: None } => (
                Topic::Jam,
                format!("with {charges} the shell may jam in a barrel of any length"),
            ),
            Hazard::Shatter { safe_speed } => {
                let (shell, speed) = (&self.assumed.shell, short(safe_speed, 2));
                (
                    Topic::Shatter,
                    format!("with {charges} `{shell}` shatters: it stands a speed of {speed}"),
                )
            }
            Hazard::Damp => (
                Topic::Misfire,
                "a damp first charge does not ignite, so this load will not fire".to_owned(),
            ),
            Hazard::TooLong { blocks, limit } => (
                Topic::Length,
                format!(
                    "a cannon that holds {charges} has {blocks} blocks, and the server allows {limit}"
                ),
            ),
        };
        load.hazards
            .iter()
            .map(warning)
            .map(|(kind, message)| Warning::new(kind, message))
            .collect()
    }

    /// The warnings that hold for every target, and then those for firing `shot`.
    pub fn warnings(&self, gunner: &Gunner, shot: Option<&Shot>) -> Vec<Warning> {
        let mut warnings = self.warnings.clone();
        let mut cautions = gunner.standing_cautions();
        if let Some(shot) = shot {
            warnings.extend(self.hazards(&shot.loaded.load));
            cautions.extend(gunner.cautions(shot));
        }
        let warning = |&caution| Warning::new(topic(caution), self.caution(caution, shot));
        warnings.extend(cautions.iter().map(warning));
        warnings
    }

    fn caution(&self, caution: Caution, shot: Option<&Shot>) -> String {
        let impact = match FuzeKind::Impact.fits(self.cannon.shell.fuze_well) {
            true => "; an impact fuze bursts it where it hits",
            false => "",
        };
        match caution {
            Caution::ShipLeftOut => "on this server shells do not take on the ship's velocity, so the aim leaves it out".into(),
            Caution::NeedsRpm => format!(
                "on this version a gearshift's turn depends on its speed; give {} for the instructions",
                self.naming.name("rpm")
            ),
            Caution::TurnIsOff => {
                let remedy = match self.gearing.rounding {
                    Rounding::Exact => "a gearshift turns the mount in steps of 0.125°",
                    _ => "add a slower speed",
                };
                let tolerance = self.gearing.tolerance_deg;
                format!("no five instructions come within {tolerance}° of the aim; {remedy}")
            }
            Caution::TurnIsTooLong => "five instructions do not turn the mount that far; run them, and aim again from there".into(),
            Caution::NoSetting(FuzeKind::Timed) => {
                let [least, greatest] = fuze::timer_limits(self.cannon.version()).map(on_the_dial);
                format!("no timed fuze fits this flight: its settings run from {least} to {greatest}{impact}")
            }
            Caution::NoSetting(_) => format!("the shell hits before a proximity fuze can trigger{impact}"),
            Caution::BurstIsOff => {
                let nearest = shot.and_then(|shot| Some(burst(shot, &shot.fuze?)));
                let nearest = nearest.unwrap_or_default();
                format!("no fuze setting serves: {nearest}{impact}")
            }
            Caution::Grazes(graze) => strays(&graze),
            Caution::BarrelInLand(point) => {
                let place = short_vector(&point, 1);
                format!("at these angles the barrel passes through a block or a wall at {place}")
            }
            Caution::KeepChunksLoaded => "shells stall in unloaded chunks, so keep the whole path loaded".into(),
            Caution::LandMustExist => "shells load their own chunks, but the land on their way must have been generated".into(),
        }
    }
}

fn topic(caution: Caution) -> Topic {
    match caution {
        Caution::ShipLeftOut => Topic::Ship,
        Caution::NeedsRpm | Caution::TurnIsOff | Caution::TurnIsTooLong => Topic::Turning,
        Caution::NoSetting(_) | Caution::BurstIsOff => Topic::Fuze,
        Caution::Grazes(_) | Caution::BarrelInLand(_) => Topic::Land,
        Caution::KeepChunksLoaded | Caution::LandMustExist => Topic::Chunks,
    }
}
