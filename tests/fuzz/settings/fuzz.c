// Any bytes as a settings file. A refusal must name a line, and what is accepted must print as a file that means
// the same. The bytes are also tried as a moment, which shares its days and times with opening hours.
#include "common/history/moment.h"
#include "server/app/settings/settings.h"

#include <stdlib.h>
#include <string.h>

static void check_round_trip(const settings *first, settings *second) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    settings_print(first, out);
    fclose(out);
    if (!settings_read_text(second, "printed", text, size, NULL)) abort();
    for (uint32_t i = 0; i < first->count; i++)
        if (strcmp(first->all[i].value.text, second->all[i].value.text) != 0) abort();
    free(text);
}

static void read_as_moment(const uint8_t *bytes, size_t size) {
    char text[128] = "";
    if (size > 0) memcpy(text, bytes, size < sizeof text ? size : sizeof text - 1);
    moment_read(text, (moment_context){.now = 1772357400, .is_end = size % 2}, &(history_moment){0}, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static settings *defaults, first, second;
    if (!defaults) defaults = settings_create();
    first = second = *defaults;
    read_as_moment(bytes, size);
    failure why;
    if (settings_read_text(&first, "fuzz", (const char *)bytes, size, &why)) {
        settings_are_open(&first, &(struct tm){.tm_wday = (int)(size % 7)});
        check_round_trip(&first, &second);
    } else if (strncmp(why.message, "fuzz, line ", 11) != 0) {
        abort();
    }
    return 0;
}
