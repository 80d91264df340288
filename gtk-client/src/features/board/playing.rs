//! Making, undoing and giving up moves.

use std::{
    rc::Rc,
    time::{Duration, Instant},
};

use hoilang_common::{ErrorCode, protocol::Request, rules::Side};
use hoilang_engines::{Budget, Stop, TOP_LEVEL, analyse};
use hoilang_model::{BoardGame, Failure};

use super::{
    questions,
    questions::undone_note,
    records::{resume_record, set_position},
};
use crate::{
    client::{Client, Done, Question},
    features::{engine, saving},
    i18n::tr,
    net,
    ui::words,
};

const THINKING: Duration = Duration::from_secs(1);

/// `None` if the player thinks better of it. At one screen it asks which of the two gives up.
pub(super) async fn resignation(client: &Client) -> Option<Request> {
    let (at_one_screen, undone) =
        client.game(|game| (game.my_side().is_none() && game.has_begun(), game.moves_ahead()))?;
    if !at_one_screen {
        let question = Question {
            heading: tr!("resign-heading"),
            body: undone_note(undone),
            cancel: tr!("keep-playing"),
            proceed: tr!("resign"),
        };
        return client.dialogs.confirm(question).await.then_some(Request::Resign { name: None });
    }
    let names = client.game(|game| Side::BOTH.map(|side| words::player(game, side)))?;
    let side = questions::ask_who_resigns(&client.dialogs, names, undone).await?;
    let name = client.hall(|hall| hall.game.as_ref()?.seat_name(side, hall.room.as_ref()?)).flatten()?;
    Some(Request::Resign { name: Some(name) })
}

pub(super) async fn may_offer_draw(client: &Client) -> bool {
    match client.game(|game| game.is_local().then(|| game.moves_ahead())).flatten() {
        Some(undone) => {
            let question = Question {
                heading: tr!("agree-draw-heading"),
                body: undone_note(undone),
                cancel: tr!("keep-playing"),
                proceed: tr!("agree-draw"),
            };
            client.dialogs.confirm(question).await
        }
        None => true,
    }
}

/// Asks before the moves after the position in sight are put at risk.
async fn may_branch(client: &Client) -> bool {
    let count = client.game(BoardGame::moves_ahead).unwrap_or_default();
    let question = Question {
        heading: tr!("branch-heading"),
        body: tr!("branch-body", count = count),
        cancel: tr!("cancel"),
        proceed: tr!("branch"),
    };
    count == 0 || client.dialogs.confirm(question).await
}

/// Asks about all that carrying a viewed game on would cost.
pub(super) async fn may_play_on(client: &Client) -> bool {
    let is_kept = client.game(|game| game.id.is_some() && game.is_local()) == Some(true);
    let agreed = may_branch(client).await && (is_kept || saving::may_replace_kept(client).await);
    client.change_game(|game| game.may_branch_at = (agreed && game.moves_ahead() > 0).then_some(game.made()));
    agreed
}

pub(super) async fn play(client: &Client, text: String) -> Done {
    let Some((ply, live)) = client.game(|game| game.can_move().then(|| (game.made(), game.live))).flatten() else {
        return Ok(());
    };
    if !live && client.game(|game| game.is_next(&text)) == Some(true) {
        return go_to_ply(client, BoardGame::next).await;
    }
    let branches = client.game(|game| game.would_branch(&text)) == Some(true);
    if !(if live { !branches || may_branch(client).await } else { may_play_on(client).await }) {
        return Ok(());
    }
    resume_record(client).await?;
    client.change_game(|game| game.pending = Some((ply, text.clone())));
    send_move(client, Request::Play { ply, text }).await
}

pub fn make_premove(client: &Rc<Client>) {
    if let Some(text) = client.change_game(BoardGame::take_premove).flatten() {
        client.spawn(async |client| play(&client, text).await);
    }
}

/// A move that cannot be sent stays pending, and goes again with the next `position`.
pub async fn send_move(client: &Client, request: Request) -> Done {
    match client.ask(request).await {
        Ok(_) | Err(Failure::Disconnected) => Ok(()),
        Err(failure) => {
            client.change_game(|game| game.pending = None);
            if failure.is(ErrorCode::StalePly) || failure.is(ErrorCode::NotPlaying) { Ok(()) } else { Err(failure) }
        }
    }
}

/// In a live local game this undoes or redoes. In any other, it only looks.
pub(super) async fn go_to_ply(client: &Client, target: impl FnOnce(&BoardGame) -> Option<usize>) -> Done {
    let Some((ply, undoes)) = client.game(|game| Some((target(game)?, game.live && game.is_local()))).flatten() else {
        return Ok(());
    };
    if undoes {
        return set_position(client, ply).await;
    }
    client.change_game(|game| game.look_at(ply));
    Ok(())
}

pub(super) async fn hint(client: &Client) -> Done {
    let asked = |game: &BoardGame| (game.is_local() && game.can_move()).then(|| game.position.clone());
    let Some(position) = client.game(asked).flatten() else { return Ok(()) };
    let searched = position.clone();
    let hint = net::in_background(move || Ok(analyse(&searched, TOP_LEVEL, &Budget::of(THINKING), 0))).await?;
    if client.game(asked).flatten() == Some(position) {
        client.change_game(|game| {
            game.hint = hint;
            game.refusal = None;
        });
    }
    Ok(())
}

/// Makes the engine's move, if it is the engine's turn.
pub fn consult_engine(client: &Rc<Client>) {
    let asked = |game: &BoardGame| game.awaits_engine().then(|| (game.id.clone(), game.position.clone()));
    let Some((question, record)) = client.game(|game| Some((asked(game)?, game.snapshot(Instant::now())))).flatten()
    else {
        return;
    };
    client.change_game(|game| game.engine_fault = None);
    let ply = record.ply;
    let time = record.clocks.map_or(THINKING, |clocks| THINKING.min(clocks[ply % 2] / 30));
    client.spawn(async move |client| {
        let answer = engine::with_engine(&client, record.settings.game(), move |engine| {
            let lines = engine.analyse(record.settings.options, &record.moves[..ply], 1, time, &Stop::default())?;
            Ok(lines[0].best().clone())
        });
        match answer.await {
            _ if client.game(asked).flatten() != Some(question) => Ok(()),
            Ok(text) => send_move(&client, Request::Play { ply, text }).await,
            Err(failure) => {
                client.change_game(|game| game.engine_fault = Some(failure));
                Ok(())
            }
        }
    });
}
