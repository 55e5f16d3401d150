// Everything in the sea reaches a viewer.
#include "common/memory.h"
#include "protocol/frame/record.h"
#include "tests/unit/stream/truth.h"

#include <criterion/criterion.h>

static rig *sea;
static watcher *who;

static void open_sea(void) {
    sea = rig_of(2000, 3);
    who = rig_watch(sea, rig_whole_sea(sea, 4e6));
    rig_run(sea, 1);
}

static void close_sea(void) { rig_destroy(sea); }

TestSuite(contents, .init = open_sea, .fini = close_sea);

static const scene *after(double seconds) {
    rig_run(sea, seconds);
    return frame_decoder_scene(who->decoder);
}

static const scene *paused(void) {
    sea->speed = 0;
    return after(6);
}

Test(contents, every_kind_of_object_comes_and_goes) {
    uint64_t placed = 0;
    for (uint32_t kind = 0; kind < SIM_OBJECT_KIND_COUNT; kind++) {
        sim_input place = {.kind = SIM_INPUT_PLACE, .placed = true, .position = {200 + 200 * (float)kind, 700}};
        snprintf(place.name, sizeof place.name, "%s", sim_object_kind_names[kind]);
        placed = rig_apply(sea, place).id;
    }
    after(1);
    const scene *seen = paused();
    sim_object objects[1000];
    size_t count = sim_objects_in(sea->world, view_area(&who->view), objects, COUNT_OF(objects));
    cr_assert(count > SIM_OBJECT_KIND_COUNT && count <= COUNT_OF(objects) && seen->object_count >= count);
    for (size_t i = 0; i < count; i++) {
        const scene_object *object = find_object(seen, objects[i].id);
        cr_assert(object && object->kind == objects[i].kind);
        cr_assert(within_step(object->shape.a, objects[i].shape.a, 1.01f));
        cr_assert(within_step(object->shape.b, objects[i].shape.b, 2.01f));
        cr_assert_float_eq(object->shape.radius, objects[i].shape.radius, 0.26);
        cr_assert_float_eq(object->level, objects[i].level, 0.01);
    }
    cr_assert(find_object(seen, placed));
    rig_apply(sea, (sim_input){.kind = SIM_INPUT_REMOVE, .subject = placed});
    cr_assert_null(find_object(after(0.1), placed));
}

Test(contents, every_event_has_its_look_while_it_lasts) {
    sea->speed = 0;
    for (uint32_t i = 0; sim_event_kind_at(i); i++) {
        const sim_event_kind *kind = sim_event_kind_at(i);
        sim_input fire = {.kind = SIM_INPUT_EVENT, .placed = !kind->global, .position = {900, 600}};
        snprintf(fire.name, sizeof fire.name, "%s", kind->name);
        uint64_t id = rig_apply(sea, fire).id;
        const scene *seen = after(0.05);
        const scene_event *event = seen->events;
        while (event < seen->events + seen->event_count - 1 && event->id != id) event++;
        cr_assert_str_eq(event->name, kind->name);
        cr_assert_str_eq(event->look, kind->look);
        cr_assert(event->colour == kind->colour && event->global == kind->global && event->end_tick > seen->tick);
        cr_assert(kind->global || event->position.x == 900);
    }
    size_t fired = after(0)->event_count;
    sea->speed = 4;
    sim_event left[SIM_MAX_EVENTS];
    size_t shown = after(2)->event_count;
    cr_assert(shown < fired && shown == sim_events(sea->world, left));
}

Test(contents, species_have_their_looks_and_populations) {
    const scene *seen = paused();
    for (uint32_t slot = 0; slot < SIM_SPECIES_SLOTS; slot++) {
        const sim_species *real = sim_species_in_slot(sea->world, slot);
        const species_look *look = &seen->species[slot];
        cr_assert(look->id == real->id && seen->populations[slot] == real->population);
        if (!real->id) continue;
        cr_assert_str_eq(look->name, real->name);
        cr_assert(look->parent_a == real->parent_a && look->parent_b == real->parent_b);
        cr_assert(look->rarity == real->rarity && look->tier == real->trophic_tier);
        cr_assert_float_eq(look->hue / 255.0, real->hue, 0.002);
        cr_assert_str_eq(look_rarity_names[look->rarity], sim_rarity_names[real->rarity]);
        for (size_t gene = 0; gene < LOOK_GENES; gene++)
            cr_assert_float_eq(look->genes[gene] / 255.0, real->genome[gene], 0.002);
    }
    rig_apply(sea, (sim_input){.kind = SIM_INPUT_RENAME, .subject = seen->species[2].id, .name = "Émile 🐟"});
    cr_assert_str_eq(after(0.05)->species[2].name, "Émile 🐟");
}

Test(contents, the_clock_follows_the_world) {
    cr_assert_eq(after(1)->speed, 1);
    const scene *seen = paused();
    sim_summary world = sim_summarise(sea->world);
    cr_assert(seen->speed == 0 && seen->tick == world.tick && seen->daylight == world.daylight);
    cr_assert(seen->time_of_day == world.time_of_day && seen->time_of_year == world.time_of_year);
}

Test(contents, the_overview_shows_where_life_is) {
    rig_look(who, rig_view((vec2){0, 0}, 100, 0));
    const scene *seen = paused();
    truth real = truth_of(sea->world);
    sim_summary world = sim_summarise(sea->world);
    vec2 cell = {world.width / SCENE_OVERVIEW_COLUMNS, world.height / SCENE_OVERVIEW_ROWS};
    size_t wrong = 0, lively = 0;
    for (int row = 0; row < SCENE_OVERVIEW_ROWS; row++) {
        for (int column = 0; column < SCENE_OVERVIEW_COLUMNS; column++) {
            rect area = {cell.x * (float)column, cell.y * (float)row, cell.x * (float)(column + 1),
                         cell.y * (float)(row + 1)};
            lively += seen->overview[row][column].density > 0;
            wrong += (seen->overview[row][column].density > 0) != (truth_animals_in(&real, area) > 0);
        }
    }
    cr_assert(lively > 50 && wrong <= 1); // rounding may put a fish on a border in either cell
    for (size_t slot = 0; slot < LOOK_SLOTS; slot++) {
        const uint8_t *haunt = seen->haunts[slot];
        cr_assert(seen->populations[slot] ? seen->overview[haunt[1]][haunt[0]].density : haunt[0] == UINT8_MAX);
    }
    truth_free(&real);
}

Test(contents, from_afar_clusters_stand_for_the_animals_and_pellets_show) {
    stream_view view = rig_whole_sea(sea, 8000);
    view.pixels = 300;
    rig_look(who, view);
    after(3);
    sea->speed = 0;
    rig_apply(sea, (sim_input){.kind = SIM_INPUT_FEED, .position = {900, 300}, .name = "pellets", .amount = 30});
    const scene *seen = paused();
    truth real = truth_of(sea->world);
    cr_assert_eq(seen->animal_count, 0);
    size_t counted = 0;
    for (size_t i = 0; i < seen->cluster_count; i++) {
        const scene_cluster *cluster = &seen->clusters[i];
        rect cell = {.left = floorf(cluster->position.x / 256) * 256, .top = floorf(cluster->position.y / 256) * 256};
        cell = (rect){cell.left, cell.top, cell.left + 256, cell.top + 256};
        vec2 centre = {0, 0};
        uint32_t count = 0;
        for (const sim_animal *animal = real.animals; animal < real.animals + real.animal_count; animal++) {
            if (animal->slot != cluster->slot || !rect_holds(cell, animal->position)) continue;
            centre = vec2_mix(centre, animal->position, 1 / (float)++count);
        }
        cr_assert(cluster->count == count && within_step(cluster->position, centre, 8.1f));
        counted += count;
    }
    cr_assert_gt(counted, real.animal_count * 9 / 10);
    cr_assert(seen->food_count > 0 && vec2_distance(seen->food[0].position, (vec2){900, 300}) < 150);
    truth_free(&real);
}

static size_t frames_with_debug(double seconds) {
    size_t count = 0;
    for (int update = 0; update < seconds * STREAM_UPDATES_PER_SECOND; update++) {
        rig_update(sea);
        msgpack_unpacked frame;
        msgpack_unpacked_init(&frame);
        msgpack_unpack_next(&frame, (const char *)who->frame.bytes, who->frame.size, NULL);
        const msgpack_object *debug = record_find(&frame.data, "debug");
        count += debug && record_find(record_find(debug, "water"), "danger") &&
                 record_find(record_find(debug, "phases"), "flocking") && record_find(debug, "routes");
        msgpack_unpacked_destroy(&frame);
    }
    return count;
}

Test(contents, debug_comes_only_when_asked_for) {
    cr_assert_eq(frames_with_debug(1.5), 0);
    who->view.debug = true;
    rig_look(who, who->view);
    cr_assert_eq(frames_with_debug(1.5), 2);
}
