//! A race as it is watched, in a window or on a projector.

use std::time::Instant;

use gtk::prelude::*;
use hoilang_common::given_name::call_name;
use hoilang_model::{HallState, Model, RacePhase, Standing};

use super::{road::Road, screen};
use crate::{
    client::Intents,
    features::{hosting::HostIntent, seating::SeatingIntent},
    i18n::tr,
    ui::{
        View,
        rows::RowButton,
        widgets::{Styled, button, centred_text, label, name_label, set_class, show_text, stacked},
        words,
    },
};

pub struct Arena {
    root: gtk::Widget,
    clock: gtk::Label,
    leader: gtk::Label,
    note: gtk::Label,
    countdown: gtk::Label,
    road: Road,
    queue: RowButton,
    stop: gtk::Button,
    projector: gtk::Button,
}

impl Arena {
    pub fn new(intents: &Intents) -> Self {
        let clock = label("", &["clock", "numeric"]);
        clock.set_tooltip_text(Some(&tr!("time-left")));
        let leader = name_label(&["heading"]);
        let note = name_label(&["faint", "small"]);
        let queue = RowButton::new(gtk::Button::with_label(&tr!("queue")).classes(&["waiting"]).middle(), intents);
        let stop = button(&tr!("stop-race"), &["flat"], intents, HostIntent::CallOff).middle();
        let projector = button("", &["flat"], intents, HostIntent::SwitchProjector).middle();
        let words = stacked!(Vertical, 0; leader, note).wide().middle();
        let head = stacked!(Horizontal, 16; clock, words, queue.button, stop, projector);
        let road = Road::new();
        let countdown = centred_text("", &["countdown"]).centred().middle();
        let field = gtk::Overlay::builder().child(&road).build();
        field.add_overlay(&countdown);
        let root = screen(stacked!(Vertical, 2; head, field));
        Self { root, clock, leader, note, countdown, road, queue, stop, projector }
    }
}

impl View for Arena {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        let Some(hall) = &model.hall else { return };
        let Some((race, room)) = hall.race.as_ref().zip(hall.room.as_ref()) else { return };
        let now = Instant::now();
        let standings = hall.race_standings();
        let counting = if let RacePhase::Countdown { seconds } = race.phase(now) { Some(seconds) } else { None };
        show_text(&self.countdown, counting.map(|seconds| seconds.to_string()));
        self.clock.set_text(&words::clock(race.seconds_left(now)));
        set_class(&self.clock, "urgent", race.is_urgent(now));
        self.leader.set_text(&if counting.is_some() { tr!("race-ready") } else { lead(&standings) });
        show_text(&self.note, note(hall, &standings));
        self.road.show(&hall.class_list(), &standings, race.deal.grains.len());

        let has_space = room.seats_taken() + room.queued.len() < room.game.seats();
        self.queue.button.set_visible(hall.is_spectator() && !hall.is_queued() && has_space && !hall.is_projecting());
        self.queue.aim(SeatingIntent::JoinRoom { code: room.code.to_string() }, &tr!("queue"));
        self.stop.set_visible(hall.is_host());
        self.projector.set_label(&if hall.is_projecting() { tr!("projector-exit") } else { tr!("projector") });
    }

    fn take_focus(&self) {
        self.projector.grab_focus();
    }

    fn news(&self, _: &Model) -> Option<String> {
        Some(format!("{}\n{}", self.leader.text(), self.note.text()))
    }
}

fn lead(standings: &[Standing]) -> String {
    let called = |name: &str| call_name(name, standings.iter().map(|other| other.name.as_str()));
    match standings {
        [Standing { name, time_ms: Some(ms), .. }, ..] => {
            tr!("first-home", name = called(name), time = words::race_time(*ms))
        }
        [first, second, ..] if first.rank < second.rank => tr!("in-the-lead", name = called(&first.name)),
        _ => tr!("neck-and-neck"),
    }
}

fn note(hall: &HallState, standings: &[Standing]) -> Option<String> {
    let finished = standings.iter().filter(|standing| standing.time_ms.is_some()).count();
    let waiting = hall.room.as_ref().map_or(0, |room| room.queued.len());
    let notes = [
        (finished > 0).then(|| tr!("finished-of", count = finished, all = standings.len())),
        hall.is_queued().then(|| tr!("queued")).or((waiting > 0).then(|| tr!("in-the-queue", count = waiting))),
    ];
    notes.into_iter().flatten().reduce(|all, note| format!("{all} · {note}"))
}
