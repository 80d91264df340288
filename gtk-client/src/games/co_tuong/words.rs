//! What the rules of Cờ tướng have to say.

use hoilang_common::games::{
    Options,
    co_tuong::{Board, Colour, End, Kind, Offence, Piece, Repetition},
};
use hoilang_model::{BoardGame, Look};

use crate::{i18n::tr, ui::words::player};

pub fn piece(kind: Kind) -> String {
    match kind {
        Kind::General => tr!("piece-general"),
        Kind::Advisor => tr!("piece-advisor"),
        Kind::Elephant => tr!("piece-elephant"),
        Kind::Horse => tr!("piece-horse"),
        Kind::Chariot => tr!("piece-chariot"),
        Kind::Cannon => tr!("piece-cannon"),
        Kind::Soldier => tr!("piece-soldier"),
    }
}

pub fn colour(colour: Colour, look: Look) -> String {
    match colour {
        Colour::Red => tr!("colour-red"),
        Colour::Black if look.green => tr!("colour-green"),
        Colour::Black => tr!("colour-black"),
    }
}

pub fn coloured(which: Piece, look: Look) -> String {
    tr!("piece-coloured", colour = colour(which.colour, look), piece = piece(which.kind))
}

/// The player who would lose by a repetition, and what they have been doing.
fn accusation(game: &BoardGame, repetition: Repetition) -> Option<(String, String)> {
    let loser = repetition.loser()?;
    let Options::CoTuong(options) = game.record.settings.options else { return None };
    let offence = match repetition.offence(loser)? {
        Offence::Chase(kind) => tr!("offence-chase", piece = piece(kind)),
        Offence::Check if repetition.offence(loser.other()).is_some() => tr!("offence-check-over-chase"),
        Offence::Check => tr!("offence-check"),
    };
    Some((player(game, options.side_of(loser)), offence))
}

pub fn ending(game: &BoardGame, end: End) -> String {
    match end {
        End::Checkmate => tr!("ending-checkmate"),
        End::Stalemate => tr!("ending-stalemate"),
        End::Diagram => tr!("ending-diagram"),
        End::NoCapture => tr!("ending-no-capture"),
        End::NoAttackers => tr!("ending-no-attackers"),
        End::Repetition(repetition) => match (accusation(game, repetition), repetition.offence(Colour::Red)) {
            (Some((name, offence)), _) => tr!("ending-offence", name = name, offence = offence),
            (None, Some(Offence::Check)) => tr!("ending-both-check"),
            (None, Some(_)) => tr!("ending-both-chase"),
            (None, None) => tr!("ending-repetition"),
        },
    }
}

/// What the mover must know: a repetition that is about to be judged, or check.
pub fn caution(game: &BoardGame, board: &Board) -> Option<String> {
    let warning = board.warning().map(|repetition| match accusation(game, repetition) {
        Some((name, offence)) => tr!("warning-offence", name = name, offence = offence),
        None => tr!("warning-repetition"),
    });
    warning.or_else(|| board.layout().in_check().then(|| tr!("in-check")))
}
