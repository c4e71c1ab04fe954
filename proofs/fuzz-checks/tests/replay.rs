//! Replays the fuzzers' seeds, and the inputs with which they found faults.

use std::fs;
use std::path::Path;

#[test]
fn every_kept_input_passes_its_check() {
    let inputs = Path::new(env!("CARGO_MANIFEST_DIR")).join("inputs");
    for (name, check) in lobshot_fuzz_checks::CHECKS {
        for entry in fs::read_dir(inputs.join(name)).unwrap() {
            let path = entry.unwrap().path();
            println!("{}", path.display());
            let accepted = check(&fs::read(&path).unwrap());
            // A seed that is refused at the door would leave the fuzzer outside.
            let is_seed = path
                .file_name()
                .unwrap()
                .to_string_lossy()
                .starts_with("seed");
            assert!(accepted || !is_seed, "{} is refused", path.display());
        }
    }
}
