//! Ô ăn quan.

mod board;
mod editor;
mod words;

use gtk::cairo;
use hoilang_common::{
    games::{Options, Position, o_an_quan::End},
    rules::{Rules, Side, Verdict},
};
use hoilang_model::{BoardGame, Look};

use super::{
    drawing::Drawn,
    editor::Editor,
    entry::{BoardGameUi, GameUi, Lesson, LessonStep, PlayMove, Setting, TurnBoard},
};
use crate::{
    client::Intents,
    i18n::tr,
    ui::art::{Art, svg},
};

pub struct OAnQuan;

impl GameUi for OAnQuan {
    fn card(&self) -> Art {
        Art::Svg(svg!("card-o-an-quan"))
    }

    fn emblem(&self) -> Art {
        Art::Svg(svg!("o-an-quan"))
    }

    fn blurb(&self) -> String {
        tr!("o-an-quan-blurb")
    }

    fn settings(&self) -> Vec<Setting> {
        let values = [5, 10].map(|value| (value.into(), mandarin_value(value)));
        let young = [false, true].map(|young| (young.into(), young_mandarin(young)));
        Setting::after_clock([
            Setting::Pick { key: "mandarin_value", options: values.into() },
            Setting::Pick { key: "young_mandarin", options: young.into() },
        ])
    }

    fn lesson(&self, _: Look) -> Lesson {
        let steps = vec![
            LessonStep::with_diagram(Art::Svg(svg!("sow-start")), tr!("help-sow-start-title"), tr!("help-sow-start")),
            LessonStep::with_diagram(
                Art::Svg(svg!("sow-scatter")),
                tr!("help-sow-scatter-title"),
                tr!("help-sow-scatter"),
            ),
            LessonStep::with_diagram(
                Art::Svg(svg!("sow-capture")),
                tr!("help-sow-capture-title"),
                tr!("help-sow-capture"),
            ),
            LessonStep::with_diagram(Art::Svg(svg!("sow-end")), tr!("help-sow-end-title"), tr!("help-sow-end")),
        ];
        Lesson { story: tr!("help-sow-story"), steps }
    }
}

impl BoardGameUi for OAnQuan {
    fn new_board(&self, intents: &Intents, play: PlayMove) -> Box<dyn TurnBoard> {
        Box::new(board::OAnQuanBoard::new(intents, play))
    }

    fn sketch(&self, area: &gtk::DrawingArea, cr: &cairo::Context, position: &Position, _: Look) -> Drawn {
        let Position::OAnQuan(position) = position else { return Ok(()) };
        board::sketch(area, cr, position.stones())
    }

    fn moves(&self, game: &BoardGame, _: Look) -> Vec<String> {
        let Ok(Position::OAnQuan(mut board)) = game.record.position_at(0) else { return Vec::new() };
        let told = |text: &String| {
            let sowing = text.parse().ok()?;
            let told = words::turn(&board, sowing, game.near_side())?;
            board.play(sowing).ok().map(|()| told)
        };
        game.record.moves.iter().map_while(told).collect()
    }

    fn name_move(&self, position: &Position, text: &str, near: Side, _: Look) -> Option<String> {
        let Position::OAnQuan(board) = position else { return None };
        words::briefly(board, text.parse().ok()?, near)
    }

    fn editor(&self, game: &BoardGame, _: Look) -> Box<dyn Editor> {
        Box::new(editor::OAnQuanEditor::new(game))
    }

    fn has_long_moves(&self) -> bool {
        true
    }

    fn has_guide(&self) -> bool {
        true
    }

    fn ending(&self, game: &BoardGame, _: Verdict) -> String {
        let Position::OAnQuan(board) = &game.position else { return String::new() };
        match board.end() {
            Some(End::NoRefill) => tr!("ending-no-refill"),
            Some(End::Repetition) => tr!("ending-repetition"),
            Some(End::MandarinsGone) | None => tr!("ending-mandarins"),
        }
    }

    fn last_move(&self, game: &BoardGame, player: &str, text: &str) -> Option<String> {
        let Position::OAnQuan(board) = &game.position else { return None };
        let Position::OAnQuan(before) = game.record.position_at(game.record.ply.checked_sub(1)?).ok()? else {
            return None;
        };
        let turn = words::turn(&before, text.parse().ok()?, game.near_side())?;
        let score = board.stones().holding(before.mover()).score(board.options());
        Some(tr!("said-sowing", name = player, turn = turn, count = score))
    }

    fn hint(&self, game: &BoardGame, text: &str, _: Look) -> Option<String> {
        let Position::OAnQuan(board) = &game.position else { return None };
        Some(tr!("hint-move", text = words::turn(board, text.parse().ok()?, game.near_side())?))
    }

    fn rules(&self, options: Options) -> Option<String> {
        let Options::OAnQuan(options) = options else { return None };
        Some(format!("{} {}", mandarin_value(options.mandarin_value()), young_mandarin(options.young_mandarin())))
    }

    fn terms(&self, options: Options) -> Vec<String> {
        let Options::OAnQuan(options) = options else { return Vec::new() };
        let mut terms = vec![tr!("terms-mandarin", count = options.mandarin_value())];
        terms.extend(options.young_mandarin().then(|| "Quan non".to_owned()));
        terms
    }
}

fn mandarin_value(value: u8) -> String {
    tr!("mandarin-value", count = value)
}

fn young_mandarin(young: bool) -> String {
    if young { tr!("young-mandarin-on") } else { tr!("young-mandarin-off") }
}
