//! Which frames a GIF keeps, and for how long. It counts in hundredths of a second.

/// Browsers play any shorter delay as a tenth of a second.
pub(super) const SHORTEST: u64 = 2;

#[derive(Clone, Copy)]
pub(super) struct Timing {
    pub frames: u64,
    pub fps: u64,
    /// Whether the last frame is the animation's final state, which is never dropped.
    pub ends: bool,
}

impl Timing {
    /// The frame that a slot shows, counted from the first, and its delay. Each slot's start is
    /// rounded by itself, so no error adds up.
    pub fn slot(self, slot: u64) -> Option<Slot> {
        let length = (self.frames * 100 / self.fps).max(SHORTEST);
        let rate = self.fps.min(100 / SHORTEST);
        let slots = if rate == self.fps { self.frames } else { length / SHORTEST };
        let after = slots.checked_sub(slot + 1)?;
        let start = |slot: u64| slot * 100 / rate;
        let nearest = (slot * self.fps + rate / 2) / rate;
        Some(Slot {
            frame: if after == 0 && self.ends { self.frames - 1 } else { nearest },
            delay: if after == 0 { length } else { start(slot + 1) } - start(slot),
        })
    }
}

pub(super) struct Slot {
    pub frame: u64,
    pub delay: u64,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_clip_keeps_its_length_with_frames_in_order_and_no_short_delay() {
        for (fps, frames) in
            (1..=130).chain([240, 1000]).flat_map(|fps| (1..70).map(move |n| (fps, n)))
        {
            let timing = Timing { frames, fps, ends: frames % 2 == 0 };
            let slots: Vec<Slot> = (0..).map_while(|slot| timing.slot(slot)).collect();
            assert!(slots.iter().all(|slot| slot.delay >= 2 && slot.frame < frames));
            assert!(slots.is_sorted_by(|earlier, later| earlier.frame < later.frame));
            let length = slots.iter().map(|slot| slot.delay).sum::<u64>() as f64;
            let exact = (frames as f64 * 100.0 / fps as f64).max(2.0);
            assert!((length - exact).abs() < 1.0, "{frames} frames at {fps} fps last {length}");
        }
    }
}
