#include "client/web/embed/web_files.h"

#include <string.h>

const web_file *web_file_find(const char *path) {
    for (const web_file *file = web_files; file->path; file++) {
        if (strcmp(file->path, path) == 0) {
            return file;
        }
    }
    return NULL;
}
