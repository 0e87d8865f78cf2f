//! A band's packed rows, and their conversion to the kernel's layout by whichever thread is first.
//!
//! On a small board the leader has converted its own band before a new thread has even started. It
//! would then stand idle at the first meeting, so it converts the helpers' bands for them.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::primitives::poll_briefly;
use crate::Error;

pub(super) struct Share<'a, B>(Mutex<Rows<'a, B>>);

pub(super) struct Rows<'a, B> {
    pub(super) packed: &'a mut [u8],
    /// Set if the leader got here before the owner.
    pub(super) converted: Option<B>,
}

impl<'a, B> Share<'a, B> {
    pub(super) fn new(packed: &'a mut [u8]) -> Self {
        Self(Mutex::new(Rows { packed, converted: None }))
    }

    /// For the band's owner, who holds the rows until its work ends.
    pub(super) fn claim(&self, is_crowded: bool) -> MutexGuard<'_, Rows<'a, B>> {
        // A conversion that is under way ends sooner than a sleeping thread could be woken.
        poll_briefly(is_crowded, || self.0.try_lock().is_ok());
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// For the leader. It does nothing if the owner has arrived.
    pub(super) fn convert_if_unclaimed(
        &self,
        convert: impl FnOnce(&[u8]) -> Result<B, Error>,
    ) -> Result<(), Error> {
        if let Ok(mut rows) = self.0.try_lock() {
            rows.converted = Some(convert(rows.packed)?);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_leader_converts_only_what_the_owner_has_not_claimed() {
        let mut packed = [7];
        let share = Share::new(&mut packed);
        share.convert_if_unclaimed(|packed| Ok(packed[0] + 1)).unwrap();
        let rows = share.claim(false);
        share.convert_if_unclaimed(|_| panic!("the owner has these rows")).unwrap();
        assert_eq!(rows.converted, Some(8));
    }
}
