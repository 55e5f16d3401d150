#include "client/terminal/text/table.h"

#include "client/terminal/text/text.h"
#include "common/maths.h"
#include "common/memory.h"

#include <stdarg.h>
#include <stdlib.h>

enum { GAP = 2, NARROWEST_WRAP = 24 };

typedef struct {
    char *text;
    style look;
    int width;
} cell;

table table_of(const table_column *columns, size_t column_count) {
    table self = {.columns = columns, .column_count = column_count};
    for (size_t i = 0; columns[0].title && i < column_count; i++) table_add(&self, STYLE_DIM, "%s", columns[i].title);
    return self;
}

void table_add(table *self, style look, const char *format, ...) {
    cell added = {.look = look};
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&added.text, format, arguments) < 0) added.text = memory_text_copy("");
    va_end(arguments);
    added.width = text_width(added.text);
    buffer_append(&self->cells, &added, sizeof added);
}

void table_finish(table *self) {
    cell *cells = (cell *)self->cells.bytes;
    size_t count = self->cells.size / sizeof *cells, columns = self->column_count;
    int *widths = memory_zeroed(columns, sizeof *widths);
    for (size_t i = 0; i < count; i++) widths[i % columns] = max_i(widths[i % columns], cells[i].width);

    int last_start = 0, screen_width = output_columns();
    for (size_t i = 0; i + 1 < columns; i++) last_start += widths[i] + GAP;
    bool wraps = screen_width - last_start >= NARROWEST_WRAP && last_start + widths[columns - 1] > screen_width;

    int owed = 0; // spaces are written only before text, so that no line ends in them
    for (size_t i = 0; i < count; i++) {
        size_t column = i % columns;
        int slack = widths[column] - cells[i].width;
        bool right_aligned = self->columns[column].right_aligned;
        if (right_aligned) owed += slack;
        if (*cells[i].text) {
            printf("%*s", owed, "");
            if (wraps && column + 1 == columns)
                output_wrapped(cells[i].look, cells[i].text, last_start, screen_width);
            else
                output_print(cells[i].look, "%s", cells[i].text);
            owed = 0;
        }
        owed += GAP + (right_aligned ? 0 : slack);
        if (column + 1 == columns || i + 1 == count) {
            putchar('\n');
            owed = 0;
        }
        free(cells[i].text);
    }
    free(widths);
    buffer_free(&self->cells);
}
