//! What a hall's keepers can do to its accounts and groups. Each thing that is done is recorded.

use std::sync::Arc;

use hoilang_common::{
    ErrorCode, Password, Refusal,
    api::{AdminAction, Import, MOST_IMPORTED, Pupil},
    one_line,
    protocol::{Event, LONGEST_CHAT},
};
use hoilang_core::{AccountId, Identity};
use hoilang_store::{Account, Group, Listed, Renamed, Store, Term};
use jiff::{SignedDuration, Timestamp};

use super::{hasher::Hasher, made_up::childs_password, manager::valid_name, notices, players::Players};
use crate::{bus::Output, runtime::limits::Source};

const LONGEST_TERM_MINUTES: u32 = 10 * 366 * 24 * 60;

pub struct Keeping {
    store: Store,
    players: Players,
    hasher: Arc<Hasher>,
}

/// What has been done, as it is recorded, with any new passwords.
#[derive(Default)]
struct Done {
    player: Option<AccountId>,
    detail: String,
    pupils: Vec<Pupil>,
}

impl Done {
    fn to(player: &Identity, detail: impl ToString) -> Self {
        Self { player: Some(player.id), detail: detail.to_string(), ..Self::default() }
    }

    fn about(detail: impl ToString) -> Self {
        Self { detail: detail.to_string(), ..Self::default() }
    }
}

impl Keeping {
    pub fn new(store: Store, players: Players, hasher: Arc<Hasher>) -> Self {
        Self { store, players, hasher }
    }

    /// Gives any passwords that it has made up.
    pub async fn act(&self, keeper: &Identity, action: AdminAction, from: Source) -> Result<Vec<Pupil>, Refusal> {
        let kind = <&str>::from(&action);
        let done = self.carry_out(keeper, action, from).await?;
        self.record(keeper, kind, done.player, done.detail).await;
        if let Some(player) = done.player {
            // Another node's socket follows within a second.
            let _ = notices::review(&self.store.accounts, &self.players.bus, player).await;
        }
        Ok(done.pupils)
    }

    async fn carry_out(&self, keeper: &Identity, action: AdminAction, from: Source) -> Result<Done, Refusal> {
        let Store { accounts, groups, matches, .. } = &self.store;
        let shown = |minutes: Option<u32>| minutes.map(|minutes| minutes.to_string()).unwrap_or_default();
        Ok(match action {
            AdminAction::Rename { name, new_name } => {
                let who = self.subject(&name).await?;
                match accounts.rename(who.id, valid_name(&new_name)?).await? {
                    // The old name may be the offence, so it is kept nowhere.
                    Renamed::Done => Done::to(&who, ""),
                    Renamed::NameTaken => return Err(ErrorCode::NameTaken.into()),
                    Renamed::InAMatch => return Err(ErrorCode::PlayerBusy.into()),
                }
            }
            AdminAction::Mute { name, minutes } => {
                let who = self.subject(&name).await?;
                accounts.set_muted(who.id, Some(term(minutes)?)).await.map(|()| Done::to(&who, shown(minutes)))?
            }
            AdminAction::Unmute { name } => {
                let who = self.subject(&name).await?;
                accounts.set_muted(who.id, None).await.map(|()| Done::to(&who, ""))?
            }
            AdminAction::Ban { name, minutes } => {
                let who = self.subject(&name).await?;
                accounts.set_banned(who.id, Some(term(minutes)?)).await.map(|()| Done::to(&who, shown(minutes)))?
            }
            AdminAction::Unban { name } => {
                let who = self.subject(&name).await?;
                accounts.set_banned(who.id, None).await.map(|()| Done::to(&who, ""))?
            }
            AdminAction::ResetPassword { name } => {
                let who = self.subject(&name).await?;
                Done { pupils: self.reset_passwords(vec![who.clone()], from).await?, ..Done::to(&who, "") }
            }
            AdminAction::VoidMatches { name } => {
                let who = self.subject(&name).await?;
                Done::to(&who, matches.annul_ranked(who.clone()).await?)
            }
            AdminAction::Notice { text } => {
                let text = one_line(&text, "A notice", LONGEST_CHAT)?;
                self.players
                    .bus
                    .tell_everyone(&Output::event(&Event::Notice { from: keeper.name.clone(), text: text.clone() }));
                Done::about(text)
            }
            AdminAction::CreateGroup { group } => {
                let name = valid_name(&group)?;
                groups.create(name.clone()).await?.map(|()| Done::about(name))?
            }
            AdminAction::RenameGroup { group, new_name } => {
                let group = self.group(&group).await?;
                let name = valid_name(&new_name)?;
                groups
                    .rename(group.clone(), name.clone())
                    .await?
                    .map(|()| Done::about(format!("{} → {name}", group.name)))?
            }
            AdminAction::DeleteGroup { group } => {
                let group = self.group(&group).await?;
                groups.delete(group.clone()).await.map(|()| Done::about(group.name))?
            }
            AdminAction::AddMember { group, name } => {
                let group = self.group(&group).await?;
                let who = self.players.named(&name).await?.identity;
                groups.add_member(group.clone(), who.id).await?.map(|()| Done::to(&who, group.name))?
            }
            AdminAction::RemoveMember { group, name } => {
                let group = self.group(&group).await?;
                let who = self.players.named(&name).await?.identity;
                groups.remove_member(group.clone(), who.id).await.map(|()| Done::to(&who, group.name))?
            }
            AdminAction::SignOutGroup { group } => {
                let group = self.group(&group).await?;
                // A guest's token is their only key.
                let members = self.pupils_of(&group).await?.filter(|member| member.password_hash.is_some());
                accounts.sign_out_everywhere(members.map(|member| member.identity.id).collect()).await?;
                Done::about(group.name)
            }
            AdminAction::ResetGroupPasswords { group } => {
                let group = self.group(&group).await?;
                let members = self.pupils_of(&group).await?.map(|member| member.identity).collect();
                Done { pupils: self.reset_passwords(members, from).await?, ..Done::about(group.name) }
            }
        })
    }

    pub async fn import(&self, keeper: &Identity, import: Import, from: Source) -> Result<Vec<Pupil>, Refusal> {
        if !(1..=MOST_IMPORTED).contains(&import.names.len()) {
            return Err(Refusal::new(ErrorCode::BadRequest, format!("A list has 1 to {MOST_IMPORTED} names.")));
        }
        let group = valid_name(&import.group)?;
        let names = import.names.iter().map(|name| valid_name(name)).collect::<Result<Vec<_>, _>>()?;
        let plan = self.store.groups.plan_import(&group, &names).await?;
        if import.preview {
            return Ok(pupils(plan, Vec::new()));
        }
        let (passwords, hashes) = self.new_passwords(plan.iter().filter(|one| one.is_new).count(), from).await?;
        let made = self.store.groups.import(group.clone(), names, hashes).await??;
        self.players.bus.players_changed(made.iter().map(|one| one.name.to_string()).collect());
        self.record(keeper, "import", None, format!("{group}: {}", passwords.len())).await;
        Ok(pupils(made, passwords))
    }

    /// What has been done stands, and its passwords must still be shown.
    async fn record(&self, keeper: &Identity, action: &str, player: Option<AccountId>, detail: String) {
        tracing::info!(keeper = keeper.name, action, "a keeper has acted");
        if let Err(error) = self.store.audit.record(Some(keeper.id), action, player, detail).await {
            tracing::error!(%error, "a keeper's action could not be recorded");
        }
    }

    /// Or one keeper could take another's account.
    async fn subject(&self, name: &str) -> Result<Identity, Refusal> {
        let account = self.players.named(name).await?;
        if self.players.is_keeper(&account) { Err(ErrorCode::IsKeeper.into()) } else { Ok(account.identity) }
    }

    async fn group(&self, name: &str) -> Result<Group, Refusal> {
        Ok(self.store.groups.named(name).await?.ok_or(ErrorCode::NoSuchGroup)?)
    }

    async fn pupils_of(&self, group: &Group) -> Result<impl Iterator<Item = Account>, Refusal> {
        Ok(self.store.groups.members(group).await?.into_iter().filter(|member| !self.players.is_keeper(member)))
    }

    async fn reset_passwords(&self, accounts: Vec<Identity>, from: Source) -> Result<Vec<Pupil>, Refusal> {
        let (passwords, hashes) = self.new_passwords(accounts.len(), from).await?;
        self.store.accounts.reset_passwords(accounts.iter().map(|who| who.id).zip(hashes).collect()).await?;
        let pupil =
            |(who, password): (Identity, String)| Pupil { name: who.name, new: false, password: Some(password) };
        Ok(accounts.into_iter().zip(passwords).map(pupil).collect())
    }

    /// With their hashes.
    async fn new_passwords(&self, count: usize, from: Source) -> Result<(Vec<String>, Vec<String>), Refusal> {
        let passwords = Vec::from_iter((0..count).map(|_| childs_password()));
        let mut hashes = Vec::new();
        for password in &passwords {
            hashes.push(self.hasher.hash(Password::new(password), from).await?);
        }
        Ok((passwords, hashes))
    }
}

/// The `passwords` are those of the new ones, in order.
pub fn pupils(listed: Vec<Listed>, passwords: Vec<String>) -> Vec<Pupil> {
    let mut passwords = passwords.into_iter();
    let pupil = |one: Listed| Pupil {
        name: one.name.to_string(),
        new: one.is_new,
        password: one.is_new.then(|| passwords.next()).flatten(),
    };
    listed.into_iter().map(pupil).collect()
}

fn term(minutes: Option<u32>) -> Result<Term, Refusal> {
    match minutes {
        None => Ok(Term::ForGood),
        Some(minutes @ 1..=LONGEST_TERM_MINUTES) => {
            Ok(Term::Until(Timestamp::now() + SignedDuration::from_mins(minutes.into())))
        }
        Some(_) => {
            Err(Refusal::new(ErrorCode::BadRequest, format!("minutes must be from 1 to {LONGEST_TERM_MINUTES}.")))
        }
    }
}
