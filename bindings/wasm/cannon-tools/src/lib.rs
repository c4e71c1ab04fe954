//! The WebAssembly module of `lobshot/cannon-tools` in the npm package: what a page needs only
//! now and then, and so should not fetch when it opens.

#[path = "../../aim/src/json.rs"]
mod json;
mod world;

use lobshot_api::cannon::{self, Datapack, DatapackReader, GunSpec};
use lobshot_api::text;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::json::{Reply, reply, respond};

/// Answers a `CannonFlyRequest`.
#[wasm_bindgen]
pub fn cannon_fly(request: &str) -> Reply {
    respond(request, cannon::fly)
}

/// Answers a `DesignRequest`.
#[wasm_bindgen]
pub fn cannon_design(request: &str) -> Reply {
    respond(request, cannon::design)
}

/// Answers a `TableRequest`.
#[wasm_bindgen]
pub fn cannon_table(request: &str) -> Reply {
    respond(request, cannon::table)
}

/// Answers a `TraceRequest`.
#[wasm_bindgen]
pub fn cannon_trace(request: &str) -> Reply {
    respond(request, cannon::trace)
}

/// Answers a `LuaRequest`.
#[wasm_bindgen]
pub fn cannon_lua(request: &str) -> Reply {
    respond(request, cannon::lua)
}

/// Reads a gun file.
#[wasm_bindgen]
pub fn read_gun(file: &[u8]) -> Reply {
    reply(text::decode(file).and_then(|text| GunSpec::from_toml(&text)))
}

/// Reads a table of landings.
#[wasm_bindgen]
pub fn read_landings(file: &[u8]) -> Reply {
    reply(cannon::read_landings(file))
}

/// Writes the file of a `GunSpec`.
#[wasm_bindgen]
pub fn write_gun(gun: &str) -> Reply {
    respond(gun, GunSpec::to_toml)
}

/// Reads a datapack's zip, a mod's jar, or a server's config.
#[wasm_bindgen]
pub fn read_datapack(name: &str, file: &[u8]) -> Reply {
    reply(Datapack::from_file(name.to_owned(), file))
}

/// Gathers a datapack from a folder that JavaScript lists.
#[wasm_bindgen]
#[derive(Default)]
pub struct Folder(DatapackReader);

#[wasm_bindgen]
impl Folder {
    /// One with nothing listed yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Counts an entry, and answers how many of its bytes to read, or `null`.
    pub fn bytes_wanted(&mut self, path: &str) -> Reply {
        reply(self.0.bytes_wanted(path))
    }

    /// Keeps a file.
    pub fn add(&mut self, path: &str, bytes: &[u8]) -> Reply {
        reply(self.0.add(path, bytes))
    }

    /// Answers the `Datapack`.
    pub fn finish(&mut self, name: String) -> Reply {
        reply(Ok(std::mem::take(&mut self.0).finish(name)))
    }
}

/// Keeps the text of a `Datapack`'s files that matter.
#[wasm_bindgen]
pub fn trim_datapack(datapack: &str) -> Reply {
    respond(datapack, Datapack::trimmed)
}

/// Whether the file at `path` in a datapack bears on aiming.
#[wasm_bindgen]
pub fn datapack_needs(path: &str) -> bool {
    Datapack::needs(path)
}
