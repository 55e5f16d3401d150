// Filling a world from columns, and rebuilding all that follows from them.
#include "server/sim/allocate.h"
#include "server/sim/rules/events/events.h"
#include "server/sim/rules/objects/placement.h"
#include "server/sim/saves/soundness.h"
#include "server/sim/saves/tables.h"
#include "server/sim/world.h"

#include <string.h>

static const sim_column *column_named(const sim_column *columns, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(columns[i].name, name) == 0) return &columns[i];
    return NULL;
}

static bool misfit(failure *why, const char *name, const char *fault) {
    return fail(why, FAILURE_BAD_REQUEST, "the saved column '%s' %s", name, fault);
}

static bool values_are_sound(const void *values, sim_column_type type, size_t count) {
    for (size_t i = 0; type == SIM_COLUMN_F32 && i < count; i++)
        if (!(fabsf(((const float *)values)[i]) < 1e12f)) return false;
    return true;
}

// A column narrower than its field is from before an array grew; the rest of each row keeps its default.
static bool load_column(const table *self, const table_field *field, const sim_column *saved, failure *why) {
    size_t size = (size_t)saved->width * sim_column_type_size(field->type);
    if (saved->type != field->type || size > field->size)
        return misfit(why, saved->name, "has the wrong type or width");
    if (saved->rows != table_row_count(self)) return misfit(why, saved->name, "has the wrong number of rows");
    for (uint32_t row = 0; row < saved->rows && size > 0; row++) {
        char *values = (char *)self->rows + row * self->stride + field->offset;
        memcpy(values, (const char *)saved->data + row * saved->stride, size);
        if (!values_are_sound(values, field->type, saved->width))
            return misfit(why, saved->name, "holds a value that is not a number");
    }
    return true;
}

static bool load_table(const table *self, const sim_column *columns, size_t count, failure *why) {
    for (size_t field = 0; field < self->field_count; field++) {
        char name[COLUMN_NAME_SIZE];
        const sim_column *saved = column_named(columns, count, table_column(self, field, name).name);
        if (!saved) continue;
        if (saved->rows > self->capacity) return misfit(why, name, "has more rows than this world holds");
        if (self->count && *self->count == 0) *self->count = saved->rows;
        if (!load_column(self, &self->fields[field], saved, why)) return false;
    }
    return table_row_count(self) <= self->capacity || misfit(why, self->name, "has more rows than this world holds");
}

// Each handle's row is not saved. Handles that are out of range or repeated are left for the check of soundness.
static void link_handles(animal_store *animals) {
    for (uint32_t handle = 0; handle < animals->count.handles; handle++) animals->row_of[handle] = NONE;
    for (uint32_t row = 0; row < animals->count.rows; row++)
        if (animals->hot.handle[row] < animals->count.handles) animals->row_of[animals->hot.handle[row]] = row;
}

static bool rebuild(sim_world *world, failure *why) {
    animal_store *animals = &world->animals;
    grid_count(&animals->index, animals->hot.cell, animals->count.sorted);
    animals->slack = round_slack(&world->round);
    threats_resume(&world->threats, &world->alerts);
    species_relate(&world->relations, world->species, world->lineages);
    events_gather_conditions(world);
    if (!food_resume(&world->food)) return misfit(why, "food.position", "is out of order");
    if (!objects_index(world)) return misfit(why, "object.shape", "covers more than this world can index");
    paths_resume(&world->paths);
    return true;
}

sim_world *sim_restore(const sim_column *columns, size_t count, failure *why) {
    const sim_column *size = column_named(columns, count, "world.fish");
    uint32_t fish = 0;
    if (size && size->type == SIM_COLUMN_U32 && size->rows == 1 && size->width == 1)
        memcpy(&fish, size->data, sizeof fish);
    if (fish < SIM_MIN_FISH || fish > SIM_MAX_FISH) {
        misfit(why, "world.fish", "is missing or out of range");
        return NULL;
    }
    sim_world *world = world_allocate(fish, usual_capacities(fish));
    table tables[MOST_TABLES];
    size_t table_count = tables_of(world, tables);
    bool sound = true;
    for (size_t i = 0; sound && i < table_count; i++) sound = load_table(&tables[i], columns, count, why);
    if (sound) link_handles(&world->animals);
    if (sound && world_is_sound(world, why) && rebuild(world, why)) return world;
    sim_destroy(world);
    return NULL;
}

void sim_skip_ahead(sim_world *world, uint64_t tick, uint32_t next_species_id) {
    if (tick > world->tick) world->tick = tick;
    world->next_species_id = max_u(world->next_species_id, next_species_id);
    events_gather_conditions(world);
}
