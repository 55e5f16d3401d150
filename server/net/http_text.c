#include "server/net/http_text.h"

#include "common/memory.h"

#include <ctype.h>
#include <http_parser.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void end_piece(http_text *self) {
    buffer *all = &self->headers;
    while (all->size > 0 && (all->bytes[all->size - 1] == ' ' || all->bytes[all->size - 1] == '\t')) all->size--;
    buffer_append(all, "", 1);
    self->in_value = !self->in_value;
}

void http_text_add_name(http_text *self, const char *piece, size_t size) {
    if (self->in_value) end_piece(self);
    buffer_append(&self->headers, piece, size);
}

void http_text_add_value(http_text *self, const char *piece, size_t size) {
    if (!self->in_value) end_piece(self);
    buffer_append(&self->headers, piece, size);
}

void http_text_end_head(http_text *self) {
    if (self->in_value) end_piece(self);
}

static void keep(http_text *self, char *text) { buffer_append(&self->copies, &text, sizeof text); }

const char *http_text_header(http_text *self, const char *name) {
    buffer joined = {0};
    for (size_t at = 0; at < self->headers.size;) {
        const char *found = (const char *)self->headers.bytes + at;
        at += strnlen(found, self->headers.size - at) + 1;
        if (at >= self->headers.size) break;
        const char *value = (const char *)self->headers.bytes + at;
        size_t length = strnlen(value, self->headers.size - at);
        at += length + 1;
        if (strcasecmp(found, name) == 0)
            buffer_printf(&joined, "%s%.*s", joined.bytes ? ", " : "", (int)length, value);
    }
    keep(self, (char *)joined.bytes);
    return (const char *)joined.bytes;
}

static char *copy_field(http_text *self, const struct http_parser_url *parts, int field) {
    char *copy = memory_zeroed(parts->field_data[field].len + 1u, 1);
    memcpy(copy, self->target.bytes + parts->field_data[field].off, parts->field_data[field].len);
    keep(self, copy);
    return copy;
}

static bool decode(char *text, failure *why) {
    char *to = text;
    for (const char *from = text; *from; from++, to++) {
        *to = *from == '+' ? ' ' : *from;
        if (*to != '%') continue;
        char digits[3] = "";
        if (isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2])) memcpy(digits, from + 1, 2);
        *to = (char)strtol(digits, NULL, 16);
        if (!*to) return fail(why, FAILURE_BAD_REQUEST, "the URL holds a %% that begins no escape; write it as %%25");
        from += 2;
    }
    *to = '\0';
    return true;
}

// A base URL that ends in a slash is often joined to a path that begins with one.
static void merge_slashes(char *path) {
    for (char *doubled = path; (doubled = strstr(doubled, "//"));) memmove(doubled, doubled + 1, strlen(doubled));
}

bool http_text_read_target(http_text *self, net_request *request, failure *why) {
    struct http_parser_url parts;
    http_parser_url_init(&parts);
    if (http_parser_parse_url((const char *)self->target.bytes, self->target.size, false, &parts) != 0)
        return fail(why, FAILURE_BAD_REQUEST, "the request's URL is malformed");
    char *path = copy_field(self, &parts, UF_PATH), *query = copy_field(self, &parts, UF_QUERY), *rest = NULL;
    request->path = *path ? path : "/";
    merge_slashes(path);
    if (!decode(path, why)) return false;
    for (char *name = strtok_r(query, "&;", &rest); name; name = strtok_r(NULL, "&;", &rest)) {
        if (request->parameter_count == NET_MAX_PARAMETERS)
            return fail(why, FAILURE_TOO_LARGE, "a query may have %d parameters at most", NET_MAX_PARAMETERS);
        char *value = strchrnul(name, '=');
        if (*value) *value++ = '\0';
        if (!decode(name, why) || !decode(value, why)) return false;
        request->parameters[request->parameter_count++] = (net_parameter){name, value};
    }
    return true;
}

void http_text_free(http_text *self) {
    for (size_t i = 0; i < self->copies.size / sizeof(char *); i++) free(((char **)self->copies.bytes)[i]);
    buffer_free(&self->copies);
    buffer_free(&self->headers);
    buffer_free(&self->target);
}
