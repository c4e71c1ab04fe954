//! Builds real Lua 5.1 and 5.2 from the `lua-src` crate, once for each target folder.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use lua_src::Version;

/// The paths of the two interpreters.
pub static INTERPRETERS: LazyLock<[PathBuf; 2]> = LazyLock::new(|| {
    [
        interpreter("lua5.1", Version::Lua51),
        interpreter("lua5.2", Version::Lua52),
    ]
});

fn interpreter(name: &str, version: Version) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let program = folder.join(format!(
        "{name}-interpreter{}",
        std::env::consts::EXE_SUFFIX
    ));
    if program.exists() {
        return program;
    }
    let host = Command::new("rustc")
        .args(["--print", "host-tuple"])
        .output()
        .unwrap()
        .stdout;
    let host = std::str::from_utf8(&host).unwrap().trim();
    // Test processes may run side by side, so each builds apart and then renames.
    let work = folder.join(format!("{name}-{}", std::process::id()));
    let library = lua_src::Build::new()
        .out_dir(&work)
        .target(host)
        .opt_level("1")
        .debug(false)
        .build(version);
    let mut compiler = cc::Build::new();
    compiler
        .target(host)
        .host(host)
        .opt_level(0)
        .debug(false)
        .cargo_metadata(false);
    let linked = (compiler
        .include(library.include_dir())
        .get_compiler()
        .to_command())
    .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/lua/main.c"))
    .arg("-L")
    .arg(library.lib_dir())
    .args(library.libs().iter().map(|name| format!("-l{name}")))
    .args(["-lm", "-ldl", "-o"])
    .arg(work.join("lua"))
    .status();
    assert!(linked.unwrap().success(), "cannot link {name}");
    std::fs::rename(work.join("lua"), &program).unwrap();
    std::fs::remove_dir_all(work).unwrap();
    program
}
