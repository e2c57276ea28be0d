//! Anthill's compiler: Python source in, a position-independent code image out.

#![no_std]

pub mod isa;
