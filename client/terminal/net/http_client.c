#include "client/terminal/net/http_client.h"

#include "common/memory.h"
#include "protocol/message.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    ANSWER_SECONDS = 30,
    DOWNLOAD_SECONDS = 900, // the server may copy a year's history before it sends a byte
    LARGEST_ANSWER = 256 << 20,
    READ_BYTES = 65536,
};

struct http_client {
    endpoint *server;
    connection *link;
    http_request request;
    bool busy;

    unsigned status;
    bool unbounded; // the answer states no length, so it ends with the connection
    bool sent, complete;
    buffer answer;
    failure problem;
};

static int add_headers(http_client *self, struct lws *wsi, unsigned char **at, unsigned char *end) {
    char bearer[ENDPOINT_TOKEN_SIZE + 8];
    int length = snprintf(bearer, sizeof bearer, "Bearer %s", self->server->token);
    if (self->server->token[0] &&
        lws_add_http_header_by_token(wsi, WSI_TOKEN_HTTP_AUTHORIZATION, (unsigned char *)bearer, length, at, end))
        return -1;
    if (!self->request.body) return 0;

    static const unsigned char type[] = "application/json";
    lws_client_http_body_pending(wsi, 1);
    lws_callback_on_writable(wsi);
    return lws_add_http_header_by_token(wsi, WSI_TOKEN_HTTP_CONTENT_TYPE, type, sizeof type - 1, at, end) ||
           lws_add_http_header_content_length(wsi, strlen(self->request.body), at, end);
}

static int send_body(http_client *self, struct lws *wsi) {
    if (!self->request.body || self->sent) return 0;
    self->sent = true;
    size_t size = strlen(self->request.body);
    buffer padded = {0};
    buffer_printf(&padded, "%*s%s", (int)LWS_PRE, "", self->request.body);
    lws_client_http_body_pending(wsi, 0);
    int written = lws_write(wsi, padded.bytes + LWS_PRE, size, LWS_WRITE_HTTP_FINAL);
    buffer_free(&padded);
    return written < 0;
}

static bool take_piece(http_client *self, const void *bytes, size_t size) {
    if (self->request.destination && self->status == HTTP_STATUS_OK) {
        if (fwrite(bytes, 1, size, self->request.destination) == size) return true;
        return fail(&self->problem, FAILURE_STORAGE_FULL, "cannot write the download: %s", strerror(errno));
    }
    if (self->answer.size + size > LARGEST_ANSWER)
        return fail(&self->problem, FAILURE_TOO_LARGE, "the answer from %s is too large", self->server->url);
    buffer_append(&self->answer, bytes, size);
    return true;
}

static int read_some(struct lws *wsi) {
    char space[LWS_PRE + READ_BYTES], *start = space + LWS_PRE;
    int room = READ_BYTES;
    return lws_http_client_read(wsi, &start, &room) < 0;
}

static int on_event(void *context, struct lws *wsi, enum lws_callback_reasons reason, void *in, size_t size) {
    http_client *self = context;
    switch (reason) {
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER:
        connection_allow(self->link, self->request.destination ? DOWNLOAD_SECONDS : ANSWER_SECONDS);
        return add_headers(self, wsi, in, *(unsigned char **)in + size);
    case LWS_CALLBACK_CLIENT_HTTP_WRITEABLE: return send_body(self, wsi);
    case LWS_CALLBACK_ESTABLISHED_CLIENT_HTTP:
        self->status = lws_http_client_http_response(wsi);
        self->unbounded = !lws_hdr_total_length(wsi, WSI_TOKEN_HTTP_CONTENT_LENGTH) &&
                          !lws_hdr_total_length(wsi, WSI_TOKEN_HTTP_TRANSFER_ENCODING);
        return 0;
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP: return read_some(wsi);
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP_READ:
        connection_allow(self->link, ANSWER_SECONDS);
        return !take_piece(self, in, size);
    case LWS_CALLBACK_COMPLETED_CLIENT_HTTP:
        self->complete = true;
        connection_hang_up(self->link);
        return 0;
    default: return 0;
    }
}

static json_t *parse_answer(const http_client *self) {
    return json_loadb((const char *)self->answer.bytes, self->answer.size, 0, NULL);
}

static bool pass_on_refusal(const http_client *self, failure *why) {
    json_t *answer = parse_answer(self);
    failure refusal;
    if (message_read_error(answer, &refusal)) {
        bool lacks_token = refusal.code == FAILURE_FORBIDDEN || refusal.code == FAILURE_UNAUTHORIZED;
        fail(why, refusal.code, "%s%s", refusal.message,
             lacks_token && !self->server->token[0] ? " (shoal takes it from --token-file or SHOAL_TOKEN)" : "");
    } else {
        const char *reading = self->status >= 500   ? "is shoald running behind it?"
                              : self->status >= 400 ? "is it a Shoal server?"
                                                    : "redirects are not followed, so give the final URL";
        fail(why, FAILURE_UNAVAILABLE, "%s answered HTTP %u: %s", self->server->url, self->status, reading);
    }
    json_decref(answer);
    return false;
}

static void attempt(http_client *self) {
    self->status = 0;
    self->answer.size = 0;
    self->sent = self->complete = self->unbounded = false;
    self->problem = (failure){0};
    connection_dial(self->link, self->request.body ? "POST" : "GET", self->request.path);
}

static json_t *conclude(const http_client *self, const failure *ending, failure *why) {
    if (self->status && self->status != HTTP_STATUS_OK) {
        pass_on_refusal(self, why);
        return NULL;
    }
    if (self->problem.message[0] || !(self->complete || self->unbounded)) {
        *why = self->problem.message[0] ? self->problem : *ending;
        return NULL;
    }
    json_t *answer = self->request.destination ? json_true() : parse_answer(self);
    if (!answer) fail(why, FAILURE_UNAVAILABLE, "%s did not answer in JSON: is it a Shoal server?", self->server->url);
    return answer;
}

static void on_end(void *context, const failure *ending) {
    http_client *self = context;
    if (self->status == HTTP_STATUS_UNAUTHORIZED && endpoint_drop_guessed_token(self->server)) {
        attempt(self);
        return;
    }
    failure why = {0};
    json_t *answer = conclude(self, ending, &why);
    self->busy = false;
    self->request.on_answer(self->request.context, answer, &why);
}

http_client *http_client_create(network *net) {
    http_client *self = memory_zeroed(1, sizeof *self);
    self->server = &net->server;
    self->link = connection_create(net, (connection_listener){on_event, on_end, self});
    return self;
}

void http_client_destroy(http_client *self) {
    connection_destroy(self->link);
    buffer_free(&self->answer);
    free(self);
}

bool http_client_is_busy(const http_client *self) { return self->busy; }

json_t *http_client_refusal(const http_client *self) {
    json_t *answer = self->status && self->status != HTTP_STATUS_OK ? parse_answer(self) : NULL;
    if (message_read_error(answer, &(failure){0})) return answer;
    json_decref(answer);
    return NULL;
}

void http_client_start(http_client *self, http_request request) {
    self->request = request;
    self->busy = true;
    attempt(self);
}
