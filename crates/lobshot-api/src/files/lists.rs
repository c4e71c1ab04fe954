//! Opens a list of targets, which may be a map mod's own file.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::Result;

/// The largest `WaypointData.dat`: room for some 30,000 waypoints.
const MAX_NBT_BYTES: u64 = 16 << 20;

/// JourneyMap 6 keeps all of a world's waypoints in one NBT file.
#[derive(Deserialize)]
struct WaypointData {
    waypoints: BTreeMap<String, Waypoint>,
}

#[derive(Deserialize, Serialize)]
struct Waypoint {
    name: String,
    pos: Position,
}

#[derive(Deserialize, Serialize)]
struct Position {
    x: i32,
    y: i32,
    z: i32,
    dimension: String,
}

/// As [`super::open`], but a `.dat` file comes out as text, with one waypoint to a line.
pub fn open(path: &Path) -> Result<(Box<dyn Read + Send>, Option<u64>)> {
    if path.extension().is_none_or(|ending| ending != "dat") || !path.is_file() {
        return super::open(path);
    }
    let mut start = [0; 3];
    // Every NBT file opens with a compound that has no name. Other `.dat` files are text.
    if super::open(path)?.0.read_exact(&mut start).is_err() || start != [10, 0, 0] {
        return super::open(path);
    }
    let data: WaypointData = crate::world::nbt::read(&super::read(path, MAX_NBT_BYTES)?)
        .map_err(|cause| super::error(path, format_args!("not JourneyMap's waypoints: {cause}")))?;
    let mut waypoints: Vec<Waypoint> = data.waypoints.into_values().collect();
    waypoints.sort_by(|a, b| a.name.cmp(&b.name));
    let line = |waypoint| serde_json::to_string(waypoint).unwrap_or_default() + "\n";
    let text: String = waypoints.iter().map(line).collect();
    Ok((Box::new(Cursor::new(text)), None))
}

/// The dimension of one of Xaero's files, which only its folder tells, as `dim%-1` does.
pub fn dimension(path: &Path) -> Option<String> {
    let path = std::path::absolute(path).ok()?;
    let id = path.parent()?.file_name()?.to_str()?.strip_prefix("dim%")?;
    Some(crate::place::dimension(
        &id.replace('$', ":").replace('%', "/"),
    ))
}
