#include "client/terminal/history/paging.h"

#include "client/terminal/history/print.h"

enum { PAGE = 1000 };

// The id of the `limit`th newest item, or 0 if no more than that exist. -1 for a failure.
static int64_t find_first(const listing *self, source *from, int64_t limit, failure *why) {
    int64_t first = 0;
    source_set(from, "order", "newest");
    for (; limit > 0; limit -= PAGE) {
        source_set_whole(from, "limit", limit < PAGE ? limit : PAGE);
        json_t *page = source_ask(from, self->path, why);
        first = page ? field_whole(page, "next") : -1;
        json_decref(page);
        if (first <= 0) break;
        source_set_whole(from, "after", first);
    }
    source_set(from, "order", NULL);
    return first;
}

static void print_json(const json_t *items, int64_t printed) {
    const json_t *item;
    FOR_EACH_ITEM(item, items) {
        putchar(printed == 0 && item_index == 0 ? '[' : ',');
        output_json(item);
    }
}

// Returns how many it printed, or -1 for a failure.
static int64_t print_pages(const listing *self, source *from, int64_t after, int64_t limit, failure *why) {
    int64_t printed = 0;
    for (bool more = true; more && printed < limit && !ferror(stdout);) {
        source_set_whole(from, "after", after);
        source_set_whole(from, "limit", limit - printed < PAGE ? limit - printed : PAGE);
        json_t *page = source_ask(from, self->path, why);
        if (!page) return -1;
        const json_t *items = json_object_get(page, self->key);
        if (from->call->json)
            print_json(items, printed);
        else if (json_array_size(items) > 0)
            self->print(page, printed == 0);
        printed += (int64_t)json_array_size(items);
        more = field_whole(page, "next") > after;
        after = field_whole(page, "next");
        json_decref(page);
    }
    return printed;
}

bool listing_run(const listing *self, invocation *call, failure *why) {
    source from;
    if (!source_open(&from, call, why)) return false;
    self->set_filters(&from);
    // A year's history is too long for a terminal, but a script wants all of it.
    int64_t limit = invocation_whole(call, "limit", output_columns() > 0 && !call->json ? SCREENFUL : 0);
    int64_t first = find_first(self, &from, limit, why), printed = -1;
    if (first >= 0) printed = print_pages(self, &from, first ? first - 1 : 0, limit ? limit : INT64_MAX, why);
    source_close(&from);
    if (printed < 0) return false;
    if (call->json)
        puts(printed ? "]" : "[]");
    else if (printed == 0)
        fprintf(stderr, "%s\n", self->if_empty);
    else if (first > 0 && !invocation_has(call, "limit") && fflush(stdout) == 0)
        fprintf(stderr, "These are the newest %d. For all of them, add --limit 0.\n", SCREENFUL);
    return true;
}
