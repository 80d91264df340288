//! What entrants and organisers ask of the contest that is open, and the questions that come first.

use std::rc::Rc;

use hoilang_common::{
    ContestFormat, ContestStatus, ErrorCode,
    api::{Contest, ContestOptions, EntrantState, NewEntrants, Pairing, Ruling},
};
use hoilang_model::{Aside, Failure};

use super::following;
use crate::{
    client::{Client, Done, Intent},
    features::{groups, printing},
    i18n::{language_code, tr},
    net::ContestChange,
};

const GRACE_MINUTES: [u32; 5] = [1, 2, 5, 10, 30];

#[derive(Clone)]
pub enum OrganiserIntent {
    Change(ContestChange),
    Withdraw,
    EnterGroup,
    EnterPlayer,
    /// Excusing, withdrawing or bringing back an entrant.
    Manage(String),
    /// These two have the round, counted from 1.
    RulePairing(usize, Pairing),
    RuleRun(usize, String),
    /// What is seldom needed.
    More,
    SaveSpreadsheet,
    Print,
}

impl OrganiserIntent {
    pub fn options(options: ContestOptions) -> Self {
        Self::Change(ContestChange::SetOptions(options))
    }

    pub fn enter(name: Option<String>) -> Self {
        Self::Change(ContestChange::Enter(NewEntrants { name, group: None }))
    }
}

impl Intent for OrganiserIntent {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        let Some(contest) = client.hall(|hall| hall.contests.contest.clone()).flatten() else { return Ok(()) };
        let dialogs = &client.dialogs;
        let change = match self {
            Self::Change(change) => Some(change),
            Self::Withdraw => withdrawal(client, &contest).await,
            Self::EnterGroup => {
                let group = groups::choose(client, &tr!("enter-group")).await?;
                group.map(|group| ContestChange::Enter(NewEntrants { name: None, group: Some(group) }))
            }
            Self::EnterPlayer => {
                let name = dialogs.ask_text(&tr!("player-name"), &tr!("enter-player-body"), "").await;
                name.map(|name| ContestChange::Enter(NewEntrants { name: Some(name), group: None }))
            }
            Self::Manage(name) => new_state(client, &contest, name).await,
            Self::RulePairing(round, pairing) => pairing_ruling(client, &contest, round, pairing).await,
            Self::RuleRun(round, name) => run_ruling(client, round, name).await?,
            Self::More => more(client, &contest).await?,
            Self::SaveSpreadsheet => return save(client, &contest, "xlsx").await,
            Self::Print => return save(client, &contest, "html").await,
        };
        let Some(change) = change else { return Ok(()) };
        let id = contest.summary.id;
        let changed = match client.call(move |api, token| api.change_contest(token, id, change)).await {
            Err(failure) if failure.is(ErrorCode::NotEnoughPlayers) => {
                return alert(client, tr!("error-needs-entrants")).await;
            }
            changed => changed?,
        };
        client.change_hall(|hall| hall.contests.take(changed));
        following::start(client);
        Ok(())
    }
}

async fn alert(client: &Client, text: String) -> Done {
    client.dialogs.alert(&text, "").await;
    Ok(())
}

async fn withdrawal(client: &Client, contest: &Contest) -> Option<ContestChange> {
    let me = client.hall(|hall| hall.me.name.clone())?;
    let is_sure = contest.rounds.is_empty()
        || client.dialogs.is_sure(tr!("withdraw-heading"), tr!("withdraw-body"), tr!("withdraw")).await;
    is_sure.then_some(ContestChange::SetState(me, EntrantState::Withdrawn))
}

async fn new_state(client: &Client, contest: &Contest, name: String) -> Option<ContestChange> {
    let now = contest.standings.iter().find(|line| line.name == name)?.state;
    let mut choices = vec![
        (EntrantState::Playing, tr!("let-play")),
        (EntrantState::Excused, tr!("excuse")),
        (EntrantState::Withdrawn, tr!("withdraw-other")),
    ];
    choices.retain(|(state, _)| *state != now);
    let (states, texts): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
    let nth = client.dialogs.pick(&name, &tr!("excuse-body"), &texts).await?;
    Some(ContestChange::SetState(name, states[nth]))
}

async fn pairing_ruling(client: &Client, contest: &Contest, round: usize, pairing: Pairing) -> Option<ContestChange> {
    let second = pairing.second?;
    let mut choices = vec![
        ([1.0, 0.0], tr!("wins", name = pairing.first.as_str())),
        ([0.0, 1.0], tr!("wins", name = second.as_str())),
        ([0.5, 0.5], tr!("outcome-draw")),
        ([0.0, 0.0], tr!("both-lose")),
    ];
    choices.retain(|(scores, _)| contest.summary.format != ContestFormat::Knockout || *scores != [0.5; 2]);
    let (mut scores, texts): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
    let body = if pairing.room.is_some() { tr!("ruling-stops-game") } else { tr!("ruling-body") };
    let nth = client.dialogs.pick(&format!("{} – {second}", pairing.first), &body, &texts).await?;
    // A deleted account has no name to go by.
    let name = if pairing.first.starts_with('(') {
        scores[nth].reverse();
        second
    } else {
        pairing.first
    };
    Some(ContestChange::Rule(Ruling { round, name, scores: Some(scores[nth]), time_ms: None }))
}

async fn run_ruling(client: &Client, round: usize, name: String) -> Result<Option<ContestChange>, Failure> {
    let time_ms = match client.dialogs.pick(&name, &tr!("ruling-body"), &[tr!("enter-time"), tr!("was-absent")]).await {
        None => return Ok(None),
        Some(0) => {
            let Some(typed) = client.dialogs.ask_text(&tr!("column-seconds"), &name, "").await else { return Ok(None) };
            let seconds = typed.replace(',', ".").parse::<f64>().ok().filter(|seconds| *seconds > 0.0);
            Some((seconds.ok_or(ErrorCode::InvalidSettings)? * 1000.0).round() as u64)
        }
        Some(_) => None,
    };
    Ok(Some(ContestChange::Rule(Ruling { round, name, scores: None, time_ms })))
}

#[derive(Clone, Copy)]
enum Seldom {
    Rounds,
    Grace,
    Organiser,
    End,
    Delete,
}

async fn more(client: &Client, contest: &Contest) -> Result<Option<ContestChange>, Failure> {
    let (me, is_keeper) = client.hall(|hall| (hall.me.name.clone(), hall.me.keeper)).unwrap_or_default();
    let summary = &contest.summary;
    let is_organiser = contest.organisers.contains(&me);
    let can_change = is_organiser && summary.status != ContestStatus::Ended;
    let offered = [
        (
            can_change && matches!(summary.format, ContestFormat::Swiss | ContestFormat::Series),
            Seldom::Rounds,
            tr!("change-rounds"),
        ),
        (can_change, Seldom::Grace, tr!("change-grace")),
        (is_organiser, Seldom::Organiser, tr!("add-organiser")),
        (can_change && summary.status == ContestStatus::Running, Seldom::End, tr!("end-contest")),
        (is_keeper || summary.status == ContestStatus::Open, Seldom::Delete, tr!("delete-contest")),
    ];
    let (things, texts): (Vec<_>, Vec<_>) =
        offered.into_iter().filter(|one| one.0).map(|(_, thing, text)| (thing, text)).unzip();
    let dialogs = &client.dialogs;
    let Some(nth) = dialogs.pick(&summary.name, "", &texts).await else { return Ok(None) };
    let unchanged = ContestOptions::default();
    Ok(match things[nth] {
        Seldom::Rounds => {
            let typed = dialogs.ask_text(&tr!("rounds"), "", &summary.planned_rounds.to_string()).await;
            let rounds = typed.map(|typed| typed.parse().map_err(|_| ErrorCode::InvalidSettings)).transpose()?;
            rounds.map(|_| ContestChange::SetOptions(ContestOptions { rounds, ..unchanged }))
        }
        Seldom::Grace => {
            let body = tr!("grace-body", minutes = contest.grace_seconds.div_ceil(60));
            let nth = dialogs.pick(&texts[nth], &body, &GRACE_MINUTES.map(|count| tr!("minutes", count = count))).await;
            nth.map(|nth| {
                ContestChange::SetOptions(ContestOptions { grace_seconds: Some(60 * GRACE_MINUTES[nth]), ..unchanged })
            })
        }
        Seldom::Organiser => {
            dialogs.ask_text(&tr!("player-name"), &tr!("add-organiser-body"), "").await.map(ContestChange::AddOrganiser)
        }
        Seldom::End => client
            .dialogs
            .is_sure(tr!("end-heading"), tr!("end-body"), tr!("end-proceed"))
            .await
            .then_some(ContestChange::End),
        Seldom::Delete => {
            if client.dialogs.is_sure(tr!("delete-contest-heading"), tr!("delete-contest-body"), tr!("delete")).await {
                let id = summary.id;
                client.call(move |api, token| api.delete_contest(token, id)).await?;
                client.change(|model| model.aside = Some(Aside::Contests));
            }
            None
        }
    })
}

async fn save(client: &Client, contest: &Contest, extension: &'static str) -> Done {
    let Some(path) = printing::choose_file(client, &tr!("save-results"), &contest.summary.name, extension).await else {
        return Ok(());
    };
    let id = contest.summary.id;
    let file =
        client.call(move |api, token| api.contest_file(token, id, &format!("results.{extension}"), &language_code()));
    printing::save_and_open(client, path, file.await?, 0o644).await
}
