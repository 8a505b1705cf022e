"""Shows that the check for import cycles finds each way of writing one, and nothing else."""

import unittest

from cycles import faults

ROOT = "mod a; mod b; pub use a::A; pub use other::{Far, Near as Close}; pub use motorcade_ga as ga;"
A = "use crate::b::B; #[macro_export] macro_rules! made { () => { $crate::A } }"


def faults_with(name: str, source: str) -> list[str]:
    """The faults of a crate in which `a` imports `b`, and `b` has this file."""
    return faults({"lib.rs": ROOT, "a.rs": A, name: source})


class Cycles(unittest.TestCase):
    def test_a_cycle_is_found_however_it_is_written(self) -> None:
        for name, source in [
            ("b.rs", "use crate::a::A;"),
            ("b.rs", "use crate::{b::{X, Y}, a::A};"),
            ("b.rs", "fn f<'x>(_: &'x str) { let _ = ('{', \"//\", crate::a::A); }"),
            ("b.rs", "use crate::made;"),
            ("b.rs", "mod inner { use super::super::a::A; }"),
            ("b/mod.rs", "use super::a::A;"),
            ("b/deep.rs", "use super::super::a::A;"),
        ]:
            with self.subTest(source):
                (fault,) = faults_with(name, source)
                self.assertIn("a.rs imports b", fault)
                self.assertIn(f"{name} imports a", fault)

    def test_a_longer_cycle_is_found(self) -> None:
        files = {
            "a.rs": "use crate::b;",
            "b.rs": "use crate::c;",
            "c.rs": "use crate::a;",
        }
        self.assertEqual(faults(files), ["a cycle: a.rs imports b, b.rs imports c, c.rs imports a"])

    def test_a_name_from_the_root_is_refused(self) -> None:
        for source in [
            "use crate::A;",
            "use super::A;",
            "use crate::{Far, A};",
            "use crate::*;",
        ]:
            with self.subTest(source):
                (fault,) = faults_with("b.rs", source)
                self.assertIn("from the root", fault)

    def test_what_hides_no_cycle_passes(self) -> None:
        for name, source in [
            ("b.rs", "use crate::{Close, Far, ga::Motor}; pub(crate) struct B;"),
            ("b.rs", '/// [`A`](crate::a::A)\nconst B: &str = r#"" crate::a"#;'),
            ("b.rs", "#[cfg(test)] mod tests { use crate::a::A; }"),
            ("b.rs", "mod inner { use super::a; }"),
            ("b/deep.rs", "use super::a; pub(super) struct B;"),
        ]:
            with self.subTest(source):
                self.assertEqual(faults_with(name, source), [])
