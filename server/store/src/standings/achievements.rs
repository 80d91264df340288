//! What a player's profile shows.

use hoilang_common::{Game, Period, Totals};
use hoilang_core::AccountId;
use sea_orm::{ConnectionTrait, EntityTrait};

use super::{Standings, board::Board, points};
use crate::db::{
    Parameters, Result,
    entities::{participant, standing},
};

pub struct PlayerRecords {
    pub totals: Vec<(Game, Totals)>,
    /// For each number of grains, from the fewest.
    pub best_runs: Vec<BestRun>,
}

pub struct BestRun {
    pub grains: u32,
    pub ms: u64,
    pub match_id: String,
}

impl Standings {
    /// A race played alone counts only when its player is the `viewer`.
    pub async fn records(&self, account: AccountId, viewer: Option<AccountId>) -> Result<PlayerRecords> {
        let mut games = Vec::new();
        for game in Game::ALL {
            let key = (account.0, Board { game: Some(game), period: Period::All }.key_now(&self.db));
            let row = standing::Entity::find_by_id(key).one(&self.db.browsers).await?;
            let totals = row.as_ref().map(points::totals);
            games.push((game, totals.unwrap_or_default()));
        }
        let least_audience = if viewer == Some(account) { participant::OWNER } else { participant::ANYONE };
        Ok(PlayerRecords { totals: games, best_runs: self.best_times(account, least_audience).await? })
    }

    /// The query leaps through an index from one number of grains to the next, however many races there are of each.
    async fn best_times(&self, account: AccountId, least_audience: i32) -> Result<Vec<BestRun>> {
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
        let mut bests = Vec::new();
        for row in self.db.browsers.query_all_raw(parameters.of(query, &self.db.browsers)).await? {
            let (grains, ms, id): (i32, i64, String) = row.try_get_many_by_index()?;
            bests.push(BestRun { grains: grains.cast_unsigned(), ms: ms.cast_unsigned(), match_id: id });
        }
        bests.dedup_by_key(|best| best.grains);
        Ok(bests)
    }
}
