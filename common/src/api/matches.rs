//! Matches that have ended.

use std::time::Duration;

use derive_new::new;
use serde::{Deserialize, Serialize};

use crate::{
    Game, Outcome, RatingChange, Reason, SettingsMap,
    games::{BoardSettings, race::Deal},
    player_kind::PlayerKind,
    record::{Opponent, Record},
    rules::{Side, Verdict},
};

/// A match that has ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Match {
    pub id: String,
    pub game: Game,
    #[cfg_attr(feature = "openapi", schema(value_type = Object))]
    pub settings: SettingsMap,
    pub ranked: bool,
    pub reason: Reason,
    #[cfg_attr(feature = "openapi", schema(format = DateTime))]
    pub started_at: String,
    #[cfg_attr(feature = "openapi", schema(format = DateTime))]
    pub ended_at: String,
    /// In seat order.
    #[new(default)]
    pub players: Vec<Placing>,
    /// Who ran a race of several people without being in it.
    #[new(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub host: Option<String>,
}

/// Which page of a player's matches to show.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct HistoryQuery {
    pub game: Option<Game>,
    /// How the match ended for this player.
    pub outcome: Option<Outcome>,
    /// Whether to list also the races that the player ran without being in them.
    pub hosted: Option<bool>,
    #[cfg_attr(feature = "openapi", param(minimum = 1, maximum = 200, default = 50))]
    pub limit: Option<u32>,
    /// The previous page's `next_cursor`.
    pub cursor: Option<String>,
}

/// Which page of the hall's matches to show.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct MatchQuery {
    /// Only those that this player was in.
    pub player: Option<String>,
    /// Only those that this player was in too.
    pub vs: Option<String>,
    pub game: Option<Game>,
    #[cfg_attr(feature = "openapi", param(minimum = 1, maximum = 200, default = 50))]
    pub limit: Option<u32>,
    /// The previous page's `next_cursor`.
    pub cursor: Option<String>,
}

/// Newest first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct MatchPage {
    #[serde(deserialize_with = "crate::lenient::known_items")]
    pub matches: Vec<Match>,
    /// Null on the last page.
    pub next_cursor: Option<String>,
}

/// A match with all that happened in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct MatchRecord {
    #[serde(flatten)]
    pub summary: Match,
    /// A race's `grains` and `places`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Object>))]
    pub deal: Option<Deal>,
    pub moves: Vec<Move>,
}

/// One thing that a player did. In a race, a grain sorted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Move {
    /// An index into the match's `players`.
    pub seat: usize,
    /// The time since the start.
    pub ms: u64,
    #[new(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grain: Option<usize>,
    /// In a board game, the move in its notation.
    #[new(default)]
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// In a board game with a clock, the time that its player then had left.
    #[new(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock_ms: Option<u64>,
}

/// How one player did in a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Placing {
    /// The player's, if the seat was an account's and that has not been deleted.
    #[new(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<i64>,
    pub name: String,
    pub outcome: Outcome,
    pub points: u32,
    /// Whether the player left before the end.
    #[new(default)]
    #[serde(default)]
    pub left: bool,
    /// A computer player's level, or 0 for the ghost of a stored race.
    #[new(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub computer: Option<u8>,
    /// The second player at the first one's screen.
    #[new(default)]
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shared: bool,
    /// That seat was played by an engine which the first player's client ran.
    #[new(default)]
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub engine: bool,
    /// In a race, the grains sorted.
    #[new(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sorted: Option<u32>,
    /// In a board game, unless it ended before the sides were known.
    #[new(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<Side>,
    /// How many moves that side made.
    #[new(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<u32>,
    /// In Ô ăn quan, the score.
    #[new(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i32>,
    /// In a race, from 1. Finishers come first, then the others by their grains, and last those who left.
    #[new(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<u32>,
    /// A finisher's time in a race.
    #[new(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_ms: Option<u64>,
    /// The player's best time in earlier races with as many grains.
    #[new(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_ms: Option<u64>,
    /// In a ranked board game.
    #[new(default)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<RatingChange>,
}

impl Placing {
    pub fn kind(&self) -> PlayerKind {
        PlayerKind::from_fields(self.computer, self.shared, self.engine)
    }
}

impl MatchRecord {
    /// As a saved game. `None` for a race.
    pub fn record(&self) -> Option<Record> {
        let summary = &self.summary;
        let mut record = Record::new(BoardSettings::of(summary.game)?.merged(&summary.settings).ok()?);
        let first = self.moves.first().map(|played| played.seat);
        let first = first.or(summary.players.iter().position(|player| player.side == Some(Side::First))).unwrap_or(0);
        let mut verdict = Verdict::Draw;
        for (seat, player) in summary.players.iter().enumerate() {
            let side = if seat == first { Side::First } else { Side::Second };
            player.name.trim_end_matches(PlayerKind::SHARED_SUFFIX).clone_into(&mut record.names[side.index()]);
            if let Some(opponent) = Opponent::of(player.kind()) {
                record.computer = Some(side);
                record.opponent = opponent;
            }
            if player.outcome == Outcome::Win {
                verdict = Verdict::Win(side);
            }
        }
        record.moves = self.moves.iter().filter_map(|played| played.text.clone()).collect();
        record.ply = record.moves.len();
        record.clocks = None;
        record.elapsed = Duration::from_millis(self.moves.last().map_or(0, |played| played.ms));
        record.decision = record.verdict().is_none().then_some((verdict, summary.reason));
        record.about.extend(summary.started_at.get(..10).map(|day| ("Date".to_owned(), day.replace('-', "."))));
        Some(record)
    }
}
