#include "server/store/fork/new_folder.h"

#include "server/store/archive/files.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static bool exists(file_path file) { return access(file.text, F_OK) == 0; }

static bool holds_world(const char *path) {
    file_path file = folder_database(path);
    return exists(file) || file_size(path_with(file.text, "-wal").text) > 0 ||
           (folder_newest_checkpoint(path) > 0 && !exists(folder_fork_mark(path)));
}

static bool refuse_world(const char *path, failure *why) {
    return fail(why, FAILURE_BAD_REQUEST, "%s is in use: it already holds a world. Fork into a new or empty folder",
                path);
}

// A fork empties it, so it may hold only what an unfinished one has left.
static bool check_archive(const char *path, const char *original, failure *why) {
    file_identity own, originals;
    if (!file_identify(folder_archive(path).text, &own, why)) return false;
    bool is_shared =
        own.exists && file_identify(folder_archive(original).text, &originals, NULL) && file_is_same(own, originals);
    if (!is_shared && (exists(folder_fork_mark(path)) || !archive_has_files(path))) return true;
    return fail(why, FAILURE_BAD_REQUEST,
                "%s/archive is in use: it %s. A fork starts its own, so fork into a new or empty folder", path,
                is_shared ? "is the original's" : "holds another world's past");
}

static void remove_work(const char *path) {
    unlink(path_with(folder_database(path).text, PARTIAL_SUFFIX).text);
    folder_prune_checkpoints(path, 0, 0);
    archived_remove_strays((archive_place){NULL, path});
    rmdir(folder_archive(path).text);
}

static bool mark_unfinished(const char *path, failure *why) {
    file_path mark = folder_fork_mark(path);
    int descriptor = open(mark.text, O_WRONLY | O_CREAT | O_CLOEXEC, 0644);
    if (descriptor < 0) return file_failure(why, "write", mark.text);
    close(descriptor);
    return true;
}

bool new_folder_claim(new_folder *self, const char *path, const char *original, failure *why) {
    if (holds_world(path)) return refuse_world(path, why);
    if (!check_archive(path, original, why)) return false;
    *self = (new_folder){path, .was_there = access(path, F_OK) == 0};
    self->lock = folder_lock(path, "--into", why);
    if (self->lock < 0) return false;
    // Another may have filled it while it was not yet locked.
    if (holds_world(path) ? refuse_world(path, why) : mark_unfinished(path, why)) {
        remove_work(path);
        return true;
    }
    close(self->lock);
    return false;
}

void new_folder_release(new_folder *self, bool finished) {
    if (!finished) {
        unlink(folder_database(self->path).text);
        remove_work(self->path);
        unlink(self->extra_file.text);
        unlink(folder_lock_file(self->path).text);
    }
    unlink(folder_fork_mark(self->path).text);
    if (!finished && !self->was_there) rmdir(self->path);
    close(self->lock);
}
