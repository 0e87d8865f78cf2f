//! A fit of times to a few terms, none of which can be negative.

const TERMS: usize = 3;

/// The value of each term, and the seconds that their weighted sum should give.
pub(crate) type Point = ([f64; TERMS], f64);

/// The weight of each term. It tries each set of terms, and one that is listed later must fit clearly
/// better to replace an earlier one.
pub(crate) fn non_negative(points: &[Point]) -> [f64; TERMS] {
    const SETS: [&[usize]; 5] = [&[0], &[1], &[0, 1], &[0, 2], &[0, 1, 2]];
    const CLEARLY_BETTER: f64 = 0.9;
    /// Of the seconds in all. A smaller error is that of the arithmetic.
    const NEGLIGIBLE: f64 = 1e-12;

    let negligible = NEGLIGIBLE * points.iter().map(|(_, seconds)| seconds).sum::<f64>();
    let mut best = ([0.0; TERMS], f64::INFINITY);
    for terms in SETS {
        let Some(weights) = solve(points, terms) else { continue };
        let error = squared_error(points, weights);
        if weights.iter().all(|&weight| weight >= 0.0)
            && error + negligible < CLEARLY_BETTER * best.1
        {
            best = (weights, error);
        }
    }
    best.0
}

/// A long run is off by more seconds than a short one, so each square is divided by its run's time.
fn squared_error(points: &[Point], weights: [f64; TERMS]) -> f64 {
    let square = |(values, seconds): &Point| {
        let fitted: f64 = values.iter().zip(weights).map(|(value, weight)| value * weight).sum();
        (fitted - seconds).powi(2) / seconds
    };
    points.iter().map(square).sum()
}

/// The normal equations for these terms, by Gauss and Jordan. `None` if the points cannot tell the terms apart.
fn solve(points: &[Point], terms: &[usize]) -> Option<[f64; TERMS]> {
    const LEAST_PIVOT_SHARE: f64 = 1e-9;

    let count = terms.len();
    // The last column is the right-hand side.
    let mut rows = vec![vec![0.0; count + 1]; count];
    for (values, seconds) in points {
        for (row, &term) in rows.iter_mut().zip(terms) {
            for (cell, &other) in row.iter_mut().zip(terms) {
                *cell += values[term] * values[other] / seconds;
            }
            row[count] += values[term];
        }
    }
    let diagonal: Vec<f64> = (0..count).map(|index| rows[index][index]).collect();
    for pivot in 0..count {
        let pivot_row = rows[pivot].clone();
        if pivot_row[pivot] <= LEAST_PIVOT_SHARE * diagonal[pivot] {
            return None;
        }
        for (_, row) in rows.iter_mut().enumerate().filter(|&(index, _)| index != pivot) {
            let factor = row[pivot] / pivot_row[pivot];
            row.iter_mut().zip(&pivot_row).for_each(|(cell, own)| *cell -= factor * own);
        }
    }
    let mut weights = [0.0; TERMS];
    for (index, &term) in terms.iter().enumerate() {
        weights[term] = rows[index][count] / rows[index][index];
    }
    Some(weights)
}
