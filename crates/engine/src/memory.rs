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
    #[cfg(target_os = "linux")]
    ask_for_huge_pages(items.spare_capacity_mut());
    Ok(items)
}

/// Touching a 30000² board for the first time, 4 KiB at a time, takes a tenth of a run of 200
/// generations. Most Linux systems give 2 MiB pages only to a program that asks.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn ask_for_huge_pages<T>(memory: &mut [T]) {
    use rustix::mm::{Advice, madvise};

    const HUGE_PAGE: usize = 2 << 20;

    let start: *mut u8 = memory.as_mut_ptr().cast();
    let to_first_page = start.addr().next_multiple_of(HUGE_PAGE) - start.addr();
    let pages = size_of_val(memory).saturating_sub(to_first_page) / HUGE_PAGE;
    if pages > 0 {
        let first_page = start.wrapping_add(to_first_page).cast();
        // SAFETY: the pages lie inside `memory`, and this advice changes none of their bytes.
        // A refusal costs only speed.
        let _ = unsafe { madvise(first_page, pages * HUGE_PAGE, Advice::LinuxHugepage) };
    }
}
