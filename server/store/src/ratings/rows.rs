//! A rating as its columns hold it: in billionths, so that both databases and a backup keep it exactly.

use hoilang_common::{Game, Outcome};
use hoilang_core::Rating;
use sea_orm::{ConnectionTrait, DatabaseTransaction, QueryResult};

use crate::db::{ROWS_A_STATEMENT, Result, id_list, replacing, text};

/// The columns that both tables have.
pub const STATE: &str = "rating, deviation, volatility, games, rated_at";
const BILLION: f64 = 1e9;
const STATEMENTS_A_TRIP: usize = 10;

pub fn fixed(value: f64) -> i64 {
    (value * BILLION).round() as i64
}

pub fn whole_points(stored: i64) -> i32 {
    (stored as f64 / BILLION).round() as i32
}

/// From the [`STATE`] columns that begin at `first`. `None` if they are null.
pub fn read(row: &QueryResult, first: usize) -> Result<Option<Rating>> {
    let Some(rating) = row.try_get_by_index::<Option<i64>>(first)? else { return Ok(None) };
    let column = |nth: usize| row.try_get_by_index::<i64>(first + nth);
    Ok(Some(Rating {
        rating: rating as f64 / BILLION,
        deviation: column(1)? as f64 / BILLION,
        volatility: column(2)? as f64 / BILLION,
        games: column(3)? as u32,
        rated_at_ms: column(4)?,
    }))
}

fn values(rating: Rating) -> String {
    let [points, deviation, volatility] = [rating.rating, rating.deviation, rating.volatility].map(fixed);
    format!("{points}, {deviation}, {volatility}, {}, {}", rating.games, rating.rated_at_ms)
}

/// Rounded as they will be stored, so that a replay in memory gives what the games gave one by one.
/// A game that both players walked out of is a loss for each, and is rated as a draw.
pub fn after_game(before: [Rating; 2], first: Outcome, second: Option<&str>, ended_at: i64) -> [Rating; 2] {
    let outcome = if second == Some(first.into()) { Outcome::Draw } else { first };
    let stored = |value: f64| fixed(value) as f64 / BILLION;
    Rating::after_game(before, outcome, ended_at).map(|new| Rating {
        rating: stored(new.rating),
        deviation: stored(new.deviation),
        volatility: stored(new.volatility),
        ..new
    })
}

/// A row of `rating_changes`.
#[derive(Clone, Copy, PartialEq)]
pub struct Change {
    pub before: Rating,
    pub rating_after: i64,
}

impl Change {
    pub fn new(before: Rating, after: Rating) -> Self {
        Self { before, rating_after: fixed(after.rating) }
    }
}

#[derive(Default)]
pub struct Writes {
    /// These two are by the seat's id.
    pub changes: Vec<(i64, Change)>,
    pub undone: Vec<i64>,
    /// One with no games is deleted.
    pub ratings: Vec<(i64, Game, Rating)>,
}

impl Writes {
    pub fn count(&self) -> usize {
        self.changes.len() + self.undone.len() + self.ratings.len()
    }

    pub async fn store(self, transaction: &DatabaseTransaction) -> Result<()> {
        let replacing = |key: &str, own: &str| replacing(key, &format!("{STATE}, {own}"));
        let mut statements = Vec::new();
        for changes in self.changes.chunks(ROWS_A_STATEMENT) {
            let rows =
                changes.iter().map(|(seat, one)| format!("({seat}, {}, {})", values(one.before), one.rating_after));
            statements.push(format!(
                "INSERT INTO rating_changes (participant_id, {STATE}, rating_after) VALUES {} {}",
                Vec::from_iter(rows).join(", "),
                replacing("participant_id", "rating_after")
            ));
        }
        for seats in self.undone.chunks(ROWS_A_STATEMENT) {
            statements
                .push(format!("DELETE FROM rating_changes WHERE participant_id IN ({})", id_list(seats.to_vec())));
        }
        let (rated, unrated): (Vec<_>, Vec<_>) = self.ratings.into_iter().partition(|(.., rating)| rating.games > 0);
        for ratings in rated.chunks(ROWS_A_STATEMENT) {
            let row = |&(account, game, rating): &(i64, Game, Rating)| {
                format!("({account}, '{}', {}, {})", text(game), values(rating), rating.provisional_from_ms())
            };
            statements.push(format!(
                "INSERT INTO ratings (account_id, game, {STATE}, provisional_at) VALUES {} {}",
                Vec::from_iter(ratings.iter().map(row)).join(", "),
                replacing("account_id, game", "provisional_at")
            ));
        }
        for (account, game, _) in unrated {
            statements.push(format!("DELETE FROM ratings WHERE account_id = {account} AND game = '{}'", text(game)));
        }
        for statements in statements.chunks(STATEMENTS_A_TRIP) {
            transaction.execute_unprepared(&statements.join(";")).await?;
        }
        Ok(())
    }
}
