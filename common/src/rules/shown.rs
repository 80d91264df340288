//! What a client that knows no rules is told of a board.

use serde_json::Value;

use super::Rules;

/// Each method gives a JSON object, whose fields `docs/protocol.md` describes under `view`.
pub trait Shown: Rules {
    /// All that it takes to draw the board, and why the game is over if it is.
    fn picture(&self) -> Value;

    /// The `name` by which a player reads a move from here, and any `steps` by which it is shown.
    fn telling(&self, next: Self::Move) -> Value;
}
