//! Playing a board game, whoever the company is.

mod actions;
mod ending;
mod frame;
mod move_list;
mod offers;
mod player_bar;
mod playing;
mod questions;
mod records;
mod stepping;
mod throw;
mod view;

use std::rc::Rc;

pub use frame::BoardFrame;
use hoilang_common::{
    ErrorCode,
    protocol::{Hand, OfferKind, Request},
};
use hoilang_model::{BoardGame, HallState};
pub use player_bar::PlayerBar;
pub use playing::{consult_engine, make_premove, send_move};
use playing::{go_to_ply, may_offer_draw, may_play_on, play, resignation};
pub use records::{complete_game, play_on, resume_record, show_file, show_game};
use records::{copy_fen, copy_moves, new_game};
pub use stepping::{BY_POINTER, Step, listen_for_steps};
pub use view::BoardGameView;

use crate::{
    client::{Client, Done, Intent},
    features::saving,
};

/// In a board game.
#[derive(Clone)]
pub enum BoardIntent {
    Play(String),
    Throw(Hand),
    First,
    Back,
    Next,
    Last,
    GoTo(usize),
    Offer(OfferKind),
    AnswerOffer(OfferKind, bool),
    Resign,
    Pause(bool),
    Claim,
    Hint,
    AskEngineAgain,
    /// Carries a viewed game on from the position in sight.
    PlayOn,
    /// The same, with the computer taking the side that is not to move.
    PlayOnAgainstComputer,
    NewGame,
    /// Begins the same game again, with the same sides.
    Restart,
    /// Starts the chosen game against the first level, with each rule explained.
    BeginGuided,
    Save,
    SaveAs,
    CopyMoves,
    CopyFen,
}

impl Intent for BoardIntent {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        let request = match self {
            Self::Play(text) => return play(client, text).await,
            Self::First => return go_to_ply(client, BoardGame::earliest).await,
            Self::Last => return go_to_ply(client, BoardGame::latest).await,
            Self::Restart => return records::restart(client).await,
            Self::BeginGuided => return records::begin_guided(client).await,
            Self::Back => return go_to_ply(client, BoardGame::previous).await,
            Self::Next => return go_to_ply(client, BoardGame::next).await,
            Self::GoTo(ply) => return go_to_ply(client, |game| game.rest_from(ply)).await,
            Self::PlayOn | Self::PlayOnAgainstComputer if !may_play_on(client).await => return Ok(()),
            Self::PlayOn => return resume_record(client).await,
            Self::PlayOnAgainstComputer => {
                let level = client.model.borrow().profile.level();
                client.change_game(|game| game.seat_computer(level));
                return resume_record(client).await;
            }
            Self::NewGame => return new_game(client).await,
            Self::Hint => return playing::hint(client).await,
            Self::Save | Self::SaveAs => {
                saving::save_game(client, matches!(self, Self::Save)).await;
                return Ok(());
            }
            Self::Pause(paused) => {
                client.change_game(|game| game.paused = paused);
                return Ok(());
            }
            Self::CopyMoves => return copy_moves(client),
            Self::CopyFen => return copy_fen(client),
            Self::Resign => {
                let Some(request) = resignation(client).await else { return Ok(()) };
                request
            }
            Self::Offer(OfferKind::Draw) if !may_offer_draw(client).await => return Ok(()),
            Self::Throw(hand) => Request::Throw { hand },
            Self::Offer(kind) => Request::Offer { kind },
            Self::AnswerOffer(kind, accept) => Request::AnswerOffer { kind, accept },
            Self::Claim => Request::Claim,

            Self::AskEngineAgain => {
                consult_engine(client);
                return Ok(());
            }
        };
        if let Request::Offer { kind: OfferKind::Rematch }
        | Request::AnswerOffer { kind: OfferKind::Rematch, accept: true } = request
        {
            client.change_hall(HallState::agree_to_play);
        }
        match client.ask(request).await {
            // The game got there first, as the screen already shows.
            Err(failure) if failure.is(ErrorCode::NotPlaying) => Ok(()),
            answer => answer.map(drop),
        }
    }
}
