//! What a player is told when something is refused.

use std::fmt;

use serde::Serialize;
use ts_rs::TS;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// One sentence that names the cause and, where there is one, the cure.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "ApiError")]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ErrorKind {
    Refused,
    /// The same request goes through once the player has agreed to the risk that the message names.
    NeedsConsent,
}

impl Error {
    pub fn new(message: impl fmt::Display) -> Self {
        Self { kind: ErrorKind::Refused, message: message.to_string() }
    }

    pub fn needs_consent(message: impl fmt::Display) -> Self {
        Self { kind: ErrorKind::NeedsConsent, message: message.to_string() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

// The crates below word their errors for players, so they pass through as they are.
impl<E: std::error::Error> From<E> for Error {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}

/// Returns early with an [`Error`] worded as by `format!`.
#[macro_export]
macro_rules! refuse {
    ($($words:tt)*) => {
        return Err($crate::Error::new(format!($($words)*)))
    };
}
