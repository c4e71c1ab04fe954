//! Flights that `cargo xtask engines` recorded in real engines, replayed against the presets.

use lobshot::{Evidence, Game, Integrator, Stage, State, games};
use lobshot_engine_tests::{ENGINES, Engine, Launch, Recording, Track};

/// As a share of the distance flown: some tens of roundings of an `f32`.
const TOLERANCE: f64 = 5e-6;

fn flights(engine: &Engine) -> Vec<(Launch, Track)> {
    let text = std::fs::read_to_string(engine.recording_path()).unwrap();
    text.parse::<Recording>().unwrap().flights
}

/// The largest gap between the engine and its preset after `change`, as a share of the flight.
fn worst_gap(engine: &Engine, change: impl Fn(&mut Game)) -> f64 {
    let mut worst: f64 = 0.0;
    for (launch, track) in flights(engine) {
        let mut game = engine.game(launch.damping);
        change(&mut game);
        let rule = game.rule().unwrap();
        let flown = track.miss_at(track.dt * (launch.steps - 1) as f64, [0.0; 3]);
        let mut state = State::launch([0.0; 3], launch.velocity);
        for position in track.positions {
            let [x, y, z] = [0, 1, 2].map(|axis| state.position[axis] - position[axis]);
            worst = worst.max(x.hypot(y).hypot(z) / flown);
            state = rule.step(state).unwrap();
        }
    }
    worst
}

#[test]
fn each_preset_flies_as_its_engine_did() {
    for engine in ENGINES {
        assert_eq!(flights(engine).len(), 2 * engine.dampings.len());
        let gap = worst_gap(engine, |_| {});
        assert!(gap < TOLERANCE, "{}: {gap}", engine.name);
    }
}

#[test]
fn the_recordings_tell_a_wrong_preset_from_the_right_one() {
    fn swap(game: &mut Game, pair: [Stage; 2]) {
        let Integrator::Stages(stages) = &mut game.integrator else {
            panic!("{} has no stages", game.name);
        };
        let place = |wanted| stages.iter().position(|stage| *stage == wanted);
        let [first, second] = pair.map(|stage| place(stage).or(place(Stage::StepDrag)).unwrap());
        stages.swap(first, second);
    }
    let changes: [fn(&mut Game); _] = [
        |game| swap(game, [Stage::Gravity, Stage::Move]),
        |game| swap(game, [Stage::Gravity, Stage::Drag]),
        |game| swap(game, [Stage::Drag, Stage::Move]),
        |game| game.substeps += 1,
        // A centimetre a second², which in Godot's 2D is a pixel.
        |game| game.gravity += if game.name == "godot-2d" { 1.0 } else { 0.01 },
        |game| game.speed_cap = game.speed_cap.xor(Some(lobshot::SpeedCap::Length(600.0))),
    ];
    for engine in ENGINES {
        for (index, change) in changes.iter().enumerate() {
            let gap = worst_gap(engine, change);
            assert!(gap > TOLERANCE, "{}, change {index}: {gap}", engine.name);
        }
    }
}

#[test]
fn every_preset_that_is_called_measured_has_an_engine() {
    for game in games::all() {
        let has_engine = ENGINES.iter().any(|each| each.game(None).name == game.name);
        assert!(
            has_engine || game.evidence != Evidence::Measured,
            "{}",
            game.name
        );
    }
}

#[test]
fn a_recording_of_a_newer_version_is_refused() {
    let error = "lobshot flights, version 2\n".parse::<Recording>();
    assert!(error.unwrap_err().contains("version 2"));
}

#[test]
fn a_track_that_is_not_finite_is_refused() {
    assert!("0.02  0 0 0  1 NaN 0".parse::<Track>().is_err());
}
