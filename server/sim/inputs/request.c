#include "server/sim/inputs/request.h"

#include "common/spelling.h"
#include "server/sim/rules/recording.h"
#include "server/sim/world.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

bool look_up(const sim_world *world, request *self, name_source *names, const char *noun, failure *why) {
    const char *typed = self->input->name;
    spelling guess = spelling_of(typed);
    char choices[160] = "";
    size_t used = 0;
    for (self->index = 0; names(world, self->index); self->index++) {
        const char *name = names(world, self->index);
        if (!*name) continue;
        if (strcasecmp(name, typed) == 0) return true;
        spelling_consider(&guess, name);
        if (used + strlen(name) + 8 < sizeof choices)
            used += (size_t)snprintf(choices + used, sizeof choices - used, "%s%s", used ? ", " : "", name);
    }
    if (guess.nearest) return fail(why, FAILURE_NOT_FOUND, "there is no %s '%s'%s", noun, typed, spelling_hint(&guess));
    return fail(why, FAILURE_NOT_FOUND, "there is no %s '%s'; choices include %s", noun, typed, choices);
}

bool check_position(const sim_world *world, request *self, failure *why) {
    vec2 point = self->input->position;
    if (point.x >= 0 && point.x <= world->size.x && point.y >= 0 && point.y <= world->size.y) return true;
    return fail(why, FAILURE_BAD_REQUEST, "(%g, %g) is outside the world: x runs from 0 to %g, and y from 0 to %g",
                point.x, point.y, world->size.x, world->size.y);
}

bool take_amount(request *self, const char *noun, float usual, float least, float most, failure *why) {
    self->amount = self->input->amount == 0 ? usual : (float)self->input->amount;
    if (self->amount >= least && self->amount <= most) return true;
    return fail(why, FAILURE_BAD_REQUEST, "the %s must be from %g to %g, not %g", noun, least, most,
                self->input->amount);
}

void record_input(sim_world *world, const sim_input *input, bool placed, uint32_t species, const char *what,
                  double number) {
    char figure[32] = "";
    if (!isnan(number)) snprintf(figure, sizeof figure, " %g", number);
    record_happening(world, sim_input_kind_names[input->kind], input->source, placed ? &input->position : NULL, species,
                     "%s%s", what, figure);
}
