//! The gRPC service: one task for each rocket's stream, so that no rocket can harm another.

use std::sync::Arc;

use lobshot_missile::Reply;
use tokio::sync::mpsc;
use tokio::time::timeout;
use tokio_stream::wrappers::ReceiverStream;
use tonic::{Code, Request, Response, Status, Streaming};

use crate::connections::Peer;
use crate::convert::write_reply;
use crate::proto::guidance_server::Guidance;
use crate::proto::{ControlInput, HealthRequest, HealthResponse, MissileState};
use crate::server::Shared;
use crate::session::Session;

/// Replies that may wait for a slow reader.
const REPLY_BACKLOG: usize = 8;

type Replies = mpsc::Sender<Result<ControlInput, Status>>;

pub struct Service(pub Arc<Shared>);

impl Service {
    /// Notes a call, and logs the first of each connection.
    fn caller<T>(&self, request: &Request<T>) -> Result<Arc<Peer>, Status> {
        let peer = request.extensions().get::<Arc<Peer>>();
        let peer = peer.ok_or_else(|| Status::internal("the call came on no connection"))?;
        if peer.note_message() {
            self.0
                .log
                .line(format_args!("the mod has connected from {}", peer.address));
        }
        Ok(peer.clone())
    }
}

#[tonic::async_trait]
impl Guidance for Service {
    type GetGuidanceStream = ReceiverStream<Result<ControlInput, Status>>;

    async fn get_guidance(
        &self,
        request: Request<Streaming<MissileState>>,
    ) -> Result<Response<Self::GetGuidanceStream>, Status> {
        let (shared, peer) = (self.0.clone(), self.caller(&request)?);
        let (replies, outgoing) = mpsc::channel(REPLY_BACKLOG);
        if let Ok(permit) = shared.room.clone().try_acquire_owned() {
            tokio::spawn(async move {
                guide(shared, &peer, request.into_inner(), &replies).await;
                // In this order, a peer that sees its stream end finds the room free again.
                drop(permit);
                drop(replies);
            });
        } else {
            // An error status would leave the rocket flying unguided.
            let _ = replies.try_send(Ok(write_reply(Reply::disarming(), 1)));
            let most = shared.limits.streams;
            shared.log.line(format_args!(
                "a rocket disarmed: the limit of {most} in the air at once is reached"
            ));
        }
        Ok(Response::new(ReceiverStream::new(outgoing)))
    }

    async fn health_check(
        &self,
        request: Request<HealthRequest>,
    ) -> Result<Response<HealthResponse>, Status> {
        self.caller(&request)?;
        Ok(Response::new(HealthResponse {}))
    }
}

async fn guide(
    shared: Arc<Shared>,
    peer: &Peer,
    mut states: Streaming<MissileState>,
    replies: &Replies,
) {
    let mut session = Session::new(&shared);
    let outcome = tokio::select! {
        outcome = converse(&shared, peer, &mut session, &mut states, replies) => outcome,
        () = shared.stopped() => Err("the server is stopping".into()),
    };
    if outcome.is_err() {
        // If the mod still listens, the rocket must not fly on with its last turn.
        let _ = replies.try_send(Ok(session.last_word()));
    }
    let Some(recording) = session.finish(outcome) else {
        return;
    };
    if shared.recorder.is_some() {
        let saving = tokio::task::spawn_blocking(move || {
            if let Some(recorder) = &shared.recorder
                && let Err(error) = recorder.save(&recording)
            {
                let (id, folder) = (recording.header.id, recorder.folder.display());
                shared.log.line(format_args!(
                    "rocket {id} is not recorded in {folder}: {error}"
                ));
            }
        });
        let _ = saving.await;
    }
}

/// Answers states until the rocket is destroyed, or says why that never came.
async fn converse(
    shared: &Shared,
    peer: &Peer,
    session: &mut Session<'_>,
    states: &mut Streaming<MissileState>,
    replies: &Replies,
) -> Result<(), String> {
    const CUT: &str = "its stream was cut in mid-flight";
    let limits = shared.limits;
    for _ in 0..limits.states {
        let message = match timeout(limits.idle, states.message()).await {
            Ok(Ok(Some(message))) => message,
            Ok(Ok(None)) => return Err(CUT.into()),
            Ok(Err(status)) if status.code() == Code::OutOfRange => {
                return Err(format!(
                    "a message is over the limit of {} bytes",
                    limits.message_bytes
                ));
            }
            Ok(Err(status)) => return Err(format!("{CUT} ({})", status.message())),
            Err(_) => return Err(session.explain_silence(limits.idle)),
        };
        peer.note_message();
        if message.destroyed {
            return Ok(());
        }
        match timeout(limits.idle, replies.send(Ok(session.answer(&message)))).await {
            Ok(Ok(())) => {}
            Ok(Err(_)) => return Err(CUT.into()),
            Err(_) => return Err(format!("its replies were not read for {:?}", limits.idle)),
        }
    }
    Err(format!("it has sent the limit of {} states", limits.states))
}
