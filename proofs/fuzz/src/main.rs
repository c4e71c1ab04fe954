//! Feeds libFuzzer's inputs to the check that `LOBSHOT_FUZZ` names.

#![no_main]

use std::sync::LazyLock;

use lobshot_fuzz_checks::{CHECKS, Check};

static CHECK: LazyLock<Check> = LazyLock::new(|| {
    let asked = std::env::var("LOBSHOT_FUZZ").unwrap_or_default();
    let found = CHECKS.iter().find(|(name, _)| *name == asked);
    found.expect("LOBSHOT_FUZZ must name a check").1
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    CHECK(input);
});
