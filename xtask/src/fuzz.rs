//! `cargo xtask fuzz`: runs the checks of proofs/fuzz-checks under libFuzzer.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::shell::{self, Outcome, command, root};
use crate::usage::children_cpu_seconds;

const INPUTS: &str = "proofs/fuzz-checks/inputs";
const FOLDER: &str = "target/fuzz";
const DEFAULT_SECONDS: u32 = 600;

/// libFuzzer's coverage counters, which stable Rust can emit.
const COVERAGE: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";

/// An input that takes a minute counts as a hang, and slow ones are mutated less often.
const OPTIONS: &str =
    "-timeout=60 -entropic_scale_per_exec_time=1 -max_len=2048 -print_final_stats=1";

pub fn run(words: &[String]) -> Outcome {
    let mut names = Vec::new();
    for entry in fs::read_dir(root().join(INPUTS))? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.sort();
    let (mut asked, mut seconds) = (Vec::new(), DEFAULT_SECONDS);
    for word in words {
        match word.parse() {
            Ok(number @ 1..) => seconds = number,
            _ if names.contains(word) => asked.push(word.clone()),
            _ => {
                return Err(
                    format!("usage: cargo xtask fuzz [{}] [SECONDS]", names.join("|")).into(),
                );
            }
        }
    }
    let fuzzer = build()?;
    for name in if asked.is_empty() { names } else { asked } {
        let (corpus, faults) = (
            format!("{FOLDER}/corpus/{name}"),
            format!("{FOLDER}/faults/{name}/"),
        );
        fs::create_dir_all(root().join(&corpus))?;
        fs::create_dir_all(root().join(&faults))?;
        let words = format!(
            "{OPTIONS} -max_total_time={seconds} -artifact_prefix={faults} {corpus} {INPUTS}/{name}"
        );
        let before = children_cpu_seconds();
        let ran = shell::run(command(&fuzzer, &words).env("LOBSHOT_FUZZ", &name));
        ran.map_err(|error| {
            format!(
                "{error}\nKeep the input from {faults} in {INPUTS}/{name}, where tests replay it."
            )
        })?;
        println!(
            "{name}: no fault in {seconds} s, with {:.0} s of CPU",
            children_cpu_seconds() - before
        );
    }
    Ok(())
}

fn build() -> Outcome<PathBuf> {
    // With a target named, build scripts and macros are spared the counters.
    let host = String::from_utf8(
        Command::new("rustc")
            .args(["--print", "host-tuple"])
            .output()?
            .stdout,
    )?;
    let host = host.trim();
    let words = format!(
        "build --release --manifest-path proofs/fuzz/Cargo.toml --target {host} --target-dir {FOLDER}"
    );
    shell::run(command("cargo", &words).env("RUSTFLAGS", COVERAGE))?;
    Ok(root().join(FOLDER).join(host).join("release/lobshot-fuzz"))
}
