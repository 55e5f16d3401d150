#include "common/fate.h"

#include "common/memory.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *cause, *alone, *before_culprit, *after_culprit;
} phrases[] = {
    {"predation", "hunted out", " by ", ""},
    {"starvation", "starved", " when ", " ran short"},
    {"parasites", .alone = "worn down by parasites"},
    {"old age", .alone = "grew old with too few young"},
    {"disease", .alone = "died of disease"},
    {"poison", .alone = "poisoned"},
    {"fishing", .alone = "fished out"},
    {"lightning", .alone = "struck by lightning"},
    {"suffocation", .alone = "suffocated"},
};

fate_text fate_describe(const char *cause, const char *culprit) {
    fate_text fate = {0};
    size_t row = 0;
    while (row < COUNT_OF(phrases) && strcmp(phrases[row].cause, cause) != 0) row++;
    if (row == COUNT_OF(phrases))
        snprintf(fate.text, sizeof fate.text, "%s", cause);
    else if (*culprit && phrases[row].before_culprit)
        snprintf(fate.text, sizeof fate.text, "%s%s%s%s", phrases[row].alone, phrases[row].before_culprit, culprit,
                 phrases[row].after_culprit);
    else
        snprintf(fate.text, sizeof fate.text, "%s", phrases[row].alone);
    return fate;
}
