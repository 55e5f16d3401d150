#include "server/store/saved_world.h"

#include <errno.h>
#include <unistd.h>

enum { ATTEMPTS = 3 };

static bool end_view(saved_world *self, failure *why) {
    for (size_t i = 0; i < self->checkpoint_count; i++) checkpoint_file_close(&self->checkpoints[i]);
    self->checkpoint_count = 0;
    return database_end(&self->db, why);
}

// False if a file is missing, which a checkpoint made in this very moment would explain.
static bool begin_view(saved_world *self, const char *folder) {
    database_begin(&self->db, DATABASE_READ);
    position_read(&self->db, &self->position);
    checkpoint listed[CHECKPOINTS_KEPT];
    self->checkpoint_count = checkpoint_list_read(&self->db, listed);
    bool whole = true;
    for (size_t i = 0; i < self->checkpoint_count; i++)
        whole &= checkpoint_file_open(&self->checkpoints[i], folder, &listed[i]);
    return whole;
}

bool saved_world_open(saved_world *self, const char *folder, database_access reading, failure *why) {
    *self = (saved_world){0};
    file_path file = folder_database(folder);
    if (access(file.text, F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR))
        return fail(why, FAILURE_NOT_FOUND, "there is no world in %s: name its folder with --data", folder);
    if (!(reading == DATABASE_PEEK ? database_peek_shoal : database_open_shoal)(&self->db, file.text, why))
        return false;
    for (int attempt = 1; !begin_view(self, folder) && attempt < ATTEMPTS; attempt++) end_view(self, NULL);
    if (self->checkpoint_count > 0) return true;
    if (saved_world_close(self, why)) fail(why, FAILURE_NOT_FOUND, "%s holds no world yet", file.text);
    return false;
}

bool saved_world_close(saved_world *self, failure *why) {
    bool sound = end_view(self, why);
    database_close(&self->db);
    return sound;
}
