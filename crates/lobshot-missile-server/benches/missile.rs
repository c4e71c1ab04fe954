//! The range's speed, and the latency and memory of the real `lobshot missile serve`.
//!
//! `cargo xtask bench missile` runs this with the binary's path in `LOBSHOT`.

use std::error::Error;
use std::hint::black_box;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use lobshot_missile::range::{Range, Scenario};
use lobshot_missile::{Choice, Law};
use lobshot_missile_server::{Pace, fly_remotely};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const ROCKETS: usize = 1000;
const PROMPT: Duration = Duration::from_millis(25);
const GAME_PACE: Pace = Pace {
    tick: Duration::from_millis(50),
    reply_wait: Duration::from_secs(5),
    at_once: ROCKETS,
};

fn main() -> Outcome {
    range_speed()?;
    let Some(binary) = std::env::var_os("LOBSHOT") else {
        println!("to measure the server too, run `cargo xtask bench missile`");
        return Ok(());
    };
    let server = Served::start(Command::new(binary))?;
    latency(&server)?;
    memory(&server)
}

fn range_speed() -> Outcome {
    const FLIGHTS: usize = 500;
    const ROUNDS: u32 = 3;
    println!("The range, flights a second on one core ({FLIGHTS}, each at its best of {ROUNDS}):");
    println!("  {:<16}{:>9}{:>12}", "scenario", "shipped", "turn limit");
    for &scenario in Scenario::ALL {
        let mut rates = [0.0_f64; 2];
        for (rate, turn_limit) in rates.iter_mut().zip([false, true]) {
            let mut setup = scenario.setup(Law::Predict);
            setup.turn_limit = turn_limit;
            let range = Range::new(setup)?;
            let mut best = [Duration::MAX; FLIGHTS];
            for _ in 0..ROUNDS {
                for (number, best) in (0..).zip(&mut best) {
                    let start = Instant::now();
                    black_box(range.fly(1, number));
                    *best = start.elapsed().min(*best);
                }
            }
            *rate = FLIGHTS as f64 / best.iter().sum::<Duration>().as_secs_f64();
        }
        println!("  {scenario:<16}{:>9.0}{:>12.0}", rates[0], rates[1]);
    }
    Ok(())
}

/// All rockets start in the same tick, as those of one Minecraft server do.
fn latency(server: &Served) -> Outcome {
    let range = Range::new(Scenario::Sprinting.setup(Law::Predict))?;
    let (mut latencies, mut opening) = (Vec::new(), Vec::new());
    fly_remotely(&server.address, &range, 1, 15_000, GAME_PACE, |landed| {
        let first = latencies.len();
        latencies.extend(
            landed
                .latencies
                .iter()
                .map(|took| took.unwrap_or(GAME_PACE.reply_wait)),
        );
        if landed.number < ROCKETS as u64 {
            opening.push(latencies[first]);
        }
    })?;
    latencies.sort_unstable();
    let at = |share: f64| latencies[((latencies.len() - 1) as f64 * share) as usize];
    let prompt = latencies.partition_point(|took| *took <= PROMPT);
    println!(
        "{ROCKETS} rockets at once, 20 ticks a second, {} replies:",
        latencies.len()
    );
    println!(
        "  median {:.2?}, 99% {:.2?}, 99.9% {:.2?}, slowest {:.2?}",
        at(0.5),
        at(0.99),
        at(0.999),
        at(1.0)
    );
    println!(
        "  {:.3}% within {PROMPT:?}",
        100.0 * prompt as f64 / latencies.len() as f64
    );
    println!(
        "  of the {} slower ones, {} opened the first {ROCKETS} streams of a cold server",
        latencies.len() - prompt,
        opening.iter().filter(|took| **took > PROMPT).count()
    );
    println!("  the server's peak memory: {}", server.memory("VmHWM:"));
    Ok(())
}

fn memory(server: &Served) -> Outcome {
    let range = Range::new(Scenario::Coord.setup(Law::Predict))?;
    let pace = Pace {
        tick: Duration::ZERO,
        ..GAME_PACE
    };
    println!("The server's memory, {ROCKETS} rockets at once as fast as they go:");
    let mut flown = 0;
    fly_remotely(&server.address, &range, 2, 20_000, pace, |_| {
        flown += 1;
        if flown == 1000 || flown % 10_000 == 0 {
            println!("  after {flown:>5} flights: {}", server.memory("VmRSS:"));
        }
    })?;
    Ok(())
}

struct Served {
    process: Child,
    address: String,
}

impl Served {
    fn start(mut lobshot: Command) -> Outcome<Self> {
        lobshot
            .args(["missile", "serve", "--port", "0"])
            .stdout(Stdio::piped());
        let mut process = lobshot.spawn()?;
        let mut log = BufReader::new(process.stdout.take().ok_or("no log")?).lines();
        let greeting = log.next().ok_or("the server did not start")??;
        let address = greeting.trim_start_matches("listening on ").into();
        std::thread::spawn(|| log.count());
        Ok(Self { process, address })
    }

    fn memory(&self, field: &str) -> String {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id()));
        let kibibytes = status.ok().and_then(|status| {
            let value = status.lines().find_map(|line| line.strip_prefix(field))?;
            value.trim_end_matches("kB").trim().parse::<f64>().ok()
        });
        kibibytes.map_or("known only on Linux".into(), |size| {
            format!("{:.1} MB", size * 1024e-6)
        })
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
