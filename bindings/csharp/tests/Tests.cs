// What Lobshot.cs adds to the C library: classes, exceptions, callbacks and lifetimes.

using System;
using Lobshot;

static class Tests
{
    const double Dt = 1.0 / 60;
    static readonly Shooter Me = new Shooter(new Vec3(0, 0));
    static readonly Target Ahead = new Target(new Vec3(40, 0));
    static readonly Vec3 Gravity = new Vec3(0, -9.81);

    static void Check(bool holds)
    {
        if (!holds) throw new Exception("a check failed");
    }

    static void Throws<T>(string words, Action action) where T : Exception
    {
        try { action(); }
        catch (T error) when (error.Message.Contains(words)) { return; }
        throw new Exception($"no {typeof(T).Name} with `{words}`");
    }

    static Vec3 Along(Vec3 from, Vec3 rate, double time) =>
        new Vec3(from.X + rate.X * time, from.Y + rate.Y * time, from.Z + rate.Z * time);

    // A loop of its own for the preset "scripted".
    static void CheckHits(Vec3 place, Vec3 velocity, Vec3 pull, double time, Vec3 target)
    {
        for (; time > 0; time -= Dt)
        {
            velocity = Along(velocity, pull, Dt);
            place = Along(place, velocity, Math.Min(time, Dt));
        }
        Vec3 miss = Along(place, target, -1);
        Check(Math.Abs(miss.X) + Math.Abs(miss.Y) + Math.Abs(miss.Z) < 1e-5);
    }

    static void SettingsReachTheLibrary()
    {
        var game = new Game("godot")
        {
            Dt = 0.01, Substeps = 2, Gravity = 20, Up = new Vec3(0, 0, 1), Drag = 0.3, HiddenDrag = 0.2,
            QuadraticDrag = 0.04, Wind = new Vec3(1, 2, 3), SpeedCap = 45, Inherit = 0.5, Lifetime = 9,
        };
        Check(game.Dt == 0.01 && game.Substeps == 2 && game.Gravity == 20 && game.Up.Z == 1);
        Check(game.Drag == 0.3 && game.HiddenDrag == 0.2 && game.QuadraticDrag == 0.04);
        Check(game.Wind.Y == 2 && game.SpeedCap == 45 && game.Inherit == 0.5 && game.Lifetime == 9);
        Check(Game.FromToml("version = 1\nname = 'Größe'\nbase = 'unity'\ndrag = 0.7").Drag == 0.7);

        var points = new State[200];
        Check(game.Fly(Me.Pivot, new Vec3(9, 0), 1, points) == 101 && points[100].Time == 1);
        Check(game.Fly(Me.Pivot, new Vec3(9, 0), 5, points) == 200);
    }

    static void RefusalsAreAnswers()
    {
        var gun = new Gun(new Game("scripted"), new GunSettings(Request.Speed, 30) { MaxPitchDeg = 60 });
        Check(gun.Aim(Me, Ahead, Arc.High).Status == Status.AbovePitchLimit);
        Check(Library.LastMessage.EndsWith("limit of 60°"));
        Shot[] arcs = gun.AimAll(Me, Ahead);
        Check(arcs.Length == 2 && arcs[0].Hits && !arcs[1].Hits);

        var far = new Target(new Vec3(900, 0));
        Check(gun.Aim(Me, far).SpeedNeeded > 90 && gun.AimAll(Me, far).Length == 0);
        var shots = new BatchShot[2];
        gun.AimBatch(Me, new[] { far, Ahead }, shots);
        Check(!shots[0].Hits && shots[1].FlightTime == arcs[0].FlightTime);
        gun.AimBatch(Me, new Target[0], new BatchShot[0]);
    }

    static void BadInputThrows()
    {
        Throws<ArgumentException>("`godot`", () => new Game("gdot"));
        Throws<ArgumentException>("zero character", () => new Game("godot\0-2d"));
        Throws<ArgumentException>("gravity", () => new Game("godot").Gravity = -1);
        Throws<ArgumentNullException>("name", () => new Game(null));
        Throws<ArgumentNullException>("game", () => new Gun(null, 30));
        var gun = new Gun(new Game("scripted"), 30);
        Throws<ArgumentException>("NaN", () => gun.Aim(Me, new Target(new Vec3(double.NaN, 0))));
        Throws<ArgumentException>("room", () => gun.AimBatch(Me, new Target[2], new BatchShot[1]));
        var turret = new Turret(gun, new TurretSettings());
        gun.Dispose();
        turret.Dispose();
        Throws<ObjectDisposedException>("", () => gun.Aim(Me, Ahead));
        Throws<ObjectDisposedException>("", () => Turret.Order(Salvo.AtOnce, turret));
    }

    static Gun GunWith(Func<State, Vec3> function)
    {
        using (var game = new Game("scripted"))
        {
            Acceleration sideways = Acceleration.Function(function);
            sideways.Axis = Axis.Z;
            game.Add(sideways);
            game.Add(Acceleration.Constant(new Vec3(1, 3)));
            game.Add(Acceleration.Attractor(new Vec3(0, -1e11), 1e11, 5));
            return new Gun(game, 30);
        }
    }

    static void AFunctionOutlivesItsGameAndMayThrow()
    {
        bool throws = false;
        Gun gun = GunWith(state => throws ? throw new FormatException("mine") : new Vec3(7, 7, 2));
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Shot shot = gun.Aim(Me, Ahead);
        CheckHits(shot.Origin, shot.Velocity, new Vec3(1, -11.81, 2), shot.FlightTime, Ahead.Position);
        throws = true;
        Throws<FormatException>("mine", () => gun.Aim(Me, Ahead));
        throws = false;
        Check(gun.Aim(Me, Ahead).Hits);
    }

    static void AStepperStopsAtAHit()
    {
        var bullet = new Stepper(new Game("scripted"), new Vec3(0, 1), new Vec3(60, 0));
        Acceleration lift = Acceleration.Constant(new Vec3(0, 50));
        lift.StartTime = 0.1;
        bullet.Schedule(lift);
        bullet.Advance(1, 1, (from, to) => to.Position.X > 19.5);
        Check(bullet.View.Steps == 20 && bullet.View.State.Velocity.Y > 0 && !bullet.View.HasEnded);
        Throws<ArgumentException>("yet to come", () => bullet.Schedule(lift));
        Throws<ArgumentException>("another call", () => bullet.Advance(0, 1, (from, to) => bullet.View.HasEnded));
        bullet.SetMaxStepsPerFrame(4);
        bullet.Advance(10);
        Check(bullet.View.Steps == 25);
    }

    static void ATurretFiresWhenLinedUp()
    {
        var settings = new TurretSettings { FacingDeg = 90, TraverseRateDeg = 60, Reload = 1 };
        var turret = new Turret(new Gun(new Game("scripted"), 30), settings);
        Launch launch;
        turret.Track(1, new Platform(), Ahead);
        Check(turret.View.State == TurretState.Turning && !turret.TryFire(out launch));
        turret.Track(1, new Platform(), Ahead);
        Check(turret.TryFire(out launch));
        CheckHits(launch.Origin, launch.Velocity, Gravity, launch.FlightTime, Ahead.Position);

        turret.Rest(0.25);
        Check(turret.View.ReloadProgress == 0.25);
        turret.SetArcs(ArcChoice.High);
        turret.Track(2, new Platform(), Ahead);
        Check(!turret.TryFireIfOrdered(out launch) && Turret.Order(Salvo.AtOnce, turret) == 1);
        Check(turret.TryFireIfOrdered(out launch) && launch.FlightTime > 5);
    }

    static void AQuestionCombinesItsConditions()
    {
        var gun = new Gun(new Game("scripted"), 30);
        var world = new World();
        world.AddBox(new Vec3(18, 0, -2), new Vec3(20, 15, 2));
        Answer[] arcs = gun.Ask(new Question(), Me, Ahead, world);
        Check(arcs.Length == 2 && arcs[0].Shot.Status == Status.Blocked && arcs[1].Hits);
        Check(Math.Abs(arcs[0].BlockedAt.X - 18) < 1e-9);
        CheckHits(arcs[1].Shot.Origin, arcs[1].Shot.Velocity, Gravity, arcs[1].Shot.FlightTime, Ahead.Position);

        var answers = new Answer[2];
        gun.AskBatch(new Question(), Me, new[] { new Target(new Vec3(900, 0)), Ahead }, answers, world);
        Check(answers[0].Shot.Status == Status.OutOfRange && answers[1].Shot.FlightTime == arcs[1].Shot.FlightTime);
        Check(gun.Ask(new Question(Request.Time, 1) { MaxSpeed = 30 }, Me, Ahead)[0].Shot.Status == Status.AboveMaxSpeed);
        double chance = gun.Ask(new Question { Spread = Spread.Cone, SpreadAmount = 2, TargetRadius = 0.7 }, Me, Ahead)[0].HitChance;
        Check(chance > 0.2 && chance < 0.3);

        var high = new Question { Arcs = Wanted.High, FromAbove = true };
        world.Sweep = (Vec3 from, Vec3 to, double radius, out Vec3 normal) =>
        {
            normal = new Vec3(0, -1);
            return to.Y > 20 ? (20 - from.Y) / (to.Y - from.Y) : -1;
        };
        GC.Collect();
        Check(Math.Abs(gun.Ask(high, Me, Ahead, world)[0].BlockedAt.Y - 20) < 1e-9);
        world.Sweep = (Vec3 from, Vec3 to, double radius, out Vec3 normal) => throw new FormatException("mine");
        Throws<FormatException>("mine", () => gun.Ask(high, Me, Ahead, world));
    }

    static void ATurretLobsOverAHillAtAWalker()
    {
        var game = new Game("scripted");
        var gun = new Gun(game, 30);
        var hills = new World(0.1);
        hills.AddTerrain(new Vec3(0, -1), new Vec3(0, 1), 10, 6, new double[] { 0, 0, 15, 0, 0, 0 });
        var walker = new Route(new[] { new Vec3(40, 0, -3), new Vec3(40, 0), new Vec3(49, 0) }, 1);
        walker.Advance(1);
        var turret = new Turret(gun, new TurretSettings());
        turret.Track(Dt, new Platform(), walker, hills);
        Launch launch;
        Check(turret.TryFire(out launch) && launch.FlightTime > 5);
        CheckHits(launch.Origin, launch.Velocity, Gravity, launch.FlightTime, new Vec3(38 + launch.FlightTime, 0));

        var bounce = new Bounce { Restitution = 0.5, Friction = 0.3, MaxBounces = 50 };
        var floor = new World();
        floor.AddGround(new Vec3(0, 1), -1);
        var grenade = new Question(Request.Angle, 40) { Arrival = Arrival.AtRest, Bounce = bounce };
        Shot shot = gun.Ask(grenade, Me, new Target(new Vec3(20, -1)), floor)[0].Shot;
        var points = new PreviewPoint[2000];
        PreviewPoint last = points[game.Preview(floor, bounce, shot.Origin, shot.Velocity, 30, points) - 1];
        Check(last.IsContact && Math.Abs(last.State.Position.X - 20) < 1e-5);
    }

    static void Main()
    {
        SettingsReachTheLibrary();
        RefusalsAreAnswers();
        AQuestionCombinesItsConditions();
        ATurretLobsOverAHillAtAWalker();
        BadInputThrows();
        AFunctionOutlivesItsGameAndMayThrow();
        AStepperStopsAtAHit();
        ATurretFiresWhenLinedUp();
        Console.WriteLine(Library.Version);
    }
}
