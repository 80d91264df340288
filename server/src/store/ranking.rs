//! Which matches between people a hall ranks.

use std::{
    collections::{BTreeMap, HashMap},
    num::NonZeroU16,
};

use hoilang_common::{api::Guests, protocol::Unranked};
use jiff::Timestamp;
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter};

use super::{
    Result, Store,
    entities::{account, ledger},
};
use crate::identity::AccountId;

#[derive(Clone, Copy, Debug, Default)]
pub struct Ranking {
    pub guests: Guests,
    /// How many ranked matches two players can both be in on one day.
    pub daily_cap: Option<NonZeroU16>,
}

impl Ranking {
    pub fn ranks_all(self) -> bool {
        self.guests == Guests::Ranked && self.daily_cap.is_none()
    }
}

impl Store {
    /// Why a match of these people that began now would not be ranked.
    pub async fn unranked(&self, ranking: Ranking, people: &[AccountId]) -> Result<Option<Unranked>> {
        self.unranked_on(&self.readers, ranking, people).await
    }

    pub(super) async fn unranked_on(
        &self,
        connection: &impl ConnectionTrait,
        ranking: Ranking,
        people: &[AccountId],
    ) -> Result<Option<Unranked>> {
        let ids = || people.iter().map(|account| account.0);
        if ranking.guests != Guests::Ranked {
            let guests = account::Entity::find().filter(account::Column::PasswordHash.is_null());
            if guests.filter(account::Column::Id.is_in(ids())).one(connection).await?.is_some() {
                return Ok(Some(Unranked::Guest));
            }
        }
        let Some(cap) = ranking.daily_cap else { return Ok(None) };
        let today = ledger::Entity::find()
            .filter(ledger::Column::AccountId.is_in(ids()))
            .filter(ledger::Column::Day.eq(self.day_of(Timestamp::now()).to_string()));
        Ok((most_meetings(&today.all(connection).await?) >= usize::from(cap.get())).then_some(Unranked::DailyCap))
    }
}

/// The most matches that any two accounts share, not counting those that were voided.
fn most_meetings(rows: &[ledger::Model]) -> usize {
    let mut matches: HashMap<&str, BTreeMap<i64, i64>> = HashMap::new();
    for row in rows {
        *matches.entry(&row.match_id).or_default().entry(row.account_id).or_default() +=
            row.wins + row.draws + row.losses;
    }
    let mut meetings: HashMap<(i64, i64), usize> = HashMap::new();
    for mut players in matches.into_values() {
        players.retain(|_, counted| *counted > 0);
        while let Some((first, _)) = players.pop_first() {
            players.keys().for_each(|&other| *meetings.entry((first, other)).or_default() += 1);
        }
    }
    meetings.into_values().max().unwrap_or(0)
}
