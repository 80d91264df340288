//! Renaming and deleting accounts. Each leaves a notice for the running hall.

use std::collections::{HashMap, HashSet};

use hoilang_common::{Name, PlayerKind};
use hoilang_core::{
    AccountId, Identity,
    seats::{Entrant, SeatKind, names},
    sort_key,
};
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, QueryFilter, QuerySelect, QueryTrait,
    sea_query::{Expr, ExprTrait, SelectStatement},
};

use super::{Account, Accounts, is_taken, notices::post_notice, search, tokens::Asker};
use crate::{
    db::{
        Result, StoreError, among,
        entities::{DELETED, RUNNING, account, game_match, participant},
        kind_text,
        locks::{self, Lock, Purpose},
        tables,
    },
    standings,
};

#[derive(Debug, PartialEq)]
pub enum Renamed {
    Done,
    NameTaken,
    /// The match knows its players by name.
    InAMatch,
}

impl Accounts {
    pub async fn rename(&self, account: AccountId, name: Name) -> Result<Renamed> {
        self.db
            .write(async move |transaction| {
                let name = &name;
                Lock::Names.take(transaction).await?;
                let who = &lock_to_rewrite(transaction, account).await?.ok_or(StoreError::StalePlayer)?;
                if is_taken(transaction, name, Some(who.id)).await? {
                    return Ok(Renamed::NameTaken);
                }
                let played = game_match::Entity::find().filter(game_match::Column::Id.in_subquery(matches_of(who)));
                if played.filter(game_match::Column::Status.eq(RUNNING)).one(transaction).await?.is_some() {
                    return Ok(Renamed::InAMatch);
                }
                account::Entity::update_many()
                    .col_expr(account::Column::Name, Expr::value(name.as_str()))
                    .col_expr(account::Column::NameKey, Expr::value(name.key()))
                    .col_expr(account::Column::Likeness, Expr::value(name.likeness()))
                    .col_expr(account::Column::SortKey, Expr::value(sort_key(name)))
                    .filter(account::Column::Id.eq(who.id.0))
                    .exec(transaction)
                    .await?;
                search::remove(transaction, &who.sort_key).await?;
                search::add(transaction, &sort_key(name)).await?;
                rename_in_history(transaction, who, name.as_str()).await?;
                post_notice(transaction, who.id, true).await.map(|()| Renamed::Done)
            })
            .await
    }

    /// Deletes an account, its points and the matches that it played alone. The others keep theirs.
    /// Says whether the asker still had the right.
    pub async fn delete(&self, account: AccountId, by: Asker) -> Result<bool> {
        let deleting = self.db.write(async move |transaction| {
            Lock::Names.take(transaction).await?;
            Lock::Ratings.share(transaction).await?;
            let Some(who) = &lock_to_rewrite(transaction, account).await? else { return Ok(false) };
            if !by.has_the_right(transaction).await? {
                return Ok(false);
            }
            game_match::Entity::delete_many()
                .filter(game_match::Column::Id.in_subquery(matches_of(who)))
                .filter(game_match::Column::Private.eq(true))
                .exec(transaction)
                .await?;
            rename_in_history(transaction, who, DELETED).await?;
            search::remove(transaction, &who.sort_key).await?;
            standings::strike_from_tallies(transaction, who.id).await?;
            for statement in tables::forgetting(who.id) {
                transaction.execute_unprepared(&statement).await?;
            }
            account::Entity::delete_by_id(who.id.0).exec(transaction).await?;
            post_notice(transaction, who.id, true).await.map(|()| true)
        });
        let deleted = deleting.await?;
        standings::note_change(&self.db);
        // SQLite's log still has the account as it was.
        self.db.fold_log().await;
        Ok(deleted)
    }
}

/// Gives its name as it is now, since someone else may just have changed that.
async fn lock_to_rewrite(transaction: &DatabaseTransaction, account: AccountId) -> Result<Option<Identity>> {
    locks::accounts(transaction, [account], Purpose::Rewrite).await?;
    Ok(account::Entity::find_by_id(account.0).one(transaction).await?.map(|row| Account::from(row).identity))
}

/// The entrants' own accounts, and those whose runs the ghosts among them repeat.
pub(crate) async fn named_by<'a>(
    transaction: &DatabaseTransaction,
    entrants: impl Iterator<Item = &'a Entrant>,
) -> Result<Vec<AccountId>> {
    let entrants = Vec::from_iter(entrants);
    let mut accounts = Vec::from_iter(entrants.iter().filter_map(|entrant| entrant.kind.account()));
    accounts.extend(with_name_keys(transaction, runners(&entrants)).await?);
    Ok(accounts)
}

/// The hall hears of an admin's change a moment late, and no match may start in that moment.
pub(crate) async fn check_entrants(transaction: &DatabaseTransaction, entrants: Vec<&Entrant>) -> Result<()> {
    use account::Column::{BannedAt, Id, Name};
    let people = || entrants.iter().filter_map(|entrant| Some((entrant.kind.account()?.0, &entrant.name)));
    let rows = account::Entity::find().select_only().columns([Id, Name]).filter(BannedAt.is_null());
    let rows = rows.filter(among(transaction, "id", people().map(|(id, _)| id)));
    let names: HashMap<i64, String> = rows.into_tuple().all(transaction).await?.into_iter().collect();
    let runners = runners(&entrants);
    let is_current = people().all(|(id, name)| names.get(&id) == Some(name))
        && runners.len() == with_name_keys(transaction, runners).await?.len();
    if is_current { Ok(()) } else { Err(StoreError::StalePlayer) }
}

/// The keys of the names that the ghosts are named after.
fn runners(entrants: &[&Entrant]) -> HashSet<String> {
    let ghosts = entrants.iter().filter(|entrant| entrant.kind == SeatKind::Ghost);
    ghosts.filter_map(|ghost| Some(names::runner_of(&ghost.name)?.key())).collect()
}

async fn with_name_keys(transaction: &DatabaseTransaction, keys: HashSet<String>) -> Result<Vec<AccountId>> {
    if keys.is_empty() {
        return Ok(Vec::new());
    }
    let named = account::Entity::find().filter(among(transaction, "name_key", keys)).all(transaction).await?;
    Ok(named.into_iter().map(|row| AccountId(row.id)).collect())
}

pub(crate) fn matches_of(who: &Identity) -> SelectStatement {
    let ids = participant::Entity::find().select_only().column(participant::Column::MatchId);
    ids.filter(participant::Column::AccountId.eq(who.id.0)).into_query()
}

/// A seat at the player's own screen and a ghost of their run are named after them too.
async fn rename_in_history(transaction: &DatabaseTransaction, who: &Identity, name: &str) -> Result<()> {
    use participant::Column::{AccountId, Kind, Name};
    let named_after =
        |kind, naming: fn(&str) -> String| (Kind.eq(kind_text(kind)).and(Name.eq(naming(&who.name))), naming(name));
    for (seats, name) in [
        (AccountId.eq(who.id.0), name.to_owned()),
        named_after(PlayerKind::Shared, names::shared),
        named_after(PlayerKind::Ghost, names::ghost),
    ] {
        participant::Entity::update_many().col_expr(Name, Expr::value(name)).filter(seats).exec(transaction).await?;
    }
    Ok(())
}
