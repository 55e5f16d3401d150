#include "server/app/world/budget.h"

#include "server/app/world/json_values.h"

enum { PIECES_IN_A_FEED = 50 };

static allowance_rule own_rule(const budget *self) {
    const settings *chosen = self->aquarium->settings;
    return (allowance_rule){settings_number(chosen, SETTING_VISITOR_BUDGET),
                            settings_number(chosen, SETTING_VISITOR_REFILL)};
}

static allowance_rule crowd_rule(const budget *self) {
    const settings *chosen = self->aquarium->settings;
    return (allowance_rule){settings_number(chosen, SETTING_CROWD_BUDGET),
                            settings_number(chosen, SETTING_CROWD_REFILL)};
}

static double cost_of(command_id id, const json_t *args) {
    double helpings = id == COMMAND_FEED       ? json_number_at(args, "amount", 0) / PIECES_IN_A_FEED
                      : id == COMMAND_PREDATOR ? json_number_at(args, "count", 1)
                                               : 1;
    return commands[id].cost * fmax(1, helpings);
}

// Points alone would not protect a small tank, where a predator every few seconds soon outnumbers its prey.
static bool has_room_for_hunters(const budget *self, double count) {
    sim_summary summary = sim_summarise(self->aquarium->world);
    return summary.hunters + count <=
           settings_number(self->aquarium->settings, SETTING_HUNTER_SHARE) * summary.population;
}

bool budget_allows(const budget *self, const allowance *own, command_id id, const json_t *args, double *wait,
                   failure *why) {
    double cost = cost_of(id, args), now = clock_seconds(), most = fmin(own_rule(self).size, crowd_rule(self).size);
    if (cost == 0) return true;
    if (cost > most)
        return fail(why, FAILURE_FORBIDDEN,
                    "that costs %g points and a visitor has %g at most; ask for less, or use "
                    "the operator's token",
                    cost, most);
    if (id == COMMAND_PREDATOR && !has_room_for_hunters(self, json_number_at(args, "count", 1)))
        return fail(why, FAILURE_RATE_LIMITED, "the sea has all the hunters it can feed for now; try again later");
    double own_wait = allowance_wait(own, own_rule(self), cost, now);
    *wait = fmax(own_wait, allowance_wait(&self->crowd, crowd_rule(self), cost, now));
    return *wait == 0 || fail(why, FAILURE_RATE_LIMITED, "%s budget is spent; try again in %.0f s",
                              own_wait == *wait ? "your" : "the visitors' shared", ceil(*wait));
}

void budget_charge(budget *self, allowance *own, command_id id, const json_t *args) {
    double cost = cost_of(id, args), now = clock_seconds();
    allowance_charge(own, own_rule(self), cost, now);
    allowance_charge(&self->crowd, crowd_rule(self), cost, now);
}

json_t *budget_describe(const budget *self, const allowance *own) {
    allowance_rule rule = own_rule(self);
    return json_pack("{s:o, s:f, s:f}", "left", json_rounded(fmax(0, allowance_left(own, rule, clock_seconds()))),
                     "size", rule.size, "refill", rule.refill);
}
