//! Finding players by the start of any word, without regard to case or diacritics.

use unicode_normalization::{UnicodeNormalization, char::canonical_combining_class};

use crate::name::SEPARATORS;

/// A text as lower-case words without diacritics: a query, or a name to be searched.
///
/// ```
/// use hoilang_common::Search;
///
/// assert!(Search::new("duc").finds(&Search::new("Lê Văn Đức")));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Search(Vec<String>);

impl Search {
    pub fn new(text: &str) -> Self {
        let plain: String = (text.trim().chars().flat_map(char::to_lowercase).nfd())
            .filter(|&character| canonical_combining_class(character) == 0)
            .map(|character| match character {
                // Eth is often typed for đ, whose capital it shares.
                'đ' | 'ð' => 'd',
                'ς' => 'σ',
                other => other,
            })
            .collect();
        let mut words: Vec<String> =
            plain.split(SEPARATORS).filter(|word| !word.is_empty()).map(str::to_owned).collect();
        if words.is_empty() && !plain.is_empty() {
            // Separators alone start no word, whereas no words at all would find everyone.
            words.push(plain);
        }
        Self(words)
    }

    pub fn words(&self) -> &[String] {
        &self.0
    }

    /// Whether each of this query's words starts some word of `name`.
    pub fn finds(&self, name: &Self) -> bool {
        self.0.iter().all(|start| name.0.iter().any(|word| word.starts_with(start)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_query_matches_the_start_of_any_word() {
        let name = Search::new("Đặng Thị_Hoà");
        for query in ["", "  ", "dang", "ĐẶ", "thi", "hòa", "dang hoa", "thi ho"] {
            assert!(Search::new(query).finds(&name), "{query}");
        }
        for query in ["ang", "oa", "dang lan", "%", "_"] {
            assert!(!Search::new(query).finds(&name), "{query}");
        }
    }
}
