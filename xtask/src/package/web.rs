//! The npm package and the site.

use xshell::{Shell, cmd};

use super::{VERSION, add_licences, archive, copy_folder, copy_into, dist, expect};
use crate::shell::{self, Outcome, root};
use crate::web;

/// What web/tools/bundlers.mjs tries the package with, in the newest releases, as users have them.
const BUNDLERS: [&str; 4] = [
    "esbuild",
    "vite7@npm:vite@7",
    "vite8@npm:vite@8",
    "webpack@5",
];

pub fn npm(sh: &Shell, scratch: &Shell) -> Outcome {
    web::build(sh)?;
    let (npm, source, dist) = (shell::npm()?, root().join("bindings/wasm"), dist());
    // npm takes licences only from the package's own folder, so a first tarball is given them.
    let tarball = cmd!(scratch, "{npm} pack --silent {source}").read()?;
    cmd!(scratch, "tar -xzf {tarball}").run()?;
    add_licences(scratch, "package")?;
    cmd!(
        scratch,
        "{npm} pack --silent ./package --pack-destination {dist}"
    )
    .run()?;

    scratch.write_file("package.json", "{}")?;
    cmd!(
        scratch,
        "{npm} install --no-audit --no-fund {dist}/{tarball}"
    )
    .run()?;
    copy_into(scratch, ".", ["bindings/wasm/examples/bow.mjs"])?;
    expect(cmd!(scratch, "node bow.mjs"), "The arrow arrives")?;

    cmd!(scratch, "{npm} install --no-audit --no-fund {BUNDLERS...}").run()?;
    web::in_chromium(sh, &["bundlers", &scratch.current_dir().to_string_lossy()])
}

pub fn site(sh: &Shell, scratch: &Shell) -> Outcome {
    web::build(sh)?;
    let name = format!("lobshot-site-{VERSION}");
    copy_folder(scratch, "web/dist", &name)?;
    archive(scratch, &name)?;
    web::aim_on(sh, &scratch.current_dir().join(name))
}
