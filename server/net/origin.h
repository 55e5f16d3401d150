// Which web pages may use the server. Origins are compared by scheme, host and port, however each is spelt.
#pragma once

#include <stdbool.h>

// Whether a request's Origin is the site that its Host header names. That header has no scheme, so either will do.
bool origin_is_at_host(const char *origin, const char *host);
// Whether it is that of one of a list of URLs, in which * stands for any.
bool origin_is_listed(const char *origin, const char *urls);
