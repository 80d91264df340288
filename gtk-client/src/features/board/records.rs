//! A record on the board: showing it, copying it, and having the hall carry it on.

use std::{path::PathBuf, rc::Rc, time::Instant};

use hoilang_common::{
    ErrorCode, Game, SettingsMap,
    games::{HostSide, Position},
    protocol::Request,
    record::{Opponent, Record},
    rules::Side,
};
use hoilang_model::{BoardGame, Model};

use crate::{
    client::{Client, Done},
    features::{saving, seating, seating::Rival},
    games,
    i18n::tr,
};

pub async fn show_file(client: &Client, record: Record, file: Option<PathBuf>) {
    let mut game = BoardGame::viewing(record);
    game.file = file;
    show_game(client, game).await;
}

/// Carries on a game that no file holds.
pub async fn play_on(client: &Client, record: Record, is_guided: bool) -> Done {
    show_file(client, record, None).await;
    client.change_game(|game| {
        game.saved = false;
        game.is_guided = is_guided;
    });
    resume_record(client).await
}

pub async fn show_game(client: &Client, game: BoardGame) {
    seating::leave_room(client).await;
    client.change(Model::come_back);
    client.change_hall(|hall| hall.game = Some(game));
}

pub(super) async fn set_position(client: &Client, ply: usize) -> Done {
    let request =
        client.hall(|hall| hall.game.as_ref()?.set_position(ply, hall.room.as_ref()?, Instant::now())).flatten();
    client.ask(request.ok_or(ErrorCode::NotInRoom)?).await.map(drop)
}

/// Has the hall referee a record from the position in sight, as a new match.
pub async fn resume_record(client: &Client) -> Done {
    let start = |game: &mut BoardGame| {
        (!game.live && !std::mem::replace(&mut game.continuing, true)).then_some(game.record.ply)
    };
    let Some(ply) = client.change_game(start).flatten() else { return Ok(()) };
    let started = async {
        open_room_for_record(client, true).await?;
        set_position(client, ply).await
    };
    started.await.inspect_err(|_| {
        client.change_game(|game| game.continuing = false);
    })
}

/// Leaves any room, for one with the shown game's settings and company, and perhaps the `same_start`.
async fn open_room_for_record(client: &Client, same_start: bool) -> Done {
    let has_engine = |game: Game| client.model.borrow().profile.engine_for(game).is_some();
    let company = |game: &BoardGame| match (game.record.computer, game.record.opponent, game.record.settings.game()) {
        (None, ..) => Rival::SameScreen,
        (_, Opponent::Engine, game) if has_engine(game) => Rival::Engine,
        (_, Opponent::Engine, game) => Rival::Computer(*game.computer_levels().end()),
        (_, Opponent::Level(level), _) => Rival::Computer(level),
    };
    let Some((settings, rival)) = client.game(|game| (game.record.settings, game.is_local().then(|| company(game))))
    else {
        return Ok(());
    };
    let played = client.game(|game| game.record.computer).flatten().map(|computer| match computer {
        Side::First => HostSide::Second,
        Side::Second => HostSide::First,
    });
    let remembered = client.model.borrow().profile.settings.get(<&str>::from(settings.game())).map(HostSide::read);
    let side = played.map(|played| remembered.and_then(Result::ok).flatten().filter(|_| !same_start).unwrap_or(played));
    seating::give_up_seat(client).await;

    let mut map = settings.to_map();
    map.retain(|key, _| same_start || key != "fen");
    if let Some(side) = side {
        side.write(&mut map);
    }
    seating::open_room(client, settings.game(), map, rival).await?;
    // The room's own event may follow the reply, and one more round trip is sure to bring it.
    client.catch_up().await
}

/// Goes back to the room, where the settings can be changed before the next start.
pub(super) async fn new_game(client: &Rc<Client>) -> Done {
    if client.game(BoardGame::is_watched) == Some(false) && seating::may_leave(client).await {
        put_away(client, false).await?;
        client.change_hall(|hall| hall.game = None);
    }
    Ok(())
}

pub(super) async fn restart(client: &Client) -> Done {
    if client.game(BoardGame::is_local) != Some(true) || !seating::may_leave(client).await {
        return Ok(());
    }
    let is_guided = client.game(|game| game.is_guided) == Some(true);
    put_away(client, true).await?;
    start_at_once(client, is_guided).await
}

pub(super) async fn begin_guided(client: &Client) -> Done {
    let game = client.model.borrow().profile.game();
    let mut settings = SettingsMap::new();
    HostSide::First.write(&mut settings);
    seating::open_room(client, game, settings, Some(Rival::Computer(1))).await?;
    start_at_once(client, true).await
}

/// The room's terms were not chosen by the player, so they are not remembered.
async fn start_at_once(client: &Client, is_guided: bool) -> Done {
    if saving::may_replace_kept(client).await {
        client.tell(Request::Start).await?;
        client.catch_up().await?;
        client.change_game(|game| game.is_guided = is_guided);
    }
    Ok(())
}

/// Ends the game on the board, and has a room ready for another like it.
async fn put_away(client: &Client, same_start: bool) -> Done {
    if client.game(|game| game.is_local() || game.live) != Some(true) {
        return Ok(());
    }
    saving::keep_game(client);
    // The player has just been asked about this very game.
    if client.game(|game| game.is_local() && game.id.is_some() && !game.record.moves.is_empty()) == Some(true) {
        saving::give_up_kept(client);
    }
    client.change_game(|game| game.halt(Instant::now()));
    open_room_for_record(client, same_start).await
}

/// Fetches the moves of a game that ended while there was no connection.
pub async fn complete_game(client: &Client) -> Done {
    let session = client.session()?;
    let Some(id) = client.game(|game| game.id.clone().filter(|_| game.stale)).flatten() else {
        return Ok(());
    };
    let asked = id.clone();
    let token = session.token.clone();
    let moves = session.location.call(move |api| api.match_record(&token, &asked)).await?.moves;
    client.change_game(|game| {
        if game.id == Some(id) {
            game.complete(moves.into_iter().filter_map(|played| played.text).collect());
        }
    });
    Ok(())
}

pub(super) fn copy_moves(client: &Client) -> Done {
    let notation = games::look(&client.model.borrow().profile).notation();
    let text = client.model.borrow().board().map(|game| game.record.move_text(notation));
    if let Some(text) = text {
        client.copy(&text, &tr!("moves-copied"));
    }
    Ok(())
}

pub(super) fn copy_fen(client: &Client) -> Done {
    let position = client.model.borrow().board().map(|game| game.position.clone());
    if let Some(Position::CoTuong(board)) = position {
        client.copy(&board.layout().to_string(), &tr!("fen-copied"));
    }
    Ok(())
}
