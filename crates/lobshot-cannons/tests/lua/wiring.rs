//! Each driver brings the mount to its aim, or says that it has not.

use std::fmt::Write;

use lobshot::{Heading, Random, Shooter};
use lobshot_cannons::lua::Program;
use lobshot_cannons::{ANGLES, Cannon, Facing, Gunner, Log, MountKind, Orders, Weapon};

use crate::common::world;
use crate::interpreters::INTERPRETERS;
use crate::{PIVOT, gunner, gunner_with, program, simulate, simulate_in, steel};

/// Script that fires at seeded targets one after another, and checks each shell's angles.
fn shots(cannon: &Cannon, count: usize, tolerance_deg: f64) -> String {
    let (mut random, mut script, mut fired) = (Random::new(count as u64), String::new(), 0);
    let gun = cannon.gun(cannon.load(4).speed).unwrap();
    while fired < count {
        let [x, y, z] = [330.0, 40.0, 330.0].map(|size| random.between(-size, size).round());
        let aim = gun.aim(PIVOT, [x + 0.5, y + 0.5, z + 0.5]);
        let (arc, shot) = [("high", aim.high()), ("low", aim.low())][fired % 2];
        let Ok(shot) = shot else { continue };
        let Heading { pitch_deg, yaw_deg } = ANGLES.heading(shot.velocity());
        fired += 1;
        writeln!(
            script,
            "shells = {{}} printed = expect(run('gun {x} {y} {z} 4 {arc}'), 'Fired.')
             assert(#shells == 1 and math.abs(shells[1].pitch - {pitch_deg}) <= {tolerance_deg}
               and math.abs(gap(shells[1].yaw, {yaw_deg})) <= {tolerance_deg} and not printed:find('off the aim'), printed)"
        )
        .unwrap();
    }
    script
}

#[test]
fn gearshifts_turn_the_right_way_and_remember_where_they_left_the_mount() {
    let old = "rig.overshoots, rig.old_yaw = true, true";
    for facing in Facing::ALL {
        for (version, rpm, rig) in [
            ("5.6.0", &[][..], String::new()),
            ("5.6.0", &[-16], "mount.rpm = -16".to_owned()),
            ("0.5.3", &[1], format!("mount.rpm = 1 {old}")),
            (
                "0.5.3",
                &[1, 256, 16],
                format!("add_speed_controller() {old}"),
            ),
        ] {
            let mut cannon = steel(version, 12);
            cannon.facing = facing;
            let script = format!("{rig} add_gearshifts() {}", shots(&cannon, 3, 0.07));
            simulate(&program(&gunner(&cannon, rpm)), &script);
        }
    }
}

#[test]
fn a_driver_is_chosen_by_its_methods() {
    let (new, old) = (steel("5.11.7", 12), steel("0.5.3", 12));
    let negated = "rig.stored_negated, rig.overshoots, rig.old_yaw, mount.rpm, mount.yaw = true, true, true, 1, -100";
    for (cannon, rpm, knows_pivot, rig, tolerance_deg) in [
        (
            &new,
            &[][..],
            false,
            "add_cc_cbc_mount() mount.assembled = false",
            1e-4,
        ),
        (
            &new,
            &[],
            false,
            "add_neo_mount() mount.assembled = false",
            1e-4,
        ),
        (
            &new,
            &[],
            false,
            "add_gearshifts() add_vs_addition_mount('refused')",
            0.07,
        ),
        (
            &new,
            &[],
            false,
            "add_speed_controllers() add_vs_addition_mount()",
            0.07,
        ),
        (
            &new,
            &[],
            false,
            "add_speed_controllers() add_vs_addition_mount() rig.delay = 2",
            0.07,
        ),
        (&new, &[16], true, "add_radar_controllers()", 1e-4),
        (
            &old,
            &[1],
            false,
            &format!("{negated} add_vs_addition_mount(true)"),
            1e-4,
        ),
        (
            &old,
            &[1],
            false,
            &format!("{negated} add_gearshifts() add_vs_addition_mount()"),
            0.07,
        ),
    ] {
        let gunner = gunner(cannon, rpm);
        let wired = Program {
            knows_pivot,
            ..program(&gunner)
        };
        simulate(
            &wired,
            &format!("{rig} {}", shots(cannon, 4, tolerance_deg)),
        );
    }
    let script =
        "devices.top = { kind = 'cannon_mount', methods = { swivel = error, boom = error } }
        expect(run('gun 10 64 300'), 'no driver for top, whose methods are: boom, swivel.')
        devices.top = nil add_radar_controllers() rig.answers = { 'n' }
        expect(run('gun 10 64 300'), 'cannot tell when the mount is there')";
    simulate(&program(&gunner(&new, &[])), script);
}

#[test]
fn a_drop_mortar_counts_from_its_rest_angle() {
    let world = world("5.11.7");
    let shell = world.shells["drop_mortar_shell"];
    let mortar = Cannon::new(&world, Weapon::DropMortar, shell, MountKind::Mount, 4);
    let shot = mortar
        .gun(6.0)
        .unwrap()
        .aim(PIVOT, [10.5, 64.5, 280.5])
        .low()
        .unwrap();
    let pitch = ANGLES.heading(shot.velocity()).pitch_deg;
    let script = format!(
        "add_gearshifts() assert(mount.pitch == 15) expect(run('gun 10 64 280 low'), 'Drop the shell in')
         assert(math.abs(mount.pitch - {pitch}) < 0.07)"
    );
    simulate(&program(&gunner(&mortar, &[])), &script);
}

#[test]
fn two_guns_without_names_keep_their_own_angles_and_mounts() {
    let cannon = steel("5.11.7", 12);
    let first = gunner(&cannon, &[]);
    let (gearing, beside) = (first.gearing().clone(), Shooter::at([10.5, 66.5, -29.5]));
    let second = Gunner::new(cannon, beside, gearing, &Log::default(), Orders::default()).unwrap();
    let [first, second] = [&first, &second].map(|gunner| Program {
        name: None,
        ..program(gunner)
    });
    let script = "add_gearshifts() run('gun 300 64 0')
        mount.pitch, mount.yaw, rig.answers = 0, 0, { '2' }
        expect(run('other 300 64 -10'), 'Fired.')
        assert(#shells == 2 and shells[1].yaw == shells[2].yaw and shells[1].pitch == shells[2].pitch)
        devices = {} add_cc_cbc_mount('first', { x = 10, y = 64, z = -30 })
        expect(run('gun 0 64 300'), \"stands at 10 64 -30, so it is another gun's\")
        add_cc_cbc_mount('second') expect(run('gun 0 64 300'), 'Fired.')";
    simulate_in(&*INTERPRETERS, &first, &[("other", &second)], script);
}

#[test]
fn the_settings_of_version_1_still_open() {
    let cannon = steel("5.11.7", 16);
    let gunner = gunner(&cannon, &[]);
    let stored = include_str!("../../../../proofs/released/computer.settings");
    let rig = format!(
        "add_gearshift('Create_SequencedGearshift_0', 'pitch') add_gearshift('Create_SequencedGearshift_1', 'yaw')
         mount.pitch, mount.yaw, saved = 12.125, 15.125, {stored}"
    );
    let fire = shots(&cannon, 2, 0.07);
    simulate(&program(&gunner), &format!("{rig} {fire}"));
    // Guns without a name shared their settings, so the player says whose they are.
    let unnamed = Program {
        name: None,
        ..program(&gunner)
    };
    let ask =
        "rig.answers = { 'y', 'n' } expect(run('gun 10 64 300'), 'yaw 15.12. Is it this one?')";
    simulate(
        &unnamed,
        &format!("{} {ask} {fire}", rig.replace(".fort.", ".cannon.")),
    );
}

#[test]
fn the_settings_of_version_2_still_open() {
    let cannon = steel("5.11.7", 16);
    let stored = include_str!("../../../../proofs/released/v2-computer.settings");
    let script = format!(
        "add_gearshift('Create_SequencedGearshift_0', 'pitch') add_gearshift('Create_SequencedGearshift_1', 'yaw')
         mount.pitch, mount.yaw, saved = 5.5, 19, {stored}
         expect(run('gun 10 64 -300'), 'in a forbidden sector') {}",
        shots(&cannon, 1, 0.07)
    );
    simulate(&program(&gunner(&cannon, &[])), &script);
}

#[test]
fn turns_count_from_the_angles_in_the_guns_log() {
    let cannon = steel("5.11.7", 12);
    let log = Log {
        angles: Some([20.0, 100.0]),
        ..Log::default()
    };
    let (fresh, turned) = (
        gunner(&cannon, &[]),
        gunner_with(&cannon, &[], &log, Orders::default()),
    );
    let script = format!(
        "add_gearshifts() run('before 10 64 300') mount.pitch, mount.yaw, rig.answers = 20, 100, {{ 'y', 'n' }}
         expect(run('gun 10 64 300'), 'Is the log right?') {}",
        shots(&cannon, 2, 0.07)
    );
    simulate_in(
        &*INTERPRETERS,
        &program(&turned),
        &[("before", &program(&fresh))],
        &script,
    );
}

#[test]
fn a_gearshift_that_stops_short_is_noticed_or_no_aim_is_claimed() {
    let cannon = steel("5.11.7", 12);
    let fails = "add_gearshifts() at_tick[24] = function() mount.rpm = 0 end at_tick[25] = function() mount.rpm = 16 end";
    let recover = format!(
        "assert(#shells == 0) expect(run('gun 300 64 0'), 'angles are unknown')
         run('gun at ' .. string.format('%.3f %.3f', mount.pitch, mount.yaw)) {}",
        shots(&cannon, 1, 0.07)
    );
    for (rpm, script) in [
        (
            &[16][..],
            format!("{fails} expect(run('gun 300 64 0'), 'stopped short') {recover}"),
        ),
        (
            &[],
            format!(
                "{fails} add_speedometer() expect(run('gun 300 64 0'), 'stopped short') {recover}"
            ),
        ),
        (
            &[],
            format!(
                "{fails} add_vs_addition_mount() expect(run('gun 300 64 0'), 'degrees off the aim')"
            ),
        ),
        (
            &[],
            format!(
                "{fails} assert(not expect(run('gun 300 64 0'), 'nothing here sees the mount'):find('Now at'))"
            ),
        ),
        (
            &[16],
            "add_gearshifts() mount.rpm = 0 expect(run('gun 300 64 0'), 'Does it have power?')"
                .to_owned(),
        ),
        (
            &[],
            format!(
            "add_gearshifts() at_tick[12] = function() rig.is_cut = true end run('gun 300 64 0')
             for _ = 1, 99 do pass_tick() end {recover}"
        ),
        ),
    ] {
        simulate(&program(&gunner(&cannon, rpm)), &script);
    }
}

#[test]
fn ctrl_t_in_mid_turn_stops_the_mount_and_keeps_the_count() {
    let cannon = steel("5.11.7", 12);
    for rig in [
        "add_gearshifts()",
        "add_cc_cbc_mount()",
        "add_speed_controllers() add_vs_addition_mount()",
    ] {
        let script = format!(
            "{rig} at_tick[20] = function() press('Ctrl+T') end expect(run('gun 300 64 0'), 'Terminated')
             for _ = 1, 3 do pass_tick() end local yaw = mount.yaw for _ = 1, 99 do pass_tick() end
             assert(mount.yaw == yaw and #shells == 0 and math.abs(gap(yaw, 274)) > 5) {}",
            shots(&cannon, 1, 0.07)
        );
        simulate(&program(&gunner(&cannon, &[])), &script);
    }
}

#[test]
fn the_barrel_keeps_out_of_forbidden_sectors() {
    let mut cannon = steel("5.11.7", 12);
    cannon.yaw_limits = Some([-170.0, 170.0]);
    for rig in [
        "add_gearshifts()",
        "add_cc_cbc_mount()",
        "add_speed_controllers() add_vs_addition_mount()",
    ] {
        let script = format!(
            "{rig} local first, last = 170, 190
             rig.each_tick = function() assert(mount.yaw % 360 <= first or mount.yaw % 360 >= last, 'it swung through') end
             expect(run('gun -100 64 -300'), 'Fired.') expect(run('gun 120 64 -300'), 'Fired.')
             expect(run('gun 10 64 -300'), 'in a forbidden sector')
             expect(run('gun forbid 260 280'), 'yaw 260 clockwise to 280')
             expect(run('gun 300 64 -20'), 'in a forbidden sector') expect(run('gun 10 64 300'), 'both ways round')
             run('gun forbid none') expect(run('gun 300 64 -20'), 'Fired.') assert(#shells == 3)"
        );
        simulate(&program(&gunner(&cannon, &[])), &script);
    }
}

#[test]
fn the_manuals_own_program_hits() {
    let manual = include_str!("../../../../docs/cannon-computers.md");
    let example = manual
        .split("```lua\n")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let script = format!(
        "add_cc_cbc_mount()
         round = {{ speed = 8, barrel = 11, gravity = 0.05, drag = 0.01, spread = 0 }}
         target = function() return {{ x = 10.5, y = 64.5, z = 300.5 }} end
         rawset(computer, 'require', function() return load_on_computer('module')() end)
         local file = io.open('own', 'w') file:write([==[{example}]==]) file:close()
         run('own') assert(#shells == 1 and share_within('landed', 0.01) == 1)"
    );
    simulate(&program(&gunner(&steel("5.11.7", 12), &[])), &script);
}
