//! What Continue leads to: the last unfinished local game, or an online one that a closed window left.

use std::{rc::Rc, time::Instant};

use super::{App, documents::Waiting};
use crate::{
    intent::EntryIntent,
    model::{BoardGame, Entry, Kept},
    profile::PlayingAt,
    views::SaveChoice,
};

impl App {
    pub(super) async fn continue_game(self: &Rc<Self>) {
        let kept = self.model.borrow().kept.clone();
        if let Some(Kept { record, .. }) = kept {
            self.enter_for(Waiting::Kept(record)).await;
        }
    }

    /// Goes back to the online game that a closed window left, as whoever was last in that hall.
    pub(super) async fn rejoin(self: &Rc<Self>) {
        let profile = self.model.borrow().profile.clone();
        if let Some(PlayingAt::Hall(address)) = profile.playing_at {
            let player = profile.halls.into_iter().find(|known| known.address == address).map(|known| known.player);
            self.go_to(Entry::Join);
            self.handle_entry(EntryIntent::FindHall { address: address.into(), player }).await;
        } else {
            self.handle_entry(EntryIntent::PlayHere).await;
        }
    }

    /// Notes what Continue should lead to. Viewing a file changes nothing.
    pub(super) fn keep_game(&self) {
        let Ok(session) = self.session() else { return };
        let here =
            session.remote.as_ref().map_or(PlayingAt::ThisComputer, |hall| PlayingAt::Hall(hall.address.clone()));
        let online = self.game(BoardGame::is_binding) == Some(true);
        if online != (self.model.borrow().profile.playing_at.as_ref() == Some(&here)) {
            self.save(move |profile| profile.playing_at = online.then(|| here.clone()));
        }

        let as_kept = |game: &BoardGame| {
            let is_played = game.is_local() && game.id.is_some() && !game.record.moves.is_empty();
            is_played.then(|| Kept { record: game.snapshot(Instant::now()), is_expendable: game.saved })
        };
        let Some(kept) = self.game(as_kept).flatten() else { return };
        let unfinished = Some(kept).filter(|kept| self.is_in_a_match() || kept.record.verdict().is_none());
        self.change(|model| model.kept.clone_from(&unfinished));
        self.write(move |file| file.keep_game(unfinished.as_ref().map(|kept| &kept.record)));
    }

    /// Asks before another local game takes the place of one that only Continue holds.
    pub(super) async fn may_replace_kept(&self) -> bool {
        let kept = self.model.borrow().kept.clone().filter(|kept| !kept.is_expendable);
        let Some(Kept { record, .. }) = kept else { return true };
        let agreed = match self.window.offer_to_save_kept(&record).await {
            SaveChoice::Save => self.save_record(record.settings.game(), || Some(record)).await,
            SaveChoice::Close => true,
            SaveChoice::Cancel => false,
        };
        if agreed {
            self.give_up_kept();
        }
        agreed
    }

    pub(super) fn give_up_kept(&self) {
        if let Some(kept) = &mut self.model.borrow_mut().kept {
            kept.is_expendable = true;
        }
    }
}
