#include "server/app/access/budget.h"

#include "common/clock.h"
#include "server/app/reports/json_values.h"

double budget_cost(const command *row, double quantity) {
    if (!row->quantity) return row->cost;
    return quantity > 0 ? row->cost * fmax(1, quantity / row->quantity_for_cost) : 0;
}

bool budget_allows(const access_control *access, const caller *who, double cost, failure *why) {
    if (caller_has_token(who) || cost == 0) return true;
    spending_limits limits = access->accounts.limits[CURRENCY_POINTS];
    double most = fmin(limits.each.size, limits.everyone.size);
    if (cost > most) {
        fail(why, FAILURE_FORBIDDEN,
             "that costs %g points and a visitor has %g at most; ask for less, or use the operator's token", cost,
             most);
        failure_reason reason = {"costs_too_much", .details = {{"cost", .number = cost}, {"most", .number = most}}};
        return failure_explain(why, reason);
    }
    account_wait wait = account_wait_for(who->account, CURRENCY_POINTS, cost, clock_seconds());
    if (wait.seconds == 0) return true;
    fail(why, FAILURE_RATE_LIMITED, "%s budget is spent; try again in %.0f s",
         wait.is_shared ? "the visitors' shared" : "your", ceil(wait.seconds));
    return failure_explain(
        why, (failure_reason){wait.is_shared ? "shared_budget_spent" : "budget_spent", .retry_after = wait.seconds});
}

void budget_charge(const caller *who, double cost) {
    if (!caller_has_token(who)) account_charge(who->account, CURRENCY_POINTS, cost, clock_seconds());
}

json_t *budget_describe(const access_control *access, const caller *who) {
    if (access_role(access, who) != ROLE_VISITOR) return NULL;
    allowance_rule rule = access->accounts.limits[CURRENCY_POINTS].each;
    double left = fmax(0, account_left(who->account, CURRENCY_POINTS, clock_seconds()));
    return json_pack("{s:o, s:f, s:f}", "left", json_rounded(left), "size", rule.size, "refill", rule.refill);
}
