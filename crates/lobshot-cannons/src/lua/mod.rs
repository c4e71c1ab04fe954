//! Writes the program that aims one cannon from a CC:Tweaked computer.

use std::fmt::Write;

use crate::cannon::Cannon;
use crate::fuze;
use crate::gearshift::{Drive, Rounding};
use crate::load::Load;
use crate::mount::Facing;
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
    include_str!("main.lua")
);

/// A load that the program may be asked for.
#[derive(Clone, Debug)]
pub struct OfferedLoad {
    /// The load.
    pub load: Load,
    /// Whether it is tried when the player names no charges.
    pub usual: bool,
    /// What to tell the player before firing it.
    pub warning: Option<String>,
}

/// One cannon and its wiring.
#[derive(Clone, Debug)]
pub struct Program<'a> {
    /// Shown at the start, and the key under which the computer remembers the gun.
    pub name: &'a str,
    /// The cannon.
    pub cannon: &'a Cannon,
    /// Its pivot; without one the program asks the mount's peripheral.
    pub pivot: Option<[f64; 3]>,
    /// Its loads, in the order to try them.
    pub loads: Vec<OfferedLoad>,
    /// How its gearshifts round.
    pub rounding: Rounding,
    /// The speeds that its gearshifts can be fed.
    pub rpm: &'a [i32],
    /// The angle error, in degrees, above which the program warns.
    pub tolerance_deg: f64,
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
        let mut source = format!("{HEADER}\nlocal GUN = {{\n");
        for (key, value) in [self.flight(), self.turning()].concat() {
            if let Some(value) = value {
                let _ = writeln!(source, "  {key} = {value},");
            }
        }
        source.push_str("  loads = {\n");
        for OfferedLoad {
            load,
            usual,
            warning,
        } in &self.loads
        {
            let charges = load
                .charges
                .map_or(String::new(), |count| format!("charges = {count}, "));
            let warning = warning.as_deref().map_or(String::new(), |text| {
                format!(", warning = {}", string(text))
            });
            let _ = writeln!(
                source,
                "    {{ {charges}speed = {}, usual = {usual}{warning} }},",
                load.speed
            );
        }
        source + "  },\n}\n" + BODY
    }

    fn flight(&self) -> Vec<(&'static str, Option<String>)> {
        let cannon = self.cannon;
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
            ("pivot", self.pivot.map(|pivot| list(&pivot))),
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

    fn turning(&self) -> Vec<(&'static str, Option<String>)> {
        let cannon = self.cannon;
        let sign = |positive: bool| number(if positive { 1 } else { -1 });
        let mut rpm = self.rpm.to_vec();
        rpm.sort_by_key(|rpm| std::cmp::Reverse(rpm.abs()));
        let stored_upright = cannon.version() >= ModVersion::V0_5_4
            || matches!(cannon.facing, Facing::East | Facing::North);
        vec![
            ("lowest_pitch", number(cannon.pitch_range.lowest_deg)),
            ("highest_pitch", number(cannon.pitch_range.highest_deg)),
            ("built_yaw", number(cannon.facing.yaw_deg())),
            ("stored_pitch_sign", sign(stored_upright)),
            (
                "pitch_sign",
                sign(Drive::pitch(self.rounding, cannon.facing).positive_increases),
            ),
            (
                "yaw_sign",
                sign(Drive::yaw(self.rounding, cannon.version()).positive_increases),
            ),
            ("rounding", Some(string(self.rounding.name()))),
            ("rpm", Some(list(&rpm))),
            ("tolerance", number(self.tolerance_deg)),
            ("pitch_gearshift", self.pitch_gearshift.map(string)),
            ("yaw_gearshift", self.yaw_gearshift.map(string)),
            ("fire_side", Some(string(self.fire_side))),
        ]
    }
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
