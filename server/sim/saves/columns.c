#include "server/sim/saves/columns.h"

#include "common/memory.h"

#include <stdlib.h>
#include <string.h>

column_set columns_open(const sim_column *columns, size_t count) {
    column_set self = {.items = memory_zeroed(count + 1, sizeof *columns), .count = count};
    for (size_t i = 0; i < count; i++) self.items[i] = columns[i];
    return self;
}

void columns_close(column_set *self) {
    void **added = (void **)self->added.bytes;
    for (size_t i = 0; i < self->added.size / sizeof *added; i++) free(added[i]);
    buffer_free(&self->added);
    free(self->items);
}

const sim_column *columns_find(const column_set *self, const char *name) {
    for (size_t i = 0; i < self->count; i++)
        if (strcmp(self->items[i].name, name) == 0) return &self->items[i];
    return NULL;
}

bool columns_read_value(const column_set *self, const char *name, sim_column_type type, void *value) {
    const sim_column *column = columns_find(self, name);
    if (!column || column->type != type || column->rows != 1 || column->width != 1) return false;
    memcpy(value, column->data, sim_column_type_size(type));
    return true;
}

void columns_rename(column_set *self, const char *from, const char *to) {
    const sim_column *column = columns_find(self, from);
    if (column) self->items[column - self->items].name = to;
}

void columns_remove(column_set *self, const char *name) {
    const sim_column *column = columns_find(self, name);
    if (column) self->items[column - self->items] = self->items[--self->count];
}

void *columns_add(column_set *self, const char *name, sim_column_type type, const sim_column *beside) {
    size_t size = sim_column_type_size(type);
    uint32_t rows = beside->rows;
    void *values = memory_zeroed((size_t)rows + 1, size);
    buffer_append(&self->added, &values, sizeof values);
    self->items = memory_required(realloc(self->items, (self->count + 1) * sizeof *self->items));
    self->items[self->count++] = (sim_column){name, type, rows, 1, size, values};
    return values;
}
