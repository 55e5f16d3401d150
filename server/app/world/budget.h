// What visitors may spend, each and all together, so that no crowd can ruin the tank.
#pragma once

#include "common/allowance.h"
#include "protocol/commands.h"
#include "server/app/world/aquarium.h"

typedef struct {
    const aquarium *aquarium;
    allowance crowd;
} budget;

// Whether a visitor who has spent `own` can afford a checked command. If waiting would help, `wait` is the seconds.
bool budget_allows(const budget *self, const allowance *own, command_id id, const json_t *args, double *wait,
                   failure *why);
void budget_charge(budget *self, allowance *own, command_id id, const json_t *args);
// {left, size, refill}
json_t *budget_describe(const budget *self, const allowance *own);
