#include "tests/unit/stream/truth.h"

#include "common/memory.h"

#include <stdlib.h>

static const rect everywhere = {0, 0, 1e6f, 1e6f};

static int order_of(uint32_t a, uint32_t b) { return (a > b) - (a < b); }

static int compare_animals(const void *a, const void *b) {
    return order_of((uint32_t)((const sim_animal *)a)->id, (uint32_t)((const sim_animal *)b)->id);
}

static int compare_food(const void *a, const void *b) {
    return order_of(((const sim_food *)a)->id, ((const sim_food *)b)->id);
}

truth truth_of(const sim_world *world) {
    truth self = {
        .tick = sim_summarise(world).tick,
        .animal_count = sim_animals_in(world, everywhere, NULL, 0),
        .food_count = sim_food_in(world, everywhere, NULL, 0),
    };
    self.animals = memory_zeroed(self.animal_count + 1, sizeof *self.animals);
    self.food = memory_zeroed(self.food_count + 1, sizeof *self.food);
    sim_animals_in(world, everywhere, self.animals, self.animal_count);
    sim_food_in(world, everywhere, self.food, self.food_count);
    qsort(self.animals, self.animal_count, sizeof *self.animals, compare_animals);
    qsort(self.food, self.food_count, sizeof *self.food, compare_food);
    return self;
}

void truth_free(truth *self) {
    free(self->animals);
    free(self->food);
}

const sim_animal *truth_animal(const truth *self, uint32_t id) {
    return bsearch(&(sim_animal){.id = id}, self->animals, self->animal_count, sizeof(sim_animal), compare_animals);
}

const sim_food *truth_food(const truth *self, uint32_t id) {
    return bsearch(&(sim_food){.id = id}, self->food, self->food_count, sizeof(sim_food), compare_food);
}

size_t truth_animals_in(const truth *self, rect area) {
    size_t count = 0;
    for (size_t i = 0; i < self->animal_count; i++) count += rect_holds(area, self->animals[i].position);
    return count;
}

size_t truth_food_in(const truth *self, rect area) {
    size_t count = 0;
    for (size_t i = 0; i < self->food_count; i++) count += rect_holds(area, self->food[i].position);
    return count;
}

bool within_step(vec2 seen, vec2 real, float step) {
    return fabsf(seen.x - real.x) <= step / 2 && fabsf(seen.y - real.y) <= step / 2;
}

rect view_area(const stream_view *view) {
    return (rect){(float)view->x, (float)view->y, (float)(view->x + view->width), (float)(view->y + view->height)};
}

const scene_object *find_object(const scene *seen, uint64_t id) {
    for (size_t i = 0; i < seen->object_count; i++) {
        if (seen->objects[i].id == id) return &seen->objects[i];
    }
    return NULL;
}
