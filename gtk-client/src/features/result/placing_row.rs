//! One player's line in a result.

use gtk::prelude::*;
use hoilang_common::{Game, Outcome, api::Placing};

use crate::{
    client::Intents,
    i18n::tr,
    ui::{
        rows::Row,
        widgets::{PersonLabel, Styled, figure, name_label, rank_label, set_class, show_rank, show_text, stacked},
        words,
    },
};

pub struct PlacingRow {
    root: gtk::Box,
    place: gtk::Label,
    name: PersonLabel,
    note: gtk::Label,
    showing: gtk::Label,
    points: gtk::Label,
}

impl Row for PlacingRow {
    fn new(_: &Intents) -> Self {
        let place = rank_label();
        let name = PersonLabel::new(&["heading"]);
        let note = name_label(&["faint", "caption"]);
        let showing = figure(0, &[]);
        let points = figure(3, &["title-4", "accent"]);
        let root = stacked!(Horizontal, 8; place, stacked!(Vertical, 0; name, note).wide().middle(), showing, points);
        Self { root: root.classes(&["slim"]), place, name, note, showing, points }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl PlacingRow {
    pub fn show(&self, player: &Placing, game: Game, grains: u32, is_mine: bool, wants_another: bool) {
        // A racer's place says it more kindly.
        let outcome = match player.outcome {
            _ if player.left && player.time_ms.is_none() => Some(tr!("outcome-left")),
            _ if player.place.is_some() => None,
            Outcome::Win => Some(tr!("outcome-win")),
            Outcome::Draw => Some(tr!("outcome-draw")),
            Outcome::Loss => Some(tr!("outcome-loss")),
        };
        let notes = [
            outcome,
            player.rating.map(words::rating_change),
            words::badge(game, player.kind()),
            wants_another.then(|| tr!("wants-another")),
        ];
        set_class(&self.root, "mine", is_mine);
        show_rank(&self.place, player.place.map(u64::from));
        self.name.set_text(&player.name);
        show_text(&self.note, notes.into_iter().flatten().reduce(|all, note| format!("{all} · {note}")));
        let showing = player.sorted.map(|_| words::showing(player, grains));
        show_text(&self.showing, showing.or(player.score.map(|score| score.to_string())));
        self.points.set_text(&if player.points > 0 { format!("+{}", player.points) } else { String::new() });
    }
}
