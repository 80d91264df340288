//! Telling a player who has gone from one whom the hall itself has cut off, who must not be charged for it.

use std::time::{Duration, Instant};

use actix::Context;
use hoilang_core::{AccountId, ConnectionId, NodeId, room::Input};

use super::Room;
use crate::bus::Output;

/// A broken link is noted once a second.
const LATELY: Duration = Duration::from_secs(3);

impl Room {
    pub(super) fn hung_up(&mut self, account: AccountId, connection: Option<ConnectionId>, ctx: &mut Context<Self>) {
        if connection.is_none() || connection == self.sessions.get(&account).map(|session| session.connection) {
            self.sessions.remove(&account);
            let input =
                if self.is_split() { Input::CutOff(account, Instant::now()) } else { Input::Disconnected(account) };
            self.feed(input, ctx);
        }
    }

    pub(super) fn link_broke(&mut self, node: NodeId, since: Instant, ctx: &mut Context<Self>) {
        let is_split = self.is_split();
        for account in self.machine.players().into_iter().chain(self.machine.spectators()) {
            if self.sessions.get(&account).map_or(is_split, |session| session.connection.node == node) {
                let input = self.cut_off(account, since);
                self.feed(input, ctx);
            }
        }
    }

    /// No flag falls on a player whose move may be stuck on another node.
    pub(super) fn spare_flag(&mut self) -> Option<Input> {
        self.parts.bus.outbox()?;
        let account = self.machine.running_match()?.out_of_time(Instant::now())?;
        let since = self.parts.bus.faltering_since(self.sessions.get(&account)?.connection.node)?;
        Some(self.cut_off(account, since))
    }

    /// While it is, a player who is away may have no way back.
    fn is_split(&self) -> bool {
        self.parts.bus.was_split_within(LATELY)
    }

    fn cut_off(&mut self, account: AccountId, since: Instant) -> Input {
        if let Some(session) = self.sessions.remove(&account) {
            session.send(Output::ComeAgain);
        }
        Input::CutOff(account, since)
    }
}
