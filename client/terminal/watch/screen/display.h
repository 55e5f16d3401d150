// The real terminal, of which a process has one. ncurses sets its modes, reads its keys and mouse, and knows its
// control sequences. Cells are written here, because ncurses' colour pairs cannot carry a 24-bit picture.
#pragma once

#include "client/terminal/watch/screen/keys.h"
#include "client/terminal/watch/screen/screen.h"
#include "common/failure.h"

// Fits `picture` to the terminal. The terminal is restored by display_close, and also by a crash.
bool display_open(screen *picture, bool ascii, failure *why);
void display_close(void);

// After the terminal changed size, or was used by another program.
void display_refit(screen *picture);
// Writes the cells that differ from the last picture.
void display_show(const screen *picture);
// Does not wait: the key is PRESS_NONE when there is no more.
press display_read(void);
