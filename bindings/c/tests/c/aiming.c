// Games, guns and added accelerations.

#include "check.h"

static const LobshotTarget AHEAD = {.position = {40, 0, 0}};

static void a_moving_shooter_hits_an_accelerating_target_after_a_delay(void) {
    LobshotGunSettings settings = with_speed(30);
    settings.barrel = 3;
    LobshotGun *gun = new_gun(new_game("scripted"), settings);
    LobshotShooter me = {.pivot = {1, 2, 3}, .velocity = {4, 1, -3}, .delay = 0.5, .grounded = 1};
    LobshotTarget foe = {{40, 10, 0}, {-2, 0, 1}, {0, 0, 0.2}};
    for (int arc = LOBSHOT_ARC_LOW; arc <= LOBSHOT_ARC_HIGH; arc++) {
        LobshotShot shot;
        OK(lobshot_gun_aim(gun, &me, &foe, arc, &shot));
        double time = me.delay + shot.flight_time;
        LobshotVec3 there = along(foe.position, along(foe.velocity, foe.acceleration, time / 2), time);
        CHECK(distance(fly(shot.origin, shot.velocity, GRAVITY, shot.flight_time), there) < 1e-6);
        CHECK(distance(shot.origin, along(vec(3, 2.5, 1.5), shot.direction, 3)) < 1e-9);
        CHECK(distance(shot.velocity, along(vec(4, 0, -3), shot.direction, 30)) < 1e-9);
        CHECK((shot.pitch_deg > 45) == (arc == LOBSHOT_ARC_HIGH));
    }
    lobshot_gun_free(gun);
}

static void refusals_say_why(void) {
    LobshotGunSettings settings = with_speed(19.8);
    settings.min_yaw_deg = -100;
    settings.max_yaw_deg = -80;
    settings.min_pitch_deg = 10;
    LobshotGun *gun = new_gun(new_game("godot"), settings);
    LobshotShot shot;
    GIVES(OUT_OF_RANGE, "21.86", lobshot_gun_aim(gun, &AT_ORIGIN, &AHEAD, 0, &shot));
    CHECK(shot.status == LOBSHOT_STATUS_OUT_OF_RANGE && shot.flight_time == 0);
    CHECK(fabs(shot.speed_needed - 21.86) < 0.01 && shot.short_by > 6 && shot.short_by < 7);

    LobshotTarget near = {.position = {5, 0, 0}}, behind = {.position = {-20, 0, 0}};
    GIVES(BELOW_PITCH_LIMIT, "10", lobshot_gun_aim(gun, &AT_ORIGIN, &near, 0, &shot));
    GIVES(BEYOND_YAW_LIMIT, "yaw", lobshot_gun_aim(gun, &AT_ORIGIN, &behind, 0, &shot));
    LobshotShooter turned_round = {.rotation = {0, 1, 0, 0}};
    OK(lobshot_gun_aim(gun, &turned_round, &behind, 0, &shot));
    lobshot_gun_free(gun);
}

static void every_arc_has_its_own_status(void) {
    LobshotGame *game = new_game("scripted");
    LobshotGameSettings settings;
    OK(lobshot_game_get_settings(game, &settings));
    settings.lifetime = 3;
    OK(lobshot_game_set_settings(game, &settings));
    LobshotGun *gun = new_gun(game, with_speed(30));
    LobshotShot shots[LOBSHOT_MAX_ARCS];
    size_t count;
    OK(lobshot_gun_aim_all(gun, &AT_ORIGIN, &AHEAD, shots, LOBSHOT_MAX_ARCS, &count));
    CHECK(count == 2 && shots[0].status == LOBSHOT_STATUS_OK);
    CHECK(shots[1].status == LOBSHOT_STATUS_EXPIRES);
    OK(lobshot_gun_aim_all(gun, &AT_ORIGIN, &AHEAD, shots, 2, &count));
    GIVES(ARRAY_TOO_SMALL, "for 1", lobshot_gun_aim_all(gun, &AT_ORIGIN, &AHEAD, shots, 1, &count));
    LobshotTarget far = {.position = {900, 0, 0}};
    GIVES(OUT_OF_RANGE, "range", lobshot_gun_aim_all(gun, &AT_ORIGIN, &far, shots, 2, &count));
    CHECK(count == 0);
    lobshot_gun_free(gun);
}

static void a_batch_gives_the_bits_of_single_shots(void) {
    enum { COUNT = 300 };
    static LobshotTarget targets[COUNT];
    LobshotBatchShot shots[COUNT];
    for (int index = 0; index < COUNT; index++) {
        targets[index].position = vec(index % 50 == 49 ? 900 : 5 + 0.2 * index, 1, index % 7);
    }
    LobshotGun *gun = new_gun(new_game("unity"), with_speed(30));
    OK(lobshot_gun_aim_batch(gun, &AT_ORIGIN, targets, COUNT, LOBSHOT_ARC_HIGH, shots));
    for (int index = 0; index < COUNT; index++) {
        LobshotShot one;
        lobshot_gun_aim(gun, &AT_ORIGIN, &targets[index], LOBSHOT_ARC_HIGH, &one);
        CHECK((one.status != LOBSHOT_STATUS_OK) == (index % 50 == 49));
        CHECK(shots[index].flight_time == (one.status ? -1 : one.flight_time));
        CHECK(distance(shots[index].velocity, one.velocity) == 0);
    }
    lobshot_gun_free(gun);
}

static void settings_and_files_describe_the_same_game(void) {
    LobshotGame *set = new_game("godot"), *read;
    OK(lobshot_game_new_from_toml("version = 1\nbase = 'godot'\ndt = 0.01\nsubsteps = 2\n"
                                  "gravity = 20\nup = 'z'\ndrag = 0.3\nhidden_drag = 0.2\n"
                                  "quadratic_drag = 0.01\nwind = [1, 2, 3]\nspeed_cap = 45\n"
                                  "inherit = 0.5\nlifetime = 9\n",
                                  &read));
    LobshotGameSettings wanted = {0.01, 20, {0, 0, 1}, 0.3, 0.2, 0.01, {1, 2, 3}, 45, 0.5, 9, 2};
    OK(lobshot_game_set_settings(set, &wanted));
    LobshotGameSettings bad = wanted;
    bad.gravity = -1;
    GIVES(INVALID_INPUT, "gravity", lobshot_game_set_settings(set, &bad));

    LobshotGame *games[] = {set, read};
    LobshotState paths[2][102];
    for (int index = 0; index < 2; index++) {
        LobshotGameSettings got;
        OK(lobshot_game_get_settings(games[index], &got));
        CHECK(memcmp(&got, &wanted, offsetof(LobshotGameSettings, substeps)) == 0);
        size_t count;
        OK(lobshot_game_fly(games[index], ZERO, vec(50, 0, 9), 1, paths[index], 102, &count));
        CHECK(count == 101 && got.substeps == 2);
        lobshot_game_free(games[index]);
    }
    CHECK(paths[0][100].time == 1 && distance(paths[0][100].position, paths[1][100].position) == 0);
}

static void push(const LobshotState *state, void *user, LobshotVec3 *out) {
    (void)state;
    *out = *(const LobshotVec3 *)user;
}

static void shots_allow_for_added_accelerations(void) {
    LobshotVec3 pushed = {7, 7, 2};
    LobshotAcceleration function = lobshot_acceleration_function(push, &pushed);
    function.axis = LOBSHOT_AXIS_Z;
    LobshotAcceleration constant = lobshot_acceleration_constant(vec(1, 3, 0));
    // So far below that it pulls evenly.
    LobshotAcceleration planet = lobshot_acceleration_attractor(vec(0, -1e11, 0), 1e11, 5);
    LobshotGame *game = new_game("scripted");
    OK(lobshot_game_add_acceleration(game, &function));
    OK(lobshot_game_add_acceleration(game, &constant));
    OK(lobshot_game_add_acceleration(game, &planet));
    LobshotGun *gun = new_gun(game, with_speed(30));
    LobshotShot shot;
    OK(lobshot_gun_aim(gun, &AT_ORIGIN, &AHEAD, LOBSHOT_ARC_LOW, &shot));
    LobshotVec3 end = fly(shot.origin, shot.velocity, vec(1, -11.81, 2), shot.flight_time);
    CHECK(distance(end, AHEAD.position) < 1e-5);

    pushed.z = NAN;
    GIVES(UNSTABLE, "NaN", lobshot_gun_aim(gun, &AT_ORIGIN, &AHEAD, LOBSHOT_ARC_LOW, &shot));
    lobshot_gun_free(gun);
}

static double roof(const LobshotVec3 *from, const LobshotVec3 *to, double radius, void *user,
                   LobshotVec3 *normal) {
    double height = *(const double *)user - radius;
    *normal = vec(0, -1, 0);
    return to->y > height ? (height - from->y) / (to->y - from->y) : -1;
}

#define ASK(target) \
    lobshot_gun_ask(gun, &question, world, &AT_ORIGIN, &target, arcs, LOBSHOT_MAX_ARCS, &count)

static void a_question_combines_its_conditions(void) {
    LobshotGun *gun = new_gun(new_game("scripted"), with_speed(30));
    LobshotWorld *world;
    OK(lobshot_world_new(0.5, 0, &world));
    OK(lobshot_world_add_box(world, vec(18, 0, -2), vec(20, 15, 2)));
    OK(lobshot_world_add_sphere(world, vec(0, 0, 50), 3));
    OK(lobshot_world_add_ground(world, vec(0, 2, 0), -1));
    LobshotQuestion question = {.value = 0};
    LobshotAnswer arcs[LOBSHOT_MAX_ARCS];
    size_t count;
    OK(ASK(AHEAD));
    CHECK(count == 2 && arcs[0].shot.status == LOBSHOT_STATUS_BLOCKED);
    CHECK(fabs(arcs[0].blocked_at.x - 17.5) < 1e-9);
    LobshotShot lob = arcs[1].shot;
    CHECK(distance(fly(lob.origin, lob.velocity, GRAVITY, lob.flight_time), AHEAD.position) < 1e-6);

    LobshotTarget targets[] = {AHEAD, {.position = {900, 0, 0}}, {.position = {NAN, 0, 0}}};
    OK(lobshot_gun_ask_batch(gun, &question, world, &AT_ORIGIN, targets, 3, arcs));
    CHECK(arcs[0].shot.flight_time == lob.flight_time);
    CHECK(arcs[1].shot.status == LOBSHOT_STATUS_OUT_OF_RANGE && arcs[1].shot.speed_needed > 90);
    CHECK(arcs[2].shot.status == LOBSHOT_STATUS_INVALID_INPUT);
    GIVES(OUT_OF_RANGE, "range", ASK(targets[1]));
    CHECK(count == 1 && arcs[0].shot.short_by > 800);

    LobshotTarget ledge = {.position = {5, 9, 0}};
    question = (LobshotQuestion){.arcs = LOBSHOT_WANTED_LOW, .from_above = 1};
    GIVES(NOT_FROM_ABOVE, "way up", ASK(ledge));
    question = (LobshotQuestion){.spread = LOBSHOT_SPREAD_MINECRAFT, .spread_amount = 1, .target_radius = 1};
    OK(ASK(ledge));
    CHECK(arcs[0].hit_chance == 1);
    question.spread_amount = -1;
    GIVES(INVALID_INPUT, "spread", ASK(ledge));

    double height = 20;
    question = (LobshotQuestion){.arcs = LOBSHOT_WANTED_HIGH};
    OK(lobshot_world_set_sweep(world, roof, &height));
    GIVES(BLOCKED, "19.50", ASK(AHEAD));
    GIVES(INVALID_INPUT, "corner", lobshot_world_add_box(world, ZERO, vec(1, NAN, 1)));
    lobshot_world_free(world);

    world = NULL;
    question = (LobshotQuestion){.request = LOBSHOT_REQUEST_APEX, .value = 60, .max_speed = 30};
    GIVES(ABOVE_MAX_SPEED, "30", ASK(AHEAD));
    CHECK(arcs[0].shot.speed_needed > 34);
    lobshot_gun_free(gun);
}

static void shots_go_over_hills_bounce_and_meet_routes(void) {
    LobshotGame *game = new_game("scripted");
    LobshotGun *gun = new_gun(new_game("scripted"), with_speed(30));
    LobshotWorld *world;
    double heights[] = {0, 0, 15, 0, 0, 0};
    OK(lobshot_world_new(0.1, 0, &world));
    OK(lobshot_world_add_terrain(world, vec(0, -1, 0), vec(0, 1, 0), 10, 6, heights, 6));
    GIVES(INVALID_INPUT, "rows", lobshot_world_add_terrain(world, ZERO, vec(0, 1, 0), 1, 4, heights, 6));

    LobshotRoute *walker, *shell;
    LobshotVec3 road[] = {{40, 0, -3}, {40, 0, 0}, {49, 0, 0}};
    OK(lobshot_route_new(road, 3, 1, LOBSHOT_ROUTE_END_STAY, &walker));
    OK(lobshot_route_advance(walker, 1));
    LobshotTurret *turret;
    LobshotTurretView view;
    LobshotLaunch launch;
    LobshotPlatform base = {.position = {0, 0, 0}};
    OK(lobshot_turret_new(gun, &(LobshotTurretSettings){.seed = 0}, &turret));
    OK(lobshot_turret_track_route(turret, 0.1, &base, walker, world));
    OK(lobshot_turret_fire(turret, &launch));
    LobshotVec3 end = fly(launch.origin, launch.velocity, GRAVITY, launch.flight_time);
    CHECK(launch.flight_time > 5 && distance(end, vec(38 + launch.flight_time, 0, 0)) < 1e-6);
    OK(lobshot_turret_set_arcs(turret, LOBSHOT_ARC_CHOICE_LOW));
    OK(lobshot_turret_track_around(turret, 0.1, &base, &AHEAD, world));
    OK(lobshot_turret_view(turret, &view));
    CHECK(view.state == LOBSHOT_TURRET_STATE_BLOCKED);

    LobshotQuestion question = {.value = 0};
    LobshotAnswer arcs[LOBSHOT_MAX_ARCS];
    size_t count;
    OK(lobshot_route_new_flight(game, vec(70, 0, 9), vec(-14, 20, 0), 4, &shell));
    OK(lobshot_gun_ask_route(gun, &question, NULL, &AT_ORIGIN, shell, arcs, LOBSHOT_MAX_ARCS, &count));
    LobshotShot shot = arcs[0].shot;
    end = fly(shot.origin, shot.velocity, GRAVITY, shot.flight_time);
    CHECK(distance(end, fly(vec(70, 0, 9), vec(-14, 20, 0), GRAVITY, shot.flight_time)) < 1e-6);

    LobshotTarget near = {.position = {8, 1, 0}};
    question = (LobshotQuestion){.arrival = LOBSHOT_ARRIVAL_AFTER_BOUNCES, .bounce = {0.8, 0.1, 1}};
    OK(ASK(near));
    shot = arcs[0].shot;
    static LobshotPreviewPoint points[999];
    OK(lobshot_game_preview(game, world, question.bounce, shot.origin, shot.velocity,
                            shot.flight_time, points, 999, &count));
    CHECK(shot.velocity.y < 0 && distance(points[count - 1].state.position, near.position) < 1e-6);

    lobshot_route_free(walker);
    lobshot_route_free(shell);
    lobshot_turret_free(turret);
    lobshot_world_free(world);
    lobshot_gun_free(gun);
    lobshot_game_free(game);
}

int main(void) {
    CHECK(lobshot_abi_version() == LOBSHOT_ABI_VERSION);
    a_moving_shooter_hits_an_accelerating_target_after_a_delay();
    refusals_say_why();
    every_arc_has_its_own_status();
    a_question_combines_its_conditions();
    shots_go_over_hills_bounce_and_meet_routes();
    a_batch_gives_the_bits_of_single_shots();
    settings_and_files_describe_the_same_game();
    shots_allow_for_added_accelerations();
    puts(lobshot_version());
    return 0;
}
