//! The recorded-flight format.

use lobshot_missile::recording::{MOST_BYTES, Recording, RecordingError};
use lobshot_missile::{DVec3, Ending};

/// Version 1, which every later release must still read.
const TEXT: &str = r#"{"format":"lobshot-missile-flight","version":1,"name":"entity","id":7,"budget":1176}
{"state":{"tick":0,"position":[0.0,65.0,0.0],"velocity":[0.0,0.0,0.0],"pitch":5.0,"yaw":0.0,"sighting":"no_lock"},"reply":{"pitch_turn":7.0,"yaw_turn":0.0,"explode":false,"disarm":false,"hardware":{"warhead":"tnt","seeker":""}},"target":null}
{"state":{"tick":1,"position":[0.0,64.0,39.0],"velocity":[0.0,-1.0,5.0],"pitch":12.0,"yaw":0.0,"sighting":{"visible":{"position":[0.0,64.0,41.0],"velocity":[0.0,0.0,0.0]}}},"reply":{"pitch_turn":0.0,"yaw_turn":0.0,"explode":true,"disarm":false},"target":[0.0,64.0,41.0]}
{"ending":"burst","reason":null}
"#;

fn read(text: &str) -> Result<Recording, RecordingError> {
    text.parse()
}

#[test]
fn it_reads_and_writes_version_one() {
    let recording = read(TEXT).unwrap();
    assert_eq!(recording.to_string(), TEXT);
    let flight = recording.flight();
    assert_eq!(
        (flight.ending, flight.miss, flight.hit),
        (Ending::Burst, Some(2.0), true)
    );
    assert_eq!(flight.target_path, [DVec3::new(0.0, 64.0, 41.0); 2]);
}

#[test]
fn a_miss_is_measured_from_the_real_target_or_says_that_it_is_not() {
    let words = |text: &str| read(text).unwrap().flight().miss_in_words().unwrap();
    let mistaken = TEXT.replace(r#""target":[0.0,64.0,41.0]"#, r#""target":[0.0,64.0,40.0]"#);
    assert_eq!(words(&mistaken), "2.0 blocks from its target");
    let seen = r#"{"visible":{"position":[0.0,64.0,41.0],"velocity":[0.0,0.0,0.0]}}"#;
    let hidden = mistaken.replace(seen, r#""hidden""#);
    let believed = "1.0 blocks from where it believed its target to be";
    assert_eq!(words(&hidden), believed);
    assert_eq!(words(&hidden.replace("entity", "ground?y=64")), believed);
    assert_eq!(
        words(&hidden.replace("entity", "coord?x=0&y=64&z=40")),
        "1.0 blocks from its target"
    );
}

#[test]
fn an_editors_habits_change_nothing() {
    let clean = read(TEXT);
    assert_eq!(
        read(&format!("\u{feff}\n{}  ", TEXT.replace('\n', "\r\n\r\n"))),
        clean
    );
    assert_eq!(read(&TEXT.replace('\n', "\r")), clean);
}

#[test]
fn a_file_that_is_cut_short_keeps_its_whole_lines() {
    let recording = read(&TEXT[..TEXT.len() - 60]).unwrap();
    assert_eq!(
        (recording.steps.len(), recording.end.ending),
        (1, Ending::Dropped)
    );
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    assert_eq!(read(""), Err(RecordingError::NoHeader));
    assert_eq!(read("x,y,z"), Err(RecordingError::NoHeader));
    assert_eq!(
        read(r#"{"format":"lobshot-missile-flight","version":2}"#),
        Err(RecordingError::Newer(2))
    );
    assert_eq!(
        read(&" ".repeat(MOST_BYTES + 1)),
        Err(RecordingError::TooLong)
    );
    for (text, fault) in [
        (TEXT.replace("39.0", "1e300"), "line 3: a number is beyond"),
        (
            TEXT.replace("\"tick\":1,", ""),
            "line 3: missing field `tick`",
        ),
        (TEXT.replace("\"tick\":0,", "?"), "line 2: not JSON"),
        (TEXT.repeat(2), "line 5: the flight has already ended"),
    ] {
        let error = read(&text).unwrap_err().to_string();
        assert!(error.starts_with(fault), "{error}");
    }
}
