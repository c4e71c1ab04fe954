//! `xtask-glue MODULE.wasm FOLDER NAME` writes `NAME.js`, `NAME.d.ts` and `NAME_bg.wasm`.
//!
//! The generator must be of the same version as the `wasm-bindgen` in the module. As a member of
//! the workspace it is, and nobody has to install it.

mod order;

use std::fs;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder, name] = words.as_slice() else {
        return Err("usage: xtask-glue MODULE.wasm FOLDER NAME".into());
    };
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .omit_default_module_path(false)
        .typescript(true)
        .generate(folder)?;
    let module = format!("{folder}/{name}_bg.wasm");
    fs::write(&module, order::by_name(&fs::read(&module)?)?)?;
    // These types would hide that a bundler makes an address of an imported module.
    fs::remove_file(format!("{folder}/{name}_bg.wasm.d.ts"))?;
    Ok(())
}
