//! Values written and read as the list of their coefficients.
//!
//! A `cfg` inside an exported macro would test the features of the crate that calls it, so the
//! macro itself has two definitions.

/// Implements `Serialize` and `Deserialize` for a [`Coefficients`](crate::Coefficients) type.
#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! serde_as_coefficients {
    ([$($generics:tt)*] $type:ty, $real:ty) => {
        const _: () = {
            use $crate::macro_support::serde_lists as lists;

            impl<$($generics)*> lists::Serialize for $type where $real: lists::Serialize {
                fn serialize<Out: lists::Serializer>(&self, out: Out) -> ::core::result::Result<Out::Ok, Out::Error> {
                    lists::serialize(self, out)
                }
            }

            impl<'de, $($generics)*> lists::Deserialize<'de> for $type where $real: lists::Deserialize<'de> {
                fn deserialize<In: lists::Deserializer<'de>>(input: In) -> ::core::result::Result<Self, In::Error> {
                    lists::deserialize(input)
                }
            }
        };
    };
}

/// Without the feature, there is nothing to implement.
#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! serde_as_coefficients {
    ($($type:tt)*) => {};
}

/// What the macro expands to.
#[cfg(feature = "serde")]
pub mod lists {
    use crate::scalar::coefficients::Coefficients;
    use serde::de::{Error, SeqAccess, Visitor};
    use serde::ser::SerializeTuple;
    use std::{fmt, marker::PhantomData};

    pub use serde::{Deserialize, Deserializer, Serialize, Serializer};

    /// Writes a tuple, which binary formats store with no length.
    pub fn serialize<T: Coefficients<Real: Serialize>, S: Serializer>(
        value: &T,
        out: S,
    ) -> Result<S::Ok, S::Error> {
        let mut tuple = out.serialize_tuple(T::COUNT)?;
        (0..T::COUNT).try_for_each(|index| tuple.serialize_element(&value.coefficient(index)))?;
        tuple.end()
    }

    /// Reads the coefficients as they were written, without normalising them.
    pub fn deserialize<'de, T: Coefficients<Real: Deserialize<'de>>, D: Deserializer<'de>>(
        input: D,
    ) -> Result<T, D::Error> {
        input.deserialize_tuple(T::COUNT, List(PhantomData))
    }

    struct List<T>(PhantomData<T>);

    impl<'de, T: Coefficients<Real: Deserialize<'de>>> Visitor<'de> for List<T> {
        type Value = T;

        fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
            let names: Vec<String> = (0..T::COUNT).map(T::coefficient_name).collect();
            write!(out, "the {} coefficients [{}]", T::COUNT, names.join(", "))
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<T, A::Error> {
            let next = |read| list.next_element()?.ok_or_else(|| Error::invalid_length(read, &self));
            let numbers = (0..T::COUNT).map(next).collect::<Result<Vec<T::Real>, _>>()?;
            Ok(T::from_slice(&numbers))
        }
    }
}
