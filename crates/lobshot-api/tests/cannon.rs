//! Cannon requests, as a front end sends them.

use lobshot::Random;
use lobshot_api::cannon::{self, CannonAnswer, CannonRequest, CannonShot, TargetList};
use lobshot_api::names::Naming;
use lobshot_api::rows::{Dimensions, Rows};
use serde_json::{Value, json};

type Point = [f64; 3];

/// Unless `request` says otherwise: 5.6.0, 8 long, with the pivot at the origin.
fn filled(mut request: Value) -> Value {
    for (key, value) in [
        ("pivot", json!([0, 0, 0])),
        ("length", json!(8)),
        ("mod_version", json!("5.6.0")),
    ] {
        if request["gun"][key].is_null() && (key != "pivot" || request["gun"]["mount"].is_null()) {
            request["gun"][key] = value;
        }
    }
    request
}

fn request(request: Value) -> CannonRequest {
    serde_json::from_value(filled(request)).unwrap()
}

fn aim(asked: Value) -> CannonAnswer {
    cannon::aim(&request(asked)).unwrap()
}

fn best(answer: &CannonAnswer) -> &CannonShot {
    &answer.shots[answer.recommended.unwrap()]
}

fn pitches(answer: &CannonAnswer) -> Vec<String> {
    answer
        .shots
        .iter()
        .map(|shot| format!("{:.2}", shot.exact.pitch))
        .collect()
}

fn warning<'a>(answer: &'a CannonAnswer, kind: &str) -> &'a str {
    answer
        .warnings
        .iter()
        .find(|warning| json!(warning.kind) == kind)
        .map_or("", |warning| &warning.message)
}

fn distance(a: Point, b: Point) -> f64 {
    (0..3)
        .map(|axis| (a[axis] - b[axis]).powi(2))
        .sum::<f64>()
        .sqrt()
}

/// A shell of 5.5.1 and later, from a cannon 8 long, written out apart from the library.
#[derive(Clone, Copy)]
struct Shell {
    speed: f64,
    gravity: f64,
    ship: Point,
}

const FOUR_CHARGES: Shell = Shell {
    speed: 8.0,
    gravity: 0.05,
    ship: [0.0; 3],
};

impl Shell {
    fn at(self, pitch: f64, yaw: f64, ticks: f64) -> Point {
        let (pitch, yaw) = (pitch.to_radians(), yaw.to_radians());
        let way = [
            -yaw.sin() * pitch.cos(),
            pitch.sin(),
            yaw.cos() * pitch.cos(),
        ];
        [0, 1, 2].map(|axis| {
            let (mut place, mut speed) =
                (7.0 * way[axis], self.speed * way[axis] + self.ship[axis]);
            for tick in 0..ticks.ceil() as u32 {
                let change = -0.01 * speed - if axis == 1 { self.gravity } else { 0.0 };
                place += (speed + change / 2.0) * (ticks - f64::from(tick)).min(1.0);
                speed += change;
            }
            place
        })
    }

    /// Where it comes down to the pivot's height.
    fn lands(self, pitch: f64, yaw: f64) -> Point {
        let (mut early, mut late) = (1.0, 600.0);
        for _ in 0..50 {
            let middle = (early + late) / 2.0;
            *if self.at(pitch, yaw, middle)[1] > 0.0 {
                &mut early
            } else {
                &mut late
            } = middle;
        }
        self.at(pitch, yaw, late)
    }
}

#[test]
fn a_near_miss_is_refused_with_the_load_that_reaches() {
    let short = aim(json!({"gun": {"charges": 4}, "target": [0, 0, 605]}));
    assert!(short.shots.is_empty());
    assert_eq!(
        short.advice,
        "No shot: out of range by 91 blocks; 5 charges reach it (needs steel or nethersteel, with a screw breech)."
    );
    assert!((605.0 - short.refused[0].why.short_by.unwrap() - 514.4).abs() < 0.05);
    assert_eq!(
        pitches(&aim(json!({"gun": {"charges": 5}, "target": [0, 0, 605]}))),
        ["16.45", "47.34"]
    );
}

#[test]
fn level_targets_are_landed_on() {
    for range in [300.0, 400.0, 500.0] {
        let answer = aim(json!({"gun": {"charges": 4}, "target": [0, 0, range]}));
        assert!(
            distance(
                FOUR_CHARGES.lands(best(&answer).exact.pitch, 0.0),
                [0.0, 0.0, range]
            ) < 1e-6
        );
    }
}

#[test]
fn a_hit_on_the_way_up_counts_and_limits_are_named() {
    let answer = aim(json!({"gun": {"charges": 4}, "target": [0, 40, 60]}));
    let shot = &best(&answer).exact;
    assert!(FOUR_CHARGES.at(shot.pitch, 0.0, shot.ticks + 1.0)[1] > 40.0);
    assert_eq!(
        (answer.refused[0].why.arc, answer.refused[0].why.reason),
        (Some("high"), "above_pitch_limit")
    );
    let overhead = aim(json!({"gun": {"charges": 4}, "target": [0, 300, 0]}));
    assert!(
        overhead.shots.is_empty() && overhead.advice.contains("pitch 90.00°"),
        "{}",
        overhead.advice
    );
    let expired =
        aim(json!({"gun": {"autocannon": "cast_iron", "length": 3}, "target": [0, 0, 120]}));
    assert!(
        expired.advice.contains("expires after 11 ticks"),
        "{}",
        expired.advice
    );
    let aside = aim(
        json!({"gun": {"mod_version": "5.8.0", "mount_type": "fixed", "facing": "east"}, "target": [0, 0, 200]}),
    );
    assert!(aside.shots.is_empty());
    assert!(aside.advice.contains("needs yaw"), "{}", aside.advice);
}

#[test]
fn the_turn_counts_from_the_built_facing() {
    for (facing, turn) in [
        ("north", 0.0),
        ("south", 180.0),
        ("west", 90.0),
        ("east", -90.0),
    ] {
        let answer = aim(json!({"gun": {"facing": facing}, "target": [0, 0, -200]}));
        assert_eq!(
            (
                best(&answer).exact.yaw,
                best(&answer).turn,
                f64::from(best(&answer).shaft.unwrap().yaw)
            ),
            (180.0, turn, 8.0 * turn)
        );
    }
}

#[test]
fn the_old_tutorial_shot_pivots_above_the_mount() {
    let gun = json!({"mod_version": "0.5.2", "mount": "-664,2,-22", "charges": 8, "length": 25});
    let answer = aim(json!({"gun": gun, "target": "-800,10,480"}));
    assert_eq!(pitches(&answer), ["24.70", "39.02"]);
    assert_eq!(format!("{:.2}", answer.shots[0].exact.yaw), "15.16");
}

#[test]
fn an_unsafe_load_is_listed_but_never_recommended() {
    let answer = aim(json!({"gun": {"material": "bronze"}, "target": [0, 0, 300]}));
    assert!(answer.shots.is_sorted_by_key(|shot| shot.exact.ticks));
    let mut loads: Vec<_> = answer
        .shots
        .iter()
        .map(|shot| {
            (
                shot.charges.unwrap(),
                shot.note
                    .split(';')
                    .next()
                    .unwrap()
                    .starts_with("may burst"),
            )
        })
        .collect();
    loads.sort();
    loads.dedup();
    assert_eq!(loads[..3], [(3, false), (4, false), (5, true)]);
    assert_eq!(
        (loads.len(), best(&answer).charges, best(&answer).exact.arc),
        (6, Some(3), "low")
    );
    let far = aim(json!({"gun": {"material": "bronze"}, "target": [0, 0, 605]}));
    assert!(
        far.recommended.is_none()
            && far.advice.starts_with("No safe load")
            && warning(&far, "burst").contains("stands 4")
    );
    let long = aim(json!({"gun": {"material": "steel", "length": 16}, "target": [0, 0, 300]}));
    assert_eq!(best(&long).charges, Some(5), "fewer charges may jam");
}

#[test]
fn a_short_barrel_shows_its_scatter_and_the_cure() {
    let gun = json!({"material": "nethersteel", "charges": 8, "barrels": 2});
    let mut asked = request(json!({"gun": gun, "target": [0, 0, 700]}));
    let labels = json!({"length": "length", "barrels": "barrel count"});
    for (naming, cure) in [
        (Naming::default(), "a `length` of 19 with a `barrels` of 13"),
        (Naming::flags(), "--length 19 --barrels 13"),
        (
            serde_json::from_value(labels).unwrap(),
            "a length of 19 with a barrel count of 13",
        ),
    ] {
        asked.naming = naming;
        let answer = cannon::aim(&asked).unwrap();
        assert!(best(&answer).scatter.unwrap().across > 50.0);
        assert!(
            answer.advice.ends_with(&format!("; {cure} cures it.")),
            "{}",
            answer.advice
        );
        assert!(best(&answer).note.ends_with(&format!("without {cure}")));
    }
}

#[test]
fn gearshifts_report_where_the_real_shot_lands_and_the_least_miss_wins() {
    let answer = aim(
        json!({"gun": {"rpm": [16], "facing": "west"}, "target": [100, 0, 300], "current": [5, -20]}),
    );
    for shot in &answer.shots {
        let (lines, reached) = (
            shot.gearshifts.as_ref().unwrap(),
            shot.reached.as_ref().unwrap(),
        );
        // Positive rpm lowers a cannon built facing west, and decreases yaw.
        let turn = |lines: &[lobshot_cannons::Instruction]| {
            lines
                .iter()
                .map(|line| -f64::from(line.angle) / 8.0 * f64::from(line.modifier.signum()))
                .sum::<f64>()
        };
        assert_eq!(
            [reached.pitch, reached.yaw],
            [5.0 + turn(&lines.pitch), 340.0 + turn(&lines.yaw)]
        );
        let lands = Shell {
            speed: 2.0 * f64::from(shot.charges.unwrap()),
            ..FOUR_CHARGES
        }
        .lands(reached.pitch, reached.yaw);
        assert!(
            distance(lands, reached.lands) < 1e-6
                && (distance(lands, [100.0, 0.0, 300.0]) - reached.miss).abs() < 1e-6
        );
        assert!(
            reached.within_tolerance
                && shot.miss >= reached.miss
                && shot.miss + 1.0 >= best(&answer).miss
        );
    }
    let coarse =
        aim(json!({"gun": {"rpm": [256], "mod_version": "0.5.3"}, "target": [100, 0, 300]}));
    assert!(warning(&coarse, "turning").contains("slower speed"));
}

#[test]
fn fuzes_burst_where_they_say() {
    let timed = aim(json!({"gun": {"charges": 4}, "target": [0, 0, 400], "burst_height": 6}));
    let (shot, fuze) = (&best(&timed).exact, best(&timed).fuze.unwrap());
    let ticks = f64::from(fuze.ticks.unwrap());
    assert!(ticks % 5.0 == 0.0 && (ticks - shot.ticks).abs() <= 2.5);
    assert!(
        distance(
            FOUR_CHARGES.at(shot.pitch, 0.0, shot.ticks),
            [0.0, 6.0, 400.0]
        ) < 1e-6
    );
    assert!(distance(FOUR_CHARGES.at(shot.pitch, 0.0, ticks), fuze.burst) < 1e-6);
    let early = aim(json!({"gun": {"mod_version": "0.5.3", "charges": 4}, "target": [0, 0, 50]}));
    assert!(best(&early).fuze.is_none() && warning(&early, "fuze").contains("from 1s 0t"));
    assert!(
        best(&aim(
            json!({"gun": {"shell": "ap_shot"}, "target": [0, 0, 50]})
        ))
        .fuze
        .is_none()
    );
}

#[test]
fn a_turned_and_moving_ship_leads_a_moving_target() {
    for (version, ship) in [("5.11.4", [0.5, 0.0, 0.2]), ("5.11.3", [0.0; 3])] {
        let answer = aim(json!({
            "gun": {"mod_version": version, "charges": 4}, "target": [100, 0, 300], "target_velocity": "-6,0,2/s",
            "shooter_velocity": [0.5, 0, 0.2], "ship_yaw": 30, "delay": 40,
        }));
        let shot = &best(&answer).exact;
        let [x, y, z] = Shell {
            ship,
            ..FOUR_CHARGES
        }
        .at(shot.pitch, shot.yaw + 30.0, shot.ticks);
        let there = [
            100.0 - 0.3 * (shot.ticks + 40.0),
            0.0,
            300.0 + 0.1 * (shot.ticks + 40.0),
        ];
        assert!(
            distance([x + 20.0, y, z + 8.0], there) < 1e-6
                && distance(best(&answer).meets.unwrap(), there) < 1e-6
        );
        assert_eq!(warning(&answer, "ship").is_empty(), version == "5.11.4");
    }
}

#[test]
fn a_landing_corrects_the_next_shot() {
    let target = [-120.0, 0.0, 330.0];
    // A weaker charge is found at once; heavier gravity takes a second landing to settle.
    for (server, landings, tolerance) in [
        (
            Shell {
                speed: 7.0,
                ..FOUR_CHARGES
            },
            1,
            1e-5,
        ),
        (
            Shell {
                gravity: 0.06,
                ..FOUR_CHARGES
            },
            3,
            0.05,
        ),
    ] {
        let mut asked = json!({"gun": {"charges": 4, "barrels": 6}, "target": target});
        for landing in 0..=landings {
            let shot = best(&aim(asked.clone())).exact.clone();
            let lands = server.lands(shot.pitch, shot.yaw + 0.5);
            assert!(landing > 0 || distance(lands, target) > 20.0);
            assert!(
                landing < landings || distance(lands, target) < tolerance,
                "{lands:?}"
            );
            asked["landed"] = json!(lands);
            asked["current"] = if landing == 0 {
                Value::Null
            } else {
                json!([shot.pitch, shot.yaw])
            };
        }
    }
}

#[test]
fn a_list_answers_as_single_requests_do() {
    let mut random = Random::new(9);
    let mut row = |_| {
        [900.0, 150.0, 900.0]
            .map(|size| format!("{:.1}", random.between(-size, size) * random.unit()))
            .join(",")
            + "\n"
    };
    let text: String = (0..150).map(&mut row).collect();
    let rows: Vec<_> = Rows::targets(text.as_bytes(), Dimensions::Three)
        .unwrap()
        .map(Result::unwrap)
        .collect();
    for asked in [
        json!({"gun": {"charges": 4}}),
        json!({"gun": {"charges": 3}, "arc": "high"}),
        json!({"gun": {"material": "bronze"}}),
        json!({"gun": {"autocannon": "steel"}}),
        json!({"gun": {"length": 20}}),
        json!({"gun": {"length": 14, "rpm": [16], "drag": 0.001, "quadratic_drag": true}}),
        json!({"gun": {"length": 16}, "landings": [{"pitch": 50, "yaw": 0, "charges": 5, "landed": [0, 0, 540]}]}),
        json!({"gun": {"charges": 4}, "target_velocity": [0.3, 0, 0]}),
    ] {
        let mut request = request(asked);
        let list = TargetList::new(&request, true).unwrap();
        for row in &rows {
            request.target = Some(row.position.into());
            let (listed, mut single) = (list.aim(row).unwrap(), cannon::aim(&request).unwrap());
            for shot in &mut single.shots {
                (shot.scatter, shot.needs) = (None, Vec::new());
                shot.reached.take_if(|_| shot.gearshifts.is_none());
            }
            assert_eq!(listed.shots.is_empty(), single.shots.is_empty());
            assert!(
                listed.shots.iter().all(|shot| single.shots.contains(shot)),
                "{row:?}"
            );
            let recommended = listed.recommended.map(|index| &listed.shots[index]);
            assert_eq!(
                recommended,
                single.recommended.map(|index| &single.shots[index])
            );
            for refused in &listed.refused {
                let same = single
                    .refused
                    .iter()
                    .find(|other| {
                        (other.charges, other.why.arc) == (refused.charges, refused.why.arc)
                    })
                    .unwrap();
                assert_eq!(
                    (refused.why.reason, refused.charges_that_hit),
                    (same.why.reason, same.charges_that_hit)
                );
                assert!(
                    (refused.why.short_by.unwrap_or(0.0) - same.why.short_by.unwrap_or(0.0)).abs()
                        < 0.1,
                    "{refused:?} {same:?}"
                );
            }
        }
    }
}

#[test]
fn a_drawing_runs_from_the_muzzle_to_the_target() {
    let answer = aim(json!({"gun": {"charges": 4}, "target": [0, 0, 400], "drawing": true}));
    let (shot, drawing) = (best(&answer), best(&answer).drawing.as_ref().unwrap());
    assert!(
        drawing.path[0] == shot.exact.origin
            && distance(*drawing.path.last().unwrap(), answer.target) < 1e-6
    );
    let [x, y, z] = shot.reached.as_ref().unwrap().lands;
    let far_end = [x, y, z + 2.0 * shot.scatter.unwrap().along.unwrap()];
    assert!(distance(drawing.ellipse[0], far_end) < 1e-6);
    assert!((answer.rings[0].range - 514.4).abs() < 0.05);
}

#[test]
fn every_row_of_a_firing_table_lands_at_its_range() {
    let table = cannon::table(
        &serde_json::from_value(filled(json!({"gun": {"charges": 4}, "step": 50}))).unwrap(),
    )
    .unwrap();
    assert_eq!(
        (
            table.rows.len(),
            table.rows.iter().filter(|row| row.high.is_some()).count()
        ),
        (10, 3)
    );
    for row in &table.rows {
        for arc in row.low.iter().chain(&row.high) {
            assert!((FOUR_CHARGES.lands(arc.pitch, 0.0)[2] - row.range).abs() < 1e-6);
            assert!((f64::from(arc.fuze_ticks.unwrap()) - arc.ticks).abs() <= 2.5);
        }
    }
    let endless = cannon::table(&serde_json::from_value(filled(json!({"step": 0.01}))).unwrap());
    assert!(endless.unwrap_err().message().contains("limit of 20000"));
}

#[test]
fn a_trace_finds_the_muzzle_and_the_landing() {
    let trace = |wobble: f64| {
        let mut random = Random::new(1);
        let seen = [50.0, 60.0, 75.0, 90.0].map(|tick| {
            let [x, y, z] = FOUR_CHARGES
                .at(30.0, 40.0, tick)
                .map(|part| part + random.between(-wobble, wobble));
            format!("{};{x};{y};{z}\n", tick / 20.0)
        });
        let asked = json!({"table": format!("seconds;x;y;z\n{}", seen.concat()), "ground": 0, "source_height": 3.5});
        cannon::trace(&serde_json::from_value(asked).unwrap()).unwrap()
    };
    let exact = trace(0.0);
    assert!(
        exact.traced.residual < 1e-6
            && distance(
                exact.traced.landing.unwrap().position,
                FOUR_CHARGES.lands(30.0, 40.0)
            ) < 1e-5
    );
    assert!(
        distance(
            exact.traced.origin.unwrap().position,
            FOUR_CHARGES.at(30.0, 40.0, 0.0)
        ) < 1e-5
    );
    assert!((exact.traced.charges.unwrap() - 4.0).abs() < 1e-6);
    let rough = trace(0.5);
    assert!((0.1..0.6).contains(&rough.traced.residual) && rough.warnings.is_empty());
    assert!(
        distance(
            rough.traced.origin.unwrap().position,
            exact.traced.origin.unwrap().position
        ) < 5.0
    );
    assert!(trace(10.0).warnings[0].message.contains("fit poorly"));
}

#[test]
fn bad_input_is_named_with_the_nearest_valid_value() {
    for (asked, field, message) in [
        (
            json!({"gun": {"shell": "he_shel"}}),
            "gun.shell",
            "unknown shell `he_shel`; did you mean `he_shell`?",
        ),
        (
            json!({"gun": {"mod_version": "0.5.6"}}),
            "gun.mod_version",
            "unknown mod version `0.5.6`; the nearest is `5.6.0`",
        ),
        (
            json!({"gun": {"dimension": "neter"}}),
            "gun.dimension",
            "did you mean `nether`?",
        ),
        (
            json!({"gun": {"length": 0}}),
            "gun.length",
            "length must be from 1 to 1000, not `0`",
        ),
        (
            json!({"gun": {"charges": 101}}),
            "gun.charges",
            "charges must be from 1 to 100",
        ),
        (json!({"gun": {"rpm": [512]}}), "gun.rpm", "not `512`"),
        (
            json!({"gun": {"rpm": [1, 2, 3, 4, 5, 6, 7, 8, 9]}}),
            "gun.rpm",
            "limit of 8",
        ),
        (
            json!({"gun": {"gravity": -0.05}}),
            "gun.gravity",
            "a positive size",
        ),
        (
            json!({"gun": {"mod_version": "0.5.4", "drag": 0.01}}),
            "gun.drag",
            "the fraction kept",
        ),
        (
            json!({"gun": {"mount_type": "fixed"}}),
            "gun.mount_type",
            "only from 5.8.0",
        ),
        (
            json!({"gun": {"autocannon": "steel", "charges": 2}}),
            "gun.charges",
            "takes no charges",
        ),
        (
            json!({"gun": {"shell": "flak_autocannon"}}),
            "gun.shell",
            "autocannon round",
        ),
        (
            json!({"gun": {"datapacks": ["pack.zip"]}}),
            "gun.datapacks",
            "`pack.zip`, whose files were not given",
        ),
        (
            json!({"gun": {"shell": "ap_shell"}, "fuze": "proximity"}),
            "fuze",
            "does not trigger",
        ),
        (
            json!({"current": [70, 0]}),
            "current",
            "the current pitch must be from -30 to 60",
        ),
        (
            json!({"landed": [200, 0, 0]}),
            "landed",
            "90° off the line of fire",
        ),
        (
            json!({"landed": [0, 0, 4e7]}),
            "landed",
            "beyond the world's border",
        ),
    ] {
        let mut request = request(asked);
        request.target = Some([0.0, 0.0, 300.0].into());
        let error = cannon::aim(&request).unwrap_err();
        assert!(error.message().contains(message), "{error}");
        assert_eq!(error.field(), Some(field), "{error}");
    }
}

#[test]
fn each_shot_can_carry_its_own_words() {
    let gun = json!({"material": "bronze", "barrels": 5});
    let answer = aim(json!({"gun": gun, "target": [0, 0, 400], "words": true}));
    let words = best(&answer).words.as_ref().unwrap();
    assert_eq!(
        (&words.advice, &words.warnings),
        (&answer.advice, &answer.warnings)
    );
    let strong = answer.shots.iter().find(|shot| shot.charges == Some(5));
    let words = strong.unwrap().words.as_ref().unwrap();
    assert!(
        words.advice.starts_with("This load may burst")
            && words.warnings[0].kind == cannon::Topic::Burst
    );
}
