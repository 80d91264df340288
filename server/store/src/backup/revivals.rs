//! What a restore would undo: the deletions, bans and revocations since the backup was taken.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    fmt,
};

use sea_orm::{DatabaseConnection, DbErr, FromQueryResult, Statement};

use crate::db::texts;

/// The names in each list are in order.
#[derive(Debug, Default)]
pub struct Revivals {
    deleted: BTreeSet<String>,
    unbanned: BTreeSet<String>,
    old_passwords: BTreeSet<String>,
    old_tokens: BTreeSet<String>,
    reading_tokens: BTreeSet<String>,
    keepers: BTreeSet<String>,
}

/// Only what every release has stored, since the database that is replaced may not have been migrated.
#[derive(FromQueryResult)]
struct Account {
    id: i64,
    created_at: i64,
    name: String,
    password_hash: Option<String>,
    banned_at: Option<i64>,
}

#[derive(FromQueryResult)]
struct Token {
    hash: String,
    name: String,
}

impl Revivals {
    /// None, if the two are not of one hall.
    pub async fn between(current: &DatabaseConnection, backup: &DatabaseConnection) -> Result<Self, DbErr> {
        let mut revivals = Self::default();
        if texts(current, "SELECT id FROM hall").await? != texts(backup, "SELECT id FROM hall").await? {
            return Ok(revivals);
        }
        let accounts = "SELECT id, created_at, name, password_hash, banned_at FROM accounts";
        // After an earlier restore, one id may have been given twice.
        let identity = |account: &Account| (account.id, account.created_at);
        let now: HashMap<_, _> = rows(current, accounts).await?.into_iter().map(|one| (identity(&one), one)).collect();
        for then in rows::<Account>(backup, accounts).await? {
            let Some(now) = now.get(&identity(&then)) else {
                revivals.deleted.insert(then.name);
                continue;
            };
            if now.banned_at.is_some() && then.banned_at.is_none() {
                revivals.unbanned.insert(then.name.clone());
            }
            if now.password_hash != then.password_hash {
                revivals.old_passwords.insert(then.name);
            }
        }
        let tokens = "SELECT hash, name FROM tokens JOIN accounts ON id = account_id";
        revivals.old_tokens = &revoked(current, backup, tokens).await? - &revivals.deleted;
        // A database from before there were any has revoked none.
        let reading_tokens = revoked(current, backup, "SELECT hash, name FROM reading_tokens").await;
        revivals.reading_tokens = reading_tokens.unwrap_or_default();
        let keepers = "SELECT CAST(id AS text) AS hash, name FROM accounts WHERE keeper_since IS NOT NULL";
        revivals.keepers = &revoked(current, backup, keepers).await.unwrap_or_default() - &revivals.deleted;
        Ok(revivals)
    }

    pub fn is_empty(&self) -> bool {
        self.to_string().is_empty()
    }
}

/// The names that go with the tokens which only the backup has.
async fn revoked(
    current: &DatabaseConnection,
    backup: &DatabaseConnection,
    query: &str,
) -> Result<BTreeSet<String>, DbErr> {
    let good: HashSet<String> = rows::<Token>(current, query).await?.into_iter().map(|token| token.hash).collect();
    let all = rows::<Token>(backup, query).await?;
    Ok(all.into_iter().filter(|token| !good.contains(&token.hash)).map(|token| token.name).collect())
}

async fn rows<T: FromQueryResult>(database: &DatabaseConnection, query: &str) -> Result<Vec<T>, DbErr> {
    T::find_by_statement(Statement::from_string(database.get_database_backend(), query)).all(database).await
}

/// Each line starts with a line break, and there is none for an empty list.
impl fmt::Display for Revivals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (what, remedy, names) in [
            ("deleted accounts", "user delete", &self.deleted),
            ("banned accounts, without their bans", "user ban", &self.unbanned),
            ("the earlier passwords of", "user reset-password", &self.old_passwords),
            ("revoked tokens of", "user reset-password", &self.old_tokens),
            ("revoked reading tokens", "reader revoke", &self.reading_tokens),
            ("former keepers", "user demote", &self.keepers),
        ] {
            if !names.is_empty() {
                let names = Vec::from_iter(names.iter().map(String::as_str)).join(", ");
                write!(f, "\nThe backup brings back {what}: {names}. To undo that, use `{remedy}`.")?;
            }
        }
        Ok(())
    }
}
