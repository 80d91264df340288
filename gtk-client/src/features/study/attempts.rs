//! Solving a puzzle, and trying a mistake again.

use std::{rc::Rc, time::Duration};

use gtk::glib;
use hoilang_common::{games::Options, record::NodeId};
use hoilang_engines::{
    Budget,
    puzzles::{Answer, Puzzle},
    review::{Reviewed, USUAL_TIME},
};
use hoilang_model::{Attempt, Finding, Study, Task};
use hoilang_sound::Effect;

use crate::{
    client::{Client, Done},
    net,
};

/// How long a move stands on the board before it is answered, or taken back.
const PAUSE: Duration = Duration::from_millis(450);

pub async fn solve(client: &Rc<Client>, puzzle: &'static Puzzle) {
    if let Some(study) = Study::of_puzzle(puzzle) {
        client.change(|model| model.puzzle_game = Some(puzzle.game));
        super::open(client, study).await;
    }
}

pub fn retry(client: &Client) {
    client.change_study(|study| {
        study.go_to(study.previous());
        study.attempt = Some(Attempt::new(Task::Retry, study.at()));
    });
}

/// Goes to a node. That gives up trying a mistake again, and has to wait for a puzzle's end.
pub fn look(client: &Client, node: impl FnOnce(&Study) -> NodeId) {
    client.change_study(|study| {
        study.attempt.take_if(|attempt| attempt.task == Task::Retry);
        if study.attempt.as_ref().is_none_or(Attempt::is_over) {
            study.go_to(node(study));
        }
    });
}

pub async fn try_move(client: &Client, text: String) -> Done {
    let begin = |study: &mut Study| {
        let attempt = study.attempt.as_ref().filter(|attempt| !attempt.is_over() && study.game.can_move())?;
        let moves = [study.moves(), std::slice::from_ref(&text)].concat();
        let from = study.tree()[attempt.start].ply;
        let mistake = study.review.as_ref().and_then(|review| review.found.get(from)).cloned();
        let asked = Try { task: attempt.task, options: study.game.record.settings.options, moves, from, mistake };
        study.game.pending = Some((study.moves().len(), text.clone()));
        Some(asked)
    };
    let Some(asked) = client.change_study(begin).flatten() else {
        // Once it is over, a move is the start of the player's own analysis.
        client.change_study(|study| study.game.can_move().then(|| (study.end_attempt(), study.play(&text))));
        return Ok(());
    };
    client.speaker.play(Effect::Move);
    let task = asked.task;
    let pause = glib::timeout_future(PAUSE);
    let (answer, ()) = futures_util::future::join(net::in_background(move || Ok(asked.judge())), pause).await;
    let answer = answer?;
    let conclude = |study: &mut Study| {
        study.attempt.as_ref().filter(|attempt| attempt.task == task)?;
        study.game.pending.take_if(|(_, pending)| *pending == text)?;
        let (finding, moves) = match &answer {
            Answer::Wrong => (Finding::Wrong, vec![]),
            Answer::Reply(reply) => (Finding::GoOn, vec![&text, reply]),
            Answer::Solved => (Finding::Solved, vec![&text]),
        };
        moves.into_iter().for_each(|text| _ = study.play(text));
        // In Ô ăn quan the loser can have the last move.
        let finding =
            if finding == Finding::GoOn && study.game.verdict().is_some() { Finding::Solved } else { finding };
        study.attempt.as_mut()?.finding = Some(finding);
        Some(finding)
    };
    let finding = client.change_study(conclude).flatten();
    match finding {
        Some(Finding::Wrong) => client.speaker.play(Effect::Illegal),
        Some(Finding::Solved) => client.speaker.play(Effect::Win),
        Some(Finding::GoOn) => client.speaker.play(Effect::Move),
        Some(Finding::Shown) | None => {}
    }
    if let (Some(Finding::Solved), Task::Puzzle(puzzle)) = (finding, task) {
        client.save(|profile| _ = profile.solved.insert(puzzle.id.to_owned()));
    }
    Ok(())
}

/// A move to be judged: the last of `moves`.
struct Try {
    task: Task,
    options: Options,
    moves: Vec<String>,
    /// The attempt began after so many of them.
    from: usize,
    /// What the review found there.
    mistake: Option<Reviewed>,
}

impl Try {
    fn judge(self) -> Answer {
        let is_mended = |mistake: &Reviewed| mistake.is_mended_by(self.options, &self.moves, &Budget::of(USUAL_TIME));
        match self.task {
            Task::Puzzle(puzzle) => puzzle.answer(&self.moves[self.from..]),
            Task::Retry if self.mistake.as_ref().is_some_and(is_mended) => Answer::Solved,
            Task::Retry => Answer::Wrong,
        }
    }
}

/// Adds it to the tree, and stands after its first move.
pub fn show_solution(client: &Client) {
    client.change_study(|study| {
        let attempt = study.attempt.as_mut()?;
        attempt.finding = Some(Finding::Shown);
        let (task, start) = (attempt.task, attempt.start);
        let solution = match task {
            Task::Puzzle(puzzle) => puzzle.solution(),
            Task::Retry => study.review.as_ref()?.found.get(study.tree()[start].ply)?.best.as_ref()?.line().to_vec(),
        };
        study.go_to(start);
        solution.iter().for_each(|text| _ = study.play(text));
        if task != Task::Retry {
            study.promote();
        }
        study.go_to(start);
        Some(study.play(solution.first()?))
    });
}
