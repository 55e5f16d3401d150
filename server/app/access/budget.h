// What commands cost visitors, so that no crowd can ruin the sea.
#pragma once

#include "server/app/access/access.h"

// In points. `quantity` counts only for a command whose row names one.
double budget_cost(const command *row, double quantity);
bool budget_allows(const access_control *access, const caller *who, double cost, failure *why);
void budget_charge(const caller *who, double cost);
// {left, size, refill}, or NULL unless it is a visitor.
json_t *budget_describe(const access_control *access, const caller *who);
