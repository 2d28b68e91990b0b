//! A kit for testing animations with no window and no clock.
//!
//! ```
//! use anim_core::prelude::*;
//! use anim_core::testing::TestRun;
//!
//! let mut run = TestRun::new(&animation! {
//!     let jumps = 0;
//!     let hero = rect { pos: (100, 400) };
//!     on pressed(Key::Space) { jumps += 1; tween hero.y to 300 over 250ms; }
//!     wait forever;
//! });
//! run.tap(Key::Space).run_for(0.25);
//! assert_eq!(run.number("jumps"), 1.0);
//! assert_eq!(run.shape("hero").pos(), Vec2::new(100.0, 300.0));
//! ```

mod difference;
mod pictures;
mod reference;
mod shape;
mod test_run;

#[doc(inline)]
pub use crate::assert_frame;
#[doc(hidden)]
pub use reference::CallingCrate;
pub use shape::TestShape;
pub use test_run::TestRun;

#[track_caller]
fn or_fail<T>(result: crate::Result<T>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
