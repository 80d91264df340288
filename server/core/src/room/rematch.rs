//! Offering the same game again.

use std::time::{Duration, Instant};

use hoilang_common::{
    ErrorCode, Refusal,
    protocol::{Event, Offer, OfferEnded, OfferKind},
};

use super::Machine;
use crate::{
    ids::AccountId,
    play::{StartRequest, Ticket},
    seats::SeatKind,
};

/// After a no, the same player cannot ask again for this long.
const DECLINED_FOR: Duration = Duration::from_secs(60);

#[derive(Debug, Default)]
pub struct Rematch {
    open: Option<(AccountId, Offer)>,
    /// Whose offer was declined, and until when that holds.
    declined: Option<(AccountId, Instant)>,
}

impl Rematch {
    pub fn open_offer(&self) -> Option<Offer> {
        self.open.as_ref().map(|(_, offer)| offer.clone())
    }

    fn offerer(&self) -> Option<AccountId> {
        self.open.as_ref().map(|&(offerer, _)| offerer)
    }
}

impl Machine {
    pub(super) fn offer_rematch(&mut self, now: Instant, ticket: Ticket, from: AccountId) -> Result<(), Refusal> {
        self.last_first.ok_or(ErrorCode::CannotOffer)?;
        match self.rematch.offerer() {
            Some(offerer) if offerer == from => return Ok(()),
            Some(_) => return self.start(now, ticket, StartRequest::Rematch),
            None if self.players().len() == 1 => return self.start(now, ticket, StartRequest::Rematch),
            None => {}
        }
        if self.rematch.declined.is_some_and(|(offerer, until)| offerer == from && now < until) {
            return Err(Refusal::new(ErrorCode::CannotOffer, "Your last offer of a rematch has just been declined."));
        }
        let offerer = self.seats.entrants().find(|entrant| entrant.kind == SeatKind::Person(from));
        let offer = Offer::new(OfferKind::Rematch, offerer.ok_or(ErrorCode::NotInRoom)?.name.clone());
        self.rematch = Rematch { open: Some((from, offer.clone())), declined: None };
        self.announce(Event::Offered(offer));
        Ok(())
    }

    pub(super) fn answer_rematch(
        &mut self,
        now: Instant,
        ticket: Ticket,
        from: AccountId,
        accept: bool,
    ) -> Result<(), Refusal> {
        let offerer = self.rematch.offerer().filter(|&offerer| offerer != from).ok_or(ErrorCode::NoSuchOffer)?;
        if accept {
            return self.start(now, ticket, StartRequest::Rematch);
        }
        self.rematch.declined = Some((offerer, now + DECLINED_FOR));
        self.end_rematch_offer(true);
        Ok(())
    }

    pub(super) fn end_rematch_offer(&mut self, declined: bool) {
        if let Some((_, offer)) = self.rematch.open.take() {
            self.announce(Event::OfferEnded(OfferEnded::new(offer, declined)));
        }
    }

    /// A new match settles whatever was asked and answered about one.
    pub(super) fn forget_rematch(&mut self) {
        self.end_rematch_offer(false);
        self.rematch.declined = None;
    }
}
