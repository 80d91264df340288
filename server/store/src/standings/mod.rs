//! The ledger of points, and the leaderboards that are derived from it.

mod achievements;
mod board;
mod leaderboard;
mod points;
mod ranking;
mod tallies;

use std::sync::atomic::Ordering;

pub use achievements::{PlayerRecords, Run};
pub use board::Board;
pub use leaderboard::{LeaderboardPage, PageStart, RankedRow};
pub(crate) use points::{Earning, award, derive};
pub use ranking::Ranking;
pub(crate) use ranking::{Forecasts, why_unranked};
pub(crate) use tallies::{TallyChanges, strike_from_tallies};

use crate::db::Db;

#[derive(Clone)]
pub struct Standings {
    pub(crate) db: Db,
    pub(crate) forecasts: Forecasts,
}

impl Standings {
    /// A number that has risen by the time anyone hears that this hall has changed a standing.
    pub fn version(&self) -> u64 {
        match self.db.lease() {
            // Another node may have, at any moment.
            Some(_) => self.db.standings_version.fetch_add(1, Ordering::AcqRel),
            None => self.db.standings_version.load(Ordering::Acquire),
        }
    }
}

pub(crate) fn note_change(db: &Db) {
    db.standings_version.fetch_add(1, Ordering::AcqRel);
}
