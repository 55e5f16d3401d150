#include "client/terminal/commands/commands.h"
#include "client/terminal/net/request.h"
#include "client/terminal/text/fields.h"
#include "client/terminal/text/output.h"
#include "client/terminal/text/text.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// The download goes here first, so that a failed backup never replaces a good one.
static char unfinished[PATH_MAX];

static void remove_unfinished_and_die(int signal_number) {
    unlink(unfinished);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static bool cannot_write(const char *path, failure *why) {
    return fail(why, FAILURE_STORAGE_FULL, "cannot write %s: %s", path, strerror(errno));
}

static bool is_database(FILE *file) {
    static const char magic[] = "SQLite format 3";
    char start[sizeof magic];
    return pread(fileno(file), start, sizeof start, 0) == sizeof start && memcmp(start, magic, sizeof magic) == 0;
}

static bool download(const invocation *call, FILE *file, const char *path, failure *why) {
    if (!request_download(call, "/api/backup", file, why)) return false;
    if (fflush(file) != 0 || fsync(fileno(file)) != 0) return cannot_write(path, why);
    return is_database(file) || fail(why, FAILURE_UNAVAILABLE, "the answer is not a backup: is it a Shoal server?");
}

// Makes the new name last through a power cut. Some file systems cannot, and that is no failure.
static void sync_folder(void) {
    int folder = open(dirname(unfinished), O_RDONLY | O_DIRECTORY);
    if (folder < 0) return;
    fsync(folder);
    close(folder);
}

// A live world holds its database open: replacing the file under it would lose that world.
static bool check_destination(const char *path, failure *why) {
    struct stat found;
    if (stat(path, &found) == 0 && !S_ISREG(found.st_mode))
        return fail(why, FAILURE_BAD_REQUEST, "%s is not a plain file: name the file to write, such as aquarium.db",
                    path);
    char log[PATH_MAX];
    snprintf(log, sizeof log, "%s-wal", path);
    return access(log, F_OK) != 0 || fail(why, FAILURE_BAD_REQUEST, "%s is a database in use: name another file", path);
}

static void print_backup(const json_t *written) {
    output_print(STYLE_PLAIN, "Wrote %s (%s).\n", field_text(written, "file"),
                 text_bytes(field_number(written, "bytes")).text);
}

// Like any new file, and unlike mkstemp's: the server's user must be able to restore what root has saved.
static FILE *create_unfinished(const char *path) {
    snprintf(unfinished, sizeof unfinished, "%s.partial-XXXXXX", path);
    int descriptor = mkstemp(unfinished);
    if (descriptor < 0) return NULL;
    mode_t mask = umask(0);
    umask(mask);
    fchmod(descriptor, 0666 & ~mask);
    return fdopen(descriptor, "w");
}

static bool run_backup(invocation *call, failure *why) {
    const char *path = invocation_text(call, "file");
    if (!check_destination(path, why)) return false;
    FILE *file = create_unfinished(path);
    if (!file) return cannot_write(path, why);
    signal(SIGINT, remove_unfinished_and_die);
    signal(SIGTERM, remove_unfinished_and_die);

    bool done = download(call, file, path, why) && (rename(unfinished, path) == 0 || cannot_write(path, why));
    json_int_t size = ftello(file);
    fclose(file);
    if (!done) {
        unlink(unfinished);
        return false;
    }
    sync_folder();
    buffer shown = {0};
    text_append_safe(&shown, path);
    json_t *written = json_pack("{s:s, s:I}", "file", shown.bytes, "bytes", size);
    buffer_free(&shown);
    return show_answer(call, written, print_backup);
}

const subcommand backup_subcommand = {
    .syntax =
        {.name = "backup",
         .help = "Download the world and its history as one file",
         .details =
             "The server keeps running. An older file of that name is replaced only once the new one is whole and on "
             "disk. 'shoald restore FILE' brings the world back, and the history commands read it with --db FILE.",
         .example = "backup /mnt/usb/aquarium.db",
         .parameters = {{.name = "file",
                         .help = "where to write it, on this machine",
                         .type = PARAMETER_FILE,
                         .positional = true,
                         .required = true}}},
    .run = run_backup,
    .subject = TOPIC_RUNNING,
};
