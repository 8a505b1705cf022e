//! A twist as a bivector of PGA or CGA.

use super::{cga, pga};
use crate::scalar::Real;
use crate::transform::Twist;

impl<R: Real> Twist<R> {
    /// The bivector B of PGA with exp B = the motor: −½ `angular` on e23, e31 and e12, and −½ `linear`
    /// on e01, e02 and e03. PGA has no term for the scale.
    #[inline(always)]
    pub fn pga_bivector(self) -> pga::Line<R> {
        let half = self * self.log_scale.constant(-0.5);
        pga::Line::from_direction_moment(half.angular, half.linear)
    }

    /// The twist whose [`pga_bivector`](Self::pga_bivector) this is.
    #[inline(always)]
    pub fn from_pga_bivector(bivector: pga::Line<R>) -> Self {
        let (angular, linear) = (bivector.direction(), bivector.moment());
        Self { angular, linear, log_scale: angular.x.constant(0.0) } * angular.x.constant(-2.0)
    }

    /// The bivector B of CGA with exp B = the versor: as in PGA, with e1i for e01, plus ½ `log_scale` eoi.
    #[inline(always)]
    pub fn cga_bivector(self) -> cga::PointPair<R> {
        let pga::Line { e23, e31, e12, e01: e1i, e02: e2i, e03: e3i } = self.pga_bivector();
        let (zero, eoi) = (e23.constant(0.0), self.log_scale * e23.constant(0.5));
        cga::PointPair { eo1: zero, eo2: zero, eo3: zero, e23, e31, e12, eoi, e1i, e2i, e3i }
    }
}
