//! `lobshot missile`, as its user runs it.

use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;

fn missile(words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lobshot"));
    command
        .arg("missile")
        .args(words.split(' '))
        .env_remove("PORT");
    command
}

fn printed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8(output.stdout).unwrap()
}

fn json(words: &str) -> Value {
    serde_json::from_str(&printed(missile(words).arg("--json"))).unwrap()
}

fn refusal(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    String::from_utf8(output.stderr).unwrap()
}

struct Server {
    process: Child,
    log: Lines<BufReader<ChildStdout>>,
    address: String,
}

impl Server {
    fn start(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut log = BufReader::new(process.stdout.take().unwrap()).lines();
        let address = log.next().unwrap().unwrap().replace("listening on ", "");
        Self {
            process,
            log,
            address,
        }
    }

    /// Reads the log up to the first line that holds `text`.
    #[cfg(unix)]
    fn await_line(&mut self, text: &str) {
        let found = self.log.by_ref().any(|line| line.unwrap().contains(text));
        assert!(found, "the log ended without {text:?}");
    }

    #[cfg(unix)]
    fn signal(&self, signal: &str) {
        printed(
            Command::new("sh")
                .arg("-c")
                .arg(format!("kill -{signal} {}", self.process.id())),
        );
    }

    /// Gives the rest of the log.
    #[cfg(unix)]
    fn stop(&mut self, signal: &str) -> String {
        self.signal(signal);
        let log = self.log.by_ref().map(|line| line.unwrap() + "\n").collect();
        assert!(self.process.wait().unwrap().success());
        log
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn name_builds_shortens_and_prices() {
    let built = json("name --to -664,70,-22 --top --server 12");
    assert_eq!(built["name"], "m/12/coord?x=-664&y=70&z=-22&top=true");
    assert_eq!(
        (&built["cost"], &built["budget"]),
        (&650.into(), &744.into())
    );
    let long = json("name --entity player --near -1664,70,-2200 --climb 12 --warhead blank");
    assert_eq!(
        long["name"],
        "m/00/e?e=player&x=-1664&y=70&z=-2200&c=12&w=b"
    );
    let checked = printed(&mut missile("name m/31/e?t"));
    assert!(
        checked.starts_with("m/31/entity?top=true\n") && checked.contains("7 large-ball stars")
    );
    let block = printed(missile("name --to").arg("/setblock 10 63 -5 minecraft:stone"));
    assert!(
        block.starts_with("m/00/coord?x=10.5&y=64&z=-4.5\n"),
        "{block}"
    );
}

#[test]
fn sim_takes_a_rockets_name_or_a_scenario_and_repeats_itself() {
    let words = "sim m/01/c?x=-500&y=10&z=90&t -n 50 --from -420,11.6,90 --late 10% --seed 4";
    let row = json(words);
    assert!(row["steep_hit_rate"].as_f64().unwrap() > 0.85);
    assert_eq!(
        (&row["setup"]["late_share"], &row),
        (&0.1.into(), &json(words))
    );
    let noisy = json("sim sprinting -n 50 --seeker-noise 3 --distance 100-120");
    assert!(noisy["hit_rate"].as_f64().unwrap() < 0.8);
    assert_eq!(
        printed(&mut missile("sim all -n 2 --format csv"))
            .lines()
            .count(),
        15
    );
}

#[test]
fn a_rocket_can_be_flown_in_another_scenarios_world() {
    let rate = |words: &str| json(&format!("sim {words} -n 50"))["hit_rate"].as_f64();
    assert_eq!(rate("e?e=player --scenario elytra"), rate("elytra"));
    // Coordinates do not follow a target that flies off.
    assert_eq!(rate("c?x=0&y=64&z=0 --scenario elytra"), Some(0.0));
}

#[test]
fn a_span_is_one_number_or_two_of_either_sign() {
    for (text, ends) in [
        ("45", [45.0, 45.0]),
        ("-5", [-5.0, -5.0]),
        ("-5-12", [-5.0, 12.0]),
        ("-5--2", [-5.0, -2.0]),
    ] {
        let row = json(&format!("sim coord -n 1 --aim-above {text}"));
        assert_eq!(row["setup"]["aim_above_deg"], serde_json::json!(ends));
    }
}

#[test]
fn bad_input_is_named() {
    for (words, cause) in [
        ("name coord?x=1&y=2", "coord needs z="),
        ("name straight --top", "straight takes no top="),
        ("name --entity pig&top", "an entity id"),
        ("name --entity --server 100", "numbered 0 to 99"),
        (
            "name --entity Steve_99",
            "a kind of entity, not a player's name",
        ),
        ("name entity?ent=plyer", "Did you mean player?"),
        ("sim entity?ent=plyer", "Did you mean player?"),
        ("name --entity --from 0,64,0", "--from needs a place"),
        ("serve --server 100", "0..=99"),
        ("sim elytr", "The scenarios are coord, "),
        ("sim coord --late 10", "0.1 or 10%"),
        ("sim coord --thrust NaN", "the thrust must be from 0 to 4"),
        (
            "sim coord --distance 1001",
            "the distance must be from 1 to 1000",
        ),
        ("sim coord --flights 1000001", "1..=1000000"),
        ("sim coord --connect 127.0.0.1:port", "is not HOST:PORT"),
        ("serve --bind everywhere", "not an IP address"),
        (
            "replay Cargo.toml",
            "Cargo.toml: this is not a recorded flight",
        ),
    ] {
        let message = refusal(&mut missile(words));
        assert!(message.contains(cause), "{words}: {message}");
    }
}

#[test]
fn the_port_is_the_flag_or_else_the_variable() {
    let server = Server::start(missile("serve --port 0").env("PORT", "nonsense"));
    let port = server.address.strip_prefix("127.0.0.1:").unwrap();
    let taken = refusal(missile("serve").env("PORT", port));
    assert!(
        taken.contains(&format!("cannot serve on {}", server.address)),
        "{taken}"
    );
    assert!(refusal(missile("serve").env("PORT", "nonsense")).contains("the variable PORT"));
}

#[cfg(unix)]
#[test]
fn a_served_flight_equals_a_simulated_one_and_can_be_replayed() {
    for signal in ["INT", "TERM"] {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Server::start(missile("serve --port 0 --record").arg(folder.path()));
        let words = "sim standing-top -n 3 --late 0.1";
        let remote = json(&format!(
            "{words} --connect {} --reply-wait 60000",
            server.address
        ));
        assert_eq!(remote, json(words));

        let log = server.stop(signal);
        let port = server.address.replace("127.0.0.1:", "");
        assert!(
            log.contains(&format!("MC_MISSILE_GUIDANCE_PORT={port}\n")),
            "{log}"
        );
        assert_eq!(log.matches("blocks from its target").count(), 3);
        assert!(log.ends_with("stopped\n"));

        let recording = folder
            .path()
            .read_dir()
            .unwrap()
            .next()
            .unwrap()
            .unwrap()
            .path();
        let plot = folder.path().join("flight.svg");
        let replay = printed(missile("replay").arg(recording).arg("--plot").arg(&plot));
        assert!(replay.ends_with("blocks from its target\n"), "{replay}");
        assert!(
            std::fs::read_to_string(plot)
                .unwrap()
                .contains("entity?ent=player&amp;top=true")
        );
    }
}

/// The hit rate of a `sim`, and its warnings.
fn simulated(words: &str) -> (f64, String) {
    let output = missile(&format!("sim {words} -n 40 --json"))
        .output()
        .unwrap();
    let row: Value = serde_json::from_slice(&output.stdout).unwrap();
    (
        row["hit_rate"].as_f64().unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn sim_says_what_keeps_a_rocket_from_its_work() {
    for (words, hits, warning) in [
        (
            "entity?ent=player --budget 744",
            true,
            "the warhead becomes a blank",
        ),
        (
            "entity?ent=player --budget 200",
            false,
            "has no seeker and is disarmed",
        ),
        (
            "entity?ent=pig --against sprinting",
            false,
            "the kind pig never locks on a player",
        ),
        (
            "entity?ent=pig --scenario standing",
            false,
            "the kind pig never locks on a player",
        ),
        (
            "standing --distance 210",
            false,
            "the seeker locks only within 200 blocks",
        ),
        ("coord --distance 340", false, "beyond the motor's reach"),
        (
            "coord --distance 250",
            true,
            "hangs in the air about 160 blocks",
        ),
        (
            "coord --distance 260 --simulation-distance 10",
            false,
            "100.0% of the rockets hung in the air",
        ),
    ] {
        let (rate, warnings) = simulated(words);
        assert!(
            if hits { rate > 0.9 } else { rate == 0.0 },
            "{words}: {rate}"
        );
        assert!(warnings.contains(warning), "{words}: {warnings}");
    }
    for words in [
        "entity?ent=pig",
        "entity?ent=alexsmobs:crow",
        "coord --distance 250 --simulation-distance 16",
        // The target keeps the far half of the way ticking.
        "standing --distance 190 --simulation-distance 6",
    ] {
        let (rate, warnings) = simulated(words);
        assert!(
            rate > 0.9 && warnings.is_empty(),
            "{words}: {rate}, {warnings}"
        );
    }
}

#[test]
fn name_says_the_same_beforehand() {
    let warnings = |words: &str| json(&format!("name {words}"))["warnings"].to_string();
    assert!(warnings("--entity player --budget 744").contains("the warhead becomes a blank"));
    assert!(warnings("--to 340,64,0 --from 0,64,0").contains("beyond the motor's reach"));
    assert!(warnings("--to 5,64,0 --from 0,64,0").contains("within 12 blocks"));
    assert!(warnings("--to 0,600,0 --from 0,64,0").contains("cannot climb that high"));
    assert!(warnings("--to 250,64,0 --from 0,64,0").contains("simulation-distance"));
    assert_eq!(
        warnings("--to 5100,64,0 --from 5000,64,0 --budget 744"),
        "[]"
    );
    assert!(printed(&mut missile("name --to 250,64,0")).contains("simulation-distance"));
}

/// Only Linux has a second loopback address, which here stands in for a container's.
#[cfg(target_os = "linux")]
#[test]
fn the_manual_shows_the_variables_that_serve_prints() {
    let manual = include_str!("../../../docs/missile.md");
    let recipe = include_str!("../../lobshot-missile-server/container/Dockerfile");
    let log_of = |address: &str| {
        let mut server = Server::start(&mut missile(&format!(
            "serve --port 0 --server 10 --bind {address}"
        )));
        let port = server.address.replace(&format!("{address}:"), "");
        server.stop("TERM").replace(&port, "42069")
    };
    for line in log_of("127.0.0.1")
        .lines()
        .filter(|line| *line != "stopped")
    {
        assert!(manual.contains(&format!("{line}\n")), "{line}");
    }
    let log = log_of("127.0.0.2");
    let variables: Vec<_> = log
        .lines()
        .filter_map(|line| line.strip_prefix("  export "))
        .collect();
    assert_eq!(variables.len(), 4);
    assert!(manual.contains(&variables.join("\n")), "{log}");
    assert!(
        variables
            .iter()
            .all(|line| recipe.contains(line.split('=').next().unwrap()))
    );
}

#[cfg(unix)]
mod under_strain {
    use std::net::TcpStream;
    use std::time::{Duration, Instant};

    use super::*;

    /// `lobshot missile` in a shell that has first run `limits`.
    fn limited(limits: &str, words: &str) -> Command {
        let mut command = Command::new("sh");
        let script = format!("{limits}; exec \"$0\" missile {words} \"$@\"");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_lobshot")]);
        command
    }

    /// No reply may be missing, or `sim` would warn.
    fn fly(server: &Server, words: &str) -> Value {
        let words = format!(
            "sim {words} --connect {} --reply-wait 30000 --json",
            server.address
        );
        let output = missile(&words).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    #[test]
    fn a_full_log_pipe_delays_neither_replies_nor_stopping() {
        let mut server = Server::start(&mut missile("serve --port 0"));
        // Each of these rockets logs over 400 bytes, which nobody reads, and a pipe holds 64 KiB.
        fly(&server, &format!("{} -n 300", "x".repeat(250)));
        assert_eq!(fly(&server, "coord -n 2")["hit_rate"], 1.0);
        server.signal("TERM");
        let deadline = Instant::now() + Duration::from_secs(30);
        while server.process.try_wait().unwrap().is_none() {
            assert!(Instant::now() < deadline, "it has not stopped");
            std::thread::sleep(Duration::from_millis(50));
        }
        assert!(server.process.wait().unwrap().success());
        let mut log = server.log.by_ref().map_while(Result::ok);
        assert!(log.all(|line| line != "stopped"), "the pipe was not full");
    }

    #[test]
    fn out_of_file_descriptors_it_waits_says_so_and_drops_silent_connections() {
        let mut server = Server::start(&mut limited("ulimit -n 256", "serve --port 0"));
        let silent: Vec<_> = (0..260)
            .map(|_| TcpStream::connect(&server.address).unwrap())
            .collect();
        server.await_line("cannot accept a connection, and waits");
        server.await_line("which was idle for 5s");
        assert_eq!(fly(&server, "coord -n 2")["hit_rate"], 1.0);
        #[cfg(target_os = "linux")]
        {
            let stat =
                std::fs::read_to_string(format!("/proc/{}/stat", server.process.id())).unwrap();
            let busy = stat
                .split(' ')
                .skip(13)
                .take(2)
                .map(|field| field.parse::<u32>().unwrap());
            let hundredths: u32 = busy.sum();
            assert!(
                hundredths < 100,
                "it spun for {hundredths} hundredths of a second"
            );
        }
        drop(silent);
    }

    #[test]
    fn a_recording_that_cannot_be_written_leaves_no_file() {
        let folder = tempfile::tempdir().unwrap();
        // A limit on the size of files makes writes fail as a full disk does.
        let mut command = limited("trap '' XFSZ; ulimit -f 0", "serve --port 0 --record");
        let mut server = Server::start(command.arg(folder.path()));
        assert_eq!(fly(&server, "coord -n 2")["hit_rate"], 1.0);
        assert_eq!(server.stop("TERM").matches("is not recorded in").count(), 2);
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
