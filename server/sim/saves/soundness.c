#include "server/sim/saves/soundness.h"

#include "common/memory.h"
#include "server/sim/rules/events/catalogue.h"
#include "server/sim/world.h"

#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition) \
    if (!(condition)) return fail(why, FAILURE_BAD_REQUEST, "the saved world is not sound: it breaks %s", #condition)

static bool in_sea(const sim_world *world, vec2 point) { return rect_holds(world_area(world, -0.01f), point); }

static bool near_sea(const sim_world *world, vec2 point) { return rect_holds(world_area(world, -4000), point); }

static bool shape_is_sound(const sim_world *world, capsule shape) {
    return near_sea(world, shape.a) && near_sea(world, shape.b) && shape.radius > 0 && shape.radius <= 4000;
}

static bool in_range(const float *values, size_t count, float least, float most) {
    for (size_t i = 0; i < count; i++)
        if (!(values[i] >= least && values[i] <= most)) return false;
    return true;
}

static bool check_species(const sim_world *world, const uint32_t *members, failure *why) {
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        const sim_species *species = &world->species[slot];
        const lineage *line = &world->lineages[slot];
        REQUIRE(species->population == members[slot] && line->open == (members[slot] > 0));
        REQUIRE(species->id ? species->slot == slot && species->id < world->next_species_id : !line->open);
        REQUIRE(species->id || slot >= SIM_FOUNDERS);
        REQUIRE(memchr(species->name, '\0', sizeof species->name));
        REQUIRE(species->diet < SIM_DIET_COUNT && species->defence < SIM_DEFENCE_COUNT);
        REQUIRE(species->formation < SIM_FORMATION_COUNT && species->rarity < SIM_RARITY_COUNT);
        REQUIRE(species->gift < SIM_GIFT_COUNT && species->signature_trait < SIM_TRAIT_COUNT);
        REQUIRE(species->extinction_cause < SIM_DEATH_COUNT && species->origin < SIM_ORIGIN_COUNT &&
                species->trophic_tier <= 5);
        REQUIRE(in_range(species->genome, SIM_GENE_COUNT, 0, 1) && in_range(species->traits, SIM_TRAIT_COUNT, 0, 2000));
        REQUIRE(species->traits[SIM_TRAIT_DEPTH] <= 1 && in_range(line->meals, SIM_FOOD_KIND_COUNT, 0, 1e9f));
        REQUIRE(in_range(species->first_genome, SIM_GENE_COUNT, 0, 1) &&
                (!line->open || species->traits[SIM_TRAIT_SIZE] >= 1));
    }
    REQUIRE(in_range(&world->nudges.food, 1, 0, 10));
    return true;
}

static bool check_row(const sim_world *world, uint32_t row, failure *why) {
    const animal_store *animals = &world->animals;
    const animal_columns *hot = &animals->hot;
    uint32_t handle = hot->handle[row], cell = hot->cell[row], columns = animals->index.columns;
    REQUIRE(handle < animals->count.handles && animals->cell_of[handle] == cell);
    animal_status status = hot->status[row];
    REQUIRE(status.slot < SIM_SPECIES_SLOTS && (status.mood < SIM_MOOD_COUNT || status.mood == MOOD_DEAD));
    REQUIRE(in_sea(world, animal_position(animals, row)) &&
            vec2_length(animal_velocity(animals, row)) < SIM_TOP_SPEED + 1);
    REQUIRE(hot->form[row].rear_sight <= REAR_SIGHT_ALL || hot->form[row].rear_sight == REAR_SIGHT_COARSE);
    if (row < animals->count.sorted) {
        REQUIRE(cell > columns && cell < animals->index.cell_count - columns - 1);
        REQUIRE(row == 0 || cell >= hot->cell[row - 1]);
    }
    REQUIRE(row < animals->count.sorted || cell == 0);
    REQUIRE(animals->noted_row[handle] == row || (cell != 0 && !animals_cell_is_crowded(animals, cell)));
    const life *own = &animals->lives[handle];
    REQUIRE(!life_hunts(own) || (own->hunt < world->hunts.count && world->hunts.items[own->hunt].handle == handle));
    REQUIRE(status.mood == MOOD_DEAD || sim_species_hunts(&world->species[status.slot]) == life_hunts(own));
    REQUIRE(status.mood == MOOD_DEAD || mood_is_hunters(status.mood) == life_hunts(own));
    REQUIRE(own->age >= 0 && own->length > 0 && in_range(&own->energy, 1, -100, 100) &&
            in_range(&own->satiety, 1, 0, 100));
    return true;
}

static bool course_is_sound(const sim_world *world, const course *way) {
    for (uint32_t i = 0; i < SIM_PATH_POINTS; i++)
        if (!near_sea(world, way->points[i])) return false;
    return way->count <= SIM_PATH_POINTS && way->next <= way->count && near_sea(world, way->goal) &&
           near_sea(world, way->guide);
}

static bool handles_are_distinct(const animal_store *animals) {
    bool *seen = memory_zeroed(animals->row_capacity, sizeof *seen), distinct = true;
    for (uint32_t i = 0; i < animals->count.handles; i++) {
        uint32_t rows = animals->count.rows,
                 handle = i < rows ? animals->hot.handle[i] : animals->free_handles[i - rows];
        distinct &= !seen[handle];
        seen[handle] = true;
    }
    free(seen);
    return distinct;
}

static bool check_animals(const sim_world *world, failure *why) {
    const animal_store *animals = &world->animals;
    const animal_counts *count = &animals->count;
    REQUIRE(count->sorted <= count->rows && (uint64_t)count->rows + count->free_handles == count->handles);
    uint32_t members[SIM_SPECIES_SLOTS] = {0}, alive = 0, hunters = 0, hunts = 0;
    for (uint32_t row = 0; row < count->rows; row++) {
        if (!check_row(world, row, why)) return false;
        bool lives = animal_is_alive(animals, row), hunter = animal_hunts(animals, row);
        members[animals->hot.status[row].slot] += lives;
        alive += lives;
        hunters += lives && hunter;
        hunts += hunter;
    }
    REQUIRE(alive == count->alive && alive <= animals->capacity && hunters == count->hunters &&
            hunts == world->hunts.count);
    for (uint32_t i = 0; i < count->free_handles; i++) {
        REQUIRE(animals->free_handles[i] < count->handles && animals->cell_of[animals->free_handles[i]] == NONE);
    }
    REQUIRE(handles_are_distinct(animals));
    for (uint32_t i = 0; i < world->hunts.count; i++) REQUIRE(course_is_sound(world, &world->hunts.items[i].way));
    for (const threat *each = world->threats.items; each < world->threats.items + world->threats.count; each++)
        REQUIRE(each->slot < SIM_SPECIES_SLOTS && near_sea(world, each->position) && in_range(&each->range, 1, 0, 1));
    return check_species(world, members, why);
}

static bool check_land(const land *ground, failure *why) {
    REQUIRE(ground->count != 1 && in_range(ground->y, ground->count, 100, ground->size.y));
    for (uint32_t point = 0; point < ground->count; point++)
        REQUIRE(ground->beds[point] >= SIM_PLACE_REEF && ground->beds[point] < SIM_PLACE_COUNT);
    return true;
}

static bool check_sea(const sim_world *world, failure *why) {
    if (!check_land(&world->scenery.land, why)) return false;
    REQUIRE(world->food.sorted <= world->food.count);
    for (const food *piece = world->food.items; piece < world->food.items + world->food.count; piece++)
        REQUIRE(piece->kind < SIM_FOOD_KIND_COUNT && in_sea(world, piece->position));
    for (const object *thing = world->scenery.objects; thing < world->scenery.objects + world->scenery.count; thing++)
        REQUIRE(thing->kind < SIM_OBJECT_KIND_COUNT && shape_is_sound(world, thing->shape) &&
                in_range(&thing->level, 1, 0, 1));
    for (uint32_t i = 0; i < world->paths.in_use_count; i++) REQUIRE(shape_is_sound(world, world->paths.in_use[i]));
    for (uint32_t i = 0; i < world->paths.pending_count; i++) REQUIRE(shape_is_sound(world, world->paths.pending[i]));
    for (uint32_t i = 0; i < world->water.gyre_count; i++)
        REQUIRE(world->water.gyres[i].radius >= 1 && fabsf(world->water.gyres[i].strength) < 10);
    for (uint32_t i = 0; i < world->kin.count; i++) {
        const kin_cluster *cluster = &world->kin.clusters[i];
        REQUIRE(cluster->cell < world->kin.index.cell_count && (i == 0 || cluster->cell >= cluster[-1].cell));
        REQUIRE(cluster->count >= 1 && near_sea(world, cluster->position) &&
                vec2_length(cluster->velocity) < SIM_TOP_SPEED + 1);
    }
    const bloom_field *blooms = &world->blooms;
    for (const bloom *source = blooms->sources; source < blooms->sources + blooms->source_count; source++)
        REQUIRE(in_sea(world, source->centre) && source->radius >= 1 && source->seconds >= 1);
    for (const drifting_food *cell = blooms->cells; cell < blooms->cells + blooms->layout.cell_count; cell++)
        REQUIRE(cell->plankton >= 0 && cell->krill >= 0);
    for (const strain *each = world->parasites.strains; each < world->parasites.strains + world->parasites.count;
         each++)
        REQUIRE(each->spores >= 0 && each->virulence >= 0);
    return true;
}

static bool check_round(const sim_world *world, failure *why) {
    REQUIRE(world->round.beat < round_ticks(&world->round));
    for (uint32_t cell = 0; cell < world->animals.index.cell_count; cell++) {
        uint32_t moves = world->round.cells[cell] & (CELL_WATCHED | CELL_STRIDES_EARLY | CELL_STRIDES_LATE);
        REQUIRE((moves & (moves - 1)) == 0);
    }
    return true;
}

static bool check_happenings(const sim_world *world, failure *why) {
    const event_store *events = &world->events;
    for (const event *active = events->active; active < events->active + events->active_count; active++) {
        REQUIRE(event_def_at(active->kind) && active->start_tick < active->end_tick &&
                active->start_tick <= world->tick);
        REQUIRE(in_sea(world, active->position) && active->radius >= 1 && in_range(&active->strength, 1, 0, 3));
    }
    uint64_t scheduled = 0;
    for (const schedule *plan = events->schedules; plan < events->schedules + events->schedule_count; plan++) {
        REQUIRE(event_def_at(plan->kind) && !(scheduled >> plan->kind & 1));
        REQUIRE(in_sea(world, plan->position) && in_range(&plan->strength, 1, 0, 3));
        scheduled |= UINT64_C(1) << plan->kind;
    }
    for (uint32_t i = 0; i < events->barred_count; i++) REQUIRE(event_def_at(events->barred[i]));
    for (uint32_t i = 0; i < world->leaders.count; i++) REQUIRE(course_is_sound(world, &world->leaders.items[i].way));
    return true;
}

bool world_is_sound(const sim_world *world, failure *why) {
    for (uint32_t index = 0; index < SETTING_COUNT; index++)
        if (!setting_accepts(index, world->settings.values[index], why)) return false;
    return check_animals(world, why) && check_sea(world, why) && check_round(world, why) &&
           check_happenings(world, why);
}
