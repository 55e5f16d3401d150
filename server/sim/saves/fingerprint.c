#include "common/memory.h"
#include "server/sim/world.h"

#include <xxhash.h>

enum { MOST_SAMPLED_BLOCKS = 16 };

#define MIX(hash, value) XXH3_64bits_withSeed(&(value), sizeof(value), hash)

uint64_t sim_fingerprint(const sim_world *world) {
    uint64_t hash = 0;
#define X(type, name, bounds) hash = MIX(hash, world->name);
    WORLD_FIELDS(X)
#undef X
    hash = XXH3_64bits_withSeed(world->settings.values, SETTING_COUNT * sizeof(float), hash);
    hash = MIX(hash, world->totals);
    hash = MIX(hash, world->animals.count);
    hash = MIX(hash, world->food.count);
    hash = MIX(hash, world->scenery.count);
    for (const food *piece = world->food.items + world->food.sorted; piece < world->food.items + world->food.count;
         piece++)
        hash = MIX(hash, piece->position);

    // Rows are sorted by cell, so an animal that strays across a cell's edge anywhere shifts the rows of other places.
    const animal_columns *hot = &world->animals.hot;
    uint32_t rows = world->animals.count.rows, step = rows / (MOST_SAMPLED_BLOCKS * ANIMAL_BLOCK) + 1;
    for (uint32_t block = 0; block * ANIMAL_BLOCK < rows; block += step) {
        row_range range = block_rows(block, rows);
        const float *columns[] = {hot->x, hot->y, hot->vx, hot->vy};
        for (size_t i = 0; i < COUNT_OF(columns); i++)
            hash = XXH3_64bits_withSeed(columns[i] + range.first, (range.end - range.first) * sizeof(float), hash);
    }
    return hash;
}
