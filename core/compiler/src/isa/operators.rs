//! The operators that instructions stand for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    FloorDivide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
    Divide,
    Power,
    MatrixMultiply,
}

impl BinaryOp {
    pub const ALL: [BinaryOp; 13] = {
        use BinaryOp::*;
        [
            Add,
            Subtract,
            Multiply,
            FloorDivide,
            Remainder,
            ShiftLeft,
            ShiftRight,
            And,
            Or,
            Xor,
            Divide,
            Power,
            MatrixMultiply,
        ]
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum CompareOp {
    Less,
    LessEqual,
    Equal,
    NotEqual,
    Greater,
    GreaterEqual,
}

impl CompareOp {
    #[inline(always)]
    pub fn is_equality(self) -> bool {
        matches!(self, CompareOp::Equal | CompareOp::NotEqual)
    }

    pub const ALL: [CompareOp; 6] = {
        use CompareOp::*;
        [Less, LessEqual, Equal, NotEqual, Greater, GreaterEqual]
    };

    /// The operator that gives the same answer with its operands exchanged.
    pub fn swapped(self) -> CompareOp {
        use CompareOp::*;
        [Greater, GreaterEqual, Equal, NotEqual, Less, LessEqual][self as usize]
    }

    /// Whether the operator holds between two values that are in this order.
    #[inline(always)]
    pub fn holds(self, order: core::cmp::Ordering) -> bool {
        // A digit for each operator, last first, and in it a bit for each of less, equal and greater.
        const ORDERS_ACCEPTED: u32 = 0x64_5231;
        ORDERS_ACCEPTED >> (4 * self as i32 + order as i32 + 1) & 1 != 0
    }
}
