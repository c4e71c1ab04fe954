//! A cannon as people describe it. This is the one definition of its flags, the keys of a gun file
//! and the fields of a request's `gun`.

use serde::{Deserialize, Serialize};

#[cfg(feature = "clap")]
use super::flags::{Switch, absolute, numbers, speeds, whole};
use crate::{Coordinates, Place, Rate};

/// Declares each field once, with its help and its flag.
macro_rules! gun_spec {
    ($($(#[doc = $doc:literal])+ #[arg $flag:tt] $field:ident: $kind:ty,)+) => {
        /// A cannon and its server. Aiming needs `mount` (or `pivot`) and `length`; the rest have
        /// defaults.
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Cannon", about = None, long_about = None))]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Gun"))]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct GunSpec {$(
            $(#[doc = $doc])+
            #[cfg_attr(feature = "clap", arg $flag)]
            #[serde(skip_serializing_if = "Option::is_none")]
            pub $field: Option<$kind>,
        )+}

        impl GunSpec {
            fn or(self, other: Self) -> Self {
                Self { $($field: self.$field.or(other.$field),)+ }
            }
        }
    };
}

/// One value for clap, though it holds several.
type Speeds = Vec<i32>;

gun_spec! {
    /// What the player calls it.
    #[arg(skip)]
    name: String,
    /// The block of the mount or carriage. A line from F3+I also gives the mount's type.
    #[arg(long, value_name = "X,Y,Z")]
    mount: Place,
    /// The exact point that the cannon turns about, in place of the mount.
    #[arg(long, value_name = "X,Y,Z", conflicts_with = "mount")]
    pivot: Place,
    /// Blocks from the pivot to the muzzle, both included, and none behind the pivot.
    #[arg(long, value_name = "K", value_parser = whole::<u32>)]
    length: u32,
    /// The way it was built: south (the default), west, north or east.
    #[arg(long, value_name = "WAY")]
    facing: String,
    /// What holds it: mount (the default), upside-down, carriage or fixed.
    #[arg(long, value_name = "TYPE")]
    mount_type: String,
    /// The yaws that it may swing through, clockwise from the first to the last.
    #[arg(long, value_name = "FIRST,LAST", value_parser = numbers::<2>)]
    yaw_limits: [f64; 2],
    /// A big cannon's material: log, wrought-iron, cast-iron, bronze, steel or nethersteel.
    #[arg(long)]
    material: String,
    /// A big cannon's breech: screw, sliding or quick-firing.
    #[arg(long)]
    breech: String,
    /// Some of its blocks were joined with the welder, which weakens most materials.
    #[arg(long, switch())]
    welded: bool,
    /// Blocks ahead of the loaded shell, or of an autocannon's breech; by default from the length.
    #[arg(long, value_name = "N", value_parser = whole::<u32>)]
    barrels: u32,
    /// It is an autocannon of cast-iron, bronze or steel.
    #[arg(long, value_name = "MATERIAL")]
    autocannon: String,
    /// The autocannon has handles.
    #[arg(long, switch())]
    handles: bool,
    /// It is a drop mortar.
    #[arg(long, switch())]
    drop_mortar: bool,
    /// What it fires, by the mod's id; by default he_shell, ap_autocannon or drop_mortar_shell.
    #[arg(long)]
    shell: String,
    /// Powder charges or cartridge levels. Without it, every count is tried.
    #[arg(long, value_name = "N", value_parser = whole::<u32>)]
    charges: u32,
    /// What drives the shell: powder-charge (the default) or big-cartridge.
    #[arg(long)]
    propellant: String,
    /// The propellant is damp.
    #[arg(long, switch())]
    damp: bool,
    /// The speeds that the gearshifts can be fed; negative if the shaft turns the other way.
    #[arg(long, value_name = "RPM,...", value_parser = speeds)]
    rpm: Speeds,
    /// How near the gearshifts must bring each angle, in degrees; 0.07 by default.
    #[arg(long, value_name = "DEG", value_parser = crate::numbers::number)]
    tolerance: f64,
    /// The mod's version, or the name of its jar; by default the newest.
    #[arg(long, value_name = "VERSION", help_heading = "Server")]
    mod_version: String,
    /// Create's version: 0.5.0, 0.5.1 or 6; by default the one that the mod's version is built on.
    #[arg(long, value_name = "VERSION", help_heading = "Server")]
    create_version: String,
    /// Where it stands: overworld (the default), nether, end, or an id such as mymod:moon.
    #[arg(long, help_heading = "Server")]
    dimension: String,
    /// A fluid that the whole flight passes through, such as water.
    #[arg(long, help_heading = "Server")]
    fluid: String,
    /// The path of each datapack's folder or zip, or of the mod's jar. Later ones win.
    #[arg(long = "datapack", value_name = "PATH", value_parser = absolute, help_heading = "Server")]
    datapacks: Vec<String>,
    /// The path of the server's createbigcannons-server.toml.
    #[arg(long, value_name = "FILE", value_parser = absolute, help_heading = "Server")]
    server_config: String,
    // `lobshot fly` has the next two flags for every game, so the command line adds them itself.
    /// Replaces the shell's gravity: a positive size, in blocks per tick².
    #[arg(skip)]
    gravity: Rate,
    /// Replaces the shell's `drag`: the fraction lost in a tick from 5.5.0, the fraction kept before.
    #[arg(skip)]
    drag: f64,
    /// Drag grows with the square of speed.
    #[arg(long, switch(), help_heading = "Server")]
    quadratic_drag: bool,
    /// Replaces the speed from each charge: per tick, unless it ends in /s.
    #[arg(long, value_name = "P", help_heading = "Server")]
    charge_power: Rate,
    /// The peripheral name of the pitch gearshift. Without it, the program asks once.
    #[arg(long, value_name = "PERIPHERAL", hide = true, help_heading = "In-game computer")]
    pitch_gearshift: String,
    /// The peripheral name of the yaw gearshift.
    #[arg(long, value_name = "PERIPHERAL", hide = true, help_heading = "In-game computer")]
    yaw_gearshift: String,
    /// The side of the computer whose redstone fires the cannon; back by default.
    #[arg(long, value_name = "SIDE", hide = true, help_heading = "In-game computer")]
    fire_side: String,
    /// What has happened to it since it was assembled.
    #[arg(skip)]
    log: GunLog,
}

/// A gun's log, with each place as the player wrote it.
pub type GunLog = lobshot_cannons::Log<Coordinates>;
/// One of its landings.
pub type Landing = lobshot_cannons::Landing<Coordinates>;

/// How much of a saved gun another description still fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    /// It stands elsewhere or is another weapon, so nothing in the log applies.
    Other,
    /// Its shells fly differently, so the log's angles apply but not its landings.
    Mount,
    /// The whole log applies.
    Same,
}

impl GunSpec {
    /// This description, with whatever it leaves out taken from `saved`, and a note on each thing
    /// of `saved` that it displaces without naming it.
    pub fn over(self, mut saved: Self) -> (Self, Vec<&'static str>) {
        let (before, mut notes) = (saved.clone(), Vec::new());
        if let Some(place) = self.mount.as_ref().or(self.pivot.as_ref()) {
            (saved.mount, saved.pivot) = (None, None);
            saved.mount_type.take_if(|_| place.block.is_some());
        }
        let becomes_autocannon = self.autocannon.is_some() && saved.autocannon.is_none();
        let becomes_mortar = self.drop_mortar == Some(true) && saved.drop_mortar != Some(true);
        if becomes_autocannon || becomes_mortar {
            (saved.autocannon, saved.handles, saved.drop_mortar) = (None, None, None);
            (saved.material, saved.breech, saved.welded) = (None, None, None);
            (saved.charges, saved.propellant, saved.damp) = (None, None, None);
            (saved.barrels, saved.shell, saved.charge_power) = (None, None, None);
        }
        let mut gun = self.or(Self { log: None, ..saved });
        let is_dropped = |pack| !gun.datapacks.iter().flatten().any(|kept| kept == pack);
        if before.datapacks.iter().flatten().any(is_dropped) {
            notes.push("these datapacks replace the saved gun's; name those again to keep them");
        }
        if before.rpm.is_some() && gun.rpm != before.rpm {
            notes.push("these speeds replace the saved gun's");
        }
        if gun.log.is_none() {
            notes.extend(gun.take_log_of(&before));
        }
        (gun, notes)
    }

    /// Takes as much of the log of `before` as applies to this gun, and says what does not.
    pub fn take_log_of(&mut self, before: &Self) -> Option<&'static str> {
        self.log.clone_from(&before.log);
        match (self.likeness(before), &mut self.log) {
            (Likeness::Other, log @ Some(_)) => {
                *log = None;
                Some("the saved gun's log is left out, since this is another cannon")
            }
            (Likeness::Mount, Some(log)) if !log.landings.is_empty() => {
                log.landings.clear();
                Some("the saved gun's landings are left out, since these shells fly otherwise")
            }
            _ => None,
        }
    }

    /// How much of the log of `saved` applies to this gun.
    pub(super) fn likeness(&self, saved: &Self) -> Likeness {
        macro_rules! same {
            ($($field:ident),+) => { $(self.$field == saved.$field)&&+ };
        }
        if !same!(mount, pivot, mount_type, facing, autocannon, drop_mortar) {
            Likeness::Other
        } else if !same!(length, shell, propellant, damp, dimension, fluid)
            || (self.autocannon.is_some() && !same!(barrels))
        {
            Likeness::Mount
        } else {
            Likeness::Same
        }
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
