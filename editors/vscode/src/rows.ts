// The kinds of row that the Plans view is made of.

import { ThemeColor, ThemeIcon, TreeItem, TreeItemCollapsibleState } from 'vscode';
import type { Location } from 'vscode-languageclient/node';

import type { Plan, Task } from './plans';
import { plain } from './text';

export class Row extends TreeItem {
  children: Row[] = [];
  plan?: Plan;
  task?: Task;
  /** Where a click goes. Without it, a click opens the plan. */
  location?: Location;
  /** What its copy button puts on the clipboard. */
  nextCommand?: string;
}

/** Makes ids without a task's line, which keep a row selected while agents edit above it. */
export class RowIds {
  private readonly twins = new Map<string, number>();

  constructor(private readonly parent: string) {}

  next(name: string): string {
    const number = (this.twins.get(name) ?? 0) + 1;
    this.twins.set(name, number);
    return [this.parent, name, number].join('\n');
  }
}

export function icon(name: string, colour: string): ThemeIcon {
  return new ThemeIcon(name, new ThemeColor(colour));
}

export function lines(...texts: (string | null | undefined)[]): string {
  return texts.flatMap((text) => (text ? [plain(text)] : [])).join('\n');
}

export function openOnClick(row: Row): void {
  row.command = { command: 'planls.view.open', title: 'Open', arguments: [row] };
}

export function noteRow(text: string, iconName: string): Row {
  const row = new Row(plain(text));
  row.iconPath = icon(iconName, 'descriptionForeground');
  return row;
}

export function foldRow(id: string, text: string, iconName: string, children: Row[]): Row {
  const row = noteRow(text, iconName);
  row.id = id;
  row.collapsibleState = TreeItemCollapsibleState.Collapsed;
  row.children = children;
  return row;
}

export function taskRow(id: string, task: Task): Row {
  const row = new Row(plain(task.label));
  row.id = id;
  row.task = task;
  row.location = task.location;
  row.nextCommand = task.command ?? undefined;
  openOnClick(row);
  return row;
}

/** A remark gets a row of its own, since a narrow side bar would hide it behind the title. */
export function withRemark(row: Row, remark: string | null): Row[] {
  if (!remark) {
    return [row];
  }
  const below = new Row('');
  below.id = `${row.id ?? ''}\nremark`;
  below.location = row.location;
  below.description = plain(remark);
  below.iconPath = new ThemeIcon('blank');
  below.tooltip = row.tooltip;
  below.accessibilityInformation = { label: plain(remark) };
  openOnClick(below);
  return [row, below];
}

/** How many of `count` entries stand outside a fold. A fold for one entry saves no room. */
export function unfoldedOf(count: number, usual: number): number {
  return usual > 0 && count === usual + 1 ? count : usual;
}
