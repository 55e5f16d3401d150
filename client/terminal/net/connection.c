#include "client/terminal/net/connection.h"

#include "client/terminal/net/lookup.h"
#include "common/buffer.h"
#include "common/memory.h"
#include "protocol/message.h"

#include <assert.h>
#include <openssl/x509.h>
#include <stdlib.h>

enum { DIAL_SECONDS = 10, RECEIVE_BYTES = 65536 };

struct connection {
    network *net;
    const endpoint *server;
    connection_listener listener;
    struct lws *wsi;
    uv_timer_t deadline, next_step;
    lookup *resolving;                    // or NULL
    struct addrinfo *addresses, *untried; // the proxy's, if there is one
    const char *method;
    buffer path;
    bool reached;    // something took the connection, so no other address need be tried
    failure problem; // the first one seen, which is the most telling
};

#define note_problem(self, ...) \
    ((self)->problem.message[0] ? false : fail(&(self)->problem, FAILURE_UNAVAILABLE, __VA_ARGS__))

static const char *host_to_dial(const connection *self) {
    return self->net->through.used ? self->net->through.address.host : self->server->host;
}

static void try_next_address(connection *self);

static void take_next_step(uv_timer_t *timer) {
    connection *self = timer->data;
    if (!self->reached && self->untried) {
        try_next_address(self);
        return;
    }
    uv_timer_stop(&self->deadline);
    if (self->reached) note_problem(self, "%s closed the connection", self->server->url);
    if (self->net->through.used)
        note_problem(self, "cannot reach %s through the proxy %s: mend http_proxy, or add %s to no_proxy",
                     self->server->url, self->net->through.address.url, self->server->host);
    note_problem(self, "no server answers at %s: start shoald, or name another with --url or SHOAL_URL",
                 self->server->url);
    failure why = self->problem;
    self->listener.on_end(self->listener.context, &why);
}

// libwebsockets may report one ending twice, and from inside the call that connects. The timer makes it one, later.
static void end_attempt(connection *self) {
    if (self->wsi) lws_set_opaque_user_data(self->wsi, NULL);
    self->wsi = NULL;
    uv_timer_start(&self->next_step, take_next_step, 0, 0);
}

void connection_hang_up(connection *self) {
    if (self->resolving) lookup_abandon(self->resolving);
    self->resolving = NULL;
    if (self->wsi) lws_set_timeout(self->wsi, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
    end_attempt(self);
}

static void on_deadline(uv_timer_t *timer) {
    connection *self = timer->data;
    if (self->resolving)
        note_problem(self, "cannot find the host '%s': the name server took too long", host_to_dial(self));
    if (self->reached || (!self->untried && !self->net->through.used))
        note_problem(self, "%s took too long to answer", self->server->url);
    connection_hang_up(self);
}

static void note_certificate(connection *self, X509_STORE_CTX *chain) {
    int error = X509_STORE_CTX_get_error(chain);
    bool misnamed = error == X509_V_ERR_HOSTNAME_MISMATCH || error == X509_V_ERR_IP_ADDRESS_MISMATCH;
    const char *way_out = misnamed                               ? "use the name that the certificate was made for"
                          : error == X509_V_ERR_CERT_HAS_EXPIRED ? "renew it, or check this machine's clock"
                                                                 : "if you made it yourself, trust it with --ca-file";
    self->reached = true;
    note_problem(self, "the certificate of %s cannot be trusted (%s): %s", self->server->url,
                 X509_verify_cert_error_string(error), way_out);
}

static void note_refusal(connection *self, struct lws *wsi, const char *cause) {
    unsigned status = lws_http_client_http_response(wsi);
    bool in_tls = self->server->secure && (strcasestr(cause, "ssl") || strcasestr(cause, "tls"));
    if (status) {
        note_problem(self, "%s refused the connection with HTTP %u", self->server->url, status);
    } else if (self->reached) {
        note_problem(self, "%s did not answer as a Shoal server would (%s): check the URL and its scheme",
                     self->server->url, cause);
    } else if (in_tls) {
        note_problem(self, "TLS with %s failed: if there is no TLS proxy on that port, use http://", self->server->url);
    }
}

static int on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in, size_t size) {
    connection *self = wsi ? lws_get_opaque_user_data(wsi) : NULL;
    if (!self) return 0;
    switch (reason) {
    case LWS_CALLBACK_OPENSSL_PERFORM_SERVER_CERT_VERIFICATION: // `size` is OpenSSL's verdict, which stands
        if (!size) note_certificate(self, user);
        return !size;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR: note_refusal(self, wsi, in ? in : "closed"); // fall through
    case LWS_CALLBACK_CLIENT_CLOSED:
    case LWS_CALLBACK_CLOSED_CLIENT_HTTP:
        lws_set_opaque_user_data(wsi, NULL);
        end_attempt(self);
        return 0;
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER: self->reached = true; // fall through
    default: return self->listener.on_event(self->listener.context, wsi, reason, in, size);
    }
}

// Given a name, libwebsockets would look it up on the loop.
static void use_proxy_at(network *net, const char *address) {
    buffer text = {0};
    buffer_printf(&text, strchr(address, ':') ? "%s[%s]:%d" : "%s%s:%d", net->through.credentials, address,
                  net->through.address.port);
    lws_set_proxy(net->vhost, (const char *)text.bytes);
    buffer_free(&text);
}

static void try_next_address(connection *self) {
    static const lws_retry_bo_t liveness = {.secs_since_valid_ping = 5, .secs_since_valid_hangup = 20};
    char address[NI_MAXHOST] = "";
    getnameinfo(self->untried->ai_addr, self->untried->ai_addrlen, address, sizeof address, NULL, 0, NI_NUMERICHOST);
    self->untried = self->untried->ai_next;
    if (self->net->through.used) use_proxy_at(self->net, address);

    struct lws_client_connect_info info = {
        .context = self->net->context,
        .vhost = self->net->vhost,
        .address = self->net->through.used ? self->server->host : address,
        .port = self->server->port,
        .host = self->server->authority,
        .path = (const char *)self->path.bytes,
        .method = self->method,
        .protocol = self->method ? NULL : MESSAGE_SUBPROTOCOL,
        .local_protocol_name = MESSAGE_SUBPROTOCOL,
        .alpn = "http/1.1",
        // Following a redirect would carry the token to whichever host it names.
        .ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT | (self->server->secure ? LCCSCF_USE_SSL : 0),
        .retry_and_idle_policy = self->method ? NULL : &liveness,
        .opaque_user_data = self,
    };
    connection_allow(self, DIAL_SECONDS);
    self->wsi = lws_client_connect_via_info(&info);
    if (!self->wsi || uv_is_active((uv_handle_t *)&self->next_step)) end_attempt(self);
}

static void forget_addresses(connection *self) {
    if (self->addresses) freeaddrinfo(self->addresses);
    self->addresses = self->untried = NULL;
}

static void on_addresses(void *context, struct addrinfo *addresses, int error) {
    connection *self = context;
    self->resolving = NULL;
    self->untried = self->addresses = addresses;
    if (error)
        note_problem(self, "cannot find the host '%s'%s: %s", host_to_dial(self),
                     self->net->through.used ? " of http_proxy" : "", gai_strerror(error));
    end_attempt(self);
}

void connection_dial(connection *self, const char *method, const char *path) {
    self->method = method;
    self->reached = false;
    self->problem = (failure){0};
    self->path.size = 0;
    buffer_printf(&self->path, "%s%s", self->server->prefix, path);

    forget_addresses(self);
    assert(!self->resolving && !self->wsi);
    self->resolving = lookup_start(&self->net->loop, host_to_dial(self), on_addresses, self);
    connection_allow(self, DIAL_SECONDS);
}

void connection_allow(connection *self, unsigned seconds) {
    uv_timer_stop(&self->deadline);
    uv_update_time(&self->net->loop);
    if (seconds) uv_timer_start(&self->deadline, on_deadline, (uint64_t)seconds * 1000, 0);
}

struct lws *connection_socket(const connection *self) {
    return self->wsi;
}

connection *connection_create(network *net, connection_listener listener) {
    connection *self = memory_zeroed(1, sizeof *self);
    *self = (connection){.net = net, .server = &net->server, .listener = listener};
    uv_timer_init(&net->loop, &self->deadline);
    uv_timer_init(&net->loop, &self->next_step);
    self->deadline.data = self->next_step.data = self;
    return self;
}

static void free_connection(uv_handle_t *handle) { free(handle->data); }

static void close_last_timer(uv_handle_t *handle) {
    connection *self = handle->data;
    uv_close((uv_handle_t *)&self->deadline, free_connection);
}

void connection_destroy(connection *self) {
    connection_hang_up(self);
    forget_addresses(self);
    buffer_free(&self->path);
    uv_timer_stop(&self->deadline);
    uv_close((uv_handle_t *)&self->next_step, close_last_timer);
}

bool network_open(network *self, const invocation *call, failure *why) {
    static const struct lws_protocols protocols[] = {
        {.name = MESSAGE_SUBPROTOCOL, .callback = on_event, .rx_buffer_size = RECEIVE_BYTES}, {0}};
    *self = (network){0};
    const endpoint *server = &self->server;
    if (!endpoint_find(&self->server, call, why) || !proxy_find(&self->through, server, why)) return false;
    int error = uv_loop_init(&self->loop);
    if (error) return fail(why, FAILURE_UNAVAILABLE, "cannot start libuv: %s", uv_strerror(error));

    lws_set_log_level(0, NULL);
    struct lws_context_creation_info info = {
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = protocols,
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN |
                   (server->secure ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0),
        .foreign_loops = (void *[]){&self->loop},
        .pcontext = &self->context,
        .client_ssl_ca_filepath = server->ca_file,
        .http_proxy_address = "", // NULL would obey http_proxy, whatever no_proxy says
        .timeout_secs = 3600,     // connection_allow sets the real limits
        .max_http_header_data2 = 16384,
        .fd_limit_per_thread = 16,
        .gid = -1,
        .uid = -1,
    };
    self->context = lws_create_context(&info);
    self->vhost = self->context ? lws_create_vhost(self->context, &info) : NULL;
    if (self->vhost) return true;

    network_close(self);
    return fail(why, FAILURE_UNAVAILABLE, "cannot start libwebsockets: is libwebsockets-evlib-uv installed?");
}

void network_close(network *self) {
    // On a foreign loop, the first destruction closes the handles and the second frees the context.
    if (self->context) lws_context_destroy(self->context);
    uv_run(&self->loop, UV_RUN_DEFAULT);
    if (self->context) lws_context_destroy(self->context);
    uv_loop_close(&self->loop);
}
