//! Writing matches: their start, their events, and who has been told how they ended.

use hoilang_common::{Reason, Unranked};
use hoilang_core::{
    AccountId,
    matches::{Entry, MatchStart, Opening},
    seats::{Entrant, is_between_people, is_private, people},
};
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, DbErr, EntityTrait, IntoActiveModel, QueryFilter, Set,
    sea_query::Expr,
};
use serde::Serialize;

use crate::{
    accounts::check_entrants,
    contests, daily,
    db::{
        Db, Result, StoreError, among,
        entities::{DEAL, ENTRY, ROOM, RUNNING, VOID, game_match, match_event, participant},
        insert_all, kind_text, now_ms, replacing, text,
    },
    standings::{Ranking, why_unranked},
};

pub(crate) struct Starting {
    pub id: String,
    pub start: MatchStart,
    pub ranking: Ranking,
}

impl Starting {
    pub fn everyone(&self) -> impl Iterator<Item = &Entrant> {
        self.start.entrants.iter().chain(&self.start.watching_host)
    }
}

/// Gives, for each match, any reason why the hall does not rank it.
pub(crate) async fn write_starts(
    db: &Db,
    transaction: &DatabaseTransaction,
    starts: &[&Starting],
) -> Result<Vec<Option<Unranked>>> {
    if starts.is_empty() {
        return Ok(Vec::new());
    }
    check_entrants(transaction, starts.iter().flat_map(|one| one.everyone()).collect()).await?;
    let rivals = |start: &MatchStart| people(&start.entrants).filter(|_| is_between_people(&start.entrants)).collect();
    let fields = Vec::from_iter(starts.iter().map(|one| (one.ranking, rivals(&one.start))));
    let reasons = why_unranked(db, transaction, &fields).await?;

    let mut rows = Vec::new();
    let mut seats = Vec::new();
    let mut events = Vec::new();
    for (Starting { id, start, .. }, unranked) in starts.iter().zip(&reasons) {
        rows.push(running_row(db, id, start, is_between_people(&start.entrants) && unranked.is_none())?);
        seats.extend(start.entrants.iter().zip(0..).map(|(entrant, seat)| seat_row(id, seat, entrant)));
        // A race with one person in it is that person's own.
        let host = start.watching_host.as_ref().filter(|_| people(&start.entrants).count() > 1);
        seats.extend(host.map(|host| seat_row(id, participant::WATCHING_HOST, host)));
        events.extend(opening_events(id, start)?);
    }
    insert_all(transaction, rows, "").await?;
    insert_all(transaction, seats, "").await?;
    contests::write_tables(transaction, starts.iter().map(|one| (&one.id, &one.start))).await?;
    let tries = starts
        .iter()
        .filter_map(|Starting { id, start, .. }| Some((people(&start.entrants).next()?, start.day.as_ref()?, id)));
    daily::write_tries(transaction, tries).await?;
    add_events(transaction, events).await.map(|()| reasons)
}

fn running_row(db: &Db, id: &str, start: &MatchStart, ranked: bool) -> Result<game_match::ActiveModel> {
    Ok(game_match::ActiveModel {
        id: Set(id.to_owned()),
        game: Set(text(start.game)),
        settings: Set(serde_json::to_string(&start.settings)?),
        ranked: Set(ranked),
        private: Set(is_private(&start.entrants)),
        status: Set(RUNNING.to_owned()),
        started_at: Set(now_ms()),
        epoch: Set(db.lease().map(|lease| lease.node.0)),
        listed: Set(start.resumable_in.map(|room| room.listed)),
        resumable: Set(start.resumable_in.is_some()),
        ..Default::default()
    })
}

fn seat_row(id: &str, seat: i32, entrant: &Entrant) -> participant::ActiveModel {
    participant::ActiveModel {
        match_id: Set(id.to_owned()),
        seat: Set(seat),
        account_id: Set(entrant.kind.account().map(|account| account.0)),
        name: Set(entrant.name.clone()),
        kind: Set(kind_text(entrant.kind.public()).to_owned()),
        computer: Set(entrant.kind.level().map(i32::from)),
        points: Set(0),
        left_early: Set(false),
        told: Set(false),
        audience: Set(participant::NOBODY),
        ..Default::default()
    }
}

fn opening_events(id: &str, start: &MatchStart) -> Result<Vec<match_event::Model>> {
    let mut events = Vec::new();
    if let Some(room) = start.resumable_in {
        events.push(event(id, 0, ROOM, &room.code)?);
    }
    match &start.opening {
        Opening::Deal(deal) => events.push(event(id, 0, DEAL, deal)?),
        Opening::Board(Some(position)) => events.push(entry_row(id, 1, position)?),
        Opening::Board(None) => {}
    }
    Ok(events)
}

pub(crate) fn entry_row(match_id: &str, number: usize, entry: &Entry) -> Result<match_event::Model> {
    event(match_id, number.try_into().map_err(|_| StoreError::Damaged("match"))?, ENTRY, entry)
}

pub(crate) async fn write_told(transaction: &DatabaseTransaction, told: Vec<(&str, AccountId)>) -> Result<()> {
    if !told.is_empty() {
        let pairs = told.iter().map(|(id, account)| format!("{id} {}", account.0));
        participant::Entity::update_many()
            .col_expr(participant::Column::Told, Expr::value(true))
            // It says nothing more than the pairs do, but an index can follow it.
            .filter(among(transaction, "match_id", told.iter().map(|&(id, _)| id)))
            .filter(among(transaction, "match_id || ' ' || account_id", pairs))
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

/// Voids those of the running matches that `which` picks.
pub(crate) async fn void_where(
    connection: &impl ConnectionTrait,
    which: Expr,
    reason: Reason,
) -> std::result::Result<(), DbErr> {
    game_match::Entity::update_many()
        .col_expr(game_match::Column::Status, Expr::value(VOID))
        .col_expr(game_match::Column::Reason, Expr::value(text(reason)))
        .col_expr(game_match::Column::EndedAt, Expr::value(now_ms()))
        .filter(game_match::Column::Status.eq(RUNNING))
        .filter(which)
        .exec(connection)
        .await?;
    Ok(())
}

pub(crate) fn event(match_id: &str, seq: i32, kind: &str, data: &impl Serialize) -> Result<match_event::Model> {
    Ok(match_event::Model {
        match_id: match_id.to_owned(),
        seq,
        kind: kind.to_owned(),
        data: serde_json::to_string(data)?,
    })
}

/// An event that was stored although its caller saw a failure is replaced by the next try.
pub(crate) async fn add_events(transaction: &DatabaseTransaction, events: Vec<match_event::Model>) -> Result<()> {
    let rows = events.into_iter().map(IntoActiveModel::into_active_model);
    insert_all(transaction, rows, &replacing("match_id, seq", "kind, data")).await.map(drop)
}
