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
print(queue, queue.pop(), queue.popleft(), queue[1], queue[-1], queue.index("b"), queue.count("a"), queue.maxlen)
queue[0] = "first"
print(queue, deque([1]) < deque([1, 0]), deque([1]) == [1], bool(deque()))

recent = deque(range(9), 3)
recent.appendleft(0)
print(recent, deque([1], 0), deque(maxlen=2, iterable="abc"))

# Drifting either way, it stays in step with a list.
queue, model = deque(), []
for number in range(400):
    if number % 150 < 75:
        queue.append(number)
        model.append(number)
        assert number % 5 == 0 or queue.popleft() == model.pop(0)
    else:
        queue.appendleft(number)
        model.insert(0, number)
        assert number % 7 == 0 or queue.pop() == model.pop()
print(list(queue) == model, len(queue))
for action in (
    lambda: deque().pop(),
    lambda: deque()[0],
    lambda: recent[:1],
    lambda: deque([], -1),
    lambda: deque([], "1"),
    lambda: [recent.append(0) for _ in recent],
):
    attempt(action)
