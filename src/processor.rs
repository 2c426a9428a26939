//! Work on many bits or bytes at once: in a word, or with vector instructions that are chosen at run
//! time and have scalar twins. All of the crate's `unsafe` is here: Rust has no safe way
//! to use what a processor turns out to have.

/// What one vector holds.
pub(crate) type Lanes = [u64; 4];

/// How many bytes are searched at once.
pub(crate) const WINDOW: usize = 32;

/// Works on each lane of a vector.
pub(crate) trait Processor: Copy {
    type Vector: Copy;

    fn load(self, lanes: &Lanes) -> Self::Vector;
    fn lanes(self, vector: Self::Vector) -> Lanes;
    fn spread(self, value: u64) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// All ones where `a` is the greater signed number.
    fn greater(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Whether they have a bit in common.
    fn overlap(self, a: Self::Vector, b: Self::Vector) -> bool;
    /// Finds the first byte that is one of two, or a line break or lower; `WINDOW` if none is.
    fn search(self, window: &[u8; WINDOW], wanted: [u8; 2]) -> usize;
    /// A bit for each byte with this value.
    fn places(self, window: &[u8; WINDOW], wanted: u8) -> u32;
}

/// Declares a function that runs the best copy of its body, which has a [`Processor`] by the given
/// name. Only what is inlined into the body gains by that.
macro_rules! for_each_processor {
    ($(#[$note:meta])* $reach:vis fn $name:ident($($argument:ident: $type:ty),* $(,)?) -> $result:ty =
        |$cpu:ident| $body:expr;) => {
        $(#[$note])*
        #[inline]
        $reach fn $name($($argument: $type),*) -> $result {
            #[cfg(target_arch = "x86_64")]
            if let Some(cpu) = $crate::processor::avx2::Avx2::detect() {
                #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
                fn wide($($argument: $type,)* $cpu: $crate::processor::avx2::Avx2) -> $result {
                    $body
                }
                // SAFETY: the function is safe code, and the processor has those features.
                #[expect(unsafe_code)]
                return unsafe { wide($($argument,)* cpu) };
            }
            #[inline(never)]
            fn portable($($argument: $type,)* $cpu: $crate::processor::Scalar) -> $result {
                $body
            }
            portable($($argument,)* $crate::processor::Scalar)
        }
    };
}
pub(crate) use for_each_processor;

/// The indices of a word's set bits, from the lowest.
#[inline]
pub(crate) fn indices(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        first
    })
}

/// A byte in each place of a word.
pub(crate) const fn repeated(byte: u8) -> u64 {
    u64::from_le_bytes([byte; 8])
}

/// Marks a word's first byte below a limit with its top bit. Later marks may be false.
#[inline(always)]
pub(crate) fn bytes_below(word: u64, limit: u8) -> u64 {
    word.wrapping_sub(repeated(limit)) & !word & repeated(0x80)
}

/// Likewise its first byte with a value.
#[inline(always)]
pub(crate) fn bytes_equal(word: u64, byte: u8) -> u64 {
    bytes_below(word ^ repeated(byte), 1)
}

/// Any processor.
#[derive(Clone, Copy)]
pub(crate) struct Scalar;

macro_rules! lane_by_lane {
    ($($name:ident: $each:expr,)*) => {$(
        #[inline(always)]
        fn $name(self, a: Lanes, b: Lanes) -> Lanes {
            let each: fn(u64, u64) -> u64 = $each;
            [each(a[0], b[0]), each(a[1], b[1]), each(a[2], b[2]), each(a[3], b[3])]
        }
    )*};
}

impl Processor for Scalar {
    type Vector = Lanes;

    lane_by_lane! {
        and: |a, b| a & b,
        or: |a, b| a | b,
        xor: |a, b| a ^ b,
        add: u64::wrapping_add,
        greater: |a, b| u64::from(a as i64 > b as i64).wrapping_neg(),
    }

    #[inline(always)]
    fn load(self, lanes: &Lanes) -> Lanes {
        *lanes
    }

    #[inline(always)]
    fn lanes(self, vector: Lanes) -> Lanes {
        vector
    }

    #[inline(always)]
    fn spread(self, value: u64) -> Lanes {
        [value; 4]
    }

    #[inline(always)]
    fn overlap(self, a: Lanes, b: Lanes) -> bool {
        let [a, b, c, d] = self.and(a, b);
        a | b | c | d != 0
    }

    #[inline(always)]
    fn search(self, window: &[u8; WINDOW], [one, other]: [u8; 2]) -> usize {
        for (index, word) in window.as_chunks().0.iter().enumerate() {
            let word = u64::from_le_bytes(*word);
            let marks =
                bytes_equal(word, one) | bytes_equal(word, other) | bytes_below(word, b'\r' + 1);
            if marks != 0 {
                return 8 * index + marks.trailing_zeros() as usize / 8;
            }
        }
        WINDOW
    }

    #[inline(always)]
    fn places(self, window: &[u8; WINDOW], wanted: u8) -> u32 {
        window.iter().rfold(0, |bits, byte| bits << 1 | u32::from(*byte == wanted))
    }
}

// SAFETY: an `Avx2` exists only where the processor has the instructions, and a vector is any 32 bytes.
#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code)]
pub(crate) mod avx2 {
    use std::arch::x86_64::{
        __m256i, _mm256_add_epi64, _mm256_and_si256, _mm256_cmpeq_epi8, _mm256_cmpgt_epi64,
        _mm256_min_epu8, _mm256_movemask_epi8, _mm256_or_si256, _mm256_set1_epi8,
        _mm256_set1_epi64x, _mm256_testz_si256, _mm256_xor_si256,
    };
    use std::mem::transmute;
    use std::sync::LazyLock;

    use super::{Lanes, Processor, WINDOW};

    /// Proof that the processor has AVX2, BMI1, BMI2 and POPCNT.
    #[derive(Clone, Copy)]
    pub(crate) struct Avx2(());

    impl Avx2 {
        #[inline]
        pub fn detect() -> Option<Self> {
            static IS_PRESENT: LazyLock<bool> = LazyLock::new(|| {
                is_x86_feature_detected!("avx2")
                    && is_x86_feature_detected!("bmi1")
                    && is_x86_feature_detected!("bmi2")
                    && is_x86_feature_detected!("popcnt")
            });
            IS_PRESENT.then_some(Self(()))
        }
    }

    macro_rules! by_instruction {
        ($($name:ident: $instruction:ident,)*) => {$(
            #[inline(always)]
            fn $name(self, a: __m256i, b: __m256i) -> __m256i {
                unsafe { $instruction(a, b) }
            }
        )*};
    }

    impl Processor for Avx2 {
        type Vector = __m256i;

        by_instruction! {
            and: _mm256_and_si256,
            or: _mm256_or_si256,
            xor: _mm256_xor_si256,
            add: _mm256_add_epi64,
            greater: _mm256_cmpgt_epi64,
        }

        #[inline(always)]
        fn load(self, lanes: &Lanes) -> __m256i {
            unsafe { transmute(*lanes) }
        }

        #[inline(always)]
        fn lanes(self, vector: __m256i) -> Lanes {
            unsafe { transmute(vector) }
        }

        #[inline(always)]
        fn spread(self, value: u64) -> __m256i {
            unsafe { _mm256_set1_epi64x(value as i64) }
        }

        #[inline(always)]
        fn overlap(self, a: __m256i, b: __m256i) -> bool {
            unsafe { _mm256_testz_si256(a, b) == 0 }
        }

        #[inline(always)]
        fn search(self, window: &[u8; WINDOW], [one, other]: [u8; 2]) -> usize {
            unsafe {
                let bytes: __m256i = transmute(*window);
                let one = _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(one as i8));
                let other = _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(other as i8));
                let capped = _mm256_min_epu8(bytes, _mm256_set1_epi8(b'\r' as i8));
                let marks = self.or(self.or(one, other), _mm256_cmpeq_epi8(bytes, capped));
                _mm256_movemask_epi8(marks).trailing_zeros() as usize
            }
        }

        #[inline(always)]
        fn places(self, window: &[u8; WINDOW], wanted: u8) -> u32 {
            unsafe {
                let bytes: __m256i = transmute(*window);
                _mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(wanted as i8)))
                    as u32
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    for_each_processor! {
        fn best_answers(window: &[u8; WINDOW]) -> (usize, u32) =
            |cpu| (cpu.search(window, *b"{}"), cpu.places(window, b'{'));
    }

    #[test]
    fn every_processor_finds_the_same_bytes() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let window: [u8; WINDOW] = std::array::from_fn(|_| rng.u8(..));
            let first = window.iter().position(|byte| *byte <= b'\r' || b"{}".contains(byte));
            let expected = (first.unwrap_or(WINDOW), Scalar.places(&window, b'{'));
            assert_eq!(best_answers(&window), expected, "{window:?}");
            assert_eq!(Scalar.search(&window, *b"{}"), expected.0, "{window:?}");
        }
    }
}
