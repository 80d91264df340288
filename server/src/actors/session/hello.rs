//! The first request on a socket: who is this, and what did they miss?

use std::time::Instant;

use actix::prelude::*;
use hoilang_common::{
    ErrorCode, Refusal,
    api::{Player, Status},
    protocol,
    protocol::{Ack, Event, Hello},
};
use hoilang_core::{AccountId, ConnectionId};
use hoilang_store::{Account, TokenHash};
use jiff::Timestamp;

use super::{
    Seat, Session, SessionParts,
    transport::{CloseCode, Socket, close},
};
use crate::{
    accounts::notices,
    bus::{Output, SessionHandle, lobby, lobby::Arrival},
};

/// All that `hello` reads from the store before anything changes, so that a failure replaces nobody.
struct Visitor {
    account: Account,
    player: Player,
    token: TokenHash,
    blocked: Vec<(AccountId, String)>,
}

impl Session {
    pub(super) fn hello(&mut self, id: i64, hello: Hello, socket: &mut Socket) {
        let parts = self.parts.clone();
        let identified = async move { identify(&parts, hello).await };
        socket.wait(identified.into_actor(self).map(move |visitor, session, socket| match visitor {
            Ok(visitor) => session.enter(id, visitor, socket),
            Err(refusal) => session.reply(socket, id, Err(refusal)),
        }));
    }

    fn enter(&mut self, id: i64, Visitor { account, mut player, token, blocked }: Visitor, socket: &mut Socket) {
        let parts = self.parts.clone();
        let identity = account.identity;
        let connection = ConnectionId::next(parts.bus.node, identity.id);
        let handle = SessionHandle::local(connection, socket.address().recipient());
        self.handle = Some(handle.clone());
        if let Some(timer) = self.hello_timer.take() {
            socket.cancel_future(timer);
        }
        let (blocked, names): (_, Vec<String>) = blocked.into_iter().unzip();
        let arrival = Arrival { identity, connection, since_ms: Timestamp::now().as_millisecond(), blocked };
        let entering = async move {
            parts.bus.registry.add_socket(handle.clone(), token, arrival.clone())?;
            let (room, asked) = parts.bus.ask_for_seat(&handle, lobby::Connect(arrival)).await?;
            let seat = room.map(|room| Seat::new(&parts.bus, &handle, room, asked));
            Ok((seat, catch_up(&parts, handle).await))
        };
        socket.wait(entering.into_actor(self).map(move |entered: Result<_, Refusal>, session, socket| {
            let answer = entered.map(|(seat, status)| {
                player.status = status;
                let code = seat.as_ref().map(|seat| seat.room.code());
                session.seat = seat;
                let chat = session.parts.terms.allows_chat();
                Ack { code, player: Some(player), blocked: Some(names), chat: Some(chat) }
            });
            session.last_heard = Instant::now();
            let refused = answer.is_err();
            session.reply(socket, id, answer);
            if refused {
                close(socket, CloseCode::Restart);
            }
        }));
    }
}

async fn identify(parts: &SessionParts, hello: Hello) -> Result<Visitor, Refusal> {
    if hello.protocol != protocol::VERSION {
        return Err(ErrorCode::UnsupportedProtocol.into());
    }
    let token = TokenHash::of(&hello.token);
    let account = parts.store.accounts.with_token(&token).await?.ok_or(ErrorCode::BadToken)?;
    if account.banned.is_some() {
        return Err(ErrorCode::Banned.into());
    }
    parts.limits.room_changes.take(account.identity.id, "connections")?;
    let player = parts.players.describe_to_owner(&account).await?;
    let blocked = parts.store.accounts.blocked_by(account.identity.id).await?;
    Ok(Visitor { account, player, token, blocked })
}

/// Once the Lobby and any room have the handle.
async fn catch_up(parts: &SessionParts, handle: SessionHandle) -> Status {
    let account = handle.connection.account;
    // A ban since the token was read found no connection to close.
    let _ = notices::review(&parts.store.accounts, &parts.bus, account).await;
    // A result that is stored any later comes from the room.
    if let Some(ending) = missed_ending(parts, account).await {
        handle.send(Output::event(&ending));
    }
    parts.bus.ask_lobby(lobby::StatusOf(account)).await.unwrap_or(Status::Online)
}

/// A failure here keeps nobody out. The ending stays unconfirmed, and a later `hello` brings it.
async fn missed_ending(parts: &SessionParts, account: AccountId) -> Option<Event> {
    let ending = parts.store.untold_ending(account).await;
    ending.inspect_err(|error| tracing::warn!(%error, "a missed result could not be read")).ok()?.map(Event::from)
}
