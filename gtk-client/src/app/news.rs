//! Opening a connection, and following what it brings.

use std::{rc::Rc, time::Instant};

use gtk::glib;
use hoilang_common::{
    ErrorCode,
    protocol::{Ack, Event, Refusal, Request},
};

use super::{App, Done, Session};
use crate::{
    failure::Failure,
    i18n::tr,
    model::{Entry, FoundHall, Link, Notice, Reaction, Visit},
    net::{self, Connection, News, Place},
};

impl App {
    pub(super) fn connect(self: &Rc<Self>, remote: Option<FoundHall>, token: String) -> Done {
        let place = remote
            .as_ref()
            .map_or_else(|| Place::Local(self.local_hall.clone()), |hall| Place::Remote(hall.address.clone()));
        let connection = Connection::open(place.clone(), token.clone()).map_err(|_| Failure::Disconnected)?;
        let session = Rc::new(Session { place, remote, token, connection });
        if let Some(older) = self.session.replace(Some(session.clone())) {
            older.connection.close();
        }
        self.spawn(async move |app| {
            while let Some(news) = session.connection.next().await {
                match news {
                    News::Connected(ack) => app.connected(&session, ack),
                    News::Event(event) => app.heard(event),
                    News::Lost => app.lost(&session),
                    News::Refused(refusal) => app.refused(&session, refusal),
                }
            }
            Ok(())
        });
        Ok(())
    }

    pub(super) fn reconnect(self: &Rc<Self>) -> Done {
        let session = self.session()?;
        self.change_visit(|visit| visit.link = Link::Lost);
        self.connect(session.remote.clone(), session.token.clone())
    }

    fn connected(self: &Rc<Self>, session: &Session, ack: Ack) {
        let Some(me) = ack.player else { return };
        if let Some(hall) = &session.remote {
            self.remember(hall, &me, &session.token);
        }
        let hall_name = session.remote.as_ref().map(|hall| hall.info.name.clone());
        let reaction = self.change(|model| {
            model.busy = false;
            model.visit.get_or_insert_with(|| Visit::new(hall_name, me.clone())).connected(me, ack.code)
        });
        self.react(reaction);
    }

    fn lost(&self, session: &Session) {
        if self.change_visit(|visit| visit.link = Link::Lost).is_none() {
            // It never opened, so the player is still at the form.
            let address = session.remote.as_ref().map(|hall| net::display(&hall.address));
            let entry = self.model.borrow().entry.clone();
            self.turn_back(entry, address.map_or(Failure::Disconnected, |address| Failure::NoAnswer { address }));
        }
    }

    fn refused(&self, session: &Session, refusal: Refusal) {
        // A guest's token is never thrown away: another hall may be standing at this address for now.
        let guests = |hall: &FoundHall| {
            let profile = &self.model.borrow().profile;
            profile.signed_in_at(&hall.info.id, &hall.address).is_some_and(|known| known.guest)
        };
        if let Some(hall) = session.remote.as_ref().filter(|hall| refusal.code == ErrorCode::BadToken && !guests(hall))
        {
            self.forget_token(hall);
        }
        self.turn_back(session.remote.clone().map_or(Entry::Home, Entry::SignIn), Failure::Refused(refusal));
    }

    fn turn_back(&self, entry: Entry, failure: Failure) {
        self.go_to(entry);
        self.change(|model| model.failure = Some(failure));
    }

    fn heard(self: &Rc<Self>, event: Event) {
        let dealt = matches!(event, Event::Deal(_));
        let points_moved = match &event {
            Event::Result(_) => true,
            Event::Players(page) => self.visit(|visit| visit.players.points_differ(page)) == Some(true),
            _ => false,
        };
        let reaction = self.change(|model| {
            model.aside = model.aside.filter(|_| !dealt);
            model.visit.as_mut().map(|visit| visit.apply(event, Instant::now()))
        });
        self.react(reaction.unwrap_or_default());
        if dealt {
            self.run_clock();
        }
        if points_moved {
            self.spawn(async |app| app.refresh_standing().await);
        }
    }

    fn react(self: &Rc<Self>, reaction: Reaction) {
        for request in reaction.requests {
            match request {
                Request::Finish => self.send_finish(),
                request => drop(self.ask(request)),
            }
        }
        self.window.toast(&match reaction.notice {
            Some(Notice::InviteDeclined(name)) => tr!("invite-declined", name = name),
            Some(Notice::InviteExpired(name)) => tr!("invite-expired", name = name),
            Some(Notice::NowHost) => tr!("now-host"),
            Some(Notice::SeatLost) => tr!("seat-lost"),
            None => return,
        });
    }

    /// Shows the race afresh each time that its countdown or clock changes.
    fn run_clock(self: &Rc<Self>) {
        let app = self.clone();
        let clock = glib::spawn_future_local(async move {
            while let Some(wait) = app.visit(|visit| visit.race.as_ref()?.next_tick(Instant::now())).flatten() {
                glib::timeout_future(wait).await;
                app.change(|_| {});
            }
        });
        if let Some(older) = self.clock.replace(Some(clock)) {
            older.abort();
        }
    }
}
