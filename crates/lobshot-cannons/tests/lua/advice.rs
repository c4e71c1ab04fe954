//! The program's advice is that of the `Gunner`.

use std::fmt::Write;

use lobshot::{ArcKind, Heading, Moving, Random};
use lobshot_cannons::fuze::{Burst, FuzeKind};
use lobshot_cannons::lua::{LoadWords, Program};
use lobshot_cannons::{Cannon, Gunner, Landing, Log, Mark, MountKind, Orders, Scope, Weapon};

use crate::common::{big_cannon, world};
use crate::{PIVOT, gunner, gunner_with, program, simulate, steel};

/// Asks the module for seeded targets within `reach`, of which each third moves.
fn assert_same_advice(gunner: &Gunner, count: usize, reach: f64) {
    let (mut random, mut shots) = (Random::new(count as u64), 0);
    let mut script = "local function check(target, wanted)
        local printed = run_function(function()
          local shot, why = load_on_computer('module')().aim(target)
          assert((shot == nil) == (wanted == nil), why or 'a shot that the gunner refuses')
          for key, value in pairs(wanted or {}) do
            local got = key == 'setting' and shot.fuze.setting or shot[key] or 0
            local slack = key == 'miss' and 0.02 + 0.02 * value or 1e-6
            assert(got == value or math.abs(got - value) <= slack, key .. ' is ' .. got .. ', not ' .. value)
          end
        end)
        assert(printed == '', printed)
      end\n"
        .to_owned();
    for index in 0..count {
        let offset = [reach, reach / 8.0, reach].map(|size| random.between(-size, size));
        let [x, y, z] = std::array::from_fn(|axis| PIVOT[axis] + offset[axis]);
        let pace = if index % 3 == 2 && gunner.gearing().rpm.is_empty() {
            0.4
        } else {
            0.0
        };
        let [vx, vz] = [(); 2].map(|()| pace * random.between(-1.0, 1.0));
        let mark = Mark::from(Moving::new([x, y, z], [vx, 0.0, vz]));
        let advice = gunner.advise(&mark, Scope::Everything);
        let wanted = advice.recommended.map_or("nil".to_owned(), |index| {
            shots += 1;
            let shot = &advice.shots[index];
            let setting = shot.fuze.and_then(|fuze| fuze.ticks.or(fuze.blocks));
            let fuze = gunner
                .orders()
                .burst
                .map(|_| format!("setting = {}", setting.unwrap_or(0)));
            format!(
                "{{ pitch = {}, yaw = {}, charges = {}, miss = {}, {} }}",
                shot.heading.pitch_deg,
                shot.heading.yaw_deg,
                shot.loaded.load.charges.unwrap_or(0),
                shot.miss.expected,
                fuze.unwrap_or_default()
            )
        });
        let target =
            format!("x = {x}, y = {y}, z = {z}, velocity = {{ x = {vx}, y = 0, z = {vz} }}");
        writeln!(script, "check({{ {target} }}, {wanted})").unwrap();
    }
    assert!(shots >= count / 4, "only {shots} shots");
    simulate(&program(gunner), &script);
}

fn fuzed(kind: FuzeKind, height: f64) -> Orders {
    Orders {
        burst: Some(Burst { kind, height }),
        ..Orders::default()
    }
}

#[test]
fn in_every_version_and_dimension() {
    for version in ["0.4.1", "0.5.2", "0.5.4", "5.5.0", "5.11.7"] {
        for dimension in world(version).dimensions.values() {
            let mut cannon = steel(version, 12);
            cannon.dimension = *dimension;
            let gunner = gunner_with(&cannon, &[], &Log::default(), fuzed(FuzeKind::Timed, 0.0));
            assert_same_advice(&gunner, 12, 50.0 * cannon.load(4).speed);
        }
    }
}

#[test]
fn for_autocannons_mortars_quadratic_drag_and_yaw_limits() {
    let world = world("5.11.7");
    let weapon = Weapon::Autocannon {
        material: world.autocannon_materials["bronze"],
        handles: false,
    };
    let cannon = |weapon, shell, length| {
        Cannon::new(
            &world,
            weapon,
            world.shells[shell],
            MountKind::Mount,
            length,
        )
    };
    let mut draggy = big_cannon(&world, "bronze", "he_shell", 8);
    (draggy.shell.quadratic_drag, draggy.shell.drag) = (true, 0.002);
    let mut limited = big_cannon(&world, "nethersteel", "he_shell", 22);
    limited.yaw_limits = Some([200.0, 480.0]);
    for (cannon, rpm, count, reach) in [
        (cannon(weapon, "flak_autocannon", 4), &[][..], 24, 150.0),
        (
            cannon(Weapon::DropMortar, "drop_mortar_shell", 4),
            &[],
            24,
            300.0,
        ),
        (draggy, &[], 6, 300.0),
        (limited, &[], 24, 800.0),
        (steel("5.11.7", 14), &[64], 12, 600.0),
    ] {
        assert_same_advice(&gunner(&cannon, rpm), count, reach);
    }
}

#[test]
fn with_orders_for_the_load_the_arc_and_the_fuze() {
    for version in ["5.6.0", "5.8.2", "5.11.7"] {
        for (arc, kind, height) in [
            (ArcKind::Low, FuzeKind::Proximity, 9.0),
            (ArcKind::High, FuzeKind::Proximity, 6.0),
            (ArcKind::Low, FuzeKind::Timed, 5.0),
        ] {
            let orders = Orders {
                charges: Some(4),
                arc: Some(arc),
                ..fuzed(kind, height)
            };
            let gunner = gunner_with(&steel(version, 12), &[], &Log::default(), orders);
            assert_same_advice(&gunner, 16, 380.0);
        }
    }
}

#[test]
fn after_landings_on_a_server_with_other_physics() {
    let (cannon, mut real) = (steel("5.11.7", 16), steel("5.11.7", 16));
    (real.shell.drag, real.shell.gravity) = (0.0108, 0.053);
    let landing = |(pitch_deg, charges): (f64, u32)| {
        let fired = Heading {
            pitch_deg,
            yaw_deg: 31.0,
        };
        let gun = real.gun(real.load(charges).speed).unwrap();
        let shot = gun
            .fire(PIVOT, lobshot_cannons::ANGLES.direction(fired))
            .unwrap();
        Landing {
            pitch: pitch_deg,
            yaw: 30.0,
            charges: Some(charges),
            landed: gun.flight(PIVOT, shot).landing(60.0).unwrap().position,
        }
    };
    let landings = [(15.0, 5), (50.0, 4), (8.0, 3), (35.0, 6)].map(landing);
    for count in [1, 4] {
        let log = Log {
            angles: Some([landings[0].pitch, landings[0].yaw]),
            charges: None,
            landings: landings[..count].to_vec(),
        };
        assert_same_advice(
            &gunner_with(&cannon, &[], &log, Orders::default()),
            16,
            500.0,
        );
    }
}

#[test]
fn a_wild_level_shot_does_not_outrank_a_mild_one_that_lands() {
    let script = "assert(run_function(function()
          assert(load_on_computer('module')().aim({ x = 10.5, y = 68.5, z = 150.5 }).charges == 5)
        end) == '')";
    simulate(&program(&gunner(&steel("5.11.7", 16), &[])), script);
}

#[test]
fn it_asks_before_it_offers_a_load_that_could_burst_the_cannon() {
    let mut cannon = steel("5.11.7", 20);
    cannon.build.material = None;
    let gunner = gunner(&cannon, &[]);
    let words = |loaded: &lobshot_cannons::Loaded| LoadWords {
        needs: (loaded
            .load
            .charges
            .filter(|_| !loaded.load.needs.is_empty()))
        .map(|charges| format!("needs strength {charges}")),
        warning: (!loaded.load.hazards.is_empty()).then(|| "it may burst".to_owned()),
    };
    let asking = Program {
        words: gunner.loads().iter().map(words).collect(),
        ..program(&gunner)
    };
    let script = "add_cc_cbc_mount()
        rig.answers = { 'n', 'n', 'n', 'n', 'n' }
        local refused = expect(run('gun 10 64 1030'), 'A load of 7 needs strength 7. Is this cannon built so?')
        assert(not expect(refused, 'No shot: a load of 7 reaches, but needs'):find('Charges:') and #shells == 0)
        run_function(function() assert(not load_on_computer('module')().aim({ x = 10, y = 64, z = 1030 })) end)
        run('gun forget')
        rig.answers = { 'y', 'n' }
        expect(run('gun 10 64 1030'), 'built so? (y/n) y\\nPitch')
        assert(not expect(run('gun 10 64 1030'), 'Charges: 7'):find('built so') and #shells == 1)
        rig.answers = { 'n' }
        expect(run('gun 10 64 1030 9'), 'That load could wreck this cannon')";
    simulate(&asking, script);
}

#[test]
fn it_fires_only_on_confirmation_and_says_what_is_wrong() {
    let gunner = gunner_with(
        &steel("5.6.0", 8),
        &[],
        &Log::default(),
        fuzed(FuzeKind::Timed, 0.0),
    );
    let script = "expect(run('gun 10 66 300'), 'Connect a mount peripheral')
        add_cc_cbc_mount()
        rig.answers = { '10, 66, 585', 'n' }
        expect(run('gun'), 'length of 13 scatters least.\\nTimed fuze: 5 s 0 t')
        expect(run('gun 10 nan 3'), 'X Y Z')
        expect(run('gun 10 66 300 99'), 'no load of 99 charges')
        expect(run('gun 10 66 9000'), 'out of range')
        expect(run('gun 10 66 -18'), 'nearer than the muzzle')
        mount.rpm, rig.answers = 0, { '' }
        expect(run('gun 300 66 0'), 'degrees off')
        assert(#shells == 0)";
    simulate(&program(&gunner), script);
}

#[test]
fn it_yields_through_the_longest_search() {
    let mut cannon = steel("5.6.0", 8);
    cannon.shell.gravity = 0.0;
    let script = "add_cc_cbc_mount() expect(run('gun 10 66 90000 4'), 'out of range')";
    simulate(&program(&gunner(&cannon, &[])), script);
}

#[test]
fn a_name_stays_text_that_the_screen_can_show() {
    let gunner = gunner(&steel("5.6.0", 8), &[]);
    let named = Program {
        name: Some("\"} print(1) --[[ ]] \\\n1 Größe Крепость %s"),
        ..program(&gunner)
    };
    assert!(named.source().is_ascii());
    let shown = r#"[=["} print(1) --[[ ]] \ 1 Gr]=] .. '\246\223e Krepost\' %s\nThe cannon'"#;
    simulate(&named, &format!("expect(run('gun reset'), {shown})"));
}
