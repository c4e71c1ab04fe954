//! Plays the mod against a guidance server.

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use h2::client::{ResponseFuture, SendRequest};
use http::{HeaderValue, Method, Request, Uri, header};
use lobshot_missile::range::Range;
use lobshot_missile::{Ending, Flight, Reply};
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout, timeout_at};

use crate::convert::{read_reply, write_state};
use crate::grpc::{self, ReadError, Reader, Writer};
use crate::proto::{ControlInput, Missile, MissileState};

/// The most that a reply may take, in bytes. Its only long part is the name of a kind of entity.
const REPLY_BYTES: usize = 1 << 16;
/// Streams that are opened before the server has said how many it takes. HTTP/2 advises no fewer.
const FIRST_STREAMS: usize = 100;
/// How long a server may take to accept a connection or a stream, or to close one.
const PATIENCE: Duration = Duration::from_secs(10);

/// A guidance server cannot be reached, or has broken the protocol.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ConnectionError(String);

fn broken(cause: impl std::fmt::Display) -> ConnectionError {
    ConnectionError(format!("the server broke off a stream: {cause}"))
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
    calls: SendRequest<Bytes>,
    uri: Uri,
}

impl Connection {
    async fn open(address: &str) -> Result<Self, ConnectionError> {
        let address = address.trim();
        let uri = Uri::builder().scheme("http").authority(address);
        let uri = uri.path_and_query(grpc::GET_GUIDANCE).build().ok();
        let uri = uri
            .filter(|uri| uri.port().is_some())
            .ok_or_else(|| ConnectionError(format!("{address:?} is not HOST:PORT")))?;
        let connecting = async {
            let socket = timeout(PATIENCE, TcpStream::connect(address)).await??;
            socket.set_nodelay(true)?;
            let handshake = h2::client::Builder::new()
                .initial_max_send_streams(FIRST_STREAMS)
                .initial_connection_window_size(grpc::CONNECTION_WINDOW_BYTES)
                .max_header_list_size(grpc::HEADER_BYTES)
                .enable_push(false)
                .handshake(socket);
            Ok::<_, Box<dyn Error>>(handshake.await?)
        };
        let (calls, connection) = connecting
            .await
            .map_err(|cause| ConnectionError(format!("cannot connect to {address}: {cause}")))?;
        tokio::spawn(connection);
        Ok(Self { calls, uri })
    }

    /// Starts one rocket's call.
    fn call(&mut self) -> Result<(ResponseFuture, Writer), h2::Error> {
        let mut request = Request::new(());
        (*request.method_mut(), *request.uri_mut()) = (Method::POST, self.uri.clone());
        let headers = request.headers_mut();
        headers.insert(header::CONTENT_TYPE, grpc::CONTENT_TYPE);
        headers.insert(header::TE, HeaderValue::from_static("trailers"));
        let (response, states) = self.calls.send_request(request, false)?;
        Ok((response, Writer(states)))
    }

    /// Flies flight `number` of `seed` on `range`, guided by the server.
    async fn fly(
        mut self,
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
        let mut sent = Instant::now();
        let (response, mut states) = self.call().map_err(broken)?;
        // A server that has hung up takes no more states, and its rocket flies on all the same.
        let mut send = |state| drop(states.send(&state));
        // Some servers say nothing at all before they have a state.
        send(write_state(trial.state(), &missile));
        let mut replies = Replies::open(response).await?;

        let mut latencies = Vec::new();
        let flight = loop {
            let reply = replies
                .newest(sent + pace.reply_wait)
                .await
                .map_err(broken)?;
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
        drop(states.close());
        replies.await_close().await?;
        Ok(RemoteFlight {
            number,
            flight,
            latencies,
        })
    }
}

struct Replies {
    stream: Reader,
    /// States that have not been answered yet.
    owed: u32,
}

impl Replies {
    async fn open(response: ResponseFuture) -> Result<Self, ConnectionError> {
        let response = timeout(PATIENCE, response)
            .await
            .map_err(|_| ConnectionError(format!("the server was silent for {PATIENCE:?}")))?
            .map_err(broken)?;
        grpc::check_status(response.headers()).map_err(broken)?;
        if !response.status().is_success() {
            return Err(broken(format_args!("HTTP status {}", response.status())));
        }
        Ok(Self {
            stream: Reader::new(response.into_body(), REPLY_BYTES),
            owed: 0,
        })
    }

    /// The newest reply, once the state just sent is answered or the deadline has passed.
    async fn newest(&mut self, deadline: Instant) -> Result<Option<Reply>, ReadError> {
        self.owed += 1;
        let mut newest = None;
        while self.owed > 0
            && let Ok(message) = timeout_at(deadline, self.stream.next()).await
            && let Some(message) = message?
        {
            self.owed -= 1;
            newest = Some(read_reply(message));
        }
        Ok(newest)
    }

    async fn await_close(mut self) -> Result<(), ConnectionError> {
        let closed = timeout(PATIENCE, async {
            while let Ok(Some(_)) = self.stream.next::<ControlInput>().await {}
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
        let range = Arc::new(range.clone());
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
