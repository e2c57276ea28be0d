# needs: library
import json

value = {"b": [1, -2.5, 10**20, None, True], "a": 'é\n"😀', 3: {}, None: ()}
print(json.dumps(value), json.loads(json.dumps(value)))
print(json.dumps({"b": [1, []], "a": "é"}, indent=1, sort_keys=True, ensure_ascii=False))
print(json.dumps({(): 1, "set": {2}}, skipkeys=True, default=list, separators=(",", ":")))
print(json.loads(' [1e2, -0, NaN, "\\ud83d\\ude00"]\r\n'), json.JSONDecoder().raw_decode('é{"a": 1} b', 1))
print(json.loads('{"a": 1.5, "a": {}}', object_pairs_hook=tuple, parse_float=str))
print([json.loads('["é"]'.encode(encoding)) for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32-le")])

for text in "", "[1,]", '{"é" 1}', '{1: 2}', '\n"a', '"\\x"', '"\n"', "01", "\ufeff1":
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        print(error)

try:
    json.loads("[" * 3000)
except (RecursionError, json.JSONDecodeError):
    print("deep nesting is an error, whatever the size of the stack")

cycle = []
cycle.append(cycle)
for bad in cycle, b"", {(): 1}, float("inf"):
    try:
        json.dumps(bad, allow_nan=False)
    except (TypeError, ValueError) as error:
        print(error)
