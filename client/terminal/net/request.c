#include "client/terminal/net/request.h"

#include "client/terminal/net/connection.h"
#include "protocol/message.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    ANSWER_SECONDS = 30,
    DOWNLOAD_SECONDS = 900, // the server may copy a year's history before it sends a byte
    LARGEST_ANSWER = 256 << 20,
    READ_BYTES = 65536,
};

typedef struct {
    const char *path;
    const char *body;  // JSON to POST, or NULL to GET
    FILE *destination; // for a successful answer, or NULL to keep it in `answer`

    endpoint server;
    connection *link;
    unsigned status;
    bool unbounded; // the answer states no length, so it ends with the connection
    bool sent, complete;
    buffer answer;
    failure problem;
} exchange;

static int add_headers(exchange *self, struct lws *wsi, unsigned char **at, unsigned char *end) {
    char bearer[ENDPOINT_TOKEN_SIZE + 8];
    int length = snprintf(bearer, sizeof bearer, "Bearer %s", self->server.token);
    if (self->server.token[0] &&
        lws_add_http_header_by_token(wsi, WSI_TOKEN_HTTP_AUTHORIZATION, (unsigned char *)bearer, length, at, end))
        return -1;
    if (!self->body) return 0;

    static const unsigned char type[] = "application/json";
    lws_client_http_body_pending(wsi, 1);
    lws_callback_on_writable(wsi);
    return lws_add_http_header_by_token(wsi, WSI_TOKEN_HTTP_CONTENT_TYPE, type, sizeof type - 1, at, end) ||
           lws_add_http_header_content_length(wsi, strlen(self->body), at, end);
}

static int send_body(exchange *self, struct lws *wsi) {
    if (!self->body || self->sent) return 0;
    self->sent = true;
    size_t size = strlen(self->body);
    buffer padded = {0};
    buffer_printf(&padded, "%*s%s", (int)LWS_PRE, "", self->body);
    lws_client_http_body_pending(wsi, 0);
    int written = lws_write(wsi, padded.bytes + LWS_PRE, size, LWS_WRITE_HTTP_FINAL);
    buffer_free(&padded);
    return written < 0;
}

static bool take_piece(exchange *self, const void *bytes, size_t size) {
    if (self->destination && self->status == HTTP_STATUS_OK) {
        if (fwrite(bytes, 1, size, self->destination) == size) return true;
        return fail(&self->problem, FAILURE_STORAGE_FULL, "cannot write the download: %s", strerror(errno));
    }
    if (self->answer.size + size > LARGEST_ANSWER)
        return fail(&self->problem, FAILURE_TOO_LARGE, "the answer from %s is too large", self->server.url);
    buffer_append(&self->answer, bytes, size);
    return true;
}

static int read_some(struct lws *wsi) {
    char space[LWS_PRE + READ_BYTES], *start = space + LWS_PRE;
    int room = READ_BYTES;
    return lws_http_client_read(wsi, &start, &room) < 0;
}

static int on_event(void *context, struct lws *wsi, enum lws_callback_reasons reason, void *in, size_t size) {
    exchange *self = context;
    switch (reason) {
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER:
        connection_allow(self->link, self->destination ? DOWNLOAD_SECONDS : ANSWER_SECONDS);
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
        uv_stop(uv_default_loop());
        return -1;
    default: return 0;
    }
}

static void on_end(void *context, const failure *why) {
    exchange *self = context;
    if (!self->problem.message[0]) {
        self->complete |= self->unbounded;
        self->problem = *why;
    }
    uv_stop(uv_default_loop());
}

static json_t *parse_answer(const exchange *self) {
    return json_loadb((const char *)self->answer.bytes, self->answer.size, 0, NULL);
}

static bool pass_on_refusal(const exchange *self, failure *why) {
    json_t *answer = parse_answer(self);
    failure refusal;
    if (message_read_error(answer, &refusal)) {
        bool lacks_token = refusal.code == FAILURE_FORBIDDEN || refusal.code == FAILURE_UNAUTHORIZED;
        fail(why, refusal.code, "%s%s", refusal.message,
             lacks_token && !self->server.token[0] ? " (shoal takes it from --token-file or SHOAL_TOKEN)" : "");
    } else {
        const char *reading = self->status >= 500   ? "is shoald running behind it?"
                              : self->status >= 400 ? "is it a Shoal server?"
                                                    : "redirects are not followed, so give the final URL";
        fail(why, FAILURE_UNAVAILABLE, "%s answered HTTP %u: %s", self->server.url, self->status, reading);
    }
    json_decref(answer);
    return false;
}

static bool attempt(exchange *self, failure *why) {
    self->status = 0;
    self->answer.size = 0;
    self->sent = self->complete = self->unbounded = false;
    self->problem = (failure){0};
    self->link =
        connection_create(uv_default_loop(), &self->server, (connection_listener){on_event, on_end, self}, why);
    if (!self->link) return false;
    connection_dial(self->link, self->body ? "POST" : "GET", self->path);
    uv_run(uv_default_loop(), UV_RUN_DEFAULT);
    connection_destroy(self->link);

    if (self->status && self->status != HTTP_STATUS_OK) return pass_on_refusal(self, why);
    return self->complete || fail(why, self->problem.code, "%s", self->problem.message);
}

static bool perform(exchange *self, const invocation *call, failure *why) {
    if (!endpoint_find(&self->server, call, why)) return false;
    if (attempt(self, why)) return true;
    if (self->status != HTTP_STATUS_UNAUTHORIZED || !self->server.token_guessed) return false;
    // The token was that of another server on this machine. This one may still serve a visitor.
    self->server.token[0] = '\0';
    return attempt(self, why);
}

static json_t *perform_for_json(exchange *self, const invocation *call, failure *why) {
    bool answered = perform(self, call, why);
    json_t *answer = answered ? parse_answer(self) : NULL;
    if (answered && !answer)
        fail(why, FAILURE_UNAVAILABLE, "%s did not answer in JSON: is it a Shoal server?", self->server.url);
    buffer_free(&self->answer);
    return answer;
}

json_t *request_json(const invocation *call, const char *path, failure *why) {
    return perform_for_json(&(exchange){.path = path}, call, why);
}

bool request_download(const invocation *call, const char *path, FILE *destination, failure *why) {
    exchange self = {.path = path, .destination = destination};
    bool done = perform(&self, call, why);
    buffer_free(&self.answer);
    return done;
}

json_t *request_command(const invocation *call, const char *name, json_t *args, failure *why) {
    json_t *message = json_pack("{s:s, s:O}", "name", name, "args", args);
    char *body = json_dumps(message, JSON_COMPACT);
    json_t *result = perform_for_json(&(exchange){.path = "/api/commands", .body = body}, call, why);
    free(body);
    json_decref(message);
    return result;
}

void request_append_encoded(buffer *path, const char *text) {
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        buffer_printf(path, *c < 128 && (isalnum(*c) || strchr("-._~", *c)) ? "%c" : "%%%02X", *c);
}
