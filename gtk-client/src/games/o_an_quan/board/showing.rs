//! Running the reel, and keeping the board's widgets in line with it.

use std::{cell::Cell, rc::Rc, time::Instant};

use gtk::{
    glib::{self, clone},
    prelude::*,
};
use hoilang_common::{
    games::o_an_quan::{Step, Stones},
    rules::Side,
};

use super::{
    OPEN, Parts,
    courtyard::Marks,
    guide::{self, Rule},
    reel::Event,
    telling::{name_pit, narrate, sound_of},
};
use crate::{
    client::{Announce, PlaySound, Redraw},
    i18n::tr,
    ui::widgets::{set_class, set_name},
};

const LIT: u32 = 0xfffef8;
const TAKEN: u32 = 0xf5ad94;
const SUGGESTED: u32 = 0xb7e3a8;

impl Parts {
    pub(super) fn acting_side(&self) -> Option<Side> {
        self.reel.borrow().current(self.beat.get()).map(|(frame, _)| frame.mover)
    }

    pub(super) fn take_focus(&self) {
        if self.rule_to_explain().is_some() {
            self.narrator.go_on.grab_focus();
        } else if let Some(middle) = Stones::row(self.outlook.get().near).nth(2) {
            self.focus_pit(middle);
        }
    }

    /// The reel waits while there is one.
    fn rule_to_explain(&self) -> Option<Rule> {
        let reel = self.reel.borrow();
        let (frame, _) = reel.current(self.beat.get()).filter(|_| self.table.borrow().is_guided)?;
        Rule::behind(frame, reel.previous.0, self.outlook.get()).filter(|rule| !self.explained.borrow().contains(rule))
    }

    pub(super) fn go_on(self: &Rc<Self>) {
        let rule = self.rule_to_explain();
        self.explained.borrow_mut().extend(rule);
        self.take_focus();
        self.animate();
    }

    /// Runs the reel for as long as it has frames, and none is waiting to be explained.
    pub(super) fn animate(self: &Rc<Self>) {
        if self.ticking.replace(true) {
            return;
        }
        let last = Cell::new(Instant::now());
        self.area.add_tick_callback(clone!(
            #[weak(rename_to = board)]
            self,
            #[upgrade_or]
            glib::ControlFlow::Break,
            move |_, _| {
                board.tick(last.replace(Instant::now()));
                board.ticking.get().into()
            }
        ));
    }

    fn tick(&self, since: Instant) {
        let acting = self.acting_side();
        // A move that is made behind the throw waits until the board is in sight.
        if self.area.is_mapped() && self.rule_to_explain().is_none() {
            let landed = self.reel.borrow_mut().advance(since.elapsed().min(self.beat.get()), self.beat.get());
            if let Some(effect) = landed.and_then(sound_of) {
                self.intents.send(PlaySound(effect));
            }
        }
        self.refresh();
        let rule = self.rule_to_explain();
        if let Some(rule) = rule {
            self.take_focus();
            self.intents.send(Announce(rule.explanation()));
        }
        self.ticking.set(self.acting_side().is_some() && rule.is_none());
        if self.acting_side() != acting || !self.ticking.get() {
            self.intents.send(Redraw);
        }
    }

    /// Brings every widget in line with the reel, the table and the aim.
    pub(super) fn refresh(&self) {
        let reel = self.reel.borrow();
        let stones = reel.stones(self.beat.get());
        let is_at_rest = self.acting_side().is_none();
        let playable = self.table.borrow().playable && is_at_rest;
        let near = self.outlook.get().near;
        for (tally, side) in self.tallies.iter().zip([near.other(), near]) {
            tally.show(stones.holding(side), reel.board.options(), reel.board.end().is_some() && is_at_rest);
        }
        for (pit, button) in &self.pits {
            // It stays sensitive, so that the keyboard can reach it and hear what it holds.
            let open = playable && Stones::row(reel.board.mover()).contains(pit) && stones.citizens(*pit) > 0;
            set_class(button, OPEN, open);
            button.update_state(&[gtk::accessible::State::Disabled(!open)]);
            if is_at_rest {
                set_name(button, &name_pit(*pit, &stones, near));
            }
        }
        for arrow in &self.arrows {
            arrow.set_visible(playable && self.aim.borrow().chosen.is_some());
        }
        self.skip.set_sensitive(!is_at_rest);
        self.narrator.say(&self.narration(), self.table.borrow().is_guided, self.rule_to_explain().is_some());
        self.overlay.queue_allocate();
        self.area.queue_draw();
    }

    pub(super) fn narration(&self) -> String {
        let reel = self.reel.borrow();
        let table = self.table.borrow();
        let chosen = self.aim.borrow().chosen;
        match (self.rule_to_explain(), reel.current(self.beat.get())) {
            (Some(rule), _) => rule.explanation(),
            (_, Some((frame, _))) => narrate(frame.event, &reel.previous.1, &table.names),
            _ if table.is_guided && reel.board.end().is_some() => tr!("guide-end"),
            _ if !table.playable => String::new(),
            _ if table.is_guided => guide::advice(&reel.board, chosen, self.outlook.get(), table.ply == 0),
            _ if chosen.is_some() => tr!("choose-direction"),
            _ => tr!("choose-pit"),
        }
    }

    pub(super) fn marks(&self) -> Marks {
        self.marks_in_motion().unwrap_or_else(|| self.marks_at_rest())
    }

    fn marks_in_motion(&self) -> Option<Marks> {
        let reel = self.reel.borrow();
        let (frame, passed) = reel.current(self.beat.get())?;
        let from = reel.previous.0.filter(|previous| previous.is_sowing()).and_then(|previous| previous.pit());
        let way = if self.area.settings().is_gtk_enable_animations() { (passed * 2.0).min(1.0) } else { 1.0 };
        let hand = frame.pit().filter(|_| frame.is_sowing()).map(|pit| (from.unwrap_or(pit), pit, way));
        let colour =
            if matches!(frame.event, Event::Step(Step::Capture { .. } | Step::Gather { .. })) { TAKEN } else { LIT };
        Some(Marks { lit: frame.pit().map(|pit| (pit, colour)), hand, ..Marks::default() })
    }

    fn marks_at_rest(&self) -> Marks {
        let table = self.table.borrow();
        let aim = self.aim.borrow();
        let outlook = self.outlook.get();
        let aimed = aim.hovered.or(aim.chosen.map(|pit| (pit, None))).filter(|_| table.playable);
        let previews = aimed.into_iter().flat_map(|(pit, only)| {
            let ways = [false, true].into_iter().filter(move |&way| only.is_none_or(|only| only == way));
            ways.map(move |way| outlook.sowing(pit, way))
        });
        let guided =
            (table.is_guided && table.playable).then(|| guide::suggestion(&self.reel.borrow().board)).flatten();
        let suggested = table.hint.or(guided);
        let lit = aim
            .chosen
            .or(aimed.map(|(pit, _)| pit).filter(|_| guided.is_none()))
            .or(table.pending.map(|sowing| sowing.pit));
        Marks {
            lit: lit.map(|pit| (pit, LIT)).or(suggested.map(|sowing| (sowing.pit, SUGGESTED))),
            last: table.last,
            pending: table.pending.or(table.hint),
            previews: previews.collect(),
            hand: None,
        }
    }
}
