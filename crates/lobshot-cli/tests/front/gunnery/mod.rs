//! A player shoots at ten targets in a row, in a stand-in for the mod, and does only what the
//! printed answers say.

pub mod game;

use std::fs;

use game::{Cannon, Dice, ERAS, Era, Point, Shaft, distance};

use crate::{file, run};

/// The answers print places and scatter to a tenth of a block.
const ROUNDING: f64 = 0.05;

/// The text between the first `start` and the next `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

/// The cell under `title` in the row that is marked best. Columns of words start where their title
/// does, and columns of numbers end where it does.
fn cell(answer: &str, title: &str) -> Option<String> {
    let header = answer.lines().find(|line| line.starts_with("charges"))?;
    let row: Vec<char> = answer
        .lines()
        .find(|line| line.contains("  best"))?
        .chars()
        .collect();
    let start = header.split_once(title)?.0.chars().count();
    let text = if title.ends_with("shaft") {
        String::from_iter(&row[start..])
            .split("  ")
            .next()?
            .to_owned()
    } else {
        String::from_iter(&row[..start + title.chars().count()])
            .rsplit(' ')
            .next()?
            .to_owned()
    };
    Some(text)
}

/// Whether `cannon` meets a condition such as "nethersteel, or steel with a screw breech on version
/// 5.11.2 or later".
fn meets(cannon: &Cannon, needs: &str) -> bool {
    needs.split(", or ").any(|need| {
        let names = |choices: &[&str], own: &str| {
            let words: Vec<&str> = need.split([' ', ',', '-']).collect();
            let is_named = |choice: &&str| words.contains(&choice.split('-').next().unwrap());
            is_named(&own) || !choices.iter().any(is_named)
        };
        names(&["iron", "bronze", "steel", "nethersteel"], cannon.material)
            && names(&["screw", "sliding", "quick-firing"], cannon.breech)
            && (!need.contains("version 5.11") || cannon.era == Era::V5114)
            && !need.contains("behind the pivot")
    })
}

fn turn(cannon: &mut Cannon, answer: &str) {
    for (shaft, name) in [(Shaft::Pitch, "Pitch"), (Shaft::Yaw, "Yaw")] {
        if let Some(plan) = between(answer, &format!("{name} gearshift: "), " (") {
            let entries: Vec<&str> = plan
                .split(", then ")
                .filter(|entry| *entry != "no turn")
                .collect();
            assert!(entries.len() <= 5, "{plan}");
            for entry in entries {
                let angle = entry.split('°').next().unwrap().parse().unwrap();
                let modifier = between(entry, "×", " ").unwrap().parse().unwrap();
                let rpm = between(entry, " at ", " rpm").unwrap().parse().unwrap();
                cannon.rotate(shaft, angle, modifier, rpm);
            }
        } else {
            let words = cell(answer, &format!("{} shaft", name.to_lowercase())).unwrap();
            let (way, angles) = words.split_once(' ').unwrap_or(("none", ""));
            let is_forward = matches!(way, "up" | "right") == cannon.forward_adds(shaft);
            for angle in angles.split_terminator('+') {
                cannon.rotate(
                    shaft,
                    angle.parse().unwrap(),
                    if is_forward { 1 } else { -1 },
                    32,
                );
            }
        }
    }
}

fn build(era: Era, dice: &mut Dice) -> Cannon {
    let (material, breech, length) = dice.pick(
        &[
            ("bronze", "sliding", 5.0..12.0),
            ("steel", "sliding", 7.0..14.0),
            ("steel", "screw", 10.0..19.0),
            ("nethersteel", "screw", 12.0..30.0),
        ]
        .each_ref()
        .map(|(material, breech, lengths)| (*material, *breech, [lengths.start, lengths.end])),
    );
    let mut cannon = Cannon {
        era,
        mount: [
            dice.between(-900.0, 900.0),
            90.0,
            dice.between(-900.0, 900.0),
        ]
        .map(|part| part as i32),
        facing: dice.pick(&["south", "west", "north", "east"]),
        length: dice.between(length[0], length[1]) as u32,
        material,
        breech,
        welded: false,
        pitch: 0.0,
        yaw: 0.0,
    };
    // Welded, a longer cannon would be too weak to clear its own barrel.
    cannon.welded =
        era >= Era::V053b && breech == "screw" && cannon.length <= 13 && dice.pick(&[true, false]);
    cannon.assemble();
    cannon
}

/// Plays one run. For each shell, gives its miss and the miss that was predicted.
fn play(era: Era, version: &str, seed: u64) -> Vec<[f64; 2]> {
    let dice = &mut Dice(seed << 8 | era as u64);
    let mut cannon = build(era, dice);
    let gun = format!("gunnery-{version}-{seed}.toml");
    fs::remove_file(file(&gun)).ok();
    let [x, y, z] = cannon.mount;
    let mut known = format!(
        "--mount {x},{y},{z} --length {} --facing {}",
        cannon.length, cannon.facing
    );
    // Every other player keeps the build to themselves until an answer's condition rules it out.
    let rest = format!(
        "--material {} --breech {} --mod-version {version}",
        cannon.material, cannon.breech
    );
    match (seed % 2, era) {
        (0, _) => known += &format!(" {rest}"),
        _ if era < Era::V560 => known += &format!(" --mod-version {version}"),
        _ => {}
    }
    known += if cannon.welded { " --welded" } else { "" };
    if era < Era::V054a || seed.is_multiple_of(2) {
        known += dice.pick(&[" --rpm 256,16,1", " --rpm 64,2", " --rpm 8"]);
    }
    let saved = run(&format!("gun save {gun} {known}"));
    assert_eq!(saved.status, 0, "{}", saved.err);

    let reach = f64::from(cannon.strength().min(cannon.length - 1))
        * if era >= Era::V053 { 150.0 } else { 60.0 };
    let mut misses = Vec::new();
    for _ in 0..60 {
        let (range, bearing) = (
            dice.between(50.0, reach),
            dice.between(0.0, std::f64::consts::TAU),
        );
        let way = [
            range * bearing.sin(),
            dice.between(-40.0, 20.0),
            range * bearing.cos(),
        ];
        let target: Point = [0, 1, 2].map(|axis| (cannon.pivot()[axis] + way[axis]).floor() + 0.5);
        let mut line = format!(
            "cannon --gun {gun} --target {},{},{}",
            target[0], target[1], target[2]
        );
        let before = fs::read(file(&gun)).unwrap();
        let mut ran = run(&format!("{line} --save"));
        let needs =
            between(&ran.out, "\nLoad ", "; set").and_then(|order| order.split_once(": needs "));
        if needs.is_some_and(|(_, needs)| !meets(&cannon, needs)) {
            // The mount did not turn, so the log must not say that it did.
            fs::write(file(&gun), before).unwrap();
            line += &format!(" {rest}");
            ran = run(&format!("{line} --save"));
        }
        let (answer, story) = (&ran.out, format!("{known}\n{line}\n{}{}", ran.out, ran.err));
        assert_ne!(ran.status, 2, "{story}");
        let Some(charges) = between(answer, "\nLoad ", " charge") else {
            continue;
        };
        turn(&mut cannon, answer);
        let path = cannon
            .fire(charges.parse().unwrap(), dice)
            .unwrap_or_else(|fault| panic!("{fault}: {cannon:?}\n{story}"));

        let figure = |title| cell(answer, title).and_then(|text| text.parse::<f64>().ok());
        let lands = between(answer, "That shot lands at ", ":")
            .unwrap()
            .split(", ");
        let lands: Point = Vec::from_iter(lands.map(|part| part.parse().unwrap()))
            .try_into()
            .unwrap();
        // A shell that is level or rising at its target meets a wall there, and not the ground.
        let fell = game::landing(&path, target[1])
            .filter(|_| target[1] < cannon.pivot()[1] && figure("±range").is_some());
        let end = fell.unwrap_or_else(|| game::nearest(&path, target));
        let (miss, predicted) = (distance(end, target), figure("miss").unwrap());
        // The mod's errors are bounded, at 2.45 standard deviations along each of three axes.
        let turning = distance(lands, target);
        let scatter = ((predicted + ROUNDING).powi(2)
            - (turning - 2.0 * ROUNDING).max(0.0).powi(2))
        .max(0.0)
        .sqrt();
        assert!(
            miss <= turning + 2.0 * ROUNDING + 3.5 * scatter,
            "missed by {miss:.2}, at {end:.2?}: {cannon:?}\n{story}"
        );
        misses.push([miss, predicted]);
        if misses.len() == 10 {
            return misses;
        }
    }
    panic!(
        "only {} shots were advised for {known}: {cannon:?}",
        misses.len()
    );
}

#[test]
fn the_printed_advice_never_bursts_the_cannon_and_lands_within_its_miss() {
    let runs = std::env::var("LOBSHOT_GUNNERY_RUNS").map_or(2, |runs| runs.parse().unwrap());
    let runs = ERAS
        .into_iter()
        .flat_map(|era| (0..runs).map(move |seed| (era, seed)));
    let misses: Vec<[f64; 2]> = runs
        .flat_map(|((era, version), seed)| play(era, version, seed))
        .collect();
    // The prediction is a root mean square, so it must not be too large either.
    let shares: Vec<f64> = misses
        .iter()
        .filter(|[_, predicted]| *predicted >= 0.5)
        .map(|[miss, predicted]| miss / predicted)
        .collect();
    let mean = (shares.iter().map(|share| share * share).sum::<f64>() / shares.len() as f64).sqrt();
    println!(
        "{} shells; {} were to miss by 0.5 or more, and did so by {mean:.2} of that",
        misses.len(),
        shares.len()
    );
    assert!((0.75..=1.2).contains(&mean), "{mean}");
}
