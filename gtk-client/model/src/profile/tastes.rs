//! How a player likes the window and the boards to look and move.

use std::time::Duration;

use hoilang_common::games::{co_tuong::Notation, o_an_quan::FAST_BEAT};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    Light,
    Dark,
    #[default]
    #[serde(other)]
    System,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Speed {
    Slow,
    #[default]
    Steady,
    Fast,
}

impl Speed {
    /// The time that one stone takes to be sown.
    pub fn beat(self) -> Duration {
        match self {
            Self::Slow => Duration::from_millis(600),
            Self::Steady => Duration::from_millis(300),
            Self::Fast => FAST_BEAT,
        }
    }
}

/// How the Cờ tướng board looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Look {
    /// Vietnamese names on the pieces, instead of Chinese characters.
    pub names: bool,
    /// Red plays against green, instead of black.
    pub green: bool,
    notation: NotationName,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum NotationName {
    Wxf,
    Chinese,
    Iccs,
    /// It also stands in for one that a later release adds.
    #[default]
    #[serde(other)]
    Vietnamese,
}

impl Look {
    pub const NOTATIONS: [Notation; 4] = [Notation::Vietnamese, Notation::Wxf, Notation::Chinese, Notation::Iccs];

    pub fn notation(self) -> Notation {
        match self.notation {
            NotationName::Vietnamese => Notation::Vietnamese,
            NotationName::Wxf => Notation::Wxf,
            NotationName::Chinese => Notation::Chinese,
            NotationName::Iccs => Notation::Iccs,
        }
    }

    pub fn set_notation(&mut self, notation: Notation) {
        self.notation = match notation {
            Notation::Wxf => NotationName::Wxf,
            Notation::Chinese => NotationName::Chinese,
            Notation::Iccs => NotationName::Iccs,
            Notation::Vietnamese | Notation::San => NotationName::Vietnamese,
        };
    }

    pub fn without_characters(self) -> Self {
        let notation = if self.notation == NotationName::Chinese { NotationName::Vietnamese } else { self.notation };
        Self { names: true, notation, ..self }
    }
}
