// Copying and hashing a world's tables.
#include "common/buffer.h"
#include "common/memory.h"
#include "server/sim/saves/tables.h"
#include "server/sim/world.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

struct sim_snapshot {
    void *copies[MOST_TABLES]; // each with room for a full table, so that it never moves
    sim_column *columns;
    char (*names)[COLUMN_NAME_SIZE];
    size_t column_count;
};

static size_t size_of_rows(const table *self, uint32_t rows) {
    return rows > 0 ? (rows - 1) * self->stride + self->row_size : 0;
}

static sim_snapshot *snapshot_create(const table *tables, size_t table_count) {
    sim_snapshot *snapshot = memory_zeroed(1, sizeof *snapshot);
    for (size_t i = 0; i < table_count; i++) {
        snapshot->column_count += tables[i].field_count;
        snapshot->copies[i] = memory_zeroed_sparse(size_of_rows(&tables[i], tables[i].capacity), 1);
    }
    snapshot->columns = memory_zeroed(snapshot->column_count, sizeof *snapshot->columns);
    snapshot->names = memory_zeroed(snapshot->column_count, sizeof *snapshot->names);
    return snapshot;
}

// The tables' rows in use, as one run of bytes that threads share out.
typedef struct {
    struct {
        char *to;
        const char *from;
        size_t size;
    } parts[MOST_TABLES];
    size_t count, total;
    uint32_t shares;
} copy_list;

// memcpy would first read what it overwrites, and would push the next tick's rows out of the cache.
static void copy_past_cache(char *to, const char *from, size_t size) {
    size_t done = 0;
#if defined(__SSE2__)
    const size_t line = 64, lead = 2048, unaligned = -(uintptr_t)to % line;
    memcpy(to, from, done = unaligned < size ? unaligned : size);
    for (; done + line <= size; done += line) {
        if (done + lead < size) __builtin_prefetch(from + done + lead, 0, 0);
        for (size_t at = done; at < done + line; at += sizeof(__m128i))
            _mm_stream_si128((void *)(to + at), _mm_loadu_si128((const void *)(from + at)));
    }
    _mm_sfence();
#endif
    memcpy(to + done, from + done, size - done);
}

static void copy_share(void *context, uint32_t share) {
    const copy_list *list = context;
    size_t first = list->total * share / list->shares, end = list->total * (share + 1) / list->shares;
    for (size_t i = 0, at = 0; i < list->count; at += list->parts[i++].size) {
        size_t from = first > at ? first : at, to = end < at + list->parts[i].size ? end : at + list->parts[i].size;
        if (from < to) copy_past_cache(list->parts[i].to + (from - at), list->parts[i].from + (from - at), to - from);
    }
}

sim_snapshot *sim_snapshot_take(const sim_world *world, sim_snapshot *reuse) {
    table tables[MOST_TABLES];
    size_t table_count = tables_of(world, tables), column = 0;
    save_header header = header_of(world);
    table_count += header_tables(&header, tables + table_count);
    sim_snapshot *snapshot = reuse ? reuse : snapshot_create(tables, table_count);
    copy_list list = {.count = table_count, .shares = thread_pool_size(world->pool)};
    for (size_t i = 0; i < table_count; i++) {
        table copy = tables[i];
        list.parts[i].to = copy.rows = snapshot->copies[i];
        list.parts[i].from = tables[i].rows;
        list.total += list.parts[i].size = size_of_rows(&copy, table_row_count(&copy));
        for (size_t field = 0; field < copy.field_count; field++, column++)
            snapshot->columns[column] = table_column(&copy, field, snapshot->names[column]);
    }
    thread_pool_run(world->pool, list.shares, copy_share, &list);
    return snapshot;
}

const sim_column *sim_snapshot_columns(const sim_snapshot *snapshot, size_t *count) {
    *count = snapshot->column_count;
    return snapshot->columns;
}

void sim_snapshot_destroy(sim_snapshot *snapshot) {
    if (!snapshot) return;
    for (size_t i = 0; i < MOST_TABLES; i++) free(snapshot->copies[i]);
    free(snapshot->columns);
    free(snapshot->names);
    free(snapshot);
}

// Field by field, so that padding never counts.
uint64_t sim_hash(const sim_world *world) {
    table tables[MOST_TABLES];
    size_t table_count = tables_of(world, tables);
    uint64_t hash = 0;
    buffer values = {0};
    for (const table *each = tables; each < tables + table_count; each++) {
        if (each->is_rare && table_row_count(each) == 0) continue;
        for (const table_field *field = each->fields; field < each->fields + each->field_count; field++) {
            values.size = 0;
            for (uint32_t row = 0; row < table_row_count(each); row++)
                buffer_append(&values, (const char *)each->rows + row * each->stride + field->offset, field->size);
            hash = XXH3_64bits_withSeed(values.bytes, values.size, hash);
        }
    }
    buffer_free(&values);
    return hash;
}
