//! The parts of a running hall that its actors and handlers share.

use std::{ops::Deref, sync::Arc};

use actix::{Addr, AsyncContext, Context, Handler, Message};
use hoilang_common::{ErrorCode, api::Player, protocol::Refusal};

use crate::{
    Config,
    directory::Directory,
    limits::Limits,
    lobby::{self, Lobby},
    metrics::Metrics,
    sharing::Sharing,
    store::{Account, Store},
    thinking::Thinkers,
};

/// Every Session and Room holds one, so it is a single pointer.
#[derive(Clone)]
pub struct Services(Arc<Parts>);

impl Deref for Services {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}

pub struct Parts {
    pub config: Config,
    pub store: Store,
    pub lobby: Addr<Lobby>,
    pub directory: Addr<Directory>,
    pub thinkers: Thinkers,
    pub sharing: Sharing,
    pub limits: Limits,
    pub metrics: Metrics,
}

impl Services {
    /// Starts the Lobby and the Directory on the current arbiter.
    pub fn start(config: Config, store: Store, thinkers: Thinkers, metrics: Metrics) -> Self {
        let (lobby, directory) = (Context::new(), Context::new());
        let services = Self(Arc::new(Parts {
            limits: Limits::new(config.allowances),
            metrics,
            config,
            store,
            lobby: lobby.address(),
            directory: directory.address(),
            thinkers,
            sharing: Sharing::default(),
        }));
        lobby.run(Lobby::new(services.clone()));
        directory.run(Directory::new(services.clone()));
        services
    }

    pub fn hall_name(&self) -> String {
        self.sharing.terms().map_or_else(|| self.config.name.clone(), |terms| terms.name)
    }

    pub fn allows_chat(&self) -> bool {
        self.sharing.terms().map_or(self.config.chat, |terms| terms.chat)
    }

    pub async fn ask_lobby<M>(&self, message: M) -> Result<M::Result, Refusal>
    where
        M: Message<Result: Send> + Send + 'static,
        Lobby: Handler<M>,
    {
        self.lobby.send(message).await.map_err(|_| ErrorCode::HallStopping.into())
    }

    /// A player as anyone may see them.
    pub async fn describe(&self, account: &Account) -> Result<Player, Refusal> {
        let status = self.ask_lobby(lobby::StatusOf(account.identity.id)).await?;
        let (totals, rank) = self.store.standing(account.identity.id).await?;
        let mut player = Player::new(account.identity.name.clone(), status, totals);
        player.rank = rank;
        Ok(player)
    }

    /// A player as they see themselves.
    pub async fn describe_to_owner(&self, account: &Account) -> Result<Player, Refusal> {
        let mut player = self.describe(account).await?;
        player.guest = Some(account.password_hash.is_none());
        Ok(player)
    }
}
