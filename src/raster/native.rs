//! The two instructions that the kernels want and the portable SIMD lacks.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{
    __m256i, _MM_HINT_T0, _mm_prefetch, _mm256_mulhi_epu16, _mm256_set1_epi16,
};

use fearless_simd::prelude::*;
use fearless_simd::{Level, u16x16};

use crate::color::Pixel;

/// The pixels in a cache line.
#[cfg(target_arch = "x86_64")]
const LINE: usize = 16;

/// Divides products of two bytes by 255, with correct rounding.
#[inline(always)]
pub(super) fn divide_by_255<S: Simd>(products: u16x16<S>) -> u16x16<S> {
    let rounded = products + 128;
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = products.simd.level().as_avx2() {
        fearless_simd::kernel!(
            #[inline(always)]
            fn divide(avx2: Avx2, values: __m256i) -> __m256i {
                _mm256_mulhi_epu16(values, _mm256_set1_epi16(257))
            }
        );
        let quotients = divide(avx2, bytemuck::cast(rounded.to_array()));
        return u16x16::load_array(products.simd, bytemuck::cast(quotients));
    }
    (rounded + (rounded >> 8)) >> 8
}

/// Asks for `count` pixels from `start` to be brought into the cache. They need not exist.
///
/// The processor does this itself along a row, but not from one short row to the next.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub(super) fn prefetch(level: Level, pixels: &[Pixel], start: usize, count: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = level.as_sse2() {
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(sse2: Sse2, pixel: *const Pixel) {
                _mm_prefetch::<_MM_HINT_T0>(pixel.cast());
            }
        );
        let first = pixels.as_ptr().wrapping_add(start);
        let mut offset = 0;
        while offset < count {
            fetch(sse2, first.wrapping_add(offset));
            offset += LINE;
        }
        fetch(sse2, first.wrapping_add(count).wrapping_sub(1));
    }
}
