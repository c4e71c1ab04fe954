//! The base class of `LobshotGun`.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use godot::classes::Engine;
use godot::prelude::*;
use lobshot::{ArcChoice, Bounce, Gun, Moving, Question, Reason, Refusal, Shooter, State};

use crate::contacts::{Ball, Trace};
use crate::fields::{Fields, reply};
use crate::settings::Locks;
use crate::{Outcome, settings, target, vector, world, xy, xyz};

#[derive(Clone)]
struct Prepared {
    gun: Arc<Gun>,
    arcs: ArcChoice,
    locks: Locks,
}

#[derive(Default)]
struct Memory {
    /// `None` while the settings are faulty.
    prepared: Option<Prepared>,
    /// The physics frame in which the script last read the settings, unless one has changed since.
    read_in: Option<u64>,
}

/// Scripts are called back from within its methods, and may use it again from there. So every
/// method takes `&self`, and none holds the lock during a call.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
struct LobshotSolver {
    base: Base<Resource>,
    #[init(val = Engine::singleton())]
    engine: Gd<Engine>,
    memory: Mutex<Memory>,
}

#[godot_api]
impl LobshotSolver {
    /// The launch velocity that hits, or zero. It is native because a call to a script would cost
    /// more than the solve.
    #[func]
    fn velocity_3d(
        &self,
        from: Vector3,
        to: Vector3,
        #[opt(default = Vector3::ZERO)] target_velocity: Vector3,
    ) -> Vector3 {
        self.velocity(false, xyz(from), Moving::new(xyz(to), xyz(target_velocity)))
    }

    /// The same in 2D.
    #[func]
    fn velocity_2d(
        &self,
        from: Vector2,
        to: Vector2,
        #[opt(default = Vector2::ZERO)] target_velocity: Vector2,
    ) -> Vector2 {
        let velocity = self.velocity(true, xy(from), Moving::new(xy(to), xy(target_velocity)));
        Vector2::new(velocity.x, velocity.y)
    }

    /// Takes new settings, and gives what is wrong with them, if anything.
    #[func]
    fn _configure(&self, settings: VarDictionary) -> GString {
        let prepared = settings::gun(&settings).and_then(|gun| {
            let (gun, arcs) = (Arc::new(gun), settings::arcs(&settings)?);
            let locks = Locks::of(&settings)?;
            Ok(Prepared { gun, arcs, locks })
        });
        let problem = prepared.as_ref().err().map(ToString::to_string);
        self.memory().prepared = prepared.ok();
        GString::from(&problem.unwrap_or_default())
    }

    #[func]
    fn _set_fresh(&self, is_fresh: bool) {
        self.memory().read_in = is_fresh.then(|| self.engine.get_physics_frames());
    }

    #[func]
    fn _is_fresh(&self) -> bool {
        self.memory().read_in == Some(self.engine.get_physics_frames())
    }

    /// The fields of a `LobshotShot`. An empty `world` has no obstacles.
    #[func]
    fn _aim(
        &self,
        shooter: VarDictionary,
        target: VarDictionary,
        world: VarDictionary,
    ) -> VarDictionary {
        reply(|| {
            let Prepared { gun, arcs, locks } = self.prepared()?;
            let shooter = Shooter::at(shooter.xyz("position")?).moving(shooter.xyz("velocity")?);
            let aim = target::with(&target, |target| {
                Ok(match world.is_empty() {
                    true => gun.aim(shooter, target),
                    false => gun.aim_around(shooter, target, &mut world::obstacles(&world)?),
                })
            })?;
            let flight = match settings::chosen(&aim, arcs) {
                Ok(shot) if locks.bar(shot) => {
                    let message =
                        "the target is off the plane that the body's locked axis keeps it in";
                    return Ok(
                        vdict! { "reason" => Reason::NoSuchShot.name(), "message" => message },
                    );
                }
                Ok(shot) => gun.flight(shooter, shot),
                Err(refusal) => return refused(refusal),
            };
            Ok(vdict! {
                "origin" => vector(flight.origin()),
                "velocity" => vector(flight.velocity()),
                "direction" => vector(flight.direction()),
                "time" => flight.duration(),
                "impact" => vector(flight.impact().position),
            })
        })
    }

    /// The `points` and `contacts` of a launch's path.
    #[func]
    fn _trace(&self, launch: VarDictionary, world: VarDictionary) -> VarDictionary {
        reply(|| {
            let Trace { points, contacts } = trace(&self.prepared()?.gun, &launch, &world)?;
            Ok(vdict! { "points" => &points, "contacts" => &contacts })
        })
    }
}

impl LobshotSolver {
    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn prepared(&self) -> Outcome<Prepared> {
        Ok(self
            .memory()
            .prepared
            .clone()
            .ok_or("the gun is not set up")?)
    }

    #[inline]
    fn velocity(&self, is_flat: bool, from: [f64; 3], target: Moving) -> Vector3 {
        let mut memory = self.memory();
        if memory.read_in != Some(self.engine.get_physics_frames()) {
            drop(memory);
            // The script reads the settings, and reports a faulty one.
            if !self.to_gd().call("_is_usable", &[]).booleanize() {
                return Vector3::ZERO;
            }
            memory = self.memory();
        }
        let Some(Prepared { gun, arcs, locks }) = &memory.prepared else {
            return Vector3::ZERO;
        };
        let problem = if gun.rule().game().flat == is_flat {
            let aim = gun.aim_with(
                Question::from(gun.request()).without_figures(),
                from,
                target,
            );
            match settings::chosen(&aim, *arcs) {
                Ok(shot) if !locks.bar(shot) => return vector(shot.velocity()),
                Err(Refusal::Invalid(error)) => error.to_string(),
                _ => return Vector3::ZERO,
            }
        } else {
            "velocity_2d() is for a 2D projectile, and velocity_3d() for a 3D one".into()
        };
        drop(memory);
        godot_error!("lobshot: {problem}");
        Vector3::ZERO
    }
}

fn refused(refusal: Refusal) -> Outcome<VarDictionary> {
    let mut fields = vdict! { "reason" => refusal.reason(), "message" => refusal.to_string() };
    match refusal {
        Refusal::Invalid(error) => return Err(error.into()),
        Refusal::Blocked { point, .. } => fields.set("blocked_at", vector(point)),
        Refusal::AboveMaxSpeed { speed, .. }
        | Refusal::OutOfRange {
            speed_needed: Some(speed),
            ..
        } => fields.set("speed_needed", speed),
        _ => {}
    }
    Ok(fields)
}

fn trace(gun: &Gun, launch: &VarDictionary, world: &VarDictionary) -> Outcome<Trace> {
    let (origin, velocity) = (launch.xyz("origin")?, launch.xyz("velocity")?);
    let (duration, max_bounces): (f64, i64) = (launch.field("duration")?, launch.field("bounces")?);
    let max_bounces = u16::try_from(max_bounces).map_err(|_| "max_bounces must be 0 to 65535")?;
    if duration.is_nan() || duration <= 0.0 {
        return Err(format!("the duration must be above 0, but is {duration}").into());
    }
    let flight = gun.rule().fly(origin, velocity)?.until(duration);
    if world.field("is_rigid_ball")? {
        let ball = Ball::new(world, gun.rule(), State::launch(origin, velocity))?;
        return ball.trace(gun.rule(), flight.duration(), max_bounces);
    }
    let kept: f64 = world.field("bounce")?;
    let bounce = Bounce {
        restitution: kept,
        friction: 1.0 - kept,
        max_bounces: if kept > 0.0 { max_bounces } else { 0 },
    };
    let (mut trace, radius) = (Trace::default(), world.field::<f32>("radius")?);
    for point in flight.preview(&mut world::obstacles(world)?, bounce) {
        let centre = vector(point.state.position);
        trace.points.push(centre);
        if let Some(normal) = point.contact_normal {
            trace.contacts.push(centre - vector(normal) * radius);
        }
    }
    Ok(trace)
}
