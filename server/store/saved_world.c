#include "server/store/saved_world.h"

#include "server/store/folder.h"

#include <unistd.h>

enum { ATTEMPTS = 3 };

static bool release(saved_world *self, failure *why) {
    for (size_t i = 0; i < self->checkpoint_count; i++)
        if (self->files[i]) fclose(self->files[i]);
    self->checkpoint_count = 0;
    return database_end(&self->db, why);
}

// False if a file is missing, which a checkpoint made in this very moment would explain.
static bool hold(saved_world *self, const char *folder) {
    database_begin(&self->db, DATABASE_READ);
    position_read(&self->db, &self->position);
    self->checkpoint_count = checkpoint_list(&self->db, self->checkpoints);
    bool whole = true;
    for (size_t i = 0; i < self->checkpoint_count; i++) {
        self->files[i] = fopen(folder_checkpoint(folder, self->checkpoints[i].id).text, "rbe");
        whole = whole && self->files[i];
    }
    return whole;
}

bool saved_world_open(saved_world *self, const char *folder, failure *why) {
    *self = (saved_world){0};
    file_path file = folder_database(folder);
    if (access(folder, F_OK) != 0 || (access(folder, X_OK) == 0 && access(file.text, F_OK) != 0))
        return fail(why, FAILURE_NOT_FOUND, "there is no world in %s: name its folder with --data", folder);
    if (!database_open_shoal(&self->db, file.text, why)) return false;
    for (int attempt = 1; !hold(self, folder) && attempt < ATTEMPTS; attempt++) release(self, NULL);
    if (self->checkpoint_count > 0) return true;
    if (saved_world_close(self, why)) fail(why, FAILURE_NOT_FOUND, "%s holds no world yet", file.text);
    return false;
}

bool saved_world_close(saved_world *self, failure *why) {
    bool sound = release(self, why);
    database_close(&self->db);
    return sound;
}
