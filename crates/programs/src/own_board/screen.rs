//! The lines that a terminal would show one after another, if it never cleared any.

use anstyle_parse::{DefaultCharAccumulator, Params, Parser, Perform};

use crate::text;

/// What stands for a blank on each of the eight background colours. Black is no colour.
pub(super) const BLOCKS: [char; 8] = [' ', '▓', '▒', '░', '▚', '▞', '▀', '█'];
const WHITE: usize = 7;

#[derive(Default)]
struct Screen {
    text: String,
    background: usize,
    is_reversed: bool,
}

impl Screen {
    fn set_colours(&mut self, codes: &[u16]) {
        let mut rest = codes;
        while let [code, following @ ..] = rest {
            rest = following;
            match code {
                0 => (self.background, self.is_reversed) = (0, false),
                7 | 27 => self.is_reversed = *code == 7,
                40..=47 | 100..=107 => self.background = usize::from(code % 10),
                49 => self.background = 0,
                // A colour follows: a number of the palette, or red, green and blue.
                38 | 48 => {
                    let length = if rest.first() == Some(&5) { 2 } else { 4 };
                    let (colour, after) = rest.split_at(length.min(rest.len()));
                    if *code == 48 {
                        let is_black = colour.iter().skip(1).all(|&part| part == 0);
                        self.background = if is_black { 0 } else { WHITE };
                    }
                    rest = after;
                }
                _ => {}
            }
        }
    }
}

impl Perform for Screen {
    fn print(&mut self, character: char) {
        match character {
            // It only chooses the emoji form of the character before it.
            '\u{FE0F}' => {}
            ' ' if self.is_reversed => self.text.push(BLOCKS[WHITE]),
            ' ' => self.text.push(BLOCKS[self.background]),
            _ => self.text.push(character),
        }
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            b'\n' | b'\x0C' => self.text.push('\n'),
            b'\t' => self.text.push('\t'),
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, parameters: &Params, _: &[u8], _: bool, action: u8) {
        match action {
            b'm' => self.set_colours(&parameters.iter().flatten().copied().collect::<Vec<_>>()),
            // These move the cursor to another line, or clear the screen.
            b'A' | b'B' | b'E' | b'F' | b'H' | b'J' | b'f' => self.text.push('\n'),
            _ => {}
        }
    }

    fn esc_dispatch(&mut self, _: &[u8], _: bool, action: u8) {
        if action == b'c' {
            self.text.push('\n');
        }
    }
}

/// A blank on a coloured background becomes a block, since some programs draw their cells so.
pub fn shown_text(bytes: &[u8]) -> String {
    let decoded = text::decode(bytes);
    let mut parser = Parser::<DefaultCharAccumulator>::new();
    let mut screen = Screen::default();
    decoded.bytes().for_each(|byte| parser.advance(&mut screen, byte));
    screen.text
}
