//! A contest's page: its standings, which keep themselves fresh, and its rounds.

use actix_web::{
    HttpResponse,
    web::{Data, Path},
};
use askama::Template;
use hoilang_common::{
    ContestStatus, ContestSummary,
    api::{Contest, Pairing},
};
use hoilang_store::Store;

use super::frame::Frame;
use crate::http::{contests, problem::Problem, result_table::ResultTable};

#[derive(Template)]
#[template(path = "contest.html")]
struct Page<'a> {
    frame: &'a Frame,
    title: String,
    table: ResultTable,
    contest: Contest,
}

impl Page<'_> {
    fn scores(pairing: &Pairing) -> String {
        let score = |score: f64| if score == 0.5 { "½".to_owned() } else { score.to_string() };
        pairing.scores.map_or_else(|| "…".to_owned(), |scores| scores.map(score).join("–"))
    }
}

impl Frame {
    /// Its game and format, and how far it has come.
    pub fn stage(&self, contest: &ContestSummary) -> String {
        let counts = [("number", contest.round), ("rounds", contest.planned_rounds)];
        let stage = match contest.status {
            ContestStatus::Open => self.say("contest-open"),
            ContestStatus::Running => {
                self.language.say_with_all("round-of", counts.map(|(key, count)| (key, count.to_string())))
            }
            ContestStatus::Ended => self.say("contest-ended"),
        };
        let format = self.say(&format!("format-{}", <&str>::from(contest.format)));
        format!("{} · {format} · {stage}", contest.game.title())
    }
}

pub async fn page(frame: Frame, store: Data<Store>, id: Path<String>) -> Result<HttpResponse, Problem> {
    let contest = contests::load(&store, contests::id_of(&id)?).await?;
    let table = ResultTable::of(&contest, frame.language);
    frame.send(&Page { frame: &frame, title: contest.summary.name.clone(), table, contest }, "")
}
