//! A player's account in a hall: remembering it, its password, signing out, and taking it away or deleting it.

use std::rc::Rc;

use hoilang_common::{
    ErrorCode, Password,
    api::{AccountDeletion, PasswordChange, Player},
};

use super::{App, Done};
use crate::{
    failure::Failure,
    files,
    i18n::tr,
    model::{Entry, FoundHall},
    net,
    profile::{KnownHall, PlayingAt},
    views::{GuestsChoice, Question},
};

impl App {
    pub(super) fn remember(&self, hall: &FoundHall, player: &Player, token: &str) {
        let known = KnownHall {
            id: hall.info.id.clone(),
            address: hall.address.clone(),
            name: hall.info.name.clone(),
            player: player.name.clone(),
            guest: player.guest == Some(true),
            token: Some(token.to_owned()),
        };
        self.save(move |profile| profile.remember(known.clone()));
    }

    pub(super) fn forget_token(&self, token: &str) {
        let token = token.to_owned();
        self.save(move |profile| {
            for known in &mut profile.halls {
                known.token.take_if(|held| *held == token);
            }
        });
    }

    fn is_guest(&self) -> bool {
        self.visit(|visit| visit.me.guest == Some(true)) == Some(true)
    }

    /// Asks once a run for each hall that a password, a token or an invite code would reach in the clear.
    pub(super) async fn may_send_secrets(&self, hall: &FoundHall) -> bool {
        let address = hall.address.clone();
        if self.exposed_anyway.borrow().contains(&address)
            || net::in_background(move || Ok(net::is_exposed(&address))).await == Ok(false)
        {
            return true;
        }
        let agreed = self.window.confirm(Question::InTheClear { address: net::display(&hall.address) }).await;
        self.exposed_anyway.borrow_mut().extend(agreed.then(|| hall.address.clone()));
        agreed
    }

    /// Asks until the hall takes a password or the player gives up. Says which.
    pub(super) async fn change_password(&self) -> Result<bool, Failure> {
        let session = self.session()?;
        let dialog = self.window.password_dialog(self.is_guest());
        while let Some(form) = self.window.next_try(&dialog).await {
            let token = session.token.clone();
            let changed = session.place.call(move |api| {
                api.change_password(&token, &PasswordChange::new(form.current, new_password(form.new, &form.repeated)?))
            });
            match changed.await {
                Err(failure) if failure.is(ErrorCode::BadCredentials) => dialog.refuse(&tr!("error-current-password")),
                Err(failure) => dialog.refuse(&failure.text()),
                Ok(()) => {
                    let me = self.change_visit(|visit| {
                        visit.me.guest = Some(false);
                        visit.me.clone()
                    });
                    if let (Some(hall), Some(me)) = (&session.remote, me) {
                        self.remember(hall, &me, &session.token);
                    }
                    self.window.toast(&tr!("password-saved"));
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    pub(super) async fn sign_out(self: &Rc<Self>) -> Done {
        let session = self.session()?;
        if self.is_guest() {
            match self.window.offer_password().await {
                GuestsChoice::SetPassword if self.change_password().await? => {}
                GuestsChoice::SignOutAnyway => {}
                _ => return Ok(()),
            }
        }
        if !self.may_leave().await {
            return Ok(());
        }
        self.leave_room().await;
        self.go_to(Entry::Home);
        let token = session.token.clone();
        match session.place.call(move |api| api.sign_out(&token)).await {
            // The token is kept, since it still works and the player can try again.
            Err(failure) if !failure.is(ErrorCode::BadToken) => return Err(failure),
            _ => self.forget_token(&session.token),
        }
        self.window.toast(&tr!("signed-out"));
        Ok(())
    }

    pub(super) async fn export_account(&self) -> Done {
        let (session, name) = (self.session()?, self.visit(|visit| visit.me.name.clone()).unwrap_or_default());
        let Some(path) = self.window.choose_file_for_export(&name).await else { return Ok(()) };
        let token = session.token.clone();
        let saved = session.place.call(move |api| {
            let text = format!("{:#}\n", api.export(&token)?);
            files::replace(&path, text.as_bytes(), 0o600)
                .map_err(|error| files::FileError::from(error).in_file(files::name_of(&path)))
        });
        saved.await.map(|()| self.window.toast(&tr!("account-exported")))
    }

    pub(super) async fn delete_account(&self) -> Done {
        let (session, guest) = (self.session()?, self.is_guest());
        let dialog = self.window.deletion_dialog(&self.visit(|visit| visit.me.name.clone()).unwrap_or_default(), guest);
        // Signing out makes the profile forget the token, and that may be heard of first.
        let own = self
            .model
            .borrow()
            .profile
            .halls
            .iter()
            .find(|known| known.token.as_ref() == Some(&session.token))
            .cloned();
        while let Some(form) = self.window.next_try(&dialog).await {
            let token = session.token.clone();
            match session.place.call(move |api| api.delete_account(&token, &AccountDeletion::new(form.current))).await {
                Err(failure) if failure.is(ErrorCode::BadCredentials) => dialog.refuse(&tr!("error-current-password")),
                Err(failure) => dialog.refuse(&failure.text()),
                Ok(()) => {
                    self.go_to(Entry::Home);
                    if let Some(own) = own {
                        self.forget_account(own);
                    }
                    self.window.toast(&tr!("account-deleted"));
                    break;
                }
            }
        }
        Ok(())
    }

    fn forget_account(&self, own: KnownHall) {
        self.save(move |profile| {
            profile.halls.retain(|known| (&known.id, &known.player) != (&own.id, &own.player));
            profile.playing_at.take_if(|at| *at == PlayingAt::Hall(own.address.clone()));
        });
    }
}

/// A new password, if it is long enough and was typed the same twice.
pub(super) fn new_password(password: String, repeated: &str) -> Result<String, Failure> {
    if !Password::new(&password).is_long_enough() {
        Err(ErrorCode::WeakPassword.into())
    } else if Password::new(&password) != Password::new(repeated) {
        Err(Failure::PasswordsDiffer)
    } else {
        Ok(password)
    }
}
