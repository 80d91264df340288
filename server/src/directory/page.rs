//! One page of the player list: the Lobby's players first, then the store's.

use hoilang_common::{
    ErrorCode, Search,
    api::{Player, PlayerPage, PlayerQuery, Status, Totals},
    protocol::Refusal,
};
use serde::{Deserialize, Serialize};

use crate::{
    identity::{AccountId, Identity},
    lobby, paging,
    services::Services,
    store::Found,
};

const LONGEST_SEARCH: usize = 64;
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

/// A checked [`PlayerQuery`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PageQuery {
    pub(super) search: Search,
    limit: usize,
    after: Place,
}

/// A place in the list: which half, and the sort key of the last player shown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Place(Half, String);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
enum Half {
    #[default]
    Present,
    Offline,
}

/// The sort keys between which a page lies, if all on it are online. Nobody outside them can change it.
#[derive(Default)]
pub struct Reach(Option<(String, String)>);

impl Reach {
    pub fn covers(&self, sort_key: &str) -> bool {
        self.0.as_ref().is_none_or(|(after, last)| after.as_str() < sort_key && sort_key <= last.as_str())
    }
}

impl TryFrom<PlayerQuery> for PageQuery {
    type Error = Refusal;

    fn try_from(query: PlayerQuery) -> Result<Self, Refusal> {
        let text = query.q.unwrap_or_default();
        if text.chars().count() > LONGEST_SEARCH {
            return Err(Refusal::new(ErrorCode::BadRequest, format!("q has at most {LONGEST_SEARCH} characters.")));
        }
        Ok(Self {
            search: Search::new(&text),
            limit: paging::limit(query.limit)?,
            after: paging::place(query.cursor.as_deref())?.unwrap_or_default(),
        })
    }
}

impl PageQuery {
    pub(super) fn longest_word(&self) -> &str {
        self.search.words().iter().max_by_key(|word| word.len()).map_or("", String::as_str)
    }

    pub async fn load(&self, services: &Services) -> Result<PlayerPage, Refusal> {
        self.load_with_reach(services).await.map(|(page, _)| page)
    }

    pub(super) async fn load_with_reach(&self, services: &Services) -> Result<(PlayerPage, Reach), Refusal> {
        let mut rows = self.rows(services, self.limit + 1).await?;
        let next = rows.get(self.limit).filter(|next| next.status != Status::Offline);
        let reach = Reach(next.map(|next| (self.after.1.clone(), next.identity.sort_key.clone())));
        let next_cursor = paging::cut(&mut rows, self.limit).and_then(|last| {
            let half = if last.status == Status::Offline { Half::Offline } else { Half::Present };
            paging::cursor(&Place(half, last.identity.sort_key.clone()))
        });
        let players = rows.into_iter().map(|row| Player::new(row.identity.name, row.status, row.totals));
        Ok((PlayerPage::new(players.collect(), next_cursor), reach))
    }

    async fn present(&self, services: &Services, after: String, limit: usize) -> Result<Vec<Row>, Refusal> {
        let list = lobby::ListPresent { search: self.search.words().join(" "), after, limit };
        let present = services.ask_lobby(list).await?;
        let totals = services.store.totals(&Vec::from_iter(present.iter().map(|(identity, _)| identity.id))).await?;
        let row = |(identity, status): (Identity, Status)| Row {
            totals: totals.get(&identity.id).copied().unwrap_or_default(),
            identity,
            status,
        };
        Ok(present.into_iter().map(row).collect())
    }

    /// At least `wanted` rows, unless the list ends first.
    async fn rows(&self, services: &Services, wanted: usize) -> Result<Vec<Row>, Refusal> {
        let (mut rows, mut after) = match self.after.clone() {
            Place(Half::Offline, after) => (Vec::new(), after),
            Place(Half::Present, after) => (self.present(services, after, wanted).await?, String::new()),
        };
        let mut size = wanted.saturating_sub(rows.len());
        while rows.len() < wanted {
            let batch = services.store.accounts_found_by(&self.search, &after, size).await?;
            let next = batch.get(size - 1).map(|last| last.account.identity.sort_key.clone());
            let batch = Vec::from_iter(batch.into_iter().filter(|found| !found.account.banned).map(Row::offline));
            let ids: Vec<AccountId> = batch.iter().map(|row| row.identity.id).collect();
            // Someone who has just gone offline may be among the rows already.
            let mut listed = services.ask_lobby(lobby::WhoIsPresent(ids)).await?;
            listed.extend(rows.iter().map(|row| row.identity.id));
            rows.extend(batch.into_iter().filter(|row| !listed.contains(&row.identity.id)));
            match next {
                Some(key) => (after, size) = (key, BATCH),
                None => break,
            }
        }
        Ok(rows)
    }
}
