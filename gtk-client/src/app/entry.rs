//! The way into a hall: this computer's own, or one at an address.

use std::rc::Rc;

use hoilang_common::{
    Name,
    api::{Credentials, NewAccount, ProfileClaim, SignedIn},
};

use super::{App, account::new_password, documents::Waiting};
use crate::{
    failure::Failure,
    intent::EntryIntent,
    model::{Entry, FoundHall},
    net::{self, Api, Place},
    profile::{KnownHall, PlayingAt},
    views::Question,
};

/// Where a form leads once it has its answer.
enum Next {
    Stay,
    SignIn(FoundHall),
    Enter { remote: Option<FoundHall>, token: String },
}

type Attempt = Result<Next, Failure>;

impl App {
    pub(super) async fn handle_entry(self: &Rc<Self>, intent: EntryIntent) {
        match intent {
            EntryIntent::TypeName(name) => self.model.borrow_mut().name = name,
            EntryIntent::ChooseAddress => self.go_to(Entry::Join),
            EntryIntent::ChooseHall => {
                self.go_to(Entry::Join);
                self.look_for_halls();
            }
            EntryIntent::ShareHere => {
                self.waiting.replace(Some(Waiting::Sharing));
                self.submit(self.play_here()).await;
            }
            EntryIntent::ForgetHall(hall) => self.forget_hall(*hall).await,
            EntryIntent::PlayHere => self.submit(self.play_here()).await,
            EntryIntent::FindHall { address, player } => self.submit(self.find_hall(address, player)).await,
            EntryIntent::Resume { token } => {
                self.submit(async { self.enter_with(self.found_hall()?, token).await }).await
            }
            EntryIntent::SignIn { name, password } => {
                self.submit(self.sign_in_by(move |api| api.sign_in(&Credentials::new(name, password)))).await;
            }
            EntryIntent::Register { name, password, repeated, invite_code } => {
                let register = async {
                    let account = new_account(valid(&name)?, invite_code, Some(new_password(password, &repeated)?));
                    self.sign_in_by(move |api| api.register(&account)).await
                };
                self.submit(register).await;
            }
            EntryIntent::EnterAsGuest { name, invite_code } => {
                self.submit(self.enter_as_guest(name, invite_code)).await
            }
        }
    }

    /// Shows the form as busy until it has its answer, and then follows that or shows why not.
    async fn submit(self: &Rc<Self>, attempt: impl Future<Output = Attempt>) {
        if self.change(|model| std::mem::replace(&mut model.busy, true)) {
            return;
        }
        self.change(|model| model.failure = None);
        let number = self.attempt.get();
        let next = attempt.await;
        if self.attempt.get() != number {
            return;
        }
        let followed = next.and_then(|next| match next {
            Next::Stay => {
                self.change(|model| model.busy = false);
                Ok(())
            }
            Next::SignIn(found) => {
                self.go_to(Entry::SignIn(found));
                Ok(())
            }
            Next::Enter { remote, token } => self.connect(remote, token),
        });
        if let Err(failure) = followed {
            // Nothing is shared but by the press that asked for it.
            self.waiting.borrow_mut().take_if(|waiting| matches!(waiting, Waiting::Sharing));
            self.change(|model| (model.busy, model.failure) = (false, Some(failure)));
        }
    }

    async fn play_here(&self) -> Attempt {
        let name = valid(&self.model.borrow().name)?;
        let (hall, claim) = (self.local_hall.clone(), ProfileClaim::new(name, self.profile_name.clone()));
        let signed_in = net::in_background(move || {
            let door = hall.door()?;
            Api::new(door.address).claim(&door.owner_key, &claim)
        });
        let SignedIn { token, player, .. } = signed_in.await?;
        self.save(move |profile| profile.name = Some(player.name.clone()));
        Ok(Next::Enter { remote: None, token })
    }

    /// Several people may share a profile, so the name decides who enters.
    async fn find_hall(&self, text: String, player: Option<String>) -> Attempt {
        let (address, info) = net::in_background(move || net::find_hall(&text)).await?;
        let player = player.unwrap_or_else(|| self.model.borrow().name.clone());
        let token = self.model.borrow().profile.token_of(&player, &info.id, &address);
        let found = FoundHall { address, info };
        match token {
            Some(token) => self.enter_with(found, token).await,
            None => Ok(Next::SignIn(found)),
        }
    }

    async fn enter_with(&self, found: FoundHall, token: String) -> Attempt {
        Ok(if self.may_send_secrets(&found).await { Next::Enter { remote: Some(found), token } } else { Next::Stay })
    }

    /// A guest whom this profile remembers comes back, and any other name makes a new one.
    async fn enter_as_guest(&self, name: String, invite_code: Option<String>) -> Attempt {
        let found = self.found_hall()?;
        let token = self.model.borrow().profile.token_of(&name, &found.info.id, &found.address);
        if let Some(token) = token {
            return self.enter_with(found, token).await;
        }
        let account = new_account(valid(&name)?, invite_code, None);
        self.sign_in_by(move |api| api.register(&account)).await
    }

    async fn sign_in_by(&self, call: impl FnOnce(Api) -> Result<SignedIn, Failure> + Send + 'static) -> Attempt {
        let found = self.found_hall()?;
        // The player may have gone on to another hall while its name was being looked up.
        if !self.may_send_secrets(&found).await || self.found_hall()?.address != found.address {
            return Ok(Next::Stay);
        }
        let SignedIn { token, player, .. } = Place::Remote(found.address.clone()).call(call).await?;
        // At once, and even if the player has walked away: a guest's token is shown only once.
        self.remember(&found, &player, &token);
        Ok(Next::Enter { remote: Some(found), token })
    }

    fn found_hall(&self) -> Result<FoundHall, Failure> {
        match &self.model.borrow().entry {
            Entry::SignIn(found) => Ok(found.clone()),
            _ => Err(Failure::Disconnected),
        }
    }

    async fn forget_hall(&self, hall: KnownHall) {
        if !hall.is_only_key() || self.window.confirm(Question::ForgetGuest { name: hall.player.clone() }).await {
            self.save(move |profile| {
                profile.halls.retain(|known| *known != hall);
                profile.playing_at.take_if(|at| *at == PlayingAt::Hall(hall.address.clone()));
            });
        }
    }
}

fn new_account(name: String, invite_code: Option<String>, password: Option<String>) -> NewAccount {
    let mut account = NewAccount::new(name, password);
    account.invite_code = invite_code;
    account
}

fn valid(name: &str) -> Result<String, Failure> {
    name.parse::<Name>().map(|name| name.to_string()).map_err(Failure::BadName)
}
