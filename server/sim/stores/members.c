#include "server/sim/stores/members.h"

#include "server/sim/genetics/description.h"

#include <string.h>

enum { HUE_STEPS = 1024 }; // of a direction's length

static void count(member_sums *sums, const animal_store *animals, uint32_t row, int64_t sign) {
    member_sums *self = &sums[animals->hot.status[row].slot];
    const uint8_t *genes = animal_heredity(animals, row)->genes, *traits = animal_life(animals, row)->traits;
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++) self->genes[gene] += sign * genes[gene];
    vec2 hue = vec2_from_turns(animal_gene(animals, row, SIM_GENE_HUE));
    self->hue_x += sign * (int32_t)(hue.x * HUE_STEPS);
    self->hue_y += sign * (int32_t)(hue.y * HUE_STEPS);
    for (int trait = 0; trait < SIM_TRAIT_COUNT; trait++) {
        self->traits[trait] += sign * traits[trait];
        self->trait_squares[trait] += sign * traits[trait] * traits[trait];
    }
}

void members_add(member_sums *sums, const animal_store *animals, uint32_t row) { count(sums, animals, row, 1); }

void members_remove(member_sums *sums, const animal_store *animals, uint32_t row) { count(sums, animals, row, -1); }

void members_recount(member_sums *sums, const animal_store *animals) {
    memset(sums, 0, SIM_SPECIES_SLOTS * sizeof *sums);
    for (uint32_t row = 0; row < animals->count.rows; row++)
        if (animal_is_alive(animals, row)) members_add(sums, animals, row);
}

// By halving, since an arctangent would round differently from one library to the next.
static float turns_of(vec2 direction) {
    float turns = 0.5f, step = 0.25f;
    for (int i = 0; i < 12; i++) {
        turns += vec2_cross(vec2_from_turns(turns), direction) > 0 ? step : -step;
        step /= 2;
    }
    return turns;
}

void members_describe(const member_sums *self, sim_species *species) {
    assert(species->population > 0);
    double members = species->population;
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++)
        species->genome[gene] = (float)((double)self->genes[gene] / members / 255);
    species->genome[SIM_GENE_HUE] = turns_of((vec2){(float)self->hue_x, (float)self->hue_y});
    for (int trait = 0; trait < SIM_TRAIT_COUNT; trait++) {
        trait_range range = trait_ranges[trait];
        double mean = (double)self->traits[trait] / members;
        float variance = (float)((double)self->trait_squares[trait] / members - mean * mean);
        species->traits[trait] = mix_f(range.least, range.most, (float)(mean / 255));
        species->trait_spreads[trait] = (range.most - range.least) / 255 * sqrtf(max_f(0, variance));
    }
    species_describe(species);
}
