//! The ledger of points, and the standings that are derived from it.

use std::collections::BTreeMap;

use hoilang_common::{Game, api::Totals, protocol::Reason};
use jiff::{Timestamp, civil::Date};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, NotSet, QueryFilter, QueryOrder,
    QuerySelect, Set,
    sea_query::{Expr, ExprTrait, OnConflict},
};

use super::{
    Board, ROWS_A_STATEMENT, Result, Store,
    entities::{account, game_match, ledger, standing},
    history::{self, parse},
    matches::{ENDED, RUNNING, VOID, set_told, text},
    moment, notices,
    open::texts,
    tallies::{self, Moves},
};
use crate::identity::AccountId;

/// So many accounts are rebuilt at a time, which keeps a running hall's results from waiting long.
const REBUILT_TOGETHER: u64 = 200;

#[derive(Debug, PartialEq)]
pub enum Annulled {
    Done,
    Already,
    Running,
    NoSuchMatch,
}

impl Store {
    pub(super) fn day_of(&self, moment: Timestamp) -> Date {
        self.time_zone.to_datetime(moment).date()
    }

    /// Adds a row to the ledger for each account, and the same to each standing that is derived from it.
    pub(super) async fn award(
        &self,
        transaction: &DatabaseTransaction,
        (match_id, game): (&str, Game),
        earned: &[(i64, Totals)],
        now: Timestamp,
    ) -> Result<()> {
        use standing::Column::{AccountId, Board as BoardKey, Draws, Losses, Points, Wins};
        let day = self.day_of(now);
        let entries = earned.iter().map(|&(account, earned)| ledger::ActiveModel {
            id: NotSet,
            match_id: Set(match_id.to_owned()),
            account_id: Set(account),
            game: Set(text(game)),
            earned_at: Set(now.as_millisecond()),
            day: Set(Some(day.to_string())),
            points: Set(earned.points),
            wins: Set(earned.wins),
            draws: Set(earned.draws),
            losses: Set(earned.losses),
        });
        ledger::Entity::insert_many(entries).exec_without_returning(transaction).await?;

        let boards: Vec<String> = Board::all_for(game).map(|board| board.key(day)).collect();
        let rows = earned.iter().flat_map(|&(account, earned)| {
            boards.iter().map(move |board| standing_row(account, board.clone(), earned))
        });
        let sum = |column| (column, Expr::col((standing::Entity, column)).add(Expr::col(("excluded", column))));
        let adding =
            OnConflict::columns([AccountId, BoardKey]).values([Points, Wins, Draws, Losses].map(sum)).to_owned();
        let insert = standing::Entity::insert_many(rows.map(|row| row.into_active_model().reset_all()));

        let mut moves = Moves::default();
        for row in insert.on_conflict(adding).exec_with_returning(transaction).await? {
            moves.arrive(&row);
            let added = earned.iter().find(|&&(account, _)| account == row.account_id).map(|&(_, earned)| earned);
            if let Some(added) = added.filter(|&added| added != totals(&row)) {
                moves.leave(&standing::Model { points: row.points - added.points, wins: row.wins - added.wins, ..row });
            }
        }
        moves.store(transaction).await
    }

    /// Voids an ended match, and takes back its points on the day that they were earned.
    pub async fn annul(&self, id: &str) -> Result<Annulled> {
        self.write(async |transaction| {
            let mut row = match history::find(transaction, id).await? {
                Some(row) if row.status == ENDED => row.into_active_model(),
                Some(row) if row.status == RUNNING => return Ok(Annulled::Running),
                Some(_) => return Ok(Annulled::Already),
                None => return Ok(Annulled::NoSuchMatch),
            };
            (row.status, row.reason) = (Set(VOID.to_owned()), Set(Some(text(Reason::Annulled))));
            game_match::ActiveModel::update(row, transaction).await?;
            set_told(transaction, id, true).await?;

            let earned = ledger::Entity::find().filter(ledger::Column::MatchId.eq(id)).all(transaction).await?;
            for row in &earned {
                let (points, wins, draws, losses) = (-row.points, -row.wins, -row.draws, -row.losses);
                let opposite = ledger::Model { points, wins, draws, losses, ..row.clone() }.into_active_model();
                let opposite = ledger::ActiveModel { id: NotSet, ..opposite.reset_all() };
                ledger::Entity::insert(opposite).exec_without_returning(transaction).await?;
                notices::post(transaction, AccountId(row.account_id), false).await?;
            }
            self.derive(transaction, &earned.iter().map(|row| row.account_id).collect::<Vec<_>>()).await?;
            Ok(Annulled::Done)
        })
        .await
    }

    /// Makes every standing the sum of the ledger again, and says how many were not.
    pub async fn rebuild_standings(&self) -> Result<usize> {
        let (mut after, mut wrong) = (0, 0);
        loop {
            let ids = account::Entity::find().select_only().column(account::Column::Id);
            let ids =
                ids.filter(account::Column::Id.gt(after)).order_by_asc(account::Column::Id).limit(REBUILT_TOGETHER);
            let ids: Vec<i64> = ids.into_tuple().all(&self.readers).await?;
            let Some(&last) = ids.last() else { break };
            wrong += self.write(async |transaction| self.derive(transaction, &ids).await).await?;
            after = last;
        }
        for board in texts(&self.readers, "SELECT board FROM tallies UNION SELECT board FROM standings").await? {
            self.write(async |transaction| tallies::recount(transaction, &board).await).await?;
        }
        Ok(wrong)
    }

    /// Rebuilds these accounts' standings, and says how many changed.
    async fn derive(&self, transaction: &DatabaseTransaction, accounts: &[i64]) -> Result<usize> {
        let ids = || accounts.iter().copied();
        let mut sums: BTreeMap<(i64, String), Totals> = BTreeMap::new();
        for row in ledger::Entity::find().filter(ledger::Column::AccountId.is_in(ids())).all(transaction).await? {
            let day = match &row.day {
                Some(day) => parse(day, "day")?,
                None => self.day_of(moment(row.earned_at)?),
            };
            for board in Board::all_for(parse(&row.game, "game")?) {
                let sum = sums.entry((row.account_id, board.key(day))).or_default();
                *sum = Totals::new(
                    sum.points + row.points,
                    sum.wins + row.wins,
                    sum.draws + row.draws,
                    sum.losses + row.losses,
                );
            }
        }
        sums.retain(|_, sum| *sum != Totals::default());

        let theirs = standing::Column::AccountId.is_in(ids());
        let stored = standing::Entity::find().filter(theirs.clone()).all(transaction).await?;
        let is_right = |row: &&standing::Model| sums.get(&(row.account_id, row.board.clone())) == Some(&totals(row));
        let is_stray = |row: &&standing::Model| !sums.contains_key(&(row.account_id, row.board.clone()));
        let wrong = sums.len() - stored.iter().filter(is_right).count() + stored.iter().filter(is_stray).count();
        if wrong > 0 {
            let rows: Vec<_> =
                sums.into_iter().map(|((account, board), sum)| standing_row(account, board, sum)).collect();
            let mut moves = Moves::default();
            stored.iter().for_each(|row| moves.leave(row));
            rows.iter().for_each(|row| moves.arrive(row));
            moves.store(transaction).await?;
            standing::Entity::delete_many().filter(theirs).exec(transaction).await?;
            for rows in rows.chunks(ROWS_A_STATEMENT) {
                let rows = rows.iter().map(|row| row.clone().into_active_model().reset_all());
                standing::Entity::insert_many(rows).exec_without_returning(transaction).await?;
            }
        }
        Ok(wrong)
    }
}

fn standing_row(account_id: i64, board: String, totals: Totals) -> standing::Model {
    let Totals { points, wins, draws, losses, .. } = totals;
    standing::Model { account_id, board, points, wins, draws, losses }
}

pub(super) fn totals(row: &standing::Model) -> Totals {
    Totals::new(row.points, row.wins, row.draws, row.losses)
}
