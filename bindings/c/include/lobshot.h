// lobshot: aims projectiles in video games against the game's own step.
//
// - Lengths and times are in the game's own units: ticks in Minecraft, seconds elsewhere.
// - A call that can fail returns a LobshotStatus, and lobshot_last_message() then says why.
// - Null pointers are refused, except by the _free functions and for a world to aim in.
//   Other pointers must be valid.
// - What a _new function gives is yours until its _free. It copies what it was made from.
// - Threads may share an object for calls that take it as const.
//
// Generated from bindings/c/src by `cargo xtask schema`. Do not edit.

#ifndef LOBSHOT_H
#define LOBSHOT_H

#include <stddef.h>
#include <stdint.h>

// The version of this header's structs and functions. It changes only if one of them does;
// additions leave it as it is.
#define LOBSHOT_ABI_VERSION 1

// The most arcs that `lobshot_gun_aim_all` gives.
#define LOBSHOT_MAX_ARCS 6

// How a call ended. A positive status is an answer: there is no shot. A negative one is a fault
// in the call. Later releases may add more of each.
enum LobshotStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It worked.
  LOBSHOT_STATUS_OK = 0,
  // No direction reaches the target at this speed.
  LOBSHOT_STATUS_OUT_OF_RANGE = 1,
  // The arc needs a steeper barrel than the mount allows.
  LOBSHOT_STATUS_ABOVE_PITCH_LIMIT = 2,
  // The arc needs a lower barrel than the mount allows.
  LOBSHOT_STATUS_BELOW_PITCH_LIMIT = 3,
  // The mount cannot turn that far.
  LOBSHOT_STATUS_BEYOND_YAW_LIMIT = 4,
  // The projectile is gone before it arrives.
  LOBSHOT_STATUS_EXPIRES = 5,
  // The target is nearer than the muzzle, and no lob comes back to it.
  LOBSHOT_STATUS_TOO_CLOSE = 6,
  // There is no shot of the kind that was asked for.
  LOBSHOT_STATUS_NO_SUCH_SHOT = 7,
  // The game's step blows up on this shot, or a function of yours gave NaN.
  LOBSHOT_STATUS_UNSTABLE = 8,
  // The solver used up its budget. There may be a shot.
  LOBSHOT_STATUS_GAVE_UP = 9,
  // The turret holds its fire.
  LOBSHOT_STATUS_NOT_READY = 10,
  // An obstacle is in the way.
  LOBSHOT_STATUS_BLOCKED = 11,
  // The arc needs a faster launch than the top speed.
  LOBSHOT_STATUS_ABOVE_MAX_SPEED = 12,
  // The arc does not come down on the target, or not as steeply as was asked.
  LOBSHOT_STATUS_NOT_FROM_ABOVE = 13,
  // A number, name or code makes no sense.
  LOBSHOT_STATUS_INVALID_INPUT = -1,
  // A pointer was null.
  LOBSHOT_STATUS_NULL_POINTER = -2,
  // The array is full, and there was more to write.
  LOBSHOT_STATUS_ARRAY_TOO_SMALL = -3,
  // A bug in lobshot, caught before it reached the caller. Free the objects of that call.
  LOBSHOT_STATUS_PANIC = -4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LobshotStatus LobshotStatus;
#else
typedef int32_t LobshotStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a turret is doing. Where several apply, it is the first of these.
enum LobshotTurretState
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It has no target.
  LOBSHOT_TURRET_STATE_IDLE = 0,
  // No shot reaches the target within the projectile's lifetime.
  LOBSHOT_TURRET_STATE_OUT_OF_RANGE = 1,
  // The shot lies beyond its limits. It waits at the nearest one.
  LOBSHOT_TURRET_STATE_CANNOT_BEAR = 2,
  // It is not loaded.
  LOBSHOT_TURRET_STATE_RELOADING = 3,
  // It is loaded, and not lined up yet.
  LOBSHOT_TURRET_STATE_TURNING = 4,
  // It is loaded and lined up: a shot fired now hits.
  LOBSHOT_TURRET_STATE_READY = 5,
  // The solver found no shot, and could not show that there is none.
  LOBSHOT_TURRET_STATE_GAVE_UP = 6,
  // An obstacle is in the way of the shot.
  LOBSHOT_TURRET_STATE_BLOCKED = 7,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LobshotTurretState LobshotTurretState;
#else
typedef int32_t LobshotTurretState;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Where an acceleration comes from.
enum LobshotAccelerationKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The same everywhere.
  LOBSHOT_ACCELERATION_KIND_CONSTANT = 0,
  // A planet.
  LOBSHOT_ACCELERATION_KIND_ATTRACTOR = 1,
  // A function of yours.
  LOBSHOT_ACCELERATION_KIND_FUNCTION = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LobshotAccelerationKind LobshotAccelerationKind;
#else
typedef int32_t LobshotAccelerationKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// An arc, named by its flight time and whatever its pitch.
enum LobshotArc
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The earliest hit.
  LOBSHOT_ARC_LOW = 0,
  // The latest hit, which is the low one if there is no other.
  LOBSHOT_ARC_HIGH = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LobshotArc LobshotArc;
#else
typedef int32_t LobshotArc;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The arcs that a turret uses.
enum LobshotArcChoice
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The low arc, or the high one while the limits bar the low.
  LOBSHOT_ARC_CHOICE_PREFER_LOW = 0,
  // The high arc, or the low one while the limits or the lifetime bar the high.
  LOBSHOT_ARC_CHOICE_PREFER_HIGH = 1,
  // Only the low arc.
  LOBSHOT_ARC_CHOICE_LOW = 2,
  // Only the high arc.
  LOBSHOT_ARC_CHOICE_HIGH = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LobshotArcChoice LobshotArcChoice;
#else
typedef int32_t LobshotArcChoice;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a shot gets to its target.
enum LobshotArrival
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Without touching anything.
  LOBSHOT_ARRIVAL_DIRECT = 0,
  // After exactly `max_bounces` bounces off the world.
  LOBSHOT_ARRIVAL_AFTER_BOUNCES = 1,
  // Coming to rest there, within `max_bounces`.
  LOBSHOT_ARRIVAL_AT_REST = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LobshotArrival LobshotArrival;
#else
typedef int32_t LobshotArrival;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The part of an acceleration that acts.
enum LobshotAxis
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  LOBSHOT_AXIS_ALL = 0,
  LOBSHOT_AXIS_X = 1,
  LOBSHOT_AXIS_Y = 2,
  LOBSHOT_AXIS_Z = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LobshotAxis LobshotAxis;
#else
typedef int32_t LobshotAxis;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a gun fixes about its shots. Speeds and angles leave out what a shot inherits.
enum LobshotRequest
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The launch speed, in units per time. 0 asks for the game's own, as Minecraft's items have.
  LOBSHOT_REQUEST_SPEED = 0,
  // The elevation, in degrees above level.
  LOBSHOT_REQUEST_ANGLE = 1,
  // The flight time.
  LOBSHOT_REQUEST_TIME = 2,
  // The height of the highest point above the pivot.
  LOBSHOT_REQUEST_APEX = 3,
  // The level part of the launch speed, in units per time.
  LOBSHOT_REQUEST_LATERAL_SPEED = 4,
  // The slowest launch that hits. It takes no value.
  LOBSHOT_REQUEST_LEAST_SPEED = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LobshotRequest LobshotRequest;
#else
typedef int32_t LobshotRequest;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a target does at its last waypoint.
enum LobshotRouteEnd
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It stays there.
  LOBSHOT_ROUTE_END_STAY = 0,
  // It goes back to the first, and round again.
  LOBSHOT_ROUTE_END_LOOP = 1,
  // It is gone.
  LOBSHOT_ROUTE_END_VANISH = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LobshotRouteEnd LobshotRouteEnd;
#else
typedef int32_t LobshotRouteEnd;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// When the shots of a salvo leave.
enum LobshotSalvo
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // All in the same step.
  LOBSHOT_SALVO_AT_ONCE = 0,
  // Each turret waits for as many steps as makes the shots land together.
  LOBSHOT_SALVO_LAND_TOGETHER = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LobshotSalvo LobshotSalvo;
#else
typedef int32_t LobshotSalvo;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a game scatters its shots.
enum LobshotSpread
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The chance of a hit is not asked for.
  LOBSHOT_SPREAD_NONE = 0,
  // A normal error of direction; the amount is its standard deviation, in degrees.
  LOBSHOT_SPREAD_NORMAL = 1,
  // Evenly over a cone; the amount is its half angle, in degrees.
  LOBSHOT_SPREAD_CONE = 2,
  // Minecraft's; the amount is the inaccuracy, which is 1 for a player.
  LOBSHOT_SPREAD_MINECRAFT = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LobshotSpread LobshotSpread;
#else
typedef int32_t LobshotSpread;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The arcs that a question asks for.
enum LobshotWanted
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Every arc.
  LOBSHOT_WANTED_ALL = 0,
  // The earliest hit alone.
  LOBSHOT_WANTED_LOW = 1,
  // The latest hit alone.
  LOBSHOT_WANTED_HIGH = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LobshotWanted LobshotWanted;
#else
typedef int32_t LobshotWanted;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a game moves a projectile.
typedef struct LobshotGame LobshotGame;

// A game's rule, a barrel and a mount's limits, prepared for aiming.
typedef struct LobshotGun LobshotGun;

// A target that goes in straight lines from point to point.
typedef struct LobshotRoute LobshotRoute;

// Moves a projectile by fixed steps, from frames of any length. Its state after a given number of
// steps is the same, bit for bit, at every frame rate. It serves one call at a time.
typedef struct LobshotStepper LobshotStepper;

// A gun on a platform, with a rest direction, turning rates and a reload time.
typedef struct LobshotTurret LobshotTurret;

// What stops a shot: shapes, and a collision query of your own.
typedef struct LobshotWorld LobshotWorld;

// A point or a vector. In a 2D game z is 0.
typedef struct LobshotVec3 {
  double x;
  double y;
  double z;
} LobshotVec3;

// A projectile at one moment.
typedef struct LobshotState {
  // Where it is.
  struct LobshotVec3 position;
  // In units per time.
  struct LobshotVec3 velocity;
  // The time since the shot.
  double time;
} LobshotState;

// Writes to `out`, which starts as zero, the acceleration of a projectile in `state`. Aiming calls
// it for many trial flights, on the caller's thread, so it must depend on nothing that changes. It
// must return: no `longjmp` and no exception.
typedef void (*LobshotAccelerationFunction)(const struct LobshotState *state,
                                            void *user,
                                            struct LobshotVec3 *out);

// An acceleration on top of gravity and drag, in units per time squared. Start from one of the
// `lobshot_acceleration_` functions, then set `start_time` and `axis` if need be.
typedef struct LobshotAcceleration {
  // A `LobshotAccelerationKind`.
  int32_t kind;
  // A `LobshotAxis`.
  int32_t axis;
  // It acts strictly after this time since the shot. A negative time means from the launch.
  double start_time;
  // A constant's value, or an attractor's centre.
  struct LobshotVec3 vector;
  // An attractor's radius.
  double radius;
  // An attractor's pull at that radius.
  double surface_gravity;
  // The function.
  LobshotAccelerationFunction function;
  // Passed to the function. It must outlive every game, gun, stepper and turret that has it.
  void *user;
} LobshotAcceleration;

// A rotation. All zeros, as a field that was left out has, mean no rotation.
typedef struct LobshotQuat {
  double x;
  double y;
  double z;
  double w;
} LobshotQuat;

// A gun's pivot and its motion. Fields that are zero have no effect.
typedef struct LobshotShooter {
  // Where the barrel turns. Without a barrel, shots start here.
  struct LobshotVec3 pivot;
  // In units per time. Shots inherit it as the game says.
  struct LobshotVec3 velocity;
  // The mount's rotation. The gun's limits apply in the turned frame.
  struct LobshotQuat rotation;
  // How long from now the shot leaves. Shooter and target move on meanwhile.
  double delay;
  // Not 0 if shots inherit only the level part of the velocity.
  int32_t grounded;
} LobshotShooter;

// What is aimed at. Fields that are zero have no effect.
typedef struct LobshotTarget {
  // Where it is now.
  struct LobshotVec3 position;
  // In units per time.
  struct LobshotVec3 velocity;
  // Constant, in units per time squared.
  struct LobshotVec3 acceleration;
} LobshotTarget;

// A shot, or why there is none.
typedef struct LobshotShot {
  // Unless it is `LOBSHOT_STATUS_OK`, all but the last two fields are zero.
  LobshotStatus status;
  // The muzzle: where to spawn the projectile.
  struct LobshotVec3 origin;
  // The velocity to give it, in units per time, the inherited part included.
  struct LobshotVec3 velocity;
  // The unit vector along the barrel.
  struct LobshotVec3 direction;
  // The barrel's pitch, in the game's own convention.
  double pitch_deg;
  // Its yaw, likewise.
  double yaw_deg;
  // The time from the shot to the hit.
  double flight_time;
  // Out of range: by how far.
  double short_by;
  // Out of range: the least speed that hits, or 0 if none does. Above the top speed: the speed
  // that the arc needs.
  double speed_needed;
} LobshotShot;

// A batch's answer for one target.
typedef struct LobshotBatchShot {
  // The launch velocity, in units per time; zero if there is no shot.
  struct LobshotVec3 velocity;
  // The time from the shot to the hit; -1 if there is no shot. `lobshot_gun_ask_batch` says why.
  double flight_time;
} LobshotBatchShot;

// The settings that projects change most. A game file can set these and all others.
typedef struct LobshotGameSettings {
  // The length of a step.
  double dt;
  // The size of gravity, in units per time squared.
  double gravity;
  // Against gravity. Changing it replaces the game's convention for pitch and yaw.
  struct LobshotVec3 up;
  // The number in the game's own drag or damping setting.
  double drag;
  // What the engine adds to that unasked, such as Godot's project-wide 0.1.
  double hidden_drag;
  // A further acceleration of -k |v| v, with k per unit of length.
  double quadratic_drag;
  // The velocity of the air, in units per time.
  struct LobshotVec3 wind;
  // The engine's speed limit, in units per time; 0 for none.
  double speed_cap;
  // The share of the shooter's velocity that a shot inherits.
  double inherit;
  // The time after which a projectile is gone; 0 for never.
  double lifetime;
  // How many equal parts a step has.
  uint32_t substeps;
} LobshotGameSettings;

// A gun's settings. Start from `lobshot_gun_defaults`.
typedef struct LobshotGunSettings {
  // A `LobshotRequest`.
  int32_t request;
  // The speed, angle, time or height that the request fixes.
  double value;
  // The distance from the pivot to where shots start.
  double barrel;
  // The lowest elevation: positive up, whatever the game calls pitch.
  double min_pitch_deg;
  // The highest elevation.
  double max_pitch_deg;
  // The first allowed yaw, as the game counts it. 170 to 190 spans the half turn.
  double min_yaw_deg;
  // The last allowed yaw.
  double max_yaw_deg;
  // The largest miss that counts as a hit; 0 for the usual 1e-6, or 1e-3 in ROUNDS.
  double tolerance;
} LobshotGunSettings;

// How a projectile bounces: a plain reflection. It does not roll, and rests where its hops die.
typedef struct LobshotBounce {
  // The share of the speed into a surface that comes back out, from 0 to 1.
  double restitution;
  // The share of the speed along a surface that is lost, from 0 to 1.
  double friction;
  // The flight ends at the contact after this many bounces.
  uint32_t max_bounces;
} LobshotBounce;

// What a shot must meet, beside the gun's limits. The advice in a refusal meets it too. Fields
// that are zero have no effect.
typedef struct LobshotQuestion {
  // A `LobshotRequest`. A speed of 0 asks for the gun's own request.
  int32_t request;
  // A `LobshotWanted`.
  int32_t arcs;
  // The speed, angle, time or height that the request fixes.
  double value;
  // The fastest that a shot may leave the barrel.
  double max_speed;
  // With `from_above`: the angle below level that the shot must come down more steeply than.
  double descent_deg;
  // How it bounces, unless it arrives directly.
  struct LobshotBounce bounce;
  // How wide the spread is.
  double spread_amount;
  // For the chance of a hit: the size of a box round the target.
  struct LobshotVec3 target_size;
  // Or the radius of a ball round it.
  double target_radius;
  // A `LobshotArrival`.
  int32_t arrival;
  // A `LobshotSpread`.
  int32_t spread;
  // Not 0 to refuse an arc that is not coming down as it arrives.
  int32_t from_above;
  // Not 0 to skip `short_by` and `speed_needed`, which take searches of their own.
  int32_t without_figures;
} LobshotQuestion;

// One arc of an answer.
typedef struct LobshotAnswer {
  // The shot, or why there is none.
  struct LobshotShot shot;
  // Beyond a limit of the mount: the elevation or yaw that the arc needs.
  double angle_needed_deg;
  // Blocked: where the projectile's centre is when it touches.
  struct LobshotVec3 blocked_at;
  // With a spread: the share of such shots that hit the target's body.
  double hit_chance;
} LobshotAnswer;

// Called after each step, for the game's test for hits. Returning anything but 0 ends the frame
// there. It must return, and must not free the stepper; other calls on that stepper are refused.
typedef int32_t (*LobshotStepFunction)(const struct LobshotState *from,
                                       const struct LobshotState *to,
                                       void *user);

// A stepper as it is now.
typedef struct LobshotStepperView {
  // The projectile after the last whole step: what the game's logic should use.
  struct LobshotState state;
  // Where to draw it: on its path at the frame's own time.
  struct LobshotVec3 drawn_position;
  // The number of steps taken.
  uint32_t steps;
  // 1 once it has expired, or the game's step has stopped giving finite numbers.
  int32_t has_ended;
} LobshotStepperView;

// A turret's settings. A field that is zero has its default.
typedef struct LobshotTurretSettings {
  // Where the pivot is, in the platform's own axes.
  struct LobshotVec3 place;
  // Turns the base on the platform, as for a turret on a wall.
  struct LobshotQuat tilt;
  // The rest direction, as the game's yaw. The gun's yaw limits count from here.
  double facing_deg;
  // In degrees per time; 0 turns at once.
  double traverse_rate_deg;
  // In degrees per time; 0 elevates at once.
  double elevation_rate_deg;
  // The time from one shot until the next is loaded.
  double reload;
  // Makes each reload longer by a random time of up to this.
  double reload_jitter;
  // How long the other arc must stay the better one before it is taken; 0 for two seconds.
  double patience;
  // The standard deviation of the shots' direction.
  double error_angle_deg;
  // The standard deviation of their speed, as a share of it.
  double error_speed_share;
  // Seeds the errors and the reloads. Give each turret its own.
  uint64_t seed;
  // A `LobshotArcChoice`.
  int32_t arcs;
} LobshotTurretSettings;

// What carries a turret, as it is now. Fields that are zero have no effect.
typedef struct LobshotPlatform {
  // The point that it turns around, and from which turrets' places are measured.
  struct LobshotVec3 position;
  // Its rotation.
  struct LobshotQuat rotation;
  // In units per time.
  struct LobshotVec3 velocity;
  // Its angular velocity in the world's axes, in radians per time.
  struct LobshotVec3 spin;
} LobshotPlatform;

// A turret as it is now.
typedef struct LobshotTurretView {
  // What it is doing.
  LobshotTurretState state;
  // The barrel's elevation on its base.
  double pitch_deg;
  // The barrel's yaw from the rest direction.
  double yaw_deg;
  // The unit vector along the barrel, in the platform's own axes.
  struct LobshotVec3 direction;
  // The muzzle, in the platform's own axes.
  struct LobshotVec3 muzzle;
  // From 0 to 1, which is loaded.
  double reload_progress;
  // The time that it still needs to line up; -1 if it cannot bear on a target.
  double turning_time;
  // The flight time of a shot fired now; -1 if it cannot bear on a target.
  double flight_time;
} LobshotTurretView;

// A projectile for the game to spawn.
typedef struct LobshotLaunch {
  // The muzzle.
  struct LobshotVec3 origin;
  // In units per time, with what it inherits and with the turret's error.
  struct LobshotVec3 velocity;
  // The time until it reaches the target.
  double flight_time;
} LobshotLaunch;

// Your own collision query: how far along its way a sphere of `radius` first touches something,
// from 0 to 1, or a negative number if it does not. Bounces and shots at the ground need the
// surface's `normal` too. It should leave out the shooter and the target's body. It is called on
// the caller's thread, and must return: no `longjmp` and no exception.
typedef double (*LobshotSweepFunction)(const struct LobshotVec3 *from,
                                       const struct LobshotVec3 *to,
                                       double radius,
                                       void *user,
                                       struct LobshotVec3 *normal);

// One point of a preview.
typedef struct LobshotPreviewPoint {
  // The projectile; at a contact, as it arrives.
  struct LobshotState state;
  // The surface's normal at a contact.
  struct LobshotVec3 normal;
  // Not 0 at a contact.
  int32_t is_contact;
} LobshotPreviewPoint;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The `LOBSHOT_ABI_VERSION` that the library was built with. Compare the two after loading it.
uint32_t lobshot_abi_version(void);

// The library's release, such as "0.1.0". The text is never freed.
const char *lobshot_version(void);

// The same acceleration everywhere, from the launch.
struct LobshotAcceleration lobshot_acceleration_constant(struct LobshotVec3 vector);

// A planet. It pulls by the inverse square of the distance outside `radius`, and in proportion to
// the distance inside.
struct LobshotAcceleration lobshot_acceleration_attractor(struct LobshotVec3 centre,
                                                          double radius,
                                                          double surface_gravity);

// A function of time, position and velocity, from the launch. `user` may be null.
struct LobshotAcceleration lobshot_acceleration_function(LobshotAccelerationFunction function,
                                                         void *user);

// Aims on one arc, a `LobshotArc`. The status is also the shot's own.
LobshotStatus lobshot_gun_aim(const struct LobshotGun *gun,
                              const struct LobshotShooter *shooter,
                              const struct LobshotTarget *target,
                              int32_t arc,
                              struct LobshotShot *shot);

// Writes every arc in order of flight time, each with its own status, and their number to `count`.
// A moving target can have more than two. The call's status is `LOBSHOT_STATUS_OK` if one can be
// fired, and otherwise says why the earliest cannot, or why there is none.
//
// Requires: `shots` has room for `capacity`. `LOBSHOT_MAX_ARCS` is always enough.
LobshotStatus lobshot_gun_aim_all(const struct LobshotGun *gun,
                                  const struct LobshotShooter *shooter,
                                  const struct LobshotTarget *target,
                                  struct LobshotShot *shots,
                                  size_t capacity,
                                  size_t *count);

// Aims at many targets on one `LobshotArc`, with SIMD where the rule allows. The answers have the
// bits of `lobshot_gun_aim`. A target without a shot does not fail the call.
//
// Requires: `targets` and `shots` each hold `count`, and do not overlap.
LobshotStatus lobshot_gun_aim_batch(const struct LobshotGun *gun,
                                    const struct LobshotShooter *shooter,
                                    const struct LobshotTarget *targets,
                                    size_t count,
                                    int32_t arc,
                                    struct LobshotBatchShot *shots);

// Makes the preset called `name`, such as "godot". `lobshot games` lists them.
//
// Requires: `name` ends in a zero.
LobshotStatus lobshot_game_new(const char *name, struct LobshotGame **out);

// Makes a game from the text of a game file, such as `lobshot fit` writes.
//
// Requires: `toml` ends in a zero.
LobshotStatus lobshot_game_new_from_toml(const char *toml, struct LobshotGame **out);

// Frees a game. What was made from it lives on.
void lobshot_game_free(struct LobshotGame *game);

// Reads a game's settings.
LobshotStatus lobshot_game_get_settings(const struct LobshotGame *game,
                                        struct LobshotGameSettings *settings);

// Changes a game's settings. If one is invalid, the game stays as it was.
LobshotStatus lobshot_game_set_settings(struct LobshotGame *game,
                                        const struct LobshotGameSettings *settings);

// Adds an acceleration to a game, for the guns and steppers that are made from it afterwards.
//
// Requires: Its function and `user`, if it has them, outlive the game and what is made from it.
LobshotStatus lobshot_game_add_acceleration(struct LobshotGame *game,
                                            const struct LobshotAcceleration *acceleration);

// Writes a projectile's path, for drawing: the launch, each whole step, and the end after
// `duration`. `count` becomes the number written; `duration / dt + 2` points are room enough.
//
// Requires: `points` has room for `capacity`.
LobshotStatus lobshot_game_fly(const struct LobshotGame *game,
                               struct LobshotVec3 origin,
                               struct LobshotVec3 velocity,
                               double duration,
                               struct LobshotState *points,
                               size_t capacity,
                               size_t *count);

// A gun with the game's own speed, no barrel and no limits.
struct LobshotGunSettings lobshot_gun_defaults(void);

// Prepares a gun. Make it once, and aim with it as often as you like.
LobshotStatus lobshot_gun_new(const struct LobshotGame *game,
                              const struct LobshotGunSettings *settings,
                              struct LobshotGun **out);

// Frees a gun. Turrets that were made with it live on.
void lobshot_gun_free(struct LobshotGun *gun);

// Answers a question in a `world`, which may be null for empty air. Writes the arcs in order of
// flight time, or one refusal if there is no arc at all, and their number to `count`. The call's
// status is `LOBSHOT_STATUS_OK` if one can be fired, and otherwise that of the first.
//
// Requires: `answers` has room for `capacity`. `LOBSHOT_MAX_ARCS` is always enough.
LobshotStatus lobshot_gun_ask(const struct LobshotGun *gun,
                              const struct LobshotQuestion *question,
                              const struct LobshotWorld *world,
                              const struct LobshotShooter *shooter,
                              const struct LobshotTarget *target,
                              struct LobshotAnswer *answers,
                              size_t capacity,
                              size_t *count);

// Like `lobshot_gun_ask`, for a target on a route.
//
// Requires: `answers` has room for `capacity`.
LobshotStatus lobshot_gun_ask_route(const struct LobshotGun *gun,
                                    const struct LobshotQuestion *question,
                                    const struct LobshotWorld *world,
                                    const struct LobshotShooter *shooter,
                                    const struct LobshotRoute *route,
                                    struct LobshotAnswer *answers,
                                    size_t capacity,
                                    size_t *count);

// Asks one question of many targets, with SIMD where the rule allows. Each target gets the earliest
// of the arcs asked for that can be fired, or else its first refusal, with the bits of
// `lobshot_gun_ask`. A target without a shot does not fail the call.
//
// Requires: `targets` and `answers` each hold `count`, and do not overlap.
LobshotStatus lobshot_gun_ask_batch(const struct LobshotGun *gun,
                                    const struct LobshotQuestion *question,
                                    const struct LobshotWorld *world,
                                    const struct LobshotShooter *shooter,
                                    const struct LobshotTarget *targets,
                                    size_t count,
                                    struct LobshotAnswer *answers);

// Makes a target that is at the first of `points` now, and walks through them at `speed`. `end` is
// a `LobshotRouteEnd`.
//
// Requires: `points` holds `count`.
LobshotStatus lobshot_route_new(const struct LobshotVec3 *points,
                                size_t count,
                                double speed,
                                int32_t end,
                                struct LobshotRoute **out);

// Makes a target of a projectile that is launched now, and is gone after `duration`. Its waypoints
// are its positions at whole steps.
LobshotStatus lobshot_route_new_flight(const struct LobshotGame *game,
                                       struct LobshotVec3 origin,
                                       struct LobshotVec3 velocity,
                                       double duration,
                                       struct LobshotRoute **out);

// Frees a route.
void lobshot_route_free(struct LobshotRoute *route);

// Moves the target on by `time`.
LobshotStatus lobshot_route_advance(struct LobshotRoute *route, double time);

// Where the target is `time` from now.
LobshotStatus lobshot_route_position(const struct LobshotRoute *route,
                                     double time,
                                     struct LobshotVec3 *position);

// Why this thread's last call that did not give `LOBSHOT_STATUS_OK` ended as it did, in UTF-8.
// Never null. The text lasts until the thread's next such call, or its end.
const char *lobshot_last_message(void);

// Makes a projectile at its launch.
LobshotStatus lobshot_stepper_new(const struct LobshotGame *game,
                                  struct LobshotVec3 origin,
                                  struct LobshotVec3 velocity,
                                  struct LobshotStepper **out);

// Frees a stepper.
void lobshot_stepper_free(struct LobshotStepper *stepper);

// Bounds the work of one frame: 256 steps by default, and at least 1. What a long frame leaves
// over is taken in later frames.
//
// Requires: `stepper` has not been freed.
LobshotStatus lobshot_stepper_set_max_steps_per_frame(struct LobshotStepper *stepper,
                                                      uint32_t steps);

// Lets `frame_time` times `simulation_speed` pass.
//
// Requires: `stepper` has not been freed.
LobshotStatus lobshot_stepper_advance(struct LobshotStepper *stepper,
                                      double frame_time,
                                      double simulation_speed);

// Like `lobshot_stepper_advance`, and calls `on_step` after each step. `user` may be null.
//
// Requires: `on_step` can be called with `user`.
LobshotStatus lobshot_stepper_advance_with(struct LobshotStepper *stepper,
                                           double frame_time,
                                           double simulation_speed,
                                           LobshotStepFunction on_step,
                                           void *user);

// Adds an acceleration in mid-flight. Every machine that does so before its `start_time` gets the
// same path. One whose start has passed is refused.
//
// Requires: Its function and `user`, if it has them, outlive the stepper.
LobshotStatus lobshot_stepper_schedule(struct LobshotStepper *stepper,
                                       const struct LobshotAcceleration *acceleration);

// Reads a stepper.
//
// Requires: `stepper` has not been freed.
LobshotStatus lobshot_stepper_view(const struct LobshotStepper *stepper,
                                   struct LobshotStepperView *view);

// Makes a loaded turret at rest. Its barrel and its limits are the gun's.
LobshotStatus lobshot_turret_new(const struct LobshotGun *gun,
                                 const struct LobshotTurretSettings *settings,
                                 struct LobshotTurret **out);

// Frees a turret.
void lobshot_turret_free(struct LobshotTurret *turret);

// Lets `dt` pass, in which the turret reloads and turns. `platform` and `target` are as they are
// at the end of that time, so call it after moving them.
LobshotStatus lobshot_turret_track(struct LobshotTurret *turret,
                                   double dt,
                                   const struct LobshotPlatform *platform,
                                   const struct LobshotTarget *target);

// Like `lobshot_turret_track`, among obstacles. The turret takes the other arc if that one is clear,
// and is otherwise blocked. It is only ready once the shot that it would fire has been swept.
LobshotStatus lobshot_turret_track_around(struct LobshotTurret *turret,
                                          double dt,
                                          const struct LobshotPlatform *platform,
                                          const struct LobshotTarget *target,
                                          const struct LobshotWorld *world);

// Like `lobshot_turret_track_around`, for a target on a route.
LobshotStatus lobshot_turret_track_route(struct LobshotTurret *turret,
                                         double dt,
                                         const struct LobshotPlatform *platform,
                                         const struct LobshotRoute *route,
                                         const struct LobshotWorld *world);

// Lets `dt` pass without a target: the turret reloads, and turns back to its rest direction.
LobshotStatus lobshot_turret_rest(struct LobshotTurret *turret, double dt);

// Changes the `LobshotArcChoice`, from the next step on.
LobshotStatus lobshot_turret_set_arcs(struct LobshotTurret *turret, int32_t arcs);

// Reads a turret.
LobshotStatus lobshot_turret_view(const struct LobshotTurret *turret,
                                  struct LobshotTurretView *view);

// Fires if the turret is ready, and otherwise gives `LOBSHOT_STATUS_NOT_READY`.
LobshotStatus lobshot_turret_fire(struct LobshotTurret *turret, struct LobshotLaunch *launch);

// Like `lobshot_turret_fire`, if a salvo has ordered the turret and its moment has come.
LobshotStatus lobshot_turret_fire_if_ordered(struct LobshotTurret *turret,
                                             struct LobshotLaunch *launch);

// Orders each ready turret to fire in a `LobshotSalvo`, and writes their number to `ordered`.
// Collect the shots with `lobshot_turret_fire_if_ordered`, in this step and those that follow.
//
// Requires: `turrets` holds `count` turrets.
LobshotStatus lobshot_salvo_order(struct LobshotTurret *const *turrets,
                                  size_t count,
                                  int32_t salvo,
                                  size_t *ordered);

// Makes a world without obstacles, for a projectile of this radius. A touch within
// `arrival_distance` of the target counts as arriving; with 0, one within the radius does, and one
// on the ground just before a target that lies on it.
LobshotStatus lobshot_world_new(double radius, double arrival_distance, struct LobshotWorld **out);

// Frees a world.
void lobshot_world_free(struct LobshotWorld *world);

// Adds the box between two opposite corners.
LobshotStatus lobshot_world_add_box(struct LobshotWorld *world,
                                    struct LobshotVec3 corner,
                                    struct LobshotVec3 opposite);

// Adds a ball, which stops only shots from outside.
LobshotStatus lobshot_world_add_sphere(struct LobshotWorld *world,
                                       struct LobshotVec3 centre,
                                       double radius);

// Adds the endless plane that faces `up`, at `height` along it.
LobshotStatus lobshot_world_add_ground(struct LobshotWorld *world,
                                       struct LobshotVec3 up,
                                       double height);

// Adds hills: rows of `columns` heights above `corner`, `spacing` apart, measured along `up`, which
// is one of the axes. A row runs along the first of the other two axes. A 2D game has one row.
//
// Requires: `heights` holds `count`.
LobshotStatus lobshot_world_add_terrain(struct LobshotWorld *world,
                                        struct LobshotVec3 corner,
                                        struct LobshotVec3 up,
                                        double spacing,
                                        size_t columns,
                                        const double *heights,
                                        size_t count);

// Sets your own query, beside the shapes. A null `sweep` takes it away.
//
// Requires: `sweep` can be called with `user` for as long as the world has it.
LobshotStatus lobshot_world_set_sweep(struct LobshotWorld *world,
                                      LobshotSweepFunction sweep,
                                      void *user);

// Like `lobshot_game_fly`, with bounces off the world. It ends early at its last contact or its rest.
//
// Requires: `points` has room for `capacity`.
LobshotStatus lobshot_game_preview(const struct LobshotGame *game,
                                   const struct LobshotWorld *world,
                                   struct LobshotBounce bounce,
                                   struct LobshotVec3 origin,
                                   struct LobshotVec3 velocity,
                                   double duration,
                                   struct LobshotPreviewPoint *points,
                                   size_t capacity,
                                   size_t *count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* LOBSHOT_H */
