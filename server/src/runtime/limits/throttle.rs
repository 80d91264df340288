//! A [`Pace`] for each of many callers.

use std::{collections::HashMap, hash::Hash, time::Instant};

use hoilang_common::{ErrorCode, Refusal};
use parking_lot::Mutex;

use super::pace::{Pace, Rate};

pub struct Throttle<K> {
    /// `None` allows everything.
    rate: Option<Rate>,
    paces: Mutex<HashMap<K, Pace>>,
}

impl<K: Eq + Hash> Throttle<K> {
    pub fn new(rate: Option<Rate>) -> Self {
        Self { rate, paces: Mutex::default() }
    }

    /// Counts a turn before its outcome is known, so that asking in parallel gains nothing.
    pub fn take(&self, caller: K, too_many: &str) -> Result<(), Refusal> {
        self.take_several(caller, 1, too_many)
    }

    pub fn take_several(&self, caller: K, cost: u32, too_many: &str) -> Result<(), Refusal> {
        let Some(rate) = self.rate else { return Ok(()) };
        let mut paces = self.paces.lock();
        let now = Instant::now();
        // Those who have rested are forgotten only when the table would have to grow.
        if paces.len() == paces.capacity() {
            paces.retain(|_, pace| !pace.is_rested(now));
            let kept = paces.len();
            paces.reserve(kept);
        }
        let taken = paces.entry(caller).or_insert(Pace::new(now)).take(rate, cost, now);
        taken.map_err(|time| super::wait(ErrorCode::RateLimited, &format!("Too many {too_many}."), time))
    }

    /// Whether the next turn would be refused.
    pub fn is_spent(&self, caller: &K) -> bool {
        self.rate
            .zip(self.paces.lock().get(caller).copied())
            .is_some_and(|(rate, mut pace)| pace.take(rate, 1, Instant::now()).is_err())
    }

    /// For a turn that proved innocent.
    pub fn give_back(&self, caller: &K) {
        if let (Some(rate), Some(pace)) = (self.rate, self.paces.lock().get_mut(caller)) {
            pace.give_back(rate);
        }
    }

    pub fn forgive(&self, caller: &K) {
        self.paces.lock().remove(caller);
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn callers_who_have_rested_take_no_space_and_the_others_are_remembered() {
        let throttle = Throttle::new(Some(Rate { burst: 1, interval: Duration::from_hours(1) }));
        throttle.take(0, "tries").unwrap();
        for caller in 1..10_000 {
            throttle.take(caller, "tries").unwrap();
            throttle.give_back(&caller);
        }
        assert!(throttle.paces.lock().len() < 100);
        assert_eq!(throttle.take(0, "tries").unwrap_err().code, ErrorCode::RateLimited);
    }
}
