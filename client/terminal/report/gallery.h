// Species as cards: a portrait, where each came from, and how it has fared.
#pragma once

#include "client/terminal/report/page.h"

// Of a part of the figures that has `species`. Writes nothing if there are none.
void gallery_write(report_page *page, const char *title, const json_t *group);
// A length of the world's own time.
const char *format_ticks(wording *words, double ticks);
