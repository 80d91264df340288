//! Writing how matches ended, with their points. A group of them shares its statements.

use std::collections::{BTreeMap, HashMap};

use hoilang_common::{Game, Outcome, Totals};
use hoilang_core::{
    matches::{Ending, MatchEnd, SeatResult, Trace},
    millis,
};
use jiff::Timestamp;
use sea_orm::{
    ActiveModelTrait, ColumnTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, QueryFilter,
    sea_query::{Expr, OnConflict},
};

use super::{
    history, news,
    writing::{SORTS, add_events, close_where, event},
};
use crate::{
    daily,
    db::{
        Db, Result,
        entities::{ENDED, RUNNING, game_match, match_event, participant},
        parse, text,
    },
    ratings,
    standings::{Earning, award},
};

/// A running match's rows, changed to say how it ended.
struct Settled<'a> {
    end: &'a MatchEnd,
    row: game_match::Model,
    /// In seat order, and then any watching host.
    seats: Vec<participant::Model>,
}

/// A match that is no longer running is only read back.
pub(crate) async fn write_ends(db: &Db, transaction: &DatabaseTransaction, ends: &[&MatchEnd]) -> Result<Vec<Ending>> {
    if ends.is_empty() {
        return Ok(Vec::new());
    }
    let now = Timestamp::now();
    let settled = settle(transaction, ends, now).await?;
    let mut earnings = Vec::new();
    let mut rated = Vec::new();
    for Settled { end, row, seats } in settled.iter().filter(|settled| settled.row.ranked) {
        let game = parse(&row.game, "game")?;
        rated.extend(seats.as_array().filter(|_| game != Game::NhatThoc).map(|two| (game, two)));
        earnings.extend(seats.iter().zip(&end.results).filter_map(|(seat, result)| {
            Some(Earning { match_id: &end.id, game, account: seat.account_id?, totals: totals(result) })
        }));
    }
    award(db, transaction, &earnings, now).await?;
    ratings::rate(transaction, &rated, now.as_millisecond()).await?;
    write_results(transaction, &settled).await?;
    write_traces(transaction, &settled).await?;
    // Only the day's deal is raced alone.
    for Settled { end, seats, .. } in &settled {
        if let [alone] = &seats[..] {
            daily::set_time(transaction, &end.id, alone.time_ms).await?;
        }
    }
    close(transaction, &settled, now).await?;
    news::write(transaction, settled.iter().map(|settled| &settled.row), false).await?;

    let mut endings = Vec::new();
    for end in ends {
        endings.push(match settled.iter().find(|settled| settled.end.id == end.id) {
            Some(Settled { row, seats, .. }) => history::result(transaction, row, seats).await?,
            None => history::ending(transaction, &end.id).await?,
        });
    }
    Ok(endings)
}

/// Those that are still running, each once.
async fn settle<'a>(
    transaction: &DatabaseTransaction,
    ends: &[&'a MatchEnd],
    now: Timestamp,
) -> Result<Vec<Settled<'a>>> {
    let ids = || ends.iter().map(|end| &end.id);
    let rows = game_match::Entity::find().filter(game_match::Column::Id.is_in(ids())).all(transaction).await?;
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
    use participant::Column::{Audience, Id, LeftEarly, Moves, Outcome, Place, Points, Score, Side, TimeMs, Told};
    if !settled.is_empty() {
        let columns = [Outcome, Points, Score, TimeMs, Place, Side, Moves, LeftEarly, Told, Audience];
        let replacing = OnConflict::column(Id).update_columns(columns).to_owned();
        let seats = settled.iter().flat_map(|settled| &settled.seats);
        let rows = Vec::from_iter(seats.map(|seat| seat.clone().into_active_model().reset_all()));
        participant::Entity::insert_many(rows).on_conflict(replacing).exec_without_returning(transaction).await?;
    }
    Ok(())
}

async fn write_traces(transaction: &DatabaseTransaction, settled: &[Settled<'_>]) -> Result<()> {
    let mut events = Vec::new();
    for Settled { end, .. } in settled {
        match &end.trace {
            Trace::Sorts(sorts) => {
                let sorts = Vec::from_iter(sorts.iter().map(|sort| (sort.seat, sort.grain, millis(sort.after))));
                events.push(event(&end.id, 1, SORTS, &sorts)?);
            }
            // A move that was refused may have been stored all the same.
            &Trace::Entries(count) => {
                let entries = match_event::Entity::delete_many().filter(match_event::Column::MatchId.eq(&end.id));
                entries.filter(match_event::Column::Seq.gt(count as i64)).exec(transaction).await?;
            }
        }
    }
    add_events(transaction, events).await
}

/// One statement for each reason.
async fn close(transaction: &DatabaseTransaction, settled: &[Settled<'_>], now: Timestamp) -> Result<()> {
    let unbegun = Vec::from_iter(settled.iter().filter(|one| !one.end.began).map(|one| &one.end.id));
    if !unbegun.is_empty() {
        let unranked = game_match::Entity::update_many().col_expr(game_match::Column::Ranked, Expr::value(false));
        unranked.filter(game_match::Column::Id.is_in(unbegun)).exec(transaction).await?;
    }
    let mut by_reason = BTreeMap::new();
    for Settled { end, .. } in settled {
        by_reason.entry(text(end.reason)).or_insert((end.reason, Vec::new())).1.push(&end.id);
    }
    for (reason, ids) in by_reason.into_values() {
        close_where(transaction, game_match::Column::Id.is_in(ids), ENDED, reason, now.as_millisecond()).await?;
    }
    Ok(())
}

fn totals(result: &SeatResult) -> Totals {
    let count = |outcome: Outcome| i64::from(result.outcome == outcome);
    Totals::new(result.points.into(), count(Outcome::Win), count(Outcome::Draw), count(Outcome::Loss))
}
