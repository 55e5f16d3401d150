#include "common/log.h"
#include "common/memory.h"
#include "server/net/exchange.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    HANDLER_SECONDS = 600,     // a backup of a large world takes a while
    LARGEST_DRAINED = 4 << 20, // closing on an unread body would reset the connection, and lose the refusal
};

char *http_header(const connection *self, enum lws_token_indexes header) {
    int length = lws_hdr_total_length(self->link, header);
    if (length <= 0) return NULL;
    char *text = memory_zeroed((size_t)length + 2, 1);
    lws_hdr_copy(self->link, text, length + 2, header);
    return text;
}

static bool has_header(const connection *self, enum lws_token_indexes header) {
    return lws_hdr_total_length(self->link, header) > 0;
}

// Browsers send Origin, and let any page they show reach any server. Other clients send none.
static bool check_origin(const connection *self, failure *why) {
    char *origin = http_header(self, WSI_TOKEN_ORIGIN), *host = http_header(self, WSI_TOKEN_HOST);
    const char *authority = origin ? strstr(origin, "://") : NULL;
    const net_handlers *handlers = &self->server->handlers;
    bool trusted = !origin || (authority && host && strcasecmp(authority + 3, host) == 0) ||
                   handlers->trusts_origin(handlers->context, origin);
    if (!trusted) {
        fail(why, FAILURE_FORBIDDEN, "pages from %.200s may not use this server; add that to server.origins", origin);
        log_warning("%s", why->message);
    }
    free(origin);
    free(host);
    return trusted;
}

static bool check_upgrade(const connection *self, const char *protocol, failure *why) {
    if (strcasecmp(protocol, "websocket") != 0)
        return fail(why, FAILURE_BAD_REQUEST, "this server speaks HTTP/1.1 and WebSocket only");
    char *path = http_header(self, WSI_TOKEN_GET_URI), *offered = http_header(self, WSI_TOKEN_PROTOCOL);
    bool found = path && strcmp(path, "/ws") == 0, understood = !offered || strstr(offered, MESSAGE_SUBPROTOCOL);
    free(path);
    free(offered);
    if (!found) return fail(why, FAILURE_NOT_FOUND, "the WebSocket is at /ws");
    if (!understood) return fail(why, FAILURE_BAD_REQUEST, "the subprotocol must be " MESSAGE_SUBPROTOCOL);
    if (self->server->turning_away) return fail(why, FAILURE_UNAVAILABLE, "%s", self->server->turning_away);
    if (self->server->statistics.peers >= self->server->max_peers)
        return fail(why, FAILURE_UNAVAILABLE, "the server is full, with %u viewers (server.max_viewers); try later",
                    self->server->statistics.peers);
    return check_origin(self, why);
}

int http_confirm_upgrade(connection *self, const char *protocol) {
    failure why;
    if (check_upgrade(self, protocol, &why)) return 0;
    http_refuse_now(self, &why);
    return -1;
}

static char *keep_text(exchange *self, char *text) { return self->texts[self->text_count++] = text; }

static bool read_parameters(exchange *self) {
    struct lws *link = self->connection->link;
    for (int fragment = 0; fragment < 4 * NET_MAX_PARAMETERS; fragment++) {
        int length = lws_hdr_fragment_length(link, WSI_TOKEN_HTTP_URI_ARGS, fragment);
        if (length <= 0) continue;
        if (fragment >= NET_MAX_PARAMETERS)
            return fail(&self->why, FAILURE_TOO_LARGE, "a query may have %d parameters at most", NET_MAX_PARAMETERS);
        char *name = keep_text(self, memory_zeroed((size_t)length + 2, 1));
        lws_hdr_copy_fragment(link, name, length + 2, WSI_TOKEN_HTTP_URI_ARGS, fragment);
        char *value = strchrnul(name, '=');
        if (*value) *value++ = '\0';
        if (strcmp(name, "/") == 0) continue; // what libwebsockets makes of a final '?' or '&'
        self->request.parameters[self->request.parameter_count++] = (net_parameter){name, value};
    }
    return true;
}

static bool read_token(exchange *self) {
    static const char scheme[] = "Bearer ";
    const char *credentials = keep_text(self, http_header(self->connection, WSI_TOKEN_HTTP_AUTHORIZATION));
    // Other schemes are meant for a proxy in front.
    if (!credentials || strncasecmp(credentials, scheme, strlen(scheme) - 1) != 0) return true;
    if (strncasecmp(credentials, scheme, strlen(scheme)) != 0)
        return fail(&self->why, FAILURE_UNAUTHORIZED, "the Authorization header holds no token");
    self->request.token = credentials + strlen(scheme) + strspn(credentials + strlen(scheme), " ");
    return true;
}

// Only a proxy on this machine is believed, and only the entry that it added itself.
static const char *read_address(exchange *self) {
    const char *direct = self->connection->address;
    bool is_local = strncmp(direct, "127.", 4) == 0 || strcmp(direct, "::1") == 0;
    char *chain = is_local ? http_header(self->connection, WSI_TOKEN_X_FORWARDED_FOR) : NULL;
    const char *address = keep_text(self, chain ? chain : memory_text_copy(direct));
    const char *comma = strrchr(address, ',');
    return comma ? comma + 1 + strspn(comma + 1, " ") : address;
}

static bool read_head(exchange *self, const char *path) {
    const connection *from = self->connection;
    char *encodings = http_header(from, WSI_TOKEN_HTTP_ACCEPT_ENCODING);
    self->request.accepts_gzip = encodings && strstr(encodings, "gzip");
    free(encodings);
    self->request.path = keep_text(self, memory_text_copy(path));
    self->request.address = read_address(self);
    self->request.known_etags = keep_text(self, http_header(from, WSI_TOKEN_HTTP_IF_NONE_MATCH));
    self->request.is_post = has_header(from, WSI_TOKEN_POST_URI);
    self->wants_body = !has_header(from, WSI_TOKEN_HEAD_URI);
    if (!self->request.is_post && self->wants_body && !has_header(from, WSI_TOKEN_GET_URI))
        return fail(&self->why, FAILURE_BAD_REQUEST, "the method must be GET, HEAD or POST");
    return read_parameters(self) && read_token(self) && (!self->request.is_post || check_origin(from, &self->why));
}

// Returns whether there is a body to wait for.
static bool expect_body(exchange *self) {
    char *declared = http_header(self->connection, WSI_TOKEN_HTTP_CONTENT_LENGTH);
    unsigned long long size = declared ? strtoull(declared, NULL, 10) : 0;
    bool unsized = self->request.is_post && !declared;
    free(declared);
    if (unsized) self->refused = !fail(&self->why, FAILURE_BAD_REQUEST, "a POST needs a body with a Content-Length");
    if (size <= MESSAGE_MAX_REQUEST_SIZE) return size > 0;
    self->refused = !fail(&self->why, FAILURE_TOO_LARGE, "a request may be %d bytes at most", MESSAGE_MAX_REQUEST_SIZE);
    return size <= LARGEST_DRAINED && !has_header(self->connection, WSI_TOKEN_HTTP_EXPECT);
}

int http_begin(connection *self, const char *path) {
    if (self->exchange || self->server->stopping) return -1;
    exchange *begun = self->exchange = memory_zeroed(1, sizeof *begun);
    begun->connection = self;
    begun->file = -1;
    begun->refused = !read_head(begun, path);
    self->server->statistics.requests++;
    return expect_body(begun) ? 0 : http_finish_body(self);
}

int http_receive(connection *self, const void *bytes, size_t size) {
    exchange *current = self->exchange;
    if (!current || current->stage != EXCHANGE_READING || current->refused) return 0;
    if (current->request.body.size + size > MESSAGE_MAX_REQUEST_SIZE) return -1;
    buffer_append(&current->request.body, bytes, size);
    return 0;
}

int http_finish_body(connection *self) {
    exchange *current = self->exchange;
    if (!current || current->stage != EXCHANGE_READING) return 0;
    if (self->server->stopping) return -1;
    current->stage = EXCHANGE_WITH_HANDLER;
    lws_set_timeout(self->link, PENDING_TIMEOUT_USER_OK, HANDLER_SECONDS);
    if (current->refused)
        net_refuse(&current->request, &current->why);
    else
        self->server->handlers.request(self->server->handlers.context, &current->request);
    return 0;
}

const char *net_request_parameter(const net_request *request, const char *name) {
    for (size_t i = 0; i < request->parameter_count; i++)
        if (strcmp(request->parameters[i].name, name) == 0) return request->parameters[i].value;
    return NULL;
}
