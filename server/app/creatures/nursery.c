#include "server/app/creatures/nursery.h"

#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

// A species is taken to have as long left to live as it has lived, and at least this.
static const double least_seconds_left = 600;

typedef struct {
    creature row;
    char *address; // NULL for one that was asked for before a restart
} waiting_creature;

struct nursery {
    store *disk;
    sim_world *world;
    const settings *chosen;
    uint32_t last_id, count;
    waiting_creature queue[NURSERY_MOST_WAITING];
};

nursery *nursery_open(store *disk, sim_world *world, const settings *chosen, failure *why) {
    buffer queued = {0}, last = {0};
    nursery *self = NULL;
    if (store_find_creatures(disk, CREATURES_QUEUED, NURSERY_MOST_WAITING, &queued, why) &&
        store_find_creatures(disk, CREATURES_LAST_ASKED, 1, &last, why)) {
        self = memory_zeroed(1, sizeof *self);
        *self = (nursery){disk, world, chosen, .last_id = last.size ? ((const creature *)last.bytes)->id : 0};
        for (; self->count < queued.size / sizeof(creature); self->count++)
            self->queue[self->count].row = ((const creature *)queued.bytes)[self->count];
    }
    buffer_free(&queued);
    buffer_free(&last);
    return self;
}

void nursery_close(nursery *self) {
    while (self && self->count > 0) free(self->queue[--self->count].address);
    free(self);
}

typedef struct {
    uint32_t alive;
    double endings_a_second;
} slot_holders;

// Of the living species that are not founders, whose slots are their own.
static slot_holders count_holders(const sim_world *world, bool only_visitors) {
    slot_holders found = {0};
    uint64_t tick = sim_summarise(world).tick;
    for (uint32_t slot = SIM_FOUNDERS; slot < SIM_SPECIES_SLOTS; slot++) {
        const sim_species *species = sim_species_in_slot(world, slot);
        if (!species->population || (only_visitors && species->origin != SIM_ORIGIN_VISITOR)) continue;
        found.alive++;
        found.endings_a_second +=
            1 / fmax(least_seconds_left, (double)(tick - species->born_tick) / SIM_TICKS_PER_SECOND);
    }
    return found;
}

static double share_of_slots(const nursery *self) { return settings_number(self->chosen, SETTING_CREATURE_SLOTS); }

static double seconds_until_room(slot_holders holders, double slots, uint32_t position) {
    double endings = holders.alive + position - slots;
    return endings > 0 ? endings / fmax(holders.endings_a_second, 1 / least_seconds_left) : 0;
}

double nursery_wait(const nursery *self, uint32_t position) {
    double seconds =
        fmax(seconds_until_room(count_holders(self->world, true), share_of_slots(self), position),
             seconds_until_room(count_holders(self->world, false), SIM_SPECIES_SLOTS - SIM_FOUNDERS, position));
    // Whoever waits although there are slots waits for room for a brood, or for a slot to be cleared.
    return ceil(self->count > 0 ? fmax(seconds, (double)SIM_CENSUS_TICKS / SIM_TICKS_PER_SECOND) : seconds);
}

static bool release(nursery *self, creature *row) {
    sim_summary sea = sim_summarise(self->world);
    sim_input input = {.kind = SIM_INPUT_CREATE,
                       .source = row->source,
                       .placed = true,
                       .position = {row->share.x * sea.width, row->share.y * sea.height},
                       .amount = row->naming == NAMING_APPROVED,
                       .subject = row->design.model,
                       .payload = sim_design_payload(&row->design)};
    snprintf(input.name, sizeof input.name, "%s", row->generated_name);
    if (!sim_check(self->world, &input, NULL)) return false;
    if (row->naming == NAMING_APPROVED)
        store_unused_name(self->disk, self->world, row->typed_name, sea.species_total + 1, input.name);
    sim_outcome outcome;
    if (!store_apply(self->disk, self->world, &input, &outcome, NULL)) return false;
    row->species = (uint32_t)outcome.id;
    row->released_tick = sea.tick;
    store_keep_creature(self->disk, row);
    return true;
}

// Releases the first that may go, and copies it to `released`. With visitors' creatures off, only an operator's may.
static bool release_next(nursery *self, creature *released) {
    bool is_open = settings_number(self->chosen, SETTING_CREATURES) != 0;
    waiting_creature *next = self->queue, *end = self->queue + self->count;
    while (next < end && !is_open && next->row.source != SIM_SOURCE_OPERATOR) next++;
    if (next == end || count_holders(self->world, true).alive >= share_of_slots(self) || !release(self, &next->row))
        return false;
    *released = next->row;
    free(next->address);
    memmove(next, next + 1, (size_t)(end - next - 1) * sizeof *next);
    self->count--;
    return true;
}

bool nursery_release_due(nursery *self) {
    bool any = false;
    for (creature released; release_next(self, &released);) any = true;
    return any;
}

static bool refuse_full(const nursery *self, const char *whose, uint32_t most, failure *why) {
    double seconds = nursery_wait(self, 1);
    fail(why, FAILURE_RATE_LIMITED, "%u creatures%s are already waiting for room in the sea; try again in %.0f s", most,
         whose, seconds);
    return failure_explain(why, (failure_reason){"queue_full", .retry_after = seconds});
}

bool nursery_admit(nursery *self, creature *asked, const char *address, failure *why) {
    uint32_t own = 0;
    asked->round = self->count ? self->queue[0].row.round : 0;
    for (const waiting_creature *each = self->queue; each < self->queue + self->count; each++) {
        if (!each->address || strcmp(each->address, address) != 0) continue;
        own++;
        asked->round = each->row.round + 1;
    }
    if (self->count == NURSERY_MOST_WAITING) return refuse_full(self, "", NURSERY_MOST_WAITING, why);
    if (own == NURSERY_MOST_FROM_ONE_ADDRESS) return refuse_full(self, " from this address", own, why);

    asked->id = ++self->last_id;
    asked->asked_tick = sim_summarise(self->world).tick;
    uint32_t place = self->count++;
    for (; place > 0 && self->queue[place - 1].row.round > asked->round; place--)
        self->queue[place] = self->queue[place - 1];
    self->queue[place] = (waiting_creature){*asked, memory_text_copy(address)};
    store_keep_creature(self->disk, asked);
    for (creature released; release_next(self, &released);)
        if (released.id == asked->id) *asked = released;
    return true;
}

void nursery_update(nursery *self, const creature *changed) {
    uint32_t position = nursery_position(self, changed->id);
    if (position) self->queue[position - 1].row = *changed;
    store_keep_creature(self->disk, changed);
}

uint32_t nursery_waiting(const nursery *self) { return self->count; }

uint32_t nursery_position(const nursery *self, uint32_t id) {
    for (uint32_t i = 0; i < self->count; i++)
        if (self->queue[i].row.id == id) return i + 1;
    return 0;
}
