//! Traces shells from a tick loop of Create Big Cannons' newest rule.

use lobshot_api::cannon::{TraceAnswer, trace};
use serde_json::{Value, json};

use super::*;

const MUZZLE: Point = [100.0, 2.0, -30.0];

fn traced(mut request: Value) -> TraceAnswer {
    request["ground"] = request.get("ground").cloned().unwrap_or(json!(MUZZLE[1]));
    trace(&serde_json::from_value(request).unwrap()).unwrap()
}

/// Sightings of a random shot of 4 charges, to the nearest `digit` and up to `late` ticks late.
fn sightings(
    count: usize,
    digit: f64,
    late: u64,
    physics: [f64; 2],
    random: &mut Random,
) -> Vec<[f64; 4]> {
    let ((rise, level), (aside, along)) = (
        random.between(0.4, 0.9).sin_cos(),
        random.between(0.0, 6.0).sin_cos(),
    );
    let launch = [level * aside, rise, level * along].map(|part| 8.0 * part);
    let path = steps("DGM", 1.0, physics[0], |_| 1.0 - physics[1], launch, 140);
    let (first, gap) = (
        20 + random.bits() as usize % 30,
        (40 + random.bits() as usize % 40) / count,
    );
    let seen = |index: usize| {
        let tick = first + index * gap;
        let [x, y, z] = path[tick].map(|part| (part / digit).floor() * digit);
        [(tick as u64 + random.bits() % (late + 1)) as f64, x, y, z]
    };
    (0..count).map(seen).collect()
}

/// How far the traced source is from the real one, and its error radius.
fn error_and_radius(answer: &TraceAnswer) -> (f64, f64) {
    let Some(origin) = answer.traced.origin else {
        return (0.0, f64::INFINITY);
    };
    let [x, _, z] = origin.position;
    (
        (x - MUZZLE[0]).hypot(z - MUZZLE[2]),
        origin.error_radius.unwrap_or(f64::INFINITY),
    )
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

#[test]
fn the_radius_holds_the_source_nine_times_in_ten_and_is_not_idly_wide() {
    let mut random = Random::new(5);
    for (count, digit, late, charges) in [
        (2, 0.001, 2, None),
        (2, 1.0, 2, Some(4)),
        (3, 1.0, 0, None),
        (3, 1.0, 0, Some(4)),
        (3, 0.1, 2, None),
        (4, 1.0, 4, None),
        (8, 1.0, 1, None),
        (5, 0.01, 0, None),
    ] {
        let mut trial = |_| {
            let seen = sightings(count, digit, late, [0.05, 0.01], &mut random);
            error_and_radius(&traced(
                json!({"sightings": seen, "gun": {"charges": charges}}),
            ))
        };
        let (errors, radii): (Vec<f64>, Vec<f64>) = (0..50).map(&mut trial).unzip();
        let held = errors
            .iter()
            .zip(&radii)
            .filter(|(error, radius)| error <= radius)
            .count();
        let (error, radius) = (median(errors), median(radii));
        let report = format!(
            "{count} sightings to {digit}, {late} late, {charges:?}: {held} of 50 held; median error {error}, radius {radius}"
        );
        println!("{report}");
        assert!(held >= 45 && radius < 15.0 * error, "{report}");
    }
}

#[test]
fn charges_narrow_the_radius_unless_they_are_wrong() {
    // Three whole-block sightings, close together and far from the muzzle.
    let path = steps("DGM", 1.0, 0.05, |_| 0.99, [3.84, 4.8, 5.12], 140);
    let seen = [90, 95, 100].map(|tick| {
        let [x, y, z] = path[tick].map(f64::floor);
        [tick as f64, x, y, z]
    });
    let [unknown, right] = [None, Some(4)]
        .map(|charges| traced(json!({"sightings": seen, "gun": {"charges": charges}})));
    let (error, radius) = error_and_radius(&right);
    assert!(
        error < radius && radius < error_and_radius(&unknown).1 / 1.5,
        "{:?} {:?}",
        right.summary,
        unknown.summary
    );

    let seen = sightings(3, 1.0, 0, [0.05, 0.01], &mut Random::new(2));
    let [unknown, wrong] = [None, Some(7)]
        .map(|charges| traced(json!({"sightings": seen, "gun": {"charges": charges}})));
    assert!(
        wrong.traced.origin == unknown.traced.origin
            && wrong.warnings[0].message.contains("charges")
    );
}

#[test]
fn stated_errors_set_the_radius() {
    let seen = sightings(2, 0.001, 0, [0.05, 0.01], &mut Random::new(3));
    let radius = |time_error: Value, place_error: Value| {
        error_and_radius(&traced(
            json!({"sightings": seen, "time_error": time_error, "place_error": place_error}),
        ))
        .1
    };
    assert!(radius(json!(0), json!(null)) < 0.2 && radius(json!(0), json!(1)) > 5.0);
    assert!(radius(json!(null), json!(null)) > 20.0);
}

#[test]
fn rows_without_times_are_not_taken_for_ticks() {
    let table = "x,y,z\n0,100,0\n50,120,0\n90,110,0\n";
    let error = trace(&serde_json::from_value(json!({"table": table})).unwrap()).unwrap_err();
    assert!(error.message().contains("no times"), "{error}");
}

#[test]
fn a_servers_own_physics_are_found() {
    let answer = traced(json!({"table": logs::recording("trace-other-physics"), "ground": 66}));
    let [from, to] =
        [answer.traced.origin, answer.traced.landing].map(|end| end.unwrap().position[2]);
    assert!(from.abs() < 0.5 && (to - 819.7).abs() < 0.1, "{answer:?}");
    assert!((answer.traced.charges.unwrap() - 4.0).abs() < 0.01 && answer.traced.physics.is_some());
    assert!(answer.summary[0].contains("gravity 0.04 ± 0.00001,"));

    let mut random = Random::new(4);
    let mut holds = |_: &u32| {
        let real = [random.between(0.02, 0.04), random.between(0.002, 0.007)];
        let answer = traced(json!({"sightings": sightings(8, 0.1, 0, real, &mut random)}));
        let (physics, (error, radius)) =
            (answer.traced.physics.unwrap(), error_and_radius(&answer));
        assert!(
            (physics.gravity / real[0] - 1.0).abs() < 0.05
                && (physics.drag / real[1] - 1.0).abs() < 0.05
        );
        error <= radius
    };
    assert!((0..30).filter(&mut holds).count() >= 27);
}
