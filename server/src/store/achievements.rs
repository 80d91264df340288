//! What a player's profile shows.

use hoilang_common::{
    Game,
    api::{Achievements, BestTime, GameTotals, Period},
};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait};

use super::{
    Board, Result, Store,
    entities::{game_match, participant, standing},
    matches::ENDED,
    points,
};
use crate::identity::AccountId;

impl Store {
    /// A race played alone counts only when its player is the `viewer`.
    pub async fn achievements(&self, account: AccountId, viewer: Option<AccountId>) -> Result<Achievements> {
        let mut games = Vec::new();
        for &game in Game::ALL {
            let key = (account.0, self.key_now(Board { game: Some(game), period: Period::All }));
            let row = standing::Entity::find_by_id(key).one(&self.readers).await?;
            let totals = row.as_ref().map(points::totals);
            games.push(GameTotals::new(game, totals.unwrap_or_default()));
        }

        use participant::Column::{AccountId, MatchId, Score, TimeMs};
        let wins = participant::Entity::find()
            .select_only()
            .columns([Score, TimeMs, MatchId])
            .inner_join(game_match::Entity)
            .filter(AccountId.eq(account.0))
            .filter(TimeMs.is_not_null())
            .filter(game_match::Column::Status.eq(ENDED))
            .apply_if((viewer != Some(account)).then_some(false), |wins, no| {
                wins.filter(game_match::Column::Private.eq(no))
            })
            .order_by_asc(Score)
            .order_by_asc(TimeMs);
        let mut wins: Vec<(i32, i64, String)> = wins.into_tuple().all(&self.readers).await?;
        wins.dedup_by_key(|(grains, ..)| *grains);
        let best = |(grains, ms, id): (i32, i64, String)| BestTime::new(grains.cast_unsigned(), ms.cast_unsigned(), id);
        Ok(Achievements::new(games, wins.into_iter().map(best).collect()))
    }
}
