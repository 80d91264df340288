//! Moving a piece, by a drag, by two clicks, or by keys.

use std::rc::Rc;

use adw::prelude::*;
use gtk::{
    gdk,
    glib::{self, clone},
};
use hoilang_common::{
    games::co_tuong::{Move, Point},
    rules::Illegal,
};

use super::{State, table::Spot};
use crate::{
    client::{Client, Done, Intent},
    games::drawing::animate,
};

/// How long a piece takes to slide to its point.
const GLIDE_MS: u32 = 200;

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
                if let Some(spot) = place(drag, (across, down)) {
                    state.carry(spot, across.hypot(down));
                }
            }
        ));
        drag.connect_drag_end(clone!(
            #[weak(rename_to = state)]
            self,
            move |drag, across, down| {
                if let Some(spot) = place(drag, (across, down)) {
                    state.release(spot);
                }
            }
        ));
        drag.connect_cancel(clone!(
            #[weak(rename_to = state)]
            self,
            move |_, _| state.let_go()
        ));
        self.area.add_controller(drag);
        self.squares.connect_pressed(clone!(
            #[weak(rename_to = state)]
            self,
            move |square| {
                if let Some(spot) = state.table().point_in(square).map(|point| state.table().spot(point)) {
                    state.press(spot);
                    state.release(spot);
                }
            }
        ));

        let keys = gtk::EventControllerKey::new();
        keys.connect_key_pressed(clone!(
            #[weak(rename_to = state)]
            self,
            #[upgrade_or]
            glib::Propagation::Proceed,
            move |_, key, _, _| {
                if key == gdk::Key::Escape {
                    state.let_go();
                    state.intents.send(SetPremove(None));
                }
                glib::Propagation::Proceed
            }
        ));
        self.squares.add_controller(keys);
        // The board has the focus from the press on, and loses it when another window comes to the front.
        let focus = gtk::EventControllerFocus::new();
        focus.connect_leave(clone!(
            #[weak(rename_to = state)]
            self,
            move |_| {
                if state.grip.get().is_some() {
                    state.let_go();
                }
            }
        ));
        self.squares.add_controller(focus);
        self.area.connect_unmap(clone!(
            #[weak(rename_to = state)]
            self,
            move |_| state.let_go()
        ));
    }

    fn press(&self, spot: Spot) {
        if let Some(point) = self.table().point_at(spot) {
            self.squares.move_to(self.table().square(point));
        }
        self.squares.take_focus();
        let scene = self.scene.get();
        if scene.premove.is_some() {
            self.intents.send(SetPremove(None));
        }
        let Some(colour) = self.in_hand.get() else { return self.let_go() };
        match (self.table().point_at(spot), scene.chosen) {
            (Some(from), chosen) if scene.layout.army(colour).has(from) => {
                self.grip.set(Some(Grip { from, was_chosen: chosen == Some(from) }));
                self.change(|scene| {
                    scene.chosen = Some(from);
                    scene.lifted = None;
                });
                self.intents.send(ShowRefusal(None));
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
                self.change(|scene| {
                    scene.chosen = (!was_chosen).then_some(from);
                    scene.lifted = None;
                });
            }
            Some(to) if self.attempt(Move::new(from, to)) => {
                self.dragged.set((!self.is_premoving()).then_some(Move::new(from, to)));
            }
            _ => {
                self.change(|scene| scene.lifted = None);
                self.glide(Some((from, spot)));
            }
        }
    }

    fn is_premoving(&self) -> bool {
        self.in_hand.get() != Some(self.scene.get().layout.mover())
    }

    /// Sends a legal move, or says what is wrong with it. Out of turn it is kept as a premove.
    fn attempt(&self, next: Move) -> bool {
        if self.is_premoving() {
            let is_possible = self.scene.get().layout.premove_targets(next.from).has(next.to);
            self.intents.send(SetPremove(is_possible.then_some(next)));
            self.let_go();
            return is_possible;
        }
        let judged = self.scene.get().layout.allows(next);
        match judged {
            Ok(()) => {
                (self.play)(next.to_string());
                self.let_go();
            }
            Err(why) => self.intents.send(ShowRefusal(Some(why))),
        }
        judged.is_ok()
    }

    /// Slides the piece that belongs on a point there from a spot. It ends any other slide.
    pub(super) fn glide(self: &Rc<Self>, journey: Option<(Point, Spot)>) {
        if let Some(earlier) = self.glide.take() {
            earlier.skip();
        }
        let Some((point, (x, y))) = journey else { return };
        self.change(|scene| scene.gliding = Some((point, (x, y))));
        let step = clone!(
            #[weak(rename_to = state)]
            self,
            move |way: f64| {
                let (home_x, home_y) = state.table().spot(point);
                state.change(|scene| {
                    scene.gliding = (way < 1.0).then_some((point, (x + (home_x - x) * way, y + (home_y - y) * way)))
                });
            }
        );
        self.glide.replace(Some(animate(&self.area, GLIDE_MS, step)));
    }

    /// Puts back any piece that is held or chosen.
    pub(super) fn let_go(&self) {
        self.grip.set(None);
        self.change(|scene| {
            scene.chosen = None;
            scene.lifted = None;
        });
    }
}

#[derive(Clone)]
struct SetPremove(Option<Move>);

impl Intent for SetPremove {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        client.change_game(|game| game.premove = self.0.filter(|_| game.can_premove()).map(|next| next.to_string()));
        Ok(())
    }
}

/// Says why the move just tried is illegal, or stops saying so.
#[derive(Clone)]
struct ShowRefusal(Option<Illegal>);

impl Intent for ShowRefusal {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        client.change_board(|game| game.refusal = self.0);
        if self.0.is_some() {
            client.speaker.play(hoilang_sound::Effect::Illegal);
        }
        Ok(())
    }
}
