//! `canvas.background`, which is kept as a property of the camera.
//!
//! The type is tested as the program runs. A second inherent `__field` would be ambiguous with a
//! shape's wherever rustc has not yet inferred a type.

use std::any::{Any, TypeId};

use crate::program::given::CanvasInfo;
use crate::program::{Context, Place, Root};
use crate::scene::Prop;
use crate::scene::property::prop;

/// Only a read of that field evaluates its bind, so it can be bound to `canvas.size`.
pub fn with_background<T: 'static>(cx: &Context<'_>, mut canvas: T) -> T {
    if let Some(canvas) = (&mut canvas as &mut dyn Any).downcast_mut::<CanvasInfo>() {
        let camera = cx.host().camera();
        canvas.background = cx.property(&camera, prop::BACKGROUND);
    }
    canvas
}

/// `None` unless this is that field of the given `canvas`.
#[inline]
pub(super) fn background_of<T: 'static, P: 'static>(
    cx: &Context<'_>,
    owner: &Place<T>,
    field: &str,
) -> Option<Place<P>> {
    let is_canvas = TypeId::of::<T>() == TypeId::of::<CanvasInfo>()
        && matches!(owner.slot.root, Root::Foreign("canvas", _));
    (is_canvas && field == "background")
        .then(|| Place::at(Root::Property(cx.host().camera(), Prop::Background.into())))
}
