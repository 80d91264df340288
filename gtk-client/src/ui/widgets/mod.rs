//! Small builders that keep the screens short and alike.

mod choices;
mod pages;
mod person_label;

use adw::prelude::*;
pub use choices::*;
use gtk::{Align, Orientation, gdk, glib, pango};
use hoilang_model::Failure;
pub use pages::*;
pub use person_label::PersonLabel;

use crate::{
    client::{AnyIntent, Intents},
    i18n::{Explain, tr},
};

/// The window has this class from a key that moves the focus until the next click. GTK's own focus ring
/// goes after three seconds, which would lose a player's place on a board.
pub const BY_KEYS: &str = "by-keys";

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
        for class in classes.iter() {
            self.add_css_class(class);
        }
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

/// A place or a rank, which [`show_rank`] fills in.
pub fn rank_label() -> gtk::Label {
    gtk::Label::new(None).classes(&["rank", "numeric"]).middle()
}

/// The first three have a medal's colour.
pub fn show_rank(label: &gtk::Label, rank: Option<u64>) {
    show_text(label, rank.map(|rank| rank.to_string()));
    for (place, medal) in (1..).zip(["gold", "silver", "bronze"]) {
        set_class(label, medal, rank == Some(place));
    }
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

pub fn key_cap(text: &str) -> gtk::Label {
    gtk::Label::new(Some(text)).classes(&["key"])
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
        let spinner = gtk::Spinner::new().named(&tr!("loading"));
        let error = error_label();
        Self { root: stacked!(Vertical, 0; spinner, error).classes(&["form-status"]), spinner, error }
    }

    pub fn show(&self, busy: bool, failure: Option<&Failure>) {
        self.spinner.set_visible(busy);
        self.spinner.set_spinning(busy);
        show_text(&self.error, failure.map(Failure::text));
    }
}

pub fn button(text: &str, classes: &[&str], intents: &Intents, intent: impl Into<AnyIntent>) -> gtk::Button {
    let button = gtk::Button::with_label(text).classes(classes);
    send_on_click(&button, intents, intent);
    button
}

/// Lets the words of every button within `root` take two lines, so that wide type stretches no small window.
pub fn wrap_labels(root: &impl IsA<gtk::Widget>) {
    for label in descendants(root).into_iter().filter_map(|widget| widget.downcast::<gtk::Label>().ok()) {
        label.set_wrap(true);
        if label.parent().is_some_and(|parent| parent.is::<gtk::Button>()) {
            label.set_justify(gtk::Justification::Center);
        }
    }
}

/// A button for one of the window's actions.
pub fn action_button(text: &str, classes: &[&str], action: &str) -> gtk::Button {
    gtk::Button::builder().label(text).action_name(action).build().classes(classes)
}

pub fn icon_button(icon: &str, name: &str) -> gtk::Button {
    gtk::Button::builder().icon_name(icon).tooltip_text(name).build().classes(&["flat"]).middle().named(name)
}

pub fn send_on_click(button: &gtk::Button, intents: &Intents, intent: impl Into<AnyIntent>) {
    let intents = intents.clone();
    let intent = intent.into();
    button.connect_clicked(move |_| intents.send(intent.clone()));
}

pub fn entry(placeholder: &str) -> gtk::Entry {
    gtk::Entry::builder().placeholder_text(placeholder).build().named(placeholder)
}

pub fn password_entry(placeholder: &str) -> gtk::PasswordEntry {
    gtk::PasswordEntry::builder().placeholder_text(placeholder).show_peek_icon(true).build().named(placeholder)
}

/// Names a menu button, and the button inside it that takes the focus.
pub fn named_menu(button: gtk::MenuButton, name: &str) -> gtk::MenuButton {
    button.set_tooltip_text(Some(name));
    if let Some(inner) = button.first_child() {
        set_name(&inner, name);
    }
    button.named(name)
}

/// All that a widget holds, however deep.
pub fn descendants(widget: &impl IsA<gtk::Widget>) -> Vec<gtk::Widget> {
    let children = std::iter::successors(widget.first_child(), gtk::Widget::next_sibling);
    children.flat_map(|child| [vec![child.clone()], descendants(&child)].concat()).collect()
}

/// For a widget that lays its own children out. Gives one its area, or as much more around the same centre as it needs.
pub fn place(child: &impl IsA<gtk::Widget>, area: gtk::graphene::Rect) {
    if child.should_layout() {
        let width = (area.width().round() as i32).max(child.measure(Orientation::Horizontal, -1).0);
        let height = (area.height().round() as i32).max(child.measure(Orientation::Vertical, width).0);
        let (x, y) = (area.center().x().round() as i32 - width / 2, area.center().y().round() as i32 - height / 2);
        child.size_allocate(&gtk::Allocation::new(x, y, width, height), -1);
    }
}

/// Gives a widget a class for a moment, to play that class's animation.
pub fn flash(widget: &impl IsA<gtk::Widget>, class: &'static str, time: std::time::Duration) {
    let widget: gtk::Widget = widget.as_ref().clone();
    if !widget.has_css_class(class) {
        widget.add_css_class(class);
        glib::timeout_add_local_once(time, move || widget.remove_css_class(class));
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

/// GTK 4.8 leaves a menu's items nameless, and without a compositor its arrow stands on a black strip.
pub fn name_items(menu: &gtk::Popover) {
    menu.set_has_arrow(menu.display().is_composited());
    for item in descendants(menu).into_iter().filter(|widget| widget.css_name() == "modelbutton") {
        set_name(&item, &item.property::<String>("text"));
    }
}
