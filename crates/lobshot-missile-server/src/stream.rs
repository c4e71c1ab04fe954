//! The gRPC service: one task for each rocket's stream, so that no rocket can harm another.

use std::pin::pin;
use std::sync::Arc;

use bytes::Bytes;
use h2::RecvStream;
use h2::server::SendResponse;
use http::{Request, Response, header};
use lobshot_missile::Reply;
use tokio::time::{Instant, sleep, timeout};

use crate::connections::Activity;
use crate::convert::write_reply;
use crate::grpc::{self, ReadError, Reader, Writer};
use crate::proto::{HealthRequest, HealthResponse, MissileState};
use crate::server::Shared;
use crate::session::Session;

/// Answers a call at once, or starts the task that does.
pub fn answer_call(
    shared: &Arc<Shared>,
    activity: &Arc<Activity>,
    request: Request<RecvStream>,
    mut respond: SendResponse<Bytes>,
) -> Result<(), h2::Error> {
    let mut response = Response::new(());
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_TYPE, grpc::CONTENT_TYPE);
    let method = request.uri().path();
    if ![grpc::GET_GUIDANCE, grpc::HEALTH_CHECK].contains(&method) {
        headers.insert(&grpc::STATUS, grpc::UNIMPLEMENTED);
        return respond.send_response(response, true).map(drop);
    }
    let is_health_check = method == grpc::HEALTH_CHECK;
    let mut replies = Writer(respond.send_response(response, false)?);
    let mut messages = Reader::new(request.into_body(), shared.limits.message_bytes);
    if is_health_check {
        let patience = shared.limits.idle;
        tokio::spawn(async move {
            // A call that ends before its request has would be reset, which a client may take amiss.
            let request = async { while let Ok(Some(HealthRequest {})) = messages.next().await {} };
            let _ = timeout(patience, request).await;
            replies.send(&HealthResponse {})?;
            replies.succeed()
        });
        return Ok(());
    }
    let Ok(permit) = shared.room.clone().try_acquire_owned() else {
        let most = shared.limits.streams;
        shared.log.line(format_args!(
            "a rocket disarmed: the limit of {most} in the air at once is reached"
        ));
        // An error status would leave the rocket flying unguided.
        replies.send(&write_reply(Reply::disarming(), 1))?;
        return replies.succeed();
    };
    let (shared, activity) = (shared.clone(), activity.clone());
    tokio::spawn(async move {
        guide(shared, &activity, &mut messages, &mut replies).await;
        // In this order, a peer that sees its stream end finds the room free again.
        drop(permit);
        replies.succeed()
    });
    Ok(())
}

async fn guide(
    shared: Arc<Shared>,
    activity: &Activity,
    states: &mut Reader,
    replies: &mut Writer,
) {
    let mut session = Session::new(&shared);
    let outcome = tokio::select! {
        outcome = converse(&shared, activity, &mut session, states, replies) => outcome,
        () = shared.stopped() => Err("the server is stopping".into()),
    };
    if outcome.is_err() {
        // If the mod still listens, the rocket must not fly on with its last turn.
        let _ = replies.send(&session.last_word());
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
    activity: &Activity,
    session: &mut Session<'_>,
    states: &mut Reader,
    replies: &mut Writer,
) -> Result<(), String> {
    const CUT: &str = "its stream was cut in mid-flight";
    let limits = shared.limits;
    let mut idle = pin!(sleep(limits.idle));
    for _ in 0..limits.states {
        let message: MissileState = tokio::select! {
            biased;
            message = states.next() => match message {
                Ok(message) => message.ok_or(CUT)?,
                Err(error @ ReadError::Stream(_)) => return Err(format!("{CUT} ({error})")),
                Err(error) => return Err(error.to_string()),
            },
            () = &mut idle => return Err(session.explain_silence(limits.idle)),
        };
        let now = Instant::now();
        activity.note(now);
        if let Some(deadline) = now.checked_add(limits.idle) {
            idle.as_mut().reset(deadline);
        }
        if message.destroyed {
            return Ok(());
        }
        let reply = session.answer(&message);
        tokio::select! {
            biased;
            ready = replies.ready() => ready.and_then(|()| replies.send(&reply)).map_err(|_| CUT)?,
            () = &mut idle => return Err(format!("its replies were not read for {:?}", limits.idle)),
        }
    }
    Err(format!("it has sent the limit of {} states", limits.states))
}
