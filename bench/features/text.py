"""The methods and operators of str. A name with `large` works on many lines, and one with `wide` beyond ASCII."""

import sys

# How many lines a large input has.
LINES = 20 if sys.platform == "rp2" else 2000

WORD = "temperature"
OTHER = "temper" + WORD[6:]
LINE = "  The quick brown fox, 42 times, jumps over the dog "
WIDE = "  Příliš žluťoučký kůň, 42 krát, úpěl ďábelské ódy "
DIGITS = "1234567"
LARGE = (LINE + "\n") * LINES
LARGE_COPY = LARGE[:-1] + "\n"
WIDE_LARGE = (WIDE + "\n") * LINES
LETTERS = WORD * 4 * LINES
SAME = "a" * 50 * LINES
NEARLY = "a" * 100 + "b" + "a" * 100
WORDS = LINE.split()
MANY_WORDS = LARGE.split()
TABLE = str.maketrans("aeiou", "AEIOU", ",")


class Log:
    text = ""


def add() -> object:
    return WORD + LINE


def add_large() -> object:
    return LARGE + LARGE


def append() -> object:
    text = ""
    for _ in range(10 * LINES):
        text += WORD
    return text


def append_wide() -> object:
    text = ""
    for _ in range(10 * LINES):
        text += "kůň"
    return text


def append_formatted() -> object:
    text = ""
    for number in range(10 * LINES):
        text += f"{number},{WORD}\n"
    return text


def append_to_attribute() -> object:
    log = Log()
    for number in range(10 * LINES):
        log.text += str(number)
    return log.text


def append_short() -> object:
    text = ""
    for character in LINE:
        text += character
    return text


def repeat() -> object:
    return WORD * 3


def repeat_large() -> object:
    return LINE * LINES


def length() -> object:
    return len(LINE)


def length_wide() -> object:
    return len(WIDE)


def length_wide_large() -> object:
    return len(WIDE_LARGE)


def index() -> object:
    return LINE[7]


def index_wide() -> object:
    return WIDE[21]


def index_wide_large() -> object:
    return WIDE_LARGE[40 * LINES + 21]


def index_each_wide_large() -> object:
    return [WIDE_LARGE[at] for at in range(10 * LINES)]


def slice_short() -> object:
    return LINE[6:11]


def slice_wide() -> object:
    return WIDE[9:18]


def slice_large() -> object:
    return LARGE[5:-5]


def slice_wide_large() -> object:
    return WIDE_LARGE[30 * LINES : 30 * LINES + 9]


def reverse() -> object:
    return LINE[::-1]


def reverse_large() -> object:
    return LARGE[::-1]


def reverse_wide_large() -> object:
    return WIDE_LARGE[::-1]


def iterate() -> object:
    return [character for character in LINE]


def iterate_wide() -> object:
    return [character for character in WIDE]


def to_list_large() -> object:
    return list(LARGE)


def equal() -> object:
    return WORD == OTHER


def equal_large() -> object:
    return LARGE == LARGE_COPY


def less() -> object:
    return WORD < LINE


def hash_new() -> object:
    return hash(WORD + LINE) == 0


def hash_large() -> object:
    return hash(LARGE[1:]) == 0


def contains() -> object:
    return "jumps" in LINE


def contains_character() -> object:
    return "j" in LINE


def contains_large() -> object:
    return "jumped" in LARGE


def find() -> object:
    return LINE.find("over")


def find_from() -> object:
    return LINE.find(",", 25)


def find_wide() -> object:
    return WIDE.find("ódy")


def find_large() -> object:
    return LARGE.find("the cat")


def find_character_large() -> object:
    return LARGE.find("#")


def find_wide_large() -> object:
    return WIDE_LARGE.find("úpěla")


def find_adversarial() -> object:
    return SAME.find(NEARLY)


def rfind() -> object:
    return LINE.rfind("quick")


def rfind_large() -> object:
    return LARGE.rfind("the cat")


def rfind_character_large() -> object:
    return LARGE.rfind("#")


def count() -> object:
    return LINE.count("o")


def count_large() -> object:
    return LARGE.count("the")


def count_character_large() -> object:
    return LARGE.count(" ")


def startswith() -> object:
    return WORD.startswith("temp")


def startswith_any() -> object:
    return WORD.startswith(("a", "b", "temp"))


def endswith() -> object:
    return WORD.endswith("ure")


def removeprefix() -> object:
    return WORD.removeprefix("temp")


def replace() -> object:
    return LINE.replace("dog", "horse")


def replace_large() -> object:
    return LARGE.replace("dog", "horse")


def replace_character_large() -> object:
    return LARGE.replace(" ", "_")


def replace_nothing_large() -> object:
    return LARGE.replace("cat", "horse")


def replace_wide_large() -> object:
    return WIDE_LARGE.replace("kůň", "pes")


def split() -> object:
    return LINE.split()


def split_on() -> object:
    return LINE.split(",")


def split_once() -> object:
    return LINE.split(",", 1)


def split_large() -> object:
    return LARGE.split()


def split_on_large() -> object:
    return LARGE.split(", ")


def split_wide_large() -> object:
    return WIDE_LARGE.split()


def rsplit() -> object:
    return LINE.rsplit(" ", 2)


def splitlines_large() -> object:
    return LARGE.splitlines()


def splitlines_wide_large() -> object:
    return WIDE_LARGE.splitlines()


def partition() -> object:
    return LINE.partition(",")


def rpartition() -> object:
    return LINE.rpartition(",")


def join() -> object:
    return " ".join(WORDS)


def join_large() -> object:
    return " ".join(MANY_WORDS)


def join_characters() -> object:
    return "".join(LINE)


def join_generator() -> object:
    return ",".join(word for word in WORDS)


def strip() -> object:
    return LINE.strip()


def strip_nothing() -> object:
    return WORD.strip()


def strip_characters() -> object:
    return LINE.strip(" Tgo")


def strip_large() -> object:
    return SAME.strip("ba")


def lower() -> object:
    return LINE.lower()


def lower_large() -> object:
    return LARGE.lower()


def upper() -> object:
    return LINE.upper()


def upper_wide() -> object:
    return WIDE.upper()


def lower_wide_large() -> object:
    return WIDE_LARGE.lower()


def casefold_wide() -> object:
    return WIDE.casefold()


def title() -> object:
    return LINE.title()


def title_large() -> object:
    return LARGE.title()


def capitalize() -> object:
    return WORD.capitalize()


def swapcase() -> object:
    return LINE.swapcase()


def isalpha() -> object:
    return WORD.isalpha()


def isalpha_large() -> object:
    return LETTERS.isalpha()


def isalpha_wide() -> object:
    return "žluťoučký".isalpha()


def isalnum() -> object:
    return WORD.isalnum()


def isdigit() -> object:
    return DIGITS.isdigit()


def isspace() -> object:
    return LINE.isspace()


def islower_large() -> object:
    return LETTERS.islower()


def isidentifier() -> object:
    return WORD.isidentifier()


def isprintable() -> object:
    return LINE.isprintable()


def isascii() -> object:
    return LINE.isascii()


def center() -> object:
    return WORD.center(30)


def ljust() -> object:
    return WORD.ljust(30, ".")


def zfill() -> object:
    return DIGITS.zfill(10)


def expandtabs() -> object:
    return "a\tbc\tdef\tg".expandtabs()


def expandtabs_large() -> object:
    return LARGE.expandtabs()


def translate() -> object:
    return LINE.translate(TABLE)


def translate_large() -> object:
    return LARGE.translate(TABLE)


def translate_wide() -> object:
    return WIDE.translate(TABLE)


def maketrans() -> object:
    return str.maketrans("aeiou", "AEIOU")


def quote() -> object:
    return repr(LINE)


def quote_large() -> object:
    return repr(LARGE)


def quote_wide_large() -> object:
    return repr(WIDE_LARGE)


def quote_as_ascii() -> object:
    return ascii(WIDE)


def to_str() -> object:
    return str(WORD)


def length_new_wide_large() -> object:
    return len(WIDE_LARGE + "!")


def rsplit_large() -> object:
    return LARGE.rsplit()


def stride_wide_large() -> object:
    return WIDE_LARGE[::2]
