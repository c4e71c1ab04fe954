//! The numbers that each release of the mod ships.

use std::collections::BTreeMap;

use crate::catalogue::Catalogue;
use crate::mount::WeaponKind;
use crate::safety::Breech;
use crate::version::{ModVersion, Release};
use crate::world::{
    AutocannonMaterial, Dimension, FuzeWell, Material, Propellant, Shell, Strength, World,
};

fn catalogue<T>(entries: impl IntoIterator<Item = (&'static str, T)>) -> Catalogue<T> {
    let mut all = Catalogue::default();
    for (name, entry) in entries {
        all.insert(name.to_owned(), entry);
    }
    all
}

pub(crate) fn shells(version: ModVersion) -> Catalogue<Shell> {
    let modern = version >= ModVersion::V5_5_0;
    let no_drag = if modern { 0.0 } else { 1.0 };
    let shell = Shell {
        fired_by: Some(WeaponKind::BigCannon),
        ..Shell::ordinary(version)
    };
    let shot = Shell {
        fuze_well: FuzeWell::None,
        ..shell
    };
    let mut round = Shell {
        gravity: 0.025,
        fired_by: Some(WeaponKind::Autocannon),
        ..shot
    };
    if version < ModVersion::V0_5_2 {
        (round.gravity, round.drag) = (0.0, no_drag);
    }
    let stone = Shell {
        gravity: 0.025,
        shatters_above: Some(if modern { 6.0 } else { 2.0 }),
        ..shot
    };
    let mortar_shell = Shell {
        added_power: 2.0,
        mortar_power: if modern { 6.0 } else { 3.0 },
        mortar_spread: 1.0,
        fired_by: Some(WeaponKind::DropMortar),
        ..shell
    };
    // One tick in the bag, twenty as pellets.
    let pellets = Shell {
        gravity: 0.025,
        drag: no_drag,
        lifetime: Some(21.0),
        ..shot
    };
    catalogue([
        ("shot", shot),
        ("ap_shot", shot),
        ("traffic_cone", shot),
        ("he_shell", shell),
        ("shrapnel_shell", shell),
        ("fluid_shell", shell),
        ("smoke_shell", shell),
        (
            "ap_shell",
            Shell {
                fuze_well: FuzeWell::Base,
                ..shell
            },
        ),
        ("mortar_stone", stone),
        ("drop_mortar_shell", mortar_shell),
        (World::GRAPESHOT, pellets),
        ("ap_autocannon", round),
        ("machine_gun_bullet", round),
        (
            "flak_autocannon",
            Shell {
                fuze_well: FuzeWell::Nose,
                ..round
            },
        ),
    ])
}

pub(crate) fn propellants(version: ModVersion) -> Catalogue<Propellant> {
    let gets_damp = version >= ModVersion::V5_8_0;
    let powder = Propellant {
        power: if version >= ModVersion::V0_5_3 {
            2.0
        } else {
            1.0
        },
        spread: if version == ModVersion::V0_5_3_B {
            1.0
        } else {
            2.0
        },
        stress: 1.0,
        per_block: 1,
        most_blocks: None,
        ignites: true,
        damp_factor: if gets_damp { 0.5 } else { 1.0 },
        ignites_damp: !gets_damp,
    };
    // A cartridge fires only as the first block of the bore, so a load has one at most.
    let cartridge = Propellant {
        stress: 0.5,
        per_block: 4,
        most_blocks: Some(1),
        ..powder
    };
    catalogue([("powder_charge", powder), ("big_cartridge", cartridge)])
}

/// A strength of `charges`, to which 5.11 added `gain`.
fn strength(release: Release, charges: f64, gain: f64) -> Strength {
    let gain = if release.has_stronger_steel() {
        gain
    } else {
        0.0
    };
    Strength {
        charges: charges + gain,
        before_5_11: charges,
    }
}

pub(crate) fn materials(release: Release) -> Catalogue<Material> {
    let version = release.version;
    // Name; spread reduction, least spread and least spread in 0.5.4; strength, its gain in 5.11
    // and the weld penalty; least speed for each block of bore.
    let rows = [
        ("log", (1.0, 1.5, 1.5), (0.0, 0.0, 0.0), f64::INFINITY),
        ("wrought_iron", (1.0, 0.1, 1.5), (1.0, 0.0, 0.0), 2.0),
        ("cast_iron", (2.0, 0.05, 1.25), (2.0, 0.0, 1.0), 2.0),
        ("bronze", (1.4, 0.03, 1.0), (4.0, 0.0, 0.0), 4.0 / 3.0),
        ("steel", (1.4, 0.025, 0.5), (6.0, 2.0, 2.0), 1.0),
        ("nethersteel", (1.15, 0.02, 0.1), (8.0, 2.0, 0.0), 2.0 / 3.0),
    ];
    catalogue(rows.map(|(name, spread, stress, least_speed)| {
        let ((reduction, least, old_least), (charges, gain, penalty)) = (spread, stress);
        let (spread_reduction, least_spread) = if version >= ModVersion::V5_5_0 {
            (reduction, least)
        } else if version >= ModVersion::V0_5_4 {
            (1.0, old_least)
        } else {
            (1.0, 0.0)
        };
        // 0.5.3.a brought the welder, and doubled the speed that a barrel demands.
        let (weld_penalty, least_speed_per_block) = if version >= ModVersion::V0_5_3_A {
            (penalty, least_speed)
        } else {
            (0.0, least_speed / 2.0)
        };
        let material = Material {
            spread_reduction,
            least_spread,
            strength: strength(release, charges, gain),
            weld_penalty,
            least_speed_per_block,
        };
        (name, material)
    }))
}

pub(crate) fn breeches(release: Release) -> BTreeMap<(String, Breech), Strength> {
    let version = release.version;
    // A quick-firing breech was as strong as a sliding one until breeches got their own files.
    let quick = if version >= ModVersion::V0_5_2_A {
        2.0
    } else {
        4.0
    };
    let rows = [
        ("cast_iron", Breech::QuickFiring, 2.0, 0.0),
        ("bronze", Breech::QuickFiring, quick, 0.0),
        ("steel", Breech::QuickFiring, quick, 0.0),
        ("cast_iron", Breech::Sliding, 2.0, 0.0),
        ("bronze", Breech::Sliding, 4.0, 0.0),
        ("steel", Breech::Sliding, 4.0, 0.0),
        ("steel", Breech::Screw, 6.0, 2.0),
        ("nethersteel", Breech::Screw, 8.0, 2.0),
    ];
    let mut all = BTreeMap::new();
    for (material, breech, charges, gain) in rows {
        if breech != Breech::QuickFiring || version >= ModVersion::V0_5_1 {
            all.insert(
                (material.to_owned(), breech),
                strength(release, charges, gain),
            );
        }
    }
    all
}

pub(crate) fn fluids(version: ModVersion) -> Catalogue<f64> {
    let rows = [
        ("water", 30.0),
        ("create:chocolate", 30.0),
        ("lava", 60.0),
        ("create:honey", 60.0),
    ];
    catalogue(rows.into_iter().filter(|_| version >= ModVersion::V5_5_0))
}

pub(crate) fn autocannon_materials(version: ModVersion) -> Catalogue<AutocannonMaterial> {
    // Name, speed (base, gain, barrels that gain), most barrels, lifetime, then spread (base,
    // reduction) from 5.5.0 and before it.
    let rows = [
        (
            "cast_iron",
            (5.0, 2.0, 2.0),
            3.0,
            11.0,
            (2.0, 1.5),
            (2.0, 0.5),
        ),
        (
            "bronze",
            (3.0, 1.5, 3.0),
            5.0,
            25.0,
            (2.5, 2.0),
            (5.0, 0.75),
        ),
        ("steel", (3.0, 1.5, 4.0), 7.0, 60.0, (3.0, 1.5), (8.0, 1.0)),
    ];
    catalogue(rows.map(
        |(name, speed, most_barrels, lifetime, spread, old_spread)| {
            let (base_speed, speed_per_barrel, speeding_barrels) = if version >= ModVersion::V0_5_2
            {
                speed
            } else {
                (0.0, 1.0, f64::INFINITY)
            };
            let (base_spread, spread_reduction) = if version >= ModVersion::V5_5_0 {
                spread
            } else {
                old_spread
            };
            let material = AutocannonMaterial {
                base_speed,
                speed_per_barrel,
                speeding_barrels,
                most_barrels,
                lifetime,
                base_spread,
                spread_reduction,
            };
            (name, material)
        },
    ))
}

pub(crate) fn dimensions(version: ModVersion) -> Catalogue<Dimension> {
    let rows = [
        ("overworld", 1.0, 1.0),
        ("the_nether", 1.1, 1.1),
        ("the_end", 0.8, 0.0),
    ];
    catalogue(rows.map(|(name, gravity_multiplier, drag_multiplier)| {
        let scaled = Dimension {
            gravity_multiplier,
            drag_multiplier,
        };
        (
            name,
            if version.has_dimensions() {
                scaled
            } else {
                Dimension::PLAIN
            },
        )
    }))
}
