//! One racer's run in a stored race, to be raced against.

use std::time::Duration;

use hoilang_common::games::race::Deal;
use serde::{Deserialize, Serialize};

use super::stored::{StoredPlay, WholeMatch};
use crate::{ids::AccountId, seats::names};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ghost {
    pub name: String,
    /// The account that it is named after.
    pub runner: Option<AccountId>,
    pub deal: Deal,
    /// It is today's deal, which nobody else may see before their own try.
    pub is_deal_secret: bool,
    /// Each grain, with its time since the start.
    pub sorts: Vec<(Duration, usize)>,
    /// A run that did not win stops where its race ended.
    pub finish: Option<Duration>,
}

impl Ghost {
    /// `None` if the match is no race, or has no such seat. `runner` and `is_deal_secret` are still to be looked up.
    pub fn of(race: WholeMatch, seat: usize) -> Option<Self> {
        let racer = race.summary.seats.get(seat)?;
        let StoredPlay::Race { deal, sorts } = race.play else { return None };
        let own = sorts.iter().filter(|sort| sort.seat == seat && sort.grain < deal.grains.len());
        Some(Self {
            name: names::ghost(&racer.name),
            runner: None,
            is_deal_secret: false,
            sorts: own.map(|sort| (sort.after, sort.grain)).collect(),
            finish: racer.time_ms.map(Duration::from_millis),
            deal,
        })
    }
}
