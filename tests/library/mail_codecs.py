# needs: full-library
import binascii

data = b"\x00\xfb\xffant hill"
print(binascii.a2b_uu(binascii.b2a_uu(data)), binascii.b2a_qp(data), binascii.a2b_qp("a=3D=\nb"))
