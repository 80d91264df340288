//! Why a request to another actor has failed, and so whether it is safe to send it again.

use hoilang_common::{ErrorCode, Refusal};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum AskError {
    /// The actor has said no.
    Refused(Refusal),
    /// It did not get there. Nothing has changed, so it can be sent again.
    Unreachable,
    /// Its answer was lost. It may have been carried out, so it must not be sent again.
    InDoubt,
}

impl AskError {
    /// The actor's own reason, if it gave one.
    pub fn code(&self) -> Option<ErrorCode> {
        match self {
            Self::Refused(refusal) => Some(refusal.code),
            Self::Unreachable | Self::InDoubt => None,
        }
    }
}

impl From<Refusal> for AskError {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<ErrorCode> for AskError {
    fn from(code: ErrorCode) -> Self {
        Self::Refused(code.into())
    }
}

/// A client is told to try again only where that is safe.
impl From<AskError> for Refusal {
    fn from(error: AskError) -> Self {
        match error {
            AskError::Refused(refusal) => refusal,
            AskError::Unreachable => Self { retry_after: Some(1), ..ErrorCode::NodeUnreachable.into() },
            AskError::InDoubt => ErrorCode::NodeUnreachable.into(),
        }
    }
}
