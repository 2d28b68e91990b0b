//! Dead keys put their accents on the next letter, by Unicode's canonical composition.

use unicode_normalization::UnicodeNormalization;
use xkeysym::{Keysym, key};

use super::layout::Stroke;

/// No letter has more accents.
const MOST_PENDING: usize = 3;
const STROKE: char = '\u{338}';
/// Unicode does not decompose these.
const STRUCK: (&str, &str) = ("bdDgGhHiIlLoOtTzZ", "ƀđĐǥǤħĦɨƗłŁøØŧŦƶƵ");

#[derive(Clone, Copy, PartialEq)]
struct Accent {
    combining: char,
    /// What the key types when it is pressed twice.
    alone: char,
}

impl Accent {
    fn of(symbol: Keysym) -> Option<Self> {
        let (combining, alone) = match symbol.raw() {
            key::dead_grave => ('\u{300}', '`'),
            key::dead_acute => ('\u{301}', '´'),
            key::dead_circumflex => ('\u{302}', '^'),
            key::dead_tilde => ('\u{303}', '~'),
            key::dead_macron => ('\u{304}', '¯'),
            key::dead_breve => ('\u{306}', '˘'),
            key::dead_abovedot => ('\u{307}', '˙'),
            key::dead_diaeresis => ('\u{308}', '¨'),
            key::dead_hook => ('\u{309}', '\u{309}'),
            key::dead_abovering => ('\u{30a}', '°'),
            key::dead_doubleacute => ('\u{30b}', '˝'),
            key::dead_caron => ('\u{30c}', 'ˇ'),
            key::dead_doublegrave => ('\u{30f}', '\u{30f}'),
            key::dead_invertedbreve => ('\u{311}', '\u{311}'),
            key::dead_abovecomma => ('\u{313}', '᾿'),
            key::dead_abovereversedcomma => ('\u{314}', '῾'),
            key::dead_horn => ('\u{31b}', '\u{31b}'),
            key::dead_belowdot => ('\u{323}', '\u{323}'),
            key::dead_belowdiaeresis => ('\u{324}', '\u{324}'),
            key::dead_belowring => ('\u{325}', '\u{325}'),
            key::dead_belowcomma => ('\u{326}', ','),
            key::dead_cedilla => ('\u{327}', '¸'),
            key::dead_ogonek => ('\u{328}', '˛'),
            key::dead_belowcircumflex => ('\u{32d}', '\u{32d}'),
            key::dead_belowbreve => ('\u{32e}', '\u{32e}'),
            key::dead_belowtilde => ('\u{330}', '\u{330}'),
            key::dead_belowmacron => ('\u{331}', '\u{331}'),
            key::dead_stroke => (STROKE, '/'),
            key::dead_iota => ('\u{345}', 'ͺ'),
            key::dead_voiced_sound => ('\u{3099}', '゛'),
            key::dead_semivoiced_sound => ('\u{309a}', '゜'),
            _ => return None,
        };
        Some(Self { combining, alone })
    }

    /// Layouts that make the quotes dead keys have no other way to type them.
    fn before_space(self) -> char {
        match self.alone {
            '´' => '\'',
            '¨' => '"',
            alone => alone,
        }
    }

    fn combining_on(self, letter: char) -> char {
        // X has one symbol for the tilde and the Greek perispomeni.
        let is_greek = matches!(letter, '\u{370}'..='\u{3ff}' | '\u{1f00}'..='\u{1fff}');
        if is_greek && self.alone == '~' { '\u{342}' } else { self.combining }
    }
}

#[derive(Default)]
pub(super) struct DeadKeys {
    pending: Vec<Accent>,
}

impl DeadKeys {
    /// The characters that a press completes. A key that types none, such as Backspace, drops the
    /// accents that wait.
    pub fn press(&mut self, stroke: Stroke) -> Vec<char> {
        if stroke.symbol.is_modifier_key() {
            return Vec::new();
        }
        let mut pending = std::mem::take(&mut self.pending);
        let apart = pending.iter().map(|accent| accent.alone);
        match (Accent::of(stroke.symbol), stroke.character()) {
            _ if stroke.is_shortcut() => Vec::new(),
            (Some(accent), _) if pending.contains(&accent) => apart.collect(),
            (Some(accent), _) if pending.len() == MOST_PENDING => {
                apart.chain([accent.alone]).collect()
            }
            (Some(accent), _) => {
                pending.push(accent);
                self.pending = pending;
                Vec::new()
            }
            (None, None) => Vec::new(),
            (None, Some(letter)) if pending.is_empty() => vec![letter],
            (None, Some(' ')) => pending.into_iter().map(Accent::before_space).collect(),
            (None, Some(letter)) => composed(letter, pending.iter().rev())
                .or_else(|| composed(letter, pending.iter()))
                .map_or_else(|| apart.chain([letter]).collect(), |whole| vec![whole]),
        }
    }
}

fn composed<'a>(letter: char, mut accents: impl Iterator<Item = &'a Accent>) -> Option<char> {
    accents.try_fold(letter, |letter, accent| {
        let mut struck = STRUCK.0.chars().zip(STRUCK.1.chars());
        let struck = struck.find(|&(plain, _)| plain == letter && accent.combining == STROKE);
        let mut letters = [letter, accent.combining_on(letter)].into_iter().nfc();
        let whole = letters.next().filter(|_| letters.next().is_none());
        whole.or(struck.map(|(_, struck)| struck))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(symbols: &[u32]) -> String {
        let mut dead_keys = DeadKeys::default();
        symbols.iter().flat_map(|&symbol| dead_keys.press(Stroke::new(symbol, 0))).collect()
    }

    #[test]
    fn accents_land_on_the_next_letter_or_stand_alone() {
        use key::*;
        for (symbols, text) in [
            (&[dead_acute, e, e][..], "ée"),
            (&[dead_diaeresis, Shift_L, U], "Ü"),
            (&[dead_acute, dead_circumflex, a], "ấ"),
            (&[dead_circumflex, dead_acute, a], "ấ"),
            (&[dead_belowdot, acircumflex], "ậ"),
            (&[dead_perispomeni, Greek_omega], "ῶ"),
            (&[dead_stroke, o, dead_stroke, L], "øŁ"),
            (&[dead_circumflex, space, dead_diaeresis, space], "^\""),
            (&[dead_acute, dead_acute, e], "´e"),
            (&[dead_circumflex, x], "^x"),
            (&[dead_grave, BackSpace, a, Return, Tab, Escape], "a"),
        ] {
            assert_eq!(typed(symbols), text);
        }
    }
}
