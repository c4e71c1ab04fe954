//! The lines that Minecraft and its map mods write. Each reader gives nothing if the line is not of
//! its form, and an error if it is but cannot be read.

use super::fields::{Fields, unquoted};
use super::typed::{self, name_from};
use super::{Angles, Block, Place, dimension};
use crate::coordinates::is_coordinate;
use crate::{Coordinates, Error, Pasted, Result};

/// A block in the Nether is this many in the overworld.
const NETHER_SCALE: f64 = 8.0;

pub fn any(line: &str) -> Option<Result<Place>> {
    let readers = [
        command,
        data,
        xaero,
        waypoint,
        debug_screen,
        typed::labelled,
    ];
    readers.into_iter().find_map(|read| read(line))
}

/// `/execute in … run tp @s X Y Z YAW PITCH`, `/setblock X Y Z BLOCK` or `/summon ID X Y Z DATA`.
fn command(line: &str) -> Option<Result<Place>> {
    const VERBS: [&str; 4] = ["tp", "teleport", "setblock", "summon"];
    let begins_command = |&start: &usize| {
        let first = line[start..].split_once(' ');
        first.is_some_and(|(word, _)| word == "execute" || VERBS.contains(&word))
    };
    let after_slashes = line.match_indices('/').map(|(slash, _)| slash + 1);
    let start = after_slashes.chain([0]).find(begins_command)?;
    let (command, data) = line[start..]
        .split_once('{')
        .unwrap_or((&line[start..], ""));
    let words: Vec<&str> = command
        .trim_end_matches(['"', ',', ';', '|'])
        .split_whitespace()
        .collect();
    let verb = words.iter().position(|word| VERBS.contains(word))?;
    let Some(first) = (verb..words.len()).find(|&index| is_coordinate(words[index])) else {
        return Some(Err(Error::new("the command has no coordinates")));
    };
    let Some((numbers, rest)) = words[first..].split_at_checked(3) else {
        return Some(Err(Error::new("the command lacks a coordinate")));
    };
    Some(Coordinates::from_words(numbers).map(|point| {
        let mut place = Place::from(point);
        place.name = name_from(&[line[..start].trim_end_matches('/')]);
        place.point.pasted = Some(Pasted::Feet);
        let named = words[..verb].windows(2).rfind(|pair| pair[0] == "in");
        place.dimension = named.map(|pair| dimension(pair[1]));
        match words[verb] {
            "setblock" => (place.point.pasted, place.block) = (Some(Pasted::Block), block(rest)),
            "summon" => Fields::read(data)
                .into_iter()
                .for_each(|data| add_entity(&data, &mut place)),
            _ => place.angles = rest.get(..2).and_then(angles),
        }
        place
    }))
}

fn block(words: &[&str]) -> Option<Block> {
    let text = words.join(" ");
    let (id, state) = text.split_once('[').unwrap_or((words.first()?, ""));
    let state = Fields::read(state).into_iter().flat_map(|fields| fields.0);
    Some(Block {
        id: id.to_owned(),
        state: state
            .map(|(key, value)| (key.into(), value.into()))
            .collect(),
    })
}

fn angles(words: &[&str]) -> Option<Angles> {
    let [yaw, pitch, _] = Coordinates::from_words(words).ok()?.values;
    Some(Angles { yaw, pitch })
}

fn add_entity(data: &Fields, place: &mut Place) {
    place.angles = data.list("Rotation").and_then(|words| angles(&words));
    let motion = data
        .list("Motion")
        .and_then(|words| Coordinates::from_words(&words).ok());
    let mut motion = motion.unwrap_or_default().values;
    // An entity on the ground keeps one tick of gravity in its motion, and never falls by it.
    if data.get("OnGround") == Some("1b") {
        motion[1] = motion[1].max(0.0);
    }
    place.motion = (motion != [0.0; 3]).then_some(motion);
}

/// What `/data get` answers: an entity's `Pos`, or all the data of an entity or a block.
fn data(line: &str) -> Option<Result<Place>> {
    let (subject, rest) = line.split_once(" has the following ")?;
    let (kind, value) = rest.split_once(" data: ")?;
    let fields = value.strip_prefix('{').and_then(Fields::read);
    let read = match fields.as_ref().and_then(|fields| fields.list("Pos")) {
        _ if kind == "block" => typed::plain(subject),
        Some(words) => Coordinates::from_words(&words).map(Place::from),
        None if value.starts_with('[') => typed::plain(value),
        None => Err(Error::new("the data has no `Pos`")),
    };
    Some(read.map(|mut place| {
        if kind == "block" {
            place.point.pasted = Some(Pasted::Block);
            return place;
        }
        (place.name, place.point.pasted) = (subject.to_owned(), Some(Pasted::Feet));
        if let Some(fields) = fields {
            add_entity(&fields, &mut place);
            place.dimension = fields.get("Dimension").map(|id| dimension(&unquoted(id)));
        }
        place
    }))
}

/// Xaero's `waypoint:NAME:INITIALS:X:Y:Z:…` in a file, or `xaero-waypoint:…` in chat.
fn xaero(line: &str) -> Option<Result<Place>> {
    let (before, rest) = line.split_once("waypoint:")?;
    let fields: Vec<&str> = rest.split(':').collect();
    let point = Coordinates::from_words(fields.get(2..5)?);
    let restore = |text: &str| {
        if !before.ends_with("xaero-") {
            return text.replace("§§", ":");
        }
        let text = text.replace('-', "_").replace("^min^", "-");
        text.replace("^col^", ":").replace("^ast^", "*")
    };
    // A share ends in `Internal-overworld`, `Internal-the-nether-waypoints` or `Internal-dim%a$b`.
    let world = fields
        .last()
        .and_then(|last| last.get(9..).filter(|_| last.starts_with("Internal")));
    let world = world
        .and_then(|world| world.split(['/', ' ']).next())
        .map(|world| {
            let id = restore(world).replace("dim%", "").replace('$', ":");
            dimension(id.trim_end_matches("_waypoints"))
        });
    Some(point.map(|point| Place {
        name: restore(fields[0]),
        dimension: world,
        ..point.into()
    }))
}

/// A share such as `[x:105, y:72, z:-723, dim:0, name:Farm]`, a line of VoxelMap's `.points` file,
/// or JourneyMap's JSON.
fn waypoint(line: &str) -> Option<Result<Place>> {
    let bracketed = line
        .match_indices(['[', '{'])
        .take(4)
        .map(|(open, _)| open + 1);
    [0].into_iter().chain(bracketed).find_map(|start| {
        let outer = Fields::read(&line[start..])?;
        let nested = outer
            .get("pos")
            .and_then(|pos| Fields::read(pos.strip_prefix('{')?));
        let inner = nested.as_ref().unwrap_or(&outer);
        let words = [
            inner.get("x")?,
            inner.get("y").unwrap_or("~"),
            inner.get("z")?,
        ];
        let words = words.map(|word| word.trim_matches('"'));
        // Anything else around the numbers, such as a remark, makes it a typed line, unless it is JSON.
        let is_typed = !words.iter().all(|word| is_coordinate(word))
            || (start == 0 && outer.get("name").is_none());
        if is_typed && !line[..start].ends_with('{') {
            return None;
        }
        if ["vx", "vy", "vz", "velocity"]
            .iter()
            .any(|key| outer.get(key).is_some())
        {
            return Some(Err(Error::new(
                "a velocity is read only from the columns vx, vy and vz of a table",
            )));
        }
        let mut place = match Coordinates::from_words(&words) {
            Ok(point) => Place::from(point),
            Err(error) => return Some(Err(error)),
        };
        place.name = outer
            .get("name")
            .filter(|name| *name != "null")
            .map_or_else(
                || name_from(&[&line[..start]]),
                |name| {
                    unquoted(name)
                        .replace("~comma~", ",")
                        .replace("~colon~", ":")
                        .replace('﹐', ",")
                },
            );
        let shown_in = outer.list("dimensions").unwrap_or_default();
        let ids = shown_in
            .iter()
            .flat_map(|ids| ids.split('#'))
            .filter(|id| !id.is_empty());
        let ids: Vec<String> = ids.map(|id| dimension(&unquoted(id))).collect();
        let own = inner
            .get("dim")
            .or(inner.get("dimension"))
            .map(|id| dimension(&unquoted(id)));
        let listed = ids.iter().find(|id| *id == "overworld").or(ids.first());
        place.dimension = own.or(listed.cloned());
        // Both mods' files hold every point at the overworld's scale. Their shares do not, and
        // neither does the `pos` of JourneyMap 6.
        let is_file = nested.is_none() && !ids.is_empty() && !line[..start].ends_with('[');
        if is_file && place.dimension.as_deref() == Some("the_nether") {
            for axis in [0, 2] {
                place.point.values[axis] = (place.point.values[axis] / NETHER_SCALE).trunc();
            }
        }
        Some(Ok(place))
    })
}

/// `XYZ: 1.5 / 64.0 / 2.5`, `Block: 120 70 -340 [8 6 12]` or `Targeted Block: 120, 70, -340`.
fn debug_screen(line: &str) -> Option<Result<Place>> {
    let (label, rest) = line.split_once(": ")?;
    let pasted = match label {
        "XYZ" => Some(Pasted::Feet),
        "Block" => None,
        "Targeted Block" | "Targeted Fluid" | "Looking at block" => Some(Pasted::Block),
        "Chunk" | "Chunk-relative" | "Section-relative" | "Facing" => {
            return Some(Err(Error::new(
                "this line of F3 is no place; take `XYZ` or `Block`",
            )));
        }
        _ => return None,
    };
    let numbers = rest.split('[').next().unwrap_or(rest);
    Some(typed::plain(numbers).map(|mut place| {
        place.point.pasted = pasted;
        place
    }))
}
