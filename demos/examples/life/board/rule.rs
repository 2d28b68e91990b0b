use std::fmt;
use std::str::FromStr;

/// The numbers of live neighbours with which a dead cell is born and a live one survives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    /// Bit `n` stands for `n` neighbours.
    birth: u16,
    survival: u16,
}

impl Rule {
    /// B3/S23.
    pub const CONWAY: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    /// Whether a cell is alive in the next generation.
    pub fn next(self, alive: bool, neighbours: usize) -> bool {
        let counts = if alive { self.survival } else { self.birth };
        neighbours <= 8 && counts >> neighbours & 1 == 1
    }
}

/// Reads `B3/S23`, `S23/B3`, `B3S23`, `B234` or `S23` alone, the older `23/3` with survival first, and a few names.
impl FromStr for Rule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let compact = text.to_ascii_lowercase().replace(char::is_whitespace, "");
        let notation = match compact.as_str() {
            "life" | "conway" | "conway'slife" => "b3/s23",
            "highlife" => "b36/s23",
            "seeds" => "b2/s",
            "day&night" | "dayandnight" => "b3678/s34678",
            other => other,
        };
        let halves = |first: char, second: char| {
            let rest = notation.strip_prefix(first)?;
            let (left, right) = rest.split_once(second).unwrap_or((rest, ""));
            Some((counts(left.strip_suffix(['/', '_']).unwrap_or(left))?, counts(right)?))
        };
        let unlettered = || {
            let (left, right) = notation.split_once('/')?;
            Some((counts(left)?, counts(right)?))
        };
        let survival_first = halves('s', 'b').or_else(unlettered);
        match halves('b', 's').or(survival_first.map(|(survival, birth)| (birth, survival))) {
            Some((birth, survival)) => Ok(Self { birth, survival }),
            None if notation.matches('/').nth(1).is_some() => {
                Err("a rule in three parts is multi-state, and cells here are dead or alive".into())
            }
            None => Err("only two-state rules like B3/S23 work, with counts from 0 to 8".into()),
        }
    }
}

fn counts(digits: &str) -> Option<u16> {
    digits.chars().try_fold(0, |counts, digit| Some(counts | 1 << digit.to_digit(9)?))
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |alive| -> String {
            (0..=8).filter(|&count| self.next(alive, count)).map(|n| n.to_string()).collect()
        };
        write!(f, "B{}/S{}", digits(false), digits(true))
    }
}
