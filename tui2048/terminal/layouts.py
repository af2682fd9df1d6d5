"""Keyboards with other alphabets, on which a letter stands for the Latin one in its place."""

import os
from functools import cache

_LATIN = "qwertyuiopasdfghjklzxcvbnm"
_LAYOUTS = {
    "ru": "йцукенгшщзфывапролдячсмить",
    "uk": "йцукенгшщзфівапролдячсмить",
    "be": "йцукенгшўзфывапролдячсміть",
    "sr": "љњертзуиопасдфгхјклжџцвбнм",
    "mk": "љњертѕуиопасдфгхјклзџцвбнм",
    "bg": ",уеишщксдзьяаожгтнвюйъэфхп",
    "el": ";ςερτυθιοπασδφγηξκλζχψωβνμ",
    "he": "/'קראטוןםפשדגכעיחלךזסבהנמצ",
    "ar": "ضصثقفغعهخحشسيبلاتنمئءؤرﻻىة",
    "fa": "ضصثقفغعهخحشسیبلاتنمظطزرذدپ",
    "ka": "ქწერტყუიოპასდფგჰჯკლზხცვბნმ",
    "th": "ๆไำพะัีรนยฟหกดเ้่าสผปแอิืท",
    "hi": "ौैाीूबहगदजोे्िुपरकतॆंमनवलस",
    "ko": "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",
}
"""By language. Where two put a letter in different places, the locale's wins, or the first."""


def latin_key(key: str) -> str:
    """The key in the same place on a US keyboard, or `key` itself if that is not known."""
    if key.isascii():
        return key
    locale = os.environ.get("LC_ALL") or os.environ.get("LANG", "")
    return _places(locale[:2]).get(key, key)


@cache
def _places(language: str) -> dict[str, str]:
    layouts = (*reversed(_LAYOUTS.values()), _LAYOUTS.get(language, _LATIN))
    return {own: latin for keys in layouts for own, latin in zip(keys, _LATIN, strict=True)}
