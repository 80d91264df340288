//! Starting and stopping a whole hall.

use std::{
    io,
    net::{SocketAddr, TcpListener},
    path::PathBuf,
    rc::Rc,
    sync::mpsc,
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use actix::System;
use actix_web::dev::ServerHandle;
use hoilang_common::{ErrorCode, protocol::Refusal};
use socket2::{Domain, Socket, Type};
use tokio::{
    sync::watch,
    time::{sleep, timeout},
};

use crate::{
    Config,
    announce::Announcement,
    cluster::{self, Departure, Node},
    http,
    lanes::{Lanes, Threads},
    lobby,
    metrics::Metrics,
    notices,
    services::Services,
    session::{Output, STALL_TIMEOUT},
    store::{OpenError, Store},
    thinking::Thinkers,
};

const LISTEN_BACKLOG: i32 = 2048;
/// How long a stopping hall waits for results that are being stored.
const LAST_STORING: Duration = Duration::from_secs(10);
/// How long it then waits for its sockets to say goodbye.
const LAST_WORDS: Duration = Duration::from_secs(1);
const RACE_POLL: Duration = Duration::from_millis(250);
const LOBBY_POLL: Duration = Duration::from_secs(2);

/// Why a hall could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    #[error("cannot listen on {address}: {cause}")]
    #[non_exhaustive]
    Listen { address: SocketAddr, cause: io::Error },
    #[error("cannot use the database {}: {cause}", path.display())]
    #[non_exhaustive]
    Database { path: PathBuf, cause: String },
    #[error("cannot start the hall: {0}")]
    System(#[from] io::Error),
}

/// A running hall. Dropping it stops it.
#[derive(Debug)]
pub struct Hall {
    address: SocketAddr,
    running: Option<(watch::Sender<When>, JoinHandle<()>)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum When {
    Never,
    /// Matches go on starting meanwhile.
    AfterRaces,
    /// After the running races, or else at the end of the grace period. No match starts.
    Gracefully,
    Now,
}

impl Hall {
    /// The address that the hall listens on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Voids running races and returns once all is closed. Board games go on at the next start.
    pub fn stop(mut self) {
        self.close(When::Now);
    }

    /// Serves on until nobody who is connected is in a race, and then stops.
    pub fn stop_after_races(mut self) {
        self.close(When::AfterRaces);
    }

    /// Asks the hall to stop, without waiting. Asking again can hurry it.
    pub(crate) fn ask_to_stop(&self, when: When) {
        if let Some((stop, _)) = &self.running {
            let _ = stop.send(when);
        }
    }

    pub(crate) async fn stopped(&self) {
        if let Some((stop, _)) = &self.running {
            stop.closed().await;
        }
    }

    fn close(&mut self, when: When) {
        if let Some((stop, thread)) = self.running.take() {
            let _ = stop.send(when);
            let _ = thread.join();
        }
    }
}

impl Drop for Hall {
    fn drop(&mut self) {
        self.close(When::Now);
    }
}

/// Starts a hall on threads of its own, and returns once it can serve.
pub fn start(config: Config) -> Result<Hall, StartError> {
    let listener = listen(config.listen).map_err(|cause| StartError::Listen { address: config.listen, cause })?;
    let address = listener.local_addr()?;
    let (stop, mut stop_asked) = watch::channel(When::Never);
    let (report, reported) = mpsc::channel();
    let thread = thread::Builder::new().name("hall".to_owned()).spawn(move || {
        System::new().block_on(async move {
            match open(config, listener).await {
                Ok(open) => {
                    let announcement = announce(&open.services, address);
                    let _ = report.send(Ok(()));
                    tokio::select! {
                        () = stay_open(&open.services, &mut stop_asked) => {}
                        () = notices::follow(&open.services, open.last_notice) => {}
                        () = open.services.store.keep_log_short() => {}
                        Some(why) = must_depart(open.node.as_deref()) => tracing::error!("{why}"),
                    }
                    drop(announcement);
                    close(open).await;
                }
                Err(error) => drop(report.send(Err(error))),
            }
        });
    })?;
    let hall = Hall { address, running: Some((stop, thread)) };
    reported.recv().map_err(io::Error::other)?.map(|()| hall)
}

pub(crate) fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    socket.set_reuse_address(true)?;
    // Accepted sockets inherit this.
    socket.set_tcp_user_timeout(Some(STALL_TIMEOUT))?;
    socket.bind(&address.into())?;
    socket.listen(LISTEN_BACKLOG)?;
    Ok(socket.into())
}

struct Open {
    services: Services,
    server: ServerHandle,
    node: Option<Rc<Node>>,
    last_notice: i64,
    threads: Threads,
}

async fn open(config: Config, listener: TcpListener) -> Result<Open, StartError> {
    let tls = config.tls.as_ref().map(|certificate| certificate.server_config()).transpose()?;
    let (metrics, nats) = (Metrics::new().map_err(io::Error::other)?, config.nats.connect().await?);
    let (path, zone, meters) = (config.database.to_string(), config.time_zone.clone(), metrics.store.clone());
    let unusable = |error: OpenError| StartError::Database { path: path.clone().into(), cause: error.to_string() };
    let store = match nats {
        Some(_) => Store::join(&config.database, cluster::DIALECT, zone, meters).await,
        None => Store::open(&config.database, zone, meters).await,
    };
    // An embedded hall is small, and its threads count towards the window's memory.
    let (lanes, threads) = Lanes::start(if config.owner_key.is_some() { 1 } else { usize::MAX });
    let services = Services::start(config, store.map_err(unusable)?, lanes, Thinkers::start()?, metrics);
    let last_notice = services.store.last_notice().await.map_err(|error| unusable(error.into()))?;
    let node = Node::join(&services, nats).await?;
    if node.is_none() {
        cluster::take_over(&services, vec![services.node], Vec::new()).await.map_err(|error| unusable(error.into()))?;
    }
    let server = http::serve(services.clone(), listener, tls)?;
    let handle = server.handle();
    actix::spawn(server);
    Ok(Open { services, server: handle, node, last_notice, threads })
}

async fn must_depart(node: Option<&Node>) -> Option<Departure> {
    Some(node?.must_depart().await)
}

/// A hall that cannot be announced can still be reached by its address.
fn announce(services: &Services, address: SocketAddr) -> Option<Announcement> {
    let announcement = services.config.announce.then(|| Announcement::new(services.store.hall_id(), address))?;
    announcement.inspect_err(|error| tracing::warn!(%error, "the hall cannot be announced")).ok()
}

/// Returns when it is time to close. A hall whose Lobby has failed closes unasked, so that it can be restarted.
async fn stay_open(services: &Services, asked: &mut watch::Receiver<When>) {
    while *asked.borrow() == When::Never && services.lobby.connected() {
        let _ = timeout(LOBBY_POLL, asked.changed()).await;
    }
    let end = (*asked.borrow() == When::Gracefully).then(|| Instant::now() + services.config.timeouts.grace);
    if let Some(end) = end {
        services.tell_lobby(lobby::NodeClosing(services.node));
        services.residents.drain(end);
    }
    while *asked.borrow() != When::Now && end.is_none_or(|end| Instant::now() < end) && may_be_racing(services).await {
        sleep(RACE_POLL).await;
    }
}

async fn may_be_racing(services: &Services) -> bool {
    match services.ask_lobby(lobby::AnyoneRacing(services.node)).await {
        Err(Refusal { code: ErrorCode::NodeUnreachable, .. }) => services.residents.census().matches > 0,
        racing => racing == Ok(true),
    }
}

/// PostgreSQL's connections run on the threads that opened them, so they are closed before the threads end.
async fn close(Open { services, server, node, threads, .. }: Open) {
    let storing = async {
        if services.owns_its_rooms() {
            // Once it has answered, it sends nobody else to a room here.
            let _ = timeout(LOBBY_POLL, services.ask_lobby(lobby::NodeLost(services.node))).await;
        }
        let parked = services.residents.close_rooms().await;
        services.residents.tell_all(&Output::HallStopping);
        let handed = if services.owns_its_rooms() { services.store.hand_over(&parked).await } else { Ok(()) };
        if let Some(node) = &node {
            node.leave().await;
        }
        handed.and(services.store.close().await)
    };
    match timeout(LAST_STORING, storing).await {
        Ok(Ok(())) => {}
        Ok(Err(error)) => tracing::error!(%error, "the database did not close cleanly"),
        Err(_) => tracing::error!("the database did not answer in time, so a race that has just ended may be void"),
    }
    services.sharing.close().await;
    server.pause().await;
    let _ = timeout(LAST_WORDS, services.lanes.emptied()).await;
    server.stop(true).await;
    drop(threads);
}
