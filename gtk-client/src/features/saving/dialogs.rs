//! Asking whether to save a game, and where.

use std::path::{Path, PathBuf};

use adw::ResponseAppearance;
use gtk::{FileChooserAction, gio, prelude::*};
use hoilang_common::{
    Game,
    record::{Format, Loss, Record},
};

use crate::{
    client::{Dialogs, PROCEED, file_filter},
    i18n::tr,
    storage::files,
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

pub async fn offer_to_save_study(dialogs: &Dialogs) -> SaveChoice {
    ask_to_save(dialogs, &tr!("study-unsaved-heading"), &tr!("study-unsaved-body"), &tr!("close-unsaved")).await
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

/// A name with no known extension gets that of the format which is chosen in the list.
pub async fn choose_file_to_save(dialogs: &Dialogs, game: Game, like: Option<PathBuf>) -> Option<PathBuf> {
    let chooser = dialogs.chooser(&tr!("save-title"), FileChooserAction::Save, &tr!("save"));
    let today = gtk::glib::DateTime::now_local().and_then(|now| now.format("%F %Hh%M")).unwrap_or_default();
    let stem = like.as_deref().and_then(Path::file_stem).map(|stem| stem.to_string_lossy().into_owned());
    let _ = like
        .as_deref()
        .and_then(Path::parent)
        .map(|folder| chooser.set_current_folder(Some(&gio::File::for_path(folder))));
    chooser.set_current_name(&stem.unwrap_or_else(|| format!("{} {today}", game.title())));
    let formats = Format::all_for(game);
    let filters =
        Vec::from_iter(formats.iter().map(|format| file_filter(&name_of(*format, game), [format.extension(game)])));
    filters.iter().for_each(|filter| chooser.add_filter(filter));
    let (path, filter) = dialogs.chosen_by_filter(chooser).await?;
    if files::has_a_known_extension(&path) {
        return Some(path);
    }
    let format = formats[filters.iter().position(|listed| Some(listed) == filter.as_ref()).unwrap_or_default()];
    let path = path.with_added_extension(format.extension(game));
    // The chooser has asked only about the name as it was typed.
    let heading = tr!("replace-file-heading", file = files::name_of(&path));
    (!path.exists() || dialogs.is_sure(heading, tr!("replace-file-body"), tr!("replace-file")).await).then_some(path)
}

fn name_of(format: Format, game: Game) -> String {
    let name = match format {
        Format::Own => "Hội Làng",
        Format::Pgn => "PGN",
        Format::Psq => "Gomocup",
        Format::Sgf => "SGF",
    };
    format!("{name} (.{})", format.extension(game))
}

pub async fn accept_losses(dialogs: &Dialogs, path: &Path, losses: &[Loss]) -> bool {
    let lost = losses.iter().map(|loss| match loss {
        Loss::Notes => tr!("loses-notes"),
        Loss::Clocks => tr!("loses-clocks"),
        Loss::Computer => tr!("loses-computer"),
        Loss::Tags => tr!("loses-tags"),
    });
    let heading = tr!("loses-heading", file = files::name_of(path));
    dialogs.is_sure(heading, Vec::from_iter(lost).join("\n"), tr!("save-anyway")).await
}
