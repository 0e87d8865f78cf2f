use crate::Error;

/// Like `vec![value; len]`, but a refused allocation is an error, not an abort.
pub(crate) fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>, Error> {
    let mut items = reserved(len)?;
    items.resize(len, value);
    Ok(items)
}

/// Like `Vec::with_capacity`, but a refused allocation is an error, not an abort.
fn reserved<T>(len: usize) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    items
        .try_reserve_exact(len)
        .map_err(|_| Error::OutOfMemory(len.saturating_mul(size_of::<T>())))?;
    Ok(items)
}
