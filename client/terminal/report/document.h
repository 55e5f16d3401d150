// The whole report, as one HTML file that loads nothing.
#pragma once

#include "client/terminal/report/page.h"

// `logo` holds the bytes of a picture, or none.
void document_write(report_page *page, const buffer *logo);
