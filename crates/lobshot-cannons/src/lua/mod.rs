//! Writes the program that aims one cannon from a CC:Tweaked computer.

use std::fmt::Write;

use lobshot::ArcKind;

use crate::advice::{ALIKE_BLOCKS, ALIKE_SHARE};
use crate::caution::{GRAZE_BLOCKS, HIT_BLOCKS};
use crate::fuze;
use crate::gearshift::Drive;
use crate::gunner::{Gunner, Loaded};
use crate::mount::Facing;
use crate::scatter::LEAST_SLOPE;
use crate::turning::Gearing;
use crate::version::{ModVersion, TickRule};
use crate::world::FuzeWell;

const HEADER: &str = "\
-- Aims and fires a Create Big Cannons gun from CC:Tweaked. Made by `lobshot lua`.
--   PROGRAM X Y Z [CHARGES] [low|high]   aim, turn, and fire once you confirm
--   PROGRAM reset                        after the cannon was assembled anew
--   PROGRAM forget                       the same, and ask again which gearshift is which
";
const BODY: &str = concat!(
    include_str!("solve.lua"),
    include_str!("turn.lua"),
    include_str!("choose.lua"),
    include_str!("main.lua")
);

/// One cannon and its wiring.
#[derive(Clone, Debug)]
pub struct Program<'a> {
    /// Shown at the start, and the key under which the computer remembers the gun.
    pub name: &'a str,
    /// The cannon, with its gearing, calibration and loads.
    pub gunner: &'a Gunner,
    /// Whether the gunner stands at the cannon's real pivot. If not, the program asks the mount's
    /// peripheral.
    pub knows_pivot: bool,
    /// For each of the gunner's loads, what to tell the player before firing it.
    pub warnings: Vec<Option<String>>,
    /// The peripheral name of the pitch gearshift; without one the program asks.
    pub pitch_gearshift: Option<&'a str>,
    /// The same for yaw.
    pub yaw_gearshift: Option<&'a str>,
    /// The side of the computer whose redstone fires the cannon.
    pub fire_side: &'a str,
}

type Fields = Vec<(&'static str, Option<String>)>;

impl Program<'_> {
    /// The whole program: ASCII text for Lua 5.1 and 5.2.
    pub fn source(&self) -> String {
        let mut source = format!("{HEADER}\nlocal GUN = {{\n");
        for field in assignments([self.flight(), self.turning(), self.choosing()].concat()) {
            let _ = writeln!(source, "  {field},");
        }
        source.push_str("  loads = {\n");
        for loaded in self.gunner.loads() {
            let _ = writeln!(source, "    {},", list(&assignments(self.load(loaded))));
        }
        source + "  },\n}\n" + BODY
    }

    fn load(
        &self,
        Loaded {
            load,
            wanted,
            index,
            ..
        }: &Loaded,
    ) -> Fields {
        let gunner = self.gunner;
        let usual = *wanted && (gunner.only_load().is_some() || load.hazards.is_empty());
        let warning = self.warnings.get(*index).and_then(Option::as_deref);
        let unmeasured =
            [ArcKind::Low, ArcKind::High].map(|arc| gunner.standing(load, Some(arc)).1 as u8);
        vec![
            ("charges", load.charges.and_then(number)),
            ("speed", number(load.speed)),
            ("launch_error", number(gunner.cannon().launch_error(load))),
            (
                "curing_length",
                gunner.cure(load).and_then(|cure| number(cure.length)),
            ),
            ("unmeasured", Some(list(&unmeasured))),
            ("usual", Some(usual.to_string())),
            ("warning", warning.map(string)),
        ]
    }

    fn choosing(&self) -> Fields {
        vec![
            ("alike_blocks", number(ALIKE_BLOCKS)),
            ("alike_share", number(ALIKE_SHARE)),
            ("hit_blocks", number(HIT_BLOCKS)),
            ("graze_blocks", number(GRAZE_BLOCKS)),
            ("least_slope", number(LEAST_SLOPE)),
        ]
    }

    fn flight(&self) -> Fields {
        let cannon = self.gunner.cannon();
        let air = cannon.air();
        let tick_rule = match cannon.version().tick_rule() {
            TickRule::MoveThenDrag => "move_then_drag",
            TickRule::GravityThenDrag => "gravity_then_drag",
            TickRule::DragThenGravity => "drag_then_gravity",
        };
        let timer = (cannon.shell.fuze_well != FuzeWell::None)
            .then(|| fuze::timer_limits(cannon.version()));
        vec![
            ("name", Some(string(self.name))),
            (
                "pivot",
                self.knows_pivot.then(|| list(&self.gunner.shooter().pivot)),
            ),
            ("pivot_height", number(cannon.mount.pivot_height())),
            ("spawn_distance", number(cannon.spawn_distance())),
            ("tick_rule", Some(string(tick_rule))),
            ("gravity", number(air.gravity)),
            ("keep", number(1.0 - air.loss).filter(|_| !air.quadratic)),
            ("quadratic_drag", number(air.loss).filter(|_| air.quadratic)),
            (
                "lifetime",
                cannon
                    .lifetime()
                    .map_or(Some("math.huge".to_owned()), number),
            ),
            ("shortest_fuze", timer.and_then(|[least, _]| number(least))),
            (
                "longest_fuze",
                timer.and_then(|[_, greatest]| number(greatest)),
            ),
        ]
    }

    fn turning(&self) -> Fields {
        let cannon = self.gunner.cannon();
        let sign = |positive: bool| number(if positive { 1 } else { -1 });
        let Gearing {
            rounding,
            mut rpm,
            tolerance_deg,
        } = self.gunner.gearing().clone();
        rpm.sort_by_key(|rpm| std::cmp::Reverse(rpm.abs()));
        let stored_upright = cannon.version() >= ModVersion::V0_5_4
            || matches!(cannon.facing, Facing::East | Facing::North);
        vec![
            ("lowest_pitch", number(cannon.pitch_range.lowest_deg)),
            ("highest_pitch", number(cannon.pitch_range.highest_deg)),
            ("rest_pitch", number(cannon.rest().pitch_deg)),
            ("yaw_limits", cannon.yaw_limits.map(|limits| list(&limits))),
            (
                "yaw_offset",
                number(
                    self.gunner
                        .calibration()
                        .map_or(0.0, |found| found.yaw_offset),
                ),
            ),
            ("built_yaw", number(cannon.facing.yaw_deg())),
            ("stored_pitch_sign", sign(stored_upright)),
            (
                "pitch_sign",
                sign(Drive::pitch(rounding, cannon.facing).positive_increases),
            ),
            (
                "yaw_sign",
                sign(Drive::yaw(rounding, cannon.version()).positive_increases),
            ),
            ("rounding", Some(string(rounding.name()))),
            ("rpm", Some(list(&rpm))),
            ("tolerance", number(tolerance_deg)),
            ("pitch_gearshift", self.pitch_gearshift.map(string)),
            ("yaw_gearshift", self.yaw_gearshift.map(string)),
            ("fire_side", Some(string(self.fire_side))),
        ]
    }
}

fn assignments(fields: Fields) -> Vec<String> {
    let assign = |(key, value): (&str, Option<String>)| Some(format!("{key} = {}", value?));
    fields.into_iter().filter_map(assign).collect()
}

fn number(value: impl Into<f64>) -> Option<String> {
    Some(value.into().to_string())
}

fn list(values: &[impl ToString]) -> String {
    let values: Vec<String> = values.iter().map(ToString::to_string).collect();
    format!("{{ {} }}", values.join(", "))
}

/// A Lua string literal. Only plain ASCII stands for itself, so no text can end it early.
fn string(text: &str) -> String {
    let mut literal = String::from('"');
    for byte in text.bytes() {
        if (b' '..=b'~').contains(&byte) && !matches!(byte, b'"' | b'\\') {
            literal.push(byte.into());
        } else {
            let _ = write!(literal, "\\{byte:03}");
        }
    }
    literal + "\""
}
