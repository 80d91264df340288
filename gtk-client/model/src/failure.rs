//! All that can go wrong in front of a player.

use hoilang_class_list::ListError;
use hoilang_common::{ErrorCode, NameError, Refusal, record::ReadError};
use hoilang_engines::protocols::EngineFault;
use hoilang_tls::Flaw;

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    Refused(Refusal),
    BadName(NameError),
    PasswordsDiffer,
    BadAddress,
    BadRoomCode,
    UnknownHost {
        address: String,
    },
    NothingListening {
        address: String,
    },
    NoAnswer {
        address: String,
    },
    Unreachable {
        address: String,
        cause: String,
    },
    NotAHall {
        address: String,
    },
    Certificate {
        address: String,
        flaw: Flaw,
    },
    /// Something in front of the hall has answered in its place.
    Gateway {
        address: String,
        status: String,
    },
    Proxy {
        cause: String,
    },
    Disconnected,
    LocalHall {
        cause: String,
    },
    ProfileNotSaved {
        path: String,
        cause: String,
    },
    ProfileSetAside {
        path: String,
    },
    File {
        file: String,
        cause: String,
    },
    DamagedFile {
        file: String,
        error: ReadError,
    },
    ClassList(ListError),
    ChatTooFast,
    Engine(EngineFault),
    NotForPsq,
    ReadOnlyFormat,
    Original {
        file: String,
    },
    UnknownFile {
        file: String,
    },
}

impl From<ErrorCode> for Failure {
    fn from(code: ErrorCode) -> Self {
        Self::Refused(code.into())
    }
}

impl Failure {
    pub fn is(&self, code: ErrorCode) -> bool {
        matches!(self, Self::Refused(refusal) if refusal.code == code)
    }
}
