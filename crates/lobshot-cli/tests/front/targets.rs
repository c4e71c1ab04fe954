use std::io::{BufRead, BufReader};

use crate::*;

const AIM: &str = "aim --game godot --from 0,1,0 --speed 30 --pitch-limits -20,70";

fn grid(rows: u32) -> String {
    (0..rows)
        .map(|row| format!("t{row},{},{},{}\n", row % 97, row % 7, row % 13 + 1))
        .collect()
}

#[test]
fn a_list_gives_the_answers_of_single_targets() {
    let list = grid(3000);
    for arc in ["", "--arc low", "--arc high"] {
        let ran = run_with(&format!("{AIM} {arc} --targets - --json"), &list);
        assert_eq!((ran.status, ran.out.lines().count()), (0, 3000));
        for (line, row) in ran.out.lines().zip(list.lines()).step_by(331) {
            let (name, target) = row.split_once(',').unwrap();
            let listed: Value = serde_json::from_str(line).unwrap();
            let single = json(&format!("{AIM} {arc} --to {target}"));
            assert!(
                listed["name"] == name && listed["refused"] == single["refused"],
                "{line}"
            );
            for index in 0..2 {
                for field in [
                    "arc", "pitch", "yaw", "origin", "velocity", "seconds", "ticks",
                ] {
                    assert_eq!(listed["shots"][index][field], single["shots"][index][field]);
                }
            }
        }
    }
}

#[test]
fn a_row_gets_the_same_answer_however_late_it_comes() {
    let list = "far,900,0,0\nsteep,1,20,0\nclose,0.5,1,0\nslow,62,0,0\nhit,20,0,0\nhuge,1e20,0,0\n";
    let answers = |list: String| {
        let ran = run_with(
            &format!("{AIM} --barrel 2 --lifetime 2 --targets - --json"),
            list,
        );
        assert!(ran.err.contains("the target's position"), "{}", ran.err);
        let read = |line| serde_json::from_str::<Value>(line).unwrap();
        ran.out
            .lines()
            .map(read)
            .map(|row| [row["shots"].clone(), row["refused"].clone()])
            .collect::<Vec<_>>()
    };
    let (early, late) = (answers(list.into()), answers("\n".repeat(10_000) + list));
    assert_eq!(early, late);
    assert!(late.len() == 5 && late[0][1][0]["speed_needed"].is_number());
}

#[test]
fn bad_rows_are_told_and_names_stay_text() {
    let list = "name;x;y;z\n=SUM(A1);20;0;0\nbroken;1;;2\n\x1b[2Jfar;900;0;0\nhuge;1e20;0;0\n";
    let ran = run_with(&format!("{AIM} --targets - --format csv"), list);
    assert_eq!(ran.status, 2);
    assert!(
        ran.out.contains("\n'=SUM(A1),low,")
            && ran.out.contains("out of range by")
            && !ran.out.contains('\x1b')
    );
    assert!(
        ran.err.contains("line 3: y: a number is missing") && ran.err.contains("line 5: "),
        "{}",
        ran.err
    );
    assert_eq!(
        run_with(&format!("{AIM} --targets -"), "far 900 0 0").status,
        1
    );
}

#[test]
fn rows_may_move_and_be_flat() {
    let ran = run_with(
        "aim --game godot --from 0,0 --speed 30 --targets - --json",
        "x,y,vx,vy\n20,0,-3,1\n",
    );
    let shot = &serde_json::from_str::<Value>(&ran.out).unwrap()["shots"][0];
    let time = number(&shot["seconds"]);
    assert_near(GODOT.fire(shot), [20.0 - 3.0 * time, time, 0.0], 1e-4);
}

#[test]
fn answers_stream_and_a_closed_pipe_ends_quietly() {
    let mut child = command(&format!("{AIM} --targets - --json"))
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    // The list never ends, so only streaming can answer its first row.
    let feeder = std::thread::spawn(move || while stdin.write_all(grid(100).as_bytes()).is_ok() {});
    let mut first = String::new();
    BufReader::new(child.stdout.take().unwrap())
        .read_line(&mut first)
        .unwrap();
    let output = child.wait_with_output().unwrap();
    feeder.join().unwrap();
    assert!(first.starts_with("{\"name\":\"t0\"") && output.status.success());
    assert!(!String::from_utf8_lossy(&output.stderr).contains("error"));
}

#[test]
fn each_row_of_an_open_pipe_is_answered_before_the_next() {
    let mut child = command(&format!("{AIM} --targets - --json"))
        .spawn()
        .unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (send, answers) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(stdout)
            .lines()
            .try_for_each(|line| send.send(line.unwrap()))
    });
    for (index, row) in grid(100).lines().enumerate() {
        stdin
            .write_all(format!("{row}\n# next\n").as_bytes())
            .unwrap();
        let answer = answers
            .recv_timeout(std::time::Duration::from_secs(30))
            .unwrap();
        assert!(
            answer.starts_with(&format!("{{\"name\":\"t{index}\"")),
            "{answer}"
        );
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_map_mods_own_files_tell_their_dimension() {
    let tag = |kind: u8, name: &str, body: &[u8]| {
        [&[kind, 0, name.len() as u8], name.as_bytes(), body].concat()
    };
    let compound = |name: &str, tags: &[Vec<u8>]| tag(10, name, &[tags.concat(), vec![0]].concat());
    let string =
        |name: &str, text: &str| tag(8, name, &[&[0, text.len() as u8], text.as_bytes()].concat());
    let [x, y, z] =
        [("x", 21), ("y", 4), ("z", -7)].map(|(axis, at)| tag(3, axis, &i32::to_be_bytes(at)));
    let pos = compound(
        "pos",
        &[x, y, z, string("dimension", "minecraft:the_nether")],
    );
    let waypoints = compound(
        "waypoints",
        &[compound("id", &[pos, string("name", "Keep")])],
    );
    std::fs::create_dir_all(file("dim%-1")).unwrap();
    for (name, bytes) in [
        ("WaypointData.dat", compound("", &[waypoints])),
        (
            "dim%-1/mw.txt",
            b"waypoint:Keep:K:21:4:-7:3:false:0:gui.xaero_default".to_vec(),
        ),
    ] {
        std::fs::write(file(name), bytes).unwrap();
        let row = json(&format!("{AIM} --targets {name}"));
        assert!(
            row["name"] == "Keep" && row["dimension"] == "the_nether",
            "{row}"
        );
        assert_eq!(point(&row["target"]), [21.0, 4.0, -7.0]);
        assert!(
            run(&format!("{AIM} --targets {name}"))
                .err
                .contains("is not used")
        );
    }
}
