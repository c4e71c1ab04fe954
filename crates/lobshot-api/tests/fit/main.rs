//! Fits flights from step loops that share no code with the library.

mod logs;
mod spoiled;
mod trace;

use lobshot::{Gun, Random};
use lobshot_api::Seconds;
use lobshot_api::fit::{FitAnswer, FitRequest, fit};
use lobshot_api::rows::{Dimensions, read_flight};

type Point = [f64; 3];

/// A launch with nothing round about it, so that only the rule can show.
const ODD: Point = [17.318_274_1, 14.772_903_3, -3.141_007_9];

/// The positions at whole steps. Letters: Gravity, Drag, Position, Mean position.
fn steps(
    order: &str,
    dt: f64,
    gravity: f64,
    kept: impl Fn(f64) -> f64,
    mut v: Point,
    count: usize,
) -> Vec<Point> {
    let mut points = vec![[100.0, 2.0, -30.0]];
    for _ in 0..count {
        let (mut p, first) = (points[points.len() - 1], v);
        for letter in order.chars() {
            let share = kept(v.iter().map(|part| part * part).sum::<f64>().sqrt());
            for axis in 0..3 {
                match letter {
                    'G' if axis == 1 => v[axis] -= gravity * dt,
                    'D' => v[axis] *= share,
                    'P' => p[axis] += v[axis] * dt,
                    'M' => p[axis] += (v[axis] + first[axis]) / 2.0 * dt,
                    _ => {}
                }
            }
        }
        points.push(p);
    }
    points
}

fn godot(velocity: Point) -> Vec<Point> {
    steps("DGP", 1.0 / 60.0, 9.8, |_| 1.0 - 0.1 / 60.0, velocity, 150)
}

fn csv(rows: impl IntoIterator<Item = (f64, Point)>, decimals: usize) -> String {
    let line =
        |(t, [x, y, z]): (f64, Point)| format!("{t:.0$},{x:.0$},{y:.0$},{z:.0$}\n", decimals);
    rows.into_iter().map(line).collect()
}

fn every_step(points: Vec<Point>, dt: f64) -> impl Iterator<Item = (f64, Point)> {
    points
        .into_iter()
        .enumerate()
        .map(move |(step, point)| (step as f64 * dt, point))
}

fn try_fit(file: &str, request: &str) -> lobshot_api::Result<FitAnswer> {
    let request: FitRequest = serde_json::from_str(request).unwrap();
    fit(&read_flight(file.as_bytes(), Dimensions::Either)?, &request)
}

fn fit_knowing(file: &str, velocity: Point) -> FitAnswer {
    try_fit(file, &format!(r#"{{"velocity": {velocity:?}}}"#)).unwrap()
}

fn rule(answer: &FitAnswer) -> String {
    let game = &answer.game;
    format!(
        "{}; {}; {}",
        game.step_in_words(),
        game.gravity,
        game.drag_in_words()
    )
}

const GODOT: &str = "drag, gravity, move every 1/60 s; 9.8; 0.1 (subtract)";

#[test]
fn with_the_launch_velocity_every_order_is_found() {
    for (order, words) in [
        ("GDP", "gravity, drag, move"),
        ("DGP", "drag, gravity, move"),
        ("GPD", "gravity, move, drag"),
        ("DPG", "drag, move, gravity"),
        ("PDG", "move, drag, gravity"),
        ("PGD", "move, gravity, drag"),
        ("DGM", "drag, gravity, mean_move"),
    ] {
        let points = steps(order, 0.025, 12.5, |_| 1.0 / (1.0 + 0.4 * 0.025), ODD, 60);
        let answer = fit_knowing(&csv(every_step(points, 0.025), 12), ODD);
        assert_eq!(
            rule(&answer),
            format!("{words} every 1/40 s; 12.5; 0.4 (divide)")
        );
        assert!(
            answer.residual < 1e-9 && answer.warnings.is_empty(),
            "{answer:?}"
        );
    }
}

#[test]
fn positions_alone_cannot_tell_the_order_and_the_answer_says_so() {
    let answer = try_fit(&csv(every_step(godot(ODD), 1.0 / 60.0), 12), "{}").unwrap();
    assert_eq!(
        (rule(&answer).as_str(), &answer.presets[..]),
        (GODOT, &["godot", "godot-jolt"].map(str::to_owned)[..])
    );
    assert!(
        answer.matches
            && answer.warnings[0].contains("cannot tell")
            && answer.rivals[0].differs_by > 0.01
    );
}

#[test]
fn a_round_launch_hints_at_the_order() {
    let points = steps("PGD", 1.0 / 60.0, 20.0, |_| 1.0, [20.0, 15.0, 0.0], 90);
    let answer = try_fit(&csv(every_step(points, 1.0 / 60.0), 9), "{}").unwrap();
    assert!(
        answer.matches
            && answer.game.step.starts_with("move")
            && answer.game.drag == answer.game.drag_law.0.no_drag(),
        "{}",
        rule(&answer)
    );
}

#[test]
fn rounded_times_and_positions() {
    let answer = fit_knowing(&csv(every_step(godot(ODD), 1.0 / 60.0), 3), ODD);
    assert_eq!(rule(&answer), GODOT);
    assert!(answer.matches && answer.residual < 1e-3);
}

#[test]
fn noise_shows_as_the_residual_and_the_rule_still_predicts() {
    for seed in 0..4 {
        let mut random = Random::new(seed);
        let noisy = godot(ODD)
            .into_iter()
            .map(|point| point.map(|value| value + 0.02 * random.normal()));
        let file = csv(every_step(noisy.collect(), 1.0 / 60.0), 9);
        // Noise of 2 cm cannot vouch for 1 cm, so a margin of 4 cm in 40 m is accepted.
        let answer = try_fit(&file, &format!(r#"{{"velocity": {ODD:?}, "within": 0.1}}"#)).unwrap();
        assert!(
            answer.matches && (answer.residual / (0.02 * 3f64.sqrt()) - 1.0).abs() < 0.15,
            "{:?}",
            answer.warnings
        );
        let other_shot = [-12.0, 19.0, 8.0];
        let rule = answer
            .settings
            .as_ref()
            .unwrap()
            .resolve()
            .unwrap()
            .game
            .rule()
            .unwrap();
        let flown = rule
            .fly(godot(other_shot)[0], other_shot)
            .unwrap()
            .state_at(2.5)
            .unwrap();
        let truth = godot(other_shot)[150];
        assert!(
            (0..3).all(|axis| (flown.position[axis] - truth[axis]).abs() < 0.05),
            "{answer:?}"
        );
    }
}

#[test]
fn frames_that_are_not_steps() {
    let points = steps("GDP", 0.02, 9.81, |_| 1.0 - 0.5 * 0.02, ODD, 101);
    let held = |time: f64| points[(time / 0.02 + 1e-9) as usize];
    let blended = |time: f64| -> Point {
        let (step, share) = ((time / 0.02) as usize, (time / 0.02).fract());
        std::array::from_fn(|axis| {
            points[step][axis] * (1.0 - share) + points[step + 1][axis] * share
        })
    };
    let mut random = Random::new(3);
    let jitter: Vec<f64> = (0..60)
        .map(|frame| (f64::from(frame) + 0.8 * random.unit() * f64::from(frame.min(1))) / 31.0)
        .collect();
    let fast = (0..280).map(|frame| f64::from(frame) / 144.0);
    for file in [
        csv(fast.clone().map(|time| (time, blended(time))), 9),
        csv(fast.map(|time| (time, held(time))), 4),
        csv(jitter.iter().map(|&time| (time, blended(time))), 9),
        csv(jitter.iter().map(|&time| (time, held(time))), 9),
        csv(
            every_step(points.clone(), 0.02)
                .step_by(5)
                .map(|(time, point)| (time + 5000.0, point)),
            9,
        ),
    ] {
        let answer = fit_knowing(&file, ODD);
        assert_eq!(
            rule(&answer),
            "gravity, drag, move every 1/50 s; 9.81; 0.5 (subtract)",
            "{file}"
        );
    }
}

#[test]
fn quadratic_drag_and_substeps() {
    let points = steps(
        "DGP",
        1.0 / 30.0,
        9.81,
        |speed| 1.0 - 0.02 * speed / 30.0,
        ODD,
        70,
    );
    let answer = fit_knowing(&csv(every_step(points, 1.0 / 30.0), 9), ODD);
    assert_eq!(
        rule(&answer),
        "drag, gravity, move every 1/30 s; 9.81; 0.02 (quadratic)"
    );
    let points = steps(
        "DGP",
        1.0 / 384.0,
        9.81,
        |_| 1.0 / (1.0 + 0.3 / 384.0),
        ODD,
        600,
    );
    let answer = fit_knowing(&csv(every_step(points, 1.0 / 384.0).step_by(6), 9), ODD);
    assert_eq!(
        rule(&answer),
        "drag, gravity, move every 1/64 s in 6 parts; 9.81; 0.3 (divide)"
    );
}

#[test]
fn minecraft_ticks_and_a_flat_game_with_y_down() {
    let points = steps(
        "PDG",
        1.0,
        0.05,
        |_| f64::from(0.99f32),
        [1.8, 2.4, 0.0],
        60,
    );
    let file = format!("tick,x,y,z\n{}", csv(every_step(points, 1.0), 6));
    let answer = try_fit(&file, r#"{"speed": "60/s"}"#).unwrap();
    assert!(
        rule(&answer).starts_with("move, drag, gravity every 1 tick; 0.05; 0.99"),
        "{}",
        rule(&answer)
    );
    assert!(answer.presets.contains(&"minecraft-arrow".to_owned()));

    let pixels = |(time, [x, y, _]): (f64, Point)| format!("{time};{};{}\n", 100.0 * x, -100.0 * y);
    let file: String = every_step(godot(ODD), 1.0 / 60.0).map(pixels).collect();
    assert_eq!(try_fit(&file, "{}").unwrap().presets, ["godot-2d"]);
}

#[test]
fn a_flight_that_weaves_matches_no_rule() {
    let weaving = godot(ODD)
        .into_iter()
        .map(|[x, y, z]| [x, y, z + (x / 4.0).sin()]);
    let answer = try_fit(&csv(every_step(weaving.collect(), 1.0 / 60.0), 6), "{}").unwrap();
    assert!(!answer.matches && answer.warnings[0].starts_with("no rule matches"));
}

#[test]
fn useless_recordings_are_named() {
    let line = |time: f64, x: f64| (time / 2.0, [x, 0.0, 0.0]);
    let rows = |row: &dyn Fn(f64) -> (f64, Point)| csv((0..10).map(f64::from).map(row), 1);
    for (file, request, cause) in [
        ("0,1,2,3\n1,2,3,4\n".to_owned(), "{}", "6 sightings or more"),
        (rows(&|index| line(index, 1.0)), "{}", "never changes"),
        (rows(&|index| line(0.0, index)), "{}", "same time"),
        (rows(&|index| line(index, 1e300)), "{}", "limit"),
        (
            rows(&|index| line(index, index)),
            r#"{"dt": 0.00001}"#,
            "limit is 20000 steps",
        ),
        (
            rows(&|index| line(index, index)),
            r#"{"dt": 0}"#,
            "dt must be",
        ),
        (
            rows(&|index| line(index, index)),
            r#"{"launch_time": 30}"#,
            "launch time",
        ),
    ] {
        let error = try_fit(&file, request).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}
