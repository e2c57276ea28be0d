# anthill only: CPython has no framebuf.
# Pictures whose bytes are columns are copied eight rows at a time, which must agree with any other format.
import framebuf


def picture(format, width, height):
    made = framebuf.FrameBuffer(bytearray(80), width, height, format)
    made.text("@#", -1, -2)
    made.text("g&", 2, 5)
    made.line(0, height, width, 0, 1)
    return made


agreed = []
for x, y, key in (1, 3, -1), (-2, -5, 0), (3, 8, 1), (0, 13, -1), (-1, -8, 7):
    results = []
    for format in framebuf.MONO_VLSB, framebuf.MONO_HLSB:
        target = picture(format, 10, 19)
        target.blit(picture(format, 7, 11), x, y, key)
        target.scroll(x, y % 7 - 3)
        results.append([target.pixel(at % 10, at // 10) for at in range(190)])
    agreed.append(results[0] == results[1] and 1 in results[0])
print(agreed)
