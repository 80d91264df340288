//! Registering, signing in and out, changing a password, and leaving for good.

mod export;
mod hasher;
mod token;

use std::net::IpAddr;

use hoilang_common::{
    ErrorCode, Name, NameError, Password,
    api::{self, Guests, Readers, Registration, SignedIn},
    protocol::Refusal,
};

pub use export::export;
use hasher::Hasher;
pub use hasher::hash_now;
pub use token::{TokenHash, new_token};

use crate::{
    limits::Source,
    notices,
    services::Services,
    store::{Account, Asker, NewAccount},
};

/// While an account is being guessed at from many addresses, each try counts as this many.
const BESIEGED_COST: u32 = 5;

/// It is copied from a blackboard, so case and the spaces around it do not count.
#[derive(Clone, Debug, PartialEq)]
pub struct InviteCode(Password);

impl InviteCode {
    /// `None` if it is too short to be one.
    pub fn new(text: &str) -> Option<Self> {
        Some(Password::new(&text.trim().to_lowercase())).filter(Password::is_long_enough).map(Self)
    }
}

pub struct Accounts {
    services: Services,
    hasher: Hasher,
}

impl Accounts {
    pub fn new(services: Services) -> Self {
        Self { hasher: Hasher::new(services.config.allowances.hashes), services }
    }

    pub async fn register(&self, new: api::NewAccount, from: IpAddr) -> Result<SignedIn, Refusal> {
        self.check_admission(&new, from.into())?;
        let (name, allowance) = (valid_name(&new.name)?, &self.services.limits.new_accounts);
        allowance.take(from.into(), "new accounts from this address")?;
        let made = async {
            let password_hash = match new.password.as_deref().map(Password::new) {
                // A hash is dear, so a name that is taken is refused first.
                Some(password) if password.is_long_enough() && self.is_taken(&name).await? => {
                    return Err(ErrorCode::NameTaken.into());
                }
                Some(password) => Some(self.hasher.hash(password, from.into()).await?),
                None => None,
            };
            self.create(NewAccount { name, password_hash, profile: None }).await
        };
        let made = made.await.inspect_err(|_| allowance.give_back(&from.into()))?;
        tracing::info!(name = made.player.name, address = %from, "an account was made");
        Ok(made)
    }

    fn check_admission(&self, new: &api::NewAccount, from: Source) -> Result<(), Refusal> {
        let (config, guesses) = (&self.services.config, &self.services.limits.wrong_secrets);
        match config.registration {
            Registration::Closed => Err(ErrorCode::RegistrationClosed.into()),
            _ if new.password.is_none() && config.ranking.guests == Guests::Off => Err(ErrorCode::GuestsOff.into()),
            Registration::Invite => {
                guesses.take(from, "wrong tries from this address")?;
                let given = new.invite_code.as_deref().and_then(InviteCode::new);
                given.filter(|given| Some(given) == config.invite_code.as_ref()).ok_or(ErrorCode::BadInviteCode)?;
                guesses.give_back(&from);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    async fn is_taken(&self, name: &Name) -> Result<bool, Refusal> {
        Ok(self.services.store.is_name_taken(name).await?)
    }

    pub async fn sign_in(&self, name: &str, password: Password, from: IpAddr) -> Result<SignedIn, Refusal> {
        let account = self.services.store.account_named(name).await?;
        let Some(account) = account.filter(|account| account.password_hash.is_some()) else {
            if self.services.config.readers == Readers::Members {
                self.pretend_to_check(name, from.into()).await?;
            }
            return Err(ErrorCode::BadCredentials.into());
        };
        self.check_password(&account, password, from).await?;
        self.issue_token(&account).await
    }

    /// Where names are not public, an unknown one is as slow to refuse as a wrong password, and is limited alike.
    async fn pretend_to_check(&self, name: &str, from: Source) -> Result<(), Refusal> {
        let limits = &self.services.limits;
        let key = name.parse::<Name>().map(|name| name.key()).unwrap_or_default();
        limits.wrong_passwords.take((from, key), "wrong passwords for this account")?;
        limits.wrong_secrets.take(from, "wrong tries from this address")?;
        self.hasher.hash(Password::new("nobody's password"), from).await.map(drop)
    }

    /// Gives a desktop profile its account of that name, making it if the name is free.
    pub async fn claim(&self, name: &str, profile: String) -> Result<SignedIn, Refusal> {
        let name = valid_name(name)?;
        match self.services.store.account_named(name.as_str()).await? {
            Some(account) if account.profile.as_ref() == Some(&profile) => self.issue_token(&account).await,
            Some(_) => Err(ErrorCode::NameTaken.into()),
            None => self.create(NewAccount { name, password_hash: None, profile: Some(profile) }).await,
        }
    }

    pub async fn sign_out(&self, account: &Account, token: TokenHash) -> Result<(), Refusal> {
        self.services.store.revoke_token(account.identity.id, &token).await?;
        self.close_revoked(account).await;
        Ok(())
    }

    /// Sets a new password and signs the account out everywhere but at `token`.
    pub async fn change_password(
        &self,
        account: &Account,
        token: &TokenHash,
        current: Password,
        new: Password,
        from: IpAddr,
    ) -> Result<(), Refusal> {
        self.confirm_owner(account, current, from).await?;
        let hash = self.hasher.hash(new, from.into()).await?;
        let set = self.services.store.set_password(account.identity.id, hash, Asker::Owner(account, token)).await?;
        set.then_some(()).ok_or(ErrorCode::BadToken)?;
        self.close_revoked(account).await;
        Ok(())
    }

    pub async fn delete(
        &self,
        account: &Account,
        token: &TokenHash,
        password: Password,
        from: IpAddr,
    ) -> Result<(), Refusal> {
        self.confirm_owner(account, password, from).await?;
        let deleted = self.services.store.delete_account(&account.identity, Asker::Owner(account, token)).await?;
        deleted.then_some(()).ok_or(ErrorCode::BadToken)?;
        self.close_revoked(account).await;
        tracing::info!(name = account.identity.name, "an account was deleted by its owner");
        Ok(())
    }

    /// The change is made even if this fails, which is logged.
    async fn close_revoked(&self, account: &Account) {
        let _ = notices::review(&self.services, account.identity.id).await;
    }

    async fn create(&self, new: NewAccount) -> Result<SignedIn, Refusal> {
        let (token, hash) = new_token();
        let account = self.services.store.create_account(new, Some(&hash)).await?.ok_or(ErrorCode::NameTaken)?;
        self.services.players_changed(vec![account.identity.name.clone()]);
        // Nothing may fail from here on: a guest's token is shown only this once.
        let mut player = api::Player::new(account.identity.name, api::Status::Offline, api::Totals::default());
        player.guest = Some(account.password_hash.is_none());
        Ok(SignedIn::new(token, player))
    }

    async fn issue_token(&self, account: &Account) -> Result<SignedIn, Refusal> {
        let (token, hash) = new_token();
        if account.banned {
            Err(ErrorCode::Banned.into())
        } else if self.services.store.add_token(account, &hash).await? {
            Ok(SignedIn::new(token, self.services.describe_to_owner(account).await?))
        } else {
            Err(ErrorCode::BadCredentials.into())
        }
    }

    /// A guest's token is all the proof that there is.
    async fn confirm_owner(&self, account: &Account, password: Password, from: IpAddr) -> Result<(), Refusal> {
        if account.password_hash.is_some() { self.check_password(account, password, from).await } else { Ok(()) }
    }

    /// Tries are counted for each pair of an address and an account. A class behind one address can
    /// therefore all mistype at once, and a guesser locks nobody out from anywhere else.
    async fn check_password(&self, account: &Account, password: Password, from: IpAddr) -> Result<(), Refusal> {
        let hash = account.password_hash.clone().ok_or(ErrorCode::BadCredentials)?;
        let (limits, source, id) = (&self.services.limits, Source::from(from), account.identity.id);
        let guesser = (source, hash.clone());
        let cost = if limits.siege.is_spent(&id) { BESIEGED_COST } else { 1 };
        limits.wrong_passwords.take_several(guesser.clone(), cost, "wrong passwords for this account")?;
        let checked = async {
            limits.wrong_secrets.take(source, "wrong tries from this address")?;
            let right = self.hasher.matches(password, hash, source).await;
            if right != Ok(false) {
                limits.wrong_secrets.give_back(&source);
            }
            right
        };
        if checked.await.inspect_err(|_| (0..cost).for_each(|_| limits.wrong_passwords.give_back(&guesser)))? {
            limits.wrong_passwords.forgive(&guesser);
            return Ok(());
        }
        let _ = limits.siege.take(id, "wrong passwords");
        tracing::info!(name = account.identity.name, address = %from, "a wrong password was given");
        Err(ErrorCode::BadCredentials.into())
    }
}

fn valid_name(text: &str) -> Result<Name, Refusal> {
    text.parse().map_err(|error: NameError| Refusal::new(ErrorCode::InvalidName, error.to_string()))
}
