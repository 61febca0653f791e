// The script that jinja.cpp runs inside QuickJS.
import { Template } from "@huggingface/jinja";

import { parseAsPython } from "./python.ts";

const MONTHS = "January February March April May June July August September October November December".split(" ");

// QuickJS has no Intl, and strftime_now asks it for month names.
class DateTimeFormat {
  private readonly short: boolean;

  constructor(_locale: unknown, options: { month: "long" | "short" }) {
    this.short = options.month === "short";
  }

  format(date: Date): string {
    const name = MONTHS[date.getMonth()] ?? "";
    return this.short ? name.slice(0, 3) : name;
  }
}

const template = new Template("");

Object.assign(globalThis, {
  Intl: { DateTimeFormat },
  compile(source: string): void {
    template.parsed = parseAsPython(source);
  },
  render(variables: string): string {
    return template.render(JSON.parse(variables) as Record<string, unknown>);
  },
});
