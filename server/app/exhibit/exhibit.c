#include "server/app/exhibit/exhibit.h"

#include "common/log.h"
#include "common/memory.h"
#include "common/name.h"
#include "common/phrase.h"
#include "server/app/exhibit/files.h"
#include "server/app/exhibit/founder_files.h"
#include "server/app/exhibit/text_files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LARGEST_LOGO = 2 << 20, LONGEST_TITLE = 200 };

typedef struct {
    exhibit *exhibit;
    const char *folder;
    json_t *lines;
} exhibit_reading;

static bool read_title(exhibit_reading *self, const ini_pair *pair, failure *why) {
    json_t *title = exhibit_text_of(pair, why);
    if (json_object_set_new(self->exhibit->description, "title", title) != 0) return false;
    return json_string_length(title) <= LONGEST_TITLE ||
           fail(why, FAILURE_BAD_REQUEST, "a title has at most %d bytes", LONGEST_TITLE);
}

// `mark` is what every file of its kind holds.
static bool load_logo(exhibit *self, const char *path, const char *mark, failure *why) {
    FILE *file = fopen(path, "rbe");
    if (!file) return file_failure(why, "read", path);
    self->logo.size = fread(buffer_reserve(&self->logo, LARGEST_LOGO + 1), 1, LARGEST_LOGO + 1, file);
    bool read = !ferror(file) || file_failure(why, "read", path);
    fclose(file);
    if (!read) return false;
    if (self->logo.size == 0 || self->logo.size > LARGEST_LOGO)
        return fail(why, FAILURE_BAD_REQUEST, "%s is %s", path,
                    self->logo.size ? "over 2 MB; make it smaller" : "empty");
    return memmem(self->logo.bytes, self->logo.size, mark, strlen(mark)) ||
           fail(why, FAILURE_BAD_REQUEST, "%s is not the kind of picture that its name says; export it again", path);
}

static bool read_logo(exhibit_reading *self, const ini_pair *pair, failure *why) {
    static const struct {
        const char *name, *type, *mark;
    } kinds[] = {{"logo.svg", "image/svg+xml", "<svg"},      {"logo.png", "image/png", "\x89PNG"},
                 {"logo.jpg", "image/jpeg", "\xff\xd8\xff"}, {"logo.jpeg", "image/jpeg", "\xff\xd8\xff"},
                 {"logo.webp", "image/webp", "WEBP"},        {"logo.gif", "image/gif", "GIF8"}};
    char *name = exhibit_word_of(pair);
    for (char *slash = name; (slash = strchr(slash, '\\'));) *slash = '/';
    const char *ending = strrchr(name, '.');
    for (size_t i = 0; ending && i < COUNT_OF(kinds); i++) {
        if (strcasecmp(ending, strchr(kinds[i].name, '.')) != 0) continue;
        self->exhibit->logo_name = kinds[i].name;
        self->exhibit->logo_type = kinds[i].type;
        json_object_set_new(self->exhibit->description, "logo", json_string(EXHIBIT_LOGO_PATH));
        file_path path;
        return exhibit_file_find(self->folder, name, &path, why) &&
               load_logo(self->exhibit, path.text, kinds[i].mark, why);
    }
    return fail(why, FAILURE_BAD_REQUEST, "the logo must be an .svg, .png, .jpg, .webp or .gif file, not '%.100s'",
                name);
}

static bool take_rgb(const char *at, unsigned *colour) {
    if (!phrase_take(&at, "rgb") || !phrase_take(&at, "(")) return false;
    for (int i = 0, part = 0; i < 3; i++) {
        if (!phrase_take_digits(&at, 1, 3, &part) || part > 255) return false;
        *colour = *colour << 8 | (unsigned)part;
        phrase_take(&at, ",");
    }
    return phrase_take(&at, ")") && !*at;
}

static bool take_hexadecimal(const char *at, unsigned *colour) {
    phrase_take(&at, "#");
    size_t length = strspn(at, "0123456789abcdef");
    unsigned value = (unsigned)strtoul(at, NULL, 16);
    *colour = length == 6 ? value : 0x11 * ((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf));
    return !at[length] && (length == 3 || length == 6);
}

static bool read_accent(exhibit_reading *self, const ini_pair *pair, failure *why) {
    char *typed = phrase_of(exhibit_word_of(pair));
    unsigned colour = 0;
    bool read =
        take_rgb(typed, &colour) || take_hexadecimal(typed, &colour) ||
        fail(why, FAILURE_BAD_REQUEST, "accent must be a colour like #f2a541 or rgb(242, 165, 65), not '%.40s'", typed);
    free(typed);
    json_object_set_new(self->exhibit->description, "accent", json_sprintf("#%06x", colour));
    return read;
}

static bool read_language(exhibit_reading *self, const char *key, const ini_pair *pair, failure *why) {
    static const char *const built_in[] = {"en", "fr", "es", NULL};
    json_t *description = self->exhibit->description;
    char tag[LANGUAGE_TAG_SIZE];
    if (!language_tag_read(exhibit_word_of(pair), tag, why)) return false;
    json_object_set_new(description, key, json_string(tag));
    return json_object_get(json_object_get(description, "languages"), tag) ||
           name_choose(tag, built_in, key, NULL) >= 0 ||
           fail(why, FAILURE_BAD_REQUEST, "%s is %s, and there is no texts/%s.ini", key, tag, tag);
}

static bool read_pair(void *context, const ini_pair *pair, failure *why) {
    enum { TITLE, LOGO, ACCENT };
    static const char *const keys[] = {"title", "logo", "accent", "language", "fallback", NULL};
    exhibit_reading *self = context;
    int key = name_choose(pair->name, keys, "a key", why);
    if (key < 0 || !exhibit_note_once(self->lines, keys[key], pair, why)) return false;
    if (!*pair->value) return true;
    switch (key) {
    case TITLE: return read_title(self, pair, why);
    case LOGO: return read_logo(self, pair, why);
    case ACCENT: return read_accent(self, pair, why);
    default: return read_language(self, keys[key], pair, why);
    }
}

static void warn_of_unused(const exhibit *self, const char *folder, json_t *files) {
    const char *stem = NULL;
    const json_t *path = NULL;
    json_object_foreach(files, stem, path) {
        if (strcmp(stem, "exhibit") != 0)
            log_warning("%s is ignored: it belongs in texts/ or founders/", json_string_value(path));
    }
    file_path logo;
    if (!self->logo_type &&
        (exhibit_file_find(folder, "logo.svg", &logo, NULL) || exhibit_file_find(folder, "logo.png", &logo, NULL)))
        log_warning("%s is ignored: exhibit.ini has no line logo = ...", logo.text);
}

static bool read_folder(exhibit *self, const char *folder, bool is_strict, failure *why) {
    json_t *files = exhibit_files_list(folder, "", why);
    const char *main_file = json_string_value(json_object_get(files, "exhibit"));
    exhibit_reading reading = {self, folder, json_object()};
    bool read = files && (main_file || fail(why, FAILURE_NOT_FOUND, "exhibit.dir: %s has no exhibit.ini", folder)) &&
                founder_files_read(folder, self->founders, why) &&
                json_object_set_new(self->description, "languages",
                                    text_files_read(folder, self->founders, is_strict, why)) == 0 &&
                ini_read_file(main_file, "exhibit's file", read_pair, &reading, why);
    if (read) warn_of_unused(self, folder, files);
    json_decref(reading.lines);
    json_decref(files);
    return read;
}

bool exhibit_read(exhibit *self, const settings *chosen, const char *data_folder, bool is_strict, failure *why) {
    *self = (exhibit){.description = json_pack("{s:n, s:n, s:n, s:n, s:s, s:{}}", "title", "logo", "accent", "language",
                                               "fallback", "en", "languages")};
    const char *given = settings_text(chosen, SETTING_EXHIBIT);
    if (!*given) return true;
    // A service has no working folder that its operator would know of.
    bool is_in_data = *given != '/' && data_folder && chosen->all[SETTING_EXHIBIT].source == SOURCE_FILE;
    file_path path = path_with(is_in_data ? path_with(data_folder, "/").text : "", given), real;
    if (!realpath(path.text, real.text))
        return fail(why, FAILURE_NOT_FOUND, "exhibit.dir: cannot read %s: %s", path.text, strerror(errno));
    return read_folder(self, real.text, is_strict, why);
}

void exhibit_free(exhibit *self) {
    json_decref(self->description);
    buffer_free(&self->logo);
    *self = (exhibit){0};
}
