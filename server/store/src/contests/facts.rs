//! Which match is each table's, and how it went.

use std::collections::{HashMap, HashSet};

use hoilang_core::{
    AccountId, TableId,
    contest::{Course, Finisher, TableFact},
    matches::MatchStart,
};
use sea_orm::{
    ActiveValue::Set, ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, FromQueryResult, QueryFilter,
};

use crate::db::{
    Parameters, Result,
    entities::{ENDED, RUNNING, SORTS, contest_match, match_event},
    insert_all, parse, parse_some,
};

/// One seat of one table's match.
#[derive(FromQueryResult)]
struct Seat {
    table_no: i32,
    attempt: i32,
    match_id: String,
    room: String,
    status: String,
    seat: i32,
    account_id: Option<i64>,
    outcome: Option<String>,
    time_ms: Option<i64>,
    score: Option<i32>,
    place: Option<i32>,
    left_early: bool,
}

impl Seat {
    fn is_unfinished_racer(&self) -> bool {
        self.place.is_some() && self.time_ms.is_none()
    }

    fn finisher(&self, last_sorts: &LastSorts) -> Result<Finisher> {
        let last_sort = last_sorts.get(&self.match_id).and_then(|seats| seats.get(&self.seat));
        Ok(Finisher {
            account: self.account_id.map(AccountId),
            outcome: parse_some(self.outcome.as_deref(), "outcome")?,
            time_ms: self.time_ms.map(i64::cast_unsigned),
            sorted: self.score.unwrap_or(0).unsigned_abs(),
            reached_ms: last_sort.copied().filter(|_| self.is_unfinished_racer()),
            left: self.left_early,
            place: self.place.unwrap_or(0).unsigned_abs(),
        })
    }
}

pub async fn of_round(transaction: &DatabaseTransaction, contest: i64, round: usize) -> Result<Vec<TableFact>> {
    let query = format!(
        "SELECT table_no, attempt, match_id, room, status, seat, account_id, outcome, time_ms, score, place, left_early
         FROM contest_matches JOIN participants USING (match_id) JOIN matches ON matches.id = match_id
         WHERE contest_id = {contest} AND round = {round} ORDER BY table_no, attempt, seat"
    );
    let seats = Seat::find_by_statement(Parameters::default().of(query, transaction)).all(transaction).await?;
    let last_sorts = last_sorts(transaction, &seats).await?;
    let fact = |seats: &[Seat]| {
        let Seat { table_no, attempt, match_id, room, status, .. } = &seats[0];
        let course = match status.as_str() {
            RUNNING => Course::Running(parse(room, "room code")?),
            ENDED => Course::Ended(seats.iter().map(|seat| seat.finisher(&last_sorts)).collect::<Result<_>>()?),
            _ => Course::Void,
        };
        let table = TableId { contest, round, table: *table_no as usize, attempt: attempt.cast_unsigned() };
        Ok(TableFact { table, match_id: match_id.clone(), course })
    };
    seats.chunk_by(|one, other| one.match_id == other.match_id).map(fact).collect()
}

/// By match and seat, the time of the last sort. It has only the races that someone did not finish.
type LastSorts = HashMap<String, HashMap<i32, u64>>;

async fn last_sorts(transaction: &DatabaseTransaction, seats: &[Seat]) -> Result<LastSorts> {
    use match_event::Column::{Kind, MatchId};
    let races = seats.iter().filter(|seat| seat.is_unfinished_racer()).map(|seat| &seat.match_id);
    let races = HashSet::<_>::from_iter(races);
    if races.is_empty() {
        return Ok(LastSorts::new());
    }
    let events = match_event::Entity::find().filter(MatchId.is_in(races)).filter(Kind.eq(SORTS));
    let last_of_each = |event: match_event::Model| {
        let sorts: Vec<(i32, usize, u64)> = serde_json::from_str(&event.data)?;
        Ok((event.match_id, sorts.into_iter().map(|(seat, _, ms)| (seat, ms)).collect()))
    };
    events.all(transaction).await?.into_iter().map(last_of_each).collect()
}

/// A second match for one try at a table breaks a unique index, and so never starts.
pub(crate) async fn write_tables(
    transaction: &DatabaseTransaction,
    starts: impl Iterator<Item = (&String, &MatchStart)>,
) -> Result<()> {
    let row = |(id, start): (&String, &MatchStart)| {
        start.table.map(|(table, room)| contest_match::ActiveModel {
            match_id: Set(id.clone()),
            contest_id: Set(table.contest),
            room: Set(room.to_string()),
            round: Set(table.round as i32),
            table_no: Set(table.table as i32),
            attempt: Set(table.attempt.cast_signed()),
        })
    };
    insert_all(transaction, starts.filter_map(row), "").await.map(drop)
}

/// For those of these matches that are a contest's.
pub(crate) async fn tables_of(
    connection: &impl ConnectionTrait,
    matches: impl Iterator<Item = &String>,
) -> Result<HashMap<String, TableId>> {
    let rows =
        contest_match::Entity::find().filter(contest_match::Column::MatchId.is_in(matches)).all(connection).await?;
    let table = |row: contest_match::Model| {
        let attempt = row.attempt.cast_unsigned();
        (
            row.match_id,
            TableId { contest: row.contest_id, round: row.round as usize, table: row.table_no as usize, attempt },
        )
    };
    Ok(rows.into_iter().map(table).collect())
}
