//! Transforms as people type them.

use motorcade::notation::Product;
use motorcade::prelude::*;

fn parse(text: &str) -> Product {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn spacing_case_and_typeset_minus_signs_make_no_difference() {
    let clean = parse("translate(1,-2,3) scale(2)");
    for text in [
        " Translate ( 1 , -2 , +3. )\r\n\tSCALE(2e0) ",
        "translate(1,−2,3)*scale(2)",
        "translate(1,-2,3)scale(2)",
    ] {
        assert_eq!(parse(text), clean, "{text}");
    }
}

#[test]
fn the_rightmost_term_applies_first() {
    let matrix: Matrix<f64> = parse("rotate(0,0,5,450) translate(1,0,0) scale(2,1,1)").to().unwrap();
    approx::assert_abs_diff_eq!(matrix.transform_point(DVec3::X), DVec3::Y * 3.0, epsilon = 1e-15);
}

#[test]
fn a_mistake_is_marked_at_its_place() {
    let cases = [
        ("scale(2) rotat(0,0,1,90)", 9, "expected translate(x,y,z)"),
        ("translate(1,2;3)", 12, "expected a finite number"),
        ("translate(−1 2 3)", 13, "expected `,` or `)`"),
        ("scale(2", 7, "expected `,` or `)`"),
        ("scale 2", 6, "expected `(`"),
        ("scale(inf)", 6, "expected a finite number"),
        ("scale(1) rotate(0,0,0,90)", 9, "the axis is zero"),
        ("quat(0,0,0)", 0, "quat takes 4 numbers: x, y, z, w; it has 3"),
        ("matrix(1,0,0,5,0,1,0,0,0,0,1,0,0,0,0,1)", 0, "a matrix goes column by column"),
        ("scale(1e200) scale(1e200)", 13, "the product is too large"),
        ("", 0, "expected translate"),
    ];
    for (text, column, cause) in cases {
        let message = text.parse::<Product>().unwrap_err().to_string();
        assert!(
            message.starts_with(cause)
                && message.ends_with(&format!("\n  {text}\n  {}^", " ".repeat(column))),
            "{message}"
        );
    }
}

#[test]
fn a_long_product_of_similarities_is_a_similarity() {
    let full_turn: cga::Similarity<f64> = parse(&"rotate(1,2,3,0.36) ".repeat(1000)).to().unwrap();
    approx::assert_abs_diff_eq!(full_turn, cga::Similarity::identity(), epsilon = 1e-13);
}

#[test]
fn a_matrix_typed_to_seven_digits_is_a_rotation_in_f32_only() {
    let typed = parse("matrix(0.7071068,0.7071068,0,0, -0.7071068,0.7071068,0,0, 0,0,1,0, 0,0,0,1)");
    let turn = QuatTransform::from_axis_angle(Vec3::Z, 45_f32.to_radians());
    approx::assert_abs_diff_eq!(typed.to::<QuatTransform<f32>>().unwrap(), turn);
    assert!(typed.to::<QuatTransform<f64>>().is_err());
}
