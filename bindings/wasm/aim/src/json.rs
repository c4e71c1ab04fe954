//! The boundary with JavaScript. js/call.ts is its other side.

use lobshot_api::Error;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// An answer as JSON, or else a [`Failure`] as JSON, which JavaScript throws.
pub type Reply = Result<String, String>;

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Failure {
    /// The request has the wrong shape, or text in it cannot be read.
    Unreadable(Error),
    /// It was read, and makes no sense.
    Invalid(Error),
}

/// Reads `request`, and writes what `answer` makes of it.
pub fn respond<Request: DeserializeOwned, Answer: Serialize>(
    request: &str,
    answer: impl FnOnce(&Request) -> lobshot_api::Result<Answer>,
) -> Reply {
    let request = serde_json::from_str(request).map_err(unreadable)?;
    reply(answer(&request))
}

/// Writes an answer, or why there is none.
pub fn reply(answer: lobshot_api::Result<impl Serialize>) -> Reply {
    let written = answer.and_then(|answer| serde_json::to_string(&answer).map_err(Error::new));
    written.map_err(|error| fail(&Failure::Invalid(error)))
}

fn unreadable(error: serde_json::Error) -> String {
    // The caller gave an object, so a line and column of its JSON would tell them nothing.
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ");
    let cause = cause.map_or(&*message, |(cause, _)| cause);
    fail(&Failure::Unreadable(Error::new(cause)))
}

fn fail(failure: &Failure) -> String {
    serde_json::to_string(failure).unwrap_or_default()
}
