//! The one list of the tables, which backup, restore and deletion all follow.

use hoilang_core::AccountId;

pub struct Table {
    pub name: &'static str,
    /// Whether its `id` comes from a sequence.
    pub is_counted: bool,
    /// What dies with a run of the hall is not.
    pub is_backed_up: bool,
    /// The columns that name an account, each with what becomes of its rows when that account is deleted.
    pub accounts: &'static [(&'static str, OnDeletion)],
}

#[derive(Clone, Copy)]
pub enum OnDeletion {
    Delete,
    /// The row stays, without the account.
    Clear,
    Keep,
}

const fn table(name: &'static str) -> Table {
    Table { name, is_counted: false, is_backed_up: true, accounts: &[] }
}

const OWNED: &[(&str, OnDeletion)] = &[("account_id", OnDeletion::Delete)];

/// Each comes after those that it refers to.
pub const TABLES: &[Table] = &[
    table("hall"),
    Table { is_counted: true, ..table("accounts") },
    table("name_starts"),
    Table { accounts: OWNED, ..table("tokens") },
    table("reading_tokens"),
    Table { accounts: &[("account_id", OnDeletion::Delete), ("blocked_id", OnDeletion::Delete)], ..table("blocks") },
    Table { is_counted: true, accounts: &[("account_id", OnDeletion::Keep)], ..table("notices") },
    table("matches"),
    Table { is_counted: true, accounts: &[("account_id", OnDeletion::Clear)], ..table("participants") },
    table("match_events"),
    Table { is_counted: true, ..table("news") },
    Table { is_counted: true, accounts: OWNED, ..table("ledger") },
    Table { accounts: OWNED, ..table("standings") },
    table("tallies"),
    table("daily_deals"),
    Table { accounts: OWNED, ..table("daily_tries") },
    Table { accounts: OWNED, ..table("ratings") },
    table("rating_changes"),
    Table { is_counted: true, ..table("contests") },
    Table { accounts: OWNED, ..table("contest_people") },
    table("contest_matches"),
    Table { is_counted: true, ..table("player_groups") },
    Table { accounts: OWNED, ..table("group_members") },
    Table {
        is_counted: true,
        accounts: &[("account_id", OnDeletion::Delete), ("keeper_id", OnDeletion::Clear)],
        ..table("admin_actions")
    },
    Table { is_backed_up: false, ..table("leases") },
    Table { is_backed_up: false, ..table("parked_rooms") },
];

/// The statements that take an account out of every table but its own.
pub fn forgetting(account: AccountId) -> Vec<String> {
    let mut statements = Vec::new();
    for Table { name, accounts, .. } in TABLES {
        for (column, rule) in *accounts {
            let rows = format!("WHERE {column} = {}", account.0);
            match rule {
                OnDeletion::Delete => statements.push(format!("DELETE FROM {name} {rows}")),
                OnDeletion::Clear => statements.push(format!("UPDATE {name} SET {column} = NULL {rows}")),
                OnDeletion::Keep => {}
            }
        }
    }
    statements
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::db::{migrate, texts};

    #[tokio::test]
    async fn the_list_is_the_schemas() {
        let database = sea_orm::Database::connect("sqlite::memory:").await.unwrap();
        migrate(&database).await.unwrap();
        let ask = async |query: &str| BTreeSet::from_iter(texts(&database, query).await.unwrap());
        let all = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name <> 'seaql_migrations'";
        assert_eq!(ask(all).await, TABLES.iter().map(|table| table.name.to_owned()).collect());

        for (at, Table { name, is_counted, accounts, .. }) in TABLES.iter().enumerate() {
            let keys = format!("FROM pragma_foreign_key_list('{name}')");
            let earlier = TABLES[..at].iter().map(|table| table.name.to_owned()).collect();
            assert!(ask(&format!(r#"SELECT "table" {keys}"#)).await.is_subset(&earlier), "{name}");

            let columns = format!("SELECT name FROM pragma_table_info('{name}')");
            let naming =
                format!(r#"SELECT "from" {keys} WHERE "table" = 'accounts' UNION {columns} WHERE name = 'account_id'"#);
            assert_eq!(ask(&naming).await, accounts.iter().map(|(column, _)| column.to_string()).collect(), "{name}");

            let numbered = ask(&format!("{columns} WHERE name = 'id' AND pk = 1 AND type LIKE '%int%'")).await;
            assert!(*is_counted != numbered.is_empty() || !TABLES[at].is_backed_up, "{name}");
        }
    }
}
