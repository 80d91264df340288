//! A contest's rules, with no I/O and no clock.
//!
//! A [`Contest`] is stored whole, as JSON, so a change to its fields needs a default or a migration. It learns of its
//! matches only by [`Contest::observe`], which can be told the same facts any number of times.

mod entry;
mod knockout;
mod results;
mod round_robin;
mod rounds;
mod series;
mod standings;
mod swiss;
mod table;
#[cfg(test)]
mod tests;
mod view;

use std::ops::RangeInclusive;

use hoilang_common::{
    ContestFormat, ContestStatus, ErrorCode, Game, Refusal, SettingsMap,
    api::{ContestOptions, EntrantState, NewContest},
    one_line,
};
pub use results::{Course, Finisher, TableFact};
use serde::{Deserialize, Serialize};
use table::Round;

use crate::{formats, ids::AccountId};

const LONGEST_NAME: usize = 80;
const ROUNDS: RangeInclusive<usize> = 1..=20;
const GRACE_SECONDS: RangeInclusive<u32> = 2..=3600;
const MOST_ORGANISERS: usize = 4;

type Answer = Result<(), Refusal>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contest {
    pub name: String,
    pub game: Game,
    format: ContestFormat,
    settings: SettingsMap,
    organisers: Vec<AccountId>,
    /// `None` until it is chosen, or the first round fixes it.
    planned_rounds: Option<usize>,
    open_entry: bool,
    auto_rounds: bool,
    pub grace_seconds: u32,
    /// From the first round on they are in the order of their seeds, and latecomers follow.
    entrants: Vec<Contestant>,
    applicants: Vec<AccountId>,
    rounds: Vec<Round>,
    ended_early: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Contestant {
    account: AccountId,
    rating: Option<i32>,
    state: EntrantState,
}

fn invalid(message: impl Into<String>) -> Refusal {
    Refusal::new(ErrorCode::InvalidSettings, message)
}

impl Contest {
    pub fn new(asked: NewContest, organiser: AccountId) -> Result<Self, Refusal> {
        if (asked.game == Game::NhatThoc) != (asked.format == ContestFormat::Series) {
            return Err(invalid("The race's format is series. A board game's is swiss, round_robin or knockout."));
        }
        let mut contest = Self {
            name: one_line(&asked.name, "A contest's name", LONGEST_NAME)?,
            game: asked.game,
            format: asked.format,
            settings: formats::contest_settings(asked.game, &asked.settings.unwrap_or_default())?,
            organisers: vec![organiser],
            planned_rounds: None,
            open_entry: true,
            auto_rounds: false,
            grace_seconds: 120,
            entrants: Vec::new(),
            applicants: Vec::new(),
            rounds: Vec::new(),
            ended_early: false,
        };
        contest.set_options(asked.options)?;
        Ok(contest)
    }

    pub fn status(&self) -> ContestStatus {
        match self.rounds.last() {
            _ if self.ended_early => ContestStatus::Ended,
            None => ContestStatus::Open,
            Some(last) if last.is_finished() && self.rounds.len() >= self.planned_rounds() => ContestStatus::Ended,
            Some(_) => ContestStatus::Running,
        }
    }

    pub fn check_organiser(&self, account: AccountId) -> Result<(), ErrorCode> {
        if self.organisers.contains(&account) { Ok(()) } else { Err(ErrorCode::NotOrganiser) }
    }

    fn check_unended(&self) -> Result<(), ErrorCode> {
        if self.status() == ContestStatus::Ended { Err(ErrorCode::ContestEnded) } else { Ok(()) }
    }

    /// Whether its pairings are fixed by who is in it at the start.
    fn has_fixed_field(&self) -> bool {
        matches!(self.format, ContestFormat::RoundRobin | ContestFormat::Knockout)
    }

    pub fn set_options(&mut self, options: ContestOptions) -> Answer {
        self.check_unended()?;
        if options.grace_seconds.is_some_and(|seconds| !GRACE_SECONDS.contains(&seconds)) {
            return Err(invalid(format!(
                "grace_seconds must be from {} to {}.",
                GRACE_SECONDS.start(),
                GRACE_SECONDS.end()
            )));
        }
        if let Some(rounds) = options.rounds.filter(|_| !self.has_fixed_field()) {
            let least = self.rounds.len().max(*ROUNDS.start());
            if !(least..=*ROUNDS.end()).contains(&rounds) {
                return Err(invalid(format!("rounds must be from {least} to {}.", ROUNDS.end())));
            }
            if !self.rounds.is_empty() {
                self.check_rounds(rounds)?;
            }
            self.planned_rounds = Some(rounds);
        }
        self.open_entry = options.open_entry.unwrap_or(self.open_entry);
        self.auto_rounds = options.auto_rounds.unwrap_or(self.auto_rounds);
        self.grace_seconds = options.grace_seconds.unwrap_or(self.grace_seconds);
        Ok(())
    }

    pub fn add_organiser(&mut self, account: AccountId) -> Answer {
        if self.organisers.contains(&account) {
            return Ok(());
        }
        if self.organisers.len() >= MOST_ORGANISERS {
            return Err(Refusal::new(
                ErrorCode::ContestFull,
                format!("A contest has at most {MOST_ORGANISERS} organisers."),
            ));
        }
        self.organisers.push(account);
        Ok(())
    }

    /// Everyone whom it names. Someone may come twice.
    pub fn people(&self) -> impl Iterator<Item = AccountId> {
        self.organisers.iter().chain(&self.applicants).copied().chain(self.entrants.iter().map(|one| one.account))
    }
}
