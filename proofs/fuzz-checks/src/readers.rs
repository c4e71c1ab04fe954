//! The readers of what people type and save, and the work that their results then go into.

use std::fmt::Debug;

use lobshot_api::aim::{AimRequest, Aimer, Limits, aim};
use lobshot_api::cannon::{self, CannonRequest, Datapack, GunSpec, LuaRequest, TraceRequest};
use lobshot_api::fit::{FitRequest, fit};
use lobshot_api::fly::{FlyRequest, fly};
use lobshot_api::games::{Attractor, GameSettings, Up};
use lobshot_api::rows::{Dimensions, Rows, read_flight};
use lobshot_api::{Coordinates, Launcher, Place, Rate, Result, Seconds, Wall, text};
use lobshot_missile::Name;

use crate::assert_finite;

/// An answer has only finite numbers, and an error is one line that is safe to print.
#[track_caller]
fn sound<T: Debug>(input: &[u8], outcome: Result<T>) -> Option<T> {
    // Answers repeat names, and a name may be "NaN".
    let letters: Vec<u8> = input
        .iter()
        .filter(|byte| **byte != 0)
        .map(u8::to_ascii_lowercase)
        .collect();
    let spells_it = letters
        .windows(3)
        .any(|word| word == b"nan" || word == b"inf");
    match &outcome {
        Ok(answer) if !spells_it => assert_finite(answer),
        Ok(_) => {}
        Err(error) => {
            let message = error.message();
            assert!(
                !message.is_empty() && !message.contains(char::is_control),
                "{message:?}"
            );
        }
    }
    outcome.ok()
}

pub fn coordinates(input: &[u8]) -> bool {
    let text = String::from_utf8_lossy(input);
    // None of these keeps text, so nothing excuses a NaN.
    let others = [
        sound(&[], text.parse::<Rate>()).is_some(),
        sound(&[], text.parse::<Seconds>()).is_some(),
        sound(&[], text.parse::<Wall>()).is_some(),
        sound(&[], text.parse::<Limits>()).is_some(),
        sound(&[], text.parse::<Attractor>()).is_some(),
        sound(&[], text.parse::<Up>()).is_some(),
    ];
    let Some(place) = sound(input, text.parse::<Place>()) else {
        return others.contains(&true);
    };
    assert_finite(&(place.point, place.angles, place.motion));
    let mut read: Coordinates = place.point;
    read.pasted = None;
    assert_eq!(read.to_string().parse(), Ok(read));
    true
}

fn launcher(game: GameSettings) -> Launcher {
    let mut launcher = Launcher::default();
    launcher.speed = game.speed.is_none().then(|| 30.0.into());
    (launcher.game, launcher.from) = (game, Some([0.0, 1.0, 0.0].into()));
    launcher
}

pub fn target_lists(input: &[u8]) -> bool {
    let mut request = AimRequest::default();
    request.launcher = launcher(GameSettings::preset("godot"));
    let aimer = Aimer::new(&request).expect("a plain request");
    let mut accepted = false;
    for dimensions in [Dimensions::Two, Dimensions::Three, Dimensions::Either] {
        let Ok(rows) = Rows::targets(input, dimensions) else {
            continue;
        };
        let rows: Vec<_> = rows.filter_map(|row| sound(input, row)).collect();
        assert!(rows.is_sorted_by(|a, b| a.line <= b.line), "{rows:?}");
        for row in &rows {
            assert_finite(&(row.position, row.velocity));
        }
        if dimensions == Dimensions::Three {
            for arcs in aimer.aim_rows(&rows[..rows.len().min(2)]) {
                sound(&[], arcs);
            }
        }
        accepted |= !rows.is_empty();
    }
    accepted
}

pub fn recordings(input: &[u8]) -> bool {
    let Some(recording) = sound(input, read_flight(input, Dimensions::Either)) else {
        return false;
    };
    if let Some(answer) = sound(&[], fit(&recording, &FitRequest::default())) {
        let file = answer.to_toml().expect("a fit can be saved");
        assert_eq!(file.is_some(), answer.matches);
        if let Some(file) = file {
            GameSettings::from_toml(&file).expect("a saved fit can be read");
        }
    }
    let mut request = TraceRequest::default();
    request.sightings = TraceRequest::read_sightings(input).unwrap_or_default().0;
    sound(&[], cannon::trace(&request));
    true
}

pub fn game_files(input: &[u8]) -> bool {
    let read = text::decode(input).and_then(|text| GameSettings::from_toml(&text));
    let Some(game) = sound(input, read) else {
        return false;
    };
    let saved = game.to_toml().expect("a game can be saved");
    assert_eq!(GameSettings::from_toml(&saved).as_ref(), Ok(&game));

    let mut aimed = AimRequest::default();
    (aimed.launcher, aimed.to) = (launcher(game), Some([40.0, 3.0, 0.0].into()));
    sound(input, aim(&aimed));
    let mut flown = FlyRequest::default();
    (flown.launcher, flown.angle) = (aimed.launcher, Some(30.0));
    flown.course.every = Some(1000);
    sound(input, fly(&flown));
    true
}

pub fn gun_files(input: &[u8]) -> bool {
    let Some(gun) = sound(
        input,
        text::decode(input).and_then(|text| GunSpec::from_toml(&text)),
    ) else {
        return false;
    };
    let saved = gun.to_toml().expect("a gun can be saved");
    assert_eq!(GunSpec::from_toml(&saved).as_ref(), Ok(&gun));
    let mut program = LuaRequest::default();
    program.gun = gun.clone();
    sound(input, cannon::lua(&program).map(|answer| answer.assumed));
    fire(input, gun, Vec::new())
}

/// A zip; or the mod's version, a file's path and that file, each starting on a line of its own. A
/// path that ends in `.toml` is the server's config.
pub fn datapacks(input: &[u8]) -> bool {
    let mut gun = GunSpec::default();
    (gun.mount, gun.length) = (Some([0.0, 64.0, 0.0].into()), Some(12));
    (gun.material, gun.charges) = (Some("steel".into()), Some(4));
    let parts: Vec<&[u8]> = input.splitn(3, |byte| *byte == b'\n').collect();
    let datapack = match parts[..] {
        [version, path, file] if !input.starts_with(b"PK") => {
            gun.mod_version = Some(String::from_utf8_lossy(version).into());
            match String::from_utf8_lossy(path).into_owned() {
                path if path.ends_with(".toml") => Datapack::from_server_config(path, file),
                path => Ok(Datapack::from_files("pack", [(path, file.to_vec())])),
            }
        }
        _ => Datapack::from_zip("pack.zip", input),
    };
    sound(input, datapack).is_some_and(|datapack| fire(input, gun, vec![datapack]))
}

fn fire(input: &[u8], gun: GunSpec, datapacks: Vec<Datapack>) -> bool {
    let mut request = CannonRequest::default();
    (request.gun, request.datapacks) = (gun, datapacks);
    request.target = Some([120.0, 70.0, 90.0].into());
    sound(input, cannon::aim(&request)).is_some()
}

pub fn rocket_names(input: &[u8]) -> bool {
    let name = match String::from_utf8_lossy(input).parse::<Name>() {
        Ok(name) => name,
        Err(error) => {
            assert!(!error.to_string().contains(char::is_control), "{error:?}");
            return false;
        }
    };
    sound(input, Ok(&name));
    for spelling in [name.to_string(), name.short()]
        .into_iter()
        .chain(name.for_anvil(7))
    {
        // Spelled out, a name may pass the limit on its length; it never means something else.
        assert!(
            spelling.parse().ok().is_none_or(|read: Name| read == name),
            "{spelling}"
        );
    }
    drop((name.hardware(), name.program()));
    true
}
