//! Contests. Each is one stored state, which is brought up to date with its matches whenever it is read.
//!
//! So a result is in its contest from the moment that the match is stored, and nothing has to be told twice or in order.

mod facts;
mod listing;

use std::collections::{BTreeSet, HashMap, HashSet};

pub(crate) use facts::{tables_of, write_tables};
use hoilang_common::{ContestStatus, ErrorCode, Refusal};
use hoilang_core::{AccountId, Rating, contest::Contest};
use jiff::Timestamp;
use sea_orm::{
    ActiveModelTrait, ActiveValue::Set, ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, PaginatorTrait,
    QueryFilter, sea_query::OnConflict,
};

use crate::{
    db::{
        Db, Parameters, Result, begin_read,
        entities::{DELETED, contest, contest_person},
        locks::{self, Purpose},
        moment, now_ms,
    },
    ratings, standings,
};

/// How many contests that have not ended one account can have made, and be in.
const MOST_FOUNDED: usize = 10;
const MOST_ENTERED: u64 = 30;

#[derive(Clone)]
pub struct Contests {
    pub(crate) db: Db,
}

/// A contest as it stands.
#[derive(Clone)]
pub struct StoredContest {
    pub id: i64,
    pub created_at: Timestamp,
    pub contest: Contest,
    /// Whether its matches have told it something that is not in its stored state yet.
    pub has_news: bool,
    names: HashMap<AccountId, String>,
}

/// The contest's own answer, once the store has worked.
type Ruled<T> = std::result::Result<T, Refusal>;

impl StoredContest {
    pub fn name_of(&self, account: AccountId) -> String {
        self.names.get(&account).map_or(DELETED, String::as_str).to_owned()
    }
}

fn status_text(status: ContestStatus) -> &'static str {
    match status {
        ContestStatus::Open => "open",
        ContestStatus::Running => "running",
        ContestStatus::Ended => "ended",
    }
}

impl Contests {
    pub async fn create(&self, new: Contest, founder: AccountId) -> Result<Ruled<i64>> {
        let creating = self.db.write(async move |transaction| {
            locks::accounts(transaction, [founder], Purpose::Change).await?;
            let founded = listing::unended_of(founder).filter(contest_person::Column::Founder.eq(true));
            if founded.all(transaction).await?.len() >= MOST_FOUNDED {
                let message = format!("You have made {MOST_FOUNDED} contests that have not ended. End or delete one.");
                return Ok(Err(Refusal::new(ErrorCode::TooManyContests, message)));
            }
            let blank = || Set(String::new());
            let row = contest::ActiveModel {
                status: blank(),
                created_at: Set(now_ms()),
                summary: blank(),
                state: blank(),
                ..Default::default()
            };
            let row = row.insert(transaction).await?;
            add_people(transaction, row.id, vec![founder], true).await?;
            save(transaction, row.id, moment(row.created_at)?, &new).await.map(|()| Ok(row.id))
        });
        creating.await
    }

    pub async fn get(&self, id: i64) -> Result<Option<StoredContest>> {
        let db = self.db.clone();
        let reading = async move |connections| load(&begin_read(&connections).await?, id).await;
        self.db.jobs.run(async move || db.browsers.run(reading).await).await?
    }

    /// Makes the change to the contest as it stands, and stores all of it or, if it is refused, none.
    pub async fn change<T: Send + 'static>(
        &self,
        id: i64,
        change: impl FnOnce(&mut Contest) -> Ruled<T> + Send + 'static,
    ) -> Result<Ruled<T>> {
        let changing = self.db.write(async move |transaction| {
            locks::contest(transaction, id).await?;
            let Some(StoredContest { created_at, mut contest, .. }) = load(transaction, id).await? else {
                return Ok(Err(ErrorCode::NoSuchContest.into()));
            };
            let before = HashSet::<AccountId>::from_iter(contest.people());
            let answer = change(&mut contest);
            if answer.is_ok() {
                let after = HashSet::from_iter(contest.people());
                locks::accounts(transaction, before.symmetric_difference(&after).copied(), Purpose::Refer).await?;
                let gone = contest_person::Column::AccountId.is_in(before.difference(&after).map(|account| account.0));
                let theirs = contest_person::Entity::delete_many().filter(contest_person::Column::ContestId.eq(id));
                theirs.filter(gone).exec(transaction).await?;
                add_people(transaction, id, after.difference(&before).copied().collect(), false).await?;
                seed(transaction, &mut contest).await?;
                save(transaction, id, created_at, &contest).await?;
            }
            Ok(answer)
        });
        let answer = changing.await;
        standings::note_change(&self.db);
        answer
    }

    /// Whether the account may enter one more by its own asking.
    pub async fn may_enter(&self, account: AccountId) -> Result<bool> {
        Ok(listing::unended_of(account).count(&self.db.readers).await? < MOST_ENTERED)
    }

    pub async fn delete(&self, id: i64) -> Result<()> {
        let deleted =
            self.db.write(async move |transaction| Ok(contest::Entity::delete_by_id(id).exec(transaction).await?));
        deleted.await.map(|_| standings::note_change(&self.db))
    }
}

async fn load(transaction: &DatabaseTransaction, id: i64) -> Result<Option<StoredContest>> {
    let Some(row) = contest::Entity::find_by_id(id).one(transaction).await? else { return Ok(None) };
    let query = format!("SELECT id, name FROM contest_people JOIN accounts ON id = account_id WHERE contest_id = {id}");
    let mut names = HashMap::new();
    for person in transaction.query_all_raw(Parameters::default().of(query, transaction)).await? {
        let (account, name) = person.try_get_many_by_index()?;
        names.insert(AccountId(account), name);
    }
    let stored: Contest = serde_json::from_str(&row.state)?;
    let mut contest = stored.clone();
    if !contest.unfinished_tables(id).is_empty() {
        contest.observe(facts::of_round(transaction, id, contest.round() - 1).await?);
    }
    let deleted = stored.people().filter(|account| !names.contains_key(account)).map(|account| account.0);
    for (account, number) in BTreeSet::from_iter(deleted).into_iter().map(AccountId).zip(1..) {
        contest.forget(account);
        // Readers find an entrant's rounds by their name, so no two share one.
        names.extend((number > 1).then(|| (account, format!("{DELETED} {number}"))));
    }
    let has_news = contest != stored;
    seed(transaction, &mut contest).await?;
    Ok(Some(StoredContest { id, created_at: moment(row.created_at)?, contest, has_news, names }))
}

async fn seed(transaction: &DatabaseTransaction, contest: &mut Contest) -> Result<()> {
    let unseeded = contest.unseeded();
    if !unseeded.is_empty() {
        let known = ratings::present(transaction, unseeded.iter().map(|account| account.0)).await?;
        for account in unseeded {
            let rating = known.get(&(account.0, contest.game)).unwrap_or(&Rating::NEWCOMER).rating;
            contest.set_rating(account, rating.round() as i32);
        }
    }
    Ok(())
}

async fn save(transaction: &DatabaseTransaction, id: i64, created_at: Timestamp, contest: &Contest) -> Result<()> {
    let row = contest::ActiveModel {
        id: Set(id),
        status: Set(status_text(contest.status()).to_owned()),
        summary: Set(serde_json::to_string(&contest.summary(id, created_at))?),
        state: Set(serde_json::to_string(contest)?),
        ..Default::default()
    };
    contest::Entity::update_many().set(row).filter(contest::Column::Id.eq(id)).exec(transaction).await?;
    Ok(())
}

async fn add_people(transaction: &DatabaseTransaction, id: i64, people: Vec<AccountId>, founder: bool) -> Result<()> {
    use contest_person::Column::{AccountId as Account, ContestId};
    if !people.is_empty() {
        let row = |account: AccountId| contest_person::ActiveModel {
            contest_id: Set(id),
            account_id: Set(account.0),
            founder: Set(founder),
        };
        let again = OnConflict::columns([ContestId, Account]).do_nothing().to_owned();
        let rows = contest_person::Entity::insert_many(people.into_iter().map(row));
        rows.on_conflict(again).exec_without_returning(transaction).await?;
    }
    Ok(())
}
