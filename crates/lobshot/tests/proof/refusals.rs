//! Each refusal stands up to a brute-force scan, and each piece of advice works.

use lobshot::{
    ArcKind, Gun, GunBuilder, Obstacles, Question, Random, Refusal, Request, Shape, Shot,
};

use crate::naive::{self, Naive, V, add, distance, length, scale, sub};
use crate::scene::{Scene, assert_near, pitch_deg};

/// A scene in the plane z = 0 with y up, whose target is often out of reach.
fn flat_scene(rule: &Naive, spread: f64, random: &mut Random) -> Scene {
    let mut scene = Scene::new(rule, spread, random);
    let (shooter, target) = (&mut scene.shooter, &mut scene.target);
    let mut wind = scene.rule.wind;
    for vector in [
        &mut shooter.pivot,
        &mut shooter.velocity,
        &mut target.position,
        &mut target.velocity,
        &mut target.acceleration,
        &mut wind,
    ] {
        vector[2] = 0.0;
    }
    scene.rule = scene.rule.in_wind(wind);
    scene
}

fn rules() -> Vec<Naive> {
    [
        vec![naive::cannon(), naive::rapier()],
        naive::non_linear_rules(),
    ]
    .concat()
}

/// Whether the flights of a family of launches sweep over the target. Neighbouring launches and
/// steps make a mesh of triangles, seen from the target, and one of them must hold it.
fn sweeps_over_target(scene: &Scene, launches: impl Iterator<Item = V>) -> bool {
    let rule = &scene.rule;
    let steps = (3.0 * rule.speed / rule.gravity() / rule.dt) as usize;
    let stride = steps.div_ceil(100);
    let flown = |launch: V| -> Vec<V> {
        let path = rule.path(scene.muzzle(launch), add(launch, scene.inherited()));
        let points = path.enumerate().take(steps).step_by(stride);
        points
            .map(|(step, point)| sub(point, scene.target_at(step as f64 * rule.dt)))
            .collect()
    };
    let holds = |corners: [V; 3]| {
        let turns = [0, 1, 2].map(|index| {
            let (from, to) = (corners[index], corners[(index + 1) % 3]);
            from[0] * to[1] - from[1] * to[0]
        });
        turns.iter().all(|turn| *turn > 0.0) || turns.iter().all(|turn| *turn < 0.0)
    };
    let flights: Vec<Vec<V>> = launches.map(flown).collect();
    flights.windows(2).any(|pair| {
        let mut quads = pair[0].windows(2).zip(pair[1].windows(2));
        quads.any(|(a, b)| holds([a[0], a[1], b[0]]) || holds([a[1], b[0], b[1]]))
    })
}

/// Whether some launch that meets `request` hits, by brute force.
fn has_hit(scene: &Scene, request: Request) -> bool {
    let speed = scene.rule.speed;
    let parts = || (0..=48).map(|part| f64::from(part) / 48.0);
    [1.0, -1.0].into_iter().any(|side| {
        let toward = move |degrees: f64| {
            let (sin, cos) = degrees.to_radians().sin_cos();
            [side * cos, sin, 0.0]
        };
        let launch = |share: f64| match request {
            Request::Angle(angle) => scale(toward(angle), speed * (0.01 + 3.0 * share * share)),
            Request::LateralSpeed(level) => [side * level, speed * (6.0 * share - 3.0), 0.0],
            Request::Speed(speed) => scale(toward(180.0 * share - 90.0), speed),
            _ => unreachable!("{request:?} has no family of launches"),
        };
        sweeps_over_target(scene, parts().map(launch))
    })
}

#[test]
fn brute_force_finds_no_hit_where_there_is_a_refusal() {
    let (mut random, mut refusals, mut seen) = (Random::new(60), 0, 0);
    for rule in rules() {
        for round in 0..18 {
            let scene = flat_scene(&rule, 0.35, &mut random);
            let request = match round % 3 {
                0 => Request::Speed(0.6 * rule.speed),
                1 => Request::Angle(random.between(-40.0, 60.0)),
                _ => Request::LateralSpeed(rule.speed * random.between(0.02, 0.3)),
            };
            let gun = scene.gun_for(request).build().unwrap();
            match gun.aim(scene.shooter, scene.target).refusal() {
                Some(refusal) => {
                    assert_ne!(refusal, Refusal::GaveUp, "{request:?} in {scene}");
                    assert!(
                        !has_hit(&scene, request),
                        "{request:?}: {refusal} in {scene}"
                    );
                    refusals += 1;
                }
                // The scan must be able to find a hit, or it proves nothing.
                None if round < 6 => seen += usize::from(has_hit(&scene, request)),
                None => {}
            }
        }
    }
    assert!(
        refusals > 30 && seen > 10,
        "{refusals} refusals, {seen} hits seen"
    );
}

#[test]
fn an_angle_or_an_apex_is_refused_for_the_right_side() {
    let (mut random, mut sides) = (Random::new(61), [0; 2]);
    for rule in rules() {
        for _ in 0..8 {
            let scene = flat_scene(&rule, 0.12, &mut random);
            let gun = scene.gun().build().unwrap();
            let Ok(slowest) = gun
                .aim_with(Request::LeastSpeed, scene.shooter, scene.target)
                .low()
            else {
                continue;
            };
            let [x, y, _] = scene.launch(slowest);
            let pitch = y.atan2(x.abs()).to_degrees();
            let apex =
                gun.flight(scene.shooter, slowest).apex().position[1] - scene.pivot_at_firing()[1];
            let range = rule.speed * rule.speed / rule.gravity();
            for (request, is_lower) in [
                (Request::Angle(-70.0), -70.0 < pitch),
                (Request::Angle(89.5), 89.5 < pitch),
                (Request::Apex(0.01 * range), 0.01 * range < apex),
                (Request::Apex(5.0 * range), 5.0 * range < apex),
            ] {
                let is_too_low = match gun.aim_with(request, scene.shooter, scene.target).refusal()
                {
                    None => continue,
                    Some(Refusal::TooLow(asked)) if asked == request => true,
                    Some(Refusal::TooHigh(asked)) if asked == request => false,
                    Some(other) => panic!("{request:?}: {other:?} in {scene}"),
                };
                assert_eq!(is_too_low, is_lower, "{request:?} in {scene}");
                sides[usize::from(is_too_low)] += 1;
            }
        }
    }
    assert!(sides[0] > 5 && sides[1] > 30, "{sides:?}");
}

/// A scene with some of a wall, pitch limits, an arc and a top speed.
struct Trial {
    scene: Scene,
    walls: Vec<Shape>,
    pitch_limits: [f64; 2],
    arc: Option<ArcKind>,
    max_speed: Option<f64>,
}

impl Trial {
    fn new(rule: &Naive, random: &mut Random) -> Self {
        let scene = flat_scene(rule, 0.1, random);
        let (from, to) = (scene.pivot_at_firing(), scene.target_at(0.0));
        let middle = add(from, scale(sub(to, from), random.between(0.3, 0.7)));
        let (away, mut sometimes) = (distance(from, to), || random.unit() < 0.5);
        let [has_wall, has_limits, has_arc, is_high, has_top] = [(); 5].map(|()| sometimes());
        let top = add(middle, [0.02 * away, random.between(0.1, 0.7) * away, 1.0]);
        let wall = Shape::cuboid(sub(middle, [0.02 * away, 50.0 * away, 1.0]), top);
        let limits = [random.between(-60.0, 40.0), random.between(45.0, 85.0)];
        Self {
            scene,
            walls: has_wall.then_some(wall).into_iter().collect(),
            pitch_limits: if has_limits { limits } else { [-90.0, 90.0] },
            arc: has_arc.then_some(if is_high { ArcKind::High } else { ArcKind::Low }),
            max_speed: has_top.then_some(0.6 * rule.speed),
        }
    }

    fn builder(&self) -> GunBuilder {
        (self.scene.gun()).pitch_limits_deg(self.pitch_limits[0]..=self.pitch_limits[1])
    }

    fn ask<T>(&self, request: Request, ask: impl FnOnce(Question<'_>) -> T) -> T {
        let mut walls = Obstacles::of(0.0, &self.walls);
        let mut question = Question::from(request);
        if !self.walls.is_empty() {
            question = question.around(&mut walls);
        }
        let question = self.arc.into_iter().fold(question, Question::arc);
        ask(self
            .max_speed
            .into_iter()
            .fold(question, Question::max_speed))
    }

    fn first(&self, gun: &Gun, request: Request) -> Result<Shot, Refusal> {
        let Scene {
            shooter, target, ..
        } = self.scene;
        self.ask(request, |question| {
            gun.aim_with(question, shooter, target).first()
        })
    }

    /// Checks that a shot keeps to the limits and the top speed, and that no step of it is in a wall.
    #[track_caller]
    fn assert_allowed(&self, shot: Shot) {
        let (scene, launch) = (&self.scene, self.scene.launch(shot));
        let pitch = launch[1].atan2(launch[0].abs()).to_degrees();
        assert!(
            self.pitch_limits[0] - 1e-6 < pitch && pitch < self.pitch_limits[1] + 1e-6,
            "{scene}"
        );
        assert!(
            length(launch) <= self.max_speed.unwrap_or(f64::MAX) * (1.0 + 1e-9),
            "{scene}"
        );
        let path = scene.rule.path(scene.muzzle(launch), shot.velocity());
        for point in path.take((shot.time() / scene.rule.dt) as usize) {
            let is_inside = |wall: &Shape| match *wall {
                Shape::Cuboid { min, max } => (0..2)
                    .all(|axis| min[axis] + 1e-3 < point[axis] && point[axis] < max[axis] - 1e-3),
                _ => false,
            };
            assert!(
                !self.walls.iter().any(is_inside),
                "{shot:?} is blocked in {scene}"
            );
        }
    }
}

/// Runs `check` on seeded trials, and says how many of them it could check.
fn count_trials(seed: u64, mut check: impl FnMut(&Trial, &Gun) -> bool) -> usize {
    let (mut random, rules) = (Random::new(seed), rules());
    let trials = (0..84).map(|index| Trial::new(&rules[index % rules.len()], &mut random));
    trials
        .filter(|trial| check(trial, &trial.builder().build().unwrap()))
        .count()
}

#[test]
fn the_speed_that_is_advised_hits_under_the_same_question_and_no_less_does() {
    let advised = count_trials(62, |trial, gun| {
        let slow = 0.03 * trial.scene.rule.speed;
        let Err(Refusal::OutOfRange { speed_needed, .. }) = trial.first(gun, Request::Speed(slow))
        else {
            return false;
        };
        if let Some(speed) = speed_needed {
            let shot = trial.first(gun, Request::Speed(speed));
            let shot = shot.unwrap_or_else(|why| panic!("{speed}: {why} in {}", trial.scene));
            trial.scene.assert_hit(shot);
            trial.assert_allowed(shot);
        }
        let most = speed_needed.map_or(0.8 * trial.scene.rule.speed, |speed| 0.999 * speed);
        for share in [1.0, 0.9, 0.75, 0.6] {
            let slower = trial.first(gun, Request::Speed(most * share));
            assert!(
                slower.is_err(),
                "{speed_needed:?}, but {slower:?} in {}",
                trial.scene
            );
        }
        speed_needed.is_some()
    });
    assert!(advised > 35, "{advised}");
}

#[test]
fn the_least_speed_is_the_least_that_is_allowed() {
    let found = count_trials(63, |trial, gun| {
        let any_arc = Trial {
            arc: None,
            walls: trial.walls.clone(),
            scene: trial.scene.clone(),
            ..*trial
        };
        let least = any_arc.first(gun, Request::LeastSpeed);
        let most = match least {
            Ok(shot) => {
                trial.scene.assert_hit(shot);
                trial.assert_allowed(shot);
                0.999 * length(trial.scene.launch(shot))
            }
            Err(Refusal::AboveMaxSpeed { speed, .. }) => 0.999 * speed,
            Err(_) => 0.8 * trial.scene.rule.speed,
        };
        // A shot that is merely dropped keeps a trace of speed, to give the barrel a direction.
        let is_dropped = most < 1e-5 * trial.scene.rule.speed;
        for share in [1.0, 0.9, 0.75].into_iter().filter(|_| !is_dropped) {
            let slower = any_arc.first(gun, Request::Speed(most * share));
            assert!(
                slower.is_err(),
                "{least:?}, but {slower:?} in {}",
                trial.scene
            );
        }
        least.is_ok()
    });
    assert!(found > 40, "{found}");
}

#[test]
fn a_mount_that_turns_to_the_angle_needed_hits() {
    let advised = count_trials(64, |trial, gun| {
        let request = Request::Speed(0.55 * trial.scene.rule.speed);
        let Err(
            Refusal::AbovePitchLimit { pitch_deg, .. } | Refusal::BelowPitchLimit { pitch_deg, .. },
        ) = trial.first(gun, request)
        else {
            return false;
        };
        let turned = trial
            .builder()
            .pitch_limits_deg(pitch_deg..=pitch_deg)
            .build()
            .unwrap();
        trial
            .scene
            .assert_hit(trial.first(&turned, request).unwrap());
        true
    });
    assert!(advised > 8, "{advised}");
}

#[test]
fn the_nearest_shot_is_allowed_and_as_near_as_it_says() {
    let checked = count_trials(65, |trial, gun| {
        let (scene, speed) = (&trial.scene, 0.15 * trial.scene.rule.speed);
        if !matches!(
            trial.first(gun, Request::Speed(speed)),
            Err(Refusal::OutOfRange { .. })
        ) {
            return false;
        }
        let nearest =
            |question: Question<'_>| gun.nearest_with(question, scene.shooter, scene.target);
        let nearest = trial.ask(Request::Speed(speed), nearest).unwrap();
        let shot = nearest.shot;
        trial.assert_allowed(shot);
        assert_near(
            distance(scene.position(shot), scene.target_at(shot.time())),
            nearest.miss,
            1e-5,
        );
        true
    });
    assert!(checked > 30, "{checked}");
}

#[test]
fn behind_a_wall_the_least_speed_grazes_its_top() {
    let wall = [Shape::cuboid([18.0, 0.0, -2.0], [20.0, 15.0, 2.0])];
    let gun = crate::scene::gun(lobshot::games::vacuum(), 15.0);
    let mut walls = Obstacles::of(0.0, &wall);
    let shot = gun
        .aim_with(
            Request::LeastSpeed.around(&mut walls),
            [0.0; 3],
            [40.0, 0.0],
        )
        .low();
    // The parabola through (18, 15) and (40, 0) starts with a slope of 15·40 / (18·22).
    assert_near(
        pitch_deg(shot.unwrap()),
        (600.0_f64 / 396.0).atan().to_degrees(),
        1e-2,
    );
}
