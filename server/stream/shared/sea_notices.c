#include "server/stream/shared/sea_notices.h"

#include "common/memory.h"
#include "common/random.h"
#include "protocol/frame/record.h"
#include "server/stream/shared/looks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(SIM_MAX_EVENTS == (int)SCENE_MAX_EVENTS, "events fit the wire");
_Static_assert(SIM_MAX_LAND_POINTS == (int)SCENE_MAX_LAND_POINTS && SIM_MAX_LANDMARKS == (int)SCENE_MAX_LANDMARKS,
               "and land");

enum { CLOCK_PERIOD = 10, POPULATIONS_PERIOD = 20, STRIPS_PERIOD = 6000 }; // in updates
enum { OVERHANG = 4096 }; // how far outside the sea an object may have its position

void sea_notices_free(sea_notices *self) {
    for (size_t i = 0; i < WHOLE_SEA_TEXTS; i++) buffer_free(&self->whole_sea.texts[i].bytes);
    buffer_free(&self->bits);
    buffer_free(&self->packing);
    free(self->whole_sea.crowds);
    free(self->census.crowds);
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

void sea_notices_note_arrivals(sea_notices *self, const sim_world *world) {
    size_t count;
    const sim_record *records = sim_records(world, &count);
    for (const sim_record *record = records; record < records + count; record++) {
        if (record->kind != SIM_RECORD_HAPPENING || strcmp(record->happening.kind, "immigration") != 0) continue;
        for (uint32_t slot = 0; slot < SIM_FOUNDERS; slot++)
            if (sim_species_in_slot(world, slot)->id == record->happening.species) self->arrivals[slot] = record->tick;
    }
}

void sea_notices_report_species(sea_notices *self, const sim_world *world, const sim_species *species) {
    if (!species->id) return;
    species_look *look = &self->sea.species[species->slot], now = look_of_species(species);
    now.arrived_tick = self->arrivals[species->slot];
    look_tell_fate(&now, species, world);
    if (!look_has_changed(look, &now)) return;
    *look = now;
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

static void report_land(sea_notices *self, const sim_world *world) {
    scene_land *land = &self->sea.land;
    sim_land line = sim_land_of(world);
    sim_landmark landmarks[SIM_MAX_LANDMARKS];
    land->width = self->whole_sea.width;
    land->height = self->whole_sea.height;
    land->count = line.count;
    for (uint32_t i = 0; i < line.count; i++) {
        land->y[i] = line.y[i];
        land->beds[i] = line.beds[i];
    }
    land->landmark_count = sim_landmarks(world, landmarks);
    for (size_t i = 0; i < land->landmark_count; i++)
        land->landmarks[i] = (scene_landmark){landmarks[i].place, landmarks[i].position};
    publish_notice(self, NOTICE_LAND);
}

static vec2 extent_of(const sea_notices *self) { return (vec2){self->whole_sea.width, self->whole_sea.height}; }

static bit_writer begin_part(sea_notices *self) {
    self->bits.size = 0;
    return (bit_writer){.out = &self->bits};
}

static void publish_part(sea_notices *self, uint32_t part, bit_writer *out) {
    bits_finish(out);
    msgpack_packer packer = record_packer(&self->packing);
    record_pack_text(&packer, "coarse");
    msgpack_pack_bin_with_body(&packer, self->bits.bytes, self->bits.size);
    publish(self, &self->whole_sea.coarse[part]);
}

// Seaweed grows all the time, which is no reason to send a strip again: that takes other objects, or `anyway`.
static void report_strip(sea_notices *self, world_reader *from, uint32_t strip, bool anyway) {
    rect area = coarse_part_area(extent_of(self), COARSE_BANDS + strip);
    area = (rect){strip ? area.left : -OVERHANG, -OVERHANG, area.right + (strip + 1 < COARSE_STRIPS ? 0 : OVERHANG),
                  area.bottom + OVERHANG};
    const roster *fixtures = world_reader_fixtures(from, area);
    uint64_t members = 0;
    for (uint32_t i = 0; i < fixtures->count; i++) members += random_scramble(fixtures->members[i].id);
    if (members == self->strip_members[strip] && !anyway) return;
    self->strip_members[strip] = members;
    bit_writer out = begin_part(self);
    coarse_write_strip(strip, fixtures, &out);
    publish_part(self, COARSE_BANDS + strip, &out);
}

static void sample_blooms(sea_notices *self, const sim_world *world, uint32_t row) {
    vec2 cell = {self->whole_sea.width / SCENE_BLOOM_COLUMNS, self->whole_sea.height / SCENE_BLOOM_ROWS};
    for (uint32_t column = 0; column < SCENE_BLOOM_COLUMNS; column++) {
        sim_water water = sim_water_at(world, (vec2){((float)column + 0.5f) * cell.x, ((float)row + 0.5f) * cell.y});
        self->sea.plankton[row][column] = as_byte(water.plankton * UINT8_MAX);
        self->sea.krill[row][column] = as_byte(water.krill * UINT8_MAX);
    }
}

static void report_overview(sea_notices *self) {
    uint32_t fullest = 1;
    for (uint32_t row = 0; row < SCENE_OVERVIEW_ROWS; row++) {
        for (uint32_t column = 0; column < SCENE_OVERVIEW_COLUMNS; column++)
            fullest = max_u(fullest, self->census.cells[row][column].total);
    }
    for (uint32_t row = 0; row < SCENE_OVERVIEW_ROWS; row++) {
        for (uint32_t column = 0; column < SCENE_OVERVIEW_COLUMNS; column++) {
            const census_cell *cell = &self->census.cells[row][column];
            uint8_t density = as_byte(ceilf(UINT8_MAX * sqrtf((float)cell->total / (float)fullest)));
            self->sea.overview[row][column] =
                (scene_overview_cell){density, cell->commonest.slot, cell->attacker.length > 0};
        }
    }
    for (uint32_t slot = 0; slot < LOOK_SLOTS; slot++) {
        census_haunt haunt = self->census.haunts[slot];
        self->sea.haunts[slot][0] = haunt.count ? haunt.column : UINT8_MAX;
        self->sea.haunts[slot][1] = haunt.count ? haunt.row : UINT8_MAX;
    }
    publish_notice(self, NOTICE_OVERVIEW);
}

static void report_sights(sea_notices *self) {
    sights_renew(&self->sights, &self->census);
    self->sea.sight_count = self->sights.count;
    for (size_t i = 0; i < self->sights.count; i++) self->sea.sights[i] = self->sights.best[i].sight;
    publish_notice(self, NOTICE_SIGHTS);
}

static void sweep_row(sea_notices *self, world_reader *from) {
    uint32_t row = self->next_row;
    census_count_row(&self->census, from, &self->whole_sea, row);
    sample_blooms(self, from->world, 2 * row);
    sample_blooms(self, from->world, 2 * row + 1);
    if (row < COARSE_STRIPS) report_strip(self, from, row, self->update % STRIPS_PERIOD < SCENE_OVERVIEW_ROWS);
    if ((row + 1) % COARSE_BAND_ROWS == 0) {
        bit_writer out = begin_part(self);
        coarse_write_band(row / COARSE_BAND_ROWS, self->census.band, &self->sea, &out);
        publish_part(self, row / COARSE_BAND_ROWS, &out);
    }
    self->next_row = (row + 1) % SCENE_OVERVIEW_ROWS;
    if (self->next_row) return;
    report_overview(self);
    report_sights(self);
    uint32_t *counted = self->census.crowds;
    self->census.crowds = self->whole_sea.crowds;
    self->whole_sea.crowds = counted;
}

static void measure_sea(sea_notices *self, const sim_summary *world) {
    whole_sea *sea = &self->whole_sea;
    sea->width = world->width;
    sea->height = world->height;
    sea->columns = (uint32_t)(world->width / TILE_BASE_SIZE) + 1;
    sea->rows = (uint32_t)(world->height / TILE_BASE_SIZE) + 1;
    sea->crowds = memory_zeroed((size_t)sea->columns * sea->rows, sizeof *sea->crowds);
    self->census.crowds = memory_zeroed((size_t)sea->columns * sea->rows, sizeof *sea->crowds);
}

static void note_world(sea_notices *self, const world_reader *from, const sim_summary *world) {
    if (!self->census.crowds) {
        measure_sea(self, world);
        report_land(self, from->world);
    }
    self->whole_sea.tick = self->sea.tick = world->tick;
}

static void report_all_species(sea_notices *self, const sim_world *world) {
    for (uint32_t slot = 0; slot < LOOK_SLOTS; slot++) {
        const sim_species *species = sim_species_in_slot(world, slot);
        sea_notices_report_species(self, world, species);
        self->sea.populations[slot] = species->population;
    }
}

bool sea_notices_survey(sea_notices *self, world_reader *from, const sim_summary *world, uint32_t rows) {
    note_world(self, from, world);
    report_all_species(self, from->world);
    do sweep_row(self, from);
    while (--rows > 0 && self->next_row);
    return self->next_row == 0;
}

void sea_notices_update(sea_notices *self, world_reader *from, const sim_summary *world, float speed, bool afresh) {
    note_world(self, from, world);
    if (afresh) self->update = self->next_row = 0;
    if (self->update % CLOCK_PERIOD == 0 || speed != self->sea.speed) {
        self->sea.speed = speed;
        self->sea.daylight = world->daylight;
        self->sea.time_of_day = world->time_of_day;
        self->sea.time_of_year = world->time_of_year;
        publish_notice(self, NOTICE_CLOCK);
    }
    report_all_species(self, from->world);
    if (self->update % POPULATIONS_PERIOD == 0) publish_notice(self, NOTICE_POPULATIONS);
    report_events(self, from->world);
    do sweep_row(self, from);
    while (afresh && self->next_row);
    self->update++;
}
