//! Opening this computer's hall to the local network.

mod card;

use std::rc::Rc;

pub use card::ShareCard;
use hoilang_common::api::{Share, Shared};
use hoilang_model::Failure;

use crate::{
    client::{Client, Done, Intent, Question},
    i18n::tr,
    net,
    net::Api,
};

#[derive(Clone)]
pub enum SharingIntent {
    Share { chat: bool },
    Stop,
}

impl Intent for SharingIntent {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        match self {
            Self::Share { chat } => share(client, chat).await,
            Self::Stop => stop_sharing(client).await,
        }
    }
}

async fn as_owner<T: Send + 'static>(
    client: &Client,
    call: impl FnOnce(Api, &str) -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    let hall = client.local_hall.clone();
    net::in_background(move || {
        hall.endpoint().and_then(|endpoint| call(Api::new(endpoint.address), &endpoint.owner_key))
    })
    .await
}

pub async fn share(client: &Client, chat: bool) -> Done {
    let name = tr!("hall-of", name = client.hall(|hall| hall.me.name.clone()).unwrap_or_default());
    let shared = as_owner(client, move |api, key| api.share(key, &Share::new(name, chat))).await?;
    show_sharing(client, shared);
    Ok(())
}

async fn stop_sharing(client: &Client) -> Done {
    if may_shut_out(client, visitors(client).await).await {
        as_owner(client, |api, key| api.stop_sharing(key)).await?;
    }
    refresh_sharing(client).await
}

/// Another profile's window may have changed it.
pub async fn refresh_sharing(client: &Client) -> Done {
    if client.session()?.remote.is_none() {
        show_sharing(client, as_owner(client, |api, key| api.sharing(key)).await?);
    }
    Ok(())
}

fn show_sharing(client: &Client, shared: Shared) {
    client.change_hall(|hall| {
        hall.chat.allowed = shared.terms.as_ref().is_none_or(|terms| terms.chat);
        hall.shared = Some(shared).filter(|shared| shared.terms.is_some());
    });
}

/// How many others are in the hall, if it is shared.
pub async fn visitors(client: &Client) -> usize {
    let online = as_owner(client, |api, key| {
        Ok(api.sharing(key)?.terms.map_or(0, |_| api.hall().map_or(0, |hall| hall.online)))
    });
    let at_home = client.session().is_ok_and(|session| session.remote.is_none());
    online.await.unwrap_or(0).saturating_sub(at_home.into())
}

pub async fn may_shut_out(client: &Client, others: usize) -> bool {
    let question = Question {
        heading: tr!("shut-out-heading"),
        body: tr!("shut-out-body", count = others),
        cancel: tr!("cancel"),
        proceed: tr!("shut-out"),
    };
    others == 0 || client.dialogs.confirm(question).await
}
