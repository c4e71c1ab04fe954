//! Accepts connections, and drops those that are not used.

use std::convert::Infallible;
use std::io::{self, ErrorKind, IoSlice};
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;
use tokio::time::{Instant, Sleep, sleep, sleep_until};
use tonic::transport::server::Connected;

use crate::server::Shared;

/// How long to wait before accepting again, when the system has refused a connection.
const RETRY: Duration = Duration::from_millis(100);
/// The least time between two complaints about that.
const COMPLAINT_INTERVAL: Duration = Duration::from_secs(10);

/// Sends each new connection to `accepted`, for as long as it is polled.
pub async fn accept(
    shared: &Arc<Shared>,
    listener: TcpListener,
    accepted: mpsc::Sender<io::Result<Connection>>,
) -> Infallible {
    let mut complained: Option<Instant> = None;
    loop {
        match listener.accept().await {
            Ok((socket, address)) => {
                // A socket that refuses this is already broken, and its first read says so.
                let _ = socket.set_nodelay(true);
                let _ = accepted
                    .send(Ok(Connection::new(shared.clone(), socket, address)))
                    .await;
            }
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset
                ) => {}
            // Out of file descriptors, every try fails at once until a connection closes.
            Err(error) => {
                if complained.is_none_or(|then| then.elapsed() > COMPLAINT_INTERVAL) {
                    complained = Some(Instant::now());
                    shared.log.line(format_args!(
                        "cannot accept a connection, and waits for others to close: {error}"
                    ));
                }
                sleep(RETRY).await;
            }
        }
    }
}

/// Whoever is at the other end of a connection. Each of its calls carries this.
pub struct Peer {
    pub address: SocketAddr,
    last_message: Mutex<Option<Instant>>,
}

impl Peer {
    /// Notes a call or a rocket's state, and tells whether it is the connection's first.
    pub fn note_message(&self) -> bool {
        self.last_message
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .replace(Instant::now())
            .is_none()
    }

    fn last_message(&self) -> Option<Instant> {
        *self
            .last_message
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

/// A socket that fails once it has been idle for too long, which makes tonic close it.
pub struct Connection {
    shared: Arc<Shared>,
    socket: TcpStream,
    peer: Arc<Peer>,
    opened: Instant,
    has_spoken: bool,
    timer: Pin<Box<Sleep>>,
}

impl Connection {
    fn new(shared: Arc<Shared>, socket: TcpStream, address: SocketAddr) -> Self {
        let (opened, last_message) = (Instant::now(), Mutex::new(None));
        Self {
            shared,
            socket,
            peer: Arc::new(Peer {
                address,
                last_message,
            }),
            opened,
            has_spoken: false,
            timer: Box::pin(sleep_until(opened)),
        }
    }

    /// Passes on the socket's `poll`, unless that waits and the connection has become idle.
    fn unless_idle<T>(
        &mut self,
        context: &mut Context<'_>,
        poll: Poll<io::Result<T>>,
    ) -> Poll<io::Result<T>> {
        if poll.is_ready() {
            return poll;
        }
        let limits = self.shared.limits;
        let allowed = if self.has_spoken {
            limits.idle_connection
        } else {
            limits.first_byte
        };
        // The timer is moved only when it fires, so that a busy connection does not pay for it.
        loop {
            ready!(self.timer.as_mut().poll(context));
            let deadline = self.peer.last_message().unwrap_or(self.opened) + allowed;
            if deadline <= Instant::now() {
                let address = self.peer.address;
                self.shared.log.line(format_args!(
                    "dropped the connection from {address}, which was idle for {allowed:?}"
                ));
                return Poll::Ready(Err(ErrorKind::TimedOut.into()));
            }
            self.timer
                .as_mut()
                .reset(deadline.min(Instant::now() + limits.idle_connection));
        }
    }
}

impl Connected for Connection {
    type ConnectInfo = Arc<Peer>;

    fn connect_info(&self) -> Arc<Peer> {
        self.peer.clone()
    }
}

impl AsyncRead for Connection {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let poll = Pin::new(&mut self.socket).poll_read(context, buffer);
        self.has_spoken |= poll.is_ready();
        self.unless_idle(context, poll)
    }
}

impl AsyncWrite for Connection {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let poll = Pin::new(&mut self.socket).poll_write_vectored(context, slices);
        self.unless_idle(context, poll)
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_shutdown(context)
    }
}
