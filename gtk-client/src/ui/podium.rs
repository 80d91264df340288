//! The first three of a race or a contest, each on a step.

use std::time::Duration;

use gtk::prelude::*;
use hoilang_common::{PlayerKind, api::Placing};

use super::{
    art::{Art, Drawing, Pose},
    widgets::{PersonLabel, Styled, centred_text, flash, stacked},
    words,
};

/// Each step's style, and its height in figures, from the highest.
const STEPS: [(&str, f32); 3] = [("gold", 0.9), ("silver", 0.68), ("bronze", 0.5)];
/// As long as the style sheet takes to bring the three on.
const ENTRANCE: Duration = Duration::from_millis(1600);

pub struct Podium {
    pub root: gtk::Box,
    steps: [Step; 3],
    size: i32,
}

pub struct Winner<'a> {
    pub name: &'a str,
    pub kind: PlayerKind,
    pub place: usize,
    pub result: String,
}

struct Step {
    root: gtk::Box,
    figure: Drawing,
    name: PersonLabel,
    result: gtk::Label,
    block: gtk::Label,
}

impl Podium {
    /// With figures of this height.
    pub fn new(size: i32) -> Self {
        let steps = STEPS.map(|(medal, _)| Step::new(medal, size));
        let root = stacked!(Horizontal, 6; steps[1].root, steps[0].root, steps[2].root).classes(&["podium"]);
        root.set_homogeneous(true);
        Self { root, steps, size }
    }

    /// `players` has the best first.
    pub fn show(&self, players: &[&Placing], grains: u32) {
        self.show_winners(players.iter().map(|player| Winner {
            name: &player.name,
            kind: player.kind(),
            place: player.place.unwrap_or(0) as usize,
            result: words::showing(player, grains),
        }));
    }

    pub fn show_winners<'a>(&self, mut winners: impl Iterator<Item = Winner<'a>>) {
        for (nth, step) in self.steps.iter().enumerate() {
            let winner = winners.next();
            step.root.set_visible(winner.is_some());
            let Some(Winner { name, kind, place, result }) = winner else { continue };
            step.figure.set_art(Art::figure(name, kind, Pose::Cheering));
            step.name.set_text(name);
            step.result.set_text(&result);
            step.block.set_text(&place.to_string());
            // Those who share a place stand as high.
            let (medal, height) = STEPS[place.checked_sub(1).map_or(nth, |above| above.min(nth))];
            step.block.set_css_classes(&["step", medal]);
            step.block.set_height_request((self.size as f32 * height) as i32);
        }
    }

    /// The third comes on first, and the winner last.
    pub fn present(&self) {
        flash(&self.root, "arriving", ENTRANCE);
    }
}

impl Step {
    fn new(medal: &str, size: i32) -> Self {
        let figure = Drawing::icon(Art::Sparrow, size);
        let name = PersonLabel::new(&["heading"]).aligned(0.5);
        let result = centred_text("", &["faint", "numeric"]);
        let block = gtk::Label::default();
        let winner = stacked!(Vertical, 0; name, result, figure).classes(&["winner", medal]);
        let root = stacked!(Vertical, 0; winner, block);
        root.set_valign(gtk::Align::End);
        Self { root, figure, name, result, block }
    }
}
