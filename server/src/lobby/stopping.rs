//! The hall's last minute: no new matches, then no rooms, then no sockets.

use std::time::Instant;

use actix::prelude::*;
use hoilang_common::{Game, api::Status, protocol::Event};
use tokio::sync::oneshot;

use super::Lobby;
use crate::{record::millis, session::Output};

#[derive(Clone, Copy, PartialEq)]
pub enum Hours {
    Open,
    /// No match starts, and races have until then.
    Closing(Instant),
    Closed,
}

impl Hours {
    pub fn warning(self) -> Option<Output> {
        let Self::Closing(end) = self else { return None };
        Some(Output::event(&Event::Stopping { in_ms: millis(end.saturating_duration_since(Instant::now())) }))
    }
}

/// Stops new matches, and tells everyone when the hall will stop at the latest.
#[derive(Message)]
#[rtype(result = "()")]
pub struct Drain(pub Instant);

impl Handler<Drain> for Lobby {
    type Result = ();

    fn handle(&mut self, Drain(end): Drain, _: &mut Context<Self>) {
        self.hours = Hours::Closing(end);
        self.rooms.values().for_each(|listing| listing.room.drain());
        if let Some(warning) = self.hours.warning() {
            self.presence.links().for_each(|link| link.send(warning.clone()));
        }
    }
}

#[derive(Message)]
#[rtype(result = "bool")]
pub struct IsStopping;

impl Handler<IsStopping> for Lobby {
    type Result = bool;

    fn handle(&mut self, _: IsStopping, _: &mut Context<Self>) -> bool {
        self.hours != Hours::Open
    }
}

/// Whether anyone who shows as online is in a race.
#[derive(Message)]
#[rtype(result = "bool")]
pub struct AnyoneRacing;

impl Handler<AnyoneRacing> for Lobby {
    type Result = bool;

    fn handle(&mut self, _: AnyoneRacing, _: &mut Context<Self>) -> bool {
        let races = self.rooms.values().filter(|listing| listing.game == Game::NhatThoc);
        races.flat_map(|listing| &listing.members).any(|&account| self.status(account) == Status::Playing)
    }
}

/// Closes every room and then every socket, and says so on the channel.
#[derive(Message)]
#[rtype(result = "()")]
pub struct Stop(pub oneshot::Sender<()>);

impl Handler<Stop> for Lobby {
    type Result = ();

    fn handle(&mut self, Stop(stopped): Stop, _: &mut Context<Self>) {
        self.hours = Hours::Closed;
        self.stopped = Some(stopped);
        self.rooms.values().for_each(|listing| listing.room.stop());
        self.finish_stopping();
    }
}

impl Lobby {
    pub(super) fn finish_stopping(&mut self) {
        if self.rooms.is_empty()
            && let Some(stopped) = self.stopped.take()
        {
            self.presence.links().for_each(|link| link.send(Output::HallStopping));
            let _ = stopped.send(());
        }
    }
}
