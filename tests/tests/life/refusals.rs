use anim_core::limits::MAX_FILE_BYTES;

use crate::pattern::Pattern;
use crate::read;

#[track_caller]
fn assert_refused(cases: &[(&str, Option<usize>, &str)]) {
    for &(file, line, cause) in cases {
        let error = read(file).expect_err(file);
        assert!(error.line == line && error.cause.contains(cause), "{file:?} gave: {error}");
    }
}

#[test]
fn files_that_are_no_pattern() {
    assert_refused(&[
        ("", None, "empty"),
        ("\u{feff} \r\n", None, "empty"),
        ("!Name: nothing\n# at all", None, "only comments"),
        ("PK\x03\x04", None, "compressed"),
        ("*\0*", None, "binary"),
        ("[M2] (golly 4.2)\n$$..*$", Some(1), "macrocell"),
        ("Dear Sir,", Some(1), "'D' is not a cell"),
    ]);
    assert!(read(b"\xff\xfe*\0*").unwrap_err().cause.contains("UTF-16"));
}

#[test]
fn malformed_rle() {
    assert_refused(&[
        ("x = 3\n3o!", Some(1), "header"),
        ("x = -3, y = 1\n3o!", Some(1), "header"),
        ("x = 3, y = 2\n3o$\n2o?!", Some(3), "'?' is not RLE"),
        ("x = 3, y = 2\n3o3o!", Some(2), "x = 3"),
        ("x = 3, y = 1\n3o$o!", Some(2), "y = 1"),
        ("x = 3, y = 3\nbo$\n2bo$", Some(3), "cut off"),
        ("x = 3, y = 1\no2", Some(2), "cut off"),
        ("x = 3, y = 3", Some(1), "cut off"),
        ("x = 3, y = 1\no2!", Some(2), "count 2"),
        ("x = 3, y = 1\no0bo!", Some(2), "count 0"),
        ("x = 3, y = 1, rule = B3/S23:K9*,9\n3o!", Some(1), "only a torus"),
        ("x = 3, y = 1, rule = B3/S23:T0,9\n3o!", Some(1), "only a torus"),
        ("x = 3, y = 1, rule = B3/S23:T2,2\n3o!", None, "too big"),
        ("#CXRLE Pos=1,0\nx = 3, y = 1, rule = B3/S23:P4,4\n3o!", Some(3), "off the file's"),
    ]);
}

#[test]
fn multi_state_files_and_other_rules() {
    assert_refused(&[
        ("#C wires\nx = 1, y = 1, rule = WireWorld\nA!", Some(2), "\"WireWorld\""),
        ("x = 1, y = 1, rule = 345/2/4\nA!", Some(1), "multi-state"),
        ("x = 2, y = 1\nAB!", Some(2), "multi-state"),
        ("x = 2, y = 1\n2B!", Some(2), "multi-state"),
        ("x = 2, y = 1\npA!", Some(2), "multi-state"),
        ("x = 2, y = 1\nyA!", Some(2), "multi-state"),
        ("x = 2, y = 1, rule = LifeHistory\nAF!", Some(2), "multi-state"),
        ("#Life 1.05\n#R 23/3/8\n*", Some(2), "multi-state"),
        ("#Life 1.05\n#R23/3/8\n*", Some(2), "multi-state"),
        ("0 1 0\n0 2 0", Some(2), "\"2\" is not a cell"),
        ("XO\nOX", Some(1), "both 'X' and 'O'"),
    ]);
}

#[test]
fn malformed_rows_and_positions() {
    assert_refused(&[
        ("0 1 0\n\n0 1", Some(3), "2 cells, and the first has 3"),
        ("0,,1\n1,,0", Some(1), "\"\" is not a cell"),
        ("#N/A,0,1\n1,1,0", Some(1), "\"#N/A\" is not a cell"),
        ("NaN,0,1\n1,1,0", Some(1), "\"NaN\" is not a cell"),
        ("0.0 0.5", Some(1), "\"0.5\" is not a cell"),
        ("10 11\n01 10", Some(1), "\"10\" is not a cell"),
        ("-1 0\n0 0", Some(1), "#Life 1.06"),
        (".*.\n.q.", Some(2), "'q' is not a cell"),
        ("##q\n#..", Some(1), "'q' is not a cell"),
        ("#..\n#q\n#..", Some(2), "a row or a comment"),
        (".*.\n* .*", Some(2), "white space"),
        (".*.\n  ***", Some(2), "indented like line 1"),
        ("*\n\t*", Some(2), "indented like line 1"),
        ("#Life 1.05\n#P 1\n*", Some(2), "not a position"),
        ("#Life 1.05\n#P 1 1\n*2*", Some(3), "'2' is not a cell"),
        ("#Life 1.06\n1 1\n1 2 3", Some(3), "not a position"),
        ("#Life 1.06\n1.5 1", Some(2), "not a position"),
        ("#Life 1.07\n1 1", Some(1), "version"),
    ]);
}

#[test]
fn patterns_over_the_limit() {
    assert_refused(&[
        ("x = 0, y = 0\n1000000000000o!", Some(2), "limit"),
        ("x = 0, y = 0\no99999999999999999999999$o!", Some(2), "limit"),
        ("x = 0, y = 0\n16385o16383$\no!", Some(3), "16385x16384 is over the limit"),
        ("x = 1, y = 1, rule = B3/S23:T99999,99999\no!", Some(1), "limit"),
        ("#Life 1.06\n-999999999999999999 0\n999999999999999999 99", Some(3), "limit"),
        ("#Life 1.06\n9223372036854775807 0", Some(2), "18 digits"),
    ]);
    assert_eq!(read("16384o16383$o!").unwrap().population(), 16385);
}

#[test]
fn files_over_the_limit() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let cause_at = |len| {
        file.as_file().set_len(len).unwrap();
        Pattern::load(file.path()).unwrap_err().cause
    };
    assert!(cause_at(MAX_FILE_BYTES).contains("binary"));
    assert!(cause_at(MAX_FILE_BYTES + 1).contains("limit of 64 MB"));
    #[cfg(unix)]
    assert!(Pattern::load("/dev/zero".as_ref()).unwrap_err().cause.contains("limit of 64 MB"));
}
