// The archive's moments and clips.
#include "client/terminal/history/print.h"
#include "client/terminal/history/times.h"
#include "client/terminal/text/table.h"
#include "common/memory.h"

#include <string.h>

static const char *time_title(void) { return times_are_local() ? "TIME" : "TIME (UTC)"; }

static void print_span_start(const char *label, const json_t *span, const char *meaning) {
    print_label(label);
    printf("from tick %lld (%s): %s\n", (long long)field_whole(span, "from_tick"),
           times_minute(span, "from_at", true).text, meaning);
}

static void print_older_moments(const json_t *moments, int64_t before) {
    const table_column columns[] = {{time_title(), false}, {"TICK", true}, {"REPLAYS TO", true}, {"SIZE", true}};
    if (json_array_size(moments) == 0 || field_whole(json_array_get(moments, 0), "tick") >= before) return;
    putchar('\n');
    table rows = table_of(columns, COUNT_OF(columns));
    const json_t *kept;
    FOR_EACH_ITEM(kept, moments) {
        long long tick = field_whole(kept, "tick"), last = field_whole(kept, "replays_to");
        if (tick >= before) break;
        table_add(&rows, STYLE_PLAIN, "%s", times_minute(kept, "at", false).text);
        table_add(&rows, STYLE_ACCENT, "%lld", tick);
        if (last > tick)
            table_add(&rows, STYLE_PLAIN, "%lld", last);
        else
            table_add(&rows, STYLE_DIM, "-");
        table_add(&rows, STYLE_DIM, "%s", text_bytes(field_number(kept, "bytes")).text);
    }
    table_finish(&rows);
}

void print_moments(const json_t *answer) {
    const json_t *span = json_object_get(answer, "span"), *quick = json_object_get(answer, "quick_span");
    const json_t *moments = json_object_get(answer, "moments");
    print_label("present");
    printf("tick %lld (%s)\n", (long long)field_whole(span, "to_tick"), times_minute(span, "to_at", true).text);
    print_span_start("every tick", quick, "at most 10 minutes of world time to replay");
    if (field_whole(span, "from_tick") < field_whole(quick, "from_tick"))
        print_span_start("", span, "a longer replay, from the moment before");
    print_label("archive");
    printf("%zu moment%s; %s with the journal and clips\n", json_array_size(moments),
           plural((int64_t)json_array_size(moments)), text_bytes(field_number(answer, "bytes")).text);
    print_older_moments(moments, field_whole(quick, "from_tick"));
}

void clip_describe(const json_t *clip, buffer *text) {
    const char *kind = field_text(clip, "kind"), *species = field_text(clip, "species");
    if (strcmp(kind, "birth") == 0)
        buffer_printf(text, "the first of %s", species);
    else if (strcmp(kind, "extinction") == 0)
        buffer_printf(text, "the last of %s", species);
    else if (strcmp(kind, "attack") == 0)
        buffer_printf(text, "a shoal of %s under attack", species);
    else
        buffer_printf(text, "%s", *species ? species : field_text(clip, "event"));
}

void print_clips(const json_t *page, bool with_heading) {
    const table_column columns[] = {
        {with_heading ? "ID" : NULL, true}, {time_title(), false}, {"TICK", true}, {"KIND", false}, {"SHOWS", false}};
    const json_t *list = json_object_get(page, "clips"), *clip;
    table rows = table_of(columns, COUNT_OF(columns));
    buffer shows = {0};
    FOR_EACH_ITEM(clip, list) {
        shows.size = 0;
        clip_describe(clip, &shows);
        table_add(&rows, STYLE_ACCENT, "%lld", (long long)field_whole(clip, "id"));
        table_add(&rows, STYLE_PLAIN, "%s", times_minute(clip, "at", false).text);
        table_add(&rows, STYLE_DIM, "%lld", (long long)field_whole(clip, "tick"));
        table_add(&rows, STYLE_PLAIN, "%s", field_text(clip, "kind"));
        table_add(&rows, STYLE_PLAIN, "%s", (const char *)shows.bytes);
    }
    buffer_free(&shows);
    table_finish(&rows);
}
