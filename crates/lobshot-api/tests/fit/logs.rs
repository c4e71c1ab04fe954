//! Logs as games really write them. Those called `fit-` are default Godot flights, but for the
//! jump pad's.

use super::*;

const LAUNCH: &str = r#"{"velocity": [20, 15, 5]}"#;

pub fn recording(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fit/recordings");
    std::fs::read_to_string(format!("{folder}/{name}.csv")).unwrap()
}

fn left_out(answer: &FitAnswer) -> Vec<[u64; 2]> {
    answer.left_out.iter().map(|each| each.lines).collect()
}

#[test]
fn rows_that_are_no_part_of_the_flight_are_left_out_and_named() {
    for (name, lines, words) in [
        (
            "fit-landing-row",
            [21, 21],
            "line 21 (at or after a landing",
        ),
        ("fit-waits-3-steps", [2, 4], "lines 2 to 4 (at rest before"),
        ("fit-glitch", [77, 77], "line 77 (off the flight)"),
        (
            "fit-bounce",
            [183, 226],
            "to 226 (at or after a landing or a bounce)",
        ),
    ] {
        for request in [LAUNCH, "{}"] {
            let answer = try_fit(&recording(name), request).unwrap();
            assert!(answer.matches, "{name}: {answer:?}");
            assert_eq!(
                (rule(&answer).as_str(), left_out(&answer)),
                (GODOT, vec![lines]),
                "{name}"
            );
            assert!(
                answer.to_toml().unwrap().unwrap().contains(words),
                "{answer:?}"
            );
        }
    }
}

#[test]
fn eight_rough_rows_give_no_rule() {
    for request in [LAUNCH, "{}"] {
        let answer = try_fit(&recording("fit-8-rows"), request).unwrap();
        assert_eq!(
            (answer.reason, answer.to_toml().unwrap()),
            (Some("too_little_data"), None)
        );
        assert!(
            answer.presets.is_empty() && answer.warnings[0].contains("a longer flight"),
            "{answer:?}"
        );
    }
}

#[test]
fn frames_need_their_length() {
    let frames = recording("fit-frames");
    let untitled = frames.split_once('\n').unwrap().1;
    let untimed: String = frames
        .lines()
        .map(|line| format!("{}\n", line.split_once(',').unwrap().1))
        .collect();
    for file in [&frames, untitled, &untimed] {
        assert!(try_fit(file, "{}").unwrap_err().message().contains("--dt"));
        let settings = try_fit(file, r#"{"dt": "1/60"}"#)
            .unwrap()
            .settings
            .unwrap();
        let gun = Gun::builder(settings.resolve().unwrap().game)
            .speed(25.0)
            .build()
            .unwrap();
        let [x, y, _] = gun
            .aim([0.0; 3], [40.0, 0.0, 0.0])
            .low()
            .unwrap()
            .velocity();
        assert_eq!(format!("{:.2}", y.atan2(x).to_degrees()), "22.98");
    }
}

#[test]
fn a_very_long_log_and_a_sparse_one() {
    let long = steps("DGP", 1.0 / 60.0, 9.8, |_| 1.0 - 0.1 / 60.0, ODD, 25_000);
    let answer = fit_knowing(&csv(every_step(long, 1.0 / 60.0), 6), ODD);
    assert_eq!(
        (rule(&answer).as_str(), left_out(&answer)),
        (GODOT, vec![[602, 25_001]])
    );
    let sparse = fit_knowing(&csv(every_step(godot(ODD), 1.0 / 60.0).step_by(6), 6), ODD);
    assert!(
        answer.matches && sparse.matches && rule(&sparse) == GODOT,
        "{sparse:?}"
    );
}

#[test]
fn a_jump_pad_has_drag_by_axis() {
    let answer = try_fit(&recording("fit-jump-pad"), r#"{"velocity": [2, 1, 0]}"#).unwrap();
    let kept = "0.91 on x, 0.98 on y and 0.91 on z (keep)";
    assert_eq!(
        rule(&answer),
        format!("move, gravity, drag every 1 tick; 0.08; {kept}")
    );
    assert!(answer.matches && answer.presets == ["minecraft-player"]);
}

#[test]
fn drag_by_axis_and_constant_drag_are_found_without_a_preset() {
    type Slow = fn(f64, usize) -> f64;
    let by_axis: Slow = |speed, axis| speed * (1.0 - [0.9, 0.2][axis] / 60.0);
    let constant: Slow =
        |speed, axis| speed.signum() * (speed.abs() - [100.0, 0.0][axis] / 60.0).max(0.0);
    for (slow, drag) in [
        (by_axis, "0.9 on x and 0.2 on y (subtract)"),
        (constant, "100 on x and 0 on y (constant)"),
    ] {
        let (mut place, mut velocity, mut file) = ([0.0, 0.0], [300.0, -400.0], String::new());
        for step in 0..100 {
            file += &format!(
                "{:.5},{:.4},{:.4}\n",
                f64::from(step) / 60.0,
                place[0],
                place[1]
            );
            velocity[1] += 600.0 / 60.0;
            for axis in 0..2 {
                velocity[axis] = slow(velocity[axis], axis);
                place[axis] += velocity[axis] / 60.0;
            }
        }
        let answer = try_fit(&file, r#"{"velocity": "300,-400"}"#).unwrap();
        assert_eq!(
            rule(&answer),
            format!("gravity, drag, move every 1/60 s; 600; {drag}")
        );
        let version = if drag.contains("constant") { 2 } else { 1 };
        let saved = answer.to_toml().unwrap().unwrap();
        assert!(
            saved.contains(&format!("\nversion = {version}\n")),
            "{saved}"
        );
        assert!(
            answer.matches && answer.game.up.to_string() == "-y",
            "{answer:?}"
        );
    }
}

#[test]
fn a_level_arrow_is_an_arrow() {
    let answer = try_fit(&recording("level-arrow"), "{}").unwrap();
    assert!(
        answer.matches && answer.presets[0] == "minecraft-arrow",
        "{answer:?}"
    );
    assert_eq!(answer.game.step, "move, drag, gravity");
}

#[test]
fn what_a_refusal_advises_works() {
    let own = |velocity| steps("GPD", 0.025, 12.3, |_| 1.0 - 0.37 * 0.025, velocity, 80);
    let file = csv(every_step(own(ODD), 0.025), 6);
    let unordered = try_fit(&file, "{}").unwrap();
    assert!(unordered.settings.is_none() && unordered.warnings[0].contains("--velocity"));
    assert!(fit_knowing(&file, ODD).matches);

    let rough = csv(
        every_step(own(ODD), 0.025)
            .take(40)
            .map(|(time, point)| (time, point.map(|part| (part * 50.0).round() / 50.0))),
        6,
    );
    let refusal = fit_knowing(&rough, ODD).warnings.remove(0);
    let percent = refusal
        .split("--within ")
        .nth(1)
        .unwrap()
        .split('`')
        .next()
        .unwrap();
    let request = format!(r#"{{"velocity": {ODD:?}, "within": {percent}}}"#);
    assert!(try_fit(&rough, &request).unwrap().matches, "{refusal}");

    let upright = [0.0, 14.0, 0.0];
    let vertical = fit_knowing(&csv(every_step(own(upright), 0.025), 6), upright);
    assert!(
        !vertical.matches && vertical.warnings[0].contains("a lob"),
        "{vertical:?}"
    );
}
