// How the Plans view draws a plan, its lists and their tasks.

import { ThemeIcon, type TreeItem, TreeItemCollapsibleState, Uri } from 'vscode';

import { AT_WORK_ICON, NEEDS } from './boardRows';
import { type Answer, type ListName, type Plan, progress, standing, type Task } from './plans';
import { foldRow, icon, lines, noteRow, openOnClick, Row, RowIds, taskRow, unfoldedOf, withRemark } from './rows';
import { plain } from './text';

const { Collapsed, Expanded, None } = TreeItemCollapsibleState;
/** So many plans start unfolded. */
const UNFOLDED_PLANS = 3;

/** The server lists a task that is finished on another branch as active. */
type Fold = ListName | 'unmerged';

interface List {
  /** Follows a count. */
  words: string;
  icon: ThemeIcon;
  /** So many tasks stand right below the plan, and the rest in a fold. */
  unfolded: number;
}

// The sections above the plans show the tasks that are in progress or blocked, so here those are folded.
const LISTS: Record<Fold, List> = {
  ready: { words: 'ready', icon: icon('circle-large-outline', 'foreground'), unfolded: 3 },
  active: { words: 'in progress', icon: AT_WORK_ICON, unfolded: 0 },
  unmerged: { ...NEEDS.unmerged, unfolded: 0 },
  blocked: { ...NEEDS.blocked, unfolded: 0 },
  waiting: { words: 'waiting', icon: icon('watch', 'descriptionForeground'), unfolded: 0 },
};

/** The current plans, and then the others in one fold. */
export function planRows({ plans, folded, more }: Answer): Row[] {
  const rows: Row[] = [];
  const others: Row[] = [];
  for (const [position, plan] of plans.entries()) {
    (plan.group === 'current' || plans.length === 1 ? rows : others).push(planRow(plan, position));
  }
  if (more > 0) {
    (others.length > 0 ? others : rows).push(noteRow(`and ${String(more)} more plans`, 'ellipsis'));
  }
  if (folded && others.length > 0) {
    rows.push(foldRow('folded plans', folded, 'archive', others));
  }
  return rows;
}

/** A ring that closes as tasks get done, with a dot while someone is at work. An image can't use the theme's colours. */
function progressRing(plan: Plan): TreeItem['iconPath'] {
  const percent = Math.round((100 * plan.done) / plan.total);
  const ring = (colour: string, dotColour: string): Uri => {
    const circle = `<circle cx="8" cy="8" r="6.25" fill="none" stroke-width="2.5"`;
    const arc = `pathLength="100" stroke-dasharray="${String(percent)} 100" transform="rotate(-90 8 8)"`;
    const track = `${circle} stroke="#888" opacity=".4"/>`;
    const dot = plan.atWork > 0 ? `<circle id="at-work" cx="8" cy="8" r="3.5" fill="${dotColour}"/>` : '';
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16">${track}${circle} stroke="${colour}" ${arc}/>${dot}</svg>`;
    return Uri.parse(`data:image/svg+xml;base64,${Buffer.from(svg).toString('base64')}`);
  };
  return { light: ring('#388a34', '#0063d3'), dark: ring('#89d185', '#59a4f9') };
}

/** A long name can't push the icon out of sight, so the icon carries the most urgent sign. */
function planIcon(plan: Plan): TreeItem['iconPath'] {
  if (plan.needs.includes('conflict')) {
    return NEEDS.conflict.icon;
  }
  return plan.total > 0 ? progressRing(plan) : new ThemeIcon('note');
}

/** Who has a task, or what holds it up. */
function remark(task: Task): string | null {
  if (task.owner && !task.remark) {
    return task.branch ? `${task.owner}, on branch ${task.branch}` : task.owner;
  }
  return task.remark;
}

function taskRows(task: Task, list: Fold, id: string): Row[] {
  const row = taskRow(id, task);
  row.description = task.priority ?? undefined;
  row.iconPath = LISTS[list].icon;
  row.tooltip = lines(task.label, remark(task), task.openParts);
  row.accessibilityInformation = { label: `${LISTS[list].words}: ${plain(task.label)}` };
  row.contextValue = `task ${list} ${task.verb}${task.command ? ' copy' : ''}`;
  return withRemark(row, remark(task));
}

function tasksOf(plan: Plan, list: Fold): Plan[ListName] {
  const { tasks, more } = plan.active;
  switch (list) {
    case 'active':
      return { tasks: tasks.filter((task) => task.verb === 'done'), more };
    case 'unmerged':
      return { tasks: tasks.filter((task) => task.verb !== 'done'), more: 0 };
    default:
      return plan[list];
  }
}

function listRows(plan: Plan, list: Fold, planId: string): Row[] {
  const { tasks, more } = tasksOf(plan, list);
  const { words, unfolded } = LISTS[list];
  const id = `${planId}\n${list}`;
  const ids = new RowIds(id);
  const rows: Row[] = [];
  const folded: Row[] = [];
  const shown = unfoldedOf(tasks.length, unfolded);
  for (const [position, task] of tasks.entries()) {
    (position < shown ? rows : folded).push(...taskRows(task, list, ids.next(task.label)));
  }
  if (more > 0) {
    const rest = noteRow(`and ${String(more)} more`, 'ellipsis');
    rest.tooltip = 'Click to open the plan';
    rest.plan = plan;
    openOnClick(rest);
    folded.push(rest);
  }
  if (folded.length > 0) {
    const count = String(tasks.length - shown + more);
    const [text, iconName] = shown > 0 ? [`${count} more ${words}`, 'ellipsis'] : [`${count} ${words}`, LISTS[list].icon.id];
    rows.push(foldRow(id, text, iconName, folded));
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

/** `2 in progress · room for 3 agents · In build`. */
function outlook(plan: Plan): string {
  const parts = plan.needs.includes('conflict') ? [NEEDS.conflict.words] : [];
  if (plan.atWork > 0) {
    parts.push(`${String(plan.atWork)} in progress`);
  }
  if (plan.room > 0) {
    parts.push(`room for ${String(plan.room)} ${plan.room === 1 ? 'agent' : 'agents'}`);
  }
  return [...parts, plan.stage].join(' · ');
}

function planRow(plan: Plan, position: number): Row {
  // The count comes first, where a long name can't cut it off.
  const row = new Row(plain(plan.total > 0 ? `${progress(plan)} ${plan.name}` : plan.name));
  // Two folders of a workspace may hold the same path.
  const id = `${plan.path}\n${plan.uri ?? ''}`;
  row.id = id;
  row.plan = plan;
  row.description = outlook(plan);
  row.iconPath = planIcon(plan);
  row.tooltip = lines(`${plan.path} (${plan.dialect})`, outlook(plan), `${standing(plan)}: ${plan.reason}`);
  row.nextCommand = plan.step?.command;
  row.contextValue = ['plan', plan.uri && 'file', plan.step && 'copy'].filter(Boolean).join(' ');
  if (plan.step) {
    row.children.push(stepRow(plan, plan.step));
  }
  for (const list of Object.keys(LISTS) as Fold[]) {
    row.children.push(...listRows(plan, list, id));
  }
  if (row.children.length === 0) {
    row.collapsibleState = None;
    openOnClick(row);
  } else {
    row.collapsibleState = plan.group === 'current' && position < UNFOLDED_PLANS ? Expanded : Collapsed;
  }
  return row;
}
