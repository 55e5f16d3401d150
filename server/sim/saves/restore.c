// Filling a world from columns, and rebuilding all that follows from them.
#include "server/sim/allocate.h"
#include "server/sim/rules/events/events.h"
#include "server/sim/rules/objects/placement.h"
#include "server/sim/saves/derive.h"
#include "server/sim/saves/soundness.h"
#include "server/sim/saves/tables.h"
#include "server/sim/saves/upgrades.h"
#include "server/sim/world.h"

#include <string.h>

enum { MOST_CAPACITY_FACTOR = 8 }; // over the usual, which bounds the memory that a damaged save can ask for

static bool misfit(failure *why, const char *name, const char *fault) {
    return fail(why, FAILURE_BAD_REQUEST, "the saved column '%s' %s", name, fault);
}

static bool values_are_sound(const void *values, sim_column_type type, size_t count) {
    for (size_t i = 0; type == SIM_COLUMN_F32 && i < count; i++)
        if (!(fabsf(((const float *)values)[i]) < 1e12f)) return false;
    return true;
}

// A column that is narrower or shorter than its field is from before an array grew; the rest keeps its default.
static bool load_column(const table *self, const table_field *field, const sim_column *saved, failure *why) {
    size_t size = (size_t)saved->width * sim_column_type_size(field->type);
    if (saved->type != field->type || size > field->size)
        return misfit(why, saved->name, "has the wrong type or width");
    if (self->count ? saved->rows != *self->count : self->is_grid && saved->rows != self->capacity)
        return misfit(why, saved->name, "has the wrong number of rows");
    for (uint32_t row = 0; row < saved->rows && size > 0; row++) {
        char *values = (char *)self->rows + row * self->stride + field->offset;
        memcpy(values, (const char *)saved->data + row * saved->stride, size);
        if (!values_are_sound(values, field->type, saved->width))
            return misfit(why, saved->name, "holds a value that is not a number");
    }
    return true;
}

static bool load_table(const table *self, const column_set *columns, failure *why) {
    for (size_t field = 0; field < self->field_count; field++) {
        char name[COLUMN_NAME_SIZE];
        const sim_column *saved = columns_find(columns, table_column(self, field, name).name);
        if (!saved) continue;
        if (saved->rows > self->capacity) return misfit(why, name, "has more rows than this world holds");
        if (self->count && *self->count == 0) *self->count = saved->rows;
        if (!load_column(self, &self->fields[field], saved, why)) return false;
    }
    return table_row_count(self) <= self->capacity || misfit(why, self->name, "has more rows than this world holds");
}

static bool load_header(save_header *header, const column_set *columns, failure *why) {
    table tables[MOST_TABLES];
    for (size_t i = 0, count = header_tables(header, tables); i < count; i++)
        if (!load_table(&tables[i], columns, why)) return false;
    if (header->state_version > SIM_STATE_VERSION)
        return fail(why, FAILURE_UNAVAILABLE,
                    "it comes from a newer Shoal: its state has version %u, and this one reads up to %d",
                    header->state_version, SIM_STATE_VERSION);
    return header->state_version > 0 || misfit(why, "save.state_version", "is 0");
}

// A world never gets less room than it had, so a later release loses nothing by making worlds smaller.
static bool choose_capacities(world_capacities *chosen, uint32_t fish, world_capacities saved, failure *why) {
    *chosen = usual_capacities(fish);
#define X(type, name, bounds)                                          \
    if (saved.name > MOST_CAPACITY_FACTOR * chosen->name)              \
        return misfit(why, "save.capacity." #name, "is out of range"); \
    chosen->name = max_u(chosen->name, saved.name);
    CAPACITY_FIELDS(X)
#undef X
    return true;
}

static bool grids_fit(const table *tables, size_t count, const column_set *columns) {
    for (const table *each = tables; each < tables + count; each++) {
        char name[COLUMN_NAME_SIZE];
        const sim_column *saved = each->is_grid ? columns_find(columns, table_column(each, 0, name).name) : NULL;
        if (saved && (each->count ? saved->rows > each->capacity : saved->rows != each->capacity)) return false;
    }
    return true;
}

static bool is_listed(const table *tables, size_t count, const char *column) {
    char name[COLUMN_NAME_SIZE];
    for (const table *each = tables; each < tables + count; each++)
        for (size_t field = 0; field < each->field_count; field++)
            if (strcmp(table_column(each, field, name).name, column) == 0) return true;
    return false;
}

// A column that the upgrades left over was renamed with no step for it, and its values would be lost in silence.
static bool all_are_listed(const column_set *columns, const sim_world *world, failure *why) {
    table tables[MOST_TABLES];
    size_t count = tables_of(world, tables);
    count += header_tables(&(save_header){0}, tables + count);
    for (size_t i = 0; i < columns->count; i++)
        if (!is_listed(tables, count, columns->items[i].name))
            return misfit(why, columns->items[i].name, "has no place in this release");
    return true;
}

// Where each handle leads is not saved. Handles that are out of range or repeated are left for the check of soundness.
static void link_handles(animal_store *animals) {
    for (uint32_t handle = 0; handle < animals->count.handles; handle++) animals->cell_of[handle] = NONE;
    for (uint32_t row = 0; row < animals->count.rows; row++) {
        uint32_t handle = animals->hot.handle[row];
        if (handle >= animals->count.handles) continue;
        animals->cell_of[handle] = animals->hot.cell[row];
        animals->noted_row[handle] = row;
    }
}

static bool rebuild(sim_world *world, failure *why) {
    animal_store *animals = &world->animals;
    grid_count(&animals->index, animals->hot.cell, animals->count.sorted);
    animals->slack = round_slack(&world->round);
    land_index(&world->scenery.land);
    kin_index(&world->kin);
    threats_resume(&world->threats, &world->alerts);
    members_recount(world->members, animals);
    species_relate(&world->relations, world->species, world->lineages);
    events_gather_conditions(world);
    if (!food_resume(&world->food)) return misfit(why, "food.position", "is out of order");
    if (!objects_index(world)) return misfit(why, "object.shape", "covers more than this world can index");
    paths_resume(&world->paths);
    return true;
}

static bool fill(sim_world *world, const column_set *columns, const save_header *header, failure *why) {
    if (header->state_version < SIM_STATE_VERSION && !all_are_listed(columns, world, why)) return false;
    table tables[MOST_TABLES];
    size_t count = tables_of(world, tables);
    bool outdated = header_is_outdated(header), new_grids = outdated && !grids_fit(tables, count, columns);
    for (const table *each = tables; each < tables + count; each++)
        if (!(each->is_grid && new_grids) && !load_table(each, columns, why)) return false;
    if (outdated) derive_settings_in_range(world);
    if (new_grids) derive_unsorted_rows(world);
    link_handles(&world->animals);
    if (!world_is_sound(world, why)) return false;
    if (outdated) {
        derive_further_genes(world, header);
        derive_traits(world, header);
        derive_food_order(world);
    }
    if (!rebuild(world, why)) return false;
    if (new_grids) derive_grids(world);
    if (outdated) {
        derive_blooms(world, new_grids);
        derive_pictures_and_parasites(world, header, new_grids);
    }
    return true;
}

static sim_world *restore(column_set *columns, failure *why) {
    uint32_t fish = 0;
    if (!columns_read_value(columns, "world.fish", SIM_COLUMN_U32, &fish) || fish < SIM_MIN_FISH ||
        fish > SIM_MAX_FISH) {
        misfit(why, "world.fish", "is missing or out of range");
        return NULL;
    }
    save_header header = header_of_first_release(fish);
    world_capacities capacities;
    if (!load_header(&header, columns, why) || !choose_capacities(&capacities, fish, header.capacities, why))
        return NULL;
    upgrades_run(columns, header.state_version);
    sim_world *world = world_allocate(fish, capacities);
    if (fill(world, columns, &header, why)) return world;
    sim_destroy(world);
    return NULL;
}

sim_world *sim_restore(const sim_column *columns, size_t count, failure *why) {
    column_set set = columns_open(columns, count);
    sim_world *world = restore(&set, why);
    columns_close(&set);
    return world;
}

void sim_skip_ahead(sim_world *world, uint64_t tick, uint32_t next_species_id) {
    if (tick > world->tick) world->tick = tick;
    world->next_species_id = max_u(world->next_species_id, next_species_id);
    events_gather_conditions(world);
}
