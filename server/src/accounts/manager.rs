//! Registering, signing in and out, changing a password, and leaving for good.

use std::{net::IpAddr, sync::Arc};

use hoilang_common::{
    ErrorCode, Guests, Name, NameError, Password, Refusal, Totals, api,
    api::{Readers, Registration, SignedIn},
};
use hoilang_store::{Account, Accounts, Asker, NewAccount, TokenHash};

use super::{hasher::Hasher, notices, players::Players, token::new_token};
use crate::runtime::limits::{Limits, Source};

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

/// Who may make an account, and how much a stranger may learn by trying.
#[derive(Clone, Debug)]
pub struct SignUpRules {
    pub registration: Registration,
    pub invite_code: Option<InviteCode>,
    pub guests: Guests,
    pub readers: Readers,
}

pub struct AccountManager {
    rules: SignUpRules,
    players: Players,
    limits: Arc<Limits>,
    hasher: Arc<Hasher>,
}

impl AccountManager {
    pub fn new(rules: SignUpRules, players: Players, limits: Arc<Limits>, hasher: Arc<Hasher>) -> Self {
        Self { rules, players, limits, hasher }
    }

    pub fn rules(&self) -> &SignUpRules {
        &self.rules
    }

    fn store(&self) -> &Accounts {
        &self.players.accounts
    }

    pub async fn register(&self, new: api::NewAccount, from: IpAddr) -> Result<SignedIn, Refusal> {
        self.check_admission(&new, from.into())?;
        let name = valid_name(&new.name)?;
        let allowance = &self.limits.new_accounts;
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
        let guesses = &self.limits.wrong_secrets;
        match self.rules.registration {
            Registration::Closed => Err(ErrorCode::RegistrationClosed.into()),
            _ if new.password.is_none() && self.rules.guests == Guests::Off => Err(ErrorCode::GuestsOff.into()),
            Registration::Invite => {
                guesses.take(from, "wrong tries from this address")?;
                let given = new.invite_code.as_deref().and_then(InviteCode::new);
                given.filter(|given| Some(given) == self.rules.invite_code.as_ref()).ok_or(ErrorCode::BadInviteCode)?;
                guesses.give_back(&from);
                Ok(())
            }
            Registration::Open => Ok(()),
        }
    }

    async fn is_taken(&self, name: &Name) -> Result<bool, Refusal> {
        Ok(self.store().is_name_taken(name).await?)
    }

    pub async fn sign_in(&self, name: &str, password: Password, from: IpAddr) -> Result<SignedIn, Refusal> {
        let account = self.store().named(name).await?;
        let Some(account) = account.filter(|account| account.password_hash.is_some()) else {
            if self.rules.readers == Readers::Members {
                self.pretend_to_check(name, from.into()).await?;
            }
            return Err(ErrorCode::BadCredentials.into());
        };
        self.check_password(&account, password, from).await?;
        self.issue_token(&account).await
    }

    /// Where names are not public, an unknown one is as slow to refuse as a wrong password, and is limited alike.
    async fn pretend_to_check(&self, name: &str, from: Source) -> Result<(), Refusal> {
        let limits = &self.limits;
        let key = name.parse::<Name>().map(|name| name.key()).unwrap_or_default();
        limits.wrong_passwords.take((from, key), "wrong passwords for this account")?;
        limits.wrong_secrets.take(from, "wrong tries from this address")?;
        self.hasher.hash(Password::new("nobody's password"), from).await.map(drop)
    }

    /// Gives a desktop profile its account of that name, making it if the name is free.
    pub async fn claim(&self, name: &str, profile: String) -> Result<SignedIn, Refusal> {
        let name = valid_name(name)?;
        match self.store().named(name.as_str()).await? {
            Some(account) if account.profile.as_ref() == Some(&profile) => self.issue_token(&account).await,
            Some(_) => Err(ErrorCode::NameTaken.into()),
            None => self.create(NewAccount { name, password_hash: None, profile: Some(profile) }).await,
        }
    }

    pub async fn sign_out(&self, account: &Account, token: TokenHash) -> Result<(), Refusal> {
        self.store().revoke_token(account.identity.id, token).await?;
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
        let set = self.store().set_password(account.identity.id, hash, owner(account, token)).await?;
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
        let deleted = self.store().delete(account.identity.id, owner(account, token)).await?;
        deleted.then_some(()).ok_or(ErrorCode::BadToken)?;
        self.close_revoked(account).await;
        tracing::info!(name = account.identity.name, "an account was deleted by its owner");
        Ok(())
    }

    /// The change is made even if this fails, which is logged.
    async fn close_revoked(&self, account: &Account) {
        let _ = notices::review(self.store(), &self.players.bus, account.identity.id).await;
    }

    async fn create(&self, new: NewAccount) -> Result<SignedIn, Refusal> {
        let (token, hash) = new_token();
        let account = self.store().create(new, Some(hash)).await?.ok_or(ErrorCode::NameTaken)?;
        self.players.bus.players_changed(vec![account.identity.name.clone()]);
        let is_keeper = self.players.is_keeper(&account);
        // Nothing may fail from here on: a guest's token is shown only this once.
        let mut player =
            api::Player::new(account.identity.id.0, account.identity.name, api::Status::Offline, Totals::default());
        player.guest = Some(account.password_hash.is_none());
        player.keeper = is_keeper;
        Ok(SignedIn::new(token, player))
    }

    async fn issue_token(&self, account: &Account) -> Result<SignedIn, Refusal> {
        let (token, hash) = new_token();
        if account.banned.is_some() {
            Err(ErrorCode::Banned.into())
        } else if self.store().add_token(account.clone(), hash).await? {
            Ok(SignedIn::new(token, self.players.describe_to_owner(account).await?))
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
        let limits = &self.limits;
        let source = Source::from(from);
        let id = account.identity.id;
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
        let is_right = checked.await.inspect_err(|_| {
            for _ in 0..cost {
                limits.wrong_passwords.give_back(&guesser);
            }
        })?;
        if is_right {
            limits.wrong_passwords.forgive(&guesser);
            return Ok(());
        }
        let _ = limits.siege.take(id, "wrong passwords");
        tracing::info!(name = account.identity.name, address = %from, "a wrong password was given");
        Err(ErrorCode::BadCredentials.into())
    }
}

fn owner(account: &Account, token: &TokenHash) -> Asker {
    Asker::Owner(Box::new(account.clone()), token.clone())
}

pub fn valid_name(text: &str) -> Result<Name, Refusal> {
    text.parse().map_err(|error: NameError| Refusal::new(ErrorCode::InvalidName, error.to_string()))
}
