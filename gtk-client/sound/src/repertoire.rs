//! All that the game can play.

use rodio::Source;
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::{performance::Performance, score::Score};

macro_rules! score {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../resources/sound/", $name, ".score"))
    };
}

/// Its id, in `snake_case`, is stored in profiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Piece {
    Road,
    Moon,
    Kite,
    RiceDrum,
    Stork,
    FlowerDance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Effect {
    Tick,
    Grain,
    Refusal,
    Countdown,
    Go,
    Run,
    Pebble,
    Move,
    Capture,
    Check,
    Illegal,
    Win,
    Draw,
    Loss,
    Invite,
}

impl Piece {
    pub const ALL: &[Self] = Self::VARIANTS;

    /// Plays each in turn, for ever.
    pub fn perform(pieces: &[Self]) -> impl Source + use<> {
        Performance::looping(pieces.iter().map(|piece| piece.score()).collect())
    }

    fn score(self) -> Score {
        read(match self {
            Self::Road => score!("road"),
            Self::Moon => score!("moon"),
            Self::Kite => score!("kite"),
            Self::RiceDrum => score!("rice_drum"),
            Self::Stork => score!("stork"),
            Self::FlowerDance => score!("flower_dance"),
        })
    }
}

impl Effect {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn perform(self) -> impl Source + use<> {
        Performance::once(read(match self {
            Self::Tick => score!("effects/tick"),
            Self::Grain => score!("effects/grain"),
            Self::Refusal => score!("effects/refusal"),
            Self::Countdown => score!("effects/countdown"),
            Self::Go => score!("effects/go"),
            Self::Run => score!("effects/run"),
            Self::Pebble => score!("effects/pebble"),
            Self::Move => score!("effects/move"),
            Self::Capture => score!("effects/capture"),
            Self::Check => score!("effects/check"),
            Self::Illegal => score!("effects/illegal"),
            Self::Win => score!("effects/win"),
            Self::Draw => score!("effects/draw"),
            Self::Loss => score!("effects/loss"),
            Self::Invite => score!("effects/invite"),
        }))
    }
}

/// Wind, birds, crickets and frogs, for ever.
pub fn countryside() -> impl Source {
    Performance::looping(vec![read(score!("countryside"))])
}

/// A score with a mistake in it is silent, which the tests catch.
fn read(text: &str) -> Score {
    text.parse().inspect_err(|error| tracing::error!(%error, "a score could not be read")).unwrap_or_default()
}

#[cfg(test)]
mod tests;
