//! Blocked arcs and bouncing previews.

use lobshot::{Bounce, Contact, Gun, Obstacles, Refusal, games};

use crate::naive::V;
use crate::scene::{ORIGIN, assert_near, gun};

/// A sphere swept down onto the plane y = `height`.
fn floor(height: f64) -> impl FnMut(V, V, f64) -> Option<Contact> {
    move |from, to, radius| {
        let (start, end) = (from[1] - height - radius, to[1] - height - radius);
        (start >= 0.0 && end < 0.0).then(|| Contact::new(start / (start - end), [0.0, 1.0]))
    }
}

#[test]
fn a_blocked_arc_names_the_point_and_the_other_is_offered() {
    let mut wall = Obstacles::new(0.5, |from: V, to: V, radius| {
        let fraction = (20.0 - radius - from[0]) / (to[0] - from[0]);
        ((0.0..=1.0).contains(&fraction) && from[1] < 10.0)
            .then(|| Contact::new(fraction, [-1.0, 0.0]))
    });
    let gun = gun(games::godot(), 30.0);
    let aim = gun.aim_around(ORIGIN, [40.0, 0.0], &mut wall);
    let Err(Refusal::Blocked { point, .. }) = aim.low() else {
        panic!("{aim:?}")
    };
    assert_near(point[0], 19.5, 1e-9);
    assert_eq!(aim.first(), gun.aim(ORIGIN, [40.0, 0.0]).high());
}

#[test]
fn the_ground_under_the_target_does_not_block() {
    for game in [games::godot(), games::vacuum()] {
        let gun = gun(game, 30.0);
        let clear = |obstacles: &mut Obstacles<_>| {
            gun.aim_around([0.0, 1.0], [40.0, 0.0], obstacles)
                .shots()
                .count()
        };
        assert_eq!(clear(&mut Obstacles::new(0.0, floor(0.0))), 2);
        assert_eq!(
            clear(&mut Obstacles::new(0.2, floor(0.0)).arriving_within(1.0)),
            2
        );
        assert_eq!(clear(&mut Obstacles::new(0.0, floor(0.9))), 0);
    }
}

#[test]
fn a_preview_bounces_lower_each_time_and_ends() {
    let rule = games::vacuum().rule().unwrap();
    let flight = rule.fly([0.0, 8.5], [3.0, 0.0]).unwrap();
    let mut ground = Obstacles::new(0.5, floor(0.0));
    let bounce = Bounce {
        restitution: 0.5,
        friction: 0.25,
        max_bounces: 2,
    };
    let points: Vec<_> = flight.preview(&mut ground, bounce).collect();
    let hops: Vec<_> = points
        .split_inclusive(|point| point.contact_normal.is_some())
        .collect();
    assert_eq!(hops.len(), 3);
    assert!(
        flight
            .points()
            .zip(&hops[0][..hops[0].len() - 1])
            .all(|(flown, shown)| flown == shown.state)
    );
    for (hop, (height, pace)) in hops.iter().zip([(8.0, 3.0), (2.0, 2.25), (0.5, 1.6875)]) {
        let top = hop
            .iter()
            .map(|point| point.state.position[1])
            .fold(0.0, f64::max);
        assert_near(top - 0.5, height, 0.002);
        assert_near(hop[hop.len() - 1].state.velocity[0], pace, 1e-9);
    }
}

#[test]
fn a_query_that_always_touches_cannot_hang_a_preview() {
    let rule = games::godot().rule().unwrap();
    let mut stuck = Obstacles::new(0.0, |_, _, _| Some(Contact::new(f64::NAN, [0.0, 1.0])));
    let bounce = Bounce {
        max_bounces: 5,
        ..Bounce::default()
    };
    assert_eq!(
        rule.fly(ORIGIN, [1.0, 0.0])
            .unwrap()
            .preview(&mut stuck, bounce)
            .count(),
        7
    );
}

#[test]
fn a_clear_arc_is_found_among_more_blocked_ones_than_a_list_holds() {
    // The target darts in and out of the shots' reach, and each crossing is an arc.
    let target = lobshot::Path(|time: f64| [20.0 + 18.0 * (9.0 * time).sin(), 0.0, 0.0]);
    let gun = Gun::builder(games::scripted()).speed(15.0).lifetime(3.0);
    let all = gun.clone().build().unwrap().aim(ORIGIN, target);
    assert!(all.overflowed());
    let pitch = |index| crate::scene::pitch_deg(all.needed_shot(index).unwrap());
    let limited = gun
        .pitch_limits_deg(pitch(4) + 0.1..=pitch(5) - 0.1)
        .build();
    let aim = limited.unwrap().aim(ORIGIN, target);
    let shot = aim.first().unwrap();
    let naive = crate::naive::linear_rules()
        .into_iter()
        .find(|rule| rule.game.name == "scripted");
    let end = naive
        .unwrap()
        .position_at(ORIGIN, shot.velocity(), shot.time());
    crate::scene::assert_at(
        end,
        lobshot::Target::position_at(&target, shot.time()),
        1e-6,
    );
    assert!(aim.low().is_err() && aim.needed_shot(0) == all.low().ok());
}
