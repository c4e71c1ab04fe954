//! The npm package and the site.

use xshell::{Shell, cmd};

use super::{VERSION, add_licences, archive, copy_folder, copy_into, dist, expect};
use crate::shell::{self, Outcome, root};
use crate::web;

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
    expect(cmd!(scratch, "node bow.mjs"), "The arrow arrives")
}

pub fn site(sh: &Shell, scratch: &Shell) -> Outcome {
    web::build(sh)?;
    let name = format!("lobshot-site-{VERSION}");
    copy_folder(scratch, "web/dist", &name)?;
    archive(scratch, &name)?;
    web::aim_on(sh, &scratch.current_dir().join(name))
}
