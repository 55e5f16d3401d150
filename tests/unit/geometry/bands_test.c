#include "common/random.h"
#include "server/sim/geometry/bands.h"

#include <criterion/criterion.h>

enum { ITEMS = 400, MOST_CELLS = 1024 };

static const vec2 size = {900, 500};
static const uint32_t band_counts[] = {1, 2, 3, 7, MOST_BANDS}; // the last has more bands than the grid has rows

Test(bands, sort_stably_however_many_there_are) {
    grid index = grid_create(size, 64);
    random_stream random = {1};
    uint32_t cells[ITEMS], order[ITEMS];
    for (size_t trial = 0; trial < sizeof band_counts / sizeof *band_counts; trial++) {
        for (uint32_t i = 0; i < ITEMS; i++)
            cells[i] = i % 9 ? random_below(&random, index.cell_count) : index.cell_count;
        for (uint32_t part = band_counts[trial]; part-- > 0;)
            grid_band_sort(&index, (band){part, band_counts[trial]}, cells, ITEMS, order);
        uint32_t next = 0, wrong = 0;
        for (uint32_t cell = 0; cell < index.cell_count; cell++) {
            wrong += index.start[cell] != next;
            for (uint32_t i = 0; i < ITEMS; i++)
                if (cells[i] == cell) wrong += order[next++] != i;
        }
        cr_expect(wrong == 0 && index.start[index.cell_count] == next, "with %u bands", band_counts[trial]);
    }
    grid_destroy(&index);
}

Test(bands, mark_their_own_part_of_an_area_and_no_more) {
    const grid layout = grid_layout(size, 64);
    cr_assert_leq(layout.cell_count, MOST_CELLS);
    random_stream random = {2};
    for (int trial = 0; trial < 2000; trial++) {
        uint32_t count = band_counts[trial % 5];
        grid_band own = grid_band_of(&layout, (band){random_below(&random, count), count});
        vec2 centre = random_in_rect(&random, (rect){-300, -300, size.x + 300, size.y + 300});
        float reach = random_between(&random, 0, 200);
        rect area = rect_around(centre, reach);
        uint8_t map[MOST_CELLS] = {0}, expected[MOST_CELLS] = {0};
        for (uint32_t row = grid_row(&layout, area.top); row <= grid_row(&layout, area.bottom); row++)
            for (uint32_t column = grid_column(&layout, area.left); column <= grid_column(&layout, area.right);
                 column++)
                expected[row * layout.columns + column] = row >= own.first_row && row < own.end_row ? 4 : 0;
        if (grid_band_is_near(&own, centre.y, reach)) grid_band_mark(&layout, &own, map, area, 4);
        cr_assert_arr_eq(map, expected, sizeof map, "in trial %d", trial);
    }
}
