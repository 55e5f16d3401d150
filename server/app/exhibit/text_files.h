// An exhibit's texts, a file for each language.
#pragma once

#include "server/sim/sim.h"

#include <jansson.h>

enum { LANGUAGE_TAG_SIZE = 36 };

// Reads "de", "pt_BR" or "de_DE.UTF-8" as a tag such as "pt-BR".
bool language_tag_read(const char *text, char tag[LANGUAGE_TAG_SIZE], failure *why);

// Maps each tag to {name, title, texts, founders}, as docs/http.md gives them. NULL for a refusal. Unless it
// `is_strict`, a text that the page does not have is only logged, so that an upgrade never keeps a server from
// starting.
json_t *text_files_read(const char *folder, const sim_founder founders[SIM_FOUNDERS], bool is_strict, failure *why);
