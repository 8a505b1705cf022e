//! The WGSL for one algebra: its traced formulas, and the glue between its type and plain numbers.

use super::layout::PARENT_BITS;
use crate::shaders::Wgsl;
use motorcade_ga::wgsl::{Function, Module, Traced};
use motorcade_ga::{Coefficients, Group, Matrix, Real, Transform, Vector};

/// Local transforms are stored coefficient by coefficient, in blocks of this many.
pub(super) const BLOCK: usize = 32;

#[derive(Clone, Debug)]
pub(super) struct Source {
    /// How many coefficients a transform has.
    pub count: usize,
    /// The identity, as a cell: see hierarchy.wgsl.
    pub identity: Vec<f32>,
    pub acts_on_vertices: bool,
    /// An affine algebra has none.
    place: Option<Wgsl>,
    /// The compute shader, but for what depends on the device and the scene.
    hierarchy: String,
}

impl Source {
    pub fn of<T: Transform<Real = f32>>() -> Self {
        // With an odd length, the same number of neighbouring cells lies in different memory banks.
        let cell = (T::COUNT.max(Matrix::<f32>::COUNT) + 1) | 1;
        let mut identity = vec![0.0; cell];
        T::identity().for_each_coefficient(|index, coefficient| identity[index] = coefficient);
        let place = (T::GROUP != Group::AFFINE).then(|| Wgsl(place::<T>(cell).into()));
        Self { count: T::COUNT, identity, acts_on_vertices: false, place, hierarchy: hierarchy::<T>(cell) }
    }

    /// What the vertex shader needs to apply a cell, or `None` if it is to read matrices.
    pub fn place(&self) -> Option<&Wgsl> {
        self.place.as_ref().filter(|_| self.acts_on_vertices)
    }

    /// The size of a cell, which is the most that any buffer needs for a node.
    pub fn cell_bytes(&self) -> usize {
        size_of_val(&self.identity[..])
    }

    /// The compute shader, for workgroups of `tile` lanes.
    pub fn hierarchy(&self, tile: usize, any_stretch: bool) -> String {
        let [packed, pack, unpack] = if any_stretch {
            ["Cell", "cell", "packed"]
        } else {
            ["Transform", "transform_in(cell)", "cell_of_transform(packed)"]
        };
        format!(
            "const TILE = {tile}u;
const ANY_STRETCH = {any_stretch};
alias Packed = {packed};
fn pack(cell: Cell) -> Packed {{ return {pack}; }}
fn unpack(packed: Packed) -> Cell {{ return {unpack}; }}
{}",
            self.hierarchy
        )
    }
}

fn hierarchy<T: Transform>(cell: usize) -> String {
    let mut module = Module::new();
    module.transform::<T>("Transform");
    module.function("matrix_compose", |f| f.parameter::<Matrix<Traced>>("a").compose(f.parameter("b")));
    [
        module.to_string(),
        format!("const COUNT = {}u;\nconst CELL = {cell}u;", T::COUNT),
        format!("const BLOCK = {BLOCK}u;\nconst PARENT_BITS = {PARENT_BITS}u;"),
        conversions("transform", "Transform", &module.members::<T>(), cell, false),
        conversions("matrix", "mat3x4f", &module.members::<Matrix>(), cell, true),
        loader::<T>("local_at", "Transform", "locals", BLOCK),
        include_str!("hierarchy.wgsl").into(),
    ]
    .join("\n")
}

/// It shares a shader with a user's material, so every name has `world` in it.
fn place<T: Transform>(cell: usize) -> String {
    let mut module = Module::new();
    module.structure::<T>("WorldTransform");
    let world = |f: &mut Function| f.parameter::<T::With<Traced>>("world");
    module.function("world_origin", |f| world(f).act_on_point(Vector::splat(f.constant(0.0))));
    module.function("world_direction", |f| world(f).act_on_direction(f.parameter("d")));
    module.function("world_handedness", |f| world(f).to_parts().scale.sign());
    [
        module.to_string(),
        format!("const WORLD_CELL = {cell}u;"),
        loader::<T>("world_transform_at", "WorldTransform", "worlds", 1),
        loader::<Matrix>("world_matrix_at", "mat3x4f", "worlds", 1),
        include_str!("place.wgsl").into(),
    ]
    .join("\n")
}

/// A function that reads a `T`, whose coefficients lie `stride` apart in `array`.
/// Written out, its loads are in flight together. In a loop each might wait for the last.
fn loader<T: Coefficients>(name: &str, kind: &str, array: &str, stride: usize) -> String {
    let loads = list(T::COUNT, |index| format!("{array}[first + {}]", index * stride));
    format!("fn {name}(first: u32) -> {kind} {{ return {kind}({loads}); }}")
}

/// `NAME_in(cell)` and `cell_of_NAME(value)`, for a type with these members.
fn conversions(name: &str, kind: &str, members: &[String], cell: usize, is_matrix: bool) -> String {
    let coefficients = list(members.len(), |index| format!("cell[{index}]"));
    let numbers = list(cell, |index| match members.get(index) {
        Some(member) => format!("value{member}"),
        None if is_matrix && index == cell - 1 => "1.0".into(),
        None => "0.0".into(),
    });
    format!(
        "fn {name}_in(cell: Cell) -> {kind} {{ return {kind}({coefficients}); }}
fn cell_of_{name}(value: {kind}) -> Cell {{ return Cell({numbers}); }}"
    )
}

fn list(len: usize, item: impl Fn(usize) -> String) -> String {
    (0..len).map(item).collect::<Vec<_>>().join(", ")
}
