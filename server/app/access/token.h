// Making a token, and the one in operator.token.
#pragma once

#include "common/failure.h"

enum { TOKEN_SIZE = 256 };

typedef struct {
    char text[TOKEN_SIZE]; // padded with NULs
} token;

// False, with errno, if the system gives no random bytes.
bool token_make(token *self);
bool token_is_shaped_like_one(const char *text);

// Reads the data folder's token, after making one if there is none.
bool token_load(token *self, const char *folder, failure *why);
// For a data folder that was deleted and written out again.
void token_write_if_missing(const token *self, const char *folder);
// Takes as long for a near miss as for a wild guess.
bool token_matches(const token *self, const char *offered);
