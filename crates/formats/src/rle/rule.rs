//! Rule strings, such as `B3/S23:T40,20`.

use lifebench_engine::{Boundary, Size};

use crate::{error::excerpt, lines::whole_number};

#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub(super) size: Size,
    pub(super) boundary: Boundary,
}

/// The bounded grid that the rule names, if any.
pub(super) fn parse(rule: &str) -> Result<Option<Grid>, String> {
    match rule.split_once(':') {
        Some((name, suffix)) => require_conway(name).and_then(|()| grid(suffix.trim())).map(Some),
        None => require_conway(rule).map(|()| None),
    }
}

pub(crate) fn require_conway(name: &str) -> Result<(), String> {
    const SPELLINGS: [&str; 9] = [
        "b3/s23",
        "s23/b3",
        "b3s23",
        "s23b3",
        "23/3",
        "life",
        "conway",
        "conwaylife",
        "conwayslife",
    ];
    let plain = name.to_ascii_lowercase().replace([' ', '\t', '\'', '"'], "").replace("32", "23");
    if SPELLINGS.contains(&plain.as_str()) {
        Ok(())
    } else {
        Err(format!("the rule {} is not Conway's Life (B3/S23), the only one here", excerpt(name)))
    }
}

fn grid(suffix: &str) -> Result<Grid, String> {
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
        (Some(0), _) | (_, Some(0)) => Err(unsupported("an endless side")),
        (Some(rows), Some(columns)) => Ok(Grid {
            size: Size::new(rows, columns).map_err(|error| error.to_string())?,
            boundary,
        }),
        _ => Err(unsupported("no width and height")),
    }
}
