//! The range against a second, naive statement of the mod's tick that shares no code with it.

use lobshot::Random;
use lobshot_missile::range::{Block, Cover, Launcher, Range, Scenario, Setup, Target};
use lobshot_missile::{Choice, DVec3, Ending, Hardware, Law, Reply, Sighting, State, Warhead};

type Triple = [f64; 3];

struct NaiveRocket {
    tick: u32,
    position: Triple,
    velocity: Triple,
    pitch: f32,
    yaw: f32,
}

impl NaiveRocket {
    fn at(state: &State) -> Self {
        Self {
            tick: state.tick,
            position: state.position.into(),
            velocity: state.velocity.into(),
            pitch: state.attitude.pitch as f32,
            yaw: state.attitude.yaw as f32,
        }
    }

    fn nose(&self) -> Triple {
        let (pitch, yaw) = (
            f64::from(self.pitch).to_radians(),
            f64::from(self.yaw).to_radians(),
        );
        [
            yaw.sin() * pitch.cos(),
            pitch.sin(),
            yaw.cos() * pitch.cos(),
        ]
    }

    fn step(&mut self, reply: &Reply, limited: bool) {
        self.tick += 1;
        let length = reply.pitch_turn.hypot(reply.yaw_turn);
        let scale = if limited && length > 10.0 {
            10.0 / length
        } else {
            1.0
        };
        self.pitch += (reply.pitch_turn * scale) as f32;
        self.yaw += (reply.yaw_turn * scale) as f32;
        let thrust = if self.tick < 60 { 0.4 } else { 0.0 };
        let nose = self.nose();
        for (axis, gravity) in [0.0, -0.2, 0.0].into_iter().enumerate() {
            self.velocity[axis] = 0.95 * (self.velocity[axis] + thrust * nose[axis] + gravity);
            self.position[axis] += self.velocity[axis];
        }
    }
}

/// Walks the segment in tiny steps.
fn touches(from: Triple, to: Triple, ground: f64, boxes: &[Block]) -> bool {
    let inside = |point: Triple, block: &Block| {
        (0..3).all(|i| block.min[i] <= point[i] && point[i] <= block.max[i])
    };
    let overlaps = |block: &&Block| {
        (0..3).all(|i| from[i].max(to[i]) >= block.min[i] && from[i].min(to[i]) <= block.max[i])
    };
    let near: Vec<_> = boxes.iter().filter(overlaps).collect();
    let steps = if near.is_empty() { 1 } else { 20_000 };
    (0..=steps).any(|step| {
        let point =
            [0, 1, 2].map(|i| from[i] + (to[i] - from[i]) * f64::from(step) / f64::from(steps));
        point[1] < ground || near.iter().any(|block| inside(point, block))
    })
}

fn without_noise(mut setup: Setup) -> Range {
    (setup.parts.nose_noise_deg, setup.parts.thrust_noise) = (0.0, 0.0);
    Range::new(setup).unwrap()
}

fn turning(pitch_turn: f64, yaw_turn: f64) -> Reply {
    Reply {
        pitch_turn,
        yaw_turn,
        ..Reply::default()
    }
}

#[test]
fn random_turns_and_missing_replies_give_the_same_flight() {
    let mut endings = Vec::new();
    for number in 0..120 {
        let mut setup = Setup::default();
        setup.turn_limit = number % 2 == 0;
        setup.launcher = Launcher::ALL[number % 3];
        setup.launch_height = [1.62, 30.0, 400.0, 400.0, 400.0][number % 5];
        (setup.cover, setup.aim_above_deg) = (Cover::Trees, [20.0, 90.0]);
        setup.distance = [900.0, 1000.0];
        let limited = setup.turn_limit;
        let mut trial = without_noise(setup).launch(1, number as u64);
        let mut naive = NaiveRocket::at(trial.state());
        let (mut random, mut applied) = (Random::new(number as u64), Reply::default());
        let expected = loop {
            let reply = turning(random.between(-12.0, 13.0), random.between(-15.0, 15.0));
            let reply = (random.unit() > 0.2).then_some(reply);
            applied = reply.clone().unwrap_or(applied);
            naive.step(&applied, limited);
            assert_eq!(trial.tick(reply), None);
            assert!(
                trial
                    .state()
                    .position
                    .abs_diff_eq(naive.position.into(), 1e-4)
            );
            assert!(
                trial
                    .state()
                    .velocity
                    .abs_diff_eq(naive.velocity.into(), 1e-5)
            );
            let ahead = [0, 1, 2].map(|i| naive.position[i] + naive.velocity[i]);
            if touches(naive.position, ahead, 64.0, trial.blocks()) {
                break Ending::Impact;
            } else if naive.tick == 200 {
                break Ending::Expired;
            }
        };
        let flight = trial.tick(None).unwrap();
        assert_eq!(
            (flight.ending, flight.ticks()),
            (expected, naive.tick as usize)
        );
        endings.push(expected);
    }
    assert!(endings.contains(&Ending::Impact) && endings.contains(&Ending::Expired));
}

#[test]
fn guided_flights_end_where_the_naive_look_ahead_says() {
    for scenario in [Scenario::Sprinting, Scenario::Elytra, Scenario::LateLock] {
        let range = Range::new(scenario.setup(Law::Predict)).unwrap();
        for number in 0..40 {
            let (flight, trial) = (range.fly(3, number), range.launch(3, number));
            for tick in 1..=flight.ticks() {
                let (at, feet) = (flight.path[tick], flight.target_path[tick]);
                let body = Block {
                    min: feet - DVec3::new(0.6, 0.3, 0.6),
                    max: feet + DVec3::new(0.6, 2.1, 0.6),
                };
                let boxes = [trial.blocks(), &[body]].concat();
                let stopped = touches(
                    at.into(),
                    (2.0 * at - flight.path[tick - 1]).into(),
                    64.0,
                    &boxes,
                );
                assert_eq!(
                    stopped,
                    tick == flight.ticks() && flight.ending == Ending::Impact
                );
            }
        }
    }
}

#[test]
fn noise_and_lateness_have_the_stated_sizes() {
    let mut setup = Setup::default();
    (setup.launch_height, setup.distance, setup.late_share) = (400.0, [1000.0; 2], 0.1);
    let range = Range::new(setup).unwrap();
    let (mut nose_errors, mut thrust_errors, mut late) = (vec![], vec![], 0);
    for number in 0..200 {
        let mut trial = range.launch(2, number);
        let mut applied = 0.0;
        for tick in 1..=40 {
            // Each reply's turn is unmistakable through the noise.
            let (before, asked) = (*trial.state(), 100.0 * f64::from(tick % 8));
            trial.tick(Some(turning(0.0, asked)));
            let after = *trial.state();
            let turned = after.attitude.yaw - before.attitude.yaw;
            if (turned - asked).abs() < 50.0 {
                applied = asked;
            } else {
                late += 1;
            }
            let errors = [
                turned - applied,
                after.attitude.pitch - before.attitude.pitch,
            ];
            if tick == 1 {
                assert!(errors.iter().all(|error| error.abs() < 1e-4));
            } else {
                nose_errors.extend(errors);
            }
            let push = after.velocity / 0.95 - before.velocity + DVec3::Y * 0.2;
            assert!(
                push.normalize()
                    .abs_diff_eq(NaiveRocket::at(&after).nose().into(), 1e-9)
            );
            thrust_errors.push(push.length() / 0.4 - 1.0);
        }
    }
    let spread =
        |errors: &[f64]| (errors.iter().map(|e| e * e).sum::<f64>() / errors.len() as f64).sqrt();
    assert!((spread(&nose_errors) - 8.0).abs() < 0.2);
    assert!((spread(&thrust_errors) - 0.01).abs() < 0.0004);
    assert!((700..860).contains(&late), "{late} of 7,800");
}

fn first_sighting(change: impl FnOnce(&mut Setup), kind: &str) -> Sighting {
    let mut setup = Scenario::Standing.setup(Law::Predict);
    (setup.aim_above_deg, setup.aim_aside_deg) = ([0.0; 2], 0.0);
    change(&mut setup);
    let mut trial = without_noise(setup).launch(1, 0);
    let hardware = Some(Hardware {
        warhead: Warhead::Tnt,
        seeker: Some(kind.into()),
    });
    trial.tick(Some(Reply {
        hardware,
        ..Reply::default()
    }));
    trial.state().sighting
}

#[test]
fn the_seeker_locks_only_what_the_mod_would() {
    let locks = |change: fn(&mut Setup), kind| first_sighting(change, kind) != Sighting::NoLock;
    assert!(locks(|_| (), "") && locks(|_| (), "minecraft:player") && !locks(|_| (), "pig"));
    assert!(
        locks(|s| s.aim_above_deg = [19.5; 2], "") && !locks(|s| s.aim_above_deg = [20.5; 2], "")
    );
    assert!(locks(|s| s.distance = [199.0; 2], "") && !locks(|s| s.distance = [201.0; 2], ""));
    assert!(locks(|s| s.budget = 1150, "") && !locks(|s| s.budget = 1149, ""));
    assert!(!locks(|s| s.cover = Cover::Wall, ""));
    let runner = first_sighting(|s| s.target = Target::Sprinting, "");
    assert!(matches!(
        runner,
        Sighting::Visible {
            velocity: DVec3::ZERO,
            ..
        }
    ));
}

#[test]
fn a_moving_shooter_lends_its_velocity_and_twice_that_as_a_start() {
    let mut setup = Setup::default();
    let from = DVec3::new(100.0, 90.0, 0.0);
    (setup.from, setup.launcher) = (Some(from), Launcher::Elytra);
    let state = *without_noise(setup).launch(1, 0).state();
    assert!((state.velocity.length() - 1.5).abs() < 1e-12);
    assert_eq!(state.position, from + 2.0 * state.velocity);
}
