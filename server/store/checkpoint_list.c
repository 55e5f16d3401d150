#include "server/store/checkpoint_list.h"

#include "server/store/schema.h"

#include <assert.h>
#include <errno.h>

#define SELECT_CHECKPOINTS(state_version) \
    "SELECT id, tick, inputs, rules, " state_version ", bytes, checksum FROM checkpoints ORDER BY id DESC LIMIT ?1"

size_t checkpoint_list_read(database *db, checkpoint found[CHECKPOINTS_KEPT]) {
    const char *query =
        schema_format(db) < FORMAT_WITH_VERSIONS ? SELECT_CHECKPOINTS("1") : SELECT_CHECKPOINTS("state_version");
    size_t count = 0;
    for (sqlite3_stmt *rows = database_query(db, query, sql_int(CHECKPOINTS_KEPT)); database_next(db, rows);)
        found[count++] = (checkpoint){row_int(rows, 0), row_int(rows, 1), row_int(rows, 2), row_int(rows, 3),
                                      row_int(rows, 4), row_int(rows, 5), row_int(rows, 6)};
    return count;
}

void checkpoint_list_write(database *db, const checkpoint *added, int64_t kept_id, const char *now) {
    assert(added->id > kept_id && added->bytes > 0 && checkpoint_is_current(added));
    database_run(db, "DELETE FROM checkpoints WHERE id <> ?1", sql_int(kept_id));
    database_run(db,
                 "INSERT INTO checkpoints (id, tick, inputs, rules, state_version, bytes, checksum, at)"
                 " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)",
                 sql_int(added->id), sql_int(added->tick), sql_int(added->inputs), sql_int(added->rules),
                 sql_int(added->state_version), sql_int(added->bytes), sql_int(added->checksum), sql_text(now));
}

bool checkpoint_file_open(checkpoint_file *self, const char *folder, const checkpoint *listed) {
    return checkpoint_file_open_at(self, folder_checkpoint(folder, listed->id).text, listed);
}

bool checkpoint_file_open_at(checkpoint_file *self, const char *path, const checkpoint *listed) {
    *self = (checkpoint_file){.listed = *listed, .path = path_with(path, "")};
    self->stream = fopen(self->path.text, "rbe");
    if (self->stream) return true;
    self->lost = errno == ENOENT || errno == EIO;
    return errno == ENOENT ? fail(&self->why, FAILURE_UNAVAILABLE, "%s is missing", self->path.text)
                           : file_failure(&self->why, "read", self->path.text);
}

void checkpoint_file_close(checkpoint_file *self) {
    if (self->stream) fclose(self->stream);
    self->stream = NULL;
}

static bool call_damaged(checkpoint_file *self) {
    self->lost = true;
    return fail(&self->why, FAILURE_UNAVAILABLE, "%s is damaged: %s", self->path.text, self->why.message);
}

bool checkpoint_file_check(checkpoint_file *self) {
    return self->stream && (checkpoint_matches(self->stream, &self->listed, &self->why) || call_damaged(self));
}

sim_world *checkpoint_file_load(checkpoint_file *self) {
    if (!checkpoint_file_check(self)) return NULL;
    if (self->listed.state_version > SIM_STATE_VERSION) {
        fail(&self->why, FAILURE_UNAVAILABLE,
             "%s comes from a newer Shoal (state version %u; this one reads up to %d): upgrade Shoal", self->path.text,
             self->listed.state_version, SIM_STATE_VERSION);
        return NULL;
    }
    sim_world *world = checkpoint_read(self->stream, &self->why);
    if (!world) call_damaged(self);
    return world;
}
