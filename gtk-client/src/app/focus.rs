//! Where the focus goes when a screen comes, and when whatever had it has gone.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    rc::Rc,
};

use adw::prelude::*;
use gtk::glib;
use hoilang_model::Screen;

use crate::ui::View;

/// Remembers what last had the focus on each screen.
pub struct Focus {
    stage: adw::Bin,
    screen: Rc<Cell<Option<Screen>>>,
    /// The last screen that was not a page lying over another.
    beneath: Cell<Option<Screen>>,
    last: Rc<RefCell<HashMap<Screen, glib::WeakRef<gtk::Widget>>>>,
}

impl Focus {
    pub fn new(window: &adw::ApplicationWindow, stage: &adw::Bin) -> Self {
        let focus = Self { stage: stage.clone(), screen: Rc::default(), beneath: Cell::default(), last: Rc::default() };
        let screen = focus.screen.clone();
        let last = focus.last.clone();
        window.connect_focus_widget_notify(glib::clone!(
            #[weak]
            stage,
            move |window| {
                if let Some((screen, widget)) =
                    screen.get().zip(GtkWindowExt::focus(window).filter(|widget| widget.is_ancestor(&stage)))
                {
                    last.borrow_mut().insert(screen, widget.downgrade());
                }
            }
        ));
        focus
    }

    /// What has the focus, if it can still be used.
    pub fn holder(&self) -> Option<gtk::Widget> {
        self.stage
            .root()?
            .focus()
            .filter(|widget| widget.is_visible() && widget.is_sensitive() && widget.root().is_some())
    }

    /// A screen has come. One that a page only lay over gets the focus back where it was.
    pub fn enter(&self, screen: Screen) {
        let was_covered = screen.is_aside() || self.beneath.replace(Some(screen)) == Some(screen);
        if !(self.screen.replace(Some(screen)).is_some_and(Screen::is_aside) && was_covered) {
            self.last.borrow_mut().remove(&screen);
        }
    }

    pub fn give_to(&self, view: &dyn View) {
        let last = self.screen.get().and_then(|screen| self.last.borrow().get(&screen)?.upgrade());
        if last.is_some_and(|widget| widget.is_ancestor(&self.stage) && widget.is_visible() && widget.grab_focus()) {
            return;
        }
        if let Some(root) = self.stage.root() {
            root.set_focus(gtk::Widget::NONE);
        }
        view.take_focus();
        if self.holder().is_none() {
            view.root().child_focus(gtk::DirectionType::TabForward);
        }
    }
}
