//! The number that writes down what is done to it.
//!
//! Each operation adds a step to a tape, unless its result is known already: a constant, or a step
//! that is on the tape. Signs ride outside the steps, so a b and −a b are one step.

use crate::scalar::Real;
use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::{Add, Div, Mul, Neg, Sub};
use std::sync::atomic::{AtomicU32, Ordering};

/// An `f32` in a shader. Running a formula on it, inside [`Module::function`](super::Module::function),
/// writes that formula in WGSL.
///
/// It means nothing outside the function that made it, and panics if used there.
///
/// ```
/// use motorcade_ga::wgsl::{Module, Traced};
/// use motorcade_ga::{Coefficients, Vector};
///
/// let mut module = Module::new();
/// module.function("along", |f| f.parameter::<Vector<Traced>>("a").dot(f.parameter("b")));
/// assert!(module.to_string().contains("return a.x * b.x + a.y * b.y + a.z * b.z;"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Traced {
    pub(super) negative: bool,
    pub(super) magnitude: Source,
}

/// A `bool` in a shader: the outcome of comparing [`Traced`] numbers.
///
/// ```
/// use motorcade_ga::{Real, wgsl::{Module, Traced}};
///
/// let mut module = Module::new();
/// module.function("lesser", |f| {
///     let (a, b): (Traced, Traced) = (f.parameter("a"), f.parameter("b"));
///     Traced::select(a.less_than(b), a, b)
/// });
/// assert!(module.to_string().contains("return select(b, a, a < b);"));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Condition(Traced);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Source {
    /// The bits of an `f32`.
    Constant(u32),
    Step {
        tape: u32,
        index: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Input {
        parameter: usize,
        coefficient: usize,
    },
    Sum([Traced; 2]),
    Product([Traced; 2]),
    Quotient([Traced; 2]),
    /// WGSL with `{}` for each operand.
    Call(&'static str, Vec<Traced>),
    /// An infinity or a NaN, by its bits. WGSL has no literal for those.
    NotFinite(u32),
}

impl Step {
    pub fn operands(&self) -> &[Traced] {
        match self {
            Self::Input { .. } | Self::NotFinite(_) => &[],
            Self::Sum(pair) | Self::Product(pair) | Self::Quotient(pair) => pair,
            Self::Call(_, operands) => operands,
        }
    }
}

/// The steps of one function, each after its operands.
pub(super) struct Tape {
    id: u32,
    pub steps: Vec<Step>,
    index_of: HashMap<Step, usize>,
}

thread_local! {
    static TAPE: RefCell<Option<Tape>> = const { RefCell::new(None) };
}

const STRAY: &str = "a traced number was used outside the function that made it";

impl Tape {
    /// Runs `formula`, and returns what it did to traced numbers on this thread.
    pub fn record<T>(formula: impl FnOnce() -> T) -> (T, Self) {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        let outer = TAPE.replace(Some(Self { id, steps: vec![], index_of: HashMap::new() }));
        let result = formula();
        (result, TAPE.replace(outer).expect("the tape was put there above"))
    }

    /// The step that computes `number`, unless it is a constant.
    pub fn index(&self, number: Traced) -> Option<usize> {
        let Source::Step { tape, index } = number.magnitude else { return None };
        assert!(tape == self.id, "{STRAY}");
        Some(index)
    }

    fn number(&self, index: usize) -> Traced {
        Traced { negative: false, magnitude: Source::Step { tape: self.id, index } }
    }
}

impl Traced {
    /// The result of `step`, if that is on the tape.
    fn find(step: Step) -> Option<Self> {
        TAPE.with_borrow(|tape| {
            let tape = tape.as_ref().expect(STRAY);
            tape.index_of.get(&step).map(|&index| tape.number(index))
        })
    }

    pub(super) fn of(step: Step) -> Self {
        TAPE.with_borrow_mut(|tape| {
            let tape = tape.as_mut().expect(STRAY);
            let index = *tape.index_of.entry(step).or_insert_with_key(|step| {
                tape.steps.push(step.clone());
                tape.steps.len() - 1
            });
            tape.number(index)
        })
    }

    pub(super) fn known(value: f32) -> Self {
        if !value.is_finite() {
            return Self::of(Step::NotFinite(value.to_bits()));
        }
        // A GPU may take a subnormal number for zero, and formulas use those to stay away from zero.
        let magnitude = if value.is_subnormal() { f32::MIN_POSITIVE } else { value.abs() };
        Self { negative: value < 0.0, magnitude: Source::Constant(magnitude.to_bits()) }
    }

    fn value(self) -> Option<f32> {
        let Source::Constant(bits) = self.magnitude else { return None };
        Some(if self.negative { -f32::from_bits(bits) } else { f32::from_bits(bits) })
    }

    fn unsigned(self) -> Self {
        Self { negative: false, ..self }
    }

    fn negated_if(self, negate: bool) -> Self {
        if negate { -self } else { self }
    }

    /// `fold` of a constant, and otherwise a call.
    fn apply(self, call: &'static str, fold: fn(f32) -> f32) -> Self {
        self.value().map_or_else(|| Self::of(Step::Call(call, vec![self])), |value| Self::known(fold(value)))
    }
}

impl Neg for Traced {
    type Output = Self;
    fn neg(self) -> Self {
        Self { negative: !self.negative && self.value() != Some(0.0), ..self }
    }
}

impl Add for Traced {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        let find = |a, b| Self::find(Step::Sum([a, b])).or_else(|| Self::find(Step::Sum([b, a])));
        match (self.value(), other.value()) {
            (Some(a), Some(b)) => Self::known(a + b),
            (Some(0.0), _) => other,
            (_, Some(0.0)) => self,
            _ if self == other => self * Self::known(2.0),
            _ => find(self, other)
                .or_else(|| find(-self, -other).map(Neg::neg))
                .unwrap_or_else(|| Self::of(Step::Sum([self, other]))),
        }
    }
}

impl Sub for Traced {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Traced {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let (a, b) = (self.unsigned(), other.unsigned());
        let product = match (a.value(), b.value()) {
            (Some(a), Some(b)) => Self::known(a * b),
            (Some(0.0), _) | (_, Some(1.0)) => a,
            (_, Some(0.0)) | (Some(1.0), _) => b,
            // A constant goes first, as in 2 x.
            (_, Some(_)) => Self::of(Step::Product([b, a])),
            _ => Self::find(Step::Product([b, a])).unwrap_or_else(|| Self::of(Step::Product([a, b]))),
        };
        product.negated_if(self.negative != other.negative)
    }
}

impl Div for Traced {
    type Output = Self;
    fn div(self, other: Self) -> Self {
        let (a, b) = (self.unsigned(), other.unsigned());
        let quotient = match (a.value(), b.value()) {
            (Some(a), Some(b)) => Self::known(a / b),
            (_, Some(1.0)) => a,
            _ => Self::of(Step::Quotient([a, b])),
        };
        quotient.negated_if(self.negative != other.negative)
    }
}

// Sines, exponentials and logarithms keep the trait's series. WGSL's own `sin` may be off by 2⁻¹¹.
impl Real for Traced {
    type Mask = Condition;
    const EPSILON: f64 = <f32 as Real>::EPSILON;

    fn constant(self, value: f64) -> Self {
        Self::known(value as f32)
    }

    fn sqrt(self) -> Self {
        self.apply("sqrt({})", f32::sqrt)
    }

    fn abs(self) -> Self {
        self.unsigned().apply("abs({})", f32::abs)
    }

    fn less_than(self, other: Self) -> Condition {
        Condition(match (self.value(), other.value()) {
            (Some(a), Some(b)) => Self::known((a < b).into()),
            _ => Self::of(Step::Call("{} < {}", vec![self, other])),
        })
    }

    fn select(Condition(condition): Condition, yes: Self, no: Self) -> Self {
        match condition.value() {
            Some(0.0) => no,
            None if yes != no => Self::of(Step::Call("select({}, {}, {})", vec![no, yes, condition])),
            _ => yes,
        }
    }

    // The sum so far goes on the left, so that a sum of products reads in its formula's order.
    fn mul_add(self, factor: Self, addend: Self) -> Self {
        addend + self * factor
    }

    fn max(self, other: Self) -> Self {
        match (self.value(), other.value()) {
            (Some(a), Some(b)) => Self::known(a.max(b)),
            _ => Self::of(Step::Call("max({}, {})", vec![self, other])),
        }
    }

    // A compiler that assumes finite numbers could drop a bound of `f32::MIN`, but not this one.
    fn rounded(self) -> Self {
        self.max(Self::known(-3e38))
    }

    fn round_ties_even(self) -> Self {
        self.apply("round({})", f32::round_ties_even)
    }

    fn power_of_two(self) -> Self {
        self.apply("ldexp(1.0f, i32({}))", Real::power_of_two)
    }

    fn mantissa_and_exponent(self) -> (Self, Self) {
        let half = self.apply("frexp({}).fract", |value| value.mantissa_and_exponent().0 / 2.0);
        let one_more = self.apply("f32(frexp({}).exp)", |value| value.mantissa_and_exponent().1 + 1.0);
        (half * Self::known(2.0), one_more - Self::known(1.0))
    }
}
