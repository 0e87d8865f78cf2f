use std::{fmt, str::FromStr};

use crate::Error;

/// A Life-like rule: the neighbour counts at which a dead cell is born, and a live one survives.
///
/// It parses from `B36/S23`, `S23/B36`, `B36S23` or the older `23/36`, in either case.
///
/// ```
/// use lifebench_engine::Rule;
///
/// let high_life: Rule = "23/36".parse()?;
/// assert_eq!(high_life.to_string(), "B36/S23");
/// assert!(high_life.next(false, 6) && !Rule::CONWAY.next(false, 6));
/// # Ok::<(), lifebench_engine::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rule {
    /// Bit `n` stands for `n` neighbours.
    birth: u16,
    survival: u16,
}

impl Rule {
    /// Conway's rule, `B3/S23`, and the default.
    pub const CONWAY: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    /// Whether a cell with so many live `neighbours` lives in the next generation.
    pub fn next(self, is_alive: bool, neighbours: u8) -> bool {
        let counts = if is_alive { self.survival } else { self.birth };
        neighbours <= 8 && counts >> neighbours & 1 == 1
    }

    fn parse(text: &str) -> Option<Self> {
        let counts = |digits: &str| {
            let mut digits = digits.trim_matches('/').chars();
            digits.try_fold(0_u16, |bits, digit| Some(bits | 1 << digit.to_digit(9)?))
        };
        let (birth, survival) = match text {
            "life" | "conway" | "conwaylife" | "conwayslife" => ("3", "23"),
            "highlife" => ("36", "23"),
            _ if text.matches('/').count() > 1 => return None,
            _ if text.starts_with('b') => text[1..].split_once('s')?,
            _ if text.starts_with('s') => text[1..].split_once('b').map(|(s, b)| (b, s))?,
            _ => text.split_once('/').map(|(s, b)| (b, s))?,
        };
        Some(Self { birth: counts(birth)?, survival: counts(survival)? })
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::CONWAY
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |is_alive: bool| -> String {
            (0..=8).filter(|&n| self.next(is_alive, n)).map(|n| char::from(b'0' + n)).collect()
        };
        f.pad(&format!("B{}/S{}", digits(false), digits(true)))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let plain = text.to_ascii_lowercase().replace([' ', '\t', '\'', '"'], "");
        Self::parse(&plain).ok_or_else(|| Error::Parse {
            text: text.to_owned(),
            expected: "a Life-like rule; write the counts for birth and survival, such as B36/S23",
        })
    }
}
