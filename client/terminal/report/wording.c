#include "client/terminal/report/wording.h"

#include "client/terminal/report/assets.h"
#include "client/terminal/text/fields.h"
#include "common/memory.h"
#include "common/name.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Letter case makes no difference to a tag.
static json_t *in_language(const json_t *by_tag, const json_t *tag) {
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)by_tag, key, value) {
        if (strcasecmp(key, json_string_value(tag)) == 0) return value;
    }
    return NULL;
}

static const json_t *own_language(const wording *self, const json_t *tag) {
    return in_language(json_object_get(self->exhibit, "languages"), tag);
}

// Adds a tag and its bases to the chain. Returns whether there are texts for any of them.
static bool fall_back_to(wording *self, const char *tag) {
    bool has_texts = false;
    for (size_t length = strlen(tag), count = json_array_size(self->chain); length > 0; count++) {
        if (count > 0 && in_language(self->texts, json_array_get(self->chain, count - 1))) break;
        json_t *added = json_stringn_nocheck(tag, length);
        json_array_append_new(self->chain, added);
        has_texts |= own_language(self, added) || in_language(self->texts, added);
        while (length > 0 && tag[--length] != '-') continue;
    }
    return has_texts;
}

static bool refuse_language(const wording *self, const char *typed, failure *why) {
    json_t *all = json_copy(self->texts), *unused;
    json_object_update(all, json_object_get(self->exhibit, "languages"));
    const char **tags = memory_zeroed(json_object_size(all) + 1, sizeof *tags), **next = tags, *tag;
    json_object_foreach(all, tag, unused) *next++ = tag;
    buffer choices = {0};
    name_append_choices(&choices, tags);
    fail(why, FAILURE_BAD_REQUEST, "--lang must be %s, not '%.40s'; others come from the texts of a server's exhibit",
         (char *)choices.bytes, typed);
    buffer_free(&choices);
    free(tags);
    json_decref(all);
    return false;
}

// Takes "fr_CA.UTF-8" for fr-CA.
static bool choose_language(wording *self, const char *typed, failure *why) {
    char tag[40];
    snprintf(tag, sizeof tag, "%.*s", (int)strcspn(typed, "."), typed);
    for (char *at = tag; *at; at++) {
        if (*at == '_') *at = '-';
        if (*at != '-' && !isalnum((unsigned char)*at)) return refuse_language(self, typed, why);
    }
    return fall_back_to(self, tag) || refuse_language(self, typed, why);
}

bool wording_open(wording *self, const json_t *exhibit, const char *tag, failure *why) {
    *self = (wording){.exhibit = exhibit,
                      .chain = json_array(),
                      .texts = json_loads(report_texts, 0, NULL),
                      .founders = json_loads(report_founders, 0, NULL),
                      .all_formats = json_loads(report_formats, 0, NULL),
                      .kept = json_array()};
    if (tag && !choose_language(self, tag, why)) return false;
    if (!tag && !fall_back_to(self, field_text(exhibit, "language"))) fall_back_to(self, "en");
    fall_back_to(self, field_text(exhibit, "fallback"));
    fall_back_to(self, "en");
    const json_t *each;
    FOR_EACH_ITEM(each, self->chain) {
        if (!self->formats) self->formats = in_language(self->all_formats, each);
    }
    return true;
}

void wording_close(wording *self) {
    json_decref(self->chain);
    json_decref(self->texts);
    json_decref(self->founders);
    json_decref(self->all_formats);
    json_decref(self->kept);
}

const char *wording_language(const wording *self) { return json_string_value(json_array_get(self->chain, 0)); }

// The exhibit's own title comes before that of a fallback language.
const char *wording_title(const wording *self) {
    const json_t *tag;
    FOR_EACH_ITEM(tag, self->chain) {
        if (strncmp(json_string_value(tag), wording_language(self), json_string_length(tag)) != 0) break;
        const char *title = field_text(own_language(self, tag), "title");
        if (*title) return title;
    }
    return *field_text(self->exhibit, "title") ? field_text(self->exhibit, "title") : "Shoal";
}

static const char *look_up(const wording *self, const char *section, const json_t *built_in, const char *key) {
    const json_t *tag;
    FOR_EACH_ITEM(tag, self->chain) {
        const char *text = field_text(json_object_get(own_language(self, tag), section), key);
        if (!*text) text = field_text(in_language(built_in, tag), key);
        if (*text) return text;
    }
    return NULL;
}

const char *wording_species(const wording *self, const json_t *species) {
    const char *name = field_text(species, "name");
    bool is_founder = strcmp(field_text(species, "origin"), "founder") == 0;
    const char *translated = is_founder ? look_up(self, "founders", self->founders, name) : NULL;
    return translated ? translated : name;
}

const char *wording_find(const wording *self, const char *key) { return look_up(self, "texts", self->texts, key); }

const char *wording_say(wording *self, const char *const key_and_values[3]) {
    const char *key = key_and_values[0], *text = wording_find(self, key);
    return text ? wording_fill(self, text, key_and_values[1], key_and_values[2]) : key;
}

static const char *keep(wording *self, const char *text, size_t length) {
    json_t *kept = memory_required(json_stringn_nocheck(length ? text : "", length));
    json_array_append_new(self->kept, kept);
    return json_string_value(kept);
}

const char *wording_fill(wording *self, const char *pattern, const char *first, const char *second) {
    buffer filled = {0};
    for (const char *at = pattern; *at;) {
        const char *value = strncmp(at, "{0}", 3) == 0 ? first : strncmp(at, "{1}", 3) == 0 ? second : NULL;
        buffer_append(&filled, value ? value : at, value ? strlen(value) : 1);
        at += value ? 3 : 1;
    }
    const char *text = keep(self, (char *)filled.bytes, filled.size);
    buffer_free(&filled);
    return text;
}

const char *wording_print(wording *self, const char *format, ...) {
    char *printed;
    va_list values;
    va_start(values, format);
    int length = vasprintf(&printed, format, values);
    va_end(values);
    if (length < 0) memory_exhausted();
    const char *text = keep(self, printed, (size_t)length);
    free(printed);
    return text;
}
