//! What the stream of events carries.

use serde::{Deserialize, Serialize};

use super::matches::Placing;
use crate::{Game, Reason, SettingsMap};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum News {
    /// A public match has ended.
    Result {
        #[serde(rename = "match")]
        match_id: String,
        game: Game,
        #[cfg_attr(feature = "openapi", schema(value_type = Object))]
        settings: SettingsMap,
        reason: Reason,
        ranked: bool,
        #[cfg_attr(feature = "openapi", schema(format = DateTime))]
        ended_at: String,
        players: Vec<Placing>,
    },
    /// An admin has taken such a result back.
    Voided {
        #[serde(rename = "match")]
        match_id: String,
    },
    /// Events have been left out here, since the reader was too far behind.
    Gap,
}
