//! Each try at entering a hall, from its form to its answer.

use std::rc::Rc;

use hoilang_common::{
    ErrorCode, Name, Password,
    api::{NewAccount, ProfileClaim, SignedIn},
};
use hoilang_model::{Entry, Failure, FoundHall};

use crate::{
    client::{Client, Question, Waiting},
    features::connection,
    i18n::tr,
    net,
    net::{Api, HallLocation},
};

/// Where a form leads once it has its answer.
pub(super) enum Next {
    Stay,
    SignIn(FoundHall),
    Enter { remote: Option<FoundHall>, token: String },
}

type Attempt = Result<Next, Failure>;

/// Shows the form as busy until it has its answer, and then follows that or shows why not.
pub(super) async fn submit(client: &Rc<Client>, attempt: impl Future<Output = Attempt>) {
    if client.change(|model| std::mem::replace(&mut model.busy, true)) {
        return;
    }
    client.change(|model| model.failure = None);
    let number = client.attempt.get();
    let next = attempt.await;
    if client.attempt.get() != number {
        return;
    }
    let followed = next.and_then(|next| match next {
        Next::Stay => {
            client.change(|model| model.busy = false);
            Ok(())
        }
        Next::SignIn(found) => {
            client.go_to(Entry::SignIn(found));
            Ok(())
        }
        Next::Enter { remote, token } => connection::connect(client, remote, token),
    });
    if let Err(failure) = followed {
        // Nothing is shared or started but by the press that asked for it.
        client.waiting.borrow_mut().take_if(|waiting| !matches!(waiting, Waiting::File(..) | Waiting::Kept { .. }));
        client.change(|model| {
            model.busy = false;
            model.failure = Some(failure);
        });
    }
}

pub(super) async fn play_here(client: &Client) -> Attempt {
    let name = valid(&client.model.borrow().name)?;
    let hall = client.local_hall.clone();
    let claim = ProfileClaim::new(name, client.profile_name.clone());
    let signed_in = net::in_background(move || {
        let endpoint = hall.endpoint()?;
        Api::new(endpoint.address).claim(&endpoint.owner_key, &claim)
    });
    let SignedIn { token, player, .. } = signed_in.await?;
    client.save(move |profile| profile.name = Some(player.name.clone()));
    Ok(Next::Enter { remote: None, token })
}

/// Several people may share a profile, so the name decides who enters.
pub(super) async fn find_hall(client: &Client, text: String, player: Option<String>) -> Attempt {
    let (address, info) = net::in_background(move || net::find_hall(&text)).await?;
    let player = player.unwrap_or_else(|| client.model.borrow().name.clone());
    let token = client.model.borrow().profile.token_of(&player, &info.id, &address);
    let found = FoundHall { address, info };
    match token {
        Some(token) => enter_with(client, found, token).await,
        None => Ok(Next::SignIn(found)),
    }
}

pub(super) async fn enter_with(client: &Client, found: FoundHall, token: String) -> Attempt {
    Ok(if may_send_secrets(client, &found).await { Next::Enter { remote: Some(found), token } } else { Next::Stay })
}

/// A guest whom this profile remembers comes back, and any other name makes a new one.
pub(super) async fn enter_as_guest(client: &Client, name: String, invite_code: Option<String>) -> Attempt {
    let found = found_hall(client)?;
    let token = client.model.borrow().profile.token_of(&name, &found.info.id, &found.address);
    if let Some(token) = token {
        return enter_with(client, found, token).await;
    }
    let account = new_account(valid(&name)?, invite_code, None);
    sign_in_by(client, move |api| api.register(&account)).await
}

pub(super) async fn sign_in_by(
    client: &Client,
    call: impl FnOnce(Api) -> Result<SignedIn, Failure> + Send + 'static,
) -> Attempt {
    let found = found_hall(client)?;
    // The player may have gone on to another hall while its name was being looked up.
    if !may_send_secrets(client, &found).await || found_hall(client)?.address != found.address {
        return Ok(Next::Stay);
    }
    let SignedIn { token, player, .. } = HallLocation::Remote(found.address.clone()).call(call).await?;
    // At once, and even if the player has walked away: a guest's token is shown only once.
    connection::remember(client, &found, &player, &token);
    Ok(Next::Enter { remote: Some(found), token })
}

pub(super) fn found_hall(client: &Client) -> Result<FoundHall, Failure> {
    match &client.model.borrow().entry {
        Entry::SignIn(found) => Ok(found.clone()),
        _ => Err(Failure::Disconnected),
    }
}

/// Asks once a run for each hall that a password, a token or an invite code would reach in the clear.
async fn may_send_secrets(client: &Client, hall: &FoundHall) -> bool {
    let address = hall.address.clone();
    if client.exposed_anyway.borrow().contains(&address)
        || net::in_background(move || Ok(net::is_exposed(&address))).await == Ok(false)
    {
        return true;
    }
    let question = Question {
        heading: tr!("in-the-clear-heading"),
        body: tr!("in-the-clear-body", address = net::display(&hall.address)),
        cancel: tr!("cancel"),
        proceed: tr!("send-anyway"),
    };
    let agreed = client.dialogs.confirm(question).await;
    client.exposed_anyway.borrow_mut().extend(agreed.then(|| hall.address.clone()));
    agreed
}

pub(super) fn new_account(name: String, invite_code: Option<String>, password: Option<String>) -> NewAccount {
    let mut account = NewAccount::new(name, password);
    account.invite_code = invite_code;
    account
}

pub(super) fn valid(name: &str) -> Result<String, Failure> {
    name.parse::<Name>().map(|name| name.to_string()).map_err(Failure::BadName)
}

/// A new password, if it is long enough and was typed the same twice.
pub fn new_password(password: String, repeated: &str) -> Result<String, Failure> {
    if !Password::new(&password).is_long_enough() {
        Err(ErrorCode::WeakPassword.into())
    } else if Password::new(&password) != Password::new(repeated) {
        Err(Failure::PasswordsDiffer)
    } else {
        Ok(password)
    }
}
