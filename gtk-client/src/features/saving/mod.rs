//! Saving a board game to a file, and keeping the unfinished one that Continue leads to.

mod dialogs;

use std::time::Instant;

use dialogs::SaveChoice;
use hoilang_common::{
    Game,
    games::race::DAILY_KEY,
    protocol::{Phase, Room},
    record::Record,
};
use hoilang_model::{BoardGame, HallState, Kept};

use crate::{
    client::Client,
    i18n::{Explain, tr},
    net,
    storage::files,
};

/// Says whether the game was saved.
pub async fn save_game(client: &Client) -> bool {
    let Some(game) = client.game(|game| game.record.settings.game()) else { return false };
    let snapshot = |game: &BoardGame| {
        let mut record = game.snapshot(Instant::now());
        // Looking back at an online game undoes nothing.
        record.ply = game.made();
        record
    };
    let saved = save_record(client, game, || client.game(snapshot)).await;
    if saved {
        client.change_game(|game| game.saved = true);
        keep_game(client);
    }
    saved
}

/// The `record` is taken once a file has been chosen, since an online game goes on meanwhile.
async fn save_record(client: &Client, game: Game, record: impl FnOnce() -> Option<Record>) -> bool {
    let Some(path) = dialogs::choose_file_to_save(&client.dialogs, game).await else { return false };
    let Some(record) = record() else { return false };
    let saving = move || files::save(&path, &record).map_err(|error| error.in_file(files::name_of(&path)));
    let saved = net::in_background(saving).await;
    match &saved {
        Ok(()) => client.toast(&tr!("game-saved")),
        Err(failure) => client.dialogs.alert(&tr!("cannot-save"), &failure.text()).await,
    }
    saved.is_ok()
}

/// Asks before a local game that no file holds is closed. Of a finished one it asks only on `quitting`.
pub async fn may_close_game(client: &Client, quitting: bool) -> bool {
    let unsaved = client.game(|game| game.is_local() && !game.saved && !game.record.moves.is_empty()) == Some(true);
    let unfinished = client.game(|game| game.live || game.record.verdict().is_none()) == Some(true);
    if !unsaved || !(unfinished || quitting) {
        return true;
    }
    match dialogs::offer_to_save(&client.dialogs, unfinished).await {
        SaveChoice::Save => save_game(client).await,
        SaveChoice::Close => true,
        SaveChoice::Cancel => false,
    }
}

/// Notes where other people or the day's deal are waiting for the player, so that the home screen leads back there after a crash.
pub fn note_whereabouts(client: &Client) {
    let Ok(session) = client.session() else { return };
    let here = session.whereabouts();
    let is_bound = client.game(BoardGame::is_binding) == Some(true);
    let shared_room = |hall: &HallState| {
        let has_company = hall.people_seated() > 1 && (!hall.is_spectator() || hall.is_queued());
        let is_tried = |room: &Room| room.settings.contains_key(DAILY_KEY) && room.phase != Phase::Waiting;
        let awaits = |room: &&Room| (has_company && room.game == Game::NhatThoc) || is_tried(room);
        hall.room.as_ref().filter(awaits).map(|room| room.code)
    };
    let room = client.hall(shared_room).flatten();
    let at = (is_bound || room.is_some()).then(|| here.clone());
    let is_news = {
        let known = &client.model.borrow().profile;
        // Another hall's game goes on waiting.
        (&known.playing_at, known.room) != (&at, room) && (at.is_some() || known.playing_at == Some(here))
    };
    if is_news {
        client.save(move |profile| {
            profile.playing_at.clone_from(&at);
            profile.room = room;
        });
    }
}

/// Notes what Continue should lead to. Viewing a file changes nothing.
pub fn keep_game(client: &Client) {
    note_whereabouts(client);
    let as_kept = |game: &BoardGame| {
        let is_played = game.is_local() && game.id.is_some() && !game.record.moves.is_empty();
        is_played.then(|| Kept { record: game.snapshot(Instant::now()), is_expendable: game.saved })
    };
    let Some(kept) = client.game(as_kept).flatten() else { return };
    let unfinished = Some(kept).filter(|kept| client.is_in_a_match() || kept.record.verdict().is_none());
    client.change(|model| model.kept.clone_from(&unfinished));
    client.write(move |file| file.keep_game(unfinished.as_ref().map(|kept| &kept.record)));
}

/// Asks before another local game takes the place of one that only Continue holds.
pub async fn may_replace_kept(client: &Client) -> bool {
    let kept = client.model.borrow().kept.clone().filter(|kept| !kept.is_expendable);
    let Some(Kept { record, .. }) = kept else { return true };
    let agreed = match dialogs::offer_to_save_kept(&client.dialogs, &record).await {
        SaveChoice::Save => save_record(client, record.settings.game(), || Some(record)).await,
        SaveChoice::Close => true,
        SaveChoice::Cancel => false,
    };
    if agreed {
        give_up_kept(client);
    }
    agreed
}

pub fn give_up_kept(client: &Client) {
    if let Some(kept) = &mut client.model.borrow_mut().kept {
        kept.is_expendable = true;
    }
}
