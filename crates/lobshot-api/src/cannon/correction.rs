//! Corrects the aim from where the last shot fell.
//!
//! One landing gives two numbers, range and bearing. Range sets the muzzle speed, which near that
//! range also stands in for unknown gravity or drag; bearing turns the mount's frame.

use glam::DVec3;
use lobshot::{Gun, Request};
use lobshot_cannons::{ANGLES, Weapon, turn_deg};
use serde::Serialize;

use super::CannonRequest;
use super::battery::{Battery, Loaded, clockwise};
use super::checks::{place, wrong};
use crate::numbers::{fixed, short};
use crate::{Error, Result};

/// Scatter seldom throws a shell farther off its line than this, in degrees.
const MAX_YAW_OFFSET_DEG: f64 = 15.0;

/// What the last shot showed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Correction {
    /// All of it in one line.
    pub summary: String,
    /// The pitch and yaw that it is taken to have been fired at.
    pub fired_at: [f64; 2],
    /// Its muzzle speed, as a multiple of the expected one.
    pub speed_factor: f64,
    /// The `charge_power` that gives this speed, for a big cannon.
    pub charge_power: Option<f64>,
    /// Degrees by which it flew clockwise of its yaw.
    pub yaw_offset: f64,
}

impl Battery {
    /// A battery for `request`, corrected if it says where a shot landed.
    pub fn corrected(request: &CannonRequest) -> Result<(Self, Option<Correction>)> {
        let mut battery = Self::new(request)?;
        let Some(landed) = request.landed else {
            return Ok((battery, None));
        };
        let landed = place("landed", landed)?;
        if request.current.is_none() {
            battery = Self::new(&battery.after_advised_shot(request)?)?;
        }
        let Some(loaded) = battery.only_load() else {
            return wrong(
                "landed",
                "landed: give the charges that the shot was fired with",
            );
        };
        let (cannon, fired) = (&battery.setup.cannon, battery.turning.current);
        let pointed = ANGLES.heading(battery.direction(fired));
        let free = Gun::builder(cannon.game())
            .request(Request::Angle(pointed.pitch_deg))
            .barrel(cannon.spawn_distance());
        let free = free.build().map_err(Error::new)?;
        let Ok(shot) = free.aim(battery.shooter, landed).first() else {
            return wrong(
                "landed",
                format!(
                    "landed: no shot at pitch {}° can fall there",
                    fixed(fired.pitch_deg, 2)
                ),
            );
        };
        let yaw_offset = turn_deg(
            pointed.yaw_deg,
            ANGLES
                .heading(free.flight(battery.shooter, shot).direction())
                .yaw_deg,
        );
        if yaw_offset.abs() > MAX_YAW_OFFSET_DEG {
            return wrong(
                "landed",
                format!(
                    "landed: that is {}° off the line of fire; check the mount and the yaw",
                    short(yaw_offset.abs(), 0)
                ),
            );
        }
        let inherited = DVec3::from(battery.shooter.velocity) * cannon.game().inherit;
        let speed = DVec3::from(shot.velocity()).distance(inherited);
        let speed_factor = speed / loaded.load.speed;
        let charge_power = match (cannon.weapon, loaded.load.charges) {
            (Weapon::BigCannon { .. }, Some(charges @ 1..)) => {
                Some((speed - cannon.shell.added_power) / f64::from(charges))
            }
            _ => None,
        };
        let summary = format!(
            "Corrected from the shot at pitch {}°, yaw {}°: it flew at {}% of the expected speed{}, {}° to the {}.",
            fixed(fired.pitch_deg, 2),
            fixed(fired.yaw_deg, 2),
            short(100.0 * speed_factor, 1),
            charge_power.map_or(String::new(), |power| format!(
                " (charge power {})",
                short(power, 4)
            )),
            fixed(yaw_offset.abs(), 2),
            if yaw_offset < 0.0 { "left" } else { "right" },
        );
        battery.setup.cannon.speed_factor = speed_factor;
        battery.loads = Loaded::all(&battery.setup)?;
        battery.shooter.rotation = Some((clockwise(yaw_offset) * battery.rotation()).to_array());
        let fired_at = [fired.pitch_deg, fired.yaw_deg];
        Ok((
            battery,
            Some(Correction {
                summary,
                fired_at,
                speed_factor,
                charge_power,
                yaw_offset,
            }),
        ))
    }

    /// `request`, once the player has loaded and turned as it advises.
    fn after_advised_shot(&self, request: &CannonRequest) -> Result<CannonRequest> {
        let unknown = || {
            Error::new(
                "landed: give the current pitch and yaw, and the charges, that the shot was fired with",
            ).in_field("landed")
        };
        let shots = self
            .every_shot(self.mark(request.target.as_ref().ok_or_else(unknown)?.point, None)?)
            .shots;
        let last = &shots[self.leading(&shots).ok_or_else(unknown)?];
        let mut after = request.clone();
        after.gun.charges = last.charges;
        let [lowest, highest] = self.setup.assumed.pitch_limits;
        let [pitch, yaw] = last
            .reached
            .as_ref()
            .map_or([last.exact.pitch, last.exact.yaw], |reached| {
                [reached.pitch, reached.yaw]
            });
        after.current = Some([pitch.clamp(lowest, highest), yaw]);
        Ok(after)
    }
}
