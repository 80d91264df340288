//! Which matches between people a hall ranks.

use std::{
    collections::{BTreeMap, HashMap},
    num::NonZeroU16,
};

use hoilang_common::{Guests, Period, Unranked};
use hoilang_core::AccountId;
use jiff::Timestamp;
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter};

use super::{Standings, board::Board};
use crate::db::{
    Db, Result,
    entities::{account, ledger, standing},
};

#[derive(Clone, Copy, Debug)]
pub struct Ranking {
    pub guests: Guests,
    /// How many ranked matches two players can both be in on one day.
    pub daily_cap: Option<NonZeroU16>,
}

impl Default for Ranking {
    fn default() -> Self {
        Self { guests: Guests::default(), daily_cap: NonZeroU16::new(30) }
    }
}

impl Ranking {
    pub fn ranks_all(self) -> bool {
        self.guests == Guests::Ranked && self.daily_cap.is_none()
    }
}

impl Standings {
    /// Why a match of these people that began now would not be ranked.
    pub async fn unranked(&self, ranking: Ranking, people: &[AccountId]) -> Result<Option<Unranked>> {
        why_unranked(&self.db, &self.db.readers, ranking, people).await
    }
}

pub(crate) async fn why_unranked(
    db: &Db,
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
    let (Some(cap), Some(anyone)) = (ranking.daily_cap, people.first()) else { return Ok(None) };
    // One row shows that most players have not had so many matches with everyone together.
    let own_day = (anyone.0, Board { game: None, span: Period::Day.into() }.key_now(db));
    let own_day = standing::Entity::find_by_id(own_day).one(connection).await?;
    if own_day.map_or(0, |row| row.wins + row.draws + row.losses) < i64::from(cap.get()) {
        return Ok(None);
    }
    let today = ledger::Entity::find()
        .filter(ledger::Column::AccountId.is_in(ids()))
        .filter(ledger::Column::Day.eq(db.day_of(Timestamp::now()).to_string()));
    let meetings = meetings(&today.all(connection).await?);
    let capped_pairs = meetings.into_values().filter(|&count| count >= usize::from(cap.get())).count();
    Ok((capped_pairs == people.len() * (people.len() - 1) / 2).then_some(Unranked::DailyCap))
}

/// How many matches each two accounts share, not counting those that were voided.
fn meetings(rows: &[ledger::Model]) -> HashMap<(i64, i64), usize> {
    let mut matches: HashMap<&str, BTreeMap<i64, i64>> = HashMap::new();
    for row in rows {
        *matches.entry(&row.match_id).or_default().entry(row.account_id).or_default() +=
            row.wins + row.draws + row.losses;
    }
    let mut meetings: HashMap<(i64, i64), usize> = HashMap::new();
    for mut players in matches.into_values() {
        players.retain(|_, counted| *counted > 0);
        while let Some((first, _)) = players.pop_first() {
            for &other in players.keys() {
                *meetings.entry((first, other)).or_default() += 1;
            }
        }
    }
    meetings
}
