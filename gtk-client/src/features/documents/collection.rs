//! Choosing among a file's games.

use std::{cell::OnceCell, sync::Arc};

use adw::{ResponseAppearance, prelude::*};
use gtk::glib;
use hoilang_common::{
    Search,
    record::Reading,
    rules::{Side, Verdict},
};
use hoilang_model::Collection;

use crate::{
    client::{Dialogs, PROCEED},
    i18n::tr,
    ui::{widgets::*, words},
};

pub async fn choose_game(dialogs: &Dialogs, Collection { games, open, .. }: &Collection) -> Option<usize> {
    // Each item is only a game's index, so that a long list is made at once.
    let indices = |wanted: &dyn Fn(&usize) -> bool| {
        gtk::StringList::from_iter((0..games.len()).filter(wanted).map(|at| at.to_string()))
    };
    let selection = gtk::SingleSelection::new(Some(indices(&|_| true)));
    selection.set_selected(*open as u32);
    let list = gtk::ListView::new(Some(selection.clone()), Some(rows(games.clone()))).classes(&["navigation-sidebar"]);
    let scroller = scrolled(&list).classes(&["card"]);
    scroller.set_size_request(520, 240);
    let search = gtk::SearchEntry::builder().placeholder_text(tr!("search-games")).build().named(&tr!("search-games"));

    let proceed = [(PROCEED, &*tr!("open-button"), ResponseAppearance::Suggested)];
    let dialog = dialogs.dialog(&tr!("choose-game", count = games.len()), "", &tr!("cancel"), &proceed);
    dialog.set_extra_child(Some(&stacked!(Vertical, 6; search, scroller)));
    dialog.set_default_response(Some(PROCEED));
    let take = glib::clone!(
        #[weak]
        dialog,
        move || {
            dialog.response(PROCEED);
            dialog.destroy();
        }
    );
    search.connect_stop_search(glib::clone!(
        #[weak]
        dialog,
        move |_| dialog.close()
    ));
    let on_enter = take.clone();
    search.connect_activate(move |_| on_enter());
    list.connect_activate(move |_, _| take());
    let searched = games.clone();
    let texts = OnceCell::new();
    search.connect_search_changed(glib::clone!(
        #[weak]
        selection,
        #[weak]
        dialog,
        move |search| {
            let texts: &Vec<String> = texts.get_or_init(|| (1..).zip(&*searched).map(searchable).collect());
            let query = Search::new(&search.text());
            let found = (0..texts.len()).filter(|&at| query.words().iter().all(|word| texts[at].contains(word)));
            selection.set_model(Some(&gtk::StringList::from_iter(found.map(|at| at.to_string()))));
            dialog.set_response_enabled(PROCEED, selection.n_items() > 0);
        }
    ));
    (dialogs.answer(&dialog).await == PROCEED).then(|| index_of(selection.selected_item())).flatten()
}

fn index_of(item: Option<glib::Object>) -> Option<usize> {
    item.and_downcast::<gtk::StringObject>()?.string().parse().ok()
}

/// Words are found anywhere in it, since Chinese has no spaces to start them.
fn searchable((number, Reading { record, .. }): (usize, &Reading)) -> String {
    let tags = record.names.iter().chain(record.about.iter().map(|(_, value)| value));
    Search::new(&tags.fold(number.to_string(), |all, text| all + " " + text)).words().join(" ")
}

fn rows(games: Arc<[Reading]>) -> gtk::SignalListItemFactory {
    let rows = gtk::SignalListItemFactory::new();
    rows.connect_bind(move |_, item| {
        let Some(item) = item.downcast_ref::<gtk::ListItem>() else { return };
        let Some((at, game)) = index_of(item.item()).and_then(|at| Some((at, games.get(at)?))) else { return };
        let name = name_label(&[]).wide();
        name.set_text(&title(game, at + 1));
        let outcome = figure(4, &["heading"]);
        outcome.set_text(result(game));
        let line = stacked!(Horizontal, 8; name, outcome);
        item.set_child(Some(&line));
        line.parent().inspect(|row| set_name(row, &format!("{} {}", name.text(), outcome.text())));
    });
    rows
}

fn result(Reading { record, .. }: &Reading) -> &'static str {
    match record.verdict() {
        Some(Verdict::Win(side)) if record.settings.options.listed(side) == Side::First => "1–0",
        Some(Verdict::Win(_)) => "0–1",
        Some(Verdict::Draw) => "½–½",
        None => "",
    }
}

fn title(Reading { record, fault }: &Reading, number: usize) -> String {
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
