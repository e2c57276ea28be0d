//! The register machine.
//!
//! It has two tiers. `dispatch` is one tight loop that finishes the commonest cases of the commonest
//! instructions, on built-in values and on what the caches remember. It raises nothing of its own, and
//! leaves an instruction untouched if it cannot finish it. `step` then runs that instruction in
//! full, in ordinary safe code from `instructions`. A call of a Python function pushes a frame and
//! carries on in the same loop, so Python calling Python does not recurse in Rust.

mod bind;
mod call;
mod construct;
mod dispatch;
mod drain;
mod frame;
mod globals;
mod instructions;
pub mod intrinsics;
mod mismatch;
mod plan;
mod step;
mod suspend;
mod unwind;
mod viper;

pub use drain::{Absorber, Drain};
pub use frame::Frame;
pub use suspend::Resumption;
