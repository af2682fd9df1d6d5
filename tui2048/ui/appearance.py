"""The theme in use, for our painted widgets and, as a Textual theme, for the stock ones."""

from collections.abc import Callable
from dataclasses import dataclass

from textual.theme import Theme

from tui2048.render.look import Look
from tui2048.theme.colour import ANSI_NAMES, DEFAULT, Colour, contrast, hex_of, indexed
from tui2048.theme.palette import Palette

_ANSI = {indexed(index): name for index, name in enumerate(ANSI_NAMES)}
_ANSI[DEFAULT] = "ansi_default"


@dataclass
class Appearance:
    """Shared by every painted widget, so that a change reaches them all."""

    look: Look
    animated: Callable[[], bool]


def css_colour(colour: Colour) -> str:
    """CSS has no name for most of the 256 colours. The wire turns their values back into them."""
    return _ANSI.get(colour) or hex_of(colour)


def textual_theme(name: str, palette: Palette) -> Theme:
    surfaces = {
        "panel": palette.panel,
        "button": palette.button,
        "accent": palette.accent,
        "hover": palette.hover,
    }
    colours = {
        **surfaces,
        **{f"on-{role}": palette.on(colour) for role, colour in surfaces.items()},
        "background": palette.page,
        "foreground": palette.text,
        "text-muted": palette.muted,
        "panel-muted": palette.muted_on(palette.panel),
        "block-cursor-background": palette.accent,
        "block-cursor-foreground": palette.on(palette.accent),
        "scrollbar": palette.button,
        "scrollbar-hover": palette.hover,
        "scrollbar-active": palette.accent,
        "ansi-background": palette.page,
        "ansi-foreground": palette.text,
    }
    return Theme(
        name,
        primary=hex_of(palette.button),
        accent=hex_of(palette.accent),
        success=hex_of(palette.good),
        error=hex_of(palette.bad),
        background=hex_of(palette.page),
        surface=hex_of(palette.panel),
        dark=contrast(palette.page, "#ffffff") > contrast(palette.page, "#000000"),
        variables={role: css_colour(colour) for role, colour in colours.items()},
    )
