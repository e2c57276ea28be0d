# needs: library
def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


import bisect
import heapq

numbers = [number * 37 % 23 for number in range(15)]
heap = numbers[:]
heapq.heapify(heap)
heapq.heappush(heap, 4)
print(heap)
print(heapq.heappop(heap), heapq.heapreplace(heap, 30), heapq.heappushpop(heap, -1), heapq.heappushpop(heap, 9), heap)
print(heapq.nlargest(3, numbers), heapq.nsmallest(4, numbers, key=lambda number: number % 3), heapq.nlargest(0, numbers))
print(list(heapq.merge([1, 4], [], [1.0, 2])), list(heapq.merge("ca", "CB", key=str.lower, reverse=True)))
attempt(lambda: heapq.heappop([]))

ordered = [1, 2, 2, 5]
bisect.insort(ordered, 2.0)
bisect.insort_left(ordered, 5.0)
print(ordered, bisect.bisect_left(ordered, 2), bisect.bisect(ordered, 2, 0, 2), bisect.bisect(ordered, 4, key=lambda n: 2 * n))
attempt(lambda: bisect.bisect(ordered, 1, -1))
