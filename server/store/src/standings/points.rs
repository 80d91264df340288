//! The ledger of points, and the standings that are derived from it.

use std::collections::{BTreeMap, HashSet};

use hoilang_common::{Game, Totals};
use hoilang_core::AccountId;
use jiff::{Timestamp, civil::Date};
use sea_orm::{
    ColumnTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, NotSet, QueryFilter, QueryOrder, QuerySelect, Set,
};

use super::{Standings, board::Board, tallies, tallies::TallyChanges};
use crate::db::{
    Db, Result, among,
    entities::{account, ledger, standing},
    insert_all,
    locks::{self, Purpose},
    parse, text, texts,
};

/// So many accounts are rebuilt at a time, which keeps a running hall's results from waiting long.
const REBUILT_TOGETHER: u64 = 200;

/// What one account gets for one match.
pub(crate) struct Earning<'a> {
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

/// Adds a row to the ledger for each earning, and the same to each standing that is derived from it.
/// A banned account has no standings until it is let in again. The caller stores the changes to the tallies.
pub(crate) async fn award(
    db: &Db,
    transaction: &DatabaseTransaction,
    earnings: &[Earning<'_>],
    now: Timestamp,
) -> Result<TallyChanges> {
    if earnings.is_empty() {
        return Ok(TallyChanges::default());
    }
    let day = db.day_of(now);
    let entries = earnings.iter().map(|earning| ledger::ActiveModel {
        id: NotSet,
        match_id: Set(earning.match_id.to_owned()),
        account_id: Set(earning.account),
        game: Set(text(earning.game)),
        earned_at: Set(now.as_millisecond()),
        day: Set(day.to_string()),
        points: Set(earning.totals.points),
        wins: Set(earning.totals.wins),
        draws: Set(earning.totals.draws),
        losses: Set(earning.totals.losses),
    });
    insert_all(transaction, entries, "").await?;

    let mut sums = Sums::default();
    let banned = banned_among(transaction, earnings.iter().map(|earning| earning.account)).await?;
    for earning in earnings.iter().filter(|earning| !banned.contains(&earning.account)) {
        sums.add(earning.account, earning.game, day, earning.totals);
    }
    add_to_standings(transaction, &sums).await
}

impl Standings {
    /// Makes every standing the sum of the ledger again, and says how many were not.
    pub async fn rebuild(&self) -> Result<usize> {
        let mut after = 0;
        let mut wrong = 0;
        loop {
            let ids = account::Entity::find().select_only().column(account::Column::Id);
            let ids =
                ids.filter(account::Column::Id.gt(after)).order_by_asc(account::Column::Id).limit(REBUILT_TOGETHER);
            let ids: Vec<i64> = ids.into_tuple().all(&self.db.readers).await?;
            let Some(&last) = ids.last() else { break };
            let deriving = self.db.write(async move |transaction| {
                locks::accounts(transaction, ids.iter().copied().map(AccountId), Purpose::Change).await?;
                derive(transaction, &ids).await
            });
            wrong += deriving.await?;
            after = last;
        }
        for board in texts(&self.db.readers, "SELECT board FROM tallies UNION SELECT board FROM standings").await? {
            self.db.write(async move |transaction| tallies::recount(transaction, &board).await).await?;
        }
        Ok(wrong)
    }
}

/// Rebuilds the standings of these locked accounts, and says how many changed.
pub(crate) async fn derive(transaction: &DatabaseTransaction, accounts: &[i64]) -> Result<usize> {
    let ids = || accounts.iter().copied();
    let mut sums = Sums::default();
    let banned = banned_among(transaction, ids()).await?;
    let listed = ledger::Column::AccountId.is_in(ids().filter(|id| !banned.contains(id)));
    for row in ledger::Entity::find().filter(listed).all(transaction).await? {
        let day = parse(&row.day, "day")?;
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
        let rows: Vec<_> = sums.into_iter().map(|((account, board), sum)| standing_row(account, board, sum)).collect();
        let mut changes = TallyChanges::default();
        for row in stored.iter() {
            changes.leave(row);
        }
        for row in rows.iter() {
            changes.arrive(row);
        }
        changes.store(transaction).await?;
        standing::Entity::delete_many().filter(theirs).exec(transaction).await?;
        insert_all(transaction, rows.into_iter().map(IntoActiveModel::into_active_model), "").await?;
    }
    Ok(wrong)
}

async fn banned_among(transaction: &DatabaseTransaction, accounts: impl Iterator<Item = i64>) -> Result<HashSet<i64>> {
    use account::Column::{BannedAt, Id};
    let banned = account::Entity::find().select_only().column(Id).filter(among(transaction, "id", accounts));
    Ok(banned.filter(BannedAt.is_not_null()).into_tuple().all(transaction).await?.into_iter().collect())
}

async fn add_to_standings(transaction: &DatabaseTransaction, Sums(sums): &Sums) -> Result<TallyChanges> {
    const ADDING: &str = "ON CONFLICT (account_id, board) DO UPDATE SET
        points = standings.points + excluded.points, wins = standings.wins + excluded.wins,
        draws = standings.draws + excluded.draws, losses = standings.losses + excluded.losses
        RETURNING account_id, board, points, wins, draws, losses";
    let rows = sums.iter().map(|((account, board), &added)| standing_row(*account, board.clone(), added));
    let mut changes = TallyChanges::default();
    for row in insert_all(transaction, rows.map(IntoActiveModel::into_active_model), ADDING).await? {
        let (account_id, board, points, wins, draws, losses) = row.try_get_many_by_index()?;
        let row = standing::Model { account_id, board, points, wins, draws, losses };
        changes.arrive(&row);
        if let Some(added) = sums.get(&(account_id, row.board.clone())).filter(|&&added| added != totals(&row)) {
            changes.leave(&standing::Model { points: points - added.points, wins: wins - added.wins, ..row });
        }
    }
    Ok(changes)
}

fn standing_row(account_id: i64, board: String, totals: Totals) -> standing::Model {
    let Totals { points, wins, draws, losses, .. } = totals;
    standing::Model { account_id, board, points, wins, draws, losses }
}

pub(crate) fn totals(row: &standing::Model) -> Totals {
    Totals::new(row.points, row.wins, row.draws, row.losses)
}
