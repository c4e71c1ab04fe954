// lobshot for C#. It needs the native library lobshot_c of the same release, and nothing else.
//
// Lengths and times are in the game's own units: ticks in Minecraft, seconds elsewhere. That there
// is no shot is an answer, not an exception; bad input throws ArgumentException.

using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Lobshot
{
    // The fields of these structs are at the end of the file.
    public partial struct Vec3
    {
        public Vec3(double x, double y, double z = 0) { X = x; Y = y; Z = z; }

        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");

#if UNITY_5_3_OR_NEWER
        public static implicit operator Vec3(UnityEngine.Vector2 v) => new Vec3(v.x, v.y);
        public static implicit operator Vec3(UnityEngine.Vector3 v) => new Vec3(v.x, v.y, v.z);
        public static implicit operator UnityEngine.Vector2(Vec3 v) =>
            new UnityEngine.Vector2((float)v.X, (float)v.Y);
        public static implicit operator UnityEngine.Vector3(Vec3 v) =>
            new UnityEngine.Vector3((float)v.X, (float)v.Y, (float)v.Z);
#elif GODOT
        public static implicit operator Vec3(Godot.Vector2 v) => new Vec3(v.X, v.Y);
        public static implicit operator Vec3(Godot.Vector3 v) => new Vec3(v.X, v.Y, v.Z);
        public static implicit operator Godot.Vector2(Vec3 v) =>
            new Godot.Vector2((float)v.X, (float)v.Y);
        public static implicit operator Godot.Vector3(Vec3 v) =>
            new Godot.Vector3((float)v.X, (float)v.Y, (float)v.Z);
#endif
    }

    public partial struct Quat
    {
        public Quat(double x, double y, double z, double w) { X = x; Y = y; Z = z; W = w; }

#if UNITY_5_3_OR_NEWER
        public static implicit operator Quat(UnityEngine.Quaternion q) =>
            new Quat(q.x, q.y, q.z, q.w);
#elif GODOT
        public static implicit operator Quat(Godot.Quaternion q) => new Quat(q.X, q.Y, q.Z, q.W);
#endif
    }

    public partial struct Shooter
    {
        public Shooter(Vec3 pivot, Vec3 velocity = default(Vec3)) : this()
        {
            Pivot = pivot;
            Velocity = velocity;
        }
    }

    public partial struct Target
    {
        public Target(Vec3 position, Vec3 velocity = default(Vec3)) : this()
        {
            Position = position;
            Velocity = velocity;
        }
    }

    public partial struct Shot
    {
        public bool Hits => Status == Status.Ok;
    }

    public partial struct BatchShot
    {
        public bool Hits => FlightTime >= 0;
    }

    public partial struct Answer
    {
        public bool Hits => Shot.Hits;
    }

    public partial struct Question
    {
        /// <summary>A question with another request than the gun's own.</summary>
        public Question(Request request, double value = 0) : this()
        {
            Request = request;
            Value = value;
        }
    }

    public partial struct GunSettings
    {
        /// <summary>No barrel and no limits. A speed of 0 asks for the game's own.</summary>
        public GunSettings(Request request, double value = 0)
        {
            this = Native.lobshot_gun_defaults();
            Request = request;
            Value = value;
        }
    }

    /// <summary>The native library.</summary>
    public static class Library
    {
        /// <summary>Its release, such as "0.1.0".</summary>
        public static string Version => Native.Text(Native.lobshot_version());

        /// <summary>Why this thread's last call without a shot had none, in words.</summary>
        public static string LastMessage => Native.Text(Native.lobshot_last_message());
    }

    /// <summary>An acceleration on top of gravity and drag, in units per time squared.</summary>
    public sealed class Acceleration
    {
        internal RawAcceleration Raw;
        readonly Func<State, Vec3> function;
        // Weak: whatever uses this acceleration keeps it alive.
        GCHandle self;

        Acceleration(RawAcceleration raw) { Raw = raw; }

        Acceleration(Func<State, Vec3> function)
        {
            this.function = function ?? throw new ArgumentNullException(nameof(function));
            self = GCHandle.Alloc(this, GCHandleType.Weak);
            Raw = Native.lobshot_acceleration_function(Caller, GCHandle.ToIntPtr(self));
        }

        ~Acceleration() { if (self.IsAllocated) self.Free(); }

        /// <summary>The time after the shot at which it starts. By default, the launch.</summary>
        public double StartTime { get => Raw.StartTime; set => Raw.StartTime = value; }

        public Axis Axis { get => Raw.Axis; set => Raw.Axis = value; }

        public static Acceleration Constant(Vec3 vector) =>
            new Acceleration(Native.lobshot_acceleration_constant(vector));

        /// <summary>A planet, which pulls with surfaceGravity at its radius.</summary>
        public static Acceleration Attractor(Vec3 centre, double radius, double surfaceGravity) =>
            new Acceleration(Native.lobshot_acceleration_attractor(centre, radius, surfaceGravity));

        /// <summary>Aiming calls it for many trial flights, so it must depend on the state alone.</summary>
        public static Acceleration Function(Func<State, Vec3> function) => new Acceleration(function);

        static readonly Native.LobshotAccelerationFunction CallDelegate = Call;
        static readonly IntPtr Caller = Marshal.GetFunctionPointerForDelegate(CallDelegate);

#if UNITY_5_3_OR_NEWER
        [AOT.MonoPInvokeCallback(typeof(Native.LobshotAccelerationFunction))]
#endif
        static void Call(ref State state, IntPtr user, ref Vec3 result)
        {
            result = new Vec3(double.NaN, double.NaN, double.NaN);
            if (Native.Thrown != null) return;
            try { result = ((Acceleration)GCHandle.FromIntPtr(user).Target).function(state); }
            catch (Exception error) { Native.Thrown = ExceptionDispatchInfo.Capture(error); }
        }
    }

    /// <summary>An object of the library. Dispose frees it at once; otherwise the collector does.</summary>
    public abstract class NativeObject : SafeHandle
    {
        // The library holds pointers to these.
        readonly List<Acceleration> accelerations = new List<Acceleration>();

        internal NativeObject(NativeObject madeFrom) : base(IntPtr.Zero, true)
        {
            if (madeFrom != null) accelerations.AddRange(madeFrom.accelerations);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        internal void Keep(Acceleration acceleration) => accelerations.Add(acceleration);

        internal static T Required<T>(T value, string name) where T : class =>
            value ?? throw new ArgumentNullException(name);
    }

    /// <summary>How a game moves a projectile. What is made from it copies its settings.</summary>
    public sealed class Game : NativeObject
    {
        /// <summary>A preset, such as "unity" or "godot-2d".</summary>
        public Game(string name) : this()
        {
            Native.Check(Native.lobshot_game_new(Native.Bytes(name, nameof(name)), out handle));
        }

        Game() : base(null)
        {
            if (Native.lobshot_abi_version() != Native.LOBSHOT_ABI_VERSION)
                throw new NotSupportedException($"Lobshot.cs does not fit lobshot {Library.Version}");
        }

        /// <summary>The game that the text of a game file describes.</summary>
        public static Game FromToml(string toml)
        {
            var game = new Game();
            byte[] text = Native.Bytes(toml, nameof(toml));
            Native.Check(Native.lobshot_game_new_from_toml(text, out game.handle));
            return game;
        }

        /// <summary>The length of a step.</summary>
        public double Dt { get => Get().Dt; set { var s = Get(); s.Dt = value; Set(s); } }

        public uint Substeps { get => Get().Substeps; set { var s = Get(); s.Substeps = value; Set(s); } }

        /// <summary>The size of gravity.</summary>
        public double Gravity { get => Get().Gravity; set { var s = Get(); s.Gravity = value; Set(s); } }

        /// <summary>Changing it replaces the game's convention for pitch and yaw.</summary>
        public Vec3 Up { get => Get().Up; set { var s = Get(); s.Up = value; Set(s); } }

        /// <summary>The number in the game's own drag or damping setting.</summary>
        public double Drag { get => Get().Drag; set { var s = Get(); s.Drag = value; Set(s); } }

        /// <summary>What the engine adds to Drag unasked, such as Godot's project-wide 0.1.</summary>
        public double HiddenDrag { get => Get().HiddenDrag; set { var s = Get(); s.HiddenDrag = value; Set(s); } }

        /// <summary>A further acceleration of -k |v| v.</summary>
        public double QuadraticDrag { get => Get().QuadraticDrag; set { var s = Get(); s.QuadraticDrag = value; Set(s); } }

        public Vec3 Wind { get => Get().Wind; set { var s = Get(); s.Wind = value; Set(s); } }

        /// <summary>0 for none.</summary>
        public double SpeedCap { get => Get().SpeedCap; set { var s = Get(); s.SpeedCap = value; Set(s); } }

        /// <summary>The share of the shooter's velocity that a shot inherits.</summary>
        public double Inherit { get => Get().Inherit; set { var s = Get(); s.Inherit = value; Set(s); } }

        /// <summary>The time after which a projectile is gone; 0 for never.</summary>
        public double Lifetime { get => Get().Lifetime; set { var s = Get(); s.Lifetime = value; Set(s); } }

        /// <summary>Adds an acceleration, for the guns and steppers that are made afterwards.</summary>
        public void Add(Acceleration acceleration)
        {
            Required(acceleration, nameof(acceleration));
            Native.Check(Native.lobshot_game_add_acceleration(this, ref acceleration.Raw));
            Keep(acceleration);
        }

        /// <summary>
        /// Writes a path for drawing, as far as it fits: the launch, each whole step, and the end.
        /// Gives the number of points written.
        /// </summary>
        public int Fly(Vec3 origin, Vec3 velocity, double duration, State[] points)
        {
            var room = (UIntPtr)Required(points, nameof(points)).Length;
            UIntPtr count;
            Status status = Native.lobshot_game_fly(this, origin, velocity, duration, points, room, out count);
            Native.Check(status == Status.ArrayTooSmall ? Status.Ok : status);
            return (int)count;
        }

        /// <summary>Like Fly, with bounces off the world. It ends early at its last contact or its rest.</summary>
        public int Preview(World world, Bounce bounce, Vec3 origin, Vec3 velocity, double duration, PreviewPoint[] points)
        {
            var room = (UIntPtr)Required(points, nameof(points)).Length;
            UIntPtr count;
            Status status = Native.lobshot_game_preview(this, world, bounce, origin, velocity, duration, points, room, out count);
            Native.Check(status == Status.ArrayTooSmall ? Status.Ok : status);
            return (int)count;
        }

        RawGameSettings Get()
        {
            RawGameSettings settings;
            Native.Check(Native.lobshot_game_get_settings(this, out settings));
            return settings;
        }

        void Set(RawGameSettings settings) =>
            Native.Check(Native.lobshot_game_set_settings(this, ref settings));

        protected override bool ReleaseHandle() { Native.lobshot_game_free(handle); return true; }
    }

    /// <summary>A game's rule, a barrel and limits, prepared for aiming. Threads may share it.</summary>
    public sealed class Gun : NativeObject
    {
        public Gun(Game game, double speed) : this(game, new GunSettings(Request.Speed, speed)) { }

        public Gun(Game game, GunSettings settings) : base(Required(game, nameof(game)))
        {
            Native.Check(Native.lobshot_gun_new(game, ref settings, out handle));
        }

        /// <summary>Aims on one arc. It makes no garbage.</summary>
        public Shot Aim(Shooter shooter, Target target, Arc arc = Arc.Low)
        {
            Shot shot;
            Native.Check(Native.lobshot_gun_aim(this, ref shooter, ref target, (int)arc, out shot));
            return shot;
        }

        /// <summary>Every arc in order of flight time, each with its status; none if out of range.</summary>
        public Shot[] AimAll(Shooter shooter, Target target)
        {
            var shots = new Shot[Native.LOBSHOT_MAX_ARCS];
            UIntPtr room = (UIntPtr)shots.Length, count;
            Native.Check(Native.lobshot_gun_aim_all(this, ref shooter, ref target, shots, room, out count));
            Array.Resize(ref shots, (int)count);
            return shots;
        }

        /// <summary>Aims at each target, and writes the answer to the same place in shots.</summary>
        public void AimBatch(Shooter shooter, Target[] targets, BatchShot[] shots, Arc arc = Arc.Low)
        {
            int count = Required(targets, nameof(targets)).Length;
            if (Required(shots, nameof(shots)).Length < count)
                throw new ArgumentException($"{count} targets need room for as many shots", nameof(shots));
            if (count > 0)
                Native.Check(Native.lobshot_gun_aim_batch(this, ref shooter, targets, (UIntPtr)count, (int)arc, shots));
        }

        /// <summary>The arcs in order of flight time, or one refusal if there is no arc at all.</summary>
        public Answer[] Ask(Question question, Shooter shooter, Target target, World world = null)
        {
            var answers = new Answer[Native.LOBSHOT_MAX_ARCS];
            UIntPtr room = (UIntPtr)answers.Length, count;
            Native.Check(Native.lobshot_gun_ask(
                this, ref question, world ?? World.Empty, ref shooter, ref target, answers, room, out count));
            Array.Resize(ref answers, (int)count);
            return answers;
        }

        public Answer[] Ask(Question question, Shooter shooter, Route route, World world = null)
        {
            var answers = new Answer[Native.LOBSHOT_MAX_ARCS];
            UIntPtr room = (UIntPtr)answers.Length, count;
            Native.Check(Native.lobshot_gun_ask_route(
                this, ref question, world ?? World.Empty, ref shooter, route, answers, room, out count));
            Array.Resize(ref answers, (int)count);
            return answers;
        }

        /// <summary>Writes each target's earliest shot, or else its refusal, to the same place in answers.</summary>
        public void AskBatch(Question question, Shooter shooter, Target[] targets, Answer[] answers, World world = null)
        {
            int count = Required(targets, nameof(targets)).Length;
            if (Required(answers, nameof(answers)).Length < count)
                throw new ArgumentException($"{count} targets need room for as many answers", nameof(answers));
            if (count > 0)
                Native.Check(Native.lobshot_gun_ask_batch(
                    this, ref question, world ?? World.Empty, ref shooter, targets, (UIntPtr)count, answers));
        }

        protected override bool ReleaseHandle() { Native.lobshot_gun_free(handle); return true; }
    }

    /// <summary>
    /// How far along its way a sphere first touches something, from 0 to 1, or a negative number if it
    /// does not. Bounces and shots at the ground need the surface's normal too.
    /// </summary>
    public delegate double Sweep(Vec3 from, Vec3 to, double radius, out Vec3 normal);

    /// <summary>What stops a shot: shapes, and a collision query of your own.</summary>
    public sealed class World : NativeObject
    {
        internal static readonly World Empty = new World();
        Sweep sweep;
        // Weak: a call that uses this world keeps it alive.
        GCHandle self;

        /// <summary>For a projectile of this radius. A touch within arrivalDistance of the target arrives.</summary>
        public World(double radius = 0, double arrivalDistance = 0) : base(null)
        {
            Native.Check(Native.lobshot_world_new(radius, arrivalDistance, out handle));
            self = GCHandle.Alloc(this, GCHandleType.Weak);
        }

        public void AddBox(Vec3 corner, Vec3 opposite) => Native.Check(Native.lobshot_world_add_box(this, corner, opposite));

        public void AddSphere(Vec3 centre, double radius) => Native.Check(Native.lobshot_world_add_sphere(this, centre, radius));

        /// <summary>The plane that faces up, at this height along it.</summary>
        public void AddGround(Vec3 up, double height) => Native.Check(Native.lobshot_world_add_ground(this, up, height));

        /// <summary>Rows of heights above the corner. With y up, a row runs along x and the rows follow along z.</summary>
        public void AddTerrain(Vec3 corner, Vec3 up, double spacing, int columns, double[] heights) =>
            Native.Check(Native.lobshot_world_add_terrain(this, corner, up, spacing, (UIntPtr)Math.Max(columns, 0),
                heights, (UIntPtr)Required(heights, nameof(heights)).Length));

        /// <summary>Your own query, beside the shapes. It may not change this world.</summary>
        public Sweep Sweep
        {
            get => sweep;
            set
            {
                Native.Check(Native.lobshot_world_set_sweep(this, value == null ? IntPtr.Zero : Caller, GCHandle.ToIntPtr(self)));
                sweep = value;
            }
        }

        static readonly Native.LobshotSweepFunction CallDelegate = Call;
        static readonly IntPtr Caller = Marshal.GetFunctionPointerForDelegate(CallDelegate);

#if UNITY_5_3_OR_NEWER
        [AOT.MonoPInvokeCallback(typeof(Native.LobshotSweepFunction))]
#endif
        static double Call(ref Vec3 from, ref Vec3 to, double radius, IntPtr user, ref Vec3 normal)
        {
            if (Native.Thrown != null) return 0;
            try { return ((World)GCHandle.FromIntPtr(user).Target).sweep(from, to, radius, out normal); }
            catch (Exception error) { Native.Thrown = ExceptionDispatchInfo.Capture(error); return 0; }
        }

        protected override bool ReleaseHandle() { Native.lobshot_world_free(handle); self.Free(); return true; }
    }

    /// <summary>A target that goes in straight lines from point to point.</summary>
    public sealed class Route : NativeObject
    {
        /// <summary>It is at the first point now.</summary>
        public Route(Vec3[] points, double speed, RouteEnd end = RouteEnd.Stay) : base(null)
        {
            var count = (UIntPtr)Required(points, nameof(points)).Length;
            Native.Check(Native.lobshot_route_new(points, count, speed, (int)end, out handle));
        }

        /// <summary>A projectile that is launched now, and is gone after the duration.</summary>
        public Route(Game game, Vec3 origin, Vec3 velocity, double duration) : base(null)
        {
            Native.Check(Native.lobshot_route_new_flight(Required(game, nameof(game)), origin, velocity, duration, out handle));
        }

        public void Advance(double time) => Native.Check(Native.lobshot_route_advance(this, time));

        /// <summary>Where it is this long from now.</summary>
        public Vec3 PositionAt(double time)
        {
            Vec3 position;
            Native.Check(Native.lobshot_route_position(this, time, out position));
            return position;
        }

        protected override bool ReleaseHandle() { Native.lobshot_route_free(handle); return true; }
    }

    /// <summary>A projectile that takes the same steps, bit for bit, at every frame rate.</summary>
    public sealed class Stepper : NativeObject
    {
        public Stepper(Game game, Vec3 origin, Vec3 velocity) : base(Required(game, nameof(game)))
        {
            Native.Check(Native.lobshot_stepper_new(game, origin, velocity, out handle));
        }

        public StepperView View
        {
            get
            {
                StepperView view;
                Native.Check(Native.lobshot_stepper_view(this, out view));
                return view;
            }
        }

        /// <summary>256 by default. What a long frame leaves over is taken in later ones.</summary>
        public void SetMaxStepsPerFrame(uint steps) =>
            Native.Check(Native.lobshot_stepper_set_max_steps_per_frame(this, steps));

        /// <summary>Lets frameTime times simulationSpeed pass.</summary>
        public void Advance(double frameTime, double simulationSpeed = 1) =>
            Native.Check(Native.lobshot_stepper_advance(this, frameTime, simulationSpeed));

        /// <summary>
        /// Also calls hits(from, to) after each step. True ends the frame there. It may not use
        /// this stepper.
        /// </summary>
        public void Advance(double frameTime, double simulationSpeed, Func<State, State, bool> hits)
        {
            GCHandle user = GCHandle.Alloc(Required(hits, nameof(hits)));
            try
            {
                Native.Check(Native.lobshot_stepper_advance_with(
                    this, frameTime, simulationSpeed, Caller, GCHandle.ToIntPtr(user)));
            }
            finally { user.Free(); }
        }

        /// <summary>Adds an acceleration in mid-flight. One whose start has passed is refused.</summary>
        public void Schedule(Acceleration acceleration)
        {
            Required(acceleration, nameof(acceleration));
            Native.Check(Native.lobshot_stepper_schedule(this, ref acceleration.Raw));
            Keep(acceleration);
        }

        static readonly Native.LobshotStepFunction CallDelegate = Call;
        static readonly IntPtr Caller = Marshal.GetFunctionPointerForDelegate(CallDelegate);

#if UNITY_5_3_OR_NEWER
        [AOT.MonoPInvokeCallback(typeof(Native.LobshotStepFunction))]
#endif
        static int Call(ref State from, ref State to, IntPtr user)
        {
            try { return ((Func<State, State, bool>)GCHandle.FromIntPtr(user).Target)(from, to) ? 1 : 0; }
            catch (Exception error) { Native.Thrown = ExceptionDispatchInfo.Capture(error); return 1; }
        }

        protected override bool ReleaseHandle() { Native.lobshot_stepper_free(handle); return true; }
    }

    /// <summary>A gun on a platform, with a rest direction, turning rates and a reload time.</summary>
    public sealed class Turret : NativeObject
    {
        public Turret(Gun gun, TurretSettings settings) : base(Required(gun, nameof(gun)))
        {
            Native.Check(Native.lobshot_turret_new(gun, ref settings, out handle));
        }

        public TurretView View
        {
            get
            {
                TurretView view;
                Native.Check(Native.lobshot_turret_view(this, out view));
                return view;
            }
        }

        /// <summary>Lets dt pass. Call it after moving the platform and the target.</summary>
        public void Track(double dt, Platform platform, Target target) =>
            Native.Check(Native.lobshot_turret_track(this, dt, ref platform, ref target));

        /// <summary>The same among obstacles: it takes the other arc, or is Blocked.</summary>
        public void Track(double dt, Platform platform, Target target, World world) =>
            Native.Check(Native.lobshot_turret_track_around(this, dt, ref platform, ref target, world ?? World.Empty));

        public void Track(double dt, Platform platform, Route route, World world = null) =>
            Native.Check(Native.lobshot_turret_track_route(this, dt, ref platform, route, world ?? World.Empty));

        /// <summary>Lets dt pass without a target: it reloads, and turns back to rest.</summary>
        public void Rest(double dt) => Native.Check(Native.lobshot_turret_rest(this, dt));

        public void SetArcs(ArcChoice arcs) => Native.Check(Native.lobshot_turret_set_arcs(this, (int)arcs));

        /// <summary>Fires, if it is loaded and lined up.</summary>
        public bool TryFire(out Launch launch) => Native.Check(Native.lobshot_turret_fire(this, out launch));

        /// <summary>Fires, if a salvo has ordered it and its moment has come.</summary>
        public bool TryFireIfOrdered(out Launch launch) =>
            Native.Check(Native.lobshot_turret_fire_if_ordered(this, out launch));

        /// <summary>Orders each ready turret to fire, and gives their number.</summary>
        public static int Order(Salvo salvo, params Turret[] turrets)
        {
            // One spare, so that the array is never empty, which a runtime may pass as null.
            var handles = new IntPtr[Required(turrets, nameof(turrets)).Length + 1];
            for (int index = 0; index < turrets.Length; index++)
            {
                if (Required(turrets[index], nameof(turrets)).IsClosed)
                    throw new ObjectDisposedException(nameof(Turret));
                handles[index] = turrets[index].handle;
            }
            UIntPtr ordered;
            Native.Check(Native.lobshot_salvo_order(handles, (UIntPtr)turrets.Length, (int)salvo, out ordered));
            GC.KeepAlive(turrets);
            return (int)ordered;
        }

        protected override bool ReleaseHandle() { Native.lobshot_turret_free(handle); return true; }
    }

    static partial class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Name = "__Internal";
#else
        const string Name = "lobshot_c";
#endif
        const CallingConvention C = CallingConvention.Cdecl;

        // An exception may not cross the library, so one from a callback waits here for Check.
        [ThreadStatic] public static ExceptionDispatchInfo Thrown;

        // Throws for a fault, and gives whether the status is Ok.
        public static bool Check(Status status)
        {
            ExceptionDispatchInfo thrown = Thrown;
            Thrown = null;
            thrown?.Throw();
            if (status == Status.Panic) throw new InvalidOperationException(Library.LastMessage);
            if (status < Status.Ok) throw new ArgumentException(Library.LastMessage);
            return status == Status.Ok;
        }

        public static byte[] Bytes(string text, string name)
        {
            if (NativeObject.Required(text, name).IndexOf('\0') >= 0)
                throw new ArgumentException("the text has a zero character", name);
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        public static string Text(IntPtr text)
        {
            var bytes = new List<byte>();
            for (byte next; (next = Marshal.ReadByte(text, bytes.Count)) != 0;) bytes.Add(next);
            return Encoding.UTF8.GetString(bytes.ToArray());
        }
    }
}

#pragma warning disable 649 // The library writes fields that C# only reads.

// The rest of this file mirrors lobshot.h.
// Generated from the Rust types by `cargo xtask schema`. Do not edit.
namespace Lobshot
{
    /// <summary>Where an acceleration comes from.</summary>
    internal enum RawAccelerationKind
    {
        /// <summary>The same everywhere.</summary>
        Constant = 0,
        /// <summary>A planet.</summary>
        Attractor = 1,
        /// <summary>A function of yours.</summary>
        Function = 2,
    }

    /// <summary>The part of an acceleration that acts.</summary>
    public enum Axis
    {
        All = 0,
        X = 1,
        Y = 2,
        Z = 3,
    }

    /// <summary>An acceleration on top of gravity and drag, in units per time squared. Start from one of the `lobshot_acceleration_` functions, then set `start_time` and `axis` if need be.</summary>
    internal partial struct RawAcceleration
    {
        public RawAccelerationKind Kind;
        public Axis Axis;
        /// <summary>It acts strictly after this time since the shot. A negative time means from the launch.</summary>
        public double StartTime;
        /// <summary>A constant's value, or an attractor's centre.</summary>
        public Vec3 Vector;
        /// <summary>An attractor's radius.</summary>
        public double Radius;
        /// <summary>An attractor's pull at that radius.</summary>
        public double SurfaceGravity;
        /// <summary>The function.</summary>
        public IntPtr Function;
        /// <summary>Passed to the function. It must outlive every game, gun, stepper and turret that has it.</summary>
        public IntPtr User;
    }

    /// <summary>An arc, named by its flight time and whatever its pitch.</summary>
    public enum Arc
    {
        /// <summary>The earliest hit.</summary>
        Low = 0,
        /// <summary>The latest hit, which is the low one if there is no other.</summary>
        High = 1,
    }

    /// <summary>A shot, or why there is none.</summary>
    public partial struct Shot
    {
        /// <summary>Unless it is `LOBSHOT_STATUS_OK`, all but the last two fields are zero.</summary>
        public Status Status;
        /// <summary>The muzzle: where to spawn the projectile.</summary>
        public Vec3 Origin;
        /// <summary>The velocity to give it, in units per time, the inherited part included.</summary>
        public Vec3 Velocity;
        /// <summary>The unit vector along the barrel.</summary>
        public Vec3 Direction;
        /// <summary>The barrel's pitch, in the game's own convention.</summary>
        public double PitchDeg;
        /// <summary>Its yaw, likewise.</summary>
        public double YawDeg;
        /// <summary>The time from the shot to the hit.</summary>
        public double FlightTime;
        /// <summary>Out of range: by how far.</summary>
        public double ShortBy;
        /// <summary>Out of range: the least speed that hits, or 0 if none does. Above the top speed: the speed that the arc needs.</summary>
        public double SpeedNeeded;
    }

    /// <summary>A batch's answer for one target.</summary>
    public partial struct BatchShot
    {
        /// <summary>The launch velocity, in units per time; zero if there is no shot.</summary>
        public Vec3 Velocity;
        /// <summary>The time from the shot to the hit; -1 if there is no shot. `lobshot_gun_ask_batch` says why.</summary>
        public double FlightTime;
    }

    /// <summary>The settings that projects change most. A game file can set these and all others.</summary>
    internal partial struct RawGameSettings
    {
        /// <summary>The length of a step.</summary>
        public double Dt;
        /// <summary>The size of gravity, in units per time squared.</summary>
        public double Gravity;
        /// <summary>Against gravity. Changing it replaces the game's convention for pitch and yaw.</summary>
        public Vec3 Up;
        /// <summary>The number in the game's own drag or damping setting.</summary>
        public double Drag;
        /// <summary>What the engine adds to that unasked, such as Godot's project-wide 0.1.</summary>
        public double HiddenDrag;
        /// <summary>A further acceleration of -k |v| v, with k per unit of length.</summary>
        public double QuadraticDrag;
        /// <summary>The velocity of the air, in units per time.</summary>
        public Vec3 Wind;
        /// <summary>The engine's speed limit, in units per time; 0 for none.</summary>
        public double SpeedCap;
        /// <summary>The share of the shooter's velocity that a shot inherits.</summary>
        public double Inherit;
        /// <summary>The time after which a projectile is gone; 0 for never.</summary>
        public double Lifetime;
        /// <summary>How many equal parts a step has.</summary>
        public uint Substeps;
    }

    /// <summary>What a gun fixes about its shots. Speeds and angles leave out what a shot inherits.</summary>
    public enum Request
    {
        /// <summary>The launch speed, in units per time. 0 asks for the game's own, as Minecraft's items have.</summary>
        Speed = 0,
        /// <summary>The elevation, in degrees above level.</summary>
        Angle = 1,
        /// <summary>The flight time.</summary>
        Time = 2,
        /// <summary>The height of the highest point above the pivot.</summary>
        Apex = 3,
        /// <summary>The level part of the launch speed, in units per time.</summary>
        LateralSpeed = 4,
        /// <summary>The slowest launch that hits. It takes no value.</summary>
        LeastSpeed = 5,
    }

    /// <summary>A gun's settings. Start from `lobshot_gun_defaults`.</summary>
    public partial struct GunSettings
    {
        public Request Request;
        /// <summary>The speed, angle, time or height that the request fixes.</summary>
        public double Value;
        /// <summary>The distance from the pivot to where shots start.</summary>
        public double Barrel;
        /// <summary>The lowest elevation: positive up, whatever the game calls pitch.</summary>
        public double MinPitchDeg;
        /// <summary>The highest elevation.</summary>
        public double MaxPitchDeg;
        /// <summary>The first allowed yaw, as the game counts it. 170 to 190 spans the half turn.</summary>
        public double MinYawDeg;
        /// <summary>The last allowed yaw.</summary>
        public double MaxYawDeg;
        /// <summary>The largest miss that counts as a hit; 0 for the usual 1e-6, or 1e-3 in ROUNDS.</summary>
        public double Tolerance;
    }

    /// <summary>The arcs that a question asks for.</summary>
    public enum Wanted
    {
        /// <summary>Every arc.</summary>
        All = 0,
        /// <summary>The earliest hit alone.</summary>
        Low = 1,
        /// <summary>The latest hit alone.</summary>
        High = 2,
    }

    /// <summary>How a shot gets to its target.</summary>
    public enum Arrival
    {
        /// <summary>Without touching anything.</summary>
        Direct = 0,
        /// <summary>After exactly `max_bounces` bounces off the world.</summary>
        AfterBounces = 1,
        /// <summary>Coming to rest there, within `max_bounces`.</summary>
        AtRest = 2,
    }

    /// <summary>How a game scatters its shots.</summary>
    public enum Spread
    {
        /// <summary>The chance of a hit is not asked for.</summary>
        None = 0,
        /// <summary>A normal error of direction; the amount is its standard deviation, in degrees.</summary>
        Normal = 1,
        /// <summary>Evenly over a cone; the amount is its half angle, in degrees.</summary>
        Cone = 2,
        /// <summary>Minecraft's; the amount is the inaccuracy, which is 1 for a player.</summary>
        Minecraft = 3,
    }

    /// <summary>What a shot must meet, beside the gun's limits. The advice in a refusal meets it too. Fields that are zero have no effect.</summary>
    public partial struct Question
    {
        public Request Request;
        public Wanted Arcs;
        /// <summary>The speed, angle, time or height that the request fixes.</summary>
        public double Value;
        /// <summary>The fastest that a shot may leave the barrel.</summary>
        public double MaxSpeed;
        /// <summary>With `from_above`: the angle below level that the shot must come down more steeply than.</summary>
        public double DescentDeg;
        /// <summary>How it bounces, unless it arrives directly.</summary>
        public Bounce Bounce;
        /// <summary>How wide the spread is.</summary>
        public double SpreadAmount;
        /// <summary>For the chance of a hit: the size of a box round the target.</summary>
        public Vec3 TargetSize;
        /// <summary>Or the radius of a ball round it.</summary>
        public double TargetRadius;
        public Arrival Arrival;
        public Spread Spread;
        int from_above;
        /// <summary>Not 0 to refuse an arc that is not coming down as it arrives.</summary>
        public bool FromAbove { get => from_above != 0; set => from_above = value ? 1 : 0; }
        int without_figures;
        /// <summary>Not 0 to skip `short_by` and `speed_needed`, which take searches of their own.</summary>
        public bool WithoutFigures { get => without_figures != 0; set => without_figures = value ? 1 : 0; }
    }

    /// <summary>One arc of an answer.</summary>
    public partial struct Answer
    {
        /// <summary>The shot, or why there is none.</summary>
        public Shot Shot;
        /// <summary>Beyond a limit of the mount: the elevation or yaw that the arc needs.</summary>
        public double AngleNeededDeg;
        /// <summary>Blocked: where the projectile's centre is when it touches.</summary>
        public Vec3 BlockedAt;
        /// <summary>With a spread: the share of such shots that hit the target's body.</summary>
        public double HitChance;
    }

    /// <summary>What a target does at its last waypoint.</summary>
    public enum RouteEnd
    {
        /// <summary>It stays there.</summary>
        Stay = 0,
        /// <summary>It goes back to the first, and round again.</summary>
        Loop = 1,
        /// <summary>It is gone.</summary>
        Vanish = 2,
    }

    /// <summary>How a call ended. A positive status is an answer: there is no shot. A negative one is a fault in the call. Later releases may add more of each.</summary>
    public enum Status
    {
        /// <summary>It worked.</summary>
        Ok = 0,
        /// <summary>No direction reaches the target at this speed.</summary>
        OutOfRange = 1,
        /// <summary>The arc needs a steeper barrel than the mount allows.</summary>
        AbovePitchLimit = 2,
        /// <summary>The arc needs a lower barrel than the mount allows.</summary>
        BelowPitchLimit = 3,
        /// <summary>The mount cannot turn that far.</summary>
        BeyondYawLimit = 4,
        /// <summary>The projectile is gone before it arrives.</summary>
        Expires = 5,
        /// <summary>The target is nearer than the muzzle, and no lob comes back to it.</summary>
        TooClose = 6,
        /// <summary>There is no shot of the kind that was asked for.</summary>
        NoSuchShot = 7,
        /// <summary>The game's step blows up on this shot, or a function of yours gave NaN.</summary>
        Unstable = 8,
        /// <summary>The solver used up its budget. There may be a shot.</summary>
        GaveUp = 9,
        /// <summary>The turret holds its fire.</summary>
        NotReady = 10,
        /// <summary>An obstacle is in the way.</summary>
        Blocked = 11,
        /// <summary>The arc needs a faster launch than the top speed.</summary>
        AboveMaxSpeed = 12,
        /// <summary>The arc does not come down on the target, or not as steeply as was asked.</summary>
        NotFromAbove = 13,
        /// <summary>A number, name or code makes no sense.</summary>
        InvalidInput = -1,
        /// <summary>A pointer was null.</summary>
        NullPointer = -2,
        /// <summary>The array is full, and there was more to write.</summary>
        ArrayTooSmall = -3,
        /// <summary>A bug in lobshot, caught before it reached the caller. Free the objects of that call.</summary>
        Panic = -4,
    }

    /// <summary>A stepper as it is now.</summary>
    public partial struct StepperView
    {
        /// <summary>The projectile after the last whole step: what the game's logic should use.</summary>
        public State State;
        /// <summary>Where to draw it: on its path at the frame's own time.</summary>
        public Vec3 DrawnPosition;
        /// <summary>The number of steps taken.</summary>
        public uint Steps;
        int has_ended;
        /// <summary>1 once it has expired, or the game's step has stopped giving finite numbers.</summary>
        public bool HasEnded { get => has_ended != 0; set => has_ended = value ? 1 : 0; }
    }

    /// <summary>The arcs that a turret uses.</summary>
    public enum ArcChoice
    {
        /// <summary>The low arc, or the high one while the limits bar the low.</summary>
        PreferLow = 0,
        /// <summary>The high arc, or the low one while the limits or the lifetime bar the high.</summary>
        PreferHigh = 1,
        /// <summary>Only the low arc.</summary>
        Low = 2,
        /// <summary>Only the high arc.</summary>
        High = 3,
    }

    /// <summary>What a turret is doing. Where several apply, it is the first of these.</summary>
    public enum TurretState
    {
        /// <summary>It has no target.</summary>
        Idle = 0,
        /// <summary>No shot reaches the target within the projectile's lifetime.</summary>
        OutOfRange = 1,
        /// <summary>The shot lies beyond its limits. It waits at the nearest one.</summary>
        CannotBear = 2,
        /// <summary>It is not loaded.</summary>
        Reloading = 3,
        /// <summary>It is loaded, and not lined up yet.</summary>
        Turning = 4,
        /// <summary>It is loaded and lined up: a shot fired now hits.</summary>
        Ready = 5,
        /// <summary>The solver found no shot, and could not show that there is none.</summary>
        GaveUp = 6,
        /// <summary>An obstacle is in the way of the shot.</summary>
        Blocked = 7,
    }

    /// <summary>When the shots of a salvo leave.</summary>
    public enum Salvo
    {
        /// <summary>All in the same step.</summary>
        AtOnce = 0,
        /// <summary>Each turret waits for as many steps as makes the shots land together.</summary>
        LandTogether = 1,
    }

    /// <summary>A turret's settings. A field that is zero has its default.</summary>
    public partial struct TurretSettings
    {
        /// <summary>Where the pivot is, in the platform's own axes.</summary>
        public Vec3 Place;
        /// <summary>Turns the base on the platform, as for a turret on a wall.</summary>
        public Quat Tilt;
        /// <summary>The rest direction, as the game's yaw. The gun's yaw limits count from here.</summary>
        public double FacingDeg;
        /// <summary>In degrees per time; 0 turns at once.</summary>
        public double TraverseRateDeg;
        /// <summary>In degrees per time; 0 elevates at once.</summary>
        public double ElevationRateDeg;
        /// <summary>The time from one shot until the next is loaded.</summary>
        public double Reload;
        /// <summary>Makes each reload longer by a random time of up to this.</summary>
        public double ReloadJitter;
        /// <summary>How long the other arc must stay the better one before it is taken; 0 for two seconds.</summary>
        public double Patience;
        /// <summary>The standard deviation of the shots' direction.</summary>
        public double ErrorAngleDeg;
        /// <summary>The standard deviation of their speed, as a share of it.</summary>
        public double ErrorSpeedShare;
        /// <summary>Seeds the errors and the reloads. Give each turret its own.</summary>
        public ulong Seed;
        public ArcChoice Arcs;
    }

    /// <summary>What carries a turret, as it is now. Fields that are zero have no effect.</summary>
    public partial struct Platform
    {
        /// <summary>The point that it turns around, and from which turrets' places are measured.</summary>
        public Vec3 Position;
        /// <summary>Its rotation.</summary>
        public Quat Rotation;
        /// <summary>In units per time.</summary>
        public Vec3 Velocity;
        /// <summary>Its angular velocity in the world's axes, in radians per time.</summary>
        public Vec3 Spin;
    }

    /// <summary>A turret as it is now.</summary>
    public partial struct TurretView
    {
        /// <summary>What it is doing.</summary>
        public TurretState State;
        /// <summary>The barrel's elevation on its base.</summary>
        public double PitchDeg;
        /// <summary>The barrel's yaw from the rest direction.</summary>
        public double YawDeg;
        /// <summary>The unit vector along the barrel, in the platform's own axes.</summary>
        public Vec3 Direction;
        /// <summary>The muzzle, in the platform's own axes.</summary>
        public Vec3 Muzzle;
        /// <summary>From 0 to 1, which is loaded.</summary>
        public double ReloadProgress;
        /// <summary>The time that it still needs to line up; -1 if it cannot bear on a target.</summary>
        public double TurningTime;
        /// <summary>The flight time of a shot fired now; -1 if it cannot bear on a target.</summary>
        public double FlightTime;
    }

    /// <summary>A projectile for the game to spawn.</summary>
    public partial struct Launch
    {
        /// <summary>The muzzle.</summary>
        public Vec3 Origin;
        /// <summary>In units per time, with what it inherits and with the turret's error.</summary>
        public Vec3 Velocity;
        /// <summary>The time until it reaches the target.</summary>
        public double FlightTime;
    }

    /// <summary>A point or a vector. In a 2D game z is 0.</summary>
    public partial struct Vec3
    {
        public double X;
        public double Y;
        public double Z;
    }

    /// <summary>A rotation. All zeros, as a field that was left out has, mean no rotation.</summary>
    public partial struct Quat
    {
        public double X;
        public double Y;
        public double Z;
        public double W;
    }

    /// <summary>A projectile at one moment.</summary>
    public partial struct State
    {
        /// <summary>Where it is.</summary>
        public Vec3 Position;
        /// <summary>In units per time.</summary>
        public Vec3 Velocity;
        /// <summary>The time since the shot.</summary>
        public double Time;
    }

    /// <summary>A gun's pivot and its motion. Fields that are zero have no effect.</summary>
    public partial struct Shooter
    {
        /// <summary>Where the barrel turns. Without a barrel, shots start here.</summary>
        public Vec3 Pivot;
        /// <summary>In units per time. Shots inherit it as the game says.</summary>
        public Vec3 Velocity;
        /// <summary>The mount's rotation. The gun's limits apply in the turned frame.</summary>
        public Quat Rotation;
        /// <summary>How long from now the shot leaves. Shooter and target move on meanwhile.</summary>
        public double Delay;
        int grounded;
        /// <summary>Not 0 if shots inherit only the level part of the velocity.</summary>
        public bool Grounded { get => grounded != 0; set => grounded = value ? 1 : 0; }
    }

    /// <summary>What is aimed at. Fields that are zero have no effect.</summary>
    public partial struct Target
    {
        /// <summary>Where it is now.</summary>
        public Vec3 Position;
        /// <summary>In units per time.</summary>
        public Vec3 Velocity;
        /// <summary>Constant, in units per time squared.</summary>
        public Vec3 Acceleration;
    }

    /// <summary>How a projectile bounces: a plain reflection. It does not roll, and rests where its hops die.</summary>
    public partial struct Bounce
    {
        /// <summary>The share of the speed into a surface that comes back out, from 0 to 1.</summary>
        public double Restitution;
        /// <summary>The share of the speed along a surface that is lost, from 0 to 1.</summary>
        public double Friction;
        /// <summary>The flight ends at the contact after this many bounces.</summary>
        public uint MaxBounces;
    }

    /// <summary>One point of a preview.</summary>
    public partial struct PreviewPoint
    {
        /// <summary>The projectile; at a contact, as it arrives.</summary>
        public State State;
        /// <summary>The surface's normal at a contact.</summary>
        public Vec3 Normal;
        int is_contact;
        /// <summary>Not 0 at a contact.</summary>
        public bool IsContact { get => is_contact != 0; set => is_contact = value ? 1 : 0; }
    }

    static partial class Native
    {
        [UnmanagedFunctionPointer(C)] public delegate void LobshotAccelerationFunction(ref State @state, IntPtr @user, ref Vec3 @out);
        [DllImport(Name, CallingConvention = C)] public static extern RawAcceleration lobshot_acceleration_constant(Vec3 @vector);
        [DllImport(Name, CallingConvention = C)] public static extern RawAcceleration lobshot_acceleration_attractor(Vec3 @centre, double @radius, double @surface_gravity);
        [DllImport(Name, CallingConvention = C)] public static extern RawAcceleration lobshot_acceleration_function(IntPtr @function, IntPtr @user);
        public const int LOBSHOT_MAX_ARCS = 6;
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_gun_aim(Gun @gun, ref Shooter @shooter, ref Target @target, int @arc, out Shot @shot);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_gun_aim_all(Gun @gun, ref Shooter @shooter, ref Target @target, [Out] Shot[] @shots, UIntPtr @capacity, out UIntPtr @count);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_gun_aim_batch(Gun @gun, ref Shooter @shooter, Target[] @targets, UIntPtr @count, int @arc, [Out] BatchShot[] @shots);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_game_new(byte[] @name, out IntPtr @out);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_game_new_from_toml(byte[] @toml, out IntPtr @out);
        [DllImport(Name, CallingConvention = C)] public static extern void lobshot_game_free(IntPtr @game);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_game_get_settings(Game @game, out RawGameSettings @settings);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_game_set_settings(Game @game, ref RawGameSettings @settings);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_game_add_acceleration(Game @game, ref RawAcceleration @acceleration);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_game_fly(Game @game, Vec3 @origin, Vec3 @velocity, double @duration, [Out] State[] @points, UIntPtr @capacity, out UIntPtr @count);
        [DllImport(Name, CallingConvention = C)] public static extern GunSettings lobshot_gun_defaults();
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_gun_new(Game @game, ref GunSettings @settings, out IntPtr @out);
        [DllImport(Name, CallingConvention = C)] public static extern void lobshot_gun_free(IntPtr @gun);
        public const int LOBSHOT_ABI_VERSION = 1;
        [DllImport(Name, CallingConvention = C)] public static extern uint lobshot_abi_version();
        [DllImport(Name, CallingConvention = C)] public static extern IntPtr lobshot_version();
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_gun_ask(Gun @gun, ref Question @question, World @world, ref Shooter @shooter, ref Target @target, [Out] Answer[] @answers, UIntPtr @capacity, out UIntPtr @count);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_gun_ask_route(Gun @gun, ref Question @question, World @world, ref Shooter @shooter, Route @route, [Out] Answer[] @answers, UIntPtr @capacity, out UIntPtr @count);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_gun_ask_batch(Gun @gun, ref Question @question, World @world, ref Shooter @shooter, Target[] @targets, UIntPtr @count, [Out] Answer[] @answers);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_route_new(Vec3[] @points, UIntPtr @count, double @speed, int @end, out IntPtr @out);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_route_new_flight(Game @game, Vec3 @origin, Vec3 @velocity, double @duration, out IntPtr @out);
        [DllImport(Name, CallingConvention = C)] public static extern void lobshot_route_free(IntPtr @route);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_route_advance(Route @route, double @time);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_route_position(Route @route, double @time, out Vec3 @position);
        [DllImport(Name, CallingConvention = C)] public static extern IntPtr lobshot_last_message();
        [UnmanagedFunctionPointer(C)] public delegate int LobshotStepFunction(ref State @from, ref State @to, IntPtr @user);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_stepper_new(Game @game, Vec3 @origin, Vec3 @velocity, out IntPtr @out);
        [DllImport(Name, CallingConvention = C)] public static extern void lobshot_stepper_free(IntPtr @stepper);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_stepper_set_max_steps_per_frame(Stepper @stepper, uint @steps);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_stepper_advance(Stepper @stepper, double @frame_time, double @simulation_speed);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_stepper_advance_with(Stepper @stepper, double @frame_time, double @simulation_speed, IntPtr @on_step, IntPtr @user);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_stepper_schedule(Stepper @stepper, ref RawAcceleration @acceleration);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_stepper_view(Stepper @stepper, out StepperView @view);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_turret_new(Gun @gun, ref TurretSettings @settings, out IntPtr @out);
        [DllImport(Name, CallingConvention = C)] public static extern void lobshot_turret_free(IntPtr @turret);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_turret_track(Turret @turret, double @dt, ref Platform @platform, ref Target @target);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_turret_track_around(Turret @turret, double @dt, ref Platform @platform, ref Target @target, World @world);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_turret_track_route(Turret @turret, double @dt, ref Platform @platform, Route @route, World @world);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_turret_rest(Turret @turret, double @dt);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_turret_set_arcs(Turret @turret, int @arcs);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_turret_view(Turret @turret, out TurretView @view);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_turret_fire(Turret @turret, out Launch @launch);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_turret_fire_if_ordered(Turret @turret, out Launch @launch);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_salvo_order(IntPtr[] @turrets, UIntPtr @count, int @salvo, out UIntPtr @ordered);
        [UnmanagedFunctionPointer(C)] public delegate double LobshotSweepFunction(ref Vec3 @from, ref Vec3 @to, double @radius, IntPtr @user, ref Vec3 @normal);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_world_new(double @radius, double @arrival_distance, out IntPtr @out);
        [DllImport(Name, CallingConvention = C)] public static extern void lobshot_world_free(IntPtr @world);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_world_add_box(World @world, Vec3 @corner, Vec3 @opposite);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_world_add_sphere(World @world, Vec3 @centre, double @radius);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_world_add_ground(World @world, Vec3 @up, double @height);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_world_add_terrain(World @world, Vec3 @corner, Vec3 @up, double @spacing, UIntPtr @columns, double[] @heights, UIntPtr @count);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_world_set_sweep(World @world, IntPtr @sweep, IntPtr @user);
        [DllImport(Name, CallingConvention = C)] public static extern Status lobshot_game_preview(Game @game, World @world, Bounce @bounce, Vec3 @origin, Vec3 @velocity, double @duration, [Out] PreviewPoint[] @points, UIntPtr @capacity, out UIntPtr @count);
    }
}
