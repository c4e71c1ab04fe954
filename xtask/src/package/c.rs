//! The C library's archive, with the C# file.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};

use xshell::{Shell, cmd};

use super::{VERSION, copy_into, expect};
use crate::shell::{self, Outcome, target_folder};

const STATIC_LIBRARY: &str = "liblobshot_c.a";

/// Each file of the checkout that the archive has, and its folder there.
const SOURCES: &[(&str, &str)] = &[
    ("bindings/c/include/lobshot.h", "include"),
    ("bindings/c/examples/hit.c", "examples"),
    ("bindings/csharp/Lobshot.cs", "csharp"),
    ("bindings/csharp/examples/Hit.cs", "examples"),
    ("bindings/csharp/examples/GodotCannon.cs", "examples"),
    ("bindings/csharp/examples/UnityCannon.cs", "examples"),
    ("docs/c.md", "docs"),
    ("docs/csharp.md", "docs"),
    ("docs/games.md", "docs"),
];

pub fn archive(sh: &Shell, scratch: &Shell) -> Outcome {
    cmd!(sh, "cargo build --locked --release --package lobshot-c").run()?;
    let name = format!("lobshot-c-{VERSION}-{ARCH}-{OS}");
    for (source, folder) in SOURCES {
        copy_into(scratch, format!("{name}/{folder}"), [source])?;
    }
    let libraries = [
        &format!("{DLL_PREFIX}lobshot_c{DLL_SUFFIX}"),
        STATIC_LIBRARY,
    ];
    let built = libraries.map(|library| target_folder().join("release").join(library));
    copy_into(scratch, format!("{name}/lib"), built)?;
    super::archive(scratch, &name)?;

    // The examples are built from the unpacked archive, with the commands of the docs.
    shell::need(sh, "mcs", "mono-mcs")?;
    scratch.change_dir(name);
    scratch.set_var("LD_LIBRARY_PATH", "lib");
    for line in [
        "cc -Iinclude examples/hit.c lib/liblobshot_c.a -lm -lpthread -ldl -o hit && ./hit",
        "cc -Iinclude examples/hit.c -Llib -llobshot_c -lm -o hit && ./hit",
        "mcs csharp/Lobshot.cs examples/Hit.cs -out:hit.exe && mono hit.exe",
    ] {
        expect(cmd!(scratch, "sh -c {line}"), "missed by 0.000 mm")?;
    }
    Ok(())
}
