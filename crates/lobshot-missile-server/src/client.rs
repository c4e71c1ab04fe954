//! Plays the mod against a guidance server.

use std::error::Error;
use std::time::Duration;

use lobshot_missile::range::Range;
use lobshot_missile::{Ending, Flight, Reply};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout, timeout_at};
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::transport::{Channel, Endpoint};
use tonic::{Status, Streaming};

use crate::convert::{read_reply, write_state};
use crate::proto::guidance_client::GuidanceClient;
use crate::proto::{ControlInput, Missile, MissileState};

/// How long a server may take to accept a connection or a stream, or to close one.
const PATIENCE: Duration = Duration::from_secs(10);

/// A guidance server cannot be reached, or has broken the protocol.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ConnectionError(String);

impl From<Status> for ConnectionError {
    fn from(status: Status) -> Self {
        Self(format!(
            "the server ended a stream with {:?}: {}",
            status.code(),
            status.message()
        ))
    }
}

/// How fast the mod is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    /// The least time from one state to the next: 50 ms in the game, and zero to go on at once.
    pub tick: Duration,
    /// How long to wait for a reply before the previous one is applied again.
    pub reply_wait: Duration,
    /// How many rockets are in the air at once.
    pub at_once: usize,
}

/// A flight that a server has guided.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RemoteFlight {
    /// Its number on the range.
    pub number: u64,
    /// What came of it.
    pub flight: Flight,
    /// For each state, the time until its reply; `None` where it did not come in time.
    pub latencies: Vec<Option<Duration>>,
}

/// One connection to a guidance server, which carries any number of rockets. Clones share it.
#[derive(Clone, Debug)]
struct Connection {
    client: GuidanceClient<Channel>,
}

impl Connection {
    async fn open(address: &str) -> Result<Self, ConnectionError> {
        let address = address.trim();
        let port = address
            .rsplit_once(':')
            .and_then(|(_, port)| port.parse::<u16>().ok());
        let endpoint = Endpoint::from_shared(format!("http://{address}"))
            .ok()
            .filter(|_| port.is_some());
        let endpoint =
            endpoint.ok_or_else(|| ConnectionError(format!("{address:?} is not HOST:PORT")))?;
        let channel = endpoint
            .connect_timeout(PATIENCE)
            .connect()
            .await
            .map_err(|error| {
                let causes =
                    std::iter::successors(Some(&error as &dyn Error), |&error| error.source());
                let cause = causes.last().unwrap_or(&error);
                ConnectionError(format!("cannot connect to {address}: {cause}"))
            })?;
        let client = GuidanceClient::new(channel);
        Ok(Self { client })
    }

    /// Flies flight `number` of `seed` on `range`, guided by the server.
    async fn fly(
        &self,
        range: &Range,
        seed: u64,
        number: u64,
        pace: Pace,
    ) -> Result<RemoteFlight, ConnectionError> {
        let missile = Missile {
            name: range.setup().name.clone(),
            id: (number % i32::MAX as u64) as i32,
            connection_id: 0,
            budget: range.setup().budget.try_into().unwrap_or(i32::MAX),
        };
        let mut trial = range.launch(seed, number);
        let (states, outgoing) = mpsc::unbounded_channel();
        // A server that has hung up takes no more states, and its rocket flies on all the same.
        let send = |state| drop(states.send(state));
        // Some servers say nothing at all before they have a state.
        let mut sent = Instant::now();
        send(write_state(trial.state(), &missile));
        let mut client = self.client.clone();
        let opened = timeout(
            PATIENCE,
            client.get_guidance(UnboundedReceiverStream::new(outgoing)),
        )
        .await;
        let opened = opened
            .map_err(|_| ConnectionError(format!("the server was silent for {PATIENCE:?}")))?;
        let mut replies = Replies {
            stream: opened?.into_inner(),
            owed: 0,
        };

        let mut latencies = Vec::new();
        let flight = loop {
            let reply = replies.newest(sent + pace.reply_wait).await?;
            latencies.push((replies.owed == 0).then(|| sent.elapsed()));
            if !pace.tick.is_zero() {
                sleep_until(sent + pace.tick).await;
            }
            if let Some(flight) = trial.tick(reply) {
                break flight;
            }
            sent = Instant::now();
            send(write_state(trial.state(), &missile));
        };

        let commanded = matches!(flight.ending, Ending::Burst | Ending::Disarmed);
        // Nothing destroys a rocket that hangs beyond the simulation distance.
        if flight.ending != Ending::Dropped {
            send(MissileState {
                missile: Some(missile),
                time: trial.state().tick.cast_signed() + i32::from(commanded),
                destroyed: true,
                ..MissileState::default()
            });
        }
        drop(states);
        replies.await_close().await?;
        Ok(RemoteFlight {
            number,
            flight,
            latencies,
        })
    }
}

struct Replies {
    stream: Streaming<ControlInput>,
    /// States that have not been answered yet.
    owed: u32,
}

impl Replies {
    /// The newest reply, once the state just sent is answered or the deadline has passed.
    async fn newest(&mut self, deadline: Instant) -> Result<Option<Reply>, Status> {
        self.owed += 1;
        let mut newest = None;
        while self.owed > 0
            && let Ok(message) = timeout_at(deadline, self.stream.message()).await
            && let Some(message) = message?
        {
            self.owed -= 1;
            newest = Some(read_reply(message));
        }
        Ok(newest)
    }

    async fn await_close(mut self) -> Result<(), ConnectionError> {
        let closed = timeout(PATIENCE, async {
            while let Ok(Some(_)) = self.stream.message().await {}
        });
        let open = || {
            ConnectionError(format!(
                "the server kept a destroyed rocket's stream open for {PATIENCE:?}"
            ))
        };
        closed.await.map_err(|_| open())
    }
}

/// Plays the mod: flies the first `flights` flights of `seed` on `range`, guided by the server at
/// `address`, and hands each to `landed` as it ends. Blocks until all have.
///
/// The address is `HOST:PORT`.
pub fn fly_remotely(
    address: &str,
    range: &Range,
    seed: u64,
    flights: u64,
    pace: Pace,
    mut landed: impl FnMut(RemoteFlight),
) -> Result<(), ConnectionError> {
    let failed = |error: &dyn Error| ConnectionError(error.to_string());
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build();
    runtime.map_err(|error| failed(&error))?.block_on(async {
        let connection = Connection::open(address).await?;
        let mut numbers = 0..flights;
        let mut flying = JoinSet::new();
        loop {
            for number in numbers.by_ref().take(pace.at_once.max(1) - flying.len()) {
                let (connection, range) = (connection.clone(), range.clone());
                flying.spawn(async move { connection.fly(&range, seed, number, pace).await });
            }
            match flying.join_next().await {
                Some(joined) => landed(joined.map_err(|error| failed(&error))??),
                None => return Ok(()),
            }
        }
    })
}
