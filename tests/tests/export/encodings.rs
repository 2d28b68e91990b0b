use anim_core::Recording;

use crate::{Scratch, assert_mentions};

#[test]
fn utf16_with_no_byte_order_mark_is_refused_with_that_cause() {
    for text in ["3 tap J\n", "# a note\r\n3 tap J\r\n"] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
            let error = Recording::load(Scratch::new().write("game.txt", bytes)).unwrap_err();
            assert_mentions(error, &["game.txt, line ", "UTF-16 needs a byte order mark"]);
        }
    }
}
