//! The built-in modules.

pub mod builtins;
pub mod collections;
pub mod errno;
pub mod gc;
pub mod micropython;
pub mod os;
mod record;
pub mod sys;
pub mod time;
pub mod traceback;
