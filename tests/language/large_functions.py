# Past 64 registers and 256 constants, instructions take a second word.
COUNT = 140
lines = ["def f(x):"]
lines += [f" v{n} = x + {n}.5 - {n}" for n in range(COUNT)]
lines += [" total = 0", " for i, j in [(x, 2), (3, 4)]:", "  try:", "   with manager as m: total += (yield i) * j"]
lines += ["  finally: total += v139", " if x < 0: pass"]
lines += [f" elif x == {n}: yield from [total, v{n}, (lambda: v130)(), str(m).upper()]" for n in range(3)]


class Manager:
    def __enter__(self):
        return "entered"

    def __exit__(self, *error):
        pass


manager = Manager()
exec("\n".join(lines))
running = f(2)
print(next(running), running.send(10), running.send(20), list(running))
table = eval("[" + "".join(f"{n}, (manager, -{n}), " for n in range(400)) + "]")
print(len(table), table[798], table[799][1])
