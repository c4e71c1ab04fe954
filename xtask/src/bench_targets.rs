//! `cargo xtask bench targets`: a million rows through the release binary.

use std::fmt::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use xshell::Shell;

use crate::shell::{Outcome, release_binary, target_folder};
use crate::usage::{children_cpu_seconds, peak_megabytes};

const ROUNDS: usize = 2;

/// A gun, and the nearest and farthest of its targets.
struct Scene {
    name: &'static str,
    gun: &'static str,
    ranges: [f64; 2],
}

const AIM: &str = "aim --game godot --from 0,64,0 --speed 90";
const CANNON: &str = "cannon --mount 0,64,0 --length 8 --charges 4";

const SCENES: [Scene; 5] = [
    Scene {
        name: "aim",
        gun: AIM,
        ranges: [30.0, 400.0],
    },
    Scene {
        name: "aim, half out of range",
        gun: AIM,
        ranges: [30.0, 870.0],
    },
    Scene {
        name: "cannon",
        gun: CANNON,
        ranges: [100.0, 490.0],
    },
    Scene {
        name: "cannon, half out of range",
        gun: CANNON,
        ranges: [100.0, 930.0],
    },
    Scene {
        name: "cannon, any load",
        gun: "cannon --mount 0,64,0 --length 8",
        ranges: [100.0, 930.0],
    },
];

pub fn run(sh: &Shell) -> Outcome {
    let (binary, folder) = (release_binary(sh)?, target_folder());
    let list = folder.join("targets.csv");
    println!("Best of {ROUNDS}; output is formatted, then discarded.");
    println!(
        "{:<26} {:>8} {:<13} {:>7} {:>7} {:>7}",
        "list", "rows", "output", "wall s", "CPU s", "peak MB"
    );
    for (index, scene) in SCENES.iter().enumerate() {
        let short = [(100_000, "--format csv")];
        let full = ["--format csv", "--format text", "--json"].map(|output| (1_000_000, output));
        for (rows, output) in short.into_iter().filter(|_| index == 0).chain(full) {
            fs::write(&list, targets(rows, scene.ranges)?)?;
            let words = format!("{} {output} --targets targets.csv", scene.gun);
            let rounds: Outcome<Vec<_>> = (0..ROUNDS)
                .map(|_| measure(&binary, &words, &folder))
                .collect();
            let [wall, cpu, peak] = rounds?.into_iter().fold([f64::NAN; 3], |best, round| {
                [
                    best[0].min(round[0]),
                    best[1].min(round[1]),
                    best[2].max(round[2]),
                ]
            });
            println!(
                "{:<26} {rows:>8} {output:<13} {wall:>7.2} {cpu:>7.2} {peak:>7.1}",
                scene.name
            );
        }
    }
    Ok(fs::remove_file(list)?)
}

/// Named targets all round the gun, spread evenly by irrational strides.
fn targets(rows: u32, [nearest, farthest]: [f64; 2]) -> Outcome<String> {
    let mut text = String::from("name,x,y,z\n");
    for row in 0..rows {
        let [far, turn, high] = [0.819_172_513, 0.671_043_606, 0.549_700_477]
            .map(|stride| (f64::from(row) * stride).fract());
        let (range, (sin, cos)) = (
            nearest + far * (farthest - nearest),
            (turn * std::f64::consts::TAU).sin_cos(),
        );
        writeln!(
            text,
            "target {row},{:.2},{:.0},{:.2}",
            range * cos,
            54.0 + 20.0 * high,
            range * sin
        )?;
    }
    Ok(text)
}

/// The wall seconds, CPU seconds and peak megabytes of a run in `folder`.
pub fn measure(binary: &Path, words: &str, folder: &Path) -> Outcome<[f64; 3]> {
    let (start, cpu_before, mut peak) = (Instant::now(), children_cpu_seconds(), f64::NAN);
    let mut child = Command::new(binary)
        .args(words.split(' '))
        .current_dir(folder)
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let status = loop {
        peak = peak.max(peak_megabytes(child.id()));
        match child.try_wait()? {
            Some(status) => break status,
            None => thread::sleep(Duration::from_millis(5)),
        }
    };
    if !status.success() {
        return Err(format!("lobshot failed on {words:?} ({status})").into());
    }
    let cpu = children_cpu_seconds() - cpu_before;
    Ok([start.elapsed().as_secs_f64(), cpu, peak])
}
