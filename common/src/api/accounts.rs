//! Making, entering and leaving an account.

use derive_new::new;
use serde::{Deserialize, Serialize};

use super::admin::RecordedAction;
use crate::{
    ContestSummary,
    api::{Achievements, MatchRecord, Player},
};

/// A new account. Without a password it is a guest.
#[derive(Clone, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct NewAccount {
    pub name: String,
    pub password: Option<String>,
    /// Needed where registration is by invite.
    #[new(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub invite_code: Option<String>,
}

#[derive(Clone, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Credentials {
    pub name: String,
    pub password: String,
}

/// A desktop profile's claim to an account in the hall on its own computer.
#[derive(Clone, Debug, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ProfileClaim {
    pub name: String,
    pub profile: String,
}

#[derive(Clone, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct PasswordChange {
    /// Needed unless the account is a guest.
    pub current_password: Option<String>,
    pub password: String,
}

#[derive(Clone, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct AccountDeletion {
    /// Needed unless the account is a guest.
    pub password: Option<String>,
}

/// What a hall keeps of one account, but for the hashes of its password and tokens.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct AccountExport {
    pub player: Player,
    #[cfg_attr(feature = "openapi", schema(format = DateTime))]
    pub created_at: String,
    pub achievements: Achievements,
    /// The names that the player has blocked.
    pub blocked: Vec<String>,
    pub groups: Vec<String>,
    /// Those that the player has entered or organised.
    pub contests: Vec<ContestSummary>,
    /// What keepers and admins have done about the account.
    pub admin_actions: Vec<RecordedAction>,
    /// Newest first.
    pub matches: Vec<MatchRecord>,
}

/// A new token, which the hall shows only this once.
#[derive(Clone, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SignedIn {
    pub token: String,
    pub player: Player,
}
