// The loop of a program that serves until a signal stops it.
#pragma once

#include <stdbool.h>
#include <uv.h>

typedef struct {
    uv_loop_t uv;
    uv_signal_t signals[3];
    bool stopping;
} event_loop;

// From here on, the first SIGTERM, SIGINT or SIGHUP makes uv_run return, and later ones do nothing.
void event_loop_open(event_loop *self);
// Close every other handle first.
void event_loop_close(event_loop *self);
// Tells the user and systemd that the program is ready.
void event_loop_announce(const char *url);
