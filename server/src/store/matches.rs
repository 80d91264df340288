//! Writing matches: their start, their end with its points, and who has been told.

use hoilang_common::{
    Outcome,
    api::Totals,
    protocol::{Event, Reason, Unranked},
};
use jiff::Timestamp;
use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, DatabaseTransaction, DbErr, EntityTrait, IntoActiveModel,
    QueryFilter, Set,
    sea_query::{Expr, OnConflict},
};
use serde::Serialize;

use super::{
    Ranking, Result, Store, StoreError,
    entities::{game_match, match_event, participant},
    history, moderation, now_ms,
    scribe::Job,
};
use crate::{
    identity::AccountId,
    record::{Fate, MatchEnd, MatchStart, Opening, Trace, is_between_people, is_private, millis, people},
};

pub(super) const RUNNING: &str = "running";
pub(super) const ENDED: &str = "ended";
pub(super) const VOID: &str = "void";

/// The event that holds a race's deal.
pub(super) const DEAL: &str = "deal";
/// The event that holds all of a race's sorts, each as `[seat, grain, milliseconds]`.
pub(super) const SORTS: &str = "sorts";
/// The event that holds a board game's room code.
pub(super) const ROOM: &str = "room";
/// An event that holds one entry of a board game's journal.
pub(super) const ENTRY: &str = "entry";

impl Store {
    /// Stores a match as running. Gives any reason why the hall does not rank it although it is between people.
    pub async fn start_match(&self, id: &str, start: MatchStart, ranking: Ranking) -> Result<Option<Unranked>> {
        Ok(self.queue(Job::Start { id: id.to_owned(), start: start.into(), ranking }).await?.unranked)
    }

    /// Stores a result and its points in one transaction, and gives the event that announces it.
    /// A match that is no longer running is only read back.
    pub async fn end_match(&self, end: MatchEnd) -> Result<Event> {
        self.queue(Job::End(end)).await?.ending.ok_or(StoreError::Damaged("match"))
    }

    pub async fn mark_told(&self, match_id: &str, account: AccountId) -> Result<()> {
        self.queue(Job::Told { id: match_id.to_owned(), account }).await.map(drop)
    }

    /// Ends a match with no result if it is still running, and gives the event that says how it ended.
    /// Its players hear so at their next `hello`, unless `told`.
    pub async fn void_match(&self, id: &str, reason: Reason, told: bool) -> Result<Event> {
        self.write(async |transaction| {
            void_where(transaction, game_match::Column::Id.eq(id), reason).await?;
            set_told(transaction, id, told).await?;
            history::ending(transaction, id, history::find(transaction, id).await?).await
        })
        .await
    }

    pub(super) async fn write_start(
        &self,
        transaction: &DatabaseTransaction,
        id: &str,
        start: &MatchStart,
        ranking: Ranking,
    ) -> Result<Option<Unranked>> {
        moderation::check_entrants(transaction, &start.entrants).await?;
        let (between_people, people) = (is_between_people(&start.entrants), Vec::from_iter(people(&start.entrants)));
        let unranked = if between_people { self.unranked_on(transaction, ranking, &people).await? } else { None };
        let row = game_match::ActiveModel {
            id: Set(id.to_owned()),
            game: Set(text(start.game)),
            settings: Set(serde_json::to_string(&start.settings)?),
            ranked: Set(between_people && unranked.is_none()),
            private: Set(is_private(&start.entrants)),
            status: Set(RUNNING.to_owned()),
            started_at: Set(now_ms()),
            epoch: Set(self.lease().map(|lease| lease.node.0)),
            listed: Set(if let Opening::Board { listed, .. } = start.opening { Some(listed) } else { None }),
            ..Default::default()
        };
        let seats = start.entrants.iter().zip(0..).map(|(entrant, seat)| participant::ActiveModel {
            match_id: Set(id.to_owned()),
            seat: Set(seat),
            account_id: Set(entrant.who.account().map(|account| account.0)),
            name: Set(entrant.name.clone()),
            computer: Set(entrant.who.computer().map(i32::from)),
            points: Set(0),
            left_early: Set(false),
            told: Set(false),
            ..Default::default()
        });
        let events = match &start.opening {
            Opening::Deal(deal) => vec![event(id, 0, DEAL, deal)?],
            Opening::Board { code, position: None, .. } => vec![event(id, 0, ROOM, code)?],
            Opening::Board { code, position: Some(position), .. } => {
                vec![event(id, 0, ROOM, code)?, event(id, 1, ENTRY, position)?]
            }
        };
        game_match::Entity::insert(row).exec_without_returning(transaction).await?;
        participant::Entity::insert_many(seats).exec_without_returning(transaction).await?;
        add_events(transaction, events).await.map(|()| unranked)
    }

    pub(super) async fn write_end(&self, transaction: &DatabaseTransaction, end: &MatchEnd) -> Result<Event> {
        let mut row = match history::find(transaction, &end.id).await? {
            Some(row) if row.status == RUNNING => row,
            other => return history::ending(transaction, &end.id, other).await,
        };
        let (now, mut seats) = (Timestamp::now(), history::seats_of(transaction, [&end.id]).await?);
        let mut earned = Vec::new();
        for (seat, fate) in seats.iter_mut().zip(&end.fates) {
            earned.extend(seat.account_id.filter(|_| row.ranked).map(|account| (account, totals(fate))));
            (seat.outcome, seat.score) = (Some(text(fate.outcome)), fate.score);
            seat.points = if row.ranked { fate.points.cast_signed() } else { 0 };
            seat.time_ms = fate.time.map(|time| millis(time).cast_signed());
            // Whoever left knows that they lost.
            (seat.left_early, seat.told) = (fate.left, fate.left);
        }
        if !earned.is_empty() {
            self.award(transaction, (&end.id, history::parse(&row.game, "game")?), &earned, now).await?;
        }
        write_fates(transaction, &seats).await?;
        write_trace(transaction, end).await?;

        (row.status, row.reason, row.ended_at) = (ENDED.to_owned(), Some(text(end.reason)), Some(now.as_millisecond()));
        close_where(transaction, game_match::Column::Id.eq(&end.id), ENDED, end.reason, now.as_millisecond()).await?;
        history::result(transaction, &row, &seats).await.map(Event::Result)
    }
}

/// One statement for all the seats.
async fn write_fates(transaction: &DatabaseTransaction, seats: &[participant::Model]) -> Result<()> {
    use participant::Column::{Id, LeftEarly, Outcome, Points, Score, TimeMs, Told};
    let replacing = OnConflict::column(Id).update_columns([Outcome, Points, Score, TimeMs, LeftEarly, Told]).to_owned();
    let rows = seats.iter().map(|seat| seat.clone().into_active_model().reset_all());
    participant::Entity::insert_many(rows).on_conflict(replacing).exec_without_returning(transaction).await?;
    Ok(())
}

async fn write_trace(transaction: &DatabaseTransaction, end: &MatchEnd) -> Result<()> {
    match &end.trace {
        Trace::Sorts(sorts) => {
            let sorts = Vec::from_iter(sorts.iter().map(|sort| (sort.seat, sort.grain, millis(sort.after))));
            add_events(transaction, vec![event(&end.id, 1, SORTS, &sorts)?]).await
        }
        // A move that was refused may have been stored all the same.
        &Trace::Entries(count) => {
            let events = match_event::Entity::delete_many().filter(match_event::Column::MatchId.eq(&end.id));
            Ok(events.filter(match_event::Column::Seq.gt(count as i64)).exec(transaction).await.map(drop)?)
        }
    }
}

pub(super) async fn write_told(transaction: &DatabaseTransaction, mut told: Vec<(&str, AccountId)>) -> Result<()> {
    told.sort_unstable_by_key(|&(id, _)| id);
    for of_one_match in told.chunk_by(|a, b| a.0 == b.0) {
        participant::Entity::update_many()
            .col_expr(participant::Column::Told, Expr::value(true))
            .filter(participant::Column::MatchId.eq(of_one_match[0].0))
            .filter(participant::Column::AccountId.is_in(of_one_match.iter().map(|(_, account)| account.0)))
            .exec(transaction)
            .await?;
    }
    Ok(())
}

pub(super) async fn set_told(transaction: &DatabaseTransaction, match_id: &str, told: bool) -> Result<()> {
    participant::Entity::update_many()
        .col_expr(participant::Column::Told, Expr::value(told))
        .filter(participant::Column::MatchId.eq(match_id))
        .exec(transaction)
        .await?;
    Ok(())
}

pub(super) async fn void_where(
    connection: &impl ConnectionTrait,
    which: Expr,
    reason: Reason,
) -> std::result::Result<(), DbErr> {
    close_where(connection, which, VOID, reason, now_ms()).await
}

/// Closes those of the running matches that `which` picks.
async fn close_where(
    connection: &impl ConnectionTrait,
    which: Expr,
    status: &str,
    reason: Reason,
    at: i64,
) -> std::result::Result<(), DbErr> {
    game_match::Entity::update_many()
        .col_expr(game_match::Column::Status, Expr::value(status))
        .col_expr(game_match::Column::Reason, Expr::value(text(reason)))
        .col_expr(game_match::Column::EndedAt, Expr::value(at))
        .filter(game_match::Column::Status.eq(RUNNING))
        .filter(which)
        .exec(connection)
        .await?;
    Ok(())
}

pub(super) fn event(match_id: &str, seq: i32, kind: &str, data: &impl Serialize) -> Result<match_event::Model> {
    Ok(match_event::Model {
        match_id: match_id.to_owned(),
        seq,
        kind: kind.to_owned(),
        data: serde_json::to_string(data)?,
    })
}

/// An event that was stored although its caller saw a failure is replaced by the next try.
pub(super) async fn add_events(transaction: &DatabaseTransaction, events: Vec<match_event::Model>) -> Result<()> {
    use match_event::Column::{Data, Kind, MatchId, Seq};
    if !events.is_empty() {
        let replacing = OnConflict::columns([MatchId, Seq]).update_columns([Kind, Data]).to_owned();
        let rows = events.into_iter().map(|event| event.into_active_model().reset_all());
        match_event::Entity::insert_many(rows).on_conflict(replacing).exec_without_returning(transaction).await?;
    }
    Ok(())
}

fn totals(fate: &Fate) -> Totals {
    let count = |outcome: Outcome| i64::from(fate.outcome == outcome);
    Totals::new(fate.points.into(), count(Outcome::Win), count(Outcome::Draw), count(Outcome::Loss))
}

/// A game, outcome or reason, stored as it is written on the wire.
pub(super) fn text(value: impl Into<&'static str>) -> String {
    value.into().to_owned()
}
