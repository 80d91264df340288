//! Starting a round, seating it, and ending early.

use std::cmp::Reverse;

use hoilang_common::{ContestFormat, ContestStatus, ErrorCode, Refusal, api::EntrantState};

use super::{
    Answer, Contest, knockout, round_robin, series, swiss,
    table::{Round, Table, TableState},
};
use crate::ids::{AccountId, TableId};

const USUAL_SERIES: usize = 3;

impl Contest {
    /// How many have entered and not withdrawn.
    pub(super) fn field(&self) -> usize {
        self.entrants.iter().filter(|one| one.state != EntrantState::Withdrawn).count()
    }

    pub(super) fn planned_rounds(&self) -> usize {
        let field = self.field().max(2);
        self.planned_rounds.unwrap_or(match self.format {
            ContestFormat::Swiss | ContestFormat::Knockout => field.next_power_of_two().ilog2() as usize,
            ContestFormat::RoundRobin => round_robin::rounds_for(field),
            ContestFormat::Series => USUAL_SERIES,
        })
    }

    pub(super) fn check_rounds(&self, rounds: usize) -> Answer {
        let field = self.entrants.len();
        let most = round_robin::rounds_for(field);
        if self.format == ContestFormat::Swiss && rounds > most {
            let message =
                format!("A Swiss of {field} entrants has at most {most} rounds, and this one is to have {rounds}.");
            return Err(Refusal::new(ErrorCode::TooManyRounds, message));
        }
        Ok(())
    }

    /// Pairs the next round. `seed` is a random number.
    pub fn start_round(&mut self, seed: u64) -> Answer {
        self.check_unended()?;
        if self.rounds.last().is_some_and(|last| !last.is_finished()) {
            return Err(ErrorCode::RoundRunning.into());
        }
        let playing = Vec::from_iter(self.entrants.iter().map(|one| one.account).filter(|&one| self.is_playing(one)));
        if playing.len() < 2 && (self.rounds.is_empty() || !self.has_fixed_field()) {
            return Err(Refusal::new(ErrorCode::NotEnoughPlayers, "A round needs two entrants who are playing."));
        }
        let planned = self.planned_rounds();
        if self.rounds.is_empty() {
            self.check_rounds(planned)?;
            self.entrants.sort_by_key(|one| Reverse(one.rating));
        }
        let seeds = Vec::from_iter(self.entrants.iter().map(|one| one.account));
        let tables = match self.format {
            ContestFormat::Swiss => {
                let mut field = self.standings();
                field.retain(|line| line.state == EntrantState::Playing);
                swiss::pair(&field, &self.rounds, planned - self.rounds.len() - 1).ok_or(ErrorCode::CannotPair)?
            }
            ContestFormat::RoundRobin => round_robin::pair(&seeds, self.rounds.len()),
            ContestFormat::Knockout => knockout::pair(&seeds, &self.rounds),
            ContestFormat::Series => series::heats(&playing),
        };
        self.planned_rounds = Some(planned);
        self.rounds.push(Round { tables, field: self.field(), seed });
        self.excuse_the_missing();
        Ok(())
    }

    /// How many rounds have been paired.
    pub fn round(&self) -> usize {
        self.rounds.len()
    }

    /// Whether the next round is to start by itself. After a round that nobody came to, it waits for an organiser.
    pub fn is_next_round_due(&self) -> bool {
        let was_played = |last: &Round| last.is_finished() && last.tables.iter().any(Table::was_played);
        self.auto_rounds && self.status() == ContestStatus::Running && self.rounds.last().is_some_and(was_played)
    }

    /// The tables that have no result yet, each with its players if it has no match either.
    pub fn unfinished_tables(&self, contest: i64) -> Vec<(TableId, Option<Vec<AccountId>>)> {
        let Some(last) = self.rounds.last().filter(|_| !self.ended_early) else { return Vec::new() };
        let round = self.rounds.len() - 1;
        let describe = |(table, at): (&Table, usize)| {
            let id = TableId { contest, round, table: at, attempt: table.attempt };
            (id, (table.state == TableState::Waiting).then(|| table.players.clone()))
        };
        last.tables.iter().zip(0..).filter(|(table, _)| !table.is_finished()).map(describe).collect()
    }

    /// What has no result by now gets none, and a round in which nothing was played is struck out.
    pub fn end_early(&mut self) -> Answer {
        self.check_unended()?;
        self.rounds.pop_if(|last| !last.is_finished() && !last.tables.iter().any(Table::was_played));
        // A Swiss's bye would put its holder ahead of those whose games are called off.
        if let Some(last) =
            self.rounds.last_mut().filter(|last| self.format == ContestFormat::Swiss && !last.is_finished())
        {
            last.tables.pop_if(|table| table.players.len() == 1);
        }
        for table in self.rounds.iter_mut().flat_map(|round| &mut round.tables).filter(|table| !table.is_finished()) {
            table.play_again();
        }
        self.applicants.clear();
        self.ended_early = true;
        Ok(())
    }
}
