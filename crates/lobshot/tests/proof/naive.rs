//! Each game's step, written the plain way from its description.

use lobshot::games::{self, MinecraftItem, MinecraftVersion};
use lobshot::{Acceleration, DragLaw, Game, Stage};

pub type V = [f64; 3];

pub fn add(a: V, b: V) -> V {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

pub fn sub(a: V, b: V) -> V {
    add(a, scale(b, -1.0))
}

pub fn scale(a: V, factor: f64) -> V {
    a.map(|part| part * factor)
}

pub fn dot(a: V, b: V) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub fn length(a: V) -> f64 {
    dot(a, a).sqrt()
}

pub fn distance(a: V, b: V) -> f64 {
    length(sub(a, b))
}

fn single(value: f64) -> f64 {
    f64::from(value as f32)
}

/// A centre, a radius, and the gravity at the surface.
pub type Planet = (V, f64, f64);

fn pull_of(planets: &[Planet], position: V) -> V {
    let pulls = planets.iter().map(|&(centre, radius, gravity)| {
        let inward = sub(centre, position);
        scale(
            inward,
            gravity * radius * radius / length(inward).max(radius).powi(3),
        )
    });
    pulls.fold([0.0; 3], add)
}

/// A step loop, and the preset that claims to match it.
#[derive(Clone)]
pub struct Naive {
    pub game: Game,
    /// G gravity, D damping, C cap, P move, H move by the mean velocity, R one RK4 step,
    /// A damping by axis, K constant drag, B a cap on each axis, T thrust, J gravity that doubles on the way down,
    /// F the ROUNDS patch's step, S its stable variant.
    pub order: &'static str,
    pub dt: f64,
    pub substeps: u32,
    /// A substep's length, and the velocity that gravity adds in it.
    pub h: f64,
    pub kick: V,
    pub keep: f64,
    /// Rapier damps once, after its substeps.
    pub keep_after: f64,
    pub linear: f64,
    pub quadratic: f64,
    pub cap: f64,
    pub axis_cap: f64,
    /// What A keeps of each axis, and what K takes from each in a step.
    pub keep_each: V,
    pub take: f64,
    /// The speed that T adds in a step.
    pub thrust: f64,
    pub wind: V,
    /// They pull in G and in R.
    pub planets: &'static [Planet],
    /// Steps of a continuous rule are only a way to follow its curve.
    pub is_curve: bool,
    /// A launch speed that suits the game's units.
    pub speed: f64,
}

impl Naive {
    fn new(game: Game, order: &'static str, dt: f64, gravity: f64) -> Self {
        Self {
            game,
            order,
            dt,
            substeps: 1,
            h: dt,
            kick: [0.0, -gravity * dt, 0.0],
            keep: 1.0,
            keep_after: 1.0,
            linear: 0.0,
            quadratic: 0.0,
            cap: f64::INFINITY,
            axis_cap: f64::INFINITY,
            keep_each: [1.0; 3],
            take: 0.0,
            thrust: 0.0,
            wind: [0.0; 3],
            planets: &[],
            is_curve: false,
            speed: 30.0,
        }
    }

    fn keeping(self, keep: f64) -> Self {
        Self { keep, ..self }
    }

    fn launching_at(self, speed: f64) -> Self {
        Self { speed, ..self }
    }

    /// An engine that works out its constants in `f32`; `keep` takes the substep's length.
    fn engine(
        game: Game,
        order: &'static str,
        settings: (f32, u8, f32),
        keep: fn(f32) -> f32,
    ) -> Self {
        let (per_second, substeps, gravity) = settings;
        let h = 1.0 / per_second / f32::from(substeps);
        Self {
            substeps: substeps.into(),
            h: h.into(),
            kick: [0.0, (-gravity * h).into(), 0.0],
            keep: keep(h).into(),
            ..Self::new(game, order, 1.0 / f64::from(per_second), 0.0)
        }
    }

    fn curve(game: Game, linear: f64, quadratic: f64) -> Self {
        Self {
            linear,
            quadratic,
            is_curve: true,
            ..Self::new(game, "R", 0.005, 9.81)
        }
    }

    pub fn in_wind(mut self, wind: V) -> Self {
        (self.wind, self.game.wind) = (wind, wind);
        self
    }

    pub fn up(&self) -> V {
        match length(self.kick) {
            0.0 => [0.0, 1.0, 0.0],
            size => scale(self.kick, -1.0 / size),
        }
    }

    /// The acceleration that sets the size of a scene: a planet's, gravity, or a quarter of the thrust.
    pub fn gravity(&self) -> f64 {
        let flat = length(self.kick).max(self.thrust / 4.0) / self.h;
        self.planets.first().map_or(flat, |planet| planet.2)
    }

    pub fn step(&self, (mut p, mut v): (V, V)) -> (V, V) {
        let damp = |v: V, keep: f64| add(self.wind, scale(sub(v, self.wind), keep));
        for _ in 0..self.substeps {
            let (start, pulled) = (v, scale(pull_of(self.planets, p), self.h));
            for letter in self.order.chars() {
                match letter {
                    'G' => v = add(add(v, self.kick), pulled),
                    'J' => v = add(v, scale(self.kick, if v[1] > 0.0 { 1.0 } else { 2.0 })),
                    'D' => {
                        v = damp(
                            v,
                            self.keep - self.quadratic * distance(v, self.wind) * self.h,
                        )
                    }
                    'C' => v = scale(v, (self.cap / length(v)).min(1.0)),
                    'A' => {
                        let air = sub(v, self.wind);
                        v = add(
                            self.wind,
                            [0, 1, 2].map(|axis| air[axis] * self.keep_each[axis]),
                        );
                    }
                    'K' => {
                        v = sub(
                            v,
                            sub(v, self.wind).map(|air| air.clamp(-self.take, self.take)),
                        )
                    }
                    'T' => v = scale(v, 1.0 + self.thrust / length(v)),
                    'B' => v = v.map(|part| part.clamp(-self.axis_cap, self.axis_cap)),
                    'F' | 'S' => {
                        for axis in 0..3 {
                            (p[axis], v[axis]) = self.rounds_axis(axis, p[axis], v[axis]);
                        }
                    }
                    'P' => p = add(p, scale(v, self.h)),
                    'H' => p = add(p, scale(add(start, v), self.h / 2.0)),
                    _ => (p, v) = self.rk4((p, v), self.h),
                }
            }
        }
        (p, damp(v, self.keep_after))
    }

    pub fn is_f32(&self) -> bool {
        matches!(self.order, "F" | "S")
    }

    /// The largest miss that counts as a hit.
    pub fn tolerance(&self) -> f64 {
        if self.is_f32() { 1e-3 } else { 1e-6 }
    }

    /// One axis of a step in ROUNDS, where drag acts on each axis alone.
    fn rounds_axis(&self, axis: usize, x: f64, v: f64) -> (f64, f64) {
        let (h, c) = (1.0_f32 / 70.0, self.game.drag as f32 * 0.0075);
        let (x, v, g) = (x as f32, v as f32, if axis == 1 { -100.0 } else { 0.0 });
        if self.order == "S" {
            let [x, v, g, h, c] = [x, v, g, h, c].map(f64::from);
            let v = v + g * h / 2.0;
            let z = c * v.abs() * h;
            let travelled = if z > 0.0 { z.ln_1p() / z } else { 1.0 };
            return (
                single(x + v * travelled * h),
                single(v / (1.0 + z) + g * h / 2.0),
            );
        }
        if c == 0.0 {
            return ((x + h * v + h * h * g / 2.0).into(), (v + h * g).into());
        }
        let a = |v: f32| -c * v.abs() * v + g;
        let v2 = v + h / 2.0 * a(v);
        let v3 = v + h / 2.0 * a(v2);
        let v4 = v + h * a(v3);
        (
            (x + h / 6.0 * (v + 2.0 * v2 + 2.0 * v3 + v4)).into(),
            (v + h / 6.0 * (a(v) + 2.0 * a(v2) + 2.0 * a(v3) + a(v4))).into(),
        )
    }

    fn rk4(&self, (p, v): (V, V), h: f64) -> (V, V) {
        let a = |p: V, v: V| {
            let air = sub(v, self.wind);
            let drag = scale(air, self.linear + self.quadratic * length(air));
            add(
                sub(scale(self.kick, 1.0 / self.h), drag),
                pull_of(self.planets, p),
            )
        };
        let (mut dp, mut dv, mut place, mut stage) = ([0.0; 3], [0.0; 3], p, v);
        for (weight, ahead) in [(1.0, 0.5), (2.0, 0.5), (2.0, 1.0), (1.0, 0.0)] {
            dp = add(dp, scale(stage, weight * h / 6.0));
            let gain = a(place, stage);
            dv = add(dv, scale(gain, weight * h / 6.0));
            (place, stage) = (
                add(p, scale(stage, ahead * h)),
                add(v, scale(gain, ahead * h)),
            );
        }
        (add(p, dp), add(v, dv))
    }

    /// The positions after each whole step, without end.
    pub fn path(&self, origin: V, velocity: V) -> impl Iterator<Item = V> {
        std::iter::successors(Some((origin, velocity)), |body| Some(self.step(*body)))
            .map(|body| body.0)
    }

    pub fn position_at(&self, origin: V, velocity: V, time: f64) -> V {
        if self.is_curve {
            return self.along_curve(origin, velocity, time);
        }
        let (mut body, steps) = ((origin, velocity), time / self.dt);
        for _ in 0..steps as u32 {
            body = self.step(body);
        }
        add(body.0, scale(sub(self.step(body).0, body.0), steps.fract()))
    }

    /// Steps shrink where drag is strong, and grow where it is weak so that rounding cannot pile up.
    fn along_curve(&self, origin: V, velocity: V, time: f64) -> V {
        let (mut body, mut left) = ((origin, velocity), time);
        while left > 0.0 {
            let rate = self.linear + self.quadratic * (distance(body.1, self.wind) + 100.0);
            let h = left.min(0.003 / rate);
            (body, left) = (self.rk4(body, h), left - h);
        }
        body.0
    }
}

/// Create Big Cannons' newest rule, which has a half-acceleration move.
pub fn cannon() -> Naive {
    let game = Game::stepped(1.0, &[Stage::Drag, Stage::Gravity, Stage::MeanMove]);
    let game = game
        .with_drag_law(DragLaw::Subtract)
        .with_drag(0.01)
        .with_gravity(0.05);
    Naive::new(game, "DGH", 1.0, 0.05)
        .keeping(0.99)
        .launching_at(8.0)
}

pub fn rapier() -> Naive {
    Naive {
        keep_after: (1.0 / (1.0 + 0.5 * (1.0_f32 / 60.0))).into(),
        cap: 400.0,
        ..Naive::engine(
            games::rapier().with_drag(0.5),
            "GCP",
            (60.0, 4, 9.81),
            |_| 1.0,
        )
    }
}

pub fn rk4_with_drag() -> Naive {
    let game = Game::rk4(0.01)
        .with_drag_law(DragLaw::Quadratic)
        .with_drag(0.002);
    Naive {
        quadratic: 0.002,
        ..Naive::new(game, "R", 0.01, 9.81).launching_at(90.0)
    }
}

pub fn linear_rules() -> Vec<Naive> {
    use MinecraftItem::{Arrow, Crossbow, Pearl, Potion, Snowball, Tnt, Trident, XpBottle};
    let minecraft = |item, version, order, gravity| {
        let naive = Naive::new(games::minecraft(item, version), order, 1.0, gravity);
        naive.keeping(single(0.99)).launching_at(1.5)
    };
    let (new, old) = (MinecraftVersion(1, 21, 2), MinecraftVersion(1, 21, 1));
    let godot = |h: f32| 1.0 - 0.1 * h;
    let (divide, subtract) = (|h: f32| 1.0 / (1.0 + 0.5 * h), |h: f32| 1.0 - 0.5 * h);
    let godot_2d = Naive::engine(games::godot_2d(), "DGP", (60.0, 1, -980.0), godot);
    let mut tnt = minecraft(Tnt, new, "GPD", 0.04).keeping(0.98);
    tnt.game.lifetime = None;
    vec![
        cannon(),
        rapier(),
        Naive::curve(games::vacuum(), 0.0, 0.0),
        Naive::curve(games::linear_drag(), 0.1, 0.0),
        Naive::new(games::scripted(), "GP", 1.0 / 60.0, 9.81),
        Naive::engine(
            games::avian().with_drag(0.5),
            "DGP",
            (64.0, 6, 9.81),
            divide,
        ),
        Naive::engine(
            games::box2d().with_drag(0.5),
            "DGP",
            (60.0, 4, 10.0),
            divide,
        ),
        Naive::engine(games::godot(), "DGP", (60.0, 1, 9.8), godot),
        godot_2d.launching_at(900.0),
        Naive::engine(games::godot_jolt(), "DGP", (60.0, 1, 9.8), godot),
        Naive::new(games::matter(), "DGP", 1.0 / 60.0, -1000.0)
            .keeping(0.99)
            .launching_at(1200.0),
        Naive::new(games::phaser(), "GP", 1.0 / 60.0, -300.0).launching_at(600.0),
        Naive {
            cap: 120.0,
            ..Naive::new(games::planck().with_drag(0.5), "GDCP", 1.0 / 60.0, 9.81)
                .keeping(1.0 / (1.0 + 0.5 / 60.0))
        },
        Naive::new(games::cannon_es(), "DGP", 1.0 / 60.0, 9.81).keeping(0.99_f64.powf(1.0 / 60.0)),
        Naive {
            keep_after: (1.0 - 0.5 * (1.0_f32 / 60.0)).into(),
            cap: 200.0,
            ..Naive::engine(
                games::havok().with_drag(0.5),
                "CGCP",
                (60.0, 4, 9.807),
                |_| 1.0,
            )
        },
        Naive::engine(games::jolt(), "GDP", (60.0, 1, 9.81), |h| 1.0 - 0.05 * h),
        Naive::engine(
            games::unity().with_drag(0.5),
            "GDP",
            (50.0, 1, 9.81),
            subtract,
        ),
        Naive::engine(
            games::unity_2d().with_drag(0.5),
            "GDP",
            (50.0, 1, 9.81),
            divide,
        ),
        Naive::new(
            games::pybullet_rigid().with_drag(0.2),
            "DGP",
            1.0 / 240.0,
            9.81,
        )
        .keeping(0.8_f64.powf(1.0 / 240.0)),
        Naive::new(games::pymunk().with_drag(0.7), "PDG", 1.0 / 60.0, 9.81)
            .keeping(0.7_f64.powf(1.0 / 60.0)),
        Naive {
            kick: [0.0, 0.0, -980.0 / 60.0],
            ..Naive::new(games::unreal(), "GH", 1.0 / 60.0, 0.0).launching_at(3000.0)
        },
        Naive {
            linear: 0.3,
            ..Naive::new(Game::rk4(0.1).with_drag(0.3), "R", 0.1, 9.81)
        },
        minecraft(Arrow, new, "PDG", 0.05),
        minecraft(Arrow, MinecraftVersion(1, 20, 4), "PDG", single(0.05)),
        minecraft(Crossbow, new, "PDG", 0.05),
        minecraft(Trident, new, "PDG", 0.05),
        minecraft(Snowball, new, "GDP", 0.03),
        minecraft(Pearl, new, "GDP", 0.03),
        minecraft(Pearl, old, "PDG", 0.03),
        minecraft(Potion, new, "GDP", 0.05),
        minecraft(XpBottle, old, "PDG", 0.07),
        tnt,
    ]
}

pub fn non_linear_rules() -> Vec<Naive> {
    let capped = games::scripted().with_speed_cap(lobshot::SpeedCap::Length(25.0));
    let by_hand = Game::custom(0.02, |mut state, dt| {
        let slowing = 1.0 - 0.01 * length(state.velocity) * dt;
        state.velocity = add(scale(state.velocity, slowing), [0.0, -9.81 * dt, 0.0]);
        state.position = add(state.position, scale(state.velocity, dt));
        state
    });
    vec![
        rk4_with_drag(),
        Naive::curve(games::quadratic_drag().with_drag(0.01), 0.0, 0.01),
        Naive {
            quadratic: 0.04,
            ..Naive::new(games::pybullet(), "DGP", 1.0 / 240.0, 9.81).keeping(1.0 - 0.04 / 240.0)
        },
        Naive {
            cap: 25.0,
            ..Naive::new(capped, "GCP", 1.0 / 60.0, 9.81)
        },
        Naive {
            quadratic: 0.01,
            ..Naive::new(by_hand, "DGP", 0.02, 9.81)
        },
    ]
}

/// Rules in `f32`, with caps that act, or with long steps.
pub fn awkward_rules() -> Vec<Naive> {
    let rounds =
        |game: Game, order| Naive::new(game, order, single(1.0 / 70.0), 100.0).launching_at(120.0);
    let unity = games::unity().with_speed_cap(lobshot::SpeedCap::Length(30.0));
    let mut shell = cannon();
    (shell.game.quadratic_drag, shell.quadratic) = (0.001, 0.001);
    vec![
        rounds(games::rounds(), "F"),
        rounds(games::rounds().with_drag(2.0), "F"),
        rounds(games::rounds_stable().with_drag(2.0), "S"),
        Naive::curve(games::quadratic_drag(), 0.0, 0.002).launching_at(60.0),
        Naive {
            cap: 30.0,
            ..Naive::engine(unity, "GCP", (50.0, 1, 9.81), |_| 1.0).launching_at(23.0)
        },
        Naive {
            quadratic: 0.04,
            axis_cap: 100.0,
            ..Naive::new(games::pybullet(), "DGBP", 1.0 / 240.0, 9.81)
                .keeping(1.0 - 0.04 / 240.0)
                .launching_at(60.0)
        },
        shell,
    ]
}

/// A custom step with a jump in it, which leaves gaps between the places that shots come to.
pub fn jumping_rule() -> Naive {
    let by_hand = Game::custom(0.02, |mut state, dt| {
        state.velocity[1] -= if state.velocity[1] > 0.0 { 10.0 } else { 20.0 } * dt;
        state.position = add(state.position, scale(state.velocity, dt));
        state
    });
    Naive::new(by_hand, "JP", 0.02, 10.0)
}

/// One planet under several steps, with drag and inside a custom step; and a planet with a moon.
pub fn planet_rules() -> [Vec<Naive>; 2] {
    const ALONE: &[Planet] = &[([0.0, -14.4, 0.0], 12.0, 9.81)];
    const WITH_MOON: &[Planet] = &[ALONE[0], ([40.0, 0.0, 0.0], 5.0, 4.0)];
    let round = |planets: &'static [Planet], game: Game, order| {
        let attractors = (planets.iter()).map(|it| Acceleration::attractor(it.0, it.1, it.2));
        let game = attractors.fold(game.with_gravity(0.0), Game::with_acceleration);
        Naive {
            planets,
            ..Naive::new(game, order, 1.0 / 60.0, 0.0).launching_at(11.0)
        }
    };
    let by_hand = Game::custom(1.0 / 60.0, |mut state, dt| {
        state.velocity = add(state.velocity, scale(pull_of(ALONE, state.position), dt));
        state.position = add(state.position, scale(state.velocity, dt));
        state
    });
    let alone = vec![
        round(ALONE, games::scripted(), "GP"),
        round(ALONE, Game::rk4(1.0 / 60.0), "R"),
        round(ALONE, games::pymunk().with_drag(0.95), "PDG").keeping(0.95_f64.powf(1.0 / 60.0)),
        Naive {
            planets: ALONE,
            ..round(&[], by_hand, "GP")
        },
    ];
    [alone, vec![round(WITH_MOON, games::scripted(), "GP")]]
}

/// Presets whose steps have a shape of their own, and engines with no drag to keep shots off a cap.
pub fn odd_rules() -> Vec<Naive> {
    let (new, old) = (MinecraftVersion(1, 21, 2), MinecraftVersion(1, 21, 1));
    let fireball = |version, order| {
        let game = games::minecraft(MinecraftItem::Fireball, version);
        Naive {
            thrust: 0.1,
            ..Naive::new(game, order, 1.0, 0.0)
                .keeping(single(0.95))
                .launching_at(1.0)
        }
    };
    let player = games::minecraft(MinecraftItem::Player, new);
    let phaser = |drag: f64| Naive {
        take: drag / 60.0,
        axis_cap: 10_000.0,
        ..Naive::new(games::phaser().with_drag(drag), "GKBP", 1.0 / 60.0, -300.0)
            .launching_at(600.0)
    };
    vec![
        fireball(new, "TDP"),
        fireball(old, "PTD"),
        Naive {
            keep_each: [0.91, 0.98, 0.91].map(single),
            ..Naive::new(player, "PGA", 1.0, 0.08).launching_at(1.5)
        },
        phaser(60.0),
        phaser(200.0),
        Naive {
            cap: 400.0,
            ..Naive::engine(games::rapier(), "GCP", (60.0, 4, 9.81), |_| 1.0)
        },
        Naive {
            cap: 120.0,
            ..Naive::new(games::planck(), "GCP", 1.0 / 60.0, 9.81)
        },
    ]
}
