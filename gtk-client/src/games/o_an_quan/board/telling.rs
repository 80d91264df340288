//! The board and its steps, in words and in sounds.

use hoilang_common::{
    games::o_an_quan::{Step, Stones, Stop},
    rules::Side,
};
use hoilang_sound::Effect;

use super::reel::Event;
use crate::{games::o_an_quan::words::pit_number, i18n::tr};

/// A step in words that a child can follow. `before` is the stones before it.
pub fn narrate(event: Event, before: &Stones, names: &[String; 2]) -> String {
    let step = match event {
        Event::Step(step) => step,
        Event::Stop(Stop::AtMandarin, _) => return tr!("step-at-mandarin"),
        Event::Stop(..) => return tr!("step-two-empty"),
    };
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

pub fn sound_of(event: Event) -> Option<Effect> {
    let Event::Step(step) = event else { return None };
    match step {
        Step::Drop { .. } | Step::Refill { .. } | Step::Gather { .. } => Some(Effect::Pebble),
        Step::Capture { .. } => Some(Effect::Capture),
        _ => None,
    }
}

pub fn name_pit(pit: usize, stones: &Stones, near: Side) -> String {
    let citizens = tr!("tally-citizens", count = stones.citizens(pit));
    match pit_number(pit, near) {
        Some((number, true)) => format!("{}: {citizens}", tr!("pit", number = number)),
        Some((number, false)) => format!("{}: {citizens}", tr!("pit-far", number = number)),
        None if stones.has_mandarin(pit) => tr!("pit-with-mandarin", citizens = citizens),
        None => tr!("pit-without-mandarin", citizens = citizens),
    }
}
