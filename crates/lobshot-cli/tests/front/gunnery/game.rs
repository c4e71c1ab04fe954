//! A stand-in for the mod: a mount, its gearshifts, a bore and a shell, tick by tick. It is written
//! from the mod's rules, and shares no code and no constant with lobshot.

pub type Point = [f64; 3];

/// A release of the mod. Later ones compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Era {
    V041,
    V051,
    V053,
    V053b,
    V054a,
    V550,
    V560,
    V5114,
}

pub const ERAS: [(Era, &str); 8] = [
    (Era::V041, "0.4.1"),
    (Era::V051, "0.5.1"),
    (Era::V053, "0.5.3"),
    (Era::V053b, "0.5.3.b"),
    (Era::V054a, "0.5.4.a"),
    (Era::V550, "5.5.0"),
    (Era::V560, "5.6.0"),
    (Era::V5114, "5.11.4"),
];

/// SplitMix64.
pub struct Dice(pub u64);

impl Dice {
    pub fn between(&mut self, least: f64, most: f64) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        least + (most - least) * ((bits ^ (bits >> 31)) >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.between(0.0, choices.len() as f64) as usize]
    }
}

/// A big cannon on a mount. Its breech is just behind the pivot, chambers hold its charges, and its
/// other blocks are barrels.
#[derive(Debug)]
pub struct Cannon {
    pub era: Era,
    pub mount: [i32; 3],
    pub facing: &'static str,
    pub length: u32,
    pub material: &'static str,
    pub breech: &'static str,
    pub welded: bool,
    pub pitch: f32,
    pub yaw: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shaft {
    Pitch,
    Yaw,
}

impl Cannon {
    pub fn assemble(&mut self) {
        let ways = ["south", "west", "north", "east"];
        let quarters = ways.iter().position(|way| *way == self.facing).unwrap();
        (self.pitch, self.yaw) = (0.0, 90.0 * quarters as f32);
    }

    /// Whether a shaft that turns forward raises the cannon, or swings it clockwise.
    pub fn forward_adds(&self, shaft: Shaft) -> bool {
        match shaft {
            Shaft::Pitch => matches!(self.facing, "east" | "north"),
            Shaft::Yaw => self.era < Era::V054a,
        }
    }

    /// Runs one instruction of a Sequenced Gearshift.
    pub fn rotate(&mut self, shaft: Shaft, angle: u32, modifier: i32, rpm: i32) {
        assert!((1..=360).contains(&angle) && (1..=2).contains(&modifier.abs()));
        assert!((rpm * modifier).abs() <= 256, "the shaft breaks");
        let per_tick = (rpm * modifier).abs() as f32 * 360.0 / 60.0 / 20.0;
        // Create works out the speed as a float, and then divides by it as a double.
        let exact_ticks = f64::from(angle) / f64::from(per_tick);
        let ticks = match self.era {
            Era::V041 | Era::V051 => (exact_ticks + 0.5).floor(),
            _ => exact_ticks.ceil() + 2.0,
        };
        let sign = if (rpm * modifier > 0) == self.forward_adds(shaft) {
            1.0
        } else {
            -1.0
        };
        let mut left = if self.era >= Era::V054a {
            angle as f32 / 8.0
        } else {
            f32::INFINITY
        };
        for _ in 0..ticks as u32 {
            let step = (per_tick / 8.0).min(left);
            left -= step;
            match shaft {
                Shaft::Pitch => self.pitch = (self.pitch + sign * step).clamp(-30.0, 60.0),
                Shaft::Yaw => self.yaw = (self.yaw + sign * step) % 360.0,
            }
        }
    }

    /// The charges that it stands.
    pub fn strength(&self) -> u32 {
        let gain = if self.era == Era::V5114 { 2 } else { 0 };
        let (material, penalty) = match self.material {
            "bronze" => (4, 0),
            "steel" => (6 + gain, 2),
            _ => (8 + gain, 0),
        };
        let breech = match self.breech {
            "screw" => material,
            "quick-firing" if self.era >= Era::V053 => 2,
            _ => 4,
        };
        material.min(breech) - if self.welded { penalty } else { 0 }
    }

    /// The shell's muzzle speed and spread, unless the mod would roll for a burst or a jam.
    fn ignite(&self, charges: u32) -> Result<(f32, f32), &'static str> {
        let (reduction, floor, old_floor, least_speed) = match self.material {
            "bronze" => (1.4, 0.03, 1.0, 4.0 / 3.0),
            "steel" => (1.4, 0.025, 0.5, 1.0),
            _ => (1.15, 0.02, 0.1, 2.0 / 3.0),
        };
        let (reduction, floor): (f32, f32) = match self.era {
            era if era >= Era::V550 => (reduction, floor),
            Era::V054a => (1.0, old_floor),
            _ => (1.0, 0.0),
        };
        let least_speed = if self.era <= Era::V053 {
            least_speed / 2.0
        } else {
            least_speed
        };
        if charges >= self.length {
            return Err("the load does not fit");
        }
        let (mut speed, mut spread) = (0f32, 0f32);
        for block in 0..self.length {
            if block < charges {
                speed += if self.era >= Era::V053 { 2.0 } else { 1.0 };
                spread += if self.era == Era::V053b { 1.0 } else { 2.0 };
                if block >= self.strength() {
                    return Err("it may burst");
                }
            } else if block > charges || self.era >= Era::V054a {
                spread = (spread - reduction).max(floor);
                if block > charges && f64::from(speed / (block - charges) as f32) < least_speed {
                    return Err("it may jam");
                }
            }
        }
        Ok((speed, spread))
    }

    pub fn pivot(&self) -> Point {
        let [x, y, z] = self.mount.map(f64::from);
        [x + 0.5, y + 2.5, z + 0.5]
    }

    /// The shell's place at each tick, until it is far below the mount.
    pub fn fire(&self, charges: u32, dice: &mut Dice) -> Result<Vec<Point>, &'static str> {
        let (speed, spread) = self.ignite(charges)?;
        let ((up, level), (west, south)) = (sine_table(self.pitch), sine_table(self.yaw));
        let way = [-west * level, up, south * level];
        let size = distance(way, [0.0; 3]);
        let muzzle = f64::from(self.length) + if self.era >= Era::V560 { -1.0 } else { 1.0 };
        let mut place = [0, 1, 2].map(|axis| self.pivot()[axis] + way[axis] / size * muzzle);
        let mut velocity = way.map(|part| {
            let error =
                0.017_227_5 * f64::from(spread) * (dice.between(0.0, 1.0) - dice.between(0.0, 1.0));
            (part / size + error) * f64::from(speed)
        });
        let gravity = if self.era >= Era::V053b {
            -0.05
        } else {
            f64::from(-0.05f32)
        };
        let kept = f64::from(0.99f32);
        let mut path = vec![place];
        while place[1] > self.pivot()[1] - 100.0 {
            for (axis, pull) in [0.0, gravity, 0.0].into_iter().enumerate() {
                let before = velocity[axis];
                velocity[axis] = match self.era {
                    era if era >= Era::V550 => before - 0.01 * before + pull,
                    _ => kept * (before + pull),
                };
                place[axis] += match self.era {
                    Era::V041 => before + pull,
                    _ => (before + velocity[axis]) / 2.0,
                };
            }
            path.push(place);
        }
        Ok(path)
    }
}

/// Minecraft's sine and cosine, from its table of 65,536 angles.
fn sine_table(degrees: f32) -> (f64, f64) {
    let place = degrees.to_radians() * 10_430.378;
    let entry = |place: f32| {
        f64::from((f64::from(place as i32) * std::f64::consts::TAU / 65_536.0).sin() as f32)
    };
    (entry(place), entry(place + 16_384.0))
}

pub fn distance(one: Point, other: Point) -> f64 {
    (0..3)
        .map(|axis| (one[axis] - other[axis]).powi(2))
        .sum::<f64>()
        .sqrt()
}

fn along(step: &[Point], share: f64) -> Point {
    [0, 1, 2].map(|axis| step[0][axis] + (step[1][axis] - step[0][axis]) * share)
}

/// Where `path` comes down through `height`.
pub fn landing(path: &[Point], height: f64) -> Option<Point> {
    let step = path
        .windows(2)
        .find(|step| step[0][1] > height && step[1][1] <= height)?;
    Some(along(
        step,
        (step[0][1] - height) / (step[0][1] - step[1][1]),
    ))
}

/// The point of `path` nearest to `target`.
pub fn nearest(path: &[Point], target: Point) -> Point {
    let points = path.windows(2).map(|step| {
        let part = |axis: usize| (target[axis] - step[0][axis]) * (step[1][axis] - step[0][axis]);
        let share = (0..3).map(part).sum::<f64>() / distance(step[0], step[1]).powi(2);
        along(step, share.clamp(0.0, 1.0))
    });
    points
        .min_by(|one, other| distance(*one, target).total_cmp(&distance(*other, target)))
        .unwrap()
}
