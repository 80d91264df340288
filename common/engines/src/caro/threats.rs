//! Threat-space search: a win in which every move is a four or an open three, whatever the replies.

use std::{cmp::Reverse, collections::HashMap};

use hoilang_common::rules::Side;

use super::{
    grid::{Grid, Spot},
    pattern::Threat,
};
use crate::{Budget, budget::Meter};

/// The first move of the attacker's shortest win of at most `longest` moves, and its length.
pub fn shortest_win(grid: &mut Grid, attacker: Side, longest: u8, budget: &Budget) -> Option<(Spot, u8)> {
    // A chain of fours can be very long and is cheap to follow, so it is looked for by itself first.
    let fours = Threats::new(grid, Meter::start(budget), attacker, Threat::Four).shortest_win(longest);
    let shorter = fours.map_or(longest, |(_, moves)| moves - 1);
    Threats::new(grid, Meter::start(budget), attacker, Threat::Three).shortest_win(shorter).or(fours)
}

struct Threats<'a> {
    grid: &'a mut Grid,
    meter: Meter<'a>,
    attacker: Side,
    /// The least that the attacker's moves must make.
    least: Threat,
    /// For positions with the attacker to move, the most moves that are known not to win.
    failures: HashMap<u64, u8>,
    /// Whether a line was given up only for its length.
    cut_short: bool,
}

impl<'a> Threats<'a> {
    fn new(grid: &'a mut Grid, meter: Meter<'a>, attacker: Side, least: Threat) -> Self {
        Self { grid, meter, attacker, least, failures: HashMap::new(), cut_short: false }
    }

    fn shortest_win(mut self, longest: u8) -> Option<(Spot, u8)> {
        for moves in 1..=longest {
            self.cut_short = false;
            match self.attack(moves) {
                Some(spot) => return Some((spot, moves)),
                None if self.meter.is_spent || !self.cut_short => return None,
                None => {}
            }
        }
        None
    }

    /// A move that wins within so many `moves`, the five included.
    fn attack(&mut self, moves: u8) -> Option<Spot> {
        let me = self.attacker;
        let key = self.grid.key;
        if self.grid.can_make(me, Threat::Five) {
            return self.grid.making(me, Threat::Five).next();
        }
        if moves <= 1 || self.meter.tick() || self.failures.get(&key).is_some_and(|&known| known >= moves) {
            self.cut_short = true;
            return None;
        }
        // A three leaves an open four and a five to play.
        let least = if moves == 2 { Threat::Four } else { self.least };
        self.cut_short |= least != self.least;
        let mut tries = match self.grid.forced(me) {
            Some(blocks) => blocks,
            None => self.grid.making(me, least).collect(),
        };
        tries.sort_by_key(|&spot| Reverse(self.grid.promise(spot, me)));
        let winning = tries.into_iter().find(|&spot| {
            self.grid.mark(spot, me);
            let wins = self.every_reply_loses(moves - 1);
            self.grid.unmark();
            wins
        });
        if winning.is_none() {
            self.failures.insert(key, moves);
        }
        winning
    }

    fn every_reply_loses(&mut self, moves: u8) -> bool {
        let defender = self.attacker.other();
        let pressed = self.least < Threat::Four || self.grid.can_make(self.attacker, Threat::Five);
        let replies = self.grid.forced(defender).filter(|_| pressed && !self.grid.can_make(defender, Threat::Five));
        replies.is_some_and(|replies| {
            replies.into_iter().all(|spot| {
                self.grid.mark(spot, defender);
                let loses = self.attack(moves).is_some();
                self.grid.unmark();
                loses
            })
        })
    }
}
