//! Expands a formula into terms, and writes their sums.

use crate::algebras::{Algebra, Field, Type};
use crate::multivector::Multivector;

/// A field of `a`, or its product with a field of `b`, and the element that it multiplies.
pub struct Term {
    factors: String,
    value: Multivector,
    /// Where it goes in a sum.
    place: [usize; 3],
}

/// The terms of a linear function of `a`.
pub fn linear(a: &Type, function: impl Fn(&Multivector) -> Multivector) -> Vec<Term> {
    let term =
        |x: &Field| Term { factors: format!("a.{}", x.path), value: function(&x.basis), place: [0; 3] };
    a.fields.iter().map(term).collect()
}

/// The terms of a product of `a` and `b`.
pub fn bilinear(
    a: &Type,
    b: &Type,
    product: impl Fn(&Multivector, &Multivector) -> Multivector,
) -> Vec<Term> {
    let pairs = a.fields.iter().flat_map(|x| b.fields.iter().map(move |y| (x, y)));
    let term = |(x, y): (&Field, &Field)| Term {
        factors: format!("a.{} * b.{}", x.path, y.path),
        value: product(&x.basis, &y.basis),
        // When `b` is a small motion its scalar makes the large terms, and adding those last rounds least.
        place: [usize::from(y.path.rsplit('.').next() == Some("s")), kind(x), kind(y)],
    };
    pairs.map(term).collect()
}

/// Fields that a turn of the axes swaps, such as `e23`, `e31` and `e12`, are of one kind.
fn kind(field: &Field) -> usize {
    2 * field.path.len() + usize::from(field.path.contains('0') || field.path.ends_with('i'))
}

/// The first type that holds every term.
pub fn result<'a>(algebra: &'a Algebra, terms: &[Term]) -> &'a Type {
    algebra
        .types
        .iter()
        .find(|ty| terms.iter().all(|term| holds(ty, &term.value)))
        .expect("a type holds the result")
}

fn holds(ty: &Type, value: &Multivector) -> bool {
    let rest = ty
        .fields
        .iter()
        .fold(value.clone(), |rest, field| rest.plus(-value.component(&field.basis), &field.basis));
    rest == Multivector::default()
}

/// The lines of a result's struct literal. A path with a dot in it lies in a nested `Rotor`.
pub fn literal(result: &Type, terms: &[Term]) -> Vec<String> {
    let outer = |field: &Field| field.path.split('.').next().map(String::from);
    let mut lines = vec![format!("{} {{", result.name)];
    for group in result.fields.chunk_by(|a, b| outer(a) == outer(b)) {
        if result.name == "R" {
            lines.push(format!("    {}", sum(&group[0], terms)));
        } else if let Some((name, _)) = group[0].path.split_once('.') {
            lines.push(format!("    {name}: Rotor {{"));
            lines.extend(
                group.iter().map(|field| {
                    format!("        {}: {},", &field.path[name.len() + 1..], sum(field, terms))
                }),
            );
            lines.push("    },".into());
        } else {
            lines.push(format!("    {}: {},", group[0].path, sum(&group[0], terms)));
        }
    }
    lines.push("}".into());
    lines
}

/// The terms that land on one field, gathered by the size of their factor.
fn sum(field: &Field, terms: &[Term]) -> String {
    let mut groups = [(1.0, "", vec![]), (2.0, "twice", vec![]), (0.5, "half", vec![])];
    // In this order the sums for x, y and z have one shape, so a compiler can do all three at once.
    let mut terms: Vec<_> = terms.iter().collect();
    terms.sort_by_key(|term| (term.place, term.value.component(&field.basis) < 0.0));
    for term in terms {
        let factor = term.value.component(&field.basis);
        if factor != 0.0 {
            let group = groups.iter_mut().find(|group| group.0 == factor.abs());
            let (_, _, signed) = group.expect("a factor is 1, 2 or ½");
            signed.push(format!("{} {}", if factor > 0.0 { '+' } else { '-' }, term.factors));
        }
    }
    let sums: Vec<_> = groups
        .iter()
        .filter(|(_, _, signed)| !signed.is_empty())
        .map(|(_, function, signed)| match *function {
            "" => signed_sum(signed),
            _ => format!("{function}({})", signed_sum(signed)),
        })
        .collect();
    if sums.is_empty() { "zero(a)".into() } else { sums.join(" + ") }
}

fn signed_sum(signed: &[String]) -> String {
    let formula = signed.join(" ");
    let formula = formula.strip_prefix("+ ").map_or_else(|| formula.replacen("- ", "-", 1), String::from);
    if signed.len() > 1 && formula.contains('*') { format!("fused!({formula})") } else { formula }
}
