//! Board games in progress: finding them again after a restart.

use std::collections::{HashMap, HashSet};

use hoilang_common::{Game, PlayerKind, Reason, games::BoardSettings};
use hoilang_core::{
    AccountId, TableId,
    matches::{Entry, HomeRoom, MoveLog, Unfinished},
    seats::{Blocks, Entrant, SeatKind},
};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, sea_query::Expr};

use super::{Matches, history::seats_of};
use crate::{
    contests,
    db::{
        Result, StoreError,
        entities::{ENTRY, ROOM, RUNNING, block, game_match, match_event, participant},
        kind_of, parse,
    },
};

const GAMES_A_QUERY: usize = 200;

#[derive(Default)]
struct Parts {
    seats: Vec<participant::Model>,
    events: Vec<match_event::Model>,
    table: Option<TableId>,
    blocks: Blocks,
}

impl Matches {
    /// The board games to carry on. One is voided if a player has been deleted, or a newer game has its player or code.
    pub(crate) async fn unfinished_games(&self, which: Expr) -> Result<Vec<Unfinished>> {
        let running = game_match::Entity::find().filter(game_match::Column::Status.eq(RUNNING)).filter(which);
        let mut games = Vec::new();
        let mut seated = HashSet::new();
        let mut codes = HashSet::new();
        let rows = running.order_by_desc(game_match::Column::Id).all(&self.db.readers).await?;
        let mut parts = self.parts_of(&rows).await?;
        for row in rows {
            let game = match unfinished(&row, parts.remove(&row.id).unwrap_or_default()) {
                Err(error) => {
                    tracing::error!(%error, id = row.id, "a game cannot be restored, so it is void");
                    self.void(row.id, Reason::ServerError, false).await?;
                    continue;
                }
                Ok(game) => game,
            };
            let whole = game.people().count() == if row.private { 1 } else { 2 };
            if whole && game.people().all(|account| !seated.contains(&account)) && codes.insert(game.room.code) {
                seated.extend(game.people());
                games.push(game);
            } else {
                self.void(row.id, Reason::Abandoned, false).await?;
            }
        }
        Ok(games)
    }

    /// The moves so far of each of these board games.
    pub async fn moves_so_far(&self, ids: &[String]) -> Result<HashMap<String, Vec<String>>> {
        use match_event::Column::{MatchId, Seq};
        let events = match_event::Entity::find().filter(MatchId.is_in(ids)).order_by_asc(MatchId).order_by_asc(Seq);
        let events = events.all(&self.db.browsers).await?;
        let moves =
            |events: &[match_event::Model]| Ok((events[0].match_id.clone(), MoveLog::of(entries(events)?).moves));
        events.chunk_by(|one, other| one.match_id == other.match_id).map(moves).collect()
    }

    /// Many at a time, since players are waiting.
    async fn parts_of(&self, rows: &[game_match::Model]) -> Result<HashMap<String, Parts>> {
        let mut parts = HashMap::<String, Parts>::new();
        for rows in rows.chunks(GAMES_A_QUERY) {
            let ids = || rows.iter().map(|row| &row.id);
            let seats = seats_of(&self.db.readers, ids()).await?;
            let blocked = self.blocked_by_each(&seats).await?;
            for seat in seats {
                let part = parts.entry(seat.match_id.clone()).or_default();
                part.blocks.extend(seat.account_id.and_then(|id| Some((AccountId(id), blocked.get(&id)?.clone()))));
                part.seats.push(seat);
            }
            for (id, table) in contests::tables_of(&self.db.readers, ids()).await? {
                parts.entry(id).or_default().table = Some(table);
            }
            let events = match_event::Entity::find().filter(match_event::Column::MatchId.is_in(ids()));
            for event in events.order_by_asc(match_event::Column::Seq).all(&self.db.readers).await? {
                parts.entry(event.match_id.clone()).or_default().events.push(event);
            }
        }
        Ok(parts)
    }

    async fn blocked_by_each(&self, seats: &[participant::Model]) -> Result<HashMap<i64, HashSet<AccountId>>> {
        let people = seats.iter().filter_map(|seat| seat.account_id);
        let rows = block::Entity::find().filter(block::Column::AccountId.is_in(people));
        let mut blocked = HashMap::<_, HashSet<_>>::new();
        for row in rows.all(&self.db.readers).await? {
            blocked.entry(row.account_id).or_default().insert(AccountId(row.blocked_id));
        }
        Ok(blocked)
    }
}

fn unfinished(row: &game_match::Model, Parts { seats, events, table, blocks }: Parts) -> Result<Unfinished> {
    let changes = serde_json::from_str(&row.settings)?;
    let settings =
        BoardSettings::of(parse::<Game>(&row.game, "game")?).and_then(|defaults| defaults.merged(&changes).ok());
    let room = events.iter().find(|event| event.kind == ROOM).ok_or(StoreError::Damaged("room code"))?;
    Ok(Unfinished {
        id: row.id.clone(),
        ranked: row.ranked,
        table,
        room: HomeRoom { code: serde_json::from_str(&room.data)?, listed: row.listed.unwrap_or_default() },
        settings: settings.ok_or(StoreError::Damaged("setting"))?,
        entrants: seats.into_iter().filter_map(|seat| entrant(seat).transpose()).collect::<Result<_>>()?,
        blocks,
        entries: entries(&events)?,
    })
}

/// `None` for a person whose account has been deleted.
fn entrant(seat: participant::Model) -> Result<Option<Entrant>> {
    let kind = match kind_of(&seat)? {
        PlayerKind::Person => seat.account_id.map(AccountId).map(SeatKind::Person),
        PlayerKind::Shared => Some(SeatKind::Shared),
        PlayerKind::Computer { level } => Some(SeatKind::Computer { level }),
        PlayerKind::Ghost => Some(SeatKind::Ghost),
        PlayerKind::Engine => Some(SeatKind::Engine),
    };
    Ok(kind.map(|kind| Entrant { name: seat.name, kind }))
}

pub(crate) async fn events_of(connection: &impl ConnectionTrait, match_id: &str) -> Result<Vec<match_event::Model>> {
    let events = match_event::Entity::find().filter(match_event::Column::MatchId.eq(match_id));
    Ok(events.order_by_asc(match_event::Column::Seq).all(connection).await?)
}

pub(crate) fn entries(events: &[match_event::Model]) -> Result<Vec<Entry>> {
    events.iter().filter(|event| event.kind == ENTRY).map(|event| Ok(serde_json::from_str(&event.data)?)).collect()
}
