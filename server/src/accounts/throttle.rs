//! Slows the guessing of passwords.
//!
//! Tries are counted for each pair of an address and an account. A class behind one address can
//! therefore all mistype at once, and a guesser locks nobody out from anywhere else.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

use crate::identity::AccountId;

const FREE_TRIES: u32 = 10;
/// After the free tries, one more is allowed this often.
pub const TRY_INTERVAL: Duration = Duration::from_secs(30);
/// Beyond this many pairs, those that have waited off their tries are forgotten.
const PRUNE_ABOVE: usize = 1024;

pub type Guesser = (Option<IpAddr>, AccountId);

/// For each pair, the time at which all of its tries will have been waited off.
#[derive(Default)]
pub struct Throttle(Mutex<HashMap<Guesser, Instant>>);

impl Throttle {
    /// Counts a try before its outcome is known, so that parallel guesses gain nothing.
    pub fn allow(&self, guesser: Guesser, now: Instant) -> bool {
        let mut pairs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if pairs.len() > PRUNE_ABOVE {
            pairs.retain(|_, clear_at| *clear_at > now);
        }
        let clear_at = pairs.entry(guesser).or_insert(now);
        let later = now.max(*clear_at) + TRY_INTERVAL;
        let allowed = later <= now + TRY_INTERVAL * FREE_TRIES;
        if allowed {
            *clear_at = later;
        }
        allowed
    }

    pub fn forgive(&self, guesser: Guesser) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).remove(&guesser);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_guessing_pair_is_slowed_and_only_for_a_while() {
        let (throttle, now) = (Throttle::default(), Instant::now());
        let (here, there) = (Some([127, 0, 0, 1].into()), Some([127, 0, 0, 2].into()));
        let tries = |guesser, now| (0..50).filter(|_| throttle.allow(guesser, now)).count();
        assert_eq!(tries((here, AccountId(1)), now), 10);
        assert_eq!(tries((here, AccountId(2)), now), 10);
        assert_eq!(tries((there, AccountId(1)), now), 10);
        assert_eq!(tries((here, AccountId(1)), now + TRY_INTERVAL), 1);
        throttle.forgive((here, AccountId(1)));
        assert_eq!(tries((here, AccountId(1)), now + TRY_INTERVAL), 10);
    }
}
