//! Fires the solver's answers through a separate step loop.

#[path = "../common/mod.rs"]
mod common;
mod naive;
mod safety;

use common::{big_cannon, world};
use lobshot::{Heading, Moving, Random, Refusal, Shooter, State};
use lobshot_cannons::trace::{self, Clues, Sighting};
use lobshot_cannons::{ANGLES, Cannon, Hazard, MountKind, PitchRange, Scatter, Weapon};
use naive::{DIMENSIONS, Physics, VERSIONS, at, distance};

const PIVOT: [f64; 3] = [0.0; 3];
const STILL: [f64; 3] = [0.0; 3];

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.bits() as usize % choices.len()]
}

/// A random weapon, as the crate has it (with its muzzle speed) and as the naive loop has it.
fn any_weapon(random: &mut Random) -> (Cannon, f64, Physics) {
    let (version, era, float, power, big_beyond, auto_beyond) = pick(random, &VERSIONS);
    let (world, dimension) = (world(version), pick(random, &DIMENSIONS));
    let (length, charges) = (2 + random.bits() as u32 % 20, 1 + random.bits() as u32 % 8);
    let shells = [
        ("he_shell", 0.05, 0.0),
        ("ap_shot", 0.05, 0.0),
        ("mortar_stone", 0.025, 0.0),
        ("drop_mortar_shell", 0.05, 2.0),
    ];
    let (shell, gravity, added) = pick(random, &shells);
    let mut cannon = big_cannon(&world, "steel", shell, length);
    let mut physics = Physics::new(era, float, gravity, dimension);
    (physics.speed, physics.barrel) = (
        f64::from(charges) * power + added,
        f64::from(length) + big_beyond,
    );
    if shell == "drop_mortar_shell" && charges % 2 == 0 {
        cannon = Cannon::new(
            &world,
            Weapon::DropMortar,
            cannon.shell,
            MountKind::Mount,
            length,
        );
        physics.speed = if era == 'C' { 6.0 } else { 3.0 };
    } else if shell == "ap_shot" {
        let materials = [
            ("cast_iron", 5.0, 2.0, 2.0),
            ("bronze", 3.0, 1.5, 3.0),
            ("steel", 3.0, 1.5, 4.0),
        ];
        let ((material, base, gain, cap), length) = (pick(random, &materials), 2 + length % 5);
        let weapon = Weapon::Autocannon {
            material: world.autocannon_materials[material],
            handles: false,
        };
        cannon = Cannon::new(
            &world,
            weapon,
            world.shells["ap_autocannon"],
            MountKind::Mount,
            length,
        );
        physics = Physics::new(era, float, 0.025, dimension);
        let barrels = f64::from(length - 1);
        (physics.speed, physics.barrel) = (
            base + gain * barrels.min(cap),
            f64::from(length) + auto_beyond,
        );
        if era == 'A' {
            (physics.speed, physics.gravity, physics.drag) = (barrels, 0.0, 1.0);
        }
    } else if era == 'C' && charges == 3 {
        (cannon.shell.quadratic_drag, cannon.shell.drag) = (true, 0.002);
        (physics.quadratic, physics.drag) = (true, physics.drag / 5.0);
    }
    cannon.dimension = world.dimensions[dimension.0];
    let speed = cannon.load(charges).speed;
    (cannon, speed, physics)
}

fn unlimited(cannon: &Cannon, speed: f64) -> lobshot::Gun {
    lobshot::Gun::builder(cannon.game())
        .speed(speed)
        .barrel(cannon.spawn_distance())
        .build()
        .unwrap()
}

#[test]
fn every_answer_hits_within_a_millionth_of_a_block() {
    let (mut random, mut hits) = (Random::new(2), 0);
    for case in 0..4000 {
        let (cannon, speed, physics) = any_weapon(&mut random);
        let gun = cannon.gun(speed).unwrap();
        let reach = speed * cannon.lifetime().unwrap_or(50.0);
        let mut vector =
            |size: f64| [1.0, 0.2, 1.0].map(|share| share * random.between(-size, size));
        let target = Moving::new(vector(reach), vector(f64::from(case % 2)));
        let ship = vector(f64::from(case % 3 / 2));
        let inherited = if cannon.version().to_string() == "5.11.5" {
            ship
        } else {
            STILL
        };
        for shot in gun.aim(Shooter::at(PIVOT).moving(ship), target).shots() {
            let Heading { pitch_deg, yaw_deg } =
                ANGLES.heading([0, 1, 2].map(|i| shot.velocity()[i] - inherited[i]));
            let path = physics.fire(pitch_deg, yaw_deg, inherited, shot.time() as usize + 1);
            let there = [0, 1, 2].map(|i| target.position[i] + target.velocity[i] * shot.time());
            let miss = distance(at(&path, shot.time()), there);
            assert!(
                miss <= 1e-6,
                "case {case} misses by {miss}: {physics:?} {target:?}"
            );
            let PitchRange {
                lowest_deg,
                highest_deg,
            } = cannon.pitch_range;
            assert!((lowest_deg..=highest_deg).contains(&pitch_deg));
            assert!(shot.time() <= cannon.lifetime().unwrap_or(f64::MAX));
            hits += 1;
        }
    }
    assert!(hits > 2000, "only {hits} shots were checked");
}

#[test]
fn a_scan_of_every_angle_finds_no_arc_that_the_solver_lost() {
    let (mut random, mut found, mut refused) = (Random::new(3), 0, 0);
    for case in 0..150 {
        let (cannon, speed, physics) = any_weapon(&mut random);
        let far = speed * random.between(0.0, 1.0).powi(2) * 110.0;
        let target = [0.0, random.between(-60.0, 12.0 * speed), far];
        let velocity = [0.0, random.between(-0.3, 0.3), random.between(-3.0, 2.0)]
            .map(|part| part * f64::from(case % 2));
        let aim = unlimited(&cannon, speed).aim(PIVOT, Moving::new(target, velocity));
        let solved: Vec<f64> = aim
            .shots()
            .map(|shot| shot.velocity())
            .map(|[_, y, z]| (y.atan2(z).to_degrees() + 450.0) % 360.0 - 90.0)
            .collect();
        let scanned = physics.scan(target, velocity, 700);
        assert!(
            scanned.len() <= solved.len(),
            "case {case}: {scanned:?} against {solved:?}"
        );
        for pitch in &scanned {
            assert!(
                solved.iter().any(|solved| (solved - pitch).abs() < 0.5),
                "case {case}: {pitch} not in {solved:?}"
            );
        }
        found += scanned.len();
        refused += usize::from(solved.is_empty());
    }
    assert!(
        found > 100 && refused > 15,
        "{found} arcs and {refused} refusals"
    );
}

#[test]
fn the_edge_of_range_is_where_a_scan_puts_it() {
    let mut random = Random::new(4);
    for _ in 0..40 {
        let (cannon, speed, physics) = any_weapon(&mut random);
        let height = random.between(-30.0, 0.0);
        if physics.gravity == 0.0 || (physics.drag == 0.0 || physics.drag == 1.0) && speed > 8.0 {
            continue;
        }
        let range = |pitch: f64| physics.range(pitch, height).map_or(0.0, |(range, _)| range);
        let best = |from: f64, step: f64| {
            (0..200)
                .map(|n| from + f64::from(n) * step)
                .max_by(|a, b| range(*a).total_cmp(&range(*b)))
                .unwrap()
        };
        let longest = range(best(best(0.0, 0.3) - 1.0, 0.01));
        let gun = unlimited(&cannon, speed);
        assert!(
            gun.aim(PIVOT, [0.0, height, longest - 1e-3])
                .shots()
                .count()
                >= 2,
            "{physics:?}"
        );
        let Err(Refusal::OutOfRange { short_by, .. }) =
            gun.aim(PIVOT, [0.0, height, longest + 0.01]).low()
        else {
            panic!("a hit beyond the longest range: {physics:?}");
        };
        assert!((short_by - 0.01).abs() < 2e-3, "{short_by} {physics:?}");
    }
}

#[test]
fn each_era_flies_its_check_values() {
    for (version, x, y, range, ticks) in [
        (VERSIONS[0], 439.225853, 67.401103, 507.182, 131.04),
        (VERSIONS[2], 437.029726, 69.564098, 506.997, 132.31),
        (VERSIONS[3], 437.029726, 69.564100, 506.997, 132.31),
        (VERSIONS[6], 437.029550, 67.718038, 504.906, 131.18),
    ] {
        let rule = big_cannon(&world(version.0), "steel", "he_shell", 1)
            .game()
            .rule()
            .unwrap();
        let flight = rule.fly(PIVOT, [0.0, 4.0, 48f64.sqrt()]).unwrap();
        let landing = flight.landing(0.0).unwrap();
        assert!((landing.position[2] - range).abs() < 5e-4 && (landing.time - ticks).abs() < 5e-3);
        let naive = Physics::new(version.1, version.2, 0.05, DIMENSIONS[0])
            .fire(30.0, 0.0, STILL, 100)[100];
        for position in [flight.state_at(100.0).unwrap().position, naive] {
            assert!(
                distance(position, [0.0, y, x]) < 8e-7,
                "{version:?}: {position:?}"
            );
        }
    }
}

#[test]
fn the_scatter_ellipse_matches_sampled_shots() {
    let mut random = Random::new(6);
    for (version, pitch, quadratic) in [
        ("5.6.0", 30.0, false),
        ("5.6.0+mc.1.18.2", 55.0, false),
        ("5.6.0", 20.0, true),
    ] {
        let mut cannon = big_cannon(&world(version), "steel", "he_shell", 1);
        let mut physics = Physics::new('C', false, 0.05, DIMENSIONS[0]);
        if quadratic {
            (cannon.shell.quadratic_drag, cannon.shell.drag) = (true, 0.002);
            (physics.quadratic, physics.drag) = (true, 0.002);
        }
        let mut load = cannon.load(4);
        load.spread = 1.0;
        let (range, ticks) = physics.range(pitch, 0.0).unwrap();
        let launch = State::launch(
            PIVOT,
            ANGLES
                .direction(Heading {
                    pitch_deg: pitch,
                    yaw_deg: 0.0,
                })
                .map(|part| part * 8.0),
        );
        let scatter = Scatter::of(
            &cannon.game().rule().unwrap(),
            launch,
            ticks,
            8.0 * cannon.launch_error(&load),
        )
        .unwrap();
        let (mut across, mut along) = (0.0, 0.0);
        for _ in 0..4000 {
            let error = STILL.map(|_| match version.contains("1.18") {
                true => 8.0 * 0.0075 * random.normal(),
                false => 8.0 * 0.0172275 * (random.unit() - random.unit()),
            });
            let path = physics.fire(pitch, 0.0, error, 300);
            let n = path.iter().position(|point| point[1] < 0.0).unwrap() - 1;
            let [x, _, z] = at(&path, n as f64 + path[n][1] / (path[n][1] - path[n + 1][1]));
            (across, along) = (
                across + x * x / 4000.0,
                along + (z - range).powi(2) / 4000.0,
            );
        }
        assert!(
            (scatter.across / across.sqrt() - 1.0).abs() < 0.03,
            "{scatter:?} {}",
            across.sqrt()
        );
        assert!(
            (scatter.along.unwrap() / along.sqrt() - 1.0).abs() < 0.03,
            "{scatter:?} {}",
            along.sqrt()
        );
    }
}

#[test]
fn loads_have_their_spread_and_hazards() {
    let mut cannon = big_cannon(&world("5.6.0"), "steel", "he_shell", 16);
    let load = cannon.load(5);
    assert_eq!(
        (load.barrels, load.spread, load.hazards),
        (10, 0.025, vec![])
    );
    assert_eq!(
        cannon.load(4).hazards,
        [Hazard::Jam {
            safe_barrels: Some(8)
        }]
    );
    cannon.barrels = Some(2);
    let load = cannon.load(8);
    assert!((load.spread - (16.0 - 3.0 * 1.4)).abs() < 1e-12);
    assert_eq!(load.hazards, [Hazard::Burst { safe_charges: 6 }]);
    for (version, spread) in [("0.5.3", 14.0), ("0.5.3.b", 6.0), ("0.5.4", 13.0)] {
        cannon = big_cannon(&world(version), "nethersteel", "he_shell", 11);
        assert_eq!(cannon.load(8).spread, spread);
    }
    let stone = big_cannon(&world("5.6.0"), "steel", "mortar_stone", 6);
    assert_eq!(
        (stone.load(3).hazards, stone.load(4).hazards),
        (vec![], vec![Hazard::Shatter { safe_speed: 6.0 }])
    );
}

#[test]
fn sightings_lead_back_to_the_muzzle() {
    let mut random = Random::new(7);
    for _ in 0..200 {
        let (cannon, _, physics) = any_weapon(&mut random);
        let path = physics.fire(
            random.between(5.0, 60.0),
            random.between(0.0, 360.0),
            STILL,
            100,
        );
        let sightings = [40.5, 47.0, 61.25].map(|ticks| Sighting {
            tick: 9000.0 + ticks,
            position: at(&path, ticks),
        });
        let clues = Clues {
            source_height: path[0][1],
            ground: path[0][1],
            source_land: None,
            landing_land: None,
            charges: None,
            place_error: None,
            tick_error: lobshot_cannons::trace::USUAL_TICK_ERROR,
        };
        let traced = trace::trace(&cannon, &sightings, clues).unwrap();
        let muzzle = traced.origin.unwrap();
        assert!(traced.residual < 1e-6, "{traced:?}");
        assert!(
            (muzzle.tick - 9000.0).abs() < 1e-6 && distance(muzzle.position, path[0]) < 1e-6,
            "{muzzle:?} {physics:?}"
        );
    }
}
