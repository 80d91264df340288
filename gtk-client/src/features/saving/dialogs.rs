//! Asking whether to save a game, and where.

use std::path::PathBuf;

use adw::ResponseAppearance;
use gtk::{FileChooserAction, prelude::*};
use hoilang_common::{Game, record::Record};

use crate::{
    client::{Dialogs, PROCEED},
    games,
    i18n::tr,
};
pub enum SaveChoice {
    Save,
    Close,
    Cancel,
}

pub async fn offer_to_save(dialogs: &Dialogs, unfinished: bool) -> SaveChoice {
    let body = if unfinished { tr!("unsaved-body") } else { String::new() };
    ask_to_save(dialogs, &tr!("unsaved-heading"), &body, &tr!("close-unsaved")).await
}

pub async fn offer_to_save_kept(dialogs: &Dialogs, kept: &Record) -> SaveChoice {
    let body = tr!("replace-kept-body", game = kept.settings.game().title(), count = kept.moves.len());
    ask_to_save(dialogs, &tr!("replace-kept-heading"), &body, &tr!("replace-kept")).await
}

async fn ask_to_save(dialogs: &Dialogs, heading: &str, body: &str, proceed: &str) -> SaveChoice {
    const SAVE: &str = "save";
    let save = tr!("save-as");
    let others = [(PROCEED, proceed, ResponseAppearance::Default), (SAVE, &*save, ResponseAppearance::Suggested)];
    match dialogs.answer(&dialogs.dialog(heading, body, &tr!("cancel"), &others)).await.as_str() {
        SAVE => SaveChoice::Save,
        PROCEED => SaveChoice::Close,
        _ => SaveChoice::Cancel,
    }
}

pub async fn choose_file_to_save(dialogs: &Dialogs, game: Game) -> Option<PathBuf> {
    let title = games::board(game)?.save_title();
    let chooser = dialogs.chooser(&title, FileChooserAction::Save, &tr!("save"));
    let today = gtk::glib::DateTime::now_local().and_then(|now| now.format("%F %H.%M")).unwrap_or_default();
    chooser.set_current_name(&format!("{} {today}.{}", game.title(), game.extension()?));
    dialogs.chosen(chooser).await
}
