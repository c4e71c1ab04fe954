//! `cargo xtask schema` writes the bindings' types from the Rust ones.
//!
//! TypeScript and Python come from JSON Schema. schemars reads serde's own attributes, so a field
//! that is left out when empty, or that has a default, is optional without being marked again.

mod c;
mod python;
mod shape;
mod typescript;

use std::{env, fs};

use lobshot_api::{aim, cannon, fly, shot, world};

use shape::{Types, types};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

const NOTICE: &str = "Generated from the Rust types by `cargo xtask schema`. Do not edit.";

/// What the npm package takes and gives. The types of their fields follow by themselves.
fn package() -> Types {
    types!(
        requests: [
            aim::AimRequest,
            aim::TurretSettings,
            aim::TurretStep,
            cannon::CannonFlyRequest,
            cannon::CannonRequest,
            cannon::DesignRequest,
            cannon::LuaRequest,
            cannon::MapRequest,
            cannon::TableRequest,
            cannon::TraceRequest,
            fly::Course,
            fly::FlyRequest,
            lobshot_api::Launcher,
            world::GroundRequest,
            world::ProfileRequest,
        ],
        answers: [
            aim::AimAnswer,
            aim::Launch,
            aim::Region,
            aim::TurretView,
            cannon::CannonAnswer,
            cannon::CannonFlyAnswer,
            cannon::LandingTable,
            cannon::DesignAnswer,
            cannon::GroundMap,
            cannon::LuaAnswer,
            lobshot_cannons::Options,
            cannon::TableAnswer,
            cannon::TraceAnswer,
            fly::FlyAnswer,
            fly::Flown,
            shot::Shot,
            world::Ground,
        ],
    )
}

/// What the page's naval game exchanges with its WebAssembly.
#[cfg(feature = "page")]
fn naval() -> Types {
    use lobshot_naval::{Design, Difficulty, Event, Order, Scenario, View};
    types!(requests: [Difficulty, Order,], answers: [Design, Event, Scenario, View,],)
}

/// What the page's rocket range exchanges with its WebAssembly.
#[cfg(feature = "page")]
fn missile() -> Types {
    use lobshot_missile::page::{Catalogue, Edit, Film, Request, Rocket, Volley};
    types!(requests: [Edit, Request,], answers: [Catalogue, Film, Rocket, Volley,],)
}

/// Each generated file, and the text that it should have.
fn files() -> Outcome<Vec<(&'static str, String)>> {
    env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))?;
    let api = &package();
    Ok(vec![
        ("bindings/c/include/lobshot.h", c::header()?),
        (c::CSHARP_FILE, c::csharp()?),
        (
            "bindings/python/python/lobshot/_options.py",
            python::options(api),
        ),
        (
            "bindings/python/python/lobshot/_results.py",
            python::results(api),
        ),
        (
            "bindings/python/src/known.generated.rs",
            python::keywords(api),
        ),
        (
            "bindings/wasm/js/types.generated.ts",
            typescript::module(api),
        ),
        #[cfg(feature = "page")]
        (
            "web/src/naval/types.generated.ts",
            typescript::module(&naval()),
        ),
        #[cfg(feature = "page")]
        (
            "web/src/range/types.generated.ts",
            typescript::module(&missile()),
        ),
    ])
}

/// Git may have given the stored file other line endings.
fn is_current(path: &str, text: &str) -> bool {
    fs::read_to_string(path).is_ok_and(|stored| stored.lines().eq(text.lines()))
}

fn main() -> Outcome {
    for (path, text) in files()? {
        if !is_current(path, &text) {
            fs::write(path, text)?;
            println!("wrote {path}");
        }
    }
    Ok(())
}

#[test]
fn generated_files_are_current() {
    for (path, text) in files().unwrap() {
        assert!(
            is_current(path, &text),
            "{path} is stale: run `cargo xtask schema`"
        );
    }
}
