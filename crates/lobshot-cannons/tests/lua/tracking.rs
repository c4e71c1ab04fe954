//! `track` hits what moves, and holds fire whenever it should. The shells are flown by the
//! simulation's own loop, with the game's spread. `--nocapture` shows the figures.

use lobshot_cannons::{Cannon, MountKind, Weapon};

use crate::common::world;
use crate::interpreters::INTERPRETERS;
use crate::{gunner, program, simulate, simulate_in, steel};

/// Five charges in a steel cannon of length 16.
const SHELL: &str = "mount.rpm = 64 round = { speed = 10, barrel = 15, gravity = 0.05, drag = 0.01, spread = 0.025 }";
/// A steel autocannon with four barrel blocks.
const ROUND: &str = "mount.rpm = 128
    round = { speed = 9, barrel = 4.5, gravity = 0.025, drag = 0.01, spread = 0, lifetime = 60, reload = 4 }";
/// Several times what an update takes, and well within a tick's share of a computer.
const MAX_INSTRUCTIONS_A_TICK: f64 = 40_000.0;

fn autocannon() -> Cannon {
    let world = world("5.11.7");
    let weapon = Weapon::Autocannon {
        material: world.autocannon_materials["steel"],
        handles: false,
    };
    Cannon::new(
        &world,
        weapon,
        world.shells["ap_autocannon"],
        MountKind::Mount,
        5,
    )
}

/// Runs a script that ends in `engage`, and checks how many were fired and the share that hit.
fn assert_hits(
    cannon: &Cannon,
    rpm: i32,
    label: &str,
    script: &str,
    least_fired: f64,
    least_share: f64,
) {
    let printed = simulate_in(
        &INTERPRETERS[1..],
        &program(&gunner(cannon, &[rpm])),
        &[],
        script,
    );
    let figures: Vec<f64> = printed[2..]
        .split_whitespace()
        .map(|word| word.parse().unwrap())
        .collect();
    let [fired, share, instructions] = figures[..] else {
        panic!("{printed}")
    };
    let report = format!(
        "{label}: {:.1}% of {fired}, {instructions} instructions a tick",
        100.0 * share
    );
    println!("{report}");
    assert!(
        fired >= least_fired && share >= least_share && instructions < MAX_INSTRUCTIONS_A_TICK,
        "{report}"
    );
}

fn assert_sinks(cannon: &Cannon, rig: &str, name: &str) {
    let script = format!(
        "{SHELL} {rig} engage(6, 400, sailing_ship, 'gun track {name} 5 every 1', 'landed', 3)"
    );
    assert_hits(cannon, 64, rig, &script, 12.0, 0.9);
}

#[test]
fn shells_land_on_a_sailing_ship_with_every_driver() {
    let radar = "add_radar('VS2', 20)";
    for rig in [
        "add_cc_cbc_mount()",
        "add_cc_cbc_mount() rig.delay = 3",
        "add_neo_mount()",
        "add_radar_controllers()",
        "add_gearshifts()",
        "add_speed_controllers() add_vs_addition_mount()",
    ] {
        assert_sinks(&steel("5.11.7", 16), &format!("{rig} {radar}"), "0a1b2c3d");
    }
    let mut draggy = steel("5.11.7", 16);
    (draggy.shell.quadratic_drag, draggy.shell.drag) = (true, 0.001);
    let rig = "round.quadratic, round.drag = true, 0.001 add_cc_cbc_mount() add_neo_radar(true)";
    assert_sinks(&draggy, rig, "fffffffc");
}

#[test]
fn shells_land_on_a_sailing_ship_from_a_ship_that_turns_and_rolls() {
    for (version, rig) in [
        (
            "5.11.7",
            "round.inherits = true board_sable() add_neo_radar(true)",
        ),
        ("5.11.2", "board_sable() add_neo_radar(true)"),
        (
            "5.6.0",
            "round.inherits = true board_valkyrien() add_neo_radar(true)",
        ),
    ] {
        assert_sinks(
            &steel(version, 16),
            &format!("pose = own_ship add_cc_cbc_mount() {rig}"),
            "fffffffc",
        );
    }
}

#[test]
fn a_radar_that_errs_by_ten_blocks_is_averaged_before_the_first_shot() {
    let rig = "add_cc_cbc_mount() add_neo_radar(false)";
    let script = format!(
        "{SHELL} {rig} engage(6, 500, sailing_ship, 'gun track fffffffc 5 every 1', 'nearest', 3)"
    );
    assert_hits(&steel("5.11.7", 16), 64, rig, &script, 30.0, 0.9);
}

#[test]
fn autocannon_rounds_pass_close_to_an_elytra() {
    for (rig, name) in [
        ("add_cc_cbc_mount() add_player_detector()", "Steve"),
        ("add_cc_cbc_mount() add_radar('PLAYER', 20)", "0a1b2c3d"),
        ("add_neo_mount() add_neo_entity_radar()", "steve"),
        ("add_radar_controllers() add_player_detector()", "Steve"),
    ] {
        for flight in ["circling_elytra", "passing_elytra"] {
            let script =
                format!("{ROUND} {rig} engage(4, 150, {flight}, 'gun track {name}', 'nearest', 2)");
            assert_hits(
                &autocannon(),
                128,
                &format!("{flight} {rig}"),
                &script,
                20.0,
                0.8,
            );
        }
    }
}

#[test]
fn it_engages_only_what_was_named_or_selected_and_holds_fire_when_it_should() {
    let script = format!(
        "{ROUND} add_cc_cbc_mount() add_radar('PLAYER', 1, true) add_player_detector()
         target = function(time) return {{ x = 10 + 20 * math.sin(time / 80), y = 80, z = 40 }} end
         local function holds(line, why, change)
           local fired
           at_tick[clock + 40] = change
           at_tick[clock + 50] = function() fired = #shells end
           shells = {{}} run_for(90, line)
           assert(fired > 0 and #shells == fired, why) expect(screen[8], why)
           rig.is_hidden, rig.dimension, mount.rpm, mount.assembled = false, nil, 128, true
         end
         pass_tick()
         expect(run('gun scan'), '0a1b2c3d  thing')
         run_for(30, 'gun track') expect(screen[8], 'nothing is selected')
         run_for(30, 'gun track Alex') expect(screen[8], 'not in sight')
         run_for(30, 'gun track Steve hold') expect(screen[8], 'you ordered it to hold')
         expect(screen[3], 'Steve') expect(screen[4], 'Range   6') expect(screen[7], 'On target')
         assert(#shells == 0)
         rig.selected = TARGET_ID
         holds('gun track', 'the track is lost', function() rig.is_hidden = true end)
         holds('gun track Steve', 'the track is lost', function() rig.dimension = 'minecraft:the_nether' end)
         holds('gun track', 'not on the aim', function() mount.rpm = 0 end)
         holds('gun track', 'not assembled', function() mount.assembled = false end)
         holds('gun track', 'you ordered', function() press('h') end)
         holds('gun track', 'out of range', function() target = function() return {{ x = 10, y = 80, z = 900 }} end end)"
    );
    simulate(&program(&gunner(&autocannon(), &[])), &script);
}

#[test]
fn it_follows_a_target_round_a_forbidden_sector_and_stops_on_ctrl_t() {
    let script = format!(
        "{ROUND} add_cc_cbc_mount() add_neo_entity_radar() target = circling_elytra()
         run('gun forbid 100 140')
         rig.each_tick = function() assert(mount.yaw % 360 <= 100 or mount.yaw % 360 >= 140, 'it swung through') end
         at_tick[clock + 500] = function() press('Ctrl+T') end
         expect(run('gun track Steve'), 'Stopped. The cannon holds fire.')
         local fired = #shells
         assert(fired > 40 and share_within('nearest', 2) > 0.8 and #shells == fired)"
    );
    simulate(&program(&gunner(&autocannon(), &[])), &script);
}

#[test]
fn a_big_cannon_is_told_its_load_and_fires_once_for_each_reload() {
    let script = format!(
        "{SHELL} add_cc_cbc_mount() add_radar('VS2', 1) target = sailing_ship() pass_tick()
         rig.answers = {{ 'n' }} expect(run('gun track 0a1b2c3d'), 'Is it loaded with')
         expect(run('gun track nobody'), 'Say how many charges') assert(#shells == 0)
         at_tick[clock + 150] = function() assert(#shells == 1) expect(screen[8], 'reloading') press('r') end
         run_for(200, 'gun track 0a1b2c3d 5') assert(#shells == 2)
         pose, round.inherits, shells = own_ship, true, {{}} board_sable()
         target = function() return {{ x = 200.5, y = 63.5, z = 250.5 }} end
         expect(run('gun 200 63 250 5'), 'Fired.') assert(#shells == 1 and share_within('landed', 3) == 1)"
    );
    simulate(&program(&gunner(&steel("5.11.7", 16), &[])), &script);
}

#[test]
fn a_load_is_judged_on_the_arc_that_the_tracker_fires() {
    let script = format!(
        "{SHELL} add_cc_cbc_mount() add_radar('VS2', 1)
         target = function() return {{ x = 10.5, y = 63.5, z = 480.5 }} end pass_tick()
         local function pitch(line) rig.answers = {{ 'n' }} return tonumber(run(line):match('Pitch (%S+),')) end
         assert(pitch('gun track 0a1b2c3d') < 30 and pitch('gun 10 63 480') > 30)
         rig.answers = {{ 'n' }} expect(run('gun track 0a1b2c3d 7'), 'probably miss')
         assert(#shells == 0)"
    );
    simulate(&program(&gunner(&steel("5.11.7", 16), &[])), &script);
}
