//! Finding company, and racing.

use std::{rc::Rc, time::Duration};

use gtk::glib;
use hoilang_common::{
    ErrorCode, Game, RoomCode,
    protocol::{CreateRoom, Request},
    race::{Grain, Settings},
};

use super::{App, Done};
use crate::{failure::Failure, i18n::tr, model::PlayerList, views::Question};

/// How long a closing window waits for the hall to hear that it has left.
pub(super) const FAREWELL: Duration = Duration::from_secs(2);
const FINISH_RETRY: Duration = Duration::from_millis(100);

impl App {
    pub(super) fn watch_players(&self, turn: impl FnOnce(&mut PlayerList)) {
        let query = self.change_visit(|visit| {
            turn(&mut visit.players);
            visit.players.query()
        });
        // With no socket, the next one asks for the same page.
        drop(query.map(|query| self.ask(Request::WatchPlayers(query))));
    }

    /// Opens a room with the choices that this player last raced with.
    pub(super) async fn create_room(&self) -> Done {
        self.open_room(Settings::default()).await.map(drop)
    }

    /// Says whether a room was opened. After a double click, there is one already.
    async fn open_room(&self, otherwise: Settings) -> Result<bool, Failure> {
        match self.ask(Request::CreateRoom(CreateRoom::new(Game::NhatThoc))).await {
            Err(failure) if failure.is(ErrorCode::AlreadyInRoom) => return Ok(false),
            created => created?,
        };
        let settings = otherwise.merged(&self.model.borrow().profile.race).unwrap_or(otherwise).to_map();
        self.ask(Request::Configure { settings }).await.map(|_| true)
    }

    pub(super) async fn race_computer(&self) -> Done {
        if self.open_room(Settings::new(Some(20), Some(120))).await? {
            self.ask(Request::AddComputer { level: 1 }).await?;
        }
        Ok(())
    }

    pub(super) async fn join_room(&self, code: &str) -> Done {
        let code: RoomCode = code.parse().map_err(|_| Failure::BadRoomCode)?;
        self.ask(Request::JoinRoom { code: code.to_string() }).await.map(drop)
    }

    pub(super) async fn invite(&self, name: String) -> Done {
        if self.visit(|visit| visit.room.is_none()) == Some(true) {
            self.create_room().await?;
        }
        self.change_visit(|visit| visit.invited.insert(name.clone()));
        let sent = self.ask(Request::Invite { name: name.clone() }).await;
        if sent.is_err() {
            self.change_visit(|visit| visit.invited.remove(&name));
        }
        sent.map(drop)
    }

    pub(super) async fn answer_invite(self: &Rc<Self>, invite: String, accept: bool) -> Done {
        if accept && self.is_racing() {
            if !self.may_leave().await {
                return Ok(());
            }
            self.leave_room().await;
        }
        self.ask(Request::AnswerInvite { invite, accept }).await?;
        if accept {
            self.change(|model| model.aside = None);
            self.change_visit(|visit| visit.ending = None);
        }
        Ok(())
    }

    pub(super) fn copy_code(&self) {
        if let Some(code) = self.visit(|visit| Some(visit.room.as_ref()?.code)).flatten() {
            self.window.copy(&code.to_string());
            self.window.toast(&tr!("code-copied"));
        }
    }

    pub(super) async fn start(&self) -> Done {
        match self.ask(Request::Start).await {
            Err(failure) if failure.is(ErrorCode::MatchInProgress) => return Ok(()),
            started => started?,
        };
        let settings = self.visit(|visit| visit.settings().to_map()).unwrap_or_default();
        self.save(|profile| profile.race = settings.clone());
        Ok(())
    }

    /// A sort that cannot be sent now is sent on with the next `deal`.
    pub(super) fn sort(&self, grain: usize, basket: Grain) {
        let request = self.change_visit(|visit| visit.race.as_mut()?.sort(grain, basket));
        drop(request.flatten().map(|request| self.ask(request)));
    }

    pub(super) fn finish(self: &Rc<Self>) {
        self.change_visit(|visit| visit.race.iter_mut().for_each(|race| race.finished = true));
        self.send_finish();
    }

    pub(super) fn send_finish(self: &Rc<Self>) {
        self.spawn(async |app| {
            loop {
                match app.ask(Request::Finish).await {
                    Err(failure) if failure.is(ErrorCode::TooFast) => glib::timeout_future(FINISH_RETRY).await,
                    // Someone else was first, or the next socket will say it again.
                    Err(failure) if failure.is(ErrorCode::NotPlaying) || failure == Failure::Disconnected => {
                        return Ok(());
                    }
                    answer => return answer.map(drop),
                }
            }
        });
    }

    /// Goes back to the room. With only computers to wait for, the race starts at once.
    pub(super) async fn play_again(&self) -> Done {
        let people = self.change_visit(|visit| {
            visit.ending = None;
            let players = &visit.room.as_ref()?.players;
            Some((players.iter().filter(|player| player.computer.is_none()).count(), visit.start_blocker()))
        });
        match people.flatten() {
            None => self.create_room().await,
            Some((1, None)) => self.start().await,
            Some(_) => Ok(()),
        }
    }

    fn is_racing(&self) -> bool {
        self.visit(|visit| visit.race.as_ref().is_some_and(|race| !race.delayed)) == Some(true)
    }

    /// Warns a player who is about to forfeit a race.
    pub(super) async fn may_leave(&self) -> bool {
        !self.is_racing() || self.window.confirm(Question::Forfeit).await
    }

    pub(super) async fn leave_room(&self) {
        if let Some(request) = self.change_visit(|visit| visit.leave_room()).flatten()
            && self.ask(request).await.is_err_and(|failure| failure.is(ErrorCode::NotInRoom))
        {
            self.change_visit(|visit| visit.has_left());
        }
    }
}
