//! The library's numeric inputs: any game, gun, shooter and target that bytes can spell.

use lobshot::{
    Acceleration, AimError, Arcs, Game, Gun, Moving, Random, Refusal, Request, Shooter, Shot,
    SpeedCap, Target, Tracker, games,
};

use crate::assert_finite;

#[rustfmt::skip]
const EDGES: [f64; 16] = [
    0.0, -0.0, 1.0, 90.0, -90.0, 1e-9, 1e-300, 5e-324, 1e6, 1e12, -1e12, 1e13, f64::MAX,
    f64::INFINITY, f64::NEG_INFINITY, f64::NAN,
];

/// Most flights end after this many steps. One that may last a million is a thousand times slower.
const USUAL_STEPS: f64 = 600.0;

/// Reads numbers from bytes, and zeros once they run out.
struct Numbers<'a>(std::slice::Iter<'a, u8>);

impl Numbers<'_> {
    fn byte(&mut self) -> u8 {
        self.0.next().copied().unwrap_or(0)
    }

    /// Mostly of a size that games use, so that the solver is reached and not only its checks.
    fn number(&mut self) -> f64 {
        let kind = self.byte();
        let small = f64::from(self.byte().cast_signed());
        match kind {
            0..96 => small,
            96..160 => small / 128.0,
            160..224 => small * 10f64.powi(i32::from(kind) % 32 - 21),
            224..240 => EDGES[usize::from(kind) % EDGES.len()],
            240.. => f64::from_le_bytes([(); 8].map(|()| self.byte())),
        }
    }

    fn vector(&mut self) -> [f64; 3] {
        [(); 3].map(|()| self.number())
    }
}

/// What the bytes ask for. They give a game, a request and a target, then any number of changes.
struct Scene {
    gun: Gun,
    shooter: Shooter,
    target: Moving,
}

fn scene(numbers: &mut Numbers) -> Option<Scene> {
    let mut presets = games::all();
    presets.push(Game::rk4(0.01));
    let mut game = presets.swap_remove(usize::from(numbers.byte()) % presets.len());
    let request = match (numbers.byte() % 8, numbers.number()) {
        (1, angle) => Request::Angle(angle),
        (2, time) => Request::Time(time),
        (3, height) => Request::Apex(height),
        (4, speed) => Request::LateralSpeed(speed),
        (5, _) => Request::LeastSpeed,
        (_, speed) => Request::Speed(speed),
    };
    let (mut shooter, mut target) = (
        Shooter::at([0.0; 3]),
        Moving::new(numbers.vector(), [0.0; 3]),
    );
    let (mut barrel, mut pitches, mut yaws) = (0.0, -90.0..=90.0, None);
    let mut ends_late = false;
    while numbers.0.len() > 0 {
        match numbers.byte() {
            255 => ends_late = true,
            change => match change % 22 {
                0 => game.gravity = numbers.number(),
                1 => game.drag = numbers.number(),
                2 => game.quadratic_drag = numbers.number(),
                3 => game.axis_drag = numbers.vector(),
                4 => game.wind = numbers.vector(),
                5 => game.dt = numbers.number(),
                6 => game.substeps = numbers.byte().into(),
                7 => game.speed_cap = Some(SpeedCap::Length(numbers.number())),
                8 => game.speed_cap = Some(SpeedCap::PerAxis(numbers.number())),
                9 => game.lifetime = Some(numbers.number()),
                10 => game = game.with_up(numbers.vector()),
                11 => game
                    .accelerations
                    .push(Acceleration::constant(numbers.vector()).starting_at(numbers.number())),
                12 => game.accelerations.push(Acceleration::attractor(
                    numbers.vector(),
                    numbers.number(),
                    numbers.number(),
                )),
                13 => shooter.pivot = numbers.vector(),
                14 => shooter.velocity = numbers.vector(),
                15 => shooter.rotation = Some([(); 4].map(|()| numbers.number())),
                16 => shooter.delay = numbers.number(),
                17 => target.velocity = numbers.vector(),
                18 => target.acceleration = numbers.vector(),
                19 => barrel = numbers.number(),
                20 => pitches = numbers.number()..=numbers.number(),
                _ => yaws = Some(numbers.number()..=numbers.number()),
            },
        }
    }
    if !ends_late {
        game.lifetime = game.lifetime.or(Some(USUAL_STEPS * game.dt));
    }
    let gun = Gun::builder(game)
        .request(request)
        .barrel(barrel)
        .pitch_limits_deg(pitches);
    let gun = yaws
        .into_iter()
        .fold(gun, |gun, yaws| gun.yaw_limits_deg(yaws));
    Some(Scene {
        gun: gun.build().ok()?,
        shooter,
        target,
    })
}

pub fn solver(input: &[u8]) -> bool {
    track(&mut Numbers(input.iter()));
    let Some(scene) = scene(&mut Numbers(input.iter())) else {
        return false;
    };
    let Scene {
        gun,
        shooter,
        target,
    } = &scene;
    let aim = gun.aim(*shooter, target);
    if matches!(aim.refusal(), Some(Refusal::Invalid(_))) {
        return false;
    }
    assert_finite(&aim);
    aim.shots().for_each(|shot| assert_hits(&scene, shot));

    // The first byte's spare bits choose one more query, as each can cost as much as the aim.
    match input.first().map_or(0, |byte| byte >> 6) {
        1 => assert_finite(&gun.nearest(*shooter, target).ok()),
        2 => assert_finite(
            &gun.longest_range(*shooter, target.position, target.position[1])
                .ok(),
        ),
        3 => {
            let mut arcs = [Arcs::default()];
            gun.aim_batch(*shooter, &[target], &mut arcs)
                .expect("the shooter was accepted");
            assert_eq!(
                (arcs[0].low(), arcs[0].high()),
                (aim.low().ok(), aim.high().ok())
            );
        }
        _ => {}
    }
    true
}

fn assert_hits(
    Scene {
        gun,
        shooter,
        target,
    }: &Scene,
    shot: Shot,
) {
    let flight = gun.flight(*shooter, shot);
    let (impact, there) = (
        flight.impact(),
        target.position_at(shooter.delay + shot.time()),
    );
    let heading = gun.rule().game().angles.heading(flight.direction());
    let error = AimError {
        angle_deg: 1.0,
        speed_share: 0.01,
    };
    let spoiled = gun.scatter(*shooter, shot, error, &mut Random::new(1)).ok();
    assert_finite(&(impact, flight.apex(), heading, spoiled));

    let length = |[x, y, z]: [f64; 3]| x.hypot(y).hypot(z);
    let miss = length(std::array::from_fn(|axis| {
        impact.position[axis] - there[axis]
    }));
    // The solver works relative to the air, so the wind's way counts among the distances.
    let travel = (length(shot.velocity()) + length(gun.rule().game().wind)) * shot.time();
    let farthest = [there, shooter.pivot, flight.origin(), target.position]
        .map(length)
        .into_iter()
        .fold(travel, f64::max);
    let rounding = 1e-12 * farthest;
    assert!(
        miss <= gun.tolerance() + rounding,
        "{shot:?} misses {target:?} by {miss}, from {shooter:?} with {:?}, barrel {} in {:?}",
        gun.request(),
        gun.barrel(),
        gun.rule().game()
    );
}

fn track(numbers: &mut Numbers) {
    let Ok(mut tracker) = Tracker::new(numbers.number(), numbers.number()) else {
        return;
    };
    let mut latest = 0.0;
    while numbers.0.len() > 0 {
        let time = numbers.number();
        if tracker.observe(time, numbers.vector()).is_ok() {
            latest = time;
        }
    }
    assert_finite(&tracker.estimate(latest));
}
