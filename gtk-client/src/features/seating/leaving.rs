//! Leaving a room, and the warnings that come first.

use hoilang_common::{ErrorCode, games::race::DAILY_KEY};
use hoilang_model::{BoardGame, HallState};

use crate::{
    client::{Client, Question},
    features::saving,
    i18n::tr,
};

/// Warns a player who is about to forfeit a match, or to close a game that is not saved.
pub async fn may_leave(client: &Client) -> bool {
    let is_racing = |hall: &HallState| {
        !hall.only_watches() && !hall.waits_for_racers() && hall.race.as_ref().is_some_and(|race| !race.delayed)
    };
    if client.hall(is_racing) == Some(true) || client.game(BoardGame::is_at_stake) == Some(true) {
        let is_daily = |hall: &HallState| hall.room.as_ref().is_some_and(|room| room.settings.contains_key(DAILY_KEY));
        let body = if client.hall(is_daily) == Some(true) { tr!("daily-leaving") } else { tr!("forfeit-body") };
        return client.dialogs.confirm(Question { body, ..forfeit() }).await;
    }
    if client.game(BoardGame::is_binding) == Some(true) {
        return client.dialogs.confirm(call_off()).await;
    }
    // The room would pass to someone else.
    let runs_a_race = |hall: &HallState| {
        let is_under_way = hall.race.is_some() || hall.ending.is_some();
        hall.is_host() && hall.people_seated() > if is_under_way { 1 } else { 2 }
    };
    if client.hall(runs_a_race) == Some(true) {
        return client.dialogs.confirm(Question { body: tr!("leave-as-host"), ..leave_others() }).await;
    }
    saving::may_close_game(client, false).await
}

/// The same, for a player who has asked for something else and may not know that it takes them out of their room.
pub async fn may_turn_away(client: &Client) -> bool {
    if !client.is_in_a_match() && client.hall(HallState::people_seated) > Some(1) {
        return client.dialogs.confirm(leave_others()).await;
    }
    may_leave(client).await
}

/// Leaves the room and whatever is on show, for the lobby.
pub async fn leave_room(client: &Client) {
    saving::keep_game(client);
    client.change_hall(|hall| {
        hall.race = None;
        hall.ending = None;
        hall.game = None;
    });
    saving::keep_game(client);
    give_up_seat(client).await;
    saving::note_whereabouts(client);
}

pub async fn give_up_seat(client: &Client) {
    if let Some(request) = client.change_hall(|hall| hall.leave_room()).flatten()
        && client.ask(request).await.is_err_and(|failure| failure.is(ErrorCode::NotInRoom))
    {
        client.change_hall(|hall| hall.has_left());
    }
}

fn forfeit() -> Question {
    Question {
        heading: tr!("forfeit-heading"),
        body: tr!("forfeit-body"),
        cancel: tr!("keep-playing"),
        proceed: tr!("forfeit"),
    }
}

fn call_off() -> Question {
    Question {
        heading: tr!("forfeit-heading"),
        body: tr!("call-off-body"),
        cancel: tr!("keep-playing"),
        proceed: tr!("call-off"),
    }
}

fn leave_others() -> Question {
    Question {
        heading: tr!("leave-heading"),
        body: tr!("leave-body"),
        cancel: tr!("cancel"),
        proceed: tr!("leave-room"),
    }
}
