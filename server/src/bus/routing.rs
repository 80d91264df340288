//! Finding a Session, a room and the Lobby, whichever node each is on.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use actix::Recipient;
use hoilang_common::{ErrorCode, Game};
use hoilang_core::{ConnectionId, NodeId, room::RoomSpec};
use hoilang_store::Lease;
use tokio::time::sleep;

use super::{
    LobbyAddress,
    ask_error::AskError,
    contests::ContestChanged,
    directory::DirectoryMessage,
    endings::MatchEnded,
    lobby_address::LobbyMessage,
    node_message::{NodeMessage, NodeRequest},
    noticeboard::{NoticeboardMessage, Post},
    outbox::Outbox,
    registry::Registry,
    room::{RoomAddress, RoomHandle, RoomStarter},
    session::{Output, SessionHandle},
};

/// Long enough for the Lobby and the rooms to move off a node that was told to stop.
const HANDOVER: Duration = Duration::from_secs(3);
const HANDOVER_RETRY: Duration = Duration::from_millis(100);
const MISSED_BEAT: Duration = Duration::from_millis(1300);

/// Where an actor is.
#[derive(Clone)]
pub enum Target<T> {
    Local(T),
    Remote(Arc<Outbox>),
    /// It was on this node, and has closed.
    Gone,
}

/// The addresses that this node's actors share.
pub struct Bus {
    pub node: NodeId,
    pub registry: Registry,
    /// Every node has a Lobby, but only the oldest node's is in use. [`Bus::ask_lobby`] finds that one.
    pub local_lobby: LobbyAddress,
    pub directory: Recipient<DirectoryMessage>,
    pub noticeboard: Recipient<NoticeboardMessage>,
    /// Contests run beside the Lobby that is in use. [`Bus::contest_changed`] finds them.
    pub contests: Recipient<ContestChanged>,
    followers: Vec<Recipient<MatchEnded>>,
    /// These two are `None` in a hall that runs alone.
    lease: Option<Arc<Lease>>,
    outbox: Option<Arc<Outbox>>,
}

impl Bus {
    pub fn new(
        local_lobby: LobbyAddress,
        directory: Recipient<DirectoryMessage>,
        noticeboard: Recipient<NoticeboardMessage>,
        contests: Recipient<ContestChanged>,
        followers: Vec<Recipient<MatchEnded>>,
        lease: Option<Arc<Lease>>,
    ) -> Self {
        Self {
            node: lease.as_ref().map_or(NodeId::ONLY, |lease| lease.node),
            registry: Registry::default(),
            local_lobby,
            directory,
            noticeboard,
            contests,
            followers,
            outbox: lease.as_ref().map(|lease| Arc::new(Outbox::new(lease.node))),
            lease,
        }
    }

    /// `None` in a hall that runs alone.
    pub fn outbox(&self) -> Option<&Arc<Outbox>> {
        self.outbox.as_ref()
    }

    /// `None` for this node.
    fn outbox_to(&self, node: NodeId) -> Option<&Arc<Outbox>> {
        self.outbox().filter(|_| node != self.node)
    }

    pub fn session(&self, connection: ConnectionId) -> SessionHandle {
        match self.outbox_to(connection.node) {
            Some(outbox) => SessionHandle { connection, target: Target::Remote(outbox.clone()) },
            None => self.registry.session(connection).unwrap_or(SessionHandle { connection, target: Target::Gone }),
        }
    }

    pub fn room(&self, address: RoomAddress) -> RoomHandle {
        let target = match self.outbox_to(address.node) {
            Some(outbox) => Target::Remote(outbox.clone()),
            None => self.registry.room(address.code).map_or(Target::Gone, Target::Local),
        };
        RoomHandle { address, target }
    }

    pub fn open_room(&self, address: RoomAddress, spec: RoomSpec, local: &dyn RoomStarter) -> RoomHandle {
        match self.outbox_to(address.node) {
            Some(outbox) => outbox.send(address.node, NodeMessage::Open(address.code, spec)),
            None => local.open(address.code, spec),
        }
        self.room(address)
    }

    pub fn lobby_node(&self) -> NodeId {
        self.outbox().map_or(self.node, |outbox| outbox.oldest())
    }

    pub fn tell_lobby(&self, message: impl LobbyMessage) {
        let node = self.lobby_node();
        match self.outbox_to(node) {
            Some(outbox) => outbox.send(node, NodeMessage::Lobby(message.into())),
            None => self.local_lobby.tell(message),
        }
    }

    pub async fn ask_lobby<M: LobbyMessage>(&self, message: M) -> Result<M::Result, AskError> {
        let node = self.lobby_node();
        match self.outbox_to(node) {
            Some(outbox) => outbox.ask(node, NodeRequest::Lobby(message.into())).answer().await,
            None => M::recipient(&self.local_lobby).send(message).await.map_err(|_| ErrorCode::HallStopping.into()),
        }
    }

    /// Asks the Lobby, waiting out a handover, and gives the answer with the time of the last try.
    pub async fn ask_patiently<M, T>(&self, message: M) -> Result<(T, Instant), AskError>
    where
        M: LobbyMessage<Result = Result<T, AskError>> + Clone,
    {
        let deadline = Instant::now() + HANDOVER;
        loop {
            let asked = Instant::now();
            match self.ask_lobby(message.clone()).await.flatten() {
                Err(_) if self.registry.is_closed() => return Err(ErrorCode::HallStopping.into()),
                Err(AskError::Unreachable) if Instant::now() < deadline => sleep(HANDOVER_RETRY).await,
                answer => return answer.map(|answer| (answer, asked)),
            }
        }
    }

    /// The same for a seat. A socket that cannot know whether it has one is told to come again.
    pub async fn ask_for_seat<M, T>(&self, asker: &SessionHandle, message: M) -> Result<(T, Instant), AskError>
    where
        M: LobbyMessage<Result = Result<T, AskError>> + Clone,
    {
        let answer = self.ask_patiently(message).await;
        if matches!(answer, Err(AskError::InDoubt)) {
            asker.send(Output::ComeAgain);
        }
        answer
    }

    /// Tells the Noticeboard of every node.
    pub fn post(&self, post: Post) {
        if let Some(outbox) = self.outbox() {
            outbox.send_to_all(|| NodeMessage::Posted(post.clone()));
        }
        self.post_locally(post);
    }

    pub fn post_locally(&self, post: Post) {
        self.noticeboard.do_send(NoticeboardMessage::Posted(post));
    }

    /// Has every node refresh its pages of the player list that could show these players.
    pub fn players_changed(&self, names: Vec<String>) {
        if let Some(outbox) = self.outbox() {
            outbox.send_to_all(|| NodeMessage::PlayersChanged(names.clone()));
        }
        self.directory.do_send(DirectoryMessage::Changed(names));
    }

    pub fn contest_changed(&self, id: i64) {
        let node = self.lobby_node();
        match self.outbox_to(node) {
            Some(outbox) => outbox.send(node, NodeMessage::ContestChanged(id)),
            None => self.contests.do_send(ContestChanged(id)),
        }
    }

    pub fn tell_everyone(&self, output: &Output) {
        if let Some(outbox) = self.outbox() {
            outbox.send_to_all(|| NodeMessage::ToEveryone(output.clone()));
        }
        self.registry.tell_all(output);
    }

    /// Tells the followers on every node.
    pub fn publish(&self, ended: &MatchEnded) {
        if let Some(outbox) = self.outbox() {
            outbox.send_to_all(|| NodeMessage::MatchEnded(ended.clone()));
        }
        self.publish_locally(ended);
    }

    pub fn publish_locally(&self, ended: &MatchEnded) {
        for follower in &self.followers {
            follower.do_send(ended.clone());
        }
    }

    /// False from the moment that another node could have been given them. Nothing may be announced after that.
    pub fn owns_its_rooms(&self) -> bool {
        self.lease.as_deref().is_none_or(Lease::holds)
    }

    /// Whether this node is closing, and its players will find their rooms on another.
    pub fn is_handing_over(&self) -> bool {
        self.outbox.is_some() && self.registry.is_closed()
    }

    /// Whether a room of that game can go on as usual while its node is stopping, since another node will have it.
    pub fn outlives_its_node(&self, game: Game) -> bool {
        self.outbox.is_some() && game != Game::NhatThoc
    }

    pub fn reaches(&self, node: NodeId) -> bool {
        self.outbox_to(node).is_none_or(|outbox| outbox.reaches(node))
    }

    /// When the node was last heard, if it has missed a beat but its link has yet to count as broken.
    pub fn faltering_since(&self, node: NodeId) -> Option<Instant> {
        self.outbox_to(node)?.last_heard(node).filter(|heard| heard.elapsed() > MISSED_BEAT)
    }

    pub fn was_split_within(&self, time: Duration) -> bool {
        self.outbox().and_then(|outbox| outbox.last_split()).is_some_and(|then| then.elapsed() < time)
    }
}
