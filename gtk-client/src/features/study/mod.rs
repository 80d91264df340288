//! The study board: side lines and notes, the engines' help, and puzzles.

mod analysing;
mod analysis_panel;
mod attempt_panel;
mod attempts;
mod dialogs;
mod notation;
mod note_box;
mod plot;
mod review_panel;
mod reviewing;
mod step_bar;
mod tree_view;
mod view;

use std::rc::Rc;

use hoilang_common::{
    Game,
    games::BoardSettings,
    record::{NodeId, ROOT, Record},
};
use hoilang_engines::puzzles::Puzzle;
use hoilang_model::{Aside, BoardGame, Model, Study};
use hoilang_sound::Effect;
pub use view::StudyView;

use crate::{
    client::{Client, Done, Intent, Waiting},
    features::{board, board::Step, entry, saving, seating},
    i18n::tr,
};

#[derive(Clone)]
pub enum StudyIntent {
    /// Studies the game on the board, or else goes back to the study, or else begins one.
    Open,
    New,
    /// Of the game on the board, or of the line in sight.
    Review,
    StopReview,
    Close,
    Play(String),
    Step(Step),
    GoTo(NodeId),
    Note(NodeId, String),
    Promote,
    Delete,
    Undo,
    Redo,
    Flip,
    Save,
    SaveAs,
    SetUp,
    PlayFromHere,
    Analyse(bool),
    ChooseEngine,
    Solve(&'static Puzzle),
    /// Goes back before the mistake in sight, for the player to find a better move.
    Retry,
    ShowSolution,
    EndAttempt,
}

impl Intent for StudyIntent {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        let edit = |change: &dyn Fn(&mut Study)| {
            _ = client.change_study(|study| study.attempt.is_none().then(|| change(study)))
        };
        match self {
            Self::Open => choose(client).await,
            Self::New => _ = begin(client).await,
            Self::Review if show(client).await => reviewing::start(client),
            Self::Review => {}
            Self::StopReview => edit(&|study| study.review.iter_mut().for_each(|review| review.job = None)),
            Self::Close => close(client).await,
            Self::Play(text) if client.study(|study| study.attempt.is_some()) == Some(true) => {
                attempts::try_move(client, text).await?
            }
            Self::Play(text) => play(client, &text),
            Self::Step(step) => attempts::look(client, |study| match step {
                Step::First => ROOT,
                Step::Back => study.previous(),
                Step::Next => study.next(),
                Step::Last => study.last(),
            }),
            Self::GoTo(node) => {
                attempts::look(client, |study| study.tree().walk(ROOT).find(|&id| id == node).unwrap_or(study.at()))
            }
            Self::Note(node, text) => edit(&|study| study.write_note(node, &text)),
            Self::Promote => edit(&Study::promote),
            Self::Delete => edit(&Study::delete),
            Self::Undo => edit(&Study::undo),
            Self::Redo => edit(&Study::redo),
            Self::Flip => _ = client.change_board(|game| game.is_flipped ^= true),
            Self::Save => _ = saving::save_study(client, true).await,
            Self::SaveAs => _ = saving::save_study(client, false).await,
            Self::SetUp => set_up(client).await,
            Self::PlayFromHere => play_from_here(client).await?,
            Self::Analyse(is_on) => _ = client.change_study(|study| study.analysis = is_on.then(Default::default)),
            Self::ChooseEngine => analysing::choose_engine(client).await?,
            Self::Solve(puzzle) => attempts::solve(client, puzzle).await,
            Self::Retry => attempts::retry(client),
            Self::ShowSolution => attempts::show_solution(client),
            Self::EndAttempt => _ = client.change_study(Study::end_attempt),
        }
        analysing::follow(client);
        Ok(())
    }
}

/// Puts a study in the place of the last, unless the player would rather keep that, or stay in their match.
pub async fn open(client: &Rc<Client>, study: Study) -> bool {
    let can_study = client.model.borrow().can_study();
    if !(can_study || seating::may_leave(client).await) || !saving::may_close_study(client).await {
        return false;
    }
    if !can_study {
        seating::leave_room(client).await;
    }
    replace(client, study);
    true
}

fn replace(client: &Rc<Client>, mut study: Study) {
    client.change(|model| {
        let was_analysing = model.study.as_ref().is_some_and(|old| old.analysis.is_some());
        study.analysis = (was_analysing && study.attempt.is_none()).then(Default::default);
        model.aside = None;
        model.study = Some(study);
    });
    analysing::follow(client);
}

/// At a game's board, the player may mean either that game or a study that it has put away.
async fn choose(client: &Rc<Client>) {
    let has_both =
        client.game(|game| !game.is_binding()) == Some(true) && client.study(|study| study.is_shown) == Some(false);
    let choices = [tr!("study-this-game"), tr!("study-earlier")];
    match if has_both { client.dialogs.pick(&tr!("study"), "", &choices).await } else { Some(0) } {
        Some(0) => _ = show(client).await,
        Some(_) => bring_back(client),
        None => {}
    }
}

fn bring_back(client: &Client) {
    client.change(|model| {
        model.aside = None;
        model.study.iter_mut().for_each(|study| study.is_shown = true);
    });
}

/// Says whether a study is in sight.
async fn show(client: &Rc<Client>) -> bool {
    let (can_study, is_shown) = {
        let model = client.model.borrow();
        (model.can_study(), model.shown_study().is_some())
    };
    let of_game = |game: &BoardGame| {
        let mut study = Study::of(game.record.clone(), game.record.ply);
        study.game.is_flipped = study.game.near_side() != game.near_side();
        study
    };
    match client.game(of_game) {
        _ if !can_study => client.toast(&tr!("no-study-online")),
        Some(study) if !is_shown => return open(client, study).await,
        _ if client.study(|_| ()).is_none() => return begin(client).await,
        _ => bring_back(client),
    }
    can_study
}

/// With the rules that the player last chose for that game.
async fn begin(client: &Rc<Client>) -> bool {
    let games = Vec::from_iter(Game::ALL.into_iter().filter_map(BoardSettings::of));
    let titles = Vec::from_iter(games.iter().map(|settings| settings.game().title().to_owned()));
    let Some(usual) = client.dialogs.pick(&tr!("study-which"), "", &titles).await.map(|nth| games[nth]) else {
        return false;
    };
    let chosen = client.model.borrow().profile.settings.get(<&str>::from(usual.game())).map(|map| usual.merged(map));
    let options = chosen.and_then(Result::ok).unwrap_or(usual).options;
    open(client, Study::of(Record::new(BoardSettings { options, ..usual }), 0)).await
}

async fn close(client: &Client) {
    if saving::may_close_study(client).await {
        let back = |model: &mut Model| {
            model.aside = model.study.take().and_then(|study| study.puzzle()).map(|_| Aside::Puzzles)
        };
        client.change(back);
    }
}

fn play(client: &Client, text: &str) {
    if client.change_study(|study| study.play(text)) == Some(true) {
        client.speaker.play(Effect::Move);
    }
}

/// It asks about the last study first, so that no position is set up in vain.
async fn set_up(client: &Rc<Client>) {
    if saving::may_close_study(client).await
        && let Some(record) = dialogs::set_up(client).await
    {
        replace(client, Study::of_own(record));
    }
}

/// The study waits behind the game.
async fn play_from_here(client: &Rc<Client>) -> Done {
    let Some(record) = dialogs::choose_company(client).await else { return Ok(()) };
    let is_in_a_hall = client.hall(|_| ()).is_some();
    if (is_in_a_hall && !seating::may_turn_away(client).await) || !saving::may_replace_kept(client).await {
        return Ok(());
    }
    if is_in_a_hall {
        return board::play_on(client, record, false).await;
    }
    entry::enter_for(client, Waiting::Kept { record, is_guided: false }).await;
    Ok(())
}
