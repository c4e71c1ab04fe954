//! The Godot add-on's zip, with libraries for Linux and Windows.

use xshell::Shell;

use super::{VERSION, add_licences, copy_into, zip};
use crate::cross;
use crate::godot::{self, ADD_ON, PROJECT};
use crate::shell::Outcome;

const LIBRARIES: [(&str, &str); 2] = [
    ("x86_64-unknown-linux-gnu", "liblobshot_godot.so"),
    (cross::WINDOWS, "lobshot_godot.dll"),
];

pub fn add_on(sh: &Shell, scratch: &Shell) -> Outcome {
    cross::prepare_windows(sh)?;
    let project = scratch.current_dir();
    {
        // The zip holds the folder `lobshot`, so that it is unpacked into `addons`.
        let _inside = scratch.push_dir(scratch.create_dir("addons")?);
        godot::copy_sources(sh, &format!("{PROJECT}/{ADD_ON}"), &project.join(ADD_ON))?;
        for (target, library) in LIBRARIES {
            copy_into(
                scratch,
                "lobshot/bin",
                [godot::build(sh, target)?.join(library)],
            )?;
        }
        copy_into(scratch, "lobshot", ["docs/godot.md", "docs/godot.png"])?;
        add_licences(scratch, "lobshot")?;
        zip(scratch, &format!("lobshot-godot-{VERSION}"), "lobshot")?;
    }
    scratch.write_file("project.godot", "config_version=5\n")?;
    godot::copy_sources(sh, &format!("{PROJECT}/tests"), &project.join("tests"))?;
    godot::import(sh, &project)?;
    godot::test(sh, &project, godot::GODOT_PHYSICS).map(drop)
}
