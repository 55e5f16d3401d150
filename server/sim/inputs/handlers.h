// Each kind of input has a check, which changes nothing, and an action, which cannot fail.
#pragma once

#include "server/sim/inputs/request.h"

typedef struct {
    bool (*check)(const sim_world *, request *, failure *); // NULL if anything goes
    sim_outcome (*act)(sim_world *, const request *);
    bool is_an_act; // keeps the director quiet for a while
} input_handler;

extern const input_handler event_handler, cancel_handler, schedule_handler, bar_events_handler, place_handler,
    remove_handler;
extern const input_handler preset_handler, set_handler, overload_handler, rename_handler;
extern const input_handler scare_handler, lead_handler, steer_handler, steer_to_handler, release_handler, focus_handler;
extern const input_handler feed_handler, predator_handler, create_handler;
