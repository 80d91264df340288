//! What is on the screen, as a screen reader would find it.

use std::rc::Rc;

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
    /// Every widget of the topmost window, and whether that is a dialog. `None` if one changed meanwhile.
    pub fn all(bus: &gio::DBusConnection) -> Option<(Vec<Self>, bool)> {
        let desktop = Self {
            bus: bus.clone(),
            owner: "org.a11y.atspi.Registry".into(),
            path: ROOT.into(),
            name: String::new(),
            parent: None,
        };
        let mut windows = desktop.children()?.pop()?.children()?;
        let (mut found, mut next) = (vec![windows.pop()?], 0);
        while let Some(widget) = found.get(next) {
            found.extend(widget.children()?);
            next += 1;
        }
        Some((found, !windows.is_empty()))
    }

    fn call<T: FromVariant>(&self, interface: &str, method: &str, arguments: Option<Variant>) -> Option<T> {
        let (flags, none) = (gio::DBusCallFlags::NONE, gio::Cancellable::NONE);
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

    fn children(&self) -> Option<Vec<Self>> {
        let parent = (self.path != ROOT).then(|| Rc::new(self.clone()));
        let child = |(owner, path): (String, ObjectPath)| {
            let child = Self {
                bus: self.bus.clone(),
                owner,
                path: path.to_string(),
                name: String::new(),
                parent: parent.clone(),
            };
            let name: Variant =
                child.call("org.freedesktop.DBus.Properties", "Get", Some((ACCESSIBLE, "Name").to_variant()))?;
            Some(Self { name: undoubled(name.get()?), ..child })
        };
        self.call::<Vec<_>>(ACCESSIBLE, "GetChildren", None)?.into_iter().map(child).collect()
    }

    pub fn press(&self) -> Option<bool> {
        self.call("org.a11y.atspi.Action", "DoAction", Some((0,).to_variant()))
    }

    pub fn role(&self) -> String {
        self.call(ACCESSIBLE, "GetRoleName", None).unwrap_or_default()
    }

    /// GTK does not report a widget as disabled when only its parent is.
    pub fn is_sensitive(&self) -> bool {
        self.call::<Vec<u32>>(ACCESSIBLE, "GetState", None).is_some_and(|states| states[0] & SENSITIVE != 0)
            && self.parent.as_ref().is_none_or(|parent| parent.is_sensitive())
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
