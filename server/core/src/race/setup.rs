//! The terms of a race.

use std::time::Duration;

use hoilang_common::{
    ErrorCode, Refusal, SettingsMap,
    games::race::{DAILY_KEY, Deal, RaceSettings},
};

use super::Race;
use crate::{
    matches::{Ghost, MatchStart, Opening},
    play::{MATCH_BYTES, Match, Setup, StartRequest, Table},
    seats::SeatKind,
};

/// A grain's place in the deal and one sort of it, in the database.
const GRAIN_BYTES: usize = 40;

#[derive(Debug)]
pub struct RaceSetup {
    settings: RaceSettings,
    /// The deal of every race in this room, if the room was made with one.
    deal: Option<Deal>,
    /// The date, if that is a day's deal.
    day: Option<String>,
    /// While a ghost is seated, every race is run on its deal.
    ghost: Option<Ghost>,
}

impl RaceSetup {
    pub fn new(deal: Option<Deal>, day: Option<String>) -> Self {
        let settings = RaceSettings::new(deal.as_ref().map(grains_in), None);
        Self { settings, deal, day, ghost: None }
    }

    fn fixed_deal(&self) -> Option<&Deal> {
        self.deal.as_ref().or(self.ghost.as_ref().map(|ghost| &ghost.deal))
    }
}

fn grains_in(deal: &Deal) -> u32 {
    deal.grains.len() as u32
}

impl Setup for RaceSetup {
    fn settings(&self) -> SettingsMap {
        let mut settings = self.settings.to_map();
        settings.extend(self.day.clone().map(|day| (DAILY_KEY.to_owned(), day.into())));
        settings
    }

    fn configure(&mut self, changes: &SettingsMap) -> Result<(), Refusal> {
        let merged = self.settings.merged(changes)?;
        if self.fixed_deal().is_some_and(|deal| merged.grains != Some(grains_in(deal))) {
            return Err(Refusal::new(ErrorCode::InvalidSettings, "This race's deal is fixed, as by a ghost's."));
        }
        self.settings = merged;
        Ok(())
    }

    fn check_seat(&self, kind: SeatKind) -> Result<(), Refusal> {
        match kind {
            SeatKind::Shared | SeatKind::Engine => Err(ErrorCode::NotALocalGame.into()),
            SeatKind::Ghost if self.fixed_deal().is_some() => {
                Err(Refusal::new(ErrorCode::InvalidSettings, "A ghost needs a race that has none yet."))
            }
            SeatKind::Person(_) | SeatKind::Computer { .. } | SeatKind::Ghost => Ok(()),
        }
    }

    fn set_ghost(&mut self, ghost: Option<Ghost>) {
        if let Some(ghost) = &ghost {
            self.settings.grains = Some(grains_in(&ghost.deal));
        }
        self.ghost = ghost;
    }

    fn lets_host_sit_out(&self) -> bool {
        true
    }

    fn is_resumable(&self) -> bool {
        false
    }

    fn opening(&self, request: StartRequest, _: Option<usize>, table: &mut Table<'_>) -> Result<Opening, Refusal> {
        if let StartRequest::At(_) = request {
            return Err(ErrorCode::NotALocalGame.into());
        }
        let (grains, _) = self.settings.grains.zip(self.settings.seconds).ok_or(ErrorCode::SettingsMissing)?;
        Ok(Opening::Deal(self.fixed_deal().cloned().unwrap_or_else(|| Deal::random(grains, table.rng))))
    }

    fn begin(&self, id: String, start: MatchStart, table: &mut Table<'_>) -> Option<Box<dyn Match>> {
        let Opening::Deal(deal) = start.opening else { return None };
        let length = Duration::from_secs(self.settings.seconds?.into());
        let until = self.settings.until.unwrap_or_default();
        Some(Box::new(Race::new(id, start.entrants, deal, length, until, self.ghost.as_ref(), table)))
    }

    fn bytes_to_store(&self) -> usize {
        MATCH_BYTES + GRAIN_BYTES * self.settings.grains.unwrap_or_default() as usize
    }
}
