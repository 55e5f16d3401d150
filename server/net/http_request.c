#include "server/net/http_request.h"

#include "common/log.h"
#include "server/net/origin.h"
#include "server/net/websocket.h"

#include <string.h>
#include <strings.h>

enum {
    REQUEST_SECONDS = 10,
    HANDLER_SECONDS = 600,     // a backup of a large world takes a while
    LARGEST_HEAD = 16384,      // other programs on the same host name may have set large cookies
    LARGEST_REQUEST = 1 << 17, // with the framing of its chunks
    READ_SIZE = 16384,
};

static const char *header(exchange *self, const char *name) { return http_text_header(&self->text, name); }

static bool header_is(exchange *self, const char *name, const char *wanted) {
    const char *value = header(self, name);
    return value && strcasecmp(value, wanted) == 0;
}

static bool is_trusted_origin(exchange *self, const char *origin) {
    const net_rules *rules = &self->server->rules;
    const char *host = header(self, "Host");
    const char *forwarded =
        address_is_in_ranges(self->direct, rules->trusted_proxies) ? header(self, "X-Forwarded-Host") : NULL;
    return (host && origin_is_at_host(origin, host)) || (forwarded && origin_is_at_host(origin, forwarded)) ||
           origin_is_listed(origin, rules->public_url) || origin_is_listed(origin, rules->origins);
}

// Browsers send Origin, and let any page they show reach any server. Other clients send none. A GET changes nothing,
// and the browser keeps its answer from a page that is not allowed it.
static bool read_origin(exchange *self, failure *why) {
    const char *origin = header(self, "Origin");
    if (origin && is_trusted_origin(self, origin)) self->allowed_origin = origin;
    bool only_reads = (self->parser.method == HTTP_GET || self->parser.method == HTTP_HEAD) &&
                      !header_is(self, "Upgrade", "websocket");
    if (!origin || self->allowed_origin || only_reads) return true;
    fail(why, FAILURE_FORBIDDEN, "pages from %.200s may not use this server; add that to server.origins", origin);
    log_warning("%s", why->message);
    return false;
}

static bool read_token(exchange *self, failure *why) {
    static const char scheme[] = "Bearer ";
    const char *credentials = header(self, "Authorization");
    // Other schemes are meant for a proxy in front.
    if (!credentials || strncasecmp(credentials, scheme, strlen(scheme) - 1) != 0) return true;
    if (strncasecmp(credentials, scheme, strlen(scheme)) != 0)
        return fail(why, FAILURE_UNAUTHORIZED, "the Authorization header holds no token");
    self->request.token = credentials + strlen(scheme) + strspn(credentials + strlen(scheme), " ");
    return true;
}

static bool refuse_size(failure *why) {
    return fail(why, FAILURE_TOO_LARGE, "a request may be %d bytes at most", MESSAGE_MAX_REQUEST_SIZE);
}

static bool read_head(exchange *self, failure *why) {
    enum http_method method = self->parser.method;
    const char *encodings = header(self, "Accept-Encoding");
    self->request.accepts_gzip = encodings && strstr(encodings, "gzip");
    const char *types = header(self, "Accept");
    self->request.accepts_events = types && strcasestr(types, "text/event-stream");
    self->request.last_event_id = header(self, "Last-Event-ID");
    self->request.known_etags = header(self, "If-None-Match");
    self->request.is_post = method == HTTP_POST;
    self->wants_body = method != HTTP_HEAD;
    address_name_client(self->direct, header(self, "X-Forwarded-For"), self->server->rules.trusted_proxies,
                        self->client_name);
    self->request.address = self->client_name;
    if (!read_origin(self, why)) return false;
    if (method != HTTP_GET && method != HTTP_HEAD && method != HTTP_POST && method != HTTP_OPTIONS)
        return fail(why, FAILURE_BAD_REQUEST, "the method must be GET, HEAD or POST");
    if ((self->parser.flags & F_CONTENTLENGTH) && self->parser.content_length > MESSAGE_MAX_REQUEST_SIZE)
        return refuse_size(why);
    if (header(self, "Transfer-Encoding") && !header_is(self, "Transfer-Encoding", "chunked"))
        return fail(why, FAILURE_BAD_REQUEST, "a body must be sent plain or chunked, with no other transfer encoding");
    return http_text_read_target(&self->text, &self->request, why) && read_token(self, why);
}

// Returns what makes http-parser stop.
static int refuse(exchange *self, const failure *why) {
    self->server->statistics.requests += self->stage == EXCHANGE_READING_HEAD;
    net_refuse(&self->request, why);
    return -1;
}

static int on_target(http_parser *parser, const char *piece, size_t size) {
    buffer_append(&((exchange *)parser->data)->text.target, piece, size);
    return 0;
}

// Headers may also follow a chunked body. Those are ignored.
static int on_header_name(http_parser *parser, const char *piece, size_t size) {
    exchange *self = parser->data;
    if (self->stage == EXCHANGE_READING_HEAD) http_text_add_name(&self->text, piece, size);
    return 0;
}

static int on_header_value(http_parser *parser, const char *piece, size_t size) {
    exchange *self = parser->data;
    if (self->stage == EXCHANGE_READING_HEAD) http_text_add_value(&self->text, piece, size);
    return 0;
}

static int on_head(http_parser *parser) {
    exchange *self = parser->data;
    failure why;
    http_text_end_head(&self->text);
    if (!read_head(self, &why)) return refuse(self, &why);
    self->server->statistics.requests++;
    self->stage = EXCHANGE_READING_BODY;
    if (parser->http_minor > 0 && header_is(self, "Expect", "100-continue"))
        exchange_write_early(self, "HTTP/1.1 100 Continue\r\n\r\n");
    return self->server ? 0 : -1;
}

static int on_body(http_parser *parser, const char *piece, size_t size) {
    exchange *self = parser->data;
    failure why;
    if (self->request.body.size + size > MESSAGE_MAX_REQUEST_SIZE && !refuse_size(&why)) return refuse(self, &why);
    buffer_append(&self->request.body, piece, size);
    return 0;
}

static int on_whole_request(http_parser *parser) {
    http_parser_pause(parser, true);
    return 0;
}

// `rest` is whatever came after the request.
static bool upgrade(exchange *self, const char *rest, size_t rest_size, failure *why) {
    if (strcmp(self->request.path, "/ws") != 0) return fail(why, FAILURE_NOT_FOUND, "the WebSocket is at /ws");
    websocket_arrival arrival = {.address = self->client_name,
                                 .key = header(self, "Sec-WebSocket-Key"),
                                 .subprotocols = header(self, "Sec-WebSocket-Protocol"),
                                 .first_bytes = rest,
                                 .first_size = rest_size};
    uv_fileno((uv_handle_t *)&self->socket, &arrival.socket);
    if (!websocket_open(self->server, &arrival, why)) return false;
    exchange_close(self);
    return true;
}

// An offer to upgrade to anything else, such as HTTP/2, is declined by answering as usual.
static void answer(exchange *self, const char *rest, size_t rest_size) {
    failure why;
    if (self->parser.method == HTTP_GET && header_is(self, "Upgrade", "websocket")) {
        if (!upgrade(self, rest, rest_size, &why)) refuse(self, &why);
    } else if (self->parser.method == HTTP_OPTIONS) {
        net_respond(&self->request, (net_response){.status = HTTP_STATUS_NO_CONTENT});
    } else {
        const char *type = header(self, "Content-Type"), *charset = type ? strcasestr(type, "charset=") : NULL;
        self->request.charset = charset ? charset + strlen("charset=") : NULL;
        self->stage = EXCHANGE_WITH_HANDLER;
        exchange_allow(self, HANDLER_SECONDS);
        self->server->handlers.request(self->server->handlers.context, &self->request);
    }
}

static void parse(exchange *self, const char *bytes, size_t size) {
    static const http_parser_settings callbacks = {.on_url = on_target,
                                                   .on_header_field = on_header_name,
                                                   .on_header_value = on_header_value,
                                                   .on_headers_complete = on_head,
                                                   .on_body = on_body,
                                                   .on_message_complete = on_whole_request};
    size_t used = http_parser_execute(&self->parser, &callbacks, bytes, size);
    self->bytes_read += used;
    if (!self->server || self->stage > EXCHANGE_READING_BODY) return; // it was refused
    failure why;
    enum http_errno state = HTTP_PARSER_ERRNO(&self->parser);
    if (state == HPE_PAUSED) {
        answer(self, bytes + used, size - used);
        return;
    }
    if (state == HPE_HEADER_OVERFLOW)
        fail(&why, FAILURE_TOO_LARGE, "a request's URL and headers may be %d bytes at most", LARGEST_HEAD);
    else if (state != HPE_OK)
        fail(&why, FAILURE_BAD_REQUEST, "the request is not plain HTTP/1.1: %s", http_errno_description(state));
    else if (self->bytes_read > LARGEST_REQUEST)
        refuse_size(&why);
    else
        return;
    refuse(self, &why);
}

// A client that has hung up looks the same as one that has only finished sending, as `nc -N` does. The start of the
// response tells them apart, since only the first answers it with a reset.
static void hear_end(exchange *self) {
    self->client_has_finished = true;
    uv_read_stop((uv_stream_t *)&self->socket);
    if (self->stage == EXCHANGE_WITH_HANDLER) {
        self->began_status_line = true;
        exchange_write_early(self, EXCHANGE_STATUS_LINE_START);
    } else if (self->stage != EXCHANGE_WRITING || self->response.size == NET_ENDLESS) {
        exchange_close(self);
    }
}

static void lend_room(uv_handle_t *socket, size_t suggested, uv_buf_t *room) {
    (void)socket, (void)suggested;
    static char bytes[READ_SIZE];
    *room = uv_buf_init(bytes, sizeof bytes);
}

// Whatever follows the first request is read and dropped: the response says that the connection closes.
static void on_read(uv_stream_t *socket, ssize_t size, const uv_buf_t *room) {
    exchange *self = socket->data;
    if (size == UV_EOF)
        hear_end(self);
    else if (size < 0)
        exchange_close(self);
    else if (size > 0 && self->stage <= EXCHANGE_READING_BODY)
        parse(self, room->base, (size_t)size);
}

void http_request_read(exchange *self) {
    http_parser_set_max_header_size(LARGEST_HEAD);
    http_parser_init(&self->parser, HTTP_REQUEST);
    exchange_allow(self, REQUEST_SECONDS);
    uv_read_start((uv_stream_t *)&self->socket, lend_room, on_read);
}

const char *net_request_parameter(const net_request *request, const char *name) {
    for (size_t i = 0; i < request->parameter_count; i++)
        if (strcmp(request->parameters[i].name, name) == 0) return request->parameters[i].value;
    return NULL;
}
