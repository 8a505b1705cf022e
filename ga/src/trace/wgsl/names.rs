//! Turning any text into a name that WGSL accepts, and that means nothing else there.

use std::collections::HashSet;

/// WGSL's keywords and reserved words.
const RESERVED: &str = "\
    abstract active alias alignas alignof as asm asm_fragment async attribute auto await become break case \
    cast catch class co_await co_return co_yield coherent column_major common compile compile_fragment \
    concept const const_assert const_cast consteval constexpr constinit continue continuing crate debugger \
    decltype default delete demote demote_to_helper diagnostic discard do dynamic_cast else enable enum \
    explicit export extends extern external fallthrough false filter final finally fn for friend from \
    fxgroup get goto groupshared highp if impl implements import inline instanceof interface layout let \
    loop lowp macro macro_rules match mediump meta mod module move mut mutable namespace new nil noexcept \
    noinline nointerpolation non_coherent noncoherent noperspective NULL null nullptr of operator override \
    package packoffset partition pass patch pixelfragment precise precision premerge priv protected pub \
    public readonly ref regardless register reinterpret_cast require requires resource restrict return \
    Self self set shared sizeof smooth snorm static static_assert static_cast std struct subroutine super \
    switch target template this thread_local throw trait true try type typedef typeid typename typeof \
    union unless unorm unsafe unsized use using var varying virtual volatile wgsl where while with \
    writeonly yield";

/// The types, address spaces and mathematical functions that a declaration would hide.
const PREDECLARED: &str = "\
    abs acos acosh all any array arrayLength asin asinh atan atan2 atanh atomic bitcast bool ceil clamp \
    cos cosh cross degrees determinant distance dot exp exp2 f16 f32 floor fma fract frexp function i32 \
    inverseSqrt ldexp length log log2 max min mix modf normalize pow private ptr radians read read_write \
    reflect refract round sampler saturate select sign sin sinh smoothstep sqrt step storage tan tanh \
    transpose trunc u32 uniform workgroup write";

/// The names that are taken in one part of a shader.
#[derive(Clone, Debug)]
pub(super) struct Scope(HashSet<String>);

impl Scope {
    /// Inside a struct, whose members hide nothing.
    pub fn of_members() -> Self {
        Self(RESERVED.split(' ').map(String::from).collect())
    }

    /// At the top of a shader.
    pub fn of_module() -> Self {
        let mut scope = Self::of_members();
        scope.0.extend(PREDECLARED.split(' ').map(String::from));
        for size in 2..=4 {
            let matrices = (2..=4).map(|rows| format!("mat{size}x{rows}"));
            for stem in matrices.chain([format!("vec{size}")]) {
                scope.0.extend(["", "f", "h", "i", "u"].map(|scalar| format!("{stem}{scalar}")));
            }
        }
        scope
    }

    /// Takes the free name that is most like `wanted`. It holds only ASCII letters, digits and `_`.
    pub fn claim(&mut self, wanted: &str) -> String {
        let words = wanted.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut stem = words.collect::<Vec<_>>().join("_");
        if !stem.starts_with(|c: char| c.is_ascii_alphabetic()) {
            stem.insert(0, 'n');
        }
        let numbered = (2..).map(|count| format!("{stem}_{count}"));
        let mut candidates = std::iter::once(stem.clone()).chain(numbered);
        candidates.find(|name| self.0.insert(name.clone())).expect("there are numbers without end")
    }
}

/// `DualQuat` as `dual_quat`.
pub(super) fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    let mut after_small = false;
    for letter in name.chars() {
        if after_small && letter.is_ascii_uppercase() {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
        after_small = letter.is_ascii_lowercase();
    }
    snake
}
