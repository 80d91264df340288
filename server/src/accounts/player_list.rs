//! One page of the player list: the Lobby's players first, then the store's.

use hoilang_common::{
    Refusal, Totals,
    api::{Player, PlayerPage, Status},
};
use hoilang_core::{AccountId, Identity, paging};
use hoilang_store::Found;

use super::players::Players;
use crate::bus::{Half, ListCursor, PageQuery, lobby};

/// How many stored accounts are read at a time while those who are online are passed over.
const BATCH: usize = 256;

struct Row {
    identity: Identity,
    status: Status,
    totals: Totals,
}

impl Row {
    fn offline(Found { account, totals }: Found) -> Self {
        Self { identity: account.identity, status: Status::Offline, totals }
    }
}

/// The sort keys between which a page lies, if all on it are online. Nobody outside them can change it.
#[derive(Default)]
pub struct KeyRange(Option<(String, String)>);

impl KeyRange {
    pub fn covers(&self, sort_key: &str) -> bool {
        self.0.as_ref().is_none_or(|(after, last)| after.as_str() < sort_key && sort_key <= last.as_str())
    }
}

impl Players {
    pub async fn page(&self, query: &PageQuery) -> Result<(PlayerPage, KeyRange), Refusal> {
        let mut rows = self.rows(query, query.limit + 1).await?;
        let next = rows.get(query.limit).filter(|next| next.status != Status::Offline);
        let range = KeyRange(next.map(|next| (query.after.1.clone(), next.identity.sort_key.clone())));
        let next_cursor = paging::cut(&mut rows, query.limit).and_then(|last| {
            let half = if last.status == Status::Offline { Half::Offline } else { Half::Present };
            paging::cursor(&ListCursor(half, last.identity.sort_key.clone()))
        });
        let ranked = rows.iter().filter(|row| row.totals != Totals::default());
        let mut ratings = self.ratings.of(&Vec::from_iter(ranked.map(|row| row.identity.id))).await?;
        let players = rows.into_iter().map(|row| Player {
            ratings: ratings.remove(&row.identity.id).unwrap_or_default(),
            ..Player::new(row.identity.id.0, row.identity.name, row.status, row.totals)
        });
        Ok((PlayerPage::new(players.collect(), next_cursor), range))
    }

    async fn present(&self, query: &PageQuery, after: String, limit: usize) -> Result<Vec<Row>, Refusal> {
        let list = lobby::ListPresent { search: query.search.words().join(" "), after, limit };
        let present = self.bus.ask_lobby(list).await?;
        let totals = self.standings.totals(&Vec::from_iter(present.iter().map(|(identity, _)| identity.id))).await?;
        let row = |(identity, status): (Identity, Status)| Row {
            totals: totals.get(&identity.id).copied().unwrap_or_default(),
            identity,
            status,
        };
        Ok(present.into_iter().map(row).collect())
    }

    /// At least `wanted` rows, unless the list ends first.
    async fn rows(&self, query: &PageQuery, wanted: usize) -> Result<Vec<Row>, Refusal> {
        let (mut rows, mut after) = match query.after.clone() {
            ListCursor(Half::Offline, after) => (Vec::new(), after),
            ListCursor(Half::Present, after) => (self.present(query, after, wanted).await?, String::new()),
        };
        let mut size = wanted.saturating_sub(rows.len());
        while rows.len() < wanted {
            let batch = self.accounts.found_by(&query.search, &after, size).await?;
            let next = batch.get(size - 1).map(|last| last.account.identity.sort_key.clone());
            let batch =
                Vec::from_iter(batch.into_iter().filter(|found| found.account.banned.is_none()).map(Row::offline));
            let ids: Vec<AccountId> = batch.iter().map(|row| row.identity.id).collect();
            // Someone who has just gone offline may be among the rows already.
            let mut listed = self.bus.ask_lobby(lobby::WhoIsPresent(ids)).await?;
            listed.extend(rows.iter().map(|row| row.identity.id));
            rows.extend(batch.into_iter().filter(|row| !listed.contains(&row.identity.id)));
            match next {
                Some(key) => {
                    after = key;
                    size = BATCH;
                }
                None => break,
            }
        }
        Ok(rows)
    }
}
