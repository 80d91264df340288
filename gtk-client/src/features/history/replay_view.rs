//! A stored race, grain by grain.

use std::time::{Duration, Instant};

use gtk::{glib, prelude::*};
use hoilang_model::Model;

use super::HistoryIntent;
use crate::{
    client::Intents,
    features::race::{RaceBoard, RacerRow},
    i18n::tr,
    ui::{
        View,
        rows::{Row, RowButton, Rows},
        widgets::*,
        words,
    },
};

pub struct ReplayView {
    root: gtk::Widget,
    board: RaceBoard,
    clock: gtk::Label,
    racers: Rows<ChoiceRow>,
    play: gtk::Button,
    slider: gtk::Scale,
    ghost: gtk::Label,
}

impl ReplayView {
    pub fn new(intents: &Intents) -> Self {
        let board = RaceBoard::new(intents);
        let clock = centred_text("", &["title-1", "numeric"]);
        let racers = Rows::new("racers", intents);
        board.set_can_target(false);
        let play = button("", &[], intents, HistoryIntent::PlayOrPause);
        play.set_width_request(110);
        let slider =
            gtk::Scale::with_range(gtk::Orientation::Horizontal, 0.0, 1.0, 0.5).wide().named(&tr!("replay-time"));
        let sender = intents.clone();
        slider.connect_change_value(move |_, _, seconds| {
            sender.send(HistoryIntent::Seek(Duration::try_from_secs_f64(seconds).unwrap_or_default()));
            glib::Propagation::Proceed
        });
        let ghost = centred_text("", &["faint", "caption"]);
        let race = button(&tr!("race-ghost"), &["suggested-action"], intents, HistoryIntent::RaceGhost);
        let side = sidebar(&stacked!(Vertical, 10; clock, scrolled(&racers.root), ghost, race), 210);
        let main = stacked!(Vertical, 6; board, stacked!(Horizontal, 8; play, slider));
        Self {
            root: stacked!(Horizontal, 12; main, side).classes(&["race"]).upcast(),
            board,
            clock,
            racers,
            play,
            slider,
            ghost,
        }
    }
}

impl View for ReplayView {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        let Some(replay) = model.hall.as_ref().and_then(|hall| hall.replay.as_ref()) else {
            return;
        };
        let now = Instant::now();
        let Some(tray) = replay.tray(now) else { return };
        let players = &replay.stored.summary.players;
        self.board.show(&tray, false, now);
        self.clock.set_text(&words::race_time(replay.time(now).as_millis() as u64));
        self.play.set_label(&if replay.is_running(now) { tr!("replay-pause") } else { tr!("replay-play") });
        self.slider.set_range(0.0, replay.length().as_secs_f64().max(0.001));
        self.slider.set_value(replay.time(now).as_secs_f64());
        self.ghost.set_text(&tr!("ghost-hint", name = players.get(replay.seat).map_or("", |player| &player.name)));

        // The rows keep their seats' order, so that they can be clicked while the race runs.
        self.racers.show(replay.standings(now).iter().enumerate(), |row, (seat, player)| {
            set_class(&row.root, "mine", seat == replay.seat);
            row.racer.show(player, tray.deal.grains.len(), None);
            row.choose.aim(HistoryIntent::Follow(seat), &tr!("replay-follow", name = player.name.as_str()));
        });
    }
}

struct ChoiceRow {
    root: gtk::Box,
    racer: RacerRow,
    choose: RowButton,
}

impl Row for ChoiceRow {
    fn new(intents: &Intents) -> Self {
        let racer = RacerRow::new(intents);
        let choose =
            RowButton::new(gtk::Button::builder().child(&racer.root).build().classes(&["flat", "bare"]), intents);
        Self { root: stacked!(Vertical, 0; choose.button), racer, choose }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}
