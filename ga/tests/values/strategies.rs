//! The laws' own machinery: the cases reach every trap, and they repeat.

use motorcade_ga::laws::{self, Law, Mismatch, Sample, Settings, strategies};
use motorcade_ga::{Group, Matrix, Quaternion};
use proptest::prelude::*;
use proptest::{strategy::ValueTree, test_runner::TestRunner};

/// As many values as a law gets by default.
fn draw<S: Strategy>(strategy: S) -> Vec<S::Value> {
    let mut runner = TestRunner::deterministic();
    let cases = 0..Settings::default().cases;
    cases.map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

#[test]
fn a_default_run_meets_every_trap_several_times() {
    let samples = draw(strategies::sample(Group::AFFINE));
    let meets = |trap: &str, is: fn(&Sample) -> bool| {
        assert!(samples.iter().filter(|sample| is(sample)).count() >= 5, "too few of: {trap}");
    };
    meets("no turn", |s| s.turn.degrees == 0.0);
    meets("tiny turn", |s| 0.0 < s.turn.degrees && s.turn.degrees < 1e-6);
    meets("exact half turn", |s| s.parts().rotation.w == 0.0);
    meets("near half turn", |s| 179.999 < s.turn.degrees && s.turn.degrees < 180.0);
    meets("-q", |s| s.parts().rotation.w < 0.0);
    meets("mirror", |s| s.scale < 0.0);
    meets("huge scale", |s| s.scale.abs() == 1e4);
    meets("tiny scale", |s| s.scale.abs() == 1e-4);
    meets("no translation", |s| s.translation.length() == 0.0);
    meets("far translation", |s| s.translation.length() > 4096.0);
    meets("flattened", |s| s.stretch.element_product() == 0.0);
    meets("shear", |s| s.stretch.x != s.stretch.y && s.skew.degrees > 1.0);
}

#[test]
fn pairs_include_equal_and_opposite_quaternions() {
    let pairs = draw(strategies::pair(Group::ROTATION));
    let count = |is: fn(f64) -> bool| {
        let dot =
            |[a, b]: &[Sample; 2]| motorcade_ga::Coefficients::dot(a.parts().rotation, b.parts().rotation);
        pairs.iter().map(dot).filter(|&dot| is(dot)).count()
    };
    assert!(count(|dot| dot > 1.0 - 1e-15) >= 20);
    assert!(count(|dot| dot < -1.0 + 1e-15) >= 20);
    assert!(count(|dot| dot.abs() < 1e-15) >= 20);
}

#[test]
fn samples_stay_within_their_group() {
    for sample in draw(strategies::sample(Group::TRANSLATION)) {
        assert_eq!(sample, Sample { translation: sample.translation, ..Sample::IDENTITY });
    }
    assert!(draw(strategies::transform::<Quaternion>()).iter().any(|q| q.w == 0.0));
}

#[test]
fn the_seed_decides_the_cases() {
    let law = Law::new::<Matrix>("action", laws::action::<Matrix>);
    let share = |seed| law.check(Settings { seed, cases: 20 }).unwrap();
    assert_eq!(share(1), share(1));
    assert_ne!(share(1), share(2));
}

#[test]
fn nan_and_lists_of_different_lengths_fail_a_comparison() {
    let mismatch = |body| -> Mismatch {
        *Law::new::<Matrix>("law", body).check(Settings::default()).unwrap_err().mismatch
    };
    assert_eq!(mismatch(|trial| trial.numbers("", &[f64::NAN], &[0.0], &[f64::MAX])).got, "[NaN]");
    assert_eq!(mismatch(|trial| trial.numbers("", &[], &[0.0], &[1.0])).wanted, "1 of each");
}
