//! Which matches between people a hall ranks.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    num::NonZeroU16,
    sync::Arc,
};

use hoilang_common::{Guests, Period, Unranked};
use hoilang_core::AccountId;
use jiff::Timestamp;
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QuerySelect};
use tokio::sync::{mpsc, oneshot};

use super::{Standings, board::Board};
use crate::db::{
    Db, ROWS_A_STATEMENT, Result, StoreError, among,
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

/// The rooms' questions about their next matches. All that are asked during one query share the next.
#[derive(Clone)]
pub(crate) struct Forecasts(mpsc::UnboundedSender<(Field, oneshot::Sender<Result<Option<Unranked>>>)>);

impl Forecasts {
    pub fn start(db: Db) -> Self {
        let (queue, mut asked) = mpsc::unbounded_channel();
        let forecasts = Self(queue);
        db.jobs.clone().spawn(async move || {
            let mut questions = Vec::new();
            while asked.recv_many(&mut questions, ROWS_A_STATEMENT).await > 0 {
                let (fields, askers): (Vec<_>, Vec<_>) = questions.drain(..).unzip();
                let reasons = why_unranked(&db, &db.readers, &fields).await.map_err(Arc::new);
                for (nth, asker) in askers.into_iter().enumerate() {
                    let reason = reasons.as_ref().map(|reasons| reasons[nth]);
                    let _ = asker.send(reason.map_err(|error| StoreError::Shared(error.clone())));
                }
            }
        });
        forecasts
    }
}

impl Standings {
    /// Why a match of these people that began now would not be ranked.
    pub async fn unranked(&self, ranking: Ranking, people: &[AccountId]) -> Result<Option<Unranked>> {
        let (answer, answered) = oneshot::channel();
        self.forecasts.0.send(((ranking, people.to_vec()), answer)).map_err(|_| StoreError::NotTried)?;
        answered.await.unwrap_or(Err(StoreError::Silent))
    }
}

/// The terms of a match, and its people. There are none if it is not between people.
type Field = (Ranking, Vec<AccountId>);

pub(crate) async fn why_unranked(
    db: &Db,
    connection: &impl ConnectionTrait,
    fields: &[Field],
) -> Result<Vec<Option<Unranked>>> {
    let guests = guests_among(connection, fields).await?;
    let today = ledger_of_the_busy(db, connection, fields).await?;
    let reason = |(ranking, people): &Field| {
        if ranking.guests != Guests::Ranked && people.iter().any(|account| guests.contains(&account.0)) {
            return Some(Unranked::Guest);
        }
        let cap = usize::from(ranking.daily_cap?.get());
        let meetings = meetings(people.iter().filter_map(|account| today.get(&account.0)).flatten());
        let capped_pairs = meetings.into_values().filter(|&count| count >= cap).count();
        (people.len() > 1 && capped_pairs == people.len() * (people.len() - 1) / 2).then_some(Unranked::DailyCap)
    };
    Ok(fields.iter().map(reason).collect())
}

fn accounts<'a>(fields: impl Iterator<Item = &'a Field>) -> Vec<i64> {
    fields.flat_map(|(_, people)| people).map(|account| account.0).collect()
}

/// It looks only where guests are not ranked.
async fn guests_among(connection: &impl ConnectionTrait, fields: &[Field]) -> Result<HashSet<i64>> {
    use account::Column::{Id, PasswordHash};
    let doubtful = accounts(fields.iter().filter(|(ranking, _)| ranking.guests != Guests::Ranked));
    if doubtful.is_empty() {
        return Ok(HashSet::new());
    }
    let guests = account::Entity::find().select_only().column(Id).filter(PasswordHash.is_null());
    Ok(guests.filter(among(connection, "id", doubtful)).into_tuple().all(connection).await?.into_iter().collect())
}

/// Today's rows by account. One standing shows that most fields have not had enough matches to reach the cap.
async fn ledger_of_the_busy(
    db: &Db,
    connection: &impl ConnectionTrait,
    fields: &[Field],
) -> Result<HashMap<i64, Vec<ledger::Model>>> {
    let mut by_account = HashMap::<_, Vec<_>>::new();
    let probe = |(ranking, people): &Field| Some((people.first()?.0, i64::from(ranking.daily_cap?.get())));
    let probed = Vec::from_iter(fields.iter().filter_map(probe).map(|(account, _)| account));
    if probed.is_empty() {
        return Ok(by_account);
    }
    let board = Board { game: None, span: Period::Day.into() }.key_now(db);
    let days = standing::Entity::find().filter(standing::Column::Board.eq(board));
    let days = days.filter(among(connection, "account_id", probed)).all(connection).await?;
    let played = HashMap::<_, _>::from_iter(days.iter().map(|row| (row.account_id, row.wins + row.draws + row.losses)));
    let is_busy = |field: &&Field| probe(field).is_some_and(|(account, cap)| played.get(&account) >= Some(&cap));
    let busy = accounts(fields.iter().filter(is_busy));
    if !busy.is_empty() {
        let today = ledger::Entity::find().filter(ledger::Column::Day.eq(db.day_of(Timestamp::now()).to_string()));
        for row in today.filter(among(connection, "account_id", busy)).all(connection).await? {
            by_account.entry(row.account_id).or_default().push(row);
        }
    }
    Ok(by_account)
}

/// How many matches each two accounts share, not counting those that were voided.
fn meetings<'a>(rows: impl Iterator<Item = &'a ledger::Model>) -> HashMap<(i64, i64), usize> {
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
