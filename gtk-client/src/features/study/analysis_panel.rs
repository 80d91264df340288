//! The switch for live analysis, its lines, and the bar beside the board.

use std::{cell::Cell, rc::Rc};

use gtk::prelude::*;
use hoilang_common::rules::Side;
use hoilang_engines::{Score, protocols::OutsideEngine};
use hoilang_model::{Profile, Study};

use super::{
    StudyIntent,
    analysing::LINES,
    notation::{self, Notation},
};
use crate::{
    client::{Intents, Redraw},
    games::set_colour,
    i18n::{Explain, tr},
    storage::files,
    ui::{rows::RowButton, widgets::*},
};

/// The first-listed side's colour in the bar and the plot, and the other's.
pub const INKS: [u32; 2] = [0xf2b72e, 0x24756b];

pub struct AnalysisPanel {
    pub root: gtk::Box,
    pub bar: gtk::DrawingArea,
    /// The near side's chance, and which of the inks is theirs.
    share: Rc<Cell<Option<(f64, usize)>>>,
    switch: Tick,
    engine: RowButton,
    engine_name: gtk::Label,
    lines: [(RowButton, gtk::Label, gtk::Label); LINES],
    fault: gtk::Label,
}

impl AnalysisPanel {
    pub fn new(intents: &Intents) -> Self {
        let switch = Tick::new(&tr!("analysis"), &tr!("analysis-hint"), intents, StudyIntent::Analyse);
        let engine_name = name_label(&[]);
        let engine =
            RowButton::new(gtk::Button::builder().child(&engine_name).build().classes(&["flat", "bare"]), intents);

        let fault = error_label();
        let root = stacked!(Vertical, 0; stacked!(Horizontal, 8; switch.root, gtk::Box::default().wide(), engine.button), fault);
        let lines = [(); LINES].map(|()| {
            let (score, moves) = (figure(5, &["heading"]), name_label(&[]).wide());
            let button =
                gtk::Button::builder().child(&stacked!(Horizontal, 8; score, moves)).build().classes(&["flat", "line"]);
            root.append(&button);
            (RowButton::new(button, intents), score, moves)
        });
        let bar = gtk::DrawingArea::builder()
            .content_width(12)
            .accessible_role(gtk::AccessibleRole::Img)
            .overflow(gtk::Overflow::Hidden);
        let bar = bar.build().classes(&["score-bar"]).named(&tr!("score-bar"));
        let share = Rc::new(Cell::new(None));
        let drawn = share.clone();
        bar.set_draw_func(move |_, cr, width, height| {
            let Some((near, ink)): Option<(f64, usize)> = drawn.get() else { return };
            for (ink, top) in [(1 - ink, 0.0), (ink, 1.0 - near)] {
                set_colour(cr, INKS[ink], 1.0);
                cr.rectangle(0.0, top * f64::from(height), width.into(), height.into());
                cr.fill().unwrap_or_default();
            }
        });
        Self { root, bar, share, switch, engine, engine_name, lines, fault }
    }

    pub fn show(&self, study: &Study, profile: &Profile, notation: Notation) {
        let options = study.game.record.settings.options;
        let game = options.game();
        let is_on = study.analysis.is_some();
        self.root.set_visible(study.attempt.is_none());
        self.switch.show(is_on);
        let outside = profile.engine_for(game).filter(|_| profile.analyses_outside(game));
        let name = outside.map_or_else(|| tr!("built-in-engine"), |(path, _)| files::name_of(&path));
        self.engine_name.set_text(&name);
        self.engine.aim(StudyIntent::ChooseEngine, &format!("{}: {name}", tr!("analyse-with")));
        self.engine.button.set_visible(OutsideEngine::can_play(game));
        show_text(&self.fault, study.analysis.as_ref().and_then(|live| Some(live.fault.as_ref()?.text())));
        for (nth, (row, score, moves)) in self.lines.iter().enumerate() {
            // A row keeps its place while it is empty, so that nothing jumps from one position to the next.
            let line = study.lines().get(nth);
            row.button.set_visible(is_on);
            row.button.set_sensitive(line.is_some() || row.button.is_focus());
            score.set_text(&match line {
                Some(line) if line.is_drawn => tr!("score-draws"),
                Some(line) if line.is_scored => notation::score(game, line.score),
                _ => String::new(),
            });
            moves.set_text(&line.map(|line| notation.line(&study.game.position, line.line())).unwrap_or_default());
            match line {
                Some(line) => {
                    row.aim(StudyIntent::Play(line.best().clone()), &format!("{} {}", score.text(), moves.text()))
                }
                None => row.aim(Redraw, &tr!("loading")),
            }
        }
        let near = study.game.near_side();
        let chance = study.standing().map(|score| if near == Side::First { score } else { -score }).map(Score::chance);
        // Until the next position has a score, the last one's stays.
        let share = chance.map(|chance| (chance, options.listed(near).index())).or(self.share.get().filter(|_| is_on));
        if self.share.replace(share) != share {
            self.bar.queue_draw();
        }
        self.bar.set_opacity(if share.is_some() && study.attempt.is_none() { 1.0 } else { 0.0 });
    }
}
