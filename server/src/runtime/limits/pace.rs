//! A leaky bucket that is one instant in size.

use std::time::{Duration, Instant};

/// So many at once, and then one at each interval.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub burst: u32,
    pub interval: Duration,
}

/// The time at which all that was taken will have been waited off.
#[derive(Clone, Copy, Debug)]
pub struct Pace(Instant);

impl Pace {
    pub fn new(now: Instant) -> Self {
        Self(now)
    }

    /// Takes `cost` turns, or none and says how long until it could.
    pub fn take(&mut self, rate: Rate, cost: u32, now: Instant) -> Result<(), Duration> {
        let later = now.max(self.0) + rate.interval * cost.min(rate.burst);
        match later.saturating_duration_since(now + rate.interval * rate.burst) {
            Duration::ZERO => *self = Self(later),
            wait => return Err(wait),
        }
        Ok(())
    }

    pub fn give_back(&mut self, rate: Rate) {
        self.0 = self.0.checked_sub(rate.interval).unwrap_or(self.0);
    }

    pub fn is_rested(self, now: Instant) -> bool {
        self.0 <= now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_followed_by_one_at_each_interval_and_refusals_cost_nothing() {
        let rate = Rate { burst: 10, interval: Duration::from_secs(30) };
        let start = Instant::now();
        let mut pace = Pace::new(start);
        let mut taken =
            |seconds| (0..50).filter(|_| pace.take(rate, 1, start + Duration::from_secs(seconds)).is_ok()).count();
        assert_eq!([taken(0), taken(29), taken(30), taken(9000)], [10, 0, 1, 10]);
        assert_eq!(pace.take(rate, 2, start + Duration::from_secs(9010)), Err(Duration::from_secs(50)));
    }
}
