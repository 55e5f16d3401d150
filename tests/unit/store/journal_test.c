#include "server/store/journal.h"
#include "tests/unit/store/tank.h"

TestSuite(journal, .fini = tanks_remove);

static sim_input input_with_payload(random_stream *dice, const sim_world *world) {
    sim_input input = random_input(dice, world);
    const uint32_t sizes[] = {0, SIM_PAYLOAD_SIZE, random_below(dice, SIM_PAYLOAD_SIZE)};
    input.payload.version = random_below(dice, 4);
    input.payload.size = sizes[random_below(dice, 3)];
    for (size_t i = 0; i < SIM_PAYLOAD_SIZE; i++) input.payload.bytes[i] = random_below(dice, 256);
    return input;
}

Test(journal, a_payload_comes_back_as_it_was_applied) {
    enum { COUNT = 200 };
    tank self = tank_empty();
    tank_open(&self);
    random_stream dice = random_keyed(5, 0, 0, 0);
    static sim_input given[COUNT];
    for (size_t i = 0; i < COUNT; i++) given[i] = input_with_payload(&dice, self.world);
    tank_close(&self);

    database db;
    cr_assert(database_open(&db, folder_database(self.folder.text).text, DATABASE_WRITE, NULL));
    database_begin(&db, DATABASE_WRITE);
    for (size_t i = 0; i < COUNT; i++) journal_write(&db, &(journal_entry){i + 1, i, journal_canonical(&given[i])});
    buffer read = {0};
    journal_read(&db, 0, &read);
    cr_assert_eq(read.size, COUNT * sizeof(journal_entry));
    for (size_t i = 0; i < COUNT; i++) {
        const sim_input applied = journal_canonical(&given[i]), *back = &((journal_entry *)read.bytes)[i].input;
        cr_assert_eq(back->payload.version, given[i].payload.version);
        cr_assert_eq(back->payload.size, given[i].payload.version ? given[i].payload.size : 0);
        cr_assert_eq(memcmp(back->payload.bytes, given[i].payload.bytes, back->payload.size), 0);
        cr_assert_eq(memcmp(back->payload.bytes, applied.payload.bytes, SIM_PAYLOAD_SIZE), 0);
    }

    database_run(&db, "UPDATE journal SET payload = zeroblob(?1) WHERE number = 7", sql_int(SIM_PAYLOAD_SIZE + 1));
    read.size = 0;
    journal_read(&db, 0, &read);
    cr_assert_not(journal_check_complete(&read, 0, COUNT, &self.why));
    assert_mentions(self.why.message, "lacks input 7");
    buffer_free(&read);
    cr_assert(database_end(&db, &self.why), "%s", self.why.message);
    database_close(&db);
}
