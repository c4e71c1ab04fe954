//! Shots that a search can lose, conditions that combine, and advice that works when it is followed.

use serde_json::Value;

use crate::{GODOT, assert_near, json, number, point, run, run_with};

const WALLED: &str = "aim --game godot --from 0,0,0 --to 40,0,0 --wall 18,0,-2,20,15,2";

fn shots(line: &str) -> Vec<Value> {
    let answer = json(line);
    let shots = answer["shots"].as_array().unwrap().clone();
    assert!(!shots.is_empty(), "{line}: {}", answer["refused"]);
    shots
}

fn refusal(line: &str) -> Value {
    let answer = json(line);
    assert_eq!(answer["shots"], serde_json::json!([]), "{line}");
    answer["refused"][0].clone()
}

#[test]
fn shots_under_caps_drag_and_rounding_are_found() {
    let rounds = "--game rounds --from 0,0";
    let bullet = "--game pybullet --from 0,0,0";
    let (capped, dragged) = (
        "--game unity --speed-cap 30 --from 0,0,0",
        "--game quadratic-drag --from 0,0,0",
    );
    let steep = "--to 14.595,-29.895,0 --lateral-speed 7.9923 --pitch-limits 60,89";
    for (gun, request, field, expected, within) in [
        (rounds, "--to 220,0 --angle 45", "speed", 148.32, 0.01),
        (rounds, "--to 300,0 --least-speed", "speed", 173.2, 0.05),
        (rounds, "--to 100,50 --speed 200", "elevation", 82.2, 0.05),
        (rounds, "--to 240,-50 --time 2", "speed", 141.51, 0.01),
        (bullet, "--to 19,-11,0 --angle 75.2519", "speed", 60.0, 0.5),
        (bullet, "--to 19,-11,0 --apex 31.5798", "speed", 60.0, 0.5),
        (bullet, steep, "elevation", 75.04, 0.1),
        (capped, "--to 42,-19,0 --angle -9.7389", "speed", 28.0, 0.01),
        (dragged, "--to 10,0,0 --angle 0.0114", "speed", 500.0, 5.0),
    ] {
        let line = format!("aim {gun} {request}");
        let found: Vec<f64> = shots(&line)
            .iter()
            .map(|shot| number(&shot[field]))
            .collect();
        let is_there = found.iter().any(|value| (value - expected).abs() <= within);
        assert!(is_there, "{line}: {field} {found:?}");
    }
}

#[test]
fn the_least_speed_is_found_among_the_stairs_of_constant_drag() {
    let gun = "aim --game phaser --drag 250 --from 0,0";
    for (question, known) in [
        ("--to 634.7,141.2", 565.88),
        ("--to 634.7045,141.2156 --pitch-limits -7.7,2.3", 565.88),
        ("--to 32.008,1.6384 --pitch-limits -7.7,2.3", 160.0),
    ] {
        let least = number(&shots(&format!("{gun} {question} --least-speed"))[0]["speed"]);
        assert!(least <= known, "{question}: {least}");
        refusal(&format!("{gun} {question} --speed {}", 0.995 * least));
    }
}

#[test]
fn a_fireball_needs_next_to_no_speed() {
    for target in ["8,1,0", "2.24,1.53,0", "3.6,13.4,0", "40,10,0"] {
        let line =
            format!("aim --game minecraft-fireball --from 0,0,0 --to {target} --least-speed");
        assert_near([number(&shots(&line)[0]["speed"])], [0.001], 1e-9);
    }
}

#[test]
fn a_shot_that_never_falls_has_its_targets_height_as_apex() {
    let gun = "aim --game phaser --drag 400 --from 0,0 --to 238,-77";
    let shot = &shots(&format!("{gun} --apex 77"))[0];
    assert_near([number(&shot["apex"][1])], [-77.0], 1e-3);
    refusal(&format!("{gun} --apex 78"));
}

#[test]
fn a_speed_above_the_top_speed_is_quoted_as_it_was_given() {
    let answer = json("aim --game godot --from 0,0,0 --to 40,0,0 --speed 30 --max-speed 25");
    for arc in 0..2 {
        let message = answer["refused"][arc]["message"].as_str().unwrap();
        assert!(message.starts_with("needs 30 m/s"), "{message}");
    }
}

#[test]
fn a_target_that_no_speed_reaches_is_out_of_range() {
    let refused = refusal("aim --game pybullet --from 0,0,0 --to 100,0,0 --least-speed");
    assert_eq!(refused["reason"], "out_of_range");
    assert!(refused["speed_needed"].is_null(), "{refused}");
}

#[test]
fn a_list_has_every_arc_of_a_single_target() {
    let gun = "aim --game godot --from 0,0,0 --speed 40 --target-velocity 0,-70,0";
    let alone = shots(&format!("{gun} --to 3,20,0"));
    let listed = run_with(&format!("{gun} --targets - --json"), "diver,3,20,0\n").out;
    let listed: Value = serde_json::from_str(&listed).unwrap();
    let launches = |shots: &[Value]| -> Vec<_> {
        shots
            .iter()
            .map(|shot| [shot["arc"].clone(), shot["velocity"].clone()])
            .collect()
    };
    assert!(alone.len() > 2, "{alone:?}");
    assert_eq!(
        launches(listed["shots"].as_array().unwrap()),
        launches(&alone)
    );
}

/// The speed as the message prints it, which is what a person types next.
fn advised(line: &str) -> f64 {
    let refused = refusal(line);
    let advice = refused["message"].as_str().unwrap().split_once("; ");
    let speed = advice.and_then(|(_, advice)| advice.strip_suffix(" m/s reaches it"));
    speed
        .unwrap_or_else(|| panic!("{refused}"))
        .parse()
        .unwrap()
}

/// Fires the shot through Godot's step, and checks that it passes over the wall and hits.
fn assert_clears_the_wall(shot: &Value) {
    assert_near(GODOT.fire(shot), [40.0, 0.0, 0.0], 1e-5);
    for tenth in 0..(10.0 * number(&shot["ticks"])) as u32 {
        let [x, y, _] = GODOT.after([0.0; 3], point(&shot["velocity"]), f64::from(tenth) / 10.0);
        assert!(y >= 15.0 || !(18.0..=20.0).contains(&x), "at {x}, {y}");
    }
}

#[test]
fn advice_and_the_least_speed_clear_the_wall() {
    let speed = advised(&format!("{WALLED} --speed 15"));
    assert_clears_the_wall(&shots(&format!("{WALLED} --speed {speed}"))[0]);

    let slowest = &shots(&format!("{WALLED} --least-speed"))[0];
    assert_clears_the_wall(slowest);
    let least = number(&slowest["speed"]);
    assert_near([least], [speed], 0.02);
    refusal(&format!("{WALLED} --speed {}", least - 0.01));
}

#[test]
fn advice_keeps_to_the_arc_the_limits_and_the_top_speed() {
    let open = "aim --game godot --from 0,0,0 --to 40,0,0";
    let high = format!("{open} --pitch-limits 50,80 --arc high");
    shots(&format!(
        "{high} --speed {}",
        advised(&format!("{high} --speed 15"))
    ));

    // No high arc to this target is as flat as 20°, and 20 m/s falls short.
    for conditions in ["--pitch-limits -5,20 --arc high", "--max-speed 20"] {
        let refused = refusal(&format!("{open} --speed 15 {conditions}"));
        assert!(refused["speed_needed"].is_null(), "{conditions}: {refused}");
    }
}

#[test]
fn a_top_speed_refuses_a_faster_launch() {
    let flat = "aim --game godot --from 0,0,0 --to 80,0,0 --apex 3";
    let speed = number(&shots(flat)[0]["speed"]);
    shots(&format!("{flat} --max-speed {}", speed + 0.01));
    let refused = refusal(&format!("{flat} --max-speed 12"));
    assert_eq!(refused["reason"], "above_max_speed");
    assert_near([number(&refused["speed_needed"])], [speed], 1e-9);
    let bad = run(&format!("{flat} --max-speed -1"));
    assert!(
        bad.status == 2 && bad.err.contains("top speed"),
        "{}",
        bad.err
    );
}

#[test]
fn a_refused_angle_or_apex_says_which_way_to_go() {
    for (request, words) in [
        ("--game godot --to 40,20,0 --angle 10", "too low"),
        ("--game godot --to 40,20,0 --apex 5", "too low"),
        ("--game pybullet --to 19,0,0 --angle 89.9", "too high"),
    ] {
        let refused = refusal(&format!("aim --from 0,0,0 {request}"));
        assert_eq!(refused["reason"], "no_such_shot");
        assert!(
            refused["message"].as_str().unwrap().contains(words),
            "{refused}"
        );
    }
}

#[test]
fn a_shot_from_rest_falls_and_lands() {
    for launch in ["--velocity 0,0,0", "--speed 0 --angle 30"] {
        let flown = json(&format!(
            "fly --game godot --from 0,10,0 {launch} --ground 0"
        ));
        assert_eq!(flown["ending"], "lands");
        assert_near([number(&flown["end"]["seconds"])], [1.454], 5e-4);
        let end = GODOT.after([0.0, 10.0, 0.0], [0.0; 3], number(&flown["end"]["ticks"]));
        assert_near(end, [0.0; 3], 1e-5);
    }
}
