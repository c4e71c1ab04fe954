//! `cannon`, `table`, `trace`, `lua` and `gun`.

use std::fs;
use std::io::Write;

use crate::{Ran, assert_near, command, file, json, number, point, run, run_with};

const GUN: &str = "--mount -664,2,-22 --length 16 --facing south";
const TARGET: &str = "--target -800,10,480";
const HE_SHELL: &str = "data/createbigcannons/munition_properties/projectiles/he_shell.json";

/// An empty folder of this name.
fn folder(name: &str) -> std::path::PathBuf {
    let _ = fs::remove_dir_all(file(name));
    fs::create_dir_all(file(name)).unwrap();
    file(name)
}

fn run_at_home(home: &str, line: &str) -> Ran {
    let output = command(line)
        .env("LOBSHOT_HOME", file(home))
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

pub(crate) fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    for (path, contents) in files {
        let (mut entry, config) = archive
            .new_file(path)
            .compression_method(rawzip::CompressionMethod::DEFLATE)
            .start()
            .unwrap();
        let mut checksum = config.wrap(std::io::sink());
        checksum.write_all(contents).unwrap();
        entry
            .write_all(&miniz_oxide::deflate::compress_to_vec(contents, 1))
            .unwrap();
        entry.finish(checksum.finish().unwrap().1).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

#[track_caller]
fn assert_bad(ran: Ran, message: &str) {
    assert!(
        ran.status == 2 && ran.err.lines().count() == 1 && ran.err.contains(message),
        "{}",
        ran.err
    );
}

#[test]
fn the_main_job_prints_both_arcs_and_fly_takes_them_back() {
    let line = format!("cannon {GUN} {TARGET} --charges 5");
    let ran = run(&line);
    for expected in [
        "12.18°",
        "55.68°",
        "15.16°",
        "up 97",
        "up 360+85",
        "right 121",
        "(assumed)",
    ] {
        assert!(
            ran.status == 0 && ran.out.contains(expected),
            "{expected}: {}",
            ran.out
        );
    }
    for shot in json(&line)["shots"].as_array().unwrap() {
        assert!(shot["charges"] == 5 && shot["turn"] == shot["yaw"]);
        let flown = json(&format!(
            "fly {GUN} --charges 5 --pitch {} --yaw {} --ground 10.5",
            shot["pitch"], shot["yaw"]
        ));
        assert_near(
            point(&flown["end"]["position"]),
            [-799.5, 10.5, 480.5],
            1e-6,
        );
        assert_near(
            [number(&flown["end"]["seconds"])],
            [number(&shot["seconds"])],
            1e-6,
        );
    }
}

#[test]
fn exit_statuses_tell_no_shot_from_bad_input() {
    let short = run(&format!("cannon {GUN} {TARGET} --charges 3"));
    assert!(
        short.status == 1 && short.out.contains("4 charges reach it"),
        "{}",
        short.out
    );
    assert_bad(run(&format!("cannon {GUN} --target 1,NaN,3")), "`NaN`");
    assert_bad(
        run(&format!("cannon {GUN} --target 1,2")),
        "lacks a coordinate",
    );
    assert_bad(run(&format!("cannon {GUN} {TARGET} --charges -1")), "`-1`");
    assert_bad(
        run(&format!("cannon --mount 0,0,0 {TARGET}")),
        "length is missing",
    );
    assert_bad(run(&format!("fly {GUN} --pitch 10")), "charges are missing");
}

#[test]
fn gearshift_instructions_are_printed() {
    let line =
        format!("cannon {GUN} {TARGET} --charges 5 --mod-version 0.5.3 --rpm 256,16,1 --arc low");
    let shot = &json(&line)["shots"][0];
    assert_eq!(shot["reached"]["turning_ticks"]["yaw"], 17);
    let first = &shot["gearshifts"]["yaw"][0];
    let entry = format!(
        "Yaw gearshift: {}° ×{} at {} rpm",
        first["angle"], first["modifier"], first["rpm"]
    );
    assert!(run(&line).out.contains(&entry));
}

#[test]
fn datapacks_apply_in_order_from_folders_zips_and_jars() {
    let pack = folder("heavy-pack").join(HE_SHELL);
    fs::create_dir_all(pack.parent().unwrap()).unwrap();
    fs::write(pack, "\u{feff}{\"gravity\": -0.06,\r\n\"drag\": 0.01}").unwrap();
    let jar = "createbigcannons-forge-1.20.1-0.5.4.jar";
    fs::write(
        file(jar),
        zip(&[
            ("a.class", b"\0"),
            (HE_SHELL, br#"{"gravity": -0.05, "drag": 0.98}"#),
        ]),
    )
    .unwrap();
    fs::write(
        file("light.zip"),
        zip(&[(
            &format!("light/{HE_SHELL}"),
            br#"{"gravity": -0.04, "drag": 0.01}"#,
        )]),
    )
    .unwrap();
    let line = |flags: &str| format!("cannon {GUN} {TARGET} --charges 8 {flags}");
    for (packs, flags) in [
        (
            "--datapack light.zip --datapack heavy-pack",
            "--gravity 0.06",
        ),
        (
            "--datapack heavy-pack --datapack light.zip",
            "--gravity 16/s",
        ),
        (
            &format!("--datapack {jar}"),
            "--mod-version 0.5.4 --drag 0.98",
        ),
    ] {
        let [packed, flagged] =
            [packs, flags].map(|flags| number(&json(&line(flags))["shots"][0]["pitch"]));
        assert_near([packed], [flagged], 1e-9);
    }
    assert!(
        run(&line("--datapack heavy-pack"))
            .out
            .contains("heavy-pack: he_shell gravity: -0.05 → -0.06")
    );
}

#[test]
fn a_broken_or_huge_datapack_is_named() {
    let mut flipped = zip(&[(HE_SHELL, br#"{"drag": 0.01}"#)]);
    flipped[30 + HE_SHELL.len() + 3] ^= 1;
    let padded = [&b"{}"[..], &[b' '; 250_000]].concat();
    for (bytes, message) in [
        (
            zip(&[(HE_SHELL, br#"{"drag": "0.1"}"#)]),
            "he_shell.json: `drag` must be a number",
        ),
        (zip(&[(HE_SHELL, &[b' '; 2 << 20])]), "limit of 256 KiB"),
        (zip(&[(HE_SHELL, &padded[..]); 70]), "limit of 16 MiB"),
        (flipped, "he_shell.json is damaged"),
        (b"hello".to_vec(), "not a zip"),
    ] {
        fs::write(file("broken.zip"), bytes).unwrap();
        assert_bad(
            run(&format!("cannon {GUN} {TARGET} --datapack broken.zip")),
            message,
        );
    }
    fs::File::create(file("broken.zip"))
        .unwrap()
        .set_len(129 << 20)
        .unwrap();
    assert_bad(
        run(&format!("cannon {GUN} {TARGET} --datapack broken.zip")),
        "limit of 128 MiB",
    );
    fs::remove_file(file("broken.zip")).unwrap();
}

#[test]
fn a_gun_is_saved_used_changed_and_removed() {
    let home = folder("gun-home");
    let run = |line: &str| run_at_home("gun-home", line);
    assert_eq!(
        run(&format!("gun save ../fort~1 {GUN} --charges 5")).status,
        0
    );
    let saved = home.join("guns/..%2Ffort 1.toml");
    assert!(
        fs::read_to_string(&saved)
            .unwrap()
            .contains("version = 1\nmount = \"-664,2,-22\"")
    );
    assert!(
        run(&format!("cannon --gun ../fort~1 {TARGET}"))
            .out
            .contains("12.18°")
    );
    let overridden = run(&format!(
        "cannon --gun ../fort~1 {TARGET} --charges 6 --json"
    ))
    .out;
    assert_eq!(
        overridden,
        run(&format!("cannon {GUN} {TARGET} --charges 6 --json")).out
    );
    assert!(
        run("lua --gun ../fort~1")
            .out
            .contains("name = \"../fort 1\"")
    );

    assert_bad(run(&format!("gun save ../fort~1 {GUN}")), "--force");
    assert_bad(
        run("gun save ../fort~1 --gun ../fort~1 --shell banana"),
        "unknown shell",
    );
    assert_eq!(
        run("gun save ../fort~1 --gun ../fort~1 --material steel").status,
        0
    );
    assert!(
        run("gun show ../fort~1")
            .out
            .contains("material = \"steel\"\ncharges = 5")
    );
    assert!(run("gun list").out.contains("../fort 1  -664,2,-22"));
    assert_bad(run("gun show ../fort~2"), "did you mean `../fort 1`?");

    fs::copy(&saved, file("FORT.TOML")).unwrap();
    assert_eq!(run("table --gun FORT.TOML").status, 0);

    for (text, message) in [
        ("version = 2", "update"),
        ("version = 1\nlenght = 3", "did you mean `length`?"),
    ] {
        fs::write(&saved, text).unwrap();
        assert_bad(run("table --gun ../fort~1"), message);
    }
    assert_eq!(run("gun remove ../fort~1").status, 0);
    assert_eq!(fs::read_dir(home.join("guns")).unwrap().count(), 0);
}

#[test]
fn a_list_answers_its_good_rows() {
    let list = "Name;X;Y;Z\r\n=gate;-800;10;480\r\nbad;1;two;3\r\nfar;-800;10;700\r\n";
    let ran = run_with(
        &format!("cannon {GUN} --charges 5 --targets - --format csv"),
        list,
    );
    let lines: Vec<&str> = ran.out.lines().collect();
    assert!(
        ran.status == 2 && ran.err.contains("line 3") && lines.len() == 4,
        "{}{}",
        ran.out,
        ran.err
    );
    assert!(
        lines[1].starts_with("'=gate,-800,10,480,5,low,12.18,15.16,15.16,"),
        "{}",
        lines[1]
    );
    assert!(lines[3].contains("6 charges reach it"), "{}", lines[3]);
}

#[test]
fn table_trace_and_plots_are_written() {
    let table = run("table --length 8 --charges 5 --from 605 --to 605 --format csv").out;
    assert!(
        table
            .lines()
            .nth(1)
            .unwrap()
            .starts_with("5,605,16.45,132,"),
        "{table}"
    );
    assert!(
        run("table --length 8 --format markdown")
            .out
            .starts_with("| charges |")
    );

    let flown = run(&format!(
        "fly {GUN} --charges 5 --pitch 30 --yaw 15 --ground -40 --every 30 --format csv"
    ))
    .out;
    let sightings: Vec<String> = flown
        .lines()
        .map(|line| {
            line.split(',')
                .skip(1)
                .take(4)
                .collect::<Vec<_>>()
                .join(",")
        })
        .collect();
    let traced = run_with(
        "trace - --ground 0 --source-height 12 --plot trace.svg",
        sightings.join("\n"),
    )
    .out;
    assert!(
        traced.contains("pitch 30.00°, yaw 15.00°, speed 10.00 (about 5.0 charges)"),
        "{traced}"
    );

    assert_eq!(
        run(&format!(
            "cannon {GUN} {TARGET} --charges 5 --plot cannon.svg"
        ))
        .status,
        0
    );
    let plot = fs::read_to_string(file("cannon.svg")).unwrap();
    assert!(plot.contains("high arc, charges 5: 55.68°") && plot.contains("limit of reach"));
    assert!(
        fs::read_to_string(file("trace.svg"))
            .unwrap()
            .contains("fitted flight")
    );
}
