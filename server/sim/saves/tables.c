#include "server/sim/saves/tables.h"

#include "common/memory.h"
#include "server/sim/world.h"

#include <stdio.h>

// clang-format off
#define COLUMN_TYPE(type) _Generic((type *)0,                                                                   \
    uint8_t *: SIM_COLUMN_U8, char *: SIM_COLUMN_U8, uint16_t *: SIM_COLUMN_U16, uint32_t *: SIM_COLUMN_U32,    \
    uint64_t *: SIM_COLUMN_U64, float *: SIM_COLUMN_F32, vec2 *: SIM_COLUMN_F32, capsule *: SIM_COLUMN_F32,     \
    layers *: SIM_COLUMN_F32, animal_status *: SIM_COLUMN_U8, animal_style *: SIM_COLUMN_U8,                    \
    animal_form *: SIM_COLUMN_U8)
// clang-format on

// The public structs are spelt out in the interface, for their readers, and so are listed again here.
// clang-format off
#define SPECIES_FIELDS(X)                                                                                            \
    X(uint32_t, id, ) X(uint32_t, parent_a, ) X(uint32_t, parent_b, ) X(char, name, ) X(uint8_t, slot, )             \
    X(uint8_t, trophic_tier, ) X(uint8_t, diet, ) X(uint8_t, defence, ) X(uint8_t, formation, )                      \
    X(uint8_t, rarity, ) X(uint8_t, gift, ) X(uint8_t, signature_trait, ) X(float, genome, ) X(float, traits, )      \
    X(float, food_preference, ) X(float, hue, ) X(float, saturation, ) X(vec2, birthplace, )                         \
    X(uint64_t, born_tick, ) X(uint64_t, extinct_tick, ) X(uint32_t, population, ) X(uint32_t, peak_population, )    \
    X(uint32_t, generations, ) X(uint64_t, births, ) X(uint64_t, deaths, ) X(uint8_t, extinction_cause, ) \
    X(uint32_t, extinction_species, ) X(uint8_t, origin, ) X(float, first_genome, ) X(float, trait_spreads, )        \
    X(float, parasite_burden, )
#define TOTALS_FIELDS(X)                                                                                             \
    X(uint64_t, births, ) X(uint64_t, meals, ) X(uint64_t, prey_deaths, ) X(uint64_t, hunter_deaths, )               \
    X(uint64_t, energy_spent, ) X(uint64_t, ticks_at_capacity, ) X(uint64_t, ticks_at_species_cap, )               \
    X(uint64_t, immigrants, )
// clang-format on

#define AS_FIELD(type, name, bounds) {#name, offsetof(row, name), sizeof(((row *)0)->name), COLUMN_TYPE(type)},

// `first` points at the first row, and the rows are `stride` bytes apart.
#define NESTED_TABLE(name, type, list, first, stride, capacity, used)                                             \
    {                                                                                                             \
        typedef type row;                                                                                         \
        static const table_field fields[] = {list(AS_FIELD)};                                                     \
        *next++ = (table){name, fields, COUNT_OF(fields), first, sizeof(row), stride, capacity, .count = (used)}; \
    }
#define TABLE(name, type, list, rows, capacity, count) \
    NESTED_TABLE(name, type, list, rows, sizeof(type), capacity, count)
#define SINGLE(name, type, list, only) TABLE(name, type, list, only, 1, NULL)
#define ARRAY(name, type, rows, capacity, used)                                                          \
    {                                                                                                    \
        static const table_field field = {"", 0, sizeof(type), COLUMN_TYPE(type)};                       \
        *next++ = (table){name, &field, 1, rows, sizeof(type), sizeof(type), capacity, .count = (used)}; \
    }

#define GRID(listed) listed next[-1].is_grid = true;
#define RARE(listed) listed next[-1].is_rare = true;

static table *list_animals(sim_world *world, table *next) {
    animal_store *animals = &world->animals;
    animal_counts *count = &animals->count;
    uint32_t capacity = animals->row_capacity;
    SINGLE("animals", animal_counts, ANIMAL_COUNT_FIELDS, count)
#define X(type, name) ARRAY("row." #name, type, animals->hot.name, capacity, &count->rows)
    ANIMAL_COLUMNS(X)
#undef X
    ARRAY("row.drafting", uint8_t, animals->drafting, capacity, &count->rows)
    TABLE("life", life, LIFE_FIELDS, animals->lives, capacity, &count->handles)
    TABLE("heredity", heredity, HEREDITY_FIELDS, animals->heredities, capacity, &count->handles)
    TABLE("gut", gut, GUT_FIELDS, animals->guts, capacity, &count->handles)
    ARRAY("free_handles", uint32_t, animals->free_handles, capacity, &count->free_handles)
    hunt_store *hunts = &world->hunts;
    TABLE("hunt", hunt, HUNT_FIELDS, hunts->items, hunts->capacity, &hunts->count)
    NESTED_TABLE("hunt.way", course, COURSE_FIELDS, &hunts->items->way, sizeof(hunt), hunts->capacity, &hunts->count)
    TABLE("threat", threat, THREAT_FIELDS, world->threats.items, hunts->capacity, &world->threats.count)
    GRID(ARRAY("callers", uint32_t, world->mating.callers, world->mating.caller_count, NULL))
    return next;
}

static table *list_sea(sim_world *world, table *next) {
    SINGLE("foods", food_store, FOOD_STORE_FIELDS, &world->food)
    TABLE("food", food, FOOD_FIELDS, world->food.items, world->food.capacity, &world->food.count)
    TABLE("object", object, OBJECT_FIELDS, world->scenery.objects, world->scenery.capacity, &world->scenery.count)
    land *ground = &world->scenery.land;
    ARRAY("land.y", float, ground->y, SIM_MAX_LAND_POINTS, &ground->count)
    ARRAY("land.bed", uint8_t, ground->beds, SIM_MAX_LAND_POINTS, &ground->count)
    path_map *map = &world->paths;
    SINGLE("paths", path_map, PATH_MAP_FIELDS, map)
    ARRAY("paths.in_use", capsule, map->in_use, most_barriers(world->scenery.capacity), &map->in_use_count)
    ARRAY("paths.pending", capsule, map->pending, most_barriers(world->scenery.capacity), &map->pending_count)
    GRID(TABLE("water", water_cell, WATER_CELL_FIELDS, world->water.cells, world->water.cell_count, NULL))
    TABLE("gyre", gyre, GYRE_FIELDS, world->water.gyres, MOST_GYRES, &world->water.gyre_count)
    GRID(ARRAY("potential", layers, world->potential.cells, world->potential.layout.cell_count, NULL))
    GRID(ARRAY("potential.average", layers, world->potential.average, world->potential.layout.cell_count, NULL))
    SINGLE("kin", kin_map, KIN_MAP_FIELDS, &world->kin)
    GRID(TABLE("kin.cluster", kin_cluster, KIN_CLUSTER_FIELDS, world->kin.clusters, world->kin.capacity,
               &world->kin.count))
    bloom_field *blooms = &world->blooms;
    TABLE("bloom", bloom, BLOOM_FIELDS, blooms->sources, MOST_BLOOMS, &blooms->source_count)
    GRID(TABLE("bloom.water", drifting_food, DRIFTING_FOOD_FIELDS, blooms->cells, blooms->layout.cell_count, NULL))
    GRID(TABLE("strain", strain, STRAIN_FIELDS, world->parasites.strains, world->parasites.count, NULL))
    SINGLE("round", round_plan, ROUND_FIELDS, &world->round)
    GRID(ARRAY("round.cells", uint8_t, world->round.cells, world->animals.index.cell_count, NULL))
    return next;
}

static table *list_happenings(sim_world *world, table *next) {
    event_store *events = &world->events;
    TABLE("event", event, EVENT_FIELDS, events->active, SIM_MAX_EVENTS, &events->active_count)
    TABLE("schedule", schedule, SCHEDULE_FIELDS, events->schedules, MOST_SCHEDULES, &events->schedule_count)
    RARE(ARRAY("barred_events", uint32_t, events->barred, MOST_EVENT_KINDS, &events->barred_count))
    leader_list *leaders = &world->leaders;
    TABLE("scare", pointer, POINTER_FIELDS, world->scares.items, MOST_POINTERS, &world->scares.count)
    TABLE("focus", pointer, POINTER_FIELDS, world->foci.items, MOST_POINTERS, &world->foci.count)
    TABLE("leader", leader, LEADER_FIELDS, leaders->items, MOST_LEADERS, &leaders->count)
    NESTED_TABLE("leader.way", course, COURSE_FIELDS, &leaders->items->way, sizeof(leader), MOST_LEADERS,
                 &leaders->count)
    return next;
}

size_t tables_of(const sim_world *readable, table tables[MOST_TABLES]) {
    sim_world *world = (sim_world *)readable; // only restoring writes through the tables
    table *next = tables;
    SINGLE("world", sim_world, WORLD_FIELDS, world)
    tables->row_size = offsetof(sim_world, settings);
    // By key, so that settings can be added and reordered.
    for (uint32_t index = 0; index < SETTING_COUNT; index++)
        ARRAY(sim_setting_at(index)->key, float, &world->settings.values[index], 1, NULL)
    SINGLE("totals", sim_totals, TOTALS_FIELDS, &world->totals)
    TABLE("species", sim_species, SPECIES_FIELDS, world->species, SIM_SPECIES_SLOTS, NULL)
    TABLE("lineage", lineage, LINEAGE_FIELDS, world->lineages, SIM_SPECIES_SLOTS, NULL)
    SINGLE("speciation", speciation, SPECIATION_FIELDS, &world->speciation)
    SINGLE("nudge", nudges, NUDGE_FIELDS, &world->nudges)
    next = list_happenings(world, list_sea(world, list_animals(world, next)));
    _Static_assert(SETTING_COUNT + 64 <= MOST_TABLES, "raise MOST_TABLES");
    return (size_t)(next - tables);
}

size_t header_tables(save_header *header, table *tables) {
    table *next = tables;
    SINGLE("save", save_header, HEADER_FIELDS, header)
    SINGLE("save.capacity", world_capacities, CAPACITY_FIELDS, &header->capacities)
    return (size_t)(next - tables);
}

size_t sim_column_type_size(sim_column_type type) {
    static const size_t sizes[SIM_COLUMN_TYPE_COUNT] = {
        [SIM_COLUMN_U8] = 1, [SIM_COLUMN_U16] = 2, [SIM_COLUMN_U32] = 4, [SIM_COLUMN_U64] = 8, [SIM_COLUMN_F32] = 4};
    return sizes[type];
}

sim_column table_column(const table *self, size_t field, char name[COLUMN_NAME_SIZE]) {
    const table_field *part = &self->fields[field];
    snprintf(name, COLUMN_NAME_SIZE, "%s%s%s", self->name, *part->name ? "." : "", part->name);
    return (sim_column){.name = name,
                        .type = part->type,
                        .rows = table_row_count(self),
                        .width = (uint32_t)(part->size / sim_column_type_size(part->type)),
                        .stride = self->stride,
                        .data = (const char *)self->rows + part->offset};
}
