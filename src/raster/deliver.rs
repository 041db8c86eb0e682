//! Copies a painted band to the frame.

use super::lanes::RGB;

#[inline(always)]
fn copy(painted: &[u32], pixels: &mut [u32]) {
    for (pixel, painted) in pixels.iter_mut().zip(painted) {
        *pixel = painted & RGB;
    }
}

#[cfg(not(target_arch = "x86_64"))]
pub fn deliver<'a>(rows: impl Iterator<Item = (&'a [u32], &'a mut [u32])>) {
    for (painted, pixels) in rows {
        copy(painted, pixels);
    }
}

/// Streaming stores neither fetch the frame's old pixels nor push the band out of the cache.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
#[expect(unsafe_code, reason = "streaming stores have no safe form")]
pub fn deliver<'a>(rows: impl Iterator<Item = (&'a [u32], &'a mut [u32])>) {
    use std::arch::x86_64::{__m128i, _mm_and_si128, _mm_loadu_si128, _mm_set1_epi32, _mm_sfence, _mm_stream_si128};

    for (painted, pixels) in rows {
        // SAFETY: any 16 bytes are a valid `__m128i`.
        let (head, middle, tail) = unsafe { pixels.align_to_mut::<__m128i>() };
        let (first, rest) = painted.split_at(head.len());
        copy(first, head);
        copy(&rest[4 * middle.len()..], tail);
        for (four, painted) in middle.iter_mut().zip(rest.as_chunks::<4>().0) {
            // SAFETY: SSE2 is part of x86-64, the load reads one whole chunk, and `four` is aligned.
            unsafe {
                let painted = _mm_loadu_si128(painted.as_ptr().cast());
                _mm_stream_si128(four, _mm_and_si128(painted, _mm_set1_epi32(RGB as i32)));
            }
        }
    }
    // SAFETY: SSE is part of x86-64. The fence ends the stores before anything else can read them.
    unsafe { _mm_sfence() }
}
