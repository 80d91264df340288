//! Quick match: the nearest rating that is near enough, where near enough widens as a player waits.

use std::time::Duration;

use hoilang_common::{Game, Rating};
use hoilang_core::{
    AccountId,
    room::{Action, RoomSpec},
};

use super::{Listing, Lobby};
use crate::bus::{AskError, Output, Pending};

/// How far apart two ratings may be at first, beyond their two deviations, and how much more for each second.
const FIRST_REACH: f64 = 100.0;
const REACH_A_SECOND: f64 = 100.0;
const SWEEP: Duration = Duration::from_secs(1);

impl Listing {
    fn waiting_player(&self) -> Option<AccountId> {
        let mut players = self.players();
        players.next().filter(|_| self.summary.quick && !self.summary.locked && players.next().is_none())
    }

    /// How far the rating is from that of whoever waits here. `None` if it is too far as yet.
    fn distance(&self, rating: Option<Rating>) -> Option<u32> {
        let Some((own, other)) = self.rating.zip(rating) else { return Some(0) };
        let distance = (own.rating - other.rating).abs();
        let reach = FIRST_REACH + REACH_A_SECOND * self.opened.elapsed().as_secs_f64();
        (distance <= reach + own.deviation + other.deviation).then_some(distance as u32)
    }
}

impl Lobby {
    pub(super) fn quick_match(
        &mut self,
        account: AccountId,
        game: Game,
        rating: Option<Rating>,
    ) -> Result<Pending, AskError> {
        let player = self.unseated(account)?;
        let code = match self.rival_for(account, game, rating) {
            Some(listing) => listing.room.code(),
            None => {
                let code = self.open_room(RoomSpec::for_quick_match(player.1.connection, game))?;
                self.rooms.entry(code).and_modify(|listing| listing.rating = rating);
                self.sweep_later();
                code
            }
        };
        self.seat(player, code)
    }

    /// Of those that are equally near, the one that has waited longest.
    fn rival_for(&self, account: AccountId, game: Game, rating: Option<Rating>) -> Option<&Listing> {
        let is_willing = |other| other != account && !self.blocks(account, other) && !self.blocks(other, account);
        let suits = |listing: &&Listing| {
            listing.game == game
                && listing.waiting_player().is_some_and(is_willing)
                && self.check_node_of(listing).is_ok()
        };
        let rooms = self.quick.iter().filter_map(|(_, code)| self.rooms.get(code)).filter(suits);
        let near = rooms.filter_map(|listing| Some((listing.distance(rating)?, listing)));
        near.min_by_key(|&(distance, _)| distance).map(|(_, listing)| listing)
    }

    fn sweep_later(&mut self) {
        if self.quick.len() > 1 && !std::mem::replace(&mut self.is_sweep_due, true) {
            self.later(SWEEP, |lobby| {
                lobby.is_sweep_due = false;
                lobby.sweep();
                lobby.sweep_later();
            });
        }
    }

    /// Brings together those who are both waiting already. The later of two goes to the earlier.
    fn sweep(&self) {
        let mut matched = Vec::new();
        for listing in self.quick.iter().rev().filter_map(|(_, code)| self.rooms.get(code)) {
            let Listing { game, rating, .. } = *listing;
            let Some(mover) = listing.waiting_player().filter(|&one| self.presence.session(one).is_some()) else {
                continue;
            };
            let Some(rival) = self.rival_for(mover, game, rating).filter(|rival| rival.opened < listing.opened) else {
                continue;
            };
            let codes = [listing.room.code(), rival.room.code()];
            if codes.iter().any(|code| matched.contains(code)) {
                continue;
            }
            matched.extend(codes);
            actix::spawn(self.once_answered(listing.room.ask(mover, Action::LeaveIfUnpaired), move |lobby, left| {
                if let Some(code) = left {
                    lobby.vacate(mover, code);
                    lobby.seat_again(mover, game, rating);
                }
            }));
        }
    }

    fn seat_again(&mut self, account: AccountId, game: Game, rating: Option<Rating>) {
        if self.quick_match(account, game, rating).is_ok()
            && let Some((session, listing)) = self.presence.session(account).zip(self.room_of(account))
        {
            session.send(Output::Seated(listing.room.address));
        }
    }
}
