//! What a hall's keepers do, and the record of it.

use serde::{Deserialize, Serialize};

/// What a keeper asks for. `name` is a player's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(tag = "action", rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum AdminAction {
    Rename {
        name: String,
        new_name: String,
    },
    /// Without `minutes`, it is for good.
    Mute {
        name: String,
        minutes: Option<u32>,
    },
    Unmute {
        name: String,
    },
    /// Without `minutes`, it is for good.
    Ban {
        name: String,
        minutes: Option<u32>,
    },
    Unban {
        name: String,
    },
    /// Makes up a password that a child can type, and signs the account out.
    ResetPassword {
        name: String,
    },
    /// Voids every ranked match of the player.
    VoidMatches {
        name: String,
    },
    /// Shows a line to everyone who is connected.
    Notice {
        text: String,
    },
    CreateGroup {
        group: String,
    },
    RenameGroup {
        group: String,
        new_name: String,
    },
    /// Its members keep their accounts.
    DeleteGroup {
        group: String,
    },
    AddMember {
        group: String,
        name: String,
    },
    RemoveMember {
        group: String,
        name: String,
    },
    /// Signs out each member who has a password and is no keeper.
    SignOutGroup {
        group: String,
    },
    /// Gives a new password to each member who is no keeper.
    ResetGroupPasswords {
        group: String,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct PageQuery {
    #[cfg_attr(feature = "openapi", param(minimum = 1, maximum = 200, default = 50))]
    pub limit: Option<u32>,
    /// The previous page's `next_cursor`.
    pub cursor: Option<String>,
}

/// Newest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct AdminLog {
    pub actions: Vec<RecordedAction>,
    /// Null on the last page.
    pub next_cursor: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct RecordedAction {
    #[cfg_attr(feature = "openapi", schema(format = DateTime))]
    pub at: String,
    /// The keeper. Null for a command on the server.
    pub by: Option<String>,
    pub action: String,
    /// The player whom it was about, as they are called now.
    pub name: Option<String>,
    /// Such as the group, the minutes or the notice's text.
    pub detail: String,
}

/// A mute or a ban.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Sanction {
    /// Null if it is for good.
    #[cfg_attr(feature = "openapi", schema(format = DateTime))]
    pub until: Option<String>,
}
