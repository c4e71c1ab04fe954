//! The advice of `cannon`, on inputs that it once got wrong. Shots are checked by a shell that is
//! written out here, apart from the library.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use serde_json::Value;

use crate::{Point, assert_near, command, file, json, number, point, run, run_with};

const G: &str = "cannon --mount 0,64,0 --length 12";
const PIVOT: Point = [0.5, 66.5, 0.5];
const README: &str = "cannon --mount -664,2,-22 --length 16 --target -800,10,480 --charges 5";

/// A server from 5.5.1 on, and a cannon on it.
#[derive(Clone, Copy)]
struct Server {
    pivot: Point,
    length: f64,
    power: f64,
    gravity: f64,
    drag: f64,
    yaw_error: f64,
}

const PLAIN: Server = Server {
    pivot: PIVOT,
    length: 12.0,
    power: 2.0,
    gravity: 0.05,
    drag: 0.01,
    yaw_error: 0.0,
};

impl Server {
    /// The shell's place and velocity at each tick.
    fn fly(self, [pitch, yaw]: [f64; 2], charges: f64) -> impl Iterator<Item = (Point, Point)> {
        let (pitch, yaw) = (pitch.to_radians(), (yaw + self.yaw_error).to_radians());
        let way = [
            -yaw.sin() * pitch.cos(),
            pitch.sin(),
            yaw.cos() * pitch.cos(),
        ];
        let muzzle = [0, 1, 2].map(|axis| self.pivot[axis] + way[axis] * (self.length - 1.0));
        self.fly_on(muzzle, way.map(|part| part * self.power * charges))
    }

    fn fly_on(self, place: Point, velocity: Point) -> impl Iterator<Item = (Point, Point)> {
        std::iter::successors(Some((place, velocity)), move |(place, velocity)| {
            let change = [0, 1, 2].map(|axis| {
                -self.drag * velocity[axis] - if axis == 1 { self.gravity } else { 0.0 }
            });
            let next = [0, 1, 2].map(|axis| place[axis] + velocity[axis] + change[axis] / 2.0);
            Some((next, [0, 1, 2].map(|axis| velocity[axis] + change[axis])))
        })
    }

    fn lands(self, angles: [f64; 2], charges: f64, y: f64) -> Point {
        let mut moves = self
            .fly(angles, charges)
            .zip(self.fly(angles, charges).skip(1));
        let ((from, _), (to, _)) = moves
            .find(|((from, _), (to, _))| from[1] >= y && to[1] < y)
            .unwrap();
        between(from, to, (from[1] - y) / (from[1] - to[1]))
    }

    /// Where `shot` lands at the angles that its mount reaches.
    fn fire(self, shot: &Value, y: f64) -> Point {
        self.lands(angles(&shot["reached"]), number(&shot["charges"]), y)
    }
}

fn between(from: Point, to: Point, share: f64) -> Point {
    [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

fn after(mut flight: impl Iterator<Item = (Point, Point)>, ticks: f64) -> Point {
    let (from, to) = (
        flight.nth(ticks as usize).unwrap().0,
        flight.next().unwrap().0,
    );
    between(from, to, ticks.fract())
}

fn distance(a: Point, b: Point) -> f64 {
    (0..3)
        .map(|axis| (a[axis] - b[axis]).powi(2))
        .sum::<f64>()
        .sqrt()
}

fn typed([x, y, z]: Point) -> String {
    format!("{x:.3},{y:.3},{z:.3}")
}

fn angles(shot: &Value) -> [f64; 2] {
    [number(&shot["pitch"]), number(&shot["yaw"])]
}

#[track_caller]
fn best(line: &str) -> Value {
    let answer = json(line);
    let index = answer["recommended"]
        .as_u64()
        .unwrap_or_else(|| panic!("{line}: {}", answer["advice"]));
    answer["shots"][index as usize].clone()
}

/// Runs `line`, which must end in `status` and print each of `parts` on one stream or the other.
#[track_caller]
fn says(line: &str, status: i32, parts: &[&str]) -> String {
    let ran = run(line);
    let text = ran.out + &ran.err;
    assert!(
        ran.status == status && parts.iter().all(|part| text.contains(part)),
        "{line}\n{text}"
    );
    text
}

#[test]
fn the_best_shot_counts_scatter_and_turning_together() {
    let shot = best(&format!("{G} --target -192,77,38 --rpm 16"));
    assert!(
        shot["charges"] == 3 && number(&shot["scatter"]["across"]) < 0.25,
        "{shot}"
    );

    let shot = best(README);
    let readme = Server {
        pivot: [-663.5, 4.5, -21.5],
        length: 16.0,
        ..PLAIN
    };
    let lands = readme.lands([97.0 / 8.0, 121.0 / 8.0], 5.0, 10.5);
    assert_near(point(&shot["reached"]["lands"]), lands, 0.02);
    assert!((1.44..1.5).contains(&number(&shot["miss"])), "{shot}");
    says(README, 0, &["up 97", "1.44 blocks from the target"]);
}

#[test]
fn the_condition_is_in_the_instruction_the_list_the_table_and_the_program() {
    let needs = "needs nethersteel, or steel with a screw breech on version 5.11.2 or later";
    let gun = "--mount 0,64,0 --length 20";
    says(
        &format!("cannon {gun} --target 0,64,1050"),
        0,
        &[&format!("Load 7 charges: {needs};")],
    );
    assert!(
        run_with(&format!("cannon {gun} --targets -"), "far,0,64,1050")
            .out
            .contains(needs)
    );
    says(&format!("table {gun} --from 1050 --to 1050"), 0, &[needs]);
    says(&format!("lua {gun}"), 0, &[needs]);

    let steel = "cannon --mount 0,64,0 --length 16 --target 0,64,700 --material steel";
    says(steel, 0, &["Load 5 charges: needs a screw breech;"]);
    says(
        &format!("{steel} --breech screw"),
        0,
        &["Load 5 charges; set"],
    );
    for weaker in [
        "--breech sliding",
        "--breech screw --welded --mod-version 5.6.0",
    ] {
        assert!(json(&format!("{steel} {weaker}"))["recommended"].is_null());
    }
    says(
        &format!("cannon {gun} --target 0,64,1400"),
        0,
        &["charges: needs nethersteel, on version 5.11.2 or later"],
    );
    let short = "cannon --mount 0,64,0 --target 0,64,900 --length 3 --material nethersteel";
    says(short, 0, &["needs 5 chamber blocks behind the pivot"]);
    let cartridges =
        "--length 16 --target 0,64,600 --propellant big-cartridge --material steel --barrels 8";
    says(
        &format!("cannon --mount 0,64,0 {cartridges}"),
        1,
        &["No load hits. With 4 charges: out of range"],
    );
}

#[test]
fn a_probable_miss_is_in_the_headline_with_its_cure() {
    let line = format!("{G} --material nethersteel --target 0,64,900");
    let advice = json(&line)["advice"].to_string();
    assert!(
        advice.contains("will probably miss") && advice.contains("--length 20 cures it"),
        "{advice}"
    );
    assert!(number(&best(&line.replace("--length 12", "--length 20"))["miss"]) < 5.0);
    let listed = run_with(
        &format!("{G} --material nethersteel --targets -"),
        "far,0,64,900",
    )
    .out;
    assert!(
        listed.contains("will probably miss without --length 20"),
        "{listed}"
    );

    says(&format!("{G} --target 0,64,3"), 1, &["inside the barrel"]);
    let near = says(&format!("{G} --target 0,64,40 --charges 5"), 0, &[]);
    assert!(
        !near.contains("scatter") && !near.contains("probably"),
        "{near}"
    );
}

#[test]
fn pasted_lines_give_the_dimension_and_the_mount() {
    let nether = "/execute~in~minecraft:the_nether~run~tp~@s~100.50~64.00~300.50~0~0";
    let line = format!("{G} --charges 4 --target {nether}");
    assert_near([number(&json(&line)["shots"][0]["pitch"])], [10.20], 0.005);
    says(
        &format!("{line} --dimension end"),
        2,
        &["is in the_nether, but the gun is in the_end"],
    );

    let pasted = |block: &str| {
        format!(
            "cannon --length 12 --target 0,64,200 --mount /setblock~0~64~0~createbigcannons:{block}"
        )
    };
    for (block, pivot, limits) in [
        (
            "cannon_mount[facing=south,vertical_direction=down]",
            PIVOT,
            [-30.0, 60.0],
        ),
        (
            "cannon_mount[facing=south,vertical_direction=up]",
            [0.5, 62.5, 0.5],
            [-90.0, 15.0],
        ),
        (
            "cannon_carriage[facing=south]",
            [0.5, 65.34375, 0.5],
            [-15.0, 30.0],
        ),
        (
            "fixed_cannon_mount[facing=east]",
            [1.5, 64.5, 0.5],
            [-45.0, 45.0],
        ),
    ] {
        let assumed = &json(&pasted(block))["assumed"];
        assert_eq!(point(&assumed["pivot"]), pivot, "{block}");
        assert_eq!(
            assumed["pitch_limits"],
            serde_json::json!(limits),
            "{block}"
        );
    }
    says(
        &pasted("steel_cannon_barrel[facing=south]"),
        2,
        &["is no cannon mount"],
    );
    says(
        &(pasted("cannon_carriage") + " --mount-type fixed"),
        2,
        &["`carriage`, not `fixed`"],
    );
    says(
        &(pasted("cannon_mount[facing=south]") + " --facing east"),
        2,
        &["faces east"],
    );
    says(
        &(pasted("cannon_mount[facing=south]") + " --facing north"),
        0,
        &["facing north"],
    );
}

#[test]
fn mounts_keep_to_their_limits() {
    says(
        &format!("{G} --charges 4 --target 0,64,480 --mount-type upside-down"),
        1,
        &["above the limit of 15°"],
    );
    let down =
        "cannon --mount 0,200,0 --length 12 --charges 2 --target 0,64,100 --mount-type upside-down";
    assert_near([number(&best(down)["pitch"])], [-44.90], 0.005);

    // The loader stands to the north, so from yaw 135 the way to 225 is the long one.
    let limited = format!("{G} --charges 4 --yaw-limits 200,160 --current 0,135");
    says(&format!("{limited} --target 0,64,-400"), 1, &["needs yaw"]);
    let around = format!("{limited} --target 300,64,-300");
    assert_eq!(best(&around)["shaft"]["yaw"], -270 * 8);
    says(
        &format!("{around} --rpm 16"),
        0,
        &["probably miss", "do not turn the mount that far"],
    );
    assert_eq!(
        best(&format!("{limited} --target 400,64,0 --rpm 16"))["shaft"]["yaw"],
        -225 * 8
    );
}

#[test]
fn versions_get_their_own_turning_and_chunk_advice() {
    let old = format!("{G} --charges 4 --target 0,64,480 --arc high --mod-version 0.5.3");
    assert!(!says(&old, 0, &["give --rpm"]).contains("shaft") && best(&old)["shaft"].is_null());
    let line = format!("{G} --charges 4 --target 0,64,400 --mod-version");
    says(
        &format!("{line} 5.5.1"),
        0,
        &["shells load their own chunks"],
    );
    says(&format!("{line} create-1.20.1-0.5.1.f.jar"), 2, &["Create"]);
    says(
        &format!("{G} --charges 8 --target 0,64,400 --mod-version 0.5.2"),
        0,
        &["keep the whole path loaded"],
    );
    // A drop mortar rests at 15°, in a table too.
    let row = &json("table --length 4 --drop-mortar --from 300 --to 300")["rows"][0]["low"];
    assert_near(
        [15.0 + number(&row["shaft"]) / 8.0],
        [number(&row["pitch"])],
        0.0625,
    );
}

#[test]
fn fuzes_say_where_the_shell_really_bursts() {
    says(
        README,
        0,
        &["10.0 blocks past the point aimed at", "an impact fuze"],
    );
    assert!(!says(&format!("{README} --fuze impact"), 0, &[]).contains("no fuze setting"));
    let proximity = format!("{README} --fuze proximity --burst-height 3");
    says(
        &proximity,
        0,
        &[
            "no fuze setting serves",
            "above the target",
            "an impact fuze",
        ],
    );

    for (version, fan) in [("5.6.0", 3.0), ("5.8.0", 7.5)] {
        for shot in json(&format!("{proximity} --mod-version {version}"))["shots"]
            .as_array()
            .unwrap()
        {
            let server = Server {
                pivot: [-663.5, 4.5, -21.5],
                length: 16.0,
                ..PLAIN
            };
            let touches = |(place, [x, y, z]): &(Point, Point)| {
                let sine = -y / (x * x + y * y + z * z).sqrt();
                *y < 0.0
                    && place[1] - 10.5
                        <= number(&shot["fuze"]["blocks"]) * sine + fan * (1.0 - sine * sine)
            };
            let (burst, _) = server.fly(angles(shot), 5.0).find(touches).unwrap();
            assert!(burst[1] > 10.5);
            assert_near(point(&shot["fuze"]["burst"]), burst, 1e-6);
        }
    }
}

const FORT: &str = "cannon --mount 100,70,100 --length 20 --material nethersteel";
const AT_FORT: Server = Server {
    pivot: [100.5, 72.5, 100.5],
    length: 20.0,
    ..PLAIN
};

#[test]
fn the_lead_allows_for_the_turn_and_stays_in_the_world() {
    let gun =
        "cannon --mount -200,80,-250 --length 22 --facing east --material nethersteel --rpm 64";
    let line = format!("{gun} --target 200,120,100 --target-velocity 0.3,0,0");
    let shot = best(&format!("{line} --target-acceleration 0,0,0.001"));
    let (delay, ticks) = (number(&shot["delay"]), number(&shot["ticks"]));
    assert!(delay > 0.0 && delay >= 20.0 * number(&shot["reached"]["turning_seconds"]) - 1e-9);
    let server = Server {
        pivot: [-199.5, 82.5, -249.5],
        length: 22.0,
        ..PLAIN
    };
    let time = delay + ticks;
    let there = [200.5 + 0.3 * time, 120.5, 100.5 + 0.0005 * time * time];
    assert_near(
        after(server.fly(angles(&shot), number(&shot["charges"])), ticks),
        there,
        1e-5,
    );
    assert!(best(&format!("{line} --delay 0"))["delay"].is_null());

    let falling = "--target 78.4,390.2,66.8 --target-velocity -0.41,-3.28,-0.9 --delay 10";
    let falling = format!("{FORT} --rpm 256,16,1 {falling}");
    assert!(json(&falling)["recommended"].is_null());
    says(&format!("{falling} --charges 6"), 1, &["outside the world"]);
}

#[test]
fn an_autocannon_meets_a_shell_in_flight() {
    let gun = "cannon --mount 0,64,0 --length 5 --autocannon steel";
    let shot = best(&format!(
        "{gun} --target 20.0,160.0,150.0 --target-velocity 0,-1,-3 --target-shell he_shell"
    ));
    let theirs = after(
        PLAIN.fly_on([20.0, 160.0, 150.0], [0.0, -1.0, -3.0]),
        number(&shot["ticks"]),
    );
    let ours = Server {
        length: 5.5,
        power: 9.0,
        gravity: 0.025,
        ..PLAIN
    };
    assert_near(
        after(ours.fly(angles(&shot), 1.0), number(&shot["ticks"])),
        theirs,
        1e-4,
    );
}

#[test]
fn a_reply_hits_the_source_or_the_shell() {
    let theirs = || PLAIN.fly([35.0, 0.0], 4.0);
    let seen = [20.0, 50.0, 80.0, 110.5]
        .map(|tick| format!("--seen {tick},{}", typed(after(theirs(), tick))));
    let muzzle = after(theirs(), 0.0);
    let line = format!(
        "trace {} --source-height {} --reply --mount 30,64,500",
        seen.join(" "),
        muzzle[1]
    );
    let fired = |gun: &str| {
        let reply = &json(&format!("{line} {gun}"))["reply"];
        reply["shots"][number(&reply["recommended"]) as usize].clone()
    };
    let ours = Server {
        pivot: [30.5, 66.5, 500.5],
        length: 20.0,
        ..PLAIN
    };
    // The load is ours, and says nothing about theirs.
    let shot = fired("--length 20 --charges 6");
    assert_near(
        after(ours.fly(angles(&shot), 6.0), number(&shot["ticks"])),
        muzzle,
        0.1,
    );

    let flak = "--length 5 --autocannon steel --delay";
    let (shot, ours) = (
        fired(&format!("{flak} 7")),
        Server {
            length: 5.5,
            power: 9.0,
            gravity: 0.025,
            ..ours
        },
    );
    let ticks = number(&shot["ticks"]);
    assert_near(
        after(ours.fly(angles(&shot), 1.0), ticks),
        after(theirs(), 117.5 + ticks),
        0.1,
    );
    says(
        &format!("{line} --length 20"),
        0,
        &["leaves out that the source may be"],
    );
    says(&format!("{line} {flak} 200"), 1, &["Your reply", "No shot"]);
    let walled = fired("--length 20 --charges 5 --wall -50,0,400,100,120,401");
    assert_eq!(walled["arc"], "high");
    says(
        &format!("{line} --length 20 --wall -50,0,400,100,900,401"),
        1,
        &["would be blocked"],
    );
}

#[test]
fn one_landing_keeps_the_advice_on_its_arc_and_load() {
    let line = format!("{FORT} --rpm 256,16,1 --target 100,64,1000");
    let (server, first) = (
        Server {
            drag: 0.0108,
            ..AT_FORT
        },
        best(&line),
    );
    let corrected = format!("{line} --landed {}", typed(server.fire(&first, 64.5)));
    let second = best(&corrected);
    assert_eq!(
        (&second["arc"], &second["charges"]),
        (&first["arc"], &first["charges"])
    );
    let miss = distance(server.fire(&second, 64.5), [100.5, 64.5, 1000.5]);
    assert!(
        miss < 5.0 && miss < 2.0 * number(&second["miss"]),
        "{miss} {second}"
    );
    says(&corrected, 0, &["cannot tell gravity or drag from speed"]);
}

#[test]
fn four_landings_bring_a_fifth_target_within_two_blocks() {
    let servers = [
        [2.0, 0.05, 0.0108, 0.0],
        [2.0, 0.06, 0.01, 0.0],
        [1.8, 0.04, 0.012, 0.7],
        [2.3, 0.07, 0.008, -1.5],
        [2.0, 0.025, 0.005, 0.0],
    ];
    let mut too_flat = 0;
    for [power, gravity, drag, yaw_error] in servers {
        let server = Server {
            power,
            gravity,
            drag,
            yaw_error,
            ..AT_FORT
        };
        let mut table = "pitch,yaw,charges,x,y,z\n".to_owned();
        for [pitch, yaw, charges] in [
            [12.0, 10.0, 5.0],
            [50.0, 80.0, 6.0],
            [25.0, 200.0, 7.0],
            [35.0, 300.0, 4.0],
        ] {
            // Players read a landing to the block.
            let [x, _, z] = server.lands([pitch, yaw], charges, 64.0).map(f64::floor);
            table += &format!("{pitch},{yaw},{charges},{x},64.0,{z}\n");
        }
        fs::write(file("four-landings.csv"), table).unwrap();
        for target in [
            [500.5, 64.5, 500.5],
            [-200.5, 70.5, 300.5],
            [100.5, 40.5, -600.5],
        ] {
            let line = format!(
                "{FORT} --landings four-landings.csv --target {}",
                typed(target)
            );
            let answer = json(&line);
            assert_eq!(answer["correction"]["untold"], serde_json::json!([]));
            let miss = |angles, shot: &Value| {
                distance(
                    server.lands(angles, number(&shot["charges"]), target[1]),
                    target,
                )
            };
            // The player enters whole degrees of the shafts, eight to one of the mount.
            let as_told = |shot: &Value| miss(angles(&shot["shaft"]).map(|turn| turn / 8.0), shot);
            let shot = &answer["shots"][number(&answer["recommended"]) as usize];
            assert!(miss(angles(shot), shot) < 1.0, "{line}");
            assert!(as_told(shot) < number(&shot["miss"]) + 0.5, "{line}");
            if as_told(shot) >= 2.0 {
                // One degree of the shaft moves so flat a shot by 18 blocks, and none does better.
                let shots = answer["shots"].as_array().unwrap().iter();
                let mut safe = shots.filter(|shot| shot["hazards"][0].is_null());
                assert!(safe.all(|other| as_told(other) >= as_told(shot)), "{line}");
                assert_near([as_told(shot), number(&shot["miss"])], [3.68; 2], 0.05);
                too_flat += 1;
            }
        }
    }
    assert_eq!(too_flat, 1);
}

#[test]
fn a_hairs_change_in_a_landing_does_not_move_the_fit() {
    let speeds = ["12", "12.00000001", "12.0000003"].map(|pitch| {
        let rest = "50,80,6,-1322,64.0,351\n25,200,7,837,64.0,-1925\n35,300,4,997,64.0,618";
        let table = format!("pitch,yaw,charges,x,y,z\n{pitch},10,5,-86,64.0,1157\n{rest}");
        fs::write(file("hair.csv"), table).unwrap();
        let answer = json(&format!("{FORT} --landings hair.csv --target 500,64,500"));
        number(&answer["correction"]["speed_factor"])
    });
    assert_near(speeds, [speeds[0]; 3], 1e-4);
}

#[test]
fn every_command_that_goes_by_a_guns_landings_says_so() {
    let gun = "mount = '100,70,100'\nlength = 20\ncharges = 6\n";
    let log = "[[log.landings]]\npitch = 11\nyaw = 0\nlanded = '100,64,772'";
    fs::write(file("plain.toml"), gun).unwrap();
    fs::write(file("corrected.toml"), format!("{gun}{log}")).unwrap();
    for command in ["fly --pitch 11", "lua", "design --range 500", "table"] {
        let said = "orrected from the shot at pitch 11.00°, yaw 0.00°: 97.2% of the expected speed";
        says(&format!("{command} --gun corrected.toml"), 0, &[said]);
        assert!(!says(&format!("{command} --gun plain.toml"), 0, &[]).contains("orrected from"));
    }
}

#[test]
fn a_refusal_quotes_only_a_safe_load_and_with_its_condition() {
    // Stronger loads get nearer to the target before a wall stops them, or reach it.
    let walls = "--wall -50,85,200,50,900,201 --wall -50,0,380,50,900,381";
    for (flags, z, quoted) in [
        (
            "--material steel --breech sliding",
            400,
            "4 charges: would be blocked",
        ),
        (
            "--material steel --breech sliding --mod-version 5.6.0",
            2500,
            "4 charges: out of range",
        ),
        (
            "--material steel --mod-version 5.6.0",
            2500,
            "that load needs a screw breech",
        ),
    ] {
        let gun = format!("{G} {flags} {walls}");
        let answer = json(&format!("{gun} --target 0,64,{z}"));
        let advice = answer["advice"].as_str().unwrap();
        assert!(advice.contains(quoted), "{advice}");
        let refused = &listed(&gun, &format!("0,64,{z}"))[0]["refused"][0];
        let (charges, message) = (&refused["charges"], refused["message"].as_str().unwrap());
        assert_eq!(
            advice,
            format!("No load hits. With {charges} charges: {message}.")
        );
    }
    let weak = json(&format!(
        "{G} --material bronze --charges 3 --target 0,64,900"
    ));
    assert!(weak["refused"][0]["charges_that_hit"].is_null(), "{weak}");
}

#[test]
fn a_table_of_landings_names_its_faults() {
    for (table, fault) in [
        ("pitch,charges,x,y,z\n10,5,100,64,600", "pitch and yaw"),
        ("10,0,4.5,100,64,600", "line 1: the charges must be a whole"),
        ("pitch,yaw,x,y,z\n10,0,100,64,600", "give the charges"),
        ("10,90,5,100,64,600", "off the line of fire"),
        ("10,0,5,100,300,600", "no shot at pitch 10.00°"),
    ] {
        let ran = run_with(&format!("{FORT} --target 0,64,600 --landings -"), table);
        assert!(
            ran.status == 2 && ran.err.contains(fault),
            "{table}: {}",
            ran.err
        );
    }
}

fn listed(line: &str, list: &str) -> Vec<Value> {
    let out = run_with(&format!("{line} --targets - --json"), list).out;
    out.lines()
        .map(|row| serde_json::from_str(row).unwrap())
        .collect()
}

#[test]
fn a_cure_is_safe_allowed_and_has_a_shot() {
    fs::write(file("short.toml"), "[cannons]\nmaxCannonLength = 15\n").unwrap();
    let far = "--material nethersteel --charges 7 --target 0,64,900";
    says(&format!("{G} {far}"), 0, &["--length 20 cures it"]);
    says(
        &format!("{G} {far} --server-config short.toml"),
        0,
        &["--length 14 leaves"],
    );
    let bursts = format!("{G} --material steel --breech screw --target 0,64,1500");
    assert!(!says(&bursts, 0, &["may burst", "no safe length"]).contains("--length"));
    let walled =
        "cannon --mount 0,64,0 --mod-version 0.4.1 --wall -900,0,50,900,110,60 --target 27,150,173";
    says(
        &format!("{walled} --length 3"),
        0,
        &["with --length 16 they scatter less, but this load has no shot"],
    );
    says(&format!("{walled} --length 16"), 1, &["No load hits"]);
}

#[test]
fn a_refusal_quotes_the_least_dangerous_load_and_none_where_no_load_helps() {
    let jams = "cannon --mount 0,64,0 --length 8 --material cast-iron --target 0,64,3000";
    says(
        jams,
        1,
        &["With 2 charges: out of range", "that load may jam"],
    );
    let behind = says(
        &format!("{G} --yaw-limits 0,90 --target 58,64,49"),
        1,
        &["No shot: needs yaw"],
    );
    assert!(!behind.contains("that load"), "{behind}");
}

#[test]
fn a_design_says_what_one_landing_leaves_open() {
    let gun = "mount = \"100,70,100\"\nlength = 15\nmaterial = \"steel\"\nbreech = \"screw\"\n";
    fs::write(file("doubted.toml"), gun).unwrap();
    let line = "cannon --gun doubted.toml --save --target 100,64,800 --charges 6 --arc low";
    says(line, 0, &[]);
    says(&format!("{line} --landed 100,64,770"), 0, &[]);
    says(
        "design --gun doubted.toml --range 700 --within 3",
        0,
        &["cannot tell gravity or drag from speed"],
    );
}

#[test]
fn a_list_that_is_cut_off_has_saved_the_turns_that_it_printed() {
    fs::write(
        file("piped.toml"),
        "mount = \"100,70,100\"\nlength = 20\ncharges = 5\n",
    )
    .unwrap();
    let line = "cannon --gun piped.toml --arc low";
    let mut child = command(&format!("{line} --targets - --in-order --save --json"))
        .spawn()
        .unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    // The second row's answer shows that the first is done with, and it turns no further.
    for _ in 0..2 {
        writeln!(child.stdin.as_mut().unwrap(), "300,64,700").unwrap();
        answers.next().unwrap().unwrap();
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    let shaft = &best(&format!("{line} --target 300,64,700"))["shaft"];
    assert!(shaft["pitch"] == 0 && shaft["yaw"] == 0, "{shaft}");
}

#[test]
fn a_list_in_order_chains_its_steps() {
    // More rows than are answered in one chunk, with one that is out of range.
    let place = |row: i32| match row {
        7 => [9000.5, 64.5, 0.5],
        _ => [
            f64::from(row * 37 % 900) - 350.5,
            64.5,
            f64::from(row % 2 * 700) - 250.5,
        ],
    };
    let list: String = (0..1100).map(|row| typed(place(row)) + "\n").collect();
    let said = run_with(&format!("{FORT} --targets -"), "0,64,500").err;
    assert!(said.contains("counts from the same angles"), "{said}");

    let (rows, mut mount) = (listed(&format!("{FORT} --in-order"), &list), [0.0; 2]);
    assert_eq!(rows.len(), 1100);
    for (row, answer) in (0..).zip(&rows).filter(|(row, _)| *row != 7) {
        let shot = &answer["shots"][0];
        mount[0] += number(&shot["shaft"]["pitch"]) / 8.0;
        mount[1] += number(&shot["shaft"]["yaw"]) / 8.0;
        let miss = distance(
            AT_FORT.lands(mount, number(&shot["charges"]), 64.5),
            place(row),
        );
        assert!(miss <= number(&shot["miss"]) + 0.1, "{miss} {answer}");
    }
}

#[test]
fn a_list_chooses_as_one_target_does() {
    let places = [
        "0,64,40",
        "300,90,-200",
        "-500,20,700",
        "0,64,1050",
        "90,200,130",
    ];
    for gun in [G, FORT, &format!("{FORT} --rpm 16 --mod-version 0.5.3")] {
        for (place, row) in places.iter().zip(listed(gun, &places.join("\n"))) {
            let alone = json(&format!("{gun} --target {place}"));
            let [listed, alone] = [row, alone].map(|answer| {
                let shot = &answer["shots"][answer["recommended"].as_u64()? as usize];
                Some(["charges", "pitch", "miss", "note"].map(|key| shot[key].clone()))
            });
            assert_eq!(listed, alone, "{gun} {place}");
        }
    }
}

#[test]
fn a_row_gives_its_dimension_unless_the_gun_has_one() {
    let nether = "/execute in minecraft:the_nether run tp @s 100.50 64.00 300.50 0 0";
    for order in ["", "--in-order --arc low"] {
        let row = &listed(&format!("{G} --charges 4 {order}"), nether)[0];
        assert_near([number(&row["shots"][0]["pitch"])], [10.20], 0.005);
    }
    let ran = run_with(&format!("{G} --dimension end --targets -"), nether);
    assert!(
        ran.status == 2 && ran.err.contains("but the gun is in `the_end`"),
        "{}",
        ran.err
    );
}

#[test]
fn a_reassembled_cannon_turns_from_rest_and_keeps_its_landing() {
    let gun = "mount = \"100,70,100\"\nlength = 20\ncharges = 5\n";
    fs::write(file("screw.toml"), gun).unwrap();
    let line = "cannon --gun screw.toml --save --target 300,64,600";
    let server = Server {
        power: 1.9,
        ..AT_FORT
    };
    let landed = typed(server.fire(&best(line), 64.5));
    let shot = best(&format!("{line} --reassembled --landed {landed}"));
    let mount = angles(&shot["shaft"]).map(|degrees| degrees / 8.0);
    assert!(distance(server.lands(mount, 5.0, 64.5), [300.5, 64.5, 600.5]) < 2.0);
}

#[test]
fn a_miss_within_the_scatter_is_not_corrected() {
    let line = format!("{G} --material nethersteel --target 0,64,900 --arc low");
    let corrected = format!("{line} --landed 20,64,860");
    assert_near(angles(&best(&corrected)), angles(&best(&line)), 1e-9);
    says(&corrected, 0, &["right within the scatter"]);
}

#[test]
fn a_saved_log_carries_the_angles_and_landings_from_shot_to_shot() {
    let path = file("logged.toml");
    fs::write(
        &path,
        "# My fort.\nmount = \"100,70,100\"\nlength = 20\nmaterial = \"nethersteel\"\n",
    )
    .unwrap();
    let server = Server {
        power: 1.9,
        ..AT_FORT
    };
    let mut mount = [0.0; 2];
    let mut shoot = |flags: &str| {
        let shot = best(&format!("cannon --gun logged.toml --save {flags}"));
        mount = [
            mount[0] + number(&shot["shaft"]["pitch"]) / 8.0,
            mount[1] + number(&shot["shaft"]["yaw"]) / 8.0,
        ];
        server.lands(mount, number(&shot["charges"]), 64.5)
    };
    let first = shoot("--target 100,64,800");
    assert!(distance(first, [100.5, 64.5, 800.5]) > 20.0);
    // Run twice, the same landing must not be given to the second shot.
    let next = format!("--target 500,64,600 --landed {}", typed(first));
    for lands in [shoot(&next), shoot(&next), shoot("--target 500,64,600")] {
        assert!(distance(lands, [500.5, 64.5, 600.5]) < 2.0, "{lands:?}");
    }
    let saved = fs::read_to_string(&path).unwrap();
    assert!(
        saved.contains("# My fort.") && saved.matches("landed").count() == 1,
        "{saved}"
    );

    says(
        "cannon --gun logged.toml --target 0,64,600 --length 19",
        0,
        &["landings are left out"],
    );
    says(
        "cannon --gun logged.toml --target 0,64,600 --mount 0,64,0 --save",
        2,
        &["not saved"],
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), saved);
}

#[test]
fn a_wild_level_shot_does_not_outrank_a_mild_one_that_lands() {
    // Seven charges stray by 1.5 blocks to the side. Five stray by 0.03, and land 3.5 blocks off.
    let gun = "cannon --mount 0,64,0 --length 16 --material steel --breech screw";
    let shot = best(&format!("{gun} --target 0,68,170"));
    assert!(number(&shot["scatter"]["across"]) < 0.05, "{shot}");
    assert_eq!(listed(gun, "0,68,170")[0]["shots"][0]["charges"], 5);
}

#[test]
fn logged_landings_are_not_fitted_to_a_ship_or_another_dimension() {
    let path = file("moored.toml");
    fs::write(&path, "mount = \"100,70,100\"\nlength = 20\ncharges = 6\n").unwrap();
    let (gun, target) = ("cannon --gun moored.toml --arc low", "--target 100,64,800");
    best(&format!("{gun} {target} --save --landed 100,64,772"));

    let turned = format!("{gun} {target} --ship-yaw 10 --save");
    assert_near([number(&best(&turned)["yaw"])], [350.0], 1e-6);
    says(&turned, 0, &["landings in the gun's log are left out"]);
    assert!(fs::read_to_string(&path).unwrap().contains("100,64,772"));

    let nether = "/execute in minecraft:the_nether run tp @s 100.5 64.0 700.5 0 0";
    let pasted = |flags: &str| {
        let mut command = crate::command(&format!("{gun} {flags}"));
        command.args(["--target", nether]).output().unwrap()
    };
    let answer: Value = serde_json::from_slice(&pasted("--json").stdout).unwrap();
    assert!(answer["correction"].is_null() && answer["warnings"].to_string().contains("left out"));
    let refusal = String::from_utf8(pasted("--save --landed 100,64,690").stderr).unwrap();
    assert!(refusal.contains("not saved") && refusal.contains("the_nether"));
}

#[test]
fn a_design_for_a_saved_gun_goes_by_its_landings() {
    let gun = "mount = \"100,70,100\"\nlength = 20\nmaterial = \"nethersteel\"\n";
    fs::write(file("weak.toml"), gun).unwrap();
    let charges = || number(&json("design --gun weak.toml --range 700")["designs"][0]["charges"]);
    assert_eq!(charges(), 5.0);
    best("cannon --gun weak.toml --target 100,64,800 --charges 6 --save --landed 100,64,760");
    assert_eq!(charges(), 6.0);
}

#[test]
fn what_a_command_does_not_use_or_log_is_said() {
    for command in ["lua", "table", "design --range 300"] {
        for flag in ["--wall=0,0,9,9,99,10", "--world=."] {
            says(&format!("{command} --length 12 {flag}"), 2, &["unexpected"]);
        }
    }
    let gun = "mount = \"0,64,0\"\nlength = 12\nmaterial = \"bronze\"\n";
    fs::write(file("unlogged.toml"), gun).unwrap();
    let line = "cannon --gun unlogged.toml --save";
    let ran = run(&format!("{line} --target 0,64,600 --charges 6"));
    assert!(ran.out.contains("is not logged"), "{}", ran.out);
    let ran = run_with(&format!("{line} --targets -"), "0,64,200");
    assert!(ran.err.contains("no row's angles"), "{}", ran.err);
}

#[test]
fn flags_say_what_they_displace_and_can_turn_a_switch_off() {
    for pack in ["first-pack", "second-pack"] {
        fs::create_dir_all(file(pack)).unwrap();
    }
    fs::write(
        file("damp.toml"),
        "mount = \"0,64,0\"\nlength = 12\ndamp = true\ndatapacks = [\"first-pack\"]\n",
    )
    .unwrap();
    let line = "cannon --gun damp.toml --charges 4 --target 0,64,400";
    says(
        &format!("{line} --datapack second-pack --damp=false"),
        0,
        &["replace the saved gun's", "13.43°"],
    );
}

#[test]
fn a_plot_has_one_pivot() {
    let _ = fs::remove_file(file("one-pivot.svg"));
    says(&format!("{README} --plot one-pivot.svg"), 0, &[]);
    // The pivot itself, and its key in the legend.
    assert_eq!(
        fs::read_to_string(file("one-pivot.svg"))
            .unwrap()
            .matches(r#"r="28""#)
            .count(),
        2
    );
}

#[test]
fn lua_carries_its_orders_and_can_be_a_module() {
    let gun = "lua --mount 0,64,0 --length 12 --fuze proximity --burst-height 6 --arc high";
    let orders = ["kind = \"proximity\"", "height = 6.0", "arc = \"high\""];
    says(gun, 0, &orders);
    let module = says(&format!("{gun} --library"), 0, &["\nreturn {"]);
    assert!(!module.contains("Target X Y Z"));
}
