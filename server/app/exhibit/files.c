#include "server/app/exhibit/files.h"

#include "common/history/names.h"
#include "common/log.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_FILES = 256 };

static file_path path_in(const char *folder, const char *name) { return path_with(path_with(folder, "/").text, name); }

// Windows and macOS ignore the case of names, and macOS how an accent is encoded, so a folder from there may not keep
// to one spelling.
static file_path entry_like(const char *folder, const char *name) {
    file_path found = path_with(name, "");
    char *wanted = name_key(name);
    DIR *listing = opendir(folder);
    for (const struct dirent *entry = NULL; listing && (entry = readdir(listing));) {
        char *key = name_key(entry->d_name);
        if (strcmp(key, wanted) == 0) found = path_with(entry->d_name, "");
        free(key);
    }
    if (listing) closedir(listing);
    free(wanted);
    return found;
}

static file_path spelt_as_on_disk(const char *folder, const char *name) {
    file_path typed = path_with(name, ""), spelt = {""};
    if (access(path_in(folder, name).text, F_OK) == 0) return typed;
    for (char *rest = typed.text, *part; (part = strsep(&rest, "/"));) {
        spelt = path_with(spelt.text, entry_like(path_in(folder, spelt.text).text, part).text);
        if (rest) spelt = path_with(spelt.text, "/");
    }
    return spelt;
}

bool exhibit_file_find(const char *folder, const char *name, file_path *found, failure *why) {
    *found = *name == '/' ? path_with(name, "") : path_in(folder, spelt_as_on_disk(folder, name).text);
    file_path real;
    struct stat facts;
    if (!realpath(found->text, real.text) || stat(real.text, &facts) != 0)
        return fail(why, FAILURE_NOT_FOUND, "cannot read %s: %s", found->text, strerror(errno));
    if (strncmp(real.text, folder, strlen(folder)) != 0 || real.text[strlen(folder)] != '/')
        return fail(why, FAILURE_BAD_REQUEST, "%s leads out of the exhibit's folder; copy the file into it",
                    found->text);
    return S_ISREG(facts.st_mode) || fail(why, FAILURE_BAD_REQUEST, "%s is not a file", found->text);
}

static bool cut_suffix(char *name, const char *suffix) {
    size_t length = strlen(name), cut = strlen(suffix);
    bool has_it = length > cut && strcasecmp(name + length - cut, suffix) == 0;
    if (has_it) name[length - cut] = '\0';
    return has_it;
}

// Editors and file managers leave files of their own about.
static int is_users_file(const struct dirent *entry) {
    const char *name = entry->d_name;
    file_path stem = path_with(name, "");
    return !strchr(".~#", *name) && name[strlen(name) - 1] != '~' && strcasecmp(name, "thumbs.db") != 0 &&
           strcasecmp(name, "desktop.ini") != 0 && !cut_suffix(stem.text, ".bak");
}

static bool add_file(json_t *files, const char *folder, const char *subfolder, const char *name, failure *why) {
    file_path stem = path_with(name, ""), path;
    cut_suffix(stem.text, ".txt");
    if (!cut_suffix(stem.text, ".ini")) {
        if (!*subfolder && (strcasecmp(name, "text") == 0 || strcasecmp(name, "founder") == 0))
            log_warning("%s/%s is ignored: its name needs an s", folder, name);
        if (*subfolder) log_warning("%s/%s/%s is ignored: its name does not end in .ini", folder, subfolder, name);
        return true;
    }
    if (!exhibit_file_find(folder, *subfolder ? path_in(subfolder, name).text : name, &path, why)) return false;
    for (char *letter = stem.text; *letter; letter++)
        if (*letter >= 'A' && *letter <= 'Z') *letter += 'a' - 'A';
    const char *other = json_string_value(json_object_get(files, stem.text));
    if (other) return fail(why, FAILURE_BAD_REQUEST, "%s and %s are for the same thing; keep one", other, path.text);
    json_object_set_new_nocheck(files, stem.text, json_string_nocheck(path.text));
    return true;
}

json_t *exhibit_files_list(const char *folder, const char *subfolder, failure *why) {
    file_path spelt = spelt_as_on_disk(folder, subfolder), path = path_in(folder, spelt.text);
    struct dirent **entries = NULL;
    int count = scandir(path.text, &entries, is_users_file, alphasort);
    bool sound = count >= 0 || errno == ENOENT || file_failure(why, "read", path.text);
    if (count > MOST_FILES) sound = fail(why, FAILURE_BAD_REQUEST, "%s has over %d files", path.text, MOST_FILES);
    json_t *files = json_object();
    for (int i = 0; i < count; i++) {
        sound = sound && add_file(files, folder, spelt.text, entries[i]->d_name, why);
        free(entries[i]);
    }
    free(entries);
    if (sound) return files;
    json_decref(files);
    return NULL;
}

static char *without_quotes(char *text, const char *opening, const char *closing) {
    char *inside = text + strlen(opening),
         *end = strncmp(text, opening, strlen(opening)) == 0 ? strstr(inside, closing) : NULL;
    if (!end || end[strlen(closing)]) return text;
    *end = '\0';
    return inside;
}

// The first '#' or ';' that starts a word, other than a number such as "#1".
static char *find_comment_mark(char *text) {
    for (char *at = text; (at = strpbrk(at, "#;")); at++)
        if ((at == text || isblank((unsigned char)at[-1])) && !(*at == '#' && isdigit((unsigned char)at[1]))) return at;
    return NULL;
}

// NULL unless quotes hold all of it, but for a comment.
static char *quoted_text(char *value) {
    char *closing = *value == '"' ? strchr(value + 1, '"') : NULL;
    if (!closing || !strchr("#;", closing[1 + strspn(closing + 1, " \t")])) return NULL;
    *closing = '\0';
    return value + 1;
}

json_t *exhibit_text_of(const ini_pair *pair, failure *why) {
    char *bare = quoted_text(pair->value);
    if (!bare) {
        char *mark = find_comment_mark(pair->value);
        if (mark && (*mark == ';' || (mark[1] && !isblank((unsigned char)mark[1])))) {
            fail(why, FAILURE_BAD_REQUEST,
                 "the %c could start a comment or be text; use ' # ' for a comment, or put the text in quotes", *mark);
            return NULL;
        }
        if (mark) *mark = '\0';
        bare = ini_trim(pair->value);
    }
    json_t *text = json_string(bare);
    if (!text) ini_refuse_encoding(why);
    return text;
}

// A colour starts with '#' too.
char *exhibit_word_of(const ini_pair *pair) {
    char *word = pair->value;
    ini_mend_spaces(word);
    char *quoted = quoted_text(word);
    if (quoted) return quoted;
    char *end = word;
    while (*end && *end != ';' && !(*end == '#' && end > word && strchr(" \t", end[-1]))) end++;
    *end = '\0';
    word = without_quotes(without_quotes(ini_trim(word), "\"", "\""), "'", "'");
    return without_quotes(without_quotes(word, "“", "”"), "„", "“");
}

bool exhibit_note_once(json_t *lines, const char *key, const ini_pair *pair, failure *why) {
    json_int_t first = json_integer_value(json_object_get(lines, key));
    if (first) return fail(why, FAILURE_BAD_REQUEST, "%s is also set on line %d; keep one", key, (int)first);
    json_object_set_new(lines, key, json_integer(pair->line));
    return true;
}
