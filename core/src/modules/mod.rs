//! The built-in modules.

pub mod builtins;
