#include "tests/bench/stream/load_socket.h"

#include "protocol/message.h"

#include <stdlib.h>
#include <string.h>

enum { FINAL = 0x80, MASKED = 0x80, BINARY = 2, PING = 9, PONG = 10, TWO_BYTE_SIZE = 126, EIGHT_BYTE_SIZE = 127 };

static void lose(load_socket *self) {
    if (uv_is_closing((uv_handle_t *)self)) return;
    self->open = self->listening = false;
    uv_close((uv_handle_t *)self, NULL);
    self->handlers->lost(self);
}

// What viewers say is so short that only a broken connection has no room for it.
static void write_all(load_socket *self, void *bytes, size_t size) {
    if (uv_try_write((uv_stream_t *)self, &(uv_buf_t){bytes, size}, 1) != (int)size) lose(self);
}

// The mask is zero, which leaves the payload as it is.
static void write_frame(load_socket *self, uint8_t opcode, const uint8_t *payload, size_t size) {
    if (size >= TWO_BYTE_SIZE) abort();
    uint8_t frame[6 + TWO_BYTE_SIZE] = {FINAL | opcode, MASKED | (uint8_t)size};
    memcpy(frame + 6, payload, size);
    if (self->open) write_all(self, frame, 6 + size);
}

void load_socket_send(load_socket *self, const buffer *message) {
    write_frame(self, BINARY, message->bytes, message->size);
}

// These two return how many bytes they have used: none if more must come first.
static size_t read_handshake(load_socket *self, const uint8_t *bytes, size_t size) {
    const uint8_t *end = memmem(bytes, size, "\r\n\r\n", 4);
    if (!end) return 0;
    self->open = memmem(bytes, (size_t)(end - bytes), " 101 ", 5) != NULL;
    (self->open ? self->handlers->opened : lose)(self);
    return (size_t)(end + 4 - bytes);
}

static size_t read_frame(load_socket *self, uint8_t *bytes, size_t size) {
    if (size < 2) return 0;
    size_t head = bytes[1] == EIGHT_BYTE_SIZE ? 10 : bytes[1] == TWO_BYTE_SIZE ? 4 : 2;
    if (size < head) return 0;
    size_t length = head == 2 ? bytes[1] : 0;
    for (size_t i = 2; i < head; i++) length = length << 8 | bytes[i];
    if (size - head < length) return 0;
    if (bytes[0] == (FINAL | BINARY))
        self->handlers->message(self, bytes + head, length);
    else if (bytes[0] == (FINAL | PING))
        write_frame(self, PONG, bytes + head, length);
    else
        lose(self);
    return head + length;
}

static size_t deliver(load_socket *self, uint8_t *bytes, size_t size) {
    size_t at = 0;
    for (size_t used = 1; used && self->listening && at < size; at += used)
        used = self->open ? read_frame(self, bytes + at, size - at) : read_handshake(self, bytes + at, size - at);
    return at;
}

static void deliver_unread(load_socket *self) {
    size_t used = deliver(self, self->unread.bytes, self->unread.size);
    if (used) memmove(self->unread.bytes, self->unread.bytes + used, self->unread.size -= used);
}

static void lend_room(uv_handle_t *handle, size_t suggested, uv_buf_t *room) {
    (void)handle, (void)suggested;
    static char shared[1 << 16];
    *room = (uv_buf_t){shared, sizeof shared};
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *room) {
    load_socket *self = (load_socket *)stream;
    if (size < 0) {
        lose(self);
        return;
    }
    size_t used = self->unread.size ? 0 : deliver(self, (uint8_t *)room->base, (size_t)size);
    buffer_append(&self->unread, room->base + used, (size_t)size - used);
    deliver_unread(self);
}

void load_socket_listen(load_socket *self, bool listening) {
    self->listening = listening;
    deliver_unread(self);
    if (self->listening)
        uv_read_start((uv_stream_t *)self, lend_room, on_read);
    else
        uv_read_stop((uv_stream_t *)self);
}

static void on_connected(uv_connect_t *request, int status) {
    load_socket *self = (load_socket *)request->handle;
    buffer upgrade = {0};
    buffer_printf(&upgrade,
                  "GET /ws HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                  "Sec-WebSocket-Key: c2hvYWwncyBsb2FkIGtleQ==\r\nSec-WebSocket-Version: 13\r\n"
                  "Sec-WebSocket-Protocol: " MESSAGE_SUBPROTOCOL "\r\n\r\n",
                  self->port);
    if (status == 0) {
        load_socket_listen(self, true);
        write_all(self, upgrade.bytes, upgrade.size);
    } else {
        lose(self);
    }
    buffer_free(&upgrade);
}

void load_socket_connect(load_socket *self, uv_loop_t *loop, int port, const load_socket_handlers *handlers) {
    *self = (load_socket){.handlers = handlers, .port = port};
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", port, &address);
    uv_tcp_init(loop, &self->tcp);
    uv_tcp_nodelay(&self->tcp, true);
    if (uv_tcp_connect(&self->connecting, &self->tcp, (struct sockaddr *)&address, on_connected) != 0) lose(self);
}
