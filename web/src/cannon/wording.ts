// The library's advice names flags of the command line, where the calculator has fields.
const FLAGS: [flag: RegExp, words: string][] = [
  [/--length (\d+)/g, "a length of $1"],
  [/ --barrels (\d+)/g, " (Barrels: $1)"],
  [/give --rpm/g, "give the gearshifts’ speeds"],
  [/if you turn the mount for it, give --current next time/g, "pick its row to mark it"],
];

export function withoutFlags(text: string): string {
  return FLAGS.reduce((said, [flag, words]) => said.replace(flag, words), text);
}
