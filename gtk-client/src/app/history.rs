//! A player's profile, and replaying what it lists.

use std::{
    rc::Rc,
    time::{Duration, Instant},
};

use gtk::glib;
use hoilang_common::{
    Game,
    protocol::Request,
    race::{self, SECONDS},
};

use super::{App, Done};
use crate::{
    intent::HistoryIntent,
    model::{self, Aside, Dossier, Replay},
};

const FRAME: Duration = Duration::from_millis(50);

impl App {
    pub(super) async fn handle_history(self: &Rc<Self>, intent: HistoryIntent) -> Done {
        match intent {
            HistoryIntent::Show(name) => {
                self.change_visit(|visit| visit.dossier = Dossier::of(name.unwrap_or_else(|| visit.me.name.clone())));
                self.change(|model| model.aside = Some(Aside::Profile));
                return self.load_dossier().await;
            }
            HistoryIntent::More => return self.load_dossier().await,
            HistoryIntent::Replay(id) => return self.replay(id).await,
            HistoryIntent::RaceGhost => return self.race_ghost().await,
            HistoryIntent::Follow(seat) => self.change_replay(|replay| replay.seat = seat),
            HistoryIntent::Seek(time) => self.change_replay(|replay| replay.seek(time, Instant::now())),
            HistoryIntent::PlayOrPause => {
                self.change_replay(|replay| replay.play_or_pause(Instant::now()));
                self.run_replay();
            }
        }
        Ok(())
    }

    fn change_replay(&self, change: impl FnOnce(&mut Replay)) {
        self.change_visit(|visit| visit.replay.as_mut().map(change));
    }

    /// Loads the totals, and the next page of matches.
    async fn load_dossier(&self) -> Done {
        let Some(asked) = self.visit(|visit| visit.dossier.next_page()) else { return Ok(()) };
        let (session, (name, cursor)) = (self.session()?, asked.clone());
        let token = session.token.clone();
        let loaded =
            session.place.call(move |api| Ok((api.achievements(&token, &name)?, api.matches(&token, &name, cursor)?)));
        let loaded = loaded.await;
        self.change_visit(|visit| (visit.dossier.next_page() == asked).then(|| visit.dossier.take(loaded)));
        Ok(())
    }

    async fn replay(self: &Rc<Self>, id: String) -> Done {
        let (session, whose) = (self.session()?, self.visit(|visit| visit.dossier.name.clone()).unwrap_or_default());
        let token = session.token.clone();
        let stored = session.place.call(move |api| api.match_record(&token, &id)).await?;
        if let Some(record) = model::record_of(&stored) {
            if self.may_turn_away().await {
                self.show_record(record).await;
            }
        } else if let Some(replay) = Replay::of(stored, &whose, Instant::now()) {
            self.change_visit(|visit| visit.replay = Some(replay));
            self.change(|model| model.aside = Some(Aside::Replay));
            self.run_replay();
        }
        Ok(())
    }

    fn run_replay(self: &Rc<Self>) {
        let app = self.clone();
        let frames = glib::spawn_future_local(async move {
            let runs =
                || app.visit(|visit| visit.replay.as_ref().is_some_and(|replay| replay.is_running(Instant::now())));
            while runs() == Some(true) && app.model.borrow().aside == Some(Aside::Replay) {
                glib::timeout_future(FRAME).await;
                app.change(|_| {});
            }
        });
        self.frames.replace(Some(frames)).inspect(glib::JoinHandle::abort);
    }

    async fn race_ghost(&self) -> Done {
        let chosen =
            self.visit(|visit| visit.replay.as_ref().map(|replay| (replay.stored.summary.clone(), replay.seat)));
        let Some((summary, seat)) = chosen.flatten() else { return Ok(()) };
        if !self.may_turn_away().await {
            return Ok(());
        }
        self.leave_room().await;
        let seconds = race::Settings::default().merged(&summary.settings).ok().and_then(|settings| settings.seconds);
        let settings = race::Settings::new(None, seconds.or(Some(*SECONDS.end()))).to_map();
        self.open_room(Game::NhatThoc, settings, Some(super::Rival::Ghost)).await?;
        self.ask(Request::AddGhost { match_id: summary.id, seat }).await?;
        self.ask(Request::Start).await.map(drop)
    }
}
