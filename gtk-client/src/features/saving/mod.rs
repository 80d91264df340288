//! Saving a board game to a file, and keeping the unfinished one that Continue leads to.

mod dialogs;

use std::{path::PathBuf, rc::Rc, time::Instant};

use dialogs::SaveChoice;
use hoilang_common::{
    Game,
    games::race::DAILY_KEY,
    protocol::{Phase, Room},
    record::{Loss, Record},
};
use hoilang_model::{BoardGame, HallState, Kept, Study};

use crate::{
    client::Client,
    i18n::{Explain, tr},
    net,
    storage::files,
};

/// Says whether the game was saved. `in_place`, it asks for a file only if the game has none.
pub async fn save_game(client: &Client, in_place: bool) -> bool {
    let like = client.game(|game| game.file.clone()).flatten();
    let place = Place { file: like.clone().filter(|_| in_place), like };
    let snapshot = |game: &BoardGame| {
        let mut record = game.snapshot(Instant::now());
        // Looking back at an online game undoes nothing.
        record.ply = game.made();
        record
    };
    let Some(file) = save_record(client, place, || client.game(snapshot)).await else { return false };
    client.change_game(|game| {
        game.saved = true;
        game.file = Some(file);
    });
    keep_game(client);
    true
}

pub async fn save_study(client: &Client, in_place: bool) -> bool {
    let taken = |study: &Study| (study.record(), study.file.clone(), study.source.clone(), study.identity.clone());
    let Some((record, file, source, identity)) = client.study(taken) else { return false };
    let holds_it =
        |file: &PathBuf| files::format_of(file).is_some_and(|format| !format.loses(&record).contains(&Loss::Notes));
    let place = Place { file: file.clone().filter(|file| in_place && holds_it(file)), like: file.or(source) };
    let Some(file) = save_record(client, place, || Some(record.clone())).await else { return false };
    client.change_study(|study| {
        if Rc::ptr_eq(&study.identity, &identity) && holds_it(&file) {
            study.mark_saved(&record);
            study.file = Some(file);
        }
    });
    true
}

#[derive(Default)]
struct Place {
    /// Without one, the player is asked.
    file: Option<PathBuf>,
    /// A file whose folder and name are then suggested.
    like: Option<PathBuf>,
}

/// Gives the file that it was saved to. The `record` is taken again once that is chosen, since an online game goes on.
async fn save_record(client: &Client, place: Place, record: impl Fn() -> Option<Record>) -> Option<PathBuf> {
    let path = match place.file {
        Some(path) => path,
        None => dialogs::choose_file_to_save(&client.dialogs, record()?.settings.game(), place.like).await?,
    };
    let record = record()?;
    let losses = files::format_of(&path).map(|format| format.loses(&record)).unwrap_or_default();
    if !losses.is_empty() && !dialogs::accept_losses(&client.dialogs, &path, &losses).await {
        return None;
    }
    let saving =
        move || files::save(&path, &record).map_err(|error| error.in_file(files::name_of(&path))).map(|()| path);
    let saved = net::in_background(saving).await;
    match &saved {
        Ok(_) => client.toast(&tr!("game-saved")),
        Err(failure) => client.dialogs.alert(&tr!("cannot-save"), &failure.text()).await,
    }
    saved.ok()
}

/// Asks before lines and notes that no file holds are closed.
pub async fn may_close_study(client: &Client) -> bool {
    if client.study(Study::is_unsaved) != Some(true) {
        return true;
    }
    match dialogs::offer_to_save_study(&client.dialogs).await {
        SaveChoice::Save => save_study(client, true).await,
        SaveChoice::Close => true,
        SaveChoice::Cancel => false,
    }
}

/// Asks before a local game that no file holds is closed. Of a finished one it asks only on `quitting`.
pub async fn may_close_game(client: &Client, quitting: bool) -> bool {
    let unsaved = client.game(|game| game.is_local() && !game.saved && !game.record.moves.is_empty()) == Some(true);
    let unfinished = client.game(|game| game.live || game.record.verdict().is_none()) == Some(true);
    if !unsaved || !(unfinished || quitting) {
        return true;
    }
    match dialogs::offer_to_save(&client.dialogs, unfinished).await {
        SaveChoice::Save => save_game(client, true).await,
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
        is_played.then(|| Kept {
            record: game.snapshot(Instant::now()),
            is_expendable: game.saved,
            is_guided: game.is_guided,
        })
    };
    let Some(kept) = client.game(as_kept).flatten() else { return };
    if kept.is_guided != client.model.borrow().profile.is_kept_guided {
        client.save(move |profile| profile.is_kept_guided = kept.is_guided);
    }
    let unfinished = Some(kept).filter(|kept| client.is_in_a_match() || kept.record.verdict().is_none());
    client.change(|model| model.kept.clone_from(&unfinished));
    client.write(move |file| file.keep_game(unfinished.as_ref().map(|kept| &kept.record)));
}

/// Asks before another local game takes the place of one that only Continue holds.
pub async fn may_replace_kept(client: &Client) -> bool {
    let kept = client.model.borrow().kept.clone().filter(|kept| !kept.is_expendable);
    let Some(Kept { record, .. }) = kept else { return true };
    let agreed = match dialogs::offer_to_save_kept(&client.dialogs, &record).await {
        SaveChoice::Save => save_record(client, Place::default(), || Some(record.clone())).await.is_some(),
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
