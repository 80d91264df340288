//! Making the parts of a hall, and giving each the others that it uses.

use std::{
    io,
    net::{SocketAddr, TcpListener},
    rc::Rc,
    sync::Arc,
    time::Duration,
};

use actix::{Addr, Arbiter, ArbiterHandle, AsyncContext, Context, dev::channel::channel};
use actix_web::dev::ServerHandle;
use hoilang_store::{OpenError, Store, StoreThread};

use super::{announce::Announcement, hall::StartError, sharing::SharedListener};
use crate::{
    accounts::{AccountManager, Hasher, Keeping, Players, SignUpRules},
    actors::{
        contest::Supervisor,
        directory::Directory,
        lobby::{Lobby, LobbyParts},
        noticeboard::Noticeboard,
        room::{RoomParts, Rooms},
        session::SessionParts,
    },
    app::Config,
    bus::{Bus, LobbyAddress, NODE_PROTOCOL},
    cluster,
    cluster::Node,
    http,
    http::{Caches, Feed, Gate, Site},
    runtime::{EnginePool, HallTerms, Metrics, WorkerThreads, Workers, limits::Limits},
};

/// actix's own. `do_send` is not held to it.
const MAILBOX: usize = 16;

pub struct OpenHall {
    pub bus: Arc<Bus>,
    pub store: Store,
    pub workers: Arc<Workers>,
    pub server: ServerHandle,
    pub sharing: Arc<SharedListener>,
    /// `None` in a hall that runs alone.
    pub node: Option<Rc<Node>>,
    /// The newest notice that needs no acting on.
    pub last_notice: i64,
    pub grace: Duration,
    is_announced: bool,
    /// They end when the hall is dropped, the store's last.
    _threads: (WorkerThreads, StoreThread),
}

impl OpenHall {
    /// The actors that a hall has one of run on the calling thread.
    pub async fn open(config: Config, listener: TcpListener) -> Result<Self, StartError> {
        let tls = config.tls.as_ref().map(|certificate| certificate.server_config()).transpose()?;
        let nats = config.nats.connect().await?;
        let metrics = Arc::new(Metrics::new().map_err(io::Error::other)?);
        let unusable = |error: OpenError| StartError::Database {
            path: config.database.to_string().into(),
            cause: error.to_string(),
        };

        let store_thread = StoreThread::start()?;
        let options = config.store_options(&metrics);
        let store = match nats {
            Some(_) => Store::join(options, NODE_PROTOCOL, &store_thread).await,
            None => Store::open(options, &store_thread).await,
        };
        let store = store.map_err(unusable)?;
        let last_notice = store.accounts.last_notice().await.map_err(|error| unusable(error.into()))?;

        // An embedded hall is small, and its threads count towards the window's memory.
        let (workers, mut worker_threads) = Workers::start(if config.access.is_embedded() { 1 } else { usize::MAX });
        let workers = Arc::new(workers);
        // On a node this thread carries all the traffic to the others, which the one Lobby must not wait behind.
        let lobby_thread = if nats.is_some() { worker_threads.add(c"lobby") } else { Arbiter::current() };
        let (sessions, rooms) = start_actors(&config, &store, &workers, &lobby_thread, &metrics)?;
        let bus = sessions.bus.clone();

        let node = Node::join(nats, bus.clone(), &store, rooms, metrics).await?;
        if node.is_none() {
            cluster::take_over(&store, &bus, vec![bus.node], Vec::new())
                .await
                .map_err(|error| unusable(error.into()))?;
        }

        let site = site(&config, sessions, workers.clone());
        let sharing = Arc::new(SharedListener::new(site.clone()));
        let server = http::serve(site, sharing.clone(), listener, tls)?;
        let handle = server.handle();
        actix::spawn(server);
        Ok(Self {
            bus,
            store,
            workers,
            server: handle,
            sharing,
            node,
            last_notice,
            grace: config.timeouts.grace,
            is_announced: config.announce,
            _threads: (worker_threads, store_thread),
        })
    }

    /// A hall that cannot be announced can still be reached by its address.
    pub fn announce(&self, address: SocketAddr) -> Option<Announcement> {
        let announcement = self.is_announced.then(|| Announcement::new(self.store.hall_id(), address))?;
        announcement.inspect_err(|error| tracing::warn!(%error, "the hall cannot be announced")).ok()
    }
}

/// Starts the Lobby, the Directory, the Noticeboard and the contests, and gives what Sessions and rooms are started from.
fn start_actors(
    config: &Config,
    store: &Store,
    workers: &Arc<Workers>,
    lobby_thread: &ArbiterHandle,
    metrics: &Arc<Metrics>,
) -> io::Result<(SessionParts, Arc<Rooms>)> {
    let (lobby, lobby_mailbox) = channel::<Lobby>(MAILBOX);
    let lobby = Addr::new(lobby);
    let noticeboard = Context::<Noticeboard>::new();
    let directory = Context::<Directory>::new();
    let contests = Context::<Supervisor>::new();
    let followers = vec![directory.address().recipient()];
    let bus = Arc::new(Bus::new(
        LobbyAddress::new(&lobby),
        directory.address().recipient(),
        noticeboard.address().recipient(),
        contests.address().recipient(),
        followers,
        store.lease().cloned(),
    ));
    let limits = Arc::new(Limits::new(config.allowances));
    let terms = Arc::new(HallTerms::new(config.name.clone(), config.chat));
    let players = Players::new(store, bus.clone(), config.access.is_embedded());

    let room_parts = RoomParts {
        bus: bus.clone(),
        queue: store.queue.clone(),
        matches: store.matches.clone(),
        standings: store.standings.clone(),
        engines: EnginePool::start()?,
        limits: limits.clone(),
        metrics: metrics.clone(),
        ranking: config.ranking,
        timeouts: config.timeouts.room,
    };
    let rooms = Arc::new(Rooms::new(room_parts, workers.clone()));

    let lobby_parts = LobbyParts {
        bus: bus.clone(),
        rooms: rooms.clone(),
        limits: limits.clone(),
        terms: terms.clone(),
        most_rooms: config.allowances.rooms as usize,
        invite_lasts: config.timeouts.invite,
    };
    lobby_thread.spawn_fn(|| drop(Context::with_receiver(lobby_mailbox).run(Lobby::new(lobby_parts, lobby))));
    noticeboard.run(Noticeboard::new(bus.clone()));
    let directory_actor = Directory::new(players.clone(), directory.address());
    directory.run(directory_actor);
    contests.run(Supervisor::new(store.contests.clone(), bus.clone()));

    let sessions = SessionParts {
        bus,
        store: store.clone(),
        players,
        limits,
        metrics: metrics.clone(),
        terms,
        hello_timeout: config.timeouts.hello,
        heartbeat_timeout: config.timeouts.heartbeat,
    };
    Ok((sessions, rooms))
}

fn site(config: &Config, sessions: SessionParts, workers: Arc<Workers>) -> Site {
    let rules = SignUpRules {
        registration: config.registration,
        invite_code: config.invite_code.clone(),
        guests: config.ranking.guests,
        readers: config.access.readers,
    };
    let hasher = Arc::new(Hasher::new(config.allowances.hashes));
    let accounts = AccountManager::new(rules, sessions.players.clone(), sessions.limits.clone(), hasher.clone());
    let keeping = Keeping::new(sessions.store.clone(), sessions.players.clone(), hasher);
    let gate =
        Gate { access: config.access.clone(), limits: sessions.limits.clone(), metrics: sessions.metrics.clone() };
    Site {
        gate: Arc::new(gate),
        accounts: Arc::new(accounts),
        keeping: Arc::new(keeping),
        feed: Feed::start(sessions.store.matches.clone(), sessions.metrics.event_readers.clone()),
        sessions: Arc::new(sessions),
        workers,
        caches: Caches::default(),
    }
}
