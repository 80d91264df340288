//! The connection to a hall, while there is one.

use std::rc::Rc;

use hoilang_common::protocol::{Ack, Request};
use hoilang_model::{Entry, Failure, FoundHall, HallState, PlayingAt};

use super::Done;
use crate::{
    client::Client,
    net::{Api, Connection, HallLocation},
};

/// A signed-in connection to a hall.
pub struct Session {
    pub location: HallLocation,
    /// `None` for the hall on this computer.
    pub remote: Option<FoundHall>,
    pub token: String,
    pub connection: Connection,
}

impl Session {
    pub fn whereabouts(&self) -> PlayingAt {
        self.remote.as_ref().map_or(PlayingAt::ThisComputer, |hall| PlayingAt::Hall(hall.address.clone()))
    }
}

impl Client {
    pub fn session(&self) -> Result<Rc<Session>, Failure> {
        self.session.borrow().clone().ok_or(Failure::Disconnected)
    }

    /// Sends the request now, whether or not its reply is awaited.
    pub fn ask(&self, request: Request) -> impl Future<Output = Result<Ack, Failure>> + use<> {
        let asked = self.session().map(|session| session.connection.ask(request));
        async { asked?.await }
    }

    /// Asks, where the reply holds nothing but a yes.
    pub async fn tell(&self, request: Request) -> Done {
        self.ask(request).await.map(drop)
    }

    /// Makes an HTTP call with the player's token. If they have left the hall meanwhile, its answer is dropped.
    pub async fn call<T: Send + 'static>(
        &self,
        call: impl FnOnce(Api, &str) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let session = self.session()?;
        let token = session.token.clone();
        let answer = session.location.call(move |api| call(api, &token)).await;
        if self.session()?.token == session.token { answer } else { Err(Failure::Disconnected) }
    }

    /// Says again which players are watched. Its reply follows every event that was already on its way.
    pub fn catch_up(&self) -> impl Future<Output = Done> + use<> {
        let asked = self.ask(self.hall(HallState::players_request).unwrap_or(Request::UnwatchPlayers));
        async { asked.await.map(drop) }
    }

    /// Leaves any hall, and shows an entry screen.
    pub fn go_to(&self, entry: Entry) {
        self.end_session();
        self.change(|model| model.go_to(entry));
    }

    /// The screen knows of the failure as it is entered, since that decides where its focus goes.
    pub fn turn_back(&self, entry: Entry, failure: Failure) {
        self.end_session();
        self.change(|model| {
            model.go_to(entry);
            model.failure = Some(failure);
        });
    }

    fn end_session(&self) {
        if let Some(session) = self.session.take() {
            session.connection.close();
        }
        self.waiting.take();
        self.attempt.set(self.attempt.get().wrapping_add(1));
    }
}
