//! No shot is lost: a random launch is flown through the naive loop, a target is put in its way, and
//! the solver is asked for that shot in every way.

use std::collections::BTreeMap;

use lobshot::{Aim, Gun, Moving, Obstacles, Random, Refusal, Request, Shape, Shot, Target};

use crate::naive::{self, Naive, V, add, distance, dot, length, scale, sub};
use crate::scene::{ORIGIN, Scene, in_box};

/// No fault: the known shot was found. The ends of flights in `f32` lie on a grid, which can be
/// coarser than the tolerance, so another arc may have no hit.
const TOO_COARSE: &str = "f32 is too coarse for another arc";

fn coarse_miss(aim: &Aim) -> Option<f64> {
    aim.arcs().find_map(|(_, arc)| match arc {
        Err(Refusal::TooCoarse { miss, .. }) => Some(miss),
        _ => None,
    })
}

/// A scene, and a launch that hits its target.
struct Known {
    scene: Scene,
    launch: V,
    time: f64,
    obstacles: Vec<Shape>,
}

impl Known {
    fn new(rule: &Naive, random: &mut Random) -> Self {
        if !rule.planets.is_empty() {
            return std::iter::repeat_with(|| Self::round_planet(rule, random))
                .flatten()
                .next()
                .unwrap();
        }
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
        Self::flown(scene, launch, time)
    }

    /// A launch of up to one turn round the first planet, unless it lands sooner. Half of the scenes
    /// are flat, and in most the planets are obstacles.
    fn round_planet(rule: &Naive, random: &mut Random) -> Option<Self> {
        let (mut scene, (centre, radius, _)) = (Scene::new(rule, 0.0, random), rule.planets[0]);
        let axes = [1.0, 1.0, if random.unit() < 0.5 { 0.0 } else { 1.0 }];
        let kept = |vector: V| [0, 1, 2].map(|axis| vector[axis] * axes[axis]);
        let [outward, heading] = [(); 2].map(|()| kept(in_box(random, 1.0)));
        let height = radius * (1.02 + random.unit().powi(2));
        scene.shooter.pivot = add(centre, scale(outward, height / length(outward)));
        scene.shooter.velocity = kept(scene.shooter.velocity);
        scene.target.velocity = kept(scene.target.velocity);
        scene.target.acceleration = ORIGIN;
        scene.rule = rule.clone().in_wind(kept(scene.rule.wind));
        let launch = scale(
            heading,
            rule.speed * random.between(0.4, 1.3) / length(heading),
        );
        let time = random.between(0.3, 20.0);
        let path = scene
            .rule
            .path(scene.muzzle(launch), add(launch, scene.inherited()));
        let path: Vec<V> = path.take((time / rule.dt) as usize + 2).collect();
        let lands =
            |point: &V| (rule.planets.iter()).any(|it| distance(*point, it.0) < 1.01 * it.1);
        let turns = path.windows(2).map(|pair| {
            let [from, to] = [pair[0], pair[1]].map(|point| sub(point, centre));
            (dot(from, to) / length(from) / length(to)).min(1.0).acos()
        });
        if path.iter().any(lands) || turns.sum::<f64>() > std::f64::consts::TAU {
            return None;
        }
        let mut known = Self::flown(scene, launch, time);
        if random.unit() < 0.7 {
            known
                .obstacles
                .extend(rule.planets.iter().map(|it| Shape::sphere(it.0, it.1)));
        }
        Some(known)
    }

    /// Puts the target where the launch is at that time.
    fn flown(mut scene: Scene, launch: V, time: f64) -> Self {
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
            obstacles: Vec::new(),
        }
    }

    fn aim(&self, gun: &Gun) -> Aim {
        let (shooter, target) = (self.scene.shooter, self.scene.target);
        match self.obstacles.is_empty() {
            true => gun.aim(shooter, target),
            false => gun.aim_around(shooter, target, &mut Obstacles::of(0.0, &self.obstacles)),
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

    /// Whether constant drag stops the launch at once on an axis along which the target stays level
    /// with the gun. Every such launch flies alike, and the solver gives the one with no speed there.
    fn wastes_an_axis(&self) -> bool {
        let scene = &self.scene;
        let [start, end] =
            [0.0, self.time].map(|time| sub(scene.target_at(time), scene.pivot_at_firing()));
        (0..3).any(|axis| {
            self.launch[axis].abs() < scene.rule.take && start[axis].abs() + end[axis].abs() < 1e-9
        })
    }

    /// What is wrong with the answer to one request, if anything.
    fn fault(&self, ask: fn(f64) -> Request) -> Option<(&'static str, String)> {
        let (scene, rule) = (&self.scene, &self.scene.rule);
        let asked = self.measure(ask(1.0), self.launch, self.time)?;
        let request = ask(asked);
        let aim = self.aim(&scene.gun_for(request).build().unwrap());
        // The naive loop is too slow for arcs that take minutes, and their rounding piles up.
        let longest = (6.0 * rule.speed / rule.gravity()).max(2.0 * self.time);
        let soon = |shot: &Shot| shot.time() < longest;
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
            if self.wastes_an_axis() {
                return None;
            }
            let mut refusals = aim
                .arcs()
                .filter_map(|(_, arc)| arc.err())
                .chain(aim.refusal());
            match refusals.any(|refusal| refusal == Refusal::GaveUp) {
                true => "gave up",
                false => "lost",
            }
        } else if aim.shots().filter(soon).any(is_wrong) {
            "wrong"
        } else if !self.is_among(request, &aim) {
            "passed over"
        } else if aim.arcs().any(|(_, arc)| arc == Err(Refusal::GaveUp)) {
            "gave up on another arc"
        } else if let Some(miss) = coarse_miss(&aim) {
            // The advice is followed: with that tolerance the arc has a shot.
            let gun = scene
                .gun_for(request)
                .tolerance(2.0 * miss)
                .build()
                .unwrap();
            let again = gun.aim(scene.shooter, scene.target);
            let is_cured = coarse_miss(&again).is_none_or(|next| next > 2.0 * miss)
                && again.arcs().all(|(_, arc)| arc != Err(Refusal::GaveUp));
            match rule.is_f32() && is_cured {
                true => TOO_COARSE,
                false => "wrong advice",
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
        aim.shots().any(is_known)
            || is_left_out
            || self.wastes_an_axis()
            || self.is_hidden_by_others(request, aim)
    }

    /// Whether the known shot is one of too many to list, and is found once limits refuse the others.
    /// Or it lies in a whole stretch of hits, for which any one stands: a fireball has the same angle
    /// at every speed, and an axis that has stopped dead is at the target for ever.
    fn is_hidden_by_others(&self, request: Request, aim: &Aim) -> bool {
        let scene = &self.scene;
        let asked = self.measure(request, self.launch, self.time).unwrap();
        let is_alike = |share: f64| {
            let gun = scene.gun_for(Request::Time(share * self.time)).build();
            let shot = gun.unwrap().aim(scene.shooter, scene.target).low();
            shot.is_ok_and(|shot| {
                let has = self.measure(request, scene.launch(shot), shot.time());
                has.is_some_and(|has| (has - asked).abs() < 1e-7 * asked.abs())
            })
        };
        if !aim.overflowed() {
            return is_alike(0.999) || is_alike(1.001);
        }
        let pitch = self.measure(Request::Angle(0.0), self.launch, 0.0).unwrap();
        let gun = scene.gun_for(request);
        let gun = gun.pitch_limits_deg(pitch - 0.01..=pitch + 0.01).build();
        let limited = self.aim(&gun.unwrap());
        limited.first().is_ok() || is_alike(0.999) || is_alike(1.001)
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
/// group take turns. To replay some, list their numbers or their games in `KNOWN_SHOTS`.
fn faults_in(numbers: impl IntoIterator<Item = usize>, groups: &[Vec<Naive>]) -> Vec<&'static str> {
    let numbers: Vec<usize> = numbers.into_iter().collect();
    let chosen = std::env::var("KNOWN_SHOTS").ok();
    let faults_of = |index: usize| {
        let rules = &groups[index % groups.len()];
        let rule = &rules[index / groups.len() % rules.len()];
        let is_named = |word: &str| word == rule.game.name || word.parse() == Ok(index);
        let is_chosen = (chosen.as_ref()).is_none_or(|words| words.split(',').any(is_named));
        let known = is_chosen.then(|| Known::new(rule, &mut Random::new(index as u64)));
        let faults = REQUESTS
            .into_iter()
            .filter_map(move |ask| known.as_ref()?.fault(ask));
        faults.map(move |(fault, story)| {
            if fault != TOO_COARSE {
                println!("shot {index} {fault}: {story}");
            }
            fault
        })
    };
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let (shots, faults_of) = (numbers.len(), &faults_of);
    let faults: Vec<_> = std::thread::scope(|scope| {
        let start = |share: &[usize]| {
            let share = share.to_vec();
            scope.spawn(move || share.into_iter().flat_map(faults_of).collect::<Vec<_>>())
        };
        let workers: Vec<_> = numbers.chunks(shots.div_ceil(threads)).map(start).collect();
        let finished = workers.into_iter().map(|worker| worker.join().unwrap());
        finished.flatten().collect()
    });
    println!("{shots} known shots, each asked for in every way");
    let mut counts = BTreeMap::new();
    for fault in faults {
        *counts.entry(fault).or_insert(0) += 1;
    }
    println!("{counts:#?}");
    counts.remove(TOO_COARSE);
    counts.into_keys().collect()
}

#[test]
fn no_known_shot_is_lost() {
    assert_eq!(faults_in(0..600, &usual_rules()), [""; 0]);
}

#[test]
fn no_known_shot_of_an_odd_rule_is_lost() {
    assert_eq!(faults_in(0..70, &[naive::odd_rules()]), [""; 0]);
}

#[test]
fn no_known_shot_round_a_planet_is_lost() {
    assert_eq!(faults_in(0..60, &naive::planet_rules()[..1]), [""; 0]);
}

/// Two planets, or a jump in the step, can hide an arc. The solver must then not rule it out.
#[test]
fn no_known_shot_is_refused_where_the_search_cannot_be_whole() {
    let [_, with_moon] = naive::planet_rules();
    assert_never_ruled_out((0..30).chain([187]), &[with_moon]);
    assert_never_ruled_out(0..40, &[vec![naive::jumping_rule()]]);
}

fn assert_never_ruled_out(numbers: impl IntoIterator<Item = usize>, groups: &[Vec<Naive>]) {
    let mut faults = faults_in(numbers, groups);
    faults.retain(|fault| !fault.starts_with("gave up") && *fault != "passed over");
    assert_eq!(faults, [""; 0]);
}

/// Arcs beside a speed cap, an upright launch, a step's corner or an axis that stops dead.
#[test]
fn the_hardest_shots_of_the_long_runs_are_not_lost() {
    let usual = [
        427, 14_369, 14_406, 21_415, 23_415, 43_476, 53_085, 67_471, 84_919, 92_431, 94_279,
    ];
    assert_eq!(faults_in(usual, &usual_rules()), [""; 0]);
    let odd = [12, 1033, 1362, 1695, 2425, 2577, 2608, 3091, 3249, 6178];
    assert_eq!(faults_in(odd, &[naive::odd_rules()]), [""; 0]);
}

#[test]
fn every_preset_has_known_shots() {
    let rules = [usual_rules().concat(), naive::odd_rules()].concat();
    for game in lobshot::games::all() {
        let is_its = |rule: &Naive| rule.game.name == game.name;
        assert!(rules.iter().any(is_its), "{}", game.name);
    }
}

#[test]
#[ignore = "the long run, for `cargo xtask bench shots`"]
fn none_of_100_000_known_shots_is_lost() {
    assert_eq!(faults_in(0..100_000, &usual_rules()), [""; 0]);
}

#[test]
#[ignore = "the long run, for `cargo xtask bench shots`"]
fn none_of_7_000_known_shots_of_odd_rules_is_lost() {
    assert_eq!(faults_in(0..7_000, &[naive::odd_rules()]), [""; 0]);
}

#[test]
#[ignore = "the long run, for `cargo xtask bench shots`"]
fn none_of_1_000_known_shots_round_a_planet_is_ruled_out() {
    assert_never_ruled_out(0..1_000, &naive::planet_rules()[..1]);
}

#[test]
#[ignore = "the long run, for `cargo xtask bench shots`"]
fn none_of_300_known_shots_round_two_planets_is_ruled_out() {
    assert_never_ruled_out(0..300, &naive::planet_rules()[1..]);
}
