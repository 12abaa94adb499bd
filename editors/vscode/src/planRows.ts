// How the Plans view draws a plan, its lists and their tasks.

import { ThemeColor, ThemeIcon, TreeItem, TreeItemCollapsibleState, Uri } from 'vscode';

import { type ListName, type Plan, standing, type Task } from './plans';
import { plain, shortened } from './text';

const { Collapsed, Expanded, None } = TreeItemCollapsibleState;
/** A title is cut to this where something follows it, which a narrow side bar would otherwise hide. */
const TITLE_BEFORE_REMARK = 24;
/** So many plans start unfolded. */
const UNFOLDED_PLANS = 3;

const LISTS: Record<ListName, { title: string; icon: ThemeIcon; command: string }> = {
  active: { title: 'In progress', icon: icon('play-circle', 'charts.blue'), command: 'list --state active' },
  ready: { title: 'Ready', icon: icon('circle-large-outline', 'charts.green'), command: 'next' },
  blocked: { title: 'Blocked', icon: icon('circle-slash', 'charts.red'), command: 'list --state blocked' },
  waiting: { title: 'Waiting', icon: icon('watch', 'descriptionForeground'), command: 'list --state open' },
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

function holder(task: Task): string | null {
  return task.owner && task.branch ? `${task.owner} on ${task.branch}` : task.owner;
}

function taskRow(task: Task, list: ListName, id: string): Row {
  const name = task.id ? `${task.id} ${task.title}` : task.title;
  const remark = [holder(task), task.remark].filter(Boolean).join(', ');
  const row = new Row(plain(remark ? shortened(name, TITLE_BEFORE_REMARK) : name));
  row.id = id;
  row.task = task;
  row.nextCommand = task.command;
  row.description = plain(remark || (task.priority ?? ''));
  row.iconPath = LISTS[list].icon;
  row.tooltip = lines(name, remark, [task.priority, task.openParts].filter(Boolean).join(', '));
  row.accessibilityInformation = { label: lines(name, remark) };
  row.contextValue = `task ${list} ${task.verb} copy`;
  row.command = { command: 'planls.view.open', title: 'Open', arguments: [row] };
  return row;
}

function listRow(plan: Plan, list: ListName, planId: string): Row {
  const { tasks, more } = plan[list];
  const row = new Row(LISTS[list].title, list === 'waiting' ? Collapsed : Expanded);
  row.id = `${planId}\n${list}`;
  row.description = String(tasks.length + more);
  // An id without the line keeps a row selected while agents edit above it. Twins are told apart by number.
  const twins = new Map<string, number>();
  for (const task of tasks) {
    const name = `${task.id ?? ''} ${task.title}`;
    const number = (twins.get(name) ?? 0) + 1;
    twins.set(name, number);
    row.children.push(taskRow(task, list, `${row.id}\n${name}\n${String(number)}`));
  }
  if (more > 0) {
    const rest = noteRow(`and ${String(more)} more`, 'ellipsis');
    rest.tooltip = `"planls ${LISTS[list].command}" lists them all. Click to open the plan.`;
    rest.plan = plan;
    rest.command = { command: 'planls.view.open', title: 'Open', arguments: [rest] };
    row.children.push(rest);
  }
  return row;
}

function stepRow(plan: Plan, step: NonNullable<Plan['step']>): Row {
  const row = new Row(plain(`Next: ${step.title}`));
  row.iconPath = new ThemeIcon('arrow-right');
  row.tooltip = lines(plan.reason, step.command);
  row.nextCommand = step.command;
  row.contextValue = 'step copy';
  row.plan = plan;
  row.command = { command: 'planls.view.open', title: 'Open', arguments: [row] };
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
    if (plan[list].tasks.length > 0) {
      row.children.push(listRow(plan, list, id));
    }
  }
  if (row.children.length === 0) {
    row.collapsibleState = None;
    row.command = { command: 'planls.view.open', title: 'Open', arguments: [row] };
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
