//! The ready-made obstacles agree with a walk in small steps along each sweep.

use lobshot::{Contact, Gun, Obstacles, Random, Refusal, Shape, games};

const WALK_STEPS: u32 = 2000;

/// The distance from a point outside `shape` to its surface.
fn distance(shape: &Shape, [x, y, z]: [f64; 3]) -> f64 {
    match *shape {
        Shape::Cuboid { min, max } => {
            let beyond = |at: f64, axis: usize| (min[axis] - at).max(at - max[axis]).max(0.0);
            beyond(x, 0).hypot(beyond(y, 1)).hypot(beyond(z, 2))
        }
        Shape::Sphere { centre, radius } => {
            (x - centre[0]).hypot(y - centre[1]).hypot(z - centre[2]) - radius
        }
        Shape::Ground { up, height } => x * up[0] + y * up[1] + z * up[2] - height,
        _ => unreachable!(),
    }
}

#[test]
fn a_sweep_stops_where_the_projectile_first_touches() {
    let mut random = Random::new(5);
    for shape in [
        Shape::cuboid([1.0, -1.0, 2.0], [-1.5, 1.0, -0.5]),
        Shape::sphere([0.5, 0.0, -0.5], 1.5),
        Shape::ground([1.0, 2.0, 0.0], -1.0),
    ] {
        let mut verdicts = [0; 2];
        for case in 0..1500 {
            let [from, to] = [(); 2].map(|()| [(); 3].map(|()| random.between(-4.0, 4.0)));
            let radius = [0.0, 0.2, 1.0][case % 3];
            let gap = |share: f64| {
                let point = std::array::from_fn(|i| from[i] + (to[i] - from[i]) * share);
                distance(&shape, point) - radius
            };
            if gap(0.0) <= 0.0 {
                continue;
            }
            let contact = shape.sweep(from, to, radius);
            let end = contact.map_or(1.0, |contact| contact.fraction);
            let mut walk =
                (0..WALK_STEPS).map(|step| end * f64::from(step) / f64::from(WALK_STEPS));
            assert!(
                walk.all(|share| gap(share) > 0.0),
                "{shape:?} {from:?} {to:?}"
            );
            assert!(
                contact.is_none() || gap(end).abs() < 1e-9,
                "{shape:?} {from:?} {to:?}"
            );
            verdicts[usize::from(contact.is_some())] += 1;
        }
        assert!(verdicts.iter().all(|count| *count > 100), "{verdicts:?}");
    }
}

#[test]
fn a_shot_may_leave_the_surface_that_it_rests_on() {
    for shape in [
        Shape::cuboid([-1.0, -1.0, -1.0], [1.0, 0.0, 1.0]),
        Shape::sphere([0.0, -1.0], 1.0),
        Shape::ground([0.0, 1.0], 0.0),
    ] {
        for (height, radius) in [(0.0, 0.0), (0.25, 0.25), (0.1, 0.25)] {
            let sweep = |rise| shape.sweep([0.0, height, 0.0], [0.1, height + rise, 0.0], radius);
            assert_eq!(sweep(0.05), None, "{shape:?} from {height}");
            assert_eq!(sweep(-0.05).map(|contact| contact.fraction), Some(0.0));
        }
    }
}

#[test]
fn shapes_stand_beside_a_callers_own_query() {
    let roof = |from: [f64; 3], to: [f64; 3], _| {
        let fraction = (20.0 - from[1]) / (to[1] - from[1]);
        (0.0..=1.0)
            .contains(&fraction)
            .then(|| Contact::new(fraction, [0.0, -1.0]))
    };
    let wall = [Shape::cuboid([18.0, 0.0, -2.0], [20.0, 15.0, 2.0])];
    let gun = Gun::builder(games::unity()).speed(30.0).build().unwrap();
    let aim = gun.aim_around(
        [0.0, 0.0],
        [40.0, 0.0],
        &mut Obstacles::new(0.5, roof).and(&wall),
    );
    let [low, high] = [aim.low(), aim.high()].map(|arc| match arc {
        Err(Refusal::Blocked { point, .. }) => point,
        other => panic!("{other:?}"),
    });
    assert!((low[0] - 17.5).abs() < 1e-9 && (high[1] - 20.0).abs() < 1e-9);
}
