//! Board games in progress: storing each change, and finding them again after a restart.

use std::collections::{HashMap, HashSet};

use hoilang_common::{Game, protocol::Reason, turn::Settings};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, sea_query::Expr};

use super::{
    Result, Store, StoreError,
    entities::{game_match, match_event, participant},
    history::{parse, seats_of},
    matches::{ENTRY, ROOM, RUNNING, event},
    scribe::Job,
};
use crate::{
    identity::AccountId,
    journal::Entry,
    record::{Entrant, Unfinished, Who},
};

const GAMES_A_QUERY: usize = 200;

#[derive(Default)]
struct Parts {
    seats: Vec<participant::Model>,
    events: Vec<match_event::Model>,
}

impl Store {
    /// Stores a match's `number`th entry, in place of any earlier try at it.
    pub async fn add_entry(&self, match_id: &str, number: usize, entry: &Entry) -> Result<()> {
        let number = i32::try_from(number).map_err(|_| StoreError::Damaged("match"))?;
        self.queue(Job::Event(event(match_id, number, ENTRY, entry)?)).await.map(drop)
    }

    /// The board games to carry on. One is voided if a player has been deleted, or a newer game has its player or code.
    pub(super) async fn unfinished_games(&self, which: Expr) -> Result<Vec<Unfinished>> {
        let running = game_match::Entity::find().filter(game_match::Column::Status.eq(RUNNING)).filter(which);
        let (mut games, mut seated, mut codes) = (Vec::new(), HashSet::new(), HashSet::new());
        let rows = running.order_by_desc(game_match::Column::Id).all(&self.readers).await?;
        let mut parts = self.parts_of(&rows).await?;
        for row in rows {
            let game = match unfinished(&row, parts.remove(&row.id).unwrap_or_default()) {
                Err(error) => {
                    tracing::error!(%error, id = row.id, "a game cannot be restored, so it is void");
                    self.void_match(&row.id, Reason::ServerError, false).await?;
                    continue;
                }
                Ok(game) => game,
            };
            let whole = game.people().count() == if row.private { 1 } else { 2 };
            if whole && game.people().all(|account| !seated.contains(&account)) && codes.insert(game.code) {
                seated.extend(game.people());
                games.push(game);
            } else {
                self.void_match(&row.id, Reason::Abandoned, false).await?;
            }
        }
        Ok(games)
    }

    /// Many at a time, since players are waiting.
    async fn parts_of(&self, rows: &[game_match::Model]) -> Result<HashMap<String, Parts>> {
        let mut parts = HashMap::<String, Parts>::new();
        for rows in rows.chunks(GAMES_A_QUERY) {
            let ids = || rows.iter().map(|row| &row.id);
            for seat in seats_of(&self.readers, ids()).await? {
                parts.entry(seat.match_id.clone()).or_default().seats.push(seat);
            }
            let events = match_event::Entity::find().filter(match_event::Column::MatchId.is_in(ids()));
            for event in events.order_by_asc(match_event::Column::Seq).all(&self.readers).await? {
                parts.entry(event.match_id.clone()).or_default().events.push(event);
            }
        }
        Ok(parts)
    }
}

fn unfinished(row: &game_match::Model, Parts { seats, events }: Parts) -> Result<Unfinished> {
    let changes = serde_json::from_str(&row.settings)?;
    let settings = Settings::of(parse::<Game>(&row.game, "game")?).and_then(|defaults| defaults.merged(&changes).ok());
    let entrant = |seat: participant::Model| Entrant {
        name: seat.name,
        who: match (seat.account_id, seat.computer.and_then(|level| level.try_into().ok())) {
            (Some(account), _) => Who::Person(AccountId(account)),
            (None, Some(level)) => Who::Computer { level },
            (None, None) => Who::Partner,
        },
    };
    let room = events.iter().find(|event| event.kind == ROOM).ok_or(StoreError::Damaged("room code"))?;
    Ok(Unfinished {
        id: row.id.clone(),
        ranked: row.ranked,
        listed: row.listed.unwrap_or_default(),
        code: serde_json::from_str(&room.data)?,
        settings: settings.ok_or(StoreError::Damaged("setting"))?,
        entrants: seats.into_iter().map(entrant).collect(),
        entries: entries(&events)?,
    })
}

pub(super) async fn events_of(connection: &impl ConnectionTrait, match_id: &str) -> Result<Vec<match_event::Model>> {
    let events = match_event::Entity::find().filter(match_event::Column::MatchId.eq(match_id));
    Ok(events.order_by_asc(match_event::Column::Seq).all(connection).await?)
}

pub(super) fn entries(events: &[match_event::Model]) -> Result<Vec<Entry>> {
    events.iter().filter(|event| event.kind == ENTRY).map(|event| Ok(serde_json::from_str(&event.data)?)).collect()
}
