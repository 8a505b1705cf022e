//! The laws that meet and join do not depend on where one stands.
//!
//! They are for any representation but a matrix, so [`laws!`](crate::laws!) leaves them out.

use super::{Outcome, Sample, Subject, Tracked, Trial};
use crate::algebra::{cga, pga};
use crate::geometry::{Apply, Element};
use crate::scalar::{Coefficients, Float, Vector};
use crate::transform::{Group, Transform};

/// A rigid motion, and the makings of elements for it to move.
struct Figure<T: Subject> {
    motor: T,
    positions: [Vector<T::Real>; 3],
    /// Unit vectors, which are often equal or nearly so.
    directions: [Vector<T::Real>; 3],
    /// The greatest distance from the origin, before or after the motion.
    reach: f64,
    /// The error allowed in a product of numbers of size 1.
    tolerance: f64,
}

impl<T: Subject> Figure<T> {
    fn draw(trial: &mut Trial) -> Self {
        let [a, b, c] = [(); 3].map(|()| trial.sample(|sample| sample.within(Group::RIGID)));
        let positions = [trial.point(), b.translation, c.translation];
        let turned = |sample: Sample| sample.turn.quaternion().transform_direction([0.0, 0.6, 0.8]);
        let Tracked { value: motor, reference } = Tracked::<T>::from(a);
        let narrow = |v: Vector<f64>| v.map_coefficients(Float::from_f64);
        Self {
            motor,
            positions: positions.map(|position| narrow(position.into())),
            directions: [a, b, c].map(|sample| narrow(turned(sample).into())),
            reach: reference.reach + positions.iter().map(|p| p.length()).fold(0.0, f64::max),
            tolerance: reference.after(2.0).relative_tolerance(trial.epsilon()),
        }
    }

    /// Claims that moving `product` gives `of_moved`, the same product of the moved factors.
    ///
    /// Each coefficient is a power of length: `degree`, one more with e0 or i, and one less with o.
    fn commutes<X: Element<Real = T::Real>>(
        &self,
        trial: &mut Trial,
        claim: &str,
        degree: i32,
        [product, of_moved]: [X; 2],
    ) -> Outcome {
        let tolerance = |index| {
            let blade = X::coefficient_name(index);
            let power = i32::from(blade.contains(['0', 'i'])) - i32::from(blade.contains('o'));
            self.tolerance * self.reach.powi(degree + power)
        };
        let [got, wanted] = [self.motor.apply(product), of_moved]
            .map(|x| (0..X::COUNT).map(|index| x.coefficient(index).to_f64()).collect::<Vec<_>>());
        trial.numbers(claim, &got, &wanted, &(0..X::COUNT).map(tolerance).collect::<Vec<_>>())
    }
}

/// Checks each `degree: (x ^ y)` on a figure.
macro_rules! commute {
    ($trial:ident, $figure:ident, $algebra:literal: $($degree:literal: ($first:ident $($operator:tt $next:ident)+);)+) => {$(
        let claim = concat!("in ", $algebra, ", moving commutes with ", stringify!($first $($operator $next)+));
        let of_moved = $figure.motor.apply($first) $($operator $figure.motor.apply($next))+;
        $figure.commutes($trial, claim, $degree, [$first $($operator $next)+, of_moved])?;
    )+};
}

/// Moving the meet of some elements gives the meet of the moved elements, in PGA and in CGA.
///
/// ```
/// use motorcade_ga::{laws::{self, Law}, pga::Motor};
///
/// Law::new::<Motor>("meet_commutes", laws::meet_commutes::<Motor>).assert();
/// ```
pub fn meet_commutes<T: Subject>(trial: &mut Trial) -> Outcome {
    let figure = Figure::<T>::draw(trial);
    let ([p, q, r], [u, v, w]) = (figure.positions, figure.directions);
    let (floor, wall) = (pga::Plane::from_point_normal(p, u), pga::Plane::from_point_normal(q, v));
    let line = pga::Line::new(r, w);
    commute! { trial, figure, "PGA":
        0: (floor ^ wall);
        0: (floor ^ line);
    }

    let (floor, wall, line) = (cga::Plane::from(floor), cga::Plane::from(wall), cga::Line::from(line));
    let (ball, globe) = (cga::Sphere::new(p, q.max_abs()), cga::Sphere::new(q, r.max_abs()));
    let ring = cga::Circle::new(r, w, p.max_abs());
    commute! { trial, figure, "CGA":
        0: (floor & wall);
        0: (floor & line);
        1: (ball & wall);
        1: (ball & line);
        1: (ring & wall);
        2: (ball & globe);
        2: (ball & ring);
    }
    Ok(())
}

/// Moving the join of some points gives the join of the moved points, in PGA and in CGA.
pub fn join_commutes<T: Subject>(trial: &mut Trial) -> Outcome {
    let figure = Figure::<T>::draw(trial);
    let ([p, q, r], direction) = (figure.positions.map(pga::Point::new), figure.directions[1]);
    let direction = pga::Direction::new(direction);
    commute! { trial, figure, "PGA":
        0: (p & direction);
        1: (p & q);
        1: (p & q & direction);
        2: (p & q & r);
    }

    let flat = cga::FlatPoint::from(r);
    let [p, q, r] = figure.positions.map(cga::Point::new);
    let s = cga::Point::new(-figure.positions[0]);
    commute! { trial, figure, "CGA":
        1: (p ^ flat);
        2: (p ^ q);
        2: (p ^ q ^ flat);
        3: (p ^ q ^ r);
        4: (p ^ q ^ r ^ s);
    }
    Ok(())
}
