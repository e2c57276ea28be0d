//! What the operators and the basic builtins do to any object, as methods of `Handle`.
//!
//! Each looks up a special method on the type, and built-in types have those in their tables like
//! any other method. The `quick_` functions answer for common exact types without running anything.

mod arithmetic;
mod comparison;
mod container;
mod defaults;
mod hash;
mod iteration;
mod text;

pub use arithmetic::{OperatorNames, UnaryOp};
pub use comparison::{comparison_method, quick_comparison, quick_equal, quick_order, quick_truth, scalars_equal};
pub use container::quick_len;
pub use defaults::compare_by_identity;
pub use hash::{TupleHasher, quick_hash, scalar_hash};
pub use iteration::{Visitor, next_by_index};
