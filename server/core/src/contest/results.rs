//! How a table gets its result: from its match, from an absence, or from the organiser.

use hoilang_common::{ContestFormat, ErrorCode, Outcome, Refusal, RoomCode, api::Ruling};

use super::{
    Answer, Contest,
    table::{Run, Table, TableState, WIN},
};
use crate::ids::{AccountId, TableId};

/// What the store knows of a table's match.
#[derive(Clone, Debug)]
pub struct TableFact {
    pub table: TableId,
    pub match_id: String,
    pub course: Course,
}

#[derive(Clone, Debug)]
pub enum Course {
    Running(RoomCode),
    Void,
    /// In seat order, which in a pairing has the first mover first.
    Ended(Vec<Finisher>),
}

#[derive(Clone, Copy, Debug)]
pub struct Finisher {
    /// `None` if it has been deleted.
    pub account: Option<AccountId>,
    pub outcome: Outcome,
    pub time_ms: Option<u64>,
    pub sorted: u32,
    /// When a racer who did not finish sorted their last grain.
    pub reached_ms: Option<u64>,
    pub left: bool,
    pub place: u32,
}

impl Finisher {
    fn halves(&self) -> u32 {
        match self.outcome {
            Outcome::Win => WIN,
            Outcome::Draw => WIN / 2,
            Outcome::Loss => 0,
        }
    }

    fn run(&self) -> Option<Run> {
        let Self { account, time_ms, sorted, reached_ms, left, place, .. } = *self;
        Some(Run { account: account?, time_ms, sorted, reached_ms, left, place })
    }
}

fn bad_ruling(message: &str) -> Refusal {
    Refusal::new(ErrorCode::BadRequest, message)
}

impl Contest {
    /// That very try at a table, if it has no result yet.
    fn unfinished(&mut self, id: TableId) -> Option<&mut Table> {
        let table = self.rounds.get_mut(id.round)?.tables.get_mut(id.table)?;
        Some(table).filter(|table| table.attempt == id.attempt && !table.is_finished() && !self.ended_early)
    }

    /// The facts of one table come in the order of their attempts.
    pub fn observe(&mut self, facts: Vec<TableFact>) {
        let format = self.format;
        for TableFact { table, match_id, course } in facts {
            let Some(table) = self.unfinished(table) else { continue };
            table.match_id = Some(match_id);
            match course {
                Course::Running(room) => table.state = TableState::Playing(room),
                Course::Void => table.play_again(),
                Course::Ended(racers) if format == ContestFormat::Series => {
                    table.state = TableState::Raced(racers.iter().filter_map(Finisher::run).collect());
                }
                Course::Ended(players) => {
                    let halves = [0, 1].map(|seat| players.get(seat).map_or(0, Finisher::halves));
                    table.state = TableState::Decided { halves, forfeit: false };
                    if format == ContestFormat::Knockout && halves == [WIN / 2; 2] {
                        table.players.reverse();
                        table.play_again();
                    }
                }
            }
        }
        self.excuse_the_missing();
    }

    /// They have not come in time. They lose a pairing, and a heat goes on without them.
    pub fn mark_absent(&mut self, id: TableId, absent: &[AccountId]) {
        let is_series = self.format == ContestFormat::Series;
        let Some(table) = self.unfinished(id).filter(|table| table.state == TableState::Waiting) else { return };
        match table.players[..] {
            _ if is_series => {
                table.players.retain(|player| !absent.contains(player));
                if table.players.is_empty() {
                    table.state = TableState::Raced(Vec::new());
                }
            }
            [first, second] if absent.contains(&first) || absent.contains(&second) => {
                let halves = [first, second].map(|player| if absent.contains(&player) { 0 } else { WIN });
                table.state = TableState::Decided { halves, forfeit: true };
            }
            _ => {}
        }
    }

    /// Nobody waits for those who are excused or have withdrawn.
    pub(super) fn excuse_the_missing(&mut self) {
        for (id, players) in self.unfinished_tables(0) {
            let missing = Vec::from_iter(players.into_iter().flatten().filter(|&player| !self.is_playing(player)));
            self.mark_absent(id, &missing);
        }
    }

    /// `player` is whom the ruling names. A match that is still being played for that pairing no longer counts.
    pub fn rule(&mut self, player: AccountId, ruling: &Ruling) -> Answer {
        let round = ruling.round.checked_sub(1).filter(|&round| round < self.rounds.len());
        let round = round.ok_or_else(|| bad_ruling("round must be one that has been paired, counted from 1."))?;
        match self.format {
            ContestFormat::Series => self.rule_run(round, player, ruling.time_ms),
            _ => self.rule_pairing(round, player, ruling.scores),
        }
    }

    fn rule_pairing(&mut self, round: usize, player: AccountId, scores: Option<[f64; 2]>) -> Answer {
        let allowed = [[WIN, 0], [WIN / 2; 2], [0, WIN], [0, 0]];
        let halves = allowed.into_iter().find(|halves| Some(halves.map(|half| f64::from(half) / 2.0)) == scores);
        let mut halves = halves.ok_or_else(|| bad_ruling("scores must be [1, 0], [0.5, 0.5], [0, 1] or [0, 0]."))?;
        if self.format == ContestFormat::Knockout && halves == [WIN / 2; 2] {
            return Err(bad_ruling("A knockout's pairing cannot end in a draw."));
        }
        if self.format == ContestFormat::Knockout && round + 1 < self.rounds.len() {
            return Err(Refusal::new(ErrorCode::ContestBegun, "The next round has been paired from that result."));
        }
        let is_theirs = |table: &&mut Table| table.players.len() == 2 && table.players.contains(&player);
        let table = self.rounds[round].tables.iter_mut().find(is_theirs).ok_or(ErrorCode::NotEntered)?;
        if table.players[0] != player {
            halves.reverse();
        }
        if !table.is_finished() {
            table.match_id = None;
        }
        table.state = TableState::Decided { halves, forfeit: false };
        Ok(())
    }

    fn rule_run(&mut self, round: usize, account: AccountId, time_ms: Option<u64>) -> Answer {
        let (grains, length_ms) = self.race_terms();
        if self.entrants.iter().all(|one| one.account != account) {
            return Err(ErrorCode::NotEntered.into());
        }
        if time_ms.is_some_and(|ms| !(1..=length_ms).contains(&ms)) {
            return Err(bad_ruling("time_ms must be within the race's time."));
        }
        let heats = &mut self.rounds[round].tables;
        let own = heats.iter().position(|heat| heat.players.contains(&account)).unwrap_or(0);
        let Some(Table { players, state: TableState::Raced(runs), .. }) = heats.get_mut(own) else {
            return Err(ErrorCode::RoundRunning.into());
        };
        players.retain(|&other| other != account);
        players.extend(time_ms.map(|_| account));
        runs.retain(|run| run.account != account);
        runs.extend(time_ms.map(|_| Run { account, time_ms, sorted: grains, reached_ms: None, left: false, place: 0 }));
        Ok(())
    }
}
