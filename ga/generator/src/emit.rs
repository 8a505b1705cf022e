//! Turns products into Rust.

use crate::algebras::{Algebra, Field, Type};
use crate::multivector::Multivector;

/// The product of one field of `a` with one of `b`.
struct Term {
    factors: String,
    value: Multivector,
}

/// The whole of an algebra's `generated.rs`.
pub fn file(algebra: &Algebra) -> String {
    let find = |name| {
        algebra.types.iter().find(|ty| ty.name == name).expect("a product names a listed type")
    };
    let mut names: Vec<_> = algebra.types.iter().map(|ty| ty.name).collect();
    names.sort();
    let header = format!(
        "//! Geometric products, written from the metric by `cargo run -p motorcade-generator`. Do not edit.\n\n\
         use super::{{{}}};\nuse crate::{{Real, fused}};\nuse std::ops::Mul;\n",
        names.join(", ")
    );
    algebra
        .products
        .iter()
        .fold(header, |code, &(a, b)| code + "\n" + &product(algebra, find(a), find(b)))
}

/// A type times itself is a function, which its `compose` calls. Any other product is an operator.
fn product(algebra: &Algebra, a: &Type, b: &Type) -> String {
    let mut pairs: Vec<_> =
        a.fields.iter().flat_map(|x| b.fields.iter().map(move |y| (x, y))).collect();
    // When `b` is a small motion its scalar makes the large terms, and adding those last rounds least.
    pairs.sort_by_key(|(_, y)| y.path.rsplit('.').next() == Some("s"));
    let terms: Vec<_> = pairs
        .iter()
        .map(|(x, y)| Term {
            factors: format!("a.{} * b.{}", x.path, y.path),
            value: algebra.metric.product(&x.basis, &y.basis),
        })
        .collect();
    let result = algebra
        .types
        .iter()
        .find(|ty| terms.iter().all(|term| holds(ty, &term.value)))
        .expect("a type holds the product");
    let (a, b, out) = (a.name, b.name, result.name);
    if a == b {
        let (name, body) = (a.to_lowercase(), literal(result, &terms, "    "));
        format!(
            "#[inline(always)]\npub(super) fn {name}_times_{name}<R: Real>(a: {a}<R>, b: {b}<R>) -> {out}<R> {{\n{body}}}\n"
        )
    } else {
        let body = literal(result, &terms, "        ");
        format!(
            "impl<R: Real> Mul<{b}<R>> for {a}<R> {{\n    type Output = {out}<R>;\n\n    #[inline(always)]\n    \
             fn mul(self, b: {b}<R>) -> {out}<R> {{\n        let a = self;\n{body}    }}\n}}\n"
        )
    }
}

fn holds(ty: &Type, value: &Multivector) -> bool {
    let rest = ty
        .fields
        .iter()
        .fold(value.clone(), |rest, field| rest.plus(-value.component(&field.basis), &field.basis));
    rest == Multivector::default()
}

/// The struct literal of a product. A path with a dot in it lies in a nested `Rotor`.
fn literal(result: &Type, terms: &[Term], indent: &str) -> String {
    let outer = |field: &Field| field.path.split('.').next().map(String::from);
    let mut lines = vec![format!("{} {{", result.name)];
    for group in result.fields.chunk_by(|a, b| outer(a) == outer(b)) {
        if let Some((name, _)) = group[0].path.split_once('.') {
            lines.push(format!("    {name}: Rotor {{"));
            lines.extend(group.iter().map(|field| {
                format!("        {}: {},", &field.path[name.len() + 1..], sum(field, terms))
            }));
            lines.push("    },".into());
        } else {
            lines.push(format!("    {}: {},", group[0].path, sum(&group[0], terms)));
        }
    }
    lines.push("}".into());
    lines.iter().map(|line| format!("{indent}{line}\n")).collect()
}

/// The terms that land on one field.
fn sum(field: &Field, terms: &[Term]) -> String {
    let signed: Vec<_> = terms
        .iter()
        .filter_map(|term| match term.value.component(&field.basis) {
            0.0 => None,
            1.0 => Some(format!("+ {}", term.factors)),
            -1.0 => Some(format!("- {}", term.factors)),
            other => panic!("{} appears {other} times in {}", term.factors, field.path),
        })
        .collect();
    let formula = signed.join(" ");
    let formula =
        formula.strip_prefix("+ ").map_or_else(|| formula.replacen("- ", "-", 1), String::from);
    if signed.len() == 1 { formula } else { format!("fused!({formula})") }
}
