//! What a room does around a board game: starting it, claims and absences.

use std::time::{Duration, Instant};

use hoilang_common::{
    ErrorCode, Game,
    protocol::{Event, OfferKind, Reason, Refusal, SetPosition, Voided},
    turn,
};
use rand::RngExt;

use super::{
    Access, BoardAction, Effect, Machine, Stage, Ticket,
    play::{Decision, Play, Settings},
    turns::{Turns, opening},
};
use crate::{
    identity::AccountId,
    journal::{Entry, Line},
    record::{Opening, Who, is_between_people},
};

/// How long a player has to be gone before the other can claim the game.
pub const CLAIM_AFTER: Duration = Duration::from_secs(60);
/// A ranked game that both players have stayed away from for this long is void.
const FORGOTTEN_AFTER: Duration = Duration::from_secs(7 * 24 * 60 * 60);

type Answer = Result<(), Refusal>;

impl Machine {
    /// How a new game opens. With no position, the throws decide who starts.
    pub(super) fn board_opening(&mut self, settings: turn::Settings, rematch: bool) -> Opening {
        let entrants: Vec<_> = self.seats.entrants().cloned().collect();
        let first = match self.last_first {
            _ if self.game == Game::OAnQuan && !rematch => None,
            Some(last) => Some(1 - last),
            None if is_between_people(&entrants) => Some(self.rng.random_range(0..2)),
            None => entrants.iter().position(|entrant| entrant.who.account().is_some()),
        };
        self.opening_at(first.map(|first| opening(settings, first)))
    }

    fn opening_at(&self, position: Option<Entry>) -> Opening {
        Opening::Board { code: self.code, listed: self.access != Access::Private, position }
    }

    pub(super) fn board_request(
        &mut self,
        now: Instant,
        ticket: Ticket,
        from: AccountId,
        action: BoardAction,
    ) -> Answer {
        if matches!(action, BoardAction::Offer(_)) && self.seats.blockers_of(from).next().is_some() {
            return Err(ErrorCode::Blocked.into());
        }
        let is_deserted = self.claimable_from().is_some_and(|moment| moment <= now);
        let asked = match (&mut self.stage, action) {
            (Stage::Waiting, BoardAction::Offer(OfferKind::Rematch)) => return self.offer_rematch(now, ticket, from),
            (Stage::Waiting, BoardAction::Answer(OfferKind::Rematch, accept)) => {
                return self.answer_rematch(now, ticket, from, accept);
            }
            (Stage::Waiting, BoardAction::SetPosition(wanted)) => return self.start_at(ticket, wanted),
            (Stage::Playing(Play::Turns(turns)), action) => (turns, action),
            _ => return Err(ErrorCode::NotPlaying.into()),
        };
        match asked {
            (turns, BoardAction::Throw(hand)) => turns.throw(now, from, hand, &mut self.rng)?,
            (turns, BoardAction::Play { ply, text }) => turns.play(now, ticket, from, ply, &text)?,
            (turns, BoardAction::Hint) => turns.hint(from)?,
            (turns, BoardAction::Resign { name }) => turns.resign(from, name.as_deref())?,
            (turns, BoardAction::Pause(paused)) => turns.set_paused(now, paused)?,
            (turns, BoardAction::Offer(kind)) => turns.offer(now, ticket, from, kind)?,
            (turns, BoardAction::Answer(kind, accept)) => turns.answer_offer(now, ticket, from, kind, accept)?,
            (turns, BoardAction::SetPosition(wanted)) => turns.set_position(now, ticket, from, wanted)?,
            (turns, BoardAction::Claim) => {
                let winner = turns.entrants().iter().position(|entrant| entrant.who == Who::Person(from));
                let claimable = is_deserted || turns.is_stalled_for(now, from);
                if !claimable || !self.seats.present().any(|who| who == Who::Person(from)) {
                    return Err(ErrorCode::CannotClaim.into());
                }
                self.decide(Decision::new(Reason::Claimed, winner));
            }
        }
        Ok(())
    }

    /// When the player who is away from a ranked game can be claimed against.
    fn claimable_from(&self) -> Option<Instant> {
        self.seats.longest_away().filter(|_| self.is_claimable()).map(|(since, _)| since + CLAIM_AFTER)
    }

    pub(super) fn is_claimable(&self) -> bool {
        matches!(&self.stage, Stage::Playing(Play::Turns(turns)) if turns.is_between_people())
    }

    fn start_at(&mut self, ticket: Ticket, wanted: SetPosition) -> Answer {
        let Settings::Board(settings) = self.settings else { return Err(ErrorCode::NotALocalGame.into()) };
        if self.draining {
            return Err(ErrorCode::HallStopping.into());
        }
        let entrants = Vec::from_iter(self.seats.entrants().cloned());
        let position = Turns::check_position(settings, &entrants, &Line::default(), wanted)?;
        self.store_start(ticket, self.opening_at(Some(position)));
        Ok(())
    }

    /// When a game that nobody is connected to is put away.
    pub(super) fn desertion_due(&self, turns: &Turns) -> Option<Instant> {
        let wait = if turns.is_between_people() { FORGOTTEN_AFTER } else { self.timeouts.seat };
        self.seats.all_away_since().filter(|_| !turns.is_saving()).map(|since| since + wait)
    }

    /// Ends a board game with no result. One person's own game is a document, which their client keeps.
    pub(super) fn put_away(&mut self) {
        let Stage::Playing(Play::Turns(turns)) = &self.stage else { return };
        let (id, ranked) = (turns.id.clone(), turns.is_between_people());
        self.stage = Stage::Waiting;
        self.effects.push(Effect::StoreVoid { id: id.clone(), reason: Reason::Abandoned, told: !ranked });
        if ranked {
            self.announce(Event::Voided(Voided::new(id, Reason::Abandoned)));
        }
    }
}
