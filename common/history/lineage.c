#include "common/history/lineage.h"

#include "common/memory.h"

#include <assert.h>
#include <stdlib.h>

int32_t lineage_find(const lineage *self, int64_t id) {
    if (id < 1) return NO_NODE;
    if (id <= self->count && self->nodes[id - 1].id == id) return (int32_t)id - 1;
    // Ids have gaps only where someone has deleted rows.
    int32_t low = 0, high = self->count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (self->nodes[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < self->count && self->nodes[low].id == id ? low : NO_NODE;
}

static void update_changed(lineage *self, database *db) {
    // An extinction may carry the number of the tick before the one that reports it.
    sqlite3_stmt *rows = database_query(db,
                                        "SELECT id, peak_population, ifnull(extinct_tick, ?2) FROM species"
                                        " WHERE extinct_tick IS NULL OR extinct_tick >= ?1",
                                        sql_int(self->tick - 1), sql_int(STILL_ALIVE));
    while (database_next(db, rows)) {
        int32_t node = lineage_find(self, row_int(rows, 0));
        if (node == NO_NODE) continue;
        self->nodes[node].peak = (int32_t)row_int(rows, 1);
        self->nodes[node].extinct = row_int(rows, 2);
    }
}

static void append_new(lineage *self, database *db) {
    sqlite3_stmt *rows = database_query(
        db,
        "SELECT born_tick, ifnull(extinct_tick, ?3), id, peak_population, parent_a, parent_b FROM species"
        " WHERE id > ?1 AND id <= ?2 ORDER BY id",
        sql_int(self->count ? self->nodes[self->count - 1].id : 0), sql_int(INT32_MAX), sql_int(STILL_ALIVE));
    while (database_next(db, rows)) {
        // Only earlier nodes can be found as parents, so even a damaged file cannot make a cycle.
        lineage_node node = {row_int(rows, 0),
                             row_int(rows, 1),
                             (int32_t)row_int(rows, 2),
                             (int32_t)row_int(rows, 3),
                             {lineage_find(self, row_int(rows, 4)), lineage_find(self, row_int(rows, 5))}};
        buffer_append(&self->memory, &node, sizeof node);
        self->nodes = (lineage_node *)self->memory.bytes;
        self->count++;
    }
}

void lineage_refresh(lineage *self, database *db, int64_t tick) {
    if (self->count > 0) update_changed(self, db);
    append_new(self, db);
    if (db->failed)
        lineage_free(self);
    else
        self->tick = tick;
}

void lineage_free(lineage *self) {
    buffer_free(&self->memory);
    *self = (lineage){0};
}

int32_t *lineage_column(const lineage *self, int32_t value) {
    int32_t *column = memory_zeroed((size_t)self->count + 1, sizeof *column);
    for (int32_t i = 0; value && i < self->count; i++) column[i] = value;
    return column;
}

static void choose_descendants(const lineage *self, const lineage_filter *filter, lineage_part *part) {
    for (int32_t i = 0; i < self->count; i++) {
        part->chosen[i] = filter->root == NO_NODE || filter->root == i;
        for (int side = filter->first_parents_only ? 0 : 1; side >= 0; side--) {
            int32_t parent = self->nodes[i].parents[side];
            assert(parent < i);
            if (parent == NO_NODE || !part->chosen[parent]) continue;
            part->chosen[i] = true;
            part->link[i] = parent;
        }
    }
}

static void prune(const lineage *self, const lineage_filter *filter, lineage_part *part) {
    bool *is_ancestor = memory_zeroed((size_t)self->count + 1, sizeof *is_ancestor);
    for (int32_t i = self->count - 1; i >= 0; i--) {
        const lineage_node *node = &self->nodes[i];
        bool alive = node->extinct == STILL_ALIVE, leads_to_life = alive || part->living_lines[i] > 0;
        if (leads_to_life && part->link[i] != NO_NODE) part->living_lines[part->link[i]]++;
        for (int side = 0; side < 2 && (alive || is_ancestor[i]) && part->chosen[i]; side++)
            if (node->parents[side] != NO_NODE) is_ancestor[node->parents[side]] = true;
        const bool kept[] = {
            [KEEP_ALL] = true,
            [KEEP_LIVING] = alive,
            [KEEP_LIVING_AND_LINES] = leads_to_life,
            [KEEP_LIVING_AND_ANCESTORS] = alive || is_ancestor[i],
        };
        part->chosen[i] &= kept[filter->pruning] && node->born <= filter->to && node->extinct >= filter->from;
    }
    free(is_ancestor);
}

lineage_part lineage_select(const lineage *self, const lineage_filter *filter) {
    lineage_part part = {memory_zeroed((size_t)self->count + 1, sizeof(bool)), lineage_column(self, NO_NODE),
                         lineage_column(self, 0)};
    choose_descendants(self, filter, &part);
    prune(self, filter, &part);
    return part;
}

void lineage_part_free(lineage_part *part) {
    free(part->chosen);
    free(part->link);
    free(part->living_lines);
}

int32_t *lineage_stand_ins(const lineage *self, const lineage_part *part) {
    int32_t *stand_ins = lineage_column(self, NO_NODE);
    for (int32_t i = 0; i < self->count; i++) stand_ins[i] = part->chosen[i] ? i : lineage_at(stand_ins, part->link[i]);
    return stand_ins;
}
