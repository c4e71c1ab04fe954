//! A cannon as people describe it, in flags, a gun file or a request.

use serde::{Deserialize, Serialize};

use crate::{Coordinates, Rate};

/// Declares the fields once, for the struct and for laying one description over another.
macro_rules! gun_spec {
    ($($(#[$doc:meta])+ $field:ident: $kind:ty,)+) => {
        /// A cannon and its server. Aiming needs `mount` (or `pivot`) and `length`; the rest have
        /// defaults.
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[cfg_attr(feature = "schema", schemars(rename = "Gun"))]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct GunSpec {
            $($(#[$doc])+ #[serde(skip_serializing_if = "Option::is_none")] pub $field: Option<$kind>,)+
        }

        impl GunSpec {
            /// The names of its fields, which are the keys of a gun file.
            pub const KEYS: &[&str] = &[$(stringify!($field)),+];

            fn or(self, other: Self) -> Self {
                Self { $($field: self.$field.or(other.$field),)+ }
            }
        }
    };
}

gun_spec! {
    /// What the player calls it.
    name: String,
    /// The block of the mount or carriage.
    mount: Coordinates,
    /// The point that it turns about, in place of `mount`. Whole numbers mean a block's centre.
    pivot: Coordinates,
    /// Blocks from the pivot to the muzzle, both included.
    length: u32,
    /// The way it was built: `south` (the default), `west`, `north` or `east`.
    facing: String,
    /// `mount` (the default), `upside_down`, `carriage` or `fixed`.
    mount_type: String,
    /// A big cannon's material. Without it, scatter is steel's and no load is ruled out as unsafe.
    material: String,
    /// Blocks ahead of the loaded shell, or of an autocannon's breech.
    barrels: u32,
    /// Makes it an autocannon of this material.
    autocannon: String,
    /// Whether an autocannon has handles.
    handles: bool,
    /// Makes it a drop mortar.
    drop_mortar: bool,
    /// What it fires; by default `he_shell`, `ap_autocannon` or `drop_mortar_shell`.
    shell: String,
    /// Powder charges, or cartridge levels. Without it, every count is tried.
    charges: u32,
    /// `powder_charge` (the default) or `big_cartridge`.
    propellant: String,
    /// Whether the propellant is damp.
    damp: bool,
    /// The mod's version, or the name of its jar; by default the newest.
    mod_version: String,
    /// Create's version; by default the one that the mod's version is built on.
    create_version: String,
    /// `overworld` (the default), `nether`, `end`, or an id such as `mymod:moon`.
    dimension: String,
    /// A fluid that the whole flight passes through, such as `water`.
    fluid: String,
    /// In a gun file: the paths of the server's datapacks, which a front end opens for its request.
    datapacks: Vec<String>,
    /// Replaces the shell's gravity: a positive size, in blocks per tick².
    gravity: Rate,
    /// Replaces the shell's `drag`: the fraction lost in a tick from 5.5.0, the fraction kept before.
    drag: f64,
    /// Replaces the shell's `quadratic_drag`.
    quadratic_drag: bool,
    /// Replaces the speed from each charge, in blocks per tick.
    charge_power: Rate,
    /// The speeds that its gearshifts can be fed, in rpm.
    rpm: Vec<i32>,
    /// How near gearshifts must bring each angle, in degrees; 0.07 by default.
    tolerance: f64,
    /// For the in-game program: the peripheral name of the pitch gearshift.
    pitch_gearshift: String,
    /// For the in-game program: the peripheral name of the yaw gearshift.
    yaw_gearshift: String,
    /// For the in-game program: the computer's side whose redstone fires; `back` by default.
    fire_side: String,
}

impl GunSpec {
    /// This description, with whatever it leaves out taken from `saved`. Naming another place or
    /// another kind of weapon drops what only fitted the saved one.
    #[must_use]
    pub fn over(self, mut saved: Self) -> Self {
        if self.mount.is_some() || self.pivot.is_some() {
            (saved.mount, saved.pivot) = (None, None);
        }
        let becomes_autocannon = self.autocannon.is_some() && saved.autocannon.is_none();
        let becomes_mortar = self.drop_mortar == Some(true) && saved.drop_mortar != Some(true);
        if becomes_autocannon || becomes_mortar {
            (saved.autocannon, saved.handles, saved.drop_mortar) = (None, None, None);
            (saved.material, saved.barrels, saved.shell) = (None, None, None);
            (saved.charges, saved.propellant, saved.damp) = (None, None, None);
            saved.charge_power = None;
        }
        self.or(saved)
    }
}

#[cfg(feature = "toml")]
impl GunSpec {
    /// The `version` that gun files are written in, and the newest that is read.
    pub const FILE_VERSION: u32 = 1;

    /// Reads the text of a gun file.
    pub fn from_toml(text: &str) -> crate::Result<Self> {
        crate::toml_file::Document::parse(text, Self::FILE_VERSION)?.read()
    }

    /// The text of a gun file.
    pub fn to_toml(&self) -> crate::Result<String> {
        let keys = crate::toml_file::write(self, Self::FILE_VERSION)?;
        Ok(format!(
            "# A Create Big Cannons gun. Its keys are the flags of `lobshot cannon`, with _ for -.\n{keys}"
        ))
    }
}
