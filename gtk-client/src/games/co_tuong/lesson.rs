//! How to play Cờ tướng. The rules themselves mark the moves in each picture.

use hoilang_common::games::co_tuong::Move;
use hoilang_model::Look;

use super::board;
use crate::{games::entry::LessonStep, i18n::tr};

pub fn steps(look: Look) -> Vec<LessonStep> {
    // Each picture is a position, the piece whose moves it marks, and the point at its centre.
    let lessons = [
        ("3k5/9/9/9/9/9/9/9/4K4/9 w", "e1e2", tr!("help-general-title"), tr!("help-general")),
        ("5k3/9/9/9/9/9/9/9/4A4/4K4 w", "e1e2", tr!("help-advisor-title"), tr!("help-advisor")),
        ("5k3/9/9/9/9/9/3p5/4B4/9/4K4 w", "e2e2", tr!("help-elephant-title"), tr!("help-elephant")),
        ("5k3/9/9/9/9/9/2P6/2N6/9/4K4 w", "c2c2", tr!("help-horse-title"), tr!("help-horse")),
        ("5k3/9/9/9/9/2n6/9/2R1B4/9/4K4 w", "c2c2", tr!("help-chariot-title"), tr!("help-chariot")),
        ("5k3/9/9/9/9/2n6/2P6/9/2C6/4K4 w", "c1c2", tr!("help-cannon-title"), tr!("help-cannon")),
        ("5k3/9/9/9/2P6/9/P8/9/9/4K4 w", "c5c5", tr!("help-soldier-title"), tr!("help-soldier")),
        ("3aka3/9/4C4/4C4/9/9/9/9/9/4K4 b", "e9e7", tr!("help-mate-title"), tr!("help-mate")),
        ("3k5/9/9/3R5/9/9/9/9/9/5K3 b", "d9e7", tr!("help-repetition-title"), tr!("help-repetition")),
        (
            "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b",
            "a9g1",
            tr!("help-notation-title"),
            tr!("help-notation"),
        ),
    ];
    let step = |(fen, points, title, text): (&str, &str, String, String)| {
        let Move { from: chosen, to: centre, .. } = points.parse().ok()?;
        Some(LessonStep { picture: board::diagram(&title, fen.parse().ok()?, centre, Some(chosen), look), title, text })
    };
    lessons.into_iter().filter_map(step).collect()
}
