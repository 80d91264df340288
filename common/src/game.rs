//! The hall's games, and what their outcomes earn.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr};

/// A game, written as its id: `nhat_thoc`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Game {
    /// Tấm nhặt thóc, the grain race.
    NhatThoc,
    /// Ô ăn quan, the sowing game.
    OAnQuan,
    /// Five in a row.
    Caro,
    /// Xiangqi.
    CoTuong,
}

impl Game {
    pub const ALL: &[Self] = &[Self::NhatThoc, Self::OAnQuan, Self::Caro, Self::CoTuong];

    /// The game's name, which is the same in every language.
    pub fn title(self) -> &'static str {
        match self {
            Self::NhatThoc => "Tấm nhặt thóc",
            Self::OAnQuan => "Ô ăn quan",
            Self::Caro => "Caro",
            Self::CoTuong => "Cờ tướng",
        }
    }

    /// The computer's levels, weakest first.
    pub fn computer_levels(self) -> RangeInclusive<u8> {
        match self {
            Self::NhatThoc => 1..=3,
            Self::OAnQuan | Self::Caro | Self::CoTuong => 1..=5,
        }
    }

    /// The most players that one room seats.
    pub fn seats(self) -> usize {
        match self {
            Self::NhatThoc => 40,
            Self::OAnQuan | Self::Caro | Self::CoTuong => 2,
        }
    }
}

/// How a match ended for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, IntoStaticStr)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    Win,
    Draw,
    Loss,
}

impl Outcome {
    /// What the outcome earns in a ranked match.
    pub fn points(self) -> u32 {
        match self {
            Self::Win => 5,
            Self::Draw => 1,
            Self::Loss => 0,
        }
    }
}
