//! Registering, signing in and out, and changing a password.

mod hasher;
mod throttle;
mod token;

use std::{net::IpAddr, time::Instant};

use hoilang_common::{ErrorCode, Name, NameError, Password, api::SignedIn, protocol::Refusal};

use hasher::Hasher;
pub use throttle::TRY_INTERVAL;
use throttle::Throttle;
pub use token::TokenHash;
use token::new_token;

use crate::{
    directory, lobby,
    services::Services,
    store::{Account, NewAccount},
};

pub struct Accounts {
    services: Services,
    hasher: Hasher,
    /// `None` with rate limits off.
    throttle: Option<Throttle>,
}

impl Accounts {
    pub fn new(services: Services) -> Self {
        Self { throttle: services.config.rate_limits.then(Throttle::default), hasher: Hasher::new(), services }
    }

    pub async fn register(&self, name: &str, password: Option<Password>) -> Result<SignedIn, Refusal> {
        let name = valid_name(name)?;
        let password_hash = match password {
            Some(password) => Some(self.hasher.hash(password).await?),
            None => None,
        };
        self.create(NewAccount { name, password_hash, profile: None }).await
    }

    pub async fn sign_in(&self, name: &str, password: Password, from: Option<IpAddr>) -> Result<SignedIn, Refusal> {
        // Names are public, so a quick answer for an unknown one gives nothing away.
        let account = self.services.store.account_named(name).await?.ok_or(ErrorCode::BadCredentials)?;
        self.check_password(&account, password, from).await?;
        self.issue_token(&account).await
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
        self.services.store.revoke_token(&token).await?;
        self.services.lobby.do_send(lobby::Revoke { account: account.identity.id, tokens: vec![token] });
        Ok(())
    }

    /// Sets a new password and signs the account out everywhere but at `token`.
    pub async fn change_password(
        &self,
        account: &Account,
        token: &TokenHash,
        current: Password,
        new: Password,
        from: Option<IpAddr>,
    ) -> Result<(), Refusal> {
        if account.password_hash.is_some() {
            self.check_password(account, current, from).await?;
        }
        let hash = self.hasher.hash(new).await?;
        let tokens = self.services.store.set_password(account.identity.id, hash, token).await?;
        self.services.lobby.do_send(lobby::Revoke { account: account.identity.id, tokens });
        Ok(())
    }

    async fn create(&self, new: NewAccount) -> Result<SignedIn, Refusal> {
        let (token, hash) = new_token();
        let account = self.services.store.create_account(new, &hash).await?.ok_or(ErrorCode::NameTaken)?;
        self.services.directory.do_send(directory::Changed(vec![account.identity.name.clone()]));
        Ok(SignedIn::new(token, self.services.describe_to_owner(&account).await?))
    }

    async fn issue_token(&self, account: &Account) -> Result<SignedIn, Refusal> {
        let (token, hash) = new_token();
        self.services.store.add_token(account.identity.id, &hash).await?;
        Ok(SignedIn::new(token, self.services.describe_to_owner(account).await?))
    }

    async fn check_password(&self, account: &Account, password: Password, from: Option<IpAddr>) -> Result<(), Refusal> {
        let hash = account.password_hash.clone().ok_or(ErrorCode::BadCredentials)?;
        let guesser = (from, account.identity.id);
        if self.throttle.as_ref().is_some_and(|throttle| !throttle.allow(guesser, Instant::now())) {
            return Err(ErrorCode::RateLimited.into());
        }
        if !self.hasher.matches(password, hash).await? {
            return Err(ErrorCode::BadCredentials.into());
        }
        if let Some(throttle) = &self.throttle {
            throttle.forgive(guesser);
        }
        Ok(())
    }
}

fn valid_name(text: &str) -> Result<Name, Refusal> {
    text.parse().map_err(|error: NameError| Refusal::new(ErrorCode::InvalidName, error.to_string()))
}
