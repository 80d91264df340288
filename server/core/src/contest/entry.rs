//! Who is in a contest: entering, asking to, being excused and withdrawing.

use hoilang_common::{ContestFormat, ErrorCode, Game, Refusal, api::EntrantState};

use super::{Answer, Contest, Contestant};
use crate::ids::AccountId;

const MOST_ENTRANTS: usize = 512;
const MOST_IN_A_ROUND_ROBIN: usize = 64;
const MOST_APPLICANTS: usize = 100;

impl Contest {
    fn state_of(&self, account: AccountId) -> Option<EntrantState> {
        self.entrants.iter().find(|one| one.account == account).map(|one| one.state)
    }

    pub(super) fn is_playing(&self, account: AccountId) -> bool {
        self.state_of(account) == Some(EntrantState::Playing)
    }

    /// Whether they have entered or asked to, at any time.
    pub fn has_heard_from(&self, account: AccountId) -> bool {
        self.state_of(account).is_some() || self.applicants.contains(&account)
    }

    /// A player's own asking. Says whether they are in, and not only among the applicants.
    pub fn apply(&mut self, account: AccountId) -> Result<bool, Refusal> {
        self.check_unended()?;
        let state = self.state_of(account);
        let is_welcome = state.map_or(self.open_entry, |state| state != EntrantState::Withdrawn);
        if is_welcome || self.organisers.contains(&account) {
            return self.admit(account).map(|()| true);
        }
        if state.is_none() {
            self.check_space()?;
        }
        if !self.applicants.contains(&account) {
            if self.applicants.len() >= MOST_APPLICANTS {
                return Err(ErrorCode::ContestFull.into());
            }
            self.applicants.push(account);
        }
        Ok(false)
    }

    pub fn admit(&mut self, account: AccountId) -> Answer {
        self.check_unended()?;
        if self.state_of(account).is_none() {
            self.check_space()?;
            self.entrants.push(Contestant { account, rating: None, state: EntrantState::Playing });
        }
        self.set_state(account, EntrantState::Playing)
    }

    fn check_space(&self) -> Answer {
        let most = if self.format == ContestFormat::RoundRobin { MOST_IN_A_ROUND_ROBIN } else { MOST_ENTRANTS };
        if self.has_fixed_field() && !self.rounds.is_empty() {
            Err(Refusal::new(ErrorCode::ContestBegun, "Only a Swiss and a series take a latecomer."))
        } else if self.entrants.len() >= most {
            Err(Refusal::new(ErrorCode::ContestFull, format!("A contest of this format has at most {most} entrants.")))
        } else {
            Ok(())
        }
    }

    /// A match that has begun goes on. One that waits for someone who is not to play is forfeit.
    pub fn set_state(&mut self, account: AccountId, state: EntrantState) -> Answer {
        self.check_unended()?;
        let was_applicant = self.applicants.extract_if(.., |other| *other == account).count() > 0;
        match self.entrants.iter().position(|one| one.account == account) {
            Some(at) if state == EntrantState::Withdrawn && self.rounds.is_empty() => drop(self.entrants.remove(at)),
            Some(at) => self.entrants[at].state = state,
            None if was_applicant && state == EntrantState::Withdrawn => {}
            None => return Err(ErrorCode::NotEntered.into()),
        }
        self.excuse_the_missing();
        Ok(())
    }

    /// Whoever has withdrawn comes back only through an organiser.
    pub fn set_own_state(&mut self, account: AccountId, state: EntrantState) -> Answer {
        if self.state_of(account) == Some(EntrantState::Withdrawn) && state != EntrantState::Withdrawn {
            return Err(ErrorCode::NotOrganiser.into());
        }
        self.set_state(account, state)
    }

    /// For an account that has been deleted. Its results stay.
    pub fn forget(&mut self, account: AccountId) {
        self.organisers.retain(|&other| other != account);
        self.applicants.retain(|&other| other != account);
        let _ = self.set_state(account, EntrantState::Withdrawn);
    }

    /// Those whose ratings it needs: everyone until the first round, and then each latecomer.
    pub fn unseeded(&self) -> Vec<AccountId> {
        let lacks = |one: &&Contestant| self.game != Game::NhatThoc && (self.rounds.is_empty() || one.rating.is_none());
        self.entrants.iter().filter(lacks).map(|one| one.account).collect()
    }

    pub fn set_rating(&mut self, account: AccountId, rating: i32) {
        for one in self.entrants.iter_mut().filter(|one| one.account == account) {
            one.rating = Some(rating);
        }
    }
}
