//! Columns and pages, and how they scroll.

use gtk::{gdk, glib, prelude::*};

use super::{Styled, descendants};

pub fn scrolled(child: &impl IsA<gtk::Widget>) -> gtk::ScrolledWindow {
    gtk::ScrolledWindow::builder().hscrollbar_policy(gtk::PolicyType::Never).child(child).build().tall()
}

/// A list on a card, which scrolls within it.
pub fn scrolled_card(child: &impl IsA<gtk::Widget>) -> gtk::ScrolledWindow {
    let card = scrolled(child).classes(&["card"]);
    card.set_overflow(gtk::Overflow::Hidden);
    card
}

pub fn clamped(child: &impl IsA<gtk::Widget>, width: i32) -> adw::Clamp {
    adw::Clamp::builder().maximum_size(width).tightening_threshold(width).child(child).build()
}

/// A column of a fixed width beside a board.
pub fn sidebar(content: &impl IsA<gtk::Widget>, width: i32) -> adw::Clamp {
    let side = clamped(content, width);
    side.set_width_request(width);
    side.set_hexpand(false);
    side
}

/// A column in the middle of the window, which scrolls if it must.
pub fn page(content: gtk::Box, width: i32) -> gtk::Widget {
    scrolled(&clamped(&content.classes(&["page"]).middle(), width)).upcast()
}

/// Lets the up and down keys scroll the page within `root`, wherever in it the focus is.
pub fn scroll_by_keys(root: &impl IsA<gtk::Widget>) {
    let keys = gtk::EventControllerKey::builder().propagation_phase(gtk::PropagationPhase::Capture).build();
    keys.connect_key_pressed(|keys, key, _, _| {
        let within = keys.widget().into_iter().flat_map(|root| [vec![root.clone()], descendants(&root)].concat());
        let Some(scroll) = within
            .filter_map(|widget| widget.downcast::<gtk::ScrolledWindow>().ok())
            .map(|page| page.vadjustment())
            .next()
        else {
            return glib::Propagation::Proceed;
        };
        scroll.set_value(
            scroll.value()
                + match key {
                    gdk::Key::Up => -scroll.step_increment(),
                    gdk::Key::Down => scroll.step_increment(),
                    gdk::Key::Page_Up => -scroll.page_increment(),
                    gdk::Key::Page_Down => scroll.page_increment(),
                    _ => return glib::Propagation::Proceed,
                },
        );
        glib::Propagation::Stop
    });
    root.add_controller(keys);
}

/// Two equal columns that fill the window's height.
pub fn two_columns(left: &impl IsA<gtk::Widget>, right: &impl IsA<gtk::Widget>) -> gtk::Widget {
    let columns = gtk::Box::builder().spacing(20).homogeneous(true).css_classes(["page"]).build();
    columns.append(left);
    columns.append(right);
    clamped(&columns, 1000).upcast()
}

/// Scrolls a row to the middle, or to the top with none, once the rows have been given their places.
pub fn centre_on(scroller: &gtk::ScrolledWindow, row: Option<gtk::Box>) {
    let laid_out = std::cell::Cell::new(false);
    scroller.add_tick_callback(move |scroller, _| {
        // A frame's ticks come before its layout, so the places are known from the second.
        if !laid_out.replace(true) {
            return glib::ControlFlow::Continue;
        }
        let middle =
            row.as_ref().and_then(|row| row.compute_bounds(&row.parent()?)).map_or(0.0, |area| area.center().y());
        scroller.vadjustment().set_value(f64::from(middle) - scroller.vadjustment().page_size() / 2.0);
        glib::ControlFlow::Break
    });
}
