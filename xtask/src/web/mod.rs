//! `cargo xtask web`: builds the page into web/dist.

mod toolchain;
mod wasm;

use std::path::Path;

use xshell::{Shell, cmd};

use crate::shell::{self, Outcome};

pub fn run(sh: &Shell, serve: bool) -> Outcome {
    build(sh)?;
    if serve {
        return script(sh, &["serve"]);
    }
    eprintln!("The page is in web/dist. `cargo xtask web --serve` shows it.");
    Ok(())
}

pub fn build(sh: &Shell) -> Outcome {
    shell::npm_install(sh, "web")?;
    wasm::build_all(sh)?;
    script(sh, &["build"])
}

/// Lints and type-checks the TypeScript, tests the npm package under Node, then drives the built
/// page in Chromium. The page is compared with the binary and the library that the Rust tests built.
pub fn test(sh: &Shell) -> Outcome {
    build(sh)?;
    script(sh, &["check"])?;
    script(sh, &["test:package"])?;
    let _built = sh.push_env("LOBSHOT_BUILT", shell::target_folder().join("debug"));
    in_chromium(sh, &["test"])
}

/// Measures the page's download, and its redraws while something is dragged.
pub fn bench(sh: &Shell) -> Outcome {
    build(sh)?;
    in_chromium(sh, &["bench"])
}

/// Measures the step of large fleets, and the frame rate of a duel.
pub fn bench_naval(sh: &Shell) -> Outcome {
    cmd!(
        sh,
        "cargo bench --locked --package lobshot-naval --bench fleets"
    )
    .run()?;
    build(sh)?;
    in_chromium(sh, &["bench:naval"])
}

/// Does each view's main job in the system's Firefox and WebKitGTK, on a display of their own.
pub fn other_browsers(sh: &Shell) -> Outcome {
    for (program, package) in [
        ("firefox", "firefox-esr"),
        ("WebKitWebDriver", "webkit2gtk-driver"),
        ("xauth", "xauth"),
        ("xvfb-run", "xvfb"),
    ] {
        shell::need(sh, program, package)?;
    }
    which::which("geckodriver")
        .map_err(|_| "no `geckodriver` found; `cargo install geckodriver` builds it")?;
    build(sh)?;
    let (npm, _inside) = (shell::npm()?, sh.push_dir(shell::root().join("web")));
    let screen = "-screen 0 1400x1000x24";
    Ok(cmd!(sh, "xvfb-run -a -s {screen} {npm} run --silent browsers").run()?)
}

/// Serves the site in `folder`, and has Chromium aim and fire on it.
pub fn aim_on(sh: &Shell, folder: &Path) -> Outcome {
    let _site = sh.push_env("LOBSHOT_SITE", folder);
    in_chromium(
        sh,
        &[
            "test",
            "--",
            "playground",
            "--grep",
            "a click places the target",
        ],
    )
}

/// Runs a script of web/package.json that drives a browser. web/tools/chromium.mjs finds it.
pub fn in_chromium(sh: &Shell, words: &[&str]) -> Outcome {
    const SETTING: &str = "LOBSHOT_CHROMIUM";
    let is_installed = |name| which::which(name).is_ok();
    if sh.var_os(SETTING).is_none()
        && !["chromium-browser", "google-chrome"]
            .into_iter()
            .any(is_installed)
    {
        shell::need(sh, "chromium", "chromium").map_err(|error| {
            format!("{error}. Or set {SETTING} to the program of Chromium, Chrome or Edge")
        })?;
    }
    script(sh, words)
}

/// Runs a script of web/package.json.
fn script(sh: &Shell, words: &[&str]) -> Outcome {
    let (npm, _inside) = (shell::npm()?, sh.push_dir(shell::root().join("web")));
    Ok(cmd!(sh, "{npm} run --silent {words...}").run()?)
}
