//! Playing a board game, whoever the company is.

use std::{rc::Rc, time::Instant};

use hoilang_common::{
    ErrorCode, Game,
    protocol::{OfferKind, Request},
    record::OUTSIDE_ENGINE,
    turn::{Position, Side},
};
use hoilang_sound::Effect;

use super::{App, Done, rooms::Rival};
use crate::{
    boards,
    failure::Failure,
    i18n::tr,
    intent::BoardIntent,
    model::{BoardGame, Visit},
    profile::Profile,
    views::{Question, words},
};

impl App {
    pub(super) async fn handle_board(self: &Rc<Self>, intent: BoardIntent) -> Done {
        let request = match intent {
            BoardIntent::Play(text) => return self.play(text).await,
            BoardIntent::Back => return self.go_to_ply(BoardGame::previous).await,
            BoardIntent::Next => return self.go_to_ply(BoardGame::next).await,
            BoardIntent::GoTo(ply) => return self.go_to_ply(|game| game.rest_from(ply)).await,
            BoardIntent::PlayOn | BoardIntent::PlayOnAgainstComputer if !self.may_play_on().await => return Ok(()),
            BoardIntent::PlayOn => return self.resume_record().await,
            BoardIntent::PlayOnAgainstComputer => {
                let level = self.model.borrow().profile.level();
                self.change_game(|game| game.seat_computer(level));
                return self.resume_record().await;
            }
            BoardIntent::NewGame => return self.new_game().await,
            BoardIntent::Save => {
                self.save_game().await;
                return Ok(());
            }
            BoardIntent::Pause(paused) => {
                self.change_game(|game| game.paused = paused);
                return Ok(());
            }
            BoardIntent::CopyMoves => return self.copy_moves(),
            BoardIntent::CopyFen => return self.copy_fen(),
            BoardIntent::SetSpeed(speed) => return self.prefer(move |profile| profile.sowing_speed = speed),
            BoardIntent::ShowNames(names) => return self.prefer(move |profile| profile.co_tuong.names = names),
            BoardIntent::ShowGreen(green) => return self.prefer(move |profile| profile.co_tuong.green = green),
            BoardIntent::Notate(notation) => {
                return self.prefer(move |profile| profile.co_tuong.set_notation(notation));
            }
            BoardIntent::Explain(why) => {
                self.change_game(|game| game.refusal = why);
                why.inspect(|_| self.speaker.play(Effect::Illegal));
                return Ok(());
            }
            BoardIntent::Redraw => {
                self.change(|_| {});
                return Ok(());
            }
            BoardIntent::Resign => {
                let Some(request) = self.resignation().await else { return Ok(()) };
                request
            }
            BoardIntent::Offer(OfferKind::Draw) if !self.may_offer_draw().await => return Ok(()),
            BoardIntent::Throw(hand) => Request::Throw { hand },
            BoardIntent::Offer(kind) => Request::Offer { kind },
            BoardIntent::AnswerOffer(kind, accept) => Request::AnswerOffer { kind, accept },
            BoardIntent::Claim => Request::Claim,
            BoardIntent::Hint => Request::Hint,
            BoardIntent::AskEngineAgain => {
                self.consult_engine();
                return Ok(());
            }
        };
        if let Request::Offer { kind: OfferKind::Rematch }
        | Request::AnswerOffer { kind: OfferKind::Rematch, accept: true } = request
        {
            self.change_visit(Visit::agree_to_play);
        }
        match self.ask(request).await {
            // The game got there first, as the screen already shows.
            Err(failure) if failure.is(ErrorCode::NotPlaying) => Ok(()),
            answer => answer.map(drop),
        }
    }

    pub(super) fn game<T>(&self, read: impl FnOnce(&BoardGame) -> T) -> Option<T> {
        self.visit(|visit| visit.game.as_ref().map(read)).flatten()
    }

    pub(super) fn change_game<T>(&self, change: impl FnOnce(&mut BoardGame) -> T) -> Option<T> {
        self.change_visit(|visit| visit.game.as_mut().map(change)).flatten()
    }

    fn prefer(&self, change: impl Fn(&mut Profile) + Send + 'static) -> Done {
        self.save(change);
        Ok(())
    }

    fn copy_moves(&self) -> Done {
        let notation = boards::usable(self.model.borrow().profile.co_tuong).notation();
        self.game(|game| game.record.move_text(notation)).inspect(|text| self.window.copy(text, &tr!("moves-copied")));
        Ok(())
    }

    fn copy_fen(&self) -> Done {
        if let Some(Position::CoTuong(board)) = self.game(|game| game.position.clone()) {
            self.window.copy(&board.layout().to_string(), &tr!("fen-copied"));
        }
        Ok(())
    }

    /// `None` if the player thinks better of it. At one screen it asks which of the two gives up.
    async fn resignation(&self) -> Option<Request> {
        let (at_one_screen, undone) =
            self.game(|game| (game.my_side().is_none() && game.has_begun(), game.moves_ahead()))?;
        if !at_one_screen {
            return self.window.confirm(Question::Resign { undone }).await.then_some(Request::Resign { name: None });
        }
        let names = self.game(|game| Side::BOTH.map(|side| words::player(game, side)))?;
        let side = self.window.ask_who_resigns(names, undone).await?;
        let name = self.visit(|visit| visit.game.as_ref()?.seat_name(side, visit.room.as_ref()?)).flatten()?;
        Some(Request::Resign { name: Some(name) })
    }

    async fn may_offer_draw(&self) -> bool {
        match self.game(|game| game.is_local().then(|| game.moves_ahead())).flatten() {
            Some(undone) => self.window.confirm(Question::AgreeDraw { undone }).await,
            None => true,
        }
    }

    /// Asks before the moves after the position in sight are put at risk.
    async fn may_branch(&self) -> bool {
        let count = self.game(BoardGame::moves_ahead).unwrap_or_default();
        count == 0 || self.window.confirm(Question::Branch { count }).await
    }

    /// Asks about all that carrying a viewed game on would cost.
    async fn may_play_on(&self) -> bool {
        let is_kept = self.game(|game| game.id.is_some() && game.is_local()) == Some(true);
        let agreed = self.may_branch().await && (is_kept || self.may_replace_kept().await);
        self.change_game(|game| game.may_branch_at = (agreed && game.moves_ahead() > 0).then_some(game.made()));
        agreed
    }

    async fn play(&self, text: String) -> Done {
        let Some((ply, live)) = self.game(|game| game.can_move().then(|| (game.made(), game.live))).flatten() else {
            return Ok(());
        };
        if !live && self.game(|game| game.is_next(&text)) == Some(true) {
            return self.go_to_ply(BoardGame::next).await;
        }
        let branches = self.game(|game| game.would_branch(&text)) == Some(true);
        if !(if live { !branches || self.may_branch().await } else { self.may_play_on().await }) {
            return Ok(());
        }
        self.resume_record().await?;
        self.change_game(|game| game.pending = Some((ply, text.clone())));
        self.send_move(Request::Play { ply, text }).await
    }

    /// A move that cannot be sent stays pending, and goes again with the next `position`.
    pub(super) async fn send_move(&self, request: Request) -> Done {
        match self.ask(request).await {
            Ok(_) | Err(Failure::Disconnected) => Ok(()),
            Err(failure) => {
                self.change_game(|game| game.pending = None);
                if failure.is(ErrorCode::StalePly) || failure.is(ErrorCode::NotPlaying) { Ok(()) } else { Err(failure) }
            }
        }
    }

    /// In a live local game this undoes or redoes. In any other, it only looks.
    async fn go_to_ply(&self, target: impl FnOnce(&BoardGame) -> Option<usize>) -> Done {
        let Some((ply, undoes)) = self.game(|game| Some((target(game)?, game.live && game.is_local()))).flatten()
        else {
            return Ok(());
        };
        if undoes {
            return self.set_position(ply).await;
        }
        self.change_game(|game| game.look_at(ply));
        Ok(())
    }

    async fn set_position(&self, ply: usize) -> Done {
        let request =
            self.visit(|visit| visit.game.as_ref()?.set_position(ply, visit.room.as_ref()?, Instant::now())).flatten();
        self.ask(request.ok_or(ErrorCode::NotInRoom)?).await.map(drop)
    }

    /// Has the hall referee a record from the position in sight, as a new match.
    pub(super) async fn resume_record(&self) -> Done {
        let start = |game: &mut BoardGame| {
            (!game.live && !std::mem::replace(&mut game.continuing, true)).then_some(game.record.ply)
        };
        let Some(ply) = self.change_game(start).flatten() else { return Ok(()) };
        let started = async {
            self.open_room_for_record(true).await?;
            self.set_position(ply).await
        };
        started.await.inspect_err(|_| {
            self.change_game(|game| game.continuing = false);
        })
    }

    /// Leaves any room, for one with the shown game's settings and company, and perhaps the `same_start`.
    async fn open_room_for_record(&self, same_start: bool) -> Done {
        let has_engine = self.model.borrow().profile.engine.is_some();
        let company = |game: &BoardGame| match (game.record.computer, game.record.level, game.record.settings.game()) {
            (None, ..) => Rival::SameScreen,
            (_, OUTSIDE_ENGINE, Game::CoTuong) if has_engine => Rival::Engine,
            (_, OUTSIDE_ENGINE, game) => Rival::Computer(*game.computer_levels().end()),
            (_, level, _) => Rival::Computer(level),
        };
        let Some((settings, rival)) = self.game(|game| (game.record.settings, game.is_local().then(|| company(game))))
        else {
            return Ok(());
        };
        self.give_up_seat().await;

        let mut map = settings.to_map();
        map.retain(|key, _| same_start || key != "fen");
        self.open_room(settings.game(), map, rival).await?;
        // The room's own event may follow the reply, and one more round trip is sure to bring it.
        self.catch_up().await
    }

    /// Goes back to the room, where the settings can be changed before the next start.
    async fn new_game(self: &Rc<Self>) -> Done {
        if self.game(BoardGame::is_watched) != Some(false) || !self.may_leave().await {
            return Ok(());
        }
        if self.game(|game| game.is_local() || game.live) == Some(true) {
            self.keep_game();
            // The player has just been asked about this very game.
            if self.game(|game| game.is_local() && game.id.is_some() && !game.record.moves.is_empty()) == Some(true) {
                self.give_up_kept();
            }
            self.change_game(|game| game.halt(Instant::now()));
            self.open_room_for_record(false).await?;
        }
        self.change_visit(|visit| visit.game = None);
        Ok(())
    }

    /// Fetches the moves of a game that ended while there was no connection.
    pub(super) async fn complete_game(&self) -> Done {
        let (session, Some(id)) = (self.session()?, self.game(|game| game.id.clone().filter(|_| game.stale)).flatten())
        else {
            return Ok(());
        };
        let (asked, token) = (id.clone(), session.token.clone());
        let moves = session.place.call(move |api| api.match_record(&token, &asked)).await?.moves;
        self.change_game(|game| {
            if game.id == Some(id) {
                game.complete(moves.into_iter().filter_map(|played| played.text).collect());
            }
        });
        Ok(())
    }
}
