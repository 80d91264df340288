//! Cờ tướng.

mod board;
mod lesson;
mod words;

use gtk::cairo;
use hoilang_common::{
    games::{
        Options, Position,
        co_tuong::{Colour, Move},
    },
    rules::{Side, Verdict},
};
use hoilang_model::{BoardGame, Failure, Look, Profile};

use super::{
    drawing::Drawn,
    editor::Editor,
    entry::{BoardGameUi, GameUi, Lesson, PlayMove, Setting, TurnBoard},
};
use crate::{
    client::Intents,
    i18n::{Explain, illegal_move, tr},
    ui::art::{Art, svg},
};

pub struct CoTuong;

impl GameUi for CoTuong {
    fn card(&self) -> Art {
        Art::Svg(svg!("card-co-tuong"))
    }

    fn emblem(&self) -> Art {
        Art::Svg(svg!("co-tuong"))
    }

    fn blurb(&self) -> String {
        tr!("co-tuong-blurb")
    }

    fn settings(&self) -> Vec<Setting> {
        Setting::after_clock([])
    }

    fn lesson(&self, look: Look) -> Lesson {
        Lesson { story: tr!("help-co-tuong-story"), steps: lesson::steps(look) }
    }
}

impl BoardGameUi for CoTuong {
    fn new_board(&self, intents: &Intents, play: PlayMove) -> Box<dyn TurnBoard> {
        Box::new(board::CoTuongBoard::new(intents, play))
    }

    fn sketch(&self, area: &gtk::DrawingArea, cr: &cairo::Context, position: &Position, look: Look) -> Drawn {
        let Position::CoTuong(position) = position else { return Ok(()) };
        board::sketch(area, cr, position, look)
    }

    fn sides(&self) -> [String; 2] {
        [tr!("side-red"), tr!("side-black")]
    }

    fn ending(&self, game: &BoardGame, _: Verdict) -> String {
        let Position::CoTuong(board) = &game.position else { return String::new() };
        board.end().map(|end| words::ending(game, end)).unwrap_or_default()
    }

    fn last_move(&self, game: &BoardGame, player: &str, text: &str) -> Option<String> {
        let Position::CoTuong(before) = game.record.position_at(game.record.ply.checked_sub(1)?).ok()? else {
            return None;
        };
        let made = text.parse::<Move>().ok()?;
        let piece = words::piece(before.layout().piece(made.from)?.kind);
        let from = made.from.to_string();
        let to = made.to.to_string();
        Some(match before.layout().piece(made.to).map(|taken| words::piece(taken.kind)) {
            Some(taken) => tr!("said-capture", name = player, piece = piece, from = from, to = to, taken = taken),
            None => tr!("said-move", name = player, piece = piece, from = from, to = to),
        })
    }

    fn spell(&self, game: &BoardGame, text: &str, look: Look) -> Option<String> {
        self.name_move(&game.position, text, game.near_side(), look)
    }

    fn caution(&self, game: &BoardGame) -> Option<String> {
        let Position::CoTuong(board) = &game.position else { return None };
        if game.verdict().is_some() {
            return None;
        }
        let refusal = game.refusal.map(|why| tr!("illegal-move", why = illegal_move(why)));
        game.engine_fault.as_ref().map(Failure::text).or(refusal).or_else(|| words::caution(game, board))
    }

    fn mark(&self, options: Options, side: Side, look: Look) -> (&'static str, [&'static str; 2]) {
        let is_red = matches!(options, Options::CoTuong(options) if options.colour_of(side) == Colour::Red);
        let other = if look.green { "green" } else { "black" };
        ("", ["disc", if is_red { "red" } else { other }])
    }

    fn name_move(&self, position: &Position, text: &str, _: Side, look: Look) -> Option<String> {
        let Position::CoTuong(board) = position else { return None };
        Some(look.notation().write(board.layout(), text.parse().ok()?))
    }

    fn editor(&self, game: &BoardGame, look: Look) -> Box<dyn Editor> {
        Box::new(board::CoTuongEditor::new(game, look))
    }

    fn shows_elapsed_time(&self) -> bool {
        true
    }
}

/// The player's choices, as far as this desktop's fonts can show them.
pub fn look(profile: &Profile) -> Look {
    board::usable(profile.co_tuong)
}
