#include "common/data_folder.h"

#include "common/buffer.h"
#include "common/memory.h"

#include <stdlib.h>

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

char *data_folder_default(void) {
    const char *chosen = variable("SHOAL_DATA"), *state = variable("XDG_STATE_HOME"), *home = variable("HOME");
    if (chosen) return memory_text_copy(chosen);
    if (state) return data_folder_path(state, "shoal");
    return home ? data_folder_path(home, ".local/state/shoal") : NULL;
}

char *data_folder_path(const char *folder, const char *name) {
    buffer path = {0};
    buffer_printf(&path, "%s/%s", folder, name);
    return (char *)path.bytes;
}
