//! A Cờ tướng engine that the player has installed.

use std::path::{Path, PathBuf};

use gtk::{FileChooserAction, gio, prelude::*};
use hoilang_common::protocol::Request;
use hoilang_engines::protocols::{EngineFault, OutsideEngine};
use hoilang_model::Failure;

use crate::{
    client::{Client, Dialogs, Done},
    i18n::{Explain, tr},
    net,
};

/// Asks which program it is, and says whether that answers as an engine.
pub async fn choose(client: &Client) -> bool {
    let last = client.model.borrow().profile.engine.clone();
    let Some(path) = choose_program(&client.dialogs, last).await else { return false };
    let slot = client.engine.clone();
    let tried = path.clone();
    let started = net::in_background(move || {
        let engine = OutsideEngine::start(&tried).map_err(Failure::Engine)?;
        *slot.lock() = Some(engine);
        Ok(())
    });
    if let Err(failure) = started.await {
        client.dialogs.alert(&tr!("engine-unusable"), &failure.text()).await;
        return false;
    }
    client.save(move |profile| profile.engine = Some(path.clone()));
    true
}

pub async fn seat_engine(client: &Client) -> Done {
    let name = with_engine(client, |engine| Ok(engine.name.clone())).await?;
    client.ask(Request::SeatEngine { name }).await.map(drop)
}

/// An engine that fails is dropped, so that the next try starts afresh.
pub async fn with_engine<T: Send + 'static>(
    client: &Client,
    work: impl FnOnce(&OutsideEngine) -> Result<T, EngineFault> + Send + 'static,
) -> Result<T, Failure> {
    let slot = client.engine.clone();
    let path = client.model.borrow().profile.engine.clone().unwrap_or_default();
    net::in_background(move || {
        let mut slot = slot.lock();
        let engine = slot.take().map_or_else(|| OutsideEngine::start(&path), Ok).map_err(Failure::Engine)?;
        work(&engine).inspect(|_| *slot = Some(engine)).map_err(Failure::Engine)
    })
    .await
}

/// Starts at the `last` one, or where distributions put games.
async fn choose_program(dialogs: &Dialogs, last: Option<PathBuf>) -> Option<PathBuf> {
    let chooser = dialogs.chooser(&tr!("engine-title"), FileChooserAction::Open, &tr!("open-button"));
    let folder = last
        .as_deref()
        .and_then(Path::parent)
        .into_iter()
        .chain([Path::new("/usr/games")])
        .find(|folder| folder.is_dir());
    let _ = folder.map(|folder| chooser.set_current_folder(Some(&gio::File::for_path(folder))));
    dialogs.chosen(chooser).await
}
