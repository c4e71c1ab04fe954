//! Rocket names as players type them.

use lobshot_missile::{Choice, DVec3, Goal, Law, Name, Warhead};

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

#[test]
fn the_names_of_the_mods_own_server_keep_their_meaning() {
    let entity = |kind: &str| Goal::Entity {
        kind: kind.into(),
        near: None,
    };
    for (text, goal, top) in [
        ("straightWOGravity", Goal::Hold, false),
        ("m/07/straight", Goal::Straight, false),
        (
            "coord?z=3&x=-1.5&y=64&top=false",
            Goal::Coord(DVec3::new(-1.5, 64.0, 3.0)),
            false,
        ),
        ("entity", entity(""), false),
        ("entity?ent=&top=true", entity(""), true),
        (
            "entity?ent=minecraft%3Apig& ",
            entity("minecraft:pig"),
            false,
        ),
    ] {
        assert_eq!((name(text).goal, name(text).top), (goal, top), "{text}");
    }
}

#[test]
fn every_option_has_a_letter() {
    let full = "entity?ent=pig&x=1&y=2&z=3&top=true&law=pn&climb=9&fuse=3.5&burn=30&warhead=blank";
    let short = "e?e=pig&x=1&y=2&z=3&t&l=n&c=9&f=3.5&b=30&w=b";
    let parsed = name(short);
    assert_eq!(
        (parsed.to_string(), parsed.short()),
        (full.into(), short.into())
    );
    assert_eq!(parsed, name(full));
    assert_eq!(
        (parsed.law, parsed.warhead),
        (Law::Proportional, Warhead::Blank)
    );
    for &law in Law::ALL {
        let mut chosen = name("g?y=64");
        chosen.law = law;
        assert_eq!(name(&chosen.short()), chosen);
    }
}

#[test]
fn an_anvil_gets_words_then_letters_then_a_refusal() {
    let fits = "coord?x=-12345.5&y=64.25&z=-12345.25&top=true";
    assert_eq!(name(fits).for_anvil(3).unwrap(), format!("m/03/{fits}"));
    let longer = name("coord?x=-12345.25&y=64.25&z=-12345.25&top=true");
    assert_eq!(
        longer.for_anvil(3).unwrap(),
        "m/03/c?x=-12345.25&y=64.25&z=-12345.25&t"
    );
    let longest = name("e?e=zombified_piglin&x=-12345&y=64&z=-12345&c=10");
    assert!(
        longest
            .for_anvil(3)
            .unwrap_err()
            .to_string()
            .contains("has 53 characters")
    );
    assert!(longer.for_anvil(100).is_err());
}

#[test]
fn a_wrong_name_is_told_its_fault() {
    for (text, fault) in [
        ("", "unknown program \"\""),
        ("cord?x=1", "there are straightWOGravity, straight, coord"),
        ("m/7/straight", "two digits"),
        ("coord?x=1&y=2", "coord needs z="),
        ("entity?x=1", "entity needs y="),
        ("coord?x=NaN&y=2&z=3", "x= takes a number"),
        ("coord?x=1e99&y=2&z=3", "x= takes a number"),
        ("coord?x=1&x=2", "x= is given twice"),
        ("straight?top=true", "straight takes no top="),
        ("entity?tpo=true", "unknown option \"tpo\""),
        ("entity?top=maybe", "there are true, false"),
        ("entity?climb=101", "from 0 to 100"),
        ("entity?ent=iron golem", "an entity id"),
        ("entity?ent=Steve_99", "not a player's name"),
        ("entity?ent=minecraft:zombi", "Did you mean zombie?"),
        ("entity?ent=a:b:c", "an entity id"),
        ("\u{1b}[2J", "\\u{1b}[2J"),
        (&"s".repeat(257), "longer than 256 bytes"),
    ] {
        let error = text.parse::<Name>().unwrap_err().to_string();
        assert!(error.contains(fault), "{text:?}: {error}");
    }
}
