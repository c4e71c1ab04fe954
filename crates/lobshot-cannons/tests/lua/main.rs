//! Runs the generated program in Lua 5.1 and 5.2, on a simulated computer.

mod advice;
#[path = "../common/mod.rs"]
mod common;
mod interpreters;
mod tracking;
mod wiring;

use std::path::{Path, PathBuf};
use std::process::Command;

use lobshot::Shooter;
use lobshot_cannons::lua::{LoadWords, Program};
use lobshot_cannons::{Cannon, Gearing, Gunner, Log, Orders, Rounding};

/// Of the mount at 10, 64, -20, where the simulated peripherals stand.
const PIVOT: [f64; 3] = [10.5, 66.5, -19.5];
const SIMULATION: [&str; 4] = [
    include_str!("computer.lua"),
    include_str!("world.lua"),
    include_str!("peripherals.lua"),
    include_str!("scenes.lua"),
];

fn steel(version: &str, length: u32) -> Cannon {
    common::big_cannon(&common::world(version), "steel", "he_shell", length)
}

fn gunner_with(cannon: &Cannon, rpm: &[i32], log: &Log, orders: Orders) -> Gunner {
    let gearing = Gearing {
        rounding: Rounding::of(cannon.version(), cannon.version().usual_create()),
        rpm: rpm.to_vec(),
        tolerance_deg: 0.07,
    };
    Gunner::new(cannon.clone(), Shooter::at(PIVOT), gearing, log, orders).unwrap()
}

fn gunner(cannon: &Cannon, rpm: &[i32]) -> Gunner {
    gunner_with(cannon, rpm, &Log::default(), Orders::default())
}

fn program(gunner: &Gunner) -> Program<'_> {
    Program {
        name: Some("fort"),
        gunner,
        knows_pivot: true,
        dimension: "overworld",
        words: vec![LoadWords::default(); gunner.loads().len()],
        pitch_gearshift: None,
        yaw_gearshift: None,
        fire_side: "back",
    }
}

/// Runs `script` in each of these Luas, which must agree, and gives what it printed. The computer
/// holds `program` as `gun`, its module as `module`, and each further program under its name.
fn simulate_in(
    luas: &[PathBuf],
    program: &Program,
    others: &[(&str, &Program)],
    script: &str,
) -> String {
    let thread = format!("{}-{:?}", std::process::id(), std::thread::current().id());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("computer-{thread}"));
    std::fs::create_dir_all(&folder).unwrap();
    let write = |name: &str, text: String| std::fs::write(folder.join(name), text).unwrap();
    write("gun", program.source());
    write("module", program.module());
    for (name, other) in others {
        write(name, other.source());
    }
    let cannon = program.gunner.cannon();
    let (range, rest) = (cannon.pitch_range, cannon.rest());
    let rig = format!(
        "mount.facing, mount.pitch, mount.yaw, mount.lowest, mount.highest = '{}', {}, {}, {}, {}\n",
        cannon.facing.name(),
        rest.pitch_deg,
        rest.yaw_deg,
        range.lowest_deg,
        range.highest_deg
    );
    write(
        "simulation.lua",
        SIMULATION.map(|part| format!("do {part} end\n")).concat(),
    );
    write(
        "test.lua",
        format!("dofile('simulation.lua') {rig}{script}"),
    );
    let mut printed = luas.iter().map(|lua| {
        let mut command = Command::new(lua);
        let output = command
            .arg("test.lua")
            .current_dir(&folder)
            .output()
            .unwrap();
        let [printed, error] =
            [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        assert!(
            output.status.success(),
            "{printed}{error}\nin {}",
            folder.display()
        );
        printed.into_owned()
    });
    let first = printed.next().unwrap();
    printed.for_each(|other| assert_eq!(first, other));
    std::fs::remove_dir_all(folder).unwrap();
    first
}

fn simulate(program: &Program, script: &str) -> String {
    simulate_in(&*interpreters::INTERPRETERS, program, &[], script)
}
