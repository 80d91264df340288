//! Choosing a pit and then a direction: by its two arrows, by dragging, or by the arrow keys.

use std::rc::Rc;

use gtk::{
    gdk,
    glib::{self, clone},
    prelude::*,
};
use hoilang_common::games::o_an_quan::{PITS, Sowing};

use super::{OPEN, Parts, courtyard::CANVAS};
use crate::{client::Announce, ui::widgets::*};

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
                move |_| board.choose(pit)
            ));
            self.on_hover(button, move |board| board.is_open(pit).then_some((pit, None)));

            let direction = |across: f64| (across.abs() >= PULL).then_some(across > 0.0);
            let drag = gtk::GestureDrag::builder().propagation_phase(gtk::PropagationPhase::Capture).build();
            drag.connect_drag_update(clone!(
                #[weak(rename_to = board)]
                self,
                move |drag, across, _| {
                    if direction(across).is_some() {
                        drag.set_state(gtk::EventSequenceState::Claimed);
                    }
                    board.aim(|aim| aim.hovered = board.is_open(pit).then_some((pit, direction(across))));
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
                    if let Some(rightwards) = direction(across).filter(|_| !cancelled.get() && board.is_open(pit)) {
                        board.sow(pit, rightwards);
                    }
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
                    if let Some(pit) = chosen {
                        board.sow(pit, rightwards);
                    }
                }
            ));
            self.on_hover(arrow, move |board| board.aim.borrow().chosen.map(|pit| (pit, Some(rightwards))));
        }
        let keys = gtk::EventControllerKey::new();
        keys.connect_key_pressed(clone!(
            #[weak(rename_to = board)]
            self,
            #[upgrade_or]
            glib::Propagation::Proceed,
            move |_, key, _, held| (!is_shortcut(held) && board.press_key(key)).into()
        ));
        self.overlay.add_controller(keys);
        self.overlay.connect_get_child_position(clone!(
            #[weak(rename_to = board)]
            self,
            #[upgrade_or]
            None,
            move |_, child| board.place(child)
        ));
    }

    fn is_open(&self, pit: usize) -> bool {
        self.pits.get(pit).is_some_and(|(_, button)| button.has_css_class(OPEN))
    }

    fn choose(&self, pit: usize) {
        self.focus_pit(pit);
        let chosen = Some(pit).filter(|_| self.is_open(pit) && self.aim.borrow().chosen != Some(pit));
        self.aim(|aim| aim.chosen = chosen);
        if chosen.is_some() {
            self.intents.send(Announce(self.narration()));
        }
    }

    /// The arrow keys sow a chosen pit, and otherwise move along a row or across to the other.
    fn press_key(&self, key: gdk::Key) -> bool {
        let chosen = self.aim.borrow().chosen;
        let outlook = self.outlook.get();
        let Some(&(pit, _)) = self.pits.iter().find(|(_, button)| button.is_focus()) else { return false };
        let next = match (key, chosen) {
            (gdk::Key::Left | gdk::Key::Right, Some(chosen)) => {
                self.sow(chosen, key == gdk::Key::Right);
                pit
            }
            (gdk::Key::Left | gdk::Key::Right, None) => outlook.beside(pit, key == gdk::Key::Right),
            (gdk::Key::Up | gdk::Key::Down, _) if outlook.is_near(pit) == (key == gdk::Key::Up) => (PITS - pit) % PITS,
            (gdk::Key::Up | gdk::Key::Down, _) | (gdk::Key::Escape, Some(_)) => pit,
            _ => return false,
        };
        self.aim(|aim| *aim = Aim::default());
        self.focus_pit(next);
        true
    }

    /// Only one pit can take the focus at a time, so that Tab crosses the board in one step.
    pub(super) fn focus_pit(&self, focused: usize) {
        if let Some((_, button)) = self.pits.get(focused) {
            button.set_focusable(true);
            button.grab_focus();
        }
        for (pit, button) in &self.pits {
            button.set_focusable(*pit == focused);
        }
    }

    fn on_hover(
        self: &Rc<Self>,
        button: &gtk::Button,
        meaning: impl Fn(&Self) -> Option<(usize, Option<bool>)> + 'static,
    ) {
        let motion = gtk::EventControllerMotion::new();
        motion.connect_enter(clone!(
            #[weak(rename_to = board)]
            self,
            move |_, _, _| {
                let hovered = meaning(&board);
                board.aim(|aim| aim.hovered = hovered);
            }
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
        (self.play)(sowing.to_string());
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
