//! Stepping through the tree, choosing among its branches, and changing them.

use std::cell::RefCell;

use gtk::prelude::*;
use hoilang_common::record::ROOT;
use hoilang_model::{Attempt, Study};

use super::{StudyIntent, notation::Notation};
use crate::{
    client::Intents,
    features::board::Step,
    i18n::tr,
    ui::{rows::RowButton, widgets::*},
};

const BRANCHES_A_ROW: i32 = 4;

pub struct StepBar {
    pub root: gtk::Box,
    intents: Intents,
    choices: gtk::Grid,
    /// As many as any position so far has needed.
    branches: RefCell<Vec<RowButton>>,
    /// Four that step, and then promote, delete and undo.
    buttons: [gtk::Button; 7],
}

impl StepBar {
    pub fn new(intents: &Intents) -> Self {
        let buttons = [
            ("media-skip-backward-symbolic", tr!("move-first"), StudyIntent::Step(Step::First)),
            ("go-previous-symbolic", tr!("previous-move"), StudyIntent::Step(Step::Back)),
            ("go-next-symbolic", tr!("next-move"), StudyIntent::Step(Step::Next)),
            ("media-skip-forward-symbolic", tr!("move-last"), StudyIntent::Step(Step::Last)),
            ("go-up-symbolic", tr!("promote-line"), StudyIntent::Promote),
            ("user-trash-symbolic", tr!("delete-line"), StudyIntent::Delete),
            ("edit-undo-symbolic", tr!("undo-edit"), StudyIntent::Undo),
        ]
        .map(|(icon, name, intent)| {
            let button = icon_button(icon, &name).wide();
            send_on_click(&button, intents, intent);
            button
        });
        let choices = gtk::Grid::builder().column_spacing(4).row_spacing(4).build();
        let bar = gtk::Box::default();
        buttons.iter().for_each(|button| bar.append(button));
        let root = stacked!(Vertical, 4; choices, bar);
        Self { root, intents: intents.clone(), choices, branches: RefCell::default(), buttons }
    }

    /// Puts the focus where Enter only steps on.
    pub fn take_focus(&self) {
        let [_, _, next, ..] = &self.buttons;
        if next.is_visible() {
            set_class(next, "dim-label", !next.is_sensitive());
            next.set_sensitive(true);
            next.grab_focus();
        }
    }

    fn new_branch(&self, nth: usize) -> RowButton {
        let button = gtk::Button::with_label("").classes(&["compact", "branch"]).wide();
        self.choices.attach(&button, nth as i32 % BRANCHES_A_ROW, nth as i32 / BRANCHES_A_ROW, 1, 1);
        RowButton::new(button, &self.intents)
    }

    pub fn show(&self, study: &Study, notation: Notation) {
        self.root.set_visible(study.attempt.as_ref().is_none_or(Attempt::is_over));
        let children = &study.tree()[study.at()].children;
        let mut branches = self.branches.borrow_mut();
        let lacking = branches.len()..children.len();
        branches.extend(lacking.map(|nth| self.new_branch(nth)));
        for (nth, branch) in branches.iter().enumerate() {
            let child = children.get(nth).filter(|_| children.len() > 1);
            branch.button.set_visible(child.is_some());
            if let Some(&child) = child {
                branch.label(StudyIntent::GoTo(child), &notation.name(&study.game.position, &study.tree()[child].text));
            }
        }
        let (has_past, has_future, edits) = (study.at() != ROOT, !children.is_empty(), study.attempt.is_none());
        let live = [
            has_past,
            has_past,
            has_future,
            has_future,
            edits && study.is_on_a_side_line(),
            edits && has_past,
            edits && study.can_undo(),
        ];
        // With the focus, one only looks dead. A dead button would hand the focus to the board, where one Enter more is a move.
        for (button, is_live) in self.buttons.iter().zip(live) {
            button.set_sensitive(is_live || button.is_focus());
            set_class(button, "dim-label", !is_live && button.is_focus());
        }
    }
}
