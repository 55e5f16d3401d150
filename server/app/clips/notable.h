// What is worth a clip, and how much. A merit of 1 is the least, and about 16 the most.
#pragma once

#include "server/app/clips/take.h"

extern const char CLIP_BIRTH[], CLIP_EXTINCTION[], CLIP_ATTACK[], CLIP_EVENT[];

typedef struct {
    take_subject subject;
    store_clip clip; // with no merit if it is not worth one
    uint32_t ticks;
} notable;

notable notable_birth(const sim_world *world, const sim_species *species);
// For a species that is down to its last few.
notable notable_last_members(const sim_world *world, const sim_species *species);
// The best among the sights of an open take.
notable notable_attack(const sim_world *world, const take *survey);
// One that covers the whole sea is shown at the best sight, if `survey` is given.
notable notable_event(const sim_world *world, const sim_event *event, const take *survey);
