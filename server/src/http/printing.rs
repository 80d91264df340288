//! Pages to print. Each holds its own style and pictures, so that it can be saved and opened with no hall.

use askama::Template;
use hoilang_common::{
    ContestStatus,
    api::{Contest, Pupil, Standing},
};
use hoilang_store::DELETED;
use jiff::civil::Date;

use super::{language::Language, result_table::ResultTable};

const STYLE: &str = include_str!("../../../resources/web/assets/print.css");
const ICON: &str = include_str!("../../../resources/web/assets/icon.svg");
const ON_THE_PODIUM: usize = 3;

#[derive(Template)]
#[template(path = "slips.html")]
struct Slips<'a> {
    hall: &'a str,
    group: &'a str,
    pupils: &'a [Pupil],
    language: Language,
}

#[derive(Template)]
#[template(path = "results.html")]
struct Results<'a> {
    hall: &'a str,
    contest: &'a Contest,
    table: ResultTable,
    winners: Vec<&'a Standing>,
    date: String,
    language: Language,
}

/// A slip for each pupil who has a password.
pub fn slips(hall: &str, group: &str, pupils: &[Pupil], language: Language) -> askama::Result<String> {
    Slips { hall, group, pupils, language }.render()
}

pub fn results(hall: &str, contest: &Contest, today: Date, language: Language) -> askama::Result<String> {
    let has_ended = contest.summary.status == ContestStatus::Ended;
    let winners = contest.standings.iter().filter(|line| has_ended && line.rank <= ON_THE_PODIUM && line.score > 0.0);
    let winners = winners.filter(|line| !line.name.starts_with(DELETED));
    let date = language.date(today);
    Results { hall, contest, table: ResultTable::of(contest, language), winners: winners.collect(), date, language }
        .render()
}
