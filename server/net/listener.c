// The listening socket is ours, not libwebsockets', so that a failure has an errno and accepting can be throttled.
#include "server/net/net.h"

#include <errno.h>
#include <netdb.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    char host[NET_ADDRESS_SIZE];
    const char *port;
} endpoint;

static bool split_address(const char *address, endpoint *parts, failure *why) {
    const char *colon = strrchr(address, ':');
    size_t length = colon ? (size_t)(colon - address) : 0;
    bool bracketed = length > 2 && address[0] == '[' && colon[-1] == ']';
    parts->port = colon ? colon + 1 : "";
    bool sound = length > 0 && length < sizeof parts->host && (bracketed || !memchr(address, ':', length)) &&
                 *parts->port && strspn(parts->port, "0123456789") == strlen(parts->port) &&
                 strtol(parts->port, NULL, 10) <= UINT16_MAX;
    if (!sound)
        return fail(why, FAILURE_BAD_REQUEST, "'%s' is not HOST:PORT; write 127.0.0.1:7460, 0.0.0.0:7460 or [::]:7460",
                    address);
    snprintf(parts->host, sizeof parts->host, "%.*s", (int)length - 2 * bracketed, address + bracketed);
    return true;
}

bool net_check_address(const char *address, failure *why) { return split_address(address, &(endpoint){0}, why); }

// Returns the socket, or -1 with errno set.
static int bind_socket(const struct addrinfo *place) {
    int bound = socket(place->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (bound < 0) return -1;
    setsockopt(bound, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (bind(bound, place->ai_addr, place->ai_addrlen) == 0 && listen(bound, SOMAXCONN) == 0) return bound;
    int error = errno;
    close(bound);
    errno = error;
    return -1;
}

static const char *way_out(int error) {
    switch (error) {
    case EADDRINUSE: return "stop the program that has the port, or choose another with --listen";
    case EACCES: return "ports below 1024 need privileges, so choose a higher one with --listen";
    default: return "choose an address of this machine with --listen";
    }
}

bool net_listen(const char *address, net_listener *listener, failure *why) {
    endpoint parts;
    if (!split_address(address, &parts, why)) return false;
    struct addrinfo *places = NULL;
    int status = getaddrinfo(parts.host, parts.port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &places);
    if (status != 0)
        return fail(why, FAILURE_UNAVAILABLE, "cannot listen on %s: %s; %s", address, gai_strerror(status), way_out(0));

    // Of a name such as localhost, IPv4 is what most clients try.
    const struct addrinfo *place = places;
    while (place->ai_family != AF_INET && place->ai_next) place = place->ai_next;
    listener->socket = bind_socket(place);
    int error = errno;
    freeaddrinfo(places);
    if (listener->socket < 0)
        return fail(why, FAILURE_UNAVAILABLE, "cannot listen on %s: %s; %s", address, strerror(error), way_out(error));

    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    char port[8] = "";
    getsockname(listener->socket, (struct sockaddr *)&bound, &size);
    getnameinfo((struct sockaddr *)&bound, size, NULL, 0, port, sizeof port, NI_NUMERICSERV);
    snprintf(listener->url, sizeof listener->url, "http://%.*s%s", (int)(parts.port - address), address, port);
    return true;
}
