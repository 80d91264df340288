//! What can go wrong in opening the database, and in using it.

use std::{io, sync::Arc};

use hoilang_common::{ErrorCode, Refusal};
use sea_orm::DbErr;

pub type Result<T> = std::result::Result<T, StoreError>;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    Database(#[from] DbErr),
    #[error("the database does not answer")]
    Silent,
    #[error("the database's file has been deleted or replaced")]
    Gone,
    #[error("this node's lease has run out")]
    Lapsed,
    #[error("{}", ErrorCode::PlayerChanged)]
    StalePlayer,
    #[error("a commit was not confirmed: {0}")]
    Unconfirmed(DbErr),
    /// What failed a whole group of writes.
    #[error(transparent)]
    Shared(Arc<StoreError>),
    #[error("an earlier write has just failed")]
    NotTried,
    #[error("a stored value cannot be read: {0}")]
    Json(#[from] serde_json::Error),
    #[error("a stored {0} cannot be read")]
    Damaged(&'static str),
}

impl StoreError {
    /// Whether it is about what was being written, so that other writes may well succeed.
    pub(crate) fn lies_in_the_data(&self) -> bool {
        matches!(self, Self::Json(_) | Self::Damaged(_) | Self::StalePlayer)
            || matches!(self, Self::Database(error) if error.sql_err().is_some())
    }

    fn is_stale_player(&self) -> bool {
        matches!(self, Self::StalePlayer) || matches!(self, Self::Shared(cause) if cause.is_stale_player())
    }

    /// Whether a write that failed so may have been made, with only its answer lost.
    pub fn leaves_doubt(&self) -> bool {
        match self {
            Self::Shared(cause) => cause.leaves_doubt(),
            _ => matches!(self, Self::Silent | Self::Unconfirmed(_)),
        }
    }
}

/// The cause goes to the log, and never to a client.
impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        if error.is_stale_player() {
            return ErrorCode::PlayerChanged.into();
        }
        tracing::error!(%error, "the database failed");
        ErrorCode::StorageUnavailable.into()
    }
}

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("another hall is using it")]
    InUse,
    #[error("it is from a newer version of Hội Làng, and has been left as it is")]
    Newer,
    #[error("it is from an older version of Hội Làng. Start the hall once, which brings it up to date")]
    Older,
    #[error("it holds no hall. Check --database, or start the hall once")]
    NoHall,
    #[error("it holds another program's tables")]
    Foreign,
    #[error("only PostgreSQL can be shared by several nodes")]
    NotShareable,
    #[error("its running nodes are of a version that this one cannot work with. Stop them all first")]
    OtherProtocol,
    #[error("its encoding is {0}, and must be UTF8")]
    Encoding(String),
    #[error("it has not been migrated, since no copy of it could be kept: {0}")]
    NoCopy(Box<OpenError>),
    #[error("{0}")]
    Certificate(String),
    #[error(transparent)]
    File(#[from] io::Error),
    #[error(transparent)]
    Database(#[from] DbErr),
    #[error(transparent)]
    Store(#[from] StoreError),
}
