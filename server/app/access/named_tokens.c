#include "server/app/access/named_tokens.h"

#include "common/history/moment.h"
#include "common/history/names.h"
#include "common/log.h"
#include "common/name.h"
#include "protocol/refusal.h"
#include "server/app/reports/json_values.h"
#include "server/store/folder.h"

#include <errno.h>
#include <openssl/sha.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { MOST_TOKENS = 200 };

typedef struct {
    char text[2 * SHA256_DIGEST_LENGTH + 1];
} hash_text;

// A token is 192 random bits, so it needs no salt and no slow hash.
static hash_text hash_of(const char *secret) {
    unsigned char digest[SHA256_DIGEST_LENGTH];
    SHA256((const unsigned char *)secret, strlen(secret), digest);
    hash_text hash;
    for (size_t i = 0; i < sizeof digest; i++) snprintf(hash.text + 2 * i, 3, "%02x", digest[i]);
    return hash;
}

static file_path file_of(const named_tokens *self) { return path_with(self->folder, "/" NAMED_TOKENS_FILE); }

static bool are_sound(const json_t *all) {
    for (size_t i = 0; i < json_array_size(all); i++) {
        const char *name = NULL, *granted = NULL, *hash = NULL;
        if (json_unpack(json_array_get(all, i), "{s:s, s:s, s:s}", "name", &name, "role", &granted, "sha256", &hash) !=
                0 ||
            strlen(name) >= TOKEN_NAME_SIZE)
            return false;
    }
    return json_is_array(all);
}

void named_tokens_load(named_tokens *self, const char *folder) {
    *self = (named_tokens){.folder = folder};
    file_path file = file_of(self);
    json_error_t error;
    json_t *all = access(file.text, F_OK) != 0 && errno == ENOENT ? json_array() : json_load_file(file.text, 0, &error);
    if (are_sound(all)) {
        self->all = all;
        return;
    }
    fail(&self->damage, FAILURE_UNAVAILABLE,
         "no named token works, because %s cannot be used (%s); mend or delete it, and restart", file.text,
         all ? "it is not a list of tokens" : error.text);
    json_decref(all);
    log_error("%s", self->damage.message);
}

void named_tokens_free(named_tokens *self) { json_decref(self->all); }

static bool write_all(const named_tokens *self, const json_t *all, failure *why) {
    char *text = json_dumps(all, JSON_INDENT(2));
    bool written = file_write(file_of(self).text, text, strlen(text), why) || refuse_as(why, "not_saving");
    free(text);
    return written;
}

void named_tokens_write_if_missing(const named_tokens *self) {
    failure why;
    if (json_array_size(self->all) > 0 && access(file_of(self).text, F_OK) != 0 && !write_all(self, self->all, &why))
        log_warning("%s", why.message);
}

const char *named_tokens_find(const named_tokens *self, const char *offered, role *granted) {
    hash_text hash = hash_of(offered);
    for (size_t i = 0; i < json_array_size(self->all); i++) {
        const json_t *each = json_array_get(self->all, i);
        if (strcmp(json_text_at(each, "sha256"), hash.text) != 0) continue;
        *granted = strcmp(json_text_at(each, "role"), role_names[ROLE_OPERATOR]) == 0 ? ROLE_OPERATOR : ROLE_STAFF;
        return json_text_at(each, "name");
    }
    return NULL;
}

static bool check_usable(const named_tokens *self, failure *why) {
    return self->all || fail(why, self->damage.code, "%s", self->damage.message);
}

json_t *named_tokens_describe(const named_tokens *self, failure *why) {
    json_t *all = check_usable(self, why) ? json_deep_copy(self->all) : NULL;
    for (size_t i = 0; i < json_array_size(all); i++) json_object_del(json_array_get(all, i), "sha256");
    return all;
}

// The list's size if there is none.
static size_t index_of(const named_tokens *self, spelling *typed) {
    size_t index = 0;
    while (index < json_array_size(self->all) &&
           !name_matches(typed, json_text_at(json_array_get(self->all, index), "name")))
        index++;
    return index;
}

// Takes the list.
static bool replace_all(named_tokens *self, json_t *all, failure *why) {
    bool written = write_all(self, all, why);
    json_decref(written ? self->all : all);
    if (written) self->all = all;
    return written;
}

static bool check_new_name(const named_tokens *self, const char *name, failure *why) {
    spelling typed = spelling_of(name);
    if (!name_check(name, TOKEN_NAME_SIZE - 1, why)) return refuse_as(why, "bad_name");
    if (token_is_shaped_like_one(name))
        return fail(why, FAILURE_BAD_REQUEST, "that looks like a token, and a name is public; give who will hold it") ||
               refuse_as(why, "bad_name");
    if (index_of(self, &typed) < json_array_size(self->all) || name_same(name, ACTOR_OPERATOR) ||
        name_same(name, ACTOR_PROGRAMME))
        return fail(why, FAILURE_BAD_REQUEST, "the name '%s' is taken; choose another, or revoke its token", name) ||
               refuse_as(why, "name_taken");
    return json_array_size(self->all) < MOST_TOKENS ||
           fail(why, FAILURE_BAD_REQUEST, "there are %d tokens already; revoke some", MOST_TOKENS);
}

bool named_tokens_add(named_tokens *self, const char *name, role granted, token *secret, failure *why) {
    if (!check_usable(self, why) || !check_new_name(self, name, why)) return false;
    if (!token_make(secret)) return fail(why, FAILURE_UNAVAILABLE, "cannot get random bytes: %s", strerror(errno));
    json_t *all = json_copy(self->all);
    json_array_append_new(all, json_pack("{s:s, s:s, s:s, s:s}", "name", name, "role", role_names[granted], "made_at",
                                         utc_text_of(time(NULL)).text, "sha256", hash_of(secret->text).text));
    return replace_all(self, all, why);
}

bool named_tokens_revoke(named_tokens *self, const char *typed, char name[TOKEN_NAME_SIZE], failure *why) {
    if (!check_usable(self, why)) return false;
    spelling guess = spelling_of(typed);
    size_t index = index_of(self, &guess);
    // What was typed may be the token itself, so it is not repeated.
    if (index == json_array_size(self->all))
        return fail(why, FAILURE_NOT_FOUND, "no token has that name%s; `shoal token list` gives them",
                    spelling_hint(&guess)) ||
               refuse_as(why, "no_such_token");
    snprintf(name, TOKEN_NAME_SIZE, "%s", json_text_at(json_array_get(self->all, index), "name"));
    json_t *all = json_copy(self->all);
    json_array_remove(all, index);
    return replace_all(self, all, why);
}
