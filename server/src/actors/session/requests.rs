//! Sends each request to the actor that rules on it.

use std::{sync::Arc, time::Instant};

use actix::prelude::*;
use hoilang_common::{
    ErrorCode, Game, Refusal, RoomCode, SettingsMap,
    protocol::{Ack, Request},
};
use hoilang_core::{
    AccountId, Identity,
    matches::Ghost,
    play::MatchAction,
    room::{Access, Action, Measure, RoomSpec},
    seats::names,
};
use serde_json::json;
use tokio::sync::oneshot;

use super::{
    Seat, Session, SessionParts,
    transport::{CloseCode, Socket, close},
};
use crate::{
    bus::{AskError, DirectoryMessage, NoticeboardMessage, RoomHandle, SessionHandle, lobby, lobby::SeatRequest},
    runtime::limits::Source,
};

/// A signed-in player's side of one request.
struct Caller {
    parts: Arc<SessionParts>,
    handle: SessionHandle,
    source: Source,
    room: Option<RoomHandle>,
}

/// What a request that went through has done to the player's seat.
enum Change {
    Same,
    Taken(Seat),
    Left,
    /// Its room is out of reach, or on its way to another node. The next `hello` finds it.
    Adrift,
}

type Served = Result<Change, Refusal>;

/// How many players one account can block.
const MOST_BLOCKED: usize = 1000;

impl Session {
    pub(super) fn serve(&mut self, id: i64, request: Request, socket: &mut Socket) {
        let Some(handle) = &self.handle else {
            return match request {
                Request::Hello(hello) => self.hello(id, hello, socket),
                _ => self.reply(socket, id, Err(ErrorCode::HelloRequired.into())),
            };
        };
        if is_told_to_others(&request)
            && let Err(refusal) = self.parts.limits.room_changes.take(handle.connection.account, "changes to rooms")
        {
            return self.reply(socket, id, Err(refusal));
        }
        if request == Request::WatchViews {
            let is_new = self.views.is_none();
            self.views.get_or_insert_default();
            // The room tells its state again, so that a game in progress has a view too.
            let room = self.seat.as_ref().map(|seat| &seat.room).filter(|_| is_new);
            let pending = room.map(|room| room.ask(handle.connection.account, Action::Return));
            let told = async {
                if let Some(pending) = pending {
                    let _ = pending.answer().await;
                }
                Ok(Change::Same)
            };
            return self.reply_after(id, told, socket);
        }
        match (room_action(request), self.seat.as_ref().map(|seat| &seat.room)) {
            (Ok(_), None) => self.reply(socket, id, Err(ErrorCode::NotInRoom.into())),
            (Ok(action), Some(room)) => {
                let change = if matches!(action, Action::Leave) { Change::Left } else { Change::Same };
                let pending = room.ask(handle.connection.account, action);
                let serving = async {
                    match pending.answer().await {
                        Ok(_) => Ok(change),
                        Err(AskError::Refused(refusal)) => Err(refusal),
                        Err(AskError::Unreachable | AskError::InDoubt) => Ok(Change::Adrift),
                    }
                };
                self.reply_after(id, serving, socket);
            }
            (Err(request), room) => {
                let caller = Caller {
                    parts: self.parts.clone(),
                    handle: handle.clone(),
                    source: self.source,
                    room: room.cloned(),
                };
                self.reply_after(id, caller.serve(*request), socket);
            }
        }
    }

    fn reply_after(&self, id: i64, serving: impl Future<Output = Served> + 'static, socket: &mut Socket) {
        socket.wait(serving.into_actor(self).map(move |served, session, socket| {
            // Nothing was read meanwhile, and that silence was not the client's.
            session.last_heard = Instant::now();
            let mut ack = Ack::default();
            match served {
                Ok(Change::Same) => {}
                Ok(Change::Taken(seat)) => {
                    ack.code = Some(seat.room.code());
                    session.seat = Some(seat);
                }
                Ok(Change::Left) => session.seat = None,
                Ok(Change::Adrift) => return close(socket, CloseCode::Restart),
                Err(refusal) => return session.reply(socket, id, Err(refusal)),
            }
            session.reply(socket, id, Ok(ack));
        }));
    }
}

/// Whether it makes a whole room or the room list hear of a change. Leaving does too, but is never refused.
fn is_told_to_others(request: &Request) -> bool {
    use Request::*;
    matches!(
        request,
        CreateRoom(_)
            | JoinRoom { .. }
            | QuickMatch { .. }
            | Spectate { .. }
            | Configure { .. }
            | AddComputer { .. }
            | AddGhost { .. }
            | PlayDaily
            | Mute { .. }
            | SetChat { .. }
            | SetLocked { .. }
            | HandOver { .. }
            | SetReady { .. }
            | ShareScreen { .. }
            | SeatEngine { .. }
            | SetPrivate { .. }
            | SitOut { .. }
            | Pause { .. }
    )
}

/// The requests that go straight to the player's room. Any other is given back.
fn room_action(request: Request) -> Result<Action, Box<Request>> {
    Ok(match request {
        Request::LeaveRoom => Action::Leave,
        Request::Configure { settings } => Action::Configure(flattened(settings)),
        Request::AddComputer { level } => Action::AddComputer { level },
        Request::RemoveComputer { name } => Action::RemoveComputer { name },
        Request::Start => Action::Start,
        Request::Sort { grain, basket } => Action::Play(MatchAction::Sort { grain, basket }),
        Request::Finish => Action::Play(MatchAction::Finish),
        Request::CallOff => Action::Play(MatchAction::CallOff),
        Request::SetChat { on } => Action::Moderate(Measure::SetChat(on)),
        Request::SetLocked { locked } => Action::Moderate(Measure::SetLocked(locked)),
        Request::SetReady { ready } => Action::SetReady(ready),
        Request::ShareScreen { name } => Action::ShareScreen { name },
        Request::Throw { hand } => Action::Play(MatchAction::Throw(hand)),
        Request::Play { ply, text } => Action::Play(MatchAction::Play { ply, text }),
        Request::Resign { name } => Action::Play(MatchAction::Resign { name }),
        Request::Pause { paused } => Action::Play(MatchAction::Pause(paused)),
        Request::Offer { kind } => Action::Play(MatchAction::Offer(kind)),
        Request::AnswerOffer { kind, accept } => Action::Play(MatchAction::Answer(kind, accept)),
        Request::Hint => Action::Play(MatchAction::Hint),
        Request::SetPrivate { private } => Action::SetPrivate(private),
        Request::SitOut { out } => Action::SitOut(out),
        Request::SeatEngine { name } => Action::SeatEngine { name },
        Request::Claim => Action::Play(MatchAction::Claim),
        Request::SetPosition(position) => Action::Play(MatchAction::SetPosition(position)),
        other => return Err(Box::new(other)),
    })
}

/// No setting is a list or an object. An empty one is refused just the same, and is never too deep for another node to read.
fn flattened(mut settings: SettingsMap) -> SettingsMap {
    for value in settings.values_mut().filter(|value| value.is_array() || value.is_object()) {
        *value = json!([]);
    }
    settings
}

impl Caller {
    fn account(&self) -> AccountId {
        self.handle.connection.account
    }

    async fn serve(self, request: Request) -> Served {
        let bus = &self.parts.bus;
        let account = self.account();
        match request {
            Request::CreateRoom(create) => {
                let access = if create.private { Access::Private } else { Access::Public };
                return self.open(RoomSpec::for_host(self.handle.connection, create.game, access)).await;
            }
            Request::PlayDaily => {
                let (day, deal) = self.parts.store.daily.todays_deal().await?;
                return self.open(RoomSpec::for_daily(self.handle.connection, day.to_string(), deal)).await;
            }
            Request::JoinRoom { code, queue: true } => return self.by_code(&code, SeatRequest::Queue).await,
            Request::JoinRoom { code, queue: false } => return self.by_code(&code, SeatRequest::Join).await,
            Request::Spectate { code } => return self.by_code(&code, SeatRequest::Spectate).await,
            Request::QuickMatch { game } => return self.quick_match(game).await,
            Request::AddGhost { match_id, seat } => self.add_ghost(match_id, seat).await?,
            Request::Kick { name } => self.moderate(&name, |who| Measure::Kick(who.map(|who| who.id))).await?,
            Request::HandOver { name } => self.moderate(&name, |who| Measure::HandOver(who.map(|who| who.id))).await?,
            Request::Mute { name, muted } => self.moderate(&name, |who| Measure::Mute(who, muted)).await?,
            Request::Chat { .. } if bus.registry.is_muted(self.handle.connection) => {
                return Err(ErrorCode::Muted.into());
            }
            Request::Chat { channel, text } => bus.ask_patiently(lobby::Say { account, channel, text }).await?.0,
            Request::Block { name } => self.set_blocked(name, true).await?,
            Request::Unblock { name } => self.set_blocked(name, false).await?,
            Request::WatchLobby => self.watch_lobby().await,
            Request::UnwatchLobby => bus.noticeboard.do_send(NoticeboardMessage::Unwatch(self.handle.connection)),
            Request::AnswerInvite { invite, accept: true, forfeit } => return self.accept(invite, forfeit).await,
            Request::AnswerInvite { invite, accept: false, .. } => {
                bus.ask_lobby(lobby::Decline { account, invite }).await??;
            }
            Request::Invite { name } => bus.ask_patiently(lobby::Invite { from: account, name }).await?.0,
            Request::WatchPlayers(query) => {
                bus.directory.do_send(DirectoryMessage::Watch(self.handle.clone(), query.try_into()?));
            }
            Request::UnwatchPlayers => bus.directory.do_send(DirectoryMessage::Unwatch(self.handle.connection)),
            Request::Hello(_) => {
                return Err(Refusal::new(ErrorCode::BadRequest, "This socket has said hello already."));
            }
            _ => return Err(ErrorCode::BadRequest.into()),
        }
        Ok(Change::Same)
    }

    /// A code that leads to no room counts as a guess. One who has guessed too often learns nothing of any code.
    async fn by_code(&self, text: &str, request: fn(RoomCode) -> SeatRequest) -> Served {
        let code = room_code(text)?;
        let limits = &self.parts.limits;
        let account = self.account();
        limits.wrong_codes.take(account, "wrong room codes")?;
        limits.wrong_codes_from.take(self.source, "wrong room codes from this address")?;
        let served = self.sit(request(code)).await;
        if !served.as_ref().is_err_and(|refusal| refusal.code == ErrorCode::NoSuchRoom) {
            limits.wrong_codes.give_back(&account);
            limits.wrong_codes_from.give_back(&self.source);
        }
        served
    }

    async fn sit(&self, request: SeatRequest) -> Served {
        let (room, asked) =
            self.parts.bus.ask_for_seat(&self.handle, lobby::TakeSeat(self.handle.connection, request)).await?;
        Ok(Change::Taken(Seat::new(&self.parts.bus, &self.handle, room, asked)))
    }

    async fn open(&self, spec: RoomSpec) -> Served {
        self.sit(SeatRequest::Open(Box::new(spec))).await
    }

    async fn quick_match(&self, game: Game) -> Served {
        let rating = match game {
            Game::NhatThoc => None,
            _ => Some(self.parts.store.ratings.in_game(self.account(), game).await?),
        };
        match self.sit(SeatRequest::Quick(game, rating)).await {
            // The waiting player left or took a computer at that very moment.
            Err(Refusal { code: ErrorCode::NoSuchRoom | ErrorCode::RoomFull | ErrorCode::MatchInProgress, .. }) => {
                self.sit(SeatRequest::Quick(game, rating)).await
            }
            served => served,
        }
    }

    async fn add_ghost(&self, match_id: String, seat: usize) -> Result<(), Refusal> {
        let room = self.room.as_ref().ok_or(ErrorCode::NotInRoom)?;
        let race =
            self.parts.store.matches.whole(&match_id, Some(self.account())).await?.ok_or(ErrorCode::NoSuchMatch)?;
        let mut ghost =
            Ghost::of(race, seat).ok_or(Refusal::new(ErrorCode::NoSuchPlayer, "No race has that id and seat."))?;
        ghost.is_deal_secret = self.parts.store.daily.is_todays(&ghost.deal).await?;
        if let Some(name) = names::runner_of(&ghost.name) {
            ghost.runner = Some(self.named(name.as_str()).await?.ok_or(ErrorCode::PlayerChanged)?);
        }
        room.ask(self.account(), Action::AddGhost(Box::new(ghost))).answer().await?;
        Ok(())
    }

    async fn named(&self, name: &str) -> Result<Option<AccountId>, Refusal> {
        Ok(self.parts.store.accounts.named(name).await?.map(|account| account.identity.id))
    }

    async fn moderate(&self, name: &str, measure: impl FnOnce(Option<Identity>) -> Measure) -> Result<(), Refusal> {
        let room = self.room.as_ref().ok_or(ErrorCode::NotInRoom)?;
        let target = self.parts.store.accounts.named(name).await?.map(|account| account.identity);
        room.ask(self.account(), Action::Moderate(measure(target))).answer().await?;
        Ok(())
    }

    async fn set_blocked(&self, name: String, blocked: bool) -> Result<(), Refusal> {
        let account = self.account();
        let limit = &self.parts.limits.blocks;
        // Before the name is looked up, so that a flood of them reads nothing either.
        limit.take(account, "changes to whom you block")?;
        let other = self.named(&name).await?.filter(|&other| other != account).ok_or(ErrorCode::NoSuchPlayer)?;
        let so_far = |arrival: &mut lobby::Arrival| (arrival.blocked.contains(&other), arrival.blocked.len());
        let (was_blocked, count) =
            self.parts.bus.registry.update(self.handle.connection, so_far).ok_or(ErrorCode::HelloRequired)?;
        if was_blocked == blocked {
            limit.give_back(&account);
            return Ok(());
        } else if blocked && count >= MOST_BLOCKED {
            return Err(ErrorCode::TooManyBlocked.into());
        }
        self.parts.store.queue.set_blocked(account, other, blocked).await?;
        self.parts.bus.registry.update(self.handle.connection, |arrival| {
            if blocked {
                arrival.blocked.insert(other)
            } else {
                arrival.blocked.remove(&other)
            };
        });
        // A Lobby that cannot be reached hears of it from the registry later.
        let _ = self.parts.bus.ask_lobby(lobby::SetBlocked { account, other, blocked }).await;
        Ok(())
    }

    async fn watch_lobby(&self) {
        let (waiting, shown) = oneshot::channel();
        self.parts.bus.noticeboard.do_send(NoticeboardMessage::Watch(self.handle.clone(), waiting));
        let _ = shown.await;
    }

    /// The new seat is kept before the old one is given up, so a player who is refused has lost nothing.
    async fn accept(&self, invite: String, forfeit: bool) -> Served {
        let account = self.account();
        let new = self.parts.bus.ask_lobby(lobby::Accept { account, invite, forfeit }).await??;
        let leave = if forfeit { Action::Leave } else { Action::LeaveIfWaiting };
        if let Some(old) = self.room.as_ref().filter(|old| old.code() != new.code)
            && let Err(error) = old.ask(account, leave).answer().await
            && error.code() != Some(ErrorCode::NotInRoom)
        {
            self.parts.bus.room(new).ask(account, Action::Release);
            return Err(error.into());
        }
        self.sit(SeatRequest::Reserved(new.code)).await
    }
}

fn room_code(text: &str) -> Result<RoomCode, Refusal> {
    text.parse::<RoomCode>().map_err(|error| Refusal::new(ErrorCode::NoSuchRoom, error.to_string()))
}
