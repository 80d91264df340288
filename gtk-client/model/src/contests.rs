//! The hall's contests: their list, the one that is open, and the one that is being drawn up.

use std::time::{Duration, Instant};

use hoilang_common::{
    ContestFormat, ContestStatus, Game, RoomCode, SettingsMap,
    api::{Contest, ContestOptions, ContestPage, NewContest, Round, RunningBoard},
    protocol::ContestCall,
};

use crate::failure::Failure;

#[derive(Default)]
pub struct ContestPages {
    pub list: Option<Result<ContestPage, Failure>>,
    /// The id of the one that is open, and how it stands.
    pub open: Option<i64>,
    pub contest: Option<Contest>,
    pub boards: Vec<RunningBoard>,
    /// Why it could not be read just now.
    pub failure: Option<Failure>,
    pub tab: ContestTab,
    /// The round that the player has turned back to, from 0.
    pub earlier_round: Option<usize>,
    /// It rises whenever `contest` changes.
    pub edition: u32,
    pub is_projected: bool,
    /// The contest whose match is on the screen.
    pub returns_to: Option<i64>,
    /// The player's match that is waiting for someone, and until when.
    pub call: Option<(ContestCall, Instant)>,
    pub draft: ContestDraft,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ContestTab {
    #[default]
    Standings,
    Round,
    /// The cross-table, or a knockout's bracket.
    Overview,
    Boards,
}

pub struct ContestDraft {
    pub game: Game,
    /// For a board game.
    pub format: ContestFormat,
    /// The game's, and `rounds`.
    pub settings: SettingsMap,
}

impl Default for ContestDraft {
    fn default() -> Self {
        Self::of(Game::NhatThoc)
    }
}

impl ContestDraft {
    pub const ROUNDS: &str = "rounds";

    pub fn of(game: Game) -> Self {
        let usual: &[(&str, u32)] = match game {
            Game::NhatThoc => &[("grains", 20), ("seconds", 120), (Self::ROUNDS, 3)],
            _ => &[("base_seconds", 300), ("increment_seconds", 5), (Self::ROUNDS, 0)],
        };
        let mut settings =
            hoilang_common::games::BoardSettings::of(game).map(|board| board.to_map()).unwrap_or_default();
        settings.extend(usual.iter().map(|&(key, value)| (key.to_owned(), value.into())));
        Self { game, format: ContestFormat::Swiss, settings }
    }

    pub fn format(&self) -> ContestFormat {
        if self.game == Game::NhatThoc { ContestFormat::Series } else { self.format }
    }

    pub fn request(&self, name: String) -> NewContest {
        let mut settings = self.settings.clone();
        let rounds = settings.remove(Self::ROUNDS).and_then(|rounds| rounds.as_u64()).filter(|&rounds| rounds > 0);
        let options = ContestOptions { rounds: rounds.map(|rounds| rounds as usize), ..ContestOptions::default() };
        NewContest { name, game: self.game, format: self.format(), settings: Some(settings), options }
    }
}

impl ContestPages {
    pub fn turn_to(&mut self, id: i64) {
        if self.open.replace(id) != Some(id) {
            self.contest = None;
            self.failure = None;
            self.boards.clear();
            self.tab = ContestTab::default();
            self.is_projected = false;
        }
    }

    /// A round that has just begun shows its tables, and one that has just ended the standings.
    pub fn take(&mut self, contest: Contest) {
        if self.open != Some(contest.summary.id) {
            return;
        }
        self.failure = None;
        let stage = |contest: &Contest| (contest.rounds.len(), is_round_running(contest), contest.summary.status);
        if self.contest.as_ref().map(stage) != Some(stage(&contest)) {
            self.earlier_round = None;
            self.tab = match contest.summary.format {
                _ if contest.summary.status != ContestStatus::Running => ContestTab::Standings,
                _ if is_round_running(&contest) && self.tab == ContestTab::Boards => ContestTab::Boards,
                ContestFormat::Knockout => ContestTab::Overview,
                _ if is_round_running(&contest) && self.contest.is_some() => ContestTab::Round,
                _ => ContestTab::Standings,
            };
        }
        if self.contest.as_ref() != Some(&contest) {
            self.contest = Some(contest);
            self.edition = self.edition.wrapping_add(1);
        }
    }

    /// With its place among the rounds, from 0.
    pub fn round(&self) -> Option<(usize, &Round)> {
        let rounds = &self.contest.as_ref()?.rounds;
        let at = self.earlier_round.or(rounds.len().checked_sub(1))?;
        Some((at, rounds.get(at)?))
    }

    /// The first heat that is being raced.
    pub fn race_to_watch(&self) -> Option<RoomCode> {
        self.contest.as_ref()?.rounds.last()?.heats.iter().find_map(|heat| heat.room)
    }

    pub fn hear_call(&mut self, call: ContestCall, now: Instant) {
        let until = now + Duration::from_millis(call.ends_in_ms);
        self.call = Some((call, until));
    }

    /// With the seconds that are left of it.
    pub fn current_call(&self, now: Instant) -> Option<(&ContestCall, u64)> {
        let (call, until) = self.call.as_ref()?;
        Some((call, until.checked_duration_since(now)?.as_secs()))
    }

    /// How many of the listed ones have not ended.
    pub fn unended(&self) -> usize {
        let listed = self.list.iter().flatten().flat_map(|page| &page.contests);
        listed.filter(|contest| contest.status != ContestStatus::Ended).count()
    }
}

pub fn is_round_running(contest: &Contest) -> bool {
    contest.summary.status == ContestStatus::Running && contest.rounds.last().is_some_and(|round| !round.finished)
}

/// `2½`.
pub fn score_text(score: f64) -> String {
    match (score.trunc() as u64, score.fract() > 0.0) {
        (0, true) => "½".to_owned(),
        (whole, true) => format!("{whole}½"),
        (whole, false) => whole.to_string(),
    }
}

/// The columns' titles, and then the cells of each line of the standings.
///
/// A round robin has a column for each opponent. The others have one for each round: a racer's place, or a player's
/// score and the line of their opponent.
pub fn cross_table(contest: &Contest) -> (Vec<String>, Vec<Vec<String>>) {
    let line_of = |name: &str| contest.standings.iter().position(|line| line.name == name);
    let is_round_robin = contest.summary.format == ContestFormat::RoundRobin;
    let columns = if is_round_robin { contest.standings.len() } else { contest.rounds.len() };
    let cells = |(own, name): (usize, &str)| {
        let mut cells = Vec::from_iter(
            (0..columns).map(|column| if is_round_robin && column == own { "×" } else { "" }.to_owned()),
        );
        for (at, round) in contest.rounds.iter().enumerate() {
            if let Some(run) = round.run_of(name) {
                cells[at] = run.place.to_string();
            }
            let Some((opponent, score)) = round.pairing_of(name).map(|pairing| pairing.seen_by(name)) else { continue };
            let score = score.map_or_else(|| "…".to_owned(), score_text);
            match (opponent.and_then(line_of), is_round_robin) {
                (Some(other), true) => cells[other] = score,
                (None, true) => {}
                (Some(other), false) => cells[at] = format!("{score}({})", other + 1),
                (None, false) => cells[at] = format!("{score}(–)"),
            }
        }
        cells
    };
    let lines = contest.standings.iter().map(|line| line.name.as_str()).enumerate();
    ((1..=columns).map(|number| number.to_string()).collect(), lines.map(cells).collect())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn three(format: &str, finished: bool) -> Contest {
        let line = |name| json!({"rank": 1, "name": name, "score": 0, "state": "playing"});
        let pairing = |first, second: Option<&str>, scores| json!({"table": 1, "first": first, "second": second, "scores": scores, "forfeit": false});
        serde_json::from_value(json!({
            "id": 1, "name": "", "game": "caro", "format": format, "status": "running", "entrants": 3, "round": 1,
            "planned_rounds": 3, "created_at": "", "settings": {}, "organisers": [], "open_entry": true, "applicants": [],
            "auto_rounds": false, "grace_seconds": 2, "standings": [line("A"), line("B"), line("C")],
            "rounds": [{"finished": finished, "pairings": [pairing("C", Some("B"), [0.5, 0.5]), pairing("A", None, [1.0, 0.0])]}],
        }))
        .unwrap()
    }

    #[test]
    fn a_cross_table_is_by_round_but_in_a_round_robin_by_opponent() {
        assert_eq!(cross_table(&three("swiss", true)).1, [["1(–)"], ["½(3)"], ["½(2)"]]);
        assert_eq!(cross_table(&three("round_robin", true)).1, [["×", "", ""], ["", "×", "½"], ["", "½", "×"]]);
    }

    #[test]
    fn the_players_choice_of_tab_lasts_until_the_round_ends() {
        let mut pages = ContestPages::default();
        pages.turn_to(1);
        pages.take(three("swiss", false));
        pages.tab = ContestTab::Boards;
        pages.take(three("swiss", false));
        assert_eq!((pages.tab, pages.edition), (ContestTab::Boards, 1));
        pages.take(three("swiss", true));
        assert_eq!(pages.tab, ContestTab::Standings);
    }
}
