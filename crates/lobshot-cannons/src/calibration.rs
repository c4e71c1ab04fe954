//! Learns a server's physics from where shells fell.
//!
//! A landing gives two numbers: the muzzle speed that takes a shell there at the pitch that was
//! fired, and the yaw that it flew along. The yaws are averaged. The speeds are fitted by weighted
//! Gauss-Newton, in the logarithms of a factor each for the muzzle speed, gravity and drag.
//!
//! A shell that is k times as fast, under k² times the gravity and k times the drag, takes the same
//! path in less time, so no landings settle all three. Gravity and drag therefore have a Gaussian
//! prior, and a change of one factor alone is preferred wherever it fits about as well.

use glam::{DMat3, DQuat, DVec3};
use lobshot::{ArcKind, Gun, Heading, Request, Rule, Shooter, State};
use serde::Serialize;

use crate::cannon::{ANGLES, Cannon, Weapon};
use crate::log::Landing;
use crate::mount::turn_deg;
use crate::scatter::Arrival;

/// With fewer landings than this, the advice keeps to the arcs and loads that were measured.
pub const TRUSTED_LANDINGS: usize = 4;

/// Scatter seldom throws a shell farther off its line than this.
const MAX_YAW_OFFSET_DEG: f64 = 15.0;
/// The standard deviation of a place that is read to the nearest block.
const READING_BLOCKS: f64 = 0.3;
/// A force counts as known, for a given speed, once its relative standard deviation is below this.
const KNOWN_WITHIN: f64 = 0.02;
/// One factor alone fits about as well as all three if it adds no more than this to chi-squared.
const ALIKE_CHI_SQUARED: f64 = 4.0;
/// The inverse variances of a prior that holds a factor still, and of one that leaves it free.
const HELD: f64 = 1e14;
const FREE: f64 = 1e-6;
/// A change of a factor that acts linearly, and still shows in the float32 drag of old releases.
pub(crate) const NUDGE: f64 = 1e-3;
/// The step along the [`valley`], which must span many of the game's ticks to see past their corners.
const VALLEY_NUDGE: f64 = 0.2;
/// The fit is nearly linear, and settles in a few rounds. The rest shorten a step that did harm.
const MAX_ROUNDS: usize = 16;

/// A landing that no physics explains. It holds the landing's place in the log.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BadLanding {
    /// No shell that leaves at its pitch can fall there.
    Unreachable(usize),
    /// It lies this many degrees off the line of fire.
    OffLine(usize, f64),
}

/// A part of the physics that takes several unlike landings to measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Force {
    /// The shell's gravity.
    Gravity,
    /// The shell's drag.
    Drag,
}

impl Force {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        ["gravity", "drag"][self as usize]
    }
}

/// What the landings showed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Calibration {
    /// How many landings there were.
    pub landings: usize,
    /// The pitch and yaw of the last shot.
    pub fired_at: [f64; 2],
    /// Whether chance explains their ranges, so that speed, gravity and drag are left as they were.
    pub within_scatter: bool,
    /// The muzzle speed, as a multiple of the expected one.
    pub speed_factor: f64,
    /// The `charge_power` that gives this speed, for a big cannon.
    pub charge_power: Option<f64>,
    /// The shell's gravity, as a gun's `gravity` takes it.
    pub gravity: f64,
    /// The shell's drag, as a gun's `drag` takes it.
    pub drag: f64,
    /// Degrees by which shells fly clockwise of the mount's yaw.
    pub yaw_offset: f64,
    /// The forces that the landings leave open even if that speed is right.
    pub untold: Vec<Force>,
    /// If no physics explains them all, the place in the log of the one that fits worst.
    pub misfit: Option<usize>,
}

/// How far a calibrated aim can be trusted away from the shots that were measured.
#[derive(Clone, Debug, Default)]
pub(crate) struct Doubt {
    /// The loads and arcs to keep to; empty if any will do.
    pub measured: Vec<(Option<u32>, ArcKind)>,
    /// The covariance of the three factors, and the rules with gravity and with drag nudged.
    spread: Option<(DMat3, [Rule; 2])>,
}

impl Doubt {
    /// That of the factors for speed, gravity and drag, if they were fitted.
    pub fn covariance(&self) -> Option<DMat3> {
        self.spread.as_ref().map(|(covariance, _)| *covariance)
    }

    /// The variance, in blocks² along `arrival.over`, of a shell that leaves the barrel at `muzzle`.
    pub fn variance(&self, launch: State, muzzle: DVec3, ticks: f64, arrival: &Arrival) -> f64 {
        let Some((covariance, rules)) = &self.spread else {
            return 0.0;
        };
        let [per_gravity, per_drag] = rules.each_ref().map(|rule| {
            let flight = rule.fly(launch.position, launch.velocity).ok();
            let end = flight.and_then(|flight| flight.state_at(ticks));
            end.map_or(0.0, |end| {
                (DVec3::from(end.position) - arrival.position).dot(arrival.over) / NUDGE
            })
        });
        let per_speed = (arrival.per_velocity * muzzle).dot(arrival.over);
        let slopes = DVec3::new(per_speed, per_gravity, per_drag);
        slopes.dot(*covariance * slopes).max(0.0)
    }
}

/// What one landing says under given gravity and drag, each figure with its standard deviation.
struct Reading {
    /// The logarithm of the speed that it needs over the load's.
    speed: [f64; 2],
    yaw_offset_deg: [f64; 2],
}

impl Reading {
    /// Its part of chi-squared.
    fn surprise(&self) -> f64 {
        (self.speed[0] / self.speed[1]).powi(2)
    }
}

/// Fits `cannon` and `shooter` to the landings, of which there is at least one.
pub(crate) fn calibrate(
    cannon: &mut Cannon,
    shooter: &mut Shooter,
    landings: &[Landing],
) -> Result<(Calibration, Doubt), BadLanding> {
    let read = |factors| readings(&scaled(cannon, factors), *shooter, landings);
    let nominal = read(DVec3::ZERO)?;
    let count = landings.len() as f64;
    // Chi-squared has a mean of n, and seldom exceeds it by 3√n.
    let within_scatter =
        nominal.iter().map(Reading::surprise).sum::<f64>() <= count + 3.0 * count.sqrt();
    let fit = match within_scatter {
        true => None,
        false => Some(Fit::of(&nominal, valley(cannon), read)?),
    };
    let yaw_offset = mean_if_significant(nominal.iter().map(|reading| reading.yaw_offset_deg));

    *cannon = scaled(cannon, fit.as_ref().map_or(DVec3::ZERO, |fit| fit.factors));
    let turned = DQuat::from_rotation_y(-yaw_offset.to_radians());
    shooter.rotation = Some((turned * rotation(shooter)).to_array());

    let mut doubt = Doubt::default();
    let mut untold = Vec::new();
    if let Some(Fit { covariance, .. }) = fit {
        let [gravity, drag] = nudged(cannon).map(|nudged| nudged.game().rule().ok());
        let rules = gravity.zip(drag);
        doubt.spread = rules.map(|rules| (covariance, rules.into()));
        let is_open = |against_speed: DVec3, size: f64| {
            let deviation = against_speed.dot(covariance * against_speed).sqrt();
            size > 0.0 && (landings.len() == 1 || deviation > KNOWN_WITHIN)
        };
        let (air, valley) = (cannon.air(), valley(cannon));
        let (gravity, drag) = (
            DVec3::new(-valley.y, 1.0, 0.0),
            DVec3::new(-valley.z, 0.0, 1.0),
        );
        untold.extend(is_open(gravity, air.gravity).then_some(Force::Gravity));
        untold.extend(is_open(drag, air.loss).then_some(Force::Drag));
    }
    if landings.len() < TRUSTED_LANDINGS {
        doubt.measured = landings
            .iter()
            .map(|landing| load_and_arc(cannon, *shooter, landing))
            .collect();
    }
    let last = landings[landings.len() - 1];
    let charges = last.charges.unwrap_or(0);
    let speed = cannon.load(charges).speed - cannon.shell.added_power;
    let takes_charges = matches!(cannon.weapon, Weapon::BigCannon { .. }) && charges > 0;
    let calibration = Calibration {
        landings: landings.len(),
        fired_at: [last.pitch, last.yaw],
        within_scatter,
        speed_factor: cannon.speed_factor,
        charge_power: takes_charges.then(|| speed / f64::from(charges)),
        gravity: cannon.shell.gravity,
        drag: cannon.shell.drag,
        yaw_offset,
        untold,
        misfit: fit.and_then(|fit| fit.misfit),
    };
    Ok((calibration, doubt))
}

struct Fit {
    /// The logarithms of the factors of speed, gravity and drag.
    factors: DVec3,
    covariance: DMat3,
    chi_squared: f64,
    misfit: Option<usize>,
}

impl Fit {
    fn of(
        nominal: &[Reading],
        valley: DVec3,
        read: impl Fn(DVec3) -> Result<Vec<Reading>, BadLanding>,
    ) -> Result<Self, BadLanding> {
        // Gravity and drag move a shell less than its speed does, so they may be off by more.
        let worst = nominal
            .iter()
            .fold(0.0, |worst, reading| reading.speed[0].abs().max(worst));
        let prior = DVec3::new(0.0, 1.0, 1.0) / (5.0 * worst).clamp(0.1, 1.0).powi(2);
        let all = Self::under(prior, valley, &read)?;
        let alone = |axis: DVec3| {
            let fit = Self::under((1.0 - axis) * HELD + FREE, valley, &read).ok();
            fit.filter(|fit| fit.chi_squared <= all.chi_squared + ALIKE_CHI_SQUARED)
        };
        let simplest = alone(DVec3::X).or_else(|| {
            let forces = [DVec3::Y, DVec3::Z].into_iter().filter_map(alone);
            forces.min_by(|a, b| a.chi_squared.total_cmp(&b.chi_squared))
        });
        // The doubt stays that of all three, since the simplest account may not be the true one.
        Ok(Self {
            factors: simplest.map_or(all.factors, |fit| fit.factors),
            ..all
        })
    }

    /// The fit under a prior whose inverse variances are `stiffness`, by damped Gauss-Newton.
    fn under(
        stiffness: DVec3,
        valley: DVec3,
        read: &impl Fn(DVec3) -> Result<Vec<Reading>, BadLanding>,
    ) -> Result<Self, BadLanding> {
        let (mut factors, mut covariance, mut errors) = (DVec3::ZERO, DMat3::ZERO, Vec::new());
        let (mut step, mut least_cost) = (DVec3::ZERO, f64::INFINITY);
        for _ in 0..MAX_ROUNDS {
            let tried = factors + step;
            let here = read(tried)?;
            let surprises: Vec<f64> = here.iter().map(Reading::surprise).collect();
            let cost = surprises.iter().sum::<f64>() + stiffness.dot(tried * tried);
            if cost < least_cost {
                (factors, least_cost, errors) = (tried, cost, surprises);
                let faster = read(factors + valley * VALLEY_NUDGE)?;
                let thicker = read(factors + DVec3::Z * NUDGE)?;
                let (mut normal, mut pull) =
                    (DMat3::from_diagonal(stiffness), -stiffness * factors);
                for (index, reading) in here.iter().enumerate() {
                    let [speed, deviation] = reading.speed;
                    let per_drag = (speed - thicker[index].speed[0]) / NUDGE;
                    let along_valley = (speed - faster[index].speed[0]) / VALLEY_NUDGE;
                    let per_gravity = (along_valley - valley.x - valley.z * per_drag) / valley.y;
                    let row = DVec3::new(1.0, per_gravity, per_drag) / deviation;
                    normal += DMat3::from_cols(row * row.x, row * row.y, row * row.z);
                    pull += row * speed / deviation;
                }
                covariance = normal.inverse();
                step = (covariance * pull).clamp_length_max(1.0);
            } else {
                step *= 0.25;
            }
            if step.length() < 1e-7 {
                break;
            }
        }
        let (chi_squared, count) = (errors.iter().sum::<f64>(), errors.len() as f64);
        let disagree = chi_squared > count + 9.0 * count.sqrt();
        Ok(Self {
            factors,
            covariance: covariance * (chi_squared / count).max(1.0),
            chi_squared,
            misfit: (0..errors.len())
                .max_by(|&a, &b| errors[a].total_cmp(&errors[b]))
                .filter(|_| disagree),
        })
    }
}

/// The change of the factors that leaves a shell on nearly the same path: more speed, gravity and
/// drag together. Quadratic drag takes the same share of speed in each block, however fast the shell.
fn valley(cannon: &Cannon) -> DVec3 {
    DVec3::new(1.0, 2.0, if cannon.air().quadratic { 0.0 } else { 1.0 })
}

/// `cannon` with its physics changed by `factors`, as [`Fit`] holds them.
fn scaled(cannon: &Cannon, factors: DVec3) -> Cannon {
    let [speed, gravity, drag] = factors.to_array().map(libm::exp);
    let mut scaled = cannon.clone();
    scaled.speed_factor *= speed;
    scaled.shell.gravity *= gravity;
    scaled.shell.drag = match cannon.version().drag_is_loss() {
        true => cannon.shell.drag * drag,
        false => cannon.shell.drag + (1.0 - cannon.shell.drag) * (1.0 - drag),
    };
    scaled
}

/// `cannon` with a little more gravity, and with a little more drag.
pub(crate) fn nudged(cannon: &Cannon) -> [Cannon; 2] {
    [DVec3::Y, DVec3::Z].map(|axis| scaled(cannon, axis * NUDGE))
}

pub(crate) fn rotation(shooter: &Shooter) -> DQuat {
    shooter.rotation.map_or(DQuat::IDENTITY, DQuat::from_array)
}

fn readings(
    cannon: &Cannon,
    mut shooter: Shooter,
    landings: &[Landing],
) -> Result<Vec<Reading>, BadLanding> {
    let mount = rotation(&shooter);
    shooter.rotation = None;
    let gun = Gun::builder(cannon.game())
        .request(Request::LeastSpeed)
        .barrel(cannon.spawn_distance());
    let gun = gun.build().map_err(|_| BadLanding::Unreachable(0))?;
    let inherited = DVec3::from(shooter.velocity) * cannon.game().inherit;
    let read = |(index, landing): (usize, &Landing)| {
        let (pitch_deg, yaw_deg) = (landing.pitch, landing.yaw);
        let pointed = ANGLES.heading(
            (mount * DVec3::from(ANGLES.direction(Heading { pitch_deg, yaw_deg }))).to_array(),
        );
        let aim = gun.aim_with(Request::Angle(pointed.pitch_deg), shooter, landing.landed);
        let flight = gun.flight(
            shooter,
            aim.first().map_err(|_| BadLanding::Unreachable(index))?,
        );
        let yaw_offset = turn_deg(pointed.yaw_deg, ANGLES.heading(flight.direction()).yaw_deg);
        if yaw_offset.abs() > MAX_YAW_OFFSET_DEG {
            return Err(BadLanding::OffLine(index, yaw_offset.abs()));
        }
        let launch = State::launch(flight.origin(), flight.velocity());
        let arrival = Arrival::of(gun.rule(), launch, flight.duration(), DVec3::ZERO);
        let arrival = arrival.ok_or(BadLanding::Unreachable(index))?;
        let (load, muzzle) = (
            cannon.load(landing.charges.unwrap_or(0)),
            DVec3::from(launch.velocity) - inherited,
        );
        let velocity_error = muzzle.length() * cannon.launch_error(&load);
        let blur = |axis| {
            arrival
                .deviation(axis, velocity_error)
                .hypot(READING_BLOCKS)
        };
        let per_speed = (arrival.per_velocity * muzzle).dot(arrival.over).abs();
        let range = (arrival.position - DVec3::from(shooter.pivot))
            .with_y(0.0)
            .length();
        Ok(Reading {
            speed: [
                libm::log(muzzle.length() / load.speed),
                blur(arrival.over) / per_speed.max(1e-6),
            ],
            yaw_offset_deg: [
                yaw_offset,
                (blur(arrival.side) / range.max(1e-6)).to_degrees(),
            ],
        })
    };
    landings.iter().enumerate().map(read).collect()
}

/// The weighted mean of `[value, deviation]`s, or 0 if it lies within two deviations of that.
fn mean_if_significant(samples: impl Iterator<Item = [f64; 2]>) -> f64 {
    let (mut sum, mut weight) = (0.0, 0.0);
    for [value, deviation] in samples {
        sum += value / (deviation * deviation);
        weight += 1.0 / (deviation * deviation);
    }
    if sum * sum > 4.0 * weight {
        sum / weight
    } else {
        0.0
    }
}

/// A shot is on the high arc if a steeper one falls shorter.
fn load_and_arc(cannon: &Cannon, shooter: Shooter, landing: &Landing) -> (Option<u32>, ArcKind) {
    let load = cannon.load(landing.charges.unwrap_or(0));
    let longest_pitch = cannon.gun(load.speed).ok().and_then(|gun| {
        let way = DVec3::from(landing.landed) - DVec3::from(shooter.pivot);
        let reach = gun.longest_range(shooter, way.to_array(), way.y).ok()?;
        let direction = DVec3::from(gun.flight(shooter, reach.shot).direction());
        Some(ANGLES.elevation_deg((rotation(&shooter).inverse() * direction).to_array()))
    });
    let is_high = longest_pitch.is_some_and(|pitch| landing.pitch > pitch - 1e-6);
    (
        load.charges,
        if is_high { ArcKind::High } else { ArcKind::Low },
    )
}
