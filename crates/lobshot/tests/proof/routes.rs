//! Targets that follow waypoints, other flights, and free paths.

use std::cell::Cell;

use lobshot::{Gun, Path, Random, Reason, Request, Route, Shooter, Target, games};

use crate::naive::{self, Naive, V, add, distance, scale, sub};
use crate::scene::{ORIGIN, assert_at, gun, in_box};

/// The place after walking `way` along the points, the plain way.
fn walked(points: &[V], loops: bool, mut way: f64) -> V {
    let mut from = points[0];
    let rest = points.iter().cycle().skip(1);
    for to in rest.take(if loops { usize::MAX } else { points.len() - 1 }) {
        let length = distance(from, *to);
        if way < length {
            return add(from, scale(sub(*to, from), way / length));
        }
        (from, way) = (*to, way - length);
    }
    from
}

/// How often the target crosses the sphere of a linear rule's shots, seen at whole steps.
fn crossings(rule: &Naive, target: impl Fn(f64) -> V) -> usize {
    let [dropped, fired] = [ORIGIN, [rule.speed, 0.0, 0.0]].map(|launch| rule.path(ORIGIN, launch));
    let is_inside = |(step, (centre, shot)): (u32, (V, V))| {
        distance(target(f64::from(step) * rule.dt), centre) < distance(shot, centre)
    };
    let sides: Vec<bool> = (0..3000).zip(dropped.zip(fired)).map(is_inside).collect();
    sides.windows(2).filter(|pair| pair[0] != pair[1]).count()
}

#[test]
fn every_arc_to_a_route_hits_and_none_is_lost() {
    let (mut random, mut counts) = (Random::new(3), [0; 4]);
    let rules = [
        (naive::rapier(), 400),
        (naive::cannon(), 200),
        (naive::rk4_with_drag(), 30),
    ];
    for (rule, cases) in rules {
        let gun = gun(rule.game.clone(), rule.speed);
        let reach = gun.longest_range(ORIGIN, [1.0, 0.0], 0.0).unwrap().range;
        for case in 0..cases {
            let middle = [random.between(0.2, 1.0) * reach, 0.0, 0.0];
            let points: Vec<V> = (0..6)
                .map(|_| add(middle, in_box(&mut random, 0.15 * reach)))
                .collect();
            let (speed, loops) = (random.between(0.02, 0.5) * rule.speed, case % 2 == 0);
            let (start, delay) = (
                random.between(0.0, reach / speed),
                f64::from(case % 3) * rule.dt,
            );
            let route = Route::new(&points, 0.5 * speed).unwrap().paced(2.0);
            let route = if loops { route.looping() } else { route }.after(start);
            let target = |time: f64| walked(&points, loops, speed * (start + delay + time));
            let shooter = Shooter::at(ORIGIN).delayed(delay);
            let aim = gun.aim(shooter, &route);
            for shot in aim.shots() {
                assert_at(
                    rule.position_at(ORIGIN, shot.velocity(), shot.time()),
                    target(shot.time()),
                    1e-6,
                );
            }
            let count = aim.shots().count();
            if gun.rule().is_linear() {
                assert!(count >= crossings(&rule, target).min(6), "{case}: {aim:?}");
            }
            assert!(count.is_multiple_of(2), "{case}: {aim:?}");
            let low = gun.aim_arc(shooter, &route, lobshot::ArcKind::Low);
            assert_eq!(low.is_ok(), count > 0);
            if let (Ok(alone), Ok(first)) = (low, aim.low()) {
                assert_at(alone.velocity(), first.velocity(), 1e-4);
            }
            counts[(count / 2).min(3)] += 1;
        }
    }
    assert!(counts[..3].iter().all(|count| *count > 3), "{counts:?}");
}

#[test]
fn a_hit_on_a_corner_is_found_once() {
    let gun = gun(games::scripted(), 30.0);
    let corner = [40.0, 0.0, 0.0];
    let time = gun.aim(ORIGIN, corner).low().unwrap().time();
    let waypoints = [
        (0.0, [40.0, 0.0, -5.0]),
        (time, corner),
        (9.0, [20.0, 0.0, 0.0]),
    ];
    let aim = gun.aim(ORIGIN, Route::timed(&waypoints).unwrap());
    assert_eq!(aim.shots().count(), 2);
    assert!((aim.low().unwrap().time() - time).abs() < 1e-9);
}

#[test]
fn other_requests_hit_a_route_too() {
    let rule = naive::rapier();
    let points = [[30.0, 0.0, -3.0], [30.0, 2.0, 0.0], [10.0, 0.0, 9.0]];
    let (gun, route) = (
        gun(rule.game.clone(), 30.0),
        Route::new(&points, 4.0).unwrap(),
    );
    for request in [
        Request::LeastSpeed,
        Request::Angle(50.0),
        Request::Time(2.0),
        Request::Apex(9.0),
    ] {
        let shot = gun.aim_with(request, ORIGIN, &route).low().unwrap();
        let end = rule.position_at(ORIGIN, shot.velocity(), shot.time());
        assert_at(end, walked(&points, false, 4.0 * shot.time()), 1e-6);
    }
}

#[test]
fn a_walker_that_leaves_is_not_shot_at_afterwards() {
    let gun = gun(games::scripted(), 30.0);
    let road = Route::new(&[[40.0, 0.0, 0.0], [40.0, 0.0, 9.0]], 3.0).unwrap();
    let count = |route: Route| gun.aim(ORIGIN, route).shots().count();
    assert_eq!(count(road.clone()), 2);
    let leaving = road.vanishing();
    assert_eq!(
        [0.0, 2.5, 4.0].map(|time| count(leaving.after(time))),
        [1, 0, 0]
    );
    assert_eq!(count(leaving.after(2.5).paced(0.0)), 2);
    let Err(lobshot::Refusal::OutOfRange { speed_needed, .. }) =
        gun.aim(ORIGIN, leaving.after(2.5)).low()
    else {
        panic!()
    };
    let advised = gun.aim_with(
        Request::Speed(speed_needed.unwrap()),
        ORIGIN,
        leaving.after(2.5),
    );
    assert!(advised.low().unwrap().time() <= 0.5);
}

#[test]
fn a_route_that_makes_no_sense_is_refused() {
    let (none, point): (&[V], _) = (&[], [9.0, 0.0, 0.0]);
    assert!(Route::new(none, 1.0).is_err() && Route::new(&[point], 0.0).is_err());
    assert!(Route::new(&[[f64::NAN; 3]], 1.0).is_err());
    assert!(Route::timed(&[(1.0, point), (1.0, point)]).is_err());
    let (gun, standing) = (
        gun(games::scripted(), 30.0),
        Route::new(&[point, point], 1.0).unwrap(),
    );
    assert_eq!(
        gun.aim(ORIGIN, standing.clone().looping()),
        gun.aim(ORIGIN, point)
    );
    for broken in [standing.after(f64::NAN), standing.paced(-1.0)] {
        assert_eq!(
            gun.aim(ORIGIN, broken).low().unwrap_err().code(),
            Reason::Invalid
        );
    }
}

#[test]
fn a_shell_is_shot_down_before_it_lands() {
    for rule in [naive::rapier(), naive::rk4_with_drag()] {
        let gun = gun(rule.game.clone(), rule.speed);
        let (origin, velocity) = ([45.0, 0.0, 10.0], [-14.0, 20.0, 0.0]);
        let shell = gun.rule().fly(origin, velocity).unwrap();
        let shell = shell.until(shell.landing(0.0).unwrap().time);
        let aim = gun.aim(ORIGIN, shell);
        assert!(aim.low().is_ok(), "{aim:?}");
        for shot in aim.shots() {
            assert!(shot.time() <= shell.duration());
            let end = rule.position_at(ORIGIN, shot.velocity(), shot.time());
            assert_at(end, rule.position_at(origin, velocity, shot.time()), 1e-6);
        }
        assert!(gun.aim(ORIGIN, shell.until(0.1)).first().is_err());
        assert_eq!(shell.position_at(1e9), shell.impact().position);
    }
}

#[test]
fn a_path_is_never_sampled_past_the_lifetime() {
    for game in [
        games::godot(),
        games::pybullet(),
        naive::rk4_with_drag().game,
    ] {
        let gun = Gun::builder(game)
            .speed(40.0)
            .lifetime(5.0)
            .build()
            .unwrap();
        let latest = Cell::new(0.0_f64);
        for x in [12.0, 900.0] {
            let path = Path(|time: f64| {
                latest.set(latest.get().max(time));
                [x + time.cos(), 0.0, time.sin()]
            });
            for request in [
                gun.request(),
                Request::LeastSpeed,
                Request::Angle(80.0),
                Request::Time(9.0),
            ] {
                _ = gun.aim_with(request, ORIGIN, path);
                _ = gun.aim_with(request.ignoring_limits(), ORIGIN, path);
            }
            assert_eq!(gun.aim(ORIGIN, path).low().is_ok(), x < 100.0);
            _ = gun.nearest(ORIGIN, path);
        }
        assert!((1.0..=5.0).contains(&latest.get()), "{latest:?}");
    }
}
