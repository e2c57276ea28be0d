# The program goes on between finalizers, though each leaves another due.
import gc


class Phoenix:
    lives = 0
    is_wanted = True

    def __del__(self):
        Phoenix.lives += 1
        if Phoenix.is_wanted:
            hatch()
            gc.collect()


def hatch():
    bird = Phoenix()
    bird.cycle = bird


hatch()
while Phoenix.lives < 5:
    gc.collect()
Phoenix.is_wanted = False
print("went on")
