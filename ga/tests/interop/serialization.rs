//! Values as lists of numbers.

use motorcade_ga::{
    Coefficients, Dilated, Matrix, Pivoted, Quaternion, Transform, Vector, cga, coefficients, interop, pga,
};

coefficients! {
    /// A type from outside the library.
    struct Particle<R> { position: Vector<R>, mass: R }
}

#[test]
fn values_are_written_as_their_coefficients_and_read_back() -> serde_json::Result<()> {
    let motor = Dilated { motion: pga::Motor::from_translation([2.0_f32, 0.0, 0.0]), scale: 3.0 };
    let text = serde_json::to_string(&motor)?;
    assert_eq!(text.replace("-0.0", "0.0"), "[1.0,0.0,0.0,0.0,-1.0,0.0,0.0,0.0,3.0]");
    assert_eq!(serde_json::from_str::<Dilated<pga::Motor>>(&text)?, motor);

    let all = (
        Matrix::from_fn(|index| index as f32 / 7.0),
        Pivoted::<cga::Similarity<f64>>::from_fn(|index| index as f64 / 7.0),
    );
    assert_eq!(serde_json::from_str::<(_, _)>(&serde_json::to_string(&all)?)?, all);
    Ok(())
}

#[test]
fn a_type_declared_elsewhere_is_serialised_too() -> serde_json::Result<()> {
    let particle: Particle = serde_json::from_str("[1, 2, 3, 4]")?;
    assert_eq!((particle.position, particle.mass), (Vector::new(1.0, 2.0, 3.0), 4.0));
    Ok(())
}

#[test]
fn a_wrong_list_is_an_error_that_names_the_coefficients() {
    let error = |text| serde_json::from_str::<Quaternion>(text).unwrap_err().to_string();
    assert!(error("[1, 0]").starts_with("invalid length 2, expected the 4 coefficients [1, i, j, k]"));
    assert!(error("{}").contains("expected the 4 coefficients"));
    assert!(error("[1, 0, 0, 0, 0]").starts_with("trailing"));
}

#[test]
fn slices_flatten_in_order_and_refuse_leftovers() {
    let vectors = [Vector::new(1.0, 2.0, 3.0), Vector::new(4.0, 5.0, 6.0)];
    let numbers = interop::flatten(&vectors);
    assert_eq!(numbers, [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    assert_eq!(interop::unflatten(&numbers), Some(vectors.to_vec()));
    assert_eq!(interop::unflatten::<Vector<f64>>(&numbers[..5]), None);
}
