//! Geometric products, written from the metric by `cargo run -p motorcade-generator`. Do not edit.

use super::{Dilator, Motor, Rotor, Similarity, Translator};
use crate::fused;
use crate::scalar::Real;
use std::ops::Mul;

#[inline(always)]
pub(super) fn rotor_times_rotor<R: Real>(a: Rotor<R>, b: Rotor<R>) -> Rotor<R> {
    Rotor {
        s: fused!(-a.e23 * b.e23 - a.e31 * b.e31 - a.e12 * b.e12 + a.s * b.s),
        e23: fused!(a.s * b.e23 + a.e12 * b.e31 - a.e31 * b.e12 + a.e23 * b.s),
        e31: fused!(a.s * b.e31 + a.e23 * b.e12 - a.e12 * b.e23 + a.e31 * b.s),
        e12: fused!(a.s * b.e12 + a.e31 * b.e23 - a.e23 * b.e31 + a.e12 * b.s),
    }
}

#[inline(always)]
pub(super) fn translator_times_translator<R: Real>(a: Translator<R>, b: Translator<R>) -> Translator<R> {
    Translator {
        s: a.s * b.s,
        e1i: fused!(a.s * b.e1i + a.e1i * b.s),
        e2i: fused!(a.s * b.e2i + a.e2i * b.s),
        e3i: fused!(a.s * b.e3i + a.e3i * b.s),
    }
}

#[inline(always)]
pub(super) fn dilator_times_dilator<R: Real>(a: Dilator<R>, b: Dilator<R>) -> Dilator<R> {
    Dilator {
        sum: a.sum * b.sum,
        difference: a.difference * b.difference,
    }
}

#[inline(always)]
pub(super) fn motor_times_motor<R: Real>(a: Motor<R>, b: Motor<R>) -> Motor<R> {
    Motor {
        s: fused!(-a.e23 * b.e23 - a.e31 * b.e31 - a.e12 * b.e12 + a.s * b.s),
        e23: fused!(a.s * b.e23 + a.e12 * b.e31 - a.e31 * b.e12 + a.e23 * b.s),
        e31: fused!(a.s * b.e31 + a.e23 * b.e12 - a.e12 * b.e23 + a.e31 * b.s),
        e12: fused!(a.s * b.e12 + a.e31 * b.e23 - a.e23 * b.e31 + a.e12 * b.s),
        e1i: fused!(a.s * b.e1i + a.e12 * b.e2i - a.e31 * b.e3i - a.e23 * b.e123i + a.e3i * b.e31 - a.e2i * b.e12 - a.e123i * b.e23 + a.e1i * b.s),
        e2i: fused!(a.s * b.e2i + a.e23 * b.e3i - a.e12 * b.e1i - a.e31 * b.e123i + a.e1i * b.e12 - a.e3i * b.e23 - a.e123i * b.e31 + a.e2i * b.s),
        e3i: fused!(a.s * b.e3i + a.e31 * b.e1i - a.e23 * b.e2i - a.e12 * b.e123i + a.e2i * b.e23 - a.e1i * b.e31 - a.e123i * b.e12 + a.e3i * b.s),
        e123i: fused!(a.s * b.e123i + a.e23 * b.e1i + a.e31 * b.e2i + a.e12 * b.e3i + a.e1i * b.e23 + a.e2i * b.e31 + a.e3i * b.e12 + a.e123i * b.s),
    }
}

#[inline(always)]
pub(super) fn similarity_times_similarity<R: Real>(a: Similarity<R>, b: Similarity<R>) -> Similarity<R> {
    Similarity {
        sum: Rotor {
            s: fused!(-a.sum.e23 * b.sum.e23 - a.sum.e31 * b.sum.e31 - a.sum.e12 * b.sum.e12 + a.sum.s * b.sum.s),
            e23: fused!(a.sum.s * b.sum.e23 + a.sum.e12 * b.sum.e31 - a.sum.e31 * b.sum.e12 + a.sum.e23 * b.sum.s),
            e31: fused!(a.sum.s * b.sum.e31 + a.sum.e23 * b.sum.e12 - a.sum.e12 * b.sum.e23 + a.sum.e31 * b.sum.s),
            e12: fused!(a.sum.s * b.sum.e12 + a.sum.e31 * b.sum.e23 - a.sum.e23 * b.sum.e31 + a.sum.e12 * b.sum.s),
        },
        difference: Rotor {
            s: fused!(-a.difference.e23 * b.difference.e23 - a.difference.e31 * b.difference.e31 - a.difference.e12 * b.difference.e12 + a.difference.s * b.difference.s),
            e23: fused!(a.difference.s * b.difference.e23 + a.difference.e12 * b.difference.e31 - a.difference.e31 * b.difference.e12 + a.difference.e23 * b.difference.s),
            e31: fused!(a.difference.s * b.difference.e31 + a.difference.e23 * b.difference.e12 - a.difference.e12 * b.difference.e23 + a.difference.e31 * b.difference.s),
            e12: fused!(a.difference.s * b.difference.e12 + a.difference.e31 * b.difference.e23 - a.difference.e23 * b.difference.e31 + a.difference.e12 * b.difference.s),
        },
        e1i: fused!(a.e3i * b.difference.e31 - a.e2i * b.difference.e12 + a.sum.s * b.e1i - a.e123i * b.difference.e23 + a.sum.e12 * b.e2i - a.sum.e31 * b.e3i - a.sum.e23 * b.e123i + a.e1i * b.difference.s),
        e2i: fused!(a.e1i * b.difference.e12 - a.e3i * b.difference.e23 + a.sum.s * b.e2i - a.e123i * b.difference.e31 + a.sum.e23 * b.e3i - a.sum.e12 * b.e1i - a.sum.e31 * b.e123i + a.e2i * b.difference.s),
        e3i: fused!(a.e2i * b.difference.e23 - a.e1i * b.difference.e31 + a.sum.s * b.e3i - a.e123i * b.difference.e12 + a.sum.e31 * b.e1i - a.sum.e23 * b.e2i - a.sum.e12 * b.e123i + a.e3i * b.difference.s),
        e123i: fused!(a.e1i * b.difference.e23 + a.e2i * b.difference.e31 + a.e3i * b.difference.e12 + a.sum.s * b.e123i + a.sum.e23 * b.e1i + a.sum.e31 * b.e2i + a.sum.e12 * b.e3i + a.e123i * b.difference.s),
    }
}

impl<R: Real> Mul<Rotor<R>> for Translator<R> {
    type Output = Motor<R>;

    #[inline(always)]
    fn mul(self, b: Rotor<R>) -> Motor<R> {
        let a = self;
        Motor {
            s: a.s * b.s,
            e23: a.s * b.e23,
            e31: a.s * b.e31,
            e12: a.s * b.e12,
            e1i: fused!(a.e3i * b.e31 - a.e2i * b.e12 + a.e1i * b.s),
            e2i: fused!(a.e1i * b.e12 - a.e3i * b.e23 + a.e2i * b.s),
            e3i: fused!(a.e2i * b.e23 - a.e1i * b.e31 + a.e3i * b.s),
            e123i: fused!(a.e1i * b.e23 + a.e2i * b.e31 + a.e3i * b.e12),
        }
    }
}

impl<R: Real> Mul<Rotor<R>> for Motor<R> {
    type Output = Motor<R>;

    #[inline(always)]
    fn mul(self, b: Rotor<R>) -> Motor<R> {
        let a = self;
        Motor {
            s: fused!(-a.e23 * b.e23 - a.e31 * b.e31 - a.e12 * b.e12 + a.s * b.s),
            e23: fused!(a.s * b.e23 + a.e12 * b.e31 - a.e31 * b.e12 + a.e23 * b.s),
            e31: fused!(a.s * b.e31 + a.e23 * b.e12 - a.e12 * b.e23 + a.e31 * b.s),
            e12: fused!(a.s * b.e12 + a.e31 * b.e23 - a.e23 * b.e31 + a.e12 * b.s),
            e1i: fused!(a.e3i * b.e31 - a.e2i * b.e12 - a.e123i * b.e23 + a.e1i * b.s),
            e2i: fused!(a.e1i * b.e12 - a.e3i * b.e23 - a.e123i * b.e31 + a.e2i * b.s),
            e3i: fused!(a.e2i * b.e23 - a.e1i * b.e31 - a.e123i * b.e12 + a.e3i * b.s),
            e123i: fused!(a.e1i * b.e23 + a.e2i * b.e31 + a.e3i * b.e12 + a.e123i * b.s),
        }
    }
}

impl<R: Real> Mul<Dilator<R>> for Motor<R> {
    type Output = Similarity<R>;

    #[inline(always)]
    fn mul(self, b: Dilator<R>) -> Similarity<R> {
        let a = self;
        Similarity {
            sum: Rotor {
                s: a.s * b.sum,
                e23: a.e23 * b.sum,
                e31: a.e31 * b.sum,
                e12: a.e12 * b.sum,
            },
            difference: Rotor {
                s: a.s * b.difference,
                e23: a.e23 * b.difference,
                e31: a.e31 * b.difference,
                e12: a.e12 * b.difference,
            },
            e1i: a.e1i * b.difference,
            e2i: a.e2i * b.difference,
            e3i: a.e3i * b.difference,
            e123i: a.e123i * b.difference,
        }
    }
}
