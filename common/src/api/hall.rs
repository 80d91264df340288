//! The hall itself, and how it is shared.

use derive_new::new;
use serde::{Deserialize, Serialize};

use crate::Guests;

/// Who a hall is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct HallInfo {
    /// Made with the database, so it stays the same when the hall's address changes.
    pub id: String,
    pub name: String,
    pub version: String,
    /// How many players are online, those in a match included.
    #[new(default)]
    #[serde(default)]
    pub online: usize,
    #[new(default)]
    #[serde(default)]
    pub registration: Registration,
    #[new(default)]
    #[serde(default)]
    pub guests: Guests,
    #[new(default)]
    #[serde(default)]
    pub readers: Readers,
}

/// Who may read what names a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Readers {
    #[default]
    Anyone,
    /// Whoever has a player's token, or one that the admin made for reading.
    #[serde(other)]
    Members,
}

/// Who may make an account.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Registration {
    /// Whoever has the hall's invite code.
    Invite,
    Closed,
    #[default]
    #[serde(other)]
    Open,
}

/// The terms on which an embedded hall is opened to the local network.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Share {
    /// What others see the hall called.
    pub name: String,
    pub chat: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Shared {
    /// Null while only this computer can reach the hall.
    pub terms: Option<Share>,
    /// What others can type to join.
    pub addresses: Vec<String>,
    /// Whether they can also find it by mDNS.
    pub announced: bool,
}
