//! `user`: an admin's commands on accounts.

use std::io::{self, Write};

use clap::{Args, Subcommand};
use hoilang_common::{ErrorCode, Name, Password, Search};
use hoilang_store::{Account, Asker, Found, NewAccount, Renamed, Store, Term};

use super::import::Import;
use crate::{
    accounts::{hash_now, strong_password},
    cli::Outcome,
};

const BATCH: usize = 500;

#[derive(Subcommand)]
pub enum UserCommand {
    /// Lists the accounts by name, with tabs between the columns.
    List {
        /// Lists only the names with a word that starts so
        search: Option<String>,
    },
    /// Makes an account, however registration is set, and prints its password.
    Add {
        name: Name,
        #[command(flatten)]
        password: NewPassword,
    },
    /// Makes an account for each person in a class list, and prints their names and passwords as CSV.
    ///
    /// Whoever is in the group already is passed over. At a terminal it lists the names and asks first.
    Import(Import),
    /// Makes an account a keeper, who runs the hall from the client.
    Promote { name: String },
    /// Makes a keeper an ordinary player again.
    Demote { name: String },
    /// Renames an account, in past matches too.
    Rename { name: String, new_name: Name },
    /// Ends an account's connection and keeps it out. It keeps its name, and is off the leaderboards until an unban.
    Ban { name: String },
    /// Lets a banned account in again.
    Unban { name: String },
    /// Gives an account a new password, prints it, and signs the account out everywhere.
    ResetPassword {
        name: String,
        #[command(flatten)]
        password: NewPassword,
    },
    /// Deletes an account and its points for good.
    Delete { name: String },
}

#[derive(Args)]
pub struct NewPassword {
    /// Reads the password from the first line of standard input, rather than making one up
    #[arg(long)]
    password_stdin: bool,
}

impl UserCommand {
    pub async fn run(self, store: &Store, out: &mut impl Write) -> Outcome {
        let (action, player, report) = match self {
            Self::List { search } => return list(store, &Search::new(&search.unwrap_or_default()), out).await,
            Self::Import(import) => return import.run(store, out).await,
            Self::Add { name, password } => {
                let (hash, shown) = password.take()?;
                let new = NewAccount { name: name.clone(), password_hash: Some(hash), profile: None };
                let account = store.accounts.create(new, None).await?.ok_or_else(|| taken(&name))?;
                ("add", Some(account.identity.id), format!("{name} has been added.{shown}"))
            }
            Self::Promote { name } => {
                let who = named(store, &name).await?.identity;
                store.accounts.set_keeper(who.id, true).await?;
                (
                    "promote",
                    Some(who.id),
                    format!("{} is a keeper. Their client shows so once it next connects.", who.name),
                )
            }
            Self::Demote { name } => {
                let who = named(store, &name).await?.identity;
                store.accounts.set_keeper(who.id, false).await?;
                ("demote", Some(who.id), format!("{} is not a keeper.", who.name))
            }
            Self::Rename { name, new_name } => {
                let who = named(store, &name).await?.identity;
                match store.accounts.rename(who.id, new_name.clone()).await? {
                    Renamed::Done => ("rename", Some(who.id), format!("{} is now {new_name}.", who.name)),
                    Renamed::NameTaken => return Err(taken(&new_name).into()),
                    Renamed::InAMatch => {
                        return Err(format!("{} is in a match. Wait for its end, or ban them first", who.name).into());
                    }
                }
            }
            Self::Ban { name } => {
                let who = named(store, &name).await?.identity;
                store.accounts.set_banned(who.id, Some(Term::ForGood)).await?;
                ("ban", Some(who.id), format!("{} is banned.", who.name))
            }
            Self::Unban { name } => {
                let who = named(store, &name).await?.identity;
                store.accounts.set_banned(who.id, None).await?;
                ("unban", Some(who.id), format!("{} is not banned.", who.name))
            }
            Self::ResetPassword { name, password } => {
                let who = named(store, &name).await?.identity;
                let (hash, shown) = password.take()?;
                store.accounts.set_password(who.id, hash, Asker::Admin).await?;
                ("reset_password", Some(who.id), format!("{} has a new password, and is signed out.{shown}", who.name))
            }
            Self::Delete { name } => {
                let who = named(store, &name).await?.identity;
                store.accounts.delete(who.id, Asker::Admin).await?;
                ("delete", None, format!("{} has been deleted.", who.name))
            }
        };
        let recorded = store.audit.record(None, action, player, String::new()).await;
        writeln!(out, "{report}")?;
        Ok(recorded?)
    }
}

async fn list(store: &Store, search: &Search, out: &mut impl Write) -> Outcome {
    writeln!(out, "name\tkind\tbanned\tpoints\tcreated")?;
    let mut after = String::new();
    loop {
        let found = store.accounts.found_by(search, &after, BATCH).await?;
        for Found { account: Account { identity, password_hash, banned, created_at, .. }, totals } in &found {
            let kind = if password_hash.is_some() { "member" } else { "guest" };
            let banned = if banned.is_some() { "yes" } else { "no" };
            writeln!(out, "{}\t{kind}\t{banned}\t{}\t{created_at:.0}", identity.name, totals.points)?;
        }
        let Some(last) = found.last() else { return Ok(()) };
        after.clone_from(&last.account.identity.sort_key);
    }
}

pub async fn named(store: &Store, name: &str) -> Outcome<Account> {
    Ok(store.accounts.named(name).await?.ok_or_else(|| format!("no player is called {name:?}"))?)
}

fn taken(name: &Name) -> String {
    format!("the name {name} is taken, or looks like one that is")
}

impl NewPassword {
    /// Its hash, and the line that shows it if the admin does not know it.
    fn take(&self) -> Outcome<(String, String)> {
        let text = if self.password_stdin {
            io::stdin().lines().next().transpose()?.unwrap_or_default()
        } else {
            strong_password()
        };
        let password = Password::new(text.trim_start_matches('\u{feff}'));
        if !password.is_long_enough() {
            return Err(ErrorCode::WeakPassword.into());
        }
        Ok((hash_now(&password)?, if self.password_stdin { String::new() } else { format!("\nPassword: {text}") }))
    }
}
