//! Small builders that keep the screens short and alike.

use adw::prelude::*;
use gtk::{Align, Orientation, gdk, glib, pango};

use crate::{
    failure::Failure,
    i18n::tr,
    intent::{Intent, Intents},
};

/// A box holding these children.
macro_rules! stacked {
    ($orientation:ident, $spacing:expr; $($child:expr),* $(,)?) => {{
        let container = gtk::Box::new(gtk::Orientation::$orientation, $spacing);
        $(container.append(&$child.clone());)*
        container
    }};
}
pub(crate) use stacked;

/// Builder-style setters for any widget.
pub trait Styled: IsA<gtk::Widget> + Sized {
    fn classes(self, classes: &[&str]) -> Self {
        classes.iter().for_each(|class| self.add_css_class(class));
        self
    }

    fn wide(self) -> Self {
        self.set_hexpand(true);
        self
    }

    fn tall(self) -> Self {
        self.set_vexpand(true);
        self
    }

    /// Centred across its space.
    fn centred(self) -> Self {
        self.set_halign(Align::Center);
        self
    }

    /// Centred down its space.
    fn middle(self) -> Self {
        self.set_valign(Align::Center);
        self
    }

    /// The name that a screen reader gives it.
    fn named(self, name: &str) -> Self {
        set_name(&self, name);
        self
    }
}

impl<W: IsA<gtk::Widget>> Styled for W {}

pub fn set_name(widget: &impl IsA<gtk::Widget>, name: &str) {
    let widget: &gtk::Widget = widget.as_ref();
    widget.reset_relation(gtk::AccessibleRelation::LabelledBy);
    widget.update_property(&[gtk::accessible::Property::Label(name)]);
}

pub fn set_class(widget: &impl IsA<gtk::Widget>, class: &str, on: bool) {
    if on { widget.add_css_class(class) } else { widget.remove_css_class(class) }
}

/// One line, which is never cut short.
pub fn label(text: &str, classes: &[&str]) -> gtk::Label {
    gtk::Label::builder().label(text).xalign(0.0).build().classes(classes)
}

/// One line, which gives way where room is short.
pub fn name_label(classes: &[&str]) -> gtk::Label {
    gtk::Label::builder().xalign(0.0).ellipsize(pango::EllipsizeMode::End).build().classes(classes)
}

pub fn paragraph(text: &str, classes: &[&str]) -> gtk::Label {
    gtk::Label::builder()
        .label(text)
        .xalign(0.0)
        .wrap(true)
        .wrap_mode(pango::WrapMode::WordChar)
        .build()
        .classes(classes)
}

pub fn centred_text(text: &str, classes: &[&str]) -> gtk::Label {
    let label = paragraph(text, classes);
    label.set_xalign(0.5);
    label.set_justify(gtk::Justification::Center);
    label
}

/// A right-aligned figure in a column of this many characters.
pub fn figure(width: i32, classes: &[&str]) -> gtk::Label {
    gtk::Label::builder().xalign(1.0).width_chars(width).css_classes(["numeric"]).build().classes(classes)
}

/// Shows a label with this text, or hides it.
pub fn show_text(label: &gtk::Label, text: Option<String>) {
    label.set_visible(text.is_some());
    label.set_text(&text.unwrap_or_default());
}

pub fn error_label() -> gtk::Label {
    let label = centred_text("", &["error"]);
    label.set_visible(false);
    label
}

/// A form's line for "waiting" and for "that failed, because".
pub struct FormStatus {
    pub root: gtk::Box,
    spinner: gtk::Spinner,
    error: gtk::Label,
}

impl FormStatus {
    pub fn new() -> Self {
        let (spinner, error) = (gtk::Spinner::new().named(&tr!("loading")), error_label());
        Self { root: stacked!(Vertical, 0; spinner, error).classes(&["form-status"]), spinner, error }
    }

    pub fn show(&self, busy: bool, failure: Option<&Failure>) {
        self.spinner.set_visible(busy);
        self.spinner.set_spinning(busy);
        show_text(&self.error, failure.map(Failure::text));
    }
}

pub fn button(text: &str, classes: &[&str], intents: &Intents, intent: impl Into<Intent>) -> gtk::Button {
    let button = gtk::Button::with_label(text).classes(classes);
    send_on_click(&button, intents, intent);
    button
}

pub fn icon_button(icon: &str, name: &str) -> gtk::Button {
    gtk::Button::builder().icon_name(icon).tooltip_text(name).build().classes(&["flat"]).middle().named(name)
}

pub fn send_on_click(button: &gtk::Button, intents: &Intents, intent: impl Into<Intent>) {
    let (intents, intent) = (intents.clone(), intent.into());
    button.connect_clicked(move |_| intents.send(intent.clone()));
}

pub fn entry(placeholder: &str) -> gtk::Entry {
    gtk::Entry::builder().placeholder_text(placeholder).build().named(placeholder)
}

pub fn password_entry(placeholder: &str) -> gtk::PasswordEntry {
    gtk::PasswordEntry::builder().placeholder_text(placeholder).show_peek_icon(true).build().named(placeholder)
}

/// One of several buttons of which one is down. Orca reads the state of a radio button, but not of GTK 4.8's toggle.
pub fn choice_button(text: &str) -> gtk::ToggleButton {
    let button = gtk::ToggleButton::builder().label(text).accessible_role(gtk::AccessibleRole::Radio).build();
    set_checked(&button, false);
    button.connect_toggled(|button| set_checked(button, button.is_active()));
    button
}

/// The same, for a choice that is down only once the hall has agreed, which [`set_chosen`] shows.
pub fn preset_button(text: &str) -> gtk::Button {
    gtk::Button::builder().label(text).accessible_role(gtk::AccessibleRole::Radio).build()
}

pub fn set_chosen(button: &gtk::Button, chosen: bool) {
    set_class(button, "chosen", chosen);
    set_checked(button, chosen);
}

fn set_checked(button: &impl IsA<gtk::Accessible>, checked: bool) {
    let state = if checked { gtk::AccessibleTristate::True } else { gtk::AccessibleTristate::False };
    button.update_state(&[gtk::accessible::State::Checked(state)]);
}

/// Joined buttons of which one is down.
pub fn toggles<const N: usize>(texts: [String; N]) -> (gtk::Box, [gtk::ToggleButton; N]) {
    let bar = gtk::Box::new(Orientation::Horizontal, 0).classes(&["linked", "toggles"]);
    bar.set_homogeneous(true);
    let buttons = texts.map(|text| choice_button(&text).wide());
    for button in &buttons {
        button.set_group(buttons.first().filter(|first| *first != button));
        bar.append(button);
    }
    (bar, buttons)
}

pub fn scrolled(child: &impl IsA<gtk::Widget>) -> gtk::ScrolledWindow {
    gtk::ScrolledWindow::builder().hscrollbar_policy(gtk::PolicyType::Never).child(child).build().tall()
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

/// Names a menu button, and the button inside it that takes the focus.
pub fn named_menu(button: gtk::MenuButton, name: &str) -> gtk::MenuButton {
    button.set_tooltip_text(Some(name));
    button.first_child().inspect(|inner| set_name(inner, name));
    button.named(name)
}

/// All that a widget holds, however deep.
pub fn descendants(widget: &impl IsA<gtk::Widget>) -> Vec<gtk::Widget> {
    let children = std::iter::successors(widget.first_child(), gtk::Widget::next_sibling);
    children.flat_map(|child| [vec![child.clone()], descendants(&child)].concat()).collect()
}

/// Gives a widget a class for a moment, to play that class's animation.
pub fn flash(widget: &impl IsA<gtk::Widget>, class: &'static str, time: std::time::Duration) {
    let widget: gtk::Widget = widget.as_ref().clone();
    if !widget.has_css_class(class) {
        widget.add_css_class(class);
        glib::timeout_add_local_once(time, move || widget.remove_css_class(class));
    }
}

/// A switch that asks for a change, and is then shown the model's answer.
pub struct Switch {
    pub root: gtk::Switch,
    asking: glib::SignalHandlerId,
}

impl Switch {
    pub fn new<I: Into<Intent> + 'static>(name: &str, intents: &Intents, intent: fn(bool) -> I) -> Self {
        let (root, intents) = (gtk::Switch::new().middle().named(name), intents.clone());
        let asking = root.connect_active_notify(move |switch| intents.send(intent(switch.is_active())));
        Self { root, asking }
    }

    pub fn show(&self, on: bool) {
        if self.root.is_active() != on {
            self.root.block_signal(&self.asking);
            self.root.set_active(on);
            self.root.unblock_signal(&self.asking);
        }
    }
}

/// Whether a key pressed with these held is for the window's shortcuts rather than for a board.
pub fn is_shortcut(held: gdk::ModifierType) -> bool {
    held.intersects(gdk::ModifierType::ALT_MASK | gdk::ModifierType::CONTROL_MASK)
}

/// Something that is no control but can hold the focus, so that a screen reader has a place to speak from.
pub fn resting_place(content: &impl IsA<gtk::Widget>, name: &str) -> adw::Bin {
    adw::Bin::builder().child(content).focusable(true).accessible_role(gtk::AccessibleRole::Group).build().named(name)
}
