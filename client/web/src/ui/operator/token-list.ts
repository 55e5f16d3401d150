// The named tokens, which an operator makes and revokes.
import { explain } from "../../refusals.ts";
import { locales, text, word } from "../../texts.ts";
import type { Viewer } from "../../viewer.ts";
import { copyableField } from "../copyable-field.ts";
import { box, button, element, fill, type Part } from "../dom.ts";
import { Loader } from "../loader.ts";
import { confirmingButton, form, labelled, listed, offer, rowsOf } from "./form-parts.ts";

interface NamedToken {
  readonly name: string;
  readonly role: string;
  readonly made_at: string;
}

/** No message tells of a change to the tokens. */
const RELOAD_MS = 5000;

export function tokenList(viewer: Viewer): Part {
  const { connection } = viewer;
  const [list, secret] = [box("rows"), box("secret")];
  const row = ({ name, role, made_at: made }: NamedToken) => {
    const revoke = async () => {
      await viewer.command("token-revoke", { name });
      if (secret.dataset.name === name) fill(secret);
      loader.reload();
    };
    const about = `${word(`role ${role}`, role)} · ${new Date(made).toLocaleDateString(locales, { dateStyle: "medium" })}`;
    return listed([element("strong", {}, name), element("small", {}, about)], confirmingButton("tokenRevoke", () => void revoke()));
  };
  const showRows = rowsOf(list, row);
  const loader = new Loader<{ tokens: NamedToken[] }>(connection, {
    load: () => connection.request("tokens", {}),
    show: ({ tokens }) => showRows(tokens),
    everyMs: RELOAD_MS,
  });

  const holder = element("input", { required: true, maxLength: 63, autocomplete: "off" });
  const role = offer(element("select"), [
    ["staff", text("role staff")],
    ["operator", text("role operator")],
  ]);
  const add = async () => {
    const result = await connection.command<{ name: string; token: string }>("token-add", { name: holder.value.trim(), role: role.value });
    if (!result.ok) return explain(result.error);
    const { name, token } = result.data;
    const field = copyableField("tokenNew", (copied) => viewer.say(text(copied ? "tokenCopied" : "tokenSelected")));
    field.input.value = token;
    secret.dataset.name = name;
    fill(secret, element("p", { role: "status" }, text("tokenMade", name)), field.root, button("", () => fill(secret), text("done")));
    holder.value = "";
    loader.reload();
    return undefined;
  };
  const adding = form(add, box("pair", labelled("tokenName", holder), labelled("tokenRole", role)), element("button", { className: "primary" }, text("tokenAdd")));
  return {
    root: box("stack tokens", element("p", { className: "note" }, text("tokensHelp")), adding, secret, list, loader.root),
    refresh: () => loader.refresh(),
    dispose: () => loader.dispose(),
  };
}
