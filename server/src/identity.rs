//! Who a player is, as every part of the server knows them.

use hoilang_common::{Name, Search};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AccountId(pub i64);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub id: AccountId,
    pub name: String,
    pub sort_key: String,
}

/// A name's place in the player list: by its plain letters first, and unique to the name.
pub fn sort_key(name: &Name) -> String {
    format!("{}\u{1}{}", Search::new(name.as_str()).words().join(" "), name.key())
}

/// The plain words of the name that has this sort key.
pub fn words_of(sort_key: &str) -> Search {
    Search::new(sort_key.split('\u{1}').next().unwrap_or_default())
}
