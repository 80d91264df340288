//! A review: its progress, its plot, and what it says of the move in sight.

use gtk::prelude::*;
use hoilang_model::{GameReview, Study};

use super::{
    StudyIntent,
    notation::{self, Notation},
    plot::ScorePlot,
};
use crate::{
    client::Intents,
    i18n::tr,
    ui::{rows::RowButton, widgets::*},
};

pub struct ReviewPanel {
    pub root: gtk::Box,
    pub verdict: gtk::Label,
    plot: ScorePlot,
    working: gtk::Box,
    progress: gtk::ProgressBar,
    choices: gtk::Box,
    next: RowButton,
    retry: gtk::Button,
}

impl ReviewPanel {
    pub fn new(intents: &Intents) -> Self {
        let plot = ScorePlot::new(intents);
        let progress = gtk::ProgressBar::new().wide().middle().named(&tr!("review"));
        let working = stacked!(Horizontal, 8; progress, button(&tr!("stop-review"), &["compact"], intents, StudyIntent::StopReview));
        let verdict = paragraph("", &["verdict"]);
        let next = RowButton::new(gtk::Button::with_label("").classes(&["compact"]).wide(), intents);
        let retry = button(&tr!("retry"), &["compact", "suggested-action"], intents, StudyIntent::Retry).wide();
        let choices = stacked!(Horizontal, 6; next.button, retry);
        Self {
            root: stacked!(Vertical, 4; plot.root, verdict, working, choices),
            verdict,
            plot,
            working,
            progress,
            choices,
            next,
            retry,
        }
    }

    pub fn show(&self, study: &Study, notation: Notation) {
        let review = study.review.as_ref().filter(|_| study.attempt.is_none());
        self.root.set_visible(review.is_some());
        let Some(review) = review else { return };
        self.plot.show(study, review);
        self.working.set_visible(review.job.is_some());
        self.choices.set_visible(review.job.is_none());
        self.progress.set_fraction(review.found.len() as f64 / review.moves.len() as f64);
        self.verdict.set_text(&fault(study, notation).unwrap_or_else(|| summary(review)));
        let nodes = study.reviewed_nodes();
        let mistakes = review.mistakes().filter(|ply| ply + 1 < nodes.len());
        let next = mistakes.clone().find(|&ply| ply >= study.moves().len()).or(mistakes.min());
        self.next.label(StudyIntent::GoTo(next.map_or(study.at(), |ply| nodes[ply + 1])), &tr!("next-mistake"));
        self.next.button.set_sensitive(next.is_some());
        self.retry.set_sensitive(study.reviewed().is_some_and(|found| found.mark.is_some()));
    }
}

/// What is wrong with the move that led here.
fn fault(study: &Study, notation: Notation) -> Option<String> {
    let found = study.reviewed()?;
    let (mark, best) = (notation::mark(found.mark?).2, found.best.as_ref()?);
    let before = study.game.record.position_at(study.moves().len() - 1).ok()?;
    let told = |text: &str, score| {
        format!("{} ({})", notation.name(&before, text), notation::score(study.game.record.settings.game(), score))
    };
    Some(tr!(
        "review-fault",
        mark = mark,
        played = told(&found.played, found.score),
        best = told(best.best(), best.score)
    ))
}

fn summary(review: &GameReview) -> String {
    match review.mistakes().count() {
        _ if review.job.is_some() => tr!("reviewing"),
        count if review.found.len() < review.moves.len() => tr!("review-stopped", count = count),
        0 => tr!("review-clean"),
        count => tr!("review-found", count = count),
    }
}
