//! One kernel for a single number and for SIMD lanes.
//!
//! Code that is generic over [`Real`] does the same IEEE operations in the same order for every
//! width, which is why a batch gives the bits of single calls. Everything here is inlined, so that
//! it is compiled with the instruction set that the caller chose.

use core::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

use fearless_simd::{
    Select, Simd, SimdBase, SimdFloat, SimdMask, f64x2, f64x8, mask64x2, mask64x8,
};

/// Two AVX2 registers: the second hides the latency of the first one's square roots.
pub(crate) type Wide<S> = f64x8<S>;
pub(crate) const WIDTH: usize = 8;
/// The low and the high arc of one target.
pub(crate) type Pair<S> = f64x2<S>;

/// Runs `$work` with `$simd` as this CPU's instruction set, or without `std` the build's.
/// On x86 that is AVX2 or SSE2: each further set would add a copy of the kernels to compile.
macro_rules! with_simd {
    ($simd:ident => $work:expr) => {{
        let level = fearless_simd::Level::try_detect().unwrap_or(fearless_simd::Level::baseline());
        #[cfg(target_arch = "x86_64")]
        let result = match (level.as_avx2(), level.as_sse2()) {
            (Some($simd), _) => fearless_simd::Simd::vectorize($simd, #[inline(always)] || $work),
            (_, Some($simd)) => fearless_simd::Simd::vectorize($simd, #[inline(always)] || $work),
            // No answer from a kernel leaves the work to the general solver.
            _ => Default::default(),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(level, $simd => $work);
        result
    }};
}
pub(crate) use with_simd;

/// Like [`with_simd`], and with AVX-512 where there is that: for a kernel that is small enough to
/// compile once more.
macro_rules! with_widest_simd {
    ($simd:ident => $work:expr) => {{
        #[cfg(target_arch = "x86_64")]
        if let Some($simd) = fearless_simd::Level::try_detect().and_then(|level| level.as_avx512()) {
            return fearless_simd::Simd::vectorize($simd, #[inline(always)] || $work);
        }
        crate::lanes::with_simd!($simd => $work)
    }};
}
pub(crate) use with_widest_simd;

/// Like [`with_simd`] for work on a [`Pair`], with the instructions that every such CPU has. It is
/// too short to repay choosing wider ones.
macro_rules! with_baseline_simd {
    ($simd:ident => $work:expr) => {{
        let level = fearless_simd::Level::baseline();
        #[cfg(target_arch = "x86_64")]
        let result = match level.as_sse2() {
            Some($simd) => $work,
            None => Default::default(),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(level, $simd => $work);
        result
    }};
}
pub(crate) use with_baseline_simd;

pub(crate) trait Flags:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    fn any(self) -> bool;

    /// A mask of this kind with no lane set.
    #[inline(always)]
    fn none(self) -> Self {
        self & !self
    }
}

/// On a plain `f64`, write `Real::sqrt(x)` and `Real::floor(x)`: the methods need `std`.
pub(crate) trait Real:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    type Flags: Flags;

    /// `value` in every lane of a number of this kind.
    fn splat(self, value: f64) -> Self;
    fn sqrt(self) -> Self;
    fn abs(self) -> Self;
    fn floor(self) -> Self;
    fn below(self, other: Self) -> Self::Flags;
    fn at_most(self, other: Self) -> Self::Flags;
    fn select(flags: Self::Flags, yes: Self, no: Self) -> Self;
    /// Runs `work`, which is compiled once instead of into every caller for SIMD, and for
    /// WebAssembly, where every copy is downloaded.
    fn shared<R>(self, work: impl FnOnce() -> R) -> R;

    #[inline(always)]
    fn ceil(self) -> Self {
        -(-self).floor()
    }

    #[inline(always)]
    fn times(self, factor: f64) -> Self {
        self * self.splat(factor)
    }

    #[inline(always)]
    fn plus(self, term: f64) -> Self {
        self + self.splat(term)
    }

    /// Unlike the CPUs' own `min`, this treats NaN alike everywhere: it stays in `self`.
    #[inline(always)]
    fn min(self, most: Self) -> Self {
        Self::select(most.below(self), most, self)
    }

    #[inline(always)]
    fn max(self, least: Self) -> Self {
        Self::select(self.below(least), least, self)
    }
}

impl Flags for bool {
    #[inline(always)]
    fn any(self) -> bool {
        self
    }
}

macro_rules! scalar_real {
    ($float:ty, $sqrt:path, $floor:path) => {
        impl Real for $float {
            type Flags = bool;

            #[inline(always)]
            fn splat(self, value: f64) -> Self {
                value as $float
            }
            #[inline(always)]
            fn sqrt(self) -> Self {
                // Square roots are exactly rounded, so both give the same bits.
                #[cfg(feature = "std")]
                return <$float>::sqrt(self);
                #[cfg(not(feature = "std"))]
                return $sqrt(self);
            }
            #[inline(always)]
            fn abs(self) -> Self {
                <$float>::abs(self)
            }
            #[inline(always)]
            fn floor(self) -> Self {
                $floor(self)
            }
            #[inline(always)]
            fn below(self, other: Self) -> bool {
                self < other
            }
            #[inline(always)]
            fn at_most(self, other: Self) -> bool {
                self <= other
            }
            #[inline(always)]
            fn select(flags: bool, yes: Self, no: Self) -> Self {
                if flags { yes } else { no }
            }
            #[cfg_attr(target_arch = "wasm32", inline(never))]
            #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
            fn shared<R>(self, work: impl FnOnce() -> R) -> R {
                work()
            }
        }
    };
}

scalar_real!(f64, libm::sqrt, libm::floor);
scalar_real!(f32, libm::sqrtf, libm::floorf);

/// Lanes that can each look up a row of a table.
pub(crate) trait Gather: Real {
    /// The columns of the rows that `row` gives for each lane's number.
    fn gather<'a, const N: usize>(self, row: impl Fn(f64) -> &'a [f64; N]) -> [Self; N];
}

macro_rules! simd_real {
    ($float:ident, $mask:ident, $width:expr) => {
        impl<S: Simd> Flags for $mask<S> {
            #[inline(always)]
            fn any(self) -> bool {
                self.any_true()
            }
        }

        impl<S: Simd> Real for $float<S> {
            type Flags = $mask<S>;

            #[inline(always)]
            fn splat(self, value: f64) -> Self {
                SimdBase::splat(self.simd, value)
            }
            #[inline(always)]
            fn sqrt(self) -> Self {
                SimdFloat::sqrt(self)
            }
            #[inline(always)]
            fn abs(self) -> Self {
                SimdBase::abs(self)
            }
            #[inline(always)]
            fn floor(self) -> Self {
                SimdFloat::floor(self)
            }
            #[inline(always)]
            fn below(self, other: Self) -> Self::Flags {
                self.simd_lt(other)
            }
            #[inline(always)]
            fn at_most(self, other: Self) -> Self::Flags {
                self.simd_le(other)
            }
            #[inline(always)]
            fn select(flags: Self::Flags, yes: Self, no: Self) -> Self {
                flags.select(yes, no)
            }
            #[inline(always)]
            fn shared<R>(self, work: impl FnOnce() -> R) -> R {
                outlined(self.simd, work)
            }
        }

        impl<S: Simd> Gather for $float<S> {
            #[inline(always)]
            fn gather<'a, const N: usize>(self, row: impl Fn(f64) -> &'a [f64; N]) -> [Self; N] {
                let mut columns = [[0.0; $width]; N];
                for (lane, key) in self.to_array().into_iter().enumerate() {
                    for (column, value) in columns.iter_mut().zip(row(key)) {
                        column[lane] = *value;
                    }
                }
                let mut gathered = [self; N];
                for (lanes, column) in gathered.iter_mut().zip(&columns) {
                    *lanes = Self::from_slice(self.simd, column);
                }
                gathered
            }
        }
    };
}

simd_real!(f64x2, mask64x2, 2);
simd_real!(f64x8, mask64x8, WIDTH);

#[inline(never)]
fn outlined<S: Simd, R>(simd: S, work: impl FnOnce() -> R) -> R {
    simd.vectorize(work)
}
