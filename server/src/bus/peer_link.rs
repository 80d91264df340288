//! The numbering of the packets between two nodes. It has no I/O, and time is an argument.
//!
//! NATS may drop a packet. Within one round a link delivers a prefix of what was sent, in order. At a gap or a
//! silence a new round begins, which both ends come to know of, and they repair what was lost with snapshots.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// Each end sends a packet every second, so a link that is silent for this long is broken.
const SILENCE: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Stamp {
    round: u64,
    /// `None` until the sender has heard the other end in this round. Such a packet carries no messages.
    number: Option<u64>,
}

#[derive(Debug, Default)]
pub struct PeerLink {
    round: u64,
    sent: u64,
    received: u64,
    /// `Some` while the link is up.
    heard: Option<Instant>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Received {
    /// The link was up, and was last heard from then.
    pub broke: Option<Instant>,
    pub came_up: bool,
    pub in_order: bool,
}

impl PeerLink {
    pub fn is_up(&self) -> bool {
        self.heard.is_some()
    }

    pub fn heard(&self) -> Option<Instant> {
        self.heard
    }

    pub fn is_broken(&self) -> bool {
        !self.is_up() && self.round > 0
    }

    pub fn is_silent(&self, now: Instant) -> bool {
        self.heard.is_some_and(|heard| now >= heard + SILENCE)
    }

    pub fn stamp(&mut self) -> Stamp {
        let number = self.is_up().then_some(self.sent);
        self.sent += u64::from(self.is_up());
        Stamp { round: self.round, number }
    }

    /// Breaks a link that is up, and gives when it was last heard from.
    pub fn cut(&mut self) -> Option<Instant> {
        self.heard.and_then(|_| self.begin(self.round + 1))
    }

    pub fn hear(&mut self, Stamp { round, number }: Stamp, now: Instant) -> Received {
        if round < self.round {
            return Received::default();
        }
        let broke = if round > self.round { self.begin(round) } else { None };
        if number.is_some_and(|number| number != self.received) {
            return Received { broke: self.begin(round.saturating_add(1)).or(broke), ..Received::default() };
        }
        let came_up = !self.is_up();
        // An end that never hears this one must not keep the link up.
        if came_up || number.is_some() {
            self.heard = Some(now);
        }
        self.received += u64::from(number.is_some());
        Received { broke, came_up, in_order: true }
    }

    fn begin(&mut self, round: u64) -> Option<Instant> {
        std::mem::replace(self, Self { round, ..Self::default() }).heard
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use rand::{RngExt, SeedableRng, rngs::SmallRng};

    use super::*;

    /// Each message is its own place among those that its sender has sent since the link last came up there.
    #[derive(Default)]
    struct End {
        link: PeerLink,
        flying: VecDeque<(Stamp, Option<u64>)>,
        written: u64,
        read: u64,
        breaks: u32,
    }

    impl End {
        fn send(&mut self) {
            let message = self.link.is_up().then_some(self.written);
            self.written += u64::from(message.is_some());
            self.flying.push_back((self.link.stamp(), message));
        }

        fn receive(&mut self, (stamp, message): (Stamp, Option<u64>), now: Instant) {
            let received = self.link.hear(stamp, now);
            self.breaks += u32::from(received.broke.is_some());
            if received.came_up {
                self.written = 0;
                self.read = 0;
            }
            if let Some(message) = message.filter(|_| received.in_order) {
                assert_eq!(message, self.read, "a message was missed unnoticed");
                self.read += 1;
            }
        }
    }

    fn exchange(ends: &mut [End; 2], now: Instant) {
        for from in [0, 1] {
            ends[from].send();
            for packet in std::mem::take(&mut ends[from].flying) {
                ends[1 - from].receive(packet, now);
            }
        }
    }

    #[test]
    fn whatever_is_dropped_no_letter_is_missed_unnoticed_and_the_line_comes_back() {
        let now = Instant::now();
        let mut breaks = 0;
        for seed in 0..500 {
            let mut rng = SmallRng::seed_from_u64(seed);
            let mut ends = <[End; 2]>::default();
            for _ in 0..200 {
                let from = rng.random_range(0..2);
                match rng.random_range(0..40) {
                    0 => drop(ends[from].link.cut()),
                    1 | 2 => drop(ends[from].flying.pop_front()),
                    3..20 => ends[from].send(),
                    _ => {
                        if let Some(packet) = ends[from].flying.pop_front() {
                            ends[1 - from].receive(packet, now);
                        }
                    }
                }
            }
            for _ in 0..4 {
                exchange(&mut ends, now);
            }
            assert!(ends.iter().all(|end| end.link.is_up() && end.read > 0), "seed {seed}");
            assert_eq!((ends[0].read, ends[1].read), (ends[1].written, ends[0].written));
            breaks += ends[0].breaks;
        }
        assert!(breaks > 500);
    }

    #[test]
    fn a_line_that_works_one_way_only_falls_silent() {
        let start = Instant::now();
        let mut deaf = PeerLink::default();
        let mut received = PeerLink::default();
        assert!(received.hear(deaf.stamp(), start).came_up);
        received.hear(deaf.stamp(), start + SILENCE);
        assert!(received.is_silent(start + SILENCE));
        assert_eq!(received.cut(), Some(start));
    }
}
