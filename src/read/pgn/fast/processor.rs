//! The two hottest loops, compiled once for any processor and once for those with AVX2 and BMI2.

use super::super::words::search_words;
use super::moves::Line;
use super::tags::{Found, TagReader};
use crate::games::chess::fast::QuietRun;

/// Declares functions that run the best copy of their body, which has a `Search` by the given name.
macro_rules! for_each_processor {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty = |$search:ident| $body:expr;)*) => {$(
        #[inline]
        pub(super) fn $name($($argument: $type),*) -> $result {
            #[cfg(target_arch = "x86_64")]
            if avx2::is_present() {
                #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
                fn wide($($argument: $type),*) -> $result {
                    let $search = |window: &_, wanted| avx2::search(window, wanted);
                    $body
                }
                // SAFETY: the function is safe code, and the processor has the features that it is
                // compiled for. Rust has no safe way to make such a call.
                #[expect(unsafe_code)]
                return unsafe { wide($($argument),*) };
            }
            #[inline(never)]
            fn portable($($argument: $type),*) -> $result {
                let $search = search_words;
                $body
            }
            portable($($argument),*)
        }
    )*};
}

for_each_processor! {
    fn sprint(text: &[u8], at: usize, line: &mut Line, run: &mut QuietRun) -> Option<usize> =
        |search| super::sprint::sprint(search, text, at, line, run);
    fn read_tags(reader: &mut TagReader, text: &[u8], at: usize, found: &mut Found) -> Option<usize> =
        |search| reader.read(search, text, at, found);
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{
        _mm256_cmpeq_epi8, _mm256_min_epu8, _mm256_movemask_epi8, _mm256_or_si256,
        _mm256_set1_epi8, _mm256_setr_epi64x,
    };
    use std::sync::LazyLock;

    use crate::read::pgn::words::WINDOW;

    pub fn is_present() -> bool {
        static IS_PRESENT: LazyLock<bool> = LazyLock::new(|| {
            is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("popcnt")
        });
        *IS_PRESENT
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn search(window: &[u8; WINDOW], [one, other]: [u8; 2]) -> usize {
        let word = |index: usize| i64::from_le_bytes(window.as_chunks().0[index]);
        let bytes = _mm256_setr_epi64x(word(0), word(1), word(2), word(3));
        let equal = |byte: u8| _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(byte as i8));
        let low = _mm256_cmpeq_epi8(bytes, _mm256_min_epu8(bytes, _mm256_set1_epi8(b'\r' as i8)));
        let marks = _mm256_or_si256(_mm256_or_si256(equal(one), equal(other)), low);
        _mm256_movemask_epi8(marks).trailing_zeros() as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::pgn::words::WINDOW;

    for_each_processor! {
        fn best_search(window: &[u8; WINDOW]) -> usize = |search| search(window, *b"{}");
    }

    #[test]
    fn both_searches_find_the_first_byte_that_counts() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let window: [u8; WINDOW] = std::array::from_fn(|_| rng.u8(..));
            let first = window.iter().position(|byte| *byte <= b'\r' || b"{}".contains(byte));
            let found = [best_search(&window), search_words(&window, *b"{}")];
            assert_eq!(found, [first.unwrap_or(WINDOW); 2], "{window:?}");
        }
    }
}
