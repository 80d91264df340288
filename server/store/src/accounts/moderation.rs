//! Renaming and deleting accounts. Each leaves a notice for the running hall.

use hoilang_common::{Name, PlayerKind};
use hoilang_core::{
    Identity,
    seats::{Entrant, SeatKind, names},
    sort_key,
};
use sea_orm::{
    ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, QueryFilter, QuerySelect, QueryTrait,
    sea_query::{Expr, ExprTrait, SelectStatement},
};

use super::{Accounts, is_taken, notices::post_notice, search, tokens::Asker};
use crate::{
    db::{
        Result, StoreError,
        entities::{DELETED, RUNNING, account, game_match, participant},
        kind_text, tables,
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
    pub async fn rename(&self, who: Identity, name: Name) -> Result<Renamed> {
        self.db
            .write(async move |transaction| {
                let who = &who;
                let name = &name;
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
    pub async fn delete(&self, who: Identity, by: Asker) -> Result<bool> {
        let deleting = self.db.write(async move |transaction| {
            let who = &who;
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

/// The hall hears of an admin's change a moment late, and no match may start in that moment.
pub(crate) async fn check_entrants(transaction: &DatabaseTransaction, entrants: Vec<&Entrant>) -> Result<()> {
    let ids = entrants.iter().filter_map(|entrant| Some(entrant.kind.account()?.0));
    let rows = account::Entity::find().filter(account::Column::Id.is_in(ids));
    let rows = rows.filter(account::Column::BannedAt.is_null()).all(transaction).await?;
    let is_current = |entrant: &Entrant| {
        entrant
            .kind
            .account()
            .is_none_or(|account| rows.iter().any(|row| (row.id, &row.name) == (account.0, &entrant.name)))
    };
    let ghosts = entrants.iter().filter(|entrant| entrant.kind == SeatKind::Ghost);
    for runner in ghosts.filter_map(|ghost| names::runner_of(&ghost.name)) {
        let named = account::Entity::find().filter(account::Column::NameKey.eq(runner.key()));
        named.one(transaction).await?.ok_or(StoreError::StalePlayer)?;
    }
    if entrants.into_iter().all(is_current) { Ok(()) } else { Err(StoreError::StalePlayer) }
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
