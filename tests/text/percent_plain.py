# Plain directives are written in one pass, which starts again if the result outgrows its room.
print("%s=%d%% %02d:%5d %x %04X %0d" % ("é", -7, 3, 42, 255, 48879, -1))
print("%03d %3d %x %s %d %12d %s" % (-5, -5, -255, 12, True, 1, None))
print(b"%d %02x %s" % (1, 2, b"three"), len("%s%.1f%s%d" % ("a" * 99, 0.5, "b" * 999, 7)))
for template, values in ("%", 1), ("%5", 1), ("%d", "1"), ("%s %s", 1), ("%s", (1, 2)), (b"%s", 1), ("%5%", 1):
    try:
        print(template % values)
    except (TypeError, ValueError) as error:
        print(error)


class Reflected(str):
    def __rmod__(self, template):
        return "reflected"


print("%s" % Reflected())
