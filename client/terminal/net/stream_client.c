#include "client/terminal/net/stream_client.h"

#include "client/terminal/text/fields.h"
#include "common/memory.h"
#include "protocol/frame/decoder.h"
#include "protocol/message.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_MESSAGE = 32 << 20, LONGEST_QUEUE = 256, FIRST_RETRY_MS = 250, LAST_RETRY_MS = 3000 };

struct stream_client {
    endpoint *server;
    stream_listener listener;
    connection *link;
    uv_timer_t retry;
    uint32_t retry_ms;

    bool live;
    buffer incoming;
    json_t *outgoing;
    frame_decoder *decoder;
    bool decoder_is_stale; // it belongs to an earlier connection
    failure problem;
};

static void enqueue(stream_client *self, json_t *message) {
    json_array_append_new(self->outgoing, message);
    lws_callback_on_writable(connection_socket(self->link));
}

static void greet(stream_client *self) {
    enqueue(self,
            json_pack("{s:s, s:s*}", "type", "hello", "token", *self->server->token ? self->server->token : NULL));
}

static bool write_next(stream_client *self, struct lws *wsi) {
    if (json_array_size(self->outgoing) == 0) return true;
    buffer packed = {0};
    buffer_reserve(&packed, LWS_PRE);
    packed.size = LWS_PRE;
    message_to_msgpack(json_array_get(self->outgoing, 0), &packed);
    int written = lws_write(wsi, packed.bytes + LWS_PRE, packed.size - LWS_PRE, LWS_WRITE_BINARY);
    buffer_free(&packed);
    json_array_remove(self->outgoing, 0);
    if (json_array_size(self->outgoing) > 0) lws_callback_on_writable(wsi);
    return written >= 0;
}

static bool take_frame(stream_client *self) {
    if (self->decoder && self->decoder_is_stale) frame_decoder_destroy(self->decoder);
    if (!self->decoder || self->decoder_is_stale) self->decoder = frame_decoder_create();
    self->decoder_is_stale = false;
    if (!frame_decoder_read(self->decoder, self->incoming.bytes, self->incoming.size, &self->problem)) return false;
    self->retry_ms = FIRST_RETRY_MS;
    stream_client_send(self,
                       json_pack("{s:s, s:I}", "type", "ack", "seq", (json_int_t)frame_decoder_seq(self->decoder)));
    self->listener.on_frame(self->listener.context);
    return true;
}

// Before the welcome, an error refuses the hello. A visitor's welcome follows, which is enough if the token was a
// guess.
static bool take_refusal(stream_client *self, const failure *refusal) {
    if (refusal->code == FAILURE_UNAUTHORIZED && endpoint_drop_guessed_token(self->server)) return true;
    self->problem = *refusal;
    return false;
}

static bool take_message(stream_client *self) {
    json_t *message = message_from_msgpack(self->incoming.bytes, self->incoming.size, &self->problem);
    if (!message) return false;
    if (strcmp(field_text(message, "type"), "welcome") == 0) {
        self->live = true;
        connection_allow(self->link, 0);
    }
    failure refusal;
    bool taken = true;
    if (self->live)
        self->listener.on_message(self->listener.context, message);
    else if (message_read_error(message, &refusal))
        taken = take_refusal(self, &refusal);
    json_decref(message);
    return taken;
}

static bool take_incoming(stream_client *self) {
    bool taken = frame_is_frame(self->incoming.bytes, self->incoming.size) ? take_frame(self) : take_message(self);
    self->incoming.size = 0;
    return taken;
}

static bool take_piece(stream_client *self, struct lws *wsi, const void *bytes, size_t size) {
    if (self->incoming.size + size > LARGEST_MESSAGE)
        return fail(&self->problem, FAILURE_TOO_LARGE, "%s sent a message that is too large", self->server->url);
    buffer_append(&self->incoming, bytes, size);
    return !lws_is_final_fragment(wsi) || lws_remaining_packet_payload(wsi) > 0 || take_incoming(self);
}

static int on_event(void *context, struct lws *wsi, enum lws_callback_reasons reason, void *in, size_t size) {
    stream_client *self = context;
    bool sound = true;
    if (reason == LWS_CALLBACK_CLIENT_ESTABLISHED) greet(self);
    if (reason == LWS_CALLBACK_CLIENT_WRITEABLE) sound = write_next(self, wsi);
    if (reason == LWS_CALLBACK_CLIENT_RECEIVE) sound = take_piece(self, wsi, in, size);
    if (!sound) {
        self->live = false;
        connection_hang_up(self->link);
    }
    return 0;
}

static void dial(uv_timer_t *timer) {
    stream_client *self = timer->data;
    self->problem = (failure){0};
    self->incoming.size = 0;
    self->decoder_is_stale = true;
    json_array_clear(self->outgoing);
    connection_dial(self->link, NULL, "/ws");
}

static void on_end(void *context, const failure *why) {
    stream_client *self = context;
    self->live = false;
    // The scatter keeps a room full of terminals from returning all at once.
    uv_timer_start(&self->retry, dial, self->retry_ms + uv_hrtime() / 1000 % (self->retry_ms / 2 + 1), 0);
    self->retry_ms = min_u(2 * self->retry_ms, LAST_RETRY_MS);
    self->listener.on_lost(self->listener.context, *self->problem.message ? &self->problem : why);
}

stream_client *stream_client_create(network *net, stream_listener listener) {
    stream_client *self = memory_zeroed(1, sizeof *self);
    self->server = &net->server;
    self->listener = listener;
    self->link = connection_create(net, (connection_listener){on_event, on_end, self});
    self->outgoing = json_array();
    self->retry_ms = FIRST_RETRY_MS;
    uv_timer_init(&net->loop, &self->retry);
    self->retry.data = self;
    dial(&self->retry);
    return self;
}

static void free_client(uv_handle_t *handle) { free(handle->data); }

void stream_client_destroy(stream_client *self) {
    connection_destroy(self->link);
    if (self->decoder) frame_decoder_destroy(self->decoder);
    json_decref(self->outgoing);
    buffer_free(&self->incoming);
    uv_close((uv_handle_t *)&self->retry, free_client);
}

bool stream_client_is_live(const stream_client *self) { return self->live && connection_socket(self->link); }

void stream_client_send(stream_client *self, json_t *message) {
    if (stream_client_is_live(self) && json_array_size(self->outgoing) < LONGEST_QUEUE)
        enqueue(self, message);
    else
        json_decref(message);
}

const scene *stream_client_scene(stream_client *self, rect view) {
    if (!self->decoder) return NULL;
    frame_decoder_look_at(self->decoder, view);
    return frame_decoder_scene(self->decoder);
}
