//! Ratings, which follow from the ranked board games in the order in which they ended.
//!
//! `ratings` has each player's present one. `rating_changes` has, for each seat of such a game, the rating that its
//! player came with and the one that they left with. So a void game is undone from that point on, and a game against
//! a deleted account keeps its worth.

mod list;
mod replay;
mod rows;

use std::collections::HashMap;

use hoilang_common::{Game, RatingChange};
use hoilang_core::{AccountId, Rating};
pub use list::{RatedRow, RatingStart};
pub(crate) use replay::{fill_in, redo_from};
use rows::{Change, Writes};
use sea_orm::{ConnectionTrait, DatabaseTransaction};

use crate::db::{Db, Parameters, Result, StoreError, entities::participant, now_ms, parse, parse_some, text};

const RECENT: usize = 100;
/// How far apart the clocks of a hall's nodes may be.
const CLOCK_SKEW_MS: i64 = 60_000;

/// A ranked board game that has just ended.
pub(crate) struct Rated<'a> {
    pub game: Game,
    /// With their outcomes.
    pub seats: &'a [participant::Model; 2],
    /// It is put after either player's last game, since a replay goes by it.
    pub ended_at: &'a mut i64,
}

#[derive(Clone)]
pub struct Ratings {
    pub(crate) db: Db,
}

impl Ratings {
    /// For those among `accounts` who have any.
    pub async fn of(&self, accounts: &[AccountId]) -> Result<HashMap<AccountId, hoilang_common::Ratings>> {
        let mut ratings = HashMap::<_, hoilang_common::Ratings>::new();
        if accounts.is_empty() {
            return Ok(ratings);
        }
        for ((account, game), rating) in present(&self.db.readers, accounts.iter().map(|account| account.0)).await? {
            ratings.entry(AccountId(account)).or_default().insert(text(game), rating.shown_at(now_ms()));
        }
        Ok(ratings)
    }

    /// A newcomer's, if the player has none.
    pub async fn in_game(&self, account: AccountId, game: Game) -> Result<hoilang_common::Rating> {
        let own = present(&self.db.readers, [account.0]).await?.remove(&(account.0, game));
        Ok(own.unwrap_or(Rating::NEWCOMER).shown_at(now_ms()))
    }

    /// The rating after each of the player's last games, oldest first.
    pub async fn recent(&self, account: AccountId, game: Game) -> Result<Vec<i32>> {
        let mut parameters = Parameters::default();
        let query = format!(
            "SELECT rating_after FROM participants JOIN rating_changes ON participant_id = participants.id
             WHERE account_id = {} AND {} AND (SELECT game FROM matches WHERE matches.id = match_id) = {}
             ORDER BY participants.id DESC LIMIT {RECENT}",
            parameters.add(account.0),
            format_args!("audience > {}", participant::OWNER),
            parameters.add(text(game)),
        );
        let found = self.db.browsers.query_all_raw(parameters.of(query, &self.db.browsers)).await?;
        found.iter().rev().map(|row| Ok(rows::whole_points(row.try_get_by_index(0)?))).collect()
    }
}

pub(crate) async fn present(
    connection: &impl ConnectionTrait,
    accounts: impl IntoIterator<Item = i64>,
) -> Result<HashMap<(i64, Game), Rating>> {
    let mut parameters = Parameters::default();
    let theirs = parameters.among(connection, "account_id", accounts);
    let query = format!("SELECT account_id, game, {} FROM ratings WHERE {theirs}", rows::STATE);
    let mut ratings = HashMap::new();
    for row in connection.query_all_raw(parameters.of(query, connection)).await? {
        let (account, game): (i64, String) = row.try_get_many_by_index()?;
        ratings.insert((account, parse(&game, "game")?), rows::read(&row, 2)?.ok_or(StoreError::Damaged("rating"))?);
    }
    Ok(ratings)
}

/// By the seat's id, for those of these seats that were rated.
pub(crate) async fn changes_at(
    connection: &impl ConnectionTrait,
    seats: &[participant::Model],
) -> Result<HashMap<i64, RatingChange>> {
    let at_boards = Vec::from_iter(seats.iter().filter(|seat| seat.place.is_none()).map(|seat| seat.id));
    let mut changes = HashMap::new();
    if !at_boards.is_empty() {
        let mut parameters = Parameters::default();
        let theirs = parameters.among(connection, "participant_id", at_boards);
        let query = format!("SELECT participant_id, rating, rating_after FROM rating_changes WHERE {theirs}");
        for row in connection.query_all_raw(parameters.of(query, connection)).await? {
            let (seat, before, after) = row.try_get_many_by_index()?;
            changes.insert(seat, RatingChange { before: rows::whole_points(before), after: rows::whole_points(after) });
        }
    }
    Ok(changes)
}

pub(crate) async fn rate(transaction: &DatabaseTransaction, games: Vec<Rated<'_>>) -> Result<()> {
    if games.is_empty() {
        return Ok(());
    }
    let accounts = games.iter().flat_map(|rated| rated.seats.iter().filter_map(|seat| seat.account_id));
    let known = present(transaction, Vec::from_iter(accounts)).await?;
    let mut changed = HashMap::new();
    let mut writes = Writes::default();
    for Rated { game, seats, ended_at } in games {
        let before = seats.each_ref().map(|seat| {
            let own = seat.account_id.and_then(|account| changed.get(&(account, game)).or(known.get(&(account, game))));
            own.copied().unwrap_or(Rating::NEWCOMER)
        });
        let latest = *ended_at + CLOCK_SKEW_MS;
        let earliest = before.iter().map(|rating| rating.rated_at_ms + 1).filter(|&time| time < latest);
        *ended_at = earliest.fold(*ended_at, i64::max);

        let outcome = parse_some(seats[0].outcome.as_deref(), "outcome")?;
        let after = rows::after_game(before, outcome, seats[1].outcome.as_deref(), *ended_at);
        for ((seat, before), after) in seats.iter().zip(before).zip(after) {
            writes.changes.push((seat.id, Change::new(before, after)));
            changed.extend(seat.account_id.map(|account| ((account, game), after)));
        }
    }
    writes.ratings.extend(changed.into_iter().map(|((account, game), rating)| (account, game, rating)));
    writes.store(transaction).await
}
