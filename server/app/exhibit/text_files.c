#include "server/app/exhibit/text_files.h"

#include "client/web/embed/web_files.h"
#include "common/log.h"
#include "common/name.h"
#include "server/app/exhibit/files.h"

#include <ctype.h>
#include <regex.h>
#include <string.h>

typedef struct {
    const char *path;
    const sim_founder *founders;
    const json_t *english; // the page's texts, by key
    bool is_strict;
    json_t *language, *lines;
} text_file;

bool language_tag_read(const char *text, char tag[LANGUAGE_TAG_SIZE], failure *why) {
    snprintf(tag, LANGUAGE_TAG_SIZE, "%.*s", (int)strcspn(text, "."), text);
    // The language is in small letters, a script has a capital, and a region is all capitals.
    for (char *part = tag; *part;) {
        size_t length = strcspn(part, "-_");
        for (size_t i = 0; i < length; i++)
            part[i] = (char)(part > tag && (length == 2 || (length == 4 && i == 0)) ? toupper
                                                                                    : tolower)((unsigned char)part[i]);
        part += length;
        if (*part) *part++ = '-';
    }
    regex_t form;
    regcomp(&form, "^[a-z]{2,3}(-[A-Z][a-z]{3})?(-([A-Z]{2}|[0-9]{3}))?$", REG_EXTENDED | REG_NOSUB);
    bool is_tag = regexec(&form, tag, 0, NULL, 0) == 0;
    regfree(&form);
    return is_tag || fail(why, FAILURE_BAD_REQUEST, "'%.40s' is not the code of a language, such as de or pt-BR", text);
}

// An empty text is one that is still to be translated.
static bool keep(text_file *self, json_t *in, const char *key, const ini_pair *pair, failure *why) {
    const char *section = in == self->language ? "" : pair->section;
    if (!json_object_get(self->lines, section)) json_object_set_new(self->lines, section, json_object());
    json_t *text =
        exhibit_note_once(json_object_get(self->lines, section), key, pair, why) ? exhibit_text_of(pair, why) : NULL;
    if (json_string_length(text) > 0) json_object_set(in, key, text);
    json_decref(text);
    return text != NULL;
}

static bool check_blanks(const char *key, const char *text, const char *english, failure *why) {
    for (const char *at = text; (at = strchr(at, '{')); at++) {
        int length = (int)strcspn(at, "}") + 1;
        char blank[4];
        snprintf(blank, sizeof blank, "%s", at);
        if (at[length - 1] && (length != 3 || !strstr(english, blank)))
            return fail(why, FAILURE_BAD_REQUEST, "%s has no value for %.*s; in English it is: %s", key, length, at,
                        english);
    }
    return true;
}

static const char *find_key(const text_file *self, const char *typed, failure *why) {
    void *exact = json_object_iter_at((json_t *)self->english, typed);
    if (exact) return json_object_iter_key(exact);
    spelling guess = spelling_of(typed);
    const char *key = NULL;
    const json_t *text = NULL;
    json_object_foreach((json_t *)self->english, key, text) {
        if (name_matches(&guess, key)) return key;
    }
    fail(why, FAILURE_BAD_REQUEST, "there is no text '%.60s'%s", typed, spelling_hint(&guess));
    return NULL;
}

static bool read_text(text_file *self, const ini_pair *pair, failure *why) {
    const char *key = find_key(self, pair->name, why);
    json_t *texts = json_object_get(self->language, "texts");
    if (key && !keep(self, texts, key, pair, why)) return false;
    const char *text = key ? json_string_value(json_object_get(texts, key)) : NULL;
    if (key && (!text || check_blanks(key, text, json_string_value(json_object_get(self->english, key)), why)))
        return true;
    if (key) json_object_del(texts, key);
    if (!self->is_strict) log_warning("%s, line %d is ignored: %s", self->path, pair->line, why->message);
    return !self->is_strict;
}

// The name of a usual founder that has been replaced is harmless, and an older world may have it.
static bool read_founder(text_file *self, const ini_pair *pair, failure *why) {
    sim_species usual[SIM_FOUNDERS];
    spelling guess = spelling_of(pair->name);
    json_t *names = json_object_get(self->language, "founders");
    for (uint32_t slot = 0; slot < SIM_FOUNDERS; slot++)
        if (*self->founders[slot].name && name_matches(&guess, self->founders[slot].name))
            return keep(self, names, self->founders[slot].name, pair, why);
    for (uint32_t slot = 0; slot < SIM_FOUNDERS; slot++) {
        usual[slot] = sim_usual_founder(slot);
        if (name_matches(&guess, usual[slot].name)) return keep(self, names, usual[slot].name, pair, why);
    }
    json_t *name = json_string(pair->name);
    if (name)
        fail(why, FAILURE_BAD_REQUEST, "there is no founder '%.60s'%s", pair->name, spelling_hint(&guess));
    else
        ini_refuse_encoding(why);
    json_decref(name);
    return false;
}

static bool read_pair(void *context, const ini_pair *pair, failure *why) {
    enum { LANGUAGE, TEXTS, FOUNDERS };
    static const char *const sections[] = {"language", "texts", "founders", NULL}, *const keys[] = {"name", "title",
                                                                                                    NULL};
    text_file *self = context;
    int section = *pair->section ? name_choose(pair->section, sections, "its section", why) : LANGUAGE;
    if (section < 0) return false;
    if (section != LANGUAGE) return (section == TEXTS ? read_text : read_founder)(self, pair, why);
    int key = name_choose(pair->name, keys, "outside [texts] and [founders], a key", why);
    return key >= 0 && keep(self, self->language, keys[key], pair, why);
}

static bool read_file(text_file self, const char *stem, json_t *languages, failure *why) {
    char tag[LANGUAGE_TAG_SIZE];
    failure cause;
    if (!language_tag_read(stem, tag, &cause))
        return fail(why, cause.code, "%s: %s; name the file like de.ini", self.path, cause.message);
    if (json_object_get(languages, tag))
        return fail(why, FAILURE_BAD_REQUEST, "%s: another file has the language %s", self.path, tag);
    self.language = json_pack("{s:n, s:n, s:{}, s:{}}", "name", "title", "texts", "founders");
    self.lines = json_object();
    json_object_set_new(languages, tag, self.language);
    bool read = ini_read_file(self.path, "file of texts", read_pair, &self, why);
    json_decref(self.lines);
    return read;
}

json_t *text_files_read(const char *folder, const sim_founder founders[SIM_FOUNDERS], bool is_strict, failure *why) {
    const web_file *table = web_file_find("/texts.json");
    json_t *paths = exhibit_files_list(folder, "texts", why), *path = NULL, *languages = json_object();
    json_t *english = json_loadb((const char *)table->bytes, table->size, 0, NULL);
    bool sound = paths != NULL;
    const char *stem = NULL;
    json_object_foreach(paths, stem, path) {
        text_file file = {json_string_value(path), founders, english, .is_strict = is_strict};
        sound = sound && read_file(file, stem, languages, why);
    }
    json_decref(paths);
    json_decref(english);
    if (sound) return languages;
    json_decref(languages);
    return NULL;
}
