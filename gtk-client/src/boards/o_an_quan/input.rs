//! Choosing a pit and then a direction: by its two arrows, or by dragging.

use std::rc::Rc;

use gtk::{
    gdk,
    glib::{self, clone},
    prelude::*,
};
use hoilang_common::o_an_quan::Sowing;

use super::{Parts, courtyard::CANVAS};
use crate::intent::BoardIntent;

/// How far a press has to move sideways, in pixels, to mean a direction.
const PULL: f64 = 24.0;

/// What the pointer has said so far.
#[derive(Default)]
pub struct Aim {
    pub chosen: Option<usize>,
    /// The pit under the pointer, and the direction that an arrow or a drag suggests.
    pub hovered: Option<(usize, Option<bool>)>,
}

impl Parts {
    pub(super) fn listen(self: &Rc<Self>) {
        for &(pit, ref button) in &self.pits {
            button.connect_clicked(clone!(
                #[weak(rename_to = board)]
                self,
                move |_| {
                    board.aim(|aim| aim.chosen = Some(pit).filter(|_| aim.chosen != Some(pit)));
                }
            ));
            self.on_hover(button, move |_| Some((pit, None)));

            let direction = |across: f64| (across.abs() >= PULL).then_some(across > 0.0);
            let drag = gtk::GestureDrag::builder().propagation_phase(gtk::PropagationPhase::Capture).build();
            drag.connect_drag_update(clone!(
                #[weak(rename_to = board)]
                self,
                move |drag, across, _| {
                    if direction(across).is_some() {
                        drag.set_state(gtk::EventSequenceState::Claimed);
                    }
                    board.aim(|aim| aim.hovered = Some((pit, direction(across))));
                }
            ));
            let cancelled = Rc::new(std::cell::Cell::new(false));
            drag.connect_drag_begin(clone!(
                #[strong]
                cancelled,
                move |_, _, _| cancelled.set(false)
            ));
            drag.connect_cancel(clone!(
                #[strong]
                cancelled,
                move |_, _| cancelled.set(true)
            ));
            drag.connect_drag_end(clone!(
                #[weak(rename_to = board)]
                self,
                move |_, across, _| {
                    direction(across).filter(|_| !cancelled.get()).inspect(|&rightwards| board.sow(pit, rightwards));
                }
            ));
            button.add_controller(drag);
        }
        for (arrow, rightwards) in self.arrows.iter().zip([false, true]) {
            arrow.connect_clicked(clone!(
                #[weak(rename_to = board)]
                self,
                move |_| {
                    let chosen = board.aim.borrow().chosen;
                    chosen.inspect(|&pit| board.sow(pit, rightwards));
                }
            ));
            self.on_hover(arrow, move |aim| aim.chosen.map(|pit| (pit, Some(rightwards))));
        }
        self.overlay.connect_get_child_position(clone!(
            #[weak(rename_to = board)]
            self,
            #[upgrade_or]
            None,
            move |_, child| board.place(child)
        ));
    }

    fn on_hover(
        self: &Rc<Self>,
        button: &gtk::Button,
        meaning: impl Fn(&Aim) -> Option<(usize, Option<bool>)> + 'static,
    ) {
        let motion = gtk::EventControllerMotion::new();
        motion.connect_enter(clone!(
            #[weak(rename_to = board)]
            self,
            move |_, _, _| board.aim(|aim| aim.hovered = meaning(aim))
        ));
        // Hiding a button leaves it at once, in the middle of a refresh, so this only redraws.
        motion.connect_leave(clone!(
            #[weak(rename_to = board)]
            self,
            move |_| {
                board.aim.borrow_mut().hovered = None;
                board.area.queue_draw();
            }
        ));
        button.add_controller(motion);
    }

    fn aim(&self, change: impl FnOnce(&mut Aim)) {
        change(&mut self.aim.borrow_mut());
        self.refresh();
    }

    fn sow(&self, pit: usize, rightwards: bool) {
        let sowing: Sowing = self.outlook.get().sowing(pit, rightwards);
        self.intents.send(BoardIntent::Play(sowing.to_string()));
        self.aim(|aim| *aim = Aim::default());
    }

    /// Lays each button over its part of the picture.
    fn place(&self, child: &gtk::Widget) -> Option<gdk::Rectangle> {
        let outlook = self.outlook.get();
        let (x, y, width, height) = match self.arrows.iter().position(|arrow| arrow == child) {
            Some(nth) => {
                let (x, y, width, height) = outlook.doorstep(self.aim.borrow().chosen?);
                (x + 3.0 + width / 2.0 * nth as f64, y, width / 2.0 - 6.0, height)
            }
            None => outlook.area(self.pits.iter().find(|(_, button)| button == child)?.0),
        };
        let [x, y, width, height] =
            [x, y, width, height].map(|length| (length * f64::from(self.overlay.width()) / CANVAS.0) as i32);
        Some(gdk::Rectangle::new(x, y, width, height))
    }
}
