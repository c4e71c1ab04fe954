//! Seeded scenes, and the check that a shot hits.

use lobshot::{Game, Gun, GunBuilder, Integrator, Moving, Random, Request, Shooter, Shot};

use crate::naive::{Naive, V, add, distance, length, scale, sub};

/// The largest miss that counts as a hit.
pub const TOLERANCE: f64 = 1e-6;
pub const ORIGIN: V = [0.0; 3];

pub fn gun(game: Game, speed: f64) -> Gun {
    Gun::builder(game).speed(speed).build().unwrap()
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not {expected}"
    );
}

#[track_caller]
pub fn assert_at(point: V, expected: V, tolerance: f64) {
    assert!(
        distance(point, expected) <= tolerance,
        "{point:?} is not {expected:?}"
    );
}

/// The elevation of a shot from a still shooter, with y up.
pub fn pitch_deg(shot: Shot) -> f64 {
    let [x, y, z] = shot.velocity();
    y.atan2(x.hypot(z)).to_degrees()
}

pub fn in_box(random: &mut Random, half_width: f64) -> V {
    [(); 3].map(|()| random.between(-half_width, half_width))
}

/// FNV-1a over the bits of some numbers.
pub fn hash(numbers: impl IntoIterator<Item = f64>) -> u64 {
    let bytes = numbers.into_iter().flat_map(f64::to_le_bytes);
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

#[derive(Clone)]
pub struct Scene {
    pub rule: Naive,
    pub barrel: f64,
    pub shooter: Shooter,
    pub target: Moving,
}

impl Scene {
    /// Each of barrel, wind, moving shooter, delay, and moving and accelerating target is in about
    /// a third of the scenes. The target is up to `spread` vacuum ranges away on each axis.
    pub fn new(rule: &Naive, spread: f64, random: &mut Random) -> Self {
        let (speed, gravity) = (rule.speed, rule.gravity());
        let range = speed * speed / gravity;
        let mut sometimes = |size: f64| {
            let vector = in_box(random, size);
            if random.unit() < 0.35 { vector } else { ORIGIN }
        };
        let is_custom = matches!(rule.game.integrator, Integrator::Custom(_));
        let wind = sometimes(if is_custom || rule.is_f32() {
            0.0
        } else {
            0.1 * speed
        });
        let (carried, fleeing) = (sometimes(0.15 * speed), sometimes(0.15 * speed));
        let swerving = sometimes(0.1 * gravity);
        let (barrel, delay) = (
            length(sometimes(0.01 * range)),
            length(sometimes(0.1 * speed / gravity)),
        );
        let pivot = in_box(random, range);
        let place = add(pivot, in_box(random, spread * range));
        Self {
            rule: rule.clone().in_wind(wind),
            barrel,
            shooter: Shooter::at(pivot).moving(carried).delayed(delay),
            target: Moving::new(place, fleeing).accelerating(swerving),
        }
    }

    pub fn gun(&self) -> GunBuilder {
        self.gun_for(Request::Speed(self.rule.speed))
    }

    pub fn gun_for(&self, request: Request) -> GunBuilder {
        Gun::builder(self.rule.game.clone())
            .barrel(self.barrel)
            .request(request)
    }

    pub fn pivot_at_firing(&self) -> V {
        add(
            self.shooter.pivot,
            scale(self.shooter.velocity, self.shooter.delay),
        )
    }

    pub fn inherited(&self) -> V {
        scale(self.shooter.velocity, self.rule.game.inherit)
    }

    /// The barrel's part of a shot's velocity.
    pub fn launch(&self, shot: Shot) -> V {
        sub(shot.velocity(), self.inherited())
    }

    pub fn muzzle(&self, launch: V) -> V {
        add(
            self.pivot_at_firing(),
            scale(launch, self.barrel / length(launch)),
        )
    }

    /// Where the target is, `time` after the shot.
    pub fn target_at(&self, time: f64) -> V {
        let (target, time) = (self.target, time + self.shooter.delay);
        let moved = add(
            scale(target.velocity, time),
            scale(target.acceleration, time * time / 2.0),
        );
        add(target.position, moved)
    }

    pub fn position(&self, shot: Shot) -> V {
        self.rule
            .position_at(self.muzzle(self.launch(shot)), shot.velocity(), shot.time())
    }

    #[track_caller]
    pub fn assert_hit(&self, shot: Shot) {
        let miss = distance(self.position(shot), self.target_at(shot.time()));
        assert!(miss <= TOLERANCE, "{shot:?} misses by {miss} in {self}");
    }
}

impl std::fmt::Display for Scene {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (
            rule,
            Self {
                shooter, target, ..
            },
        ) = (&self.rule, self);
        write!(
            f,
            "{} {}, wind {:?}, barrel {}, ",
            rule.game.name, rule.order, rule.wind, self.barrel
        )?;
        write!(f, "{shooter:?}, {target:?}")
    }
}
