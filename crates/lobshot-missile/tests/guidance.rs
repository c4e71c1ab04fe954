//! The programs, flown on the range.

use lobshot_missile::range::{Cover, Launcher, Range, Scenario, Score, Setup};
use lobshot_missile::{
    Attitude, Choice, DVec3, Disarm, Ending, Hardware, Law, Name, Order, Pilot, Program,
    SAFE_RADIUS, Sighting, State, Warhead,
};

const SEED: u64 = 2027;

fn score(scenario: Scenario, flights: u64, change: impl FnOnce(&mut Setup)) -> Score {
    let mut setup = scenario.setup(Law::Predict);
    change(&mut setup);
    Range::new(setup).unwrap().score(SEED, flights)
}

fn pilot(name: &str, budget: u32) -> Pilot {
    Pilot::new(name.parse::<Name>().unwrap().program(), budget)
}

fn setup_for(name: &str) -> Setup {
    Setup::for_name(&name.parse().unwrap())
}

#[test]
fn the_default_law_meets_its_hit_rates() {
    for (scenario, least) in [
        (Scenario::Coord, [0.99, 0.97, 0.80]),
        (Scenario::Standing, [0.99, 0.95, 0.68]),
        (Scenario::Sprinting, [0.99, 0.95, 0.68]),
        (Scenario::CoordTop, [0.99, 0.96, 0.72]),
        (Scenario::StandingTop, [0.98, 0.92, 0.61]),
        (Scenario::CoordFar, [0.98, 0.91, 0.68]),
        (Scenario::Elytra, [0.98, 0.89, 0.88]),
    ] {
        let top = matches!(scenario, Scenario::CoordTop | Scenario::StandingTop);
        let rate = |score: Score| {
            if top {
                score.steep_hit_rate
            } else {
                score.hit_rate
            }
        };
        let rates = [
            rate(score(scenario, 1000, |_| ())),
            rate(score(scenario, 1000, |setup| setup.late_share = 0.1)),
            score(scenario, 1000, |setup| setup.turn_limit = true).hit_rate,
        ];
        assert!(
            (0..3).all(|i| rates[i] >= least[i]),
            "{scenario}: {rates:?}"
        );
    }
}

#[test]
fn it_hits_targets_that_turn() {
    for (scenario, least) in [
        (Scenario::Dodging, 0.97),
        (Scenario::ElytraWeaving, 0.95),
        (Scenario::ElytraDodging, 0.88),
    ] {
        let score = score(scenario, 1000, |_| ());
        assert!(score.hit_rate >= least, "{scenario}: {score:?}");
    }
}

#[test]
fn a_turning_target_keeps_its_speed_and_chooses_a_side_every_6_to_14_ticks() {
    let range = Range::new(Scenario::ElytraDodging.setup(Law::Predict)).unwrap();
    let mut spells = Vec::new();
    for number in 0..200 {
        let path = range.fly(SEED, number).target_path;
        let steps: Vec<_> = path.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let is_left = |pair: &[DVec3]| {
            assert!((pair[1].length() - 1.5).abs() < 1e-9);
            assert!((pair[0].angle_between(pair[1]) - 0.12).abs() < 1e-6);
            pair[0].cross(pair[1]).y > 0.0
        };
        let sides: Vec<_> = steps.windows(2).map(is_left).collect();
        let lengths: Vec<_> = sides.chunk_by(|a, b| a == b).map(<[bool]>::len).collect();
        // The flight cuts its first and last spell short.
        if let [_, whole @ .., _] = &lengths[..] {
            spells.extend_from_slice(whole);
        }
    }
    assert_eq!(spells.iter().min(), Some(&6));
    assert!((6..=14).all(|length| spells.contains(&length)));
}

#[test]
fn the_motors_reach_is_near_what_is_flown_and_is_never_passed() {
    let reach = Setup::default().parts.reach(-1.62, 0.0).unwrap();
    let rate =
        |distance| score(Scenario::Coord, 100, |setup| setup.distance = [distance; 2]).hit_rate;
    assert!(rate(0.95 * reach) > 0.9);
    assert_eq!(rate(reach + 1.0), 0.0);
}

#[test]
fn steep_flights_hit_as_well_where_minecraft_clamps_the_pitch() {
    for scenario in [Scenario::CoordTop, Scenario::StandingTop, Scenario::Trees] {
        let score = score(scenario, 200, |setup| setup.clamp_pitch = true);
        let rate = if scenario == Scenario::Trees {
            score.hit_rate
        } else {
            score.steep_hit_rate
        };
        assert!(rate >= 0.95, "{scenario}: {score:?}");
    }
}

#[test]
fn a_top_attack_does_not_set_off_backward() {
    let range = Range::new(Scenario::CoordTop.setup(Law::Predict)).unwrap();
    for number in 0..50 {
        let path = range.fly(SEED, number).path;
        let forward = -path[0].with_y(0.0).normalize();
        assert!(path.iter().all(|at| (*at - path[0]).dot(forward) > -2.0));
    }
}

#[test]
fn a_climbing_start_keeps_a_limited_nose_off_the_ground() {
    for name in ["c?x=0&y=64&z=0&c=12", "e?x=0&y=64&z=0"] {
        let mut setup = setup_for(name);
        setup.turn_limit = true;
        let score = Range::new(setup).unwrap().score(SEED, 200);
        assert!(score.hit_rate > 0.2, "{name}: {score:?}");
    }
}

#[test]
fn a_seeker_that_climbs_spends_no_turn_on_yaw_before_the_limit_is_known() {
    let mut setup = setup_for("entity?climb=100");
    setup.turn_limit = true;
    let range = Range::new(setup).unwrap();
    let grounded = (0..400).filter(|&number| range.fly(SEED, number).ticks() <= 20);
    assert!(grounded.count() < 48);
}

#[test]
fn a_limited_nose_hits_beyond_the_scenarios() {
    type Change = fn(&mut Setup);
    let cases: [(&str, Change, f64); 7] = [
        ("clamped pitch", |s| s.clamp_pitch = true, 0.68),
        ("late replies", |s| s.late_share = 0.1, 0.58),
        ("near", |s| s.distance = [15.0, 40.0], 0.7),
        ("from an elytra", |s| s.launcher = Launcher::Elytra, 0.6),
        ("uphill", |s| s.from = Some([60.0, 0.0, 0.0].into()), 0.88),
        (
            "downhill",
            |s| s.from = Some([0.0, 200.0, 90.0].into()),
            0.55,
        ),
        ("overhead", |s| s.from = Some([0.0, 20.0, 0.0].into()), 0.58),
    ];
    for (case, change, least) in cases {
        let score = score(Scenario::Coord, 200, |setup| {
            setup.turn_limit = true;
            change(setup);
        });
        assert!(score.hit_rate > least, "{case}: {score:?}");
    }
}

#[test]
fn a_limited_top_attack_flies_a_high_arc() {
    let mean_height = |scenario: Scenario| {
        let mut setup = scenario.setup(Law::Predict);
        setup.turn_limit = true;
        let range = Range::new(setup).unwrap();
        let heights = (0..100).map(|number| {
            let path = range.fly(SEED, number).path;
            path.iter().map(|at| at.y - path[0].y).fold(0.0, f64::max)
        });
        heights.sum::<f64>() / 100.0
    };
    let [direct, top] = [Scenario::Coord, Scenario::CoordTop].map(mean_height);
    assert!(top > 10.0 && top > 2.0 * direct, "{direct} and {top}");
}

#[test]
fn each_option_is_what_makes_its_scenario_hit() {
    for (scenario, option) in [
        (Scenario::Trees, "&climb=12"),
        (Scenario::LateLock, "&x=0&y=64&z=0"),
        (Scenario::CheapMotor, "&burn=30"),
    ] {
        let with = score(scenario, 200, |_| ()).hit_rate;
        let without = score(scenario, 200, |setup| {
            setup.name = setup.name.replace(option, "")
        })
        .hit_rate;
        assert!(
            with > 0.95 && without < 0.85,
            "{scenario}: {with} and {without}"
        );
    }
}

#[test]
fn it_hits_from_moving_shooters_and_by_the_crosshair_alone() {
    for &launcher in Launcher::ALL {
        for (scenario, least) in [(Scenario::Sprinting, 0.95), (Scenario::Seekerless, 0.85)] {
            let score = score(scenario, 200, |setup| setup.launcher = launcher);
            assert!(
                score.hit_rate > least,
                "{scenario} from {launcher}: {score:?}"
            );
        }
    }
}

#[test]
fn it_hits_uphill_downhill_and_straight_up_or_down() {
    for from in [
        [60.0, 0.0, 0.0],
        [0.0, 200.0, 90.0],
        [0.0, 20.0, 0.0],
        [0.0, 150.0, 0.0],
    ] {
        let score = score(Scenario::Coord, 100, |setup| setup.from = Some(from.into()));
        assert!(score.hit_rate > 0.9, "{from:?}: {score:?}");
    }
}

#[test]
fn the_simpler_laws_rank_as_they_should() {
    let rate = |law| {
        Range::new(Scenario::Coord.setup(law))
            .unwrap()
            .score(SEED, 200)
            .hit_rate
    };
    let [pursuit, sphere, brake, pn] =
        [Law::Pursuit, Law::Sphere, Law::Brake, Law::Proportional].map(rate);
    assert!(pursuit < sphere && sphere > 0.8 && brake > sphere && pn > 0.8);
}

#[test]
fn straight_keeps_to_the_launch_line_and_its_twin_only_to_the_heading() {
    let strayed = |name| {
        let mut setup = setup_for(name);
        (setup.launch_height, setup.distance) = (300.0, [1000.0; 2]);
        let range = Range::new(setup).unwrap();
        let heading = range.launch(SEED, 0).state().attitude.nose();
        let path = range.fly(SEED, 0).path;
        (path[50] - path[0]).reject_from(heading)
    };
    assert!(strayed("straight").length() < 1.0);
    // 50 ticks of gravity come to 123 blocks, of which the cosine of the 17° dive is across the line.
    assert!((strayed("straightWOGravity").length() - 118.0).abs() < 8.0);
}

#[test]
fn a_hidden_target_is_hit_on_the_prediction() {
    let range = Range::new(Scenario::Elytra.setup(Law::Predict)).unwrap();
    let hits = (0..50).filter(|&number| {
        let mut pilot = pilot("entity", 1150);
        let flight = range.launch(SEED, number).fly(|state| {
            let hidden = (4..36).contains(&state.tick);
            let sighting = if hidden {
                Sighting::Hidden
            } else {
                state.sighting
            };
            pilot.reply(&State { sighting, ..*state })
        });
        flight.hit
    });
    assert!(hits.count() >= 48);
}

#[test]
fn a_target_that_stays_hidden_is_given_up() {
    let mut setup = Scenario::StandingTop.setup(Law::Predict);
    setup.distance = [150.0; 2];
    let mut pilot = pilot(&setup.name, 1150);
    let flight = Range::new(setup).unwrap().launch(SEED, 0).fly(|state| {
        let sighting = if state.tick > 2 {
            Sighting::Hidden
        } else {
            state.sighting
        };
        pilot.reply(&State { sighting, ..*state })
    });
    assert_eq!((flight.ending, flight.ticks()), (Ending::Disarmed, 43));
    assert_eq!(pilot.disarmed(), Some(Disarm::TargetLost));
}

#[test]
fn a_rocket_that_cannot_do_its_job_is_disarmed() {
    type Change = fn(&mut Setup);
    let cases: [(&str, Change, Disarm); 7] = [
        ("entity", |s| s.cover = Cover::Wall, Disarm::NoLock),
        (
            "e?x=0&y=64&z=0&e=pig",
            |s| s.target_kind = "cow".into(),
            Disarm::NoLock,
        ),
        ("entity", |s| s.budget = 649, Disarm::NoSeeker),
        ("entity", |s| s.distance = [8.0; 2], Disarm::TooNear),
        (
            "c?x=0&y=64&z=0",
            |s| s.distance = [11.0; 2],
            Disarm::TooNear,
        ),
        (
            "c?x=0&y=64&z=0",
            |s| s.distance = [600.0; 2],
            Disarm::OutOfReach,
        ),
        (
            "ground?y=64",
            |s| s.aim_above_deg = [60.0; 2],
            Disarm::NoGround,
        ),
    ];
    for (name, change, why) in cases {
        let mut setup = setup_for(name);
        change(&mut setup);
        let range = Range::new(setup).unwrap();
        for number in 0..20 {
            let mut pilot = pilot(name, range.setup().budget);
            let flight = range.launch(SEED, number).fly(|state| pilot.reply(state));
            assert_eq!(
                (flight.ending, pilot.disarmed()),
                (Ending::Disarmed, Some(why)),
                "{name}"
            );
        }
    }
}

struct Always(Order);

impl Program for Always {
    fn hardware(&self) -> Hardware {
        Hardware::BARE
    }

    fn steer(&mut self, state: &State) -> Order {
        if state.tick == 0 {
            Order::Point(DVec3::Y)
        } else {
            self.0
        }
    }
}

#[test]
fn no_program_can_burst_near_its_launch_point_or_send_nan() {
    for (order, distance, disarmed) in [
        (Order::Burst, SAFE_RADIUS - 0.1, Some(Disarm::TooNear)),
        (Order::Burst, SAFE_RADIUS + 0.1, None),
        (Order::Point(DVec3::NAN), 50.0, Some(Disarm::BadOrder)),
        (Order::Point(DVec3::ZERO), 50.0, Some(Disarm::BadOrder)),
    ] {
        let mut pilot = Pilot::new(Box::new(Always(order)), 0);
        pilot.reply(&State::default());
        let position = DVec3::X * distance;
        let reply = pilot.reply(&State {
            tick: 1,
            position,
            ..State::default()
        });
        assert_eq!(pilot.disarmed(), disarmed);
        assert_eq!(
            (reply.disarm, reply.explode),
            (disarmed.is_some(), disarmed.is_none())
        );
    }
}

#[test]
fn a_poor_rocket_flies_with_a_blank_and_is_told_what_to_add() {
    let mut pilot = pilot("entity?ent=pig", 744);
    let hardware = pilot.reply(&State::default()).hardware.unwrap();
    assert_eq!(
        (hardware.warhead, hardware.seeker.as_deref()),
        (Warhead::Blank, Some("pig"))
    );
    let advice = pilot.shortfall().unwrap().to_string();
    assert!(
        advice.contains("cost 1150") && advice.contains("7 large-ball stars"),
        "{advice}"
    );
}

#[test]
fn wild_states_never_panic_or_give_nan() {
    let mut random = lobshot::Random::new(5);
    let mut wild =
        move || [0.0, 1e-300, 1.0, -20.0, 300.0, -3e7, 3e7][(random.bits() % 7) as usize];
    for name in [
        "w",
        "s",
        "c?x=1&y=300&z=1",
        "e?t",
        "e?x=1&y=1&z=300&c=9",
        "g?y=-20",
        "e?b=200",
    ] {
        for law in ["", "&l=p", "&l=s", "&l=b", "&l=n"]
            .into_iter()
            .take(if name.len() > 1 { 5 } else { 1 })
        {
            for _ in 0..60 {
                let mut pilot = pilot(&format!("{name}{law}"), 9999);
                for tick in [0, 1, 2, 3, 3, 58, 59, 1, 199, 200, u32::MAX, 4] {
                    let [position, velocity, feet] =
                        [(); 3].map(|()| DVec3::new(wild(), wild(), wild()));
                    let attitude = Attitude {
                        pitch: wild(),
                        yaw: wild(),
                    };
                    let sighting = Sighting::Visible {
                        position: feet,
                        velocity,
                    };
                    let reply = pilot.reply(&State {
                        tick,
                        position,
                        velocity,
                        attitude,
                        sighting,
                    });
                    assert!(reply.pitch_turn.is_finite() && reply.yaw_turn.is_finite());
                }
            }
        }
    }
}

#[test]
fn setups_travel_as_json_and_bad_ones_are_refused() {
    let setup = Scenario::LateLock.setup(Law::Proportional);
    let text = serde_json::to_string(&setup).unwrap();
    assert_eq!(serde_json::from_str::<Setup>(&text).unwrap(), setup);
    let mut bad = setup;
    bad.parts.thrust = f64::NAN;
    assert_eq!(
        Range::new(bad).unwrap_err().to_string(),
        "the thrust must be from 0 to 4, not NaN"
    );
}
