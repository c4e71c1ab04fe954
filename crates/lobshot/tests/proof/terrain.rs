//! Height fields agree with a walk over their triangles, and shots at the ground arrive.

use lobshot::{HeightField, Obstacles, Random, Reason, Shape, games};

use crate::naive::{V, add, distance, dot, scale, sub};
use crate::scene::{assert_at, assert_near, gun};

const COLUMNS: usize = 6;
const SPACING: [f64; 2] = [2.0, 1.5];

/// The height at a place within the grid, the plain way.
fn height(heights: &[f64], x: f64, z: f64) -> f64 {
    let (x, z) = (x / SPACING[0], z / SPACING[1]);
    let at =
        |right: usize, down: usize| heights[(z as usize + down) * COLUMNS + x as usize + right];
    let (u, v) = (x.fract(), z.fract());
    match u > v {
        true => at(0, 0) + u * (at(1, 0) - at(0, 0)) + v * (at(1, 1) - at(1, 0)),
        false => at(0, 0) + v * (at(0, 1) - at(0, 0)) + u * (at(1, 1) - at(0, 1)),
    }
}

#[test]
fn a_sweep_stops_where_it_first_touches_the_hills() {
    let (mut random, mut verdicts) = (Random::new(9), [0; 2]);
    for case in 0..600 {
        let heights: Vec<f64> = (0..COLUMNS * 7)
            .map(|_| random.between(-1.5, 1.5))
            .collect();
        let field = HeightField::new([0.0; 3], SPACING, COLUMNS, &heights).unwrap();
        let radius = [0.0, 0.3, 0.9][case % 3];
        let mut place = |y| [random.between(1.0, 9.0), y, random.between(1.0, 8.0)];
        let (from, to) = (place(2.5), place([-1.0, 1.5][case % 2]));
        let ground = |[x, _, z]: V| [x, height(&heights, x, z), z];
        assert_at(field.surface(from).unwrap(), ground(from), 1e-12);
        let contact = Shape::Terrain(field).sweep(from, to, radius);
        let along = |share: f64| add(from, scale(sub(to, from), share));
        let end = contact.map_or(1.0, |contact| contact.fraction);
        for step in 0..=100 {
            let centre = along(end * f64::from(step) / 100.0);
            assert!(centre[1] >= ground(centre)[1] - 1e-9, "{case}");
            for _ in 0..20 {
                let near = add(centre, [(); 3].map(|()| random.between(-radius, radius)));
                assert!(distance(centre, ground(near)) >= radius - 1e-9, "{case}");
            }
        }
        if let Some(contact) = contact {
            let unit = scale(
                contact.normal,
                1.0 / dot(contact.normal, contact.normal).sqrt(),
            );
            let foot = sub(along(end), scale(unit, radius));
            assert_at(foot, ground(foot), 1e-7);
        }
        verdicts[usize::from(contact.is_some())] += 1;
    }
    assert!(verdicts.iter().all(|count| *count > 100), "{verdicts:?}");
}

#[test]
fn heights_can_run_along_any_axis() {
    let field = HeightField::new([10.0, 20.0, 30.0], [1.0, 1.0], 2, &[1.0, 3.0, 1.0, 3.0]).unwrap();
    let z_up = field.clone().with_up([0.0, 0.0, 1.0]).unwrap();
    assert_eq!(z_up.surface([10.5, 20.25, 0.0]), Some([10.5, 20.25, 32.0]));
    assert_eq!(z_up.surface([9.0, 20.25, 0.0]), None);
    let y_down = Shape::Terrain(field.clone().with_up([0.0, -1.0]).unwrap());
    let contact = y_down
        .sweep([10.5, 0.0, 30.5], [10.5, 36.0, 30.5], 0.0)
        .unwrap();
    assert_near(contact.fraction, 0.5, 1e-12);
    assert!(contact.normal[1] < 0.0 && field.with_up([1.0, 1.0]).is_err());
    for (columns, heights) in [
        (1, &[0.0][..]),
        (2, &[]),
        (2, &[0.0; 3]),
        (2, &[0.0, f64::NAN]),
    ] {
        assert!(HeightField::new([0.0; 3], [1.0; 2], columns, heights).is_err());
    }
}

#[test]
fn shots_at_the_ground_arrive_unless_a_hill_is_in_the_way() {
    let rolling = |index: usize| {
        let [x, z] = [index % 41, index / 41].map(|at| 2.0 * at as f64);
        2.0 * (x / 9.0).sin() * (z / 7.0).cos()
    };
    let heights: Vec<f64> = (0..41 * 41).map(rolling).collect();
    let field = HeightField::new([0.0; 3], [2.0; 2], 41, &heights).unwrap();
    let (gun, shapes) = (
        gun(games::scripted(), 30.0),
        [Shape::Terrain(field.clone())],
    );
    let (mut random, me, mut lows) = (Random::new(2), [40.0, 4.0, 40.0], 0);
    for _ in 0..300 {
        let spot = field
            .surface([random.between(1.0, 79.0), 0.0, random.between(1.0, 79.0)])
            .unwrap();
        let [ray, ball] =
            [0.0, 0.25].map(|radius| gun.aim_around(me, spot, &mut Obstacles::of(radius, &shapes)));
        assert!(
            ray.high().is_ok() && ball.high().is_ok(),
            "{spot:?}: {ball:?}"
        );
        assert!(ray.low().is_ok() || ball.low().is_err(), "{spot:?}");
        lows += u32::from(ball.low().is_ok());
    }
    assert!((200..300).contains(&lows), "{lows}");
}

#[test]
fn only_the_targets_own_ground_is_forgiven() {
    let (gun, floor) = (gun(games::scripted(), 60.0), Shape::ground([0.0, 1.0], 0.0));
    let low = |height: f64, target: V, shapes: &[Shape]| {
        let aim = gun.aim_around([0.0, height], target, &mut Obstacles::of(0.25, shapes));
        aim.low().map(drop).map_err(|refusal| refusal.code())
    };
    let (spot, bare) = ([20.0, 0.0, 0.0], [floor.clone()]);
    assert_eq!(low(2.0, spot, &bare), Ok(()));
    // It would skim the ground for metres.
    assert_eq!(low(0.26, [10.0, 0.0, 0.0], &bare), Err(Reason::Blocked));
    let fence = Shape::cuboid([19.4, 0.0, -1.0], [19.45, 1.0, 1.0]);
    assert_eq!(low(2.0, spot, &[floor, fence]), Err(Reason::Blocked));
    let grazed = Shape::cuboid([18.0, -9.0, -1.0], [18.1, 0.04, 1.0]);
    assert_eq!(low(2.0, spot, &[grazed]), Err(Reason::Blocked));
    let broken = Shape::cuboid([1.0, 2.0], [f64::NAN, 3.0]);
    assert_eq!(low(2.0, spot, &[broken]), Err(Reason::Invalid));
}
