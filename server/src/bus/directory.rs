//! The Directory's messages, and the page of the player list that a connection can watch.

use actix::Message;
use hoilang_common::{ErrorCode, Refusal, Search, api::PlayerQuery};
use hoilang_core::{ConnectionId, paging};
use serde::{Deserialize, Serialize};

use super::session::SessionHandle;

const LONGEST_SEARCH: usize = 64;

#[derive(Message)]
#[rtype(result = "()")]
pub enum DirectoryMessage {
    /// Sends this connection the page now and whenever it changes, in place of any that it watched.
    Watch(SessionHandle, PageQuery),
    Unwatch(ConnectionId),
    /// The players with these names are new, or their status has changed.
    Changed(Vec<String>),
    /// Something has changed that the hall did not do itself.
    AllChanged,
}

/// A checked [`PlayerQuery`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PageQuery {
    pub search: Search,
    pub limit: usize,
    pub after: ListCursor,
}

/// A place in the list: which half, and the sort key of the last player shown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ListCursor(pub Half, pub String);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Half {
    #[default]
    Present,
    Offline,
}

impl PageQuery {
    pub fn longest_word(&self) -> &str {
        self.search.words().iter().max_by_key(|word| word.len()).map_or("", String::as_str)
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
            after: paging::read_cursor(query.cursor.as_deref())?.unwrap_or_default(),
        })
    }
}
