//! A contest in words.

use std::time::Instant;

use hoilang_common::{
    ContestFormat, ContestStatus, ContestSummary,
    api::{Contest, EntrantState, Pairing, Run, Standing},
};
use hoilang_model::{ContestTab, HallState, is_round_running, score_text};

use crate::{i18n::tr, ui::words};

pub const TABS: [ContestTab; 4] = [ContestTab::Standings, ContestTab::Round, ContestTab::Overview, ContestTab::Boards];

pub fn format(format: ContestFormat) -> String {
    match format {
        ContestFormat::Swiss => tr!("format-swiss"),
        ContestFormat::RoundRobin => tr!("format-round-robin"),
        ContestFormat::Knockout => tr!("format-knockout"),
        ContestFormat::Series => tr!("format-series"),
    }
}

/// `None` for one that this contest does not have, or not yet.
pub fn tab(tab: ContestTab, contest: &Contest) -> Option<String> {
    match (tab, contest.summary.format) {
        (ContestTab::Standings, _) => Some(tr!("standings")),
        _ if contest.rounds.is_empty() => None,
        (ContestTab::Round, _) => Some(tr!("tab-round")),
        (ContestTab::Overview, ContestFormat::Knockout) => Some(tr!("tab-bracket")),
        (ContestTab::Overview, _) => Some(tr!("tab-cross-table")),
        (ContestTab::Boards, ContestFormat::Series) => None,
        (ContestTab::Boards, _) => is_round_running(contest).then(|| tr!("tab-boards")),
    }
}

pub fn kind(summary: &ContestSummary) -> String {
    format!("{} · {}", summary.game.title(), format(summary.format))
}

pub fn stage(summary: &ContestSummary) -> String {
    let stage = match summary.status {
        ContestStatus::Open => tr!("contest-open"),
        ContestStatus::Running => tr!("round-of", number = summary.round, rounds = summary.planned_rounds),
        ContestStatus::Ended => tr!("contest-ended"),
    };
    format!("{stage} · {}", tr!("entrants", count = summary.entrants))
}

/// What is going on, or is to happen next.
pub fn progress(contest: &Contest) -> String {
    let unfinished =
        contest.rounds.last().map_or(0, |round| round.pairings.iter().filter(|one| one.scores.is_none()).count());
    let is_racing = contest.rounds.last().is_some_and(|round| round.heats.iter().any(|heat| heat.room.is_some()));
    match contest.summary.status {
        ContestStatus::Open => tr!("rounds-planned", count = contest.summary.planned_rounds),
        ContestStatus::Ended => {
            let best = contest.standings.iter().filter(|line| line.rank == 1 && line.score > 0.0).take(4);
            let names = Vec::from_iter(best.map(|line| line.name.as_str())).join(", ");
            if names.is_empty() { tr!("no-winner") } else { tr!("champion", name = names) }
        }
        ContestStatus::Running if is_racing => tr!("race-is-on"),
        ContestStatus::Running if unfinished > 0 => tr!("games-left", count = unfinished),
        ContestStatus::Running if is_round_running(contest) => tr!("race-is-due"),
        ContestStatus::Running if contest.auto_rounds => tr!("next-round-soon"),
        ContestStatus::Running => tr!("next-round-waits"),
    }
}

/// What it means for the player.
pub fn own_part(contest: &Contest, hall: &HallState) -> Option<String> {
    let me = &hall.me.name;
    if contest.applicants.contains(me) {
        return Some(tr!("you-have-asked"));
    }
    let own = contest.standings.iter().find(|line| line.name == *me)?;
    let pairing = contest.rounds.last().filter(|_| is_round_running(contest)).and_then(|round| round.pairing_of(me));
    let is_called =
        hall.contests.current_call(Instant::now()).is_some_and(|(call, _)| call.contest == contest.summary.id);
    Some(match (own.state, pairing.map(|pairing| pairing.seen_by(me))) {
        (EntrantState::Excused | EntrantState::Withdrawn, _) => state(own)?,
        (_, Some((None, _))) => tr!("you-have-a-bye"),
        (_, Some((Some(other), None))) => tr!("you-wait-for", name = other),
        _ if is_called && is_round_running(contest) => tr!("you-wait-for-racers"),
        _ if contest.rounds.is_empty() => tr!("you-have-entered"),
        _ => tr!("your-standing", rank = own.rank, score = score_text(own.score)),
    })
}

pub fn state(line: &Standing) -> Option<String> {
    match line.state {
        EntrantState::Playing => None,
        EntrantState::Excused => Some(tr!("entrant-excused")),
        EntrantState::Withdrawn => Some(tr!("entrant-withdrawn")),
    }
}

pub fn tie_break(line: &Standing) -> Option<String> {
    line.buchholz.map(score_text).or(line.total_ms.map(words::race_time))
}

pub fn result(pairing: &Pairing) -> String {
    match pairing.scores.map(|scores| scores.map(score_text)) {
        Some([own, _]) if pairing.second.is_none() => own,
        Some([first, second]) => format!("{first}–{second}{}", if pairing.forfeit { "*" } else { "" }),
        None => "–".to_owned(),
    }
}

/// A racer's time, or else their grains.
pub fn showing(run: &Run) -> String {
    run.time_ms.map_or_else(|| tr!("terms-grains", count = run.sorted), words::race_time)
}
