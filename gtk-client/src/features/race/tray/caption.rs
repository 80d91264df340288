//! The words across the tray. During the countdown they show what to do.

use gtk::prelude::*;
use hoilang_common::games::race::Grain;
use hoilang_model::{Race, RacePhase};

use crate::{
    i18n::tr,
    ui::{
        art::{Art, Drawing},
        widgets::{Styled, centred_text, label, set_class, stacked},
    },
};

pub struct Caption {
    pub root: gtk::Box,
    text: gtk::Label,
    lesson: gtk::Box,
}

impl Caption {
    pub fn new() -> Self {
        let text = centred_text("", &[]);
        let grain = |kind| Drawing::icon(Art::Grain(kind), 44);
        let ways = stacked!(Horizontal, 6;
            label("↙", &[]), grain(Grain::Paddy), label(&tr!("paddy"), &[]),
            gtk::Box::builder().width_request(48).build(),
            label(&tr!("rice"), &[]), grain(Grain::Rice), label("↘", &[]),
        );
        let lesson =
            stacked!(Vertical, 4; centred_text(&tr!("race-instruction"), &[]), ways.centred()).classes(&["lesson"]);
        let root = stacked!(Vertical, 0; text, lesson).classes(&["across-tray"]).middle();
        root.set_can_target(false);
        Self { root, text, lesson }
    }

    pub fn show(&self, race: &Race, phase: RacePhase, waits_for_others: bool) {
        let is_counting = matches!(phase, RacePhase::Countdown { .. });
        set_class(&self.text, "countdown", is_counting);
        self.lesson.set_visible(is_counting);
        self.text.set_text(&match phase {
            RacePhase::Countdown { seconds } => seconds.to_string(),
            _ if race.delayed => tr!("race-saving"),
            RacePhase::Over => tr!("race-time-up"),
            RacePhase::Running if waits_for_others => tr!("race-waiting"),
            RacePhase::Running if race.finished => tr!("race-sent"),
            RacePhase::Running if !race.still && race.sorting.is_complete(&race.deal) => tr!("race-press-done"),
            RacePhase::Running => String::new(),
        });
    }

    pub fn text(&self) -> Option<String> {
        Some(self.text.text().to_string()).filter(|text| !text.is_empty())
    }
}
