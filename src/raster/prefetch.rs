//! Asks for the start of a list that will soon be read. A band's lists are too short for the processor to foresee them.

#[cfg(not(target_arch = "x86_64"))]
pub fn prefetch<T>(_: &[T]) {}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
#[expect(unsafe_code, reason = "prefetching has no safe form")]
pub fn prefetch<T>(items: &[T]) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

    for offset in (0..size_of_val(items).min(1024)).step_by(64) {
        // SAFETY: SSE is part of x86-64, and a prefetch reads nothing.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().cast::<i8>().wrapping_add(offset)) };
    }
}
