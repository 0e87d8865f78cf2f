//! Scales a board to pixels.

use lifebench_engine::Board;

use crate::bits::live_columns;

const DARKEST: u8 = 15;
/// A small board is magnified by a whole factor, up to these bounds.
const LONGEST_MAGNIFIED_SIDE: usize = 640;
const LARGEST_CELL_PIXELS: usize = 16;

/// Red, green and blue for each shade, from white to black.
pub(super) fn palette() -> Vec<u8> {
    (0..=DARKEST).flat_map(|shade| [255 - shade * (255 / DARKEST); 3]).collect()
}

pub(super) struct Raster {
    pub(super) width: u16,
    pub(super) height: u16,
    pub(super) shades: Vec<u8>,
}

impl Raster {
    pub(super) fn of(board: &Board, longest_side: usize) -> Self {
        let (rows, columns) = (board.size().rows(), board.size().columns());
        let longest = rows.max(columns);
        if longest > longest_side {
            return Self::reduced(board, longest.div_ceil(longest_side));
        }
        let zoom = (LONGEST_MAGNIFIED_SIDE / longest).clamp(1, LARGEST_CELL_PIXELS);
        let (width, height) = (columns * zoom, rows * zoom);
        let shades = (0..height)
            .flat_map(|y| {
                (0..width).map(move |x| DARKEST * u8::from(board.get(y / zoom, x / zoom)))
            })
            .collect();
        Self { width: width as u16, height: height as u16, shades }
    }

    /// A pixel per square of `side` cells, darker the more of them live.
    fn reduced(board: &Board, side: usize) -> Self {
        let (rows, columns) = (board.size().rows(), board.size().columns());
        let (width, height) = (columns.div_ceil(side), rows.div_ceil(side));
        let mut shades = Vec::with_capacity(width * height);
        for top in (0..rows).step_by(side) {
            let band = top..rows.min(top + side);
            let mut live = vec![0u64; width];
            for column in band.clone().flat_map(|row| live_columns(board.packed_row(row))) {
                live[column / side] += 1;
            }
            shades.extend(live.iter().enumerate().map(|(x, &live)| {
                let share = live as f64 / (band.len() * side.min(columns - x * side)) as f64;
                // The root and the rounding up keep a settled board, about 3% alive, visible.
                (share.sqrt() * f64::from(DARKEST)).ceil() as u8
            }));
        }
        Self { width: width as u16, height: height as u16, shades }
    }
}
