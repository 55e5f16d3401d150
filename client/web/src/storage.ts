// Small things that outlast a reload. Where a browser forbids storage, even a look at it throws.

export class Remembered {
  private held: string | undefined;

  constructor(
    private readonly area: "sessionStorage" | "localStorage",
    private readonly key: string,
  ) {
    try {
      this.held = window[area].getItem(key) || undefined;
    } catch {
      // Nothing is remembered.
    }
  }

  get value(): string | undefined {
    return this.held;
  }

  set value(value: string | undefined) {
    this.held = value || undefined;
    try {
      if (value) window[this.area].setItem(this.key, value);
      else window[this.area].removeItem(this.key);
    } catch {
      // It lasts as long as the page.
    }
  }
}
