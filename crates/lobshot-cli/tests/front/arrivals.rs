//! Ledges, bounces, routes and the chance of a hit.

use serde_json::Value;

use crate::{GODOT, assert_near, json, number, point, run};

/// A pearl's positions after each tick, the plain way.
fn pearl(shot: &Value) -> impl Iterator<Item = [f64; 3]> {
    let (mut at, mut velocity) = (point(&shot["origin"]), point(&shot["velocity"]));
    std::iter::from_fn(move || {
        velocity[1] -= 0.03;
        velocity = velocity.map(|part| part * f64::from(0.99_f32));
        at = std::array::from_fn(|axis| at[axis] + velocity[axis]);
        Some(at)
    })
}

#[test]
fn a_pearl_lands_on_top_of_its_block() {
    let answer = json("aim --game minecraft-pearl --player 10.5,64,20.5 --onto 18,75,20");
    assert_eq!(point(&answer["target"]), [18.5, 76.0, 20.5]);
    assert_eq!(answer["refused"][0]["reason"], "not_from_above");
    let shot = &answer["shots"][0];
    let path: Vec<_> = pearl(shot).take(200).collect();
    let comes_down = |pair: &&[[f64; 3]]| pair[0][1] >= 76.0 && pair[1][1] < 76.0;
    let [above, below] = path.windows(2).find(comes_down).unwrap() else {
        unreachable!()
    };
    let share = (above[1] - 76.0) / (above[1] - below[1]);
    assert_near(
        [0, 2].map(|axis| above[axis] + share * (below[axis] - above[axis])),
        [18.5, 20.5],
        1e-5,
    );
}

#[test]
fn the_gentlest_throw_onto_a_block_clears_its_edge() {
    let line = "aim --game minecraft-pearl --from 0.5,0,0.5 --onto 1,9,0 --least-speed";
    let shot = &json(line)["shots"][0];
    let mut path = pearl(shot).take(number(&shot["ticks"]) as usize);
    assert!(path.all(|[x, y, _]| x < 1.0 || y >= 10.0));
    let capped = json(&format!(
        "{line} --max-speed {}",
        number(&shot["speed"]) - 0.01
    ));
    assert_eq!(capped["refused"][0]["reason"], "above_max_speed");
}

#[test]
fn a_walker_is_met_round_its_corner() {
    let line = "aim --game godot --from 0,0,0 --to 40,0,-3 --speed 30";
    let answer = json(&format!(
        "{line} --waypoint 40,0,0 --waypoint 9,0,0 --target-speed 3"
    ));
    let shots = answer["shots"].as_array().unwrap();
    assert_eq!(shots.len(), 2);
    for shot in shots {
        assert_near(
            GODOT.fire(shot),
            [43.0 - 3.0 * number(&shot["seconds"]), 0.0, 0.0],
            1e-5,
        );
    }
    let shot = &json(&format!(
        "{line} --target-velocity -9,20,0 --target-flies --ground -1"
    ))["shots"][0];
    let shell = GODOT.after([40.0, 0.0, -3.0], [-9.0, 20.0, 0.0], number(&shot["ticks"]));
    assert_near(GODOT.fire(shot), shell, 1e-5);
}

#[test]
fn a_grenade_rests_at_its_target() {
    let line =
        "aim --game godot --from 0,1.5,0 --to 20,0,0 --angle 40 --restitution 0.4 --friction 0.3";
    let shot = &json(&format!("{line} --ground 0 --until-rest"))["shots"][0];
    assert_near(point(&shot["impact"]), [20.0, 0.0, 0.0], 3e-3);
    assert!(number(&shot["speed"]) < 13.0, "{shot}");
    for (flags, words) in [
        ("--until-rest", "to bounce off"),
        ("--ground 0", "need `bounces`"),
    ] {
        let ran = run(&format!("{line} {flags}"));
        assert!(ran.status == 2 && ran.err.contains(words), "{}", ran.err);
    }
}

#[test]
fn the_chance_of_a_hit_falls_with_range() {
    let chance = |range: u32| {
        let line = format!(
            "aim --game minecraft-arrow --from 0,0,0 --to {range},0,0 --target-size 0.6,1.8,0.6"
        );
        number(&json(&line)["shots"][0]["hit_chance"])
    };
    assert!(chance(10) == 1.0 && (0.5..0.7).contains(&chance(50)) && chance(100) < 0.3);
    let ran = run("aim --game godot --from 0,0,0 --to 9,0,0 --speed 30 --target-radius 1");
    assert!(
        ran.status == 2 && ran.err.contains("no spread"),
        "{}",
        ran.err
    );
}
