def attempt(source):
    try:
        result = ascii(eval(source))
    except Exception as error:
        result = f"{type(error).__name__}: {ascii(str(error))[1:-1]}"
    print(ascii(source)[1:-1], "->", result)


for source in """
'a'[1]; 'a'['b']; b'a'[1]; b'a'[None]; 'a'[10**30]; 'a' + 1; b'a' + 'b'; 'a' * 1.5; 'a' < b'a'; 1 in 'a'; 'a' in b'a'
256 in b'a'; 'a'.index('b'); b'a'.index(b'b'); 'a'.find(1); b'a'.find('a'); 'a'.split(''); 'a'.split(1); 'a'.strip(1)
'a'.startswith(1); 'a'.endswith(('b', 1)); ','.join([1]); b','.join(['a']); ','.join(1); 'a'.center(3, 'ab')
b'a'.center(3, 'a'); 'a'.removeprefix(1); 'a'.replace('a', 1); 'a'.encode(1); str('a', 'ascii')
bytes('a'); bytes(-1); bytes([256]); bytes(1.5); bytes(1, 'ascii'); bytearray([256]); bytearray().pop(); hash(bytearray())
'%' % (); '%d' % 'a'; '%x' % 1.5; '%s %s' % 1; '%s' % (1, 2); 'é%y' % 1; '%(a)s' % 1; '%c' % -1; '%*d' % 'ab'; b'%s' % 1
'{'.format(); '}'.format(); '{}'.format(); '{a}'.format(); '{}{0}'.format(1); '{!x}'.format(1); '{0[}'.format(1)
'{:{:{}}}'.format(1, 2, 3); format('a', '+'); format('a', 'd'); format('a', ','); format('a', 'ss')
""".strip().replace("\n", "; ").split("; "):
    attempt(source)

import sys

for source in "'ab' * sys.maxsize", "'a'.ljust(sys.maxsize)", "bytearray(b'ab') * sys.maxsize", "'%*s' % (sys.maxsize, '')":
    attempt(source)
