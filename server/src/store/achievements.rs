//! What a player's profile shows.

use hoilang_common::{
    Game,
    api::{Achievements, BestTime, GameTotals, Period},
};
use sea_orm::{ConnectionTrait, EntityTrait};

use super::{
    Board, Result, Store,
    entities::{participant, standing},
    points,
    sql::Parameters,
};
use crate::identity::AccountId;

impl Store {
    /// A race played alone counts only when its player is the `viewer`.
    pub async fn achievements(&self, account: AccountId, viewer: Option<AccountId>) -> Result<Achievements> {
        let mut games = Vec::new();
        for &game in Game::ALL {
            let key = (account.0, self.key_now(Board { game: Some(game), period: Period::All }));
            let row = standing::Entity::find_by_id(key).one(&self.browsers).await?;
            let totals = row.as_ref().map(points::totals);
            games.push(GameTotals::new(game, totals.unwrap_or_default()));
        }
        let least_audience = if viewer == Some(account) { participant::OWNER } else { participant::ANYONE };
        Ok(Achievements::new(games, self.best_times(account, least_audience).await?))
    }

    /// The query leaps through an index from one number of grains to the next, however many races there are of each.
    async fn best_times(&self, account: AccountId, least_audience: i32) -> Result<Vec<BestTime>> {
        let mut parameters = Parameters::default();
        let wins = format!("participants WHERE account_id = {} AND time_ms IS NOT NULL", parameters.add(account.0));
        let best_for = |audience| {
            format!(
                "SELECT (SELECT id FROM {wins} AND score = size AND audience = {audience} ORDER BY time_ms LIMIT 1) FROM sizes"
            )
        };
        let query = format!(
            "WITH RECURSIVE sizes (size) AS (
                SELECT MIN(score) FROM {wins}
                UNION ALL SELECT (SELECT MIN(score) FROM {wins} AND score > size) FROM sizes WHERE size IS NOT NULL
            ) SELECT score, time_ms, match_id FROM participants WHERE id IN ({}) ORDER BY score, time_ms",
            Vec::from_iter((least_audience..=participant::ANYONE).map(best_for)).join(" UNION ALL ")
        );
        let mut bests = Vec::new();
        for row in self.browsers.query_all_raw(parameters.of(query, &self.browsers)).await? {
            let (grains, ms, id): (i32, i64, String) = row.try_get_many_by_index()?;
            bests.push(BestTime::new(grains.cast_unsigned(), ms.cast_unsigned(), id));
        }
        bests.dedup_by_key(|best| best.grains);
        Ok(bests)
    }
}
