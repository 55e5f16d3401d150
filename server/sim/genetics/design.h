// Reading a design back from an input.
#pragma once

#include "server/sim/api/design.h"

// False for a payload that sim_design_payload did not make.
bool design_read(const sim_input *input, sim_design *design);
