// Species as cards: a portrait, where each came from, and how it has fared.
#pragma once

#include "client/terminal/report/page.h"

// Writes nothing for an empty array.
void gallery_write(report_page *page, const char *title, const json_t *all);
// A length of the world's own time.
const char *format_ticks(wording *words, double ticks);
