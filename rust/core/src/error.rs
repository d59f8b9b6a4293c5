/// Why a computation gave no answer.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The arguments do not describe a game, or do not belong to this one.
    #[error("{0}")]
    Invalid(String),
    /// The game is past a limit of the number types used for it.
    #[error("{0}")]
    TooLarge(String),
    /// The caller asked to stop, through a [`Watch`](crate::Watch).
    #[error("cancelled")]
    Cancelled,
}

impl Error {
    /// Puts a place in a file in front of the message.
    pub(crate) fn at(self, place: String) -> Self {
        match self {
            Self::Invalid(cause) => Self::Invalid(format!("{place}: {cause}")),
            Self::TooLarge(cause) => Self::TooLarge(format!("{place}: {cause}")),
            Self::Cancelled => Self::Cancelled,
        }
    }
}

/// The result of anything that can fail in this crate.
pub type Result<T> = std::result::Result<T, Error>;

/// Returns the named kind of [`Error`], with a formatted message, unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $kind:ident, $($message:tt)+) => {
        if !$condition {
            return Err($crate::Error::$kind(format!($($message)+)));
        }
    };
}
pub(crate) use ensure;
