//! The first request on a socket: who is this, and what did they miss?

use std::time::Instant;

use actix::prelude::*;
use hoilang_common::{
    ErrorCode,
    api::{Player, Status},
    protocol::{self, Ack, Event, Hello, Refusal},
};
use jiff::Timestamp;

use super::{
    Generation, Link, Output, Seat, Session,
    transport::{CloseCode, Socket, close},
};
use crate::{
    accounts::TokenHash,
    identity::AccountId,
    lobby::{self, Arrival},
    notices,
    reach::Way,
    services::Services,
    store::Account,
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
        let services = self.services.clone();
        let identified = async move { services.run_errand(async |services| identify(services, hello).await).await };
        socket.wait(identified.into_actor(self).map(move |visitor, session, socket| match visitor {
            Ok(visitor) => session.enter(id, visitor, socket),
            Err(refusal) => session.reply(socket, id, Err(refusal)),
        }));
    }

    fn enter(&mut self, id: i64, Visitor { account, mut player, token, blocked }: Visitor, socket: &mut Socket) {
        let (services, identity) = (self.services.clone(), account.identity);
        let generation = *self.generation.insert(Generation::next(services.node, identity.id));
        let link = Link { generation, way: Way::Here(socket.address()) };
        let (blocked, names): (_, Vec<String>) = blocked.into_iter().unzip();
        let arrival =
            Arrival { identity, generation, since_ms: Timestamp::now().as_millisecond(), blocked, watching: false };
        let entering = async move {
            services.residents.add_socket(link.clone(), token, arrival.clone())?;
            let (room, asked) = services.ask_for_seat(&link, lobby::Connect(arrival)).await?;
            let seat = room.map(|room| Seat::new(&services, &link, room, asked));
            Ok((seat, services.run_errand(async |services| catch_up(services, link).await).await?))
        };
        socket.wait(entering.into_actor(self).map(move |entered: Result<_, Refusal>, session, socket| {
            let answer = entered.map(|(seat, status)| {
                player.status = status;
                let mut ack = Ack::default();
                (ack.player, ack.blocked, ack.chat) = (Some(player), Some(names), Some(session.services.allows_chat()));
                ack.code = seat.as_ref().map(|seat| seat.room.code());
                session.seat = seat;
                ack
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

async fn identify(services: &Services, hello: Hello) -> Result<Visitor, Refusal> {
    if hello.protocol != protocol::VERSION {
        return Err(ErrorCode::UnsupportedProtocol.into());
    }
    let token = TokenHash::of(&hello.token);
    let account = services.store.account_with_token(&token).await?.ok_or(ErrorCode::BadToken)?;
    if account.banned {
        return Err(ErrorCode::Banned.into());
    }
    services.limits.room_changes.take(account.identity.id, "connections")?;
    let player = services.describe_to_owner(&account).await?;
    let blocked = services.store.blocked_by(account.identity.id).await?;
    Ok(Visitor { account, player, token, blocked })
}

/// Once the Lobby and any room have the link.
async fn catch_up(services: &Services, link: Link) -> Result<Status, Refusal> {
    let account = link.generation.account;
    // A ban since the token was read found no connection to close.
    let _ = notices::review(services, account).await;
    // A result that is stored any later comes from the room.
    if let Some(ending) = missed_ending(services, account).await {
        link.send(Output::event(&ending));
    }
    services.ask_lobby(lobby::StatusOf(account)).await
}

/// A failure here keeps nobody out. The ending stays unconfirmed, and a later `hello` brings it.
async fn missed_ending(services: &Services, account: AccountId) -> Option<Event> {
    let ending = services.store.untold_ending(account).await;
    ending.inspect_err(|error| tracing::warn!(%error, "a missed result could not be read")).ok()?
}
