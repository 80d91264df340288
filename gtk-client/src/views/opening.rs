//! The ways that a game comes in besides the file chooser, and the questions that opening one raises.

use adw::{ResponseAppearance, prelude::*};
use gtk::{gdk, gio, glib};
use hoilang_common::record::Reading;

use super::{Window, dialogs::PROCEED, widgets::*};
use crate::{
    files::Source,
    i18n::tr,
    intent::{Intent, Intents},
};

/// Takes a file or text that is dropped anywhere on the window.
pub fn accept_games(window: &adw::ApplicationWindow, intents: &Intents) {
    let target = gtk::DropTarget::new(glib::Type::INVALID, gdk::DragAction::COPY);
    target.set_types(&[gio::File::static_type(), String::static_type()]);
    let intents = intents.clone();
    target.connect_drop(move |_, value, _, _| {
        let file = value.get::<gio::File>().ok().and_then(|file| file.path()).map(Source::File);
        let source = file.or_else(|| value.get().ok().map(Source::Text));
        source.map(|source| intents.send(Intent::OpenFrom(source))).is_some()
    });
    window.add_controller(target);
}

impl Window {
    /// The file that a file manager has copied, or else the clipboard's text.
    pub async fn pasted(&self) -> Option<Source> {
        let clipboard = self.window.clipboard();
        if clipboard.formats().contain_mime_type("text/uri-list")
            && let Ok(value) = clipboard.read_value_future(gio::File::static_type(), glib::Priority::DEFAULT).await
            && let Some(path) = value.get::<gio::File>().ok().and_then(|file| file.path())
        {
            return Some(Source::File(path));
        }
        clipboard.read_text_future().await.ok().flatten().map(|text| Source::Text(text.into()))
    }

    /// Which of a file's games to open.
    pub async fn choose_game(&self, games: &[Reading]) -> Option<usize> {
        let titles: gtk::StringList = games.iter().zip(1..).map(|(game, number)| title(game, number)).collect();
        let (selection, rows) = (gtk::SingleSelection::new(Some(titles)), gtk::SignalListItemFactory::new());
        rows.connect_setup(|_, item| {
            let (Some(item), label) = (item.downcast_ref::<gtk::ListItem>(), name_label(&[])) else { return };
            item.set_child(Some(&label));
            let text = item.property_expression("item").chain_property::<gtk::StringObject>("string");
            text.bind(&label, "label", gtk::Widget::NONE);
        });
        let list = gtk::ListView::new(Some(selection.clone()), Some(rows)).classes(&["navigation-sidebar"]);
        let scroller = scrolled(&list).classes(&["card"]);
        scroller.set_size_request(460, 260);

        let open = [(PROCEED, &*tr!("open-button"), ResponseAppearance::Suggested)];
        let dialog = self.dialog(&tr!("choose-game", count = games.len()), "", &tr!("cancel"), &open);
        dialog.set_extra_child(Some(&scroller));
        dialog.set_default_response(Some(PROCEED));
        list.connect_activate(glib::clone!(
            #[weak]
            dialog,
            move |_, _| {
                dialog.response(PROCEED);
                dialog.destroy();
            }
        ));
        (self.answer(&dialog).await == PROCEED)
            .then(|| selection.selected() as usize)
            .filter(|&chosen| chosen < games.len())
    }

    /// Says what is wrong with a game, and asks whether to open what comes before it.
    pub async fn offer_part(&self, fault: &str) -> bool {
        let open = [(PROCEED, &*tr!("open-part"), ResponseAppearance::Suggested)];
        self.answer(&self.dialog(&tr!("cannot-open-whole"), fault, &tr!("cancel"), &open)).await == PROCEED
    }
}

fn title(Reading { record, fault, .. }: &Reading, number: usize) -> String {
    let options = record.settings.options;
    let names = hoilang_common::turn::Side::BOTH.map(|side| record.names[options.listed(side).index()].trim());
    let players = names
        .iter()
        .any(|name| !name.is_empty())
        .then(|| names.map(|name| if name.is_empty() { "?" } else { name }).join(" – "));
    let length = if fault.is_some() { tr!("game-damaged") } else { tr!("game-length", count = record.moves.len()) };
    let parts = [players, Some(length), super::words::occasion(record)];
    format!("{number}.  {}", parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")).chars().take(160).collect()
}
