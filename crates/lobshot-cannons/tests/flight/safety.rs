//! What loads demand of a build.

use lobshot_cannons::{Breech, Cannon, Flaw, Hazard, MountKind, Release, Weapon, World};

use crate::common::{big_cannon, world};

/// A cannon of which nothing is known, with a barrel too short to jam.
fn unknown(world: &World) -> Cannon {
    let mut cannon = big_cannon(world, "steel", "he_shell", 12);
    (cannon.build.material, cannon.barrels) = (None, Some(1));
    cannon
}

fn needs(cannon: &Cannon, charges: u32) -> Vec<String> {
    let needs = cannon.load(charges).needs.into_iter();
    needs
        .map(|need| {
            let mut words = need.materials;
            words.extend(need.breeches.iter().map(|breech| breech.name().to_owned()));
            words.extend(need.least_version.map(|version| version.to_string()));
            words.join(" ")
        })
        .collect()
}

fn most_safe(cannon: &Cannon) -> u32 {
    (1..20)
        .take_while(|&charges| cannon.load(charges).hazards.is_empty())
        .count() as u32
}

#[test]
fn a_cannon_stands_the_lesser_of_material_and_breech_less_the_weld() {
    use Breech::{QuickFiring, Screw, Sliding};
    for (version, material, breech, welded, most) in [
        ("5.6.0", "steel", Screw, false, 6),
        ("5.6.0", "steel", Screw, true, 4),
        ("5.6.0", "steel", Sliding, false, 4),
        ("5.6.0", "steel", Sliding, true, 2),
        ("5.6.0", "steel", QuickFiring, true, 0),
        ("5.6.0", "bronze", QuickFiring, true, 2),
        ("5.6.0", "cast_iron", Sliding, true, 1),
        ("5.10.2", "nethersteel", Screw, false, 8),
        ("5.11.2", "nethersteel", Screw, false, 10),
        ("5.11.0+mc.1.21.1", "steel", Screw, false, 8),
        ("5.11.1+mc.1.20.1", "steel", Screw, false, 6),
        ("0.5.3", "steel", Screw, true, 6),
        ("0.5.1", "steel", QuickFiring, false, 4),
    ] {
        let mut cannon = big_cannon(&world(version), material, "he_shell", 12);
        (cannon.build.breech, cannon.build.welded, cannon.barrels) =
            (Some(breech), welded, Some(1));
        assert_eq!(
            most_safe(&cannon),
            most,
            "{version} {material} {breech:?} {welded}"
        );
        assert_eq!(
            cannon.load(most + 1).hazards,
            [Hazard::Burst { safe_charges: most }]
        );
        assert_eq!(needs(&cannon, most), [""; 0]);
    }
}

#[test]
fn an_unknown_build_gets_the_conditions_that_make_a_load_safe() {
    let mut cannon = unknown(&World::new(Release::default()));
    for (charges, expected) in [
        (1, &[][..]),
        (2, &["cast_iron bronze steel nethersteel"]),
        (4, &["bronze steel nethersteel screw sliding"]),
        (5, &["steel nethersteel screw"]),
        (7, &["nethersteel", "steel screw 5.11.2"]),
        (10, &["nethersteel 5.11.2"]),
    ] {
        assert_eq!(needs(&cannon, charges), expected, "{charges}");
    }
    assert_eq!(cannon.loads(None).len(), 10);
    // Only nethersteel lets 3 charges through 8 blocks.
    cannon.barrels = None;
    assert_eq!(needs(&cannon, 3), ["nethersteel"]);
    assert_eq!(
        cannon.load(2).hazards,
        [Hazard::Jam {
            safe_barrels: Some(6)
        }]
    );
    cannon.build.material = Some("steel".into());
    assert_eq!(needs(&cannon, 5), ["screw"]);
    cannon.build.breech = Some(Breech::Screw);
    assert_eq!(needs(&cannon, 8), ["5.11.2"]);
    assert_eq!(
        needs(&unknown(&world("latest")), 7),
        ["steel nethersteel screw"]
    );
}

#[test]
fn the_conditions_admit_exactly_the_builds_that_are_safe() {
    for (version, welded, barrels) in [
        ("5.6.0", false, 6),
        ("5.11.4", true, 3),
        ("0.5.1", false, 9),
    ] {
        let mut vague = unknown(&world(version));
        (vague.build.welded, vague.barrels) = (welded, Some(barrels));
        for charges in 1..=11 {
            let load = vague.load(charges);
            for material in ["cast_iron", "bronze", "steel", "nethersteel"] {
                for breech in Breech::ALL {
                    let mut built = vague.clone();
                    (built.build.material, built.build.breech) =
                        (Some(material.into()), Some(breech));
                    let admits = |need: &lobshot_cannons::Need| {
                        (need.materials.is_empty()
                            || need.materials.iter().any(|id| id == material))
                            && (need.breeches.is_empty() || need.breeches.contains(&breech))
                    };
                    let admitted = load.hazards.is_empty()
                        && (load.needs.is_empty() || load.needs.iter().any(admits));
                    if built.flaw().is_none() {
                        let safe = built.load(charges).hazards.is_empty();
                        assert_eq!(admitted, safe, "{version} {charges} {material} {breech:?}");
                    }
                }
            }
        }
    }
}

#[test]
fn a_load_takes_one_cartridge_and_damp_powder_does_not_ignite() {
    let world = world("5.8.2");
    let with = |propellant| {
        let weapon = Weapon::BigCannon { propellant };
        let mut cannon = Cannon::new(
            &world,
            weapon,
            world.shells["he_shell"],
            MountKind::Mount,
            5,
        );
        cannon.build.material = Some("cast_iron".into());
        cannon
    };
    let cartridge = with(world.propellants["big_cartridge"]);
    let full = cartridge.loads(None).pop().unwrap();
    assert_eq!(
        (full.charges, full.chambers, full.hazards),
        (Some(4), 1, vec![])
    );
    assert_eq!(
        cartridge.load(5).hazards[0],
        Hazard::Surplus { most_charges: 4 }
    );
    let damp = with(world.damp(world.propellants["powder_charge"])).load(4);
    assert_eq!((damp.speed, damp.hazards), (4.0, vec![Hazard::Damp]));
}

#[test]
fn a_short_cannon_holds_its_load_behind_the_pivot() {
    let mut cannon = big_cannon(&world("5.6.0"), "nethersteel", "he_shell", 3);
    assert_eq!(
        [2, 7].map(|charges| cannon.load(charges).blocks_behind_pivot),
        [0, 5]
    );
    cannon.config.max_length = Some(8);
    assert_eq!(
        cannon.load(7).hazards,
        [Hazard::TooLong {
            blocks: 9,
            limit: 8
        }]
    );
    cannon.length = 9;
    assert_eq!(cannon.flaw(), Some(Flaw::TooLong { limit: 8 }));
}

#[test]
fn a_breech_that_the_mod_lacks_is_a_flaw() {
    let mut cannon = big_cannon(&world("5.6.0"), "bronze", "he_shell", 8);
    cannon.build.breech = Some(Breech::Screw);
    let others = vec![Breech::Sliding, Breech::QuickFiring];
    assert_eq!(
        cannon.flaw(),
        Some(Flaw::NoSuchBreech {
            breech: Breech::Screw,
            others
        })
    );
}
