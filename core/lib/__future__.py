"""The features that a future statement may name. All of them are always on, except the joke."""

all_feature_names = (
    "nested_scopes generators division absolute_import with_statement print_function unicode_literals "
    "barry_as_FLUFL generator_stop annotations"
).split()
globals().update(dict.fromkeys(all_feature_names, True))
