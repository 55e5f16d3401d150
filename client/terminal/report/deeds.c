// What visitors did, and the creatures that they made.
#include "client/terminal/report/charts.h"
#include "client/terminal/report/gallery.h"
#include "client/terminal/report/sections.h"
#include "common/memory.h"

#include <string.h>

// The history has no row for leading a school, and takes what is done with a kiosk's token for the work of staff. The
// count of actions has both.
static json_t *actions_by_kind(const report_page *page) {
    static const char *const texts[][2] = {
        {"feed", "reportFed"}, {"predator", "reportHunted"}, {"create", "reportCreated"}};
    json_t *counts = json_array();
    json_int_t others = field_whole(page_part(page, "visits"), "actions");
    const json_t *command;
    FOR_EACH_ITEM(command, page_part(page, "commands")) {
        for (size_t i = 0; i < COUNT_OF(texts); i++) {
            if (strcmp(field_text(command, "kind"), texts[i][0]) != 0) continue;
            json_int_t count = field_whole(command, "count");
            json_array_append_new(counts, json_pack("{ss sI}", "kind", texts[i][1], "count", count));
            others -= count;
        }
    }
    if (others > 0) json_array_append_new(counts, json_pack("{ss sI}", "kind", "reportOtherActions", "count", others));
    return counts;
}

static void write_creatures(report_page *page, const json_t *made) {
    markup(page->html, "<dl class=\"facts block\">");
    page_fact(page, "reportCreatures", format_count(page->words, made, "count"));
    page_fact(page, "reportStillAlive", format_count(page->words, made, "alive_count"));
    page_fact(page, "reportParents", format_count(page->words, made, "parent_count"));
    page_fact(page, "reportLongestLife", format_ticks(page->words, field_number(made, "longest_life_ticks")));
    markup(page->html, "</dl>");
    bool shows_all = (int64_t)json_array_size(json_object_get(made, "species")) == field_whole(made, "count");
    gallery_write(page, shows_all ? "reportAllCreatures" : "reportBestCreatures", json_object_get(made, "species"));
}

void write_deeds(report_page *page) {
    page_begin_section(page, "reportDeeds");
    json_t *actions = actions_by_kind(page);
    if (json_array_size(actions) > 0)
        chart_ranks(page, actions, json_array_size(actions));
    else
        page_nothing(page, "reportNoActions");
    json_decref(actions);
    if (field_whole(page_part(page, "creatures"), "count") > 0)
        write_creatures(page, page_part(page, "creatures"));
    else
        page_nothing(page, "reportNoCreatures");
    markup(page->html, "</section>");
}
