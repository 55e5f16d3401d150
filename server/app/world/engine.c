#include "server/app/world/engine.h"

#include "common/resource_limits.h"

#include <string.h>
#include <uv.h>

enum { MOST_AUTOMATIC_THREADS = 16 };

sim_engine engine_start(const settings *chosen) {
    uint32_t threads = (uint32_t)settings_number(chosen, SETTING_THREADS);
    if (threads == 0) threads = min_u(resource_limits_threads(resource_limits_read("")), MOST_AUTOMATIC_THREADS);
    return (sim_engine){thread_pool_create(threads), settings_text(chosen, SETTING_KERNEL), uv_hrtime};
}

bool engine_check_kernel(const char *text, failure *why) {
    char names[128] = "auto";
    if (strcmp(text, names) == 0) return true;
    for (uint32_t i = 0; sim_available_kernel(i); i++) {
        if (strcmp(text, sim_available_kernel(i)) == 0) return true;
        snprintf(names + strlen(names), sizeof names - strlen(names), ", %s", sim_available_kernel(i));
    }
    return fail(why, FAILURE_BAD_REQUEST, "this processor has no kernel '%s'; choose from %s", text, names);
}
