//! Tấm nhặt thóc.

use hoilang_common::games::race::{GRAINS, Grain, SECONDS};
use hoilang_model::Look;

use super::entry::{GameUi, Lesson, LessonStep, Setting};
use crate::{
    i18n::tr,
    ui::art::{Art, svg},
};

pub struct Race;

impl GameUi for Race {
    fn card(&self) -> Art {
        Art::Svg(svg!("card-nhat-thoc"))
    }

    fn emblem(&self) -> Art {
        Art::Icon
    }

    fn blurb(&self) -> String {
        tr!("race-blurb")
    }

    fn settings(&self) -> Vec<Setting> {
        vec![
            Setting::count("grains", tr!("grains"), GRAINS, [10, 20, 50, 100, 200]),
            Setting::time("seconds", tr!("seconds"), SECONDS, [30, 60, 120, 300, 600]),
            Setting::Pick {
                key: "until",
                options: vec![("first".into(), tr!("until-first")), ("all".into(), tr!("until-all"))],
            },
        ]
    }

    fn lesson(&self, _: Look) -> Lesson {
        let steps = vec![
            LessonStep::with_icon(Art::Sparrow, tr!("help-room-title"), tr!("help-room")),
            LessonStep::with_icon(Art::Grain(Grain::Paddy), tr!("help-paddy-title"), tr!("help-paddy")),
            LessonStep::with_icon(Art::Grain(Grain::Rice), tr!("help-rice-title"), tr!("help-rice")),
            LessonStep::with_icon(Art::Icon, tr!("help-sort-title"), tr!("help-sort")),
            LessonStep::with_icon(Art::Medal, tr!("help-win-title"), tr!("help-win")),
        ];
        Lesson { story: tr!("help-tale"), steps }
    }
}
