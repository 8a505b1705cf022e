//! What a scene keeps beside its components: a `tree`, the `locals` of its nodes, and the `system` that composes them.

pub(crate) mod locals;
pub(crate) mod stack;
pub(crate) mod system;
pub(crate) mod tree;
