//! What the player's hand is doing, and how the board shows it.

use std::time::Duration;

use adw::prelude::*;
use gtk::{glib, graphene::Point, subclass::prelude::*};

use super::layout::square;
use crate::{
    features::race::{RaceBoard, RaceIntent, tray::layout::Layout},
    ui::widgets::*,
};

const RETURN: Duration = Duration::from_millis(180);
/// How much larger a grain looks in the hand.
const LIFT: f32 = 1.3;

#[derive(Default)]
pub struct Hand {
    pub grip: Option<Grip>,
    /// A grain that was clicked, and waits for a click on a basket.
    pub chosen: Option<usize>,
    /// A grain that a key has sent, until it lands.
    pub thrown: Option<usize>,
    /// A grain whose drag was given up with Escape. Its button is still down, and letting go means nothing.
    pub given_up: Option<usize>,
    flight: Option<Flight>,
}

/// A grain under a pressed button.
#[derive(Clone, Copy)]
pub struct Grip {
    pub grain: usize,
    pub pointer: Point,
    /// The time of the press, by the display's clock.
    pub pressed_ms: u32,
    /// It has moved far enough to be a drag rather than a click.
    pub lifted: bool,
    /// The `DragSource` has taken over from the gesture.
    pub handed_over: bool,
    /// That drag is under way, and no longer grabbing the pointer for itself.
    pub has_met_a_target: bool,
    /// That drag has been cancelled, and where it ended is not known yet.
    pub cancelled: bool,
}

/// A grain on its way between its place and somewhere `away`.
struct Flight {
    grain: usize,
    away: Point,
    /// How near home it is, from 0 to 1.
    animation: adw::TimedAnimation,
}

impl Hand {
    pub fn is_free(&self) -> bool {
        self.grip.is_none() && self.thrown.is_none()
    }

    fn carried(&self) -> Option<Grip> {
        self.grip.filter(|grip| grip.lifted)
    }

    /// The grains that do not simply lie on the tray: carried, flying and chosen.
    fn touched(&self) -> [Option<usize>; 3] {
        [
            self.carried().map(|grip| grip.grain),
            self.thrown.or(self.flight.as_ref().map(|flight| flight.grain)),
            self.chosen,
        ]
    }
}

impl RaceBoard {
    /// Every change to the hand goes through here, so that the grains and baskets always match it.
    pub(super) fn change_hand<T>(&self, change: impl FnOnce(&mut Hand) -> T) -> T {
        let imp = self.imp();
        let before = imp.hand.borrow().touched();
        let outcome = change(&mut imp.hand.borrow_mut());
        let hand = imp.hand.borrow();
        let pieces = imp.pieces.borrow();
        let [carried, flying, chosen] = hand.touched();
        for grain in before.into_iter().chain(hand.touched()).flatten() {
            if let Some(piece) = pieces.get(grain) {
                set_class(&piece.drawing, "away", [carried, flying].contains(&Some(grain)));
                set_class(&piece.drawing, "chosen", chosen == Some(grain));
            }
        }
        let kind = carried.or(chosen).and_then(|grain| pieces.get(grain)).map(|piece| piece.kind);
        let aimed = hand.carried().and_then(|grip| self.basket_at(grip.pointer));
        for (index, basket) in imp.parts.get().into_iter().flat_map(|parts| parts.baskets.iter().enumerate()) {
            basket.light(kind, aimed == Some(index));
        }
        self.queue_draw();
        outcome
    }

    pub(super) fn layout(&self) -> Layout {
        Layout::new(self.width() as f32, self.height() as f32)
    }

    pub(super) fn basket_at(&self, point: Point) -> Option<usize> {
        self.layout().baskets.iter().position(|area| area.contains_point(&point))
    }

    /// The player has let go of a grain at `point`. However many ways report it, it counts once.
    pub(super) fn release(&self, grain: usize, point: Point, via: &str) {
        let imp = self.imp();
        let Some(parts) = imp.parts.get().filter(|_| imp.hand.borrow().given_up != Some(grain)) else { return };
        self.change_hand(|hand| {
            hand.grip.take_if(|grip| grip.grain == grain);
            hand.chosen.take_if(|chosen| *chosen == grain);
        });
        let mut pieces = imp.pieces.borrow_mut();
        let Some(piece) = pieces.get_mut(grain).filter(|piece| imp.running.get() && piece.drawing.get_visible()) else {
            return;
        };
        let kind = piece.kind;
        let drawing = piece.drawing.clone();
        let basket = self.basket_at(point).map(|index| &parts.baskets[index]);
        piece.landed = basket.is_some_and(|basket| basket.takes(kind));
        let landed = piece.landed;
        drop(pieces);

        tracing::debug!(grain, via, landed, "released");
        if landed {
            self.change_hand(|hand| hand.flight.take_if(|flight| flight.grain == grain));
            self.pass_focus(true);
            drawing.set_visible(false);
            if let Some(basket) = basket {
                basket.catch();
            }
            parts.intents.send(RaceIntent::Sort { grain, basket: kind });
            return;
        }
        if let Some(basket) = basket {
            basket.refuse();
            parts.intents.send(RaceIntent::Slip);
        }
        self.fly(grain, point, RETURN, true);
    }

    /// Puts back the grain that is chosen or carried.
    pub(super) fn give_up(&self) {
        let grip = self.change_hand(|hand| {
            hand.chosen = None;
            hand.grip.take().inspect(|grip| hand.given_up = Some(grip.grain))
        });
        if let Some(grip) = grip {
            self.fly(grip.grain, grip.pointer, RETURN, true);
        }
    }

    pub(super) fn fly(&self, grain: usize, away: Point, time: Duration, homewards: bool) {
        let redraw = glib::clone!(
            #[weak(rename_to = board)]
            self,
            move |_| board.queue_draw()
        );
        let animation = adw::TimedAnimation::new(
            self,
            0.0,
            1.0,
            time.as_millis() as u32,
            adw::CallbackAnimationTarget::new(redraw),
        );
        animation.set_easing(adw::Easing::EaseInOutSine);
        animation.set_reverse(!homewards);
        animation.connect_done(glib::clone!(
            #[weak(rename_to = board)]
            self,
            move |done| {
                board.change_hand(|hand| hand.flight.take_if(|flight| homewards && flight.animation == *done));
            }
        ));
        self.change_hand(|hand| hand.flight.replace(Flight { grain, away, animation: animation.clone() }));
        animation.play();
    }

    /// The board draws the carried grain itself: without a compositor, a drag icon is a black box.
    pub(super) fn draw_loose_grains(&self, snapshot: &gtk::Snapshot) {
        let imp = self.imp();
        let hand = imp.hand.borrow();
        let pieces = imp.pieces.borrow();
        let layout = self.layout();
        let flying = hand.flight.as_ref().map(|flight| (flight.grain, flight.away, flight.animation.value()));
        for (grain, from, way_home) in
            flying.into_iter().chain(hand.carried().map(|grip| (grip.grain, grip.pointer, 0.0)))
        {
            if let Some(piece) = pieces.get(grain) {
                let home = layout.grain(piece.place, imp.spacing.get());
                piece
                    .drawing
                    .draw_copy(snapshot, square(from.interpolate(&home.center(), way_home), home.width() * LIFT));
            }
        }
    }
}
