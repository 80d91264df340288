//! The keyboard on the race board. One grain has the focus, and an arrow sends it to the basket on that side.
//!
//! The grain takes its time to get there, and the hand is full meanwhile, so that keys do not beat a mouse.

use std::time::Duration;

use gtk::{
    gdk::Key,
    glib::{self, clone},
    prelude::*,
    subclass::prelude::*,
};

use super::RaceBoard;
use crate::views::widgets::is_shortcut;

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
                Key::Escape => board.change_hand(|hand| hand.chosen = None),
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
    }

    fn throw(&self, basket: usize) {
        let imp = self.imp();
        let focused = imp.pieces.borrow().iter().position(|piece| piece.drawing.is_focus() && piece.is_waiting());
        let Some(grain) = focused.filter(|_| imp.running.get() && imp.hand.borrow().is_free()) else { return };
        let (to, race) = (self.layout().baskets[basket].center(), imp.match_id.borrow().clone());
        self.change_hand(|hand| (hand.thrown, hand.chosen) = (Some(grain), None));
        self.fly(grain, to, THROW, false);
        // A timer, since with reduced motion the flight is over at once.
        glib::timeout_add_local_once(
            THROW,
            clone!(
                #[weak(rename_to = board)]
                self,
                move || {
                    if *board.imp().match_id.borrow() == race
                        && board.change_hand(|hand| hand.thrown.take()) == Some(grain)
                    {
                        board.release(grain, board.layout().baskets[basket].center(), "keys");
                    }
                }
            ),
        );
    }
}
