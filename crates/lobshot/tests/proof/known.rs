//! No shot is lost: a random launch is flown through the naive loop, a target is put in its way, and
//! the solver is asked for that shot in every way.

use std::collections::BTreeMap;

use lobshot::{Aim, Moving, Random, Refusal, Request, Shot, Target};

use crate::naive::{self, Naive, V, add, distance, dot, length, scale, sub};
use crate::scene::{ORIGIN, Scene, in_box};

/// No fault: the known shot was found. The ends of flights in `f32` lie on stairs, which can be
/// farther apart than the tolerance, so another arc may have no hit.
const BETWEEN_STAIRS: &str = "another arc falls between the stairs of f32";

/// A scene, and a launch that hits its target.
struct Known {
    scene: Scene,
    launch: V,
    time: f64,
}

impl Known {
    fn new(rule: &Naive, random: &mut Random) -> Self {
        let mut scene = Scene::new(rule, 0.0, random);
        let (up, lob_time) = (rule.up(), 2.0 * rule.speed / rule.gravity());
        let heading = in_box(random, 1.0);
        let ahead = sub(heading, scale(up, dot(heading, up)));
        let (sin, cos) = random.between(-80.0, 89.0).to_radians().sin_cos();
        let direction = add(scale(ahead, cos / length(ahead)), scale(up, sin));
        let launch = scale(direction, rule.speed * random.between(0.2, 1.3));
        let time = lob_time * random.between(0.1, 1.0).powi(2);
        let time = time.min(rule.game.lifetime.unwrap_or(f64::MAX));
        if random.unit() < 0.2 {
            scene.target.velocity = in_box(random, 0.6 * rule.speed);
        }
        if random.unit() < 0.1 {
            scene.target.acceleration = in_box(random, 0.8 * rule.gravity());
        }
        let velocity = add(launch, scene.inherited());
        let end = scene.rule.position_at(scene.muzzle(launch), velocity, time);
        let from_origin = Moving {
            position: ORIGIN,
            ..scene.target
        };
        scene.target.position = sub(end, from_origin.position_at(scene.shooter.delay + time));
        Self {
            scene,
            launch,
            time,
        }
    }

    /// The height above the pivot at which a launch turns, if that is the highest point of its way.
    fn apex(&self, launch: V, time: f64) -> Option<f64> {
        let (scene, rule) = (&self.scene, &self.scene.rule);
        let (muzzle, velocity) = (scene.muzzle(launch), add(launch, scene.inherited()));
        let height = |point: V| dot(sub(point, scene.pivot_at_firing()), rule.up());
        let steps = rule
            .path(muzzle, velocity)
            .take((time / rule.dt) as usize + 1);
        let heights: Vec<f64> = steps.map(height).collect();
        let turn = heights
            .windows(3)
            .find(|three| three[0] < three[1] && three[1] >= three[2]);
        let top = match turn {
            // A curve peaks between its samples, where the parabola through three of them does.
            Some(&[a, b, c]) if rule.is_curve => b + (c - a).powi(2) / (8.0 * (2.0 * b - a - c)),
            None if rule.is_curve => return None,
            _ => heights.into_iter().fold(f64::MIN, f64::max),
        };
        let ends = height(muzzle).max(height(rule.position_at(muzzle, velocity, time)));
        (top > ends.max(0.0) + 100.0 * rule.tolerance()).then_some(top)
    }

    /// What `launch` has of the kind that `request` fixes.
    fn measure(&self, request: Request, launch: V, time: f64) -> Option<f64> {
        let up = self.scene.rule.up();
        let level = length(sub(launch, scale(up, dot(launch, up))));
        match request {
            Request::Angle(_) => Some(dot(launch, up).atan2(level).to_degrees()),
            Request::Time(_) => Some(time),
            Request::Apex(_) => self.apex(launch, time),
            Request::LateralSpeed(_) => Some(level),
            _ => Some(length(launch)),
        }
    }

    /// Whether the game cuts the launch at once, so that many launches fly nearly alike.
    fn is_above_cap(&self) -> bool {
        let rule = &self.scene.rule;
        let speed = length(add(self.launch, self.scene.inherited())) + length(rule.kick);
        speed > rule.cap.min(rule.axis_cap)
    }

    /// What is wrong with the answer to one request, if anything.
    fn fault(&self, ask: fn(f64) -> Request) -> Option<(&'static str, String)> {
        let (scene, rule) = (&self.scene, &self.scene.rule);
        let asked = self.measure(ask(1.0), self.launch, self.time)?;
        let request = ask(asked);
        let aim = scene
            .gun_for(request)
            .build()
            .unwrap()
            .aim(scene.shooter, scene.target);
        // The naive loop is too slow for arcs that take minutes, and their rounding piles up.
        let soon = |shot: &Shot| shot.time() < 6.0 * rule.speed / rule.gravity();
        let is_wrong = |shot: Shot| {
            let miss = distance(scene.position(shot), scene.target_at(shot.time()));
            let has = self.measure(request, scene.launch(shot), shot.time());
            // A curve has no steps of its own, and is followed to a billionth of the way flown.
            let way = length(shot.velocity()).min(10.0 * rule.speed) * shot.time();
            miss > rule
                .tolerance()
                .max(if rule.is_curve { 1e-9 * way } else { 0.0 })
                || match request {
                    Request::LeastSpeed => false,
                    Request::Apex(_) => {
                        has.is_some_and(|has| (has - asked).abs() > 100.0 * rule.tolerance())
                    }
                    _ => has.is_none_or(|has| (has - asked).abs() > 1e-9 * asked.abs().max(1.0)),
                }
        };
        let fault = if aim.shots().next().is_none() {
            "lost"
        } else if aim.shots().filter(soon).any(is_wrong) {
            "wrong"
        } else if !self.is_among(request, &aim) {
            "passed over"
        } else if aim.arcs().any(|(_, arc)| arc == Err(Refusal::GaveUp)) {
            match rule.is_f32() {
                true => BETWEEN_STAIRS,
                false => "gave up on another arc",
            }
        } else {
            return None;
        };
        let arcs: Vec<_> = aim.arcs().map(|(_, arc)| arc).collect();
        let (launch, time, refusal) = (self.launch, self.time, aim.refusal());
        let story = format!("{request:?}, known {launch:?} at {time}, got {arcs:?} {refusal:?}");
        Some((fault, format!("{story} in {scene}")))
    }

    /// Whether the known shot is one of the arcs, or for the least speed no slower than the answer.
    fn is_among(&self, request: Request, aim: &Aim) -> bool {
        let (scene, slack) = (&self.scene, self.scene.rule.tolerance());
        let Some(first) = aim.shots().next() else {
            return false;
        };
        if request == Request::LeastSpeed {
            let most = length(self.launch) * (1.0 + 1e-6) + 10.0 * slack / self.time;
            return length(scene.launch(first)) <= most;
        }
        // Where two arcs meet, a miss within the tolerance moves the time by its square root.
        // The corners of a path of steps can split such a meeting into several arcs within one step.
        let within = (slack.sqrt() * self.time).max(scene.rule.dt);
        let is_known = |shot: Shot| (shot.time() - self.time).abs() < within;
        let away = distance(scene.target_at(0.0), scene.pivot_at_firing());
        let natural_time = (2.0 * away / scene.rule.gravity()).sqrt();
        let is_left_out = !matches!(request, Request::Speed(_))
            && (self.is_above_cap() || self.time > 16.0 * first.time().max(natural_time));
        aim.shots().any(is_known) || is_left_out
    }
}

const REQUESTS: [fn(f64) -> Request; 6] = [
    Request::Speed,
    Request::Angle,
    Request::Time,
    Request::Apex,
    Request::LateralSpeed,
    |_| Request::LeastSpeed,
];

/// The linear rules, and the others.
fn usual_rules() -> [Vec<Naive>; 2] {
    let others = [naive::non_linear_rules(), naive::awkward_rules()];
    [naive::linear_rules(), others.concat()]
}

/// The kinds of fault that occur. The groups of rules share the shots evenly, and the rules of a
/// group take turns.
fn faults_in(shots: usize, groups: &[Vec<Naive>]) -> Vec<&'static str> {
    let faults_of = |index: usize| {
        let rules = &groups[index % groups.len()];
        let known = Known::new(
            &rules[index / groups.len() % rules.len()],
            &mut Random::new(index as u64),
        );
        let faults = REQUESTS.into_iter().filter_map(move |ask| known.fault(ask));
        faults.map(move |(fault, story)| (fault, format!("shot {index} {fault}: {story}")))
    };
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let (shots_each, faults_of) = (shots.div_ceil(threads), &faults_of);
    let faults: Vec<_> = std::thread::scope(|scope| {
        let start = |first: usize| {
            let indices = first..shots.min(first + shots_each);
            scope.spawn(move || indices.flat_map(faults_of).collect::<Vec<_>>())
        };
        let workers: Vec<_> = (0..shots).step_by(shots_each).map(start).collect();
        let finished = workers.into_iter().map(|worker| worker.join().unwrap());
        finished.flatten().collect()
    });
    println!("{shots} known shots, each asked for in every way");
    let mut counts = BTreeMap::new();
    for (fault, story) in faults {
        *counts.entry(fault).or_insert(0) += 1;
        if fault != BETWEEN_STAIRS {
            println!("{story}");
        }
    }
    println!("{counts:#?}");
    counts.remove(BETWEEN_STAIRS);
    counts.into_keys().collect()
}

#[test]
fn no_known_shot_is_lost() {
    assert_eq!(faults_in(600, &usual_rules()), [""; 0]);
}

#[test]
fn no_known_launch_of_a_player_is_lost() {
    assert_eq!(faults_in(100, &[vec![naive::player()]]), [""; 0]);
}

/// Allows answers that hit but lack an arc.
fn assert_each_has_a_hit(faults: &[&str]) {
    assert!(
        !faults.contains(&"lost") && !faults.contains(&"wrong"),
        "{faults:?}"
    );
}

/// An axis that stops dead puts stairs into the ends of flights, and each stair can be an arc.
#[test]
fn every_known_shot_has_an_answer_under_constant_drag() {
    assert_each_has_a_hit(&faults_in(20, &[vec![naive::phaser_with_drag()]]));
}

#[test]
#[ignore = "the long run, for `cargo xtask bench shots`"]
fn none_of_100_000_known_shots_is_lost() {
    assert_each_has_a_hit(&faults_in(100_000, &usual_rules()));
}
