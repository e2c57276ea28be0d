# host only: throwing recurses on the native stack
def relay(depth):
    try:
        yield from relay(depth - 1) if depth else [1]
    except KeyError:
        yield "caught"


chain = relay(200)
print(next(chain), chain.throw(KeyError), chain.close())
