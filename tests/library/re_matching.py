# needs: library
import re

for pattern, text in [
    (r"(\w+)@(\w+)\.(com|org)", "to: ant@hill.org"),
    (r"(a|ab)(c|bcd)(d*)", "abcd"),
    (r"\b(?:ant|(?i:bee)|x*)s", "a cat, BEEs"),
    (r"(?:ab)?c|é", "xxé c"),
    (r"<.+?>", "<a><b>"),
    (r"(?:a{2,3}){2}", "aaaaaaa"),
    (r"(a*)*b", "aab"),
    (r"(a|b)*?c", "abc"),
    (r"((a)|b)+", "ab"),
    (r"(?P<quote>['\"]).*?(?P=quote)", "say 'it\"s' so"),
    (r"(?<=\$)\d+(?!\.|\d)", "$1.5 $20"),
    (r"(?<!é)x", "éx ax"),
    (r"(<)?\w+(?(1)>|$)", "<a b"),
    (r"(?>a+)a|a++b", "aaab"),
    (r"(?i)stra[ß]e \u212a[r-t]", "STRAẞE kſ"),
    (r"(?m)^b$", "a\nb\nc"),
    (r"(?sx) a . b  # comment", "a\nb"),
    (r"\b(?a:\w+)\B", "étés"),
    (rb"[\x80-\xff]+", b"a\xc3\xa9"),
]:
    found = re.search(pattern, text)
    print(found, found and (found.groups(), found.regs, found.lastindex, found.lastgroup))

word = re.compile(r"(?P<first>\w)(\w*)", re.I | re.S)
found = word.match("¡añ b", 1, 4)
print(word, word.groups, dict(word.groupindex), found.pos, found.endpos, found.groupdict(), found.group(2, "first"))
print(word.fullmatch("a b"), found.expand(r"\2-\g<first>\n"), re.I | re.M)
print(re.findall(r"\d*", "a12b"), re.findall("(a)(b)?", "aba"), [it.span() for it in re.finditer("é|", "éaé")])
print(re.split(r"(,)|;", "a,b;c"), re.split(r"\b", "a b"), re.split(b" ", bytearray(b"a b c"), maxsplit=1))
print(re.sub("x*", "-", "axb"), re.subn(r"\d", lambda it: it[0] * 2, "1a2", count=1), re.escape("a.b c_é"))
# The choices outgrow the matcher's own memory.
print(re.fullmatch("(a|b)*c", "ab" * 200 + "c").span(1))
