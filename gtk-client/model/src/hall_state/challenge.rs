//! A board game that another player has started while this one was looking at something else.
//!
//! It waits out of sight until they go to it. It does not count until they have moved, so ignoring it costs nothing.

use std::time::Instant;

use hoilang_common::protocol::{Event, OfferKind};

use crate::hall_state::{HallState, Reaction};

pub struct Challenge {
    pub match_id: String,
    /// Its events so far, each with the time that it came.
    events: Vec<(Event, Instant)>,
}

impl HallState {
    /// Keeps back the events of a game that the player has not agreed to, and gives any other back.
    pub(super) fn hold_back(&mut self, event: Event, has_page_open: bool, now: Instant) -> Option<Event> {
        let begins = match &event {
            Event::Throwing(throwing) => Some(&throwing.match_id),
            Event::Position(state) if state.moves.len() < 2 => Some(&state.match_id),
            _ => None,
        };
        if let Some(id) = begins.filter(|&id| self.challenge.as_ref().is_none_or(|held| held.match_id != *id)) {
            self.challenge =
                self.is_unasked(id, has_page_open).then(|| Challenge { match_id: id.clone(), events: Vec::new() });
        }
        let belongs = match &event {
            Event::Offered(offer) => offer.kind != OfferKind::Rematch,
            Event::OfferEnded(ended) => ended.offer.kind != OfferKind::Rematch,
            other => matches!(other, Event::Throwing(_) | Event::Thrown { .. } | Event::Position(_) | Event::Moved(_)),
        };
        match &mut self.challenge {
            Some(challenge) if belongs => challenge.events.push((event, now)),
            _ => return Some(event),
        }
        None
    }

    fn is_unasked(&self, match_id: &str, has_page_open: bool) -> bool {
        let is_shown = self.game.as_ref().is_some_and(|game| game.id.as_deref() == Some(match_id));
        let is_agreed = self.room.as_ref().is_some_and(|room| Some(&room.settings) == self.agreed_terms.as_ref());
        let looks_elsewhere = has_page_open || self.game.is_some() || self.ending.is_some();
        looks_elsewhere && !is_shown && !is_agreed && self.people_seated() > 1 && !self.is_spectator()
    }

    /// Notes that the player wants a game in this room, on its terms as they are now.
    pub fn agree_to_play(&mut self) {
        self.agreed_terms = self.room.as_ref().map(|room| room.settings.clone());
    }

    pub fn take_up_challenge(&mut self) -> Reaction {
        let mut reaction = Reaction::default();
        for (event, came) in self.challenge.take().into_iter().flat_map(|challenge| challenge.events) {
            reaction.requests.extend(self.apply_to_game(event, came).requests);
        }
        reaction
    }
}
