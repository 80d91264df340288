//! The window that lists the keys. GTK's own speaks only the desktop's language.

use adw::prelude::*;
use hoilang_common::Game;

use super::keys;
use crate::{i18n::tr, ui::widgets::*};

pub fn present(parent: &adw::ApplicationWindow) {
    let everywhere = section(
        &tr!("keys-everywhere"),
        &[
            ("Tab", tr!("keys-next")),
            ("F10", tr!("menu")),
            (keys::of("back"), tr!("back")),
            (keys::of("dismiss"), tr!("keys-dismiss")),
            (keys::of("accept"), tr!("keys-accept")),
            (keys::of("decline"), tr!("keys-decline")),
            (keys::of("chat"), tr!("chat")),
            (keys::of("sound"), tr!("keys-sound")),
            (keys::of("open"), tr!("open-title")),
            (keys::of("paste"), tr!("paste-game")),
            (keys::of("settings"), tr!("settings")),
            (keys::of("help"), tr!("how-to-play")),
            (keys::of("shortcuts"), tr!("shortcuts")),
            (keys::of("quit"), tr!("quit")),
        ],
    );
    let race = section(
        Game::NhatThoc.title(),
        &[
            ("Left", tr!("keys-paddy")),
            ("Right", tr!("keys-rice")),
            ("Escape", tr!("keys-let-go")),
            (keys::of("projector"), tr!("projector")),
        ],
    );
    let boards = section(
        &tr!("keys-boards"),
        &[
            ("Left Right Home End", tr!("keys-step")),
            ("Left Right Up Down", tr!("keys-look")),
            ("Home End", tr!("keys-edge")),
            ("Return space", tr!("keys-choose")),
            ("Left Right", tr!("keys-sow")),
            ("Escape", tr!("keys-let-go")),
            ("1 2 3", tr!("keys-throw")),
            (keys::of("undo"), tr!("keys-undo")),
            (keys::of("redo"), tr!("keys-redo")),
            (keys::of("hint"), tr!("hint")),
            (keys::of("new-game"), tr!("new-game")),
            (keys::of("restart"), tr!("restart")),
            (keys::of("save"), tr!("save")),
            (keys::of("save-as"), tr!("save-as-named")),
            (keys::of("study"), tr!("study")),
            (keys::of("next-game"), tr!("next-game")),
        ],
    );
    let columns = stacked!(Horizontal, 20; everywhere, stacked!(Vertical, 12; race, boards)).classes(&["page"]);
    columns.set_homogeneous(true);
    let list = scrolled(&columns).named(&tr!("shortcuts"));
    list.set_propagate_natural_height(true);
    let content = stacked!(Vertical, 0; adw::HeaderBar::new(), list);
    let window = adw::Window::builder()
        .title(tr!("shortcuts"))
        .transient_for(parent)
        .modal(true)
        .default_width(760)
        .content(&content)
        .build();
    let escape = gtk::ShortcutController::new();
    escape.add_shortcut(gtk::Shortcut::new(
        gtk::ShortcutTrigger::parse_string("Escape"),
        Some(gtk::NamedAction::new("window.close")),
    ));
    window.add_controller(escape);
    window.present();
}

/// Each row's keys are in GTK's spelling, with spaces between alternatives.
fn section(title: &str, rows: &[(&str, String)]) -> gtk::Box {
    let list = gtk::Box::new(gtk::Orientation::Vertical, 0).classes(&["card", "rows", "keys"]);
    for (keys, meaning) in rows {
        let row = stacked!(Horizontal, 4; paragraph(meaning, &[]).wide());
        for key in keys.split([' ', '<', '>']).filter(|key| !key.is_empty()) {
            row.append(&key_cap(&cap(key)).middle());
        }
        list.append(&row);
    }
    stacked!(Vertical, 6; label(title, &["heading"]), list)
}

/// What is printed on a key.
fn cap(key: &str) -> String {
    match key {
        "Control" => "Ctrl",
        "Return" => "Enter",
        "Escape" => "Esc",
        "space" => "Space",
        "Page_Down" => "PgDn",
        "comma" => ",",
        "question" => "?",
        "Left" => "←",
        "Right" => "→",
        "Up" => "↑",
        "Down" => "↓",
        letter if letter.len() == 1 => return letter.to_uppercase(),
        name => name,
    }
    .to_owned()
}
