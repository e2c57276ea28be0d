//! Python 3 for microcontrollers.

#![no_std]
#![deny(unsafe_code)]

pub mod platform;
pub mod repl;
pub mod text;
