//! Everything that a hall keeps, in SQLite or PostgreSQL. No other crate touches sea-orm.
//!
//! A [`Store`] can be called from any thread. Its queries run on a [`StoreThread`], so that a busy caller never holds
//! one of the few connections. It gives its own rows back, and knows nothing of how they are sent to a client.

mod accounts;
mod backup;
mod daily;
mod db;
mod group_commit;
mod matches;
mod open;
mod standings;
#[cfg(test)]
mod tests;
mod upgrading;

pub use accounts::{Account, Accounts, Asker, Found, NewAccount, Notice, Renamed, TokenHash};
pub use backup::{Restored, back_up, restore};
pub use daily::{Daily, DailyPage, DailyRow, DailyStanding, DailyStart};
pub use db::{Lease, Location, Member, OpenError, Result, StoreError, StoreMeters, StoreThread};
pub use group_commit::WriteQueue;
pub use matches::{Annulled, HistoryFilter, HistoryPage, MatchOverview, Matches};
pub use open::{Store, StoreOptions};
pub use standings::{Board, LeaderboardPage, PageStart, PlayerRecords, RankedRow, Ranking, Run, Standings};
