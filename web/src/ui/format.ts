// Numbers for people.

/** With a fixed count of decimals, a true minus sign, and never as −0.00. */
export function fixed(value: number, decimals: number): string {
  const digits = Math.abs(value).toFixed(decimals);
  return value < 0 && Number(digits) !== 0 ? `−${digits}` : digits;
}

/** With at most `decimals` decimals and an ASCII minus: for fields, links and commands. */
export function short(value: number, decimals: number): string {
  return String(Number(value.toFixed(decimals)));
}

/** With about `digits` significant digits, whole ones always kept: 0.0312, 31.2, 3120. */
export function significant(value: number, digits = 3): string {
  const whole = Math.floor(Math.log10(Math.abs(value) || 1)) + 1;
  return fixed(value, Math.min(Math.max(digits - whole, 0), 6));
}

/** Rust's messages begin in lower case and have no full stop. */
export function sentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${/[.?!]$/.test(text) ? "" : "."}`;
}

/** What to say of a number such as `1,000`, whose comma could group thousands or be decimal. */
export function ambiguity(text: string): string | undefined {
  const typed = text.trim();
  if (!/^[-−+]?[1-9]\d{0,2},\d{3}$/.test(typed)) return undefined;
  return `“${typed}” could be ${typed.replace(",", "")} or ${parseNumber(typed)}; write one of those`;
}

/** A typed number, with a decimal point or comma and either minus sign; otherwise NaN. */
export function parseNumber(text: string): number {
  const plain = text.trim().replace("−", "-").replace(",", ".");
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain) ? Number(plain) : Number.NaN;
}
