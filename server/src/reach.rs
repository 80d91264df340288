//! The one seam between a hall on one node and on many: how a socket, a room and the Lobby are reached.
//!
//! Their logic is the same wherever each of them runs. Alone, all are here, and nothing is serialised.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use actix::Handler;
use hoilang_common::{ErrorCode, Game, protocol::Refusal};
use tokio::time::sleep;

use crate::{
    cluster::{Letter, Post, Query},
    directory,
    identity::NodeId,
    lobby::{Lobby, Question},
    room::{self, Access, RoomAddress, RoomHandle},
    services::Services,
    session::{Generation, Link, Output},
    store::Lease,
};

/// Long enough for the Lobby and the rooms to move off a node that was told to stop.
const SEAT_PATIENCE: Duration = Duration::from_secs(3);
const MISSED_BEAT: Duration = Duration::from_millis(1300);
const SEAT_RETRY: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub enum Way<T> {
    Here(T),
    By(Arc<Post>),
    /// It was on this node, and has closed.
    Gone,
}

/// The refusal of a request that has changed nothing, and can be sent again.
pub fn unreachable() -> Refusal {
    let mut refusal = in_doubt();
    refusal.retry_after = Some(1);
    refusal
}

/// The refusal of a request whose answer was lost.
pub fn in_doubt() -> Refusal {
    ErrorCode::NodeUnreachable.into()
}

impl Services {
    fn post_to(&self, node: NodeId) -> Option<&Arc<Post>> {
        self.post.as_ref().filter(|_| node != self.node)
    }

    pub fn link(&self, generation: Generation) -> Link {
        match self.post_to(generation.node) {
            Some(post) => Link { generation, way: Way::By(post.clone()) },
            None => self.residents.link(generation).unwrap_or(Link { generation, way: Way::Gone }),
        }
    }

    pub fn room(&self, address: RoomAddress) -> RoomHandle {
        let here = || self.residents.room(address.code).map_or(Way::Gone, Way::Here);
        RoomHandle { address, way: self.post_to(address.node).cloned().map_or_else(here, Way::By) }
    }

    pub fn open_room(&self, address: RoomAddress, game: Game, access: Access, creator: Generation) -> RoomHandle {
        match self.post_to(address.node) {
            Some(post) => post.send(address.node, Letter::Open(address.code, game, access, creator)),
            None => room::open(address.code, game, access, creator, self),
        }
        self.room(address)
    }

    /// The node that the Lobby is on.
    pub fn keeper(&self) -> NodeId {
        self.post.as_ref().map_or(self.node, |post| post.oldest())
    }

    pub fn tell_lobby(&self, news: impl Question) {
        let keeper = self.keeper();
        match self.post_to(keeper) {
            Some(post) => post.send(keeper, Letter::Lobby(news.into())),
            None => news.tell(&self.lobby),
        }
    }

    pub async fn ask_lobby<Q: Question>(&self, question: Q) -> Result<Q::Result, Refusal>
    where
        Lobby: Handler<Q>,
    {
        let keeper = self.keeper();
        match self.post_to(keeper) {
            Some(post) => post.ask(keeper, Query::Lobby(question.into())).answer().await,
            None => self.lobby.send(question).await.map_err(|_| ErrorCode::HallStopping.into()),
        }
    }

    /// Asks for a seat, waiting out a handover, and gives the answer with the time of the last try.
    /// A socket that cannot know whether it has one is told to come again.
    pub async fn ask_for_seat<Q, T>(&self, link: &Link, question: Q) -> Result<(T, Instant), Refusal>
    where
        Q: Question<Result = Result<T, Refusal>> + Clone,
        Lobby: Handler<Q>,
    {
        let deadline = Instant::now() + SEAT_PATIENCE;
        loop {
            let asked = Instant::now();
            match self.ask_lobby(question.clone()).await.flatten() {
                Err(_) if self.residents.is_closed() => return Err(ErrorCode::HallStopping.into()),
                Err(refusal) if refusal == unreachable() && Instant::now() < deadline => sleep(SEAT_RETRY).await,
                Err(refusal) if refusal == in_doubt() => {
                    link.send(Output::ComeAgain);
                    return Err(refusal);
                }
                answer => return answer.map(|answer| (answer, asked)),
            }
        }
    }

    /// Has every node refresh its pages of the player list that could show these players.
    pub fn players_changed(&self, names: Vec<String>) {
        if let Some(post) = &self.post {
            post.send_to_all(|| Letter::PlayersChanged(names.clone()));
        }
        self.directory.do_send(directory::Changed(names));
    }

    /// False from the moment that another node could have been given them. Nothing may be announced after that.
    pub fn owns_its_rooms(&self) -> bool {
        self.store.lease().is_none_or(Lease::holds)
    }

    pub fn reaches(&self, node: NodeId) -> bool {
        self.post_to(node).is_none_or(|post| post.reaches(node))
    }

    /// When the node was last heard, if it has missed a beat but its line has yet to count as broken.
    pub fn faltering_since(&self, node: NodeId) -> Option<Instant> {
        self.post_to(node)?.last_heard(node).filter(|heard| heard.elapsed() > MISSED_BEAT)
    }

    pub fn was_split_within(&self, time: Duration) -> bool {
        self.post.as_ref().and_then(|post| post.last_split()).is_some_and(|then| then.elapsed() < time)
    }
}
