//! `cargo xtask fuzz`: runs the checks of proofs/fuzz-checks under libFuzzer.

use xshell::{Shell, cmd};

use crate::shell::Outcome;
use crate::usage::children_cpu_seconds;

const INPUTS: &str = "proofs/fuzz-checks/inputs";
const FOLDER: &str = "target/fuzz";
const DEFAULT_SECONDS: u32 = 600;

/// libFuzzer's coverage counters, which stable Rust can emit.
const COVERAGE: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";

/// An input that takes a minute counts as a hang, and slow ones are mutated less often.
const OPTIONS: [&str; 4] = [
    "-timeout=60",
    "-entropic_scale_per_exec_time=1",
    "-max_len=4096",
    "-print_final_stats=1",
];

pub fn run(sh: &Shell, words: &[String]) -> Outcome {
    let folders = sh.read_dir(INPUTS)?;
    let names: Vec<&str> = folders
        .iter()
        .filter_map(|path| path.file_name()?.to_str())
        .collect();
    let (mut asked, mut seconds) = (Vec::new(), DEFAULT_SECONDS);
    for word in words {
        match word.parse() {
            Ok(number @ 1..) => seconds = number,
            _ if names.contains(&word.as_str()) => asked.push(word.as_str()),
            _ => return Err(format!("no check `{word}`; there are {}", names.join(", ")).into()),
        }
    }
    // With a target named, build scripts and macros are spared the counters.
    let host = cmd!(sh, "rustc --print host-tuple").read()?;
    let manifest = "--manifest-path=proofs/fuzz/Cargo.toml";
    cmd!(
        sh,
        "cargo build --release {manifest} --target {host} --target-dir {FOLDER}"
    )
    .env("RUSTFLAGS", COVERAGE)
    .run()?;
    let fuzzer = crate::shell::root().join(format!("{FOLDER}/{host}/release/lobshot-fuzz"));
    for name in if asked.is_empty() { names } else { asked } {
        let corpus = sh.create_dir(format!("{FOLDER}/corpus/{name}"))?;
        let faults = sh.create_dir(format!("{FOLDER}/faults/{name}"))?;
        let (limit, before) = (format!("-max_total_time={seconds}"), children_cpu_seconds());
        cmd!(
            sh,
            "{fuzzer} {OPTIONS...} {limit} -artifact_prefix={faults}/ {corpus} {INPUTS}/{name}"
        )
        .env("LOBSHOT_FUZZ", name)
        .run()
        .map_err(|error| {
            let faults = faults.display();
            format!(
                "{error}\nKeep the input from {faults} in {INPUTS}/{name}, where tests replay it."
            )
        })?;
        let cpu = children_cpu_seconds() - before;
        println!("{name}: no fault in {seconds} s, with {cpu:.0} s of CPU");
    }
    Ok(())
}
