//! Coordinates in every form that people type or paste.

use lobshot_api::{Angles, Coordinates, Detail, Pasted, Place};

fn read(text: &str) -> Coordinates {
    text.parse().unwrap()
}

#[test]
fn every_spelling_gives_the_same_point() {
    for text in [
        "-664,2.5,-22",
        " -664, 2.5, -22 ",
        "-664 2.5\t-22",
        "−664 2,5 −22",
        "-664; 2,5; -22",
        "(-664, 2.5, -22)",
        "x=-664, y=2.5, z=-22",
        "X: -664 Y: 2.5 Z: -22",
        "XYZ: -664 / 2.5 / -22",
        "x=-664 z=-22 y=2.5",
        "x-664 y2,5 z-22",
        "/tp @e[type=pig, limit=1] -664 2.5 -22",
        "/tp -664 2.5 -22",
        "/tp Steve -664 2.5 -22",
    ] {
        assert_eq!(read(text).point(), Ok([-664.0, 2.5, -22.0]), "{text}");
        assert_eq!(read(text).whole, [true, false, true], "{text}");
    }
}

#[test]
fn debug_keys_give_feet_or_a_block() {
    let feet = read("/execute in minecraft:the_nether run tp @s -663.50 2.00 -21.25 15.2 -3.0");
    assert_eq!(feet.pasted, Some(Pasted::Feet));
    assert_eq!(feet.block_centre(), Ok([-663.5, 2.0, -21.25]));
    assert_eq!(feet.block(), Ok([-664.0, 2.0, -22.0]));
    let block = read("/setblock -664 2 -22 minecraft:chest[facing=north]{Items: [], a: 1}");
    assert_eq!(block.pasted, Some(Pasted::Block));
    assert_eq!(block.block_centre(), Ok([-663.5, 2.5, -21.5]));
    let pig = read("/summon minecraft:pig 1.50 64.00 3.25 {Health: 10.0f}");
    assert_eq!(pig.point(), Ok([1.5, 64.0, 3.25]));
}

#[test]
fn two_numbers_are_flat_and_velocities_have_units() {
    assert!(read("3,4").flat && read("3 4").point().is_err());
    assert_eq!(read("20,0,-40/s").velocity(0.05), Ok([1.0, 0.0, -2.0]));
    assert_eq!(read("1,0,0/t").acceleration(1.0), Ok([400.0, 0.0, 0.0]));
    assert!(read("1,2,3/s").point().is_err());
}

#[test]
fn bad_coordinates_are_named() {
    for (text, cause) in [
        ("1,NaN,3", "`NaN` is not a finite number"),
        ("1,,3", "a number is missing"),
        ("1,2,", "a number is missing"),
        ("1,2,3,4", "found 4 numbers"),
        ("1,5, 2,5, 3,5", "found 6 numbers"),
        ("~ ~1 ~", "relative"),
        ("x=1 y=oops z=3", "`oops` is not a number"),
        ("1,2,oops", "`oops` is not a number"),
        ("oops,2,3", "`oops` is not a number"),
        ("1O0 64 200", "`1O0` is not a number"),
        ("1,200 64 300", "could be 1200 or 1.2"),
        ("from 1 2 3 to 4 5 6", "more than one place"),
        ("Tower 1 100 64 300", "write `Tower 1:`"),
        ("Chunk: 7 4 -22 [7 10 in r.0.-1.mca]", "no place"),
        (
            r#"{"id": "a 1,2,3", "x": null, "y": 2, "z": 3}"#,
            "`null` is not a number",
        ),
        ("3,0,0/h", "unknown unit"),
        ("/setblock 1 2", "lacks a coordinate"),
        ("home", "`home` is not a number"),
    ] {
        let error = text.parse::<Coordinates>().unwrap_err();
        assert!(error.message().contains(cause), "{text}: {error}");
    }
}

#[test]
fn json_keeps_the_meaning() {
    for text in ["1,2.0,-3", "1.0,2.0,3.5", "1.5,2.5", "1,2,3/s", "x:1 z:2"] {
        let json = serde_json::to_string(&read(text)).unwrap();
        assert_eq!(serde_json::from_str(&json).ok(), Some(read(text)));
    }
    let array: Coordinates = serde_json::from_str("[1, 2, 3]").unwrap();
    assert_eq!(array.block_centre(), Ok([1.0, 2.0, 3.0]));
}

fn place(text: &str) -> Place {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn names_and_dimensions_come_with_the_point() {
    for (text, expected) in [
        ("base: 100, 64, 200", "base @ 100,64,200"),
        ("base 100.5, 64.5, 200.5", "base @ 100.5,64.5,200.5"),
        ("base (100, 64, 200)", "base @ 100,64,200"),
        ("100 64 200 2nd base", "2nd base @ 100,64,200"),
        ("north/south gate - 1 2 3", "north/south gate @ 1,2,3"),
        ("Al 12:30 100 64 200", "Al 12:30 @ 100,64,200"),
        (r#"{"name": null, "x": "1", "y": 2, "z": 3,}"#, " @ 1,2,3"),
        ("Tower 1: 100 64 300", "Tower 1 @ 100,64,300"),
        ("Tower 1, 100, 64, 300", "Tower 1 @ 100,64,300"),
        ("Block: 120 70 -340 [8 6 12]", " @ 120,70,-340"),
        ("Targeted Block: 120, 70, -340", " @ 120,70,-340"),
        ("[120.5d, 70.0d, -340.5d]", " @ 120.5,70.0,-340.5"),
        (
            "Al has the following entity data: [1.5d, 70.0d, 1.0E-4d]",
            "Al @ 1.5,70.0,0.0001",
        ),
        (
            "1, 2, 3 has the following block data: {Items: [], x: 1}",
            " @ 1,2,3",
        ),
        ("<Al> 120 68 310", "Al @ 120,68,310"),
        ("<Al2> 120 310", "Al2 @ 120,~,310"),
        (
            "[12:00:01] [Render thread/INFO]: [CHAT] <Al> vault 1 2 3",
            "vault @ 1,2,3",
        ),
        (
            "The nearest village is at [120, ~, -340]",
            "The nearest village is at @ 120,~,-340",
        ),
        ("<Bob> [x:90, y:95, z:295]", "Bob @ 90,95,295"),
        (
            "[z:-723, dim:-1, x:105, name:Bob's farm]",
            "Bob's farm @ 105,~,-723 the_nether",
        ),
        (
            "[name:\"a, b\", x:8, y:2, z:16, dim:minecraft:the_end]",
            "a, b @ 8,2,16 the_end",
        ),
        (
            "waypoint:Mine§§shaft:S:-8:~:900:4:false:0:gui.xaero_default",
            "Mine:shaft @ -8,~,900",
        ),
        (
            "<Al> xaero-waypoint:a^min^b:A:-4:72:-9:13:false:0:Internal-the-nether-waypoints",
            "a-b @ -4,72,-9 the_nether",
        ),
        (
            "xaero-waypoint:a:A:1:2:3:0:false:0:Internal-dim%ae2$cell",
            "a @ 1,2,3 ae2:cell",
        ),
        (
            "name:a~comma~b,x:-80,z:160,y:70,enabled:true,world:,dimensions:the_nether#",
            "a,b @ -10,70,20 the_nether",
        ),
        (
            "name:a,x:80,z:16,y:7,dimensions:the_nether#overworld#",
            "a @ 80,7,16 overworld",
        ),
        (
            r#"{"name": "Al\u0027s", "x": 80, "y": 4, "z": 16, "dimensions": [-1]}"#,
            "Al's @ 10,4,2 the_nether",
        ),
    ] {
        let Place {
            name,
            point,
            dimension,
            ..
        } = place(text);
        let read = format!("{name} @ {point} {}", dimension.unwrap_or_default());
        assert_eq!(read.trim_end(), expected, "{text}");
    }
    let column = place("x: 1, z: 2").point;
    assert!(column.point().unwrap_err().message().contains("no height"));
    assert_eq!(place("1,2").point.column(), Some(column));
}

#[test]
fn what_else_a_line_holds_is_kept_and_can_be_named() {
    let player = place("/execute in minecraft:the_end run tp @s 1.5 2.0 3.5 15.2 -3.0");
    assert_eq!(
        player.angles,
        Some(Angles {
            yaw: 15.2,
            pitch: -3.0
        })
    );
    assert_eq!(
        player.unused("it", &[Detail::Angles, Detail::Dimension]),
        None
    );
    assert!(
        player
            .unused("it", &[Detail::Angles])
            .unwrap()
            .contains("the_end")
    );

    let mount = place("/setblock 1 2 3 cbc:mount[facing=north,vertical_direction=up]{a: [1]}");
    let block = mount.block.as_ref().unwrap();
    assert_eq!(
        (&*block.id, block.get("vertical_direction")),
        ("cbc:mount", Some("up"))
    );

    let data = r#"{Name: '{"a":"}"}', Rider: {Motion: [9.0d, 9.0d, 9.0d]}, Motion: [0.25d, -0.0784d, 0.0d], OnGround: 1b"#;
    let pig = place(&format!("/summon minecraft:pig 1.50 64.00 3.25 {data}}}"));
    assert_eq!(pig.motion, Some([0.25, 0.0, 0.0]));
    assert!(pig.unused("it", &[]).unwrap().contains("0.25,0,0/t"));
    let asked = place(&format!(
        "Pig has the following entity data: {data}, Pos: [1.5d, 64.0d, 3.25d]}}"
    ));
    assert_eq!((asked.point, asked.motion), (pig.point, pig.motion));

    for place in [player, mount, pig] {
        let json = serde_json::to_string(&place).unwrap();
        assert_eq!(serde_json::from_str(&json).ok(), Some(place));
    }
}
