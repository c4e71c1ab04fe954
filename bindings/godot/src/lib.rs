//! The native half of the Godot add-on: the solver and the turret behind two classes.
//!
//! The scripts in `addons/lobshot` read Godot's settings and ask its physics space, and they hold
//! the classes that users see. A method whose name starts with `_` is for those scripts alone. It
//! takes every vector in 3D, and gives an error as a sentence for them to report.

mod contacts;
mod fields;
mod mount;
mod settings;
mod solver;
mod target;
mod world;

use godot::prelude::*;

/// A result whose error is shown to the user as it is.
type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

#[allow(unsafe_code, missing_docs)]
mod entry {
    use super::*;

    struct Lobshot;

    // SAFETY: the library overrides none of the trait's hooks.
    #[gdextension(entry_symbol = lobshot_init)]
    unsafe impl ExtensionLibrary for Lobshot {}
}

fn xyz(vector: Vector3) -> [f64; 3] {
    vector.to_array().map(f64::from)
}

fn xy(vector: Vector2) -> [f64; 3] {
    xyz(Vector3::new(vector.x, vector.y, 0.0))
}

fn vector(xyz: [f64; 3]) -> Vector3 {
    Vector3::from_array(xyz.map(|part| part as f32))
}
