//! A player with a keyboard and a screen reader, who knows only what AT-SPI says.

use std::sync::Arc;

use gtk::{
    gio,
    glib::{Variant, variant::ToVariant},
};

use super::{widget::Widget, *};

const CONTROLS: [&str; 16] = [
    "button",
    "push button",
    "toggle button",
    "check box",
    "radio button",
    "switch",
    "menu item",
    "text",
    "text box",
    "entry",
    "password text",
    "slider",
    "spin button",
    "combo box",
    "progress bar",
    "list item",
];

/// Later GTKs place the window's own buttons a pixel out.
const SLACK: i32 = 2;

/// What has come over the bus.
#[derive(Default)]
pub struct Heard {
    /// The owner and the path of the widget that was last given the focus.
    focus: Option<(String, String)>,
    announcements: Vec<String>,
}

pub fn listen(bus: &gio::DBusConnection) -> Arc<Mutex<Heard>> {
    let heard = Arc::<Mutex<Heard>>::default();
    let noted = heard.clone();
    bus.add_filter(move |_, message, _| {
        let Some(body) =
            message.body().filter(|_| message.interface().as_deref() == Some("org.a11y.atspi.Event.Object"))
        else {
            return Some(message.clone());
        };
        let mut heard = noted.lock().unwrap();
        match body.child_value(0).str() {
            Some("focused") if body.child_value(1).get() == Some(1) => {
                heard.focus = Some((message.sender()?.into(), message.path()?.into()))
            }
            Some("accessible-description") => {
                heard.announcements.extend(body.child_value(3).get::<Variant>()?.get::<String>())
            }
            _ => {}
        }
        None
    });
    let call = |owner: &str, path: &str, method: &str, arguments: Variant| {
        bus.call_sync(
            Some(owner),
            path,
            owner,
            method,
            Some(&arguments),
            None,
            gio::DBusCallFlags::NONE,
            5000,
            gio::Cancellable::NONE,
        )
        .unwrap()
    };
    for kind in ["focused", "accessible-description"] {
        call("org.freedesktop.DBus", "/", "AddMatch", (format!("type='signal',arg0='{kind}'"),).to_variant());
    }
    // Later GTKs send no events until somebody has asked the registry for them.
    call(
        "org.a11y.atspi.Registry",
        "/org/a11y/atspi/registry",
        "RegisterEvent",
        ("object:", Vec::<String>::new(), "").to_variant(),
    );
    heard
}

impl Client {
    pub fn keys(&self, keys: &str) {
        self.script(&format!("key {keys}"));
    }

    pub(super) fn focused_widget(&self) -> Option<Widget> {
        let (owner, path) = self.desktop.heard.lock().unwrap().focus.clone()?;
        Widget::at(&self.desktop.bus, &owner, &path)
    }

    /// The name of what has the focus.
    pub fn focused(&self) -> String {
        self.focused_widget().map(|widget| widget.name).unwrap_or_default()
    }

    #[track_caller]
    pub fn is_on(&self, name: &str) {
        if poll(|| self.focused().starts_with(name).then_some(())).is_none() {
            self.give_up(&format!("the focus on {name}, rather than {},", self.focused()));
        }
    }

    /// Presses a key until the focus is on a control whose name begins so.
    #[track_caller]
    pub fn reach(&self, key: &str, name: &str) {
        let focus = || self.desktop.heard.lock().unwrap().focus.clone();
        let mut passed = vec![self.focused()];
        while !passed[passed.len() - 1].starts_with(name) {
            assert!(passed.len() < 45, "{key} never reached {name:?}, past {passed:?}");
            let before = focus();
            let pressed = Instant::now();
            self.keys(key);
            // A key may also move nothing.
            poll(|| (focus() != before || pressed.elapsed() > Duration::from_secs(2)).then_some(()));
            passed.push(self.focused());
        }
    }

    /// Tabs to a control and presses it.
    #[track_caller]
    pub fn press(&self, name: &str) {
        self.place(name);
        self.reach("Tab", name);
        self.keys("space");
    }

    /// Waits for an announcement that has not been waited for before. Unlike `sees`, it cannot be too slow for a toast.
    #[track_caller]
    pub fn hears(&self, text: &str) {
        let taken = poll(|| {
            let announcements = &mut self.desktop.heard.lock().unwrap().announcements;
            let said = announcements.iter_mut().find(|said| said.contains(text))?;
            *said = said.replacen(text, "…", 1);
            Some(())
        });
        assert!(taken.is_some(), "{text:?} was not among {:?}", self.desktop.heard.lock().unwrap().announcements);
    }

    /// The names of a board's cells, row by row.
    pub fn cells(&self) -> Vec<String> {
        let cells = || Widget::all(&self.desktop.bus)?.0.into_iter().find(Widget::is_board)?.family(Widget::is_board);
        poll(cells).unwrap().into_iter().skip(1).map(|cell| cell.name).collect()
    }

    /// Fails if a widget that cannot be scrolled to lies partly outside the window.
    #[track_caller]
    pub fn clips_nothing(&self) {
        let scrolls = |widget: &Widget| widget.children().iter().flatten().any(|child| child.role() == "scroll bar");
        let stays = |widget: &Widget| !widget.is_board() && widget.role() != "menu" && !scrolls(widget);
        let outside = || {
            let widgets = Widget::windows(&self.desktop.bus)?.pop()?.family(stays)?;
            let (_, _, width, height) = widgets[0].area()?;
            let is_out = |widget: &&Widget| {
                CONTROLS.contains(&widget.role().as_str())
                    && widget
                        .area()
                        .is_some_and(|(x, y, across, down)| x + across > width + SLACK || y + down > height + SLACK)
            };
            Some(
                widgets
                    .iter()
                    .filter(is_out)
                    .map(|widget| (widget.name.clone(), widget.area(), widgets[0].area()))
                    .collect::<Vec<_>>(),
            )
        };
        assert!(poll(|| outside().filter(Vec::is_empty)).is_some(), "these are cut off: {:?}", outside());
    }

    /// Walks the whole tree, and fails on a control that has no name. GTK 4.8 gives such a one its class's.
    #[track_caller]
    pub fn has_named_everything(&self) {
        let widgets = poll(|| Widget::windows(&self.desktop.bus)?.pop()?.family(|_| true)).unwrap();
        let is_nameless = |widget: &&Widget| {
            widget.name.trim().is_empty()
                || ["Gtk", "Adw", "Hoilang"].iter().any(|class| widget.name.starts_with(class))
        };
        let controls = widgets.iter().filter(is_nameless).map(|widget| (widget.role(), widget.ancestry()));
        let unnamed: Vec<_> = controls.filter(|(role, _)| CONTROLS.contains(&role.as_str())).collect();
        assert!(unnamed.is_empty(), "these have no name: {unnamed:?}");
    }
}
