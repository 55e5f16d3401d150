// A question to the server, with the line that tells the visitor that it is loading or why it failed.
import { Query } from "../net/query.ts";
import { explain } from "../refusals.ts";
import { text } from "../texts.ts";
import { button, element, write, type Part } from "./dom.ts";

/** A wait shorter than this is not worth a word, which would only flicker. */
const QUIET_MS = 400;

export class Loader<Answer> extends Query<Answer> implements Part {
  private readonly words = element("span", { role: "status" });
  private readonly retry = button("", () => this.reload(), text("tryAgain"));
  readonly root = element("div", { className: "loader", hidden: true }, this.words, this.retry);
  private askedAt = performance.now();

  override refresh(): void {
    super.refresh();
    this.showState();
  }

  override reload(afterMs = 0): void {
    this.askedAt = performance.now() + afterMs;
    super.reload(afterMs);
  }

  protected override settled(): void {
    this.showState();
  }

  private showState(): void {
    const { refusal, root } = this;
    const slow = !this.current && performance.now() - this.askedAt > QUIET_MS;
    write(this.words, refusal ? explain(refusal) : slow ? text("loading") : "");
    root.hidden = !refusal && !slow;
    root.classList.toggle("failed", !!refusal);
    this.retry.hidden = !refusal;
  }
}
