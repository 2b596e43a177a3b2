use std::fmt::Display;

use crate::text;

/// Why a file was refused, as one line that is safe to print to a terminal.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(message: impl Display) -> Self {
        Self(text::printable(&message.to_string()))
    }

    /// Puts the place in front of the cause, as in "cards.csv, row 4: ...".
    pub(crate) fn at(self, place: impl Display) -> Self {
        Self::new(format_args!("{place}: {self}"))
    }
}

/// Returns an [`Error`] with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Error::new(format_args!($($message)*)))
    };
}
pub(crate) use refuse;
