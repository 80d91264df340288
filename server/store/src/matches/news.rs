//! The public endings in the order in which they were stored, which is the same for every node.

use std::{collections::HashMap, ops::RangeInclusive};

use hoilang_common::{Game, Reason};
use hoilang_core::{
    matches::{Ending, StoredMatch},
    paging,
};
use jiff::Timestamp;
use sea_orm::{
    ActiveValue::Set, ColumnTrait, DatabaseConnection, DatabaseTransaction, DbErr, EntityTrait, QueryFilter,
    QueryOrder, QuerySelect, QueryTrait, sea_query::Expr,
};

use super::{HistoryPage, Matches};
use crate::db::{
    Result,
    entities::{
        ENDED, game_match,
        news::{ActiveModel, Column, Entity, Model},
    },
    insert_all,
    locks::Lock,
    text,
};

/// Passes over those that are private. Call it last, since the next writer of news waits for the commit.
pub(super) async fn write<'a>(
    transaction: &DatabaseTransaction,
    matches: impl Iterator<Item = &'a game_match::Model>,
    is_void: bool,
) -> Result<()> {
    let row = |one: &game_match::Model| ActiveModel {
        match_id: Set(one.id.clone()),
        game: Set(one.game.clone()),
        is_void: Set(is_void),
        ..Default::default()
    };
    let rows = Vec::from_iter(matches.filter(|one| !one.private).map(row));
    if !rows.is_empty() {
        Lock::News.take(transaction).await?;
    }
    insert_all(transaction, rows, "").await.map(drop)
}

/// A restored hall has given out numbers that its backup does not know. It goes on from the clock's microseconds,
/// far above them all, so that every reader is too far behind and is told of a gap. The row is no match's.
pub(crate) async fn skip_numbers(connection: &DatabaseConnection) -> std::result::Result<(), DbErr> {
    let mark = ActiveModel {
        id: Set(Timestamp::now().as_microsecond()),
        match_id: Set(String::new()),
        game: Set(String::new()),
        is_void: Set(false),
    };
    Entity::insert(mark).exec_without_returning(connection).await.map(drop)
}

impl Matches {
    /// The number of the newest ending, or 0.
    pub async fn last_news(&self) -> Result<i64> {
        let last = Entity::find().select_only().column_as(Column::Id.max(), "last").into_tuple::<Option<i64>>();
        Ok(last.one(&self.db.browsers).await?.flatten().unwrap_or(0))
    }

    /// The endings with these numbers. A result that has been made void since is left out.
    pub async fn news(&self, numbers: RangeInclusive<i64>) -> Result<Vec<(i64, Ending)>> {
        let rows = Entity::find().filter(Column::Id.between(*numbers.start(), *numbers.end()));
        let rows = rows.order_by_asc(Column::Id).all(&self.db.browsers).await?;
        let mut results = self.results_in(&rows).await?;
        let ending = |row: Model| match row.is_void {
            true => Some((row.id, Ending::Void { id: row.match_id, reason: Reason::Annulled })),
            false => Some((row.id, Ending::Result(results.remove(&row.match_id)?))),
        };
        Ok(rows.into_iter().filter_map(ending).collect())
    }

    /// The hall's public matches, the last to end first.
    pub async fn public(&self, game: Option<Game>, before: Option<i64>, limit: usize) -> Result<HistoryPage> {
        let stands = Expr::cust(format!("(SELECT status FROM matches WHERE matches.id = match_id) = '{ENDED}'"));
        let rows = (Entity::find().filter(stands))
            .apply_if(game, |rows, game| rows.filter(Column::Game.eq(text(game))))
            .apply_if(before, |rows, id| rows.filter(Column::Id.lt(id)));
        let mut rows = rows.order_by_desc(Column::Id).limit(limit as u64 + 1).all(&self.db.browsers).await?;
        let next = paging::cut(&mut rows, limit).map(|last| last.id);
        let mut results = self.results_in(&rows).await?;
        Ok(HistoryPage { matches: rows.iter().filter_map(|row| results.remove(&row.match_id)).collect(), next })
    }

    async fn results_in(&self, news: &[Model]) -> Result<HashMap<String, StoredMatch>> {
        let ids = game_match::Column::Id.is_in(news.iter().map(|row| &row.match_id));
        let mut rows = game_match::Entity::find().filter(ids).all(&self.db.browsers).await?;
        rows.retain(|row| row.status == ENDED);
        Ok(self.summaries(&rows).await?.into_iter().map(|stored| (stored.id.clone(), stored)).collect())
    }
}
