//! GTK's own drag and drop, which takes a grain over from the gesture once a press is no flick.

use gtk::{
    gdk,
    glib::{self, clone},
    graphene::Point,
    prelude::*,
    subclass::prelude::*,
};

use super::input::point;
use crate::features::race::RaceBoard;

/// Until a press is this old the gesture keeps it, and knows exactly where it ends.
const FLICK_MS: u32 = 100;

impl RaceBoard {
    pub(super) fn drop_target(&self, via: &'static str) -> gtk::DropTarget {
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
                source
                    .current_event()
                    .is_some_and(|event| !is_stale(&event) && board.hand_over(grain, event.time()))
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
                if let Some(parts) = board.imp().parts.get() {
                    parts.gesture.reset();
                }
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
                board.change_hand(|hand| {
                    hand.grip.take_if(|grip| grip.grain == grain && grip.handed_over && !grip.cancelled)
                });
            }
        ));
        source
    }

    /// On X11 a drag takes Escape for itself, and tells nobody. All that shows is the window losing the keyboard.
    pub(super) fn keyboard_lost(&self) {
        let is_dragging = self.imp().hand.borrow().grip.is_some_and(|grip| grip.has_met_a_target);
        if is_dragging && self.display().backend().is_x11() {
            self.give_up();
        }
    }

    /// The pointer's own events, which go on coming until a compositor has heard of a drag.
    pub(super) fn overhear(&self, event: &gdk::Event) {
        let grip = self.imp().hand.borrow().grip.filter(|grip| grip.handed_over);
        let Some((grip, at)) = grip.zip(event.position().and_then(|place| self.locate(place))) else { return };
        match event.event_type() {
            gdk::EventType::MotionNotify if event.modifier_state().contains(gdk::ModifierType::BUTTON1_MASK) => {
                self.carry(at)
            }
            gdk::EventType::MotionNotify => self.settle(),
            gdk::EventType::ButtonRelease => self.release(grip.grain, at, "button"),
            _ => {}
        }
    }

    fn cancelled(&self, grain: usize, drag: &gdk::Drag, reason: gdk::DragCancelReason) {
        if self.display().backend().is_wayland() {
            // Wayland does not say where the pointer is, and the drag's last movements are still in GTK's queue.
            for grip in self.imp().hand.borrow_mut().grip.iter_mut() {
                grip.cancelled |= grip.grain == grain;
            }
            let board = self.clone();
            glib::idle_add_local_once(move || board.settle());
        } else if reason == gdk::DragCancelReason::UserCancelled {
            self.give_up();
        } else if reason == gdk::DragCancelReason::NoTarget
            && let Some(at) = self.pointer(&drag.device())
        {
            self.release(grain, at, "cancelled drag");
        }
    }

    /// Ends a cancelled drag where it was last seen.
    pub(super) fn settle(&self) {
        let grip = self.imp().hand.borrow().grip.filter(|grip| grip.cancelled);
        if let Some(grip) = grip {
            self.release(grip.grain, grip.pointer, "cancelled drag");
        }
    }

    /// Whether the `DragSource` should take over the grain now.
    fn hand_over(&self, grain: usize, now_ms: u32) -> bool {
        self.change_hand(|hand| {
            let grip = hand
                .grip
                .as_mut()
                .filter(|grip| grip.grain == grain && now_ms.wrapping_sub(grip.pressed_ms) >= FLICK_MS);
            grip.map(|grip| grip.handed_over = true).is_some()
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

/// Whether the pointer has moved on or let go since this event. A drag begun so late could take the next press.
fn is_stale(event: &gdk::Event) -> bool {
    let live = event.surface().zip(event.device()).and_then(|(surface, device)| surface.device_position(&device));
    live.zip(event.position()).is_some_and(|((x, y, held), (then_x, then_y))| {
        (x - then_x).hypot(y - then_y) > 1.0 || !held.contains(gdk::ModifierType::BUTTON1_MASK)
    })
}
