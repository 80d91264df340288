//! Stored matches: a player's list of them, and one as it is replayed.

use std::time::{Duration, Instant};

use hoilang_common::{
    Game, Outcome, Reason,
    api::{Achievements, HistoryQuery, Match, MatchPage, MatchRecord, Placing, Player},
    protocol::Progress,
    rules::Side,
};

use crate::{
    board_game::{BoardGame, Review},
    failure::Failure,
    race::Race,
    standings::Standing,
};

/// A player's profile, as far as it has been loaded.
#[derive(Default)]
pub struct ProfilePage {
    pub name: String,
    pub achievements: Option<Achievements>,
    pub player: Option<Player>,
    pub matches: Vec<Match>,
    pub game: Option<Game>,
    pub outcome: Option<Outcome>,
    /// The number of grains whose times the player has asked to see plotted.
    pub plotted: Option<u32>,
    pub cursor: Option<String>,
    pub failure: Option<Failure>,
}

impl ProfilePage {
    pub fn of(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    /// Whose page comes next, and which.
    pub fn next_page(&self) -> (String, HistoryQuery) {
        let cursor = self.cursor.clone();
        (
            self.name.clone(),
            HistoryQuery { game: self.game, outcome: self.outcome, hosted: Some(true), limit: None, cursor },
        )
    }

    /// The grains and times of the plot, oldest first. By default they are those of the latest race's size.
    pub fn plot(&self) -> Option<(u32, Vec<u64>)> {
        let recent = &self.achievements.as_ref()?.recent_times;
        let grains = self.plotted.or(recent.first().map(|time| time.grains))?;
        Some((grains, recent.iter().rev().filter(|time| time.grains == grains).map(|time| time.ms).collect()))
    }

    pub fn take(&mut self, loaded: Result<(Player, Achievements, MatchPage), Failure>) {
        self.failure = loaded.as_ref().err().cloned();
        let Ok((player, achievements, page)) = loaded else { return };
        self.player = Some(player);
        if self.cursor.is_none() {
            self.matches.clear();
        }
        self.matches.extend(page.matches);
        self.achievements = Some(achievements);
        self.cursor = page.next_cursor;
    }
}

/// A stored board game at its end, as seen by the player of that name.
pub fn review_of(stored: &MatchRecord, name: &str) -> Option<BoardGame> {
    let mut game = BoardGame::viewing(stored.record()?);
    let mut clocks = game.record.settings.clocks();
    let mut times = vec![(Duration::ZERO, clocks)];
    for (ply, played) in stored.moves.iter().enumerate() {
        if let Some((clocks, ms)) = clocks.as_mut().zip(played.clock_ms) {
            clocks[Side::at(ply).index()] = Duration::from_millis(ms);
        }
        times.push((Duration::from_millis(played.ms), clocks));
    }
    if let (Reason::Timeout, Some((_, Some(clocks)))) = (stored.summary.reason, times.last_mut()) {
        clocks[Side::at(stored.moves.len()).index()] = Duration::ZERO;
    }
    let own = stored.summary.players.iter().find(|player| player.name == name).and_then(|player| player.side);
    game.review = Some(Review { side: own.unwrap_or(game.near_side()), times });
    Some(game)
}

/// A stored race, shown grain by grain.
pub struct Replay {
    pub stored: MatchRecord,
    /// The racer whose tray is shown.
    pub seat: usize,
    /// Where it stood when it was last started, stopped or moved.
    mark: Duration,
    running_since: Option<Instant>,
}

impl Replay {
    /// Starts at once, following the player with this name.
    pub fn of(stored: MatchRecord, name: &str, now: Instant) -> Option<Self> {
        let seat = stored.summary.players.iter().position(|player| player.name == name).unwrap_or(0);
        stored.deal.is_some().then_some(Self { stored, seat, mark: Duration::ZERO, running_since: Some(now) })
    }

    pub fn length(&self) -> Duration {
        let finishes = self.stored.summary.players.iter().filter_map(|player| player.time_ms);
        Duration::from_millis(self.stored.moves.iter().map(|sort| sort.ms).chain(finishes).max().unwrap_or(0))
    }

    pub fn time(&self, now: Instant) -> Duration {
        (self.mark + self.running_since.map_or(Duration::ZERO, |since| now - since)).min(self.length())
    }

    pub fn is_running(&self, now: Instant) -> bool {
        self.running_since.is_some() && self.time(now) < self.length()
    }

    pub fn seek(&mut self, time: Duration, now: Instant) {
        self.running_since = self.is_running(now).then_some(now);
        self.mark = time;
    }

    /// From the end it plays again.
    pub fn play_or_pause(&mut self, now: Instant) {
        let was_running = self.is_running(now);
        let time = self.time(now);
        self.mark = if time < self.length() { time } else { Duration::ZERO };
        self.running_since = (!was_running).then_some(now);
    }

    /// The grains that a racer had sorted by now.
    pub fn sorted(&self, seat: usize, now: Instant) -> impl Iterator<Item = usize> {
        let time = self.time(now);
        let done =
            self.stored.moves.iter().filter(move |sort| sort.seat == seat && Duration::from_millis(sort.ms) <= time);
        done.filter_map(|sort| sort.grain)
    }

    /// Everyone as they stood by now, in seat order.
    pub fn standings(&self, now: Instant) -> Vec<Standing> {
        let progress = |(seat, player): (usize, &Placing)| {
            let time_ms = player.time_ms.filter(|&ms| Duration::from_millis(ms) <= self.time(now));
            Progress::new(player.name.clone(), self.sorted(seat, now).count() as u32, time_ms)
        };
        Standing::of_each(self.stored.summary.players.iter().enumerate().map(progress).collect())
    }

    pub fn tray(&self, now: Instant) -> Option<Race> {
        Some(Race::still(
            self.stored.summary.id.clone(),
            self.stored.deal.clone()?,
            self.sorted(self.seat, now).collect(),
            now,
        ))
    }
}
