use crate::read;

#[test]
fn latin1_outside_a_comment_is_refused_by_its_line() {
    for file in
        [&b".O.\n\xa0.O."[..], b"x = 1, y = 1\n\xa0o!", b"0 1\n1\xa00", b"#Life 1.06\n1\xa02"]
    {
        let error = read(file).unwrap_err();
        assert!(error.line == Some(2) && error.cause.contains("save it as UTF-8"), "{error}");
    }
}

#[test]
fn utf16_with_no_byte_order_mark_is_refused_with_that_cause() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let error = read(Vec::from_iter("3o!".encode_utf16().flat_map(order))).unwrap_err();
        assert!(error.cause.contains("no byte-order mark"), "{error}");
    }
}
