//! From `docs/running.md`.

use anim_core::prelude::*;

pub fn main() -> anim_core::Result<()> {
    let mut run = animation! { wait 100ms; }.start()?; // at frame 0
    let mut renderer = Renderer::new();
    while run.step()? {
        let frame = renderer.draw(run.scene()); // `frame.save_png(path)` keeps it
        let pixels: &[u32] = frame.pixels(); // 0RGB, as minifb takes it
        assert_eq!(pixels.len(), 640 * 480);
    }
    Ok(())
}
