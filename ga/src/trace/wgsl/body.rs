//! From a tape to the lines of a function.
//!
//! A step that no result needs is dropped. One that is needed twice, or is long, gets a name.
//! The rest are written where they are used, so that a sum of products reads as one.

use super::names::Scope;
use super::traced::{Source, Step, Tape, Traced};

/// An operand with more characters than this gets a name.
const LONGEST_OPERAND: usize = 60;
/// A sum with this many terms gets a name before it grows further.
const MOST_TERMS: usize = 16;
/// A sum with more characters than this is cut into lines of [`TERMS_PER_LINE`].
const LONGEST_SUM: usize = 88;
const TERMS_PER_LINE: usize = 4;

/// One or more terms added together.
#[derive(Clone, Default)]
struct Expression(Vec<Term>);

#[derive(Clone)]
struct Term {
    negative: bool,
    text: String,
    /// It is a product or a quotient.
    compound: bool,
}

impl Expression {
    fn new(text: String, compound: bool) -> Self {
        Self(vec![Term { negative: false, text, compound }])
    }

    fn len(&self) -> usize {
        self.0.iter().map(|term| term.text.len() + " + ".len()).sum()
    }

    fn negated_if(mut self, negate: bool) -> Self {
        self.0.iter_mut().for_each(|term| term.negative ^= negate);
        self
    }

    /// As one term, in brackets if it has several.
    fn into_term(mut self) -> Term {
        match self.0.len() {
            1 => self.0.remove(0),
            _ => Term { negative: false, text: format!("({})", self.on_one_line()), compound: false },
        }
    }

    fn on_one_line(&self) -> String {
        self.in_lines_of(usize::MAX)
    }

    fn laid_out(&self) -> String {
        self.in_lines_of(if self.len() > LONGEST_SUM { TERMS_PER_LINE } else { usize::MAX })
    }

    fn in_lines_of(&self, terms: usize) -> String {
        let term = |(index, Term { negative, text, .. }): (usize, &Term)| {
            let sign = if *negative { "-" } else { "+" };
            match index {
                0 => format!("{}{text}", sign.trim_start_matches('+')),
                _ if index % terms == 0 => format!("\n        {sign} {text}"),
                _ => format!(" {sign} {text}"),
            }
        };
        self.0.iter().enumerate().map(term).collect()
    }
}

/// The `let` lines that `results` need, and an expression for each.
/// `input` writes a coefficient of a parameter, and `scope` holds the names that are taken.
pub(super) fn write(
    tape: &Tape,
    results: &[Traced],
    input: impl Fn(usize, usize) -> String,
    scope: &mut Scope,
) -> (Vec<String>, Vec<String>) {
    let mut body = Body { scope, written: vec![], lines: vec![] };
    for (step, uses) in tape.steps.iter().zip(count_uses(tape, results)) {
        let expression = match *step {
            _ if uses == 0 => Expression::default(),
            Step::Input { parameter, coefficient } => Expression::new(input(parameter, coefficient), false),
            _ => {
                let expression = body.compute(step);
                if uses > 1 { body.name(&expression) } else { expression }
            }
        };
        body.written.push(expression);
    }
    let results = results.iter().map(|&result| body.expression(result).laid_out()).collect();
    (body.lines, results)
}

/// How many times the results, and the steps that they need, use each step.
fn count_uses(tape: &Tape, results: &[Traced]) -> Vec<u32> {
    let mut uses = vec![0; tape.steps.len()];
    let count = |uses: &mut [u32], numbers: &[Traced]| {
        numbers.iter().filter_map(|&number| tape.index(number)).for_each(|index| uses[index] += 1);
    };
    count(&mut uses, results);
    for (index, step) in tape.steps.iter().enumerate().rev() {
        if uses[index] > 0 {
            count(&mut uses, step.operands());
        }
    }
    uses
}

struct Body<'a> {
    scope: &'a mut Scope,
    /// How to refer to each step so far.
    written: Vec<Expression>,
    lines: Vec<String>,
}

impl Body<'_> {
    /// Brackets keep the formula's order of operations, and so its rounding.
    fn compute(&mut self, step: &Step) -> Expression {
        match *step {
            Step::Sum([sum, addend]) => {
                let mut sum = self.expression(sum);
                if sum.0.len() >= MOST_TERMS {
                    sum = self.name(&sum);
                }
                let term = self.operand(addend.magnitude).into_term();
                sum.0.push(Term { negative: addend.negative, ..term });
                sum
            }
            Step::Product([a, b]) => self.infix(a, '*', b),
            Step::Quotient([a, b]) => self.infix(a, '/', b),
            Step::Call(call, ref operands) => {
                let text = operands.iter().fold(call.to_owned(), |call, operand| {
                    let operand = self.operand(operand.magnitude).negated_if(operand.negative);
                    call.replacen("{}", &operand.on_one_line(), 1)
                });
                Expression::new(text, false)
            }
            // A `let` hides the value from the compiler, which would refuse it.
            Step::NotFinite(bits) => {
                let bits = self.name(&Expression::new(format!("{bits:#x}u"), false));
                Expression::new(format!("bitcast<f32>({})", bits.on_one_line()), false)
            }
            Step::Input { .. } => unreachable!("an input is not computed"),
        }
    }

    fn infix(&mut self, left: Traced, operator: char, right: Traced) -> Expression {
        let [left, right] = [left, right].map(|factor| self.operand(factor.magnitude).into_term());
        let right = if right.compound { format!("({})", right.text) } else { right.text };
        Expression::new(format!("{} {operator} {right}", left.text), true)
    }

    fn operand(&mut self, magnitude: Source) -> Expression {
        let expression = self.expression(Traced { negative: false, magnitude });
        if expression.len() > LONGEST_OPERAND { self.name(&expression) } else { expression }
    }

    fn expression(&self, number: Traced) -> Expression {
        let unsigned = match number.magnitude {
            Source::Step { index, .. } => self.written[index].clone(),
            Source::Constant(bits) => Expression::new(literal(f32::from_bits(bits)), false),
        };
        unsigned.negated_if(number.negative)
    }

    fn name(&mut self, expression: &Expression) -> Expression {
        let name = self.scope.claim(&format!("t{}", self.lines.len()));
        self.lines.push(format!("let {name} = {};", expression.laid_out()));
        Expression::new(name, false)
    }
}

/// The shortest digits that give `value` back. Those of the largest `f32` lie just beyond it.
fn literal(value: f32) -> String {
    if value == f32::MAX { format!("{:?}", f64::from(value)) } else { format!("{value:?}") }
}
