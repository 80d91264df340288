//! The board and its steps, in words and in sounds.

use hoilang_common::{
    games::o_an_quan::{Step, Stones},
    rules::Side,
};
use hoilang_sound::Effect;

use crate::i18n::tr;

/// A step in words that a child can follow. `before` is the stones before it.
pub fn narrate(step: Step, before: &Stones, names: &[String; 2]) -> String {
    let name = |side: Side| names[side.index()].as_str();
    match step {
        Step::PickUp { pit } => tr!("step-pick-up", count = before.citizens(pit)),
        Step::Capture { side, pit } if before.has_mandarin(pit) => {
            tr!("step-capture-mandarin", name = name(side), count = before.citizens(pit))
        }
        Step::Capture { side, pit } => tr!("step-capture", name = name(side), count = before.citizens(pit)),
        Step::Spare { .. } => tr!("step-spare"),
        Step::Borrow { side, count } => tr!("step-borrow", name = name(side), count = count),
        Step::Refill { side, .. } => tr!("step-refill", name = name(side)),
        Step::Gather { .. } => tr!("step-gather"),
        Step::Drop { .. } => tr!("step-sow"),
    }
}

pub fn sound_of(step: Step) -> Option<Effect> {
    match step {
        Step::Drop { .. } | Step::Refill { .. } | Step::Gather { .. } => Some(Effect::Pebble),
        Step::Capture { .. } => Some(Effect::Capture),
        _ => None,
    }
}

pub fn name_pit(pit: usize, stones: &Stones) -> String {
    let citizens = tr!("tally-citizens", count = stones.citizens(pit));
    match (Stones::is_mandarins(pit), stones.has_mandarin(pit)) {
        (false, _) => format!("{}: {citizens}", tr!("pit", number = pit)),
        (true, true) => tr!("pit-with-mandarin", citizens = citizens),
        (true, false) => tr!("pit-without-mandarin", citizens = citizens),
    }
}
