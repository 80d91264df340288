//! Opening or joining a room.

use std::time::Instant;

use gtk::glib;
use hoilang_common::{
    ErrorCode, Game, Name, PlayerKind, RoomCode, SettingsMap,
    games::{HostSide, Options, race::RaceSettings},
    protocol::{CreateRoom, Request},
};
use hoilang_model::{Failure, HallState};

use crate::{
    client::{Client, Done},
    features::engine,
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
    match rival {
        Some(Rival::Computer(_) | Rival::Engine) if game == Game::NhatThoc => drop(settings.remove("until")),
        Some(Rival::Computer(_) | Rival::Engine) if settings.contains_key(HostSide::KEY) => {}
        Some(Rival::Computer(_) | Rival::Engine) => usual_side(game).write(&mut settings),
        // A side that was chosen against the computer is not taken from a person unawares.
        Some(Rival::SameScreen | Rival::Ghost) | None => drop(settings.remove(HostSide::KEY)),
    }
    open_room(client, game, settings, rival).await
}

/// Against the computer the player starts, unless the game has its own way to decide.
fn usual_side(game: Game) -> HostSide {
    if Options::of(game).is_some_and(Options::starts_with_throw) { HostSide::Random } else { HostSide::First }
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
        Some(Rival::Engine) => engine::seat_engine(client, game).await?,
        Some(Rival::SameScreen) => {
            let name = client.model.borrow().profile.partner.clone().filter(|name| name.parse::<Name>().is_ok());
            client.tell(Request::ShareScreen { name }).await?;
        }
        Some(Rival::Ghost) | None => {}
    }
    configured.await.map(drop)
}

pub(super) async fn play_computer(client: &Client) -> Done {
    let profile = client.model.borrow().profile.clone();
    create_room(client, Some(Rival::Computer(profile.level_in(profile.game())))).await
}

pub async fn unseat_computers(client: &Client) -> Done {
    let players = client.hall(|hall| hall.room.clone()).flatten().map(|room| room.players).unwrap_or_default();
    for player in players.into_iter().filter(|player| !matches!(player.kind(), PlayerKind::Person | PlayerKind::Shared))
    {
        client.ask(Request::RemoveComputer { name: player.name }).await?;
    }
    Ok(())
}

/// During a race the player queues for the next.
pub async fn join_room(client: &Client, code: &str) -> Done {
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
