//! What every binding relies on: the cases in bindings/cases.json, and errors that name their field.

use lobshot_api::aim::{AimRequest, aim};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
struct Cases {
    tolerance: f64,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    name: String,
    request: AimRequest,
    answer: Answer,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Answer {
    Shot {
        pitch: f64,
        yaw: f64,
        velocity: [f64; 3],
        seconds: f64,
    },
    Refused {
        reason: String,
    },
}

#[test]
fn rust_gives_the_answers_that_the_bindings_are_held_to() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../bindings/cases.json");
    let Cases { tolerance, cases } =
        serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    assert!(!cases.is_empty());
    for Case {
        name,
        request,
        answer,
    } in cases
    {
        let arcs = aim(&request).unwrap().arcs;
        match (answer, &arcs.shots[..], &arcs.refused[..]) {
            (
                Answer::Shot {
                    pitch,
                    yaw,
                    velocity,
                    seconds,
                },
                [aimed],
                [],
            ) => {
                let shot = &aimed.shot;
                let found = [[shot.pitch, shot.yaw, shot.seconds], shot.velocity].concat();
                let expected = [[pitch, yaw, seconds], velocity].concat();
                let near = found
                    .iter()
                    .zip(&expected)
                    .all(|(a, b)| (a - b).abs() <= tolerance);
                assert!(near, "{name}: {found:?} is not {expected:?}");
            }
            (Answer::Refused { reason }, [], [refused]) => {
                assert_eq!(refused.reason, reason, "{name}")
            }
            _ => panic!("{name}: {arcs:?}"),
        }
    }
}

/// The library names a number in words of its own, which must still lead to the request's field.
#[test]
fn a_number_that_the_library_refuses_is_blamed_on_its_field() {
    let blamed = |game: Value, beside: &Value, field: &str, value: &Value| {
        let mut request = json!({"game": game, "from": [0, 0, 0], "to": [9, 0, 0], "speed": 20});
        (request.as_object_mut().unwrap()).extend(beside.as_object().unwrap().clone());
        request[field] = value.clone();
        let error = aim(&serde_json::from_value(request).unwrap()).unwrap_err();
        error.field().unwrap_or(error.message()).to_owned()
    };
    let (far, none) = (json!([1e13, 0, 0]), json!({}));
    let route = json!({"waypoints": [[9, 0, 9]], "target_speed": 1});
    let bounce = json!({"ground": 0, "bounces": 1, "restitution": 0.5, "friction": 0.5});
    for (beside, fields, value) in [
        (
            &none,
            "speed max_speed barrel delay aim_error speed_error",
            json!(-1),
        ),
        (
            &json!({"speed": null}),
            "angle time apex lateral_speed",
            json!(-100),
        ),
        (
            &none,
            "from to shooter_velocity target_velocity target_acceleration",
            far.clone(),
        ),
        (&none, "pitch_limits yaw_limits", json!([-1e13, 0])),
        (&none, "pitch_limits yaw_limits", json!([0, 1e13])),
        (&route, "target_speed", json!(-1)),
        (&route, "waypoints", json!([far])),
        (&bounce, "restitution friction", json!(2)),
        (&bounce, "bounces", json!(60_000)),
    ] {
        for field in fields.split(' ') {
            assert_eq!(blamed(json!("godot"), beside, field, &value), field);
        }
    }
    for (keys, value) in [
        (
            "dt gravity thrust drag hidden_drag quadratic_drag",
            json!(-1),
        ),
        ("speed_cap speed inherit lifetime", json!(-1)),
        ("substeps", json!(0)),
        ("spawn_height", json!(1e13)),
        ("wind axis_drag", far),
        ("up", json!([0, 0, 0])),
        ("step", json!(["gravity", "drag"])),
        ("step", json!(["move", "drag"])),
        ("step", json!(["move", "gravity"])),
        (
            "step",
            json!(["move", "gravity", "drag", "cap", "cap", "cap"]),
        ),
    ] {
        for key in keys.split(' ') {
            let game = json!({"base": "godot", key: value});
            assert_eq!(
                blamed(game, &none, "speed", &json!(20)),
                format!("game.{key}")
            );
        }
    }
}
