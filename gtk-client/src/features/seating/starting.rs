//! Starting a room's match, and the next.

use hoilang_common::{
    ErrorCode, Game, Name, PlayerKind,
    games::race::DAILY_KEY,
    protocol::{Request, Room},
};
use hoilang_model::{Failure, HallState, LocalGame, LocalRival};

use super::opening::{Rival, create_room, play_computer, unseat_computers};
use crate::{
    client::{Client, Done, Question},
    features::saving,
    i18n::tr,
};

/// A question names this many of those who are not connected.
const MOST_NAMED: usize = 6;

pub async fn start(client: &Client) -> Done {
    let is_local_game = |hall: &HallState| {
        hall.people_seated() == 1 && hall.room.as_ref().is_some_and(|room| room.game != Game::NhatThoc)
    };
    if client.hall(is_local_game) == Some(true) && !saving::may_replace_kept(client).await {
        return Ok(());
    }
    if !may_drop_absentees(client).await {
        return Ok(());
    }
    client.change_hall(HallState::agree_to_play);
    match client.ask(Request::Start).await {
        Err(failure) if failure.is(ErrorCode::MatchInProgress) => return Ok(()),
        started => started?,
    };
    if let Some(room) = client.hall(|hall| hall.room.clone()).flatten() {
        remember(client, room);
    }
    Ok(())
}

async fn may_drop_absentees(client: &Client) -> bool {
    let question = client.hall(|hall| {
        let absent = hall.absentees();
        let more = if absent.len() > MOST_NAMED { ", …" } else { "" };
        let names = absent[..absent.len().min(MOST_NAMED)].join(", ") + more;
        (!absent.is_empty()).then(|| Question {
            heading: tr!("absent-heading", count = absent.len()),
            body: tr!("absent-body", names = names),
            cancel: tr!("absent-wait"),
            proceed: tr!("absent-start"),
        })
    });
    match question.flatten() {
        Some(question) => client.dialogs.confirm(question).await,
        None => true,
    }
}

/// Keeps the terms for the next room, and the kind of game for the home screen.
fn remember(client: &Client, mut room: Room) {
    if room.settings.contains_key(DAILY_KEY) {
        return;
    }
    // A position that was set up is for that room alone.
    room.settings.remove("fen");
    let rival = room.players.last().and_then(|player| match player.kind() {
        PlayerKind::Computer { .. } => Some(LocalRival::Computer),
        PlayerKind::Engine => Some(LocalRival::Engine),
        PlayerKind::Shared => Some(LocalRival::SameScreen),
        PlayerKind::Person | PlayerKind::Ghost => None,
    });
    let local = rival.filter(|_| client.hall(HallState::is_solitary) == Some(true));
    client.save(move |profile| {
        profile.settings.insert(<&str>::from(room.game).to_owned(), room.settings.clone());
        if let Some(rival) = local {
            profile.last_local = Some(LocalGame::new(room.game, rival));
        }
    });
}

/// Names the second player at this screen. With no text they are named after the first.
pub async fn name_partner(client: &Client, text: &str) -> Done {
    let typed = Some(text).filter(|text| !text.trim().is_empty());
    let name = typed.map(str::parse::<Name>).transpose().map_err(Failure::BadName)?.map(|name| name.to_string());
    let kept = name.clone();
    client.save(move |profile| profile.partner.clone_from(&kept));
    if name.is_some() { client.tell(Request::ShareScreen { name }).await } else { Ok(()) }
}

pub(super) async fn play_at_once(client: &Client) -> Done {
    play_computer(client).await?;
    start_once_seated(client).await
}

pub async fn repeat_local(client: &Client) -> Done {
    let profile = client.model.borrow().profile.clone();
    let Some((game, rival)) = profile.last_local.as_ref().and_then(|last| Some((last.game()?, last.rival))) else {
        return Ok(());
    };
    client.save(move |profile| profile.game = Some(<&str>::from(game).to_owned()));
    let rival = match rival {
        LocalRival::SameScreen => Rival::SameScreen,
        LocalRival::Engine => Rival::Engine,
        LocalRival::Computer => Rival::Computer(profile.level_in(game)),
    };
    create_room(client, Some(rival)).await?;
    start_once_seated(client).await
}

async fn start_once_seated(client: &Client) -> Done {
    // The room's own event may follow the replies, and one more round trip is sure to bring it.
    client.catch_up().await?;
    start(client).await
}

/// Goes back to the room. With only computers to wait for, the match starts at once.
pub(super) async fn play_again(client: &Client) -> Done {
    let next = |hall: &mut HallState| {
        hall.ending = None;
        (hall.room.is_some(), hall.can_restart_alone(), !hall.is_host() && !hall.is_spectator())
    };
    match client.change_hall(next) {
        Some((false, ..)) => create_room(client, None).await,
        Some((_, true, _)) => start(client).await,
        Some((.., true)) => match client.tell(Request::SetReady { ready: true }).await {
            // The host has started it already.
            Err(failure) if failure.is(ErrorCode::MatchInProgress) => Ok(()),
            told => told,
        },
        _ => Ok(()),
    }
}

pub(super) async fn step_up(client: &Client, level: u8) -> Done {
    if client.model.borrow().game_at_hand() != Game::NhatThoc {
        client.save(move |profile| profile.computer_level = Some(level));
    }
    unseat_computers(client).await?;
    client.tell(Request::AddComputer { level }).await?;
    start(client).await
}
