// An institution's own title, logo, colour, texts and founders, read from the folder exhibit.dir.
#pragma once

#include "common/buffer.h"
#include "server/app/settings/settings.h"

#define EXHIBIT_LOGO_PATH "/api/exhibit/logo"

typedef struct {
    json_t *description; // the answer to /api/exhibit
    buffer logo;
    const char *logo_type, *logo_name; // NULL without a logo
    sim_founder founders[SIM_FOUNDERS];
} exhibit;

// With no folder set, it is Shoal's own. `data_folder` may be NULL. `is_strict` is as for text_files_read. A refusal
// names the file and the line. Free it even then.
bool exhibit_read(exhibit *self, const settings *chosen, const char *data_folder, bool is_strict, failure *why);
void exhibit_free(exhibit *self);
