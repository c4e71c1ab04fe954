//! Datapacks change what the game would change.

mod common;

use common::{big_cannon, world};
use lobshot_cannons::{MountKind, WeaponKind};

const HE_SHELL: &str = "data/createbigcannons/munition_properties/projectiles/he_shell.json";

#[test]
fn drag_changes_meaning_at_5_5_0() {
    for (version, drag, loss, warned) in [
        ("5.5.0", 0.02, 0.02, false),
        ("0.5.4.a", 0.98, 0.02, false),
        ("5.5.0", 0.99, 0.99, true),
        ("0.5.4.a", 0.01, 0.1, true),
    ] {
        let mut world = world(version);
        let report = world
            .apply(
                "pack",
                [(HE_SHELL, format!(r#"{{"drag": {drag}}}"#).as_str())],
            )
            .unwrap();
        assert!((big_cannon(&world, "steel", "he_shell", 8).air().loss - loss).abs() < 1e-7);
        assert_eq!(!report.warnings.is_empty(), warned);
    }
}

#[test]
fn a_later_file_replaces_an_earlier_one_whole() {
    let mut world = world("5.6.0");
    world
        .apply(
            "pack",
            [(
                HE_SHELL,
                r#"{"gravity": -0.1, "drag": 0.01, "quadratic_drag": true}"#,
            )],
        )
        .unwrap();
    let report = world
        .apply(
            "pack",
            [(HE_SHELL, r#"{"gravity": -0.08, "knockback": 3.9}"#)],
        )
        .unwrap();
    let changes: Vec<String> = report.changes.iter().map(ToString::to_string).collect();
    assert_eq!(
        changes,
        [
            "he_shell gravity: -0.1 → -0.08",
            "he_shell drag: 0.01 → 0 (the file leaves it out)",
            "he_shell quadratic_drag: true → false (the file leaves it out)",
        ]
    );
    assert_eq!(world.shells["he_shell"].gravity, 0.08);
}

#[test]
fn each_version_reads_its_own_folders() {
    let files = [
        (
            "data/createbigcannons/munition_properties/he_shell.json",
            r#"{"gravity": -0.1}"#,
        ),
        (HE_SHELL, r#"{"gravity": -0.2}"#),
        (
            "data/createbigcannons/big_cannon_propellant_properties/powder_charge.json",
            r#"{"strength": 3}"#,
        ),
        (
            "data/createbigcannons/munition_properties/block_propellant/powder_charge.json",
            r#"{"strength": 4}"#,
        ),
    ];
    for (version, gravity, power) in [
        ("0.5.1", 0.05, 1.0),
        ("0.5.3", 0.1, 2.0),
        ("0.5.3.a", 0.1, 3.0),
        ("0.5.3.b", 0.2, 4.0),
    ] {
        let mut world = world(version);
        assert!(!world.apply("pack", files).unwrap().warnings.is_empty());
        assert_eq!(
            (
                world.shells["he_shell"].gravity,
                world.propellants["powder_charge"].power
            ),
            (gravity, power)
        );
    }
}

#[test]
fn dimensions_fluids_materials_and_mounts_are_read() {
    let mut world = world("5.8.0");
    let mount = r#"{"pitch_range": {"maximum_depression": 0, "maximum_elevation": 0},
        "createbigcannons:cannon_mount": {"": {"pitch_range": {"maximum_depression": 10, "maximum_elevation": 80}}}}"#;
    let report = world.apply("pack", [
        ("data\\space\\dimension_munition_properties\\moon.json", r#"{"gravity_multiplier": 0.2}"#),
        ("data/minecraft/fluid_drag/water.json", r#"{"fluid_drag": 5}"#),
        ("data/createbigcannons/big_cannon_materials/steel.json", r#"{"minimum_spread": 0.5, "max_safe_propellant_stress": 12}"#),
        ("data/createbigcannons/autocannon_materials/steel.json", r#"{"projectile_lifetime": 90, "maximum_barrel_length": 9}"#),
        ("data/createbigcannons/cannon_mounts/block_entities/cannon_mount/createbigcannons/big_cannon.json", mount),
        ("data/createbigcannons/recipes/he_shell.json", "not read"),
        ("__MACOSX/data/minecraft/fluid_drag/._water.json", "not read"),
    ]);
    assert_eq!(report.unwrap().added, ["space:moon"]);
    assert_eq!(
        (
            world.dimensions["space:moon"].gravity_multiplier,
            world.fluids["water"]
        ),
        (0.2, 5.0)
    );
    assert_eq!(
        (
            world.materials["steel"].least_spread,
            world.materials["steel"].strength.charges
        ),
        (0.5, 12.0)
    );
    let steel = world.autocannon_materials["steel"];
    assert_eq!(
        (steel.lifetime, steel.base_speed, steel.most_barrels),
        (90.0, 1.0, 9.0)
    );
    let range = world.pitch_range(MountKind::UpsideDown, WeaponKind::BigCannon);
    assert_eq!((range.lowest_deg, range.highest_deg), (-10.0, 80.0));
}

#[test]
fn a_broken_file_is_named_with_its_key_and_changes_nothing() {
    let autocannon = "data/createbigcannons/autocannon_materials/steel.json";
    for (path, text, problem) in [
        (
            HE_SHELL,
            r#"{"gravity": -1, "drag": "low"}"#,
            ": `drag` must be a number, not \"low\"",
        ),
        (
            HE_SHELL,
            r#"{"quadratic_drag": 1}"#,
            ": `quadratic_drag` must be true or false",
        ),
        (
            HE_SHELL,
            r#"{"gravity": -1e300}"#,
            ": `gravity` is -1e+300, beyond",
        ),
        (
            HE_SHELL,
            "{\n\"drag\": }",
            " is not valid JSON: expected value at line 2",
        ),
        (HE_SHELL, "[]", " must hold a JSON object"),
        (autocannon, "{}", ": `projectile_lifetime` is required"),
    ] {
        let mut changed = world("5.6.0");
        let report = changed.apply("pack", [(path, text)]).unwrap();
        let message = report.warnings[0].to_string();
        assert!(
            message.starts_with(&format!("{path}{problem}")),
            "{message}"
        );
        assert_eq!(changed.shells, world("5.6.0").shells);
        assert_eq!(
            changed.autocannon_materials,
            world("5.6.0").autocannon_materials
        );
    }
}
