//! The right final board, from the plain `bytes` kernel.

use lifebench_engine::{Board, Boundary, Engine, Kernel, Rule, Size};

use crate::{error::Result, stop::Stop};

/// The game that a program is held to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Game {
    pub rule: Rule,
    pub boundary: Boundary,
}

impl Game {
    pub fn engine(self) -> Engine {
        Engine::new().rule(self.rule).boundary(self.boundary)
    }

    pub fn evolve(self, start: &Board, generations: u64, stop: Stop) -> Result<Board> {
        const STRIP_CELLS: usize = 1 << 25;
        self.evolve_in_strips(
            start,
            generations,
            (STRIP_CELLS / start.size().columns()).max(1),
            stop,
        )
    }

    /// `bytes` takes two bytes a cell, and cannot be stopped while it fills them. So a large board
    /// goes through it a strip at a time, with enough rows round the strip to keep it right.
    fn evolve_in_strips(
        self,
        start: &Board,
        generations: u64,
        strip: usize,
        stop: Stop,
    ) -> Result<Board> {
        let (size, engine) = (start.size(), self.engine().kernel(Kernel::Bytes));
        let (mut board, mut left) = (start.clone(), generations);
        if size.rows() <= 2 * strip {
            engine.evolve_observed(&mut board, generations, |_| stop.flow())?;
            return Ok(board);
        }
        while left > 0 {
            let depth = left.min(strip.div_ceil(16) as u64) as usize;
            let mut next = Vec::new();
            for top in (0..size.rows()).step_by(strip) {
                let end = size.rows().min(top + strip);
                let (above, below) = match self.boundary {
                    Boundary::Torus => (depth, depth),
                    _ => (depth.min(top), depth.min(size.rows() - end)),
                };
                let rows = (top + size.rows() - above..end + size.rows() + below)
                    .map(|row| board.packed_row(row % size.rows()));
                let piece_size = Size::new(rows.len() as u64, size.columns() as u64)?;
                let mut piece =
                    Board::from_packed_rows(piece_size, rows.collect::<Vec<_>>().concat())?;
                engine.evolve_observed(&mut piece, depth as u64, |_| stop.flow())?;
                let bytes = (end - top) * size.row_bytes();
                next.try_reserve(bytes).map_err(|_| lifebench_engine::Error::OutOfMemory(bytes))?;
                (above..above + end - top)
                    .for_each(|row| next.extend_from_slice(piece.packed_row(row)));
            }
            (board, left) = (Board::from_packed_rows(size, next)?, left - depth as u64);
        }
        Ok(board)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strips_give_the_same_board_as_the_whole() {
        let start = Board::random("101x37".parse().unwrap(), 0.4, 1).unwrap();
        let stop = Stop::NEVER;
        for (boundary, rule) in
            [(Boundary::Dead, "B3/S23"), (Boundary::Torus, "B3/S23"), (Boundary::Dead, "B01/S3")]
        {
            let game = Game { boundary, rule: rule.parse().unwrap() };
            for strip in [1, 20, 50] {
                assert_eq!(
                    game.evolve_in_strips(&start, 9, strip, stop).unwrap(),
                    game.evolve(&start, 9, stop).unwrap()
                );
            }
        }
    }
}
