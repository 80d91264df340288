//! Opening a game from a file, the clipboard or a drop.

mod dialogs;

use std::rc::Rc;

pub use dialogs::accept_games;
use hoilang_common::record::{Cause, Reading};
use hoilang_model::{Failure, Screen};

use crate::{
    client::{Client, Done, Intent, Waiting},
    features::{board, entry, seating},
    i18n::{Explain, tr},
    net,
    storage::files::Source,
};

#[derive(Clone)]
pub enum DocumentIntent {
    /// Asks for a saved game, and opens it.
    OpenFile,
    OpenFrom(Source),
    Paste,
}

impl Intent for DocumentIntent {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        match self {
            Self::OpenFile => open_file(client).await,
            Self::OpenFrom(source) => open_from(client, source).await,
            Self::Paste => paste(client).await,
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
    let Some(reading) = read_one(client, source).await else { return };
    if client.hall(|_| ()).is_none() {
        entry::enter_for(client, Waiting::File(reading)).await;
    } else if seating::may_turn_away(client).await {
        board::show_reading(client, reading).await;
    }
}

async fn read_one(client: &Client, source: Source) -> Option<Reading> {
    let file = source.name();
    let read = net::in_background(move || source.read().map_err(|error| error.in_file(source.name()))).await;
    let mut games = match read {
        Ok(games) => games,
        Err(failure) => return refuse_to_open(client, &failure).await,
    };
    let chosen = if games.len() > 1 { dialogs::choose_game(&client.dialogs, &games).await? } else { 0 };
    let reading = games.swap_remove(chosen);
    let Some(error) = reading.fault.clone() else { return Some(reading) };
    let has_a_part = !reading.record.moves.is_empty() || matches!(error.cause, Cause::Move { .. });
    let failure = Failure::DamagedFile { file, error };
    if !has_a_part {
        return refuse_to_open(client, &failure).await;
    }
    dialogs::offer_part(&client.dialogs, &failure.text()).await.then_some(reading)
}

async fn refuse_to_open(client: &Client, failure: &Failure) -> Option<Reading> {
    client.dialogs.alert(&tr!("cannot-open"), &failure.text()).await;
    None
}
