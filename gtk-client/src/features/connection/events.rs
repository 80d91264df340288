//! What the hall's events set off.

use std::{
    rc::Rc,
    time::{Duration, Instant},
};

use gtk::glib;
use hoilang_common::protocol::{Event, Request};
use hoilang_model::{BoardGame, Call, HallState, Notice, Reaction};

use crate::{
    client::Client,
    features::{board, contests, contests::ContestIntent, leaderboard, race, ratings, result, saving},
    i18n::tr,
    ui::words,
};

const BOARD_TICK: Duration = Duration::from_millis(200);

pub(super) fn heard(client: &Rc<Client>, event: Event) {
    let begins = matches!(event, Event::Deal(_) | Event::Throwing(_) | Event::Position(_));
    let ends = matches!(event, Event::Result(_) | Event::Voided(_));
    let to_keep = ends || matches!(event, Event::Throwing(_) | Event::Position(_) | Event::Moved(_));
    let points_moved = match &event {
        Event::Result(_) => true,
        Event::Players(page) => client.hall(|hall| hall.players.points_differ(page)) == Some(true),
        _ => false,
    };
    let seats_change = matches!(event, Event::Room(_) | Event::Left { .. });
    let moves = matches!(event, Event::Position(_) | Event::Moved(_));
    let is_called = matches!(event, Event::ContestCall(_));
    let call = client.hall(|hall| hall.call_for(&event)).flatten();
    let reaction = client.change(|model| {
        let is_elsewhere = model.is_elsewhere();
        let hall = model.hall.as_mut()?;
        let shown = |hall: &HallState| hall.game.as_ref().and_then(|game| game.id.clone());
        let before = shown(hall);
        let reaction = hall.apply(event, is_elsewhere, Instant::now());
        // A page stays open over a game that is waiting for the player, or that they have paused by opening it.
        let is_paused = before == shown(hall) && hall.game.as_ref().is_some_and(BoardGame::is_local);
        if ends {
            hall.known_players.clear();
        }
        if begins && hall.challenge.is_none() && !is_paused {
            model.come_back();
        }
        Some(reaction)
    });
    react(client, reaction.unwrap_or_default());
    match call {
        Some(Call::Invite { from, game }) => client.shell.call(&tr!("invited-by", name = from, game = game.title())),
        Some(Call::Start(game)) => client.shell.call(&tr!("match-begins", game = game.title())),
        Some(Call::Turn(game)) => client.shell.call(&format!("{} · {}", tr!("your-turn"), game.title())),
        Some(Call::Contest(name)) => client.shell.call(&tr!("contest-calls", name = name)),
        Some(Call::Notice(text)) => client.shell.call(&text),
        None => {}
    }
    if begins {
        run_clock(client);
    }
    if moves {
        board::consult_engine(client);
        board::make_premove(client);
    }
    if seats_change {
        saving::note_whereabouts(client);
        client.spawn(async |client| ratings::follow_room(&client).await);
    }
    if is_called {
        client.intents.send(ContestIntent::AnswerCall);
    }
    if to_keep {
        saving::keep_game(client);
    }
    if ends {
        client.dialogs.withdraw_question();
        result::note_first_win(client);
        contests::return_soon(client);
        client.spawn(async |client| board::complete_game(&client).await);
    }
    if points_moved {
        client.spawn(async |client| leaderboard::refresh_standing(&client).await);
    }
}

pub fn react(client: &Rc<Client>, reaction: Reaction) {
    for request in reaction.requests {
        match request {
            Request::Finish => race::send_finish(client),
            Request::Play { .. } => client.spawn(async |client| board::send_move(&client, request).await),
            request => drop(client.ask(request)),
        }
    }
    client.toast(&match reaction.notice {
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
pub fn run_clock(client: &Rc<Client>) {
    let ticking = client.clone();
    let clock = glib::spawn_future_local(async move {
        let next_tick = |hall: &HallState| match &hall.race {
            Some(race) => race.next_tick(Instant::now()),
            None => hall.game.as_ref().filter(|game| game.live).map(|_| BOARD_TICK),
        };
        while let Some(wait) = ticking.hall(next_tick).flatten() {
            glib::timeout_future(wait).await;
            ticking.change(|_| {});
        }
    });
    if let Some(older) = client.clock.replace(Some(clock)) {
        older.abort();
    }
}
