//! A board with a game's tree, its notes and the engines' findings beside it.

use std::{cell::Cell, rc::Rc};

use gtk::{gio, prelude::*};
use hoilang_common::rules::Side;
use hoilang_model::{BoardGame, Model, Study};

use super::{
    StudyIntent, analysis_panel::AnalysisPanel, attempt_panel::AttemptPanel, notation::Notation, note_box::NoteBox,
    review_panel::ReviewPanel, step_bar::StepBar, tree_view::TreeView,
};
use crate::{
    client::Intents,
    features::board::{BY_POINTER, BoardFrame, PlayerBar, listen_for_steps},
    games::{self, BoardGameUi, TurnBoard, wording},
    i18n::tr,
    ui::{View, widgets::*, words},
};

const SIDE_WIDTH: i32 = 300;

pub struct StudyView {
    root: gtk::Box,
    ui: &'static dyn BoardGameUi,
    board: Rc<dyn TurnBoard>,
    /// The far one, and the near one.
    players: [PlayerBar; 2],
    status: gtk::Label,
    attempt: AttemptPanel,
    analysis: AnalysisPanel,
    tree: TreeView,
    review: ReviewPanel,
    note: NoteBox,
    steps: StepBar,
    actions: gtk::Box,
    start_review: gtk::Button,
    play: gtk::Button,
    collection: gtk::Box,
    games: gtk::Button,
    side: gtk::Box,
    /// The id of the one in sight.
    puzzle: Cell<Option<&'static str>>,
}

impl StudyView {
    pub fn new(ui: &'static dyn BoardGameUi, intents: &Intents) -> Self {
        let sender = intents.clone();
        let board: Rc<dyn TurnBoard> =
            ui.new_board(intents, Rc::new(move |text| sender.send(StudyIntent::Play(text)))).into();
        let players = board.captures().map_or([None, None], |both| both.map(Some)).map(PlayerBar::new);
        let below = stacked!(Vertical, 6; players[1].root);
        board.footer().inspect(|footer| below.append(footer));
        let table = BoardFrame::new(&players[0].root, board.root(), &below, board.ratio());
        let status = centred_text("", &["faint"]);
        let (attempt, analysis, review) =
            (AttemptPanel::new(intents), AnalysisPanel::new(intents), ReviewPanel::new(intents));
        let (tree, steps) = (TreeView::new(intents), StepBar::new(intents));
        let focused = board.clone();
        let note = NoteBox::new(intents, move || focused.take_focus());
        let start_review = button(&tr!("review"), &["compact"], intents, StudyIntent::Review).wide();
        let play = button(&tr!("play-from-here"), &["compact"], intents, StudyIntent::PlayFromHere).wide();
        let actions = stacked!(Horizontal, 6; start_review, play, more());
        let games = action_button("", &["compact"], "win.choose-game").wide();
        let collection =
            stacked!(Horizontal, 6; games, action_button(&tr!("next-game"), &["compact"], "win.next-game").wide());
        let side = stacked!(Vertical, 6;
            board.tools(),
            attempt.root,
            analysis.root,
            tree.root,
            status,
            review.root,
            note.root,
            steps.root,
            actions,
            collection,
        );
        let root =
            stacked!(Horizontal, 8; table, analysis.bar, sidebar(&scrolled(&side), SIDE_WIDTH)).classes(&["race"]);
        let sender = intents.clone();
        listen_for_steps(&root, &board, move |step| sender.send(StudyIntent::Step(step)));
        Self {
            root,
            ui,
            board,
            players,
            status,
            attempt,
            analysis,
            tree,
            review,
            note,
            steps,
            actions,
            start_review,
            play,
            collection,
            games,
            side,
            puzzle: Cell::default(),
        }
    }

    /// A button that has gone would leave the focus to the board, where one Enter more is a move.
    fn pass_focus_on(&self, holder: Option<gtk::Widget>, study: &Study) {
        let puzzle = study.puzzle().map(|puzzle| puzzle.id);
        let is_new_puzzle = self.puzzle.replace(puzzle) != puzzle && puzzle.is_some();
        match holder.filter(|holder| holder.is_ancestor(&self.side)) {
            Some(_) if is_new_puzzle => self.board.take_focus(),
            Some(holder) if !holder.is_visible() || !holder.is_sensitive() => self.steps.take_focus(),
            _ => {}
        }
    }

    /// The game as the board should show it: with the engine's arrow, unless the player is to find the move.
    fn with_arrow(study: &Study) -> BoardGame {
        let mut game = BoardGame::viewing(study.game.record.clone());
        let review =
            study.review.as_ref().filter(|review| review.moves.starts_with(study.moves()) && study.attempt.is_none());
        let missed =
            review.and_then(|review| review.found.get(study.moves().len())).filter(|found| found.mark.is_some());
        game.hint = study.lines().first().or(missed.and_then(|found| found.best.as_ref())).cloned();
        game.pending.clone_from(&study.game.pending);
        game.is_flipped = study.game.is_flipped;
        game
    }

    fn status(&self, study: &Study) -> Option<String> {
        let decided = study.decided();
        let game = decided.as_ref().unwrap_or(&study.game);
        let ending = game
            .verdict()
            .map(|verdict| format!("{} · {}", words::verdict(game, verdict), wording::ending(game, verdict)));
        let occasion = || words::occasion(&game.record).filter(|_| game.record.ply == 0);
        self.ui.caution(game).or(ending.map(|text| text.trim_end_matches([' ', '·']).to_owned())).or_else(occasion)
    }
}

fn more() -> gtk::MenuButton {
    let menu = gio::Menu::new();
    for (text, action) in [
        (tr!("set-up"), "set-up"),
        (tr!("flip-board"), "flip"),
        (tr!("save"), "save"),
        (tr!("save-as-named"), "save-as"),
        (tr!("new-study"), "new-game"),
    ] {
        menu.append(Some(&text), Some(&format!("win.{action}")));
    }
    let button = named_menu(
        gtk::MenuButton::builder().icon_name("view-more-symbolic").has_frame(false).build(),
        &tr!("study-more"),
    );
    button.set_menu_model(Some(&menu));
    button.popover().inspect(name_items);
    button
}

impl View for StudyView {
    fn root(&self) -> gtk::Widget {
        self.root.clone().upcast()
    }

    fn show(&self, model: &Model) {
        let Some(study) = &model.study else { return };
        let game = &study.game;
        let holder = self.root.root().and_then(|window| window.focus());
        let look = games::look(&model.profile);
        let notation = Notation::of(self.ui, game, look);
        self.board.show(&Self::with_arrow(study), &model.profile);
        for (bar, side) in self.players.iter().zip([game.near_side().other(), game.near_side()]) {
            bar.show(game, side, self.ui.mark(game.record.settings.options, side, look), None);
            set_class(&bar.root, "at-work", game.verdict().is_none() && game.mover() == side);
        }
        show_text(&self.status, self.status(study));
        self.attempt.show(study, &model.profile);
        self.analysis.show(study, &model.profile, notation);
        self.tree.show(study, notation);
        self.review.show(study, notation);
        self.note.show(study);
        self.steps.show(study, notation);
        self.actions.set_visible(study.attempt.is_none());
        let is_reviewed =
            study.review.as_ref().is_some_and(|review| review.moves == game.record.moves && review.job.is_some());
        self.start_review.set_sensitive(!game.record.moves.is_empty() && !is_reviewed);
        self.play.set_sensitive(game.position.verdict().is_none());
        self.collection.set_visible(study.collection.is_some() && study.attempt.is_none());
        if let Some(collection) = &study.collection {
            self.games.set_label(&tr!("game-of", number = (collection.open + 1), count = collection.games.len()));
        }
        self.pass_focus_on(holder, study);
    }

    fn enter(&self) {
        set_class(&self.root, BY_POINTER, !self.root.root().is_some_and(|window| window.has_css_class(BY_KEYS)));
    }

    fn take_focus(&self) {
        self.board.take_focus();
    }

    fn news(&self, model: &Model) -> Option<String> {
        let study = model.study.as_ref().filter(|_| !self.is_acting())?;
        let game = &study.game;
        let mover = words::player(game, Side::at(game.record.ply + 1));
        let last = study.moves().last().and_then(|text| self.ui.last_move(game, &mover, text));
        let note = Some(study.tree()[study.at()].comment.clone()).filter(|note| !note.is_empty() && !study.is_noting());
        let attempt = study.attempt.as_ref().map(|_| self.attempt.news());
        let verdict = self.review.root.get_visible().then(|| self.review.verdict.text().into());
        [last, note, self.status(study), attempt, verdict]
            .into_iter()
            .flatten()
            .reduce(|all, line| format!("{all}\n{line}"))
    }

    fn is_acting(&self) -> bool {
        self.board.acting_side().is_some()
    }
}
