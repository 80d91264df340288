//! Writing matches: their start, their events, and who has been told how they ended.

use std::collections::BTreeSet;

use hoilang_common::protocol::{Event, Reason, Unranked};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, DatabaseTransaction, DbErr, EntityTrait, IntoActiveModel,
    QueryFilter, Set,
    sea_query::{Expr, ExprTrait, OnConflict},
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
    record::{Entrant, MatchEnd, MatchStart, Opening, is_between_people, is_private, people},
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

pub(super) struct Starting {
    id: String,
    start: MatchStart,
    ranking: Ranking,
}

impl Store {
    /// Stores a match as running. Gives any reason why the hall does not rank it although it is between people.
    pub async fn start_match(&self, id: &str, start: MatchStart, ranking: Ranking) -> Result<Option<Unranked>> {
        Ok(self.queue(Job::Start(Starting { id: id.to_owned(), start, ranking }.into())).await?.unranked)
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

    /// Gives, for each match, any reason why the hall does not rank it.
    pub(super) async fn write_starts(
        &self,
        transaction: &DatabaseTransaction,
        starts: &[&Starting],
    ) -> Result<Vec<Option<Unranked>>> {
        if starts.is_empty() {
            return Ok(Vec::new());
        }
        moderation::check_entrants(transaction, starts.iter().flat_map(|one| &one.start.entrants).collect()).await?;
        let (mut rows, mut seats, mut events, mut reasons) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for Starting { id, start, ranking } in starts {
            let (between_people, people) =
                (is_between_people(&start.entrants), Vec::from_iter(people(&start.entrants)));
            let unranked = if between_people { self.unranked_on(transaction, *ranking, &people).await? } else { None };
            rows.push(self.running_row(id, start, between_people && unranked.is_none())?);
            seats.extend(start.entrants.iter().zip(0..).map(|(entrant, seat)| seat_row(id, seat, entrant)));
            events.extend(opening_events(id, &start.opening)?);
            reasons.push(unranked);
        }
        game_match::Entity::insert_many(rows).exec_without_returning(transaction).await?;
        participant::Entity::insert_many(seats).exec_without_returning(transaction).await?;
        add_events(transaction, events).await.map(|()| reasons)
    }

    fn running_row(&self, id: &str, start: &MatchStart, ranked: bool) -> Result<game_match::ActiveModel> {
        Ok(game_match::ActiveModel {
            id: Set(id.to_owned()),
            game: Set(text(start.game)),
            settings: Set(serde_json::to_string(&start.settings)?),
            ranked: Set(ranked),
            private: Set(is_private(&start.entrants)),
            status: Set(RUNNING.to_owned()),
            started_at: Set(now_ms()),
            epoch: Set(self.lease().map(|lease| lease.node.0)),
            listed: Set(if let Opening::Board { listed, .. } = start.opening { Some(listed) } else { None }),
            ..Default::default()
        })
    }
}

fn seat_row(id: &str, seat: i32, entrant: &Entrant) -> participant::ActiveModel {
    participant::ActiveModel {
        match_id: Set(id.to_owned()),
        seat: Set(seat),
        account_id: Set(entrant.who.account().map(|account| account.0)),
        name: Set(entrant.name.clone()),
        computer: Set(entrant.who.computer().map(i32::from)),
        points: Set(0),
        left_early: Set(false),
        told: Set(false),
        audience: Set(participant::NOBODY),
        ..Default::default()
    }
}

fn opening_events(id: &str, opening: &Opening) -> Result<Vec<match_event::Model>> {
    Ok(match opening {
        Opening::Deal(deal) => vec![event(id, 0, DEAL, deal)?],
        Opening::Board { code, position: None, .. } => vec![event(id, 0, ROOM, code)?],
        Opening::Board { code, position: Some(position), .. } => {
            vec![event(id, 0, ROOM, code)?, event(id, 1, ENTRY, position)?]
        }
    })
}

pub(super) async fn write_told(transaction: &DatabaseTransaction, told: Vec<(&str, AccountId)>) -> Result<()> {
    use participant::Column::{AccountId, MatchId, Told};
    if !told.is_empty() {
        let pairs = told.iter().map(|&(id, account)| (id, account.0));
        participant::Entity::update_many()
            .col_expr(Told, Expr::value(true))
            // It says nothing more than the pairs do, but an index can follow it.
            .filter(MatchId.is_in(BTreeSet::from_iter(told.iter().map(|&(id, _)| id))))
            .filter(Expr::tuple([Expr::col(MatchId), Expr::col(AccountId)]).in_tuples(pairs))
            .exec(transaction)
            .await?;
    }
    Ok(())
}

async fn set_told(transaction: &DatabaseTransaction, match_id: &str, told: bool) -> Result<()> {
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
pub(super) async fn close_where(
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

/// A game, outcome or reason, stored as it is written on the wire.
pub(super) fn text(value: impl Into<&'static str>) -> String {
    value.into().to_owned()
}
