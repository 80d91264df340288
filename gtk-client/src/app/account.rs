//! A player's account in a hall: remembering it, its password, and signing out.

use std::rc::Rc;

use hoilang_common::{
    ErrorCode, Password,
    api::{PasswordChange, Player},
};

use super::{App, Done};
use crate::{
    failure::Failure,
    i18n::tr,
    model::{Entry, FoundHall},
    profile::KnownHall,
    views::GuestsChoice,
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
        self.save(|profile| profile.remember(known.clone()));
    }

    pub(super) fn forget_token(&self, token: &str) {
        self.save(|profile| profile.halls.iter_mut().for_each(|known| drop(known.token.take_if(|held| held == token))));
    }

    fn is_guest(&self) -> bool {
        self.visit(|visit| visit.me.guest == Some(true)) == Some(true)
    }

    /// Asks until the hall takes a password or the player gives up. Says which.
    pub(super) async fn change_password(&self) -> Result<bool, Failure> {
        let session = self.session()?;
        let dialog = self.window.password_dialog(self.is_guest());
        while let Some(form) = dialog.next_try().await {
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
