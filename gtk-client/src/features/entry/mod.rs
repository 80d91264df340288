//! The way into a hall: this computer's own, or one at an address.

mod attempts;
mod home;
mod join;
mod sign_in;

use std::rc::Rc;

pub use attempts::new_password;
use attempts::{enter_as_guest, enter_with, find_hall, found_hall, new_account, play_here, sign_in_by, submit, valid};
use hoilang_common::api::Credentials;
use hoilang_model::{Entry, Kept, KnownHall, PlayingAt};
pub use home::Home;
pub use join::Join;
pub use sign_in::SignIn;

use crate::{
    client::{Client, Done, Intent, Question, Waiting},
    i18n::tr,
    net::Discovery,
};

/// On the way into a hall.
#[derive(Clone)]
pub enum EntryIntent {
    TypeName(String),
    PlayHere,
    /// Goes on with the local game that was kept.
    Continue,
    Rejoin,
    /// Starts the last kind of local game.
    Repeat,
    /// Goes to the day's deal, in the hall where the player last tried it.
    Daily,
    /// Enters the hall on this computer, and opens it to the network.
    ShareHere,
    ChooseHall,
    /// The same, without looking for halls nearby.
    ChooseAddress,
    FindHall {
        address: String,
        /// Who enters. By default, whoever is named on the home screen.
        player: Option<String>,
    },
    ForgetHall(Box<KnownHall>),
    /// Enters the hall that was found with a token that this profile holds, perhaps from its old address.
    Resume {
        token: String,
    },
    SignIn {
        name: String,
        password: String,
    },
    Register {
        name: String,
        password: String,
        repeated: String,
        invite_code: Option<String>,
    },
    EnterAsGuest {
        name: String,
        invite_code: Option<String>,
    },
}

impl Intent for EntryIntent {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        match self {
            Self::TypeName(name) => client.model.borrow_mut().name = name,
            Self::Continue => continue_game(client).await,
            Self::Rejoin => {
                let profile = client.model.borrow().profile.clone();
                return_to(client, profile.playing_at, profile.room.map(Waiting::Room)).await;
            }
            Self::Repeat => enter_for(client, Waiting::Repeat).await,
            Self::Daily => {
                let hall = client.model.borrow().profile.daily.clone().map(|habit| habit.hall);
                return_to(client, hall, Some(Waiting::Daily)).await;
            }
            Self::ChooseAddress => client.go_to(Entry::Join),
            Self::ChooseHall => {
                client.go_to(Entry::Join);
                look_for_halls(client);
            }
            Self::ShareHere => {
                client.waiting.replace(Some(Waiting::Sharing));
                submit(client, play_here(client)).await;
            }
            Self::ForgetHall(hall) => forget_hall(client, *hall).await,
            Self::PlayHere => submit(client, play_here(client)).await,
            Self::FindHall { address, player } => submit(client, find_hall(client, address, player)).await,
            Self::Resume { token } => {
                submit(client, async { enter_with(client, found_hall(client)?, token).await }).await
            }
            Self::SignIn { name, password } => {
                submit(client, sign_in_by(client, move |api| api.sign_in(&Credentials::new(name, password)))).await;
            }
            Self::Register { name, password, repeated, invite_code } => {
                let register = async {
                    let account = new_account(valid(&name)?, invite_code, Some(new_password(password, &repeated)?));
                    sign_in_by(client, move |api| api.register(&account)).await
                };
                submit(client, register).await;
            }
            Self::EnterAsGuest { name, invite_code } => submit(client, enter_as_guest(client, name, invite_code)).await,
        }
        Ok(())
    }
}

pub async fn enter_for(client: &Rc<Client>, waiting: Waiting) {
    client.go_to(Entry::Home);
    client.waiting.replace(Some(waiting));
    submit(client, play_here(client)).await;
}

async fn continue_game(client: &Rc<Client>) {
    let kept = client.model.borrow().kept.clone();
    if let Some(Kept { record, is_guided, .. }) = kept {
        enter_for(client, Waiting::Kept { record, is_guided }).await;
    }
}

/// Enters a hall as whoever was last in it. By default it is this computer's.
async fn return_to(client: &Rc<Client>, hall: Option<PlayingAt>, waiting: Option<Waiting>) {
    let Some(PlayingAt::Hall(address)) = hall else {
        client.waiting.replace(waiting);
        return submit(client, play_here(client)).await;
    };
    let halls = client.model.borrow().profile.halls.clone();
    let player = halls.into_iter().find(|known| known.address == address).map(|known| known.player);
    client.go_to(Entry::Join);
    client.waiting.replace(waiting);
    submit(client, find_hall(client, address.into(), player)).await;
}

async fn forget_hall(client: &Client, hall: KnownHall) {
    let question = Question {
        heading: tr!("forget-heading"),
        body: tr!("forget-body", name = hall.player.as_str()),
        cancel: tr!("cancel"),
        proceed: tr!("forget"),
    };
    if !hall.is_only_key() || client.dialogs.confirm(question).await {
        client.save(move |profile| {
            profile.halls.retain(|known| *known != hall);
            let there = PlayingAt::Hall(hall.address.clone());
            profile.playing_at.take_if(|at| *at == there);
            profile.daily.take_if(|habit| habit.hall == there);
        });
    }
}

/// Keeps the list of halls nearby fresh for as long as the player stays on this screen.
fn look_for_halls(client: &Rc<Client>) {
    let attempt = client.attempt.get();
    client.spawn(async move |client| {
        let Some(mut discovery) = Discovery::start() else { return Ok(()) };
        let mut found = Vec::new();
        while client.attempt.get() == attempt
            && matches!(client.model.borrow().entry, Entry::Join)
            && client.hall(|_| ()).is_none()
        {
            client.change(|model| model.nearby = Some(found));
            found = discovery.round().await;
        }
        Ok(())
    });
}
