"""Numbers at the length that their space allows."""


def abbreviate(value: int, width: int) -> str:
    """A tile's number in `width` columns: in full if it fits, else as 16k, 2M or 2^70."""
    spellings = [str(value)]
    spellings += [f"{value >> 10 * n}{unit}" for n, unit in enumerate("kMGT", 1) if value >> 10 * n]
    power = value.bit_length() - 1
    spellings += [f"2^{power}", f"^{power}"]
    return next((text for text in spellings if len(text) <= width), spellings[-1])


def compact(number: int, width: int) -> str:
    """A whole number in full if it fits in `width` columns, and else as a power of ten."""
    digits = str(number)
    return digits if len(digits) <= width else f"{digits[0]}.{digits[1]}e{len(digits) - 1}"
