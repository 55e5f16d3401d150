#include "server/app/creatures/offered_names.h"

#include <strings.h>

const char *offered_name_at(uint64_t number) {
    static char names[SIM_OFFERED_NAMES][SIM_OFFERED_NAME_SIZE];
    uint32_t index = number % SIM_OFFERED_NAMES;
    if (!*names[index]) sim_offered_name(index, names[index]);
    return names[index];
}

const char *offered_name_find(const char *text) {
    for (uint32_t i = 0; i < SIM_OFFERED_NAMES; i++)
        if (strcasecmp(offered_name_at(i), text) == 0) return offered_name_at(i);
    return NULL;
}
