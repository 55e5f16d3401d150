#include "server/net/exchange.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

enum {
    PIECE_SIZE = 65536,
    ENDLESS_BUFFER_SIZE = 16384,
    STALL_SECONDS = 30,
    LINGER_SECONDS = 2,
    PREFLIGHT_KEPT_SECONDS = 600
};

static void describe_body(const net_response *response, buffer *out) {
    buffer_printf(out, "Content-Type: %s\r\n", response->content_type);
    if (response->size == NET_ENDLESS)
        buffer_printf(out, "X-Accel-Buffering: no\r\n"); // or nginx would hold the parts back
    else
        buffer_printf(out, "Content-Length: %zu\r\n", response->size);
    buffer_printf(out, "X-Content-Type-Options: nosniff\r\nReferrer-Policy: no-referrer\r\n"
                       "Content-Security-Policy: default-src 'self'; img-src 'self' data: blob:; base-uri 'none'\r\n");
    if (response->etag)
        buffer_printf(out, "ETag: %s\r\nCache-Control: no-cache\r\nVary: Accept-Encoding, Origin\r\n", response->etag);
    else
        buffer_printf(out, "Cache-Control: no-store\r\nVary: Origin\r\n");
    if (response->gzipped) buffer_printf(out, "Content-Encoding: gzip\r\n");
    if (response->file_name)
        buffer_printf(out, "Content-Disposition: attachment; filename=\"%s\"\r\n", response->file_name);
    if (response->retry_after) buffer_printf(out, "Retry-After: %u\r\n", response->retry_after);
    if (response->status == HTTP_STATUS_UNAUTHORIZED) buffer_printf(out, "WWW-Authenticate: Bearer\r\n");
}

static void allow_origin(exchange *self, buffer *out) {
    buffer_printf(out, "Access-Control-Allow-Origin: %s\r\n", self->allowed_origin);
    if (self->parser.method != HTTP_OPTIONS) {
        buffer_printf(out, "Access-Control-Expose-Headers: Retry-After, Content-Disposition\r\n");
        return;
    }
    const char *wanted = http_text_header(&self->text, "Access-Control-Request-Headers");
    if (wanted) buffer_printf(out, "Access-Control-Allow-Headers: %s\r\n", wanted);
    buffer_printf(out, "Access-Control-Allow-Private-Network: true\r\nAccess-Control-Max-Age: %d\r\n",
                  PREFLIGHT_KEPT_SECONDS);
}

static void add_head(exchange *self) {
    buffer *out = &self->outgoing;
    int status = self->response.status;
    buffer_printf(out, "%s%d %s\r\nConnection: close\r\n", self->began_status_line ? "" : EXCHANGE_STATUS_LINE_START,
                  status, http_status_str((enum http_status)status));
    if (status == HTTP_STATUS_NO_CONTENT)
        buffer_printf(out, "Allow: GET, HEAD, POST, OPTIONS\r\n");
    else
        describe_body(&self->response, out);
    if (self->allowed_origin) allow_origin(self, out);
    buffer_printf(out, "\r\n");
}

static size_t body_left(const exchange *self) { return self->wants_body ? self->response.size - self->body_sent : 0; }

static bool add_piece(exchange *self) {
    size_t size = body_left(self) < PIECE_SIZE ? body_left(self) : PIECE_SIZE;
    if (size == 0) return true;
    uint8_t *room = buffer_reserve(&self->outgoing, size);
    if (self->file < 0)
        memcpy(room, (const uint8_t *)self->response.bytes + self->body_sent, size);
    else if (pread(self->file, room, size, (off_t)self->body_sent) != (ssize_t)size)
        return false;
    self->outgoing.size += size;
    self->body_sent += size;
    return true;
}

static void on_written(uv_write_t *write, int status);

static void send_outgoing(exchange *self) {
    uv_buf_t bytes = uv_buf_init((char *)self->outgoing.bytes, (unsigned)self->outgoing.size);
    self->server->statistics.bytes_sent += bytes.len;
    exchange_allow(self, STALL_SECONDS);
    if (uv_write(&self->write, (uv_stream_t *)&self->socket, &bytes, 1, on_written) != 0) exchange_close(self);
}

static void send_piece(exchange *self) {
    if (add_piece(self))
        send_outgoing(self);
    else
        exchange_close(self);
}

static void linger(exchange *self) {
    int socket = -1;
    uv_fileno((uv_handle_t *)&self->socket, &socket);
    shutdown(socket, SHUT_WR);
    self->stage = EXCHANGE_LINGERING;
    exchange_allow(self, LINGER_SECONDS);
}

static void on_written(uv_write_t *write, int status) {
    exchange *self = write->handle->data;
    self->outgoing.size = 0;
    if (status != 0 || !self->server || (body_left(self) == 0 && self->client_has_finished))
        exchange_close(self);
    else if (body_left(self) == 0)
        linger(self);
    else if (self->parts.wants_part)
        self->parts.wants_part(self->parts.context);
    else
        send_piece(self);
}

static void respond(exchange *self, net_response response) {
    self->response = response;
    if (!exchange_take_back(self)) return;
    self->server->statistics.refusals += response.status >= HTTP_STATUS_BAD_REQUEST;
    self->server->statistics.downloads += self->file >= 0;
    self->wants_body &= response.status != HTTP_STATUS_NOT_MODIFIED;
    add_head(self);
    if (self->parts.wants_part)
        send_outgoing(self);
    else
        send_piece(self);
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
    exchange *self = (exchange *)request;
    self->parts = source;
    // Left to itself, the kernel would keep megabytes for a client that has stopped reading.
    if (self->server && response.size == NET_ENDLESS)
        uv_send_buffer_size((uv_handle_t *)&self->socket, &(int){ENDLESS_BUFFER_SIZE});
    respond(self, response);
}

void net_add_part(net_request *request, const void *bytes, size_t size) {
    exchange *self = (exchange *)request;
    if (!self->server || self->stage != EXCHANGE_WRITING) return;
    bool was_asked_for = self->outgoing.size == 0;
    if (size == 0 || size > body_left(self) || !was_asked_for) {
        exchange_close(self);
        return;
    }
    buffer_append(&self->outgoing, bytes, size);
    self->body_sent += size;
    send_outgoing(self);
}

void net_respond_json(net_request *request, json_t *message) {
    buffer text = {0};
    message_to_json(message, &text);
    buffer_append(&text, "\n", 1);
    failure why;
    net_response response = {
        .status = message_read_error(message, &why) ? failure_http_status(why.code) : HTTP_STATUS_OK,
        .content_type = "application/json",
        .retry_after = ceil(json_number_value(json_object_get(json_object_get(message, "error"), "retry_after"))),
        .bytes = text.bytes,
        .owns_bytes = true,
        .size = text.size,
    };
    json_decref(message);
    net_respond(request, response);
}

void net_refuse(net_request *request, const failure *why) { net_respond_json(request, message_error(why)); }
