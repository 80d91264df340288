//! A player's account in a hall: its password, signing out, and taking it away or deleting it.

mod dialogs;

use std::rc::Rc;

use dialogs::GuestsChoice;
use hoilang_common::{
    ErrorCode,
    api::{AccountDeletion, PasswordChange},
};
use hoilang_model::{Entry, Failure, KnownHall, PlayingAt};

use super::entry::new_password;
use crate::{
    client::{Client, Done, Intent},
    features::{connection, seating},
    i18n::{Explain, tr},
    storage::files,
};

#[derive(Clone)]
pub enum AccountIntent {
    ChangePassword,
    Export,
    Delete,
    SignOut,
}

impl Intent for AccountIntent {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        match self {
            Self::ChangePassword => change_password(client).await.map(drop),
            Self::Export => export_account(client).await,
            Self::Delete => delete_account(client).await,
            Self::SignOut => sign_out(client).await,
        }
    }
}

fn is_guest(client: &Client) -> bool {
    client.hall(|hall| hall.me.guest == Some(true)) == Some(true)
}

/// Asks until the hall takes a password or the player gives up. Says which.
async fn change_password(client: &Client) -> Result<bool, Failure> {
    let session = client.session()?;
    let dialog = dialogs::password_dialog(&client.dialogs, is_guest(client));
    while let Some(form) = dialog.next_try(&client.dialogs).await {
        let token = session.token.clone();
        let changed = session.location.call(move |api| {
            api.change_password(&token, &PasswordChange::new(form.current, new_password(form.new, &form.repeated)?))
        });
        match changed.await {
            Err(failure) if failure.is(ErrorCode::BadCredentials) => dialog.refuse(&tr!("error-current-password")),
            Err(failure) => dialog.refuse(&failure.text()),
            Ok(()) => {
                let me = client.change_hall(|hall| {
                    hall.me.guest = Some(false);
                    hall.me.clone()
                });
                if let (Some(hall), Some(me)) = (&session.remote, me) {
                    connection::remember(client, hall, &me, &session.token);
                }
                client.toast(&tr!("password-saved"));
                return Ok(true);
            }
        }
    }
    Ok(false)
}

async fn sign_out(client: &Rc<Client>) -> Done {
    let session = client.session()?;
    if is_guest(client) {
        match dialogs::offer_password(&client.dialogs).await {
            GuestsChoice::SetPassword if change_password(client).await? => {}
            GuestsChoice::SignOutAnyway => {}
            _ => return Ok(()),
        }
    }
    if !seating::may_leave(client).await {
        return Ok(());
    }
    seating::leave_room(client).await;
    client.go_to(Entry::Home);
    let token = session.token.clone();
    match session.location.call(move |api| api.sign_out(&token)).await {
        // The token is kept, since it still works and the player can try again.
        Err(failure) if !failure.is(ErrorCode::BadToken) => return Err(failure),
        _ => connection::forget_token(client, &session.token),
    }
    client.toast(&tr!("signed-out"));
    Ok(())
}

async fn export_account(client: &Client) -> Done {
    let session = client.session()?;
    let name = client.hall(|hall| hall.me.name.clone()).unwrap_or_default();
    let Some(path) = dialogs::choose_file_for_export(&client.dialogs, &name).await else { return Ok(()) };
    let token = session.token.clone();
    let saved = session.location.call(move |api| {
        let text = format!("{:#}\n", api.export(&token)?);
        files::replace(&path, text.as_bytes(), 0o600)
            .map_err(|error| files::FileError::from(error).in_file(files::name_of(&path)))
    });
    saved.await.map(|()| client.toast(&tr!("account-exported")))
}

async fn delete_account(client: &Client) -> Done {
    let session = client.session()?;
    let guest = is_guest(client);
    let dialog =
        dialogs::deletion_dialog(&client.dialogs, &client.hall(|hall| hall.me.name.clone()).unwrap_or_default(), guest);
    // Signing out makes the profile forget the token, and that may be heard of first.
    let own =
        client.model.borrow().profile.halls.iter().find(|known| known.token.as_ref() == Some(&session.token)).cloned();
    while let Some(form) = dialog.next_try(&client.dialogs).await {
        let token = session.token.clone();
        match session.location.call(move |api| api.delete_account(&token, &AccountDeletion::new(form.current))).await {
            Err(failure) if failure.is(ErrorCode::BadCredentials) => dialog.refuse(&tr!("error-current-password")),
            Err(failure) => dialog.refuse(&failure.text()),
            Ok(()) => {
                client.go_to(Entry::Home);
                if let Some(own) = own {
                    forget_account(client, own);
                }
                client.toast(&tr!("account-deleted"));
                break;
            }
        }
    }
    Ok(())
}

fn forget_account(client: &Client, own: KnownHall) {
    client.save(move |profile| {
        profile.halls.retain(|known| (&known.id, &known.player) != (&own.id, &own.player));
        profile.playing_at.take_if(|at| *at == PlayingAt::Hall(own.address.clone()));
    });
}
