//! Writing matches: their start, their end with its points, and who has been told.

use hoilang_common::{
    Game, Outcome,
    api::Totals,
    protocol::{Event, Reason, Unranked},
};
use jiff::Timestamp;
use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, QueryFilter,
    Set,
    sea_query::{Expr, OnConflict},
};
use serde::Serialize;

use super::{
    Ranking, Result, Store,
    entities::{game_match, match_event, participant},
    history, moderation, now_ms,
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
    pub async fn start_match(&self, id: &str, start: &MatchStart, ranking: Ranking) -> Result<Option<Unranked>> {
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
        self.write(async |transaction| {
            moderation::check_entrants(transaction, &start.entrants).await?;
            let (between_people, people) = (is_between_people(&start.entrants), people(&start.entrants));
            let unranked = match between_people {
                true => self.unranked_on(transaction, ranking, &people.collect::<Vec<_>>()).await?,
                false => None,
            };
            let row = game_match::ActiveModel {
                id: Set(id.to_owned()),
                game: Set(text(start.game)),
                settings: Set(serde_json::to_string(&start.settings)?),
                ranked: Set(between_people && unranked.is_none()),
                private: Set(is_private(&start.entrants)),
                status: Set(RUNNING.to_owned()),
                started_at: Set(now_ms()),
                ..Default::default()
            };
            game_match::Entity::insert(row).exec_without_returning(transaction).await?;
            participant::Entity::insert_many(seats).exec_without_returning(transaction).await?;
            match &start.opening {
                Opening::Deal(deal) => add_event(transaction, id, 0, DEAL, deal).await?,
                Opening::Board { code, position } => {
                    add_event(transaction, id, 0, ROOM, code).await?;
                    if let Some(position) = position {
                        add_event(transaction, id, 1, ENTRY, position).await?;
                    }
                }
            }
            Ok(unranked)
        })
        .await
    }

    /// Stores a result and its points in one transaction, and gives the event that announces it.
    /// A match that is no longer running is only read back.
    pub async fn end_match(&self, end: &MatchEnd) -> Result<Event> {
        self.write(async |transaction| {
            let row = match history::find(transaction, &end.id).await? {
                Some(row) if row.status == RUNNING => Some(self.write_end(transaction, row, end).await?),
                other => other,
            };
            history::ending(transaction, &end.id, row).await
        })
        .await
    }

    async fn write_end(
        &self,
        transaction: &DatabaseTransaction,
        row: game_match::Model,
        end: &MatchEnd,
    ) -> Result<game_match::Model> {
        let now = Timestamp::now();
        let game: Game = history::parse(&row.game, "game")?;
        for (seat, fate) in history::seats_of(transaction, [&end.id]).await?.into_iter().zip(&end.fates) {
            if let Some(account) = seat.account_id.filter(|_| row.ranked) {
                self.award(transaction, (&end.id, game), AccountId(account), totals(fate), now).await?;
            }
            let mut seat = seat.into_active_model();
            seat.outcome = Set(Some(text(fate.outcome)));
            seat.points = Set(if row.ranked { fate.points.cast_signed() } else { 0 });
            seat.score = Set(fate.score);
            seat.time_ms = Set(fate.time.map(|time| millis(time).cast_signed()));
            seat.left_early = Set(fate.left);
            // Whoever left knows that they lost.
            seat.told = Set(fate.left);
            seat.update(transaction).await?;
        }
        match &end.trace {
            Trace::Sorts(sorts) => {
                let sorts: Vec<(usize, usize, u64)> =
                    sorts.iter().map(|sort| (sort.seat, sort.grain, millis(sort.after))).collect();
                add_event(transaction, &end.id, 1, SORTS, &sorts).await?;
            }
            // A move that was refused may have been stored all the same.
            &Trace::Entries(count) => {
                let events = match_event::Entity::delete_many().filter(match_event::Column::MatchId.eq(&end.id));
                events.filter(match_event::Column::Seq.gt(count as i64)).exec(transaction).await?;
            }
        }

        let mut row = row.into_active_model();
        row.status = Set(ENDED.to_owned());
        row.reason = Set(Some(text(end.reason)));
        row.ended_at = Set(Some(now.as_millisecond()));
        Ok(row.update(transaction).await?)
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

    pub async fn void_unfinished_races(&self) -> Result<()> {
        let races = game_match::Column::Game.eq(text(Game::NhatThoc));
        self.write(async |transaction| void_where(transaction, races, Reason::ServerStopped).await).await
    }

    pub async fn mark_told(&self, match_id: &str, account: AccountId) -> Result<()> {
        let marking = participant::Entity::update_many()
            .col_expr(participant::Column::Told, Expr::value(true))
            .filter(participant::Column::MatchId.eq(match_id))
            .filter(participant::Column::AccountId.eq(account.0));
        self.write(async |transaction| Ok(marking.exec(transaction).await.map(drop)?)).await
    }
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
async fn void_where(connection: &impl ConnectionTrait, which: Expr, reason: Reason) -> Result<()> {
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

/// An event that was stored although its caller saw a failure is replaced by the next try.
pub(super) async fn add_event(
    connection: &impl ConnectionTrait,
    match_id: &str,
    seq: i32,
    kind: &str,
    data: &impl Serialize,
) -> Result<()> {
    let event = match_event::ActiveModel {
        match_id: Set(match_id.to_owned()),
        seq: Set(seq),
        kind: Set(kind.to_owned()),
        data: Set(serde_json::to_string(data)?),
    };
    use match_event::Column::{Data, Kind, MatchId, Seq};
    let replacing = OnConflict::columns([MatchId, Seq]).update_columns([Kind, Data]).to_owned();
    match_event::Entity::insert(event).on_conflict(replacing).exec_without_returning(connection).await?;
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
