//! What is on the screen, as a screen reader would find it.

use std::{cell::RefCell, collections::HashMap, rc::Rc};

use gtk::{
    gio,
    glib::{
        Variant,
        variant::{FromVariant, ObjectPath, ToVariant},
    },
};

const ACCESSIBLE: &str = "org.a11y.atspi.Accessible";
const ROOT: &str = "/org/a11y/atspi/accessible/root";
const SENSITIVE: u32 = 1 << 24;
const WINDOW_COORDINATES: u32 = 1;
/// GTK calls a nameless widget by its type. These are never given a name once they are in sight.
const LAYOUTS: [&str; 8] =
    ["GtkBox", "GtkOverlay", "GtkScrolledWindow", "GtkScrollbar", "GtkViewport", "GtkCenterBox", "AdwBin", "AdwClamp"];

/// What never changes of a widget, and need not be asked again. Each question is a round trip through the bus.
#[derive(Clone, Copy, PartialEq)]
enum Known {
    Layout(&'static str),
    Leaf,
    Other,
}

thread_local! {
    /// By each widget's path, which is a UUID.
    static KNOWN: RefCell<HashMap<String, Known>> = RefCell::default();
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point(pub i32, pub i32);

#[derive(Clone)]
pub struct Widget {
    bus: gio::DBusConnection,
    owner: String,
    path: String,
    pub name: String,
    parent: Option<Rc<Self>>,
}

impl Widget {
    /// The first widget of the topmost window that is `wanted`, which is cheaper than looking at them all.
    pub fn find(bus: &gio::DBusConnection, wanted: impl Fn(&Self) -> bool) -> Option<Self> {
        let mut open = vec![Self::windows(bus)?.pop()?];
        while let Some(widget) = open.pop() {
            if wanted(&widget) {
                return Some(widget);
            } else if !widget.is_board() {
                open.extend(widget.children()?.into_iter().rev());
            }
        }
        None
    }

    /// Every widget of the topmost window, and whether that is a dialog. `None` if one changed meanwhile.
    /// A board's hundreds of cells are left out.
    pub fn all(bus: &gio::DBusConnection) -> Option<(Vec<Self>, bool)> {
        let mut windows = Self::windows(bus)?;
        Some((windows.pop()?.family(|widget| !widget.is_board())?, !windows.is_empty()))
    }

    pub fn is_board(&self) -> bool {
        ["Caro board", "Bàn Caro", "Cờ tướng board", "Bàn Cờ tướng"].contains(&self.name.as_str())
    }

    /// The unseen label that holds the last thing announced.
    pub fn is_announcer(&self) -> bool {
        let depth = std::iter::successors(self.parent.as_deref(), |widget| widget.parent.as_deref()).count();
        depth < 7 && self.role().starts_with("status")
    }

    /// This widget and all within it, as far as they are to be opened.
    pub fn family(self, open: impl Fn(&Self) -> bool) -> Option<Vec<Self>> {
        let mut found = vec![self];
        let mut next = 0;
        while let Some(widget) = found.get(next) {
            found.extend(if open(widget) { widget.children()? } else { Vec::new() });
            next += 1;
        }
        Some(found)
    }

    pub fn windows(bus: &gio::DBusConnection) -> Option<Vec<Self>> {
        let desktop = Self {
            bus: bus.clone(),
            owner: "org.a11y.atspi.Registry".into(),
            path: ROOT.into(),
            name: String::new(),
            parent: None,
        };
        desktop.children()?.pop()?.children()
    }

    fn call<T: FromVariant>(&self, interface: &str, method: &str, arguments: Option<Variant>) -> Option<T> {
        let flags = gio::DBusCallFlags::NONE;
        let none = gio::Cancellable::NONE;
        let reply = self.bus.call_sync(
            Some(&self.owner),
            &self.path,
            interface,
            method,
            arguments.as_ref(),
            None,
            flags,
            5000,
            none,
        );
        reply.ok()?.child_value(0).get()
    }

    pub fn children(&self) -> Option<Vec<Self>> {
        if self.name == "GtkScrollbar" || self.known() == Some(Known::Leaf) {
            return Some(Vec::new());
        }
        let paths: Vec<(String, ObjectPath)> = self.call(ACCESSIBLE, "GetChildren", None)?;
        if self.path != ROOT && self.known().is_none() {
            let known = match LAYOUTS.iter().find(|&&layout| layout == self.name) {
                Some(layout) if !paths.is_empty() => Known::Layout(layout),
                _ if paths.is_empty() && ["label", "image"].contains(&self.role().as_str()) => Known::Leaf,
                _ => Known::Other,
            };
            KNOWN.with_borrow_mut(|all| all.insert(self.path.clone(), known));
        }
        let parent = (self.path != ROOT).then(|| Rc::new(self.clone()));
        let child = |(owner, path): (String, ObjectPath)| {
            Self { bus: self.bus.clone(), owner, path: path.to_string(), name: String::new(), parent: parent.clone() }
                .with_name()
        };
        paths.into_iter().map(child).collect()
    }

    fn known(&self) -> Option<Known> {
        KNOWN.with_borrow(|all| all.get(&self.path).copied())
    }

    pub fn press(&self) -> Option<bool> {
        self.call("org.a11y.atspi.Action", "DoAction", Some((0,).to_variant()))
    }

    pub fn set_text(&self, text: &str) -> Option<bool> {
        self.call("org.a11y.atspi.EditableText", "SetTextContents", Some((text,).to_variant()))
    }

    pub fn role(&self) -> String {
        self.call(ACCESSIBLE, "GetRoleName", None).unwrap_or_default()
    }

    /// GTK does not report a widget as disabled when only its parent is.
    pub fn is_sensitive(&self) -> bool {
        self.call::<Vec<u32>>(ACCESSIBLE, "GetState", None).is_some_and(|states| states[0] & SENSITIVE != 0)
            && self.parent.as_ref().is_none_or(|parent| parent.is_sensitive())
    }

    /// The widget that an event came from.
    pub fn at(bus: &gio::DBusConnection, owner: &str, path: &str) -> Option<Self> {
        Self { bus: bus.clone(), owner: owner.into(), path: path.into(), name: String::new(), parent: None }.with_name()
    }

    pub fn with_name(self) -> Option<Self> {
        if let Some(Known::Layout(name)) = self.known() {
            return Some(Self { name: name.to_owned(), ..self });
        }
        let name: Variant =
            self.call("org.freedesktop.DBus.Properties", "Get", Some((ACCESSIBLE, "Name").to_variant()))?;
        Some(Self { name: undoubled(name.get()?), ..self })
    }

    pub fn ancestry(&self) -> Vec<&str> {
        std::iter::successors(Some(self), |widget| widget.parent.as_deref())
            .map(|widget| widget.name.as_str())
            .collect()
    }

    /// Its corner in its window, its width and its height. `None` until it has been laid out.
    pub fn area(&self) -> Option<(i32, i32, i32, i32)> {
        let area = self.call("org.a11y.atspi.Component", "GetExtents", Some((WINDOW_COORDINATES,).to_variant()));
        area.filter(|&(_, _, width, height): &(i32, i32, i32, i32)| width > 0 && height > 0)
    }
}

/// GTK 4.8 names a dialog's buttons twice over.
fn undoubled(name: String) -> String {
    let half = name.get(..name.len() / 2).filter(|half| name == format!("{half} {half}"));
    half.unwrap_or(&name).to_owned()
}
