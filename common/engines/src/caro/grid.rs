//! A Caro board that knows, after every mark, what each empty cell would make for each side.

use std::iter;

use hoilang_common::{
    games::caro::{Board, Cell, DIRECTIONS, Rule},
    rules::Side,
};

use super::{
    pattern::{self, KNOWLEDGE, Knowledge, Pattern, Threat},
    shape::{EDGE, Line, MINE, REACH, Shape, Shapes, THEIRS},
};

/// A row, with a margin that keeps the lines of the widest board from wrapping round.
const STRIDE: usize = 30 + REACH;
/// The widest board with its margins fits.
pub const SPOTS: usize = 24 * 64;
/// No evaluation is taken for a forced win.
const GREATEST_LEAD: i32 = 9_000;

/// A cell's place in the grid.
pub type Spot = usize;

#[derive(Clone, Copy, Default)]
struct Square {
    is_free: bool,
    /// As X sees them.
    lines: [Line; 4],
    /// For each side, the shape of each line in four bits.
    shapes: [u16; 2],
    patterns: [Pattern; 2],
}

/// A set of spots.
#[derive(Clone, Copy, Default)]
struct Spots([u64; SPOTS / 64]);

impl Spots {
    fn toggle(&mut self, spot: Spot, does: bool) {
        self.0[spot / 64] ^= u64::from(does) << (spot % 64);
    }

    fn iter(&self) -> impl Iterator<Item = Spot> {
        self.0.iter().enumerate().flat_map(|(word, &bits)| {
            let rest = iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
            rest.take_while(|&bits| bits != 0).map(move |bits| 64 * word + bits.trailing_zeros() as usize)
        })
    }
}

/// Sums over the free cells, for each side.
#[derive(Clone, Default)]
struct Totals {
    threats: [[u16; 7]; 2],
    worth: [[i32; 2]; 2],
    /// Where the side would make at least a four, and at least an open two.
    fours: [Spots; 2],
    lively: [Spots; 2],
}

impl Totals {
    #[inline]
    fn replace(&mut self, spot: Spot, side: usize, old: Pattern, new: Pattern) {
        self.threats[side][old.threat as usize] = self.threats[side][old.threat as usize].wrapping_sub(1);
        self.threats[side][new.threat as usize] = self.threats[side][new.threat as usize].wrapping_add(1);
        self.worth[side][0] += i32::from(new.worth[0]) - i32::from(old.worth[0]);
        self.worth[side][1] += i32::from(new.worth[1]) - i32::from(old.worth[1]);
        self.fours[side].toggle(spot, (old.threat >= Threat::Four) != (new.threat >= Threat::Four));
        self.lively[side].toggle(spot, old.is_lively != new.is_lively);
    }
}

#[derive(Clone)]
pub struct Grid {
    shapes: Shapes,
    knowledge: &'static Knowledge,
    size: u8,
    squares: Vec<Square>,
    totals: Totals,
    /// What the empty board is worth to the side to move, which counts for nothing.
    emptiness: i32,
    marks: Vec<Mark>,
    /// What the marks have changed, as it was before: a spot, a side, its shapes and its pattern.
    changes: Vec<(u16, u8, u16, Pattern)>,
    pub key: u64,
}

/// With what it takes to take it back.
#[derive(Clone)]
struct Mark {
    spot: Spot,
    side: Side,
    totals: Totals,
    changes: usize,
}

pub fn spot_of(cell: Cell) -> Spot {
    (usize::from(cell.y) + REACH + 1) * STRIDE + usize::from(cell.x)
}

pub fn cell_of(spot: Spot) -> Cell {
    Cell::new((spot % STRIDE) as u8, (spot / STRIDE - REACH - 1) as u8)
}

/// The cell that a slot of one of this cell's lines stands for.
fn along(spot: Spot, direction: usize, slot: usize) -> Spot {
    let (across, down) = DIRECTIONS[direction];
    let steps = slot as isize - REACH as isize + isize::from(slot >= REACH);
    spot.wrapping_add_signed(steps * (isize::from(across) + isize::from(down) * STRIDE as isize))
}

/// How one cell lies from another: 0 to 5 by their distance on one line, and 6 to 11 off any line.
pub fn bearing(one: Spot, other: Spot) -> usize {
    const BEARINGS: [u8; SPOTS] = {
        let mut bearings = [0; SPOTS];
        let mut gap = 0;
        while gap < SPOTS {
            let down = (gap + STRIDE / 2) / STRIDE;
            let across = gap.abs_diff(down * STRIDE);
            let distance = if across > down { across } else { down };
            let is_in_line = across == 0 || down == 0 || across == down;
            bearings[gap] = if distance > 5 { 5 } else { distance as u8 } + if is_in_line { 0 } else { 6 };
            gap += 1;
        }
        bearings
    };
    BEARINGS[one.abs_diff(other)].into()
}

impl Grid {
    /// `size` is at most 30.
    pub fn new(size: u8, rule: Rule) -> Self {
        let shapes = Shapes::under(rule);
        let squares = vec![Square::default(); SPOTS];
        let totals = Totals::default();
        let mut grid = Self {
            shapes,
            knowledge: &KNOWLEDGE,
            size,
            squares,
            totals,
            emptiness: 0,
            marks: Vec::new(),
            changes: Vec::new(),
            key: 0,
        };
        for spot in grid.spots() {
            grid.squares[spot].is_free = true;
        }
        for spot in grid.spots() {
            for direction in 0..4 {
                let edges = shapes.slots().filter(|&slot| !grid.squares[along(spot, direction, slot)].is_free);
                let line = edges.fold(Line::default(), |line, slot| line.toggled(slot, EDGE));
                grid.squares[spot].lines[direction] = line;
                grid.reshape(spot, direction);
            }
        }
        grid.changes.clear();
        grid.emptiness = grid.totals.worth[0][0] + grid.totals.worth[1][1];
        grid
    }

    pub fn of(board: &Board) -> Self {
        let mut grid = Self::new(board.options().size(), board.options().rule());
        for (ply, &cell) in board.moves().iter().enumerate() {
            grid.mark(spot_of(cell), Side::at(ply));
        }
        grid
    }

    /// The spot must be free.
    pub fn mark(&mut self, spot: Spot, side: Side) {
        self.marks.push(Mark { spot, side, totals: self.totals.clone(), changes: self.changes.len() });
        self.toggle(spot, side);
        for (owner, pattern) in self.squares[spot].patterns.into_iter().enumerate() {
            self.totals.replace(spot, owner, pattern, Pattern::default());
        }
        for direction in 0..4 {
            for slot in self.shapes.slots() {
                // A marked cell's shapes go stale, and are right again once the marks after it are taken back.
                if self.squares[along(spot, direction, slot)].is_free {
                    self.reshape(along(spot, direction, slot), direction);
                }
            }
        }
    }

    /// Takes back the last mark.
    pub fn unmark(&mut self) {
        let Some(Mark { spot, side, totals, changes }) = self.marks.pop() else { return };
        self.toggle(spot, side);
        self.totals = totals;
        for (spot, side, shapes, pattern) in self.changes.drain(changes..) {
            let square = &mut self.squares[usize::from(spot)];
            square.shapes[usize::from(side)] = shapes;
            square.patterns[usize::from(side)] = pattern;
        }
    }

    /// Puts a mark into the lines through its cell, or takes it out of them.
    fn toggle(&mut self, spot: Spot, side: Side) {
        self.key ^=
            ((2 * spot + side.index()) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29).wrapping_pow(3);
        self.squares[spot].is_free ^= true;
        for direction in 0..4 {
            for slot in self.shapes.slots() {
                let line = &mut self.squares[along(spot, direction, slot)].lines[direction];
                *line = line.toggled(2 * REACH - 1 - slot, [MINE, THEIRS][side.index()]);
            }
        }
    }

    #[inline(always)]
    fn reshape(&mut self, spot: Spot, direction: usize) {
        let square = &mut self.squares[spot];
        let packed = u16::from(self.shapes.packed(square.lines[direction]));
        for (side, shape) in [packed & 15, packed >> 4].into_iter().enumerate() {
            let shapes = square.shapes[side] & !(15 << (4 * direction)) | shape << (4 * direction);
            if shapes != square.shapes[side] {
                let pattern = self.knowledge.pattern(shapes);
                self.changes.push((spot as u16, side as u8, square.shapes[side], square.patterns[side]));
                self.totals.replace(spot, side, square.patterns[side], pattern);
                square.shapes[side] = shapes;
                square.patterns[side] = pattern;
            }
        }
    }

    fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let size = self.size;
        (0..size).flat_map(move |y| (0..size).map(move |x| spot_of(Cell::new(x, y))))
    }

    pub fn is_free(&self, spot: Spot) -> bool {
        self.squares.get(spot).is_some_and(|square| square.is_free)
    }

    pub fn free(&self) -> impl Iterator<Item = Spot> {
        self.spots().filter(|&spot| self.squares[spot].is_free)
    }

    /// The cells at which either side would make at least an open two.
    pub fn lively(&self) -> Vec<Spot> {
        let [one, other] = &self.totals.lively;
        let mut lively = Vec::with_capacity(128);
        Spots(std::array::from_fn(|word| one.0[word] | other.0[word])).iter().for_each(|spot| lively.push(spot));
        lively
    }

    /// The mark that was made so many plies before the last.
    pub fn last_mark(&self, plies: usize) -> Option<Spot> {
        self.marks.iter().rev().nth(plies).map(|mark| mark.spot)
    }

    pub fn distance_from_the_middle(&self, spot: Spot) -> i32 {
        let cell = cell_of(spot);
        (cell.x.abs_diff(self.size / 2) + cell.y.abs_diff(self.size / 2)).into()
    }

    pub fn shapes(&self, spot: Spot, side: Side) -> [Shape; 4] {
        pattern::unpack(self.squares[spot].shapes[side.index()])
    }

    pub fn pattern(&self, spot: Spot, side: Side) -> Pattern {
        self.squares[spot].patterns[side.index()]
    }

    /// How a cell lies from the last two marks.
    #[inline]
    pub fn placing(&self, spot: Spot) -> usize {
        let from = |plies: usize| self.last_mark(plies).map_or(0, |mark| bearing(spot, mark));
        12 * from(0) + from(1)
    }

    /// How likely a cell is to be the best for the side to move: by what it builds, what it spoils, and where it is.
    pub fn promise(&self, spot: Spot, side: Side) -> i32 {
        let patterns = self.pattern(spot, side).promise[0] + self.pattern(spot, side.other()).promise[1];
        i32::from(patterns) + self.knowledge.placings[self.placing(spot)]
    }

    /// Which threats the side to move can make, and which the other can, in a bit each.
    pub fn situation(&self, side: Side) -> usize {
        let threats = [Threat::Three, Threat::TwoThrees, Threat::Four, Threat::FourAndThree];
        let own = threats.map(|threat| self.can_make(side, threat));
        let other = threats.map(|threat| self.can_make(side.other(), threat));
        let all = own.into_iter().chain(other).chain([self.can_make(side.other(), Threat::OpenFour)]);
        all.fold(0, |bits, can| 2 * bits + usize::from(can))
    }

    /// The lead of the side to move.
    pub fn lead(&self, side: Side) -> i32 {
        let cells = self.totals.worth[side.index()][0] + self.totals.worth[side.other().index()][1] - self.emptiness;
        ((cells + self.knowledge.situations[self.situation(side)]) / 16).clamp(-GREATEST_LEAD, GREATEST_LEAD)
    }

    /// It does not tell of [`Threat::None`].
    pub fn can_make(&self, side: Side, threat: Threat) -> bool {
        self.totals.threats[side.index()][threat as usize] > 0
    }

    pub fn can_make_at_least(&self, side: Side, least: Threat) -> bool {
        self.totals.threats[side.index()][least as usize..].iter().any(|&count| count > 0)
    }

    /// The cells at which a side would make at least this threat.
    pub fn making(&self, side: Side, least: Threat) -> impl Iterator<Item = Spot> {
        let spots = if least >= Threat::Four { &self.totals.fours } else { &self.totals.lively };
        spots[side.index()].iter().filter(move |&spot| self.pattern(spot, side).threat >= least)
    }

    /// All that does not lose at once, if the other side threatens a five or an open four.
    pub fn forced(&self, side: Side) -> Option<Vec<Spot>> {
        let rival = side.other();
        let threat = [Threat::Five, Threat::OpenFour].into_iter().find(|&threat| self.can_make(rival, threat))?;
        let mut threats = self.making(rival, threat);
        let mut replies = Vec::with_capacity(16);
        self.answers_to(threats.next()?, rival, |spot| replies.push(spot));
        if threat == Threat::OpenFour {
            for other in threats {
                let mut common = Vec::with_capacity(16);
                self.answers_to(other, rival, |spot| common.extend(replies.contains(&spot).then_some(spot)));
                replies = if common.is_empty() { replies } else { common };
            }
            replies.extend(self.making(side, Threat::Four));
            replies.sort_unstable();
            replies.dedup();
        }
        Some(replies)
    }

    /// The cells that take the sting out of the `attacker`'s cell, which makes at least a four.
    fn answers_to(&self, threat: Spot, attacker: Side, mut answer: impl FnMut(Spot)) {
        let shapes = self.shapes(threat, attacker);
        let best = shapes.into_iter().max().unwrap_or_default();
        answer(threat);
        for direction in (0..4).filter(|&direction| shapes[direction] == best) {
            let line = self.squares[threat].lines[direction];
            let line = if attacker == Side::First { line } else { line.swapped() };
            let blocks = self.shapes.gaps(line).filter(|&slot| self.shapes.of(line.toggled(slot, THEIRS)) < best);
            blocks.for_each(|slot| answer(along(threat, direction, slot)));
        }
    }
}
