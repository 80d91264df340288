//! The board as a client with no rules is told it.

use serde_json::{Value, json};

use super::{Board, End, FAST_BEAT, Options, PITS, Sowing, Step, Stones};
use crate::rules::{Shown, Side};

impl Shown for Board {
    fn picture(&self) -> Value {
        let mut picture = lying(&self.stones, self.options);
        picture["end"] = json!(self.end.map(|end| match end {
            End::MandarinsGone => "mandarins",
            End::NoRefill => "no_refill",
            End::Repetition => "repetition",
        }));
        picture
    }

    fn telling(&self, sowing: Sowing) -> Value {
        let mut steps = Vec::new();
        // A move that is refused has no steps.
        let _ = self.clone().play_watched(sowing, |step, stones| {
            let (kind, pit) = match step {
                Step::PickUp { pit } => ("pick_up", Some(pit)),
                Step::Drop { pit } => ("drop", Some(pit)),
                Step::Capture { pit, .. } => ("capture", Some(pit)),
                Step::Spare { pit } => ("spare", Some(pit)),
                Step::Borrow { .. } => ("borrow", None),
                Step::Refill { pit, .. } => ("refill", Some(pit)),
                Step::Gather { pit, .. } => ("gather", Some(pit)),
            };
            let mut shown = lying(stones, self.options);
            shown["step"] = json!(kind);
            shown["pit"] = json!(pit);
            shown["hand"] = json!(stones.in_hand());
            shown["ms"] = json!((FAST_BEAT * step.beats()).as_millis());
            steps.push(shown);
        });
        json!({"name": sowing.to_string(), "steps": steps})
    }
}

fn lying(stones: &Stones, options: Options) -> Value {
    json!({
        "pits": Vec::from_iter((0..PITS).map(|pit| stones.citizens(pit))),
        "mandarins": Vec::from_iter((0..PITS).filter(|&pit| stones.has_mandarin(pit))),
        "scores": Side::BOTH.map(|side| stones.holding(side).score(options)),
    })
}
