#include "server/app/access/accounts.h"

#include "common/memory.h"

#include <assert.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

enum { FEWEST_ACCOUNTS_SERVED = 3 };

typedef struct address_record address_record;

struct account {
    address_record *address;
    allowance spent[CURRENCY_COUNT];
    LIST_ENTRY(account) idle;
};

struct address_record {
    char *text;
    accounts *owner;
    LIST_ENTRY(address_record) addresses;
    allowance spent[CURRENCY_COUNT];
    account of_requests;
    LIST_HEAD(, account) idle; // left by connections that have closed
    size_t taken;              // accounts in use by connections
};

static int compare_addresses(const void *a, const void *b) {
    return strcmp(((const address_record *)a)->text, ((const address_record *)b)->text);
}

static address_record *record_of(accounts *self, const char *address) {
    address_record **found =
        tfind(&(address_record){.text = (char *)address}, &self->addresses_by_text, compare_addresses);
    if (found) return *found;
    address_record *made = memory_zeroed(1, sizeof *made);
    *made = (address_record){.text = memory_text_copy(address), .owner = self, .of_requests.address = made};
    memory_required(tsearch(made, &self->addresses_by_text, compare_addresses));
    LIST_INSERT_HEAD(&self->addresses, made, addresses);
    return made;
}

// However little everyone has, a few visitors at one address are not held back by it.
static allowance_rule rule_for_address(spending_limits limits) {
    return (allowance_rule){fmax(limits.everyone.size / 2, FEWEST_ACCOUNTS_SERVED * limits.each.size),
                            fmax(limits.everyone.refill / 2, FEWEST_ACCOUNTS_SERVED * limits.each.refill)};
}

static double seconds_to_settle(const account *self, double now) {
    double seconds = 0;
    for (currency kind = 0; kind < CURRENCY_COUNT; kind++) {
        allowance_rule rule = self->address->owner->limits[kind].each;
        seconds = fmax(seconds, allowance_wait(&self->spent[kind], rule, rule.size, now));
    }
    return seconds;
}

account *accounts_take(accounts *self, const char *address, double now) {
    address_record *record = record_of(self, address);
    record->taken++;
    account *poorest = LIST_FIRST(&record->idle);
    for (account *other = poorest; other; other = LIST_NEXT(other, idle))
        if (seconds_to_settle(other, now) > seconds_to_settle(poorest, now)) poorest = other;
    if (poorest) {
        LIST_REMOVE(poorest, idle);
        return poorest;
    }
    account *opened = memory_zeroed(1, sizeof *opened);
    opened->address = record;
    return opened;
}

void account_leave(account *self) {
    assert(self != &self->address->of_requests && self->address->taken > 0);
    self->address->taken--;
    LIST_INSERT_HEAD(&self->address->idle, self, idle);
}

account *accounts_of_requests(accounts *self, const char *address) { return &record_of(self, address)->of_requests; }

const char *account_address(const account *self) { return self->address->text; }

static bool is_settled(const address_record *self, double now) {
    for (currency kind = 0; kind < CURRENCY_COUNT; kind++) {
        allowance_rule rule = rule_for_address(self->owner->limits[kind]);
        if (allowance_left(&self->spent[kind], rule, now) < rule.size) return false;
    }
    return self->taken == 0 && LIST_EMPTY(&self->idle) && seconds_to_settle(&self->of_requests, now) == 0;
}

static void forget_settled_accounts(address_record *self, double now) {
    for (account *each = LIST_FIRST(&self->idle), *next = NULL; each; each = next) {
        next = LIST_NEXT(each, idle);
        if (seconds_to_settle(each, now) > 0) continue;
        LIST_REMOVE(each, idle);
        free(each);
    }
}

size_t accounts_forget_settled(accounts *self, double now) {
    size_t left = 0;
    for (address_record *record = LIST_FIRST(&self->addresses), *next = NULL; record; record = next) {
        next = LIST_NEXT(record, addresses);
        forget_settled_accounts(record, now);
        if (!is_settled(record, now)) {
            left++;
            continue;
        }
        LIST_REMOVE(record, addresses);
        tdelete(record, &self->addresses_by_text, compare_addresses);
        free(record->text);
        free(record);
    }
    return left;
}

void accounts_free(accounts *self) {
    accounts_forget_settled(self, INFINITY);
    assert(LIST_EMPTY(&self->addresses));
}

account_wait account_wait_for(const account *self, currency kind, double cost, double now) {
    const accounts *owner = self->address->owner;
    spending_limits limits = owner->limits[kind];
    double for_own = allowance_wait(&self->spent[kind], limits.each, cost, now);
    double for_everyone = allowance_wait(&owner->everyone[kind], limits.everyone, cost, now);
    double for_address = allowance_wait(&self->address->spent[kind], rule_for_address(limits), cost, now);
    double with_reserve = cost + limits.everyone.size / 2;
    if (with_reserve <= limits.everyone.size)
        for_address = fmin(for_address, allowance_wait(&owner->everyone[kind], limits.everyone, with_reserve, now));
    double for_shared = fmax(for_address, for_everyone);
    return (account_wait){fmax(for_own, for_shared), for_shared > for_own};
}

void account_charge(account *self, currency kind, double cost, double now) {
    assert(cost >= 0);
    accounts *owner = self->address->owner;
    spending_limits limits = owner->limits[kind];
    allowance_charge(&self->spent[kind], limits.each, cost, now);
    allowance_charge(&owner->everyone[kind], limits.everyone, cost, now);
    // What an address spends beyond its share was there to spare, and is not held against it.
    allowance *address = &self->address->spent[kind];
    allowance_rule rule = rule_for_address(limits);
    bool was_spare = allowance_left(address, rule, now) < cost &&
                     allowance_left(&owner->everyone[kind], limits.everyone, now) >= limits.everyone.size / 2;
    if (!was_spare) allowance_charge(address, rule, cost, now);
}

double account_left(const account *self, currency kind, double now) {
    return allowance_left(&self->spent[kind], self->address->owner->limits[kind].each, now);
}
