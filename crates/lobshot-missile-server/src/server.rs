//! Starting and stopping.

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use lobshot_missile::{Name, Program};
use tokio::sync::{Semaphore, watch};
use tonic::transport::server::TcpIncoming;

use crate::log::{Log, Writer};
use crate::proto::guidance_server::GuidanceServer;
use crate::recorder::Recorder;
use crate::stream::Service;

/// The port of the mod's own examples.
pub const DEFAULT_PORT: u16 = 42069;

/// How long a stopping server waits for its last replies to leave, and again for its log.
const FAREWELL: Duration = Duration::from_secs(2);
/// How often a quiet connection is asked whether its peer is still there.
const PING_INTERVAL: Duration = Duration::from_secs(60);
/// Bytes that one stream may send ahead: some hundreds of states.
const STREAM_WINDOW_BYTES: u32 = 65_535;

/// What one peer can take of the server. A rocket that passes a limit is disarmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Rockets in the air at once.
    pub streams: u32,
    /// The size of one message, in bytes. A state takes about 200.
    pub message_bytes: usize,
    /// How long a stream may be silent, or leave its replies unread.
    pub idle: Duration,
    /// States in one stream. The mod sends at most 201.
    pub states: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            streams: 1024,
            message_bytes: 4096,
            idle: Duration::from_secs(30),
            states: 400,
        }
    }
}

/// Gives the program for a rocket's name, or says what is wrong with the name.
type Programs = Box<dyn Fn(&str) -> Result<Box<dyn Program>, String> + Send + Sync>;

/// What all streams share.
pub(crate) struct Shared {
    pub limits: Limits,
    pub programs: Programs,
    pub recorder: Option<Recorder>,
    pub log: Log,
    /// One permit for each rocket that may still be launched.
    pub room: Arc<Semaphore>,
    pub stopping: watch::Sender<bool>,
}

/// A guidance server that holds its port, and is ready to [`run`](Self::run).
pub struct Server {
    listener: TcpListener,
    limits: Limits,
    programs: Programs,
    recorder: Option<Recorder>,
    writer: Writer,
}

impl Server {
    /// Takes the port at `address`; port 0 is any free one. The server flies lobshot's programs
    /// and logs to standard output.
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        Ok(Self {
            listener: TcpListener::bind(address)?,
            limits: Limits::default(),
            programs: Box::new(|name| match name.parse::<Name>() {
                Ok(name) => Ok(name.program()),
                Err(error) => Err(error.to_string()),
            }),
            recorder: None,
            // Rockets matter more than a log that nobody reads.
            writer: Box::new(|line| drop(writeln!(io::stdout(), "{line}"))),
        })
    }

    /// Where it listens.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Adds programs of your own. `programs` gets each rocket's name, without its prefix; where it
    /// gives `None`, the name is looked up as before.
    #[must_use]
    pub fn programs(
        mut self,
        programs: impl Fn(&str) -> Option<Box<dyn Program>> + Send + Sync + 'static,
    ) -> Self {
        let others = self.programs;
        self.programs = Box::new(move |name| programs(name).map_or_else(|| others(name), Ok));
        self
    }

    /// Keeps each flight as a file in `folder`, which is made if need be.
    pub fn record(mut self, folder: impl Into<PathBuf>) -> io::Result<Self> {
        self.recorder = Some(Recorder::new(folder.into())?);
        Ok(self)
    }

    /// Replaces the default limits.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Hands each line of the log to `write`. No line holds a control character.
    #[must_use]
    pub fn log(mut self, write: impl FnMut(&str) + Send + 'static) -> Self {
        self.writer = Box::new(write);
        self
    }

    /// Serves on this thread until SIGINT or SIGTERM.
    pub fn run(self) -> io::Result<()> {
        // A reply takes microseconds, so one thread serves every rocket of a Minecraft server.
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        runtime.block_on(async { self.serve(stop_signal()?).await })
    }

    /// Serves in the caller's Tokio runtime until `stop` ends. Rockets still in the air are then
    /// disarmed and recorded.
    pub async fn serve(self, stop: impl Future<Output = ()>) -> io::Result<()> {
        let (log, drained) = Log::start(self.writer);
        greet(&log, self.listener.local_addr()?);
        self.listener.set_nonblocking(true)?;
        let incoming = TcpIncoming::from(tokio::net::TcpListener::from_std(self.listener)?);
        let shared = Arc::new(Shared {
            limits: self.limits,
            programs: self.programs,
            recorder: self.recorder,
            log,
            room: Arc::new(Semaphore::new(self.limits.streams as usize)),
            stopping: watch::Sender::new(false),
        });
        let outcome = listen(shared, incoming.with_nodelay(Some(true)), stop).await;
        let _ = tokio::time::timeout(FAREWELL, drained).await;
        outcome
    }
}

async fn listen(
    shared: Arc<Shared>,
    incoming: TcpIncoming,
    stop: impl Future<Output = ()>,
) -> io::Result<()> {
    let service = GuidanceServer::new(Service(shared.clone()))
        .max_decoding_message_size(shared.limits.message_bytes);
    let serving = tonic::transport::Server::builder()
        // HTTP/2 allows more streams than the limit, so that one rocket too many is told to disarm
        // instead of being kept waiting.
        .max_concurrent_streams(shared.limits.streams.saturating_mul(2).max(100))
        .initial_stream_window_size(STREAM_WINDOW_BYTES)
        .http2_keepalive_interval(Some(PING_INTERVAL))
        .serve_with_incoming_shutdown(service, incoming, shared.stopped());
    let deadline = async {
        stop.await;
        shared.stopping.send_replace(true);
        tokio::time::sleep(FAREWELL).await;
    };
    tokio::select! {
        served = serving => served.map_err(io::Error::other)?,
        () = deadline => {}
    }
    // A rocket gives its permit back once its recording is written.
    let _ = shared.room.acquire_many(shared.limits.streams).await;
    shared.log.line("stopped");
    Ok(())
}

impl Shared {
    /// Ends when the server is told to stop.
    pub async fn stopped(&self) {
        let _ = self
            .stopping
            .subscribe()
            .wait_for(|&stopping| stopping)
            .await;
    }
}

fn greet(log: &Log, address: SocketAddr) {
    log.line(format_args!("listening on {address}"));
    log.line("start the Minecraft server with:");
    log.line(format_args!(
        "  MC_MISSILE_GUIDANCE_PORT={}",
        address.port()
    ));
    // The mod's localhost is this one address.
    let is_localhost = address.ip() == Ipv4Addr::LOCALHOST;
    if is_localhost || address.ip().is_unspecified() {
        log.line("  MC_MISSILE_LOCALHOST_GUIDANCE_CONTROL=true");
    }
    if is_localhost {
        return;
    }
    if address.ip().is_unspecified() {
        log.line("or, on another host, with the same port and:");
    }
    log.line("  MC_MISSILE_LOCALHOST_GUIDANCE_CONTROL=false");
    log.line(
        "  MC_MISSILE_GUIDANCE_CONTROL_ADDRESS_PREFIX=<this host's name, less the NN of m/NN/>",
    );
    log.line("warning: the protocol has no authentication; let only the Minecraft server reach this port");
}

/// Listens from the call on, so that a signal right after the greeting is not missed.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
