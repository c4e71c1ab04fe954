//! The guidance server's benchmark, and its proof against grpc-java.

use std::path::Path;

use xshell::{Shell, cmd};

use crate::shell::{Outcome, binary, release_binary, target_folder};

/// grpc-java and what it runs on, as Debian names them.
const JAVA_PACKAGES: &str = "libgrpc-java libprotobuf-java libnetty-java libjctools-java \
                             libguava-java libperfmark-java libopencensus-java";
const JAVA_CLIENT: &str = "crates/lobshot-missile-server/java/ModStandIn.java";

/// `cargo xtask bench missile`.
pub fn bench(sh: &Shell) -> Outcome {
    let _binary = sh.push_env("LOBSHOT", release_binary(sh)?);
    Ok(cmd!(
        sh,
        "cargo bench --locked --package lobshot-missile-server --bench missile"
    )
    .run()?)
}

/// `cargo xtask java`: a client on the mod's own stack flies a rocket against the real binary.
pub fn grpc_java(sh: &Shell) -> Outcome {
    cmd!(sh, "cargo build --locked --package lobshot-cli").run()?;
    fly_java_client(sh)
}

/// The same within `cargo xtask test`, whose tests have built the binary.
pub fn grpc_java_if_possible(sh: &Shell) -> Outcome {
    match ["javac", "apt-get"]
        .into_iter()
        .find(|program| which::which(program).is_err())
    {
        Some(missing) => eprintln!("SKIPPED the flight with grpc-java: it needs `{missing}`"),
        None => fly_java_client(sh)?,
    }
    Ok(())
}

fn fly_java_client(sh: &Shell) -> Outcome {
    let folder = target_folder().join("grpc-java");
    let jars = folder.join("unpacked/usr/share/java");
    if !jars.exists() {
        unpack_packages(sh, &folder)?;
    }
    let (classes, binary) = (folder.join("classes"), binary("debug"));
    let class_path = std::env::join_paths([&classes, &jars.join("*")])?;
    // Debian's jars name neighbours and annotations that are not needed here.
    let lints = "-Xlint:all,-path,-classfile";
    cmd!(
        sh,
        "javac {lints} -Werror -proc:none -cp {class_path} -d {classes} {JAVA_CLIENT}"
    )
    .run()?;
    Ok(cmd!(sh, "java -cp {class_path} ModStandIn {binary}").run()?)
}

/// Keeps apt's lists in `folder` too, so that this needs no root.
fn unpack_packages(sh: &Shell, folder: &Path) -> Outcome {
    sh.create_dir(folder.join("lists/partial"))?;
    let _inside = sh.push_dir(folder);
    let apt = || {
        cmd!(
            sh,
            "apt-get -qq -o Acquire::Retries=3 -o Dir::State::Lists={folder}/lists -o Dir::Cache={folder}"
        )
    };
    apt().arg("update").run()?;
    apt()
        .arg("download")
        .args(JAVA_PACKAGES.split_whitespace())
        .run()?;
    for package in sh.read_dir(folder)? {
        if package.extension().is_some_and(|ending| ending == "deb") {
            cmd!(sh, "dpkg-deb --extract {package} draft").run()?;
        }
    }
    Ok(std::fs::rename(
        folder.join("draft"),
        folder.join("unpacked"),
    )?)
}
