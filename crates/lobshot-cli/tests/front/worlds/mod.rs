//! Shots through small worlds that the tests write, checked against those worlds' own blocks.

mod reading;
mod save;

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::sync::LazyLock;

use serde_json::Value;

use self::save::Column;
use crate::gunnery::game::{Cannon, Dice, Era, distance};
use crate::servers::assert_says;
use crate::{Point, assert_near, file, json, number, point, run};

type Land = fn(i32, i32) -> Column;

/// It stands on the plain, and fires south across the border of two regions.
const GUN: &str = "cannon --mount -8,64,-40 --length 7 --material steel --breech screw";
const STRIP: [Range<i32>; 2] = [-2..1, -4..14];

/// Writes the chunks of `land` in these ranges of X and Z, as `store` packs them.
fn write_with(
    folder: &str,
    [xs, zs]: [Range<i32>; 2],
    store: impl Fn([i32; 2]) -> Option<Vec<u8>>,
) {
    fs::remove_dir_all(file(folder)).ok();
    fs::create_dir_all(file(folder)).unwrap();
    let mut regions = BTreeMap::<_, Vec<_>>::new();
    for (x, z) in xs.flat_map(|x| zs.clone().map(move |z| (x, z))) {
        let name = format!("r.{}.{}.mca", x.div_euclid(32), z.div_euclid(32));
        let stored = store([x, z]).map(|stored| ([x, z], stored));
        regions.entry(name).or_default().extend(stored);
    }
    for (name, chunks) in regions {
        fs::write(file(folder).join(name), save::region(chunks)).unwrap();
    }
}

fn write(folder: &str, land: &dyn Fn(i32, i32) -> Column) {
    write_with(folder, STRIP, |at| {
        Some(save::zlib(&save::chunk(at, land, true, &[])))
    });
}

fn plain(_: i32, _: i32) -> Column {
    vec![(48, 64, "stone"), (64, 65, "poppy")]
}

/// A plain with a ridge across it, then a shelf, and then a lake.
fn hills(x: i32, z: i32) -> Column {
    match z {
        60..70 => vec![(48, 96, "stone")],
        120..160 => vec![(48, 68, "stone")],
        190..210 => vec![(48, 52, "sand"), (52, 63, "water")],
        _ => plain(x, z),
    }
}

static HILLS: LazyLock<&str> = LazyLock::new(|| {
    write("hills/region", &hills);
    "--world hills"
});

fn is_solid(land: &dyn Fn(i32, i32) -> Column, point: Point) -> bool {
    let [x, y, z] = point.map(|part| part.floor() as i32);
    let run = land(x, z)
        .into_iter()
        .rfind(|run| (run.0..run.1).contains(&y));
    run.is_some_and(|run| !matches!(run.2, "air" | "poppy" | "water" | "lava"))
}

/// Where `path` first enters a solid block, found in steps of about `step` blocks.
fn first_solid(land: &dyn Fn(i32, i32) -> Column, path: &[Point], step: f64) -> Option<Point> {
    let mut points = path.windows(2).flat_map(|pair| {
        let parts = (distance(pair[0], pair[1]) / step).ceil();
        (0..parts as u32).map(move |part| {
            [0, 1, 2].map(|axis| {
                pair[0][axis] + (pair[1][axis] - pair[0][axis]) * f64::from(part) / parts
            })
        })
    });
    points.find(|point| is_solid(land, *point))
}

/// Where the stand-in for the mod puts `count` shells of `shot`, from a cannon like `GUN`.
fn fire(land: &dyn Fn(i32, i32) -> Column, shot: &Value, length: u32, count: u32) -> Vec<Point> {
    let cannon = Cannon {
        era: Era::V5114,
        mount: [-8, 64, -40],
        facing: "south",
        length,
        material: "steel",
        breech: "screw",
        welded: false,
        pitch: number(&shot["reached"]["pitch"]) as f32,
        yaw: number(&shot["reached"]["yaw"]) as f32,
    };
    let (charges, dice) = (number(&shot["charges"]) as u32, &mut Dice(1));
    let shell = |_| first_solid(land, &cannon.fire(charges, dice).unwrap(), 0.2).unwrap();
    (0..count).map(shell).collect()
}

fn best(answer: &Value) -> &Value {
    &answer["shots"][answer["recommended"].as_u64().unwrap() as usize]
}

#[test]
fn a_blocked_arc_is_refused_with_its_place_and_the_advice_clears() {
    let shot = format!("{GUN} --target -8,68.0,130");
    let open = json(&shot);
    assert_eq!(best(&open)["arc"], "low");
    let answer = json(&format!("{shot} {}", *HILLS));
    let is_same = |refused: &&Value| {
        ["arc", "charges"]
            .iter()
            .all(|key| refused[key] == best(&open)[key])
    };
    let refused = answer["refused"]
        .as_array()
        .unwrap()
        .iter()
        .find(is_same)
        .unwrap();
    assert_eq!(refused["reason"], "blocked");
    assert_near(
        point(&refused["blocked_at"]),
        fire(&hills, best(&open), 7, 1)[0],
        0.5,
    );
    for landed in fire(&hills, best(&answer), 7, 20) {
        assert!(distance(landed, [-7.5, 68.0, 130.5]) < 2.0, "{landed:?}");
    }
    let ordered = format!("{shot} {} --charges 4", *HILLS);
    assert_says(&ordered, 1, "would be blocked at -7.5, 70.9, 60");
    assert_says(&ordered, 1, "2 charges reach it");
    assert_says(
        &format!("{shot} --charges 4 --wall -20,48,60,20,96,70"),
        1,
        "would be blocked at -7.5, 70.9, 60",
    );
}

#[test]
fn the_advice_allows_for_scatter_over_a_crest() {
    // This cannon is too short to settle three charges, so its shells stray by a few blocks.
    let shot = format!("{GUN} --charges 3 --target -8,64.0,200");
    let open = json(&format!("{shot} --arc low"));
    let path = json(&format!(
        "fly --mount -8,64,-40 --length 7 --charges 3 --pitch {} --yaw 0",
        best(&open)["pitch"]
    ));
    let top = point(&path["apex"]["position"]);
    let crest = |x: i32, z: i32| match z == top[2] as i32 {
        true => vec![(48, top[1] as i32, "stone")],
        false => plain(x, z),
    };
    write("crest/region", &crest);
    let answer = json(&format!("{shot} --arc low --world crest"));
    let landed = fire(&crest, best(&answer), 7, 200);
    let stopped = landed.iter().filter(|end| end[2] < top[2] + 2.0).count() as f64 / 200.0;
    assert!(stopped > 0.05, "{stopped}");
    assert_near([number(&best(&answer)["stopped_share"])], [stopped], 0.12);
    let square = |end: &Point| distance(*end, [-7.5, 64.0, 200.5]).powi(2);
    let miss = (landed.iter().map(square).sum::<f64>() / 200.0).sqrt();
    assert_near([number(&best(&answer)["miss"]) / miss], [1.0], 0.35);
    assert_says(
        &format!("{shot} --arc low --world crest"),
        0,
        "of shells stray into the land",
    );

    // Over a plain the same scatter is only scatter.
    write("plain/region", &plain);
    let flat = json(&format!("{shot} --arc low --world plain"));
    assert!(best(&flat)["stopped_share"].is_null());
    assert_near(
        [number(&best(&flat)["miss"])],
        [number(&best(&open)["miss"])],
        0.01,
    );
}

#[test]
fn a_load_that_grazes_gives_way_to_one_that_clears() {
    let shot = format!("{GUN} --target -8,64.0,120");
    let open = json(&shot);
    let (charges, pitch) = (&best(&open)["charges"], &best(&open)["pitch"]);
    let path = json(&format!(
        "fly --mount -8,64,-40 --length 7 --charges {charges} --pitch {pitch} --yaw 0"
    ));
    let [_, y, z] = point(&path["apex"]["position"]);
    let wall = format!("--wall -30,48,{z},30,{},{}", y - 0.01, z + 0.01);
    let answer = json(&format!("{shot} {wall}"));
    let shots = answer["shots"].as_array().unwrap();
    let grazing = shots.iter().find(|shot| shot["pitch"] == *pitch).unwrap();
    assert!(number(&grazing["stopped_share"]) > 0.1, "{grazing}");
    assert!(best(&answer)["stopped_share"].is_null(), "{answer}");
}

#[test]
fn a_target_of_x_and_z_lies_on_the_ground() {
    let world = *HILLS;
    let target = |place: &str| point(&json(&format!("{GUN} {world} --target {place}"))["target"]);
    assert_eq!(target("-8,130"), [-7.5, 68.0, 130.5]);
    assert_eq!(target("-8.25,30"), [-8.25, 64.0, 30.5]);
    assert_says(&format!("{GUN} --target -8,130"), 2, "X,Y,Z");
    assert_says(
        &format!("cannon --mount -8,90,150 --length 5 {world} --target -8,200"),
        0,
        "water or lava",
    );
    assert_says(
        &format!("{GUN} {world} --target -8,900"),
        2,
        "chunk -1, 56 of r.-1.1.mca is missing",
    );
    // The ground's own block is no obstacle to a shot at it, and one under the ground is not hit.
    assert_says(&format!("{GUN} {world} --target -8,67,130"), 0, "Load");
    assert_says(&format!("{GUN} {world} --target -8,60,130"), 1, "blocked");

    // A target on the ground gets no such allowance, on whichever side of it the arc's end rounds.
    for z in 20..28 {
        let kerb = format!("--wall -20,60,{},20,66,{}", z - 2, z - 1);
        assert_says(
            &format!("{GUN} {world} {kerb} --charges 2 --arc low --target -8,{z}"),
            1,
            "blocked",
        );
    }

    fs::write(
        file("columns.csv"),
        "name,x,z\nshelf,-8,130\nshadow,-8,71\n",
    )
    .unwrap();
    let list = run(&format!("{GUN} {world} --targets columns.csv --json"));
    let rows: Vec<Value> = list.out.lines().map(|line| line.parse().unwrap()).collect();
    let alone = json(&format!("{GUN} {world} --target -8,130"));
    assert_eq!(best(&rows[0])["pitch"], best(&alone)["pitch"]);
    assert_eq!(point(&rows[0]["target"]), [-7.5, 68.0, 130.5]);
    assert_eq!(rows[1]["refused"][0]["reason"], "blocked");
}

#[test]
fn a_row_with_a_height_among_rows_without_is_refused() {
    let line = format!("{GUN} {} --targets mixed-heights.txt", *HILLS);
    let rows = "shelf -8 130\nledge -8 68 140\nplain -8 100\n";
    fs::write(file("mixed-heights.txt"), rows).unwrap();
    assert_says(&line, 2, "line 2: three numbers, where other rows have two");
}

#[test]
fn a_plot_never_replaces_a_part_of_a_world() {
    write("kept/region", &plain);
    fs::write(file("kept/level.dat"), "settings").unwrap();
    for (world, part, why) in [
        ("--world kept", "region/r.-1.0.mca", "this command reads"),
        ("--world kept", "region/r.0.-1.mca", "a Minecraft world"),
        ("--world kept", "level.dat", "a Minecraft world"),
        ("", "region/r.-1.0.mca", "a Minecraft world"),
    ] {
        let part = format!("kept/{part}");
        let before = fs::read(file(&part)).unwrap();
        let line = format!("{GUN} {world} --charges 3 --target -8,64,130 --plot {part} --force");
        assert_says(&line, 2, why);
        assert!(fs::read(file(&part)).unwrap() == before);
    }
}

#[test]
fn a_gun_under_a_roof_or_in_the_nether_is_aimed_by_the_blocks() {
    // A bunker whose own cannon was saved as blocks, with a slit to the south.
    let bunker: Land = |x, z| match (x, z) {
        (-8, -41..-32) => vec![
            (48, 64, "stone"),
            (66, 67, "createbigcannons:steel_cannon_barrel"),
            (76, 78, "stone"),
        ],
        (_, -50..-26) => vec![(48, 64, "stone"), (76, 78, "stone")],
        (_, -26) => vec![(48, 78, "stone"), (66, 70, "air")],
        _ => plain(x, z),
    };
    write("bunker/region", &bunker);
    let answer = json(&format!("{GUN} --world bunker --charges 2 --target -8,130"));
    assert_eq!(answer["shots"].as_array().unwrap().len(), 0);
    let longer = GUN.replace("--length 7", "--length 8");
    let answer = json(&format!("{longer} --world bunker --target -8,130"));
    assert!(distance(fire(&bunker, best(&answer), 8, 1)[0], [-7.5, 64.0, 130.5]) < 5.0);

    let nether: Land = |_, z| {
        let floor = if z > 30 { 58 } else { 64 };
        vec![
            (0, floor, "netherrack"),
            (20, 26, "air"),
            (100, 123, "netherrack"),
            (124, 128, "bedrock"),
        ]
    };
    write("realms/DIM-1/region", &nether);
    write("realms/region", &plain);
    let shot = format!("{GUN} --charges 2 --target -8,110");
    for world in [
        "realms --dimension nether",
        "realms/DIM-1",
        "realms/DIM-1/region",
    ] {
        let answer = json(&format!("{shot} --world {world}"));
        assert_eq!(answer["assumed"]["dimension"], "the_nether");
        assert_eq!(point(&answer["target"]), [-7.5, 58.0, 110.5]);
        assert_eq!(best(&answer)["arc"], "low");
        assert_near(
            [number(&answer["refused"][0]["blocked_at"][1])],
            [100.0],
            1e-6,
        );
    }
    assert_eq!(
        json(&format!("{shot} --world realms"))["shots"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
    assert_says(
        &format!("{shot} --world realms --dimension end"),
        2,
        "only in overworld, the_nether",
    );
}

#[test]
fn aim_and_fly_meet_the_same_land() {
    let (world, bow) = (*HILLS, "--game minecraft-arrow --player -7.5,64,40.5");
    let answer = json(&format!("aim {bow} --to -8,100 {world}"));
    assert_eq!(point(&answer["target"]), [-7.5, 64.0, 100.5]);
    assert_eq!(answer["refused"][0]["reason"], "blocked");
    assert_near(
        [number(&answer["refused"][0]["blocked_at"][2])],
        [60.0],
        1e-6,
    );
    let flown = json(&format!(
        "fly {bow} {world} --yaw 0 --pitch {}",
        answer["shots"][0]["pitch"]
    ));
    assert_eq!(flown["ending"], "lands");
    assert_near(point(&flown["end"]["position"]), [-7.5, 64.0, 100.5], 1e-4);
    assert_eq!(
        json(&format!("fly {bow} {world} --yaw 0 --pitch 0"))["ending"],
        "blocked"
    );
    assert_eq!(
        json(&format!("fly {bow} {world} --yaw 90 --pitch -45"))["ending"],
        "unknown"
    );
    let beyond = json(&format!("aim {bow} --to 40,64,40 {world}"));
    assert_eq!(beyond["refused"][0]["reason"], "unknown_land");
    assert_says(
        &format!("aim --game godot --from 0,0,0 --to 9,0,0 --speed 20 {world}"),
        2,
        "Minecraft",
    );

    // A block is no obstacle to a shot at it, but its side is to a pearl that should land on it.
    assert_says(&format!("aim {bow} {world} --to -7.5,80.5,60.5"), 0, "low");
    let pearl = format!("--game minecraft-pearl --player -7.5,64,100.5 {world}");
    let onto = json(&format!("aim {pearl} --onto -8,121"));
    for shot in onto["shots"].as_array().unwrap() {
        let flown = json(&format!("fly {pearl} --yaw 0 --pitch {}", shot["pitch"]));
        assert_near(point(&flown["end"]["position"]), [-7.5, 68.0, 121.5], 1e-3);
    }
    assert!(onto["shots"][0].is_object(), "{onto}");

    fs::write(file("butts.csv"), "x,z\n-8,100\n").unwrap();
    let row = json(&format!("aim {bow} {world} --targets butts.csv"));
    assert_eq!(row["target"], answer["target"]);
    assert_near(
        [number(&row["shots"][0]["pitch"])],
        [number(&answer["shots"][0]["pitch"])],
        1e-9,
    );
}

#[test]
fn a_trace_finds_its_source_and_its_landing_on_the_ground() {
    let world = *HILLS;
    let flown = json(&format!(
        "fly --pivot -7.5,64.0,-39.5 --length 1 --charges 2 --pitch 50 --yaw 0 {world}"
    ));
    let landed = point(&flown["end"]["position"]);
    assert_near([landed[1]], [68.0], 1e-9);
    let seen = [30, 50, 70].map(|tick| {
        let [x, y, z] = point(&flown["path"][tick]["position"]);
        format!("--seen {tick},{x:.4},{y:.4},{z:.4}")
    });
    let traced = json(&format!("trace {} {world}", seen.join(" ")));
    assert_near(
        point(&traced["origin"]["position"]),
        [-7.5, 64.0, -39.5],
        0.05,
    );
    assert_near(point(&traced["landing"]["position"]), landed, 0.05);

    // The reply is aimed at that source, through the same land.
    let ours = "--reply --mount -8,68,130 --length 7 --material steel --breech screw";
    let reply = &json(&format!("trace {} {world} {ours}", seen.join(" ")))["reply"];
    assert_eq!(best(reply)["arc"], "high");
    assert_eq!(reply["refused"][1]["reason"], "blocked");
    assert_says(
        &format!("trace --seen 0,0,90,0 --seen 4,12,92,0 {world}"),
        0,
        "the landing is only assumed to lie at y = 64: the flight crosses unknown land at 16",
    );
}

#[test]
fn the_plot_shows_the_ground_and_the_map_its_dead_parts() {
    let world = *HILLS;
    assert_says(
        &format!("{GUN} {world} --target -8,130 --plot profile.svg"),
        0,
        "Load",
    );
    let picture = fs::read_to_string(file("profile.svg")).unwrap();
    assert!(picture.contains(">ground<") && picture.contains(">blocked arcs<"));

    let map = json(&format!("{GUN} {world} --map dead.svg"));
    assert!(
        fs::read_to_string(file("dead.svg"))
            .unwrap()
            .contains(">dead ground<")
    );
    let size = number(&map["cell_size"]);
    let mut seen = Vec::new();
    for (row, cells) in map["rows"]
        .as_array()
        .unwrap()
        .iter()
        .enumerate()
        .step_by(3)
    {
        let column = ((-8.0 - number(&map["corner"][0])) / size) as usize;
        let [x, z] = [(0, column), (1, row)].map(|(axis, index)| {
            number(&map["corner"][axis]) + index as f64 * size + (size / 2.0).floor()
        });
        let (cover, height) = (
            cells[column]["cover"].as_str().unwrap(),
            &cells[column]["height"],
        );
        seen.push(cover);
        if let "hit" | "dead" = cover {
            let answer = json(&format!(
                "{GUN} {world} --target {x},{:.1},{z}",
                number(height)
            ));
            assert_eq!(answer["recommended"].is_null(), cover == "dead", "{x}, {z}");
        }
    }
    assert!(
        ["hit", "dead", "unknown"]
            .iter()
            .all(|cover| seen.contains(cover)),
        "{seen:?}"
    );
    assert_says(&format!("{GUN} --map dead.svg"), 2, "--world");
}
