def receiver():
    try:
        value = yield
    except KeyError:
        print("value" in locals())
    value = "kept"
    try:
        value = yield
    finally:
        print(value)


generator = receiver()
next(generator)
generator.throw(KeyError)
generator.close()
