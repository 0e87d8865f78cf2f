//! Where the bands of a board may meet.

/// Whether an error at a border between bands could have reached `index`, however the rows are dealt out.
pub(crate) fn is_near_seam(index: usize, length: usize, threads: usize, reach: usize) -> bool {
    let (each, over) = (length / threads, length % threads);
    (1..threads).any(|band| {
        let rest_to_the_last = band * each;
        let rest_to_the_first = band * each + band.min(over);
        let rest_spread = band * length / threads;
        let rounded_up = band * length.div_ceil(threads);
        [rest_to_the_last, rest_to_the_first, rest_spread, rounded_up]
            .into_iter()
            .any(|seam| index + reach >= seam && index < seam + reach)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_deal_out_rows_has_its_seams() {
        let near = |length, threads, reach| -> Vec<usize> {
            (0..length).filter(|&row| is_near_seam(row, length, threads, reach)).collect()
        };
        assert!(near(12, 1, 3).is_empty());
        assert_eq!(near(12, 2, 2), [4, 5, 6, 7]);
        // The bands start at 6, 12, 18; at 7, 13, 19; at 6, 12, 18; or at 7, 14, 21.
        assert_eq!(near(25, 4, 1), [5, 6, 7, 11, 12, 13, 14, 17, 18, 19, 20, 21]);
    }
}
