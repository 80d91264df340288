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
    gdk,
    glib::{self, clone},
    graphene::Point,
    prelude::*,
    subclass::prelude::*,
};

use super::{Parts, RaceBoard, hand::Grip};

/// Until a press is this old the gesture keeps it, and knows exactly where it ends.
const FLICK_MS: u32 = 100;
/// How far a press may slip, in pixels, and still be a click.
const SLIP: f64 = 5.0;

fn point(x: f64, y: f64) -> Point {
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
            if let Some(board) =
                buttons.widget().and_downcast::<Self>().filter(|_| event.event_type() == gdk::EventType::ButtonRelease)
            {
                let grip = board.imp().hand.borrow().grip.filter(|grip| grip.handed_over);
                grip.zip(event.position().and_then(|place| board.locate(place)))
                    .inspect(|&(grip, at)| board.release(grip.grain, at, "button"));
            }
            glib::Propagation::Proceed
        });
        self.add_controller(buttons);

        let motion = gtk::DropControllerMotion::new();
        let follow = |motion: &gtk::DropControllerMotion, x: f64, y: f64| {
            if let Some(board) = motion.widget().and_downcast::<Self>() {
                board.imp().hand.borrow_mut().dragged_to = Some(point(x, y));
                board.carry(point(x, y));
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
            board
                .root()
                .filter(|_| last_resort.widget().is_none())
                .inspect(|window| window.add_controller(last_resort.clone()));
        });
    }

    fn press(&self, at: Point, time_ms: u32) {
        let imp = self.imp();
        if imp.hand.borrow().thrown.is_some() {
            return;
        }
        self.take_focus();
        let chosen = imp.hand.borrow().chosen;
        match (self.grain_at(at).filter(|_| imp.running.get()), chosen) {
            (Some(grain), _) => {
                let grip = Grip { grain, pointer: at, pressed_ms: time_ms, lifted: false, handed_over: false };
                self.change_hand(|hand| hand.grip = Some(grip));
            }
            (None, Some(grain)) if self.basket_at(at).is_some() => self.release(grain, at, "clicks"),
            (None, _) => self.change_hand(|hand| (hand.grip, hand.chosen) = (None, None)),
        }
    }

    fn carry(&self, to: Point) {
        self.change_hand(|hand| {
            if let Some(grip) = &mut hand.grip {
                (grip.pointer, grip.lifted, hand.chosen) = (to, true, None);
            }
        });
    }

    fn unpress(&self, at: Point) {
        let Some(grip) = self.imp().hand.borrow().grip.filter(|grip| !grip.handed_over) else { return };
        if self.grain_at(at) == Some(grip.grain) {
            self.change_hand(|hand| (hand.grip, hand.chosen) = (None, Some(grip.grain)));
        } else {
            self.release(grip.grain, at, "gesture");
        }
    }

    fn grain_at(&self, at: Point) -> Option<usize> {
        let picked = self.pick(at.x().into(), at.y().into(), gtk::PickFlags::DEFAULT)?;
        self.imp().pieces.borrow().iter().position(|piece| piece.drawing == picked)
    }

    fn drop_target(&self, via: &'static str) -> gtk::DropTarget {
        let target = gtk::DropTarget::new(u64::static_type(), gdk::DragAction::MOVE);
        target.connect_drop(clone!(
            #[weak(rename_to = board)]
            self,
            #[upgrade_or]
            false,
            move |target, value, x, y| {
                let at = target.widget().and_then(|widget| widget.compute_point(&board, &point(x, y)));
                let dropped = value.get::<u64>().ok().zip(at);
                dropped.map(|(grain, at)| board.release(grain as usize, at, via)).is_some()
            }
        ));
        target
    }

    pub(super) fn drag_source(&self, grain: usize) -> gtk::DragSource {
        let source = gtk::DragSource::builder().actions(gdk::DragAction::MOVE).build();
        source.connect_prepare(clone!(
            #[weak(rename_to = board)]
            self,
            #[upgrade_or]
            None,
            move |source, _, _| {
                board
                    .hand_over(grain, source.current_event_time())
                    .then(|| gdk::ContentProvider::for_value(&(grain as u64).to_value()))
            }
        ));
        source.connect_drag_begin(clone!(
            #[weak(rename_to = board)]
            self,
            move |source, _| {
                // An empty icon is still one black pixel without a compositor, so it is kept far away.
                source.set_icon(Some(&gdk::Paintable::new_empty(1, 1)), 10_000, 10_000);
                // The drag has grabbed the pointer, so the gesture would never hear the release.
                board.imp().parts.get().inspect(|parts| parts.gesture.reset());
            }
        ));
        source.connect_drag_cancel(clone!(
            #[weak(rename_to = board)]
            self,
            #[upgrade_or]
            true,
            move |_, drag, reason| {
                board.cancelled(grain, drag, reason);
                // Otherwise GTK plays a slow animation, whose window swallows the next press.
                true
            }
        ));
        source.connect_drag_end(clone!(
            #[weak(rename_to = board)]
            self,
            move |_, _, _| {
                board.change_hand(|hand| hand.grip.take_if(|grip| grip.grain == grain && grip.handed_over));
            }
        ));
        source
    }

    fn cancelled(&self, grain: usize, drag: &gdk::Drag, reason: gdk::DragCancelReason) {
        let (board, grip) = (self.clone(), self.imp().hand.borrow().grip.filter(|grip| grip.grain == grain));
        if let Some(grip) = grip.filter(|_| self.display().backend().is_wayland()) {
            // Wayland does not say where the pointer is, and the drag's last movements are still in GTK's queue.
            glib::MainContext::default().spawn_local_with_priority(glib::Priority::HIGH_IDLE, async move {
                let at = board.imp().hand.borrow().dragged_to.unwrap_or(grip.pointer);
                board.release(grain, at, "cancelled drag");
            });
        } else if reason == gdk::DragCancelReason::NoTarget {
            self.pointer(&drag.device()).inspect(|&at| self.release(grain, at, "cancelled drag"));
        }
    }

    /// Whether the `DragSource` should take over the grain now.
    fn hand_over(&self, grain: usize, now_ms: u32) -> bool {
        self.change_hand(|hand| {
            let grip = hand
                .grip
                .as_mut()
                .filter(|grip| grip.grain == grain && now_ms.wrapping_sub(grip.pressed_ms) >= FLICK_MS);
            grip.map(|grip| (grip.handed_over, hand.dragged_to) = (true, None)).is_some()
        })
    }

    /// Where the pointer is at this moment, on the board.
    fn pointer(&self, device: &gdk::Device) -> Option<Point> {
        let (x, y, _) = self.native()?.surface()?.device_position(device)?;
        self.locate((x, y))
    }

    /// Where a point of the window's surface is on the board.
    fn locate(&self, (x, y): (f64, f64)) -> Option<Point> {
        let window = self.native()?;
        let (left, top) = window.surface_transform();
        window.compute_point(self, &point(x - left, y - top))
    }
}
