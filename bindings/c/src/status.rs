//! How a call ends: a status, and a message that the thread can ask for.

use std::cell::Cell;
use std::ffi::c_char;
use std::fmt::{self, Display};
use std::io::Write;
use std::panic::{self, AssertUnwindSafe};

use lobshot::{InputError, Refusal};

/// How a call ended. A positive status is an answer: there is no shot. A negative one is a fault
/// in the call. Later releases may add more of each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(i32)]
pub enum LobshotStatus {
    /// It worked.
    #[default]
    Ok = 0,
    /// No direction reaches the target at this speed.
    OutOfRange = 1,
    /// The arc needs a steeper barrel than the mount allows.
    AbovePitchLimit = 2,
    /// The arc needs a lower barrel than the mount allows.
    BelowPitchLimit = 3,
    /// The mount cannot turn that far.
    BeyondYawLimit = 4,
    /// The projectile is gone before it arrives.
    Expires = 5,
    /// The target is nearer than the muzzle, and no lob comes back to it.
    TooClose = 6,
    /// There is no shot of the kind that was asked for.
    NoSuchShot = 7,
    /// The game's step blows up on this shot, or a function of yours gave NaN.
    Unstable = 8,
    /// The solver used up its budget. There may be a shot.
    GaveUp = 9,
    /// The turret holds its fire.
    NotReady = 10,
    /// An obstacle is in the way.
    Blocked = 11,
    /// The arc needs a faster launch than the top speed.
    AboveMaxSpeed = 12,
    /// The arc does not come down on the target, or not as steeply as was asked.
    NotFromAbove = 13,
    /// A number, name or code makes no sense.
    InvalidInput = -1,
    /// A pointer was null.
    NullPointer = -2,
    /// The array is full, and there was more to write.
    ArrayTooSmall = -3,
    /// A bug in lobshot, caught before it reached the caller. Free the objects of that call.
    Panic = -4,
}

/// With its closing zero, in bytes.
const MESSAGE_SIZE: usize = 512;

thread_local! {
    // An array, so that a refusal allocates nothing and no destructor outlives the library.
    static MESSAGE: Cell<[u8; MESSAGE_SIZE]> = const { Cell::new([0; MESSAGE_SIZE]) };
}

/// Why this thread's last call that did not give `LOBSHOT_STATUS_OK` ended as it did, in UTF-8.
/// Never null. The text lasts until the thread's next such call, or its end.
#[unsafe(no_mangle)]
pub extern "C" fn lobshot_last_message() -> *const c_char {
    MESSAGE.with(|message| message.as_ptr().cast_const().cast())
}

/// A status other than `Ok`, whose message has been stored.
pub(crate) struct Failure(LobshotStatus);

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    pub(crate) fn new(status: LobshotStatus, message: impl Display) -> Self {
        let mut bytes = [0; MESSAGE_SIZE];
        if write!(&mut bytes[..MESSAGE_SIZE - 1], "{message}").is_err() {
            // The cut may have split a character.
            let whole = bytes.utf8_chunks().next();
            let length = whole.map_or(0, |chunk| chunk.valid().len());
            bytes[length..].fill(0);
        }
        MESSAGE.set(bytes);
        Self(status)
    }

    pub(crate) fn invalid(message: fmt::Arguments<'_>) -> Self {
        Self::new(LobshotStatus::InvalidInput, message)
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::new(LobshotStatus::InvalidInput, error)
    }
}

impl From<lobshot_api::Error> for Failure {
    fn from(error: lobshot_api::Error) -> Self {
        Self::new(LobshotStatus::InvalidInput, error)
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::new(refusal.into(), refusal)
    }
}

impl From<Refusal> for LobshotStatus {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::OutOfRange { .. } => Self::OutOfRange,
            Refusal::AbovePitchLimit { .. } => Self::AbovePitchLimit,
            Refusal::BelowPitchLimit { .. } => Self::BelowPitchLimit,
            Refusal::BeyondYawLimit { .. } => Self::BeyondYawLimit,
            Refusal::Expires { .. } => Self::Expires,
            Refusal::Blocked { .. } => Self::Blocked,
            Refusal::AboveMaxSpeed { .. } => Self::AboveMaxSpeed,
            Refusal::NotFromAbove { .. } => Self::NotFromAbove,
            Refusal::TooClose => Self::TooClose,
            Refusal::Unstable => Self::Unstable,
            Refusal::GaveUp => Self::GaveUp,
            Refusal::Invalid(_) => Self::InvalidInput,
            _ => Self::NoSuchShot,
        }
    }
}

/// Runs the body of an exported function, and lets no panic out of it.
pub(crate) fn guard(body: impl FnOnce() -> Outcome) -> LobshotStatus {
    let outcome = panic::catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|payload| {
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let cause = owned.or(payload.downcast_ref::<&str>().copied());
        let message = format_args!("a bug in lobshot: {}", cause.unwrap_or("unknown"));
        Err(Failure::new(LobshotStatus::Panic, message))
    });
    outcome.map_or_else(|Failure(status)| status, |()| LobshotStatus::Ok)
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;

    fn message() -> String {
        let bytes = MESSAGE.get();
        let text = CStr::from_bytes_until_nul(&bytes).unwrap();
        text.to_str().unwrap().to_owned()
    }

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(guard(|| panic!("oops")), LobshotStatus::Panic);
        assert_eq!(message(), "a bug in lobshot: oops");
    }

    #[test]
    fn a_long_message_is_cut_between_characters() {
        Failure::new(LobshotStatus::InvalidInput, "°".repeat(MESSAGE_SIZE));
        assert_eq!(message(), "°".repeat(MESSAGE_SIZE / 2 - 1));
    }
}
