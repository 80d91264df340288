//! Opening a connection, and following what it brings.

use std::{
    rc::Rc,
    time::{Duration, Instant},
};

use gtk::glib;
use hoilang_common::{
    ErrorCode,
    protocol::{Ack, Event, Refusal, Request},
};

use super::{App, Done, Session};
use crate::{
    failure::Failure,
    i18n::tr,
    model::{BoardGame, Call, Entry, FoundHall, Link, Notice, Reaction, Visit},
    net::{Connection, News, Place},
    views::words,
};

const BOARD_TICK: Duration = Duration::from_millis(200);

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
                    News::Lost(failure) => app.lost(failure),
                    News::Refused(refusal) => app.refused(&session, refusal).await,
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
            let visit = model.visit.get_or_insert_with(|| Visit::new(hall_name, me.clone()));
            visit.kept = model.kept.as_ref().map(|kept| kept.record.clone());
            visit.chat.allowed = ack.chat == Some(true);
            visit.chat.blocked = ack.blocked.into_iter().flatten().collect();
            visit.connected(me, ack.code, Instant::now())
        });
        self.react(reaction);
        if ack.code.is_none() {
            self.keep_game();
        }
        self.spawn(async |app| {
            let _ = app.refresh_sharing().await;
            app.show_waiting().await
        });
    }

    fn lost(&self, failure: Failure) {
        if self.change_visit(|visit| visit.link = Link::Lost).is_none() {
            // It never opened, so the player is still at the form.
            let entry = self.model.borrow().entry.clone();
            self.turn_back(entry, failure);
        }
    }

    async fn refused(&self, session: &Session, refusal: Refusal) {
        let Some(known) = &session.remote else { return self.turn_back(Entry::Home, Failure::Refused(refusal)) };
        // Another hall may be standing at this address for now, and the token is still good at its own.
        let (attempt, info) = (self.attempt.get(), session.place.call(|api| api.hall()).await.ok());
        if self.attempt.get() != attempt {
            return;
        }
        let only_key = self
            .model
            .borrow()
            .profile
            .halls
            .iter()
            .any(|hall| hall.token.as_ref() == Some(&session.token) && hall.guest);
        if refusal.code == ErrorCode::BadToken
            && !only_key
            && info.as_ref().is_some_and(|info| info.id == known.info.id)
        {
            self.forget_token(&session.token);
        }
        let entry = info.map_or(Entry::Join, |info| Entry::SignIn(FoundHall { address: known.address.clone(), info }));
        self.turn_back(entry, Failure::Refused(refusal));
    }

    fn turn_back(&self, entry: Entry, failure: Failure) {
        self.go_to(entry);
        self.change(|model| model.failure = Some(failure));
    }

    fn heard(self: &Rc<Self>, event: Event) {
        let begins = matches!(event, Event::Deal(_) | Event::Throwing(_) | Event::Position(_));
        let ends = matches!(event, Event::Result(_) | Event::Voided(_));
        let to_keep = ends || matches!(event, Event::Throwing(_) | Event::Position(_) | Event::Moved(_));
        let points_moved = match &event {
            Event::Result(_) => true,
            Event::Players(page) => self.visit(|visit| visit.players.points_differ(page)) == Some(true),
            _ => false,
        };
        let (moves, call) = (
            matches!(event, Event::Position(_) | Event::Moved(_)),
            self.visit(|visit| visit.call_for(&event)).flatten(),
        );
        let reaction = self.change(|model| {
            let visit = model.visit.as_mut()?;
            let shown = |visit: &Visit| visit.game.as_ref().and_then(|game| game.id.clone());
            let before = shown(visit);
            let reaction = visit.apply(event, model.aside.is_some(), Instant::now());
            // A page stays open over a game that is waiting for the player, or that they have paused by opening it.
            let is_paused = before == shown(visit) && visit.game.as_ref().is_some_and(BoardGame::is_local);
            model.aside.take_if(|_| begins && visit.challenge.is_none() && !is_paused);
            Some(reaction)
        });
        self.react(reaction.unwrap_or_default());
        match call {
            Some(Call::Invite { from, game }) => self.window.call(&tr!("invited-by", name = from, game = game.title())),
            Some(Call::Start(game)) => self.window.call(&tr!("match-begins", game = game.title())),
            Some(Call::Turn(game)) => self.window.call(&format!("{} · {}", tr!("your-turn"), game.title())),
            None => {}
        }
        if begins {
            self.run_clock();
        }
        if moves {
            self.consult_engine();
        }
        if to_keep {
            self.keep_game();
        }
        if ends {
            self.window.withdraw_question();
            self.spawn(async |app| app.complete_game().await);
        }
        if points_moved {
            self.spawn(async |app| app.refresh_standing().await);
        }
    }

    pub(super) fn react(self: &Rc<Self>, reaction: Reaction) {
        for request in reaction.requests {
            match request {
                Request::Finish => self.send_finish(),
                Request::Play { .. } => self.spawn(async |app| app.send_move(request).await),
                request => drop(self.ask(request)),
            }
        }
        self.window.toast(&match reaction.notice {
            Some(Notice::InviteDeclined(name)) => tr!("invite-declined", name = name),
            Some(Notice::InviteExpired(name)) => tr!("invite-expired", name = name),
            Some(Notice::OfferDeclined) => tr!("offer-declined"),
            Some(Notice::NowHost) => tr!("now-host"),
            Some(Notice::SeatLost) => tr!("seat-lost"),
            Some(Notice::ShownOut) => tr!("shown-out"),
            Some(Notice::Kicked) => tr!("kicked"),
            Some(Notice::Unranked(why)) => words::unranked(why),
            None => return,
        });
    }

    /// Shows the match afresh as its countdown and clocks run.
    pub(super) fn run_clock(self: &Rc<Self>) {
        let app = self.clone();
        let clock = glib::spawn_future_local(async move {
            let next_tick = |visit: &Visit| match &visit.race {
                Some(race) => race.next_tick(Instant::now()),
                None => visit.game.as_ref().filter(|game| game.live).map(|_| BOARD_TICK),
            };
            while let Some(wait) = app.visit(next_tick).flatten() {
                glib::timeout_future(wait).await;
                app.change(|_| {});
            }
        });
        if let Some(older) = self.clock.replace(Some(clock)) {
            older.abort();
        }
    }
}
