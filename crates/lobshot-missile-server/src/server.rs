//! Starting and stopping.

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use lobshot_missile::{Name, Program};
use tokio::sync::{Semaphore, watch};
use tokio::task::JoinSet;

use crate::connections::accept;
use crate::greeting::greeting;
use crate::log::{Log, Writer, standard_output};
use crate::recorder::Recorder;

/// The port of the mod's own examples.
pub const DEFAULT_PORT: u16 = 42069;

/// How long a stopping server waits for its last replies to leave, and again for its log.
const FAREWELL: Duration = Duration::from_secs(2);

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
    /// How long a new connection may take to send its first bytes, which open HTTP/2.
    pub first_byte: Duration,
    /// How long a connection may go without a call or a state. The mod calls every 30 seconds.
    pub idle_connection: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            streams: 1024,
            message_bytes: 4096,
            idle: Duration::from_secs(30),
            states: 400,
            first_byte: Duration::from_secs(5),
            idle_connection: Duration::from_secs(75),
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
    numbers: Vec<u8>,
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
            numbers: vec![0],
            limits: Limits::default(),
            programs: Box::new(|name| match name.parse::<Name>() {
                Ok(name) => Ok(name.program()),
                Err(error) => Err(error.to_string()),
            }),
            recorder: None,
            writer: standard_output()?,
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

    /// Sets the numbers NN of `m/NN/` that the log tells the player to give the mod. The default is 0.
    #[must_use]
    pub fn numbers(mut self, numbers: &[u8]) -> Self {
        self.numbers = numbers.into();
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
    pub fn log(mut self, mut write: impl FnMut(&str) + Send + 'static) -> Self {
        self.writer = Box::new(move |lines| lines.lines().for_each(&mut write));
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
        greeting(self.listener.local_addr()?, &self.numbers)
            .iter()
            .for_each(|line| log.line(line));
        self.listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        let shared = Arc::new(Shared {
            limits: self.limits,
            programs: self.programs,
            recorder: self.recorder,
            log,
            room: Arc::new(Semaphore::new(self.limits.streams as usize)),
            stopping: watch::Sender::new(false),
        });
        listen(shared, listener, stop).await;
        let _ = tokio::time::timeout(FAREWELL, drained).await;
        Ok(())
    }
}

async fn listen(
    shared: Arc<Shared>,
    listener: tokio::net::TcpListener,
    stop: impl Future<Output = ()>,
) {
    let mut connections = JoinSet::new();
    // Leaving this drops the listener, so that nobody connects to a server that is stopping.
    tokio::select! {
        () = stop => {}
        never = accept(&shared, listener, &mut connections) => match never {},
    }
    shared.stopping.send_replace(true);
    let closed = async { while connections.join_next().await.is_some() {} };
    let _ = tokio::time::timeout(FAREWELL, closed).await;
    connections.shutdown().await;
    // A rocket gives its permit back once its recording is written.
    let _ = shared.room.acquire_many(shared.limits.streams).await;
    shared.log.line("stopped");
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
