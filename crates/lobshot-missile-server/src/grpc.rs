//! gRPC's framing, on the HTTP/2 streams of `h2`.
//!
//! The mod opens a stream for each rocket, and a volley opens them all in one tick. A general gRPC
//! stack gives each stream tasks, queues and buffers that cost several times what guiding it does.

use std::future::poll_fn;

use bytes::{BufMut, Bytes};
use h2::{Reason, RecvStream, SendStream};
use http::{HeaderMap, HeaderName, HeaderValue};
use prost::Message;

pub const GET_GUIDANCE: &str = "/mcmissile.guidance.Guidance/GetGuidance";
pub const HEALTH_CHECK: &str = "/mcmissile.guidance.Guidance/HealthCheck";

pub const CONTENT_TYPE: HeaderValue = HeaderValue::from_static("application/grpc");
pub static STATUS: HeaderName = HeaderName::from_static("grpc-status");
pub const OK: HeaderValue = HeaderValue::from_static("0");
pub const UNIMPLEMENTED: HeaderValue = HeaderValue::from_static("12");

/// Bytes that one connection may send ahead: several ticks of a thousand rockets.
pub const CONNECTION_WINDOW_BYTES: u32 = 4 << 20;
/// The most that a call's headers may take, in bytes.
pub const HEADER_BYTES: u32 = 16 << 10;

/// A message starts with one byte that says whether it is compressed, and four that give its length.
const PREFIX_BYTES: usize = 5;

/// Why no more messages can be read.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("a message is over the limit of {0} bytes")]
    TooLong(usize),
    #[error("a message is compressed")]
    Compressed,
    #[error("a message is cut short")]
    CutShort,
    #[error(transparent)]
    Malformed(#[from] prost::DecodeError),
    #[error(transparent)]
    Stream(#[from] h2::Error),
    #[error("the call ended with gRPC status {code}: {message}")]
    Failed { code: String, message: String },
}

/// Fails if `headers` end a call with any status but success.
pub fn check_status(headers: &HeaderMap) -> Result<(), ReadError> {
    let text = |value: Option<&HeaderValue>| {
        let text = value.and_then(|value| value.to_str().ok());
        text.unwrap_or("none given").to_owned()
    };
    match headers.get(&STATUS) {
        Some(code) if code != OK => Err(ReadError::Failed {
            code: text(Some(code)),
            message: text(headers.get("grpc-message")),
        }),
        _ => Ok(()),
    }
}

/// The messages that come on a stream.
pub struct Reader {
    stream: RecvStream,
    unread: Bytes,
    max_message_bytes: usize,
}

impl Reader {
    pub fn new(stream: RecvStream, max_message_bytes: usize) -> Self {
        Self {
            stream,
            unread: Bytes::new(),
            max_message_bytes,
        }
    }

    /// The next message, or `None` at the stream's end. Nothing is lost if this is cancelled.
    pub async fn next<M: Message + Default>(&mut self) -> Result<Option<M>, ReadError> {
        loop {
            if let Some(&[compressed, ref length @ ..]) = self.unread.first_chunk::<PREFIX_BYTES>()
            {
                let length = u32::from_be_bytes(*length) as usize;
                if compressed != 0 {
                    return Err(ReadError::Compressed);
                }
                if length > self.max_message_bytes {
                    return Err(ReadError::TooLong(self.max_message_bytes));
                }
                if self.unread.len() - PREFIX_BYTES >= length {
                    let framed = self.unread.split_to(PREFIX_BYTES + length);
                    return Ok(Some(M::decode(&framed[PREFIX_BYTES..])?));
                }
            }
            let Some(data) = self.stream.data().await.transpose()? else {
                if let Some(trailers) = self.stream.trailers().await? {
                    check_status(&trailers)?;
                }
                return self
                    .unread
                    .is_empty()
                    .then_some(None)
                    .ok_or(ReadError::CutShort);
            };
            self.stream.flow_control().release_capacity(data.len())?;
            self.unread = if self.unread.is_empty() {
                data
            } else {
                [&self.unread[..], &data[..]].concat().into()
            };
        }
    }
}

/// The messages that go out on a stream.
pub struct Writer(pub SendStream<Bytes>);

impl Writer {
    /// Waits while the peer leaves earlier messages unread.
    pub async fn ready(&mut self) -> Result<(), h2::Error> {
        self.0.reserve_capacity(1);
        while self.0.capacity() == 0 {
            let capacity = poll_fn(|context| self.0.poll_capacity(context)).await;
            capacity.ok_or(Reason::STREAM_CLOSED)??;
        }
        Ok(())
    }

    /// Queues `message`, whether or not the peer is ready for it.
    pub fn send(&mut self, message: &impl Message) -> Result<(), h2::Error> {
        let length = message.encoded_len();
        let mut framed = Vec::with_capacity(PREFIX_BYTES + length);
        framed.put_u8(0);
        framed.put_u32(length as u32);
        message
            .encode(&mut framed)
            .expect("a vector grows as needed");
        self.0.send_data(framed.into(), false)
    }

    /// Ends a client's messages.
    pub fn close(&mut self) -> Result<(), h2::Error> {
        self.0.send_data(Bytes::new(), true)
    }

    /// Ends a server's messages, and with them the call.
    pub fn succeed(&mut self) -> Result<(), h2::Error> {
        self.0
            .send_trailers(HeaderMap::from_iter([(STATUS.clone(), OK)]))
    }
}
