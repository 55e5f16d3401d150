// What a world shows, as a JSON object a line. Each says what it `is`.
#pragma once

#include "server/sim/api/base.h"

// "born", "extinct", "returned" and "happening", for the records of the latest tick.
void print_records(const sim_world *world);
// "sample": the counts and totals, and at full detail also the schools and places.
void print_sample(const sim_world *world);
// "portrait" of each living species, with what its members really are and where they live.
void print_portraits(const sim_world *world);
