//! What a player's profile shows.

use hoilang_common::{Game, Period, Totals};
use hoilang_core::AccountId;
use sea_orm::{ConnectionTrait, EntityTrait};

use super::{Standings, board::Board, points};
use crate::db::{
    Parameters, Result,
    entities::{participant, standing},
};

const RECENT_RUNS: usize = 100;

pub struct PlayerRecords {
    pub totals: Vec<(Game, Totals)>,
    /// For each number of grains, from the fewest.
    pub best_runs: Vec<Run>,
    /// Newest first, and only for their own player.
    pub recent_runs: Vec<Run>,
}

pub struct Run {
    pub grains: u32,
    pub ms: u64,
    pub match_id: String,
}

impl Standings {
    /// A race played alone counts only when its player is the `viewer`.
    pub async fn records(&self, account: AccountId, viewer: Option<AccountId>) -> Result<PlayerRecords> {
        let mut games = Vec::new();
        for game in Game::ALL {
            let key = (account.0, Board { game: Some(game), span: Period::All.into() }.key_now(&self.db));
            let row = standing::Entity::find_by_id(key).one(&self.db.browsers).await?;
            let totals = row.as_ref().map(points::totals);
            games.push((game, totals.unwrap_or_default()));
        }
        let is_own = viewer == Some(account);
        let least_audience = if is_own { participant::OWNER } else { participant::ANYONE };
        Ok(PlayerRecords {
            totals: games,
            best_runs: self.best_times(account, least_audience).await?,
            recent_runs: if is_own { self.recent_times(account).await? } else { Vec::new() },
        })
    }

    async fn recent_times(&self, account: AccountId) -> Result<Vec<Run>> {
        let mut parameters = Parameters::default();
        // The sum keeps the planner to the index of finishes.
        let query = format!(
            "SELECT score, time_ms, match_id FROM participants
            WHERE account_id = {} AND time_ms IS NOT NULL AND audience + 0 > {} ORDER BY id DESC LIMIT {RECENT_RUNS}",
            parameters.add(account.0),
            participant::NOBODY
        );
        self.runs(query, parameters).await
    }

    async fn runs(&self, query: String, parameters: Parameters) -> Result<Vec<Run>> {
        let mut runs = Vec::new();
        for row in self.db.browsers.query_all_raw(parameters.of(query, &self.db.browsers)).await? {
            let (grains, ms, id): (i32, i64, String) = row.try_get_many_by_index()?;
            runs.push(Run { grains: grains.cast_unsigned(), ms: ms.cast_unsigned(), match_id: id });
        }
        Ok(runs)
    }

    /// The query leaps through an index from one number of grains to the next, however many races there are of each.
    async fn best_times(&self, account: AccountId, least_audience: i32) -> Result<Vec<Run>> {
        let mut parameters = Parameters::default();
        let finishes = format!("participants WHERE account_id = {} AND time_ms IS NOT NULL", parameters.add(account.0));
        let best_for = |audience| {
            format!(
                "SELECT (SELECT id FROM {finishes} AND score = size AND audience = {audience} ORDER BY time_ms LIMIT 1) FROM sizes"
            )
        };
        let query = format!(
            "WITH RECURSIVE sizes (size) AS (
                SELECT MIN(score) FROM {finishes}
                UNION ALL SELECT (SELECT MIN(score) FROM {finishes} AND score > size) FROM sizes WHERE size IS NOT NULL
            ) SELECT score, time_ms, match_id FROM participants WHERE id IN ({}) ORDER BY score, time_ms",
            Vec::from_iter((least_audience..=participant::ANYONE).map(best_for)).join(" UNION ALL ")
        );
        let mut bests = self.runs(query, parameters).await?;
        bests.dedup_by_key(|best| best.grains);
        Ok(bests)
    }
}
