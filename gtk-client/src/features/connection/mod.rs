//! Opening a connection to a hall, and following what becomes of it.

mod events;
mod tokens;

use std::{rc::Rc, time::Instant};

use events::heard;
pub use events::{react, run_clock};
use hoilang_common::{
    ErrorCode, Refusal,
    protocol::{Ack, Request},
};
use hoilang_model::{ConnectionState, Entry, Failure, FoundHall, HallState};
pub use tokens::{forget_token, remember};

use super::daily;
use crate::{
    client::{Client, Done, Session, Waiting},
    features::{board, saving, seating, sharing},
    i18n::tr,
    net,
    net::{Connection, HallLocation, News},
};

pub fn connect(client: &Rc<Client>, remote: Option<FoundHall>, token: String) -> Done {
    let location = remote.as_ref().map_or_else(
        || HallLocation::Local(client.local_hall.clone()),
        |hall| HallLocation::Remote(hall.address.clone()),
    );
    let connection = Connection::open(location.clone(), token.clone()).map_err(|_| Failure::Disconnected)?;
    let session = Rc::new(Session { location, remote, token, connection });
    if let Some(older) = client.session.replace(Some(session.clone())) {
        older.connection.close();
    }
    client.spawn(async move |client| {
        while let Some(news) = session.connection.next().await {
            match news {
                News::Connected(ack) => connected(&client, &session, ack),
                News::Event(event) => heard(&client, event),
                News::UnknownGame { is_waiting } => {
                    client.toast(&tr!("unknown-game"));
                    // A match may be the player's on another computer, and leaving would lose it.
                    if is_waiting {
                        drop(client.ask(Request::LeaveRoom));
                    }
                }
                News::Lost(failure) => lost(&client, failure),
                News::Refused(refusal) => refused(&client, &session, refusal).await,
            }
        }
        Ok(())
    });
    Ok(())
}

pub fn reconnect(client: &Rc<Client>) -> Done {
    let session = client.session()?;
    client.change_hall(|hall| hall.connection = ConnectionState::Lost);
    connect(client, session.remote.clone(), session.token.clone())
}

fn connected(client: &Rc<Client>, session: &Session, ack: Ack) {
    let Some(me) = ack.player else { return };
    if let Some(hall) = &session.remote {
        remember(client, hall, &me, &session.token);
    }
    let hall_name = session.remote.as_ref().map(|hall| hall.info.name.clone());
    let reaction = client.change(|model| {
        model.busy = false;
        let hall = model.hall.get_or_insert_with(|| HallState::new(hall_name, me.clone()));
        hall.kept.clone_from(&model.kept);
        hall.address = session.remote.as_ref().map(|hall| net::display(&hall.address));
        hall.chat.allowed = ack.chat == Some(true);
        hall.chat.blocked = ack.blocked.into_iter().flatten().collect();
        hall.connected(me, ack.code, Instant::now())
    });
    react(client, reaction);
    if ack.code.is_none() {
        saving::keep_game(client);
    }
    client.spawn(async |client| {
        let _ = sharing::refresh_sharing(&client).await;
        show_waiting(&client).await
    });
}

fn lost(client: &Client, failure: Failure) {
    if client.change_hall(|hall| hall.connection = ConnectionState::Lost).is_none() {
        // It never opened, so the player is still at the form.
        let entry = client.model.borrow().entry.clone();
        client.turn_back(entry, failure);
    }
}

async fn refused(client: &Client, session: &Session, refusal: Refusal) {
    let Some(known) = &session.remote else { return client.turn_back(Entry::Home, Failure::Refused(refusal)) };
    // Another hall may be standing at this address for now, and the token is still good at its own.
    let attempt = client.attempt.get();
    let info = session.location.call(|api| api.hall()).await.ok();
    if client.attempt.get() != attempt {
        return;
    }
    let only_key = client
        .model
        .borrow()
        .profile
        .halls
        .iter()
        .any(|hall| hall.token.as_ref() == Some(&session.token) && hall.guest);
    if refusal.code == ErrorCode::BadToken && !only_key && info.as_ref().is_some_and(|info| info.id == known.info.id) {
        forget_token(client, &session.token);
    }
    let entry = info.map_or(Entry::Join, |info| Entry::SignIn(FoundHall { address: known.address.clone(), info }));
    client.turn_back(entry, Failure::Refused(refusal));
}

/// Shows the game that the hall was entered for, once it has said what it holds for this player.
async fn show_waiting(client: &Rc<Client>) -> Done {
    let Some(waiting) = client.waiting.take() else { return Ok(()) };
    client.catch_up().await?;
    match waiting {
        Waiting::Kept { .. } if client.is_in_a_match() => {}
        Waiting::Kept { record, is_guided } => board::play_on(client, record, is_guided).await?,
        Waiting::File(record, file) if seating::may_leave(client).await => board::show_file(client, record, file).await,
        Waiting::File(..) => {}
        // The hall has a seat for the player, and that comes first.
        Waiting::Daily | Waiting::Repeat | Waiting::Room(_)
            if client.hall(|hall| hall.room.is_some()) == Some(true) => {}
        Waiting::Daily => daily::play_or_show(client).await?,
        Waiting::Repeat => seating::repeat_local(client).await?,
        Waiting::Room(code) => seating::join_room(client, &code.to_string()).await?,
        Waiting::Sharing => sharing::share(client, true).await?,
    }
    Ok(())
}
