import {
  type Description,
  type Field,
  type FieldKind,
  type Option,
  segmentsField,
  selectField,
  switchField,
  textField,
} from "./fields.js";

/**
 * A view's state as text, which is also what its link holds, and the controls that edit it.
 *
 *     const form = new Form({ speed: "25" }, update);
 *     root.append(el("div", { class: "fields" }, form.text("speed", "Speed", { unit: "m/s" })));
 */
export class Form<Key extends string> {
  #values: Record<Key, string>;
  #fields = new Map<Key, Field>();
  /** The last description of each field, as JSON. */
  #described = new Map<Key, string>();
  #onChange: (key: Key) => void;

  /** `onChange` runs after each edit by the user, with the new value in `values`. */
  constructor(values: Record<Key, string>, onChange: (key: Key) => void) {
    this.#values = { ...values };
    this.#onChange = onChange;
  }

  get values(): Readonly<Record<Key, string>> {
    return this.#values;
  }

  text(key: Key, label: string, more?: Description): HTMLElement {
    return this.#add(key, textField, { label, ...more });
  }

  select(key: Key, label: string, options: readonly Option[], more?: Description): HTMLElement {
    return this.#add(key, selectField, { label, options, ...more });
  }

  segments(key: Key, label: string, options: readonly Option[], more?: Description): HTMLElement {
    return this.#add(key, segmentsField, { label, options, ...more });
  }

  /** A switch, whose value is `"1"` or `""`. */
  toggle(key: Key, label: string, more?: Description): HTMLElement {
    return this.#add(key, switchField, { label, ...more });
  }

  /** Changes values and their controls, without calling `onChange`. */
  set(changes: Partial<Record<Key, string>>): void {
    const before = this.#values;
    this.#values = { ...before, ...changes };
    for (const [key, field] of this.#fields) {
      if (this.#values[key] !== before[key]) field.show(this.#values[key]);
    }
  }

  /** Changes a field's label, unit, hint, placeholder, slider or options. */
  describe(key: Key, description: Description): void {
    // Views describe their fields at every change, and a menu is slow to build again.
    const [field, text] = [this.#fields.get(key), JSON.stringify(description)];
    if (!field || text === this.#described.get(key)) return;
    this.#described.set(key, text);
    field.describe(description);
  }

  setVisible(key: Key, visible: boolean): void {
    this.#fields.get(key)?.element.toggleAttribute("hidden", !visible);
  }

  /** Marks these fields as wrong, unfolding them if need be, and clears every other mark. */
  showErrors(errors: Partial<Record<Key, string>>): void {
    for (const [key, field] of this.#fields) {
      field.setError(errors[key] ?? "");
      if (errors[key]) field.element.closest("details")?.setAttribute("open", "");
    }
  }

  #add(key: Key, kind: FieldKind, description: Description): HTMLElement {
    const field = kind((value) => {
      this.set({ [key]: value } as Partial<Record<Key, string>>);
      this.#onChange(key);
    });
    field.describe(description);
    field.show(this.#values[key]);
    this.#fields.set(key, field);
    return field.element;
  }
}
