//! What the screen shows, as lines of text.

use lifebench_engine::Board;

use super::Game;

const KEYS: [&str; 2] = [
    "space run/pause  n step  +/- speed  r new board  arrows pan  s save  q quit",
    "q quit  space run  n step  +/-  r new  s save",
];
/// The status above the board, and the message and the keys below it.
const TEXT_LINES: usize = 3;

#[derive(Default)]
pub struct View {
    pub width: usize,
    pub height: usize,
    top: usize,
    left: usize,
}

impl View {
    /// A board that fits gets two characters a cell. A larger one gets two cells a character.
    fn is_roomy(&self, board: &Board) -> bool {
        2 * board.size().columns() <= self.width && board.size().rows() + TEXT_LINES <= self.height
    }

    fn visible(&self, board: &Board) -> (usize, usize) {
        let rows = 2 * self.height.saturating_sub(TEXT_LINES);
        (rows.min(board.size().rows()), self.width.min(board.size().columns()))
    }

    pub fn centre(&mut self, board: &Board) {
        let (rows, columns) = self.visible(board);
        (self.top, self.left) =
            ((board.size().rows() - rows) / 2, (board.size().columns() - columns) / 2);
    }

    /// Moves by quarters of the window, and stays on the board.
    pub fn pan(&mut self, board: &Board, down: isize, right: isize) {
        let (rows, columns) = self.visible(board);
        let moved = |start: usize, quarters: isize, visible: usize, all: usize| {
            start.saturating_add_signed(quarters * visible.div_ceil(4) as isize).min(all - visible)
        };
        self.top = moved(self.top, down, rows, board.size().rows());
        self.left = moved(self.left, right, columns, board.size().columns());
    }

    /// Exactly `height` lines, none wider than the screen.
    pub fn lines(&self, game: &Game, state: &str, message: &str) -> Vec<String> {
        let (board, (rows, columns)) = (&game.board, self.visible(&game.board));
        let seed = game.seed.map(|seed| format!(", seed {seed}")).unwrap_or_default();
        let mut lines = vec![format!("{}, {state}{seed}", game.headline())];
        let is_alive = |row: usize, column: usize| board.get(self.top + row, self.left + column);
        if self.is_roomy(board) {
            let cell = |row, column| if is_alive(row, column) { "██" } else { " ·" };
            lines.extend(
                (0..rows)
                    .map(|row| (0..columns).map(|column| cell(row, column)).collect::<String>()),
            );
        } else {
            let cell = |row, column| {
                [' ', '▀', '▄', '█'][usize::from(is_alive(row, column))
                    + 2 * usize::from(is_alive(row + 1, column))]
            };
            lines.extend(
                (0..rows)
                    .step_by(2)
                    .map(|row| (0..columns).map(|column| cell(row, column)).collect::<String>()),
            );
        }
        lines.push(
            if message.is_empty()
                && (rows, columns) != (board.size().rows(), board.size().columns())
            {
                let (top, left) = (self.top, self.left);
                format!(
                    "Rows {} to {}, columns {} to {} of {}",
                    top + 1,
                    top + rows,
                    left + 1,
                    left + columns,
                    board.size()
                )
            } else {
                message.to_owned()
            },
        );
        lines.push(KEYS[usize::from(KEYS[0].len() > self.width)].to_owned());
        lines.resize(self.height, String::new());
        lines.iter().map(|line| line.chars().take(self.width).collect()).collect()
    }
}

#[cfg(test)]
mod tests {

    use super::*;

    fn game(size: &str) -> Game {
        Game::new(
            Board::from_fn(size.parse().unwrap(), |row, column| row == column).unwrap(),
            Default::default(),
        )
    }

    #[test]
    fn cells_are_square_and_panning_stops_at_the_edge() {
        let mut view = View { width: 6, height: 5, ..View::default() };
        assert_eq!(view.lines(&game("2x3"), "", "")[1..3], ["██ · ·", " ·██ ·"]);
        let large = game("100");
        view.pan(&large.board, 1000, 1000);
        assert_eq!(view.lines(&large, "", "")[1..4], ["  ▀▄  ", "    ▀▄", "Rows 9"]);
    }

    #[test]
    fn any_screen_size_is_filled_and_not_overrun() {
        let game = game("20x40");
        let mut view = View::default();
        for (width, height) in
            [0, 1, 3, 39, 80, 300].into_iter().flat_map(|w| [0, 1, 4, 23, 99].map(|h| (w, h)))
        {
            (view.width, view.height) = (width, height);
            view.pan(&game.board, 1, 1);
            let lines = view.lines(&game, "paused", "");
            assert!(
                lines.len() == height && lines.iter().all(|line| line.chars().count() <= width)
            );
        }
    }
}
