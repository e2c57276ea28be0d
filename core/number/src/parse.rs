//! Decimal text to the nearest double.

use crate::limbs;
use crate::scaled::Scaled;

/// No value halfway between two doubles has more significant digits, so of later ones it only matters if they are zero.
const MAX_DIGITS: isize = 768;

/// Parses an unsigned decimal such as `12`, `1_000.5`, `.5` or `5.e-3`, or returns `None` if `text` is anything else.
///
/// An underscore may stand between two digits. The result is the nearest double, ties to even, or infinity.
pub fn parse_f64(text: &[u8]) -> Option<f64> {
    let (whole, rest) = split_digits(text);
    let (fraction, rest) = match rest {
        [b'.', rest @ ..] => split_digits(rest),
        _ => (&[][..], rest),
    };
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    let mut exponent = match rest {
        [] => 0,
        [b'e' | b'E', rest @ ..] => parse_exponent(rest)?,
        _ => return None,
    };

    let mut value = Scaled::zero();
    let (mut count, mut group, mut scale, mut inexact) = (0, 0, 1, false);
    for (part, step) in [(whole, 0), (fraction, 1)] {
        for &byte in part.iter().filter(|&&byte| byte != b'_') {
            exponent -= step;
            if count == MAX_DIGITS {
                inexact |= byte != b'0';
                exponent += 1;
            } else if count > 0 || byte != b'0' {
                count += 1;
                (group, scale) = (group * 10 + u32::from(byte - b'0'), scale * 10);
                if scale == 1_000_000_000 {
                    value.mul_add(scale, group);
                    (group, scale) = (0, 1);
                }
            }
        }
    }
    value.mul_add(scale, group);

    Some(if count == 0 || count + exponent < -324 {
        0.0
    } else if count + exponent > 309 {
        f64::INFINITY
    } else if count <= 9 && (-9..=0).contains(&exponent) {
        // Both operands are exact, so the division rounds once.
        f64::from(limbs::limb(value.limbs(), 0)) / f64::from(10u32.pow(-exponent as u32))
    } else {
        value.nearest_f64(exponent as i32, inexact)
    })
}

/// Splits after the leading digits and the single underscores between them.
fn split_digits(text: &[u8]) -> (&[u8], &[u8]) {
    let mut len = 0;
    loop {
        match text[len..] {
            [b'0'..=b'9', ..] => len += 1,
            [b'_', b'0'..=b'9', ..] if len > 0 => len += 2,
            _ => return text.split_at(len),
        }
    }
}

/// Reads a signed exponent, capped where no mantissa that fits in memory could bring it back into range.
pub fn parse_exponent(text: &[u8]) -> Option<isize> {
    let unsigned = if let [b'+' | b'-', rest @ ..] = text { rest } else { text };
    let (digits @ [_, ..], []) = split_digits(unsigned) else { return None };
    let digits = digits.iter().filter(|&&byte| byte != b'_');
    let magnitude = digits.fold(0, |value, &byte| (value * 10 + isize::from(byte - b'0')).min(isize::MAX / 16));
    Some(if text.first() == Some(&b'-') { -magnitude } else { magnitude })
}
