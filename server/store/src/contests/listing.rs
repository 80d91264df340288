//! Lists of contests.

use hoilang_common::{ContestStatus, ContestSummary};
use hoilang_core::{AccountId, paging};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait, Select};

use super::{Contests, status_text};
use crate::db::{
    Result,
    entities::{
        contest::{Column, Entity},
        contest_person,
    },
};

/// Whether the last contest of a page has ended, and its id.
type Place = (bool, i64);

fn with_status(statuses: &[ContestStatus]) -> Select<Entity> {
    Entity::find().select_only().filter(Column::Status.is_in(statuses.iter().copied().map(status_text)))
}

const UNENDED: [ContestStatus; 2] = [ContestStatus::Open, ContestStatus::Running];

fn theirs(account: AccountId) -> Select<contest_person::Entity> {
    contest_person::Entity::find().filter(contest_person::Column::AccountId.eq(account.0))
}

pub fn unended_of(account: AccountId) -> Select<contest_person::Entity> {
    theirs(account)
        .filter(contest_person::Column::ContestId.in_subquery(with_status(&UNENDED).column(Column::Id).into_query()))
}

impl Contests {
    /// Those that have not ended, and then the others, with where the next page starts.
    pub async fn page(&self, after: Option<Place>, limit: usize) -> Result<(Vec<ContestSummary>, Option<Place>)> {
        let (is_past_unended, last) = after.unwrap_or((false, i64::MAX));
        let part =
            |statuses: &[_], before: i64| with_status(statuses).filter(Column::Id.lt(before)).limit(limit as u64 + 1);
        let mut page = if is_past_unended { Vec::new() } else { self.summaries(part(&UNENDED, last)).await? };
        page.extend(
            self.summaries(part(&[ContestStatus::Ended], if is_past_unended { last } else { i64::MAX })).await?,
        );
        let next = paging::cut(&mut page, limit).map(|last| (last.status == ContestStatus::Ended, last.id));
        Ok((page, next))
    }

    /// Those that name the account, newest first.
    pub async fn of(&self, account: AccountId) -> Result<Vec<ContestSummary>> {
        let ids = theirs(account).select_only().column(contest_person::Column::ContestId).into_query();
        self.summaries(Entity::find().select_only().filter(Column::Id.in_subquery(ids))).await
    }

    pub async fn running(&self) -> Result<Vec<i64>> {
        Ok(with_status(&[ContestStatus::Running]).column(Column::Id).into_tuple().all(&self.db.readers).await?)
    }

    async fn summaries(&self, rows: Select<Entity>) -> Result<Vec<ContestSummary>> {
        let rows = rows.column(Column::Summary).order_by_desc(Column::Id).into_tuple::<String>();
        rows.all(&self.db.browsers).await?.iter().map(|summary| Ok(serde_json::from_str(summary)?)).collect()
    }
}
