//! What a puzzle or a second try asks for, and how it is going.

use gtk::prelude::*;
use hoilang_engines::puzzles::{Goal, Puzzle, Source};
use hoilang_model::{Attempt, Finding, Profile, Study, Task};

use super::StudyIntent;
use crate::{
    client::Intents,
    games::wording,
    i18n::tr,
    ui::{
        art::{Art, Drawing},
        rows::RowButton,
        widgets::*,
    },
};

pub struct AttemptPanel {
    pub root: gtk::Box,
    card: gtk::Box,
    picture: Drawing,
    title: gtk::Label,
    task: gtk::Label,
    finding: gtk::Label,
    solution: gtk::Button,
    next: RowButton,
    leave: RowButton,
}

impl AttemptPanel {
    pub fn new(intents: &Intents) -> Self {
        let picture = Drawing::icon(Art::Sparrow, 48).middle();
        let (title, task, finding) =
            (paragraph("", &["title-4"]), paragraph("", &[]), paragraph("", &["heading"]).wide());
        let card = stacked!(Vertical, 6; title, task, stacked!(Horizontal, 10; picture, finding)).classes(&["ending"]);
        let solution = button(&tr!("show-solution"), &[], intents, StudyIntent::ShowSolution);
        let [next, leave] = [(); 2].map(|()| RowButton::new(gtk::Button::with_label(""), intents));
        let root = stacked!(Vertical, 6; card, next.button, solution, leave.button);
        Self { root, card, picture, title, task, finding, solution, next, leave }
    }

    pub fn show(&self, study: &Study, profile: &Profile) {
        self.root.set_visible(study.attempt.is_some());
        let Some(attempt) = &study.attempt else { return };
        let puzzle = study.puzzle();
        let (title, task) =
            puzzle.map_or_else(|| (tr!("retry"), tr!("retry-task")), |puzzle| describe(puzzle, study, attempt));
        self.title.set_text(&title);
        self.task.set_text(&task);
        self.finding.set_text(&finding(attempt));
        let is_solved = attempt.finding == Some(Finding::Solved);
        self.picture.set_art(if is_solved { Art::Medal } else { Art::Sparrow });
        set_class(&self.card, "victory", is_solved);
        set_class(&self.finding, "caution", attempt.finding == Some(Finding::Wrong));
        self.solution.set_visible(!attempt.is_over());
        let next = puzzle.and_then(|puzzle| puzzle.next(|other| profile.solved.contains(other.id)));
        self.next.button.set_visible(next.is_some());
        if let Some(next) = next {
            self.next.label(
                StudyIntent::Solve(next),
                &if attempt.is_over() { tr!("next-puzzle") } else { tr!("skip-puzzle") },
            );
        }
        set_class(&self.next.button, "suggested-action", attempt.is_over());
        self.leave.button.set_visible(puzzle.is_none() || attempt.is_over());
        self.leave.label(
            StudyIntent::EndAttempt,
            &if puzzle.is_some() { tr!("study-puzzle") } else { tr!("back-to-review") },
        );
    }

    pub fn news(&self) -> String {
        [&self.title, &self.task, &self.finding].map(gtk::Label::text).join("\n")
    }
}

/// Its title, and what it still asks for. Off the solution's line, that may take any number of moves.
fn describe(puzzle: &Puzzle, study: &Study, attempt: &Attempt) -> (String, String) {
    let played =
        study.moves().get(study.tree()[attempt.start].ply..).filter(|_| !attempt.is_over()).unwrap_or_default();
    let task = match puzzle.solution().strip_prefix(played) {
        Some(rest) => tr!("puzzle-task", count = rest.len().div_ceil(2)),
        None => tr!("puzzle-another-way"),
    };
    match puzzle.source {
        Source::Mined => (tr!("puzzle-grade", grade = puzzle.grade), task),
        Source::Classic => (
            tr!("classic", number = puzzle.id.trim_start_matches("classic-")),
            format!("{}\n{task}", tr!("classic-credit")),
        ),
        Source::Lesson => wording::lesson(puzzle.id).unwrap_or_default(),
    }
}

fn finding(attempt: &Attempt) -> String {
    let is_for_a_win = matches!(attempt.task, Task::Puzzle(puzzle) if puzzle.goal == Goal::Win);
    match attempt.finding {
        None => tr!("your-turn"),
        Some(Finding::Wrong) if is_for_a_win => tr!("attempt-no-win"),
        Some(Finding::Wrong) => tr!("attempt-wrong"),
        Some(Finding::GoOn) => tr!("attempt-go-on"),
        Some(Finding::Solved) if attempt.task == Task::Retry => tr!("attempt-better"),
        Some(Finding::Solved) => tr!("attempt-solved"),
        Some(Finding::Shown) => tr!("attempt-shown"),
    }
}
