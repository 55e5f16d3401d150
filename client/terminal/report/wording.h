// A report's texts in its language: the exhibit's own, and else the page's.
#pragma once

#include "common/buffer.h"
#include "common/failure.h"

#include <jansson.h>

// Every text that it gives lasts until it is closed.
typedef struct {
    const json_t *exhibit; // the answer to /api/exhibit, or NULL
    json_t *chain;         // the language's tag and those that it falls back to, as far as one that is built in
    json_t *texts, *founders, *all_formats;
    const json_t *formats; // the language's own
    json_t *kept;
} wording;

// A NULL `tag` is the exhibit's language, or English. Close it even after a refusal.
bool wording_open(wording *self, const json_t *exhibit, const char *tag, failure *why);
void wording_close(wording *self);

const char *wording_language(const wording *self);
const char *wording_title(const wording *self);
// A founder's name is translated.
const char *wording_species(const wording *self, const json_t *species);
// NULL if there is no such text.
const char *wording_find(const wording *self, const char *key);

// The text of a key, with the values in place of {0} and {1}. One of the server's names that has no text is as it is.
#define say(self, ...) wording_say(self, (const char *const[3]){__VA_ARGS__})
const char *wording_say(wording *self, const char *const key_and_values[3]);
const char *wording_fill(wording *self, const char *pattern, const char *first, const char *second);
const char *wording_print(wording *self, const char *format, ...) __attribute__((format(printf, 2, 3)));
