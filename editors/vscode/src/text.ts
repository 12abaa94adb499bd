/** Keeps text from a plan as text: VS Code draws `$(name)` as an icon and `[a](b)` as a link. */
export function plain(text: string): string {
  return text.replace(/([$\]])\(/g, '$1\u200b(').replace(/\s+/g, ' ');
}

export function shortened(text: string, most: number): string {
  const characters = Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
  return characters.length > most ? `${characters.slice(0, most - 1).join('').trimEnd()}…` : text;
}
