//! A Caro board that knows, after every mark, what each empty cell would make for each side.

use hoilang_common::{
    games::caro::{Board, Cell, DIRECTIONS, Rule},
    rules::Side,
};

use super::shape::{EDGE, Line, MINE, REACH, Shape, THEIRS};

/// A row, with a margin that keeps the lines of the widest board from wrapping round.
const STRIDE: usize = 30 + REACH;
/// What each shape adds to a cell's worth.
const WORTH: [i32; 8] = [0, 2, 7, 8, 24, 26, 110, 300];

/// A cell's place in the grid.
pub type Spot = usize;

#[derive(Clone, Copy, Default)]
struct Square {
    free: bool,
    /// As X sees them.
    lines: [Line; 4],
    shapes: [[Shape; 4]; 2],
    best: [Shape; 2],
    worth: [i32; 2],
}

#[derive(Clone)]
pub struct Grid {
    rule: Rule,
    size: u8,
    squares: Vec<Square>,
    spots: Vec<Spot>,
    /// For each side, how many free cells have each shape as their best.
    counts: [[u16; 8]; 2],
    totals: [i32; 2],
    pub key: u64,
}

fn spot_of(cell: Cell) -> Spot {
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

impl Grid {
    /// `size` is at most 30.
    pub fn new(size: u8, rule: Rule) -> Self {
        let spots: Vec<Spot> = (0..size).flat_map(|y| (0..size).map(move |x| spot_of(Cell::new(x, y)))).collect();
        let mut squares = vec![Square::default(); STRIDE * (usize::from(size) + 2 * REACH + 2)];
        for &spot in spots.iter() {
            squares[spot].free = true;
        }
        let mut grid = Self { rule, size, squares, spots: spots.clone(), counts: [[0; 8]; 2], totals: [0; 2], key: 0 };
        for spot in spots {
            for direction in 0..4 {
                let edges = (0..2 * REACH).filter(|&slot| !grid.squares[along(spot, direction, slot)].free);
                grid.squares[spot].lines[direction] =
                    edges.fold(Line::default(), |line, slot| line.toggled(slot, EDGE));
            }
            grid.tally(spot, true);
        }
        grid
    }

    pub fn of(board: &Board) -> Self {
        let mut grid = Self::new(board.options().size(), board.options().rule());
        for cell in board.cells() {
            if let Some(side) = board.mark(cell) {
                grid.mark(cell, side);
            }
        }
        grid
    }

    /// The cell must be on the board and free.
    pub fn mark(&mut self, cell: Cell, side: Side) {
        self.toggle(spot_of(cell), side);
    }

    /// Marks a free cell, or takes that same mark back.
    pub fn toggle(&mut self, spot: Spot, side: Side) {
        self.key ^=
            ((2 * spot + side.index()) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29).wrapping_pow(3);
        self.squares[spot].free ^= true;
        self.tally(spot, self.squares[spot].free);
        for direction in 0..4 {
            for slot in 0..2 * REACH {
                let other = along(spot, direction, slot);
                let square = &mut self.squares[other];
                let line = square.lines[direction].toggled(2 * REACH - 1 - slot, [MINE, THEIRS][side.index()]);
                square.lines[direction] = line;
                // A marked cell's shapes go stale, and are right again once the marks after it are taken back.
                if square.free {
                    self.reshape(other, direction, [line.shape(self.rule), line.swapped().shape(self.rule)]);
                }
            }
        }
    }

    fn reshape(&mut self, spot: Spot, direction: usize, shapes: [Shape; 2]) {
        if self.squares[spot].shapes.map(|all| all[direction]) == shapes {
            return;
        }
        self.tally(spot, false);
        let square = &mut self.squares[spot];
        for (side, shape) in shapes.into_iter().enumerate() {
            square.shapes[side][direction] = shape;
            square.best[side] = square.shapes[side].into_iter().max().unwrap_or_default();
            square.worth[side] = worth(square.shapes[side]);
        }
        self.tally(spot, true);
    }

    fn tally(&mut self, spot: Spot, counted: bool) {
        let square = &self.squares[spot];
        let sign = if counted { 1 } else { -1 };
        for side in 0..2 {
            let count = &mut self.counts[side][square.best[side] as usize];
            *count = count.wrapping_add_signed(sign);
            self.totals[side] += i32::from(sign) * square.worth[side];
        }
    }

    pub fn free(&self) -> impl Iterator<Item = Spot> {
        self.spots.iter().copied().filter(|&spot| self.squares[spot].free)
    }

    pub fn distance_from_the_middle(&self, spot: Spot) -> i32 {
        let cell = cell_of(spot);
        (cell.x.abs_diff(self.size / 2) + cell.y.abs_diff(self.size / 2)).into()
    }

    pub fn shapes(&self, spot: Spot, side: Side) -> [Shape; 4] {
        self.squares[spot].shapes[side.index()]
    }

    pub fn best(&self, spot: Spot, side: Side) -> Shape {
        self.squares[spot].best[side.index()]
    }

    /// What a cell is worth to the side to move: what it builds, and what it spoils.
    pub fn promise(&self, spot: Spot, side: Side) -> i32 {
        let worth = self.squares[spot].worth;
        5 * worth[side.index()] + 4 * worth[side.other().index()]
    }

    /// The lead of the side to move, for whom the same shapes are worth more.
    pub fn lead(&self, side: Side) -> i32 {
        (3 * self.totals[side.index()] - 2 * self.totals[side.other().index()]).clamp(-9_000, 9_000)
    }

    pub fn can_make(&self, side: Side, shape: Shape) -> bool {
        self.counts[side.index()][shape as usize] > 0
    }

    /// The cells at which a side would make at least this shape.
    pub fn making(&self, side: Side, shape: Shape) -> impl Iterator<Item = Spot> {
        let any = self.counts[side.index()][shape as usize..].iter().any(|&count| count > 0);
        self.free().take_while(move |_| any).filter(move |&spot| self.best(spot, side) >= shape)
    }

    /// All that does not lose at once, if the other side threatens a five or an open four.
    pub fn forced(&self, side: Side) -> Option<Vec<Spot>> {
        let shape = [Shape::Five, Shape::OpenFour].into_iter().find(|&shape| self.can_make(side.other(), shape))?;
        let threat = self.making(side.other(), shape).next()?;
        let direction = self.shapes(threat, side.other()).iter().position(|&made| made == shape)?;
        let line = self.squares[threat].lines[direction];
        let line = if side == Side::First { line.swapped() } else { line };
        let blocks = line.gaps().filter(|&slot| line.toggled(slot, THEIRS).shape(self.rule) < shape);
        let mut replies: Vec<Spot> = blocks.map(|slot| along(threat, direction, slot)).chain([threat]).collect();
        if shape == Shape::OpenFour {
            let fours: Vec<Spot> = self.making(side, Shape::Four).filter(|four| !replies.contains(four)).collect();
            replies.extend(fours);
        }
        Some(replies)
    }
}

/// Two threats at once are worth far more than the two apart.
pub fn worth(shapes: [Shape; 4]) -> i32 {
    let at_least = |wanted: Shape| shapes.iter().filter(|&&shape| shape >= wanted).count();
    let fork = match (at_least(Shape::Four), at_least(Shape::OpenThree), at_least(Shape::OpenTwo)) {
        (2.., ..) => 70,
        (1, 2.., _) => 50,
        (0, 2.., _) => 35,
        (_, 1, 2..) => 8,
        (_, 0, 2..) => 3,
        _ => 0,
    };
    shapes.iter().map(|&shape| WORTH[shape as usize]).sum::<i32>() + fork
}
