//! Checks a game's move numbers, which show where moves are missing, out of order or part of a variation.

/// A number that stood before a move.
#[derive(Clone, Copy)]
pub struct Numbered {
    pub number: usize,
    /// How many moves came before.
    pub ply: usize,
    pub after_prose: bool,
}

/// The first number that is out of step. A lone misprint is forgiven.
pub fn first_misfit(numbers: &[Numbered]) -> Option<Numbered> {
    let first = numbers.first()?;
    // A number counts pairs, of which the first may lack Red's move, or else single moves.
    let misfit_under = |(moves_a_number, lacking): (usize, usize)| {
        let due = |at: &Numbered| first.number + (at.ply - first.ply + lacking) / moves_a_number;
        let is_wrong = |&(index, at): &(usize, &Numbered)| {
            let goes_on = numbers.get(index + 1).map_or(at.number > due(at), |next| next.number != due(next));
            at.number != due(at) && (at.after_prose || goes_on)
        };
        numbers.iter().enumerate().find(is_wrong).map(|(_, at)| *at)
    };
    let singly = numbers.get(1).is_some_and(|second| second.ply == first.ply + 1).then_some((1, 0));
    let misfits = [(2, 0), (2, 1)].into_iter().chain(singly).map(misfit_under).collect::<Option<Vec<_>>>()?;
    misfits.into_iter().max_by_key(|misfit| misfit.ply)
}
