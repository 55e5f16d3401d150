#include "common/log.h"
#include "common/maths.h"
#include "common/memory.h"
#include "server/net/http_request.h"
#include "server/net/websocket.h"

#include <assert.h>
#include <errno.h>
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
    CLASS_SIZE = 40, // viewers behind one router
};

// The refusal does not wait to be read, so that it takes up no place.
static void adopt(net_server *self, int socket, const struct sockaddr *peer) {
    ip_address direct = address_of_socket(peer);
    exchange *arrival = exchange_open(self, socket, direct);
    failure why;
    if (places_admit_request(&self->places, arrival->direct_name,
                             address_is_in_ranges(direct, self->rules.trusted_proxies), &why)) {
        http_request_read(arrival);
        return;
    }
    log_warning("%s", why.message);
    net_refuse(&arrival->request, &why);
    exchange_close(arrival);
}

// When there is no room, arrivals wait in the kernel's queue until the next round of chores.
static void on_arrival(uv_poll_t *handle, int status, int events) {
    (void)status, (void)events;
    net_server *self = handle->data;
    for (int i = 0; i < ACCEPTS_PER_TURN; i++) {
        if (places_sockets(&self->places) >= self->places.most_sockets) {
            log_warning("%u connections are open, so new ones must wait", self->places.most_sockets);
            uv_poll_stop(handle);
            return;
        }
        struct sockaddr_storage address;
        socklen_t size = sizeof address;
        int socket = accept4(self->listener.socket, (struct sockaddr *)&address, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (socket >= 0) {
            adopt(self, socket, (struct sockaddr *)&address);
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
    exchanges_review(self);
    websockets_review(self);
    if (!self->stopping && !uv_is_active((uv_handle_t *)&self->arrivals))
        uv_poll_start(&self->arrivals, UV_READABLE, on_arrival);
}

// libwebsockets sizes its tables by the descriptor limit, so that is set to what is needed, up or down.
static void claim_descriptors(places *all, uint32_t wanted_viewers) {
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    rlim_t wanted = (rlim_t)wanted_viewers + HTTP_CONNECTIONS + OTHER_DESCRIPTORS;
    limit.rlim_cur = wanted < limit.rlim_max ? wanted : limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
    all->most_sockets = limit.rlim_cur > 2 * OTHER_DESCRIPTORS ? limit.rlim_cur - OTHER_DESCRIPTORS : 16;
    uint32_t room = all->most_sockets - all->most_sockets / 8;
    all->most_viewers = limit.rlim_cur == wanted || wanted_viewers < room ? wanted_viewers : room;
    if (all->most_viewers < wanted_viewers)
        log_warning("the limit on open files allows only %u viewers; raise it with ulimit -n", all->most_viewers);
}

// A quarter of the places, or up to half where a quarter would not hold a class.
static uint32_t usual_viewers_at_address(uint32_t most_viewers) {
    return max_u(most_viewers / 4, min_u(CLASS_SIZE, (most_viewers + 1) / 2));
}

net_server *net_server_create(uv_loop_t *loop, net_listener listener, const net_rules *rules,
                              const net_handlers *handlers, failure *why) {
    net_server *self = memory_zeroed(1, sizeof *self);
    *self = (net_server){.loop = loop, .handlers = *handlers, .rules = *rules, .listener = listener};
    claim_descriptors(&self->places, rules->most_viewers);
    self->places.most_viewers_at_address = rules->most_viewers_at_address
                                               ? rules->most_viewers_at_address
                                               : usual_viewers_at_address(self->places.most_viewers);
    uv_poll_init_socket(loop, &self->arrivals, listener.socket);
    uv_timer_init(loop, &self->chores);
    self->arrivals.data = self->chores.data = self;
    if (!websockets_start(self, why)) {
        net_server_destroy(self);
        return NULL;
    }
    uv_timer_start(&self->chores, do_chores, 0, CHORES_MS);
    return self;
}

static void close_exchanges_up_to(net_server *self, exchange_stage last) {
    for (exchange *each = LIST_FIRST(&self->exchanges), *next = NULL; each; each = next) {
        next = LIST_NEXT(each, exchanges);
        if (each->stage <= last) exchange_close(each);
    }
}

void net_server_destroy(net_server *self) {
    self->stopping = true;
    uv_close((uv_handle_t *)&self->arrivals, NULL);
    close(self->listener.socket);
    net_server_turn_away(self, "the server is stopping", NULL);
    close_exchanges_up_to(self, EXCHANGE_READING_BODY);
    uv_update_time(self->loop);
    for (uint64_t end = uv_now(self->loop) + GOODBYE_MS; places_sockets(&self->places) > 0 && uv_now(self->loop) < end;)
        uv_run(self->loop, UV_RUN_ONCE);
    close_exchanges_up_to(self, EXCHANGE_LINGERING);
    uv_close((uv_handle_t *)&self->chores, NULL);
    websockets_stop(self);
    assert(places_sockets(&self->places) == 0);
    free(self);
}

net_statistics net_server_statistics(const net_server *self) {
    net_statistics counted = self->statistics;
    counted.connections = places_sockets(&self->places);
    counted.peers = self->places.taken[PLACE_VIEWER];
    return counted;
}
