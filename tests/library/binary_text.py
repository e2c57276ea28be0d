import base64
import binascii
import hashlib

data = b"\x00\xfb\xffant hill"
print(binascii.hexlify(data, ":", 2), binascii.unhexlify("00Ff"), binascii.crc32(data, 7), binascii.crc_hqx(data, 7))
for name in "b16 b32 b32hex b64 urlsafe_b64 b85 a85 z85".split():
    text = getattr(base64, name + "encode")(data)
    print(text, getattr(base64, name + "decode")(text.decode()) == data)

for decode, text in (binascii.unhexlify, "0"), (binascii.unhexlify, "0g"), (base64.b64decode, "YQ"), (base64.b64decode, "Y"):
    try:
        decode(text)
    except binascii.Error as error:
        print(error)

# These lengths are on each side of where the padding takes another block.
for size in 0, 55, 56, 64, 130:
    hasher = hashlib.sha256(b"a" * (size // 3))
    hasher.digest()
    hasher.update(b"a" * (size - size // 3))
    print(hasher.copy().hexdigest())
