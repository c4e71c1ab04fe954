//! `cargo xtask schema` writes the bindings' types from the JSON Schema of the Rust ones.
//!
//! schemars reads serde's own attributes, so a field that is left out when empty, or that has a
//! default, comes out optional without being marked a second time.

mod shape;
mod typescript;

use std::path::{Path, PathBuf};

use lobshot_api::{aim, cannon, fly, shot};

use shape::{Types, types};

const NOTICE: &str = "Generated from the Rust types by `cargo xtask schema`. Do not edit.";

/// What the npm package takes and gives. The types of their fields follow by themselves.
fn package() -> Types {
    types!(
        requests: [
            aim::AimRequest,
            cannon::CannonFlyRequest,
            cannon::CannonRequest,
            cannon::LuaRequest,
            cannon::TableRequest,
            cannon::TraceRequest,
            fly::Course,
            fly::FlyRequest,
            lobshot_api::Launcher,
        ],
        answers: [
            aim::AimAnswer,
            aim::Region,
            cannon::CannonAnswer,
            cannon::CannonFlyAnswer,
            cannon::LuaAnswer,
            cannon::Options,
            cannon::TableAnswer,
            cannon::TraceAnswer,
            fly::FlyAnswer,
            fly::Flown,
            shot::Shot,
        ],
    )
}

/// Each generated file, and the text that it should have.
fn files() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let files = [(
        "bindings/wasm/js/types.generated.ts",
        typescript::module(&package()),
    )];
    files.map(|(path, text)| (root.join(path), text)).into()
}

fn main() -> std::io::Result<()> {
    files()
        .into_iter()
        .try_for_each(|(path, text)| std::fs::write(path, text))
}

#[test]
fn generated_files_are_current() {
    for (path, text) in files() {
        let stored = std::fs::read_to_string(&path).unwrap_or_default();
        let path = path.display();
        assert!(stored == text, "{path} is stale: run `cargo xtask schema`");
    }
}
