//! Which subpath of one outline becomes which of the other.

use super::track::{Journey, Track, least_by};
use crate::scene::marks::Heads;
use crate::scene::{Contour, Path};

/// How many subpaths before or after a hole the one around it is looked for.
const NEIGHBOURS: usize = 16;

#[derive(Debug)]
pub(super) struct Pairing(Vec<Journey>);

/// A subpath, clockwise if it is closed, and the holes in it.
struct Piece {
    rim: Track,
    holes: Vec<Track>,
}

impl Pairing {
    /// `None` if either end has no subpath.
    pub fn new(ends: [Vec<Track>; 2]) -> Option<Self> {
        let [from, into] = ends.map(pieces);

        let grow = |piece: &Piece, host: &Piece| {
            let seed = host.rim.point_nearest(piece.rim.bounds.center());
            [&piece.rim]
                .into_iter()
                .chain(&piece.holes)
                .map(|track| track.growing_from(seed))
                .collect()
        };
        let journeys = pair_off(&from, &into, |piece| &piece.rim, join, grow);
        (!journeys.is_empty()).then_some(Self(journeys))
    }

    pub fn journeys(&self) -> &[Journey] {
        &self.0
    }

    pub fn into_journeys(self) -> Vec<Journey> {
        self.0
    }
}

/// These subpaths at a progress, with the heads at the two ends of the whole.
pub(super) fn path_at<'a>(journeys: impl Iterator<Item = &'a Journey> + Clone, t: f64) -> Path {
    let heads_of = |journey: Option<&Journey>| journey.map_or(Heads::NONE, |own| own.heads_at(t));
    let heads = Heads {
        start: heads_of(journeys.clone().next()).start,
        end: heads_of(journeys.clone().last()).end,
    };
    Path::blended(Contour::along(journeys.flat_map(|journey| journey.path_at(t)).collect()), heads)
}

fn join(from: &Piece, into: &Piece) -> Vec<Journey> {
    let open = |hole: &Track, within: &Track| hole.growing_from(within.bounds.center());
    let mut journeys = vec![from.rim.journey_to(&into.rim)];
    if from.holes.is_empty() || into.holes.is_empty() {
        journeys.extend(into.holes.iter().map(|hole| open(hole, &from.rim)));
        journeys.extend(from.holes.iter().map(|hole| open(hole, &into.rim).backward()));
    } else {
        let grow = |hole: &Track, host: &Track| vec![open(hole, host)];
        journeys.extend(pair_off(
            &from.holes,
            &into.holes,
            |hole| hole,
            |a, b| vec![a.journey_to(b)],
            grow,
        ));
    }
    journeys
}

/// Shares the longer list evenly and in order among the shorter. The largest of each share is joined
/// to its partner, and the rest grow out of that partner.
fn pair_off<T>(
    from: &[T],
    into: &[T],
    track: impl Fn(&T) -> &Track,
    join: impl Fn(&T, &T) -> Vec<Journey>,
    grow: impl Fn(&T, &T) -> Vec<Journey>,
) -> Vec<Journey> {
    let forward = from.len() <= into.len();
    let (few, many) = if forward { (from, into) } else { (into, from) };
    let mut journeys = Vec::new();
    for (index, partner) in few.iter().enumerate() {
        let share = &many[index * many.len() / few.len()..(index + 1) * many.len() / few.len()];
        let largest =
            least_by(0..share.len(), |&index| -track(&share[index]).bounds.size().length());
        for (index, item) in share.iter().enumerate() {
            journeys.extend(if Some(index) == largest {
                join(partner, item)
            } else {
                grow(item, partner)
            });
        }
    }
    if forward { journeys } else { journeys.into_iter().map(Journey::backward).collect() }
}

fn pieces(mut tracks: Vec<Track>) -> Vec<Piece> {
    let largest = least_by(0..tracks.len(), |&index| -tracks[index].area.abs());
    if largest.is_some_and(|largest| tracks[largest].area < 0.0) {
        // An arrow keeps its direction, as its dashes count from its start.
        tracks.iter_mut().filter(|track| track.heads == Heads::NONE).for_each(Track::reverse);
    }
    let rim_around = |index: usize| {
        let hole = Some(&tracks[index]).filter(|hole| hole.closed && hole.area < 0.0)?;
        let near = index.saturating_sub(NEIGHBOURS)..tracks.len().min(index + NEIGHBOURS);
        let around = near.chain(largest).filter(|&rim| {
            let rim = &tracks[rim];
            rim.area > 0.0 && rim.bounds.union(hole.bounds) == rim.bounds
        });
        least_by(around, |&rim| tracks[rim].area)
    };
    let rims: Vec<Option<usize>> = (0..tracks.len()).map(rim_around).collect();
    let mut holes = vec![Vec::new(); tracks.len()];
    for (track, rim) in tracks.iter().zip(&rims) {
        rim.iter().for_each(|&rim| holes[rim].push(track.clone()));
    }
    let outermost = tracks.into_iter().zip(holes).zip(rims).filter(|(_, rim)| rim.is_none());
    outermost
        .map(|((mut rim, holes), _)| {
            if rim.closed && rim.area < 0.0 {
                rim.reverse();
            }
            Piece { rim, holes }
        })
        .collect()
}
