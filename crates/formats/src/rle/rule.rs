//! Rule strings, such as `B3/S23:T40,20`.

use lifebench_engine::{Boundary, Rule, Size};

use crate::{error::excerpt, lines::whole_number, sketch::Point};

#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub(super) size: Size,
    pub(super) boundary: Boundary,
}

/// What a pattern file's rule says.
#[derive(Clone, Copy, Default)]
pub(crate) struct RuleLine {
    pub(crate) rule: Option<Rule>,
    pub(crate) grid: Option<Grid>,
    /// LifeHistory and its like mark cells with further states, of which the odd ones live.
    pub(super) has_marked_states: bool,
}

impl RuleLine {
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let (name, suffix) =
            text.split_once(':').map_or((text, None), |(name, suffix)| (name, Some(suffix)));
        let lower = name.trim().to_ascii_lowercase();
        let unmarked = ["history", "super"].iter().find_map(|end| lower.strip_suffix(end));
        let rule = unmarked.unwrap_or(&lower).parse().map_err(|_| {
            format!("the rule {} is not Life-like; only two-state rules such as B3/S23 or B36/S23 can be run", excerpt(name))
        })?;
        let grid = suffix.map(|suffix| grid(suffix.trim())).transpose()?.flatten();
        Ok(Self { rule: Some(rule), grid, has_marked_states: unmarked.is_some() })
    }
}

/// `None` if both sides are 0, which is Golly's endless plane.
fn grid(suffix: &str) -> Result<Option<Grid>, String> {
    let unsupported = |what: &str| {
        format!(
            "the topology :{} ({what}) is not supported; use :Pw,h (dead edge) or :Tw,h (torus)",
            excerpt(suffix)
        )
    };
    let boundary = match suffix.bytes().next().map(|letter| letter.to_ascii_uppercase()) {
        Some(b'P') => Boundary::Dead,
        Some(b'T') => Boundary::Torus,
        Some(b'K') => return Err(unsupported("a Klein bottle")),
        Some(b'C') => return Err(unsupported("a cross-surface")),
        Some(b'S') => return Err(unsupported("a sphere")),
        _ => return Err(unsupported("an unknown kind")),
    };
    let sides = &suffix[1..];
    if sides.contains(['+', '-', '*']) {
        return Err(unsupported("shifted or twisted edges"));
    }
    let (width, height) = sides.split_once(',').unwrap_or((sides, sides));
    match (whole_number(height), whole_number(width)) {
        (Some(0), Some(0)) => Ok(None),
        (Some(0), _) | (_, Some(0)) => Err(unsupported("an endless side")),
        (Some(rows), Some(columns)) => Ok(Some(Grid {
            size: Size::new(rows, columns).map_err(|error| error.to_string())?,
            boundary,
        })),
        _ => Err(unsupported("no width and height")),
    }
}

/// The top-left cell of a bounded grid, on Golly's plane.
pub(super) fn grid_corner(size: Size) -> Point {
    Point { row: -(size.rows() as i128 / 2), column: -(size.columns() as i128 / 2) }
}
