// Clients' addresses: one spelling for each, and who may speak for whom.
#pragma once

#include "common/failure.h"

#include <netinet/in.h>

enum { ADDRESS_NAME_SIZE = 64 };

// IPv4 is held as ::ffff:a.b.c.d, which is also how a dual-stack listener reports it.
typedef struct in6_addr ip_address;

ip_address address_of_socket(const struct sockaddr *socket);
// What limits and budgets go by: a.b.c.d, or an IPv6 address's /64, within which a host chooses freely.
void address_name(ip_address address, char name[ADDRESS_NAME_SIZE]);
// For 127.0.0.1 and ::1, from which this machine's own programs connect.
bool address_name_is_local(const char *name);

// A list of addresses and ranges, such as "127.0.0.1, 172.16.0.0/12, fd00::/8".
bool address_check_ranges(const char *ranges, failure *why);
bool address_is_in_ranges(ip_address address, const char *ranges);

// The client behind any trusted proxies. `forwarded_for` is the X-Forwarded-For header, or NULL.
void address_name_client(ip_address direct, const char *forwarded_for, const char *trusted_ranges,
                         char name[ADDRESS_NAME_SIZE]);
