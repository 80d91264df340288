//! The day's deal, each player's first try at it, and its leaderboard.

use hoilang_common::games::race::{DAILY_GRAINS, Deal};
use hoilang_core::{AccountId, paging};
use jiff::{Timestamp, civil::Date};
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, QueryFilter, QueryOrder, QuerySelect, Set,
    sea_query::{Expr, OnConflict},
};

use crate::db::{
    Db, Parameters, Result, StoreError, among,
    entities::{daily_deal, daily_try},
    insert_all,
};

#[derive(Clone)]
pub struct Daily {
    pub(crate) db: Db,
}

pub enum DailyStart {
    Top,
    /// A time and an account, as a page's `next` gives them.
    After((i64, i64)),
    Around(AccountId),
}

pub struct DailyPage {
    pub rows: Vec<DailyRow>,
    pub total: u64,
    pub next: Option<(i64, i64)>,
}

pub struct DailyRow {
    pub rank: u64,
    pub account: AccountId,
    pub name: String,
    pub ms: u64,
}

pub struct DailyStanding {
    pub has_tried: bool,
    pub streak: u32,
    pub row: Option<DailyRow>,
}

impl Daily {
    pub fn today(&self) -> Date {
        self.db.day_of(Timestamp::now())
    }

    /// It is drawn at random when it is first asked for, so nothing that the hall holds foretells tomorrow's.
    pub async fn todays_deal(&self) -> Result<(Date, Deal)> {
        let day = self.today();
        if let Some(deal) = deal_of(&self.db.readers, day).await? {
            return Ok((day, deal));
        }
        let drawn = serde_json::to_string(&Deal::random(DAILY_GRAINS, &mut rand::rng()))?;
        let keeping = self.db.write(async move |transaction| {
            daily_deal::Entity::insert(daily_deal::ActiveModel { day: Set(day.to_string()), deal: Set(drawn) })
                .on_conflict(OnConflict::column(daily_deal::Column::Day).do_nothing().to_owned())
                .exec_without_returning(transaction)
                .await?;
            deal_of(transaction, day).await?.ok_or(StoreError::Damaged("deal"))
        });
        Ok((day, keeping.await?))
    }

    /// Its kinds of grain are enough to know it by: another deal has the same once in a billion.
    pub async fn is_todays(&self, deal: &Deal) -> Result<bool> {
        Ok(deal_of(&self.db.readers, self.today()).await?.is_some_and(|todays| todays.grains == deal.grains))
    }

    pub async fn page(&self, day: Date, start: DailyStart, limit: usize) -> Result<DailyPage> {
        let mut rows = self.rows(day, start, limit + 1).await?;
        let next = paging::cut(&mut rows, limit).map(|last| (last.ms.cast_signed(), last.account.0));
        let mut parameters = Parameters::default();
        let counting = format!("SELECT COUNT(*) FROM {}", finishers(day, &mut parameters));
        let total = self.db.browsers.query_one_raw(parameters.of(counting, &self.db.browsers)).await?;
        let total: i64 = total.ok_or(StoreError::Damaged("count"))?.try_get_by_index(0)?;
        Ok(DailyPage { rows, total: total.cast_unsigned(), next })
    }

    pub async fn standing(&self, account: AccountId, day: Date) -> Result<DailyStanding> {
        use daily_try::Column::{AccountId, Day};
        let tries = daily_try::Entity::find().filter(AccountId.eq(account.0)).filter(Day.lte(day.to_string()));
        let days = tries.select_only().column(Day).order_by_desc(Day).into_tuple::<String>();
        let days = Vec::from_iter(days.all(&self.db.browsers).await?.iter().filter_map(|day| day.parse().ok()));
        let mut near = self.rows(day, DailyStart::Around(account), 1).await?;
        Ok(DailyStanding {
            has_tried: days.first() == Some(&day),
            streak: streak(&days, day),
            row: near.pop().filter(|row| row.account == account),
        })
    }

    async fn rows(&self, day: Date, start: DailyStart, limit: usize) -> Result<Vec<DailyRow>> {
        let mut parameters = Parameters::default();
        let finishers = finishers(day, &mut parameters);
        let from = match start {
            DailyStart::Top => "TRUE".to_owned(),
            DailyStart::After((ms, account)) => {
                format!("(ms, account_id) > ({}, {})", parameters.add(ms), parameters.add(account))
            }
            DailyStart::Around(account) => format!(
                "nth >= COALESCE((SELECT nth FROM board WHERE account_id = {}), 0) - {}",
                parameters.add(account.0),
                (limit - 1) / 2
            ),
        };
        let query = format!(
            "WITH board AS (
                SELECT RANK() OVER (ORDER BY ms) AS place, ROW_NUMBER() OVER (ORDER BY ms, account_id) AS nth, account_id, name, ms
                FROM {finishers}
            ) SELECT place, account_id, name, ms FROM board WHERE {from} ORDER BY nth LIMIT {limit}"
        );
        let mut rows = Vec::new();
        for row in self.db.browsers.query_all_raw(parameters.of(query, &self.db.browsers)).await? {
            let (rank, account, name, ms): (i64, i64, String, i64) = row.try_get_many_by_index()?;
            rows.push(DailyRow {
                rank: rank.cast_unsigned(),
                account: AccountId(account),
                name,
                ms: ms.cast_unsigned(),
            });
        }
        Ok(rows)
    }
}

fn finishers(day: Date, parameters: &mut Parameters) -> String {
    let day = parameters.add(day.to_string());
    format!("daily_tries JOIN accounts ON id = account_id WHERE day = {day} AND ms IS NOT NULL AND banned_at IS NULL")
}

async fn deal_of(connection: &impl ConnectionTrait, day: Date) -> Result<Option<Deal>> {
    let row = daily_deal::Entity::find_by_id(day.to_string()).one(connection).await?;
    Ok(row.map(|row| serde_json::from_str(&row.deal)).transpose()?)
}

/// `days` has the latest first. A streak lives until the end of the day after its last try.
fn streak(days: &[Date], today: Date) -> u32 {
    let last = if days.first() == Some(&today) { Some(today) } else { today.yesterday().ok() };
    let unbroken = std::iter::successors(last, |day| day.yesterday().ok());
    days.iter().zip(unbroken).take_while(|(tried, day)| *tried == day).count() as u32
}

/// Each is an account, a day and a match. Only the first is kept.
pub(crate) async fn write_tries<'a>(
    transaction: &DatabaseTransaction,
    tries: impl Iterator<Item = (AccountId, &'a String, &'a String)>,
) -> Result<()> {
    let rows = tries.map(|(account, day, match_id)| daily_try::ActiveModel {
        account_id: Set(account.0),
        day: Set(day.clone()),
        match_id: Set(match_id.clone()),
        ms: Set(None),
    });
    insert_all(transaction, rows, "ON CONFLICT (account_id, day) DO NOTHING").await.map(drop)
}

/// Copies the time from each match's one seat. It does nothing for a match that is nobody's first try.
pub(crate) async fn set_times(transaction: &DatabaseTransaction, matches: Vec<&str>) -> Result<()> {
    if !matches.is_empty() {
        let time = Expr::cust("(SELECT time_ms FROM participants WHERE participants.match_id = daily_tries.match_id)");
        let timed = daily_try::Entity::update_many().col_expr(daily_try::Column::Ms, time);
        timed.filter(among(transaction, "match_id", matches)).exec(transaction).await?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn a_streak_crosses_the_new_year_waits_one_day_and_ends_at_a_gap() {
        let days = [date(2027, 1, 1), date(2026, 12, 31), date(2026, 12, 30), date(2026, 12, 28)];
        assert_eq!([1, 2, 3].map(|day| streak(&days, date(2027, 1, day))), [3, 3, 0]);
        assert_eq!(streak(&[], date(2027, 1, 1)), 0);
    }
}
