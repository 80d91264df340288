//! Taking back the result of a match that has ended.

use std::collections::BTreeSet;

use hoilang_common::{Game, Reason};
use hoilang_core::{AccountId, Identity};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, NotSet, QueryFilter, QuerySelect,
    QueryTrait, Set,
    sea_query::{Expr, ExprTrait, SelectStatement},
};

use super::{Matches, history, news};
use crate::{
    accounts::{matches_of, post_notice},
    db::{
        ROWS_A_STATEMENT, Result,
        entities::{ENDED, RUNNING, VOID, daily_try, game_match, ledger, participant},
        locks::{self, Lock, Purpose},
        text,
    },
    ratings, standings,
    standings::derive,
};
#[derive(Debug, PartialEq)]
pub enum Annulled {
    Done,
    Already,
    Running,
    NoSuchMatch,
}

impl Matches {
    /// Voids an ended match. Its points are taken back on the day that they were earned, and the ratings are redone.
    pub async fn annul(&self, id: String) -> Result<Annulled> {
        let annulling = self.db.write(async move |transaction| {
            Lock::Ratings.take(transaction).await?;
            match history::find(transaction, &id).await? {
                Some(row) if row.status == ENDED => annul(transaction, &[row]).await.map(|()| Annulled::Done),
                Some(row) if row.status == RUNNING => Ok(Annulled::Running),
                Some(_) => Ok(Annulled::Already),
                None => Ok(Annulled::NoSuchMatch),
            }
        });
        annulling.await
    }

    /// The same for every ranked match of a player, and each of their times for a day's deal. Says how many there were.
    pub async fn annul_ranked(&self, who: Identity) -> Result<usize> {
        use game_match::Column::{Id, Ranked, Status};
        let annulling = self.db.write(async move |transaction| {
            Lock::Ratings.take(transaction).await?;
            let theirs = game_match::Entity::find().filter(Id.in_subquery(matches_played_by(&who)));
            let timed = daily_try::Entity::find().select_only().column(daily_try::Column::MatchId);
            let timed =
                timed.filter(daily_try::Column::AccountId.eq(who.id.0).and(daily_try::Column::Ms.is_not_null()));
            let counts = Ranked.eq(true).or(Id.in_subquery(timed.into_query()));
            let rows = theirs.filter(Status.eq(ENDED)).filter(counts).all(transaction).await?;
            annul(transaction, &rows).await.map(|()| rows.len())
        });
        annulling.await.inspect(|_| standings::note_change(&self.db))
    }
}

fn matches_played_by(who: &Identity) -> SelectStatement {
    matches_of(who).and_where(participant::Column::Seat.ne(participant::WATCHING_HOST)).take()
}

async fn annul(transaction: &DatabaseTransaction, rows: &[game_match::Model]) -> Result<()> {
    let ids = Vec::from_iter(rows.iter().map(|row| &row.id));
    locks::accounts_and_players(transaction, [], &ids, Purpose::Rewrite).await?;
    let mut earners = BTreeSet::new();
    for some in rows.chunks(ROWS_A_STATEMENT) {
        earners.extend(take_back(transaction, some.iter().map(|row| &row.id).collect()).await?);
    }
    let earners = Vec::from_iter(earners);
    for accounts in earners.chunks(ROWS_A_STATEMENT) {
        derive(transaction, accounts).await?;
    }
    for game in Game::ALL.into_iter().filter(|&game| game != Game::NhatThoc) {
        let rated = rows.iter().filter(|row| row.ranked && row.game == text(game));
        if let Some(earliest) = rated.filter_map(|row| row.ended_at).min() {
            ratings::redo_from(transaction, game, earliest).await?;
        }
    }
    for account in earners {
        post_notice(transaction, AccountId(account), false).await?;
    }
    news::write(transaction, rows.iter(), true).await
}

/// Gives the accounts whose ledgers it has added to.
async fn take_back(transaction: &DatabaseTransaction, ids: Vec<&String>) -> Result<Vec<i64>> {
    let ids = || ids.iter().copied();
    game_match::Entity::update_many()
        .col_expr(game_match::Column::Status, Expr::value(VOID))
        .col_expr(game_match::Column::Reason, Expr::value(text(Reason::Annulled)))
        .filter(game_match::Column::Id.is_in(ids()))
        .exec(transaction)
        .await?;
    participant::Entity::update_many()
        .col_expr(participant::Column::Told, Expr::value(true))
        .col_expr(participant::Column::Audience, Expr::value(participant::NOBODY))
        .filter(participant::Column::MatchId.is_in(ids()))
        .exec(transaction)
        .await?;
    let untimed = daily_try::Entity::update_many().col_expr(daily_try::Column::Ms, Expr::value(None::<i64>));
    untimed.filter(daily_try::Column::MatchId.is_in(ids())).exec(transaction).await?;
    let earned = ledger::Entity::find().filter(ledger::Column::MatchId.is_in(ids())).all(transaction).await?;
    let opposite = |row: &ledger::Model| ledger::ActiveModel {
        id: NotSet,
        points: Set(-row.points),
        wins: Set(-row.wins),
        draws: Set(-row.draws),
        losses: Set(-row.losses),
        ..row.clone().into_active_model().reset_all()
    };
    for rows in earned.chunks(ROWS_A_STATEMENT) {
        ledger::Entity::insert_many(rows.iter().map(opposite)).exec_without_returning(transaction).await?;
    }
    Ok(earned.iter().map(|row| row.account_id).collect())
}
