#include "server/stream/shared/sea_notices.h"

#include "common/memory.h"
#include "protocol/frame/record.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(SIM_GENE_COUNT == (int)LOOK_GENES && SIM_NAME_SIZE == (int)LOOK_NAME_SIZE, "species fit the wire");
_Static_assert(SIM_RARITY_COUNT == (int)LOOK_RARITIES && SIM_MAX_EVENTS == (int)SCENE_MAX_EVENTS, "and so do events");

enum { CLOCK_PERIOD = 10, POPULATIONS_PERIOD = 20 }; // in updates

void sea_notices_free(sea_notices *self) {
    for (size_t i = 0; i < NOTICE_COUNT; i++) buffer_free(&self->whole_sea.notices[i].bytes);
    for (size_t i = 0; i < LOOK_SLOTS; i++) buffer_free(&self->whole_sea.species[i].bytes);
    buffer_free(&self->packing);
    free(self->whole_sea.crowds);
    free(self->crowds);
}

// Makes what was just packed the new text, if it differs.
static void publish(sea_notices *self, encoded *text) {
    buffer *frame_writer = &self->packing;
    if (frame_writer->size != text->bytes.size ||
        memcmp(frame_writer->bytes, text->bytes.bytes, frame_writer->size) != 0) {
        text->bytes.size = 0;
        buffer_append(&text->bytes, frame_writer->bytes, frame_writer->size);
        text->version++;
    }
    frame_writer->size = 0;
}

static void publish_notice(sea_notices *self, notice_kind kind) {
    notice_pack(kind, &self->sea, &self->packing);
    publish(self, &self->whole_sea.notices[kind]);
}

static uint8_t as_byte(float value) { return (uint8_t)lrintf(clamp_f(value, 0, UINT8_MAX)); }

void sea_notices_report_species(sea_notices *self, const sim_species *species) {
    species_look *look = &self->sea.species[species->slot];
    if (!species->id || (look->id == species->id && !strcmp(look->name, species->name))) return;
    *look = (species_look){
        .id = species->id,
        .parent_a = species->parent_a,
        .parent_b = species->parent_b,
        .slot = species->slot,
        .rarity = species->rarity,
        .tier = species->trophic_tier,
        .length = as_byte(species->traits[SIM_TRAIT_SIZE]),
        .hue = as_byte(species->hue * UINT8_MAX),
        .saturation = as_byte(species->saturation * UINT8_MAX),
        .born_tick = species->born_tick,
        .birthplace = species->birthplace,
    };
    memcpy(look->name, species->name, sizeof look->name);
    for (size_t gene = 0; gene < LOOK_GENES; gene++) look->genes[gene] = as_byte(species->genome[gene] * UINT8_MAX);
    msgpack_packer packer = record_packer(&self->packing);
    species_look_pack(look, &packer);
    publish(self, &self->whole_sea.species[look->slot]);
    self->whole_sea.species_version++;
}

static void report_events(sea_notices *self, const sim_world *world) {
    sim_event events[SIM_MAX_EVENTS];
    self->sea.event_count = sim_events(world, events);
    for (size_t i = 0; i < self->sea.event_count; i++) {
        const sim_event_kind *kind = sim_event_kind_at(events[i].kind);
        scene_event *event = &self->sea.events[i];
        *event = (scene_event){
            .id = events[i].id,
            .colour = kind->colour,
            .global = kind->global,
            .position = events[i].position,
            .radius = events[i].radius,
            .strength = events[i].strength,
            .start_tick = events[i].start_tick,
            .end_tick = events[i].end_tick,
        };
        snprintf(event->name, sizeof event->name, "%s", kind->name);
        snprintf(event->look, sizeof event->look, "%s", kind->look);
    }
    publish_notice(self, NOTICE_EVENTS);
}

static void sum_up_cell(sea_notices *self, uint32_t column, uint32_t row, const uint32_t counts[LOOK_SLOTS]) {
    uint32_t total = 0, commonest = 0;
    for (uint32_t slot = 0; slot < LOOK_SLOTS; slot++) {
        total += counts[slot];
        if (counts[slot] > counts[commonest]) commonest = slot;
        if (counts[slot] <= self->haunt_counts[slot]) continue;
        self->haunt_counts[slot] = counts[slot];
        self->sea.haunts[slot][0] = (uint8_t)column;
        self->sea.haunts[slot][1] = (uint8_t)row;
    }
    self->cell_counts[row][column] = total;
    self->sea.overview[row][column].slot = (uint8_t)commonest;
}

static void count_row(sea_notices *self, world_reader *from, uint32_t row) {
    const whole_sea *sea = &self->whole_sea;
    float row_height = sea->height / SCENE_OVERVIEW_ROWS, columns_per_unit = SCENE_OVERVIEW_COLUMNS / sea->width;
    rect strip = {0, (float)row * row_height, sea->width, (float)(row + 1) * row_height};
    uint32_t counts[SCENE_OVERVIEW_COLUMNS][LOOK_SLOTS] = {0};
    memset(self->sea.overview[row], 0, sizeof self->sea.overview[row]);
    size_t count;
    const sim_animal *animals = world_reader_animals(from, strip, &count);
    for (const sim_animal *animal = animals; count--; animal++) {
        uint32_t column = min_u((uint32_t)(animal->position.x * columns_per_unit), SCENE_OVERVIEW_COLUMNS - 1);
        counts[column][animal->slot]++;
        self->sea.overview[row][column].hunt |= sim_mood_is_attack(animal->mood);
        self->crowds[(uint32_t)animal->position.y / TILE_BASE_SIZE * sea->columns +
                     (uint32_t)animal->position.x / TILE_BASE_SIZE]++;
    }
    for (uint32_t column = 0; column < SCENE_OVERVIEW_COLUMNS; column++) sum_up_cell(self, column, row, counts[column]);
}

static void begin_census(sea_notices *self) {
    memset(self->crowds, 0, (size_t)self->whole_sea.columns * self->whole_sea.rows * sizeof *self->crowds);
    memset(self->haunt_counts, 0, sizeof self->haunt_counts);
    memset(self->sea.haunts, UINT8_MAX, sizeof self->sea.haunts);
    self->next_row = 0;
}

static void finish_census(sea_notices *self) {
    uint32_t fullest = 1;
    for (uint32_t row = 0; row < SCENE_OVERVIEW_ROWS; row++) {
        for (uint32_t column = 0; column < SCENE_OVERVIEW_COLUMNS; column++)
            fullest = max_u(fullest, self->cell_counts[row][column]);
    }
    for (uint32_t row = 0; row < SCENE_OVERVIEW_ROWS; row++) {
        for (uint32_t column = 0; column < SCENE_OVERVIEW_COLUMNS; column++) {
            float share = (float)self->cell_counts[row][column] / (float)fullest;
            self->sea.overview[row][column].density = as_byte(ceilf(UINT8_MAX * sqrtf(share)));
        }
    }
    publish_notice(self, NOTICE_OVERVIEW);
    uint32_t *counted = self->crowds;
    self->crowds = self->whole_sea.crowds;
    self->whole_sea.crowds = counted;
    begin_census(self);
}

static void measure_sea(sea_notices *self, const sim_summary *world) {
    whole_sea *sea = &self->whole_sea;
    sea->width = world->width;
    sea->height = world->height;
    sea->columns = (uint32_t)(world->width / TILE_BASE_SIZE) + 1;
    sea->rows = (uint32_t)(world->height / TILE_BASE_SIZE) + 1;
    sea->crowds = memory_zeroed((size_t)sea->columns * sea->rows, sizeof *sea->crowds);
    self->crowds = memory_zeroed((size_t)sea->columns * sea->rows, sizeof *self->crowds);
}

void sea_notices_update(sea_notices *self, world_reader *from, const sim_summary *world, float speed, bool afresh) {
    if (!self->crowds) measure_sea(self, world);
    if (afresh) {
        self->update = 0;
        begin_census(self);
    }
    if (self->update % CLOCK_PERIOD == 0 || speed != self->sea.speed) {
        self->sea.speed = speed;
        self->sea.daylight = world->daylight;
        self->sea.time_of_day = world->time_of_day;
        self->sea.time_of_year = world->time_of_year;
        publish_notice(self, NOTICE_CLOCK);
    }
    for (uint32_t slot = 0; slot < LOOK_SLOTS; slot++) {
        const sim_species *species = sim_species_in_slot(from->world, slot);
        sea_notices_report_species(self, species);
        self->sea.populations[slot] = species->population;
    }
    if (self->update % POPULATIONS_PERIOD == 0) publish_notice(self, NOTICE_POPULATIONS);
    report_events(self, from->world);
    do count_row(self, from, self->next_row++);
    while (afresh && self->next_row < SCENE_OVERVIEW_ROWS);
    if (self->next_row == SCENE_OVERVIEW_ROWS) finish_census(self);
    self->whole_sea.tick = world->tick;
    self->update++;
}
