#include "server/net/exchange.h"

#include "common/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

exchange *exchange_open(net_server *server, int socket, ip_address direct) {
    exchange *self = memory_zeroed(1, sizeof *self);
    *self = (exchange){.server = server, .direct = direct, .wants_body = true, .file = -1};
    address_name(direct, self->direct_name);
    uv_tcp_init(server->loop, &self->socket);
    uv_tcp_open(&self->socket, socket);
    uv_tcp_nodelay(&self->socket, true);
    self->socket.data = self->parser.data = self;
    places_take(&server->places, PLACE_REQUEST, self->direct_name);
    LIST_INSERT_HEAD(&server->exchanges, self, exchanges);
    return self;
}

void exchange_allow(exchange *self, unsigned seconds) {
    self->deadline_ms = uv_now(self->server->loop) + 1000 * seconds;
}

void exchange_write_early(exchange *self, const char *text) {
    assert(self->stage < EXCHANGE_WRITING);
    uv_buf_t bytes = uv_buf_init((char *)text, (unsigned)strlen(text));
    if (uv_try_write((uv_stream_t *)&self->socket, &bytes, 1) == (int)bytes.len)
        self->server->statistics.bytes_sent += bytes.len;
    else
        exchange_close(self);
}

static void destroy_if_unheld(exchange *self) {
    if (!self->socket_is_closed || self->stage == EXCHANGE_WITH_HANDLER) return;
    if (self->response.owns_bytes) free((void *)self->response.bytes);
    if (self->file >= 0) close(self->file);
    if (self->parts.ended) self->parts.ended(self->parts.context);
    http_text_free(&self->text);
    buffer_free(&self->request.body);
    buffer_free(&self->outgoing);
    free(self);
}

static void on_closed(uv_handle_t *socket) {
    exchange *self = socket->data;
    self->socket_is_closed = true;
    destroy_if_unheld(self);
}

void exchange_close(exchange *self) {
    if (!self->server) return;
    self->server->statistics.downloads -= self->file >= 0;
    places_leave(&self->server->places, PLACE_REQUEST, self->direct_name);
    LIST_REMOVE(self, exchanges);
    self->server = NULL;
    uv_close((uv_handle_t *)&self->socket, on_closed);
    if (self->stage == EXCHANGE_WITH_HANDLER) net_request_abandon(&self->request);
}

bool exchange_take_back(exchange *self) {
    assert(self->stage <= EXCHANGE_WITH_HANDLER); // a request is answered once
    self->stage = EXCHANGE_WRITING;
    if (self->server) return true;
    destroy_if_unheld(self);
    return false;
}

static bool was_reset(const exchange *self) {
    int socket = -1, error = 0;
    uv_fileno((const uv_handle_t *)&self->socket, &socket);
    return getsockopt(socket, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error}) != 0 || error != 0;
}

void exchanges_review(net_server *server) {
    for (exchange *each = LIST_FIRST(&server->exchanges), *next = NULL; each; each = next) {
        next = LIST_NEXT(each, exchanges);
        if (uv_now(server->loop) > each->deadline_ms || (each->began_status_line && was_reset(each)))
            exchange_close(each);
    }
}
