//! Values as their columns hold them.

use std::str::FromStr;

use hoilang_common::PlayerKind;
use jiff::Timestamp;

use super::{Result, entities::participant, error::StoreError};

/// A game, outcome or reason, stored as it is written on the wire.
pub(crate) fn text(value: impl Into<&'static str>) -> String {
    value.into().to_owned()
}

pub(crate) fn now_ms() -> i64 {
    Timestamp::now().as_millisecond()
}

pub(crate) fn moment(ms: i64) -> Result<Timestamp> {
    Timestamp::from_millisecond(ms).map_err(|_| StoreError::Damaged("time"))
}

pub(crate) fn parse<T: FromStr>(text: &str, what: &'static str) -> Result<T> {
    parse_some(Some(text), what)
}

pub(crate) fn parse_some<T: FromStr>(text: Option<&str>, what: &'static str) -> Result<T> {
    text.and_then(|text| text.parse().ok()).ok_or(StoreError::Damaged(what))
}

pub(crate) const DAY_MS: i64 = 24 * 60 * 60 * 1000;

/// A seat's `kind`. A computer's level has a column of its own.
pub(crate) fn kind_text(kind: PlayerKind) -> &'static str {
    match kind {
        PlayerKind::Person => "person",
        PlayerKind::Shared => "shared",
        PlayerKind::Computer { .. } => "computer",
        PlayerKind::Ghost => "ghost",
        PlayerKind::Engine => "engine",
    }
}

pub(crate) fn kind_of(seat: &participant::Model) -> Result<PlayerKind> {
    let computer = seat.computer.and_then(|level| level.try_into().ok()).map(|level| PlayerKind::Computer { level });
    let mut kinds =
        [PlayerKind::Person, PlayerKind::Shared, PlayerKind::Ghost, PlayerKind::Engine].into_iter().chain(computer);
    kinds.find(|&kind| kind_text(kind) == seat.kind).ok_or(StoreError::Damaged("kind of seat"))
}
