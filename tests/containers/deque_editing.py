# needs: whole-language
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


from collections import deque

queue = deque("abc")
queue.append("d")
queue.appendleft("z")
queue.extendleft("12")
queue.extend(queue)
queue.rotate(3)
queue.rotate(-20)
queue.remove("z")
queue.insert(2, "near")
queue.insert(-1, "far")
del queue[1], queue[-3]
queue[0] = "first"
queue.reverse()
print(queue, queue.copy() == queue)

recent = deque(range(9), 3)
print(recent + recent, deque([1, 2], 3) * 5, 2 * deque([1]), deque() * 3)
for action in (
    lambda: recent.insert(0, 0),
    lambda: recent.remove(99),
    lambda: recent + [1],
):
    attempt(action)
