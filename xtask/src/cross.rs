//! Building for other systems on Linux, and running there under Wine or QEMU.

use std::path::PathBuf;

use xshell::{Shell, cmd};

use crate::shell::{self, Outcome, need, target_folder};

pub const WINDOWS: &str = "x86_64-pc-windows-gnu";
const AARCH64: &str = "aarch64-unknown-linux-gnu";

type Check = fn(&Shell) -> Outcome;

/// Where `cargo xtask bits` runs the tests of pinned hashes.
pub const SYSTEMS: &[(&str, Check)] = &[("windows", windows_bits), ("aarch64", aarch64_bits)];

/// Rust's standard library calls this function, whose library came after Debian 12's Wine 8. The
/// stand-in is never shipped: Windows 10 and later have their own.
const PROCESS_PRNG: &str = "\
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) {
    return RtlGenRandom(bytes, (ULONG)count);
}
";

pub fn bits(sh: &Shell, names: &[String]) -> Outcome {
    shell::chosen(SYSTEMS, names).try_for_each(|(_, check)| check(sh))
}

/// Installs what builds for [`WINDOWS`].
pub fn prepare_windows(sh: &Shell) -> Outcome {
    need(sh, "x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64-win32")?;
    Ok(cmd!(sh, "rustup target add {WINDOWS}").run()?)
}

/// The variables with which `wine` runs our programs, in a Windows of its own under target/.
pub fn wine_variables(sh: &Shell) -> Outcome<[(&'static str, PathBuf); 3]> {
    need(sh, "wine", "wine")?;
    let folder = sh.create_dir(target_folder().join("wine"))?;
    let library = folder.join("bcryptprimitives.dll");
    cmd!(sh, "x86_64-w64-mingw32-gcc -shared -x c - -o {library}")
        .stdin(PROCESS_PRNG)
        .run()?;
    Ok([
        ("WINEPREFIX", folder.join("windows")),
        ("WINEPATH", folder),
        ("WINEDEBUG", "-all".into()),
    ])
}

pub fn windows_bits(sh: &Shell) -> Outcome {
    prepare_windows(sh)?;
    let _wine = wine_variables(sh)?.map(|(name, value)| sh.push_env(name, value));
    pinned_tests(sh, WINDOWS, "wine")
}

fn aarch64_bits(sh: &Shell) -> Outcome {
    let packages = "gcc-aarch64-linux-gnu libc6-dev-arm64-cross";
    let linker = need(sh, "aarch64-linux-gnu-gcc", packages)?;
    need(sh, "qemu-aarch64", "qemu-user")?;
    cmd!(sh, "rustup target add {AARCH64}").run()?;
    let _linker = sh.push_env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", linker);
    pinned_tests(sh, AARCH64, "qemu-aarch64 -L /usr/aarch64-linux-gnu")
}

/// Runs the tests with "pinned" in their names: aims, batches, steps and a whole naval battle.
fn pinned_tests(sh: &Shell, target: &str, runner: &str) -> Outcome {
    let runner = format!("--config=target.{target}.runner='{runner}'");
    let tests = [
        "-p",
        "lobshot",
        "--test",
        "proof",
        "-p",
        "lobshot-naval",
        "--test",
        "battles",
    ];
    let printed = cmd!(
        sh,
        "cargo test --locked {runner} --target {target} {tests...} pinned"
    );
    let printed = printed.read()?;
    let is_passed = |line: &&str| line.starts_with("test ") && line.trim_end().ends_with("... ok");
    match printed.lines().filter(is_passed).count() {
        0 => Err("no test has a pinned hash".into()),
        count => {
            println!("{target}: the pinned hashes of {count} tests hold");
            Ok(())
        }
    }
}
