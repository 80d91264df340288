//! Draws and takebacks, which need the other side's consent.

use std::time::Instant;

use hoilang_common::{
    ErrorCode,
    protocol::{Event, Offer, OfferEnded, OfferKind, Reason, Refusal},
};

use super::{Happening, Ticket, Turns};
use crate::{identity::AccountId, record::Who};

impl Turns {
    /// Offering what the other side has offered accepts it.
    pub fn offer(&mut self, now: Instant, ticket: Ticket, account: AccountId, kind: OfferKind) -> Result<(), Refusal> {
        let seat = self.seat_of(account);
        if self.offer == Some((kind, 1 - seat)) && kind == OfferKind::Draw {
            return self.answer_offer(now, ticket, account, kind, true);
        }
        let possible = match kind {
            OfferKind::Draw => self.hands.is_none(),
            OfferKind::Takeback => self.last_ply_of(seat).is_some(),
            _ => false,
        };
        if !possible || self.offered.contains(&(kind, seat)) {
            return Err(ErrorCode::CannotOffer.into());
        }
        self.end_offer(false);
        self.offered.push((kind, seat));
        self.offer = Some((kind, seat));
        match self.entrants[1 - seat].who {
            Who::Person(other) if other != account => {
                self.happenings.extend(self.open_offer().map(|offer| Happening::Announce(Event::Offered(offer))));
            }
            _ => {
                // The computer forgives a slip, but plays every game out.
                let is_computer =
                    self.entrants[1 - seat].is_engine() || self.entrants[1 - seat].who.computer().is_some();
                self.resolve_offer(now, ticket, !is_computer || kind == OfferKind::Takeback);
            }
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
        if self.offer != Some((kind, 1 - self.seat_of(account))) {
            return Err(ErrorCode::NoSuchOffer.into());
        }
        self.resolve_offer(now, ticket, accept);
        Ok(())
    }

    fn resolve_offer(&mut self, now: Instant, ticket: Ticket, accept: bool) {
        let offer = self.offer.filter(|_| accept);
        self.end_offer(!accept);
        match offer.map(|(kind, seat)| (kind, self.last_ply_of(seat))) {
            Some((OfferKind::Draw, _)) => self.decide(Reason::Agreed, None),
            Some((_, Some(ply))) => self.take_back(now, ticket, ply),
            _ => {}
        }
    }

    /// The position has changed. Only a draw offer outlasts that, and only its own maker's move.
    pub(super) fn lapse_offers(&mut self, moved: Option<usize>) {
        self.offered.clear();
        if self.offer != moved.map(|seat| (OfferKind::Draw, seat)) {
            self.end_offer(false);
        }
    }

    fn end_offer(&mut self, declined: bool) {
        let ended = self.open_offer().map(|offer| Event::OfferEnded(OfferEnded::new(offer, declined)));
        self.happenings.extend(ended.map(Happening::Announce));
        self.offer = None;
    }

    pub(super) fn open_offer(&self) -> Option<Offer> {
        self.offer.map(|(kind, seat)| Offer::new(kind, self.name(seat)))
    }

    fn last_ply_of(&self, seat: usize) -> Option<usize> {
        (0..self.line.moves.len()).rfind(|&ply| self.line.seat_at(ply) == seat)
    }
}
