// The tokens of staff and of further operators. Only their hashes are kept, in a file of the data folder: in the
// database, restoring a backup would bring back one that had been revoked.
#pragma once

#include "protocol/commands.h"
#include "server/app/access/token.h"

#define NAMED_TOKENS_FILE "tokens.json"
// What the history shows for those that have no named token.
#define ACTOR_OPERATOR "operator"
#define ACTOR_PROGRAMME "programme"

enum { TOKEN_NAME_SIZE = 64 };

typedef struct {
    const char *folder;
    json_t *all;    // a list of {name, role, made_at, sha256}; NULL if the file cannot be used
    failure damage; // why not
} named_tokens;

// A file that cannot be used is logged and left as it is. Its tokens are then refused, and so is every change.
void named_tokens_load(named_tokens *self, const char *folder);
void named_tokens_free(named_tokens *self);
// For a data folder that was deleted and written out again.
void named_tokens_write_if_missing(const named_tokens *self);

// Gives its name, or NULL.
const char *named_tokens_find(const named_tokens *self, const char *offered, role *granted);
// A new list of {name, role, made_at}, or NULL.
json_t *named_tokens_describe(const named_tokens *self, failure *why);

// Each is on the disk when it returns.
bool named_tokens_add(named_tokens *self, const char *name, role granted, token *secret, failure *why);
// Gives the name as it was spelt when the token was made.
bool named_tokens_revoke(named_tokens *self, const char *typed, char name[TOKEN_NAME_SIZE], failure *why);
