//! Accepts connections, hands on their calls, and drops those that are not used.

use std::convert::Infallible;
use std::io::ErrorKind;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio::task::coop::consume_budget;
use tokio::time::{Instant, sleep, timeout};

use crate::grpc::{CONNECTION_WINDOW_BYTES, HEADER_BYTES};
use crate::server::Shared;
use crate::stream::answer_call;

/// Bytes of one stream's replies that may wait for a slow reader.
const REPLY_BACKLOG_BYTES: usize = 1024;
/// How long to wait before accepting again, when the system has refused a connection.
const RETRY: Duration = Duration::from_millis(100);
/// The least time between two complaints about that.
const COMPLAINT_INTERVAL: Duration = Duration::from_secs(10);

/// Serves each new connection in a task of `connections`, for as long as it is polled.
pub async fn accept(
    shared: &Arc<Shared>,
    listener: TcpListener,
    connections: &mut JoinSet<()>,
) -> Infallible {
    let mut complained: Option<Instant> = None;
    loop {
        match listener.accept().await {
            Ok((socket, address)) => {
                // A socket that refuses this is already broken, and its first read says so.
                let _ = socket.set_nodelay(true);
                while connections.try_join_next().is_some() {}
                connections.spawn(serve(shared.clone(), socket, address));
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

/// When a connection last brought a call or a rocket's state.
pub struct Activity(Mutex<Instant>);

impl Activity {
    pub fn note(&self, now: Instant) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = now;
    }

    fn last(&self) -> Instant {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

async fn serve(shared: Arc<Shared>, socket: TcpStream, address: SocketAddr) {
    if let Err(Idle(time)) = take_calls(&shared, socket, address).await {
        shared.log.line(format_args!(
            "dropped the connection from {address}, which was idle for {time:?}"
        ));
    }
}

/// A connection has not been used for this long.
struct Idle(Duration);

/// Ends when the connection does.
async fn take_calls(
    shared: &Arc<Shared>,
    socket: TcpStream,
    address: SocketAddr,
) -> Result<(), Idle> {
    let limits = shared.limits;
    let handshake = h2::server::Builder::new()
        // HTTP/2 allows more streams than the limit, so that one rocket too many is told to disarm
        // instead of being kept waiting.
        .max_concurrent_streams(limits.streams.saturating_mul(2).max(100))
        .initial_connection_window_size(CONNECTION_WINDOW_BYTES)
        .max_header_list_size(HEADER_BYTES)
        .max_send_buffer_size(REPLY_BACKLOG_BYTES)
        .handshake(socket);
    let mut stopped = pin!(shared.stopped());
    let mut connection = tokio::select! {
        opened = timeout(limits.first_byte, handshake) => match opened {
            Ok(Ok(connection)) => connection,
            Ok(Err(_)) => return Ok(()),
            Err(_) => return Err(Idle(limits.first_byte)),
        },
        () = &mut stopped => return Ok(()),
    };
    let activity = Arc::new(Activity(Mutex::new(Instant::now())));
    let mut idle = pin!(sleep(limits.idle_connection));
    let (mut has_called, mut is_stopping) = (false, false);
    loop {
        tokio::select! {
            biased;
            () = &mut stopped, if !is_stopping => {
                is_stopping = true;
                connection.graceful_shutdown();
            }
            call = connection.accept() => {
                let Some(Ok((request, respond))) = call else { return Ok(()) };
                if !std::mem::replace(&mut has_called, true) {
                    shared.log.line(format_args!("the mod has connected from {address}"));
                }
                activity.note(Instant::now());
                // A call fails only if its peer is gone, and then there is nobody to tell.
                let _ = answer_call(shared, &activity, request, respond);
                // The first rockets of a volley are answered while the last are still being accepted.
                consume_budget().await;
            }
            // The timer is moved only when it fires, so that a busy connection does not pay for it.
            () = &mut idle => {
                let left = limits.idle_connection.checked_sub(activity.last().elapsed());
                idle.set(sleep(left.ok_or(Idle(limits.idle_connection))?));
            }
        }
    }
}
