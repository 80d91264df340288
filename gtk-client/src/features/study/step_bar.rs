//! Stepping through the tree, choosing among its branches, and changing them.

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

/// Any further branches are reached in the text.
const BRANCHES: usize = 4;

pub struct StepBar {
    pub root: gtk::Box,
    branches: [RowButton; BRANCHES],
    /// Four that step, and then promote, delete and undo.
    buttons: [gtk::Button; 7],
}

impl StepBar {
    pub fn new(intents: &Intents) -> Self {
        let branches = [(); BRANCHES]
            .map(|()| RowButton::new(gtk::Button::with_label("").classes(&["compact", "branch"]).wide(), intents));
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
        let [choices, bar] = [4, 0].map(|spacing| gtk::Box::new(gtk::Orientation::Horizontal, spacing));
        branches.iter().for_each(|branch| choices.append(&branch.button));
        buttons.iter().for_each(|button| bar.append(button));
        Self { root: stacked!(Vertical, 4; choices, bar), branches, buttons }
    }

    pub fn show(&self, study: &Study, notation: Notation) {
        self.root.set_visible(study.attempt.as_ref().is_none_or(Attempt::is_over));
        let children = &study.tree()[study.at()].children;
        for (nth, branch) in self.branches.iter().enumerate() {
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
