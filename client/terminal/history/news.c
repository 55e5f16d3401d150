// The feed of news, a line for each item, and following it across restarts of the server.
#include "client/terminal/history/news.h"

#include "client/terminal/history/print.h"
#include "client/terminal/history/source.h"
#include "client/terminal/history/times.h"

#include <errno.h>
#include <string.h>

enum { PAGE = 1000, POLL_MS = 250, RETRY_MS = 1000 };

static void print_item(const invocation *call, const json_t *item) {
    if (call->json) {
        output_json_line(item);
        return;
    }
    const char *kind = field_text(item, "kind");
    style look = strcmp(kind, "extinction") == 0 ? STYLE_BAD : strcmp(kind, "event") == 0 ? STYLE_ACCENT : STYLE_GOOD;
    output_print(STYLE_DIM, "%s  ", times_minute(item, "at", true).text);
    output_print(look, "%-10s", kind);
    output_print(STYLE_PLAIN, "  %s\n", field_text(item, "text"));
}

// The id after which to print: that before the newest `count`, or before all if there are no more than that.
static bool find_start(source *from, int64_t count, int64_t *after, failure *why) {
    source_set(from, "order", "newest");
    source_set_whole(from, "limit", count ? count : 1);
    json_t *page = source_ask(from, "/api/news", why);
    int64_t oldest = field_whole(page, "next");
    *after = !count ? field_whole(page, "last") : oldest ? oldest - 1 : 0;
    source_set(from, "order", NULL);
    json_decref(page);
    return page != NULL;
}

// Prints all that there is after `*after`, and moves that on.
static bool catch_up(source *from, int64_t *after, int64_t *printed, failure *why) {
    source_set_whole(from, "limit", PAGE);
    for (bool more = true; more && !ferror(stdout);) {
        source_set_whole(from, "after", *after);
        json_t *page = source_ask(from, "/api/news", why);
        if (!page) return false;
        const json_t *item = NULL;
        FOR_EACH_ITEM(item, json_object_get(page, "news")) print_item(from->call, item);
        *printed += (int64_t)json_array_size(json_object_get(page, "news"));
        more = field_whole(page, "next") > *after;
        *after = field_whole(page, more ? "next" : "last");
        json_decref(page);
    }
    return true;
}

// A server that is away is waited for, even at first, since a machine may start this before it.
static bool follow(source *from, failure *why) {
    int64_t after = 0, printed = 0;
    bool has_start = invocation_has(from->call, "since");
    for (bool reached = true, was_reached = true; !ferror(stdout); was_reached = reached) {
        has_start = has_start || find_start(from, 0, &after, why);
        reached = has_start && catch_up(from, &after, &printed, why);
        if (reached) source_set(from, "since", NULL); // an age would slide forward, past what was missed
        bool may_pass = why->code == FAILURE_UNAVAILABLE || why->code == FAILURE_RATE_LIMITED;
        if (!reached && !may_pass) return false;
        if (!reached && was_reached) output_remark("%s; trying again, and nothing will be missed", why->message);
        if (fflush(stdout) == 0 && output_wait_for_reader_to_leave(reached ? POLL_MS : RETRY_MS)) return true;
    }
    return fail(why, FAILURE_STORAGE_FULL, "cannot write the output: %s", strerror(errno));
}

static bool list(source *from, failure *why) {
    // A year's news is too long for a terminal, but a script wants all of it.
    bool is_cut = !invocation_has(from->call, "since") && !from->call->json && output_columns() > 0;
    int64_t after = 0, printed = 0;
    if ((is_cut && !find_start(from, SCREENFUL, &after, why)) || !catch_up(from, &after, &printed, why)) return false;
    if (printed == 0 && !from->call->json) fputs("There is no news.\n", stderr);
    if (is_cut && printed >= SCREENFUL && fflush(stdout) == 0)
        fprintf(stderr, "These are the newest %d. For more, add --since.\n", SCREENFUL);
    return true;
}

bool run_news(invocation *call, failure *why) {
    source from;
    if (!source_open(&from, call, why)) return false;
    source_forward(&from, (const char *const[]){"since", "kind", NULL});
    bool done = (invocation_has(call, "follow") ? follow : list)(&from, why);
    source_close(&from);
    return done;
}
