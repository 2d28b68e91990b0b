use anim_core::Export;
use anim_core::prelude::*;
use resvg::usvg::roxmltree::Document;

use crate::svg::drawn_alike;

#[test]
fn deep_groups_are_flattened_to_what_readers_can_open() {
    let nested = animation! {
        canvas { size: (120, 40) }
        let outer = group { opacity: 0.8 };
        let inner = outer;
        for depth in 0..300 {
            let next = group { parent: inner, opacity: if depth % 100 == 50 { 0.75 } else { 0.999999 } };
            if depth == 200 { add rect { parent: inner, pos: (100, 20), size: (20, 20), fill: GREEN }; }
            inner = next;
        }
        add rect { parent: inner, pos: (25, 20), size: (30, 30), fill: RED };
        add rect { parent: inner, pos: (40, 20), size: (30, 20), fill: BLUE };
        add rect { parent: outer, pos: (70, 20), size: (10, 10), fill: BLACK };
    };
    let svg = drawn_alike(Export::new(&nested));
    let document = Document::parse(&svg).unwrap();
    // librsvg's limit, which is the lowest.
    assert!(document.descendants().all(|node| node.ancestors().count() < 50));
}
