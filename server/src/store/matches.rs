//! Writing matches: their start, their end with its points, and who has been told.

use hoilang_common::{
    Game, Outcome,
    api::Totals,
    protocol::{MatchResult, Reason},
};
use jiff::Timestamp;
use sea_orm::{
    ActiveModelTrait, ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, IntoActiveModel, NotSet,
    QueryFilter, QueryOrder, Set,
    sea_query::{Expr, ExprTrait, OnConflict},
};
use serde::Serialize;
use uuid::Uuid;

use super::{
    Board, Result, Store, StoreError,
    entities::{game_match, ledger, match_event, participant, standing},
    history, now_ms,
};
use crate::{
    identity::AccountId,
    record::{Fate, MatchEnd, MatchStart, Opening, is_private, is_ranked, millis},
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
    /// Stores a match as running, and gives its id.
    pub async fn start_match(&self, start: &MatchStart) -> Result<String> {
        let id = Uuid::now_v7().to_string();
        let row = game_match::ActiveModel {
            id: Set(id.clone()),
            game: Set(text(start.game)),
            settings: Set(serde_json::to_string(&start.settings)?),
            ranked: Set(is_ranked(&start.entrants)),
            private: Set(is_private(&start.entrants)),
            status: Set(RUNNING.to_owned()),
            started_at: Set(now_ms()),
            ..Default::default()
        };
        let seats = start.entrants.iter().zip(0..).map(|(entrant, seat)| participant::ActiveModel {
            match_id: Set(id.clone()),
            seat: Set(seat),
            account_id: Set(entrant.who.account().map(|account| account.0)),
            name: Set(entrant.name.clone()),
            computer: Set(entrant.who.computer().map(i32::from)),
            points: Set(0),
            left_early: Set(false),
            told: Set(false),
            ..Default::default()
        });

        let transaction = self.begin_write().await?;
        game_match::Entity::insert(row).exec_without_returning(&transaction).await?;
        participant::Entity::insert_many(seats).exec_without_returning(&transaction).await?;
        match &start.opening {
            Opening::Deal(deal) => add_event(&transaction, &id, 0, DEAL, deal).await?,
            Opening::Board { code, position } => {
                add_event(&transaction, &id, 0, ROOM, code).await?;
                if let Some(position) = position {
                    add_event(&transaction, &id, 1, ENTRY, position).await?;
                }
            }
        }
        transaction.commit().await?;
        Ok(id)
    }

    /// Stores a result and its points in one transaction. A second call only reads it back.
    pub async fn end_match(&self, end: &MatchEnd) -> Result<MatchResult> {
        let transaction = self.begin_write().await?;
        let row = game_match::Entity::find_by_id(&end.id).one(&transaction).await?;
        let mut row = row.ok_or(StoreError::Damaged("match"))?;
        if row.status == RUNNING {
            row = self.write_end(&transaction, row, end).await?;
        }
        let result = history::result(&transaction, row).await?;
        transaction.commit().await?;
        Ok(result)
    }

    async fn write_end(
        &self,
        transaction: &DatabaseTransaction,
        row: game_match::Model,
        end: &MatchEnd,
    ) -> Result<game_match::Model> {
        let now = Timestamp::now();
        let game: Game = history::parse(&row.game, "game")?;
        let seats = participant::Entity::find()
            .filter(participant::Column::MatchId.eq(&end.id))
            .order_by_asc(participant::Column::Seat)
            .all(transaction)
            .await?;
        for (seat, fate) in seats.into_iter().zip(&end.fates) {
            if let Some(account) = seat.account_id.filter(|_| row.ranked) {
                self.award(transaction, &end.id, game, AccountId(account), totals(fate), now).await?;
            }
            let mut seat = seat.into_active_model();
            seat.outcome = Set(Some(text(fate.outcome)));
            seat.points = Set(fate.points.cast_signed());
            seat.score = Set(fate.score);
            seat.time_ms = Set(fate.time.map(|time| millis(time).cast_signed()));
            seat.left_early = Set(fate.left);
            // Whoever left knows that they lost.
            seat.told = Set(fate.left);
            seat.update(transaction).await?;
        }
        if let Some(sorts) = &end.sorts {
            let sorts: Vec<(usize, usize, u64)> =
                sorts.iter().map(|sort| (sort.seat, sort.grain, millis(sort.after))).collect();
            add_event(transaction, &end.id, 1, SORTS, &sorts).await?;
        }

        let mut row = row.into_active_model();
        row.status = Set(ENDED.to_owned());
        row.reason = Set(Some(text(end.reason)));
        row.ended_at = Set(Some(now.as_millisecond()));
        Ok(row.update(transaction).await?)
    }

    /// Adds a row to the ledger, and the same to each standing that is derived from it.
    async fn award(
        &self,
        transaction: &DatabaseTransaction,
        match_id: &str,
        game: Game,
        account: AccountId,
        earned: Totals,
        now: Timestamp,
    ) -> Result<()> {
        let entry = ledger::ActiveModel {
            id: NotSet,
            match_id: Set(match_id.to_owned()),
            account_id: Set(account.0),
            game: Set(text(game)),
            earned_at: Set(now.as_millisecond()),
            points: Set(earned.points),
            wins: Set(earned.wins),
            draws: Set(earned.draws),
            losses: Set(earned.losses),
        };
        ledger::Entity::insert(entry).exec_without_returning(transaction).await?;

        use standing::Column::{AccountId, Board as BoardKey, Draws, Losses, Points, Wins};
        let rows = Board::all_for(game).map(|board| standing::ActiveModel {
            account_id: Set(account.0),
            board: Set(board.key(now, &self.time_zone)),
            points: Set(earned.points),
            wins: Set(earned.wins),
            draws: Set(earned.draws),
            losses: Set(earned.losses),
        });
        let sum = |column| (column, Expr::col((standing::Entity, column)).add(Expr::col(("excluded", column))));
        let adding =
            OnConflict::columns([AccountId, BoardKey]).values([Points, Wins, Draws, Losses].map(sum)).to_owned();
        standing::Entity::insert_many(rows).on_conflict(adding).exec_without_returning(transaction).await?;
        Ok(())
    }

    pub(super) async fn void_unfinished_races(&self) -> Result<()> {
        void_where(&self.writer, game_match::Column::Game.eq(text(Game::NhatThoc)), Reason::ServerStopped).await
    }

    pub async fn mark_told(&self, match_id: &str, account: AccountId) -> Result<()> {
        participant::Entity::update_many()
            .col_expr(participant::Column::Told, Expr::value(true))
            .filter(participant::Column::MatchId.eq(match_id))
            .filter(participant::Column::AccountId.eq(account.0))
            .exec(&self.writer)
            .await?;
        Ok(())
    }
}

/// Voids those of the running matches that `which` picks.
pub(super) async fn void_where(connection: &impl ConnectionTrait, which: Expr, reason: Reason) -> Result<()> {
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
fn text(value: impl Into<&'static str>) -> String {
    value.into().to_owned()
}
