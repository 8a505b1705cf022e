//! Geometric products, written from the metric by `cargo run -p motorcade-generator`. Do not edit.

use super::{Motor, Rotor, Translator};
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
        e01: fused!(a.s * b.e01 + a.e01 * b.s),
        e02: fused!(a.s * b.e02 + a.e02 * b.s),
        e03: fused!(a.s * b.e03 + a.e03 * b.s),
    }
}

#[inline(always)]
pub(super) fn motor_times_motor<R: Real>(a: Motor<R>, b: Motor<R>) -> Motor<R> {
    Motor {
        s: fused!(-a.e23 * b.e23 - a.e31 * b.e31 - a.e12 * b.e12 + a.s * b.s),
        e23: fused!(a.s * b.e23 + a.e12 * b.e31 - a.e31 * b.e12 + a.e23 * b.s),
        e31: fused!(a.s * b.e31 + a.e23 * b.e12 - a.e12 * b.e23 + a.e31 * b.s),
        e12: fused!(a.s * b.e12 + a.e31 * b.e23 - a.e23 * b.e31 + a.e12 * b.s),
        e01: fused!(a.s * b.e01 + a.e12 * b.e02 - a.e31 * b.e03 - a.e23 * b.e0123 + a.e03 * b.e31 - a.e02 * b.e12 - a.e0123 * b.e23 + a.e01 * b.s),
        e02: fused!(a.s * b.e02 + a.e23 * b.e03 - a.e12 * b.e01 - a.e31 * b.e0123 + a.e01 * b.e12 - a.e03 * b.e23 - a.e0123 * b.e31 + a.e02 * b.s),
        e03: fused!(a.s * b.e03 + a.e31 * b.e01 - a.e23 * b.e02 - a.e12 * b.e0123 + a.e02 * b.e23 - a.e01 * b.e31 - a.e0123 * b.e12 + a.e03 * b.s),
        e0123: fused!(a.s * b.e0123 + a.e23 * b.e01 + a.e31 * b.e02 + a.e12 * b.e03 + a.e01 * b.e23 + a.e02 * b.e31 + a.e03 * b.e12 + a.e0123 * b.s),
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
            e01: fused!(a.e03 * b.e31 - a.e02 * b.e12 + a.e01 * b.s),
            e02: fused!(a.e01 * b.e12 - a.e03 * b.e23 + a.e02 * b.s),
            e03: fused!(a.e02 * b.e23 - a.e01 * b.e31 + a.e03 * b.s),
            e0123: fused!(a.e01 * b.e23 + a.e02 * b.e31 + a.e03 * b.e12),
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
            e01: fused!(a.e03 * b.e31 - a.e02 * b.e12 - a.e0123 * b.e23 + a.e01 * b.s),
            e02: fused!(a.e01 * b.e12 - a.e03 * b.e23 - a.e0123 * b.e31 + a.e02 * b.s),
            e03: fused!(a.e02 * b.e23 - a.e01 * b.e31 - a.e0123 * b.e12 + a.e03 * b.s),
            e0123: fused!(a.e01 * b.e23 + a.e02 * b.e31 + a.e03 * b.e12 + a.e0123 * b.s),
        }
    }
}
