//! The ways that a game comes in, and the questions that opening one raises.

use std::path::PathBuf;

use adw::{ResponseAppearance, prelude::*};
use gtk::{FileChooserAction, gdk, gio, glib};
use hoilang_common::{Game, record::Reading, rules::Side};

use super::DocumentIntent;
use crate::{
    client::{Dialogs, Intents, PROCEED, file_filter},
    i18n::tr,
    storage::files::Source,
    ui::{widgets::*, words},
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

/// Which of a file's games to open.
pub async fn choose_game(dialogs: &Dialogs, games: &[Reading]) -> Option<usize> {
    let titles: gtk::StringList = games.iter().zip(1..).map(|(game, number)| title(game, number)).collect();
    let selection = gtk::SingleSelection::new(Some(titles));
    let rows = gtk::SignalListItemFactory::new();
    rows.connect_setup(|_, item| {
        let Some(item) = item.downcast_ref::<gtk::ListItem>() else { return };
        let label = name_label(&[]);
        item.set_child(Some(&label));
        let text = item.property_expression("item").chain_property::<gtk::StringObject>("string");
        text.bind(&label, "label", gtk::Widget::NONE);
    });
    let list = gtk::ListView::new(Some(selection.clone()), Some(rows)).classes(&["navigation-sidebar"]);
    let scroller = scrolled(&list).classes(&["card"]);
    scroller.set_size_request(460, 260);

    let open = [(PROCEED, &*tr!("open-button"), ResponseAppearance::Suggested)];
    let dialog = dialogs.dialog(&tr!("choose-game", count = games.len()), "", &tr!("cancel"), &open);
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
    (dialogs.answer(&dialog).await == PROCEED)
        .then(|| selection.selected() as usize)
        .filter(|&chosen| chosen < games.len())
}

/// Says what is wrong with a game, and asks whether to open what comes before it.
pub async fn offer_part(dialogs: &Dialogs, fault: &str) -> bool {
    let open = [(PROCEED, &*tr!("open-part"), ResponseAppearance::Suggested)];
    dialogs.answer(&dialogs.dialog(&tr!("cannot-open-whole"), fault, &tr!("cancel"), &open)).await == PROCEED
}

pub async fn choose_file_to_open(dialogs: &Dialogs) -> Option<PathBuf> {
    let chooser = dialogs.chooser(&tr!("open-title"), FileChooserAction::Open, &tr!("open-button"));
    chooser.add_filter(&file_filter(
        &tr!("saved-games"),
        Game::ALL.into_iter().filter_map(Game::extension).chain(["psq", "pgn", "wxf", "xqf", "txt", "fen"]),
    ));
    let anything = file_filter(&tr!("all-files"), []);
    anything.add_pattern("*");
    chooser.add_filter(&anything);
    dialogs.chosen(chooser).await
}

fn title(Reading { record, fault, .. }: &Reading, number: usize) -> String {
    let options = record.settings.options;
    let names = Side::BOTH.map(|side| record.names[options.listed(side).index()].trim());
    let players = names
        .iter()
        .any(|name| !name.is_empty())
        .then(|| names.map(|name| if name.is_empty() { "?" } else { name }).join(" – "));
    let length = if fault.is_some() { tr!("game-damaged") } else { tr!("game-length", count = record.moves.len()) };
    let parts = [players, Some(length), words::occasion(record)];
    format!("{number}.  {}", parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")).chars().take(160).collect()
}
