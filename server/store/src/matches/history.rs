//! Reading matches back: a result, a player's history, one whole record.

use std::{collections::HashMap, time::Duration};

use hoilang_common::{Game, Outcome, RatingChange, Reason, rules::Side};
use hoilang_core::{
    AccountId, Identity,
    matches::{Ending, Played, Sorted, StoredMatch, StoredPlay, StoredSeat, WholeMatch},
    paging,
};
use jiff::Timestamp;
use sea_orm::{
    ColumnTrait, Condition, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait,
    sea_query::Expr,
};

use super::{Matches, unfinished};
use crate::{
    accounts::matches_of,
    db::{
        Parameters, Result, StoreError, among,
        entities::{DEAL, ENDED, SORTS, VOID, game_match, match_event, participant},
        kind_of, moment, parse, parse_some, text,
    },
    ratings,
};

#[derive(Clone, Copy, Default)]
pub struct HistoryFilter {
    pub game: Option<Game>,
    pub outcome: Option<Outcome>,
    /// Someone else who played.
    pub against: Option<AccountId>,
    /// Also the races that the account ran without being in them.
    pub with_hosted: bool,
}

/// Newest first.
pub struct HistoryPage {
    pub matches: Vec<StoredMatch>,
    /// What to give as `before` for the next page, if there is one.
    pub next: Option<i64>,
}

impl Matches {
    /// The account's latest match, if it is over and the player is not known to have heard.
    pub(crate) async fn untold(&self, account: AccountId) -> Result<Option<String>> {
        Ok(untold_match(&self.db.readers, account).await?.map(|row| row.id))
    }

    pub(crate) async fn ending(&self, id: &str) -> Result<Ending> {
        ending(&self.db.readers, id).await
    }

    /// An account's ended matches that `viewer` may see.
    pub async fn history(
        &self,
        account: AccountId,
        viewer: Option<AccountId>,
        filter: HistoryFilter,
        before: Option<i64>,
        limit: usize,
    ) -> Result<HistoryPage> {
        let mut rows = participant::Entity::find()
            .find_also_related(game_match::Entity)
            .filter(participant::Column::AccountId.eq(account.0))
            .filter(participant::seen_by(viewer == Some(account)))
            .apply_if(filter.game, |rows, game| rows.filter(game_match::Column::Game.eq(text(game))))
            .apply_if(filter.outcome, |rows, outcome| rows.filter(participant::Column::Outcome.eq(text(outcome))))
            .apply_if((!filter.with_hosted).then_some(participant::WATCHING_HOST), |rows, host| {
                rows.filter(participant::Column::Seat.ne(host))
            })
            .apply_if(filter.against, |rows, AccountId(other)| {
                rows.filter(Expr::cust(format!(
                    "EXISTS (SELECT 1 FROM participants AS rival WHERE rival.match_id = participants.match_id
                     AND rival.account_id = {other} AND rival.seat >= 0 AND rival.id <> participants.id)"
                )))
            })
            .apply_if(before, |rows, id| rows.filter(participant::Column::Id.lt(id)))
            .order_by_desc(participant::Column::Id)
            .limit(limit as u64 + 1)
            .all(&self.db.browsers)
            .await?;
        let next = paging::cut(&mut rows, limit).map(|(seat, _)| seat.id);
        let rows = Vec::from_iter(rows.into_iter().filter_map(|(_, row)| row));
        Ok(HistoryPage { matches: self.summaries(&rows).await?, next })
    }

    /// Of matches that have ended.
    pub(super) async fn summaries(&self, rows: &[game_match::Model]) -> Result<Vec<StoredMatch>> {
        let seats = seats_of(&self.db.browsers, rows.iter().map(|row| &row.id)).await?;
        let changes = ratings::changes_at(&self.db.browsers, &seats).await?;
        rows.iter().map(|row| summary(row, seats.iter().filter(|seat| seat.match_id == row.id), &changes)).collect()
    }

    /// An ended match with its moves, if `viewer` may see it.
    pub async fn whole(&self, id: &str, viewer: Option<AccountId>) -> Result<Option<WholeMatch>> {
        let Some(row) = find(&self.db.browsers, id).await?.filter(|row| row.status == ENDED) else { return Ok(None) };
        let seats = seats_of(&self.db.browsers, [&row.id]).await?;
        if row.private && !viewer.is_some_and(|viewer| seats.iter().any(|seat| seat.account_id == Some(viewer.0))) {
            return Ok(None);
        }
        let events = unfinished::events_of(&self.db.browsers, id).await?;
        let changes = ratings::changes_at(&self.db.browsers, &seats).await?;
        Ok(Some(WholeMatch { summary: summary(&row, &seats, &changes)?, play: play(&events)? }))
    }

    /// The newest matches in any state, for an admin.
    pub async fn latest(&self, of: Option<&Identity>, limit: u64) -> Result<Vec<MatchOverview>> {
        let theirs = of.map(|who| game_match::Column::Id.in_subquery(matches_of(who)));
        let rows = game_match::Entity::find().filter(Condition::all().add_option(theirs));
        let rows = rows.order_by_desc(game_match::Column::Id).limit(limit).all(&self.db.readers).await?;
        let seats = seats_of(&self.db.browsers, rows.iter().map(|row| &row.id)).await?;
        let line = |row: game_match::Model| {
            let players =
                seats.iter().filter(|seat| seat.match_id == row.id && seat.seat != participant::WATCHING_HOST);
            let players = players.map(|seat| (seat.name.clone(), seat.outcome.clone())).collect();
            Ok(MatchOverview {
                started_at: moment(row.started_at)?,
                id: row.id,
                game: row.game,
                status: row.status,
                ranked: row.ranked,
                players,
            })
        };
        rows.into_iter().map(line).collect()
    }
}

pub struct MatchOverview {
    pub id: String,
    pub started_at: Timestamp,
    pub game: String,
    pub status: String,
    pub ranked: bool,
    /// Each with their outcome, once there is one.
    pub players: Vec<(String, Option<String>)>,
}

pub(crate) async fn find(connection: &impl ConnectionTrait, id: &str) -> Result<Option<game_match::Model>> {
    // PostgreSQL refuses a NUL, which is in no id.
    if id.contains('\0') { Ok(None) } else { Ok(game_match::Entity::find_by_id(id).one(connection).await?) }
}

/// Of a match that is over. One that is gone was deleted with its only player.
pub(crate) async fn ending(connection: &impl ConnectionTrait, id: &str) -> Result<Ending> {
    let reason = match find(connection, id).await? {
        Some(row) if row.status == VOID => parse_some(row.reason.as_deref(), "reason")?,
        Some(row) => {
            let seats = seats_of(connection, [&row.id]).await?;
            return results(connection, &[row], &seats)
                .await?
                .pop()
                .map(Ending::Result)
                .ok_or(StoreError::Damaged("match"));
        }
        None => Reason::Abandoned,
    };
    Ok(Ending::Void { id: id.to_owned(), reason })
}

/// As the players are told them, with their earlier best times.
pub(crate) async fn results(
    connection: &impl ConnectionTrait,
    rows: &[game_match::Model],
    seats: &[participant::Model],
) -> Result<Vec<StoredMatch>> {
    let changes = ratings::changes_at(connection, seats).await?;
    let seats_in = |id: String| seats.iter().filter(move |seat| seat.match_id == id);
    let mut results = Vec::new();
    let mut racers = Vec::new();
    for row in rows {
        let result = summary(row, seats_in(row.id.clone()), &changes)?;
        if let Some(grains) = result.settings.get("grains").and_then(|grains| grains.as_i64()) {
            // Only a private result tells of private races.
            let hidden = if row.private { participant::NOBODY } else { participant::OWNER };
            racers.extend(
                seats_in(row.id.clone()).filter_map(|seat| Some([seat.id, seat.account_id?, grains, hidden.into()])),
            );
        }
        results.push(result);
    }
    let bests = best_times(connection, &racers).await?;
    for result in &mut results {
        for (player, seat) in result.seats.iter_mut().zip(seats_in(result.id.clone())) {
            player.best_ms = bests.get(&seat.id).copied();
        }
    }
    Ok(results)
}

async fn untold_match(connection: &impl ConnectionTrait, account: AccountId) -> Result<Option<game_match::Model>> {
    let latest = participant::Entity::find()
        .find_also_related(game_match::Entity)
        .filter(participant::Column::AccountId.eq(account.0))
        .order_by_desc(participant::Column::Id)
        .one(connection)
        .await?;
    let untold = latest.filter(|(seat, _)| !seat.told).and_then(|(_, row)| row);
    Ok(untold.filter(|row| row.ended_at.is_some()))
}

/// In seat order, and then the watching hosts.
pub(crate) async fn seats_of(
    connection: &impl ConnectionTrait,
    ids: impl IntoIterator<Item = &String>,
) -> Result<Vec<participant::Model>> {
    let seats = participant::Entity::find().filter(among(connection, "match_id", ids.into_iter().map(String::as_str)));
    let mut seats = seats.all(connection).await?;
    seats.sort_by_key(|row| (row.seat == participant::WATCHING_HOST, row.seat));
    Ok(seats)
}

/// By seat, the best time in earlier races. Each racer is a seat, its account, the grains, and the audience to pass over.
async fn best_times(connection: &impl ConnectionTrait, racers: &[[i64; 4]]) -> Result<HashMap<i64, u64>> {
    let mut bests = HashMap::new();
    if racers.is_empty() {
        return Ok(bests);
    }
    let [seat, account, grains, hidden] = [0, 1, 2, 3].map(|nth| format!("CAST(value ->> {nth} AS bigint)"));
    let mut parameters = Parameters::default();
    // The sum keeps the planner to the index of finishes.
    let query = format!(
        "SELECT {seat}, (
            SELECT MIN(time_ms) FROM participants WHERE account_id = {account} AND score = {grains}
            AND time_ms IS NOT NULL AND audience > {hidden} AND participants.id + 0 < {seat}
        ) FROM {}",
        parameters.table(connection, &racers)?
    );
    for row in connection.query_all_raw(parameters.of(query, connection)).await? {
        let (seat, best): (i64, Option<i64>) = row.try_get_many_by_index()?;
        bests.extend(best.map(|ms| (seat, ms.cast_unsigned())));
    }
    Ok(bests)
}

fn summary<'a>(
    row: &game_match::Model,
    seats: impl IntoIterator<Item = &'a participant::Model>,
    changes: &HashMap<i64, RatingChange>,
) -> Result<StoredMatch> {
    let (hosts, seats): (Vec<_>, Vec<_>) = seats.into_iter().partition(|row| row.seat == participant::WATCHING_HOST);
    Ok(StoredMatch {
        host: hosts.first().map(|host| host.name.clone()),
        id: row.id.clone(),
        game: parse(&row.game, "game")?,
        settings: serde_json::from_str(&row.settings)?,
        ranked: row.ranked,
        reason: parse_some(row.reason.as_deref(), "reason")?,
        started_at: moment(row.started_at)?,
        ended_at: moment(row.ended_at.ok_or(StoreError::Damaged("time"))?)?,
        seats: seats
            .into_iter()
            .map(|seat| stored_seat(seat, changes.get(&seat.id).copied()))
            .collect::<Result<_>>()?,
    })
}

fn stored_seat(seat: &participant::Model, rating: Option<RatingChange>) -> Result<StoredSeat> {
    Ok(StoredSeat {
        account: seat.account_id.map(AccountId),
        name: seat.name.clone(),
        kind: kind_of(seat)?,
        outcome: parse_some(seat.outcome.as_deref(), "outcome")?,
        points: seat.points.cast_unsigned(),
        left: seat.left_early,
        score: seat.score,
        played: seat
            .side
            .zip(seat.moves)
            .map(|(side, moves)| Played { side: Side::at(side.unsigned_abs() as usize), moves: moves.cast_unsigned() }),
        time_ms: seat.time_ms.map(i64::cast_unsigned),
        place: seat.place.map(i32::cast_unsigned),
        best_ms: None,
        rating,
    })
}

fn play(events: &[match_event::Model]) -> Result<StoredPlay> {
    let data = |kind: &str| events.iter().find(|event| event.kind == kind).map(|event| event.data.as_str());
    let Some(deal) = data(DEAL) else { return Ok(StoredPlay::Board(unfinished::entries(events)?)) };
    let sorts: Vec<(usize, usize, u64)> = serde_json::from_str(data(SORTS).unwrap_or("[]"))?;
    let sorts = sorts.into_iter().map(|(seat, grain, ms)| Sorted { seat, grain, after: Duration::from_millis(ms) });
    Ok(StoredPlay::Race { deal: serde_json::from_str(deal)?, sorts: sorts.collect() })
}
