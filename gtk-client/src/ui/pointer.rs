//! What the pointer does to the window as a whole.

use std::{cell::Cell, rc::Rc};

use adw::prelude::*;
use gtk::{gdk, graphene::Point};
use hoilang_sound::Effect;

use crate::client::{Intents, PlaySound};

/// Swallows the second half of a double click whose first half has changed what is under the pointer.
pub fn double_click_guard(shifted: &Rc<Cell<bool>>) -> gtk::GestureClick {
    let guard = gtk::GestureClick::builder().propagation_phase(gtk::PropagationPhase::Capture).build();
    let shifted = shifted.clone();
    guard.connect_pressed(move |guard, presses, _, _| {
        if shifted.replace(false) && presses == 2 {
            guard.set_state(gtk::EventSequenceState::Claimed);
        }
    });
    guard
}

/// Makes a menu item tick as the pointer comes onto it.
pub fn tick_on_hover(item: &impl IsA<gtk::Widget>, intents: &Intents) {
    let motion = gtk::EventControllerMotion::new();
    let intents = intents.clone();
    motion.connect_enter(move |_, _, _| intents.send(PlaySound(Effect::Tick)));
    item.add_controller(motion);
}

/// Lets the window be moved by the bare background of `stage`. A `WindowHandle` would also take
/// the drags and double clicks of a board, whose gestures claim nothing.
pub fn move_by_background(stage: &impl IsA<gtk::Widget>) {
    let drag = gtk::GestureDrag::new();
    drag.connect_drag_update(|drag, across, down| {
        let Some((stage, (x, y))) = drag.widget().zip(drag.start_point()) else { return };
        if across.hypot(down) > stage.settings().gtk_dnd_drag_threshold().into() && is_bare(&stage, x, y) {
            begin_move(drag);
        }
    });
    stage.add_controller(drag);
}

fn is_bare(stage: &gtk::Widget, x: f64, y: f64) -> bool {
    let only_holds = |widget: gtk::Widget| {
        let plain = ["box", "label", "clamp", "viewport", "scrolledwindow", "boardframe", "overlay"]
            .contains(&widget.css_name().as_str());
        plain && !widget.has_css_class("card")
    };
    let picked = stage.pick(x, y, gtk::PickFlags::INSENSITIVE);
    std::iter::successors(picked, gtk::Widget::parent).take_while(|widget| widget != stage).all(only_holds)
}

fn begin_move(drag: &gtk::GestureDrag) -> Option<()> {
    let stage = drag.widget()?;
    let (x, y) = drag.start_point()?;
    let native = stage.native()?;
    let at = stage.compute_point(&native, &Point::new(x as f32, y as f32))?;
    let (left, top) = native.surface_transform();
    let toplevel = native.surface().and_downcast::<gdk::Toplevel>()?;
    let device = drag.device()?;
    drag.set_state(gtk::EventSequenceState::Claimed);
    toplevel.begin_move(
        &device,
        gdk::BUTTON_PRIMARY.cast_signed(),
        f64::from(at.x()) + left,
        f64::from(at.y()) + top,
        drag.current_event_time(),
    );
    drag.reset();
    Some(())
}
