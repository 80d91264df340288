//! Matches: their starts, their moves and their endings, and reading them back.

mod annulling;
mod history;
mod news;
mod orphans;
mod results;
mod unfinished;
mod writing;

use std::time::Duration;

pub use annulling::Annulled;
pub use history::{HistoryFilter, HistoryPage, MatchOverview};
use hoilang_common::Reason;
use hoilang_core::matches::Ending;
pub(crate) use news::skip_numbers as skip_news_numbers;
pub(crate) use orphans::void_unresumable;
pub(crate) use results::write_ends;
use sea_orm::ColumnTrait;
pub(crate) use writing::{Starting, add_events, entry_row, write_starts, write_told};

use crate::db::{Db, Lane, Result, entities::game_match};

const VOID_RETRY: Duration = Duration::from_secs(4);

#[derive(Clone)]
pub struct Matches {
    pub(crate) db: Db,
}

impl Matches {
    /// Ends a match with no result if it is still running. Its players hear so at their next `hello`, unless `told`.
    pub async fn void(&self, id: String, reason: Reason, told: bool) -> Result<Ending> {
        // Behind any start that is in doubt.
        let voiding = self.db.write_in(Lane::Matches, async move |transaction| {
            writing::void_where(transaction, game_match::Column::Id.eq(&id), reason).await?;
            writing::set_told(transaction, &id, told).await?;
            history::ending(transaction, &id).await
        });
        voiding.await
    }

    /// The same, tried until the database has taken it, whether or not the future is awaited.
    pub fn void_when_possible(
        &self,
        id: String,
        reason: Reason,
        told: bool,
    ) -> impl Future<Output = Result<Ending>> + use<> {
        let matches = self.clone();
        self.db.jobs.run(async move || {
            loop {
                match matches.void(id.clone(), reason, told).await {
                    Ok(ending) => return ending,
                    Err(error) => tracing::error!(%error, "a match could not be stored"),
                }
                tokio::time::sleep(VOID_RETRY).await;
            }
        })
    }
}
