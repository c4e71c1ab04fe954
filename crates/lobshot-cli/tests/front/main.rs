//! Aiming and flying, through the binary.

mod advice;
mod aim;
mod arrivals;
mod bad_input;
mod cannon;
mod fly;
mod game_files;
mod gunnery;
mod manual;
mod nothing_lost;
mod questions;
mod released;
mod servers;
mod targets;
mod worlds;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

type Point = [f64; 3];

struct Ran {
    status: i32,
    out: String,
    err: String,
}

/// `line` is split at spaces; `~` stands for a space inside a word.
fn command(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lobshot"));
    command.args(line.split_whitespace().map(|word| word.replace('~', " ")));
    command.current_dir(env!("CARGO_TARGET_TMPDIR"));
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn run_with(line: &str, input: impl AsRef<[u8]>) -> Ran {
    let mut child = command(line).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

fn run(line: &str) -> Ran {
    run_with(line, "")
}

fn json(line: &str) -> Value {
    let ran = run(&format!("{line} --json"));
    serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{line}: {}", ran.err))
}

/// Where the command finds or puts the file `name`.
fn file(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name)
}

fn number(value: &Value) -> f64 {
    value
        .as_f64()
        .unwrap_or_else(|| panic!("{value} is no number"))
}

fn point(value: &Value) -> Point {
    [0, 1, 2].map(|axis| number(&value[axis]))
}

#[track_caller]
fn assert_near<const N: usize>(found: [f64; N], expected: [f64; N], tolerance: f64) {
    let near = found
        .iter()
        .zip(expected)
        .all(|(found, expected)| (found - expected).abs() <= tolerance);
    assert!(near, "{found:?} is not within {tolerance} of {expected:?}");
}

/// A game's step, written out apart from the library: Gravity, Drag and Position in some order.
struct Loop {
    order: &'static str,
    dt: f64,
    gravity: f64,
    kept: f64,
}

const GODOT: Loop = Loop {
    order: "DGP",
    dt: 1.0 / 60.0,
    gravity: 9.8,
    kept: 1.0 - 0.1 / 60.0,
};

impl Loop {
    fn after(&self, mut position: Point, mut velocity: Point, steps: f64) -> Point {
        for step in 0..steps.ceil() as u32 {
            let share = (steps - f64::from(step)).min(1.0);
            for letter in self.order.chars() {
                match letter {
                    'G' => velocity[1] -= self.gravity * self.dt,
                    'D' => velocity = velocity.map(|part| part * self.kept),
                    _ => {
                        position =
                            [0, 1, 2].map(|axis| position[axis] + velocity[axis] * self.dt * share)
                    }
                }
            }
        }
        position
    }

    /// Where a shot of `--json` is at its own flight time.
    fn fire(&self, shot: &Value) -> Point {
        self.after(
            point(&shot["origin"]),
            point(&shot["velocity"]),
            number(&shot["ticks"]),
        )
    }
}
