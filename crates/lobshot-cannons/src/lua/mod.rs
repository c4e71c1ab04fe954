//! Writes the Lua that aims one cannon from a CC:Tweaked computer: a module, and the program that
//! is built on it. The gun's figures stand in one table, `GUN`, and the rest never changes.

mod literal;

use lobshot::{ArcKind, Heading};
use serde_json::{Value, json};

use crate::advice::{ALIKE_BLOCKS, ALIKE_SHARE};
use crate::calibration;
use crate::cannon::{Air, Weapon};
use crate::caution::{GRAZE_BLOCKS, HIT_BLOCKS};
use crate::fuze::{self, Burst, Fan, FuzeKind};
use crate::gearshift::Drive;
use crate::gunner::{Gunner, Loaded};
use crate::mount::Facing;
use crate::scatter::LEAST_SLOPE;
use crate::version::{ModVersion, TickRule};

const PROGRAM_HEADER: &str = "\
-- Aims and fires a Create Big Cannons gun from CC:Tweaked. Made by `lobshot lua`.
--   PROGRAM X Y Z [CHARGES] [low|high]   aim, turn, and fire once you confirm
--   PROGRAM track [NAME] [CHARGES] [low|high] [every SECONDS] [hold]
--                                        follow a target, and fire when a shell will hit
--   PROGRAM scan                         list what the sensors see
--   PROGRAM forbid FIRST LAST | none     keep the barrel out of these yaws
--   PROGRAM at PITCH YAW                 after the mount was turned by other means
--   PROGRAM reset                        after the cannon was assembled anew
--   PROGRAM forget                       the same, and ask again about its wiring and build
";
const MODULE_HEADER: &str = "\
-- Aims a Create Big Cannons gun from CC:Tweaked. Made by `lobshot lua --library`.
--   local lobshot = require(\"FILE\")
--   local shot, why_not = lobshot.aim({ x = 0.5, y = 64.5, z = 300.5 })
--   local mount = lobshot.connect()
--   mount.guard(function() mount.turn_to(shot) mount.fire() end)
";
const MODULE: &str = concat!(
    include_str!("basics.lua"),
    include_str!("flight.lua"),
    include_str!("fuzes.lua"),
    include_str!("turning.lua"),
    include_str!("advice.lua"),
    include_str!("memory.lua"),
    include_str!("shafts.lua"),
    include_str!("drivers.lua"),
    include_str!("ships.lua"),
    include_str!("mount.lua"),
    include_str!("sensors.lua"),
    include_str!("motion.lua"),
    include_str!("tracking.lua"),
);

/// What a player is told about a load.
#[derive(Clone, Debug, Default)]
pub struct LoadWords {
    /// What it demands of a build that is not fully given, from "needs" on.
    pub needs: Option<String>,
    /// What may go wrong in any build.
    pub warning: Option<String>,
}

/// One cannon and its wiring.
#[derive(Clone, Debug)]
pub struct Program<'a> {
    /// Shown at the start.
    pub name: Option<&'a str>,
    /// The cannon, with its gearing, calibration, loads and present angles.
    pub gunner: &'a Gunner,
    /// Whether the gunner stands at the cannon's real pivot. If not, the program asks the mount's
    /// peripheral.
    pub knows_pivot: bool,
    /// The id of its dimension, outside which a detected player is ignored.
    pub dimension: &'a str,
    /// For each of the gunner's loads.
    pub words: Vec<LoadWords>,
    /// The peripheral name of the pitch gearshift; without one the program asks.
    pub pitch_gearshift: Option<&'a str>,
    /// The same for yaw.
    pub yaw_gearshift: Option<&'a str>,
    /// The side of the computer whose redstone fires the cannon.
    pub fire_side: &'a str,
}

impl Program<'_> {
    /// The whole program: ASCII text for Lua 5.1 and 5.2.
    pub fn source(&self) -> String {
        let (gun, program) = (self.gun(), include_str!("program.lua"));
        format!("{PROGRAM_HEADER}\nlocal lobshot = (function()\n{gun}{MODULE}end)()\n{program}")
    }

    /// The module alone, for a player's own program.
    pub fn module(&self) -> String {
        format!("{MODULE_HEADER}\n{}{MODULE}", self.gun())
    }

    fn gun(&self) -> String {
        let name = self.name.unwrap_or("cannon");
        let mut table = format!(
            "local GUN = {{\n  name = {},\n  stored_name = {},\n",
            literal::shown(name),
            literal::bytes(name.bytes())
        );
        for part in [self.flight(), self.turning(), self.choosing()] {
            for field in literal::fields(&part) {
                table += &format!("  {field},\n");
            }
        }
        table += "  loads = {\n";
        for loaded in self.gunner.loads() {
            table += &format!("    {},\n", literal::of(&self.load(loaded)));
        }
        table + "  },\n}\n"
    }

    fn load(&self, Loaded { load, index, .. }: &Loaded) -> Value {
        let (gunner, words) = (self.gunner, self.words.get(*index));
        let standing = |arc| gunner.standing(load, Some(arc)).place();
        json!({
            "charges": load.charges,
            "speed": load.speed,
            "launch_error": gunner.cannon().launch_error(load),
            "curing_length": gunner.cure(load).map(|cure| cure.length),
            "standing": { "low": standing(ArcKind::Low), "high": standing(ArcKind::High) },
            "safe": load.hazards.is_empty(),
            "needs": words.map(|words| &words.needs),
            "warning": words.map(|words| &words.warning),
        })
    }

    fn choosing(&self) -> Value {
        let (gunner, orders) = (self.gunner, self.gunner.orders());
        let doubt = gunner.doubt.covariance().map(|covariance| {
            json!({
                "covariance": covariance.to_cols_array(),
                "airs": calibration::nudged(gunner.cannon()).map(|cannon| air(cannon.air())),
                "nudge": calibration::NUDGE,
            })
        });
        json!({
            "charges": orders.charges,
            "arc": orders.arc.map(|arc| if arc == ArcKind::High { "high" } else { "low" }),
            "fuze": orders.burst.map(|burst| self.fuze(burst)),
            "doubt": doubt,
            "alike_blocks": ALIKE_BLOCKS,
            "alike_share": ALIKE_SHARE,
            "hit_blocks": HIT_BLOCKS,
            "graze_blocks": GRAZE_BLOCKS,
            "least_slope": LEAST_SLOPE,
        })
    }

    fn fuze(&self, burst: Burst) -> Value {
        let cannon = self.gunner.cannon();
        let ([shortest, longest], fan) = (fuze::timer_limits(cannon.version()), Fan::of(cannon));
        json!({
            "kind": burst.kind.name(),
            "height": burst.height,
            "near": fuze::NEAR_BLOCKS,
            "takes_impact": FuzeKind::Impact.fits(cannon.shell.fuze_well),
            "shortest": shortest,
            "longest": longest,
            "armed_after": fan.armed_after,
            "radius": fan.radius,
            "spacing": fan.spacing,
            "swept": fan.is_swept,
        })
    }

    fn flight(&self) -> Value {
        let cannon = self.gunner.cannon();
        let tick_rule = match cannon.version().tick_rule() {
            TickRule::MoveThenDrag => "move_then_drag",
            TickRule::GravityThenDrag => "gravity_then_drag",
            TickRule::DragThenGravity => "drag_then_gravity",
        };
        let ([x, y, z], is_mortar) = (
            self.gunner.shooter().pivot,
            cannon.weapon == Weapon::DropMortar,
        );
        json!({
            "is_named": self.name.is_some(),
            "pivot": self.knows_pivot.then(|| json!({ "x": x, "y": y, "z": z })),
            "pivot_height": cannon.mount.pivot_height(),
            "dimension": self.dimension.trim_start_matches("minecraft:"),
            "spawn_distance": cannon.spawn_distance(),
            "tick_rule": tick_rule,
            "air": air(cannon.air()),
            "lifetime": cannon.lifetime().unwrap_or(1e9),
            "firing_delay": cannon.firing_delay(),
            "has_trigger": !is_mortar,
            "is_autocannon": cannon.weapon.kind().is_autocannon(),
            "inherits_on_sable": cannon.config.inherits_ship_velocity,
            // These releases fire at the angles of the tick before.
            "angles_age": u8::from(cannon.version() >= ModVersion::V5_5_1 && !is_mortar),
        })
    }

    fn turning(&self) -> Value {
        let (gunner, cannon) = (self.gunner, self.gunner.cannon());
        let (gearing, mut rpm) = (gunner.gearing(), gunner.gearing().rpm.clone());
        rpm.sort_by_key(|rpm| std::cmp::Reverse(rpm.abs()));
        let sign = |positive: bool| if positive { 1 } else { -1 };
        let angles = |at: Heading| json!({ "pitch": at.pitch_deg, "yaw": at.yaw_deg });
        let stored_upright = cannon.version() >= ModVersion::V0_5_4
            || matches!(cannon.facing, Facing::East | Facing::North);
        json!({
            "pitch_limits": [cannon.pitch_range.lowest_deg, cannon.pitch_range.highest_deg],
            "yaw_limits": cannon.yaw_limits,
            "yaw_offset": gunner.calibration().map_or(0.0, |found| found.yaw_offset),
            "rest": angles(cannon.rest()),
            "start": (gunner.angles() != cannon.rest()).then(|| angles(gunner.angles())),
            "stored_pitch_sign": sign(stored_upright),
            "pitch_sign": sign(Drive::pitch(gearing.rounding, cannon.facing).positive_increases),
            "yaw_sign": sign(Drive::yaw(gearing.rounding, cannon.version()).positive_increases),
            "rounding": gearing.rounding.name(),
            "rpm": rpm,
            "tolerance": gearing.tolerance_deg,
            "pitch_gearshift": self.pitch_gearshift,
            "yaw_gearshift": self.yaw_gearshift,
            "fire_side": self.fire_side,
        })
    }
}

fn air(air: Air) -> Value {
    json!({
        "gravity": air.gravity,
        "keep": (!air.quadratic).then_some(1.0 - air.loss),
        "quadratic_drag": air.quadratic.then_some(air.loss),
    })
}
