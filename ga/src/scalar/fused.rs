//! Sums of products that read as mathematics and run as multiply-adds.

/// A sum of products, evaluated left to right with [`Real::mul_add`](crate::Real::mul_add).
///
/// Rust never fuses `a * b + c` by itself. This keeps a formula looking like its mathematics while
/// lanes get one instruction, and one rounding, for each term. Each factor is a name or a field.
///
/// ```
/// let (a, b, c, d) = (2.0, 3.0, 4.0, 1.0);
/// assert_eq!(motorcade_ga::fused!(a * b - c * d), 2.0);
/// assert_eq!(motorcade_ga::fused!(d + a * b), 7.0);
/// ```
#[macro_export]
macro_rules! fused {
    // Gather each term's tokens, up to the next sign.
    (@ [$($sum:tt)*] [$($term:tt)*] + $($rest:tt)*) => {
        $crate::fused!(@ [$crate::fused!(@add [$($sum)*] $($term)*)] [] $($rest)*)
    };
    (@ [$($sum:tt)*] [$($term:tt)+] - $($rest:tt)*) => {
        $crate::fused!(@ [$crate::fused!(@add [$($sum)*] $($term)*)] [-] $($rest)*)
    };
    (@ [$($sum:tt)*] [$($term:tt)*] $a:ident . $b:ident * $c:ident . $d:ident $($rest:tt)*) => {
        $crate::fused!(@ [$($sum)*] [$($term)* $a.$b * $c.$d] $($rest)*)
    };
    (@ [$($sum:tt)*] [$($term:tt)*] $next:tt $($rest:tt)*) => {
        $crate::fused!(@ [$($sum)*] [$($term)* $next] $($rest)*)
    };
    (@ [$($sum:tt)*] [$($term:tt)*]) => { $crate::fused!(@add [$($sum)*] $($term)*) };
    // Add one term to the sum so far.
    (@add [] $first:expr) => { $first };
    (@add [$sum:expr] - $($a:ident).+ * $b:expr) => { $crate::Real::mul_add(-$($a).+, $b, $sum) };
    (@add [$sum:expr] $($a:ident).+ * $b:expr) => { $crate::Real::mul_add($($a).+, $b, $sum) };
    ($($formula:tt)+) => { $crate::fused!(@ [] [] $($formula)+) };
}
