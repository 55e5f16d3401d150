// What keys, the mouse and the `:` line do.
#pragma once

#include "client/terminal/watch/session.h"

// X(keys, what they do): the text of `?`, of --help and of the man page.
#define CONTROLS(X)                                                      \
    X("arrows, h j k l", "pan; with Shift, move the cursor a cell")      \
    X("+ - 0", "zoom in, zoom out, show the whole sea")                  \
    X("mouse", "drag pans, the wheel zooms, left points, right feeds")   \
    X("f p e", "at the cursor: feed, release a predator, fire an event") \
    X("Tab", "follow the animal at the cursor")                          \
    X("Enter", "describe its species")                                   \
    X("v c", "visit the next crowd, or the next chase")                  \
    X("s g n m", "panes: species, population graphs, news, map")         \
    X("t", "the tree of species")                                        \
    X("Space", "pause or resume")                                        \
    X(":", "any shoal command; X and Y default to the cursor")           \
    X(":watch X Y", "go to a place")                                     \
    X("? q", "these keys; quit")

void controls_press(session *self, press input);
// Renews the tree while it is open.
void controls_keep_fresh(session *self);

// Runs a line as `shoal` would, but in this session.
void orders_run(session *self, const char *line);
