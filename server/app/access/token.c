#include "server/app/access/token.h"

#include "common/data_folder.h"
#include "common/log.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

enum { RANDOM_BYTES = 24, SHORTEST_SAFE = 16 };

// Leaves the token empty if the file is missing, or holds nothing.
static bool read_token(token *self, const char *path) {
    *self = (token){0};
    FILE *file = fopen(path, "r");
    if (!file) return errno == ENOENT;
    char line[TOKEN_SIZE] = "";
    struct stat facts;
    bool read = (fgets(line, sizeof line, file) || !ferror(file)) && fstat(fileno(file), &facts) == 0;
    fclose(file);
    const char *start = line + strspn(line, " \t");
    memcpy(self->text, start, strcspn(start, " \t\r\n"));
    if (read && *self->text && (facts.st_mode & (S_IROTH | S_IWOTH)))
        log_warning("any user can read the operator's token; run: chmod 600 %s", path);
    if (*self->text && strlen(self->text) < SHORTEST_SAFE)
        log_warning("the token in %s is short enough to guess; delete the file to get a new one", path);
    return read;
}

bool token_is_shaped_like_one(const char *text) { return strspn(text, "0123456789abcdef") >= 2 * RANDOM_BYTES; }

bool token_make(token *self) {
    *self = (token){0};
    unsigned char secret[RANDOM_BYTES];
    if (getentropy(secret, sizeof secret) != 0) return false;
    for (size_t i = 0; i < sizeof secret; i++) snprintf(self->text + 2 * i, 3, "%02x", secret[i]);
    return true;
}

static bool write_token(const token *self, const char *path) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (file < 0) return false;
    bool written = fchmod(file, 0600) == 0 && dprintf(file, "%s\n", self->text) > 0 && fsync(file) == 0;
    return close(file) == 0 && written;
}

bool token_load(token *self, const char *folder, failure *why) {
    char *path = data_folder_path(folder, DATA_FOLDER_TOKEN_FILE);
    bool loaded = read_token(self, path) && (*self->text || (token_make(self) && write_token(self, path)));
    if (!loaded) fail(why, FAILURE_UNAVAILABLE, "cannot use the token file %s: %s", path, strerror(errno));
    free(path);
    return loaded;
}

void token_write_if_missing(const token *self, const char *folder) {
    char *path = data_folder_path(folder, DATA_FOLDER_TOKEN_FILE);
    if (access(path, F_OK) != 0 && !write_token(self, path)) log_warning("cannot write %s: %s", path, strerror(errno));
    free(path);
}

bool token_matches(const token *self, const char *offered) {
    token padded = {0};
    if (strlen(offered) >= sizeof padded.text) return false;
    memcpy(padded.text, offered, strlen(offered));
    volatile unsigned char difference = 0;
    for (size_t i = 0; i < sizeof padded.text; i++) difference |= (unsigned char)(padded.text[i] ^ self->text[i]);
    return difference == 0;
}
