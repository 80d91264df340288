//! The room's side of a running match: handing it its inputs, and carrying out its effects.

use std::time::Instant;

use hoilang_common::{ErrorCode, Refusal, protocol::OfferKind};

use super::{Action, Effect, Machine, Stage};
use crate::{
    ids::AccountId,
    play::{Match, MatchAction, MatchEffect, MatchInput, Setup, StartRequest, Table, Ticket, bytes_of},
};

impl Machine {
    pub fn running_match(&self) -> Option<&dyn Match> {
        if let Stage::Playing(play) = &self.stage { Some(play.as_ref()) } else { None }
    }

    /// How much a request would add to the database, so that it can be charged to the account that asks.
    pub fn bytes_to_store(&self, action: &Action) -> usize {
        match (&self.stage, action) {
            (Stage::Playing(play), Action::Play(action)) => play.bytes_to_store(action),
            (Stage::Waiting, Action::Start | Action::Play(MatchAction::Offer(OfferKind::Rematch))) => {
                self.setup.bytes_to_store()
            }
            (Stage::Waiting, Action::Play(MatchAction::SetPosition(wanted))) => {
                self.setup.bytes_to_store() + bytes_of(&wanted.moves)
            }
            _ => 0,
        }
    }

    /// `None` outside a running match. What `work` leaves is carried out by the next [`Self::follow_match`].
    pub(super) fn with_match<T>(
        &mut self,
        now: Instant,
        work: impl FnOnce(&mut dyn Match, &mut Table<'_>) -> T,
    ) -> Option<T> {
        let Stage::Playing(play) = &mut self.stage else { return None };
        let mut table =
            Table { now, seats: &self.seats, has_spectators: !self.spectators.is_empty(), rng: &mut self.rng };
        Some(work(play.as_mut(), &mut table))
    }

    pub(super) fn ask_setup<T>(&mut self, now: Instant, work: impl FnOnce(&dyn Setup, &mut Table<'_>) -> T) -> T {
        let mut table =
            Table { now, seats: &self.seats, has_spectators: !self.spectators.is_empty(), rng: &mut self.rng };
        work(self.setup.as_ref(), &mut table)
    }

    pub(super) fn tell_match(&mut self, now: Instant, input: MatchInput) {
        self.with_match(now, |play, table| play.hear(table, input));
        self.follow_match(now);
    }

    /// Between matches, the requests that start one are the room's own to answer.
    pub(super) fn match_request(
        &mut self,
        now: Instant,
        ticket: Ticket,
        from: AccountId,
        action: MatchAction,
    ) -> Result<(), Refusal> {
        if self.stopping {
            return Err(ErrorCode::HallStopping.into());
        }
        if matches!(action, MatchAction::Offer(_)) && self.seats.blockers_of(from).next().is_some() {
            return Err(ErrorCode::Blocked.into());
        }
        match (&self.stage, action) {
            (_, MatchAction::CallOff) if !self.seats.is_host(from) => Err(ErrorCode::NotHost.into()),
            (Stage::Waiting, MatchAction::Offer(OfferKind::Rematch)) => self.offer_rematch(now, ticket, from),
            (Stage::Waiting, MatchAction::Answer(OfferKind::Rematch, accept)) => {
                self.answer_rematch(now, ticket, from, accept)
            }
            (Stage::Waiting, MatchAction::SetPosition(wanted)) => self.start(now, ticket, StartRequest::At(wanted)),
            (_, action) => {
                let answer = self.with_match(now, |play, table| play.request(table, ticket, from, action));
                answer.unwrap_or_else(|| Err(ErrorCode::NotPlaying.into()))
            }
        }
    }

    pub(super) fn entry_stored(&mut self, now: Instant, stored: bool) {
        self.tell_match(now, MatchInput::EntryStored(stored));
        if self.stopping {
            self.stop();
        }
    }

    /// Does what the match has asked for since the last call.
    pub(super) fn follow_match(&mut self, now: Instant) {
        let Stage::Playing(play) = &mut self.stage else { return };
        for effect in play.take_effects() {
            match effect {
                MatchEffect::PhaseChanged => self.announce_room(now),
                MatchEffect::Announce(event) => self.announce(event),
                MatchEffect::Tell { event, players, spectators } => self.tell_some(players, spectators, event),
                MatchEffect::Answer(ticket, answer) => self.effects.push(Effect::Answer(ticket, answer)),
                MatchEffect::Decided(decision) => self.decide(decision),
                MatchEffect::Voided(reason) => self.void(now, reason),
                MatchEffect::Deserted { is_between_people } => self.put_away(is_between_people),
                MatchEffect::Store { number, entry } => {
                    if let Some(play) = self.running_match() {
                        self.effects.push(Effect::StoreEntry { id: play.id().to_owned(), number, entry });
                    }
                }
            }
        }
    }
}
