//! The ways that a game comes in, and the questions that opening one raises.

use std::path::PathBuf;

use adw::{ResponseAppearance, prelude::*};
use gtk::{FileChooserAction, gdk, gio, glib};

use super::DocumentIntent;
use crate::{
    client::{Dialogs, Intents, PROCEED, file_filter},
    i18n::tr,
    storage::files::{self, Source},
};

/// Takes a file or text that is dropped anywhere on the window.
pub fn accept_games(window: &adw::ApplicationWindow, intents: &Intents) {
    let target = gtk::DropTarget::new(glib::Type::INVALID, gdk::DragAction::COPY);
    target.set_types(&[gio::File::static_type(), String::static_type()]);
    let intents = intents.clone();
    target.connect_drop(move |_, value, _, _| {
        let file = value.get::<gio::File>().ok().and_then(|file| file.path()).map(Source::File);
        let source = file.or_else(|| value.get().ok().map(Source::Text));
        source.map(|source| intents.send(DocumentIntent::OpenFrom(source))).is_some()
    });
    window.add_controller(target);
}

/// The file that a file manager has copied, or else the clipboard's text.
pub async fn pasted(dialogs: &Dialogs) -> Option<Source> {
    let clipboard = dialogs.parent().clipboard();
    if clipboard.formats().contain_mime_type("text/uri-list")
        && let Ok(value) = clipboard.read_value_future(gio::File::static_type(), glib::Priority::DEFAULT).await
        && let Some(path) = value.get::<gio::File>().ok().and_then(|file| file.path())
    {
        return Some(Source::File(path));
    }
    clipboard.read_text_future().await.ok().flatten().map(|text| Source::Text(text.into()))
}

/// Says what is wrong with a game, and asks whether to open what comes before it.
pub async fn offer_part(dialogs: &Dialogs, fault: &str) -> bool {
    let open = [(PROCEED, &*tr!("open-part"), ResponseAppearance::Suggested)];
    dialogs.answer(&dialogs.dialog(&tr!("cannot-open-whole"), fault, &tr!("cancel"), &open)).await == PROCEED
}

pub async fn choose_file_to_open(dialogs: &Dialogs) -> Option<PathBuf> {
    let chooser = dialogs.chooser(&tr!("open-title"), FileChooserAction::Open, &tr!("open-button"));
    chooser.add_filter(&file_filter(&tr!("saved-games"), files::known_extensions()));
    let anything = file_filter(&tr!("all-files"), []);
    anything.add_pattern("*");
    chooser.add_filter(&anything);
    dialogs.chosen(chooser).await
}
