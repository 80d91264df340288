//! The players who show as online, and their connections.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    ops::Bound,
};

use hoilang_common::Search;
use hoilang_core::{AccountId, ConnectionId, Identity};

use crate::bus::{SessionHandle, lobby::Arrival};

/// A word that more than this many have is common enough to fill a page by going down the list.
const FEW: usize = 500;

pub struct Present {
    pub identity: Identity,
    words: Search,
    /// The newest connection, which stays here for a moment after it has closed.
    pub session: SessionHandle,
    pub since_ms: i64,
    pub connected: bool,
    pub blocked: HashSet<AccountId>,
}

#[derive(Default)]
pub struct Presence {
    by_account: HashMap<AccountId, Present>,
    by_sort_key: BTreeMap<String, AccountId>,
    by_word: BTreeSet<(String, i64)>,
}

impl Presence {
    /// Gives back the entry that the new connection replaces.
    pub fn arrive(
        &mut self,
        Arrival { identity, since_ms, blocked, .. }: Arrival,
        session: SessionHandle,
    ) -> Option<Present> {
        let older = self.remove(identity.id);
        self.by_sort_key.insert(identity.sort_key.clone(), identity.id);
        let words = Search::new(&identity.name);
        self.by_word.extend(words.words().iter().map(|word| (word.clone(), identity.id.0)));
        self.by_account.insert(identity.id, Present { identity, words, session, since_ms, connected: true, blocked });
        older
    }

    /// The account's entry, unless a newer connection than `connection` has taken it over.
    pub fn current(&mut self, connection: ConnectionId) -> Option<&mut Present> {
        self.by_account.get_mut(&connection.account).filter(|present| present.session.connection == connection)
    }

    pub fn remove(&mut self, account: AccountId) -> Option<Present> {
        let present = self.by_account.remove(&account)?;
        for word in present.words.words() {
            self.by_word.remove(&(word.clone(), account.0));
        }
        // After a rename or a deletion, someone else may have the name already.
        if self.by_sort_key.get(&present.identity.sort_key) == Some(&account) {
            self.by_sort_key.remove(&present.identity.sort_key);
        }
        Some(present)
    }

    pub fn get(&self, account: AccountId) -> Option<&Present> {
        self.by_account.get(&account)
    }

    pub fn get_mut(&mut self, account: AccountId) -> Option<&mut Present> {
        self.by_account.get_mut(&account)
    }

    pub fn count(&self) -> usize {
        self.by_account.len()
    }

    pub fn connected_as(&self, sort_key: &str) -> Option<&Present> {
        self.get(*self.by_sort_key.get(sort_key)?).filter(|present| present.connected)
    }

    pub fn session(&self, account: AccountId) -> Option<&SessionHandle> {
        self.get(account).filter(|present| present.connected).map(|present| &present.session)
    }

    pub fn sessions(&self) -> impl Iterator<Item = &SessionHandle> {
        self.by_account.values().filter(|present| present.connected).map(|present| &present.session)
    }

    /// The first of those whom `search` finds, in list order, from just after a sort key.
    pub fn found_by(&self, search: &Search, after: &str, limit: usize) -> Vec<&Identity> {
        let is_found = |present: &&Present| search.finds(&present.words) && present.identity.sort_key.as_str() > after;
        let holders = |start: &String| {
            let holders = self.by_word.range((start.clone(), 0)..).take_while(|(word, _)| word.starts_with(start));
            Some(Vec::from_iter(holders.map(|&(_, account)| AccountId(account)).take(FEW)))
                .filter(|all| all.len() < FEW)
        };
        let mut found: Vec<&Present> = match search.words().iter().rev().find_map(holders) {
            Some(few) => few.into_iter().filter_map(|account| self.get(account)).filter(is_found).collect(),
            None => {
                let rest = self.by_sort_key.range::<str, _>((Bound::Excluded(after), Bound::Unbounded));
                rest.filter_map(|(_, &account)| self.get(account)).filter(is_found).take(limit).collect()
            }
        };
        found.sort_unstable_by_key(|present| &present.identity.sort_key);
        found.dedup_by_key(|present| present.identity.id);
        found.into_iter().take(limit).map(|present| &present.identity).collect()
    }
}
