//! The list of those whose rating is not provisional: by rating, and then the older account first.

use hoilang_common::Game;
use hoilang_core::{AccountId, paging};
use sea_orm::ConnectionTrait;

use super::{
    Ratings,
    rows::{self, STATE},
};
use crate::db::{Parameters, Result, StoreError, now_ms, text};

/// A stored rating, and its account.
type Place = (i64, i64);

pub enum RatingStart {
    Top,
    After(Place),
    Around(AccountId),
}

pub struct RatedRow {
    pub rank: u64,
    pub account: AccountId,
    pub name: String,
    pub rating: hoilang_common::Rating,
    place: Place,
}

impl Ratings {
    /// With how many the whole list has, and where the next page starts.
    pub async fn page(
        &self,
        game: Game,
        start: RatingStart,
        limit: usize,
    ) -> Result<(Vec<RatedRow>, u64, Option<Place>)> {
        let now = now_ms();
        let listed = format!(
            "ratings JOIN accounts ON id = account_id WHERE game = '{}' AND provisional_at > {now} AND banned_at IS NULL",
            text(game)
        );
        let up_to = |(rating, account): Place| {
            format!("{listed} AND rating >= {rating} AND (rating > {rating} OR account_id <= {account})")
        };
        let skipped = match start {
            RatingStart::Top => 0,
            RatingStart::After(place) => self.count(up_to(place)).await?,
            RatingStart::Around(AccountId(account)) => {
                let own = super::present(&self.db.browsers, [account]).await?.remove(&(account, game));
                match own.filter(|own| own.provisional_from_ms() > now) {
                    Some(own) => self
                        .count(up_to((rows::fixed(own.rating), account)))
                        .await?
                        .saturating_sub(limit as u64 / 2 + 1),
                    None => 0,
                }
            }
        };
        let query = format!(
            "SELECT name, account_id, {STATE} FROM {listed} ORDER BY rating DESC, account_id LIMIT {} OFFSET {skipped}",
            limit + 1
        );
        let found = self.db.browsers.query_all_raw(Parameters::default().of(query, &self.db.browsers)).await?;
        let mut page = Vec::new();
        for (row, rank) in found.iter().zip(skipped + 1..) {
            let (name, account, stored) = row.try_get_many_by_index()?;
            let rating = rows::read(row, 2)?.ok_or(StoreError::Damaged("rating"))?.shown_at(now);
            page.push(RatedRow { rank, account: AccountId(account), name, rating, place: (stored, account) });
        }
        let next = paging::cut(&mut page, limit).map(|last| last.place);
        Ok((page, self.count(listed).await?, next))
    }

    async fn count(&self, rows: String) -> Result<u64> {
        let query = Parameters::default().of(format!("SELECT COUNT(*) FROM {rows}"), &self.db.browsers);
        let count = self.db.browsers.query_one_raw(query).await?.ok_or(StoreError::Damaged("count"))?;
        Ok(count.try_get_by_index::<i64>(0)?.cast_unsigned())
    }
}
