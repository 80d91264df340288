//! The first three of a race, each on a step.

use gtk::prelude::*;
use hoilang_common::api::Placing;

use crate::ui::{widgets::*, words};

/// Each step's style and height, from the highest.
const STEPS: [(&str, i32); 3] = [("gold", 76), ("silver", 56), ("bronze", 40)];

pub struct Podium {
    pub root: gtk::Box,
    steps: [Step; 3],
}

struct Step {
    root: gtk::Box,
    name: gtk::Label,
    result: gtk::Label,
    block: gtk::Label,
}

impl Podium {
    pub fn new() -> Self {
        let steps = STEPS.map(|(medal, height)| Step::new(medal, height));
        let root = stacked!(Horizontal, 6; steps[1].root, steps[0].root, steps[2].root).classes(&["podium"]);
        root.set_homogeneous(true);
        Self { root, steps }
    }

    /// `players` has the best first. A race of two has no podium.
    pub fn show(&self, players: &[&Placing], grains: u32) {
        self.root.set_visible(players.len() >= self.steps.len() && players[0].place.is_some());
        for (step, player) in self.steps.iter().zip(players) {
            let sorted = format!("{}/{grains}", player.sorted.unwrap_or(0));
            step.name.set_text(&player.name);
            step.result.set_text(&player.time_ms.map_or(sorted, words::race_time));
            step.block.set_text(&player.place.unwrap_or(0).to_string());
        }
    }
}

impl Step {
    fn new(medal: &str, height: i32) -> Self {
        let name = centred_text("", &["heading"]);
        let result = centred_text("", &["faint", "numeric"]);
        let block = gtk::Label::builder().height_request(height).css_classes(["step", medal]).build();
        let root = stacked!(Vertical, 2; name, result, block);
        root.set_valign(gtk::Align::End);
        Self { root, name, result, block }
    }
}
