use super::{Deal, Grain};

/// For each grain, whether one racer has sorted it. It is empty until their first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sorting(Vec<bool>);

/// Why a grain was not sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SortError {
    #[error("The deal has no such grain.")]
    NoSuchGrain,
    #[error("That grain belongs in the other basket.")]
    WrongBasket,
}

impl Sorting {
    /// Puts a grain in a basket. `Ok(false)` means that it was there already.
    pub fn sort(&mut self, deal: &Deal, grain: usize, basket: Grain) -> Result<bool, SortError> {
        match deal.grains.get(grain) {
            None => Err(SortError::NoSuchGrain),
            Some(&kind) if kind != basket => Err(SortError::WrongBasket),
            Some(_) => {
                self.0.resize(deal.grains.len(), false);
                Ok(!std::mem::replace(&mut self.0[grain], true))
            }
        }
    }

    pub fn contains(&self, grain: usize) -> bool {
        self.0.get(grain) == Some(&true)
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|&sorted| u32::from(sorted)).sum()
    }

    pub fn is_complete(&self, deal: &Deal) -> bool {
        self.count() as usize == deal.grains.len()
    }

    /// The sorted grains, in the deal's order.
    pub fn grains(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&grain| self.0[grain])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grain_counts_once_and_only_in_its_own_basket() {
        let deal = Deal::new(vec![Grain::Paddy, Grain::Rice], vec![[0.2, 0.5], [0.8, 0.5]]);
        let mut sorting = Sorting::default();
        assert_eq!(sorting.sort(&deal, 0, Grain::Rice), Err(SortError::WrongBasket));
        assert_eq!(sorting.sort(&deal, 2, Grain::Rice), Err(SortError::NoSuchGrain));
        assert_eq!(sorting.sort(&deal, 0, Grain::Paddy), Ok(true));
        assert_eq!(sorting.sort(&deal, 0, Grain::Paddy), Ok(false));
        assert!(!sorting.is_complete(&deal));
        assert_eq!(sorting.sort(&deal, 1, Grain::Rice), Ok(true));
        assert!(sorting.is_complete(&deal));
    }
}
