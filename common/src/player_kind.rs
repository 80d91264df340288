//! What kind of player is in a seat.

/// Who plays a seat. It travels as the fields `computer`, `shared` and `engine`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerKind {
    Person,
    /// The second player at the host's screen.
    Shared,
    Computer {
        level: u8,
    },
    /// A stored run of a race.
    Ghost,
    /// A program that the host's client runs.
    Engine,
}

impl PlayerKind {
    /// What follows the name that a host gives the second player at their screen.
    pub const SHARED_SUFFIX: &str = " (cùng máy)";

    pub(crate) fn from_fields(computer: Option<u8>, shared: bool, engine: bool) -> Self {
        match computer {
            Some(0) => Self::Ghost,
            Some(level) => Self::Computer { level },
            None if engine => Self::Engine,
            None if shared => Self::Shared,
            None => Self::Person,
        }
    }

    pub fn computer_field(self) -> Option<u8> {
        match self {
            Self::Computer { level } => Some(level),
            Self::Ghost => Some(0),
            Self::Person | Self::Shared | Self::Engine => None,
        }
    }

    /// Whether the host's client makes its moves.
    pub fn is_at_hosts_screen(self) -> bool {
        matches!(self, Self::Shared | Self::Engine)
    }
}
