//! Writing how matches ended, with their points. A group of them shares its statements.

use std::collections::HashMap;

use hoilang_common::{Game, Outcome, Totals};
use hoilang_core::{
    matches::{Ending, MatchEnd, SeatResult, Trace},
    millis,
};
use jiff::Timestamp;
use sea_orm::{
    ColumnTrait, Condition, DatabaseTransaction, EntityTrait, IntoActiveModel, QueryFilter, QueryOrder, QuerySelect,
    sea_query::ExprTrait,
};

use super::{
    history, news,
    writing::{add_events, event},
};
use crate::{
    daily,
    db::{
        Db, Result, among,
        entities::{ENDED, RUNNING, SORTS, game_match, match_event, participant},
        insert_all, parse, replacing, text,
    },
    ratings,
    standings::{Earning, TallyChanges, award},
};

/// A running match's rows, changed to say how it ended.
struct Settled<'a> {
    end: &'a MatchEnd,
    row: game_match::Model,
    /// In seat order, and then any watching host.
    seats: Vec<participant::Model>,
}

/// Endings that are written but for the rows that all writers share, which are best held only just before the commit.
#[derive(Default)]
#[must_use]
pub(crate) struct Ended {
    endings: Vec<Ending>,
    tallies: TallyChanges,
    matches: Vec<game_match::Model>,
}

impl Ended {
    pub async fn publish(self, transaction: &DatabaseTransaction) -> Result<Vec<Ending>> {
        self.tallies.store(transaction).await?;
        news::write(transaction, self.matches.iter(), false).await?;
        Ok(self.endings)
    }
}

/// The caller has locked the players. A match that is no longer running is only read back.
pub(crate) async fn write_ends(db: &Db, transaction: &DatabaseTransaction, ends: &[&MatchEnd]) -> Result<Ended> {
    if ends.is_empty() {
        return Ok(Ended::default());
    }
    let now = Timestamp::now();
    let mut settled = settle(transaction, ends, now).await?;
    let mut earnings = Vec::new();
    let mut rated = Vec::new();
    for Settled { end, row, seats } in settled.iter_mut().filter(|settled| settled.row.ranked) {
        let game = parse(&row.game, "game")?;
        earnings.extend(seats.iter().zip(&end.results).filter_map(|(seat, result)| {
            Some(Earning { match_id: &end.id, game, account: seat.account_id?, totals: totals(result) })
        }));
        if let Some((seats, ended_at)) = seats.as_array().zip(row.ended_at.as_mut()).filter(|_| game != Game::NhatThoc)
        {
            rated.push(ratings::Rated { game, seats, ended_at });
        }
    }
    let tallies = award(db, transaction, &earnings, now).await?;
    ratings::rate(transaction, rated).await?;
    write_results(transaction, &settled).await?;
    write_traces(transaction, &settled).await?;
    // Only the day's deal is raced alone.
    let alone = settled.iter().filter(|settled| settled.seats.len() == 1);
    daily::set_times(transaction, alone.map(|settled| settled.end.id.as_str()).collect()).await?;

    let (matches, seats): (Vec<_>, Vec<_>) = settled.into_iter().map(|one| (one.row, one.seats)).unzip();
    let results = history::results(transaction, &matches, &seats.concat()).await?;
    let mut results: HashMap<_, _> = results.into_iter().map(|result| (result.id.clone(), result)).collect();
    let mut endings = Vec::new();
    for end in ends {
        endings.push(match results.remove(&end.id) {
            Some(result) => Ending::Result(result),
            None => history::ending(transaction, &end.id).await?,
        });
    }
    Ok(Ended { endings, tallies, matches })
}

/// Those that are still running, each once. Their rows are locked, so whoever else would end one finds it ended.
async fn settle<'a>(
    transaction: &DatabaseTransaction,
    ends: &[&'a MatchEnd],
    now: Timestamp,
) -> Result<Vec<Settled<'a>>> {
    let ids = || ends.iter().map(|end| &end.id);
    let rows = game_match::Entity::find().filter(among(transaction, "id", ids().map(String::as_str)));
    let rows = rows.order_by_asc(game_match::Column::Id).lock_exclusive().all(transaction).await?;
    let mut running: HashMap<String, game_match::Model> =
        rows.into_iter().filter(|row| row.status == RUNNING).map(|row| (row.id.clone(), row)).collect();
    let mut all_seats = history::seats_of(transaction, ids()).await?;
    let settle_one = |&end: &&'a MatchEnd| {
        let mut row = running.remove(&end.id)?;
        row.status = ENDED.to_owned();
        row.reason = Some(text(end.reason));
        row.ended_at = Some(now.as_millisecond());
        row.ranked &= end.began;
        let mut seats: Vec<_> = all_seats.extract_if(.., |seat| seat.match_id == end.id).collect();
        for (seat, result) in seats.iter_mut().zip(&end.results) {
            seat.outcome = Some(text(result.outcome));
            seat.score = result.score;
            seat.points = if row.ranked { result.points.cast_signed() } else { 0 };
            seat.time_ms = result.time.map(|time| millis(time).cast_signed());
            seat.place = result.place.map(u32::cast_signed);
            seat.side = result.played.map(|played| played.side.index() as i32);
            seat.moves = result.played.map(|played| played.moves.cast_signed());
            // Whoever left is not called back to hear of it.
            seat.left_early = result.left;
            seat.told = result.left;
        }
        for seat in &mut seats {
            seat.audience = if row.private { participant::OWNER } else { participant::ANYONE };
        }
        Some(Settled { end, row, seats })
    };
    Ok(ends.iter().filter_map(settle_one).collect())
}

async fn write_results(transaction: &DatabaseTransaction, settled: &[Settled<'_>]) -> Result<()> {
    let seats = settled.iter().flat_map(|settled| &settled.seats).map(|seat| seat.clone().into_active_model());
    let columns = "outcome, points, score, time_ms, place, side, moves, left_early, told, audience";
    insert_all(transaction, seats, &replacing("id", columns)).await?;
    let rows = settled.iter().map(|settled| settled.row.clone().into_active_model());
    insert_all(transaction, rows, &replacing("id", "status, reason, ended_at, ranked")).await.map(drop)
}

async fn write_traces(transaction: &DatabaseTransaction, settled: &[Settled<'_>]) -> Result<()> {
    use match_event::Column::{MatchId, Seq};
    let mut events = Vec::new();
    let mut strays = Condition::any();
    for Settled { end, .. } in settled {
        match &end.trace {
            Trace::Sorts(sorts) => {
                let sorts = Vec::from_iter(sorts.iter().map(|sort| (sort.seat, sort.grain, millis(sort.after))));
                events.push(event(&end.id, 1, SORTS, &sorts)?);
            }
            // A move that was refused may have been stored all the same.
            &Trace::Entries(count) => strays = strays.add(MatchId.eq(&end.id).and(Seq.gt(count as i64))),
        }
    }
    if !strays.is_empty() {
        match_event::Entity::delete_many().filter(strays).exec(transaction).await?;
    }
    add_events(transaction, events).await
}

fn totals(result: &SeatResult) -> Totals {
    let count = |outcome: Outcome| i64::from(result.outcome == outcome);
    Totals::new(result.points.into(), count(Outcome::Win), count(Outcome::Draw), count(Outcome::Loss))
}
