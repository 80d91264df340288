//! Oẳn tù tì, which decides who starts. No hand is told to anyone until both are in.

use std::time::{Duration, Instant};

use hoilang_common::{
    ErrorCode, Refusal,
    protocol::{Event, Hand, Throwing, Thrown},
};
use rand::{Rng, RngExt};

use super::{BoardGame, MatchEffect};
use crate::{ids::AccountId, seats::SeatKind, time::millis};

pub const TIME_LIMIT: Duration = Duration::from_secs(15);

impl BoardGame {
    /// At one screen, the two throw in seat order. A second throw for the same seat changes nothing.
    pub fn throw(&mut self, now: Instant, account: AccountId, hand: Hand, rng: &mut impl Rng) -> Result<(), Refusal> {
        let mut hands = self.hands.ok_or(Refusal::new(ErrorCode::NotPlaying, "No throw is awaited."))?;
        if let Some(seat) = (0..2).find(|&seat| self.controls(account, seat) && hands[seat].is_none()) {
            hands[seat] = Some(hand);
            self.hands = Some(hands);
            self.throw_for(now, |kind| kind.level().is_some(), rng);
        }
        Ok(())
    }

    /// Throws at random for those `chosen` kind have not, and judges the throw if it is then whole.
    pub(super) fn throw_for(&mut self, now: Instant, chosen: impl Fn(SeatKind) -> bool, rng: &mut impl Rng) {
        let Some(hands) = &mut self.hands else { return };
        for (hand, _) in hands.iter_mut().zip(&self.entrants).filter(|(_, entrant)| chosen(entrant.kind)) {
            hand.get_or_insert_with(|| Hand::ALL[rng.random_range(0..Hand::ALL.len())]);
        }
        if let [Some(one), Some(other)] = *hands {
            let hands = [one, other].into_iter().enumerate().map(|(seat, hand)| Thrown::new(self.name(seat), hand));
            self.effects.push(MatchEffect::Announce(Event::Thrown { hands: hands.collect() }));
            self.hands = Some([None; 2]);
            self.since = Some(now);
            if one != other {
                return self.save(now, super::moves::opening(self.settings, usize::from(other.beats(one))), None);
            }
        }
        self.effects.push(MatchEffect::Announce(self.state(now)));
    }

    pub(super) fn throwing(&self, now: Instant, hands: [Option<Hand>; 2]) -> Event {
        let awaited = (0..2).filter(|&seat| hands[seat].is_none() && self.entrants[seat].kind.level().is_none());
        let left = (self.since.unwrap_or(now) + TIME_LIMIT).saturating_duration_since(now);
        Event::Throwing(Throwing::new(self.id.clone(), awaited.map(|seat| self.name(seat)).collect(), millis(left)))
    }
}
