#include "server/net/address.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ADDRESS_BITS = 128, IPV4_AT = 12, NETWORK_BYTES = 8 };

static const char separators[] = ", \t";

static ip_address of_ipv4(struct in_addr ipv4) {
    ip_address address = {.s6_addr = {[10] = 0xff, 0xff}};
    memcpy(address.s6_addr + IPV4_AT, &ipv4, sizeof ipv4);
    return address;
}

ip_address address_of_socket(const struct sockaddr *socket) {
    return socket->sa_family == AF_INET ? of_ipv4(((const struct sockaddr_in *)socket)->sin_addr)
                                        : ((const struct sockaddr_in6 *)socket)->sin6_addr;
}

void address_name(ip_address address, char name[ADDRESS_NAME_SIZE]) {
    if (IN6_IS_ADDR_V4MAPPED(&address)) {
        inet_ntop(AF_INET, address.s6_addr + IPV4_AT, name, ADDRESS_NAME_SIZE);
        return;
    }
    bool is_loopback = IN6_IS_ADDR_LOOPBACK(&address);
    if (!is_loopback) memset(address.s6_addr + NETWORK_BYTES, 0, sizeof address - NETWORK_BYTES);
    char text[INET6_ADDRSTRLEN];
    snprintf(name, ADDRESS_NAME_SIZE, "%s%s", inet_ntop(AF_INET6, &address, text, sizeof text),
             is_loopback ? "" : "/64");
}

bool address_name_is_local(const char *name) { return strcmp(name, "127.0.0.1") == 0 || strcmp(name, "::1") == 0; }

// Also takes the brackets, port and zone that some proxies add. Gives how many bits it was written with, or 0.
static int read_address(const char *text, size_t length, ip_address *address) {
    char bare[ADDRESS_NAME_SIZE];
    if (length >= sizeof bare) return 0;
    bool bracketed = *text == '[';
    snprintf(bare, sizeof bare, "%.*s", (int)length - bracketed, text + bracketed);
    bare[strcspn(bare, "]%")] = '\0';
    if (inet_pton(AF_INET6, bare, address) == 1) return ADDRESS_BITS;
    bare[strcspn(bare, ":")] = '\0';
    struct in_addr ipv4;
    if (inet_pton(AF_INET, bare, &ipv4) != 1) return 0;
    *address = of_ipv4(ipv4);
    return 8 * sizeof ipv4;
}

typedef struct {
    ip_address first;
    int fixed_bits; // of all 128
} address_range;

static bool read_range(const char *text, size_t length, address_range *range) {
    const char *slash = memchr(text, '/', length);
    int written_bits = read_address(text, slash ? (size_t)(slash - text) : length, &range->first);
    char *end = NULL;
    long prefix = slash ? strtol(slash + 1, &end, 10) : written_bits;
    if (!written_bits || prefix < 0 || prefix > written_bits) return false;
    range->fixed_bits = ADDRESS_BITS - written_bits + (int)prefix;
    return !slash || (end > slash + 1 && end == text + length);
}

static bool range_holds(address_range range, ip_address address) {
    for (int bit = 0; bit < range.fixed_bits; bit++)
        if ((range.first.s6_addr[bit / 8] ^ address.s6_addr[bit / 8]) & (0x80 >> bit % 8)) return false;
    return true;
}

// Moves to the start of a list's next entry, and gives its length.
static size_t next_entry(const char **at) {
    *at += strspn(*at, separators);
    return strcspn(*at, separators);
}

bool address_check_ranges(const char *ranges, failure *why) {
    for (size_t length; (length = next_entry(&ranges)); ranges += length)
        if (!read_range(ranges, length, &(address_range){0}))
            return fail(why, FAILURE_BAD_REQUEST, "'%.*s' is not an address or a range like 10.0.0.5 or 172.16.0.0/12",
                        (int)length, ranges);
    return true;
}

bool address_is_in_ranges(ip_address address, const char *ranges) {
    address_range range;
    for (size_t length; (length = next_entry(&ranges)); ranges += length)
        if (read_range(ranges, length, &range) && range_holds(range, address)) return true;
    return false;
}

// Each proxy appends whom it heard from, so entries count from the right, and only while a trusted proxy wrote them.
void address_name_client(ip_address direct, const char *forwarded_for, const char *trusted_ranges,
                         char name[ADDRESS_NAME_SIZE]) {
    ip_address client = direct;
    size_t end = forwarded_for ? strlen(forwarded_for) : 0;
    while (end > 0 && address_is_in_ranges(client, trusted_ranges)) {
        size_t start = end;
        while (start > 0 && !strchr(separators, forwarded_for[start - 1])) start--;
        if (start < end && !read_address(forwarded_for + start, end - start, &client)) {
            snprintf(name, ADDRESS_NAME_SIZE, "an unknown address");
            return;
        }
        end = start > 0 ? start - 1 : 0;
    }
    address_name(client, name);
}
