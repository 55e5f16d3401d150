// Reading a world between ticks.
#include "server/sim/rules/space/detail.h"
#include "server/sim/views/shown.h"

sim_summary sim_summarise(const sim_world *world) {
    const conditions *now = &world->events.conditions;
    return (sim_summary){.seed = world->seed,
                         .tick = world->tick,
                         .inputs = world->inputs,
                         .fish = world->fish,
                         .capacity = world->animals.capacity,
                         .population = world->animals.count.alive,
                         .hunters = world->animals.count.hunters,
                         .food = world->food.count,
                         .species_alive = species_alive_count(world->species),
                         .species_total = world->next_species_id - 1,
                         .width = world->size.x,
                         .height = world->size.y,
                         .daylight = now->daylight,
                         .time_of_day = now->time_of_day,
                         .time_of_year = now->time_of_year,
                         .tiered = detail_is_tiered(world)};
}

const sim_settings *sim_settings_of(const sim_world *world) { return &world->settings; }

const sim_species *sim_species_in_slot(const sim_world *world, uint32_t slot) { return &world->species[slot]; }

const sim_totals *sim_totals_of(const sim_world *world) { return &world->totals; }

const uint64_t *sim_phase_times(const sim_world *world) { return world->phase_ns; }

const sim_record *sim_records(const sim_world *world, size_t *count) {
    *count = world->records.count;
    return world->records.items;
}

// Leaves the handle in place of the id. Lives lie scattered in memory, so they are read in a second pass, in which
// the waits for them overlap.
static inline size_t offer_animal(const sim_world *world, uint32_t row, rect area, sim_animal *found, size_t count,
                                  size_t capacity) {
    const animal_store *animals = &world->animals;
    vec2 position = shown_position(world, row);
    if (!rect_holds(area, position) || !animal_is_alive(animals, row)) return count;
    if (count < capacity) {
        found[count] = shown_motion(world, row, position);
        __builtin_prefetch(&animal_life(animals, row)->id);
        __builtin_prefetch(&animal_life(animals, row)->length);
    }
    return count + 1;
}

size_t sim_animals_in(const sim_world *world, rect area, sim_animal *found, size_t capacity) {
    const animal_store *animals = &world->animals;
    size_t count = 0;
    for (grid_walk walk = grid_over(&animals->index, rect_grown(area, animals->slack)); grid_next(&walk);)
        count = offer_animal(world, walk.item, area, found, count, capacity);
    for (uint32_t row = animals->count.sorted; row < animals->count.rows; row++)
        count = offer_animal(world, row, area, found, count, capacity);
    for (size_t i = 0; i < count && i < capacity; i++) show_life(&found[i], &animals->lives[found[i].id]);
    return count;
}

bool sim_find_member(const sim_world *world, uint32_t slot, sim_animal *found) {
    const animal_store *animals = &world->animals;
    for (uint32_t row = 0; row < animals->count.rows; row++) {
        if (animals->hot.status[row].slot != slot || !animal_is_alive(animals, row)) continue;
        *found = shown_motion(world, row, shown_position(world, row));
        show_life(found, animal_life(animals, row));
        return true;
    }
    return false;
}

static inline size_t offer_food(const food *piece, rect area, sim_food *found, size_t count, size_t capacity) {
    if (!piece->bites || !rect_holds(area, piece->position)) return count;
    if (count < capacity) found[count] = (sim_food){piece->id, piece->position, piece->kind, piece->bites};
    return count + 1;
}

size_t sim_food_in(const sim_world *world, rect area, sim_food *found, size_t capacity) {
    const food_store *store = &world->food;
    size_t count = 0;
    for (grid_walk walk = grid_over(&store->index, area); grid_next(&walk);)
        count = offer_food(&store->items[walk.item], area, found, count, capacity);
    for (uint32_t i = store->sorted; i < store->count; i++)
        count = offer_food(&store->items[i], area, found, count, capacity);
    return count;
}

size_t sim_objects_in(const sim_world *world, rect area, sim_object *found, size_t capacity) {
    size_t count = 0;
    for (uint32_t i = 0; i < world->scenery.count; i++) {
        const object *thing = &world->scenery.objects[i];
        if (!rect_meets(area, capsule_bounds(thing->shape))) continue;
        if (count < capacity) found[count] = (sim_object){thing->id, thing->kind, thing->shape, thing->level};
        count++;
    }
    return count;
}

size_t sim_events(const sim_world *world, sim_event found[SIM_MAX_EVENTS]) {
    for (uint32_t i = 0; i < world->events.active_count; i++) {
        const event *active = &world->events.active[i];
        found[i] = (sim_event){active->id,       active->kind,       active->position, active->radius,
                               active->strength, active->start_tick, active->end_tick};
    }
    return world->events.active_count;
}

bool sim_schedule_at(const sim_world *world, uint32_t index, sim_schedule *found) {
    if (index >= world->events.schedule_count) return false;
    const schedule *plan = &world->events.schedules[index];
    *found = (sim_schedule){plan->kind, plan->period, plan->next_tick, plan->placed, plan->position, plan->strength};
    return true;
}

sim_water sim_water_at(const sim_world *world, vec2 point) {
    point = world_clamp(world, point, 0);
    water_sample sample = water_sample_at(&world->water, point);
    sim_water found = {
        .flow = sample.flow, .celsius = sample.celsius, .light = land_light_at(&world->scenery.land, point.y)};
    drifting_food adrift = blooms_sample(&world->blooms, point);
    found.plankton = adrift.plankton;
    found.krill = adrift.krill;
    const layers *cell = &world->potential.cells[grid_cell(&world->potential.layout, point)];
    for (int layer = 0; layer < SIM_LAYER_COUNT; layer++) found.potential[layer] = (*cell)[layer];
    if (detail_is_tiered(world)) found.detail_tier = (uint8_t)(detail_coarseness(world, point) + 0.5f);
    return found;
}

static size_t offer_path(const animal_store *animals, uint32_t row, const course *way, rect area, sim_path *found,
                         size_t count, size_t capacity) {
    if (row == NONE || way->next >= way->count || !rect_holds(area, animal_position(animals, row))) return count;
    if (count < capacity) {
        sim_path *listed = &found[count];
        *listed = (sim_path){.animal = animal_life(animals, row)->id, .position = animal_position(animals, row)};
        for (uint32_t i = way->next; i < way->count; i++) listed->points[listed->point_count++] = way->points[i];
    }
    return count + 1;
}

size_t sim_paths_in(const sim_world *world, rect area, sim_path *found, size_t capacity) {
    const animal_store *animals = &world->animals;
    size_t count = 0;
    for (uint32_t i = 0; i < world->hunts.count; i++) {
        const hunt *own = &world->hunts.items[i];
        count = offer_path(animals, animal_row(animals, own->handle), &own->way, area, found, count, capacity);
    }
    for (uint32_t i = 0; i < world->leaders.count; i++) {
        const leader *own = &world->leaders.items[i];
        count = offer_path(animals, animal_row_if_same(animals, own->handle, own->id), &own->way, area, found, count,
                           capacity);
    }
    return count;
}

const sim_species *sim_species_with_id(const sim_world *world, uint32_t id) {
    uint32_t slot = species_slot_of(world->species, id);
    return slot == NONE ? NULL : &world->species[slot];
}
