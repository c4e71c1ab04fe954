//! Files that a release wrote still open whole; see proofs/released.

use std::fs;
use std::process::Output;

use serde_json::Value;

use crate::{assert_near, command, number};

const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../proofs/released");

fn printed(line: &str) -> String {
    let mut lobshot = command(line);
    lobshot.current_dir(RELEASED).env("LOBSHOT_HOME", RELEASED);
    let Output { stdout, stderr, .. } = lobshot.output().unwrap();
    assert!(!stdout.is_empty(), "{}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

fn answer(line: &str) -> Value {
    serde_json::from_str(&printed(&format!("{line} --json"))).unwrap()
}

fn angles(shot: &Value) -> [f64; 2] {
    [number(&shot["pitch"]), number(&shot["yaw"])]
}

#[test]
fn saved_guns_keep_every_setting_under_their_names() {
    let guns = [
        ("fort", "fort"),
        ("mortar", "mortar"),
        ("damp", "damp"),
        ("logged", "logged"),
        ("Château:~No.2", "Château%3A No.2"),
    ];
    for (name, file) in guns {
        let shown = printed(&format!("gun show {name}"));
        let stored = fs::read_to_string(format!("{RELEASED}/guns/{file}.toml")).unwrap();
        // The format's version may rise, and a datapack's path is shown in full.
        let is_setting = |line: &&str| {
            !["#", "version", "datapacks"]
                .iter()
                .any(|it| line.starts_with(it))
        };
        for setting in stored.lines().filter(is_setting) {
            assert!(shown.contains(setting), "{name} lost {setting}:\n{shown}");
        }
    }
}

#[test]
fn saved_guns_aim_as_they_did() {
    for (gun, target, expected) in [
        ("fort", "-800,10,380", [12.30, 18.69]),
        ("logged", "100,64,800", [12.07, 0.0]),
        ("mortar", "0,64,300", [20.44, 0.0]),
        ("Château:~No.2", "60,90,40", [17.41, 311.19]),
    ] {
        let answer = answer(&format!("cannon --gun {gun} --target {target}"));
        assert_near(angles(&answer["shots"][0]), expected, 0.005);
    }
}

#[test]
fn game_files_aim_as_they_did() {
    for (game, low, high) in [
        ("based.toml", [-13.15249, -90.0], [-69.31771, -90.0]),
        ("every-key.toml", [2.75012, -0.15292], [80.57081, -48.25272]),
        ("fitted.toml --speed 40", [13.59071, 0.0], [68.50928, 0.0]),
        (
            "v2-constant-drag.toml --speed 300",
            [7.3482, 0.0],
            [74.87117, 0.0],
        ),
    ] {
        let answer = answer(&format!("aim --game games/{game} --from 0,0,0 --to 30,0,0"));
        assert_near(angles(&answer["shots"][0]), low, 1e-4);
        assert_near(angles(&answer["shots"][1]), high, 1e-4);
    }
    // Without its thrust, this shot would stop after 19 units.
    let answer = answer("aim --game games/v2-thrust.toml --speed 1 --from 0,0,0 --to 30,0,0");
    assert_near([number(&answer["shots"][0]["seconds"])], [1.092_777], 1e-6);
}

#[test]
fn a_rocket_recording_replays_to_its_end() {
    let flight = answer("missile replay rocket.jsonl");
    assert_eq!(flight["ending"], "burst");
    for path in ["path", "target_path"] {
        assert_eq!(flight[path].as_array().unwrap().len(), 43);
    }
    assert_near([number(&flight["miss"])], [1.807_152_935], 1e-6);
}
