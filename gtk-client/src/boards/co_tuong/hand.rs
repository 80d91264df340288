//! Moving a piece, by a drag or by two clicks.

use std::rc::Rc;

use gtk::{
    gdk,
    glib::{self, clone},
    prelude::*,
};
use hoilang_common::co_tuong::{Move, Point};

use super::{State, table::Spot};
use crate::intent::BoardIntent;

/// How long a refused piece takes to slide home, in microseconds.
const SNAP_BACK: f64 = 140_000.0;

/// A piece that the pointer is holding.
#[derive(Clone, Copy)]
pub struct Grip {
    from: Point,
    /// A click on the piece that was chosen already lets it go.
    was_chosen: bool,
}

impl State {
    pub(super) fn listen(self: &Rc<Self>) {
        let drag = gtk::GestureDrag::new();
        let place =
            |drag: &gtk::GestureDrag, (across, down): Spot| drag.start_point().map(|(x, y)| (x + across, y + down));
        drag.connect_drag_begin(clone!(
            #[weak(rename_to = state)]
            self,
            move |_, x, y| state.press((x, y))
        ));
        drag.connect_drag_update(clone!(
            #[weak(rename_to = state)]
            self,
            move |drag, across, down| {
                place(drag, (across, down)).inspect(|&spot| state.carry(spot, across.hypot(down)));
            }
        ));
        drag.connect_drag_end(clone!(
            #[weak(rename_to = state)]
            self,
            move |drag, across, down| {
                place(drag, (across, down)).inspect(|&spot| state.release(spot));
            }
        ));
        drag.connect_cancel(clone!(
            #[weak(rename_to = state)]
            self,
            move |_, _| state.let_go()
        ));
        self.area.add_controller(drag);

        let keys = gtk::EventControllerKey::new();
        keys.connect_key_pressed(clone!(
            #[weak(rename_to = state)]
            self,
            #[upgrade_or]
            glib::Propagation::Proceed,
            move |_, key, _, _| {
                if key == gdk::Key::Escape {
                    state.let_go();
                }
                glib::Propagation::Proceed
            }
        ));
        self.area.add_controller(keys);
        // The board has the focus from the press on, and loses it when another window comes to the front.
        let focus = gtk::EventControllerFocus::new();
        focus.connect_leave(clone!(
            #[weak(rename_to = state)]
            self,
            move |_| {
                state.grip.get().inspect(|_| state.let_go());
            }
        ));
        self.area.add_controller(focus);
        self.area.connect_unmap(clone!(
            #[weak(rename_to = state)]
            self,
            move |_| state.let_go()
        ));
    }

    fn press(&self, spot: Spot) {
        self.area.grab_focus();
        let (scene, point) = (self.scene.get(), self.table().point_at(spot).filter(|_| self.playable.get()));
        match (point, scene.chosen) {
            (Some(from), chosen) if scene.layout.army(scene.layout.mover()).has(from) => {
                self.grip.set(Some(Grip { from, was_chosen: chosen == Some(from) }));
                self.change(|scene| (scene.chosen, scene.lifted) = (Some(from), None));
                self.intents.send(BoardIntent::Explain(None));
            }
            (Some(to), Some(from)) => drop(self.attempt(Move::new(from, to))),
            _ => self.let_go(),
        }
    }

    fn carry(&self, spot: Spot, distance: f64) {
        let under_way = self.scene.get().lifted.is_some() || distance > 0.12 * self.table().cell;
        if let Some(Grip { from, .. }) = self.grip.get().filter(|_| under_way) {
            self.change(|scene| scene.lifted = Some((from, spot)));
        }
    }

    fn release(self: &Rc<Self>, spot: Spot) {
        let Some(Grip { from, was_chosen }) = self.grip.take() else { return };
        match self.table().point_at(spot) {
            Some(to) if to == from => {
                self.change(|scene| (scene.chosen, scene.lifted) = ((!was_chosen).then_some(from), None));
            }
            Some(to) if self.attempt(Move::new(from, to)) => {}
            _ => self.snap_back(from, spot),
        }
    }

    /// Sends a legal move, or says what is wrong with it.
    fn attempt(&self, next: Move) -> bool {
        let judged = self.scene.get().layout.allows(next);
        self.intents
            .send(judged.map_or_else(|why| BoardIntent::Explain(Some(why)), |()| BoardIntent::Play(next.to_string())));
        if judged.is_ok() {
            self.let_go();
        }
        judged.is_ok()
    }

    fn snap_back(self: &Rc<Self>, from: Point, (x, y): Spot) {
        let Some(clock) = self.area.frame_clock().filter(|_| self.area.settings().is_gtk_enable_animations()) else {
            return self.change(|scene| scene.lifted = None);
        };
        let began = clock.frame_time();
        self.area.add_tick_callback(clone!(
            #[weak(rename_to = state)]
            self,
            #[upgrade_or]
            glib::ControlFlow::Break,
            move |_, clock| {
                if state.grip.get().is_some() || state.scene.get().lifted.is_none() {
                    return glib::ControlFlow::Break;
                }
                let left = (1.0 - (clock.frame_time() - began) as f64 / SNAP_BACK).max(0.0).powi(2);
                let (home_x, home_y) = state.table().spot(from);
                let spot = (home_x + (x - home_x) * left, home_y + (y - home_y) * left);
                state.change(|scene| scene.lifted = (left > 0.0).then_some((from, spot)));
                glib::ControlFlow::Continue
            }
        ));
    }

    /// Puts back any piece that is held or chosen.
    pub(super) fn let_go(&self) {
        self.grip.set(None);
        self.change(|scene| (scene.chosen, scene.lifted) = (None, None));
    }
}
