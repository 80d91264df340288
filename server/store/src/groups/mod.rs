//! Groups, such as a class, and their members.

mod import;

use hoilang_common::{ErrorCode, Name, given_name::class_order};
use hoilang_core::AccountId;
pub use import::Listed;
use sea_orm::{
    ActiveModelTrait,
    ActiveValue::Set,
    ColumnTrait, ConnectionTrait, DatabaseTransaction, EntityTrait, PaginatorTrait, QueryFilter, QuerySelect,
    QueryTrait, Select,
    sea_query::{Expr, OnConflict},
};

use crate::{
    accounts::Account,
    db::{
        Db, Parameters, Result,
        entities::{account, group, group_member},
        locks::Lock,
    },
};

const MOST_MEMBERS: u64 = 1000;

#[derive(Clone)]
pub struct Groups {
    pub(crate) db: Db,
}

#[derive(Clone)]
pub struct Group {
    pub id: i64,
    pub name: String,
}

/// The group's own answer, once the store has worked.
type Ruled<T> = std::result::Result<T, ErrorCode>;

impl Groups {
    /// By name, each with how many members it has. With a `member`, only theirs.
    pub async fn list(&self, member: Option<AccountId>) -> Result<Vec<(String, u64)>> {
        let theirs = member.map(|account| {
            format!("WHERE id IN (SELECT group_id FROM group_members WHERE account_id = {})", account.0)
        });
        let query = format!(
            "SELECT name, (SELECT COUNT(*) FROM group_members WHERE group_id = id) FROM player_groups {}",
            theirs.unwrap_or_default()
        );
        let mut groups = Vec::new();
        for row in self.db.browsers.query_all_raw(Parameters::default().of(query, &self.db.browsers)).await? {
            let (name, members): (String, i64) = row.try_get_many_by_index()?;
            groups.push((name, members.cast_unsigned()));
        }
        groups.sort_by_cached_key(|(name, _)| name.to_lowercase());
        Ok(groups)
    }

    /// A text that is not a valid name finds none.
    pub async fn named(&self, name: &str) -> Result<Option<Group>> {
        let Ok(name) = name.parse() else { return Ok(None) };
        find(&self.db.readers, &name).await
    }

    /// As a class is listed.
    pub async fn members(&self, group: &Group) -> Result<Vec<Account>> {
        let ids = members_of(group).select_only().column(group_member::Column::AccountId).into_query();
        let rows = account::Entity::find().filter(account::Column::Id.in_subquery(ids)).all(&self.db.browsers).await?;
        let mut members = Vec::from_iter(rows.into_iter().map(Account::from));
        members.sort_by_cached_key(|member| class_order(&member.identity.name));
        Ok(members)
    }

    pub async fn create(&self, name: Name) -> Result<Ruled<()>> {
        let creating = self.db.write(async move |transaction| {
            Lock::Groups.take(transaction).await?;
            match find(transaction, &name).await? {
                Some(_) => Ok(Err(ErrorCode::NameTaken)),
                None => insert(transaction, &name).await.map(|_| Ok(())),
            }
        });
        creating.await
    }

    pub async fn rename(&self, group: Group, name: Name) -> Result<Ruled<()>> {
        let renaming = self.db.write(async move |transaction| {
            Lock::Groups.take(transaction).await?;
            if find(transaction, &name).await?.is_some_and(|holder| holder.id != group.id) {
                return Ok(Err(ErrorCode::NameTaken));
            }
            group::Entity::update_many()
                .col_expr(group::Column::Name, Expr::value(name.as_str()))
                .col_expr(group::Column::NameKey, Expr::value(name.key()))
                .filter(group::Column::Id.eq(group.id))
                .exec(transaction)
                .await?;
            Ok(Ok(()))
        });
        renaming.await
    }

    pub async fn delete(&self, group: Group) -> Result<()> {
        let deleting = group::Entity::delete_by_id(group.id);
        self.db.write(async move |transaction| Ok(deleting.exec(transaction).await.map(drop)?)).await
    }

    pub async fn add_member(&self, group: Group, account: AccountId) -> Result<Ruled<()>> {
        let adding = self.db.write(async move |transaction| {
            Lock::Groups.take(transaction).await?;
            if members_of(&group).count(transaction).await? >= MOST_MEMBERS {
                return Ok(Err(ErrorCode::GroupFull));
            }
            add(transaction, &group, account, None).await.map(Ok)
        });
        adding.await
    }

    pub async fn remove_member(&self, group: Group, account: AccountId) -> Result<()> {
        let removing = group_member::Entity::delete_by_id((group.id, account.0));
        self.db.write(async move |transaction| Ok(removing.exec(transaction).await.map(drop)?)).await
    }
}

fn members_of(group: &Group) -> Select<group_member::Entity> {
    group_member::Entity::find().filter(group_member::Column::GroupId.eq(group.id))
}

async fn find(connection: &impl ConnectionTrait, name: &Name) -> Result<Option<Group>> {
    let row = group::Entity::find().filter(group::Column::NameKey.eq(name.key())).one(connection).await?;
    Ok(row.map(|row| Group { id: row.id, name: row.name }))
}

async fn insert(transaction: &DatabaseTransaction, name: &Name) -> Result<Group> {
    let row = group::ActiveModel { name: Set(name.to_string()), name_key: Set(name.key()), ..Default::default() };
    let row = row.insert(transaction).await?;
    Ok(Group { id: row.id, name: row.name })
}

async fn add(
    transaction: &DatabaseTransaction,
    group: &Group,
    account: AccountId,
    listed_as: Option<String>,
) -> Result<()> {
    use group_member::Column::{AccountId, GroupId};
    let row =
        group_member::ActiveModel { group_id: Set(group.id), account_id: Set(account.0), listed_as: Set(listed_as) };
    let again = OnConflict::columns([GroupId, AccountId]).do_nothing().to_owned();
    group_member::Entity::insert(row).on_conflict(again).exec_without_returning(transaction).await?;
    Ok(())
}
