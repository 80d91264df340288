//! Board games as documents: shown, saved, and kept for Continue.

use std::{rc::Rc, time::Instant};

use hoilang_common::record::{Reading, Record};

use super::{App, Done};
use crate::{
    failure::Failure,
    files,
    i18n::tr,
    intent::EntryIntent,
    model::{BoardGame, Entry},
    net,
    profile::PlayingAt,
    views::SaveChoice,
};

/// What the hall is being entered for.
pub(super) enum Waiting {
    File(Reading),
    Kept(Record),
    Sharing,
}

impl App {
    pub(super) async fn continue_game(self: &Rc<Self>) {
        match self.file.kept_game() {
            Some(record) => self.enter_for(Waiting::Kept(record)).await,
            None => self.change(|model| model.has_kept_game = false),
        }
    }

    /// Goes back to the online game that a closed window left.
    pub(super) async fn rejoin(self: &Rc<Self>) {
        let playing_at = self.model.borrow().profile.playing_at.clone();
        if let Some(PlayingAt::Hall(address)) = playing_at {
            self.go_to(Entry::Join);
            self.handle_entry(EntryIntent::FindHall { address: address.into() }).await;
        } else {
            self.handle_entry(EntryIntent::PlayHere).await;
        }
    }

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
                self.play_on().await?;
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
    pub(super) async fn save_game(&self) -> Result<bool, Failure> {
        let Some(game) = self.game(|game| game.record.settings.game()) else { return Ok(false) };
        let Some(path) = self.window.choose_file_to_save(game).await else { return Ok(false) };
        let snapshot = |game: &BoardGame| {
            let mut record = game.snapshot(Instant::now());
            // Looking back at an online game undoes nothing.
            record.ply = game.made();
            record
        };
        let Some(record) = self.game(snapshot) else { return Ok(false) };
        if let Err(failure) = net::in_background(move || {
            files::save(&path, &record).map_err(|error| error.in_file(files::name_of(&path)))
        })
        .await
        {
            self.window.alert(&tr!("cannot-save"), &failure.text()).await;
            return Ok(false);
        }
        self.change_game(|game| game.saved = true);
        self.window.toast(&tr!("game-saved"));
        Ok(true)
    }

    /// Asks before a local game that no file holds is closed. Of a finished one it asks only on `quitting`.
    pub(super) async fn may_close_game(&self, quitting: bool) -> bool {
        let unsaved = self.game(|game| game.is_local() && !game.saved && !game.record.moves.is_empty()) == Some(true);
        let unfinished = self.game(|game| game.live || game.record.verdict().is_none()) == Some(true);
        if !unsaved || !(unfinished || quitting) {
            return true;
        }
        match self.window.offer_to_save(unfinished).await {
            SaveChoice::Save => self.save_game().await == Ok(true),
            SaveChoice::Close => true,
            SaveChoice::Cancel => false,
        }
    }

    /// Notes what Continue should lead to. Viewing a file changes nothing.
    pub(super) fn keep_game(&self) {
        let Ok(session) = self.session() else { return };
        let here =
            session.remote.as_ref().map_or(PlayingAt::ThisComputer, |hall| PlayingAt::Hall(hall.address.clone()));
        let online = self.game(BoardGame::is_binding) == Some(true);
        if online != (self.model.borrow().profile.playing_at.as_ref() == Some(&here)) {
            self.save(|profile| profile.playing_at = online.then(|| here.clone()));
        }

        let played = |game: &BoardGame| game.is_local() && game.id.is_some() && !game.record.moves.is_empty();
        let Some(record) = self.game(|game| played(game).then(|| game.snapshot(Instant::now()))).flatten() else {
            return;
        };
        let unfinished = Some(&record).filter(|record| self.is_in_a_match() || record.verdict().is_none());
        match self.file.keep_game(unfinished) {
            Ok(()) => self.change(|model| model.has_kept_game = unfinished.is_some()),
            Err(failure) => self.window.toast(&failure.text()),
        }
    }
}
