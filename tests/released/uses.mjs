// The uses that capture.mjs records, by part of the surface. A part's uses run in order, on a stage of their own.
// Once a release is captured its folder holds its own copy of them, so editing them changes only the next capture.
// What a release adds goes in parts of its own, since a part that two releases share is replayed only once.
import { clientProgram, clientProgram2 } from "./uses/client_program.mjs";
import { budgets, commands, commands2 } from "./uses/commands.mjs";
import { messages, messages2 } from "./uses/messages.mjs";
import { routes, routes2 } from "./uses/routes.mjs";
import { capacity, serverProgram, serverProgram2 } from "./uses/server_program.mjs";
import { settingUses } from "./uses/settings.mjs";
import { sql, sql2 } from "./uses/sql.mjs";

/** `rules` are the settings' rules. `world` is the release's own frozen data folder, as a path in tests/fixtures. */
export const usesByPart = (rules, world) => ({
  shoald: serverProgram,
  capacity,
  shoal: clientProgram,
  settings: settingUses(rules),
  routes,
  commands,
  budgets,
  messages,
  sql,
  shoald_2: [{ world }, ...serverProgram2],
  shoal_2: [{ world }, ...clientProgram2],
  routes_2: [{ world }, ...routes2],
  commands_2: commands2,
  messages_2: [{ world }, ...messages2],
  sql_2: [{ world }, ...sql2],
});
