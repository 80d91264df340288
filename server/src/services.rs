//! The parts of a running hall that its actors and handlers share.

use std::{ops::Deref, sync::Arc};

use actix::{Addr, Arbiter, ArbiterHandle, AsyncContext, Context};
use hoilang_common::{
    ErrorCode,
    api::{Player, Status},
    protocol::Refusal,
};
use tokio::sync::oneshot;

use crate::{
    Config,
    cluster::Post,
    directory::Directory,
    identity::NodeId,
    lanes::Lanes,
    limits::Limits,
    lobby::{self, Lobby},
    metrics::Metrics,
    residents::Residents,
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
    pub node: NodeId,
    /// To the other nodes, if this is one of several.
    pub post: Option<Arc<Post>>,
    pub residents: Residents,
    /// Every node has one, but only the oldest node's is in use. [`Services::ask_lobby`] finds that one.
    pub lobby: Addr<Lobby>,
    pub directory: Addr<Directory>,
    pub lanes: Lanes,
    /// The Lobby's thread, which also runs errands.
    home: ArbiterHandle,
    pub thinkers: Thinkers,
    pub sharing: Sharing,
    pub limits: Limits,
    pub metrics: Metrics,
}

impl Services {
    /// Starts the Lobby and the Directory on the current arbiter.
    pub fn start(config: Config, store: Store, lanes: Lanes, thinkers: Thinkers, metrics: Metrics) -> Self {
        let (lobby, directory) = (Context::new(), Context::new());
        let leased = store.lease().map(|lease| lease.node);
        let services = Self(Arc::new(Parts {
            node: leased.unwrap_or(NodeId::ONLY),
            post: leased.map(|node| Post::new(node).into()),
            residents: Residents::default(),
            limits: Limits::new(config.allowances),
            metrics,
            config,
            store,
            lobby: lobby.address(),
            directory: directory.address(),
            lanes,
            home: Arbiter::current(),
            thinkers,
            sharing: Sharing::default(),
        }));
        lobby.run(Lobby::new(services.clone()));
        directory.run(Directory::new(services.clone()));
        services
    }

    /// How a lane uses the store. On a busy lane itself, each query would keep one of a few connections for whole ticks.
    pub fn send_errand(&self, errand: impl AsyncFnOnce(&Self) + Send + 'static) {
        let services = self.clone();
        self.home.spawn_fn(move || drop(actix::spawn(async move { errand(&services).await })));
    }

    pub async fn run_errand<T: Send + 'static>(
        &self,
        errand: impl AsyncFnOnce(&Self) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (answer, answered) = oneshot::channel();
        self.send_errand(async move |services| drop(answer.send(errand(services).await)));
        answered.await.unwrap_or_else(|_| Err(ErrorCode::Internal.into()))
    }

    pub fn hall_name(&self) -> String {
        self.sharing.terms().map_or_else(|| self.config.name.clone(), |terms| terms.name)
    }

    pub fn allows_chat(&self) -> bool {
        self.sharing.terms().map_or(self.config.chat, |terms| terms.chat)
    }

    /// A player as anyone may see them.
    pub async fn describe(&self, account: &Account) -> Result<Player, Refusal> {
        // Signing in must not depend on another node.
        let status = self.ask_lobby(lobby::StatusOf(account.identity.id)).await.unwrap_or(Status::Offline);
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
