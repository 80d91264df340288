//! Finding company, and leaving it.

use std::{rc::Rc, time::Duration};

use hoilang_common::{
    ErrorCode, Game, RoomCode,
    protocol::{CreateRoom, Request, SettingsMap},
    race,
};

use super::{App, Done};
use crate::{
    failure::Failure,
    i18n::tr,
    model::{BoardGame, PlayerList, Visit},
    views::Question,
};

/// How long a closing window waits for the hall to hear that it has left.
pub(super) const FAREWELL: Duration = Duration::from_secs(2);

/// Company that needs no other account.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rival {
    Computer(u8),
    /// The outside engine that was last chosen.
    Engine,
    SameScreen,
    /// The caller seats it.
    Ghost,
}

impl App {
    pub(super) fn watch_players(&self, turn: impl FnOnce(&mut PlayerList)) {
        self.change_visit(|visit| turn(&mut visit.players));
        // With no socket, the next one asks for the same page.
        drop(self.catch_up());
    }

    /// Asks for the player list again. Its reply follows every event that was already on its way.
    pub(super) fn catch_up(&self) -> impl Future<Output = Done> + use<> {
        let asked = self.ask(Request::WatchPlayers(self.visit(|visit| visit.players.query()).unwrap_or_default()));
        async { asked.await.map(drop) }
    }

    /// Opens a room for the chosen game, with the settings that this player last started it with.
    pub(super) async fn create_room(&self, rival: Option<Rival>) -> Done {
        let profile = self.model.borrow().profile.clone();
        let game = profile.game();
        let mut settings = match (game, rival) {
            (Game::NhatThoc, Some(_)) => race::Settings::new(Some(20), Some(120)).to_map(),
            _ => SettingsMap::new(),
        };
        settings.extend(profile.settings.get(<&str>::from(game)).cloned().unwrap_or_default());
        self.open_room(game, settings, rival).await
    }

    pub(super) async fn open_room(&self, game: Game, settings: SettingsMap, rival: Option<Rival>) -> Done {
        let mut room = CreateRoom::new(game);
        room.private = rival.is_some();
        match self.ask(Request::CreateRoom(room)).await {
            // A second click came before the first was answered.
            Err(failure) if failure.is(ErrorCode::AlreadyInRoom) => return Ok(()),
            created => created?,
        };
        let configured = self.ask(Request::Configure { settings });
        match rival {
            Some(Rival::Computer(level)) => drop(self.ask(Request::AddComputer { level }).await?),
            Some(Rival::Engine) => self.seat_engine().await?,
            Some(Rival::SameScreen) => drop(self.ask(Request::ShareScreen).await?),
            Some(Rival::Ghost) | None => {}
        }
        configured.await.map(drop)
    }

    pub(super) async fn play_computer(&self) -> Done {
        let profile = self.model.borrow().profile.clone();
        self.create_room(Some(Rival::Computer(if profile.game() == Game::NhatThoc { 1 } else { profile.level() })))
            .await
    }

    pub(super) async fn choose_level(&self, level: u8) -> Done {
        self.save(move |profile| profile.computer_level = Some(level));
        self.unseat_computers().await?;
        self.ask(Request::AddComputer { level }).await.map(drop)
    }

    pub(super) async fn unseat_computers(&self) -> Done {
        let players = self.visit(|visit| visit.room.clone()).flatten().map(|room| room.players).unwrap_or_default();
        for player in players.into_iter().filter(|player| player.computer.is_some() || player.engine) {
            self.ask(Request::RemoveComputer { name: player.name }).await?;
        }
        Ok(())
    }

    pub(super) async fn join_room(&self, code: &str) -> Done {
        let code: RoomCode = code.parse().map_err(|_| Failure::BadRoomCode)?;
        self.ask(Request::JoinRoom { code: code.to_string() }).await.map(drop)
    }

    pub(super) async fn invite(&self, name: String) -> Done {
        if self.visit(|visit| visit.room.is_none()) == Some(true) {
            self.create_room(None).await?;
        }
        self.change_visit(|visit| visit.invited.insert(name.clone()));
        let sent = self.ask(Request::Invite { name: name.clone() }).await;
        if sent.is_err() {
            self.change_visit(|visit| visit.invited.remove(&name));
        }
        sent.map(drop)
    }

    pub(super) async fn answer_invite(self: &Rc<Self>, invite: String, accept: bool) -> Done {
        if accept && !self.may_leave().await {
            return Ok(());
        }
        let forfeit = accept && self.is_in_a_match();
        self.keep_game();
        let shown = self.visit(|visit| (visit.ending.clone(), visit.game.as_ref().and_then(|game| game.id.clone())));
        let (old_ending, old_game) = shown.unwrap_or_default();
        let old_race = self.visit(|visit| Some(visit.race.as_ref()?.id.clone())).flatten();
        self.ask(Request::AnswerInvite { invite, accept, forfeit }).await?;
        if accept {
            self.change(|model| model.aside = None);
            // The new room's match may have begun before this reply was taken up.
            self.change_visit(|visit| {
                visit.ending.take_if(|ending| Some(&*ending) == old_ending.as_ref());
                visit.game.take_if(|game| game.id == old_game);
                visit.race.take_if(|race| Some(&race.id) == old_race.as_ref());
            });
            self.keep_game();
        }
        Ok(())
    }

    /// A game that the player has not moved in counts for nothing, so resigning it only calls it off.
    pub(super) async fn answer_challenge(self: &Rc<Self>, accept: bool) -> Done {
        if !accept {
            return self.ask(Request::Resign { name: None }).await.map(drop);
        }
        self.change(|model| model.aside = None);
        let reaction = self.change_visit(Visit::take_up_challenge);
        self.react(reaction.unwrap_or_default());
        self.run_clock();
        self.keep_game();
        Ok(())
    }

    pub(super) fn copy_code(&self) {
        if let Some(code) = self.visit(|visit| Some(visit.room.as_ref()?.code)).flatten() {
            self.window.copy(&code.to_string(), &tr!("code-copied"));
        }
    }

    pub(super) async fn start(&self) -> Done {
        let is_local_game = |visit: &Visit| {
            visit.people_seated() == 1 && visit.room.as_ref().is_some_and(|room| room.game != Game::NhatThoc)
        };
        if self.visit(is_local_game) == Some(true) && !self.may_replace_kept().await {
            return Ok(());
        }
        self.change_visit(Visit::agree_to_play);
        match self.ask(Request::Start).await {
            Err(failure) if failure.is(ErrorCode::MatchInProgress) => return Ok(()),
            started => started?,
        };
        if let Some(mut room) = self.visit(|visit| visit.room.clone()).flatten() {
            // A position that was set up is for that room alone.
            room.settings.remove("fen");
            self.save(move |profile| {
                drop(profile.settings.insert(<&str>::from(room.game).to_owned(), room.settings.clone()))
            });
        }
        Ok(())
    }

    /// Goes back to the room. With only computers to wait for, the match starts at once.
    pub(super) async fn play_again(&self) -> Done {
        match self.change_visit(|visit| (visit.ending.take(), visit.room.is_some(), visit.can_restart_alone())) {
            Some((_, false, _)) => self.create_room(None).await,
            Some((_, _, true)) => self.start().await,
            _ => Ok(()),
        }
    }

    pub(super) fn is_in_a_match(&self) -> bool {
        self.visit(|visit| visit.race.is_some()) == Some(true) || self.game(|game| game.live) == Some(true)
    }

    /// Warns a player who is about to forfeit a match, or to close a game that is not saved.
    pub(super) async fn may_leave(&self) -> bool {
        let racing = self.visit(|visit| !visit.only_watches() && visit.race.as_ref().is_some_and(|race| !race.delayed))
            == Some(true);
        if racing || self.game(BoardGame::is_at_stake) == Some(true) {
            return self.window.confirm(Question::Forfeit).await;
        }
        if self.game(BoardGame::is_binding) == Some(true) {
            return self.window.confirm(Question::CallOff).await;
        }
        if self.visit(|visit| visit.is_host() && visit.race.is_some() && visit.only_watches()) == Some(true) {
            return self.window.confirm(Question::LeaveRoom).await;
        }
        self.may_close_game(false).await
    }

    /// The same, for a player who has asked for something else and may not know that it takes them out of their room.
    pub(super) async fn may_turn_away(&self) -> bool {
        if !self.is_in_a_match() && self.visit(Visit::people_seated) > Some(1) {
            return self.window.confirm(Question::LeaveRoom).await;
        }
        self.may_leave().await
    }

    /// Leaves the room and whatever is on show, for the lobby.
    pub(super) async fn leave_room(&self) {
        self.keep_game();
        self.change_visit(|visit| (visit.race, visit.ending, visit.game) = (None, None, None));
        self.keep_game();
        self.give_up_seat().await;
    }

    pub(super) async fn give_up_seat(&self) {
        if let Some(request) = self.change_visit(|visit| visit.leave_room()).flatten()
            && self.ask(request).await.is_err_and(|failure| failure.is(ErrorCode::NotInRoom))
        {
            self.change_visit(|visit| visit.has_left());
        }
    }
}
