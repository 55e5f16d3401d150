#include "client/terminal/commands/commands.h"
#include "client/terminal/net/request.h"
#include "client/terminal/text/fields.h"
#include "client/terminal/text/output.h"
#include "client/terminal/text/text.h"

#include <string.h>

#define COUNT(key) text_count(field_whole(status, key)).text

static void print_label(const char *label) { output_print(STYLE_DIM, "%-12s", label); }

static void print_clock(const json_t *status) {
    print_label("Clock");
    if (field_is_set(status, "paused")) {
        output_print(STYLE_BOLD, "paused");
    } else if (field_is_set(status, "resting")) {
        output_print(STYLE_BOLD, "resting until opening time");
    } else {
        output_print(STYLE_PLAIN, "%.0f ticks a second", field_number(status, "ticks_per_second"));
        if (field_is_set(status, "slowed")) output_print(STYLE_BAD, " (the machine cannot keep up)");
    }
    if (field_number(status, "speed") != 1) output_print(STYLE_PLAIN, ", speed %g", field_number(status, "speed"));
    output_print(STYLE_PLAIN, ", tick %s (%s old)\n", COUNT("tick"), text_ticks(field_whole(status, "tick")).text);
}

static void print_events(const json_t *events) {
    const json_t *event = NULL;
    FOR_EACH_ITEM(event, events) {
        print_label(event_index == 0 ? "Events" : "");
        output_print(STYLE_ACCENT, "%s", field_text(event, "name"));
        output_print(STYLE_PLAIN, ", %s left\n", text_duration(field_number(event, "seconds_left")).text);
    }
}

static void print_status(const json_t *status) {
    const json_t *world = json_object_get(status, "world"), *tick_ms = json_object_get(status, "tick_ms");
    print_label("Population");
    output_print(STYLE_BOLD, "%s", COUNT("population"));
    output_print(STYLE_PLAIN, " animals, %s of them hunters; room for %s\n", COUNT("hunters"), COUNT("capacity"));
    print_label("Species");
    output_print(STYLE_BOLD, "%s", COUNT("species_alive"));
    output_print(STYLE_PLAIN, " alive, of %s that have lived\n", COUNT("species_total"));
    print_label("Sea");
    output_print(STYLE_PLAIN, "%s x %s units, %s pieces of food, %s, %s\n",
                 text_count(field_whole(world, "width")).text, text_count(field_whole(world, "height")).text,
                 COUNT("food"), text_season(field_number(status, "time_of_year")),
                 text_time_of_day(field_number(status, "time_of_day")).text);
    print_events(json_object_get(status, "events"));
    print_clock(status);
    print_label("Tick");
    output_print(STYLE_PLAIN, "%.1f ms median, %.1f ms at the 99th percentile; %s detail, %s, %s %s\n",
                 field_number(tick_ms, "p50"), field_number(tick_ms, "p99"), field_text(status, "detail"),
                 field_text(status, "kernel"), COUNT("threads"),
                 field_whole(status, "threads") == 1 ? "thread" : "threads");
    print_label("Viewers");
    output_print(STYLE_PLAIN, "%s, taking %s/s\n", COUNT("viewers"),
                 text_bytes(field_number(status, "bytes_per_second")).text);
    print_label("Server");
    if (field_is_set(status, "healthy"))
        output_print(STYLE_GOOD, "healthy");
    else
        output_print(STYLE_BAD | STYLE_BOLD, "failing: %s", field_text(status, "problem"));
    output_print(STYLE_PLAIN, ", up %s, version %s\n", text_duration(field_number(status, "uptime_seconds")).text,
                 field_text(status, "version"));
    if (strcmp(field_text(status, "recovery"), "lossy") != 0) return;
    print_label("");
    output_print(STYLE_BAD, "something was lost before this start: see 'shoal events --kind recovery'\n");
}

bool run_status(invocation *call, failure *why) {
    return show_answer(call, request_json(call, "/api/status", why), print_status);
}
