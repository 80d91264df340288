//! An engine that the player has installed.

use std::path::{Path, PathBuf};

use adw::{ResponseAppearance, prelude::*};
use gtk::{FileChooserAction, gio};
use hoilang_common::{Game, protocol::Request};
use hoilang_engines::protocols::{EngineFault, OutsideEngine, Settings};
use hoilang_model::Failure;

use crate::{
    client::{Client, Dialogs, Done, PROCEED},
    i18n::{Explain, tr},
    net,
    ui::widgets::{Styled, name_label, scrolled},
};

/// Asks which program it is, and says whether that answers as an engine.
pub async fn choose(client: &Client, game: Game) -> bool {
    let mut profile = client.model.borrow().profile.clone();
    let last = profile.engine_for(game).map(|(path, _)| path);
    let Some(path) = choose_program(&client.dialogs, game, last).await else { return false };
    profile.choose_engine(game, path.clone());
    let (tried, settings) = profile.engine_for(game).unwrap_or_default();
    let slot = client.engine.clone();
    let started = net::in_background(move || {
        let engine = OutsideEngine::start(&tried, game, &settings).map_err(Failure::Engine)?;
        *slot.lock() = Some(engine);
        Ok(())
    });
    if let Err(failure) = started.await {
        client.dialogs.alert(&tr!("engine-unusable"), &failure.text()).await;
        return false;
    }
    client.save(move |profile| profile.choose_engine(game, path.clone()));
    true
}

pub async fn seat_engine(client: &Client, game: Game) -> Done {
    let name = with_engine(client, game, |engine| Ok(engine.name.clone())).await?;
    client.ask(Request::SeatEngine { name }).await.map(drop)
}

/// An engine that fails is dropped, so that the next try starts afresh.
pub async fn with_engine<T: Send + 'static>(
    client: &Client,
    game: Game,
    work: impl FnOnce(&OutsideEngine) -> Result<T, EngineFault> + Send + 'static,
) -> Result<T, Failure> {
    let slot = client.engine.clone();
    let (path, settings) = client.model.borrow().profile.engine_for(game).unwrap_or_default();
    net::in_background(move || {
        let mut slot = slot.lock();
        let running = slot.take().filter(|engine| engine.game == game);
        let engine =
            running.map_or_else(|| OutsideEngine::start(&path, game, &settings), Ok).map_err(Failure::Engine)?;
        work(&engine).inspect(|_| *slot = Some(engine)).map_err(Failure::Engine)
    })
    .await
}

/// Lets the player change the options that the engine offers. It is then started afresh with them.
pub async fn change_options(client: &Client, game: Game) -> Done {
    let (name, offered) = with_engine(client, game, |engine| Ok((engine.name.clone(), engine.offered.clone()))).await?;
    let (path, settings) = client.model.borrow().profile.engine_for(game).unwrap_or_default();
    let Some(changed) = ask_for_options(&client.dialogs, &name, &offered, &settings).await else { return Ok(()) };
    client.save(move |profile| _ = profile.engine_options.insert(path.to_string_lossy().into_owned(), changed.clone()));
    let slot = client.engine.clone();
    net::in_background(move || {
        slot.lock().take();
        Ok(())
    })
    .await
}

/// An option whose box is left empty has its usual value.
async fn ask_for_options(
    dialogs: &Dialogs,
    name: &str,
    offered: &[(String, String)],
    given: &Settings,
) -> Option<Settings> {
    let grid = gtk::Grid::builder().row_spacing(4).column_spacing(10).build();
    let boxes = Vec::from_iter((0..).zip(offered).map(|(row, (option, usual))| {
        let title = name_label(&[]).wide();
        title.set_text(option);
        let value = given.get(option).map_or("", String::as_str);
        let entry = gtk::Entry::builder().text(value).placeholder_text(usual).build().named(option);
        grid.attach(&title, 0, row, 1, 1);
        grid.attach(&entry, 1, row, 1, 1);
        (option.clone(), entry)
    }));
    let list = scrolled(&grid);
    list.set_size_request(420, 240);
    let dialog = dialogs.dialog(
        name,
        &tr!("engine-options-body"),
        &tr!("cancel"),
        &[(PROCEED, &tr!("save"), ResponseAppearance::Suggested)],
    );
    dialog.set_extra_child(Some(&list));
    let is_agreed = dialogs.answer(&dialog).await == PROCEED;
    let typed = boxes.into_iter().map(|(option, entry)| (option, entry.text().trim().to_owned()));
    is_agreed.then(|| typed.filter(|(_, value)| !value.is_empty()).collect())
}

/// Starts at the `last` one, or where distributions put games.
async fn choose_program(dialogs: &Dialogs, game: Game, last: Option<PathBuf>) -> Option<PathBuf> {
    let title = if game == Game::Caro { tr!("engine-title-caro") } else { tr!("engine-title") };
    let chooser = dialogs.chooser(&title, FileChooserAction::Open, &tr!("open-button"));
    let folder = last
        .as_deref()
        .and_then(Path::parent)
        .into_iter()
        .chain([Path::new("/usr/games")])
        .find(|folder| folder.is_dir());
    let _ = folder.map(|folder| chooser.set_current_folder(Some(&gio::File::for_path(folder))));
    dialogs.chosen(chooser).await
}
