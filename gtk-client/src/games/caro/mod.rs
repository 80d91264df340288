//! Caro.

mod board;
mod sheet;

use hoilang_common::{
    games::{
        Options,
        caro::{Rule, SIZES},
    },
    rules::{Side, Verdict},
};
use hoilang_model::{BoardGame, Look};

use super::entry::{BoardGameUi, GameUi, Lesson, LessonStep, PlayMove, Setting, TurnBoard};
use crate::{
    client::Intents,
    i18n::tr,
    ui::art::{Art, svg},
};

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

    fn ending(&self, _: &BoardGame, verdict: Verdict) -> String {
        if verdict == Verdict::Draw { tr!("ending-board-full") } else { tr!("ending-five") }
    }

    fn last_move(&self, _: &BoardGame, player: &str, text: &str) -> Option<String> {
        Some(tr!("said-mark", name = player, cell = text))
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

    fn save_title(&self) -> String {
        tr!("save-title-caro")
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
