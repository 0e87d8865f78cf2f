//! Finds the last board in a program's output. It is told the board's size and never its cells, so a
//! wrong program cannot be read as right.

mod grid;
mod pairs;

use lifebench_engine::{Board, Size};
use lifebench_formats::Reader;

use crate::{
    Profile,
    profile::{Layout, Verification},
    text, units,
};

const LIVE: &str = "1*#XxOo@+█■●•▓⬛◼▣";
const DEAD: &str = "0.-_·□○░⬜–◻";

#[derive(Debug, PartialEq)]
pub(crate) enum Miss {
    NoBoard(String),
    WrongShape(String),
}

pub(crate) fn find(bytes: &[u8], size: Size, profile: &Profile) -> Result<Board, Miss> {
    let output = &profile.output;
    // An output that names a huge board is refused before memory is reserved for it.
    let reader = Reader::new().most_cells(size.cells().saturating_mul(2).max(1 << 20));
    let as_file = |bytes: &[u8]| match reader.read(bytes) {
        Ok(loaded) if loaded.board.size() == size || profile.verify == Verification::Cropped => {
            Ok(loaded.board)
        }
        Ok(loaded) => Err(Miss::WrongShape(format!(
            "the board is {}, not {}",
            units::board(loaded.board.size()),
            units::board(size)
        ))),
        Err(cause) => Err(Miss::NoBoard(cause.to_string())),
    };
    match output.layout {
        Some(Layout::Rle) => return as_file(bytes),
        Some(Layout::Pgm) => return as_file(last_picture(bytes, size)),
        Some(Layout::Pairs) => {
            return pairs::find(
                &text::without_escapes(&String::from_utf8_lossy(bytes)),
                size,
                profile,
            );
        }
        Some(Layout::Grid) | None => {}
    }
    let is_digits = output.live.as_deref().is_none_or(|live| live == "1")
        && output.dead.as_deref().is_none_or(|dead| dead == "0");
    let whole = if output.live.is_none() && output.dead.is_none()
        || is_digits && bytes.first().is_some_and(u8::is_ascii_digit)
    {
        as_file(bytes)
    } else {
        Err(Miss::NoBoard(String::new()))
    };
    let as_whole_file = match whole {
        Ok(board) => return Ok(board),
        Err(miss) => miss,
    };

    let text = String::from_utf8_lossy(bytes);
    let text = text::without_escapes(&text);
    let lines: Vec<&str> = text.lines().collect();
    let sightings = alphabets(&text, profile)
        .into_iter()
        .filter_map(|(live, dead)| grid::last(&lines, size, &live, &dead));
    // Blank lines pass for a dead board, so that reading comes last. Else the latest board counts.
    let best = sightings
        .rev()
        .max_by_key(|sighting| (!sighting.is_only_blanks, sighting.end, sighting.board.is_ok()));
    match (best.map(|sighting| sighting.board), as_whole_file) {
        (Some(Ok(board)), _) => Ok(board),
        (_, miss @ Miss::WrongShape(_)) if profile.input.layout != Layout::Pairs => Err(miss),
        (Some(Err(cause)), _) => Err(Miss::WrongShape(cause)),
        (None, _)
            if output.layout.is_none()
                && profile.input.layout == Layout::Pairs
                && !bytes.is_empty() =>
        {
            pairs::find(&text, size, profile)
        }
        (None, Miss::NoBoard(cause) | Miss::WrongShape(cause)) => {
            let detail = if cause.is_empty() { cause } else { format!(" ({cause})") };
            Err(Miss::NoBoard(format!(
                "it has no {} of {}{detail}",
                units::count(size.rows(), "row"),
                units::count(size.columns(), "cell")
            )))
        }
    }
}

/// The pairs of live and dead to look for, the likeliest first. An empty dead one is a blank.
fn alphabets(text: &str, profile: &Profile) -> Vec<(String, String)> {
    let choices = |stated: &Option<String>, in_input: &str, known: &str| -> Vec<String> {
        let present = known.chars().filter(|&symbol| text.contains(symbol)).map(String::from);
        let guessed = || [in_input.trim().to_owned()].into_iter().chain(present).collect();
        stated.as_ref().map_or_else(guessed, |stated| vec![stated.trim().to_owned()])
    };
    let (input, output) = (&profile.input, &profile.output);
    let mut dead = choices(&output.dead, &input.dead, DEAD);
    dead.extend(output.dead.is_none().then(String::new));
    let mut pairs = Vec::new();
    for live in choices(&output.live, input.live(), LIVE) {
        for pair in dead.iter().map(|dead| (live.clone(), dead.clone())) {
            if !live.is_empty() && pair.0 != pair.1 && !pairs.contains(&pair) {
                pairs.push(pair);
            }
        }
    }
    pairs
}

/// The last PGM in some output, without the text round it.
fn last_picture(bytes: &[u8], size: Size) -> &[u8] {
    let is_start = |&at: &usize| matches!(bytes[at..], [b'P', b'2' | b'5', gap, ..] if gap.is_ascii_whitespace());
    let picture = &bytes[(0..bytes.len()).rfind(is_start).unwrap_or(0)..];
    // The header ends one blank after its fourth word.
    let (mut words, mut is_comment) = (0, false);
    let header = picture.windows(2).position(|pair| {
        is_comment = (is_comment || pair[0] == b'#') && pair[0] != b'\n';
        words += usize::from(
            !is_comment && !pair[0].is_ascii_whitespace() && pair[1].is_ascii_whitespace(),
        );
        words == 4
    });
    let end =
        header.map(|last| last + 2 + size.cells() as usize).filter(|_| picture.starts_with(b"P5"));
    let is_text_after = |&end: &usize| picture.get(end..).is_some_and(|rest| !rest.contains(&0));
    &picture[..end.filter(is_text_after).unwrap_or(picture.len())]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows_in(output: &[u8], keys: &str) -> Result<String, Miss> {
        let profile = Profile::parse(&format!("[output]\n{keys}")).unwrap();
        let board = find(output, "3x4".parse().unwrap(), &profile)?;
        Ok(board.to_string().replace('*', "1").replace('-', "0").trim().replace('\n', " "))
    }

    #[test]
    fn the_last_board_is_found_amid_anything() {
        for (output, keys) in [
            ("Final:\n1100\n0000\n0011\nTime: 0.1 s\nAlive: 4\n", ""),
            ("Generation 0\n1111\n1111\n1111\n\nGeneration 1\n1 1 0 0 \n0 0 0 0 \n0 0 1 1 \n", ""),
            ("1111\n1111\n1111\n1100\n0000\n0011\n", ""),
            ("0: 1100\n0: 0000\n\n1: 0011\n", ""),
            ("[rank 0] **..\n[rank 1] ....\n[rank 1] ..**\n", ""),
            ("┌────┐\n│\x1B[32m█\x1B[0m\x1B[32m█\x1B[0m  │\n│    │\n│  ██│\n└────┘\n", ""),
            ("+---------+\n| x x     |\n|         |\n|     x x |\n+---------+\n", ""),
            ("----\n**--\n----\n--**\n----\n", "live = '*'\ndead = '-'"),
            ("######\n#oo..#\n#....#\n#..oo#\n######\n", ""),
            ("Final:\nxx  \n    \n  xx\n\nDone\n", ""),
            ("Final:\nxx\n\n  xx\n", "dead = ' '"),
            ("████    \n        \n    ████\n", ""),
            ("AADD\nDDDD\nDDAA\n", "live = 'A'\ndead = 'D'"),
            ("Step 1\n2,0\nStep 2\n3 4\n0,0\n0,1\n2,2\n2,3\nAlive: 4\n", "layout = 'pairs'"),
            (
                "(1, 1) (2, 1) (3, 3) (4, 3)",
                "layout = 'pairs'\npair = '{column} {row}'\norigin = 1",
            ),
            ("Done\nP5\n4 3\n1\n\x01\x01\0\0\0\0\0\0\0\0\x01\x01Time: 3\n", "layout = 'pgm'"),
        ] {
            assert_eq!(
                rows_in(output.as_bytes(), keys).as_deref(),
                Ok("1100 0000 0011"),
                "{output}"
            );
        }
    }

    #[test]
    fn a_broken_last_board_is_not_replaced_by_an_earlier_one() {
        let output = b"Start\n1100\n0000\n0011\nEnd\n1100\n0000\n";
        assert!(
            matches!(rows_in(output, ""), Err(Miss::WrongShape(cause)) if cause.contains("2 rows"))
        );
        assert!(matches!(rows_in(b"0,0\n7,7\n", "layout = 'pairs'"), Err(Miss::WrongShape(_))));
    }

    #[test]
    fn a_huge_board_is_refused_by_its_size() {
        let Err(Miss::NoBoard(cause)) = rows_in(b"x = 65536, y = 65536\n!", "") else { panic!() };
        assert!(cause.contains("65536 by 65536"), "{cause}");
    }
}
