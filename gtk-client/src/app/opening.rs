//! Opening a game from a file, the clipboard or a drop.

use std::rc::Rc;

use hoilang_common::record::{Cause, Reading};

use super::{App, documents::Waiting};
use crate::{failure::Failure, files::Source, i18n::tr, model::Screen, net};

impl App {
    pub(super) async fn open_file(self: &Rc<Self>) {
        if let Some(path) = self.window.choose_file_to_open().await {
            self.open_from(Source::File(path)).await;
        }
    }

    pub(super) async fn paste(self: &Rc<Self>) {
        self.open_from(self.window.pasted().await.unwrap_or(Source::Text(String::new()))).await;
    }

    /// The game is read first, so that a damaged one leaves the open game alone.
    pub(super) async fn open_from(self: &Rc<Self>, source: Source) {
        if matches!(self.screen(), Screen::Race | Screen::Arena) {
            return;
        }
        let Some(reading) = self.read_one(source).await else { return };
        if self.visit(|_| ()).is_none() {
            self.enter_for(Waiting::File(reading)).await;
        } else if self.may_turn_away().await {
            self.show_reading(reading).await;
        }
    }

    async fn read_one(&self, source: Source) -> Option<Reading> {
        let file = source.name();
        let read = net::in_background(move || source.read().map_err(|error| error.in_file(source.name()))).await;
        let mut games = match read {
            Ok(games) => games,
            Err(failure) => return self.refuse_to_open(&failure).await,
        };
        let chosen = if games.len() > 1 { self.window.choose_game(&games).await? } else { 0 };
        let reading = games.swap_remove(chosen);
        let Some(error) = reading.fault.clone() else { return Some(reading) };
        let has_a_part = !reading.record.moves.is_empty() || matches!(error.cause, Cause::Move { .. });
        let failure = Failure::DamagedFile { file, error };
        if !has_a_part {
            return self.refuse_to_open(&failure).await;
        }
        self.window.offer_part(&failure.text()).await.then_some(reading)
    }

    async fn refuse_to_open(&self, failure: &Failure) -> Option<Reading> {
        self.window.alert(&tr!("cannot-open"), &failure.text()).await;
        None
    }
}
