#include "server/net/exchange.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CHUNK_SIZE = 32768, STALL_SECONDS = 30 };

static const char *status_text(int status) {
    switch (status) {
    case 200: return "OK";
    case 304: return "Not Modified";
    case 400: return "Bad Request";
    case 401: return "Unauthorized";
    case 403: return "Forbidden";
    case 404: return "Not Found";
    case 413: return "Content Too Large";
    case 429: return "Too Many Requests";
    case 507: return "Insufficient Storage";
    default: return "Service Unavailable";
    }
}

// Leaves the room in front that libwebsockets asks for.
static void write_head(const net_response *response, buffer *out) {
    buffer_reserve(out, LWS_PRE);
    out->size = LWS_PRE;
    buffer_printf(out, "HTTP/1.1 %d %s\r\nConnection: close\r\nContent-Type: %s\r\nContent-Length: %zu\r\n",
                  response->status, status_text(response->status), response->content_type, response->size);
    buffer_printf(out, "X-Content-Type-Options: nosniff\r\nReferrer-Policy: no-referrer\r\n"
                       "Content-Security-Policy: default-src 'self'; img-src 'self' data: blob:; base-uri 'none'\r\n");
    if (response->etag)
        buffer_printf(out, "ETag: %s\r\nCache-Control: no-cache\r\nVary: Accept-Encoding\r\n", response->etag);
    else
        buffer_printf(out, "Cache-Control: no-store\r\n");
    if (response->gzipped) buffer_printf(out, "Content-Encoding: gzip\r\n");
    if (response->file_name)
        buffer_printf(out, "Content-Disposition: attachment; filename=\"%s\"\r\n", response->file_name);
    if (response->retry_after) buffer_printf(out, "Retry-After: %u\r\n", response->retry_after);
    if (response->status == 401) buffer_printf(out, "WWW-Authenticate: Bearer\r\n");
    buffer_printf(out, "\r\n");
}

static bool send_bytes(connection *self, uint8_t *padded, size_t size) {
    self->server->statistics.bytes_sent += size;
    return lws_write(self->link, padded + LWS_PRE, size, LWS_WRITE_HTTP) >= 0;
}

static net_response json_response(json_t *message) {
    buffer text = {0};
    message_to_json(message, &text);
    buffer_append(&text, "\n", 1);
    failure why;
    net_response response = {
        .status = message_read_error(message, &why) ? failure_http_status(why.code) : 200,
        .content_type = "application/json",
        .retry_after = ceil(json_number_value(json_object_get(json_object_get(message, "error"), "retry_after"))),
        .bytes = text.bytes,
        .owns_bytes = true,
        .size = text.size,
    };
    json_decref(message);
    return response;
}

void http_refuse_now(connection *self, const failure *why) {
    net_response response = json_response(message_error(why));
    buffer whole = {0};
    write_head(&response, &whole);
    buffer_append(&whole, response.bytes, response.size);
    send_bytes(self, whole.bytes, whole.size - LWS_PRE);
    self->server->statistics.refusals++;
    buffer_free(&whole);
    free((void *)response.bytes);
}

void exchange_destroy(exchange *self) {
    for (size_t i = 0; i < self->text_count; i++) free(self->texts[i]);
    if (self->response.owns_bytes) free((void *)self->response.bytes);
    if (self->file >= 0) close(self->file);
    buffer_free(&self->request.body);
    if (self->parts.ended) self->parts.ended(self->parts.context);
    buffer_free(&self->head);
    buffer_free(&self->part);
    free(self);
}

static void respond(exchange *self, net_response response) {
    self->response = response;
    self->stage = EXCHANGE_ANSWERED;
    if (!self->connection) {
        exchange_destroy(self);
        return;
    }
    net_statistics *statistics = &self->connection->server->statistics;
    statistics->refusals += response.status >= 400;
    statistics->downloads += self->file >= 0;
    self->wants_body &= response.status != 304;
    write_head(&response, &self->head);
    lws_callback_on_writable(self->connection->link);
}

void net_respond(net_request *request, net_response response) {
    if (request->answer)
        request->answer(request, response, -1);
    else
        respond((exchange *)request, response);
}

void net_respond_file(net_request *request, net_response response, int file) {
    response.size = (size_t)lseek(file, 0, SEEK_END);
    if (request->answer) {
        request->answer(request, response, file);
        return;
    }
    ((exchange *)request)->file = file;
    respond((exchange *)request, response);
}

void net_respond_in_parts(net_request *request, net_response response, net_part_source source) {
    ((exchange *)request)->parts = source;
    respond((exchange *)request, response);
}

void net_add_part(net_request *request, const void *bytes, size_t size) {
    exchange *self = (exchange *)request;
    self->wants_body &= size > 0 && self->part_wanted && size <= self->response.size - self->parts_received;
    self->part_wanted = false;
    self->part.size = 0;
    buffer_append(&self->part, bytes, size);
    self->parts_received += size;
    lws_callback_on_writable(self->connection->link);
}

void net_respond_json(net_request *request, json_t *message) { net_respond(request, json_response(message)); }

void net_refuse(net_request *request, const failure *why) { net_respond_json(request, message_error(why)); }

// Returns true while the next part is awaited.
static bool await_part(exchange *self) {
    if (!self->parts.wants_part || self->body_sent < self->parts_received) return false;
    if (!self->part_wanted) self->parts.wants_part(self->parts.context);
    return self->part_wanted = true;
}

static bool send_chunk(exchange *self) {
    uint8_t padded[LWS_PRE + CHUNK_SIZE];
    size_t left = (self->parts.wants_part ? self->parts_received : self->response.size) - self->body_sent;
    size_t size = left < CHUNK_SIZE ? left : CHUNK_SIZE;
    if (self->parts.wants_part)
        memcpy(padded + LWS_PRE, self->part.bytes + self->part.size - left, size);
    else if (self->file < 0)
        memcpy(padded + LWS_PRE, (const uint8_t *)self->response.bytes + self->body_sent, size);
    else if (pread(self->file, padded + LWS_PRE, size, (off_t)self->body_sent) != (ssize_t)size)
        return false;
    self->body_sent += size;
    return send_bytes(self->connection, padded, size);
}

int http_write(connection *self) {
    exchange *current = self->exchange;
    if (!current || current->stage != EXCHANGE_ANSWERED) return 0;
    if (current->head.size > 0) {
        if (!send_bytes(self, current->head.bytes, current->head.size - LWS_PRE)) return -1;
        current->head.size = 0;
    } else {
        // Being called again after the last chunk means that all of it has left.
        if (!current->wants_body || current->body_sent == current->response.size) return -1;
        if (await_part(current)) return 0;
        if (!send_chunk(current)) return -1;
    }
    lws_set_timeout(self->link, PENDING_TIMEOUT_USER_OK, STALL_SECONDS);
    lws_callback_on_writable(self->link);
    return 0;
}

void http_detach(connection *self) {
    exchange *current = self->exchange;
    if (!current) return;
    self->exchange = NULL;
    current->connection = NULL;
    self->server->statistics.downloads -= current->file >= 0;
    if (current->stage != EXCHANGE_WITH_HANDLER) exchange_destroy(current);
}
