//! Ways to arrive: from above, after bounces and at rest. And the chance of arriving at all.

use lobshot::games::{self, MinecraftItem, MinecraftVersion};
use lobshot::{AimError, Bounce, Gun, Moving, Obstacles, Random, Reason, Request, Shape, Spread};

use crate::naive::{self, Naive, V, add, length, scale, sub};
use crate::scene::{ORIGIN, assert_at, assert_near, gun};

const HAND: V = [0.0, 1.5, 0.0];
const RADIUS: f64 = 0.1;
const FLOOR: Shape = Shape::Ground {
    up: [0.0, 1.0, 0.0],
    height: 0.0,
};

fn bounce(max_bounces: u16) -> Bounce {
    Bounce {
        restitution: 0.5,
        friction: 0.3,
        max_bounces,
    }
}

/// A ball over the floor, the plain way: where it is at `time` or at rest, and its bounces until then.
fn bounced(rule: &Naive, velocity: V, mut time: f64) -> (V, u16) {
    let (mut body, mut count) = ((HAND, velocity), 0);
    while count < 200 {
        let next = rule.step(body);
        let lands = ((body.0[1] - RADIUS) / (body.0[1] - next.0[1])).abs();
        let lands = if next.0[1] < RADIUS { lands } else { 1.0 };
        let share = lands.min(time / rule.dt);
        let between = |from: V, to: V| add(from, scale(sub(to, from), share));
        (body, time) = (
            (between(body.0, next.0), between(body.1, next.1)),
            time - share * rule.dt,
        );
        if share < lands {
            break;
        } else if lands < 1.0 {
            let [x, y, z] = body.1;
            (body.0[1], body.1, count) = (RADIUS, [0.7 * x, 0.5 * y.abs(), 0.7 * z], count + 1);
        }
    }
    (body.0, count)
}

#[test]
fn what_a_bouncing_throw_hit_is_hit_again_by_every_request() {
    let (rule, mut random) = (naive::rapier(), Random::new(4));
    let (gun, shapes, mut unsure) = (gun(rule.game.clone(), 1.0), [FLOOR], 0);
    for _ in 0..8 {
        let velocity = [
            random.between(5.0, 12.0),
            random.between(5.0, 9.0),
            random.between(-4.0, 4.0),
        ];
        let (speed, level) = (length(velocity), velocity[0].hypot(velocity[2]));
        let time = random.between(0.3, 0.36) * velocity[1];
        let (place, count) = bounced(&rule, velocity, time);
        let target = Moving::new(sub(place, [time, 0.0, 0.0]), [1.0, 0.0, 0.0]);
        let apex = gun.rule().fly(HAND, velocity).unwrap().apex().position[1] - HAND[1];
        let pitch = velocity[1].atan2(level).to_degrees();
        let angle = Request::Angle(pitch);
        let fixed = [
            Request::Speed(speed),
            angle,
            Request::LateralSpeed(level),
            Request::Time(time),
        ];
        for request in fixed
            .into_iter()
            .chain([Request::Apex(apex), Request::LeastSpeed])
        {
            let mut floor = Obstacles::of(RADIUS, &shapes);
            let question = request.around(&mut floor).after_bounces(bounce(count));
            let aim = gun.aim_with(question.max_speed(speed + 0.01), HAND, target);
            assert!(aim.first().is_ok(), "{request:?} {velocity:?}: {aim:?}");
            // Each step that a bounce may fall in gives another hit, and the fan finds only some. So
            // limits round the original throw can leave none, but must never pass for a proof.
            let limited = lobshot::Gun::builder(rule.game.clone())
                .pitch_limits_deg(pitch - 1.0..=pitch + 1.0);
            let question = request.around(&mut floor).after_bounces(bounce(count));
            let near = limited
                .speed(1.0)
                .build()
                .unwrap()
                .aim_with(question, HAND, target);
            let is_unsure = near.high() == Err(lobshot::Refusal::GaveUp);
            assert!(near.first().is_ok() || is_unsure, "{request:?}: {near:?}");
            unsure += usize::from(is_unsure);
            for shot in aim.shots() {
                let (end, bounces) = bounced(&rule, shot.velocity(), shot.time());
                assert_at(end, target.after(shot.time()).position, 1e-3);
                assert!(bounces == count && length(shot.velocity()) <= speed + 0.01);
            }
        }
    }
    assert!(unsure <= 4, "{unsure} of 48");
}

#[test]
fn a_grenade_comes_to_rest_on_the_spot() {
    let (rule, mut random) = (naive::rapier(), Random::new(6));
    let (gun, shapes) = (gun(rule.game.clone(), 24.0), [FLOOR]);
    let mut floor = Obstacles::of(RADIUS, &shapes);
    for case in 0..60 {
        let spot = [random.between(8.0, 25.0), 0.0, random.between(-8.0, 8.0)];
        let request = match case % 20 {
            0 => Request::LeastSpeed,
            1..8 => Request::Angle(40.0),
            _ => gun.request(),
        };
        let aim = gun.aim_with(
            request.around(&mut floor).coming_to_rest(bounce(40)),
            HAND,
            spot,
        );
        assert!(aim.first().is_ok(), "{request:?} {spot:?}: {aim:?}");
        for shot in aim.shots() {
            let above = add(spot, [0.0, RADIUS, 0.0]);
            // Whether one last hop of a single step fits in hangs on micrometres.
            assert_at(bounced(&rule, shot.velocity(), 99.0).0, above, 0.05);
            let last = gun
                .flight(HAND, shot)
                .preview(&mut floor, bounce(40))
                .last()
                .unwrap();
            assert_at(last.state.position, above, 9.81 * rule.dt * rule.dt);
            assert_eq!(last.state.time, shot.time());
        }
    }
    let mut ask = |request: Request, bounce, most: f64| {
        let question = request
            .around(&mut floor)
            .coming_to_rest(bounce)
            .max_speed(most);
        gun.aim_with(question, HAND, [60.0, 0.0])
            .first()
            .unwrap_err()
            .code()
    };
    assert_eq!(ask(gun.request(), bounce(40), 99.0), Reason::GaveUp);
    assert_eq!(
        ask(Request::Angle(40.0), bounce(40), 14.0),
        Reason::AboveMaxSpeed
    );
    assert_eq!(ask(gun.request(), bounce(0), 99.0), Reason::Invalid);
}

#[test]
fn a_bank_shot_goes_round_a_pillar() {
    let shapes = [
        Shape::cuboid([4.0, -99.0, -1.0], [6.0, 99.0, 1.0]),
        Shape::cuboid([-9.0, -99.0, 5.0], [19.0, 99.0, 6.0]),
    ];
    let (gun, mut room) = (gun(games::scripted(), 25.0), Obstacles::of(0.0, &shapes));
    let mirror = Bounce {
        restitution: 1.0,
        friction: 0.0,
        max_bounces: 1,
    };
    let aim = gun.aim_with(
        gun.request().around(&mut room).after_bounces(mirror),
        ORIGIN,
        [10.0, 0.0],
    );
    // The mirror image of the target is at z = 10.
    let straight = gun.aim(ORIGIN, [10.0, 0.0, 10.0]).low().unwrap();
    assert_at(aim.first().unwrap().velocity(), straight.velocity(), 0.01);
}

#[test]
fn a_preview_bounces_on_past_the_target() {
    let (gun, shapes) = (gun(games::scripted(), 20.0), [FLOOR]);
    let mut floor = Obstacles::of(RADIUS, &shapes);
    for target in [[20.0, 0.0], [20.0, 3.0]] {
        let flight = gun.flight(HAND, gun.aim(HAND, target).low().unwrap());
        let contacts = flight
            .preview(&mut floor, bounce(3))
            .filter(|point| point.contact_normal.is_some());
        assert_eq!(contacts.count(), 4);
        let cut = flight.until(0.5).preview(&mut floor, bounce(3)).last();
        assert_eq!(cut.unwrap().state.time, 0.5);
        assert!(
            flight
                .preview(&mut Obstacles::of(0.0, &[]), bounce(3))
                .count()
                < 5000
        );
    }
}

#[test]
fn a_jump_comes_down_on_its_ledge() {
    let rule = naive::rapier();
    let (gun, top) = (gun(rule.game.clone(), 16.0), [5.0, 6.0, 0.0]);
    let aim = gun.aim_with(gun.request().from_above(), ORIGIN, top);
    assert_eq!(aim.low().unwrap_err().code(), Reason::NotFromAbove);
    assert_eq!(aim.first(), gun.aim(ORIGIN, top).high());

    let ledge = [Shape::cuboid([2.0, 0.0, -1.0], [9.0, 6.0, 1.0])];
    let mut ledge = Obstacles::of(0.0, &ledge);
    let mut onto = |request: Request| {
        gun.aim_with(request.around(&mut ledge).from_above(), ORIGIN, top)
            .first()
    };
    let jump = onto(Request::LeastSpeed).unwrap();
    let mut way = rule
        .path(ORIGIN, jump.velocity())
        .take((jump.time() / rule.dt) as usize);
    assert!(way.all(|[x, y, _]| x < 2.0 || y > 6.0));
    assert!(onto(Request::Speed(length(jump.velocity()) - 0.01)).is_err());

    let steep = gun.aim_with(
        Request::LeastSpeed.from_above().descending_deg(70.0),
        ORIGIN,
        top,
    );
    let steep = steep.first().unwrap();
    let [x, y, _] = sub(
        top,
        rule.position_at(ORIGIN, steep.velocity(), steep.time() - 1e-6),
    );
    assert!(
        (70.0..71.0).contains(&(-y).atan2(x).to_degrees()),
        "{x} {y}"
    );
}

#[test]
fn the_chance_of_a_hit_is_that_of_minecrafts_own_noise() {
    let bow = Gun::builder(games::minecraft(
        MinecraftItem::Arrow,
        MinecraftVersion::NEWEST,
    ));
    let (bow, mut random) = (bow.build().unwrap(), Random::new(8));
    let board = Shape::cuboid([0.0, -0.9, -0.3], [0.0, 0.9, 0.3]);
    for range in [10.0, 40.0, 80.0] {
        let foe = [range, 0.0, 0.0];
        let flight = bow.flight(ORIGIN, bow.aim(ORIGIN, foe).low().unwrap());
        let hits = (0..20_000).filter(|_| {
            let noise = [(); 3].map(|()| 0.017_227_5 * (random.unit() - random.unit()));
            let (mut at, mut velocity) = (ORIGIN, scale(add(flight.direction(), noise), 3.0));
            while at[0] + velocity[0] < range {
                (at, velocity) = (
                    add(at, velocity),
                    sub(scale(velocity, 0.99), [0.0, 0.05, 0.0]),
                );
            }
            let [_, y, z] = add(at, scale(velocity, (range - at[0]) / velocity[0]));
            y.abs() <= 0.9 && z.abs() <= 0.3
        });
        let chance = flight
            .hit_chance(Spread::minecraft(1.0), foe, &board)
            .unwrap();
        assert_near(chance, hits.count() as f64 / 20_000.0, 0.015);
    }
}

#[test]
fn the_chance_in_straight_flight_is_the_textbooks() {
    let (gun, foe) = (
        gun(games::scripted().with_gravity(0.0), 50.0),
        [100.0, 0.0, 0.0],
    );
    let (flight, ball) = (
        gun.flight(ORIGIN, gun.aim(ORIGIN, foe).low().unwrap()),
        Shape::sphere(ORIGIN, 1.0),
    );
    let angle_deg = 0.01_f64.to_degrees();
    let normal = Spread::Normal(AimError {
        angle_deg,
        speed_share: 0.05,
    });
    let chance = |spread| flight.hit_chance(spread, foe, &ball);
    assert_near(chance(normal).unwrap(), 1.0 - (-0.5_f64).exp(), 0.01);
    assert_near(chance(Spread::Cone(2.0 * angle_deg)).unwrap(), 0.25, 0.01);
    assert!(chance(Spread::Cone(0.0)) == Ok(1.0) && chance(Spread::Cone(f64::NAN)).is_err());
    let cover = [Shape::cuboid([90.0, -9.0, -9.0], [91.0, 0.0, 9.0])];
    let covered = flight.hit_chance_around(
        Spread::Cone(0.1),
        foe,
        &ball,
        &mut Obstacles::of(0.0, &cover),
    );
    assert_near(covered.unwrap(), 0.5, 0.01);
}
