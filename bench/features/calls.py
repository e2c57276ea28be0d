"""Calls of functions with every kind of argument, and closures."""

# ruff: noqa: ANN001, ANN202
# mypy: ignore-errors
N = 37
TURNS = range(100)
FEW = [5, 3, 9, 1, 7]
TRIPLE = (1, 2, 3)
OPTIONS = {"b": 2, "c": 3}


def three(a: object, b: object = 0, c: object = 0) -> object:
    return a


def keyword_only(a: object, *, b: object = 0, c: object = 0) -> object:
    return a


def variadic(*args: object) -> object:
    return args


def keywords(**kwargs: object) -> object:
    return kwargs


def forward(*args: object, **kwargs: object) -> object:
    return three(*args, **kwargs)


def adder(n: int) -> object:
    return lambda x: x + n


CLOSURE = adder(1)


def call_positional() -> object:
    return three(1, 2, 3)


def call_defaults() -> object:
    return three(1)


def call_keywords() -> object:
    return three(1, c=3, b=2)


def call_keyword_only() -> object:
    return keyword_only(1, c=3)


def call_into_args() -> object:
    return variadic(1, 2, 3)


def call_into_kwargs() -> object:
    return keywords(a=1, b=2)


def call_star() -> object:
    return three(*TRIPLE)


def call_star_after_positional() -> object:
    return variadic(0, *FEW)


def call_double_star() -> object:
    return three(1, **OPTIONS)


def call_forwarded() -> object:
    return forward(1, 2)


def call_forwarded_keywords() -> object:
    return forward(1, c=2)


def call_closure() -> object:
    return CLOSURE(1)


def make_closure() -> object:
    return adder(1) is None


def make_function_with_defaults() -> None:
    def inner(a, b=N, *, c=N):
        pass


def closure_nonlocal() -> object:
    total = 0

    def add(n):
        nonlocal total
        total += n

    for i in TURNS:
        add(i)
    return total
