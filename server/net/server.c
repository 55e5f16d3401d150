#include "common/log.h"
#include "common/memory.h"
#include "server/net/internal.h"

#include <errno.h>
#include <netdb.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    HTTP_CONNECTIONS = 1024, // beside the peers
    OTHER_DESCRIPTORS = 64,
    ACCEPTS_PER_TURN = 32, // a crowd arriving at once must not hold up a tick
    CHORES_MS = 100,
    GOODBYE_MS = 1000,
};

static int serve_connection(connection *self, enum lws_callback_reasons reason, void *in, size_t size) {
    switch (reason) {
    case LWS_CALLBACK_HTTP: return http_begin(self, in);
    case LWS_CALLBACK_HTTP_BODY: return http_receive(self, in, size);
    case LWS_CALLBACK_HTTP_BODY_COMPLETION: return http_finish_body(self);
    case LWS_CALLBACK_HTTP_WRITEABLE: return http_write(self);
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE: return http_confirm_upgrade(self, in);
    case LWS_CALLBACK_ESTABLISHED: return websocket_open(self);
    case LWS_CALLBACK_RECEIVE: return self->peer ? websocket_receive(self->peer, in, size) : 0;
    case LWS_CALLBACK_SERVER_WRITEABLE: return self->peer ? websocket_write(self->peer) : 0;
    case LWS_CALLBACK_CLOSED:
    case LWS_CALLBACK_CLOSED_HTTP:
    case LWS_CALLBACK_WSI_DESTROY:
        http_detach(self);
        websocket_detach(self);
        if (reason != LWS_CALLBACK_WSI_DESTROY) return 0;
        lws_set_opaque_user_data(self->link, NULL);
        self->server->statistics.connections--;
        free(self);
        return 0;
    default: return 0;
    }
}

static int on_event(struct lws *link, enum lws_callback_reasons reason, void *unused, void *in, size_t size) {
    (void)unused;
    connection *self = link ? lws_get_opaque_user_data(link) : NULL;
    return self ? serve_connection(self, reason, in, size) : 0;
}

static void adopt(net_server *self, int socket, const struct sockaddr *address, socklen_t size) {
    struct lws *link = lws_adopt_socket_vhost(self->host, socket);
    if (!link) return; // and the socket is closed
    setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    connection *arrival = memory_zeroed(1, sizeof *arrival);
    *arrival = (connection){.server = self, .link = link};
    getnameinfo(address, size, arrival->address, sizeof arrival->address, NULL, 0, NI_NUMERICHOST);
    lws_set_opaque_user_data(link, arrival);
    self->statistics.connections++;
}

// When there is no room, arrivals wait in the kernel's queue until the next round of chores.
static void on_arrival(uv_poll_t *handle, int status, int events) {
    (void)status, (void)events;
    net_server *self = handle->data;
    for (int i = 0; i < ACCEPTS_PER_TURN; i++) {
        if (self->statistics.connections >= self->max_connections) {
            log_warning("%u connections are open, so new ones must wait", self->statistics.connections);
            uv_poll_stop(handle);
            return;
        }
        struct sockaddr_storage address;
        socklen_t size = sizeof address;
        int socket = accept4(self->listener.socket, (struct sockaddr *)&address, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (socket >= 0) {
            adopt(self, socket, (struct sockaddr *)&address, size);
        } else if (errno == EAGAIN) {
            return;
        } else if (errno != ECONNABORTED && errno != EINTR) {
            log_warning("cannot accept a connection: %s", strerror(errno));
            uv_poll_stop(handle);
            return;
        }
    }
}

static void do_chores(uv_timer_t *timer) {
    net_server *self = timer->data;
    websocket_reap(self);
    if (!self->stopping && !uv_is_active((uv_handle_t *)&self->arrivals))
        uv_poll_start(&self->arrivals, UV_READABLE, on_arrival);
}

// libwebsockets sizes its tables by the descriptor limit, so that is set to what is needed, up or down.
static void claim_descriptors(net_server *self, uint32_t max_peers) {
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    rlim_t wanted = (rlim_t)max_peers + HTTP_CONNECTIONS + OTHER_DESCRIPTORS;
    limit.rlim_cur = wanted < limit.rlim_max ? wanted : limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    self->max_connections = limit.rlim_cur > 2 * OTHER_DESCRIPTORS ? limit.rlim_cur - OTHER_DESCRIPTORS : 16;
    uint32_t room = self->max_connections - self->max_connections / 8;
    self->max_peers = limit.rlim_cur == wanted || max_peers < room ? max_peers : room;
    if (self->max_peers < max_peers)
        log_warning("the limit on open files allows only %u viewers; raise it with ulimit -n", self->max_peers);
}

static void log_library_line(int level, const char *line) {
    (void)level;
    log_debug("libwebsockets: %.*s", (int)strcspn(line, "\n"), line);
}

static bool start_library(net_server *self) {
    static const struct lws_protocols protocols[] = {
        {.name = MESSAGE_SUBPROTOCOL, .callback = on_event, .rx_buffer_size = 1024, .tx_packet_size = 1 << 20}, {0}};
    static const lws_retry_bo_t keep_alive = {.secs_since_valid_ping = 20, .secs_since_valid_hangup = 60};
    void *loops[] = {self->loop};
    struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN | LWS_SERVER_OPTION_SKIP_SERVER_CANONICAL_NAME,
        .foreign_loops = loops,
        .pcontext = &self->context,
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = protocols,
        .retry_and_idle_policy = &keep_alive,
        .max_http_header_data = 16384, // other programs on the same host name may have set large cookies
        .timeout_secs = 10,
        .uid = -1,
        .gid = -1,
    };
    lws_set_log_level(LLL_ERR, log_library_line);
    self->context = lws_create_context(&info);
    self->host = self->context ? lws_create_vhost(self->context, &info) : NULL;
    return self->host != NULL;
}

net_server *net_server_create(uv_loop_t *loop, net_listener listener, uint32_t max_peers, const net_handlers *handlers,
                              failure *why) {
    net_server *self = memory_zeroed(1, sizeof *self);
    *self = (net_server){.loop = loop, .handlers = *handlers, .listener = listener};
    claim_descriptors(self, max_peers);
    uv_poll_init_socket(loop, &self->arrivals, listener.socket);
    uv_timer_init(loop, &self->chores);
    self->arrivals.data = self->chores.data = self;
    if (!start_library(self)) {
        fail(why, FAILURE_UNAVAILABLE, "libwebsockets cannot use libuv; install the package libwebsockets-evlib-uv");
        net_server_destroy(self);
        return NULL;
    }
    uv_timer_start(&self->chores, do_chores, 0, CHORES_MS);
    return self;
}

void net_server_destroy(net_server *self) {
    self->stopping = true;
    uv_close((uv_handle_t *)&self->arrivals, NULL);
    close(self->listener.socket);
    net_server_turn_away(self, "the server is stopping");
    uv_update_time(self->loop);
    for (uint64_t end = uv_now(self->loop) + GOODBYE_MS; self->statistics.connections > 0 && uv_now(self->loop) < end;)
        uv_run(self->loop, UV_RUN_ONCE);
    uv_close((uv_handle_t *)&self->chores, NULL);

    // On a foreign loop the first call only closes the library's handles; the second frees it.
    if (self->context) lws_context_destroy(self->context);
    uv_run(self->loop, UV_RUN_DEFAULT);
    if (self->context) lws_context_destroy(self->context);
    free(self);
}

net_statistics net_server_statistics(const net_server *self) { return self->statistics; }
