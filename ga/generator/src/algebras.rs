//! What to generate: each algebra's metric, types and products.

use crate::multivector::{Metric, Multivector};

/// An algebra, whose module in `motorcade-ga` has the same name.
pub struct Algebra {
    pub name: &'static str,
    pub metric: Metric,
    pub types: Vec<Type>,
    /// Each product's left and right types. Its result is the first type that holds it.
    pub products: &'static [(&'static str, &'static str)],
}

/// A struct in `motorcade-ga`.
pub struct Type {
    pub name: &'static str,
    pub fields: Vec<Field>,
}

/// A number in a struct, such as `e23` or `sum.e23`, and the element that it is the coefficient of.
pub struct Field {
    pub path: String,
    pub basis: Multivector,
}

/// One field for each blade, named after it. The scalar's field is `s`.
fn blades(metric: &Metric, names: &str) -> Vec<Field> {
    names
        .split(' ')
        .map(|name| Field { path: name.into(), basis: metric.blade(&name[1..]) })
        .collect()
}

pub fn all() -> [Algebra; 2] {
    [pga(), cga()]
}

fn pga() -> Algebra {
    let metric = Metric { vectors: "0123", dot: |a, b| if a == b && a != '0' { 1.0 } else { 0.0 } };
    let types = vec![
        Type { name: "Rotor", fields: blades(&metric, "s e23 e31 e12") },
        Type { name: "Translator", fields: blades(&metric, "s e01 e02 e03") },
        Type { name: "Motor", fields: blades(&metric, "s e23 e31 e12 e01 e02 e03 e0123") },
    ];
    let products = &[
        ("Rotor", "Rotor"),
        ("Translator", "Translator"),
        ("Motor", "Motor"),
        ("Translator", "Rotor"),
        ("Motor", "Rotor"),
    ];
    Algebra { name: "pga", metric, types, products }
}

fn cga() -> Algebra {
    let dot = |a, b| match (a, b) {
        ('o', 'i') | ('i', 'o') => -1.0,
        ('1'..='3', _) if a == b => 1.0,
        _ => 0.0,
    };
    let metric = Metric { vectors: "123oi", dot };

    // Versors that scale are stored on ½ (1 + eoi) and ½ (1 − eoi).
    let (mut dilator, mut similarity) = (vec![], vec![]);
    for (name, sign) in [("sum", 0.5), ("difference", -0.5)] {
        let basis =
            Multivector::default().plus(0.5, &metric.blade("")).plus(sign, &metric.blade("oi"));
        similarity.extend(blades(&metric, "s e23 e31 e12").into_iter().map(|field| Field {
            path: format!("{name}.{}", field.path),
            basis: metric.product(&field.basis, &basis),
        }));
        dilator.push(Field { path: name.into(), basis });
    }
    similarity.extend(blades(&metric, "e1i e2i e3i e123i"));

    let types = vec![
        Type { name: "Rotor", fields: blades(&metric, "s e23 e31 e12") },
        Type { name: "Translator", fields: blades(&metric, "s e1i e2i e3i") },
        Type { name: "Dilator", fields: dilator },
        Type { name: "Motor", fields: blades(&metric, "s e23 e31 e12 e1i e2i e3i e123i") },
        Type { name: "Similarity", fields: similarity },
    ];
    let products = &[
        ("Rotor", "Rotor"),
        ("Translator", "Translator"),
        ("Dilator", "Dilator"),
        ("Motor", "Motor"),
        ("Similarity", "Similarity"),
        ("Translator", "Rotor"),
        ("Motor", "Rotor"),
        ("Motor", "Dilator"),
    ];
    Algebra { name: "cga", metric, types, products }
}
