//! Good TeX that is unlikely to be what was meant.

/// What Rust makes of a backslash and each of these letters, in a string that is not raw.
const ESCAPES: [(char, char); 3] = [('\t', 't'), ('\n', 'n'), ('\r', 'r')];

pub(in crate::scene) fn doubt_about(source: &str) -> Option<String> {
    lost_command(source).or_else(|| bare_percent(source))
}

fn lost_command(source: &str) -> Option<String> {
    let mut commands = ESCAPES.into_iter().flat_map(|(escaped, letter)| {
        source.split(escaped).skip(1).filter_map(move |after| {
            let rest = after.split(|it: char| !it.is_ascii_alphabetic()).next()?;
            // A line may well start with one letter, though `\ne` and `\nu` are commands.
            (rest.len() > usize::from(escaped == '\n')).then(|| format!("\\{letter}{rest}"))
        })
    });
    let is_undefined = |error: ratex_parser::ParseError| error.message.contains("Undefined");
    let command = commands.find(|command| !super::parse(command).is_err_and(is_undefined))?;
    Some(format!(
        "Rust has read the start of `{command}` as an escape; write the formula as a raw string, r\"…\""
    ))
}

fn bare_percent(source: &str) -> Option<String> {
    let is_after_a_digit = |pair: &[u8]| pair[0].is_ascii_digit() && pair[1] == b'%';
    (source.as_bytes().windows(2).any(is_after_a_digit))
        .then(|| r"in TeX a `%` hides the rest of its line; write `\%` for the sign".into())
}
