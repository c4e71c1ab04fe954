//! Obstacles, and paths that bounce off them.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use lobshot::{Bounce, Contact, HeightField, Obstacles, Shape};

use crate::arguments::{array, cleared, create, fill, required, room};
use crate::game::LobshotGame;
use crate::status::{Failure, LobshotStatus, guard};
use crate::values::{LobshotState, LobshotVec3};

/// Your own collision query: how far along its way a sphere of `radius` first touches something,
/// from 0 to 1, or a negative number if it does not. Bounces and shots at the ground need the
/// surface's `normal` too. It should leave out the shooter and the target's body. It is called on
/// the caller's thread, and must return: no `longjmp` and no exception.
pub type LobshotSweepFunction = Option<
    unsafe extern "C" fn(
        from: *const LobshotVec3,
        to: *const LobshotVec3,
        radius: f64,
        user: *mut c_void,
        normal: *mut LobshotVec3,
    ) -> f64,
>;

/// What stops a shot: shapes, and a collision query of your own.
pub struct LobshotWorld {
    radius: f64,
    arrival_distance: f64,
    shapes: Vec<Shape>,
    sweep: LobshotSweepFunction,
    user: *mut c_void,
}

impl LobshotWorld {
    pub(crate) fn is_empty(&self) -> bool {
        self.shapes.is_empty() && self.sweep.is_none()
    }

    pub(crate) fn obstacles(
        &self,
    ) -> Obstacles<impl FnMut([f64; 3], [f64; 3], f64) -> Option<Contact>> {
        let mut own = Obstacles::new(self.radius, |from: [f64; 3], to: [f64; 3], radius| {
            let (ends, mut normal) = ([from, to].map(LobshotVec3::from), LobshotVec3::default());
            // SAFETY: the caller of `lobshot_world_set_sweep` vouched for the function and for `user`.
            let share = unsafe { self.sweep?(&ends[0], &ends[1], radius, self.user, &mut normal) };
            // NaN blocks, as it does in Rust.
            (share >= 0.0 || share.is_nan()).then(|| Contact::new(share, normal))
        });
        if self.sweep.is_none() {
            own = own.revision(0);
        }
        if self.arrival_distance > 0.0 {
            own = own.arriving_within(self.arrival_distance);
        }
        own.and(&self.shapes)
    }
}

/// Makes a world without obstacles, for a projectile of this radius. A touch within
/// `arrival_distance` of the target counts as arriving; with 0, one within the radius does, and one
/// on the ground just before a target that lies on it.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_world_new(
    radius: f64,
    arrival_distance: f64,
    out: Option<&mut MaybeUninit<*mut LobshotWorld>>,
) -> LobshotStatus {
    create(out, || {
        for (name, size) in [
            ("projectile's radius", radius),
            ("arrival distance", arrival_distance),
        ] {
            if !(0.0..=lobshot::MAX_MAGNITUDE).contains(&size) {
                return Err(Failure::invalid(format_args!(
                    "the {name} must be from 0 to 1e12, not {size}"
                )));
            }
        }
        Ok(LobshotWorld {
            radius,
            arrival_distance,
            shapes: Vec::new(),
            sweep: None,
            user: std::ptr::null_mut(),
        })
    })
}

/// Frees a world.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_world_free(world: Option<Box<LobshotWorld>>) {
    drop(world);
}

fn add(world: Option<&mut LobshotWorld>, shape: Shape) -> crate::status::Outcome {
    let world = required("world", world)?;
    shape.check()?;
    world.shapes.push(shape);
    Ok(())
}

/// Adds the box between two opposite corners.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_world_add_box(
    world: Option<&mut LobshotWorld>,
    corner: LobshotVec3,
    opposite: LobshotVec3,
) -> LobshotStatus {
    guard(|| add(world, Shape::cuboid(corner, opposite)))
}

/// Adds a ball, which stops only shots from outside.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_world_add_sphere(
    world: Option<&mut LobshotWorld>,
    centre: LobshotVec3,
    radius: f64,
) -> LobshotStatus {
    guard(|| add(world, Shape::sphere(centre, radius)))
}

/// Adds the endless plane that faces `up`, at `height` along it.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_world_add_ground(
    world: Option<&mut LobshotWorld>,
    up: LobshotVec3,
    height: f64,
) -> LobshotStatus {
    guard(|| add(world, Shape::ground(up, height)))
}

/// Adds hills: rows of `columns` heights above `corner`, `spacing` apart, measured along `up`, which
/// is one of the axes. A row runs along the first of the other two axes. A 2D game has one row.
///
/// # Safety
///
/// `heights` holds `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lobshot_world_add_terrain(
    world: Option<&mut LobshotWorld>,
    corner: LobshotVec3,
    up: LobshotVec3,
    spacing: f64,
    columns: usize,
    heights: *const f64,
    count: usize,
) -> LobshotStatus {
    guard(|| {
        // SAFETY: the caller vouches for the array.
        let heights = unsafe { array("heights", heights, count) }?;
        let field = HeightField::new(corner, [spacing; 2], columns, heights)?;
        add(world, Shape::Terrain(field.with_up(up)?))
    })
}

/// Sets your own query, beside the shapes. A null `sweep` takes it away.
///
/// # Safety
///
/// `sweep` can be called with `user` for as long as the world has it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lobshot_world_set_sweep(
    world: Option<&mut LobshotWorld>,
    sweep: LobshotSweepFunction,
    user: *mut c_void,
) -> LobshotStatus {
    guard(|| {
        let world = required("world", world)?;
        (world.sweep, world.user) = (sweep, user);
        Ok(())
    })
}

/// How a projectile bounces: a plain reflection. It does not roll, and rests where its hops die.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LobshotBounce {
    /// The share of the speed into a surface that comes back out, from 0 to 1.
    pub restitution: f64,
    /// The share of the speed along a surface that is lost, from 0 to 1.
    pub friction: f64,
    /// The flight ends at the contact after this many bounces.
    pub max_bounces: u32,
}

impl From<LobshotBounce> for Bounce {
    fn from(given: LobshotBounce) -> Self {
        Self {
            restitution: given.restitution,
            friction: given.friction,
            max_bounces: given.max_bounces.try_into().unwrap_or(u16::MAX),
        }
    }
}

/// One point of a preview.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LobshotPreviewPoint {
    /// The projectile; at a contact, as it arrives.
    pub state: LobshotState,
    /// The surface's normal at a contact.
    pub normal: LobshotVec3,
    /// Not 0 at a contact.
    pub is_contact: i32,
}

/// Like `lobshot_game_fly`, with bounces off the world. It ends early at its last contact or its rest.
///
/// # Safety
///
/// `points` has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lobshot_game_preview(
    game: Option<&LobshotGame>,
    world: Option<&LobshotWorld>,
    bounce: LobshotBounce,
    origin: LobshotVec3,
    velocity: LobshotVec3,
    duration: f64,
    points: *mut LobshotPreviewPoint,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> LobshotStatus {
    guard(|| {
        let count = cleared("count", count)?;
        // SAFETY: the caller vouches for the array.
        let points = unsafe { room("points", points, capacity) }?;
        let flight = required("game", game)?.flight(origin, velocity, duration)?;
        let (mut obstacles, bounce) = (required("world", world)?.obstacles(), Bounce::from(bounce));
        if bounce.max_bounces > 0 {
            bounce.check()?;
        }
        let path = flight
            .preview(&mut obstacles, bounce)
            .map(|point| LobshotPreviewPoint {
                state: point.state.into(),
                normal: point.contact_normal.unwrap_or_default().into(),
                is_contact: point.contact_normal.is_some().into(),
            });
        fill(points, path, count)
    })
}
