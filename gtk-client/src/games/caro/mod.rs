//! Caro.

mod board;
mod editor;
mod sheet;

use gtk::cairo;
use hoilang_common::{
    games::{
        Options, Position,
        caro::{Cell, Rule, Run, SIZES},
    },
    rules::{Side, Verdict},
};
use hoilang_model::{BoardGame, Look};
use sheet::Sheet;

use super::{
    drawing::{Drawn, fit},
    editor::Editor,
    entry::{BoardGameUi, GameUi, Lesson, LessonStep, PlayMove, Setting, TurnBoard},
};
use crate::{
    client::Intents,
    i18n::tr,
    ui::art::{Art, svg},
};

const MARKS: [&str; 2] = ["X", "O"];

pub struct Caro;

impl GameUi for Caro {
    fn card(&self) -> Art {
        Art::Svg(svg!("card-caro"))
    }

    fn emblem(&self) -> Art {
        Art::Svg(svg!("caro"))
    }

    fn blurb(&self) -> String {
        tr!("caro-blurb")
    }

    fn settings(&self) -> Vec<Setting> {
        let rules = Rule::ALL.iter().map(|&rule| (<&str>::from(rule).into(), rule_text(rule)));
        Setting::after_clock([
            Setting::count("size", tr!("board-size"), SIZES, [10, 15, 20, 25, 30]),
            Setting::Pick { key: "rule", options: rules.collect() },
        ])
    }

    fn lesson(&self, _: Look) -> Lesson {
        let steps = vec![
            LessonStep::with_diagram(Art::Svg(svg!("caro-five")), tr!("help-caro-five-title"), tr!("help-caro-five")),
            LessonStep::with_diagram(
                Art::Svg(svg!("caro-blocked")),
                tr!("help-caro-blocked-title"),
                tr!("help-caro-blocked"),
            ),
            LessonStep::with_diagram(Art::Svg(svg!("caro-six")), tr!("help-caro-six-title"), tr!("help-caro-six")),
        ];
        Lesson { story: tr!("help-caro-story"), steps }
    }
}

impl BoardGameUi for Caro {
    fn new_board(&self, intents: &Intents, play: PlayMove) -> Box<dyn TurnBoard> {
        Box::new(board::CaroBoard::new(intents, play))
    }

    fn sketch(&self, area: &gtk::DrawingArea, cr: &cairo::Context, position: &Position, _: Look) -> Drawn {
        const SIDE: f64 = 300.0;
        let Position::Caro(board) = position else { return Ok(()) };
        let board = board.clone();
        fit(cr, area, (SIDE, SIDE));
        Sheet { board, numbered: Vec::new(), last: None, pending: None, hint: None, playable: false, hovered: None }
            .draw(cr, SIDE, 1.0)
    }

    fn sides(&self) -> [String; 2] {
        [tr!("side-x"), tr!("side-o")]
    }

    fn moves(&self, game: &BoardGame, _: Look) -> Vec<String> {
        game.record.moves.iter().map(|text| cell_name(text)).collect()
    }

    fn ending(&self, game: &BoardGame, verdict: Verdict) -> String {
        let Position::Caro(board) = &game.position else { return String::new() };
        let won = last_runs(game).into_iter().find(|run| Some(run.ends) == board.winning_line());
        match won.map(|run| run.length) {
            _ if verdict == Verdict::Draw => tr!("ending-board-full"),
            Some(length @ 6..) => tr!("ending-long-line", count = length),
            _ => tr!("ending-five"),
        }
    }

    fn last_move(&self, _: &BoardGame, player: &str, text: &str) -> Option<String> {
        Some(tr!("said-mark", name = player, cell = cell_name(text)))
    }

    fn hint(&self, _: &BoardGame, text: &str, _: Look) -> Option<String> {
        Some(tr!("hint-move", text = cell_name(text)))
    }

    /// Why a line that the last move has made does not win.
    fn caution(&self, game: &BoardGame) -> Option<String> {
        let spoilt = last_runs(game).into_iter().find(|run| run.length >= 5).filter(|_| game.verdict().is_none())?;
        Some(if spoilt.length == 5 { tr!("five-blocked") } else { tr!("line-too-long", count = spoilt.length) })
    }

    fn rules(&self, options: Options) -> Option<String> {
        let Options::Caro(options) = options else { return None };
        Some(rule_text(options.rule()))
    }

    fn terms(&self, options: Options) -> Vec<String> {
        let Options::Caro(options) = options else { return Vec::new() };
        let mut terms = vec![format!("{0}×{0}", options.size())];
        // Each rule's sentence starts with its name.
        terms.extend(rule_text(options.rule()).split_once(':').map(|(name, _)| name.to_owned()));
        terms
    }

    fn mark(&self, _: Options, side: Side, _: Look) -> (&'static str, [&'static str; 2]) {
        match side {
            Side::First => ("X", ["mark", "x"]),
            Side::Second => ("O", ["mark", "o"]),
        }
    }

    fn name_move(&self, _: &Position, text: &str, _: Side, _: Look) -> Option<String> {
        Some(cell_name(text))
    }

    fn editor(&self, game: &BoardGame, _: Look) -> Box<dyn Editor> {
        Box::new(editor::CaroEditor::new(game))
    }
}

fn cell_name(text: &str) -> String {
    text.parse().map_or_else(|_| text.to_owned(), Cell::name)
}

/// The lines through the last mark in sight.
fn last_runs(game: &BoardGame) -> Vec<Run> {
    let last = game.record.moves[..game.record.ply].last().and_then(|text| text.parse().ok());
    match (&game.position, last) {
        (Position::Caro(board), Some(cell)) => board.runs_through(cell, board.mover().other()).collect(),
        _ => Vec::new(),
    }
}

fn rule_text(rule: Rule) -> String {
    match rule {
        Rule::Exact => tr!("rule-exact"),
        Rule::Blocked => tr!("rule-blocked"),
        Rule::ExactBlocked => tr!("rule-exact-blocked"),
        Rule::Free => tr!("rule-free"),
    }
}
