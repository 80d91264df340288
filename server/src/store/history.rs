//! Reading matches back: a result, a player's history, one whole record.

use std::{collections::HashMap, str::FromStr};

use hoilang_common::{
    Game,
    api::{Match, MatchPage, MatchRecord, Move},
    protocol::{Event, MatchResult, Placing, Reason, Voided},
};
use jiff::Timestamp;
use sea_orm::{ColumnTrait, Condition, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait};

use super::{
    Result, Store, StoreError,
    entities::{game_match, participant},
    matches::{DEAL, ENDED, SORTS, VOID},
    moderation::matches_of,
    moment,
    scribe::Job,
    unfinished,
};
use crate::{
    identity::{AccountId, Identity},
    journal::{Entry, Line},
    paging,
};

impl Store {
    /// How the account's latest match ended, unless the player is known to have heard.
    pub async fn untold_ending(&self, account: AccountId) -> Result<Option<Event>> {
        if untold_match(&self.readers, account).await?.is_none() {
            return Ok(None);
        }
        // The last socket's confirmation may still be queued.
        self.queue(Job::Nothing).await?;
        let Some(row) = untold_match(&self.readers, account).await? else { return Ok(None) };
        ending(&self.readers, &row.id.clone(), Some(row)).await.map(Some)
    }

    /// An account's ended matches, newest first, from just after a place that a cursor holds.
    pub async fn history(
        &self,
        account: AccountId,
        viewer: Option<AccountId>,
        before: Option<i64>,
        limit: usize,
    ) -> Result<MatchPage> {
        let mut rows = participant::Entity::find()
            .find_also_related(game_match::Entity)
            .filter(participant::Column::AccountId.eq(account.0))
            .filter(participant::seen_by(viewer == Some(account)))
            .apply_if(before, |rows, id| rows.filter(participant::Column::Id.lt(id)))
            .order_by_desc(participant::Column::Id)
            .limit(limit as u64 + 1)
            .all(&self.browsers)
            .await?;
        let next_cursor = paging::cut(&mut rows, limit).and_then(|(seat, _)| paging::cursor(&seat.id));
        let rows: Vec<game_match::Model> = rows.into_iter().filter_map(|(_, row)| row).collect();
        let seats = seats_of(&self.browsers, rows.iter().map(|row| &row.id)).await?;
        let matches = rows.iter().map(|row| summary(row, seats.iter().filter(|seat| seat.match_id == row.id)));
        Ok(MatchPage::new(matches.collect::<Result<_>>()?, next_cursor))
    }

    /// An ended match, if `viewer` may see it.
    pub async fn match_record(&self, id: &str, viewer: Option<AccountId>) -> Result<Option<MatchRecord>> {
        let Some(row) = find(&self.browsers, id).await?.filter(|row| row.status == ENDED) else { return Ok(None) };
        let seats = seats_of(&self.browsers, [&row.id]).await?;
        if row.private && !viewer.is_some_and(|viewer| seats.iter().any(|seat| seat.account_id == Some(viewer.0))) {
            return Ok(None);
        }
        let mut record = MatchRecord::new(summary(&row, &seats)?, None, Vec::new());
        let events = unfinished::events_of(&self.browsers, id).await?;
        record.moves = board_moves(unfinished::entries(&events)?);
        for event in events {
            match event.kind.as_str() {
                DEAL => record.deal = Some(serde_json::from_str(&event.data)?),
                SORTS => record.moves = sorts(&event.data)?,
                _ => {}
            }
        }
        Ok(Some(record))
    }

    /// The newest matches in any state, for an admin.
    pub async fn latest_matches(&self, of: Option<&Identity>, limit: u64) -> Result<Vec<MatchLine>> {
        let theirs = of.map(|who| game_match::Column::Id.in_subquery(matches_of(who)));
        let rows = game_match::Entity::find().filter(Condition::all().add_option(theirs));
        let rows = rows.order_by_desc(game_match::Column::Id).limit(limit).all(&self.readers).await?;
        let seats = seats_of(&self.browsers, rows.iter().map(|row| &row.id)).await?;
        let line = |row: game_match::Model| {
            let players = seats.iter().filter(|seat| seat.match_id == row.id);
            let players = players.map(|seat| (seat.name.clone(), seat.outcome.clone())).collect();
            Ok(MatchLine {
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

pub struct MatchLine {
    pub id: String,
    pub started_at: Timestamp,
    pub game: String,
    pub status: String,
    pub ranked: bool,
    /// Each with their outcome, once there is one.
    pub players: Vec<(String, Option<String>)>,
}

pub(super) async fn find(connection: &impl ConnectionTrait, id: &str) -> Result<Option<game_match::Model>> {
    // PostgreSQL refuses a NUL, which is in no id.
    if id.contains('\0') { Ok(None) } else { Ok(game_match::Entity::find_by_id(id).one(connection).await?) }
}

/// How a match that is over is announced. One that is gone was deleted with its only player.
pub(super) async fn ending(
    connection: &impl ConnectionTrait,
    id: &str,
    row: Option<game_match::Model>,
) -> Result<Event> {
    let reason = match row {
        Some(row) if row.status == VOID => parse_some(row.reason.as_deref(), "reason")?,
        Some(row) => return result(connection, &row, &seats_of(connection, [&row.id]).await?).await.map(Event::Result),
        None => Reason::Abandoned,
    };
    Ok(Event::Voided(Voided::new(id.to_owned(), reason)))
}

pub(super) async fn result(
    connection: &impl ConnectionTrait,
    row: &game_match::Model,
    seats: &[participant::Model],
) -> Result<MatchResult> {
    let Match { id, game, settings, reason, ranked, mut players, .. } = summary(row, seats)?;
    if let Some(grains) = settings.get("grains").and_then(|grains| grains.as_i64()) {
        let bests = best_times(connection, seats, grains, row.private).await?;
        for (player, seat) in players.iter_mut().zip(seats) {
            player.best_ms = seat.account_id.and_then(|account| bests.get(&account)).map(|ms| ms.cast_unsigned());
        }
    }
    Ok(MatchResult::new(id, game, settings, reason, ranked, players))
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

pub(super) async fn seats_of(
    connection: &impl ConnectionTrait,
    ids: impl IntoIterator<Item = &String>,
) -> Result<Vec<participant::Model>> {
    let seats = participant::Entity::find().filter(participant::Column::MatchId.is_in(ids));
    Ok(seats.order_by_asc(participant::Column::Seat).all(connection).await?)
}

/// These players' best times in earlier races of `grains`, by account. Only a private result tells of private races.
async fn best_times(
    connection: &impl ConnectionTrait,
    seats: &[participant::Model],
    grains: i64,
    is_private: bool,
) -> Result<HashMap<i64, i64>> {
    use participant::Column::{AccountId, Id, Score, TimeMs};
    let bests = participant::Entity::find()
        .select_only()
        .column(AccountId)
        .column_as(TimeMs.min(), "best")
        .filter(AccountId.is_in(seats.iter().filter_map(|seat| seat.account_id)))
        .apply_if(seats.first(), |query, first| query.filter(Id.lt(first.id)))
        .filter(TimeMs.is_not_null())
        .filter(Score.eq(grains))
        .filter(participant::seen_by(is_private))
        .group_by(AccountId);
    Ok(bests.into_tuple::<(i64, i64)>().all(connection).await?.into_iter().collect())
}

fn summary<'a>(row: &game_match::Model, seats: impl IntoIterator<Item = &'a participant::Model>) -> Result<Match> {
    let time = |ms: Option<i64>| moment(ms.ok_or(StoreError::Damaged("time"))?).map(|moment| moment.to_string());
    let mut summary = Match::new(
        row.id.clone(),
        parse(&row.game, "game")?,
        serde_json::from_str(&row.settings)?,
        row.ranked,
        parse_some(row.reason.as_deref(), "reason")?,
        time(Some(row.started_at))?,
        time(row.ended_at)?,
    );
    summary.players = seats.into_iter().map(|seat| placing(summary.game, seat)).collect::<Result<_>>()?;
    Ok(summary)
}

fn placing(game: Game, seat: &participant::Model) -> Result<Placing> {
    let outcome = parse_some(seat.outcome.as_deref(), "outcome")?;
    let mut placing = Placing::new(seat.name.clone(), outcome, seat.points.cast_unsigned());
    placing.left = seat.left_early;
    placing.computer = seat.computer.and_then(|level| level.try_into().ok());
    if game == Game::NhatThoc {
        placing.sorted = seat.score.map(i32::cast_unsigned);
    } else {
        placing.score = seat.score;
    }
    placing.time_ms = seat.time_ms.map(i64::cast_unsigned);
    Ok(placing)
}

fn board_moves(entries: Vec<Entry>) -> Vec<Move> {
    let mut line = Line::default();
    entries.into_iter().for_each(|entry| line.apply(entry));
    let played = |(ply, (text, &ms)): (usize, (&String, &u64))| {
        let mut played = Move::new(line.seat_at(ply), ms);
        played.text = Some(text.clone());
        played
    };
    line.moves.iter().zip(&line.times_ms).enumerate().map(played).collect()
}

fn sorts(data: &str) -> Result<Vec<Move>> {
    let sort = |(seat, grain, ms): (usize, usize, u64)| {
        let mut sort = Move::new(seat, ms);
        sort.grain = Some(grain);
        sort
    };
    Ok(serde_json::from_str::<Vec<_>>(data)?.into_iter().map(sort).collect())
}

pub(super) fn parse<T: FromStr>(text: &str, what: &'static str) -> Result<T> {
    parse_some(Some(text), what)
}

fn parse_some<T: FromStr>(text: Option<&str>, what: &'static str) -> Result<T> {
    text.and_then(|text| text.parse().ok()).ok_or(StoreError::Damaged(what))
}
