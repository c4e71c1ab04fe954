//! Turrets among obstacles.

#[path = "../examples/tower_defence/battle.rs"]
mod battle;

use std::cell::Cell;

use lobshot::{
    ArcChoice, Contact, Gun, Moving, Obstacles, Reason, Request, Shape, Turret, TurretState, games,
};

use battle::{Battle, DT};

const PLACE: [f64; 3] = [0.0, 1.0, 0.0];
const FOE: [f64; 3] = [40.0, 1.0, 0.0];

fn turret() -> lobshot::TurretBuilder {
    Turret::builder(Gun::builder(games::scripted()).speed(30.0).build().unwrap())
}

fn wall(height: f64) -> Shape {
    Shape::cuboid([18.0, 0.0, -50.0], [20.0, height, 50.0])
}

#[test]
fn the_tower_defence_hits_and_allocates_nothing() {
    let (mut battle, mut lobs) = (Battle::new().unwrap(), 0);
    let allocations = allocation_counter::measure(|| {
        for _ in 0..600 {
            battle.advance();
            battle.track().unwrap();
            battle.fire();
            let turrets = battle.towers.iter().map(|tower| &tower.turret);
            lobs += turrets
                .filter(|turret| turret.flight_time() > Some(4.0))
                .count();
        }
    });
    assert_eq!(allocations.count_total, 0);
    assert!(battle.hits > 1000 && lobs > 1000, "{} {lobs}", battle.hits);
    assert_eq!(battle.misses, 0);
}

#[test]
fn a_turret_lobs_over_a_wall_or_is_blocked() {
    let track = |turret: &mut Turret, height| {
        let state = turret.track_around(DT, PLACE, FOE, &mut Obstacles::of(0.1, &[wall(height)]));
        (state.unwrap(), turret.heading().pitch_deg > 45.0)
    };
    let mut free = turret().build().unwrap();
    assert_eq!(track(&mut free, 2.0), (TurretState::Ready, false));
    // The wall grows while it holds its fire.
    assert_eq!(track(&mut free, 15.0), (TurretState::Ready, true));
    assert_eq!(track(&mut free, 90.0).0, TurretState::Blocked);
    assert_eq!((free.reason(), free.fire()), (Some(Reason::Blocked), None));

    let mut flat = turret().arcs(ArcChoice::Low).build().unwrap();
    assert_eq!(track(&mut flat, 15.0), (TurretState::Blocked, false));
}

#[test]
fn a_turret_of_least_speed_takes_the_slowest_shot_over_the_wall() {
    let gun = Gun::builder(games::scripted())
        .request(Request::LeastSpeed)
        .build()
        .unwrap();
    let shapes = [wall(15.0)];
    let slowest = gun
        .aim_around(PLACE, FOE, &mut Obstacles::of(0.0, &shapes))
        .low()
        .unwrap();
    let mut turret = Turret::builder(gun).build().unwrap();
    turret
        .track_around(DT, PLACE, FOE, &mut Obstacles::of(0.0, &shapes))
        .unwrap();
    assert_eq!(turret.fire().unwrap().velocity, slowest.velocity());
}

/// A wall whose height can change, and a count of the sweeps that start at the muzzle.
fn door<'a>(
    height: &'a Cell<f64>,
    paths: &'a Cell<u32>,
) -> Obstacles<impl FnMut([f64; 3], [f64; 3], f64) -> Option<Contact>> {
    Obstacles::new(0.0, |from, to, radius| {
        paths.set(paths.get() + u32::from(from == PLACE));
        wall(height.get()).sweep(from, to, radius)
    })
}

#[test]
fn a_door_that_shuts_stops_the_very_next_shot() {
    let (height, paths) = (Cell::new(0.0), Cell::new(0));
    let (mut door, mut turret) = (door(&height, &paths), turret().build().unwrap());
    assert_eq!(
        turret.track_around(DT, PLACE, FOE, &mut door),
        Ok(TurretState::Ready)
    );
    height.set(90.0);
    assert_eq!(
        turret.track_around(DT, PLACE, FOE, &mut door),
        Ok(TurretState::Blocked)
    );
    height.set(0.0);
    let mut states = (0..20).map(|_| turret.track_around(DT, PLACE, FOE, &mut door));
    assert!(states.any(|state| state == Ok(TurretState::Ready)));
}

#[test]
fn a_path_is_seldom_swept_again() {
    let (height, paths) = (Cell::new(0.0), Cell::new(0));
    let (mut still, mut holding) = (door(&height, &paths).revision(1), turret().build().unwrap());
    for _ in 0..600 {
        assert_eq!(
            holding.track_around(DT, PLACE, FOE, &mut still),
            Ok(TurretState::Ready)
        );
    }
    assert_eq!(paths.replace(0), 1);

    let (mut unknown, mut firing) = (door(&height, &paths), turret().reload(1.0).build().unwrap());
    let mut shots = 0;
    for step in 0..600 {
        let foe = Moving::new(FOE, [0.0, 0.0, 2.0]).after(f64::from(step) * DT);
        firing.track_around(DT, PLACE, foe, &mut unknown).unwrap();
        shots += u32::from(firing.fire().is_some());
    }
    assert!(
        shots == 10 && (10..=50).contains(&paths.get()),
        "{shots} {paths:?}"
    );
}

#[test]
fn a_rebuilt_turret_resumes_its_heading_and_reload() {
    let mut old = turret().reload(2.0).build().unwrap();
    old.track(DT, PLACE, FOE).unwrap();
    old.fire().unwrap();
    old.track(0.5, PLACE, FOE).unwrap();
    let mut new = turret().reload(4.0).build().unwrap();
    new.resume_from(&old);
    assert_eq!(
        (new.heading(), new.reload_progress()),
        (old.heading(), 0.25)
    );
}
