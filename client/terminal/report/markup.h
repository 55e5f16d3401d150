// Writing HTML in which text can never be taken for markup.
#pragma once

#include "common/buffer.h"

// Like buffer_printf, but every %s is escaped, for an element or a quoted attribute. It also takes %d and %.Nf.
void markup(buffer *html, const char *format, ...) __attribute__((format(printf, 2, 3)));
void markup_base64(buffer *html, const void *bytes, size_t size);
