//! Everything that a hall keeps, in SQLite or PostgreSQL. No other crate touches sea-orm.
//!
//! A [`Store`] can be called from any thread. Its queries run on a [`StoreThread`], so that a busy caller never holds
//! one of the few connections. It gives its own rows back, and knows nothing of how they are sent to a client.

mod accounts;
mod audit;
mod backup;
mod contests;
mod daily;
mod db;
mod group_commit;
mod groups;
mod matches;
mod open;
mod ratings;
mod standings;
#[cfg(test)]
mod tests;
mod upgrading;

pub use accounts::{Account, Accounts, Asker, Found, NewAccount, Notice, Renamed, Term, TokenHash};
pub use audit::{Audit, AuditRow};
pub use backup::{Restored, back_up, restore};
pub use contests::{Contests, StoredContest};
pub use daily::{Daily, DailyPage, DailyRow, DailyStanding, DailyStart};
pub use db::{Lease, Location, Member, OpenError, Result, StoreError, StoreMeters, StoreThread, entities::DELETED};
pub use group_commit::WriteQueue;
pub use groups::{Group, Groups, Listed};
pub use matches::{Annulled, HistoryFilter, HistoryPage, MatchOverview, Matches};
pub use open::{Store, StoreOptions};
pub use ratings::{RatedRow, RatingStart, Ratings};
pub use standings::{Board, LeaderboardPage, PageStart, PlayerRecords, RankedRow, Ranking, Run, Standings};
