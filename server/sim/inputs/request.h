// What the checks and actions of all inputs share.
#pragma once

#include "server/sim/api/inputs.h"

// An input that is being checked, and what the check has worked out for the action.
typedef struct {
    const sim_input *input;
    uint32_t index; // of the thing that the input names
    float amount;
    capsule shape;
} request;

typedef const char *name_source(const sim_world *world, uint32_t index); // NULL past the last; "" to skip one

// Finds the input's name among these, and sets `index`.
bool look_up(const sim_world *world, request *self, name_source *names, const char *noun, failure *why);
bool check_position(const sim_world *world, request *self, failure *why);
// Sets `amount` to the input's, or to the usual one.
bool take_amount(request *self, const char *noun, float usual, float least, float most, failure *why);
// `number` may be NAN, for none.
void record_input(sim_world *world, const sim_input *input, bool placed, uint32_t species, const char *what,
                  double number);
