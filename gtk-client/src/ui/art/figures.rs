//! The people. Each one's file draws all its variants, and shows the first.

use hoilang_common::PlayerKind;

use super::{Art, svg};

const SHIRTS: [u32; 8] = [0xc8452d, 0x2b7a70, 0x3f6fb5, 0xd9791c, 0x8a4f9e, 0x5d9a55, 0xd9638a, 0x8a5414];
const GHOSTS_SHIRT: u32 = 0xc9d6d3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mood {
    #[default]
    Calm,
    Glad,
    Anxious,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pose {
    Standing,
    Leaping,
    Landing,
    Cheering,
}

impl Art {
    /// A player's figure, whose shirt is the same on every screen.
    pub fn figure(name: &str, kind: PlayerKind, pose: Pose) -> Self {
        match kind {
            PlayerKind::Computer { .. } | PlayerKind::Engine => Self::Sparrow,
            PlayerKind::Ghost => Self::Runner(GHOSTS_SHIRT, pose),
            PlayerKind::Person | PlayerKind::Shared => {
                Self::Runner(SHIRTS[name.bytes().map(usize::from).sum::<usize>() % SHIRTS.len()], pose)
            }
        }
    }
}

pub fn tam(mood: Mood) -> String {
    let face = match mood {
        Mood::Calm => "#calm",
        Mood::Glad => "#glad",
        Mood::Anxious => "#anxious",
    };
    svg!("tam").replace("#calm", face)
}

pub fn runner(shirt: u32, pose: Pose) -> String {
    let body = match pose {
        Pose::Standing => "#standing",
        Pose::Leaping => "#leaping",
        Pose::Landing => "#landing",
        Pose::Cheering => "#cheering",
    };
    svg!("runner").replace("#standing", body).replace("#c8452d", &format!("#{shirt:06x}"))
}
