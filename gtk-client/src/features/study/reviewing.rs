//! Reviewing the line in sight, on another thread.

use std::{ops::ControlFlow, rc::Rc};

use gtk::gio;
use hoilang_engines::{
    Budget,
    review::{USUAL_TIME, review},
};
use hoilang_model::{GameReview, Job, Study};

use crate::client::Client;

pub fn start(client: &Rc<Client>) {
    let job = Job::default();
    let stop = job.0.clone();
    let begin = |study: &mut Study| {
        let moves = study.game.record.moves.clone();
        study.review =
            (!moves.is_empty()).then(|| GameReview { moves: moves.clone(), found: Vec::new(), job: Some(job) });
        (study.game.record.settings.options, moves)
    };
    let Some((options, moves)) = client.change_study(begin) else { return };
    let budget = Budget { stop: stop.clone(), ..Budget::of(USUAL_TIME) };
    let (sender, reviewed) = async_channel::unbounded();
    let report = move |found| sender.try_send(found).map_or(ControlFlow::Break(()), ControlFlow::Continue);
    drop(gio::spawn_blocking(move || review(options, &moves, 0, &budget, report)));
    client.spawn(async move |client| {
        let change = |change: &mut dyn FnMut(&mut GameReview)| {
            client.change_study(|study| study.review.as_mut().filter(|_| !stop.is_raised()).map(change));
        };
        while let Ok(found) = reviewed.recv().await {
            change(&mut |review| review.found.push(found.clone()));
        }
        change(&mut |review| review.job = None);
        Ok(())
    });
}
