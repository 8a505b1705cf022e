//! From a Rust function to a kind of node.

use super::port_value::PortValue;
use super::value::{Kind, Value};
use std::fmt::Display;
use std::sync::Arc;

/// A function with its types erased. Its arguments are of the kinds that it asked for.
pub(super) type Run = Arc<dyn Fn(&[Value]) -> Result<Value, String> + Send + Sync>;

/// What a node does: a function of `N` inputs, up to six.
///
/// The function's types give the kinds of the ports. It may return a `Result`, and must depend on
/// nothing but its arguments, since it is not run again until they change.
///
/// ```
/// use motorcade_ecss::graph::{Graph, Operator};
///
/// fn bounce(time: f64, height: f64) -> f64 {
///     height * time.sin().abs()
/// }
///
/// let mut graph = Graph::new();
/// let height = graph.add(None, Operator::new("bounce", ["time", "height"], bounce), (graph.time(), 2.0))?;
/// assert_eq!(graph.get::<f64>(height)?, 0.0);
/// # Ok::<(), motorcade_ecss::graph::GraphError>(())
/// ```
#[derive(Clone)]
pub struct Operator<const N: usize> {
    pub(super) name: &'static str,
    pub(super) inputs: [(&'static str, Kind); N],
    pub(super) output: Kind,
    pub(super) run: Run,
}

impl<const N: usize> Operator<N> {
    /// Names a function and each of its inputs. It takes [`PortValue`]s, and returns one or a `Result` of one.
    pub fn new<Signature, F: Function<Signature, N>>(
        name: &'static str,
        inputs: [&'static str; N],
        function: F,
    ) -> Self {
        Self {
            name,
            inputs: std::array::from_fn(|index| (inputs[index], F::INPUTS[index])),
            output: F::OUTPUT,
            run: Arc::new(move |arguments| function.call(inputs, arguments)),
        }
    }
}

/// A function of `N` [`PortValue`]s, whose result is [`Returned`].
///
/// ```
/// # use motorcade_ecss::graph::{Function, Graph, GraphError, Operator};
/// fn unary<Signature>(name: &'static str, function: impl Function<Signature, 1>) -> Operator<1> {
///     Operator::new(name, ["x"], function)
/// }
/// let mut graph = Graph::new();
/// let root = graph.add(None, unary("root", f64::sqrt), (9.0,))?;
/// assert_eq!(graph.get::<f64>(root)?, 3.0);
/// # Ok::<(), GraphError>(())
/// ```
pub trait Function<Signature, const N: usize>: Send + Sync + 'static {
    #[doc(hidden)]
    const INPUTS: [Kind; N];
    #[doc(hidden)]
    const OUTPUT: Kind;
    #[doc(hidden)]
    fn call(&self, names: [&str; N], arguments: &[Value]) -> Result<Value, String>;
}

/// A [`PortValue`], or a `Result` of one.
///
/// ```
/// # use motorcade_ecss::graph::{Graph, GraphError, Operator};
/// let root = |x: f64| if x < 0.0 { Err("it is negative") } else { Ok(x.sqrt()) };
/// let mut graph = Graph::new();
/// let port = graph.add(None, Operator::new("root", ["x"], root), (-1.0,))?;
/// assert!(graph.get::<f64>(port).unwrap_err().to_string().contains("it is negative"));
/// # Ok::<(), GraphError>(())
/// ```
pub trait Returned {
    #[doc(hidden)]
    type Value: PortValue;
    #[doc(hidden)]
    fn into_result(self) -> Result<Self::Value, String>;
}

impl<T: PortValue> Returned for T {
    type Value = T;

    fn into_result(self) -> Result<T, String> {
        Ok(self)
    }
}

impl<T: PortValue, E: Display> Returned for Result<T, E> {
    type Value = T;

    fn into_result(self) -> Result<T, String> {
        self.map_err(|error| error.to_string())
    }
}

macro_rules! for_each_arity {
    ($implement:ident) => {
        $implement!(1: A 0);
        $implement!(2: A 0 B 1);
        $implement!(3: A 0 B 1 C 2);
        $implement!(4: A 0 B 1 C 2 D 3);
        $implement!(5: A 0 B 1 C 2 D 3 E 4);
        $implement!(6: A 0 B 1 C 2 D 3 E 4 F 5);
    };
}
pub(super) use for_each_arity;

macro_rules! functions {
    ($count:literal: $($Input:ident $index:tt)*) => {
        impl<Body, Out: Returned, $($Input: PortValue),*> Function<($($Input,)*), $count> for Body
        where
            Body: Fn($($Input),*) -> Out + Send + Sync + 'static,
        {
            const INPUTS: [Kind; $count] = [$($Input::KIND),*];
            const OUTPUT: Kind = Out::Value::KIND;

            fn call(&self, names: [&str; $count], arguments: &[Value]) -> Result<Value, String> {
                self($(take(names[$index], &arguments[$index])?),*).into_result().map(PortValue::into_value)
            }
        }
    };
}

for_each_arity!(functions);

/// The right kind may still not fit: a motor holds no scale, and a list's items have kinds of their own.
fn take<T: PortValue>(name: &str, argument: &Value) -> Result<T, String> {
    T::from_value(argument.clone()).map_err(|cause| format!("at its {name}, {cause}"))
}
