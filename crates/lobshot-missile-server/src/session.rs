//! One rocket, from launch to its last line in the log.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use lobshot_missile::recording::{End, Header, Recording, Step};
use lobshot_missile::{DVec3, Disarm, Ending, LIFETIME_TICKS, Pilot, Reply, State, chunks_apart};

use crate::convert::{read_state, write_reply};
use crate::proto::{ControlInput, Missile, MissileState};
use crate::server::Shared;

/// Characters of a rocket's name that the log shows. An anvil gives fewer.
const SHOWN_CHARACTERS: usize = 80;
/// The least simulation distance that a Minecraft server can have, in chunks.
const MIN_SIMULATION_DISTANCE: u32 = 3;

pub struct Session<'a> {
    shared: &'a Shared,
    header: Option<Header>,
    pilot: Option<Pilot>,
    launch_point: Option<DVec3>,
    /// Why the rocket is disarmed, once it is.
    disarmed: Option<String>,
    /// Every step if flights are recorded, and otherwise the last.
    steps: Vec<Step>,
    last_reply_id: i32,
}

impl<'a> Session<'a> {
    pub fn new(shared: &'a Shared) -> Self {
        Self {
            shared,
            header: None,
            pilot: None,
            launch_point: None,
            disarmed: None,
            steps: Vec::new(),
            last_reply_id: 0,
        }
    }

    pub fn answer(&mut self, message: &MissileState) -> ControlInput {
        let state = read_state(message).filter(State::is_sound);
        let steered = match self.disarmed {
            Some(_) => Ok(Reply::disarming()),
            // A player's own program may panic, and its rocket must not fly on unguided.
            None => catch_unwind(AssertUnwindSafe(|| {
                self.steer(message.missile.as_ref(), state)
            }))
            .unwrap_or_else(|_| Err("its program panicked".into())),
        };
        let reply = steered.unwrap_or_else(|why| {
            self.log(format_args!("disarmed at tick {}: {why}", message.time));
            (self.disarmed, self.pilot) = (Some(why), None);
            Reply::disarming()
        });
        if let Some(state) = state {
            self.launch_point.get_or_insert(state.position);
            if self.shared.recorder.is_none() {
                self.steps.clear();
            }
            let (reply, target) = (reply.clone(), self.pilot.as_ref().and_then(Pilot::target));
            self.steps.push(Step {
                state,
                reply,
                target,
            });
        }
        self.numbered(reply)
    }

    /// The reply that ends a stream before its time.
    pub fn last_word(&mut self) -> ControlInput {
        self.numbered(Reply::disarming())
    }

    /// Says that no state has come for `silence`, and why that may be.
    pub fn explain_silence(&self, silence: Duration) -> String {
        let mut why = format!("its stream was silent for {silence:?}");
        if let Some((launch, last)) = self.launch_point.zip(self.steps.last())
            && chunks_apart(launch, last.state.position) > MIN_SIMULATION_DISTANCE
        {
            why += &format!(
                ", {:.0} blocks from its launch; it probably hangs in the air beyond the simulation distance, \
                 so raise simulation-distance in server.properties",
                (last.state.position - launch).with_y(0.0).length()
            );
        }
        why
    }

    /// Logs the end of the flight. `outcome` says why the stream broke off, if it did.
    pub fn finish(mut self, outcome: Result<(), String>) -> Option<Recording> {
        let (ending, reason) = match (self.disarmed.take(), outcome) {
            (Some(why), _) => (Ending::Disarmed, Some(why)),
            (None, Err(why)) => {
                self.log(format_args!("dropped: {why}"));
                (Ending::Dropped, Some(why))
            }
            // The mod's last message has no position, but a rocket bursts where it last reported.
            (None, Ok(())) => match self.steps.last()? {
                last if last.reply.explode => (Ending::Burst, None),
                last if last.state.tick >= LIFETIME_TICKS => (Ending::Expired, None),
                _ => (Ending::Impact, None),
            },
        };
        let recording = Recording {
            header: self.header.clone()?,
            steps: std::mem::take(&mut self.steps),
            end: End { ending, reason },
        };
        self.log_burst(&recording);
        Some(recording)
    }

    fn steer(&mut self, missile: Option<&Missile>, state: Option<State>) -> Result<Reply, String> {
        let missile = missile.ok_or("its state has no `missile`")?;
        let pilot = match &mut self.pilot {
            Some(pilot) => pilot,
            None => {
                let pilot = self.launch(missile, state)?;
                self.pilot.insert(pilot)
            }
        };
        let reply = pilot.reply(&state.ok_or_else(|| Disarm::BadState.to_string())?);
        pilot
            .disarmed()
            .map_or(Ok(reply), |why| Err(why.to_string()))
    }

    fn launch(&mut self, missile: &Missile, state: Option<State>) -> Result<Pilot, String> {
        let budget = missile.budget.try_into().unwrap_or(0);
        self.header = Some(Header::new(&missile.name, missile.id, budget));
        let pilot =
            (self.shared.programs)(&missile.name).map(|program| Pilot::new(program, budget));

        let name: String = missile.name.chars().take(SHOWN_CHARACTERS).collect();
        let mut line = format!("launched as {name:?}");
        if let Some(state) = state {
            line += &format!(" from {}", point(state.position));
        }
        if let Ok(pilot) = &pilot {
            line += &format!(" with a {}", pilot.hardware());
            line.extend(pilot.shortfall().map(|shortfall| format!("; {shortfall}")));
        }
        self.log(line);
        pilot
    }

    fn log_burst(&self, recording: &Recording) {
        let how = match recording.end.ending {
            Ending::Burst => "on command",
            Ending::Expired => "at the end of its life",
            Ending::Impact => "on impact",
            _ => return,
        };
        let Some(Step { state, .. }) = recording.steps.last() else {
            return;
        };
        let miss = recording.flight().miss_in_words();
        let miss = miss.as_deref().unwrap_or("without a target");
        let (tick, place) = (state.tick, point(state.position));
        self.log(format_args!(
            "burst {miss}, {how}, at tick {tick} at {place}"
        ));
    }

    fn numbered(&mut self, reply: Reply) -> ControlInput {
        self.last_reply_id += 1;
        write_reply(reply, self.last_reply_id)
    }

    fn log(&self, what: impl Display) {
        match &self.header {
            Some(header) => self
                .shared
                .log
                .line(format_args!("rocket {} {what}", header.id)),
            None => self.shared.log.line(format_args!("a rocket {what}")),
        }
    }
}

fn point(at: DVec3) -> String {
    format!("{:.1},{:.1},{:.1}", at.x, at.y, at.z)
}
