//! Draws and takebacks, which need the other side's consent.

use std::time::Instant;

use hoilang_common::{
    ErrorCode, Reason, Refusal,
    protocol::{Event, Offer, OfferEnded, OfferKind},
};

use super::{BoardGame, MatchEffect};
use crate::{ids::AccountId, play::Ticket, seats::SeatKind};

/// What one seat offers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Proposal {
    kind: OfferKind,
    seat: usize,
}

impl BoardGame {
    /// Offering a draw that the other side has offered accepts it.
    pub fn offer(&mut self, now: Instant, ticket: Ticket, account: AccountId, kind: OfferKind) -> Result<(), Refusal> {
        let seat = self.seat_of(account);
        if kind == OfferKind::Draw && self.open_offers.contains(&Proposal { kind, seat: 1 - seat }) {
            return self.answer_offer(now, ticket, account, kind, true);
        }
        let proposal = Proposal { kind, seat };
        let possible = match kind {
            OfferKind::Draw => self.hands.is_none(),
            OfferKind::Takeback => self.last_ply_of(seat).is_some(),
            OfferKind::Rematch => false,
        };
        if !possible || self.offered.contains(&proposal) || self.open_offers.contains(&proposal) {
            return Err(ErrorCode::CannotOffer.into());
        }
        self.offered.push(proposal);
        self.open_offers.push(proposal);
        let other = &self.entrants[1 - seat];
        if matches!(other.kind, SeatKind::Person(other) if other != account) {
            self.effects.push(MatchEffect::Announce(Event::Offered(self.describe(proposal))));
        } else {
            // The computer forgives a slip, but plays every game out.
            let is_computer = other.kind == SeatKind::Engine || other.kind.level().is_some();
            self.resolve_offer(now, ticket, proposal, !is_computer || kind == OfferKind::Takeback);
        }
        Ok(())
    }

    pub fn answer_offer(
        &mut self,
        now: Instant,
        ticket: Ticket,
        account: AccountId,
        kind: OfferKind,
        accept: bool,
    ) -> Result<(), Refusal> {
        let proposal = Proposal { kind, seat: 1 - self.seat_of(account) };
        if !self.open_offers.contains(&proposal) {
            return Err(ErrorCode::NoSuchOffer.into());
        }
        self.resolve_offer(now, ticket, proposal, accept);
        Ok(())
    }

    fn resolve_offer(&mut self, now: Instant, ticket: Ticket, proposal: Proposal, accept: bool) {
        self.end_offers(!accept, |open| open == proposal);
        match (proposal.kind, self.last_ply_of(proposal.seat)) {
            _ if !accept => {}
            (OfferKind::Draw, _) => self.decide(Reason::Agreed, None),
            (_, Some(ply)) => self.take_back(now, ticket, ply),
            (_, None) => {}
        }
    }

    /// The position has changed. Only a draw offer outlasts that, and only its own maker's move.
    pub(super) fn lapse_offers(&mut self, moved: Option<usize>) {
        let lasting = moved.map(|seat| Proposal { kind: OfferKind::Draw, seat });
        self.offered.clear();
        self.end_offers(false, |open| Some(open) != lasting);
    }

    fn end_offers(&mut self, declined: bool, ends: impl Fn(Proposal) -> bool) {
        for ended in Vec::from_iter(self.open_offers.extract_if(.., |open| ends(*open))) {
            let event = Event::OfferEnded(OfferEnded::new(self.describe(ended), declined));
            self.effects.push(MatchEffect::Announce(event));
        }
    }

    pub(super) fn describe(&self, proposal: Proposal) -> Offer {
        Offer::new(proposal.kind, self.name(proposal.seat))
    }

    fn last_ply_of(&self, seat: usize) -> Option<usize> {
        (0..self.log.moves.len()).rfind(|&ply| self.log.seat_at(ply) == seat)
    }
}
