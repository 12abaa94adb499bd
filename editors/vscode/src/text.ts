/** Keeps text from a plan as text: VS Code draws `$(name)` as an icon and `[a](b)` as a link. */
export function plain(text: string): string {
  return text.replace(/([$\]])\(/g, '$1\u200b(').replace(/\s+/g, ' ');
}
