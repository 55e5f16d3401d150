#include "server/app/settings/event_list.h"

#include "common/buffer.h"
#include "common/memory.h"
#include "common/name.h"
#include "common/phrase.h"
#include "server/sim/sim.h"

#include <stdlib.h>
#include <string.h>

// Takes the longest run of words that names an event, so that names may be parted by spaces as well as hold them.
static bool take_event(const char **at, uint64_t *kind_bit, failure *why) {
    size_t whole = strcspn(*at, ",");
    for (size_t length = whole; length > 0; length--) {
        if (length < whole && (*at)[length] != ' ') continue;
        char *typed = strndup(*at, length);
        spelling guess = spelling_of(typed);
        uint32_t kind = 0;
        while (sim_event_kind_at(kind) && !name_matches(&guess, sim_event_kind_at(kind)->name)) kind++;
        if (length == whole)
            fail(why, FAILURE_BAD_REQUEST, "there is no event '%.60s'%s; `shoal event --list` names them", typed,
                 spelling_hint(&guess));
        free(typed);
        *kind_bit = UINT64_C(1) << kind;
        if (sim_event_kind_at(kind)) return phrase_advance(at, *at + length);
    }
    return false;
}

static bool read_phrase(const char *at, uint64_t *omitted, failure *why) {
    uint64_t every = 0, listed = 0, removed = 0;
    for (uint32_t kind = 0; sim_event_kind_at(kind); kind++) every |= UINT64_C(1) << kind;
    bool is_all = !*at || phrase_take(&at, "all|*"), is_none = !is_all && phrase_take(&at, "none"), excepts = false;
    while (*at) {
        if (phrase_take(&at, ",|and|or|&")) continue;
        excepts |= phrase_take(&at, "except for|except|but not|but|without|not|no");
        bool is_removed = phrase_take(&at, "-|!") || excepts;
        uint64_t kind_bit = 0;
        fail(why, FAILURE_BAD_REQUEST, "an event's name is missing");
        if (!take_event(&at, &kind_bit, why)) return false;
        *(is_removed ? &removed : &listed) |= kind_bit;
    }
    *omitted = is_none ? every : listed ? every & ~listed : removed;
    return (!(listed && (is_all || removed)) && !(is_none && (listed || removed))) ||
           fail(why, FAILURE_BAD_REQUEST,
                "list the events that may be fired, or write 'all except' and those that may not");
}

static bool read_text(const char *text, uint64_t *omitted, failure *why) {
    char *phrase = phrase_of(text);
    bool read = read_phrase(phrase, omitted, why);
    free(phrase);
    return read;
}

bool event_list_check(const char *text, failure *why) { return read_text(text, &(uint64_t){0}, why); }

uint64_t event_list_omissions(const char *text) {
    uint64_t omitted = 0;
    return read_text(text, &omitted, NULL) ? omitted : 0;
}

char *event_list_omitting(uint64_t omitted) {
    uint32_t count = 0, named = 0;
    while (sim_event_kind_at(count)) count++;
    bool excepts = (uint32_t)__builtin_popcountll(omitted) <= count / 2;
    buffer text = {0};
    for (uint32_t kind = 0; kind < count; kind++) {
        if ((omitted >> kind & 1) != excepts) continue;
        buffer_printf(&text, "%s%s", named++ ? ", " : excepts ? "all except " : "", sim_event_kind_at(kind)->name);
    }
    if (!named) return memory_text_copy(excepts ? "all" : "none");
    buffer_append(&text, "", 1);
    return (char *)text.bytes;
}
