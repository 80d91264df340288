//! Board games as documents: shown and saved.

use std::{rc::Rc, time::Instant};

use hoilang_common::{
    Game,
    record::{Reading, Record},
};

use super::{App, Done};
use crate::{
    files,
    i18n::tr,
    intent::EntryIntent,
    model::{BoardGame, Entry},
    net,
    views::SaveChoice,
};

/// What the hall is being entered for.
pub(super) enum Waiting {
    File(Reading),
    Kept(Record),
    Sharing,
}

impl App {
    pub(super) async fn enter_for(self: &Rc<Self>, waiting: Waiting) {
        self.go_to(Entry::Home);
        self.waiting.replace(Some(waiting));
        self.handle_entry(EntryIntent::PlayHere).await;
    }

    /// Shows the game that the hall was entered for, once it has said what it holds for this player.
    pub(super) async fn show_waiting(self: &Rc<Self>) -> Done {
        let Some(waiting) = self.waiting.take() else { return Ok(()) };
        self.catch_up().await?;
        match waiting {
            Waiting::Kept(_) if self.is_in_a_match() => {}
            Waiting::Kept(record) => {
                self.show_record(record).await;
                self.change_game(|game| game.saved = false);
                self.resume_record().await?;
            }
            Waiting::File(reading) if self.may_leave().await => self.show_reading(reading).await,
            Waiting::File(_) => {}
            Waiting::Sharing => self.share(true).await?,
        }
        Ok(())
    }

    pub(super) async fn show_reading(&self, reading: Reading) {
        self.show_record(reading.record).await;
        self.change_game(|game| game.lost = reading.lost);
    }

    pub(super) async fn show_record(&self, record: Record) {
        self.leave_room().await;
        self.change(|model| model.aside = None);
        self.change_visit(|visit| visit.game = Some(BoardGame::viewing(record)));
    }

    /// Says whether the game was saved.
    pub(super) async fn save_game(&self) -> bool {
        let Some(game) = self.game(|game| game.record.settings.game()) else { return false };
        let snapshot = |game: &BoardGame| {
            let mut record = game.snapshot(Instant::now());
            // Looking back at an online game undoes nothing.
            record.ply = game.made();
            record
        };
        let saved = self.save_record(game, || self.game(snapshot)).await;
        if saved {
            self.change_game(|game| game.saved = true);
            self.keep_game();
        }
        saved
    }

    /// The `record` is taken once a file has been chosen, since an online game goes on meanwhile.
    pub(super) async fn save_record(&self, game: Game, record: impl FnOnce() -> Option<Record>) -> bool {
        let Some(path) = self.window.choose_file_to_save(game).await else { return false };
        let Some(record) = record() else { return false };
        let saving = move || files::save(&path, &record).map_err(|error| error.in_file(files::name_of(&path)));
        let saved = net::in_background(saving).await;
        match &saved {
            Ok(()) => self.window.toast(&tr!("game-saved")),
            Err(failure) => self.window.alert(&tr!("cannot-save"), &failure.text()).await,
        }
        saved.is_ok()
    }

    /// Asks before a local game that no file holds is closed. Of a finished one it asks only on `quitting`.
    pub(super) async fn may_close_game(&self, quitting: bool) -> bool {
        let unsaved = self.game(|game| game.is_local() && !game.saved && !game.record.moves.is_empty()) == Some(true);
        let unfinished = self.game(|game| game.live || game.record.verdict().is_none()) == Some(true);
        if !unsaved || !(unfinished || quitting) {
            return true;
        }
        match self.window.offer_to_save(unfinished).await {
            SaveChoice::Save => self.save_game().await,
            SaveChoice::Close => true,
            SaveChoice::Cancel => false,
        }
    }
}
