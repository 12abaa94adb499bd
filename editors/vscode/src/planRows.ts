// How the Plans view draws a plan, its lists and their tasks.

import { ThemeColor, ThemeIcon, TreeItem, TreeItemCollapsibleState, Uri } from 'vscode';

import { type ListName, type Plan, standing, type Task } from './plans';
import { plain } from './text';

const { Collapsed, Expanded, None } = TreeItemCollapsibleState;
/** So many plans start unfolded. */
const UNFOLDED_PLANS = 3;

interface List {
  /** Follows a count. */
  words: string;
  icon: ThemeIcon;
  /** So many tasks stand right below the plan, and the rest in a fold. */
  unfolded: number;
  command: string;
}

const LISTS: Record<ListName, List> = {
  active: { words: 'in progress', icon: icon('play-circle', 'charts.blue'), unfolded: 8, command: 'list --state active' },
  ready: { words: 'ready', icon: icon('circle-large-outline', 'foreground'), unfolded: 3, command: 'next' },
  blocked: { words: 'blocked', icon: icon('circle-slash', 'charts.red'), unfolded: 2, command: 'list --state blocked' },
  waiting: { words: 'waiting', icon: icon('watch', 'descriptionForeground'), unfolded: 0, command: 'list --state open' },
};

export class Row extends TreeItem {
  children: Row[] = [];
  plan?: Plan;
  task?: Task;
  /** What its copy button puts on the clipboard. */
  nextCommand?: string;
}

function icon(name: string, colour: string): ThemeIcon {
  return new ThemeIcon(name, new ThemeColor(colour));
}

/** A ring that closes as tasks get done. An image can't use the theme's colours. */
function progressRing(plan: Plan): TreeItem['iconPath'] {
  const percent = Math.round((100 * plan.done) / plan.total);
  const ring = (colour: string): Uri => {
    const circle = `<circle cx="8" cy="8" r="5.5" fill="none" stroke-width="3"`;
    const arc = `pathLength="100" stroke-dasharray="${String(percent)} 100" transform="rotate(-90 8 8)"`;
    const track = `${circle} stroke="#888" opacity=".4"/>`;
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16">${track}${circle} stroke="${colour}" ${arc}/></svg>`;
    return Uri.parse(`data:image/svg+xml;base64,${Buffer.from(svg).toString('base64')}`);
  };
  return { light: ring('#388a34'), dark: ring('#89d185') };
}

function lines(...texts: (string | null | undefined)[]): string {
  return texts.flatMap((text) => (text ? [plain(text)] : [])).join('\n');
}

function openOnClick(row: Row): void {
  row.command = { command: 'planls.view.open', title: 'Open', arguments: [row] };
}

/** Who has a task, or what holds it up. */
function remark(task: Task, list: ListName): string | null {
  if (task.owner && !task.remark) {
    return task.branch ? `${task.owner}, on ${task.branch}` : task.owner;
  }
  return task.remark ?? (list === 'ready' ? null : LISTS[list].words);
}

/** A remark gets a row of its own, since a narrow side bar would hide it behind the title. */
function taskRows(task: Task, list: ListName, id: string): Row[] {
  const name = task.id ? `${task.id} ${task.title}` : task.title;
  const note = remark(task, list);
  const row = new Row(plain(name));
  row.id = id;
  row.task = task;
  row.nextCommand = task.command ?? undefined;
  row.description = task.priority ?? undefined;
  const isUnmerged = list === 'active' && task.verb !== 'done';
  row.iconPath = isUnmerged ? icon('git-merge', 'charts.purple') : LISTS[list].icon;
  row.tooltip = lines(name, note, task.openParts);
  row.accessibilityInformation = { label: `${LISTS[list].words}: ${plain(name)}` };
  row.contextValue = `task ${list} ${task.verb}${task.command ? ' copy' : ''}`;
  openOnClick(row);
  if (!note) {
    return [row];
  }
  const below = new Row('');
  below.id = `${id}\nremark`;
  below.task = task;
  below.description = plain(note);
  below.iconPath = new ThemeIcon('blank');
  below.tooltip = plain(note);
  below.accessibilityInformation = { label: plain(note) };
  openOnClick(below);
  return [row, below];
}

function listRows(plan: Plan, list: ListName, planId: string): Row[] {
  const { tasks, more } = plan[list];
  const { words, unfolded, command } = LISTS[list];
  const rows: Row[] = [];
  const folded: Row[] = [];
  // A fold for one task saves no room.
  const shown = list !== 'waiting' && tasks.length === unfolded + 1 ? tasks.length : unfolded;
  // An id without the line keeps a row selected while agents edit above it. Twins are told apart by number.
  const twins = new Map<string, number>();
  for (const [position, task] of tasks.entries()) {
    const name = `${task.id ?? ''} ${task.title}`;
    const number = (twins.get(name) ?? 0) + 1;
    twins.set(name, number);
    (position < shown ? rows : folded).push(...taskRows(task, list, [planId, list, name, number].join('\n')));
  }
  if (more > 0) {
    const rest = noteRow(`and ${String(more)} more`, 'ellipsis');
    rest.tooltip = `"planls ${command}" lists them all. Click to open the plan.`;
    rest.plan = plan;
    openOnClick(rest);
    folded.push(rest);
  }
  if (folded.length > 0) {
    const count = String(tasks.length - shown + more);
    const fold = shown > 0 ? noteRow(`${count} more ${words}`, 'ellipsis') : noteRow(`${count} ${words}`, 'watch');
    fold.id = `${planId}\n${list}`;
    fold.collapsibleState = Collapsed;
    fold.children = folded;
    rows.push(fold);
  }
  return rows;
}

function stepRow(plan: Plan, step: NonNullable<Plan['step']>): Row {
  const row = noteRow(`Next: ${step.title}`, 'arrow-right');
  row.tooltip = lines(plan.reason, step.command);
  row.nextCommand = step.command;
  row.contextValue = 'step copy';
  row.plan = plan;
  openOnClick(row);
  return row;
}

export function planRow(plan: Plan, position: number): Row {
  const row = new Row(plain(plan.name));
  // Two folders of a workspace may hold the same path.
  const id = `${plan.path}\n${plan.uri ?? ''}`;
  row.id = id;
  row.plan = plan;
  row.description = standing(plan);
  row.iconPath = plan.total > 0 ? progressRing(plan) : new ThemeIcon('note');
  row.tooltip = lines(`${plan.path} (${plan.dialect})`, `${standing(plan)}: ${plan.reason}`);
  row.nextCommand = plan.step?.command;
  row.contextValue = ['plan', plan.uri && 'file', plan.step && 'copy'].filter(Boolean).join(' ');
  if (plan.step) {
    row.children.push(stepRow(plan, plan.step));
  }
  for (const list of Object.keys(LISTS) as ListName[]) {
    row.children.push(...listRows(plan, list, id));
  }
  if (row.children.length === 0) {
    row.collapsibleState = None;
    openOnClick(row);
  } else {
    row.collapsibleState = plan.hasWork && position < UNFOLDED_PLANS ? Expanded : Collapsed;
  }
  return row;
}

export function noteRow(text: string, iconName: string): Row {
  const row = new Row(plain(text));
  row.iconPath = icon(iconName, 'descriptionForeground');
  return row;
}
