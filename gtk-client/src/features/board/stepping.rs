//! The keys and the wheel that step through a game.
//!
//! The same keys move the cursor on a board. They are the cursor's while the focus is on the board and the player
//! is using the keyboard for it, which a click ends and Tab, Enter, ↑ or ↓ begins.

use std::rc::Rc;

use gtk::{gdk::Key, glib, prelude::*};

use crate::{games::TurnBoard, ui::widgets::is_shortcut};

/// The screen has this class while the board's cursor is not in use.
pub const BY_POINTER: &str = "by-pointer";

#[derive(Clone, Copy)]
pub enum Step {
    First,
    Back,
    Next,
    Last,
}

pub fn listen_for_steps(screen: &gtk::Box, board: &Rc<dyn TurnBoard>, take: impl Fn(Step) + Clone + 'static) {
    let clicks = gtk::GestureClick::builder().propagation_phase(gtk::PropagationPhase::Capture).build();
    clicks.connect_pressed(glib::clone!(
        #[weak]
        screen,
        move |_, _, _, _| screen.add_css_class(BY_POINTER)
    ));
    screen.add_controller(clicks);

    let keys = gtk::EventControllerKey::builder().propagation_phase(gtk::PropagationPhase::Capture).build();
    let by_key = take.clone();
    let held_board = board.clone();
    keys.connect_key_pressed(glib::clone!(
        #[weak]
        screen,
        #[upgrade_or]
        glib::Propagation::Proceed,
        move |_, key, _, held| {
            let is_blind = is_blind_move(&screen, &*held_board, key);
            let step = step_for(&screen, &*held_board, key).filter(|_| !is_shortcut(held));
            (step.map(&by_key).is_some() || is_blind).into()
        }
    ));
    screen.add_controller(keys);

    let wheel = gtk::EventControllerScroll::new(
        gtk::EventControllerScrollFlags::VERTICAL | gtk::EventControllerScrollFlags::DISCRETE,
    );
    wheel.connect_scroll(move |_, _, down| {
        if down != 0.0 {
            take(if down < 0.0 { Step::Back } else { Step::Next });
        }
        glib::Propagation::Stop
    });
    board.root().add_controller(wheel);
}

/// The key would play where the cursor is, and that cannot be seen. It only shows the cursor.
fn is_blind_move(screen: &gtk::Box, board: &dyn TurnBoard, key: Key) -> bool {
    let is_on_board = screen.root().and_then(|root| root.focus()).is_some_and(|focus| focus.is_ancestor(&board.root()));
    matches!(key, Key::Return | Key::space) && is_on_board && screen.has_css_class(BY_POINTER) && !board.is_holding()
}

fn step_for(screen: &gtk::Box, board: &dyn TurnBoard, key: Key) -> Option<Step> {
    let focus = screen.root()?.focus()?;
    if board.is_holding()
        || matches!(key, Key::Tab | Key::ISO_Left_Tab | Key::Up | Key::Down | Key::Return | Key::space)
    {
        screen.remove_css_class(BY_POINTER);
    }
    let is_cursors = focus.is_ancestor(&board.root()) && !screen.has_css_class(BY_POINTER);
    match key {
        _ if focus.downcast_ref::<gtk::TextView>().is_some_and(gtk::TextView::is_editable) => None,
        _ if is_cursors || focus.native() != screen.native() => None,
        Key::Left => Some(Step::Back),
        Key::Right => Some(Step::Next),
        Key::Home => Some(Step::First),
        Key::End => Some(Step::Last),
        _ => None,
    }
}
