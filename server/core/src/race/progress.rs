//! Who has heard of which sorts, so that each is told what is new in as few writes as can be.

use std::ops::Range;

use hoilang_common::protocol::{Event, Progress};

use super::{Race, Racer};
use crate::{millis, play::MatchEffect};

impl Race {
    pub(super) fn heard_by_all(&self) -> usize {
        self.racers.iter().map(|racer| racer.heard).fold(self.shown, usize::min)
    }

    /// Tells those who have waited longest. Says whether anyone had anything left to hear.
    pub(super) fn send_progress(&mut self) -> bool {
        let heard = self.heard_by_all();
        let spectators = self.shown == heard;
        if spectators {
            self.shown = self.sorts.len();
        }
        self.send_progress_since(heard, 0..self.racers.len(), spectators)
    }

    /// Brings up to date those in these seats who have heard of just so many sorts. Says whether there was any news.
    pub(super) fn send_progress_since(&mut self, heard: usize, seats: Range<usize>, spectators: bool) -> bool {
        let Some(event) = self.progress_of(|racer| racer.changed_at > heard) else { return false };
        let mut players = Vec::new();
        for racer in self.racers[seats].iter_mut().filter(|racer| racer.heard == heard) {
            racer.heard = self.sorts.len();
            players.extend(racer.entrant.kind.account());
        }
        self.effects.push(MatchEffect::Tell { event, players, spectators });
        true
    }

    pub(super) fn progress_of(&self, wanted: impl Fn(&Racer) -> bool) -> Option<Event> {
        let racers = self.racers.iter().filter(|racer| wanted(racer));
        let progress =
            |racer: &Racer| Progress::new(racer.entrant.name.clone(), racer.sorting.count(), racer.time.map(millis));
        let players = Vec::from_iter(racers.map(progress));
        (!players.is_empty()).then_some(Event::Progress { players })
    }
}
