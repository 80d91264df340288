//! What each instrument is made of: a few fading sine waves, and a band of noise.

pub const MOST_PARTIALS: usize = 12;
const FOREVER: f32 = f32::INFINITY;

#[derive(Clone, Copy, Debug, PartialEq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Instrument {
    /// Đàn tranh.
    Zither,
    /// Sáo trúc.
    Flute,
    /// Trống.
    Drum,
    /// Mõ, and any knock of wood on wood.
    Block,
    /// Chiêng.
    Gong,
    Pebble,
    Grain,
    Bird,
    Cricket,
    Frog,
    Wind,
}

/// A multiple of the note's pitch, how loud it starts, and the seconds in which it fades to 1/e.
pub type Partial = (f32, f32, f32);

pub struct Timbre {
    pub partials: &'static [Partial],
    /// The middle of a band of noise, and how wide the band is, from 0 to 2.
    pub noise: (Partial, f32),
    /// Seconds to swell, and to die away.
    pub attack: f32,
    pub release: f32,
    /// How long a struck note rings, whatever its written length.
    pub ring: Option<f32>,
    /// It starts this many semitones off, and settles in about this many seconds.
    pub swoop: (f32, f32),
    /// Pulses a second, for a chirr or a croak.
    pub flutter: Option<f32>,
}

const STRUCK: Timbre = Timbre {
    partials: &[],
    noise: ((1.0, 0.0, 1.0), 1.0),
    attack: 0.001,
    release: 0.03,
    ring: Some(0.15),
    swoop: (0.0, 1.0),
    flutter: None,
};
const HELD: Timbre = Timbre { attack: 0.01, ring: None, ..STRUCK };

impl Instrument {
    pub fn timbre(self) -> Timbre {
        match self {
            // A steel string plucked near its bridge is bright, and its overtones are a little sharp.
            Self::Zither => Timbre {
                partials: &[
                    (1.0, 0.42, 0.8),
                    (2.001, 0.3, 0.6),
                    (3.003, 0.22, 0.45),
                    (4.006, 0.15, 0.34),
                    (5.012, 0.1, 0.26),
                    (6.02, 0.06, 0.2),
                    (7.03, 0.03, 0.16),
                    (8.05, 0.02, 0.13),
                    (9.07, 0.04, 0.1),
                    (10.1, 0.04, 0.08),
                    (11.13, 0.03, 0.06),
                    (1.002, 0.1, 1.0),
                ],
                noise: ((7.0, 0.25, 0.006), 1.0),
                release: 0.8,
                ring: Some(1.6),
                swoop: (0.12, 0.04),
                ..STRUCK
            },
            Self::Flute => Timbre {
                partials: &[(1.0, 0.7, 9.0), (2.0, 0.13, 4.0), (3.0, 0.11, 3.0), (4.0, 0.025, 2.0), (5.0, 0.015, 1.0)],
                noise: ((2.0, 0.13, 1.2), 0.5),
                attack: 0.055,
                release: 0.06,
                swoop: (-0.35, 0.04),
                ..HELD
            },
            Self::Drum => Timbre {
                partials: &[(1.0, 0.7, 0.16), (1.59, 0.3, 0.09), (2.14, 0.2, 0.06), (2.92, 0.12, 0.04)],
                noise: ((7.0, 0.5, 0.015), 1.0),
                release: 0.2,
                ring: Some(0.4),
                swoop: (4.0, 0.025),
                ..STRUCK
            },
            Self::Block => Timbre {
                partials: &[(1.0, 0.8, 0.028), (1.47, 0.25, 0.016), (2.76, 0.25, 0.01), (4.1, 0.12, 0.006)],
                noise: ((3.0, 0.5, 0.004), 1.0),
                ..STRUCK
            },
            Self::Gong => Timbre {
                partials: &[
                    (1.0, 0.5, 0.9),
                    (1.012, 0.2, 0.8),
                    (2.01, 0.25, 0.6),
                    (2.74, 0.15, 0.4),
                    (3.9, 0.1, 0.25),
                    (5.4, 0.05, 0.15),
                ],
                attack: 0.006,
                release: 0.8,
                ring: Some(1.0),
                ..STRUCK
            },
            Self::Pebble => Timbre {
                partials: &[(1.0, 0.6, 0.011), (1.63, 0.4, 0.008), (2.41, 0.3, 0.005)],
                noise: ((1.8, 0.6, 0.003), 1.0),
                ring: Some(0.05),
                ..STRUCK
            },
            Self::Grain => {
                Timbre { partials: &[(1.0, 0.5, 0.02)], noise: ((3.5, 0.8, 0.014), 0.9), ring: Some(0.07), ..STRUCK }
            }
            Self::Bird => Timbre { partials: &[(1.0, 0.8, 0.4), (2.0, 0.06, 0.2)], swoop: (-6.0, 0.035), ..HELD },
            Self::Cricket => {
                Timbre { partials: &[(1.0, 0.8, FOREVER)], attack: 0.04, release: 0.05, flutter: Some(31.0), ..HELD }
            }
            Self::Frog => Timbre {
                partials: &[(1.0, 0.3, 0.5), (2.0, 0.5, 0.4), (3.0, 0.35, 0.3), (4.0, 0.15, 0.2)],
                swoop: (-3.0, 0.08),
                flutter: Some(43.0),
                ..HELD
            },
            Self::Wind => {
                Timbre { noise: ((1.0, 3.0, FOREVER), 0.7), attack: 3.5, release: 4.0, swoop: (-7.0, 3.0), ..HELD }
            }
        }
    }
}
