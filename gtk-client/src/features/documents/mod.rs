//! Opening a game from a file, the clipboard or a drop.

mod collection;
mod dialogs;
mod progress;

use std::{path::PathBuf, rc::Rc};

pub use dialogs::accept_games;
use hoilang_common::record::{Cause, Format, Reading, Record};
use hoilang_model::{Collection, Failure, Screen, Study};

use crate::{
    client::{Client, Done, Intent, Waiting},
    features::{board, entry, seating, study},
    i18n::{Explain, tr},
    storage::files::{self, Source},
};

#[derive(Clone)]
pub enum DocumentIntent {
    /// Asks for a saved game, and opens it.
    OpenFile,
    OpenFrom(Source),
    Paste,
    /// Of the collection that is being studied.
    NextGame,
    PreviousGame,
    ChooseGame,
}

impl Intent for DocumentIntent {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        let collection = client.study(|study| study.collection.clone()).flatten();
        match (self, collection) {
            (Self::OpenFile, _) => open_file(client).await,
            (Self::OpenFrom(source), _) => open_from(client, source).await,
            (Self::Paste, _) => paste(client).await,
            (Self::NextGame, Some(games)) => open_in(client, Collection { open: games.open + 1, ..games }).await,
            (Self::PreviousGame, Some(games)) => {
                open_in(client, Collection { open: games.open.wrapping_sub(1), ..games }).await
            }
            (Self::ChooseGame, Some(games)) => choose_from(client, games).await,
            (Self::NextGame | Self::PreviousGame | Self::ChooseGame, None) => {}
        }
        Ok(())
    }
}

async fn open_file(client: &Rc<Client>) {
    if let Some(path) = dialogs::choose_file_to_open(&client.dialogs).await {
        open_from(client, Source::File(path)).await;
    }
}

async fn paste(client: &Rc<Client>) {
    open_from(client, dialogs::pasted(&client.dialogs).await.unwrap_or(Source::Text(String::new()))).await;
}

/// The game is read first, so that a damaged one leaves the open game alone.
async fn open_from(client: &Rc<Client>, source: Source) {
    if matches!(client.screen(), Screen::Race | Screen::Arena) {
        return;
    }
    let games = match progress::read(&client.dialogs, source.clone()).await {
        Some(Ok(games)) => games,
        Some(Err(failure)) => return client.dialogs.alert(&tr!("cannot-open"), &failure.text()).await,
        None => return,
    };
    let [only] = &games[..] else {
        return choose_from(client, Collection { file: source.name(), games: games.into(), open: 0 }).await;
    };
    let Some(record) = usable_part(client, source.name(), only).await else { return };
    let is_its_home = |path: &PathBuf| only.fault.is_none() && files::is_a_home_for(path, record.settings.game());
    let file = source.path().map(PathBuf::from).filter(is_its_home);
    let is_own = file.as_deref().and_then(files::format_of) == Some(Format::Own);
    if is_own && record.notes.is_plain() && record.verdict().is_none() {
        return open_to_play(client, record, file).await;
    }
    let mut study = Study::of_file(record);
    study.file = file;
    study.source = source.path().map(PathBuf::from);
    study::open(client, study).await;
}

/// An unfinished game of the player's own goes back to the table, and anything else to the study board.
async fn open_to_play(client: &Rc<Client>, record: Record, file: Option<PathBuf>) {
    if client.hall(|_| ()).is_none() {
        entry::enter_for(client, Waiting::File(record, file)).await;
    } else if seating::may_turn_away(client).await {
        board::show_file(client, record, file).await;
    }
}

async fn choose_from(client: &Rc<Client>, games: Collection) {
    if let Some(open) = collection::choose_game(&client.dialogs, &games).await {
        open_in(client, Collection { open, ..games }).await;
    }
}

async fn open_in(client: &Rc<Client>, collection: Collection) {
    let Some(reading) = collection.games.get(collection.open) else { return };
    if let Some(record) = usable_part(client, collection.file.clone(), reading).await {
        let mut study = Study::of_file(record);
        study.collection = Some(collection);
        study::open(client, study).await;
    }
}

/// Of a damaged game, what comes before the damage, if there is any and the player wants it.
async fn usable_part(client: &Client, file: String, Reading { record, fault }: &Reading) -> Option<Record> {
    let Some(error) = fault.clone() else { return Some(record.clone()) };
    let has_a_part = !record.moves.is_empty() || matches!(error.cause, Cause::Move { .. });
    let failure = Failure::DamagedFile { file, error };
    if !has_a_part {
        client.dialogs.alert(&tr!("cannot-open"), &failure.text()).await;
    }
    (has_a_part && dialogs::offer_part(&client.dialogs, &failure.text()).await).then(|| record.clone())
}
