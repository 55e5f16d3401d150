// What the keyboard and the mouse report.
#pragma once

#include <stdint.h>

#define CONTROL(letter) ((letter)&31)

// Any other key is its character.
enum {
    PRESS_NONE = 0,
    PRESS_TAB = '\t',
    PRESS_ENTER = '\r',
    PRESS_ESCAPE = 27,
    PRESS_BACKSPACE = 127,
    PRESS_LEFT = 0x110000, // past Unicode
    PRESS_RIGHT,
    PRESS_UP,
    PRESS_DOWN,
    PRESS_SHIFT_LEFT,
    PRESS_SHIFT_RIGHT,
    PRESS_SHIFT_UP,
    PRESS_SHIFT_DOWN,
    PRESS_SHIFT_TAB,
    PRESS_HOME,
    PRESS_END,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_DELETE,
    PRESS_UNKNOWN,
    // The mouse's come last.
    PRESS_BUTTON,
    PRESS_DRAG,
    PRESS_RELEASE,
    PRESS_OTHER_BUTTON,
    PRESS_WHEEL_UP,
    PRESS_WHEEL_DOWN,
};

typedef struct {
    int32_t key;
    int column, row; // of the mouse
} press;
