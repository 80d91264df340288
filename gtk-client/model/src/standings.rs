//! Who leads a race, and which part of a large field one racer needs to see.

/// A field this small is shown whole.
const SMALL_FIELD: usize = 7;
const LEADERS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub name: String,
    pub sorted: u32,
    /// Equal counts share one.
    pub rank: usize,
}

impl Standing {
    pub fn among(counts: &[u32], name: String, sorted: u32) -> Self {
        Self { name, sorted, rank: 1 + counts.iter().filter(|&&count| count > sorted).count() }
    }

    /// The leader first. Equals keep their order.
    pub fn ranking(racers: Vec<(String, u32)>) -> Vec<Self> {
        let counts: Vec<u32> = racers.iter().map(|(_, sorted)| *sorted).collect();
        let mut field: Vec<Self> =
            racers.into_iter().map(|(name, sorted)| Self::among(&counts, name, sorted)).collect();
        field.sort_by_key(|standing| standing.rank);
        field
    }

    /// The leaders, and `me` between my neighbours. It is as long wherever I stand, so that it does not jump about.
    pub fn near<'a>(field: &'a [Self], me: &str) -> Vec<&'a Self> {
        if field.len() <= SMALL_FIELD {
            return field.iter().collect();
        }
        let mine = field.iter().position(|standing| standing.name == me).unwrap_or(0);
        let middle = mine.clamp(LEADERS + 1, field.len() - 2);
        field[..LEADERS].iter().chain(&field[middle - 1..=middle + 1]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_a_class_of_thirty_each_sees_the_leaders_and_their_own_neighbours() {
        let field = Standing::ranking((0..30).map(|pupil| (pupil.to_string(), pupil.min(28))).collect());
        let seen = |me: &str| Standing::near(&field, me).iter().map(|standing| standing.rank).collect::<Vec<_>>();
        assert_eq!(seen("29"), [1, 1, 3, 4, 5, 6]);
        assert_eq!(seen("15"), [1, 1, 3, 14, 15, 16]);
        assert_eq!(seen("0"), [1, 1, 3, 28, 29, 30]);
    }
}
