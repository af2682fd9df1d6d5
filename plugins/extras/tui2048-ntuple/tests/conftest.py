from hypothesis import settings

# No deadline, because the first example of a test may compile.
settings.register_profile(
    "ntuple", max_examples=150, deadline=None, derandomize=True, database=None
)
settings.load_profile("ntuple")
