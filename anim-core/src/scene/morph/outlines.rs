use super::pairing::Pairing;
use super::track::{Journey, Track};
use crate::scene::marks::Heads;
use crate::scene::{Outline, Polyline};

/// The way from one outline to another.
pub(crate) struct OutlineBlend {
    ends: [Outline; 2],
    journeys: Vec<Journey>,
}

impl OutlineBlend {
    pub fn new(from: Outline, to: Outline) -> Self {
        let tracks = |outline: &Outline| -> Vec<Track> {
            let is_sound = |line: &Polyline| {
                line.points.len() > 1 && line.points.iter().all(|at| at.is_finite())
            };
            let lines = outline.lines().into_iter().filter(is_sound);
            lines.map(|line| Track::new(line, Heads::NONE)).collect()
        };
        let grow = |track: &Track| track.growing_from(track.bounds.center());
        let journeys = match [tracks(&from), tracks(&to)] {
            [start, end] if start.is_empty() => end.iter().map(grow).collect(),
            [start, end] if end.is_empty() => {
                start.iter().map(|own| grow(own).backward()).collect()
            }
            both => Pairing::new(both).map(Pairing::into_journeys).unwrap_or_default(),
        };
        Self { ends: [from, to], journeys }
    }

    pub fn at(&self, t: f64) -> Outline {
        match t {
            0.0 => self.ends[0].clone(),
            1.0 => self.ends[1].clone(),
            _ => Outline::of_path(self.journeys.iter().flat_map(|own| own.path_at(t)).collect()),
        }
    }
}
