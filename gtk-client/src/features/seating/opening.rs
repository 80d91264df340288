//! Opening or joining a room, and starting its match.

use std::time::Instant;

use gtk::glib;
use hoilang_common::{
    ErrorCode, Game, PlayerKind, RoomCode, SettingsMap,
    games::race::RaceSettings,
    protocol::{CreateRoom, Request},
};
use hoilang_model::{Failure, HallState};

use crate::{
    client::{Client, Done},
    features::{engine, saving},
};

/// Company that needs no other account.
#[derive(Clone, Copy, PartialEq)]
pub enum Rival {
    Computer(u8),
    /// The outside engine that was last chosen.
    Engine,
    SameScreen,
    /// The caller seats it.
    Ghost,
}

/// Opens a room for the chosen game, with the settings that this player last started it with.
pub async fn create_room(client: &Client, rival: Option<Rival>) -> Done {
    let profile = client.model.borrow().profile.clone();
    let game = profile.game();
    let mut settings = match (game, rival) {
        (Game::NhatThoc, Some(_)) => RaceSettings::new(Some(20), Some(120)).to_map(),
        _ => SettingsMap::new(),
    };
    settings.extend(profile.settings.get(<&str>::from(game)).cloned().unwrap_or_default());
    open_room(client, game, settings, rival).await
}

pub async fn open_room(client: &Client, game: Game, settings: SettingsMap, rival: Option<Rival>) -> Done {
    let mut room = CreateRoom::new(game);
    room.private = rival.is_some();
    match client.ask(Request::CreateRoom(room)).await {
        // A second click came before the first was answered.
        Err(failure) if failure.is(ErrorCode::AlreadyInRoom) => return Ok(()),
        created => created?,
    };
    let configured = client.ask(Request::Configure { settings });
    match rival {
        Some(Rival::Computer(level)) => drop(client.ask(Request::AddComputer { level }).await?),
        Some(Rival::Engine) => engine::seat_engine(client).await?,
        Some(Rival::SameScreen) => drop(client.ask(Request::ShareScreen { name: None }).await?),
        Some(Rival::Ghost) | None => {}
    }
    configured.await.map(drop)
}

pub(super) async fn play_computer(client: &Client) -> Done {
    let profile = client.model.borrow().profile.clone();
    create_room(client, Some(Rival::Computer(if profile.game() == Game::NhatThoc { 1 } else { profile.level() }))).await
}

pub async fn unseat_computers(client: &Client) -> Done {
    let players = client.hall(|hall| hall.room.clone()).flatten().map(|room| room.players).unwrap_or_default();
    for player in players.into_iter().filter(|player| !matches!(player.kind(), PlayerKind::Person | PlayerKind::Shared))
    {
        client.ask(Request::RemoveComputer { name: player.name }).await?;
    }
    Ok(())
}

pub(super) async fn join_room(client: &Client, code: &str) -> Done {
    let code: RoomCode = code.parse().map_err(|_| Failure::BadRoomCode)?;
    client.ask(Request::JoinRoom { code: code.to_string(), queue: true }).await.map(drop)
}

pub(super) async fn quick_match(client: &Client) -> Done {
    let game = client.model.borrow().profile.game();
    client.change_hall(|hall| hall.waiting_since = Some(Instant::now()));
    match client.ask(Request::QuickMatch { game }).await {
        // A second click came before the first was answered.
        Err(failure) if failure.is(ErrorCode::AlreadyInRoom) => return Ok(()),
        paired => paired?,
    };
    glib::timeout_future(HallState::SHORT_WAIT).await;
    client.change(|_| {});
    Ok(())
}

pub async fn start(client: &Client) -> Done {
    let is_local_game = |hall: &HallState| {
        hall.people_seated() == 1 && hall.room.as_ref().is_some_and(|room| room.game != Game::NhatThoc)
    };
    if client.hall(is_local_game) == Some(true) && !saving::may_replace_kept(client).await {
        return Ok(());
    }
    client.change_hall(HallState::agree_to_play);
    match client.ask(Request::Start).await {
        Err(failure) if failure.is(ErrorCode::MatchInProgress) => return Ok(()),
        started => started?,
    };
    if let Some(mut room) = client.hall(|hall| hall.room.clone()).flatten() {
        // A position that was set up is for that room alone.
        room.settings.remove("fen");
        client.save(move |profile| {
            drop(profile.settings.insert(<&str>::from(room.game).to_owned(), room.settings.clone()))
        });
    }
    Ok(())
}

/// Goes back to the room. With only computers to wait for, the match starts at once.
pub(super) async fn play_again(client: &Client) -> Done {
    match client.change_hall(|hall| (hall.ending.take(), hall.room.is_some(), hall.can_restart_alone())) {
        Some((_, false, _)) => create_room(client, None).await,
        Some((_, _, true)) => start(client).await,
        _ => Ok(()),
    }
}
