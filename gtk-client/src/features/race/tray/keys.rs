//! The keyboard on the race board. One grain has the focus, and an arrow sends it to the basket on that side.
//!
//! The grain takes its time to get there, and the hand is full meanwhile, so that keys do not beat a mouse.

use std::time::Duration;

use gtk::{gdk::Key, glib, prelude::*, subclass::prelude::*};

use super::Piece;
use crate::{features::race::RaceBoard, ui::widgets::*};

/// With the moment that it takes to see the next grain, this comes to about a second, as a drag does.
const THROW: Duration = Duration::from_millis(650);

impl RaceBoard {
    pub(super) fn listen_to_keys(&self) {
        let keys = gtk::EventControllerKey::new();
        keys.connect_key_pressed(|keys, key, _, held| {
            let Some(board) = keys.widget().and_downcast::<Self>().filter(|_| !is_shortcut(held)) else {
                return glib::Propagation::Proceed;
            };
            match key {
                Key::Left | Key::Right => board.throw(usize::from(key == Key::Right)),
                Key::Escape => board.give_up(),
                // They would move the focus off the tray.
                Key::Up | Key::Down => {}
                _ => return glib::Propagation::Proceed,
            }
            glib::Propagation::Stop
        });
        self.add_controller(keys);
    }

    /// Lets the first grain that is left take the focus. It is given it if `claim`, or if the tray had it.
    pub(super) fn pass_focus(&self, claim: bool) {
        let pieces = self.imp().pieces.borrow();
        let Some(next) = pieces.iter().find(|piece| self.imp().running.get() && piece.is_waiting()) else { return };
        let had_it = pieces.iter().any(|piece| piece.drawing.is_focus());
        next.drawing.set_focusable(true);
        if (claim || had_it) && !next.drawing.is_focus() {
            next.drawing.grab_focus();
        }
        self.set_focusable(false);
    }

    fn throw(&self, basket: usize) {
        let imp = self.imp();
        let focused = imp.pieces.borrow().iter().position(|piece| piece.drawing.is_focus() && piece.is_waiting());
        // A player who has been using the pointer is first shown the ring.
        let ringed = self.root().is_some_and(|window| window.has_css_class(BY_KEYS));
        let Some(grain) = focused.filter(|_| ringed && imp.running.get() && imp.hand.borrow().is_free()) else {
            return;
        };
        let to = self.layout().baskets[basket].center();
        self.change_hand(|hand| {
            hand.thrown = Some(grain);
            hand.given_up = None;
            hand.chosen = None;
        });
        self.fly(grain, to, THROW, false);
        self.after(THROW, move |board| {
            board.release(grain, board.layout().baskets[basket].center(), "keys");
            // A wrong guess costs as much again, or guessing would be as quick as looking.
            let refused = board.imp().pieces.borrow().get(grain).is_some_and(Piece::is_waiting);
            if refused {
                board.after(THROW, |board| board.change_hand(|hand| hand.thrown = None));
            } else {
                board.change_hand(|hand| hand.thrown = None);
            }
        });
    }

    /// A timer, since with reduced motion a flight is over at once. It lapses with its race.
    fn after(&self, time: Duration, then: impl FnOnce(&Self) + 'static) {
        let board = self.clone();
        let race = self.imp().match_id.borrow().clone();
        glib::timeout_add_local_once(time, move || {
            if *board.imp().match_id.borrow() == race {
                then(&board);
            }
        });
    }
}
