//! The pointer on the race board.
//!
//! `DragSource` and `DropTarget` alone lose fast drags: GTK 4.8 cancels one that is released
//! before the X11 handshake ends, and later versions start none in the first 100 ms of a press.
//! So a release is heard in four ways, which all lead to [`RaceBoard::release`]:
//!
//! 1. a `DropTarget`, for an ordinary drag;
//! 2. a gesture on the whole board, for a flick or a click, when no drag ever began;
//! 3. the drag's cancellation, when it began too late to find its target;
//! 4. the button's own release, when a Wayland compositor heard of the drag only after that.

use gtk::{
    glib::{self, clone},
    graphene::Point,
    prelude::*,
    subclass::prelude::*,
};

use super::{Parts, hand::Grip};
use crate::features::race::RaceBoard;

/// How far a press may slip, in pixels, and still be a click.
const SLIP: f64 = 5.0;

pub fn point(x: f64, y: f64) -> Point {
    Point::new(x as f32, y as f32)
}

impl RaceBoard {
    pub(super) fn listen(&self, parts: &Parts) {
        let gesture = &parts.gesture;
        gesture.set_propagation_phase(gtk::PropagationPhase::Capture);
        gesture.connect_drag_begin(clone!(
            #[weak(rename_to = board)]
            self,
            move |gesture, x, y| {
                board.press(point(x, y), gesture.current_event_time());
            }
        ));
        gesture.connect_drag_update(clone!(
            #[weak(rename_to = board)]
            self,
            move |gesture, across, down| {
                if let Some((x, y)) = gesture.start_point().filter(|_| across.hypot(down) > SLIP) {
                    board.carry(point(x + across, y + down));
                }
            }
        ));
        gesture.connect_cancel(clone!(
            #[weak(rename_to = board)]
            self,
            move |_, _| {
                board.change_hand(|hand| hand.grip.take_if(|grip| !grip.handed_over));
            }
        ));
        gesture.connect_drag_end(clone!(
            #[weak(rename_to = board)]
            self,
            move |gesture, across, down| {
                if let Some((x, y)) = gesture.start_point() {
                    board.unpress(point(x + across, y + down));
                }
            }
        ));
        self.add_controller(gesture.clone());

        let buttons = gtk::EventControllerLegacy::builder().propagation_phase(gtk::PropagationPhase::Capture).build();
        buttons.connect_event(|buttons, event| {
            if let Some(board) = buttons.widget().and_downcast::<Self>() {
                board.overhear(event);
            }
            glib::Propagation::Proceed
        });
        self.add_controller(buttons);

        let motion = gtk::DropControllerMotion::new();
        let follow = |motion: &gtk::DropControllerMotion, x: f64, y: f64| {
            if let Some(board) = motion.widget().and_downcast::<Self>() {
                board.carry(point(x, y));
                if let Some(grip) = &mut board.imp().hand.borrow_mut().grip {
                    grip.has_met_a_target = grip.handed_over;
                }
            }
        };
        motion.connect_enter(follow);
        motion.connect_motion(follow);
        self.add_controller(motion);
        // With a target everywhere, X11 has agreed to a drop long before the pointer reaches a basket.
        let places = parts.baskets.iter().map(|basket| (basket.upcast_ref::<gtk::Widget>(), "drop target"));
        for (place, via) in places.chain([(self.upcast_ref(), "board")]) {
            let target = self.drop_target(via);
            place.add_controller(target.clone());
            // A race that ends in mid-drag takes the board away, and the target would keep that drop.
            self.connect_unmap(move |_| target.reject());
        }
        // GTK never finishes a drop whose target has gone or moved, so the window takes those.
        let last_resort = self.drop_target("window");
        self.connect_map(move |board| {
            if let Some(window) = board.root().and_downcast::<gtk::Window>().filter(|_| last_resort.widget().is_none())
            {
                window.add_controller(last_resort.clone());
                window.connect_is_active_notify(clone!(
                    #[weak]
                    board,
                    move |window| {
                        if !window.is_active() {
                            board.keyboard_lost();
                        }
                    }
                ));
            }
        });
    }

    fn press(&self, at: Point, time_ms: u32) {
        let imp = self.imp();
        self.settle();
        if imp.hand.borrow().thrown.is_some() {
            return;
        }
        self.take_focus();
        let chosen = imp.hand.borrow().chosen;
        match (self.grain_at(at).filter(|_| imp.running.get()), chosen) {
            (Some(grain), _) => {
                let grip = Grip {
                    grain,
                    pointer: at,
                    pressed_ms: time_ms,
                    lifted: false,
                    handed_over: false,
                    has_met_a_target: false,
                    cancelled: false,
                };
                self.change_hand(|hand| {
                    hand.grip = Some(grip);
                    hand.given_up = None;
                });
            }
            (None, Some(grain)) if self.basket_at(at).is_some() => self.release(grain, at, "clicks"),
            (None, _) => self.change_hand(|hand| {
                hand.grip = None;
                hand.chosen = None;
            }),
        }
    }

    pub(super) fn carry(&self, to: Point) {
        self.change_hand(|hand| {
            if let Some(grip) = &mut hand.grip {
                grip.pointer = to;
                grip.lifted = true;
                hand.chosen = None;
            }
        });
    }

    fn unpress(&self, at: Point) {
        let Some(grip) = self.imp().hand.borrow().grip.filter(|grip| !grip.handed_over) else { return };
        if self.grain_at(at) == Some(grip.grain) {
            self.change_hand(|hand| {
                hand.grip = None;
                hand.chosen = Some(grip.grain);
            });
        } else {
            self.release(grip.grain, at, "gesture");
        }
    }

    fn grain_at(&self, at: Point) -> Option<usize> {
        let picked = self.pick(at.x().into(), at.y().into(), gtk::PickFlags::DEFAULT)?;
        self.imp().pieces.borrow().iter().position(|piece| piece.drawing == picked)
    }
}
