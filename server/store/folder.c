#include "server/store/folder.h"

#include "server/store/types.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#define CHECKPOINT_PREFIX "checkpoint-"
#define CHECKPOINT_SUFFIX ".zst"

file_path path_with(const char *path, const char *suffix) {
    file_path joined;
    // A cut path could name another file; an empty one names none.
    if (snprintf(joined.text, sizeof joined.text, "%s%s", path, suffix) >= (int)sizeof joined.text) joined.text[0] = 0;
    return joined;
}

file_path folder_database(const char *folder) { return path_with(folder, "/" STORE_DATABASE_NAME); }

file_path folder_lock_file(const char *folder) { return path_with(folder, "/shoal.lock"); }

file_path folder_archive(const char *folder) { return path_with(folder, "/archive"); }

file_path folder_fork_mark(const char *folder) { return path_with(folder, "/unfinished-fork"); }

file_path folder_checkpoint(const char *folder, int64_t id) {
    char name[64];
    snprintf(name, sizeof name, "/" CHECKPOINT_PREFIX "%08lld" CHECKPOINT_SUFFIX, (long long)id);
    return path_with(folder, name);
}

bool file_failure(failure *why, const char *verb, const char *file) {
    if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG)
        return fail(why, FAILURE_STORAGE_FULL, "no room to write %s: free some space on its disk", file);
    if (errno == EACCES)
        return fail(why, FAILURE_UNAVAILABLE, "cannot %s %s: permission denied. Give it to user %u, who runs shoald",
                    verb, file, geteuid());
    return fail(why, FAILURE_UNAVAILABLE, "cannot %s %s: %s", verb, file, strerror(errno));
}

bool file_identify(const char *file, file_identity *found, failure *why) {
    struct stat status;
    *found = (file_identity){0};
    if (stat(file, &status) != 0) return errno == ENOENT || file_failure(why, "reach", file);
    *found = (file_identity){true, status.st_dev, status.st_ino, status.st_size,
                             (uint64_t)status.st_mtim.tv_sec * 1000000000 + (uint64_t)status.st_mtim.tv_nsec};
    return true;
}

bool file_is_same(file_identity a, file_identity b) {
    return a.exists && b.exists && a.device == b.device && a.inode == b.inode;
}

bool file_is_unchanged(file_identity a, file_identity b) {
    return file_is_same(a, b) && a.bytes == b.bytes && a.modified_ns == b.modified_ns;
}

uint64_t file_size(const char *file) {
    struct stat status;
    return stat(file, &status) == 0 ? (uint64_t)status.st_size : 0;
}

static bool flush_to_disk(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return false;
    bool flushed = fsync(descriptor) == 0 || errno == EINVAL; // some file systems cannot flush a folder
    close(descriptor);
    return flushed;
}

bool file_finish_partial(const char *file, bool complete, failure *why) {
    file_path partial = path_with(file, PARTIAL_SUFFIX), parent = path_with(file, "");
    if (complete) {
        if (flush_to_disk(partial.text) && rename(partial.text, file) == 0 && flush_to_disk(dirname(parent.text)))
            return true;
        file_failure(why, "write", file);
    }
    unlink(partial.text);
    return false;
}

static FILE *begin_partial(const char *file, failure *why) {
    FILE *stream = fopen(path_with(file, PARTIAL_SUFFIX).text, "wbe");
    if (!stream) file_failure(why, "write", file);
    return stream;
}

static bool end_partial(FILE *stream, const char *file, bool written, failure *why) {
    if (!written) file_failure(why, "write", file);
    if (fclose(stream) != 0 && written) written = file_failure(why, "write", file);
    return file_finish_partial(file, written, why);
}

bool file_write(const char *file, const void *bytes, size_t size, failure *why) {
    FILE *stream = begin_partial(file, why);
    return stream && end_partial(stream, file, fwrite(bytes, 1, size, stream) == size, why);
}

bool file_write_copy(const char *file, FILE *from, failure *why) {
    FILE *stream = begin_partial(file, why);
    if (!stream) return false;
    ssize_t sent = 1;
    for (off_t offset = 0; sent > 0;) sent = sendfile(fileno(stream), fileno(from), &offset, 1 << 30);
    return end_partial(stream, file, sent == 0, why);
}

static bool make_folders(const char *folder) {
    file_path path = path_with(folder, "/");
    for (char *slash = strchr(path.text, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (slash > path.text && mkdir(path.text, 0755) != 0 && errno != EEXIST) return false;
        *slash = '/';
    }
    return true;
}

// The lock is a file of its own, because closing any descriptor of the database would drop SQLite's locks on it.
int folder_lock(const char *folder, const char *flag, failure *why) {
    if (!*folder) {
        fail(why, FAILURE_BAD_REQUEST, "the data folder's name is empty");
        return -1;
    }
    file_path file = folder_lock_file(folder);
    if (!make_folders(folder) || access(path_with(folder, "/").text, R_OK | W_OK | X_OK) != 0) {
        fail(why, FAILURE_UNAVAILABLE, "cannot write to the data folder %s: %s. Choose another with %s", folder,
             strerror(errno), flag);
        return -1;
    }
    int lock = open(file.text, O_RDWR | O_CREAT | O_CLOEXEC, 0644);
    if (lock < 0) {
        file_failure(why, "write", file.text);
        return -1;
    }
    if (flock(lock, LOCK_EX | LOCK_NB) == 0) return lock;
    if (errno == EWOULDBLOCK)
        fail(why, FAILURE_UNAVAILABLE,
             "another shoald is using the data folder %s: stop it, or choose another folder with %s", folder, flag);
    else
        file_failure(why, "lock", file.text);
    close(lock);
    return -1;
}

// ThreadSanitizer sees neither opendir's descriptor being made nor libuv closing a socket, so with opendir it takes a
// number that passes from one to the other for a race.
DIR *folder_list(const char *folder) {
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *listing = descriptor < 0 ? NULL : fdopendir(descriptor);
    if (!listing && descriptor >= 0) close(descriptor);
    return listing;
}

// The id of the next checkpoint file, whole or partial, or 0 when there are no more.
static int64_t next_checkpoint(DIR *listing, const char **name) {
    for (struct dirent *entry; listing && (entry = readdir(listing));) {
        if (strncmp(entry->d_name, CHECKPOINT_PREFIX, strlen(CHECKPOINT_PREFIX)) != 0) continue;
        char *suffix;
        int64_t id = strtoll(entry->d_name + strlen(CHECKPOINT_PREFIX), &suffix, 10);
        *name = entry->d_name;
        if (id > 0 && (strcmp(suffix, CHECKPOINT_SUFFIX) == 0 || strcmp(suffix, CHECKPOINT_SUFFIX PARTIAL_SUFFIX) == 0))
            return id;
    }
    if (listing) closedir(listing);
    return 0;
}

int64_t folder_newest_checkpoint(const char *folder) {
    DIR *listing = folder_list(folder);
    const char *name;
    int64_t newest = 0;
    for (int64_t id; (id = next_checkpoint(listing, &name));) newest = id > newest ? id : newest;
    return newest;
}

void folder_prune_checkpoints(const char *folder, int64_t keep, int64_t keep_too) {
    DIR *listing = folder_list(folder);
    if (!listing) return;
    const char *name;
    for (int64_t id; (id = next_checkpoint(listing, &name));)
        if (id != keep && id != keep_too) unlinkat(dirfd(listing), name, 0);
}
