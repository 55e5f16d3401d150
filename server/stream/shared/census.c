#include "server/stream/shared/census.h"

#include "server/stream/shared/cluster_sums.h"

#include <string.h>

enum { COLUMNS = SCENE_OVERVIEW_COLUMNS, FEWEST_IN_SHOAL = 24 };
// The coarse sea stays small by leaving out what would hardly show beside a cell's commonest species.
static const float least_second_weight = 0.25f;

typedef struct {
    uint32_t counts[LOOK_SLOTS];
    float weights[LOOK_SLOTS];
    rect area;
    uint32_t first, second; // the commonest slot, and the weightiest other or LOOK_SLOTS
    cluster_sums firsts, seconds, quarters[COARSE_QUARTERS];
} tally;

static uint32_t column_of(const sim_animal *animal, const whole_sea *sea) {
    return min_u((uint32_t)(animal->position.x * (COLUMNS / sea->width)), COLUMNS - 1);
}

static void choose_species(tally *self) {
    for (uint32_t slot = 0; slot < LOOK_SLOTS; slot++)
        if (self->counts[slot] > self->counts[self->first]) self->first = slot;
    float best = 0;
    self->second = LOOK_SLOTS;
    for (uint32_t slot = 0; slot < LOOK_SLOTS; slot++) {
        bool shows = self->counts[slot] >= FEWEST_IN_SHOAL ||
                     self->weights[slot] >= least_second_weight * self->weights[self->first];
        if (slot == self->first || !shows || self->weights[slot] <= best) continue;
        best = self->weights[slot];
        self->second = slot;
    }
}

static void add_animal(tally *self, census_cell *cell, const sim_animal *animal) {
    vec2 at = animal->position;
    rect area = self->area;
    cell->total++;
    if (sim_mood_is_attack(animal->mood) && animal->length > cell->attacker.length) cell->attacker = *animal;
    if (animal->slot == self->second) cluster_sums_add(&self->seconds, area, at, animal->velocity, 0);
    if (animal->slot != self->first) return;
    cell->afraid += animal->mood == SIM_MOOD_AFRAID;
    cluster_sums_add(&self->firsts, area, at, animal->velocity, 0);
    uint32_t quarter = (2 * at.x >= area.left + area.right) + 2 * (2 * at.y >= area.top + area.bottom);
    cluster_sums_add(&self->quarters[quarter], area, at, animal->velocity, 0);
}

static coarse_cell coarse_cell_of(const tally *self) {
    coarse_cell cell = {.whole[1] = cluster_of(&self->seconds, self->second, self->area)};
    bool quartered = self->firsts.count >= FEWEST_IN_SHOAL;
    if (!quartered) cell.whole[0] = cluster_of(&self->firsts, self->first, self->area);
    for (uint32_t i = 0; i < COARSE_QUARTERS && quartered; i++)
        cell.quarters[i] = cluster_of(&self->quarters[i], self->first, self->area);
    return cell;
}

static void note_haunts(census *self, const tally *cell, uint32_t column, uint32_t row) {
    for (uint32_t slot = 0; slot < LOOK_SLOTS; slot++) {
        if (cell->counts[slot] > self->haunts[slot].count)
            self->haunts[slot] = (census_haunt){cell->counts[slot], (uint8_t)column, (uint8_t)row};
    }
}

void census_count_row(census *self, world_reader *from, const whole_sea *sea, uint32_t row) {
    if (row == 0) {
        memset(self->crowds, 0, (size_t)sea->columns * sea->rows * sizeof *self->crowds);
        memset(self->haunts, 0, sizeof self->haunts);
    }
    vec2 extent = {sea->width, sea->height};
    rect first = coarse_cell_area(extent, 0, row);
    size_t count;
    const sim_animal *animals = world_reader_animals(from, (rect){0, first.top, sea->width, first.bottom}, &count);
    tally tallies[COLUMNS] = {0};
    for (size_t i = 0; i < count; i++) {
        const sim_animal *animal = &animals[i];
        tally *cell = &tallies[column_of(animal, sea)];
        cell->counts[animal->slot]++;
        cell->weights[animal->slot] += cluster_weight_of(animal);
        self->crowds[(uint32_t)animal->position.y / TILE_BASE_SIZE * sea->columns +
                     (uint32_t)animal->position.x / TILE_BASE_SIZE]++;
    }
    census_cell *cells = self->cells[row];
    for (uint32_t column = 0; column < COLUMNS; column++) {
        cells[column] = (census_cell){.tick = sea->tick};
        tallies[column].area = coarse_cell_area(extent, column, row);
        choose_species(&tallies[column]);
        note_haunts(self, &tallies[column], column, row);
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t column = column_of(&animals[i], sea);
        add_animal(&tallies[column], &cells[column], &animals[i]);
    }
    for (uint32_t column = 0; column < COLUMNS; column++) {
        const tally *cell = &tallies[column];
        cells[column].commonest = cluster_of(&cell->firsts, cell->first, cell->area);
        self->band[row % COARSE_BAND_ROWS * COLUMNS + column] = coarse_cell_of(cell);
    }
}
