use smallvec::SmallVec;

/// Counts up from 1 in the order that watches begin.
pub(crate) type WatchId = u64;

/// Which sides of `a hits b` something is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sides(u8);

impl Sides {
    pub const NEITHER: Self = Self(0);
    pub const A: Self = Self(1);
    pub const B: Self = Self(2);
    pub const BOTH: Self = Self(3);

    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether something on these sides can meet something on the others.
    #[inline]
    pub fn faces(self, other: Self) -> bool {
        (self.has(Self::A) && other.has(Self::B)) || (self.has(Self::B) && other.has(Self::A))
    }

    /// From 0 to 2, for any but [`Sides::NEITHER`].
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) - 1
    }
}

/// The watches that name one shape, group or edge, oldest first. Ending one leaves a hole.
#[derive(Clone, Default)]
pub(crate) struct Watchers {
    list: SmallVec<[(WatchId, Sides); 2]>,
    on_side_a: u32,
    on_side_b: u32,
}

impl Watchers {
    pub fn sides(&self) -> Sides {
        Sides(u8::from(self.on_side_a > 0) | u8::from(self.on_side_b > 0) << 1)
    }

    /// `watch` must be the newest there is.
    pub fn add(&mut self, watch: WatchId, side: Sides) {
        if self.list.last().is_none_or(|last| last.0 != watch) {
            self.list.push((watch, Sides::NEITHER));
        }
        self.set(self.list.len() - 1, self.list[self.list.len() - 1].1.with(side));
    }

    pub fn remove(&mut self, watch: WatchId) {
        if let Some(index) = self.find(watch) {
            self.set(index, Sides::NEITHER);
        }
        if self.list.len() > 2 * (self.on_side_a + self.on_side_b) as usize {
            self.list.retain(|entry| entry.1 != Sides::NEITHER);
        }
    }

    /// A long list comes from a loop, so its numbers are evenly spaced and one guess finds most.
    #[inline]
    fn find(&self, watch: WatchId) -> Option<usize> {
        if let [(first, _), _, _, .., (last, _)] = self.list[..] {
            let share = watch.checked_sub(first)? as f64 / (last - first) as f64;
            let guess = (share * (self.list.len() - 1) as f64 + 0.5) as usize;
            if self.list.get(guess)?.0 == watch {
                return Some(guess);
            }
        }
        self.list.binary_search_by_key(&watch, |entry| entry.0).ok()
    }

    fn set(&mut self, index: usize, sides: Sides) {
        let old = std::mem::replace(&mut self.list[index].1, sides);
        self.on_side_a =
            self.on_side_a + u32::from(sides.has(Sides::A)) - u32::from(old.has(Sides::A));
        self.on_side_b =
            self.on_side_b + u32::from(sides.has(Sides::B)) - u32::from(old.has(Sides::B));
    }

    /// The watches that name the two on opposite sides, each with whether `self` can be side `a`.
    #[inline]
    pub fn shared_with<'a>(
        &'a self,
        other: &'a Self,
    ) -> impl Iterator<Item = (WatchId, bool)> + 'a {
        let own_is_shorter = self.list.len() <= other.list.len();
        let (shorter, longer) = if own_is_shorter { (self, other) } else { (other, self) };
        shorter.list.iter().filter_map(move |&(watch, sides)| {
            let found = longer.list[longer.find(watch)?].1;
            let (own, others) = if own_is_shorter { (sides, found) } else { (found, sides) };
            own.faces(others).then_some((watch, own.has(Sides::A) && others.has(Sides::B)))
        })
    }
}
