//! A tower defence: 200 turrets, 60 walkers on roads over hills, and a wall. The game moves its own
//! bullets, and has no aiming code.

use std::sync::Arc;

use lobshot::{
    Gun, HeightField, InputError, Obstacles, Random, Route, Shape, Target, Turret, games,
};

pub const DT: f64 = 1.0 / 60.0;
const GRAVITY: f64 = 9.8;
const LIFETIME: f64 = 8.0;
const BULLET_RADIUS: f64 = 0.1;
const WALKER_RADIUS: f64 = 0.5;
/// The map is a square of this many points, 2 m apart.
const POINTS: usize = 81;
const WALL: [[f64; 3]; 2] = [[10.0, -10.0, 79.0], [150.0, 12.0, 81.0]];

pub struct Tower {
    pub turret: Turret,
    pub place: [f64; 3],
    /// The index of the walker that it shoots at.
    pub prey: usize,
}

struct Bullet {
    position: [f64; 3],
    velocity: [f64; 3],
    age: f64,
    prey: usize,
}

pub struct Battle {
    pub towers: Vec<Tower>,
    pub walkers: Vec<Route>,
    pub hits: u32,
    pub misses: u32,
    hills: HeightField,
    shapes: [Shape; 2],
    bullets: Vec<Bullet>,
    frame: usize,
}

impl Battle {
    pub fn new() -> Result<Self, InputError> {
        let height = |index: usize| {
            let [x, z] = [index % POINTS, index / POINTS].map(|at| 2.0 * at as f64);
            4.0 * (x / 11.0).sin() * (z / 14.0).cos() + 1.5 * ((x + z) / 6.0).sin()
        };
        let heights: Vec<f64> = (0..POINTS * POINTS).map(height).collect();
        let hills = HeightField::new([0.0; 3], [2.0, 2.0], POINTS, &heights)?;
        let above = |x: f64, z: f64, lift: f64| {
            let ground = hills.surface([x, 0.0, z]).map_or(0.0, |point| point[1]);
            [x, ground + lift, z]
        };

        // Three roads zigzag across the map and back, with a waypoint every few metres.
        let mut random = Random::new(7);
        let mut walkers = Vec::new();
        for middle in [30.0, 68.0, 120.0] {
            let there = (3..=50).map(|step| (step, -3.0));
            let steps = there.chain((3..=50).rev().map(|step| (step, 3.0)));
            let waypoint = |(step, lane): (i32, f64)| {
                let zigzag = f64::from((step % 6 - 3).abs()) * 2.0;
                above(3.0 * f64::from(step), middle + lane + zigzag, 1.0)
            };
            let road = Route::new(&steps.map(waypoint).collect::<Vec<_>>(), 3.0)?.looping();
            walkers.extend((0..20).map(|_| {
                road.after(random.between(0.0, 120.0))
                    .paced(random.between(0.6, 1.4))
            }));
        }

        let game = games::scripted().with_gravity(GRAVITY);
        let gun = Gun::builder(game)
            .speed(30.0)
            .barrel(1.0)
            .lifetime(LIFETIME);
        let turret = Turret::builder(Arc::new(gun.build()?)).rates_deg(180.0, 120.0);
        let turret = turret.reload(1.0).reload_jitter(0.3);
        let tower = |index: u32| {
            let [x, z] = [index % 20, index / 20].map(f64::from);
            Ok(Tower {
                turret: turret.clone().seed(index.into()).build()?,
                place: above(4.0 + 8.0 * x, 11.0 + 15.0 * z, 2.0),
                prey: 0,
            })
        };
        Ok(Self {
            towers: (0..200).map(tower).collect::<Result<_, _>>()?,
            walkers,
            hits: 0,
            misses: 0,
            shapes: [
                Shape::cuboid(WALL[0], WALL[1]),
                Shape::Terrain(hills.clone()),
            ],
            hills,
            bullets: Vec::with_capacity(2000),
            frame: 0,
        })
    }

    /// Moves the walkers and the bullets, and gives each tower the nearest walker twice a second.
    pub fn advance(&mut self) {
        let (walkers, hills) = (&self.walkers, &self.hills);
        self.bullets.retain_mut(|bullet| {
            let fate = bullet.advance(&walkers[bullet.prey], hills);
            self.hits += u32::from(fate == Some(true));
            self.misses += u32::from(fate == Some(false));
            fate.is_none()
        });
        for walker in &mut self.walkers {
            *walker = walker.after(DT);
        }
        for (index, tower) in self.towers.iter_mut().enumerate() {
            if self.frame == 0 || (self.frame + index).is_multiple_of(30) {
                let way =
                    |prey: &usize| length(minus(self.walkers[*prey].position_at(0.0), tower.place));
                let nearest = (0..self.walkers.len()).min_by(|a, b| way(a).total_cmp(&way(b)));
                tower.prey = nearest.unwrap_or(0);
            }
        }
        self.frame += 1;
    }

    /// All the aiming there is.
    pub fn track(&mut self) -> Result<(), InputError> {
        let mut obstacles = Obstacles::of(BULLET_RADIUS, &self.shapes);
        for Tower {
            turret,
            place,
            prey,
        } in &mut self.towers
        {
            turret.track_around(DT, *place, &self.walkers[*prey], &mut obstacles)?;
        }
        Ok(())
    }

    pub fn fire(&mut self) {
        for tower in &mut self.towers {
            self.bullets
                .extend(tower.turret.fire().map(|launch| Bullet {
                    position: launch.origin,
                    velocity: launch.velocity,
                    age: 0.0,
                    prey: tower.prey,
                }));
        }
    }
}

impl Bullet {
    /// Takes one step, and says whether it has hit, once it has hit or missed.
    fn advance(&mut self, walker: &Route, hills: &HeightField) -> Option<bool> {
        let before = minus(self.position, walker.position_at(0.0));
        self.velocity[1] -= GRAVITY * DT;
        for (position, velocity) in self.position.iter_mut().zip(self.velocity) {
            *position += velocity * DT;
        }
        self.age += DT;

        let step = minus(minus(self.position, walker.position_at(DT)), before);
        let share = (-dot(before, step) / dot(step, step)).clamp(0.0, 1.0);
        if length(minus(before, step.map(|part| -part * share))) <= WALKER_RADIUS {
            return Some(true);
        }
        let is_buried = hills
            .surface(self.position)
            .is_some_and(|ground| self.position[1] < ground[1]);
        let is_walled =
            (0..3).all(|axis| (WALL[0][axis]..=WALL[1][axis]).contains(&self.position[axis]));
        (is_buried || is_walled || self.age > LIFETIME).then_some(false)
    }
}

fn minus(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    std::array::from_fn(|axis| a[axis] - b[axis])
}

fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn length(a: [f64; 3]) -> f64 {
    dot(a, a).sqrt()
}
