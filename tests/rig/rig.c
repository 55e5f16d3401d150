#include "tests/rig/rig.h"

#include "common/memory.h"

#include <stdio.h>
#include <stdlib.h>

static void require(bool done, const failure *why) {
    if (done) return;
    fprintf(stderr, "refused: %s\n", why->message);
    abort();
}

rig *rig_create(const sim_world_def *def) {
    rig *self = memory_zeroed(1, sizeof *self);
    failure why;
    self->world = sim_create(def, &why);
    require(self->world, &why);
    stream_def settings = stream_default_def();
    self->stream = stream_create(&settings);
    self->speed = 1;
    return self;
}

rig *rig_of(uint32_t fish, uint64_t seed) {
    sim_world_def def = sim_default_world_def();
    def.fish = fish;
    def.seed = seed;
    return rig_create(&def);
}

void rig_destroy(rig *self) {
    for (size_t i = 0; i < self->watcher_count; i++) frame_decoder_destroy(self->watchers[i].decoder);
    stream_destroy(self->stream);
    sim_destroy(self->world);
    free(self);
}

watcher *rig_watch(rig *self, stream_view view) {
    require(self->watcher_count < RIG_MAX_WATCHERS, &(failure){.message = "too many watchers"});
    watcher *who = &self->watchers[self->watcher_count++];
    *who = (watcher){.viewer = stream_add_viewer(self->stream), .decoder = frame_decoder_create()};
    rig_look(who, view);
    return who;
}

void rig_look(watcher *who, stream_view view) {
    failure why;
    who->view = view;
    require(stream_set_view(who->viewer, &view, &why), &why);
}

sim_outcome rig_apply(rig *self, sim_input input) {
    failure why;
    sim_outcome outcome;
    require(sim_apply(self->world, &input, &outcome, &why), &why);
    return outcome;
}

static void deliver_acks(watcher *who, double now) {
    failure why;
    while (!who->stalled && who->acked < who->frames && who->ack_due_at[(who->acked + 1) % RIG_MAX_IN_FLIGHT] <= now)
        require(stream_ack(who->viewer, ++who->acked, &why), &why);
}

static void deliver_frame(watcher *who, double now) {
    who->frame = stream_take_frame(who->viewer);
    if (!who->frame.bytes) return;
    failure why;
    require(frame_decoder_read(who->decoder, who->frame.bytes, who->frame.size, &why), &why);
    who->frames++;
    who->bytes += who->frame.size;
    who->link_free_at = fmax(who->link_free_at, now) + (who->link_rate ? (double)who->frame.size / who->link_rate : 0);
    who->worst_lag = fmax(who->worst_lag, who->link_free_at + who->round_trip / 2 - now);
    who->ack_due_at[who->frames % RIG_MAX_IN_FLIGHT] = who->link_free_at + who->round_trip;
}

void rig_update(rig *self) {
    do {
        self->now += 1.0 / SIM_TICKS_PER_SECOND;
        self->ticks_owed += self->speed;
        while (self->ticks_owed >= 1) {
            sim_step(self->world);
            self->ticks_owed--;
        }
        for (size_t i = 0; i < self->watcher_count; i++) deliver_acks(&self->watchers[i], self->now);
    } while (!stream_update(self->stream, self->world, self->speed, (uint64_t)(self->now * 1e9)));
    for (size_t i = 0; i < self->watcher_count; i++) deliver_frame(&self->watchers[i], self->now);
}

void rig_run(rig *self, double seconds) {
    for (long i = lround(seconds * STREAM_UPDATES_PER_SECOND); i > 0; i--) rig_update(self);
}

stream_view rig_view(vec2 centre, double width, double budget) {
    double height = width * 9 / 16;
    return (stream_view){centre.x - width / 2, centre.y - height / 2, width, height, 1920, budget, false};
}

stream_view rig_whole_sea(const rig *self, double budget) {
    return rig_view(rig_centre(self), sim_summarise(self->world).width, budget);
}

vec2 rig_centre(const rig *self) {
    sim_summary world = sim_summarise(self->world);
    return (vec2){world.width / 2, world.height / 2};
}

scene_sight rig_largest_sight(watcher *who) {
    const scene *seen = frame_decoder_scene(who->decoder);
    require(seen->sight_count > 0, &(failure){.message = "there is no sight"});
    const scene_sight *largest = seen->sights;
    for (const scene_sight *it = largest; it < seen->sights + seen->sight_count; it++)
        if (it->count > largest->count) largest = it;
    return *largest;
}

double rig_share_shown(const rig *self, watcher *who, rect area) {
    const scene *seen = frame_decoder_scene(who->decoder);
    size_t shown = 0;
    for (size_t i = 0; i < seen->animal_count; i++) shown += rect_holds(area, seen->animals[i].position);
    for (size_t i = 0; i < seen->cluster_count; i++)
        if (rect_holds(area, seen->clusters[i].position)) shown += seen->clusters[i].count;
    return (double)shown / (double)sim_animals_in(self->world, area, NULL, 0);
}

static void meddle_with_view(watcher *who, rect sea, random_stream *dice) {
    static const double budgets[] = {8000, 20000, 0, 4e6};
    if (random_chance(dice, who->stalled ? 0.06f : 0.01f)) who->stalled = !who->stalled;
    stream_view view = who->view;
    if (random_chance(dice, 0.03f)) {
        double width = 100 * powf(sea.right / 50, sqrtf(random_unit(dice)));
        view = rig_view(random_in_rect(dice, rect_grown(sea, 100)), width, budgets[random_below(dice, 4)]);
        view.pixels = random_chance(dice, 0.3f) ? 160 : 1920;
        view.debug = random_chance(dice, 0.2f);
    } else if (random_chance(dice, 0.3f)) {
        view.x += view.width * random_between(dice, -0.1f, 0.1f);
        view.y += view.height * random_between(dice, -0.1f, 0.1f);
    } else {
        return;
    }
    rig_look(who, view);
}

void rig_meddle(rig *self, random_stream *dice) {
    static const double speeds[] = {0, 0.1, 0.5, 1, 1, 1, 4};
    static const sim_input commands[] = {
        {.kind = SIM_INPUT_FEED, .amount = 40},
        {.kind = SIM_INPUT_PREDATOR, .amount = 2},
        {.kind = SIM_INPUT_EVENT, .name = "shockwave"},
        {.kind = SIM_INPUT_PLACE, .name = "debris"},
    };
    sim_summary world = sim_summarise(self->world);
    rect sea = {0, 0, world.width, world.height};
    for (size_t i = 0; i < self->watcher_count; i++) meddle_with_view(&self->watchers[i], sea, dice);
    if (random_chance(dice, 0.03f)) self->speed = speeds[random_below(dice, COUNT_OF(speeds))];
    if (!random_chance(dice, 0.05f)) return;
    sim_input command = commands[random_below(dice, COUNT_OF(commands))];
    command.placed = true;
    command.position = random_in_rect(dice, sea);
    rig_apply(self, command);
}
