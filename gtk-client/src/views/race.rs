//! The race: the board, with the clock and everyone's progress beside it.

use std::{cmp::Reverse, time::Instant};

use gtk::prelude::*;
use hoilang_common::{Game, protocol::RoomPlayer};

use super::{
    View,
    rows::{Row, Rows},
    widgets::*,
    words,
};
use crate::{
    boards::RaceBoard,
    i18n::tr,
    intent::Intents,
    model::{Model, RacePhase},
};

/// The clock turns red for this many last seconds.
const HURRY: u64 = 10;

pub struct RaceView {
    root: gtk::Widget,
    board: RaceBoard,
    clock: gtk::Label,
    racers: Rows<RacerRow>,
}

impl RaceView {
    pub fn new(intents: &Intents) -> Self {
        let (board, clock, racers) =
            (RaceBoard::new(intents), centred_text("", &["clock", "numeric"]), Rows::new("racers", intents));
        let side = stacked!(Vertical, 10;
            stacked!(Vertical, 0; centred_text(&tr!("time-left"), &["faint", "caption"]), clock).classes(&["card", "clock-card"]),
            scrolled(&racers.root),
            centred_text(&tr!("race-hint"), &["faint", "caption"]),
        );
        let side = clamped(&side, 210);
        side.set_width_request(210);
        side.set_hexpand(false);
        Self { root: stacked!(Horizontal, 12; board, side).classes(&["race"]).upcast(), board, clock, racers }
    }
}

impl View for RaceView {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        let Some((visit, race)) = model.visit.as_ref().and_then(|visit| Some((visit, visit.race.as_ref()?))) else {
            return;
        };
        let now = Instant::now();
        self.board.show(race, now);
        self.clock.set_text(&words::clock(race.seconds_left(now)));
        set_class(&self.clock, "error", race.seconds_left(now) <= HURRY && race.phase(now) == RacePhase::Running);

        let is_me = |player: &RoomPlayer| player.name == visit.me.name;
        let sorted = |player: &RoomPlayer| {
            if is_me(player) { race.sorting.count() } else { race.progress.get(&player.name).copied().unwrap_or(0) }
        };
        // My own row stays on top, and the rivals follow with the leader first.
        let mut racers: Vec<&RoomPlayer> = visit.room.iter().flat_map(|room| &room.players).collect();
        racers.sort_by_key(|player| Reverse((is_me(player), sorted(player))));
        let total = race.deal.grains.len().max(1);
        self.racers.show(racers, |row, player| {
            set_class(&row.root, "mine", is_me(player));
            row.name.set_text(&player.name);
            row.count.set_text(&format!("{}/{total}", sorted(player)));
            row.bar.set_fraction(f64::from(sorted(player)) / total as f64);
            show_text(
                &row.note,
                player
                    .computer
                    .map(|level| words::computer(Game::NhatThoc, level))
                    .or((!player.connected).then(|| tr!("connection-lost"))),
            );
        });
    }
}

struct RacerRow {
    root: gtk::Box,
    name: gtk::Label,
    count: gtk::Label,
    bar: gtk::ProgressBar,
    note: gtk::Label,
}

impl Row for RacerRow {
    fn new(_: &Intents) -> Self {
        let (name, count, note) = (name_label(&["heading"]).wide(), figure(0, &[]), name_label(&["faint", "caption"]));
        let bar = gtk::ProgressBar::new();
        Self { root: stacked!(Vertical, 3; stacked!(Horizontal, 6; name, count), bar, note), name, count, bar, note }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}
