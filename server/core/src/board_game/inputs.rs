//! A board game as its room sees it.

use std::time::{Duration, Instant};

use hoilang_common::{
    ErrorCode, Outcome, Refusal,
    protocol::{Event, OfferKind, Phase},
    rules::LEVELS,
};

use super::{BoardGame, CLAIM_AFTER, TurnTimer};
use crate::{
    ids::AccountId,
    matches::{MatchEnd, SeatResult, Trace},
    play::{
        Decision, ENTRY_BYTES, Match, MatchAction, MatchEffect, MatchInput, PositionId, SearchRequest, Table, Ticket,
        bytes_of,
    },
    seats::{Entrant, Seats},
};

impl Match for BoardGame {
    fn id(&self) -> &str {
        &self.id
    }

    fn phase(&self) -> Phase {
        Phase::Playing
    }

    fn request(
        &mut self,
        table: &mut Table<'_>,
        ticket: Ticket,
        from: AccountId,
        action: MatchAction,
    ) -> Result<(), Refusal> {
        let now = table.now;
        match action {
            MatchAction::Throw(hand) => self.throw(now, from, hand, table.rng),
            MatchAction::Play { ply, text } => self.play(now, ticket, from, ply, &text),
            MatchAction::Hint => Ok(self.hint(from)?),
            MatchAction::Resign { name } => self.resign(from, name.as_deref()),
            MatchAction::Pause(paused) => Ok(self.set_paused(now, paused)?),
            MatchAction::Offer(kind) => self.offer(now, ticket, from, kind),
            MatchAction::Answer(kind, accept) => self.answer_offer(now, ticket, from, kind, accept),
            MatchAction::SetPosition(wanted) => self.set_position(now, ticket, from, wanted),
            MatchAction::Claim => Ok(self.claim(table, from)?),
            MatchAction::Sort { .. } | MatchAction::Finish | MatchAction::CallOff => Err(ErrorCode::NotPlaying.into()),
        }
    }

    fn hear(&mut self, table: &mut Table<'_>, input: MatchInput) {
        let now = table.now;
        match input {
            MatchInput::Begun => self.run(now),
            MatchInput::Deadline if self.next_timer().is_some_and(|(due, _)| due <= now) => self.fire(table.rng),
            MatchInput::Deadline => self.desert(),
            // A game that is one person's own waits for them.
            MatchInput::Disconnected if !self.is_between_people() => self.pause(now),
            MatchInput::Disconnected | MatchInput::GhostUnnamed => {}
            MatchInput::CutOff(account, since) => self.excuse(account, since),
            MatchInput::Returned(account) => self.welcome_back(now, account),
            MatchInput::SeatsChanged => self.judge_departures(table.seats),
            MatchInput::EntryStored(stored) => self.stored(now, stored),
            MatchInput::SearchDone(position, text) => self.search_done(now, position, text),
        }
    }

    fn take_effects(&mut self) -> Vec<MatchEffect> {
        std::mem::take(&mut self.effects)
    }

    fn next_deadline(&self, seats: &Seats) -> Option<Instant> {
        self.next_timer().map(|(due, _)| due).into_iter().chain(self.desertion_due(seats)).min()
    }

    fn catch_up(&self, now: Instant, _: AccountId) -> Vec<Event> {
        let offers = self.open_offers.iter().map(|&open| Event::Offered(self.describe(open)));
        [self.state(now)].into_iter().chain(offers).collect()
    }

    fn settle(&self, decision: Decision, seats: &Seats) -> MatchEnd {
        let scores = self.position.scores().filter(|_| self.hands.is_none());
        let began = self.log.moves.len() >= 2;
        let result = |(seat, entrant): (usize, &Entrant)| {
            let left = entrant.kind.account().is_some_and(|account| !seats.holds(account));
            let outcome = match decision.winner {
                Some(winner) if winner == seat => Outcome::Win,
                None if !left => Outcome::Draw,
                _ => Outcome::Loss,
            };
            let points = if began && self.is_between_people() { outcome.points() } else { 0 };
            let score = scores.map(|scores| scores[usize::from(seat != self.log.first)]);
            let played = self.hands.is_none().then(|| self.log.played_by(seat));
            SeatResult { outcome, points, left, score, played, time: None, place: None }
        };
        let results = self.entrants.iter().enumerate().map(result).collect();
        MatchEnd { id: self.id.clone(), reason: decision.reason, began, results, trace: Trace::Entries(self.entries) }
    }

    fn is_saving(&self) -> bool {
        self.saving.is_some()
    }

    fn ticket_awaiting_store(&self) -> Option<Ticket> {
        self.saving.as_ref()?.ticket
    }

    fn first_mover(&self) -> Option<usize> {
        self.hands.is_none().then_some(self.log.first)
    }

    fn claimable_after(&self) -> Option<Duration> {
        self.is_between_people().then_some(CLAIM_AFTER)
    }

    fn out_of_time(&self, now: Instant) -> Option<AccountId> {
        self.next_timer().filter(|&(due, timer)| timer == TurnTimer::Flag && due <= now)?;
        self.entrants[self.log.mover()].kind.account()
    }

    fn position_to_search(&self) -> Option<PositionId> {
        self.wants_search().then_some(self.entries)
    }

    fn search_request(&self) -> Option<SearchRequest> {
        Some(SearchRequest {
            position: self.position.clone(),
            // A hint is the best that the computer can do.
            level: self.entrants[self.log.mover()].kind.level().unwrap_or(*LEVELS.end()),
            time_left: self.log.clocks.map(|clocks| clocks[self.side().index()]),
            increment: self.settings.increment(),
        })
    }

    /// A move against another person is free, since refusing it could cost the game.
    fn bytes_to_store(&self, action: &MatchAction) -> usize {
        match action {
            MatchAction::SetPosition(wanted) => {
                ENTRY_BYTES + bytes_of(&wanted.moves[self.log.shared_with(&wanted.moves)..])
            }
            MatchAction::Offer(OfferKind::Takeback) => ENTRY_BYTES,
            MatchAction::Play { .. } if !self.is_between_people() => ENTRY_BYTES,
            _ => 0,
        }
    }
}
