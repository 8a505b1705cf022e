//! Composing, interpolating and moving points, in batches and one at a time, beside nalgebra's dual quaternions.
//!
//! nalgebra's are rigid. `DualQuat` and `Motor` do the same work, and the five algebras also carry a scale.

mod support;

use glam::Vec3;
use motorcade::ga::batch::{self, Packed};
use motorcade::ga::simd::SimdLevel;
use motorcade::ga::{
    Coefficients, Dilated, DualQuat, Matrix, Parts, QuatTransform, Quaternion, Transform, Vector, cga, pga,
};
use nalgebra::{Point3, Translation3, UnitDualQuaternion, UnitQuaternion};
use std::hint::black_box;
use support::{Job, Table};

/// Two lists of transforms, and a place on the path between each pair.
struct Data {
    ends: [Vec<Parts>; 2],
    t: Vec<f32>,
}

impl Data {
    fn random(len: usize) -> Self {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut parts = || {
            let mut number = |_| 2.0 * rng.f32() - 1.0;
            let rotation = Quaternion::from_fn(&mut number).normalize();
            Parts { rotation, translation: Vector::from_fn(&mut number), scale: number(0).exp() }
        };
        let ends = [(); 2].map(|()| (0..len).map(|_| parts()).collect());
        Self { ends, t: (0..len).map(|_| rng.f32()).collect() }
    }

    fn ours<T: Transform<Real = f32>>(&self) -> [Vec<T>; 2] {
        self.ends.each_ref().map(|list| list.iter().copied().map(T::from_parts).collect())
    }

    fn nalgebra(&self) -> [Vec<UnitDualQuaternion<f32>>; 2] {
        let convert = |&Parts { rotation: q, translation: t, .. }: &Parts| {
            let rotation = UnitQuaternion::new_unchecked(nalgebra::Quaternion::new(q.w, q.x, q.y, q.z));
            UnitDualQuaternion::from_parts(Translation3::new(t.x, t.y, t.z), rotation)
        };
        self.ends.each_ref().map(|list| list.iter().map(convert).collect())
    }
}

#[derive(Clone, Copy)]
enum Work {
    ComposeSlices,
    ComposePacked,
    InterpolateSlices,
    InterpolatePacked,
    ComposeOne,
    MoveOnePoint,
}

/// A plain loop over pairs, which the compiler may vectorise.
fn each<A, B, C>(a: Vec<A>, b: Vec<B>, work: impl Fn(&A, &B) -> C) -> impl FnMut() {
    let mut out: Vec<C> = a.iter().zip(&b).map(|(a, b)| work(a, b)).collect();
    move || {
        for ((a, b), out) in black_box(&a[..]).iter().zip(&b[..]).zip(black_box(&mut out[..])) {
            *out = work(a, b);
        }
    }
}

/// The same loop, kept to one pair at a time.
fn one_by_one<A, B, C>(a: Vec<A>, b: Vec<B>, work: impl Fn(&A, &B) -> C) -> impl FnMut() {
    each(a, b, move |a, b| work(black_box(a), b))
}

fn nalgebra(work: Work, data: &Data) -> Box<dyn FnMut()> {
    let [a, b] = data.nalgebra();
    match work {
        Work::ComposeSlices | Work::ComposePacked => Box::new(each(a, b, |a, b| a * b)),
        Work::InterpolateSlices | Work::InterpolatePacked => {
            let b = b.into_iter().zip(data.t.clone()).collect();
            Box::new(each(a, b, |a, (b, t)| a.sclerp(b, *t)))
        }
        Work::ComposeOne => Box::new(one_by_one(a, b, |a, b| a * b)),
        Work::MoveOnePoint => {
            let points = data.t.iter().map(|&t| Point3::new(t, 1.0, 2.0)).collect();
            Box::new(one_by_one(a, points, |a, point| a.transform_point(point)))
        }
    }
}

fn ours<T: Transform<Real = f32> + 'static>(work: Work, data: &Data) -> Box<dyn FnMut()> {
    let ([a, b], t) = (data.ours::<T>(), data.t.clone());
    let mut out = a.clone();
    let packed = || (Packed::new(&a), Packed::new(&b), Packed::new(&a));
    match work {
        Work::ComposeSlices => Box::new(move || batch::compose(&a, &b, black_box(&mut out)).unwrap()),
        Work::ComposePacked => {
            let (a, b, mut out) = packed();
            Box::new(move || batch::compose(&a, &b, black_box(&mut out)).unwrap())
        }
        Work::InterpolateSlices => {
            Box::new(move || batch::interpolate(&a, &b, &t, black_box(&mut out)).unwrap())
        }
        Work::InterpolatePacked => {
            let ((a, b, mut out), t) = (packed(), Packed::new(&t));
            Box::new(move || batch::interpolate(&a, &b, &t, black_box(&mut out)).unwrap())
        }
        Work::ComposeOne => Box::new(one_by_one(a, b, |a, b| a.compose(*b))),
        Work::MoveOnePoint => {
            let points = t.iter().map(|&t| Vec3::new(t, 1.0, 2.0)).collect();
            Box::new(one_by_one(a, points, |a, point| a.transform_point(*point)))
        }
    }
}

fn contest(mut job: Job, work: Work, data: &Data) {
    job.time("nalgebra", || nalgebra(work, data));
    job.time("DualQuat", || ours::<DualQuat>(work, data));
    job.time("Motor", || ours::<pga::Motor>(work, data));
    job.time("matrix", || ours::<Matrix>(work, data));
    job.time("quat", || ours::<QuatTransform>(work, data));
    job.time("dualquat", || ours::<Dilated<DualQuat>>(work, data));
    job.time("pga", || ours::<Dilated<pga::Motor>>(work, data));
    job.time("cga", || ours::<cga::Similarity>(work, data));
}

fn main() {
    const BATCHES: &[usize] = &[16, 1024, 262_144];
    let jobs = [
        ("Compose packed", Work::ComposePacked, &[16, 256, 1024, 262_144][..]),
        ("Compose slices", Work::ComposeSlices, BATCHES),
        ("Interpolate packed", Work::InterpolatePacked, BATCHES),
        ("Interpolate slices", Work::InterpolateSlices, BATCHES),
        ("Compose one at a time", Work::ComposeOne, &[256]),
        ("Move one point at a time", Work::MoveOnePoint, &[256]),
    ];
    let mut table = Table::new();
    for (name, work, lengths) in jobs {
        for &len in lengths {
            contest(table.job(&format!("{name}, {len}"), len), work, &Data::random(len));
        }
    }
    println!("\nf32, {}", SimdLevel::best().name());
    table.print("value");
}
