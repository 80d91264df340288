//! The ledger of points, and the standings that are derived from it.

use std::collections::{BTreeMap, HashSet};

use hoilang_common::{Game, api::Totals, protocol::Reason};
use jiff::{Timestamp, civil::Date};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, NotSet, QueryFilter, QueryOrder,
    QuerySelect, Set,
    sea_query::{Expr, ExprTrait, OnConflict},
};

use super::{
    Board, ROWS_A_STATEMENT, Result, Store,
    entities::{account, game_match, ledger, participant, standing},
    history::{self, parse},
    matches::{ENDED, RUNNING, VOID, text},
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

/// What one account gets for one match.
pub(super) struct Earning<'a> {
    pub match_id: &'a str,
    pub game: Game,
    pub account: i64,
    pub totals: Totals,
}

/// Totals by account and board.
#[derive(Default)]
struct Sums(BTreeMap<(i64, String), Totals>);

impl Sums {
    fn add(&mut self, account: i64, game: Game, day: Date, more: Totals) {
        for board in Board::all_for(game) {
            let sum = self.0.entry((account, board.key(day))).or_default();
            *sum = Totals::new(
                sum.points + more.points,
                sum.wins + more.wins,
                sum.draws + more.draws,
                sum.losses + more.losses,
            );
        }
    }
}

impl Store {
    pub(super) fn day_of(&self, moment: Timestamp) -> Date {
        self.time_zone.to_datetime(moment).date()
    }

    /// Adds a row to the ledger for each earning, and the same to each standing that is derived from it.
    /// A banned account has no standings until it is let in again.
    pub(super) async fn award(
        &self,
        transaction: &DatabaseTransaction,
        earnings: &[Earning<'_>],
        now: Timestamp,
    ) -> Result<()> {
        if earnings.is_empty() {
            return Ok(());
        }
        let day = self.day_of(now);
        let entries = earnings.iter().map(|earning| ledger::ActiveModel {
            id: NotSet,
            match_id: Set(earning.match_id.to_owned()),
            account_id: Set(earning.account),
            game: Set(text(earning.game)),
            earned_at: Set(now.as_millisecond()),
            day: Set(Some(day.to_string())),
            points: Set(earning.totals.points),
            wins: Set(earning.totals.wins),
            draws: Set(earning.totals.draws),
            losses: Set(earning.totals.losses),
        });
        ledger::Entity::insert_many(entries).exec_without_returning(transaction).await?;

        let mut sums = Sums::default();
        let banned = banned_among(transaction, earnings.iter().map(|earning| earning.account)).await?;
        for earning in earnings.iter().filter(|earning| !banned.contains(&earning.account)) {
            sums.add(earning.account, earning.game, day, earning.totals);
        }
        add_to_standings(transaction, &sums).await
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
            participant::Entity::update_many()
                .col_expr(participant::Column::Told, Expr::value(true))
                .col_expr(participant::Column::Audience, Expr::value(participant::NOBODY))
                .filter(participant::Column::MatchId.eq(id))
                .exec(transaction)
                .await?;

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
    pub(super) async fn derive(&self, transaction: &DatabaseTransaction, accounts: &[i64]) -> Result<usize> {
        let ids = || accounts.iter().copied();
        let mut sums = Sums::default();
        let banned = banned_among(transaction, ids()).await?;
        let listed = ledger::Column::AccountId.is_in(ids().filter(|id| !banned.contains(id)));
        for row in ledger::Entity::find().filter(listed).all(transaction).await? {
            let day = match &row.day {
                Some(day) => parse(day, "day")?,
                None => self.day_of(moment(row.earned_at)?),
            };
            let earned = Totals::new(row.points, row.wins, row.draws, row.losses);
            sums.add(row.account_id, parse(&row.game, "game")?, day, earned);
        }
        let Sums(mut sums) = sums;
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

async fn banned_among(transaction: &DatabaseTransaction, accounts: impl Iterator<Item = i64>) -> Result<HashSet<i64>> {
    use account::Column::{BannedAt, Id};
    let banned = account::Entity::find().select_only().column(Id).filter(Id.is_in(accounts));
    Ok(banned.filter(BannedAt.is_not_null()).into_tuple().all(transaction).await?.into_iter().collect())
}

async fn add_to_standings(transaction: &DatabaseTransaction, Sums(sums): &Sums) -> Result<()> {
    use standing::Column::{AccountId, Board as BoardKey, Draws, Losses, Points, Wins};
    let sum = |column| (column, Expr::col((standing::Entity, column)).add(Expr::col(("excluded", column))));
    let adding = OnConflict::columns([AccountId, BoardKey]).values([Points, Wins, Draws, Losses].map(sum)).to_owned();
    let mut moves = Moves::default();
    for some in Vec::from_iter(sums).chunks(ROWS_A_STATEMENT) {
        let rows = some.iter().map(|&((account, board), &added)| standing_row(*account, board.clone(), added));
        let insert = standing::Entity::insert_many(rows.map(|row| row.into_active_model().reset_all()));
        for row in insert.on_conflict(adding.clone()).exec_with_returning(transaction).await? {
            moves.arrive(&row);
            if let Some(added) = sums.get(&(row.account_id, row.board.clone())).filter(|&&added| added != totals(&row))
            {
                moves.leave(&standing::Model { points: row.points - added.points, wins: row.wins - added.wins, ..row });
            }
        }
    }
    moves.store(transaction).await
}

fn standing_row(account_id: i64, board: String, totals: Totals) -> standing::Model {
    let Totals { points, wins, draws, losses, .. } = totals;
    standing::Model { account_id, board, points, wins, draws, losses }
}

pub(super) fn totals(row: &standing::Model) -> Totals {
    Totals::new(row.points, row.wins, row.draws, row.losses)
}
