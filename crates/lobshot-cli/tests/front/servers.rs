//! A server's own rules: its version, its config and its datapacks. And what to build under them.

use std::fs;

use serde_json::Value;

use crate::{assert_near, file, json, number, run};

const GUN: &str = "cannon --mount 0,64,0 --length 12";
const SHOT: &str = "cannon --mount 0,64,0 --length 12 --charges 4 --target 0,64,400";
const SHELLS: &str = "munition_properties/projectiles";

/// Writes the folder `name`, and gives the flag for it.
fn pack(name: &str, files: &[(&str, &str)]) -> String {
    fs::remove_dir_all(file(name)).ok();
    for (path, text) in files {
        let path = file(name).join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    format!("--datapack {name}")
}

fn config(name: &str, text: &str) -> String {
    fs::write(file(name), text).unwrap();
    format!("--server-config {name}")
}

#[track_caller]
fn assert_pitches<const N: usize>(line: &str, expected: [f64; N]) {
    let answer = json(line);
    let pitches = answer["shots"]
        .as_array()
        .unwrap()
        .iter()
        .map(|shot| number(&shot["pitch"]));
    assert_near(Vec::from_iter(pitches).try_into().unwrap(), expected, 0.005);
}

#[track_caller]
pub fn assert_says(line: &str, status: i32, words: &str) {
    let ran = run(line);
    let said = ran.out + &ran.err;
    assert!(
        ran.status == status && said.contains(words),
        "{line}: {}\n{said}",
        ran.status
    );
}

#[test]
fn creates_jar_is_not_this_mods_version() {
    assert_says(
        &format!("{SHOT} --mod-version create-1.20.1-0.5.1.f.jar"),
        2,
        "that is Create's jar",
    );
}

#[test]
fn only_the_root_and_declared_overlays_count() {
    let shell = format!("data/createbigcannons/{SHELLS}/he_shell.json");
    let (light, heavy) = (
        r#"{"gravity": -0.04, "drag": 0.01}"#,
        r#"{"gravity": -0.5, "drag": 0.01}"#,
    );
    let low = format!("{SHOT} --arc low");
    let leftover = [
        (&*shell, light),
        (&format!("old/{shell}"), heavy),
        ("pack.mcmeta", "{}"),
    ];
    fs::write(
        file("leftover.zip"),
        crate::cannon::zip(&leftover.map(|(path, text)| (path, text.as_bytes()))),
    )
    .unwrap();
    assert_pitches(&format!("{low} --datapack leftover.zip"), [10.45]);
    assert_says(
        &format!("{low} --datapack leftover.zip"),
        0,
        "old/data/ is not applied",
    );

    let overlays = r#"{"overlays": {"entries": [
        {"formats": [18, 48], "directory": "a"}, {"formats": 61, "directory": "z"}]}}"#;
    let wrapped = pack(
        "wrapped",
        &[
            ("inner/pack.mcmeta", overlays),
            (&format!("inner/{shell}"), heavy),
            (&format!("inner/a/{shell}"), light),
            (&format!("inner/z/{shell}"), heavy),
        ],
    );
    assert_pitches(&format!("{low} {wrapped}"), [10.45]);
    assert_says(
        &format!("{low} {wrapped} --mod-version 5.11.4+mc.1.20.1"),
        1,
        "-0.05 → -0.5",
    );

    let both = pack(
        "two-packs",
        &[
            (&format!("a/{shell}"), light),
            (&format!("b/{shell}"), heavy),
        ],
    );
    assert_says(&format!("{low} {both}"), 2, "one by one");
    assert_pitches(&format!("{low} {both}/a/data"), [10.45]);
}

#[test]
fn a_mounts_limits_go_by_its_block_state() {
    let range = |down, up| {
        format!(r#""pitch_range": {{"maximum_depression": {down}, "maximum_elevation": {up}}}"#)
    };
    let path = "data/createbigcannons/cannon_mounts/block_entities/cannon_mount/createbigcannons/big_cannon.json";
    // The first variant that fits wins, though the empty one fits too.
    for upright in ["vertical_direction=down", ""] {
        let (none, hanging, standing) = (range(0, 0), range(80, 10), range(20, 70));
        let text = format!(
            r#"{{{none}, "createbigcannons:cannon_mount": {{"vertical_direction=up": {{{hanging}}}, "{upright}": {{{standing}}}}}}}"#
        );
        let states = pack("mount-states", &[(path, &text)]);
        assert_pitches(&format!("{SHOT} {states}"), [13.43, 55.32]);
        let limits =
            &json(&format!("{SHOT} {states} --mount-type upside-down"))["assumed"]["pitch_limits"];
        assert_near([number(&limits[0]), number(&limits[1])], [-80.0, 10.0], 0.0);
    }
}

#[test]
fn a_hanging_mount_has_its_own_limits() {
    let hanging = "--length 12 --mount-type upside-down";
    assert_says(
        &format!("cannon --mount 0,64,0 {hanging} --charges 4 --target 0,64,480"),
        1,
        "limit of 15°",
    );
    assert_pitches(
        &format!("cannon --mount 0,200,0 {hanging} --charges 2 --target 0,64,100"),
        [-44.90],
    );
}

#[test]
fn a_broken_file_stops_only_the_guns_that_depend_on_it() {
    let stray = r#"{"pitch_range": {"maximum_depression": 5, "maximum_elevation": 40}}}"#;
    let broken = pack(
        "stray-brace",
        &[
            (
                &format!("data/extra/{SHELLS}/dart.json"),
                r#"{"gravity": -0.03, "drag": 0.01}"#,
            ),
            (&format!("data/extra/{SHELLS}/dud.json"), "{"),
            (
                "data/extra/cannon_mounts/entities/cannon_carriage/createbigcannons/swivel.json",
                stray,
            ),
            (
                "data/createbigcannons/big_cannon_breech_strength/bronze_sliding_breech.json",
                "{}",
            ),
        ],
    );
    let steel = format!("{SHOT} {broken} --material steel");
    assert_pitches(&format!("{steel} --shell extra:dart"), [7.64, 58.89]);
    assert_says(
        &format!("{steel} --shell extra:dart"),
        0,
        "swivel.json is not valid JSON",
    );
    assert_says(
        &format!("{steel} --shell extra:dud"),
        2,
        "dud.json is not valid JSON",
    );
    assert_says(
        &format!("{SHOT} {broken} --material bronze"),
        2,
        "`breech_strength` is required",
    );
    let mended = pack(
        "mended",
        &[(
            &format!("data/extra/{SHELLS}/dud.json"),
            r#"{"drag": 0.01}"#,
        )],
    );
    assert_pitches(
        &format!("{steel} {mended} --shell extra:dud"),
        [13.43, 55.32],
    );
}

#[test]
fn an_add_ons_shell_expires_and_shatters() {
    let bolt = r#"{"gravity": -0.05, "drag": 0.01, "lifetime": 50, "max_charges": 10}"#;
    let own = format!("data/createbigcannons/{SHELLS}/he_shell.json");
    let bolts = pack(
        "lifetime",
        &[
            (&format!("data/extra/{SHELLS}/bolt.json"), bolt),
            (&own, bolt),
        ],
    );
    assert_says(
        &format!("{SHOT} {bolts} --shell extra:bolt"),
        1,
        "317 blocks out",
    );
    assert_says(
        &format!("{GUN} --charges 6 --target 0,64,200 {bolts} --shell extra:bolt"),
        0,
        "shatter",
    );
    assert_says(&format!("{SHOT} {bolts}"), 0, "`lifetime` is not applied");
}

#[test]
fn breeches_and_propellant_rules_are_honoured() {
    let own = "data/createbigcannons";
    let powder = r#"{"propellant": [{"type": "createbigcannons:powder_charge", "maximum_amount": 5, "maximum_amount_ahead": 2}]}"#;
    let rules = pack(
        "rules",
        &[
            (
                &format!("{own}/big_cannon_breech_strength/nethersteel_sliding_breech.json"),
                r#"{"breech_strength": 5}"#,
            ),
            (
                &format!("{own}/big_cannon_propellant_compatibility/powder_charge.json"),
                powder,
            ),
        ],
    );
    let sliding = "cannon --mount 0,64,0 --length 16 --material nethersteel --breech sliding --target 0,64,600";
    assert_says(sliding, 2, "no sliding breech");
    assert_says(
        &format!("{sliding} {rules} --mod-version 5.8.2"),
        0,
        "Load 5 charges; set",
    );
    assert_says(&format!("{sliding} {rules}"), 1, "out of range");
}

#[test]
fn a_load_is_safe_by_its_propellant_breech_and_version() {
    let steel = "cannon --mount 0,64,0 --length 16 --material steel";
    assert_says(
        &format!("{steel} --target 0,64,600 --propellant big-cartridge --barrels 8"),
        1,
        "out of range",
    );
    assert_says(
        &format!("{steel} --target 0,64,700"),
        0,
        "Load 5 charges: needs a screw breech",
    );
    let far = "cannon --mount 0,64,0 --length 20 --target 0,64,1400";
    for (flags, load) in [("", "9 charges"), ("--charges 10", "10 charges")] {
        let order = format!("Load {load}: needs nethersteel, on version 5.11");
        assert_says(&format!("{far} {flags}"), 0, &order);
    }
    assert_says(&format!("{far} --mod-version 5.10.2"), 1, "out of range");
}

#[test]
fn the_servers_config_is_read() {
    let text = "[failure]\n\tdisableAllCannonFailure = true\n[cannons]\n\tmaxCannonLength = 32\n\
        [munitions.dampBigCannonPropellant]\ndampPropellantBlocksStartingIgnition = false\n";
    let lax = config("lax-server.toml", text);
    for flag in [&lax, "--datapack lax-server.toml"] {
        assert_says(
            &format!("cannon --mount 0,64,0 --length 40 --target 0,64,600 {flag}"),
            2,
            "allows 32 blocks",
        );
    }
    let weak = "cannon --mount 0,64,0 --length 30 --material cast-iron --target 0,64,600";
    assert_says(weak, 0, "No safe load");
    assert_says(&format!("{weak} {lax}"), 0, "Load 5 charges; set");
    assert_says(&format!("{weak} {lax} --damp"), 0, "Load 9 charges; set");

    let old = config(
        "old-server.toml",
        "[munitions]\npowderChargeStrength = 2.0\n",
    );
    let pitch = |flags: &str| json(&format!("{SHOT} {flags}"))["shots"][0]["pitch"].clone();
    assert_eq!(
        pitch(&format!("--mod-version 0.5.2 {old}")),
        pitch("--mod-version 0.5.3")
    );

    for (text, cause) in [
        (
            "[cannons]\nmaxCannonLength = \"long\"",
            "`maxCannonLength` must be a number",
        ),
        ("[cannons]\n\nmaxCannonLength 3", "line 3"),
        (
            "[screenShake]\nintensity = 1",
            "is not the mod's server config",
        ),
    ] {
        assert_says(
            &format!("{SHOT} {}", config("bad-server.toml", text)),
            2,
            cause,
        );
    }
}

/// How far `cannon` says that the shells of a design scatter on their tightest arc, if it is safe.
fn scatter_of(design: &Value, length: u64, range: u32, server: &str) -> Option<f64> {
    let flag = |name: &str| {
        design[name]
            .as_str()
            .map_or(String::new(), |value| format!("--{name} {value}"))
    };
    let (material, breech, charges) = (flag("material"), flag("breech"), &design["charges"]);
    let answer = json(&format!(
        "cannon --pivot 0,0,0 --target 0,0,{range} --length {length} {material} {breech} --charges {charges} {server}"
    ));
    let is_safe = |shot: &&Value| shot["hazards"].as_array().unwrap().is_empty();
    let misses = answer["shots"].as_array().unwrap().iter().filter(is_safe);
    misses
        .map(|shot| number(&shot["scatter"]["across"]).hypot(number(&shot["scatter"]["along"])))
        .reduce(f64::min)
}

#[test]
fn a_design_is_safe_precise_and_no_longer_than_it_must_be() {
    for (range, within, server, first) in [
        (900, 5.0, "", "nethersteel"),
        (700, 2.0, "--mod-version 5.6.0", "steel"),
        (150, 1.0, "", "cast_iron"),
        (300, 3.0, "--mod-version 0.5.3 --dimension nether", "bronze"),
    ] {
        let answer = json(&format!(
            "design --range {range} --within {within} {server}"
        ));
        let designs = answer["designs"].as_array().unwrap();
        assert_eq!(designs[0]["material"], first, "{answer}");
        for design in designs {
            let length = design["length"].as_u64().unwrap();
            assert!(
                scatter_of(design, length, range, server).unwrap() <= within,
                "{design}"
            );
            assert!(
                scatter_of(design, length - 1, range, server).is_none_or(|miss| miss > within),
                "{design}"
            );
        }
    }
}

#[test]
fn a_design_obeys_the_server_or_says_why_there_is_none() {
    assert_says(
        "design --range 1400",
        0,
        "for 9 charges, on version 5.11.2 or later",
    );
    assert_says(
        "design --range 1400 --mod-version 5.6.0",
        1,
        "no safe load reaches",
    );
    assert_says(
        "design --range 900 --within 0.01",
        1,
        "The most precise comes within",
    );
    assert_says("design --range 900 --damp", 1, "no load is safe");
    let short = config("short-server.toml", "[cannons]\nmaxCannonLength = 12\n");
    assert_says(
        &format!("design --range 900 {short}"),
        1,
        "No cannon of up to 12 blocks",
    );
    assert_says(
        "design --range 900 --autocannon steel",
        2,
        "only big cannons",
    );
    assert_says("design --range -5", 2, "range must be");
}
