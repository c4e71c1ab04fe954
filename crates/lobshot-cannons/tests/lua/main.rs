//! Runs the generated program in Lua 5.1 and 5.2, on a simulated computer.

#[path = "../common/mod.rs"]
mod common;
mod interpreters;

use std::fmt::Write;
use std::process::Command;

use common::{big_cannon, world};
use lobshot::{Heading, Random, Shooter};
use lobshot_cannons::lua::Program;
use lobshot_cannons::{
    ANGLES, Cannon, Facing, Gearing, Gunner, Log, MountKind, Orders, Rounding, Scope, Weapon,
    turn_deg,
};

/// Of the mount at 10, 64, -20, where the simulated peripherals stand.
const PIVOT: [f64; 3] = [10.5, 66.5, -19.5];
/// Even at a million instructions a second, far less than the seven seconds allowed.
const MAX_INSTRUCTIONS_WITHOUT_PAUSE: f64 = 2e6;

/// One start of the program.
#[derive(Debug)]
struct Run {
    printed: String,
    pitch: f64,
    yaw: f64,
    shots: f64,
}

impl Run {
    fn error_deg(&self, wanted: Heading) -> f64 {
        (self.pitch - wanted.pitch_deg)
            .abs()
            .max(turn_deg(self.yaw, wanted.yaw_deg).abs())
    }
}

fn gunner(cannon: &Cannon, rpm: &[i32]) -> Gunner {
    let gearing = Gearing {
        rounding: Rounding::of(cannon.version(), cannon.version().usual_create()),
        rpm: rpm.to_vec(),
        tolerance_deg: 0.07,
    };
    let (log, orders) = (Log::default(), Orders::default());
    Gunner::new(cannon.clone(), Shooter::at(PIVOT), gearing, &log, orders).unwrap()
}

fn program(gunner: &Gunner) -> Program<'_> {
    Program {
        name: "test",
        gunner,
        knows_pivot: true,
        warnings: Vec::new(),
        pitch_gearshift: None,
        yaw_gearshift: None,
        fire_side: "back",
    }
}

/// Runs `script` beside the simulated computer, in both Luas, which must agree.
fn simulate(program: &Program, script: &str) -> Vec<Run> {
    let thread = format!("{}-{:?}", std::process::id(), std::thread::current().id());
    let folder =
        std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("computer-{thread}"));
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("cannon"), program.source()).unwrap();
    let (facing, range) = (
        program.gunner.cannon().facing,
        program.gunner.cannon().pitch_range,
    );
    let rig = format!(
        "PROGRAM = 'cannon' rig.facing, rig.yaw, rig.lowest, rig.highest = '{}', {}, {}, {}\n",
        facing.name(),
        facing.yaw_deg(),
        range.lowest_deg,
        range.highest_deg
    );
    std::fs::write(
        folder.join("test.lua"),
        [include_str!("computer.lua"), &rig, script].concat(),
    )
    .unwrap();
    let [old, new] = interpreters::INTERPRETERS.each_ref().map(|lua| {
        let output = Command::new(lua)
            .arg("test.lua")
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        runs(&String::from_utf8(output.stdout).unwrap())
    });
    std::fs::remove_dir_all(folder).unwrap();
    assert_eq!(format!("{old:?}"), format!("{new:?}"));
    new
}

fn runs(output: &str) -> Vec<Run> {
    let (mut runs, mut printed) = (Vec::new(), String::new());
    for line in output.split_inclusive('\n') {
        let Some(report) = line.strip_prefix("@ ") else {
            printed += line;
            continue;
        };
        let numbers: Vec<f64> = report
            .split_whitespace()
            .map(|word| word.parse().unwrap())
            .collect();
        assert!(
            numbers[3] < MAX_INSTRUCTIONS_WITHOUT_PAUSE,
            "too long without yielding: {line}"
        );
        runs.push(Run {
            printed: std::mem::take(&mut printed),
            pitch: numbers[0],
            yaw: numbers[1],
            shots: numbers[2],
        });
    }
    runs
}

/// Random targets as lines of script, and the library's answer for each.
fn targets(cannon: &Cannon, count: usize, reach: f64) -> (String, Vec<Option<Heading>>) {
    let (mut random, mut script, mut wanted) =
        (Random::new(count as u64), String::new(), Vec::new());
    for index in 0..count {
        let load = cannon.load(3 + index as u32 % 4);
        let offset = [reach, reach / 8.0, reach].map(|size| random.between(-size, size).round());
        let target: [f64; 3] = std::array::from_fn(|axis| PIVOT[axis] + offset[axis]);
        let aim = cannon.gun(load.speed).unwrap().aim(PIVOT, target);
        let (arc, shot) = if index % 3 == 0 {
            ("high", aim.high())
        } else {
            ("low", aim.low())
        };
        let charges = load
            .charges
            .map_or(String::new(), |count| count.to_string());
        let [x, y, z] = target.map(f64::floor);
        writeln!(script, "run('{x}', '{y}', '{z}', '{charges}', '{arc}')").unwrap();
        wanted.push(shot.ok().map(|shot| ANGLES.heading(shot.velocity())));
    }
    assert!(wanted.iter().flatten().count() >= count / 4);
    (script, wanted)
}

fn assert_hits(
    program: &Program,
    rig: &str,
    (script, wanted): (String, Vec<Option<Heading>>),
    tolerance_deg: f64,
) {
    let runs = simulate(program, &format!("{rig}\n{script}"));
    assert_eq!(runs.len(), wanted.len());
    for (run, wanted) in runs.iter().zip(wanted) {
        match wanted {
            Some(wanted) => assert!(
                run.error_deg(wanted) <= tolerance_deg && run.shots == 1.0,
                "{rig}: {wanted:?} {run:?}"
            ),
            None => assert!(
                run.shots == 0.0 && run.printed.contains("No shot"),
                "{run:?}"
            ),
        }
    }
}

#[test]
fn angles_match_the_library_in_every_version_and_dimension() {
    for version in ["0.4.1", "0.5.2", "0.5.4", "5.5.0", "5.11.7"] {
        let world = world(version);
        for dimension in world.dimensions.values() {
            let mut cannon = big_cannon(&world, "steel", "he_shell", 12);
            cannon.dimension = *dimension;
            let reach = 40.0 * cannon.load(4).speed;
            assert_hits(
                &program(&gunner(&cannon, &[])),
                "add_cc_cbc_mount()",
                targets(&cannon, 24, reach),
                1e-6,
            );
        }
    }
}

#[test]
fn angles_match_for_autocannons_mortars_and_quadratic_drag() {
    let world = world("5.6.0");
    let weapon = Weapon::Autocannon {
        material: world.autocannon_materials["bronze"],
        handles: false,
    };
    let autocannon = Cannon::new(
        &world,
        weapon,
        world.shells["flak_autocannon"],
        MountKind::Mount,
        4,
    );
    let mortar = Cannon::new(
        &world,
        Weapon::DropMortar,
        world.shells["drop_mortar_shell"],
        MountKind::Mount,
        3,
    );
    let mut draggy = big_cannon(&world, "steel", "he_shell", 12);
    (draggy.shell.quadratic_drag, draggy.shell.drag) = (true, 0.002);
    for (cannon, reach) in [(autocannon, 150.0), (mortar, 300.0), (draggy, 400.0)] {
        assert_hits(
            &program(&gunner(&cannon, &[])),
            "add_cc_cbc_mount()",
            targets(&cannon, 24, reach),
            1e-6,
        );
    }
}

#[test]
fn it_chooses_the_load_and_arc_that_the_advice_does() {
    let world = world("5.11.7");
    let mut draggy = big_cannon(&world, "nethersteel", "he_shell", 12);
    (draggy.shell.quadratic_drag, draggy.shell.drag) = (true, 0.002);
    let mut limited = big_cannon(&world, "nethersteel", "he_shell", 22);
    limited.yaw_limits = Some([200.0, 520.0]);
    let shell = world.shells["drop_mortar_shell"];
    let mortar = Cannon::new(&world, Weapon::DropMortar, shell, MountKind::Mount, 4);
    let short = big_cannon(&world, "steel", "he_shell", 10);
    for (cannon, reach) in [
        (limited, 800.0),
        (short, 500.0),
        (draggy, 350.0),
        (mortar, 250.0),
    ] {
        let (mut gunner, mut random) = (gunner(&cannon, &[]), Random::new(3));
        let source = self::gunner(&cannon, &[]);
        let (mut script, mut wanted) = (String::new(), Vec::new());
        for _ in 0..16 {
            let [x, y, z] = [reach, 60.0, reach].map(|size| random.between(-size, size).round());
            writeln!(script, "run('{x}', '{y}', '{z}')").unwrap();
            let advice = gunner.advise(&[x + 0.5, y + 0.5, z + 0.5].into(), Scope::BestLoad);
            let reached = advice
                .recommended
                .map(|index| advice.shots[index].turn.reached);
            reached.inspect(|&angles| gunner.turned_to(angles));
            wanted.push(reached);
        }
        let rest = cannon.rest().pitch_deg;
        let rig = format!(
            "add_gearshift('a', 'yaw') add_gearshift('b', 'pitch') rig.answers = {{ '2' }} rig.pitch = {rest}"
        );
        assert!(wanted.iter().flatten().count() > 8);
        assert_hits(&program(&source), &rig, (script, wanted), 1e-6);
    }
}

#[test]
fn gearshifts_turn_the_right_way_and_remember_where_they_left_the_mount() {
    for facing in Facing::ALL {
        for (version, rpm, rig) in [
            ("5.6.0", &[][..], ""),
            ("5.6.0", &[-16], "rig.rpm = -16"),
            (
                "0.5.3",
                &[1],
                "rig.rpm = 1 rig.overshoots = true rig.old_yaw = true",
            ),
            (
                "0.5.3",
                &[1, 256, 16],
                "add_speed_controller() rig.overshoots = true rig.old_yaw = true",
            ),
        ] {
            let mut cannon = big_cannon(&world(version), "steel", "he_shell", 12);
            cannon.facing = facing;
            let rig = format!(
                "{rig} add_gearshift('a', 'yaw') add_gearshift('b', 'pitch') rig.answers = {{ '2' }}"
            );
            assert_hits(
                &program(&gunner(&cannon, rpm)),
                &rig,
                targets(&cannon, 12, 330.0),
                0.07,
            );
        }
    }
}

#[test]
fn a_vs_addition_mount_gives_its_place_and_angles_with_or_without_cheats() {
    let cannon = big_cannon(&world("0.5.3"), "steel", "he_shell", 12);
    let rig = "rig.stored_negated = true rig.overshoots = true rig.old_yaw = true rig.rpm = 1 rig.pitch, rig.yaw = 20, -100";
    let gunner = gunner(&cannon, &[1]);
    let named = Program {
        knows_pivot: false,
        pitch_gearshift: Some("p"),
        yaw_gearshift: Some("y"),
        ..program(&gunner)
    };
    assert_hits(
        &named,
        &format!("{rig} add_vs_addition_mount(true)"),
        targets(&cannon, 8, 300.0),
        1e-6,
    );
    let wired = format!(
        "{rig} add_vs_addition_mount(false) add_gearshift('p', 'pitch') add_gearshift('y', 'yaw')"
    );
    assert_hits(&named, &wired, targets(&cannon, 8, 300.0), 0.07);
}

#[test]
fn it_fires_only_on_confirmation_and_says_what_is_wrong() {
    let cannon = big_cannon(&world("5.6.0"), "steel", "he_shell", 8);
    let script = "run('10', '66', '300') add_cc_cbc_mount()
        rig.answers = { '10, 66, 585', 'n' } run()
        run('10', 'nan', '3') run('10', '66', '9000')
        rig.stalled = true rig.answers = { '' } run('300', '66', '0')";
    let runs = simulate(&program(&gunner(&cannon, &[])), script);
    let expected = [
        "Connect a mount peripheral",
        "length of 13 scatters least.\nTimed fuze: 5 s 0 t",
        "X Y Z",
        "out of range",
        "degrees off",
    ];
    assert_eq!(runs.len(), expected.len());
    for (run, expected) in runs.iter().zip(expected) {
        assert!(
            run.shots == 0.0 && run.printed.contains(expected),
            "{run:?}"
        );
    }
}

#[test]
fn it_yields_through_the_longest_search() {
    let mut cannon = big_cannon(&world("5.6.0"), "steel", "he_shell", 8);
    cannon.shell.gravity = 0.0;
    let runs = simulate(
        &program(&gunner(&cannon, &[])),
        "add_cc_cbc_mount() run('10', '66', '90000')",
    );
    assert!(runs[0].printed.contains("out of range"));
}

#[test]
fn a_name_stays_a_string() {
    let cannon = big_cannon(&world("5.6.0"), "steel", "he_shell", 8);
    let name = "\"} print(1) --[[ ]] \\\n\r1 Größe 大炮 %s";
    let gunner = gunner(&cannon, &[]);
    let program = Program {
        name,
        ..program(&gunner)
    };
    assert!(program.source().is_ascii());
    let printed = &simulate(&program, "run('reset')")[0].printed;
    assert_eq!(
        *printed,
        format!("{name}\nThe cannon is taken to be freshly assembled.\n")
    );
}
