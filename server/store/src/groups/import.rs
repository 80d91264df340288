//! Making the accounts of a class list, all or none.

use std::collections::{HashMap, HashSet};

use hoilang_common::{ErrorCode, Name};
use sea_orm::ConnectionTrait;

use super::{Groups, MOST_MEMBERS, Ruled, add, find, insert};
use crate::{
    accounts::{self, NewAccount},
    db::{Parameters, Result, StoreError, locks::Lock},
};

/// One person of a list.
pub struct Listed {
    /// Their account's.
    pub name: Name,
    /// Whether the group has yet to have them.
    pub is_new: bool,
    listed_as: String,
}

impl Groups {
    /// What an import would do now.
    pub async fn plan_import(&self, group: &Name, names: &[Name]) -> Result<Vec<Listed>> {
        Ok(plan(&self.db.readers, group, names).await?.0)
    }

    /// There is a password's hash for each who is new, in the list's order.
    pub async fn import(&self, group: Name, names: Vec<Name>, hashes: Vec<String>) -> Result<Ruled<Vec<Listed>>> {
        let importing = self.db.write(async move |transaction| {
            Lock::Groups.take(transaction).await?;
            Lock::Names.take(transaction).await?;
            let (listed, members) = plan(transaction, &group, &names).await?;
            let new = Vec::from_iter(listed.iter().filter(|one| one.is_new));
            if new.len() != hashes.len() {
                return Ok(Err(ErrorCode::PlayerChanged));
            } else if (members + new.len()) as u64 > MOST_MEMBERS {
                return Ok(Err(ErrorCode::GroupFull));
            }
            let group = match find(transaction, &group).await? {
                Some(group) => group,
                None => insert(transaction, &group).await?,
            };
            for (one, hash) in new.into_iter().zip(hashes) {
                let account = NewAccount { name: one.name.clone(), password_hash: Some(hash), profile: None };
                let account = accounts::insert(transaction, account).await?;
                add(transaction, &group, account.identity.id, Some(one.listed_as.clone())).await?;
            }
            Ok(Ok(listed))
        });
        importing.await
    }
}

/// With how many members the group has.
async fn plan(connection: &impl ConnectionTrait, group: &Name, names: &[Name]) -> Result<(Vec<Listed>, usize)> {
    let members = members(connection, group).await?;
    let mut bearers = HashMap::<String, usize>::new();
    let mut given = HashSet::new();
    let mut listed = Vec::new();
    for name in names {
        let nth = *bearers.entry(name.key()).and_modify(|count| *count += 1).or_insert(1);
        let listed_as = listing_of(name, nth);
        let by_own_name = || members.iter().find(|(_, own)| nth == 1 && own.key() == name.key());
        let known = members.iter().find(|(listing, _)| listing.as_ref() == Some(&listed_as)).or_else(by_own_name);
        let name = match known {
            Some((_, own)) => own.clone(),
            None => free_name(connection, name, &given).await?,
        };
        given.insert(name.likeness());
        listed.push(Listed { name, is_new: known.is_none(), listed_as });
    }
    Ok((listed, members.len()))
}

fn listing_of(name: &Name, nth: usize) -> String {
    format!("{}#{nth}", name.key())
}

/// How each was listed, if they were, and their name now.
async fn members(connection: &impl ConnectionTrait, group: &Name) -> Result<Vec<(Option<String>, Name)>> {
    let mut parameters = Parameters::default();
    let query = format!(
        "SELECT listed_as, name FROM group_members JOIN accounts ON id = account_id
         WHERE group_id = (SELECT id FROM player_groups WHERE name_key = {})",
        parameters.add(group.key())
    );
    let mut members = Vec::new();
    for row in connection.query_all_raw(parameters.of(query, connection)).await? {
        let (listed_as, name): (Option<String>, String) = row.try_get_many_by_index()?;
        members.extend(name.parse().ok().map(|name| (listed_as, name)));
    }
    Ok(members)
}

/// The name, or else the first of "name 2", "name 3" and so on that nobody has or is about to be `given`.
async fn free_name(connection: &impl ConnectionTrait, name: &Name, given: &HashSet<String>) -> Result<Name> {
    let mut candidate = name.clone();
    for number in 2.. {
        if !given.contains(&candidate.likeness()) && !accounts::is_taken(connection, &candidate, None).await? {
            break;
        }
        let suffix = format!(" {number}");
        let stem = String::from_iter(name.as_str().chars().take(Name::LONGEST - suffix.len()));
        candidate = format!("{}{suffix}", stem.trim_end()).parse().map_err(|_| StoreError::Damaged("name"))?;
    }
    Ok(candidate)
}
