//! The 8x8 font, which is drawn in `font.txt`.

const FIRST: u8 = b' ';
const COUNT: usize = 96;
const GLYPHS_ACROSS: usize = 12;

/// The columns of a glyph but for the first, which is blank, each with its top pixel in the lowest bit.
type Glyph = [u8; 7];

static GLYPHS: [Glyph; COUNT] = {
    let drawing = include_bytes!("font.txt");
    let (mut glyphs, mut at, mut pixel) = ([[0; 7]; COUNT], 0, 0);
    while at < drawing.len() {
        if !drawing[at].is_ascii_whitespace() {
            let (x, y) = (pixel % (8 * GLYPHS_ACROSS), pixel / (8 * GLYPHS_ACROSS));
            if drawing[at] == b'#' {
                glyphs[y / 8 * GLYPHS_ACROSS + x / 8][x % 8 - 1] |= 1 << (y % 8);
            }
            pixel += 1;
        }
        at += 1;
    }
    assert!(pixel == 64 * COUNT);
    glyphs
};

/// The last glyph stands for whatever is not printable ASCII.
pub fn glyph(code: u8) -> &'static Glyph {
    &GLYPHS[usize::from(code.wrapping_sub(FIRST)).min(COUNT - 1)]
}
