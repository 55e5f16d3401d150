// The colours of everything around the sea.
#pragma once

enum {
    THEME_BAR = 0x0c1826,
    THEME_PANE = 0x08111c,
    THEME_CHOSEN = 0x1f4a66,
    THEME_RULE = 0x2a4358,
    THEME_FAINT = 0x70889c,
    THEME_TEXT = 0xcfdde8,
    THEME_BRIGHT = 0xffffff,
    THEME_ACCENT = 0x55cdf0,
    THEME_GOOD = 0x6fd88a,
    THEME_WARNING = 0xffc94d,
    THEME_BAD = 0xff7468,
};
