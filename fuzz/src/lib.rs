//! What the fuzz targets and the sweeps share. `docs/testing.md` says how to run them.

#![deny(unsafe_code)]
#![warn(clippy::undocumented_unsafe_blocks)]

#[allow(unsafe_code)]
pub mod process;
pub mod sandbox;
pub mod script;
pub mod targets;
