//! Stored matches: a player's list of them, and one as it is replayed.

use std::time::{Duration, Instant};

use hoilang_common::{
    Outcome,
    api::{Achievements, Match, MatchPage, MatchRecord},
    games::BoardSettings,
    record::Record,
    rules::{Side, Verdict},
};

use crate::{board_game::opponent_of, failure::Failure, race::Race};

/// A player's profile, as far as it has been loaded.
#[derive(Default)]
pub struct ProfilePage {
    pub name: String,
    pub achievements: Option<Achievements>,
    pub matches: Vec<Match>,
    pub cursor: Option<String>,
    pub failure: Option<Failure>,
}

impl ProfilePage {
    pub fn of(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    /// Whose page comes next, and its cursor.
    pub fn next_page(&self) -> (String, Option<String>) {
        (self.name.clone(), self.cursor.clone())
    }

    pub fn take(&mut self, loaded: Result<(Achievements, MatchPage), Failure>) {
        self.failure = loaded.as_ref().err().cloned();
        let Ok((achievements, page)) = loaded else { return };
        if self.cursor.is_none() {
            self.matches.clear();
        }
        self.matches.extend(page.matches);
        self.achievements = Some(achievements);
        self.cursor = page.next_cursor;
    }
}

/// A stored board game as a record, at its end. The clocks are not stored.
pub fn record_of(stored: &MatchRecord) -> Option<Record> {
    let summary = &stored.summary;
    let mut record = Record::new(BoardSettings::of(summary.game)?.merged(&summary.settings).ok()?);
    let first = stored.moves.first().map_or(0, |played| played.seat);
    let mut verdict = Verdict::Draw;
    for (seat, player) in summary.players.iter().enumerate() {
        let side = if seat == first { Side::First } else { Side::Second };
        record.names[side.index()].clone_from(&player.name);
        if let Some(opponent) = opponent_of(player.kind()) {
            record.computer = Some(side);
            record.opponent = opponent;
        }
        if player.outcome == Outcome::Win {
            verdict = Verdict::Win(side);
        }
    }
    record.moves = stored.moves.iter().filter_map(|played| played.text.clone()).collect();
    record.ply = record.moves.len();
    record.clocks = None;
    record.elapsed = Duration::from_millis(stored.moves.last().map_or(0, |played| played.ms));
    record.decision = record.verdict().is_none().then_some((verdict, summary.reason));
    record.about.extend(summary.started_at.get(..10).map(|day| ("Date".to_owned(), day.replace('-', "."))));
    Some(record)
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

    pub fn tray(&self, now: Instant) -> Option<Race> {
        Some(Race::still(
            self.stored.summary.id.clone(),
            self.stored.deal.clone()?,
            self.sorted(self.seat, now).collect(),
            now,
        ))
    }
}
