//! A stand-in for the desktop's notification service.

use std::sync::Arc;

use gtk::{gio, glib::variant::ToVariant};

use super::*;

impl Client {
    /// Gives a way to read the titles of the notifications that are sent from now on.
    pub fn notifications(&self) -> impl Fn() -> Vec<String> + use<> {
        let bus = &self.desktop.bus;
        let titles = Arc::<Mutex<Vec<String>>>::default();
        let heard = titles.clone();
        bus.add_filter(move |bus, message, incoming| {
            if !incoming || message.member().as_deref() != Some("Notify") {
                return Some(message.clone());
            }
            heard.lock().unwrap().extend(message.body().and_then(|body| body.child_value(3).get::<String>()));
            let reply = message.new_method_reply();
            reply.set_body(&(1_u32,).to_variant());
            bus.send_message(&reply, gio::DBusSendMessageFlags::NONE).unwrap();
            None
        });
        let daemon = "org.freedesktop.DBus";
        let name = ("org.freedesktop.Notifications", 0_u32).to_variant();
        let flags = gio::DBusCallFlags::NONE;
        let none = gio::Cancellable::NONE;
        bus.call_sync(Some(daemon), "/", daemon, "RequestName", Some(&name), None, flags, 5000, none).unwrap();
        move || titles.lock().unwrap().clone()
    }
}
