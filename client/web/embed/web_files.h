// The browser viewer's files, compiled into the program.
#pragma once

#include <stddef.h>

typedef struct {
    const char *path; // as in a URL, such as "/viewer.js"; the page itself is "/"
    const char *content_type;
    const char *etag; // with its quotes, and the same for both encodings, so it is a weak one
    const unsigned char *bytes;
    size_t size;
    const unsigned char *gzip_bytes; // NULL where gzip saves nothing
    size_t gzip_size;
} web_file;

// Ends with an entry whose path is NULL.
extern const web_file web_files[];

// NULL if there is none.
const web_file *web_file_find(const char *path);
