//! Lists as people save them.

use std::io::Read;

use lobshot_api::rows::{
    Dimensions, MAX_FLIGHT_ROWS, Row, Rows, TimeUnit, read_flight, read_table,
};

fn rows(file: impl AsRef<[u8]>) -> Vec<Result<Row, String>> {
    match Rows::targets(file.as_ref(), Dimensions::Three) {
        Ok(rows) => rows
            .map(|row| row.map_err(|error| error.to_string()))
            .collect(),
        Err(error) => vec![Err(error.to_string())],
    }
}

fn assert_reads_as_the_clean_file(file: &[u8]) {
    let shown = String::from_utf8_lossy(file);
    let read = rows(file).into_iter().map(|row| {
        let row = row.unwrap_or_else(|error| panic!("{shown}: {error}"));
        format!("{} @ {}", row.name, row.position)
    });
    let clean = ["north gate @ -800,10.5,480", "Café @ 1200,64,-3.25"];
    assert_eq!(read.collect::<Vec<_>>(), clean, "{shown}");
}

#[test]
fn every_layout_reads_alike() {
    for file in [
        "name,x,y,z\nnorth gate,-800,10.5,480\nCafé,1200,64,-3.25",
        "```csv\nname,x,y,z\nnorth gate,-800,10.5,480\n#later\nCafé,1200,64,-3.25\n```",
        "north gate,-800,10.5,480\nCafé,1200,64,-3.25\n",
        "-800,10.5,480,north gate\n1200,64,-3.25,Café\n",
        "Z;NAME;Y;X\r\n480;north gate;10,5;−800\r\n;;;\r\n\r\n-3,25;Café;64;1200\r\n",
        "sep=;\rRaid 2026;;;\rnorth gate;-800;10,5;480;\rCafé;1 200;64;-3,25;\r",
        "Target\tPos X\tPos Y\tZ (blocks)\tnotes\nnorth gate\t-800\t10.5\t480\t\nCafé\t1,200\t64\t-3.25\tsoon\n",
        "My list of targets\nnorth gate -800 10,5 480\nCafé   1200 64 -3,25\n",
        "# name x y z\nnorth gate -800 10.5 480\n# old 1 2 3\n\"Café\" 1200 64 -3.25\n",
        "Coordinates as x y z\nnorth gate, -800, 10.5, 480\nCafé, 1200, 64, -3.25\n",
        "ort,x,y,z,note\n\"north\ngate\",-800,\"10,5\",480,\"say \"\"hi\"\"\"\nCafé,1200,64,\"-3,25\"\n",
        "| name | x | y | z |\n|---|--:|--:|--:|\n| north gate | -800 | 10.5 | 480 |\n| Café | 1200 | 64 | -3.25 |\n",
        "north gate -800, 10.5, 480\nCafé (1200, 64, -3.25)\n",
        "north gate, -800, 10.5, 480\n<Café> [x:1200, y:64, z:-3.25]\n<Café> on my way\n",
        "name,x,y,z\nnorth gate -800 10.5 480\nCafé 1200 64 -3.25\n",
        "name,x,y,z\nnorth gate,-800 m,10.5 blocks,480\nCafé,1200m,64,-3.25\n",
        "[{\"name\": \"north gate\", \"x\": -800,\n\"y\": 10.5, \"z\": 480},\n{\n\"name\": \"Café\", \"x\": 1200, \"y\": 64, \"z\": -3.25}\n]",
        "\"north\ngate\",-800,10.5,480\nCafé,1200,64,-3.25\n",
        "north gate: -800, 10.5, 480\nCafé: 1200 64 -3.25\n",
        "name,position\nnorth gate,-800 10.5 480\nname,position\nCafé,\"1200,64,-3.25\"\n",
        "north gate /tp @s -800 10.5 480 0 0\nCafé,/execute in minecraft:overworld run tp @s 1200 64 -3.25 1 2\n",
    ] {
        assert_reads_as_the_clean_file(file.as_bytes());
    }
}

#[test]
fn every_encoding_reads_alike() {
    // U+0A0D holds the bytes of both line endings.
    let file = "\u{feff}list \u{a0d}\r\nnorth gate\t-800\t10.5\t480\r\nCafé\t1200\t64\t-3.25\r\n";
    assert_reads_as_the_clean_file(file.as_bytes());
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let saved: Vec<u8> = file.encode_utf16().flat_map(bytes).collect();
        assert_reads_as_the_clean_file(&saved);
        assert!(
            rows(&saved[2..])
                .remove(0)
                .unwrap_err()
                .contains("byte order mark")
        );
        assert_eq!(rows(&saved)[1].as_ref().unwrap().line, 3);
    }
    for (saved, name) in [
        (&b"\xca\xf0\xe5\xef\xee\xf1\xf2\xfc,1,2,3\n"[..], "Крепость"),
        (b"\xb1\xb1\xc3\xc5\xd2\xaa\xc8\xfb,1,2,3\n", "北门要塞"),
    ] {
        let late = ["plain,1,2,3\n".repeat(10_000).as_bytes(), saved].concat();
        for file in [saved, &late] {
            assert_eq!(rows(file).pop().unwrap().unwrap().name, name);
        }
    }
    assert_reads_as_the_clean_file(b"north gate;\x96800;10,5;480\r\nCaf\xe9;1200;64;-3,25\r\n");
}

#[test]
fn bad_rows_are_told_by_line_and_the_rest_still_come() {
    let read = rows(
        "a,1,oops,3\n\nb,1,2,3\nc,1,2\n\"d,1,2,3\ne,1,5,2,3\n7,1,2,3\n4,5,6\nf,NaN,2,3\ng,1,2,3\n",
    );
    let told = read
        .into_iter()
        .map(|row| row.map_or_else(|error| error, |row| row.name));
    assert_eq!(
        told.collect::<Vec<_>>(),
        [
            "line 1: y: `oops` is not a number",
            "b",
            "line 4: z: a number is missing",
            "line 5: a quote is not closed",
            "line 6: 5 cells where 4 belong; put quotes around a name or number that has a comma",
            "7",
            "",
            "line 9: x: `NaN` is not a finite number",
            "g",
        ]
    );
}

#[test]
fn what_is_ambiguous_is_named() {
    for (file, cause) in [
        (
            "1,10,64,20\n2,30,64,40\n",
            "4 numbers in a row, and no header",
        ),
        ("1,5,64,0,20,5\n", "use semicolons"),
        ("a;1,200;64;3\n", "`1,200` could be 1200 or 1.200"),
        ("a;1.200;64,5;3\n", "`1.200` could be 1200 or 1.200"),
        ("name,x,z\na,1,2\n", "no `y` column"),
        ("x,y,z,X\n1,2,3,4\n", "two `x` columns"),
        ("name,east,north,height\na,1,2,3\n", "looks like a header"),
        ("a,1,2,3\nname,z,y,x\nb,1,2,3\n", "the header is below"),
        ("name,x,y,z\n", "no rows under the header"),
        ("a,1,2,3\nb,1,2,3\nTower 1,2,3\n", "a name and X"),
        ("a,1,2,3\nb,1,2,3\n[x:1, z:3]\n", "no height"),
        ("x (px),y,z\n1,2,3 m\n", "m cannot be turned into px"),
        ("x,y,z,vx (m/frame)\n1,2,3,4\n", "length of a frame"),
        ("a,1,2,3\nb,chunk 4,5,6\n", "`chunk 4` is not a number"),
        ("a,1,2,3\nb,1,2,3\nc 5 64 6 7\n", "write `c 5:`"),
        ("name,x,y,z\na\0,1,2,3\n", "line 2: NUL bytes"),
        ("hello\n", "found no rows"),
        ("\n", "empty"),
    ] {
        let error = rows(file).into_iter().find_map(Result::err).expect(file);
        assert!(error.contains(cause), "{file}: {error}");
    }
}

#[test]
fn a_bad_row_that_begins_with_a_hash_is_not_passed_over() {
    for file in [
        "x,y,z\n#DIV/0!,2,3\n#7,8,9\n4,5,6\n",
        "name,x,y,z\n#1,1,,3\n#to do\n#2,4,5,6\n",
    ] {
        let read = rows(file);
        assert!(
            matches!(&read[..], [Err(error), Ok(_)] if error.starts_with("line 2: ")),
            "{read:?}"
        );
    }
}

#[test]
fn velocities_and_flat_lists() {
    let moving = rows("x,y,z,vx,vel_y,Velocity Z\n1,2,3,4,5,6\n1,2,3,,,\n");
    let velocity = |index: usize| moving[index].as_ref().unwrap().velocity;
    assert_eq!(
        (velocity(0), velocity(1)),
        (Some([4.0, 5.0, 6.0].into()), None)
    );
    let mut flat = Rows::targets(&b"1,5 2,5\n"[..], Dimensions::Two).unwrap();
    assert_eq!(flat.next().unwrap().unwrap().position, [1.5, 2.5].into());
}

#[test]
fn flights_have_a_clock() {
    let read = |file: &str| read_flight(file.as_bytes(), Dimensions::Either).unwrap();
    let timed = read("frame x y time (ms)\n2 3 4 500\n1 1 2 250\n");
    assert_eq!(timed.time_unit, Some(TimeUnit::Seconds));
    assert_eq!(
        (timed.rows[0].time, timed.rows[0].position.values),
        (0.25, [1.0, 2.0, 0.0])
    );
    assert_eq!(
        read("tick,x,y,z\n1,2,3,4\n").time_unit,
        Some(TimeUnit::Ticks)
    );
    assert_eq!(read("0.5,1,2,3\n").rows[0].position.values, [1.0, 2.0, 3.0]);
}

#[test]
fn limits_stop_endless_input() {
    let endless = Rows::targets(std::io::repeat(b'1'), Dimensions::Three);
    assert!(
        endless
            .err()
            .unwrap()
            .message()
            .contains("line 1: longer than the limit")
    );
    let after_a_row = b"a,1,2,3\n".chain(std::io::repeat(b'1'));
    assert_eq!(
        Rows::targets(after_a_row, Dimensions::Three)
            .unwrap()
            .count(),
        2
    );
    let long = "0,1,2,3\n".repeat(MAX_FLIGHT_ROWS + 1);
    assert!(
        read_flight(long.as_bytes(), Dimensions::Three)
            .unwrap_err()
            .message()
            .contains("limit")
    );
}

#[test]
fn scrambled_files_never_panic() {
    let pieces = [
        "x", "y", "z", "name", "t", "pos", "1", "-2", ",", ",", ";", " ", "\t", "\n", "\n", "\"",
        ".", "é", ":", "/tp ", "#", "|", "000",
    ];
    let mut random = lobshot::Random::new(7);
    let mut good = 0;
    for _ in 0..2000 {
        let file: String = (0..30)
            .map(|_| pieces[random.bits() as usize % pieces.len()])
            .collect();
        let read = Rows::targets(file.as_bytes(), Dimensions::Either)
            .into_iter()
            .flatten()
            .flatten();
        good += read
            .inspect(|row| assert!(row.position.values.iter().all(|value| value.is_finite())))
            .count();
        let _ = read_flight(file.as_bytes(), Dimensions::Either);
    }
    assert!(good > 0);
}

/// Each row as `name @ point dimension velocity`, and the notes.
fn told(file: &str, unit: &str) -> (Vec<String>, String) {
    let mut list = Rows::targets(file.as_bytes(), Dimensions::Three)
        .unwrap()
        .measured_in(unit);
    let rows = list.by_ref().map(|row| {
        let row = row.unwrap_or_else(|error| panic!("{file}: {error}"));
        let velocity = row.velocity.map(|velocity| velocity.to_string());
        let rest = row.dimension.or(velocity).unwrap_or_default();
        format!("{} @ {} {rest}", row.name, row.position)
            .trim()
            .to_owned()
    });
    (rows.collect(), list.take_notes().join("\n"))
}

#[test]
fn pasted_lines_and_the_map_mods_files_are_lists() {
    let journeymap = include_str!("lists/journeymap-nether.json");
    let keep = "Keep @ 40,40,300 the_nether";
    for (file, expected) in [
        (journeymap, &[keep][..]),
        (&journeymap.trim_end().repeat(2), &[keep, keep]),
        (
            include_str!("lists/voxelmap.points"),
            &[
                "Mill @ 40,70,300 overworld",
                "Quarry @ -90,60,120 overworld",
            ],
        ),
        (
            include_str!("lists/waypoints.txt"),
            &["Mill @ 120,70,-340", "Quarry @ 220,64,40"],
        ),
        (
            "<Bob> [x:90, y:95, z:295]\n<Al> 120 68 310\nvault 160 64 340\n",
            &["Bob @ 90,95,295", "Al @ 120,68,310", "vault @ 160,64,340"],
        ),
        ("base: 100, 64, 200\n", &["base @ 100,64,200"]),
        ("base 100.5, 64.5, 200.5\n", &["base @ 100.5,64.5,200.5"]),
        ("base (100, 64, 200)\n", &["base @ 100,64,200"]),
        ("XYZ: 1.5 / 64.0 / 2.5\n", &["@ 1.5,64.0,2.5"]),
        ("[x:120, y:70, z:-340]\n", &["@ 120,70,-340"]),
        (
            "base (1, 2, 3)\na,4,5,6\nb,7,8,9",
            &["base @ 1,2,3", "a @ 4,5,6", "b @ 7,8,9"],
        ),
        (
            "name,x,y,z,dim\na,1,2,3,Nether\n",
            &["a @ 1,2,3 the_nether"],
        ),
    ] {
        assert_eq!(
            told(file, "blocks"),
            (
                expected.iter().map(|row| row.to_string()).collect(),
                String::new()
            )
        );
    }
}

#[test]
fn units_are_honoured() {
    for (file, unit, expected) in [
        (
            "x,y,z,vx (blocks/s),vy,vz\n1,2,3,2,0,0\n",
            "blocks",
            "@ 1,2,3 2.0,0.0,0.0/s",
        ),
        (
            "x,y,z,vx,vy,vz\n1,2,3,2/s,0,0\n",
            "blocks",
            "@ 1,2,3 2.0,0.0,0.0/s",
        ),
        ("x,y,z,vx_per_tick\n1,2,3,2\n", "m", "@ 1,2,3 2.0,0.0,0.0/t"),
        ("x,y,z,vx km/h\n1,2,3,36\n", "m", "@ 1,2,3 10.0,0.0,0.0/s"),
        ("x (cm),y,z\n100,200,3 m\n", "m", "@ 1.0,2.0,3"),
        ("x_m,y_m,z_m\n1,2,3\n", "cm", "@ 100.0,200.0,300.0"),
        ("px,py,pz\n1,2,3\n", "m", "@ 1,2,3"),
    ] {
        assert_eq!(told(file, unit).0, [expected], "{file}");
    }
    let flight = read_flight(
        &b"0ms,1,2,3\n250ms,1,2,3\n1 s,1,2,3\n"[..],
        Dimensions::Three,
    )
    .unwrap();
    let times: Vec<f64> = flight.rows.iter().map(|row| row.time).collect();
    assert_eq!(
        (times, flight.time_unit),
        (vec![0.0, 0.25, 1.0], Some(TimeUnit::Seconds))
    );
}

#[test]
fn what_is_left_out_is_named() {
    for (file, note) in [
        (
            "name,x,y,z\na,1,2,3\nTotal,1,2,3\n",
            "line 3: `Total,1,2,3` is left out as a total",
        ),
        ("a 1 2 3\nTOTAL: 1 2 3\n", "as a total"),
        (
            "name,x,y,z,dx,dy,dz\na,1,2,3,1,0,0\n",
            "line 1: not used: `dx`, `dy`, `dz`",
        ),
        (
            "name,x (yards),y,z\na,1,2,3\n",
            "the unit of `x (yards)` is not known",
        ),
        (
            "a,1,2,3\n# old,4,5,6\n",
            "line 2: `# old,4,5,6` is left out as a comment",
        ),
        (
            "<Al> 4 5 6\nname,x,y,z\na,1,2,3\n",
            "line 1: `<Al> 4 5 6` is left out",
        ),
        ("a /tp @s 1 2 3 90 10\n", "its angles"),
    ] {
        let (rows, notes) = told(file, "m");
        assert!(
            rows == ["a @ 1,2,3"] && notes.contains(note),
            "{file}: {rows:?} {notes}"
        );
    }
}

#[test]
fn the_header_that_a_message_advises_works() {
    for file in [
        "Tower 1 100 64 300\n",
        "1\t100\t64\t300\n",
        "1,100,64,300\n",
        "1;100;64;300\n",
    ] {
        let error = rows(file).remove(0).unwrap_err();
        let header = error.split('`').nth(1).unwrap();
        let row = rows(format!("{header}\n{file}")).remove(0).unwrap();
        assert_eq!(row.position.values, [100.0, 64.0, 300.0], "{file}");
    }
}

#[test]
fn other_tables_name_their_columns() {
    for file in ["x,y,z,Yaw,pitch (deg)\n1,2,3,5,4\n", "4,5,1,2,3\n"] {
        let row = read_table(file.as_bytes(), &["pitch", "yaw"])
            .unwrap()
            .rows
            .remove(0);
        assert_eq!(
            (row.extra, row.position.values),
            (vec![Some(4.0), Some(5.0)], [1.0, 2.0, 3.0])
        );
    }
    let frames = read_flight(&b"x,y\n1,2\n3,4\n"[..], Dimensions::Either).unwrap();
    assert_eq!(
        (frames.rows[1].time, frames.time_unit),
        (1.0, Some(TimeUnit::Frames))
    );
}

#[test]
fn spaces_are_skipped_before_a_quoted_cell_and_kept_inside_it() {
    let text = "x,y,z,name\n1, 2, 3,  \"a, \"\"b\"\"\"\n";
    let mut rows = Rows::targets(text.as_bytes(), Dimensions::Three).unwrap();
    assert_eq!(rows.next().unwrap().unwrap().name, "a, \"b\"");
}
