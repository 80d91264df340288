//! A board game for a client that knows none of its rules.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    games::{Options, Position},
    rules::MoveError,
};

/// All that it takes to draw a board and offer its moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// How many moves have been made.
    pub ply: usize,
    pub legal: Vec<String>,
    /// The move that led here. Null at the start.
    pub last: Value,
    /// The game's own fields.
    #[serde(flatten)]
    pub picture: Value,
}

/// Follows a game move by move.
#[derive(Clone, Debug)]
pub struct Viewer {
    position: Position,
    ply: usize,
    last: Value,
}

impl Viewer {
    pub fn new(options: Options) -> Self {
        Self { position: Position::new(options), ply: 0, last: Value::Null }
    }

    pub fn after(options: Options, moves: &[String]) -> Result<Self, MoveError> {
        let Some((last, earlier)) = moves.split_last() else { return Ok(Self::new(options)) };
        let mut viewer = Self { position: Position::after(options, earlier)?, ply: earlier.len(), last: Value::Null };
        viewer.play(last).map(|()| viewer)
    }

    pub fn play(&mut self, text: &str) -> Result<(), MoveError> {
        let before = self.position.clone();
        let spelt = self.position.replay(text)?;
        self.last = before.telling(text)?;
        self.last["move"] = json!(spelt);
        self.ply += 1;
        Ok(())
    }

    pub fn view(&self) -> View {
        View {
            ply: self.ply,
            legal: self.position.legal_moves(),
            last: self.last.clone(),
            picture: self.position.picture(),
        }
    }
}
