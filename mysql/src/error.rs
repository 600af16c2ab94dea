//! Why a statement fails.

pub type Result<T> = std::result::Result<T, Error>;

/// Why a statement has failed. The text is what `NWNX_SQL_GetLastError` gives.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// MySQL refuses the statement too.
    #[error("{0}")]
    Refused(String),
    /// MySQL may have an answer, and we cannot be sure to give the same.
    #[error("the built-in MySQL does not have {0}; --mysql runs queries on a real server")]
    Unsupported(String),
    /// The real server is out of reach.
    #[error("the MySQL server: {0}")]
    Connection(String),
    #[error(transparent)]
    Storage(#[from] rusqlite::Error),
}

/// Returns with an error that MySQL gives too.
macro_rules! refuse {
    ($($format:tt)*) => { return Err($crate::Error::Refused(format!($($format)*))) };
}

/// Returns with an error that names what only a real server has.
macro_rules! unsupported {
    ($($format:tt)*) => { return Err($crate::Error::Unsupported(format!($($format)*))) };
}

pub(crate) use {refuse, unsupported};

/// What becomes of MySQL's warnings. They are errors in a statement that changes data, unless it says `IGNORE`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Strictness {
    Strict,
    Lenient,
}

impl Strictness {
    /// Fails if this is strict. Otherwise the statement goes on with the fallback.
    pub(crate) fn warn<T>(self, fallback: T, message: impl FnOnce() -> String) -> Result<T> {
        match self {
            Self::Strict => Err(Error::Refused(message())),
            Self::Lenient => Ok(fallback),
        }
    }
}
