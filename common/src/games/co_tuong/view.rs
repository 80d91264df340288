//! The board as a client with no rules is told it.

use serde_json::{Value, json};

use super::{Board, Colour, End, Move, Notation, Offence, Repetition};
use crate::rules::Shown;

impl Shown for Board {
    fn picture(&self) -> Value {
        let layout = self.layout();
        let (end, repetition) = match self.end() {
            None => (None, self.warning()),
            Some(End::Repetition(repetition)) => (Some("repetition"), Some(repetition)),
            Some(End::Checkmate) => (Some("checkmate"), None),
            Some(End::Stalemate) => (Some("stalemate"), None),
            Some(End::NoCapture) => (Some("no_capture"), None),
            Some(End::NoAttackers) => (Some("no_attackers"), None),
            Some(End::Diagram) => (Some("diagram"), None),
        };
        let check = layout.general(layout.mover()).filter(|_| layout.in_check()).map(|point| point.to_string());
        json!({"fen": layout.to_string(), "check": check, "repetition": repetition.map(blame), "end": end})
    }

    fn telling(&self, next: Move) -> Value {
        json!({"name": Notation::Vietnamese.write(self.layout(), next)})
    }
}

fn blame(repetition: Repetition) -> Value {
    let Some(loser) = repetition.loser() else { return json!({}) };
    let chased = match repetition.offence(loser) {
        Some(Offence::Chase(kind)) => Some(<&str>::from(kind)),
        _ => None,
    };
    json!({"loser": if loser == Colour::Red { "red" } else { "black" }, "chased": chased})
}
